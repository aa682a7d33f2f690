# Finds the heaviest word in any range of ranks, in constant time.
#
# The words under a prefix are such a range. Ranks go in blocks of 32. Within a block, each rank
# notes the earlier ones that nothing up to it outweighs, so the heaviest from any start is the
# first of those. Whole blocks are covered by two runs whose length is a power of two.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ..base.pace cimport breathe
from ..base.platform cimport highest_bit, lowest_bit
from ..graph.graph cimport Weights, bit_width

cdef enum:
    BLOCK = 32


@cython.final
@cython.internal
cdef class Heaviest:
    cdef Weights _weights
    cdef const uint32_t* _levels
    cdef uint32_t* _unbeaten  # by rank, a bit for each place in its block
    cdef uint64_t* _runs  # at [n * blocks + b], the best precedence in 2**n blocks from b
    cdef size_t _blocks

    def __cinit__(self, Weights weights not None):
        self._weights, self._levels, self._blocks = weights, weights.levels, weights.words // BLOCK
        self._unbeaten = <uint32_t*>malloc(weights.words * sizeof(uint32_t))
        self._runs = <uint64_t*>malloc((bit_width(self._blocks) * self._blocks + 1) * 8)
        if self._unbeaten == NULL or self._runs == NULL:
            raise MemoryError()
        self._fill_blocks()
        self._fill_runs()

    def __dealloc__(self):
        free(self._unbeaten)
        free(self._runs)

    cdef int _fill_blocks(self) except -1:
        cdef uint32_t place, unbeaten = 0
        cdef const uint32_t* block = self._levels
        cdef Py_ssize_t rank
        for rank in range(self._weights.words):
            breathe(rank)
            place = rank % BLOCK
            if place == 0:
                block, unbeaten = self._levels + rank, 0
            while unbeaten and block[highest_bit(unbeaten)] < block[place]:
                unbeaten ^= 1u << highest_bit(unbeaten)
            self._unbeaten[rank] = unbeaten = unbeaten | 1u << place
        return 0

    cdef int _fill_runs(self) except -1:
        cdef uint64_t* runs = self._runs
        cdef size_t block, half = 1
        for block in range(self._blocks):
            runs[block] = self._in_block(block * BLOCK, block * BLOCK + BLOCK - 1)
        while 2 * half <= self._blocks:
            for block in range(self._blocks - 2 * half + 1):
                runs[self._blocks + block] = max(runs[block], runs[block + half])
            runs, half = runs + self._blocks, 2 * half
        return 0

    cdef inline uint64_t _in_block(self, uint32_t first, uint32_t last) noexcept:
        cdef uint32_t rank = first + lowest_bit(self._unbeaten[last] >> (first % BLOCK))
        return precedence(self._levels[rank], rank)

    cdef inline uint64_t among(self, uint32_t first, uint32_t last) noexcept:
        """The precedence of the word that comes first among these ranks, both included."""
        cdef uint32_t start = first // BLOCK + 1, stop = last // BLOCK  # the whole blocks between
        cdef uint64_t best
        cdef const uint64_t* runs
        cdef int power
        if start > stop:
            return self._in_block(first, last)
        best = max(self._in_block(first, start * BLOCK - 1), self._in_block(stop * BLOCK, last))
        if start == stop:
            return best
        power = highest_bit(stop - start)
        runs = self._runs + power * self._blocks
        return max(best, runs[start], runs[stop - (1u << power)])
