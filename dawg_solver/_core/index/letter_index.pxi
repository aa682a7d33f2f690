# A bit-sliced index from a rack to all the words that it can make.
#
# For each tile and each k there is a row of one bit a word: "holds this tile at least k times". A
# query subtracts the rack's rows from the words' lengths, which leaves how many tiles each word
# lacks, and keeps the words that the blanks can cover. They come out in alphabet order.
#
# Neighbours in that order share their first tiles, so a block of 256 words is passed over if the
# blanks cannot cover the tiles that all of its words need.

cimport cython
from cpython.list cimport PyList_New
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..base.codec cimport Rack
from ..graph.graph cimport tile_bit
from ..base.platform cimport count_bits, highest_bit, lowest_bit, prefetch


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
    STACK_LANES = 1024  # an index of so few is scanned without an allocation
    FETCHED = 128  # words that are sent for from memory before the first of them is touched


@cython.final
@cython.internal
cdef class LetterIndex(WordTexts):
    cdef void* _allocation
    cdef uint64_t* _rows  # the digits of the lengths, then each tile's rows
    cdef uint64_t* _needs  # by block, the mask bits that all of its words have
    cdef size_t _lanes, _blocks
    cdef int _digits
    cdef int _first_row[256]
    cdef uint8_t _most_held[256]  # the most of each tile in any word, so its number of rows

    def __cinit__(self, int shortest, int longest):
        self._digits = 3 if longest < 8 else 4 if longest < 16 else 6

    def __dealloc__(self):
        free(self._allocation)

    cdef int plan(self, Index index) except -1:
        WordTexts.plan(self, index)
        self.query_steps += self.count // 256  # a step a block
        return 0

    cdef Py_ssize_t fill(self, const uint8_t* words, size_t budget) except -2:
        cdef Py_ssize_t count = self.count
        cdef int tile, rows = self._digits
        with nogil:
            self._visit(words, count)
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
            self._visit(words, count)
        return size

    cdef void _visit(self, const uint8_t* word, Py_ssize_t count) noexcept nogil:
        """Note how many rows each tile needs and, if there are rows yet, set the words' bits."""
        cdef uint8_t[256] held
        cdef uint64_t* lane
        cdef uint64_t bit, needs
        cdef Py_ssize_t place
        cdef int i, tile
        memset(held, 0, sizeof(held))
        for place in range(count):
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
            word += 1 + word[0]

    cdef list find(self, const Rack* rack, int least):
        cdef uint8_t[256] held
        cdef uint64_t lacking = ~<uint64_t>0
        cdef Scan scan
        cdef int i, tile
        scan.lengths, scan.lanes, scan.digits = self._rows, self._lanes, self._digits
        scan.blanks = min(rack.blanks, self.longest)
        scan.too_short = least - 1 if least > self.shortest else 0
        scan.row_count = 0
        memset(held, 0, sizeof(held))
        for i in range(rack.size - rack.blanks):
            tile = rack.tiles[i]
            lacking &= ~tile_bit(tile)
            if held[tile] < self._most_held[tile]:
                scan.rows[scan.row_count] = (
                    self._rows + (self._first_row[tile] + held[tile]) * self._lanes
                )
                scan.row_count += 1
                held[tile] += 1
        return self._scanned(&scan, lacking)

    cdef inline list _scanned(self, Scan* scan, uint64_t lacking):
        # Not kept between queries: making the list may run finalizers, and so other queries.
        cdef uint64_t[2 * STACK_LANES] on_stack  # for each lane its hits, its number and a block
        cdef uint64_t* on_heap = NULL
        if self._lanes > STACK_LANES:
            if (on_heap := <uint64_t*>malloc(2 * self._lanes * sizeof(uint64_t))) == NULL:
                raise MemoryError()
        scan.hits = on_heap if on_heap != NULL else <uint64_t*>on_stack
        scan.hit_lanes = <uint32_t*>(scan.hits + self._lanes)
        self._choose_blocks(scan, scan.hit_lanes + self._lanes, lacking)
        try:
            return self._texts_of(scan, self._without_padding(scan, run_scan(scan)))
        finally:
            free(on_heap)

    cdef inline void _choose_blocks(self, Scan* scan, uint32_t* blocks, uint64_t lacking) noexcept:
        cdef const uint64_t* needs = self._needs
        cdef size_t block, count = 0
        cdef int blanks = scan.blanks
        if blanks:
            for block in range(self._blocks):
                blocks[count] = 4 * block
                count += count_bits(needs[block] & lacking) <= blanks
        else:
            for block in range(self._blocks):
                blocks[count] = 4 * block
                count += needs[block] & lacking == 0
        scan.blocks, scan.block_count = blocks, count

    cdef inline size_t _without_padding(self, Scan* scan, size_t count) noexcept:
        """Drop hits on the empty places that fill out the last lanes."""
        cdef size_t words = len(self.texts)
        while count and scan.hit_lanes[count - 1] > words >> 6:
            count -= 1
        if count and scan.hit_lanes[count - 1] == words >> 6:
            scan.hits[count - 1] &= (<uint64_t>1 << (words & 63)) - 1
            count -= scan.hits[count - 1] == 0
        return count

    cdef list _texts_of(self, const Scan* scan, size_t count):
        cdef PyObject* fetched[FETCHED + 64]
        cdef PyObject** words = items_of(self.texts)
        cdef Py_ssize_t total = 0, waiting = 0
        cdef size_t i
        for i in range(count):
            total += count_bits(scan.hits[i])
        cdef list texts = PyList_New(total)
        cdef PyObject** items = items_of(texts)
        for i in range(count):
            waiting += _fetch(scan.hits[i], words + (scan.hit_lanes[i] << 6), fetched + waiting)
            if waiting >= FETCHED or i + 1 == count:
                share_texts(items, fetched, waiting)
                items, waiting = items + waiting, 0
        return texts


cdef inline int _fetch(uint64_t hits, PyObject** words, PyObject** fetched) noexcept:
    """Copy the words that were hit, and return how many.

    They go four at a time, so that the loop is easy to foresee, with the last as padding.
    """
    cdef uint64_t last = <uint64_t>1 << highest_bit(hits)
    cdef int i, count = count_bits(hits)
    while True:
        for i in range(4):
            fetched[i] = words[lowest_bit(hits | last)]
            prefetch(fetched[i])
            hits &= hits - 1
        if not hits:
            return count
        fetched += 4
