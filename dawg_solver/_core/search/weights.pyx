"""Packs the column of weights for a file, and checks and expands it. See docs/format.md."""

cimport cython
from libc.math cimport isfinite
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..base.pace cimport breathe
from ..base.platform cimport count_bits, lowest_bit, read_64
from ..graph.graph cimport bit_width

from ...errors import LexiconFileError

cdef enum:
    HEADER = 4  # bytes: the count of distinct weights


def pack_weights(list values not None, list levels not None):
    cdef int width = bit_width(len(values) - 1)
    cdef bytearray present = bytearray((len(levels) + 7) // 8)
    cdef bytearray stream = bytearray(len(levels) * width // 8 + 8)
    cdef uint64_t level, bits, at = 0
    cdef Py_ssize_t rank, byte
    for rank in range(len(levels)):
        breathe(rank)
        if level := levels[rank]:
            present[rank >> 3] |= 1 << (rank & 7)
            bits = (level - 1) << (at & 7)
            for byte in range(5):
                stream[(at >> 3) + byte] |= <uint8_t>(bits >> 8 * byte)
            at += width
    table = [_bits_of(value).to_bytes(8, "little") for value in values]
    header = len(values).to_bytes(HEADER, "little")
    return b"".join([header, *table, present, stream[:(at + 7) // 8]])


cdef object _bits_of(double value):
    cdef uint64_t bits
    memcpy(&bits, &value, sizeof(bits))
    return bits


cdef _mismatch():
    return LexiconFileError("its weights do not match its words")


@cython.final
cdef class Weights:
    def __cinit__(self, bytes packed not None, Py_ssize_t words):
        cdef long long distinct = int.from_bytes(packed[:HEADER], "little")
        if not 1 <= distinct <= words or len(packed) < HEADER + 8 * distinct + (words + 7) // 8:
            raise _mismatch()
        self.words, self.heaviest = words, distinct
        self.values = <double*>calloc(distinct + 1, sizeof(double))
        self.levels = <uint32_t*>calloc(words, sizeof(uint32_t))
        if self.values == NULL or self.levels == NULL:
            raise MemoryError()
        self._read_values(packed)
        self._read_levels(packed[HEADER + 8 * distinct:])

    def __dealloc__(self):
        free(self.levels)
        free(self.values)

    cdef int _read_values(self, bytes packed) except -1:
        cdef const uint8_t* table = <const uint8_t*>packed + HEADER
        cdef double* values = self.values + 1
        cdef uint64_t bits
        cdef size_t i
        for i in range(self.heaviest):
            bits = read_64(table + 8 * i)
            memcpy(values + i, &bits, sizeof(bits))
            if not isfinite(values[i]) or i and values[i] <= values[i - 1]:
                raise LexiconFileError("its weights are not finite numbers in ascending order")
        return 0

    cdef int _read_levels(self, bytes packed) except -1:
        cdef bytes padded = packed + bytes(8)
        cdef const uint8_t* present = padded
        cdef Py_ssize_t byte, rank, present_size = (self.words + 7) // 8
        cdef const uint8_t* stream = present + present_size
        cdef int width = bit_width(self.heaviest - 1)
        cdef uint64_t ranks, level, at = 0, level_mask = (<uint64_t>1 << width) - 1
        for byte in range(present_size):
            self.weighted += count_bits(present[byte])
        if len(packed) != present_size + (<long long>self.weighted * width + 7) // 8:
            raise _mismatch()
        for byte in range(present_size):
            breathe(byte)
            ranks = present[byte]
            while ranks:
                rank = 8 * byte + lowest_bit(ranks)
                level = (read_64(stream + (at >> 3)) >> (at & 7) & level_mask) + 1
                if rank >= self.words or level > self.heaviest:
                    raise _mismatch()
                self.levels[rank] = level
                ranks &= ranks - 1
                at += width
        if self.weighted < self.heaviest or stream[at >> 3] >> (at & 7):
            raise _mismatch()
        return 0

    def __getitem__(self, Py_ssize_t rank):
        if not 0 <= rank < self.words:
            raise IndexError(f"no word has rank {rank}")
        return self.values[self.levels[rank]] if self.levels[rank] else None

    cpdef uint32_t least_level(self, double weight) noexcept:
        cdef uint32_t middle, low = 1, high = self.heaviest + 1
        while low < high:
            middle = (low + high) // 2
            if self.values[middle] >= weight:
                high = middle
            else:
                low = middle + 1
        return low
