# The words that a walk has found, as tile numbers, until the GIL is back and they can become text.
#
# Use: start_found, the walk, then either `found_texts` or end_pace and free(found.data).
# Or, for words that go to a Collector: start_feeding, the walk, then end_feeding.

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ..base.codec cimport Codec
from ..base.pace cimport Pace, breathe, end_pace, start_pace
from ..base.platform cimport lowest_bit
from .graph cimport Collector

ctypedef struct Found:
    uint8_t* data  # each word is its length, then its tiles
    size_t size, capacity
    Py_ssize_t count
    PyObject* collector  # or NULL. It empties `data` whenever that is full
    bint sated  # the collector wants no more
    Pace pace


cdef inline void start_found(Found* found) noexcept nogil:
    found.data, found.collector, found.sated = NULL, NULL, False
    found.size = found.capacity = found.count = 0
    start_pace(&found.pace)


cdef inline void start_feeding(Found* found, Collector collector) noexcept:
    start_found(found)
    found.collector = <PyObject*>collector


cdef inline void _feed(Found* found) noexcept nogil:
    cdef size_t at = 0
    while at < found.size and not found.sated:
        found.sated = (<Collector>found.collector).take(found.data + at + 1, found.data[at])
        at += 1 + found.data[at]
    found.size = 0


cdef inline int end_feeding(Found* found) except -1:
    """Hand over the last words, and end the walk."""
    _feed(found)
    free(found.data)
    return end_pace(&found.pace)


cdef inline bint _make_room(Found* found) noexcept nogil:
    """Empty or enlarge the buffer, and say whether the walk may go on."""
    cdef size_t capacity = max(2 * found.capacity, <size_t>1000)
    cdef uint8_t* data
    if found.collector != NULL and found.capacity:
        _feed(found)
        return not found.sated
    if (data := <uint8_t*>realloc(found.data, capacity)) == NULL:
        found.pace.out_of_memory = True
        return False
    found.data, found.capacity = data, capacity
    return True


cdef inline uint8_t* _append(Found* found, int length) noexcept nogil:
    """Start a word, and return where, with room for 64 tiles after its length, or NULL."""
    cdef uint8_t* end
    if found.size + 65 > found.capacity and not _make_room(found):
        return NULL
    end = found.data + found.size
    found.size += 1 + length
    found.count += 1
    end[0] = length
    return end


cdef inline bint keep(Found* found, const uint8_t* word, int length) noexcept nogil:
    """Add the word in a buffer of 64 bytes, and say whether the walk must stop."""
    cdef uint8_t* end = _append(found, length)
    if end == NULL:
        return True
    memcpy(end + 1, word, 16)  # copies of a fixed size are single instructions
    if length > 16:
        memcpy(end + 17, word + 16, 48)
    return False


cdef inline bint keep_packed(Found* found, uint64_t word) noexcept nogil:
    """Like `keep`, for up to eight tiles in the high bytes of a number, first tile highest."""
    cdef uint8_t* end = _append(found, 8 - (lowest_bit(word) >> 3))
    cdef int i
    if end == NULL:
        return True
    for i in range(8):
        end[1 + i] = <uint8_t>(word >> (56 - 8 * i))
    return False


cdef inline list found_texts(Found* found, Codec codec):
    """End the walk, free what it found, and return that as text."""
    cdef const uint8_t* word = found.data
    cdef Py_ssize_t i
    cdef list texts
    try:
        end_pace(&found.pace)
        texts = PyList_New(found.count)
        for i in range(found.count):
            breathe(i)
            text = codec.decode(word + 1, word[0])
            Py_INCREF(text)
            PyList_SET_ITEM(texts, i, text)
            word += 1 + word[0]
        return texts
    finally:
        free(found.data)
