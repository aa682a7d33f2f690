# A rack as it is played: its real tiles first, then its classes, and last its blanks. A class, as
# in Z[AEIOU], gives one of its tiles as a real one. A set of places in a word is a mask.

from cpython.exc cimport PyErr_Clear, PyErr_ExceptionMatches
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..base.codec cimport Rack
from ..base.limits cimport MAX_RACK, MAX_TILES
from ..base.platform cimport count_bits, lowest_bit, read_64
from ..graph.selection cimport Words, word_at

from ...errors import PatternError, RackError
from ..base.codec import quoted


cdef extern from "packed_scores.h" nogil:
    const uint64_t TOPS "DAWG_TOPS"
    uint64_t first_copy "dawg_first_copy"(uint64_t word, uint64_t unpaid, uint8_t tile)
    void score_packed "dawg_score"(uint64_t* words, size_t count, uint64_t real, const int* values)

cdef enum:
    SCORED_AT_ONCE = 128  # words
    MAX_CLASSES = 63
    PACKED = 8  # the most tiles that make one number, with a tile in each byte

ctypedef struct Hand:
    Rack rack  # with a blank for each class, so that it makes all that the hand can
    bint has_all  # nothing is lacking, and every word has its face value
    int blanks, class_count
    int tile_count
    const int* values  # this and the rest go by tile number
    uint64_t classes_of[MAX_TILES + 1]  # set if there are classes
    # Set by `take_up`:
    int held[MAX_TILES + 1]
    int packed_length  # of the longest word that can be played as a number: PACKED, or 0 for none
    uint64_t packed_real  # the real tiles
    bint may_lack  # whether a word that its source has found can need a blank

ctypedef struct Play:
    int score
    uint64_t blanks  # their places

ctypedef int (*UncheckedReader)(Lexicon, object, Rack*) noexcept  # -1, with the exception pending


cdef inline void start_hand(Hand* hand, const int* values, int tile_count) noexcept nogil:
    hand.values, hand.tile_count, hand.has_all, hand.class_count = values, tile_count, True, 0


cdef inline int _encode_rack(Lexicon lexicon, rack, Rack* tiles) except -1:
    return lexicon.codec.encode_rack(rack, tiles)


cdef inline int read_hand(Lexicon lexicon, rack, Hand* hand) except -1:
    hand.has_all = False
    # A `try` would cost a twentieth of the quickest queries.
    if (<UncheckedReader>_encode_rack)(lexicon, rack, &hand.rack) != 0:
        return _read_with_classes(lexicon, rack, hand)
    hand.blanks = hand.rack.blanks
    return 0


cdef int _read_with_classes(Lexicon lexicon, rack, Hand* hand) except -1:
    """Read a rack that the codec has just refused."""
    if not (PyErr_ExceptionMatches(RackError) and isinstance(rack, (str, list, tuple))):
        return -1  # anything else may be used up
    PyErr_Clear()
    hand.rack.size = hand.rack.blanks = hand.blanks = 0
    for piece in pieces_of(lexicon, rack):
        if type(piece) is tuple:
            add_class(hand, piece[1])
        elif piece:
            add_real(hand, piece)
        else:
            add_blanks(hand, 1)
    return 0


cdef inline void add_real(Hand* hand, int tile) noexcept:
    if hand.rack.size - hand.rack.blanks < MAX_RACK:
        hand.rack.tiles[hand.rack.size - hand.rack.blanks] = tile
        hand.rack.size += 1


cdef inline void add_blanks(Hand* hand, int count) noexcept:
    hand.blanks += count
    hand.rack.blanks += count
    hand.rack.size += count


cdef int add_class(Hand* hand, bytes members) except -1:
    cdef uint8_t tile
    if hand.class_count == 0:
        memset(hand.classes_of, 0, (hand.tile_count + 1) * sizeof(uint64_t))
    for tile in members:
        hand.classes_of[tile] |= <uint64_t>1 << hand.class_count
    hand.class_count += 1
    hand.rack.blanks += 1
    hand.rack.size += 1
    return 0


