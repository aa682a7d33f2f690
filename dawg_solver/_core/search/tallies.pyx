"""One number for each rack of a column: how many words it makes, or which is its best.

A table answers the racks of a shape once the index's policy has let it be built, and a walk the
rest. Neither makes a word, or needs the GIL.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memchr, memcpy, memset

from ..base.codec cimport Codec, Rack, known_tile
from ..base.limits cimport MAX_WORD
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick
from ..base.platform cimport allocate_table
from ..graph.graph cimport (
    WIDE, Arc, Graph, bit_width, child_at_bit, ends_word, length_bits, tile_bit,
)
from ..index.index cimport Account, Aid, Index, consider, is_due, items_of, open_account


cdef extern from "Python.h":
    """
    #define dawg_ascii_size(text) (((PyASCIIObject *)(text))->length)
    #define dawg_ascii_characters(text) ((const uint8_t *)((PyASCIIObject *)(text) + 1))
    """
    bint is_exact_text "PyUnicode_CheckExact"(PyObject* text)
    bint is_compact_ascii "PyUnicode_IS_COMPACT_ASCII"(PyObject* text)
    Py_ssize_t ascii_size "dawg_ascii_size"(PyObject* text)
    const uint8_t* ascii_characters "dawg_ascii_characters"(PyObject* text)
    char* bytes_of "PyByteArray_AS_STRING"(object data)

include "rack_column.pxi"
include "tally_walk.pxi"
include "rack_table.pxi"

cdef enum:
    SAMPLE = 16  # racks of a shape that are walked to learn what the others would cost
    STRIDE = 4096  # racks looked up between ticks

ctypedef struct Lookup:  # for the racks of one shape
    const int32_t* entries  # of its table, or NOTHING
    size_t mask  # for their numbers: 0 without a table

cdef int32_t NOTHING = 0
TALLIES = ("words", "anagrams", "best")


@cython.final
@cython.internal
cdef class TableAccount:
    cdef Account account
    cdef RackTable table


@cython.final
cdef class Tallier:
    """What a lexicon keeps for its columns of racks: their numbering, and the tables."""

    cdef Index index
    cdef Graph graph
    cdef Codec codec
    cdef int values[256]  # by tile number
    cdef int top_value
    cdef int rank_bits  # in a result of BEST, below the score. See `merit`
    cdef Numbering numbering
    cdef dict accounts

    def __cinit__(self, Index index not None, values):
        self.index, self.graph, self.codec = index, index._graph, index._codec
        for number in range(self.graph.tile_count):
            self.values[number + 1] = values[number]
        self.top_value, self.accounts = max(values, default=0), {}
        self.rank_bits = bit_width(self.graph.words)
        start_numbering(&self.numbering, self.graph.tile_count)


@cython.final
cdef class Question:
    """One of TALLIES, of the words that have `least` to `most` tiles."""

    cdef Tallier tallier
    cdef Tally tally
    cdef int least, most

    def __cinit__(self, Tallier tallier not None, tally, int least, int most):
        self.tallier, self.tally = tallier, TALLIES.index(tally)
        self.least, self.most = max(least, 1), min(most, tallier.graph.longest)

    cdef int start_walk(self, Walk* w) except -1:
        w.arcs, w.before = self.tallier.graph.arcs, self.tallier.graph.words_before()
        w.values, w.rank_bits, w.table = self.tallier.values, self.tallier.rank_bits, NULL
        w.tally, w.least, w.most = self.tally, self.least, self.most
        start_pace(&w.pace)
        return 0

    cdef tuple _key(self, int shape):
        return self.tally, shape, self.least, min(self.most, (shape >> 4) + (shape & 15))

    cdef RackTable _built(self, int shape):
        """A table that serves this shape, or None."""
        cdef TableAccount kept
        for shape in range(shape, (shape & ~15) + MOST_REAL + 1):
            kept = self.tallier.accounts.get(self._key(shape))
            if kept is not None and kept.table is not None:
                return kept.table
        return None

    cdef RackTable _charge(self, int shape, Py_ssize_t racks, long long steps):
        """Note what walks for some racks would cost, and return their table if that has paid."""
        cdef TableAccount kept = TableAccount()
        open_account(self.tallier.index, &kept.account)
        kept = self.tallier.accounts.setdefault(self._key(shape), kept)
        kept.account.steps += steps
        kept.account.queries += racks
        if is_due(&kept.account):
            consider(self.tallier.index, &kept.account, RackTable(self, shape))
        if kept.account.aid != NULL:
            kept.table = <RackTable>kept.account.aid
        return kept.table

    def prepare(self, int real, int blanks):
        """Build the table for racks of this shape now, if the policy would for a long column."""
        if 0 <= real <= self.tallier.numbering.most_real and 0 <= blanks <= MOST_BLANKS:
            if self._built(blanks << 4 | real) is None:
                self._charge(blanks << 4 | real, 1, <long long>1 << 40)

    cdef int _answer(self, RackColumn column, int64_t* results, int drop) except -1:
        """Write each rack's result, less its lowest `drop` bits."""
        cdef Lookup[ODD + 1] lookups
        cdef Py_ssize_t[ODD + 1] sampled  # by shape, the place up to which walks have answered
        cdef Py_ssize_t racks
        cdef long long steps
        cdef RackTable table
        cdef int shape
        if column._tallier is not self.tallier:
            raise ValueError("the racks were read for another lexicon")
        for shape in range(ODD, -1, -1):  # a table serves the racks with fewer real tiles too
            lookups[shape], sampled[shape], racks = Lookup(&NOTHING, 0), 0, column._census[shape]
            if racks == 0 or shape == ODD or (shape >> 4) + (shape & 15) < self.least:
                continue
            if (table := self._built(shape)) is None:
                steps = self._walk(column, shape, sampled + shape, SAMPLE, results, drop)
                table = self._charge(shape, racks, steps // min(racks, <Py_ssize_t>SAMPLE) * racks)
            if table is not None:
                lookups[shape] = Lookup(table.entries, UINT32_MAX)
        _look_up(column, lookups, results, drop)
        for shape in range(ODD + 1):
            if column._census[shape] and lookups[shape].mask == 0:
                self._walk(column, shape, sampled + shape, column._size, results, drop)
        return 0

    cdef long long _walk(
        self, RackColumn column, int shape, Py_ssize_t* at, Py_ssize_t racks, int64_t* results,
        int drop,
    ) except -1:
        """Answer the next so many racks of one shape, and return the steps taken."""
        cdef const uint8_t* odd = <uint8_t*>bytes_of(column._odd)
        cdef const Arc* root = &self.tallier.graph.root
        cdef const uint8_t* found
        cdef Rack rack
        cdef Walk w
        self.start_walk(&w)
        while racks:
            found = <uint8_t*>memchr(column._shapes + at[0], shape, column._size - at[0])
            if found == NULL:
                break
            column.unpack(found - column._shapes, &odd, &rack)
            if walk_rack(&w, root, &rack):
                break
            results[found - column._shapes] = w.result >> drop
            at[0], racks = found - column._shapes + 1, racks - 1
        end_pace(&w.pace)
        return w.pace.steps

    def numbers(self, RackColumn column not None, results):
        """Fill an array of zeros, of type "q", with each rack's count or best score."""
        cdef int drop = self.tallier.rank_bits if self.tally == BEST else 0
        cdef Py_buffer view
        PyObject_GetBuffer(results, &view, PyBUF_WRITABLE)
        try:
            if view.len != column._size * <Py_ssize_t>sizeof(int64_t):
                raise ValueError("the array is not as long as the column")
            self._answer(column, <int64_t*>view.buf, drop)
        finally:
            PyBuffer_Release(&view)

    def words(self, RackColumn column not None):
        """Each rack's best word, or None. Racks with the same word mostly share one str."""
        cdef Graph graph = self.tallier.graph
        cdef size_t slot, slots = <size_t>1 << bit_width(min(column._size, graph.words))
        cdef int64_t* results = <int64_t*>calloc(column._size + slots, sizeof(int64_t))
        cdef int64_t* seen = results + column._size  # by the low bits of a rank, its last place
        cdef list words = [None] * column._size
        cdef uint8_t[MAX_WORD] word
        cdef uint32_t rank, ranks = (1 << self.tallier.rank_bits) - 1
        cdef Py_ssize_t i
        try:
            if results == NULL:
                raise MemoryError()
            if self.tally != BEST:
                raise ValueError("only the best words can be listed")
            self._answer(column, results, 0)
            for i in range(column._size):
                breathe(i)
                if results[i] == 0:
                    continue
                rank = ~results[i] & ranks
                slot = rank & (slots - 1)
                if seen[slot] < i and ~results[seen[slot]] & ranks == rank:
                    words[i] = words[seen[slot]]
                else:
                    words[i] = self.tallier.codec.decode(word, graph.word_at(rank, word))
                seen[slot] = i
            return words
        finally:
            free(results)


cdef int _look_up(RackColumn column, const Lookup* lookups, int64_t* results, int drop) except -1:
    """Add what the tables say. The loop has no branch, so that many reads are under way at once."""
    cdef const uint8_t* shapes = column._shapes
    cdef const uint32_t* numbers = column._numbers
    cdef Py_ssize_t i, start = 0, size = column._size
    cdef Pace pace
    start_pace(&pace)
    while start < size and not tick(&pace, STRIDE * LOOKUP_STEPS):
        for i in range(start, min(start + STRIDE, size)):
            results[i] |= lookups[shapes[i]].entries[numbers[i] & lookups[shapes[i]].mask] >> drop
        start += STRIDE
    return end_pace(&pace)
