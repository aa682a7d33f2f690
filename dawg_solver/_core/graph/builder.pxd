# Words on their way to a graph: strings of any bytes but 0, in any order, with or without repeats.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.platform cimport lowest_bit, read_64


@cython.final
cdef class WordBuffer:
    cdef uint8_t* text  # each word's tiles, then a 0, then its tag if it lies past `tagged_from`
    cdef uint32_t* starts  # where each word lies in `text`
    cdef size_t count  # words held, repeats included
    cdef size_t tagged_from
    cdef size_t _size, _capacity
    cdef size_t _grow_at  # the count at which `starts` is full, or repeats are next removed
    cdef size_t _squeeze_at
    cdef int _longest  # the most tiles that a word may have
    cdef readonly Py_ssize_t added  # words ever added

    cdef uint8_t* next_word(self) except NULL  # room for a word, to be followed by a commit
    cdef void commit(self, int length) noexcept
    cdef void commit_tagged(self, int length, uint32_t tag) noexcept  # once used, always used
    cdef int sort(self) except -1  # `starts`; equal words stay in the order in which they came
    cdef int _grow(self) except -1
    cdef int _squeeze(self) except -1


# The last word is followed by 8 readable bytes. Reading eight tiles at a time spares the processor
# a loop whose end it cannot foresee.

cdef inline uint64_t _zero_bytes(uint64_t tiles) noexcept nogil:
    """The lowest bit set, if any, lies in the first byte that is 0."""
    return (tiles - 0x0101010101010101ULL) & ~tiles & 0x8080808080808080ULL


cdef inline int word_length(const uint8_t* word) noexcept nogil:
    cdef int length = 0
    while not _zero_bytes(read_64(word + length)):
        length += 8
    return length + (lowest_bit(_zero_bytes(read_64(word + length))) >> 3)


cdef inline int shared_length(const uint8_t* word, const uint8_t* other) noexcept nogil:
    """How many tiles two words start with in common."""
    cdef uint64_t tiles, stops
    cdef int length = 0
    while True:
        tiles = read_64(word + length)
        stops = tiles ^ read_64(other + length) | _zero_bytes(tiles)
        if stops:
            return length + (lowest_bit(stops) >> 3)
        length += 8


cdef inline int compare_words(const uint8_t* word, const uint8_t* other) noexcept nogil:
    """Below, at or above 0, as `word` comes before `other`, equals it or comes after it."""
    cdef int shared = shared_length(word, other)
    return word[shared] - other[shared]