cdef list pieces_of(Lexicon lexicon, rack):
    """A rack's tile numbers, 0 for each blank, and for each class its text and its tiles."""
    cdef list pieces = []
    cdef int classes = 0
    if not isinstance(rack, (str, list, tuple)):
        return [*lexicon.codec.rack_numbers(rack)]
    for part in _parts(rack):
        try:
            pieces += lexicon.codec.rack_numbers(part)
        except RackError:
            if not _is_bracket(part):
                raise
            if (classes := classes + 1) == MAX_CLASSES:  # a bingo's board tile makes one more
                raise RackError(f"a rack may hold at most {MAX_CLASSES - 1} classes") from None
            pieces.append((part, _class_tiles(lexicon, part)))
        if len(pieces) > MAX_RACK:
            raise RackError(f"a rack may hold at most {MAX_RACK} tiles")
    return pieces


cdef bytes _class_tiles(Lexicon lexicon, text):
    try:
        return lexicon.matcher().class_tiles(text)
    except PatternError as error:
        cause = str(error).partition(f"{quoted(text)}: ")[2] or error
        raise RackError(f"in the rack's class {quoted(text)}: {cause}") from None


cdef bint _is_bracket(text) except -1:
    return isinstance(text, str) and text.startswith("[") and text.find("]") == len(text) - 1


cdef list _parts(rack):
    """Cut a rack into brackets, and runs of tiles between them."""
    cdef list parts = []
    if not isinstance(rack, str):
        return [tile if _is_bracket(tile) else [tile] for tile in rack[:MAX_RACK + 1]]
    start = 0
    while 0 <= (opening := rack.find("[", start)) < (closing := rack.find("]", max(opening, 0))):
        parts += [rack[start:opening], rack[opening:closing + 1]]
        start = closing + 1
        if len(parts) > 2 * MAX_RACK:
            break
    return [*parts, rack[start:]]


cdef void take_up(Hand* hand) noexcept nogil:
    """Get a hand ready to play words."""
    cdef int i, real = 0 if hand.has_all else hand.rack.size - hand.rack.blanks
    hand.may_lack, hand.packed_real = not hand.has_all and hand.blanks > 0, 0
    hand.packed_length = PACKED
    if hand.class_count or hand.may_lack and real > PACKED or hand.tile_count >= 128:
        hand.packed_length = 0
    memset(hand.held, 0, (hand.tile_count + 1) * sizeof(int))
    for i in range(real):
        hand.held[hand.rack.tiles[i]] += 1
        hand.packed_real = hand.packed_real << 8 | hand.rack.tiles[i]


# The usual word is played as a number, so that there is no branch to foresee. It lies as in
# `Words`, and the hand's own source must have found it.

cdef inline uint64_t packed(const uint8_t* word) noexcept nogil:
    return read_64(word + 1) & ~<uint64_t>0 >> (64 - 8 * word[0])


cdef inline uint64_t blank_tiles(uint64_t tiles, uint64_t real) noexcept nogil:
    """Clear the bytes of a packed word that the packed real tiles pay for."""
    cdef uint64_t unpaid = TOPS
    while real:
        unpaid ^= first_copy(tiles, unpaid, <uint8_t>real)
        real >>= 8
    return tiles & (unpaid - (unpaid >> 7))


cdef void score_all(
    Hand* hand, Words words, const uint32_t* places, size_t count, uint64_t* scores
) noexcept nogil:
    """The scores of up to SCORED_AT_ONCE words, and there must be room for that many."""
    cdef const uint8_t* word
    cdef int at, score, longest = hand.packed_length
    cdef bint some_are_long = False
    cdef size_t i
    for i in range(count):
        word = word_at(&words, places[i])
        scores[i] = packed(word) if word[0] <= longest else 0
        some_are_long |= word[0] > longest
    if hand.may_lack:
        score_packed(scores, count, hand.packed_real, hand.values)
    for i in range(0 if hand.may_lack else count):
        score = 0
        for at in range(PACKED):
            score += hand.values[<uint8_t>(scores[i] >> 8 * at)]
        scores[i] = score
    for i in range(count if some_are_long else 0):
        if (word := word_at(&words, places[i]))[0] > longest:
            scores[i] = play(hand, word + 1, word[0]).score


