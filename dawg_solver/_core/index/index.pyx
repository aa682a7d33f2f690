"""Answers a query from the index if it can and by walking if not, and decides what to index.

Every part that could have helped is charged for the steps that a query took without it, and is
built once those add up to the cost of building it. So a process that asks once builds nothing,
and one that keeps asking spends at most about twice what the best choice would have cost.

Parts never change once built. Building releases the GIL, and other threads walk meanwhile.
"""

cimport cython
from cpython.object cimport PyObject
from libc.limits cimport LLONG_MAX
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack
from ..graph.found cimport Found, end_feeding, found_texts, start_feeding, start_found
from ..graph.graph cimport MAX_WORD, MAX_WORDS, Arc, Collector, Graph, ends_word, follow
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick

from ...errors import DawgSolverError

include "rack_walk.pxi"

MEMORY_CAP = 256 * 1024 * 1024  # bytes a lexicon

cdef enum:  # costs in steps of a walk, each a few nanoseconds
    CENSUS_STEPS = 4  # for each word in the lexicon
    WORD_STEPS = 24  # for each word in a part
    ARC_STEPS = 8  # for each arc in a double array
    ENTRY_STEPS = 8  # for each entry in an anagram table
    LOOKUP_STEPS = 16  # for each test of membership
    TEXT_BYTES = 104  # about the most that a kept str takes, besides two bytes a tile


cdef class Part:
    """Some of a lexicon's words as text. Subclasses can also search them."""

    cdef bint fill(self, const uint8_t* words, Py_ssize_t count, size_t budget) except -1:
        return True

    cdef list find(self, const Rack* rack, int least):
        raise NotImplementedError

    cdef int holds(self, Codec codec, str word) noexcept:
        return UNSURE


