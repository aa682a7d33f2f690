"""Answers a query from an aid if there is one, and by walking if not."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack
from ..base.limits cimport MAX_WORD
from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..graph.found cimport Found
from ..graph.graph cimport Arc, Graph, ends_word, follow
from ..graph.selection cimport BY_LENGTH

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
    NEAR = 4  # tiles. A walk for words that end so near their prefix visits little else


cdef class Search:
    cdef ask(self, tuple question, const Rack* rack, Found* found):
        raise NotImplementedError


@cython.final
cdef class Index:
    def __cinit__(self, Graph graph not None, Codec codec not None, mode):
        cdef int blanks, length
        if mode not in ("auto", "now", "never"):
            raise DawgSolverError(f"index must be 'auto', 'now' or 'never', not {mode!r}")
        if graph.tile_count != len(codec.alphabet):
            raise ValueError("the graph is not over this alphabet")
        self.graph, self.codec, self.mode, self._cap = graph, codec, str(mode), MEMORY_CAP
        self._aids, self._texts = [], {}
        open_account(self, &self._members)
        self.all_texts = self._members
        for length in range(MAX_WORD + 1):
            self._letters_exactly[length] = self._letters_up_to[length] = self._members
            for blanks in range(TABLE_BLANKS + 1):
                self._tables[blanks][length] = self._members

    @property
    def built(self):
        """The name and the bytes of each aid built so far."""
        return [(type(aid).__name__, (<Aid>aid).memory) for aid in self._aids]

    cdef bint holds(self, str word) except -1:
        """Whether this text is a word."""
        cdef Account* members = &self._members
        cdef uint8_t[MAX_WORD] tiles
        cdef int answer, length
        if members.aid != NULL:
            answer = (<DoubleArray>members.aid).holds(self.codec, word)
        else:
            charge(members, LOOKUP_STEPS, 0)
            if is_due(members):
                consider(self, members, DoubleArray())
            answer = walk_holds(self.graph, self.codec, word)
        if answer != UNSURE:
            return answer
        length = self.codec.encode(word, tiles, MAX_WORD)
        cdef const Arc* arc = follow(self.graph.arcs, &self.graph.root, tiles, length)
        return arc != NULL and ends_word(arc)

    cdef int feed_rack(self, const Rack* rack, int least, int most, Found* found) except -1:
        cdef Account* table = NULL
        least, most = max(least, 1), min(most, rack.size, self.graph.longest)
        found.checks &= ~BY_LENGTH
        if least > most:
            return 0
        if least == rack.size and rack.blanks <= TABLE_BLANKS:
            table = &self._tables[rack.blanks][most]
            if is_due(table):
                consider(self, table, AnagramTable(most, most, rack.blanks))
            if table.aid != NULL:
                (<AnagramTable>table.aid).feed(rack, found)
                return end_pace(&found.pace)
        return self._feed_by_letters(rack, least, most, found, table)

    cdef int _feed_by_letters(
        self, const Rack* rack, int least, int most, Found* found, Account* table
    ) except -1:
        cdef Account* letters = &self._letters_up_to[most]
        if least == most:
            letters = &self._letters_exactly[most]
        if is_due(letters):
            consider(self, letters, LetterIndex(most if least == most else 1, most))
        if letters.aid != NULL:
            (<LetterIndex>letters.aid).feed(rack, least, found)
        else:
            walk_rack(self.graph, rack, least, most, found)
        end_pace(&found.pace)
        cdef size_t made = found.total if letters.aid == NULL else 0
        charge(letters, found.pace.steps, made)
        if table != NULL:
            charge(table, found.pace.steps, made)
        return 0

    cdef int feed_prefix(self, const uint8_t* prefix, int length, Found* found) except -1:
        cdef const Arc* arc = follow(self.graph.arcs, &self.graph.root, prefix, length)
        cdef int least = found.selection.least, most = found.selection.most
        if arc == NULL or most < min(length + NEAR, self.graph.longest):
            return self.walk_prefix(prefix, length, least, most, found)
        cdef WordTexts words = self.all_words()
        if words is None:
            self.walk_prefix(prefix, length, least, most, found)
            charge(&self.all_texts, found.pace.steps, found.total)
            return 0
        cdef uint32_t first = self.graph.rank(prefix, length)
        feed_range(&words.words, first, self.graph.words_below(arc), found)
        return end_pace(&found.pace)

    cdef int walk_prefix(
        self, const uint8_t* prefix, int length, int least, int most, Found* found
    ) except -1:
        cdef const Arc* arc = follow(self.graph.arcs, &self.graph.root, prefix, length)
        cdef uint8_t[MAX_WORD + 1] word
        least, most = max(least, length, 1), min(most, self.graph.longest)
        found.checks &= ~BY_LENGTH
        if arc != NULL and least <= most:
            memcpy(word, prefix, length)
            walk_below(self.graph.arcs, arc, word, length, least, most, found)
        return end_pace(&found.pace)

    cdef WordTexts all_words(self):
        if is_due(&self.all_texts):
            consider(self, &self.all_texts, WordTexts(1, MAX_WORD))
        return None if self.all_texts.aid == NULL else <WordTexts>self.all_texts.aid

    def prepare_to_share(self):
        """Let the aids of a large lexicon hand out new strings from now on, and keep none.

        A string holds its own reference count, so a forked worker copies the page of each that it
        is given. On millions of words that comes to tens of megabytes a worker.
        """
        if self.graph.words <= MOST_WORDS_FOR_TEXTS:
            return
        self._texts, self.all_texts.due = None, LLONG_MAX
        for aid in self._aids:
            if isinstance(aid, WordTexts):
                (<WordTexts>aid).words.texts = NULL

    def release(self, Aid aid not None):
        """Give up an aid that served one call, and that no account still names."""
        self._aids.remove(aid)
        self.memory -= aid.memory

    def warm_words(self):
        """Build the aids to membership and to prefixes."""
        demand(self, &self._members, DoubleArray())
        demand(self, &self.all_texts, WordTexts(1, MAX_WORD))

    def warm_racks(self, int size):
        """Build the aids to racks of this many tiles."""
        cdef int blanks
        if not 1 < size <= self.graph.longest:
            return
        demand(self, &self._letters_up_to[size], LetterIndex(1, size))
        demand(self, &self._letters_exactly[size], LetterIndex(size, size))
        for blanks in range(TABLE_BLANKS + 1):
            demand(self, &self._tables[blanks][size], AnagramTable(size, size, blanks))

    cdef Py_ssize_t count(self, int length) except -1:
        cdef Py_ssize_t[MAX_WORD + 1] counts
        cdef Pace pace
        if self._census is None:
            memset(counts, 0, sizeof(counts))
            start_pace(&pace)
            _count_lengths(self.graph.arcs, &self.graph.root, counts, &pace)
            end_pace(&pace)
            self._census = counts
        return self._census[length]


cdef bint feed_settled(
    Index index, const Rack* rack, int least, int most, Found* found
) noexcept nogil:
    least, most = max(least, 1), min(most, rack.size, index.graph.longest)
    found.checks &= ~BY_LENGTH
    if least > most:
        return True
    cdef Account* account = &index._tables[min(rack.blanks, <int>TABLE_BLANKS)][most]
    if least == rack.size and rack.blanks <= TABLE_BLANKS:
        if account.aid != NULL:
            (<AnagramTable>account.aid).feed(rack, found)
            return True
        if account.due != LLONG_MAX:
            return False
    account = &index._letters_exactly[most] if least == most else &index._letters_up_to[most]
    if account.aid != NULL:
        (<LetterIndex>account.aid).feed(rack, least, found)
    elif account.due == LLONG_MAX:
        walk_rack(index.graph, rack, least, most, found)
    else:
        return False
    return True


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
