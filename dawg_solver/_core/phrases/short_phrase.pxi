# Tells whether some tiles make a phrase of a few words.
#
# Some word must hold the rarest tile that is left, so only the few words that do are ever listed.
# They are kept dearest first, so that those too cheap to complete a phrase are never looked at.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.pace cimport Pace, tick
from .packed_words cimport (
    NO_WORD, Counts, Words, counts_of, field_of, rarest_kind, subtract, word_with
)
from .word_list cimport WordList, make_room, sift, stopped

cdef enum:
    SHORT = 5  # the most words in a short phrase

ctypedef struct Remainder:  # the words that fit some tiles
    Counts rest
    int cheapest  # no word that costs less is listed
    WordList holders[256]  # by a kind of tile that they hold, dearest first
    bint listed[256]  # whether `holders` is up to date; each is made when first needed

ctypedef struct ShortSearch:  # starts zeroed
    const Words* words
    Pace* pace
    const WordList* choices
    const Prices* priced
    WordList spare
    Remainder remainders[SHORT - 2]  # for all the tiles, for those left after one word, and so on


cdef inline uint32_t _count_dear(
    const ShortSearch* s, const WordList* words, int cheapest
) noexcept nogil:
    """How many of these words, which are dearest first, cost at least this much."""
    cdef uint32_t middle, low = 0, high = words.count
    while low < high:
        middle = (low + high) // 2
        if s.priced.by_word[words.items[middle]] >= cheapest:
            low = middle + 1
        else:
            high = middle
    return low


cdef void _pick_holders(ShortSearch* s, int kind, WordList* holders) noexcept nogil:
    """List the choices that hold a kind of tile, dearest first."""
    cdef const uint8_t* prices = s.priced.by_word
    cdef const Words* words = s.words
    cdef uint64_t field = field_of(words, kind)
    cdef uint32_t[256] starts
    cdef uint32_t i, word, count = 0
    cdef int price, lane = words.places[kind] >> 6
    s.pace.steps += s.choices.count
    holders.count = 0
    if not make_room(&s.spare, s.choices.count, s.pace):
        return
    for i in range(s.choices.count):
        word = s.spare.items[count] = s.choices.items[i]
        count += (counts_of(words, word)[lane] & field) != 0
    if not make_room(holders, count, s.pace):
        return
    memset(starts, 0, (s.priced.dearest + 1) * sizeof(uint32_t))
    for i in range(count):
        starts[prices[s.spare.items[i]]] += 1
    for price in range(s.priced.dearest, -1, -1):
        starts[price], holders.count = holders.count, holders.count + starts[price]
    for i in range(count):
        word = s.spare.items[i]
        holders.items[starts[prices[word]]] = word
        starts[prices[word]] += 1


cdef const WordList* _holders(ShortSearch* s, Remainder* remainder, int kind) noexcept nogil:
    """The words for a remainder that hold this kind of tile. Empty if memory is short."""
    cdef WordList* holders = &remainder.holders[kind]
    if not remainder.listed[kind]:
        remainder.listed[kind] = True
        if remainder == s.remainders:
            _pick_holders(s, kind, holders)
        else:
            _sift_holders(
                s, _holders(s, remainder - 1, kind), &remainder.rest, remainder.cheapest, holders
            )
    return holders


cdef inline void _sift_holders(
    ShortSearch* s, const WordList* source, const Counts* rest, int cheapest, WordList* holders
) noexcept nogil:
    cdef uint32_t end = _count_dear(s, source, cheapest)
    s.pace.steps += 8 + end
    if make_room(holders, end, s.pace):
        sift(s.words, rest, source, 0, end, holders)


cdef bint _has_pair(
    ShortSearch* s, Remainder* remainder, const Counts* rest, int needed
) noexcept nogil:
    cdef const WordList* holders = _holders(s, remainder, rarest_kind(s.words, rest))
    cdef Counts last
    cdef uint32_t i
    _sift_holders(s, holders, rest, needed - s.priced.dearest, &s.spare)
    for i in range(s.spare.count):
        subtract(s.words, rest, s.spare.items[i], &last)
        if word_with(s.words, &last, s.choices.items[0]) != NO_WORD:
            return True
    return False


cdef bint _has_phrase(
    ShortSearch* s, Remainder* remainder, int size, int needed, int left
) noexcept nogil:
    cdef const Words* words = s.words
    cdef const WordList* holders
    cdef int after, lacking, longest = words.lengths[s.choices.items[0]]
    cdef Counts rest
    cdef uint32_t i, word
    memset(remainder.listed, 0, words.kinds * sizeof(bint))
    remainder.cheapest = needed - (left - 1) * s.priced.dearest
    holders = _holders(s, remainder, rarest_kind(words, &remainder.rest))
    for i in range(holders.count):
        if stopped(s.pace) or tick(s.pace, 4):
            break
        word = holders.items[i]
        after, lacking = size - words.lengths[word], needed - s.priced.by_word[word]
        if not (left - 1) * words.shortest <= after <= (left - 1) * longest:
            continue
        if left == 3:
            subtract(words, &remainder.rest, word, &rest)
            if _has_pair(s, remainder, &rest, lacking):
                return True
        else:
            subtract(words, &remainder.rest, word, &remainder[1].rest)
            if _has_phrase(s, remainder + 1, after, lacking, left - 1):
                return True
    return False


cdef bint has_short_phrase(
    ShortSearch* s, const WordList* choices, const Prices* priced, const Counts* rest,
    int size, int left,
) noexcept nogil:
    """Whether 3 to SHORT words make the `size` tiles of `rest`. False if the pace says stop.

    All are among the choices, except that the last need only come no earlier than they do.
    """
    s.choices, s.priced, s.remainders[0].rest = choices, priced, rest[0]
    return _has_phrase(s, s.remainders, size, priced.needed, left)


cdef void free_short_search(ShortSearch* s) noexcept nogil:
    cdef int remainder, kind
    free(s.spare.items)
    for remainder in range(SHORT - 2):
        for kind in range(256):
            free(s.remainders[remainder].holders[kind].items)
