# A bit-sliced index from a rack to all the words that it can make.
#
# For each tile and each k there is a row of one bit a word: "holds this tile at least k times". A
# query subtracts the rack's rows from the words' lengths, which leaves how many tiles each word
# lacks, and keeps the words that the blanks can cover. They come out in alphabet order.
#
# Neighbours in that order share their first tiles, so a block of 256 words is passed over if the
# blanks cannot cover the tiles that all of its words need. A tile that the words must hold, or must
# not, is one more row to AND.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..base.codec cimport Rack
from ..base.platform cimport count_bits, lowest_bit
from ..graph.found cimport Found, is_eager
from ..graph.graph cimport tile_bit
from ..graph.selection cimport BY_TILES, TileBits, has_tile, word_at


cdef extern from "letter_scan.h" nogil:
    ctypedef struct Scan "DawgScan":
        const uint64_t* lengths
        const uint64_t* rows[255]
        size_t lanes, block_count
        const uint32_t* blocks
        int digits, row_count, blanks, too_short
        uint64_t* hits
        uint32_t* hit_lanes

    size_t run_scan "dawg_scan"(const Scan* scan)

cdef enum:
    FIRST_STRETCH = 4  # blocks scanned at once, at first, for a collector that may soon have enough
    LONGEST_STRETCH = 256


