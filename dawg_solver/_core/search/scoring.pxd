# Scoring at face value. Real tiles are spent before blanks. A set of places in a word is a mask.

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint8_t, uint64_t

from ..base.codec cimport Codec
from ..base.platform cimport count_bits, lowest_bit


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* container)


cdef inline uint64_t lacking_places(int* held, const uint8_t* word, int length) noexcept nogil:
    """The places whose tiles are not held. `held` counts by tile number, and is left as it was."""
    cdef uint64_t lacking = 0
    cdef int i
    for i in range(length):
        held[word[i]] -= 1
        lacking |= <uint64_t>(held[word[i]] < 0) << i
    for i in range(length):
        held[word[i]] += 1
    return lacking


cdef inline int face_value(
    const int* values, const uint8_t* word, int length, uint64_t blanks
) noexcept nogil:
    cdef int i, score = 0
    for i in range(length):
        score += values[word[i]]
    while blanks:
        score -= values[word[lowest_bit(blanks)]]
        blanks &= blanks - 1
    return score


cdef inline tuple tiles_at(Codec codec, const uint8_t* word, uint64_t places):
    """The tiles at these places, of which there is at least one."""
    cdef tuple tiles = PyTuple_New(count_bits(places))
    cdef Py_ssize_t i
    for i in range(len(tiles)):
        tile = codec.alphabet[word[lowest_bit(places)] - 1]
        Py_INCREF(tile)
        PyTuple_SET_ITEM(tiles, i, tile)
        places &= places - 1
    PyObject_GC_UnTrack(<void*>tiles)  # it holds only text, so the collector need not visit it
    return tiles
