# Which of a query's words are wanted, in what order and in what form.
#
# search/keywords.pxi reads a Selection from a call's keywords, and `passing` is its one check. An
# empty one has no `checks`, so the plain call pays nothing for the fields that it leaves unset.

from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.codec cimport Rack
from ..base.limits cimport MAX_TILES, MAX_WORD
from .graph cimport Arc, Ranks, ends_word, follow, rank_in

cdef enum:
    MAX_OTHERS = 64
    NO_LIMIT = 1000000000  # more than any lexicon's words
    FOLLOWING_STEPS = 8  # to look a word up in another graph

cdef enum:  # the checks, as bits
    BY_LENGTH = 1
    BY_TILES = 2
    BY_SHAPE = 4
    BY_WEIGHT = 8
    BY_OTHERS = 16

cdef enum Order:
    ALPHA, LENGTH, SCORE, PROBABILITY, WEIGHT

ctypedef struct TileBits:
    uint64_t bits[4]  # one for each tile number

ctypedef struct Words:  # words that lie in memory, each at a *place*
    const uint8_t* tiles  # from place * stride on: a length, the tiles, and 8 bytes safe to read
    size_t stride
    PyObject** texts  # by place, or NULL
    const uint32_t* ranks  # by place, or NULL

ctypedef struct Other:  # words to compare with, as one or both of these:
    const uint8_t* shared  # a bit for each of our ranks
    const Arc* arcs  # a graph over our alphabet
    const Arc* root
    long long* steps  # counts the work that went to the graph
    bint wanted  # whether they must hold a word, or must not

ctypedef struct Selection:
    int checks
    int least, most  # tiles in a word
    Order order
    bint in_sets, spelled
    Py_ssize_t skip, limit  # words, or sets of anagrams
    # The fields below are set only if a check or the order needs them.
    Ranks ranks
    const uint32_t* levels  # of the weights, by rank
    uint32_t least_level, most_level
    int bag_blanks
    TileBits allowed  # the tiles that a word may hold
    Rack contains  # tiles that it must hold, with no blank
    uint8_t shape[MAX_WORD]  # by place, a number that equal tiles share, or 0 for any tile
    int other_count
    Other others[MAX_OTHERS]


cdef inline void select_all(Selection* selection) noexcept nogil:
    selection.checks, selection.least, selection.most = 0, 1, MAX_WORD
    selection.order, selection.in_sets, selection.spelled = ALPHA, False, False
    selection.skip, selection.limit = 0, NO_LIMIT


cdef inline bint has_tile(const TileBits* tiles, int tile) noexcept nogil:
    return (tiles.bits[tile >> 6] >> (tile & 63)) & 1


cdef inline void add_tile(TileBits* tiles, int tile) noexcept nogil:
    tiles.bits[tile >> 6] |= (<uint64_t>1) << (tile & 63)


cdef inline void fill_tiles(TileBits* tiles, bint full) noexcept nogil:
    """Make a set hold every tile, or none."""
    tiles.bits[0] = tiles.bits[1] = tiles.bits[2] = tiles.bits[3] = -<uint64_t>full


cdef inline const uint8_t* word_at(const Words* words, uint32_t place) noexcept nogil:
    """A word's length, which its tiles follow."""
    return words.tiles + place * words.stride


cdef inline uint32_t rank_at(const Words* words, uint32_t place, const Ranks* ranks) noexcept nogil:
    if words.ranks != NULL:
        return words.ranks[place]
    return rank_in(ranks, word_at(words, place) + 1, word_at(words, place)[0])


cdef inline bint _has_tiles(const Selection* selection, const uint8_t* word) noexcept nogil:
    cdef int[MAX_TILES + 1] copies
    cdef int i
    for i in range(selection.contains.size):
        copies[selection.contains.tiles[i]] = 0
    for i in range(1, word[0] + 1):
        if not has_tile(&selection.allowed, word[i]):
            return False
        copies[word[i]] = 0
    for i in range(1, word[0] + 1):
        copies[word[i]] += 1
    for i in range(selection.contains.size):
        copies[selection.contains.tiles[i]] -= 1
        if copies[selection.contains.tiles[i]] < 0:
            return False
    return True


cdef inline bint _has_shape(const uint8_t* shape, const uint8_t* tiles, int length) noexcept nogil:
    cdef int i, j
    for i in range(length):
        for j in range(i if shape[i] else 0):
            if shape[j] and (shape[i] == shape[j]) != (tiles[i] == tiles[j]):
                return False
    return True


cdef inline size_t _well_spelled(
    const Selection* selection, int checks, const Words* words, uint32_t* places, size_t count
) noexcept nogil:
    cdef const uint8_t* word
    cdef size_t i, kept = 0
    for i in range(count):
        word, places[kept] = word_at(words, places[i]), places[i]
        kept += (
            (not checks & BY_LENGTH or selection.least <= word[0] <= selection.most)
            and (not checks & BY_SHAPE or _has_shape(selection.shape, word + 1, word[0]))
            and (not checks & BY_TILES or _has_tiles(selection, word))
        )
    return kept


cdef inline size_t _well_weighted(
    const Selection* selection, const Words* words, uint32_t* places, size_t count
) noexcept nogil:
    cdef const uint32_t* levels = selection.levels
    cdef uint32_t level, least = selection.least_level, most = selection.most_level
    cdef size_t i, kept = 0
    for i in range(count):
        level, places[kept] = levels[rank_at(words, places[i], &selection.ranks)], places[i]
        kept += (least <= level) & (level <= most)
    return kept


cdef inline size_t _agreeing(
    const Other* other, const Ranks* ranks, const Words* words, uint32_t* places, size_t count
) noexcept nogil:
    cdef const uint8_t* shared = other.shared
    cdef const uint8_t* word
    cdef const Arc* arc
    cdef uint32_t rank, unwanted = not other.wanted
    cdef size_t i, kept = 0
    if other.arcs == NULL or shared != NULL and words.ranks != NULL:
        for i in range(count):
            rank, places[kept] = rank_at(words, places[i], ranks), places[i]
            kept += (shared[rank >> 3] >> (rank & 7) ^ unwanted) & 1
        return kept
    for i in range(count):
        word, places[kept] = word_at(words, places[i]), places[i]
        arc = follow(other.arcs, other.root, word + 1, word[0])
        kept += (arc != NULL and ends_word(arc)) ^ unwanted
    other.steps[0] += FOLLOWING_STEPS * count * (words.ranks != NULL)
    return kept


cdef inline size_t passing(
    const Selection* selection, int checks, const Words* words, uint32_t* places, size_t count
) noexcept nogil:
    """Move the places whose words pass these checks to the front, and return how many."""
    cdef int i
    if checks & (BY_LENGTH | BY_TILES | BY_SHAPE):
        count = _well_spelled(selection, checks, words, places, count)
    if checks & BY_WEIGHT:
        count = _well_weighted(selection, words, places, count)
    if checks & BY_OTHERS:
        for i in range(selection.other_count):
            count = _agreeing(selection.others + i, &selection.ranks, words, places, count)
    return count
