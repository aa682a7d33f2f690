# The column of weights as it lies in memory.
#
# Each distinct weight is a level, counted from 1 for the lightest. A word without a weight has
# level 0. So levels compare as weights do, and `precedence` orders words with one comparison.

cimport cython
from libc.stdint cimport uint32_t, uint64_t


@cython.final
cdef class Weights:
    cdef uint32_t* levels  # by rank
    cdef double* values  # by level
    cdef readonly Py_ssize_t words  # in the lexicon
    cdef readonly Py_ssize_t weighted  # words that have a weight
    cdef uint32_t heaviest  # the highest level

    cdef int _read_values(self, bytes packed) except -1
    cdef int _read_levels(self, bytes packed) except -1
    cpdef uint32_t least_level(self, double weight) noexcept


cdef inline uint64_t precedence(uint32_t level, uint32_t rank) noexcept nogil:
    """Greater for the word that comes first: the heavier, then the earlier in alphabet order."""
    return <uint64_t>level << 32 | <uint32_t>~rank


cdef inline uint32_t rank_of(uint64_t precedence) noexcept nogil:
    return <uint32_t>~precedence
