cimport cython
from libc.stdint cimport uint8_t, uint32_t


@cython.final
cdef class WordBuffer:
    cdef uint8_t* _text  # each word's tiles, then a 0
    cdef size_t _size, _capacity
    cdef size_t _count  # words held, repeats included
    cdef size_t _squeeze_at  # the count at which repeats are next removed
    cdef readonly Py_ssize_t added  # words ever added

    cdef uint8_t* next_word(self) except NULL  # room for a word, to be followed by `commit`
    cdef void commit(self, int length) noexcept
    cdef uint32_t* _sorted_starts(self) except NULL
    cdef int _squeeze(self) except -1
