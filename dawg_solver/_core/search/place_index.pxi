# Answers crossword patterns, which have no stars, with a few operations for every 64 words.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..base.platform cimport lowest_bit
from ..graph.found cimport Found
from ..graph.selection cimport TileBits, word_at
from ..index.index cimport Index, WordTexts, feed_hits
from .pattern cimport Query

cdef enum:
    LANES_AT_ONCE = 64


@cython.final
@cython.internal
cdef class PlaceIndex(WordTexts):
    """For the words of one length, and queries with no stars, rack, `contains` or restriction."""

    cdef uint64_t* _rows  # for each place and tile, a bit a word: "has that tile there"
    cdef Py_ssize_t _blocks  # in a row
    cdef int _tile_count

    def __dealloc__(self):
        free(self._rows)

    cdef inline uint64_t* _row(self, int place, int tile) noexcept:
        return self._rows + (place * self._tile_count + tile - 1) * self._blocks

    cdef inline size_t _row_bytes(self) noexcept:
        return self.longest * self._tile_count * self._blocks * sizeof(uint64_t)

    cdef int plan(self, Index index) except -1:
        WordTexts.plan(self, index)
        self._tile_count, self._blocks = index.graph.tile_count, self.count // 64 + 1
        self.memory += self._row_bytes()
        self.query_steps += self._blocks // 2
        return 0

    cdef Py_ssize_t fill(self, size_t budget) except -2:
        cdef const uint8_t* tiles
        cdef Py_ssize_t word
        cdef int place
        self._rows = <uint64_t*>calloc(self._row_bytes(), 1)
        if self._rows == NULL:
            raise MemoryError()
        for word in range(self.count):
            tiles = word_at(&self.words, word) + 1
            for place in range(self.longest):
                self._row(place, tiles[place])[word >> 6] |= <uint64_t>1 << (word & 63)
        return self._row_bytes()

    cdef int feed(self, const Query* query, Found* found) except -1:
        cdef uint64_t* matches = <uint64_t*>malloc(self._blocks * sizeof(uint64_t))
        cdef TileBits tiles
        cdef int place, i
        if matches == NULL:
            raise MemoryError()
        memset(matches, 0xFF, self._blocks * sizeof(uint64_t))
        matches[self._blocks - 1] = ((<uint64_t>1) << (self.count & 63)) - 1
        for place in range(query.pattern.size):
            for i in range(4):
                tiles.bits[i] = query.pattern.places[place].bits[i] & query.allowed.bits[i]
            if ~(tiles.bits[0] & tiles.bits[1] & tiles.bits[2] & tiles.bits[3]):
                self._narrow(place, &tiles, matches)
        found.words = self.words
        self._feed_matches(matches, found)
        free(matches)
        return 0

    cdef void _narrow(self, int place, const TileBits* tiles, uint64_t* matches) noexcept:
        """Keep the matches that have one of these tiles at a place."""
        cdef const uint64_t* rows[256]
        cdef Py_ssize_t block, blocks = self._blocks
        cdef uint64_t either, flip
        cdef uint8_t[256] listed
        cdef int i, count = _list_tiles(tiles, 0, self._tile_count, listed)
        flip = 0
        if 2 * count > self._tile_count:  # the others are fewer
            flip = ~flip
            count = _list_tiles(tiles, flip, self._tile_count, listed)
        for i in range(count):
            rows[i] = self._row(place, listed[i])
        if count == 1:  # a loop that the compiler can vectorize
            for block in range(blocks):
                matches[block] &= rows[0][block] ^ flip
            return
        for block in range(blocks):
            if matches[block]:
                either = 0
                for i in range(count):
                    either |= rows[i][block]
                matches[block] &= either ^ flip

    cdef void _feed_matches(self, const uint64_t* matches, Found* found) noexcept nogil:
        cdef uint64_t[LANES_AT_ONCE] hits
        cdef uint32_t[LANES_AT_ONCE] lanes
        cdef Py_ssize_t block
        cdef size_t count = 0
        for block in range(self._blocks):
            hits[count], lanes[count] = matches[block], block
            count += matches[block] != 0
            if count == LANES_AT_ONCE or block + 1 == self._blocks:
                if feed_hits(hits, lanes, count, found):
                    return
                count = 0


cdef inline int _list_tiles(
    const TileBits* tiles, uint64_t flip, int tile_count, uint8_t* listed
) noexcept:
    """List the alphabet's tiles that are in the set, or with every bit flipped the others."""
    cdef uint64_t bits
    cdef int i, tile, count = 0
    for i in range((tile_count >> 6) + 1):
        bits = tiles.bits[i] ^ flip
        while bits and (tile := (i << 6) + lowest_bit(bits)) <= tile_count:
            listed[count] = tile
            count += tile != 0
            bits &= bits - 1
    return count
