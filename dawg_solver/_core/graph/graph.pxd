# The DAWG as it lies in memory.
#
# Tiles are numbered from 1 in alphabet order, and 0 is a blank or no tile. Every arc carries a
# summary of the state it leads to, so a walk can judge a child without visiting it. The arcs that
# leave one state lie side by side in tile order, after all the arcs below them.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..base.limits cimport MAX_ARCS, MAX_RACK, MAX_TILES, MAX_WORD, MAX_WORDS
from ..base.platform cimport count_bits

cdef enum:
    WIDE = 63  # tiles from this number up share one mask bit, and are found by scanning
    LONG = 15  # lengths from this number up share one bit of `Arc.lengths`

ctypedef struct Arc:
    uint64_t mask  # tile_bit(t) for each tile t that can follow
    uint32_t first  # where the arcs that follow start; unique to the state if it has any
    uint16_t lengths  # bit n: a word ends n tiles further on, so bit 0 means "a word ends here"
    uint8_t tile
    uint8_t degree  # how many arcs follow

ctypedef struct Ranks:  # what it takes to rank a word without the GIL
    const Arc* arcs
    const Arc* root
    const uint32_t* before  # see `Graph.words_before`


@cython.final
cdef class Graph:
    cdef Arc* arcs
    cdef Arc root  # leads to the start state, and has no tile
    cdef uint32_t* _before  # see `words_before`
    cdef readonly bytes packed  # the graph as a file holds it
    cdef readonly Py_ssize_t words, states, transitions
    cdef readonly int tile_count  # the size of the alphabet
    cdef readonly int longest  # tiles in the longest word
    cdef object word_map  # the move generator's table of these words, once it has asked for one

    cdef int _expand(self) except -1
    cdef const uint32_t* words_before(self) except NULL
    cdef Ranks ranks(self) except *
    cdef Py_ssize_t rank(self, const uint8_t* prefix, int length) except -1
    cdef int word_at(self, Py_ssize_t rank, uint8_t* word) except -1
    cdef Py_ssize_t words_below(self, const Arc* arc) except -1


# Each distinct weight is a level, counted from 1 for the lightest. A word without a weight has
# level 0. So levels compare as weights do.
@cython.final
cdef class Weights:
    cdef uint32_t* levels  # by rank
    cdef double* values  # by level
    cdef readonly Py_ssize_t words  # in the lexicon
    cdef readonly Py_ssize_t weighted  # words that have a weight
    cdef uint32_t heaviest  # the highest level

    cdef int _read_values(self, bytes packed) except -1
    cdef int _read_levels(self, bytes packed) except -1
    cdef uint32_t levels_below(self, double weight, bint or_equal) noexcept


@cython.final
cdef class Columns:
    cdef readonly dict sections
    cdef readonly str source
    cdef Py_ssize_t words
    cdef Weights _weights
    cdef dict _texts

    cdef Weights weights_or_none(self)
    cdef list texts(self, bytes tag)
    cdef str _checked_text(self, bytes tag)
    cpdef str spelling(self, Py_ssize_t rank)


cdef inline int bit_width(uint64_t number) noexcept nogil:
    cdef int width = 0
    while number >> width:
        width += 1
    return width


cdef inline uint64_t tile_bit(int tile) noexcept nogil:
    return (<uint64_t>1) << (tile if tile < WIDE else WIDE)


cdef inline bint ends_word(const Arc* arc) noexcept nogil:
    return arc.lengths & 1


cdef inline uint32_t length_bits(int least, int most) noexcept nogil:
    """The bits of `Arc.lengths` that may mean a word from `least` to `most` tiles further on."""
    if most < 0 or most < least:
        return 0
    return (2u << min(most, <int>LONG)) - (1u << min(max(least, 0), <int>LONG))


cdef inline const Arc* child_at_bit(const Arc* arcs, const Arc* arc, uint64_t bit) noexcept nogil:
    """The first arc after `arc` whose tile has this mask bit, which must be set."""
    return arcs + arc.first + count_bits(arc.mask & (bit - 1))


cdef inline const Arc* child(const Arc* arcs, const Arc* arc, int tile) noexcept nogil:
    """The arc that follows `arc` with `tile`, or NULL."""
    cdef uint64_t bit = tile_bit(tile)
    cdef const Arc* found
    if not arc.mask & bit:
        return NULL
    found = child_at_bit(arcs, arc, bit)
    if tile < WIDE:
        return found
    while found < arcs + arc.first + arc.degree:
        if found.tile == tile:
            return found
        found += 1
    return NULL


cdef inline const Arc* follow(
    const Arc* arcs, const Arc* arc, const uint8_t* tiles, int length
) noexcept nogil:
    """The arc reached from `arc` by these tiles, or NULL."""
    cdef int i
    for i in range(length):
        arc = child(arcs, arc, tiles[i])
        if arc == NULL:
            break
    return arc


cdef inline uint32_t rank_in(const Ranks* ranks, const uint8_t* prefix, int length) noexcept nogil:
    """How many words come before `prefix`, which must be a path."""
    cdef const Arc* arc = ranks.root
    cdef const Arc* step
    cdef uint32_t rank = 0
    cdef int i
    for i in range(length):
        step = child(ranks.arcs, arc, prefix[i])
        rank += ends_word(arc) + ranks.before[step - ranks.arcs] - ranks.before[arc.first]
        arc = step
    return rank