@cython.final
@cython.internal
cdef class LetterIndex(WordTexts):
    cdef void* _allocation
    cdef uint64_t* _rows  # the digits of the lengths, an empty row, then each tile's rows
    cdef uint64_t* _needs  # by block, the mask bits that all of its words have
    cdef size_t _lanes, _blocks
    cdef int _digits, _tile_count
    cdef int _first_row[256]
    cdef uint8_t _most_held[256]  # the most of each tile in any word, so its number of rows

    def __cinit__(self, int shortest, int longest):
        self._digits = 3 if longest < 8 else 4 if longest < 16 else 6

    def __dealloc__(self):
        free(self._allocation)

    cdef int plan(self, Index index) except -1:
        WordTexts.plan(self, index)
        self._tile_count = index.graph.tile_count
        self.query_steps += self.count // 256  # a step a block, if most are passed over
        return 0

    cdef Py_ssize_t fill(self, size_t budget) except -2:
        cdef Py_ssize_t count = self.count
        cdef int tile, rows = self._digits + 1
        with nogil:
            self._visit()
        for tile in range(256):
            self._first_row[tile] = rows
            rows += self._most_held[tile]
        self._lanes = (count + 511) // 512 * 8
        self._blocks = (count + 255) // 256
        cdef size_t size = (rows * self._lanes + self._blocks) * sizeof(uint64_t) + 64
        if size > budget:
            return -1
        self._allocation = calloc(size, 1)
        if self._allocation == NULL:
            raise MemoryError()
        # Rows start on cache lines.
        self._rows = <uint64_t*>(<char*>self._allocation + (-<uintptr_t>self._allocation & 63))
        self._needs = self._rows + rows * self._lanes
        memset(self._needs, 0xFF, self._blocks * sizeof(uint64_t))
        with nogil:
            self._visit()
        return size

    cdef void _visit(self) noexcept nogil:
        """Note how many rows each tile needs and, if there are rows yet, set the words' bits."""
        cdef uint8_t[256] held
        cdef const uint8_t* word
        cdef uint64_t* lane
        cdef uint64_t bit, needs
        cdef Py_ssize_t place
        cdef int i, tile
        memset(held, 0, sizeof(held))
        for place in range(self.count):
            word = word_at(&self.words, place)
            if self._rows == NULL:
                for i in range(1, 1 + word[0]):
                    tile = word[i]
                    held[tile] += 1
                    self._most_held[tile] = max(self._most_held[tile], held[tile])
            else:
                lane, bit = self._rows + (place >> 6), <uint64_t>1 << (place & 63)
                for i in range(self._digits):
                    lane[i * self._lanes] |= bit * (word[0] >> i & 1)
                needs = 0
                for i in range(1, 1 + word[0]):
                    tile = word[i]
                    lane[(self._first_row[tile] + held[tile]) * self._lanes] |= bit
                    held[tile] += 1
                    needs |= tile_bit(tile)
                self._needs[place >> 8] &= needs
            for i in range(1, 1 + word[0]):
                held[word[i]] = 0

    cdef inline const uint64_t* _row(self, int tile, int copies) noexcept nogil:
        """The words that hold more than so many copies of a tile, or NULL if none does."""
        if copies >= self._most_held[tile]:
            return NULL
        return self._rows + (self._first_row[tile] + copies) * self._lanes

    cdef void feed(self, const Rack* rack, int least, Found* found) noexcept nogil:
        cdef uint64_t[4 * LONGEST_STRETCH + 1] hits
        cdef uint32_t[4 * LONGEST_STRETCH + 1] hit_lanes
        cdef uint32_t[LONGEST_STRETCH] blocks
        cdef size_t count, start = 0, stop, stretch = LONGEST_STRETCH
        cdef bint by_tiles = found.checks & BY_TILES
        cdef Scan scan
        cdef uint64_t lacking = self._start_scan(&scan, rack, least)
        scan.hits, scan.hit_lanes, scan.blocks = hits, hit_lanes, blocks
        found.words, found.checks = self.words, found.checks & ~BY_TILES
        if is_eager(found):
            stretch = FIRST_STRETCH
        while start < self._blocks:
            stop = min(start + stretch, self._blocks)
            scan.block_count = self._choose_blocks(start, stop, lacking, scan.blanks, blocks)
            found.pace.steps += stop - start + 2 * scan.block_count
            count = self._without_padding(&scan, run_scan(&scan))
            if by_tiles:
                count = self._allowed(&scan, count, &found.selection.allowed)
                count = self._holding(&scan, count, &found.selection.contains)
            if found.needed != NULL:
                count = self._holding(&scan, count, found.needed)
            if feed_hits(hits, hit_lanes, count, found):
                return
            start, stretch = stop, min(2 * stretch, <size_t>LONGEST_STRETCH)

    cdef inline uint64_t _start_scan(self, Scan* scan, const Rack* rack, int least) noexcept nogil:
        """Returns the mask bits of the tiles that the rack lacks."""
        cdef uint8_t[256] held
        cdef uint64_t lacking = ~<uint64_t>0
        cdef int i, tile
        scan.lengths, scan.lanes, scan.digits = self._rows, self._lanes, self._digits
        scan.blanks = min(rack.blanks, self.longest)
        scan.too_short = least - 1 if least > self.shortest else 0
        scan.row_count = 0
        for i in range(rack.size - rack.blanks):
            held[rack.tiles[i]] = 0
        for i in range(rack.size - rack.blanks):
            tile = rack.tiles[i]
            lacking &= ~tile_bit(tile)
            scan.rows[scan.row_count] = self._row(tile, held[tile])
            scan.row_count += scan.rows[scan.row_count] != NULL
            held[tile] += 1
        for i in range(scan.row_count, 7):
            scan.rows[i] = self._rows + self._digits * self._lanes
        return lacking

    cdef inline size_t _choose_blocks(
        self, size_t start, size_t stop, uint64_t lacking, int blanks, uint32_t* blocks
    ) noexcept nogil:
        cdef const uint64_t* needs = self._needs
        cdef size_t block, first, count = 0
        cdef uint64_t hopeful
        for first in range(start, stop, 64):
            hopeful = 0
            if blanks:
                for block in range(min(first + 64, stop), first, -1):
                    hopeful += hopeful + (count_bits(needs[block - 1] & lacking) <= blanks)
            else:
                for block in range(min(first + 64, stop), first, -1):
                    hopeful += hopeful + (needs[block - 1] & lacking == 0)
            while hopeful:
                blocks[count] = 4 * (first + lowest_bit(hopeful))
                count, hopeful = count + 1, hopeful & (hopeful - 1)
        return count

    cdef inline size_t _without_padding(self, Scan* scan, size_t count) noexcept nogil:
        """Drop hits on the empty places that fill out the last lanes."""
        cdef size_t words = self.count
        while count and scan.hit_lanes[count - 1] > words >> 6:
            count -= 1
        if count and scan.hit_lanes[count - 1] == words >> 6:
            scan.hits[count - 1] &= (<uint64_t>1 << (words & 63)) - 1
            count -= scan.hits[count - 1] == 0
        return count

    cdef size_t _holding(self, Scan* scan, size_t count, const Rack* tiles) noexcept nogil:
        """Keep the hits on words that hold all of these tiles."""
        cdef uint8_t[256] held
        cdef const uint64_t* row
        cdef int i
        memset(held, 0, sizeof(held))
        for i in range(tiles.size):
            if (row := self._row(tiles.tiles[i], held[tiles.tiles[i]])) == NULL:
                return 0
            held[tiles.tiles[i]] += 1
            count = _narrow(scan, count, row, 0)
        return count

    cdef size_t _allowed(self, Scan* scan, size_t count, const TileBits* allowed) noexcept nogil:
        """Keep the hits on words that hold no other tiles than these."""
        cdef int tile
        for tile in range(1, self._tile_count + 1):
            if self._most_held[tile] and not has_tile(allowed, tile):
                count = _narrow(scan, count, self._row(tile, 0), ~<uint64_t>0)
        return count


cdef inline size_t _narrow(
    Scan* scan, size_t count, const uint64_t* row, uint64_t flip
) noexcept nogil:
    """AND the hits with a row, or with every bit flipped its opposite, and drop the empty lanes."""
    cdef uint64_t* hits = scan.hits
    cdef uint32_t* lanes = scan.hit_lanes
    cdef uint64_t bits
    cdef size_t i, kept = 0
    for i in range(count):
        bits = hits[i] & (row[lanes[i]] ^ flip)
        hits[kept], lanes[kept] = bits, lanes[i]
        kept += bits != 0
    return kept
