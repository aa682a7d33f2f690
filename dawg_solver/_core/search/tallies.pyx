"""One number for each rack of a column: how many words it makes, or which is its best.

A table answers the racks of a shape once the index's policy has let it be built. The others take
the path of a single query, to a collector that makes no word. Neither needs the GIL.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack, known_tile
from ..base.limits cimport MAX_TILES, MAX_WORD
from ..base.pace cimport OBJECTS_BETWEEN_PAUSES, Pace, breathe, end_pace, start_pace, tick
from ..base.platform cimport allocate_table
from ..graph.found cimport BATCH_OF_WORDS, Found, free_found, items_of, start_found
from ..graph.graph cimport Graph, Ranks, bit_width
from ..graph.selection cimport BY_LENGTH, Selection, Words, passing, rank_at, word_at
from ..index.index cimport Account, Aid, Index, Search, consider, feed_settled, is_due, open_account

from ...errors import RackError


cdef extern from "Python.h":
    """
    #define dawg_ascii_size(text) (((PyASCIIObject *)(text))->length)
    #define dawg_ascii_characters(text) ((const uint8_t *)((PyASCIIObject *)(text) + 1))
    """
    bint is_exact_text "PyUnicode_CheckExact"(PyObject* text)
    bint is_compact_ascii "PyUnicode_IS_COMPACT_ASCII"(PyObject* text)
    Py_ssize_t ascii_size "dawg_ascii_size"(PyObject* text)
    const uint8_t* ascii_characters "dawg_ascii_characters"(PyObject* text)

include "rack_column.pxi"
include "tally_collector.pxi"
include "rack_table.pxi"

cdef enum:
    FULL_RACK = 7  # the least length of a bingo, unless one is given
    SAMPLE = 16  # racks of a shape that are searched to learn what the others would cost
    RACK_STEPS = 12  # what any search costs
    STRIDE = 4096  # racks looked up between ticks
    HELD_RACKS = 64  # searched with the GIL, between two chances for other threads

ctypedef struct Group:  # the racks of one shape, during a question
    const int32_t* entries  # of their table, or NOTHING
    size_t mask  # for their numbers: 0 without a table
    Py_ssize_t searched
    long long steps

cdef int32_t NOTHING = 0
cdef tuple TALLIES = ("words", "anagrams", "best")


@cython.final
@cython.internal
cdef class TableAccount:
    cdef Account account

    def __cinit__(self, Index index not None):
        open_account(index, &self.account)


@cython.final
cdef class Tallier:
    """What a lexicon keeps for its columns of racks: their numbering, and the tables."""

    cdef Index index
    cdef Graph graph
    cdef Codec codec
    cdef int values[MAX_TILES + 1]  # by tile number
    cdef int top_value
    cdef int rank_bits  # in a result of BEST, below the score. See `merit`
    cdef Numbering numbering
    cdef dict accounts

    def __cinit__(self, Index index not None, values):
        self.index, self.graph, self.codec = index, index.graph, index.codec
        for number in range(self.graph.tile_count):
            self.values[number + 1] = values[number]
        self.top_value, self.accounts = max(values, default=0), {}
        self.rank_bits = bit_width(self.graph.words)
        start_numbering(&self.numbering, self.graph.tile_count)


@cython.final
cdef class Question(Search):
    """One of TALLIES for a column, to be put to `Lexicon.consult` once, with any filters.

    The numbers go into `results`, an array of zeros of type "q". Without one, the answer is the
    best words. With `bingos`, blanks fill each rack up to `length` tiles, or to a full rack.
    """

    cdef RackColumn column
    cdef Tallier tallier
    cdef Tally tally
    cdef object results
    cdef int fewest_tiles  # in a rack, once it is filled up
    cdef bint exact  # and the most
    cdef const Selection* selection
    cdef int least, most  # tiles in a word
    cdef list passing_tables  # those that are kept for this question alone
    cdef Group groups[ODD + 1]

    def __cinit__(self, RackColumn column not None, tally, results=None, bingos=False, length=None):
        self.column, self.tallier, self.results = column, column._tallier, results
        self.tally, self.passing_tables = <Tally><int>TALLIES.index(tally), []
        self.exact = length is not None
        self.fewest_tiles = length if self.exact else FULL_RACK if bingos else 0

    cdef ask(self, tuple question, const Rack* rack, Found* found):
        cdef Py_buffer view
        cdef RackTable table
        self.selection, self.least = found.selection, max(found.selection.least, 1)
        self.most = min(found.selection.most, self.tallier.graph.longest)
        try:
            if self.results is None:
                return self._best_words()
            PyObject_GetBuffer(self.results, &view, PyBUF_WRITABLE)
            try:
                if view.len != self.column._size * <Py_ssize_t>sizeof(int64_t):
                    raise ValueError("the array is not as long as the column")
                self._answer(<int64_t*>view.buf, self.tallier.rank_bits * (self.tally == BEST))
            finally:
                PyBuffer_Release(&view)
            return self.results
        finally:
            for table in self.passing_tables:
                self.tallier.index.release(table)
            self.passing_tables = []

    cdef list _best_words(self):
        """Each rack's best word, or None. Racks with the same word mostly share one str."""
        cdef Graph graph = self.tallier.graph
        cdef Py_ssize_t i, size = self.column._size
        cdef list words = [None] * size
        cdef size_t slot, slots = <size_t>1 << bit_width(min(size, graph.words))
        cdef int64_t* results = <int64_t*>calloc(size + slots, sizeof(int64_t))
        cdef int64_t* seen = results + size  # by the low bits of a rank, its last place
        cdef uint32_t rank, ranks = (1 << self.tallier.rank_bits) - 1
        cdef uint8_t[MAX_WORD] word
        try:
            if results == NULL:
                raise MemoryError()
            if self.tally != BEST:
                raise ValueError("only the best words can be listed")
            self._answer(results, 0)
            for i in range(size):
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

    cdef int _answer(self, int64_t* results, int drop) except -1:
        """Write each rack's result, less its lowest `drop` bits."""
        cdef Py_ssize_t unserved = 0
        cdef Counter counter
        cdef int shape
        for shape in range(ODD, -1, -1):  # a table serves the racks with fewer real tiles too
            self.groups[shape] = Group(&NOTHING, 0, 0, 0)
            if self.column._census[shape] and not self._find_table(shape):
                unserved += self.column._census[shape]
        self.start_counter(&counter)
        try:
            self._search(&counter, unserved, results, drop)
        finally:
            free_found(&counter.found)
        return _look_up(self.column, self.groups, results, drop)

    cdef int start_counter(self, Counter* c) except -1:
        if self.tally == BEST:
            c.ranks = self.tallier.graph.ranks()
        c.tally, c.table, c.values = self.tally, NULL, self.tallier.values
        start_found(&c.found, self.selection)
        return 0

    cdef int _search(self, Counter* c, Py_ssize_t unserved, int64_t* results, int drop) except -1:
        """Answer the racks that have no table, and see whether a sample of them pays for one."""
        cdef RackColumn column = self.column
        cdef Index index = self.tallier.index
        cdef const uint8_t* odd = column._odd
        cdef Pace* pace = &c.found.pace
        cdef Py_ssize_t place = -1, held = 0
        cdef int shape, least, rank_bits = self.tallier.rank_bits
        cdef long long steps
        cdef Group* group
        while unserved:  # the GIL is held only between an `end_pace` and the next `tick`
            place += 1
            shape = column._shapes[place]
            group = self.groups + shape
            if group.mask:
                continue
            column.unpack(place, &odd, &c.rack)
            if self.exact and c.rack.size > self.fewest_tiles:
                end_pace(pace)
                raise _too_long(place, c.rack.size, self.fewest_tiles)
            c.rack.blanks += max(self.fewest_tiles - c.rack.size, 0)
            c.rack.size = max(self.fewest_tiles, c.rack.size)
            least = max(self.least, c.rack.size) if self.tally == ANAGRAMS else self.least
            start_rack(c)
            steps = pace.steps
            if not feed_settled(index, &c.rack, least, self.most, &c.found):
                end_pace(pace)
                breathe((held := held + 1) * (OBJECTS_BETWEEN_PAUSES // HELD_RACKS) - 1)
                start_pace(pace)
                steps = 0
                index.feed_rack(&c.rack, least, self.most, &c.found)
            results[place] = end_rack(c, rank_bits) >> drop
            if pace.interrupted or pace.out_of_memory or tick(pace, RACK_STEPS):
                break
            unserved -= 1
            group.searched += 1
            group.steps += pace.steps - steps
            if group.searched == min(column._census[shape], <Py_ssize_t>SAMPLE):
                end_pace(pace)
                start_pace(pace)
                if self._find_table(shape):
                    unserved -= column._census[shape] - group.searched
        return end_pace(pace)

    cdef bint _find_table(self, int shape) except -1:
        """Charge what the racks of a shape would cost, and give them a table if there is one."""
        cdef Group* group = self.groups + shape
        cdef Py_ssize_t racks = self.column._census[shape] if group.searched else 0
        cdef long long steps = group.steps // max(group.searched, 1) * racks
        cdef int size = (shape >> 4) + (shape & 15)
        cdef RackTable table
        if shape == ODD or self.exact and size > self.fewest_tiles:
            return False
        shape += max(self.fewest_tiles - size, 0) << 4
        if shape >= ODD or max(size, self.fewest_tiles) < self.least:
            return False
        if self.selection.checks & ~BY_LENGTH:
            table = self._passing_table(shape, racks, steps)
        else:
            table = self._kept_table(shape, racks, steps)
        if table is not None:
            group.entries, group.mask = table.entries, UINT32_MAX
        return table is not None

    cdef tuple _key(self, int shape):
        return self.tally, shape, self.least, min(self.most, (shape >> 4) + (shape & 15))

    cdef RackTable _kept_table(self, int shape, Py_ssize_t racks, long long steps):
        cdef TableAccount kept
        cdef int larger
        for larger in range(shape, (shape & ~15) + MOST_REAL + 1):
            kept = self.tallier.accounts.get(self._key(larger))
            if kept is not None and kept.account.aid != NULL:
                return <RackTable>kept.account.aid
        kept = self.tallier.accounts.setdefault(self._key(shape), TableAccount(self.tallier.index))
        return self._charge(&kept.account, shape, racks, steps)

    cdef RackTable _passing_table(self, int shape, Py_ssize_t racks, long long steps):
        """Filters are too many to keep a table for each, so this one question must pay for it."""
        cdef Account account
        if racks <= SAMPLE:
            return None
        cdef RackTable table = RackTable(self, shape)
        table.plan(self.tallier.index)
        if steps < table.build_steps:
            return None
        open_account(self.tallier.index, &account)
        if (table := self._charge(&account, shape, racks, steps)) is not None:
            self.passing_tables.append(table)
        return table

    cdef RackTable _charge(self, Account* account, int shape, Py_ssize_t racks, long long steps):
        account.steps += steps
        account.queries += racks
        if is_due(account):
            consider(self.tallier.index, account, RackTable(self, shape))
        return None if account.aid == NULL else <RackTable>account.aid


cdef _too_long(Py_ssize_t place, int size, int length):
    return RackError(
        f"racks[{place}]: the length {length} is shorter than the {size} letters given; "
        f"a bingo uses them all, so ask for {size} or more"
    )


cdef int _look_up(RackColumn column, const Group* groups, int64_t* results, int drop) except -1:
    """Add what the tables say. The loop has no branch, so that many reads are under way at once."""
    cdef const uint8_t* shapes = column._shapes
    cdef const uint32_t* numbers = column._numbers
    cdef Py_ssize_t i, start = 0, size = column._size
    cdef Pace pace
    start_pace(&pace)
    while start < size and not tick(&pace, STRIDE * LOOKUP_STEPS):
        for i in range(start, min(start + STRIDE, size)):
            results[i] |= groups[shapes[i]].entries[numbers[i] & groups[shapes[i]].mask] >> drop
        start += STRIDE
    return end_pace(&pace)
