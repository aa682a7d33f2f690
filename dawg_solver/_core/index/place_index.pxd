cimport cython
from libc.stdint cimport uint64_t

from .index cimport Index
from ..search.pattern cimport TileBits
from ..search.pattern_walk cimport Query


@cython.final
cdef class PlaceIndex:
    cdef list _texts  # the words of one length, in alphabet order
    cdef uint64_t* _rows  # for each place and tile, a bit a word: "has that tile there"
    cdef Py_ssize_t _blocks  # in a row
    cdef int _tile_count

    cdef inline uint64_t* _row(self, int place, int tile) noexcept
    # For a query of this length with no stars, no rack and no `contains`.
    cdef list find(self, const Query* query)
    cdef void _narrow(self, int place, const TileBits* tiles, uint64_t* matches) noexcept
    cdef list _texts_of(self, const uint64_t* matches, Py_ssize_t limit)


# None if it would take the index past its memory cap.
cdef PlaceIndex index_places(Index index, int length)
