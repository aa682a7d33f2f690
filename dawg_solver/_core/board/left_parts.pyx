"""Finds the beginnings of words that a rack can spell, and indexes them by their tiles."""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc

from ..graph.graph cimport WIDE, Arc, ends_word, tile_bit
from ..base.pace cimport Pace, tick
from ..base.platform cimport count_bits
from .survey cimport MAX_HAND, Survey


@cython.final
cdef class LeftParts:
    """The table for one rack. It is empty until it is grown."""

    def __cinit__(self, Survey survey not None):
        cdef int i, tile, kinds = 0
        self.arcs = survey.graph.arcs
        self.kinds = min(survey.graph.tile_count, <int>WIDE) + 1
        self.whole.counts = <uint64_t>(survey.size - survey.real) << BLANKS_SHIFT
        for i in range(survey.real):
            tile = survey.tiles[i]
            if not self.units[tile]:
                self.units[tile] = <uint64_t>1 << 4 * kinds
                kinds += 1
            self.whole.counts += self.units[tile]
            self.whole.tiles |= tile_bit(tile)

    def __dealloc__(self):
        cdef int length
        for length in range(MAX_HAND + 1):
            free(self.levels[length].parts)
            free(self.levels[length].rows)

    cdef bint grow(self, Survey survey, Pace* pace) noexcept nogil:
        """Fill the table. On failure either `pace` says why, or `total` is past the limit."""
        cdef Part* empty = <Part*>calloc(1, sizeof(Part))
        cdef int length
        if empty == NULL:
            pace.out_of_memory = True
            return False
        empty.arc, empty.hand = survey.graph.root, self.whole
        self.levels[0].parts, self.levels[0].count = empty, 1
        for length in range(survey.size + 1):
            if length and not self._lengthen(length, pace):
                return False
            if not self._index(length):
                pace.out_of_memory = True
                return False
        return True

    cdef bint _lengthen(self, int length, Pace* pace) noexcept nogil:
        """Make the parts of this length from those one tile shorter."""
        cdef const Level* shorter = self.levels + length - 1
        cdef const Part* stem
        cdef const Arc* arc
        cdef Part* part
        cdef uint64_t options
        cdef long long room = 1
        cdef int i
        for i in range(shorter.count):
            room += most_followers(shorter.parts + i)
        self.total += <int>min(room, <long long>MAX_PARTS + 1)
        if self.total > MAX_PARTS or tick(pace, <int>room):
            return False
        part = self.levels[length].parts = <Part*>malloc(room * sizeof(Part))
        if part == NULL:
            pace.out_of_memory = True
            return False
        for i in range(shorter.count):
            stem = shorter.parts + i
            options = stem.arc.mask & playable(stem.hand)
            arc = NULL
            while options:
                arc = next_option(self.arcs, &stem.arc, &options, arc)
                part[0] = stem[0]
                part.arc = arc[0]
                part.tiles[length - 1] = arc.tile
                part += spend(&part.hand, arc.tile, self.units[arc.tile])
        self.levels[length].count = <int>(part - self.levels[length].parts)
        return True

    cdef bint _index(self, int length) noexcept nogil:
        cdef Level* level = self.levels + length
        cdef int block, blocks = (level.count + 63) // 64
        level.stride = 64 + length * self.kinds
        level.rows = <uint64_t*>calloc(<size_t>blocks * level.stride + 1, sizeof(uint64_t))
        if level.rows == NULL:
            return False
        for block in range(blocks):
            index_block(
                level.parts + 64 * block, min(64, level.count - 64 * block), length, self.kinds,
                level.rows + <size_t>block * level.stride
            )
        return True


cdef inline int most_followers(const Part* part) noexcept nogil:
    cdef uint64_t options = part.arc.mask & playable(part.hand)
    return part.arc.degree if options & tile_bit(WIDE) else count_bits(options)


cdef void index_block(
    const Part* parts, int count, int length, int kinds, uint64_t* rows
) noexcept nogil:
    cdef uint64_t* holding
    cdef int i, at
    for i in range(count):
        rows[i] = parts[i].arc.mask | ends_word(&parts[i].arc)
    transpose(rows)
    for at in range(length):
        holding = rows + 64 + at * kinds
        for i in range(count):
            holding[min(<int>parts[i].tiles[at], <int>WIDE)] |= <uint64_t>1 << i


cdef inline void swap_corners(uint64_t* rows, int side, uint64_t low) noexcept nogil:
    cdef uint64_t change
    cdef int pair, i
    for pair in range(32 // side):
        for i in range(2 * side * pair, 2 * side * pair + side):
            change = (rows[i] >> side ^ rows[i + side]) & low
            rows[i] ^= change << side
            rows[i + side] ^= change


cdef void transpose(uint64_t* rows) noexcept nogil:
    """Mirror 64 by 64 bits about the diagonal, by swapping the corners of ever smaller squares."""
    swap_corners(rows, 32, 0x00000000FFFFFFFFULL)
    swap_corners(rows, 16, 0x0000FFFF0000FFFFULL)
    swap_corners(rows, 8, 0x00FF00FF00FF00FFULL)
    swap_corners(rows, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_corners(rows, 2, 0x3333333333333333ULL)
    swap_corners(rows, 1, 0x5555555555555555ULL)