@cython.final
cdef class Index:
    def __cinit__(self, Graph graph not None, Codec codec not None, mode):
        cdef int kind, length
        if mode not in ("auto", "now", "never"):
            raise DawgSolverError(f"index must be 'auto', 'now' or 'never', not {mode!r}")
        if graph.tile_count != len(codec.alphabet):
            raise ValueError("the graph is not over this alphabet")
        self._graph, self._codec, self.mode, self._cap = graph, codec, str(mode), MEMORY_CAP
        self._parts, self._texts = [], {}
        cdef long long due = {"auto": CENSUS_STEPS * graph.words, "now": 0}.get(mode, LLONG_MAX)
        for kind in range(KINDS):
            for length in range(MAX_WORD + 1):
                self._accounts[kind][length].due = due

    cdef bint holds(self, str word) except -1:
        """Whether this text is a word."""
        cdef Account* members = &self._accounts[<int>MEMBERS][0]
        cdef uint8_t[MAX_WORD] tiles
        cdef int answer, length
        if members.part == NULL:
            members.spent += LOOKUP_STEPS
            if members.spent >= members.due:
                self._consider(MEMBERS, 0)
        elif (answer := (<Part>members.part).holds(self._codec, word)) != UNSURE:
            return answer
        length = self._codec.encode(word, tiles, MAX_WORD)
        cdef const Arc* arc = follow(self._graph.arcs, &self._graph.root, tiles, length)
        return arc != NULL and ends_word(arc)

    cdef list find(self, const Rack* rack, int least, int most):
        """The words of `least` to `most` tiles that the rack can make."""
        cdef Account* table = NULL
        cdef Account* letters
        cdef Found found
        cdef int kind
        least, most = max(least, 1), min(most, rack.size, self._graph.longest)
        if least > most:
            return []
        if least == rack.size and rack.blanks <= TABLE_BLANKS:
            table = &self._accounts[TABLE + rack.blanks][most]
            if table.part == NULL and table.spent >= table.due:
                self._consider(TABLE + rack.blanks, most)
            if table.part != NULL:
                return (<Part>table.part).find(rack, least)
        kind = EXACTLY if least == most else UP_TO
        letters = &self._accounts[kind][most]
        if letters.part == NULL and letters.spent >= letters.due:
            self._consider(kind, most)
        if letters.part != NULL:
            if table != NULL:
                table.spent += (<Part>letters.part).steps
            return (<Part>letters.part).find(rack, least)
        start_found(&found)
        walk_rack(self._graph, rack, least, most, &found)
        texts = found_texts(&found, self._codec)
        letters.spent += found.pace.steps + TEXT_STEPS * found.count
        if table != NULL:
            table.spent += found.pace.steps
        return texts

    cdef list below(self, const Arc* arc, uint8_t* word, int depth, Py_ssize_t limit):
        """The first `limit` words that start with `word`, whose path ends at `arc`."""
        cdef Account* roll = &self._accounts[<int>ROLL][MAX_WORD]
        cdef Py_ssize_t first
        cdef Found found
        if roll.part == NULL and roll.spent >= roll.due:
            self._consider(ROLL, MAX_WORD)
        if roll.part != NULL:
            first = self._graph.rank(word, depth)
            return (<Part>roll.part).texts[first:first + min(limit, self._graph.words_below(arc))]
        start_found(&found)
        walk_below(self._graph.arcs, arc, word, depth, 1, MAX_WORD, limit, &found)
        texts = found_texts(&found, self._codec)
        roll.spent += found.pace.steps + TEXT_STEPS * found.count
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

    cdef int _consider(self, int kind, int length) except -1:
        """Build a part if it has paid and fits, or else note when to think again."""
        cdef Account* account = &self._accounts[kind][length]
        cdef long long due = account.due, cost
        account.due = LLONG_MAX  # keeps other threads out, and stays if the part cannot be had
        try:
            cost = self._cost(kind, length)
            if self.mode == "auto" and account.spent < cost:
                account.due = cost
            elif (part := self.build(kind, length)) is not None:
                self._parts.append(part)
                account.part = <PyObject*>part
        except MemoryError:
            pass  # the walk needs no index
        except BaseException:
            account.due = due
            raise
        return 0

    cdef long long _cost(self, int kind, int length) except -1:
        """The steps that building a part would take."""
        if kind == MEMBERS:
            return ARC_STEPS * self._graph.transitions
        count = sum([self.count(each) for each in _lengths(kind, length)])
        entries = (1, length, length * (length - 1) // 2)[kind] if kind < EXACTLY else 0
        return count * (WORD_STEPS + entries * ENTRY_STEPS)

    cdef Py_ssize_t count(self, int length) except -1:
        """How many words have this length."""
        cdef Py_ssize_t[MAX_WORD + 1] counts
        cdef Pace pace
        if self._census is None:
            memset(counts, 0, sizeof(counts))
            start_pace(&pace)
            _count_lengths(self._graph.arcs, &self._graph.root, counts, &pace)
            end_pace(&pace)
            self._census = counts
        return self._census[length]

    cdef bint reserve(self, size_t size) noexcept:
        """Count bytes against the cap if they fit. To give them back, take them from `memory`."""
        if self.memory + size > self._cap:
            return False
        self.memory += size
        return True

    cdef Part build(self, int kind, int length):
        """A new part, or None if it would not fit."""
        cdef uint8_t[MAX_WORD + 1] word
        cdef Found found
        cdef Part part = _new_part(kind, length, self._graph)
        lengths = _lengths(kind, length)
        cdef size_t reserved = sum([self._text_bytes(each) for each in lengths])
        if not self.reserve(reserved):  # at once, so that builds in other threads see it
            return None
        start_found(&found)
        try:
            if lengths:
                walk_below(
                    self._graph.arcs, &self._graph.root, word, 0, lengths[0], length, MAX_WORDS,
                    &found,
                )
            end_pace(&found.pace)
            if not part.fill(found.data, found.count, self._cap - self.memory):
                return None
            if not self.reserve(part.memory):
                return None
            reserved += part.memory
            part.texts = self._shared_texts(found.data, found.count)
            reserved = 0
            return part
        finally:
            self.memory -= reserved
            free(found.data)

    cdef Py_ssize_t _text_bytes(self, int length) except -1:
        """What one more part needs for the text of the words of this length."""
        new = 0 if length in self._texts else TEXT_BYTES + 2 * length
        return self.count(length) * (sizeof(PyObject*) + new)

    cdef list _shared_texts(self, const uint8_t* words, Py_ssize_t count):
        """The text of these words, which are all the lexicon's words of some lengths."""
        cdef list known = [self._texts.get(length, []) for length in range(MAX_WORD + 1)]
        cdef Py_ssize_t[MAX_WORD + 1] used
        cdef list alike, texts = []
        cdef Py_ssize_t i
        memset(used, 0, sizeof(used))
        for i in range(count):
            breathe(i)
            alike = known[words[0]]
            if used[words[0]] == len(alike):
                alike.append(self._codec.decode(words + 1, words[0]))
            texts.append(alike[used[words[0]]])
            used[words[0]] += 1
            words += 1 + words[0]
        self._texts.update({length: alike for length, alike in enumerate(known) if alike})
        return texts


cdef _lengths(int kind, int length):
    """The lengths of the words whose text a part holds."""
    return range(1 if kind >= UP_TO else length, length + 1)


cdef Part _new_part(int kind, int length, Graph graph):
    # Imported here because a process that asks once never needs them.
    if kind < EXACTLY:
        from .anagram_table import AnagramTable
        return AnagramTable(length, kind - TABLE)
    if kind == EXACTLY or kind == UP_TO:
        from .letter_index import LetterIndex
        return LetterIndex(_lengths(kind, length)[0], length)
    if kind == MEMBERS:
        from .double_array import DoubleArray
        return DoubleArray(graph)
    return Part()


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
