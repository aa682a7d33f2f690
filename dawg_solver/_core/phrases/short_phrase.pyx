"""Tells whether some tiles make a phrase of a few words.

Some word must hold the rarest tile that is left, so only the few words that do are ever listed.
They are kept heaviest first, so that those too light to complete a phrase are never looked at.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.pace cimport tick
from .stock cimport NO_WORD, Counts, Words, counts_of, field_of, rarest_kind, subtract, word_with
from .word_bound cimport Scales
from .word_list cimport WordList, make_room, sift, stopped


cdef inline uint32_t _heavy(const Shelves* s, const WordList* words, int lightest) noexcept nogil:
    """How many of these words, which are heaviest first, weigh at least this much."""
    cdef uint32_t middle, low = 0, high = words.count
    while low < high:
        middle = (low + high) // 2
        if s.scales.weights[words.items[middle]] >= lightest:
            low = middle + 1
        else:
            high = middle
    return low


cdef void _pick_holders(Shelves* s, int kind, WordList* holders) noexcept nogil:
    """List the choices that hold a kind of tile, heaviest first."""
    cdef const uint8_t* weights = s.scales.weights
    cdef const Words* words = s.words
    cdef uint64_t field = field_of(words, kind)
    cdef uint32_t[256] starts
    cdef uint32_t i, word, count = 0
    cdef int weight, lane = words.places[kind] >> 6
    s.pace.steps += s.choices.count
    holders.count = 0
    if not make_room(&s.spare, s.choices.count, s.pace):
        return
    for i in range(s.choices.count):
        word = s.spare.items[count] = s.choices.items[i]
        count += (counts_of(words, word)[lane] & field) != 0
    if not make_room(holders, count, s.pace):
        return
    memset(starts, 0, (s.scales.heaviest + 1) * sizeof(uint32_t))
    for i in range(count):
        starts[weights[s.spare.items[i]]] += 1
    for weight in range(s.scales.heaviest, -1, -1):
        starts[weight], holders.count = holders.count, holders.count + starts[weight]
    for i in range(count):
        word = s.spare.items[i]
        holders.items[starts[weights[word]]] = word
        starts[weights[word]] += 1


cdef const WordList* _holders(Shelves* s, Shelf* shelf, int kind) noexcept nogil:
    """The words of a shelf that hold this kind of tile. Empty if memory is short."""
    cdef WordList* holders = &shelf.holders[kind]
    if not shelf.listed[kind]:
        shelf.listed[kind] = True
        if shelf == s.shelves:
            _pick_holders(s, kind, holders)
        else:
            _sift_holders(s, _holders(s, shelf - 1, kind), &shelf.rest, shelf.lightest, holders)
    return holders


cdef inline void _sift_holders(
    Shelves* s, const WordList* source, const Counts* rest, int lightest, WordList* holders
) noexcept nogil:
    cdef uint32_t end = _heavy(s, source, lightest)
    s.pace.steps += 8 + end
    if make_room(holders, end, s.pace):
        sift(s.words, rest, source, 0, end, holders)


cdef bint _has_pair(Shelves* s, Shelf* shelf, const Counts* rest, int needed) noexcept nogil:
    cdef const WordList* holders = _holders(s, shelf, rarest_kind(s.words, rest))
    cdef Counts last
    cdef uint32_t i
    _sift_holders(s, holders, rest, needed - s.scales.heaviest, &s.spare)
    for i in range(s.spare.count):
        subtract(s.words, rest, s.spare.items[i], &last)
        if word_with(s.words, &last, s.choices.items[0]) != NO_WORD:
            return True
    return False


cdef bint _has_phrase(Shelves* s, Shelf* shelf, int size, int needed, int left) noexcept nogil:
    cdef const Words* words = s.words
    cdef const WordList* holders
    cdef int after, lacking, longest = words.lengths[s.choices.items[0]]
    cdef Counts rest
    cdef uint32_t i, word
    memset(shelf.listed, 0, words.kinds * sizeof(bint))
    shelf.lightest = needed - (left - 1) * s.scales.heaviest
    holders = _holders(s, shelf, rarest_kind(words, &shelf.rest))
    for i in range(holders.count):
        if stopped(s.pace) or tick(s.pace, 4):
            break
        word = holders.items[i]
        after, lacking = size - words.lengths[word], needed - s.scales.weights[word]
        if not (left - 1) * words.shortest <= after <= (left - 1) * longest:
            continue
        if left == 3:
            subtract(words, &shelf.rest, word, &rest)
            if _has_pair(s, shelf, &rest, lacking):
                return True
        else:
            subtract(words, &shelf.rest, word, &shelf[1].rest)
            if _has_phrase(s, shelf + 1, after, lacking, left - 1):
                return True
    return False


cdef bint has_short_phrase(
    Shelves* s, const WordList* choices, const Scales* scales, const Counts* rest,
    int size, int left,
) noexcept nogil:
    s.choices, s.scales, s.shelves[0].rest = choices, scales, rest[0]
    return _has_phrase(s, s.shelves, size, scales.needed, left)


cdef void free_shelves(Shelves* s) noexcept nogil:
    cdef int shelf, kind
    free(s.spare.items)
    for shelf in range(SHORT - 2):
        for kind in range(256):
            free(s.shelves[shelf].holders[kind].items)
