# The in-memory index: parts that give a walk's answers sooner, each built once it has paid.

cimport cython
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint32_t

from ..base.codec cimport Codec, Rack
from ..graph.graph cimport MAX_WORD, Arc, Collector, Graph

cdef extern from "Python.h":
    PyObject** items_of "PySequence_Fast_ITEMS"(object sequence)

cdef enum:
    TABLE_BLANKS = 2  # the most blanks that an anagram table serves
    UNSURE = 2  # from `Part.holds`, beside false and true
    TEXT_STEPS = 6  # what a new str costs, in steps of a walk

cdef enum Kind:
    TABLE  # TABLE + b: an anagram table for words of one length and racks with b blanks
    EXACTLY = TABLE_BLANKS + 1  # a letter index of the words of one length
    SHELF  # just the text of the words of one length
    UP_TO  # a letter index of the words up to a length
    ROLL  # just the text of the words up to a length
    MEMBERS  # a double array of all the words, with no text; its length is 0
    KINDS

ctypedef struct Account:
    PyObject* part  # owned by `Index._parts`, or NULL
    long long spent  # steps taken for want of it
    long long due  # the value of `spent` at which building it is next considered


cdef class Part:
    cdef list texts  # its words, in alphabet order
    cdef size_t memory  # bytes, not counting the words' text
    cdef long long steps  # what a query costs

    # Index `count` words laid out as in `Found.data`. Says whether `budget` bytes were enough.
    cdef bint fill(self, const uint8_t* words, Py_ssize_t count, size_t budget) except -1
    cdef list find(self, const Rack* rack, int least)
    cdef int holds(self, Codec codec, str word) noexcept


@cython.final
cdef class Index:
    cdef Graph _graph
    cdef Codec _codec
    cdef readonly str mode
    cdef readonly size_t memory  # bytes
    cdef size_t _cap
    cdef list _parts
    cdef dict _texts  # by length, the words that any part holds, so that parts share them
    cdef list _census  # by length, how many words there are
    cdef Account _accounts[<int>KINDS][MAX_WORD + 1]

    cdef bint holds(self, str word) except -1
    cdef list find(self, const Rack* rack, int least, int most)
    cdef list below(self, const Arc* arc, uint8_t* word, int depth, Py_ssize_t limit)
    # These walk, and give the words of `least` to `most` tiles to a collector.
    cdef int feed_rack(self, const Rack* rack, int least, int most, Collector collector) except -1
    cdef int feed_prefix(
        self, const uint8_t* prefix, int length, int least, int most, Collector collector
    ) except -1
    cdef Py_ssize_t count(self, int length) except -1
    cdef bint reserve(self, size_t size) noexcept
    cdef Part build(self, int kind, int length)
    cdef int _consider(self, int kind, int length) except -1
    cdef long long _cost(self, int kind, int length) except -1
    cdef Py_ssize_t _text_bytes(self, int length) except -1
    cdef list _shared_texts(self, const uint8_t* words, Py_ssize_t count)


cdef inline void copy_texts(
    list target, Py_ssize_t at, list texts, const uint32_t* places, Py_ssize_t count
) noexcept:
    """Fill slots of a new list with the items at these places in `texts`."""
    cdef Py_ssize_t i
    cdef PyObject** source = items_of(texts)
    cdef PyObject** slots = items_of(target) + at
    cdef PyObject* text
    for i in range(count):
        text = slots[i] = source[places[i]]
        Py_INCREF(<object>text)