cdef Play play(Hand* hand, const uint8_t* tiles, int length) noexcept nogil:
    """Any word's face value less its blanks, and their places."""
    cdef uint64_t lacking = 0, rest
    cdef int i, score = 0
    for i in range(length):
        score += hand.values[tiles[i]]
    if hand.has_all:
        return Play(score, 0)
    for i in range(length):
        hand.held[tiles[i]] -= 1
        lacking |= <uint64_t>(hand.held[tiles[i]] < 0) << i
    for i in range(length):
        hand.held[tiles[i]] += 1
    rest = lacking = _after_classes(hand, tiles, lacking) if hand.class_count else lacking
    while rest:
        score -= hand.values[tiles[lowest_bit(rest)]]
        rest &= rest - 1
    return Play(score, lacking)


cdef inline bint can_make(Hand* hand, const uint8_t* word) noexcept nogil:
    return count_bits(play(hand, word + 1, word[0]).blanks) <= hand.blanks


cdef uint64_t _after_classes(Hand* hand, const uint8_t* tiles, uint64_t lacking) noexcept nogil:
    """The places still lacking when the classes have filled the most, and the dearest."""
    cdef uint8_t[MAX_CLASSES] given  # by class, the tile that it gives, or 0
    cdef uint64_t untried = lacking, unvisited
    cdef int place
    memset(given, 0, sizeof(given))
    while untried:
        place = _dearest(hand, tiles, untried)
        untried ^= <uint64_t>1 << place
        unvisited = (<uint64_t>1 << hand.class_count) - 1
        if _find_class(hand, tiles[place], given, &unvisited):
            lacking ^= <uint64_t>1 << place
    return lacking


cdef inline int _dearest(const Hand* hand, const uint8_t* tiles, uint64_t places) noexcept nogil:
    cdef int dearest = lowest_bit(places)
    while places := places & (places - 1):
        if hand.values[tiles[lowest_bit(places)]] > hand.values[tiles[dearest]]:
            dearest = lowest_bit(places)
    return dearest


cdef bint _find_class(Hand* hand, int tile, uint8_t* given, uint64_t* unvisited) noexcept nogil:
    """Find a class for a tile, moving others if need be: an augmenting path of a matching."""
    cdef int chosen
    while hand.classes_of[tile] & unvisited[0]:
        chosen = lowest_bit(hand.classes_of[tile] & unvisited[0])
        unvisited[0] ^= <uint64_t>1 << chosen
        if not given[chosen] or _find_class(hand, given[chosen], given, unvisited):
            given[chosen] = tile
            return True
    return False


cdef Play play_beside(Hand* hand, bytes word, board) except *:
    """Like `play`, when the tiles at the places in `board` are not the rack's."""
    cdef list places = [place for place in range(len(word)) if place not in board]
    cdef bytes played = bytes([word[place] for place in places]) if board else word
    cdef Play among = play(hand, played, len(played)), whole = Play(among.score, 0)
    cdef int i
    for i in range(len(places)):
        whole.blanks |= (among.blanks >> i & 1) << <int>places[i]
    for place in board:
        whole.score += hand.values[<int>word[place]]
    return whole


cdef void tiles_needed(const Hand* hand, int score, Rack* needed) noexcept nogil:
    """The real tiles that a word must use to reach a score, if the hand has no classes."""
    cdef int i, real = hand.rack.size - hand.rack.blanks, spare = -score
    for i in range(real):
        spare += hand.values[hand.rack.tiles[i]]
    needed.size = needed.blanks = 0
    for i in range(real):
        needed.tiles[needed.size] = hand.rack.tiles[i]
        needed.size += hand.values[hand.rack.tiles[i]] > spare
