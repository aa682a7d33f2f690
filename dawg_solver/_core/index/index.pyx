"""Answers a query from an aid if there is one, and by walking if not."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack
from ..base.limits cimport MAX_WORD, MAX_WORDS
from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..graph.found cimport Found, end_feeding, found_texts, start_feeding, start_found
from ..graph.graph cimport Arc, Collector, Graph, ends_word, follow

from ...errors import DawgSolverError

include "policy.pxi"
include "rack_walk.pxi"
include "word_texts.pxi"
include "anagram_table.pxi"
include "letter_index.pxi"
include "membership.pxi"
include "double_array.pxi"

cdef enum:
    LOOKUP_STEPS = 24  # a test of membership by the walk


@cython.final
cdef class Index:
    def __cinit__(self, Graph graph not None, Codec codec not None, mode):
        cdef int blanks, length
        if mode not in ("auto", "now", "never"):
            raise DawgSolverError(f"index must be 'auto', 'now' or 'never', not {mode!r}")
        if graph.tile_count != len(codec.alphabet):
            raise ValueError("the graph is not over this alphabet")
        self._graph, self._codec, self.mode, self._cap = graph, codec, str(mode), MEMORY_CAP
        self._aids, self._texts = [], {}
        open_account(self, &self._members)
        self._all_texts = self._members
        for length in range(MAX_WORD + 1):
            self._letters_exactly[length] = self._letters_up_to[length] = self._members
            for blanks in range(TABLE_BLANKS + 1):
                self._tables[blanks][length] = self._members

    @property
    def aids(self):
        """The name and the bytes of each aid built so far."""
        return [(type(aid).__name__, (<Aid>aid).memory) for aid in self._aids]

    cdef bint holds(self, str word) except -1:
        """Whether this text is a word."""
        cdef Account* members = &self._members
        cdef uint8_t[MAX_WORD] tiles
        cdef int answer, length
        if members.aid != NULL:
            answer = (<DoubleArray>members.aid).holds(self._codec, word)
        else:
            charge(members, LOOKUP_STEPS, 0)
            if is_due(members):
                consider(self, members, DoubleArray())
            answer = walk_holds(self._graph, self._codec, word)
        if answer != UNSURE:
            return answer
        length = self._codec.encode(word, tiles, MAX_WORD)
        cdef const Arc* arc = follow(self._graph.arcs, &self._graph.root, tiles, length)
        return arc != NULL and ends_word(arc)

    cdef list find(self, const Rack* rack, int least, int most):
        """The words of `least` to `most` tiles that the rack can make."""
        cdef Account* table = NULL
        least, most = max(least, 1), min(most, rack.size, self._graph.longest)
        if least > most:
            return []
        if least == rack.size and rack.blanks <= TABLE_BLANKS:
            table = &self._tables[rack.blanks][most]
            if is_due(table):
                consider(self, table, AnagramTable(most, most, rack.blanks))
            if table.aid != NULL:
                return (<AnagramTable>table.aid).find(rack)
        return self._find_by_letters(rack, least, most, table)

    cdef list _find_by_letters(self, const Rack* rack, int least, int most, Account* table):
        cdef Account* letters = &self._letters_up_to[most]
        cdef Found found
        if least == most:
            letters = &self._letters_exactly[most]
        if is_due(letters):
            consider(self, letters, LetterIndex(most if least == most else 1, most))
        if letters.aid != NULL:
            if table != NULL:
                charge(table, (<Aid>letters.aid).query_steps, 0)
            return (<LetterIndex>letters.aid).find(rack, least)
        start_found(&found)
        walk_rack(self._graph, rack, least, most, &found)
        texts = found_texts(&found, self._codec)
        charge(letters, found.pace.steps, found.count)
        if table != NULL:
            charge(table, found.pace.steps, found.count)
        return texts

    cdef list below(self, const Arc* arc, uint8_t* word, int depth, Py_ssize_t limit):
        """The first `limit` words that start with `word`, whose path ends at `arc`."""
        cdef Account* account = &self._all_texts
        cdef Py_ssize_t first, count
        cdef Found found
        if is_due(account):
            consider(self, account, WordTexts(1, MAX_WORD))
        if account.aid != NULL:
            first, count = self._graph.rank(word, depth), self._graph.words_below(arc)
            return (<WordTexts>account.aid).texts[first:first + min(limit, count)]
        start_found(&found)
        walk_below(self._graph.arcs, arc, word, depth, 1, MAX_WORD, limit, &found)
        texts = found_texts(&found, self._codec)
        charge(account, found.pace.steps, found.count)
        return texts

    cdef int feed_rack(self, const Rack* rack, int least, int most, Collector collector) except -1:
        cdef Found found
        least, most = max(least, 1), min(most, rack.size, self._graph.longest)
        if least > most:
            return 0
        start_feeding(&found, collector)
        walk_rack(self._graph, rack, least, most, &found)
        return end_feeding(&found)

    cdef int feed_prefix(
        self, const uint8_t* prefix, int length, int least, int most, Collector collector
    ) except -1:
        cdef const Arc* arc = follow(self._graph.arcs, &self._graph.root, prefix, length)
        cdef uint8_t[MAX_WORD + 1] word
        cdef Found found
        least, most = max(least, 1), min(most, self._graph.longest)
        if arc == NULL or least > most:
            return 0
        memcpy(word, prefix, length)
        start_feeding(&found, collector)
        walk_below(self._graph.arcs, arc, word, length, least, most, MAX_WORDS, &found)
        return end_feeding(&found)

    cdef Py_ssize_t count(self, int length) except -1:
        cdef Py_ssize_t[MAX_WORD + 1] counts
        cdef Pace pace
        if self._census is None:
            memset(counts, 0, sizeof(counts))
            start_pace(&pace)
            _count_lengths(self._graph.arcs, &self._graph.root, counts, &pace)
            end_pace(&pace)
            self._census = counts
        return self._census[length]


cdef bint _count_lengths(
    const Arc* arcs, const Arc* arc, Py_ssize_t* counts, Pace* pace
) noexcept nogil:
    """Add the words below `arc` to counts[1], counts[2] and so on. Says whether to stop."""
    cdef const Arc* step = arcs + arc.first
    cdef int i
    for i in range(arc.degree):
        counts[1] += ends_word(step + i)
        if step[i].degree and _count_lengths(arcs, step + i, counts + 1, pace):
            return True
    return tick(pace, arc.degree)
