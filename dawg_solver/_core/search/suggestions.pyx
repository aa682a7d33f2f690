"""Words to offer for what was typed: the heaviest that start with it, and those nearly like it."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.codec cimport TOO_LONG, UNSPELLABLE, Codec, as_text
from ..base.limits cimport MAX_WORD, MAX_WORDS
from ..base.pace cimport breathe, end_pace, start_pace
from ..graph.graph cimport Arc, Graph, ends_word, follow
from ..index.index cimport Account, Index, charge, consider, is_due, open_account
from .weights cimport Weights, precedence, rank_of

from ...errors import LimitError
from .searcher import count_option

include "suggestion.pxi"
include "candidates.pxi"
include "heaviest.pxi"
include "edits.pxi"
include "near_walk.pxi"
include "reversed_words.pxi"


cdef inline Py_ssize_t _count(name, value, Py_ssize_t default) except -1:
    if type(value) is int and 0 <= value <= MAX_WORDS:
        return value
    return default if value is None else count_option(name, value, default, MAX_WORDS)


@cython.final
cdef class Suggester:
    cdef Index _index
    cdef Graph _graph
    cdef Codec _codec
    cdef Weights _weights  # or None
    cdef list _spellings  # or None
    cdef Heaviest _heaviest  # made by the first completion
    cdef Account _reversed

    def __cinit__(self, Index index not None, Weights weights, list spellings):
        self._index, self._graph, self._codec = index, index._graph, index._codec
        self._weights, self._spellings = weights, spellings
        if weights is not None and weights.words != self._graph.words:
            raise ValueError("the weights are not those of this graph")
        if spellings is not None and len(spellings) != self._graph.words:
            raise ValueError("the spellings are not those of this graph")
        open_account(index, &self._reversed)

    def complete(self, text, limit):
        cdef uint8_t[MAX_WORD + 1] prefix
        cdef Py_ssize_t most = _count("limit", limit, MAX_WORDS)
        cdef int length = self._codec.encode(as_text(text), prefix, MAX_WORD)
        cdef const Arc* arc = follow(self._graph.arcs, &self._graph.root, prefix, length)
        if length < 0 or arc == NULL:
            return []
        cdef Py_ssize_t below = self._graph.words_below(arc)
        cdef uint32_t first = self._graph.rank(prefix, length)
        cdef Candidates candidates
        cdef Candidate best
        cdef uint32_t rank
        cdef list found = []
        cdef Py_ssize_t done
        if self._heaviest is None and self._weights is not None:
            heaviest = Heaviest(self._weights)
            self._heaviest = self._heaviest or heaviest  # another thread may have been quicker
        start_candidates(&candidates)
        try:
            self._offer(&candidates, first, first + below)
            for done in range(min(most, below)):
                breathe(done)
                best = pop(&candidates)
                rank = rank_of(best.key)
                found.append(self._suggestion(rank, self._word(arc, prefix, length, rank - first)))
                self._offer(&candidates, best.first, rank)
                self._offer(&candidates, rank + 1, best.stop)
        finally:
            free_candidates(&candidates)
        return found

    cdef inline int _offer(self, Candidates* candidates, uint32_t first, uint32_t stop) except -1:
        """Make a candidate of the word that comes first in a range of ranks, if it has any."""
        cdef uint64_t key = precedence(0, first)
        if first == stop:
            return 0
        if self._heaviest is not None:
            key = self._heaviest.among(first, stop - 1)
        if not push(candidates, Candidate(key, first, stop)):
            raise MemoryError()
        return 0

    cdef inline str _word(self, const Arc* arc, uint8_t* word, int length, uint32_t place):
        """The word at this place among those that start with `word`, whose path ends at `arc`."""
        cdef const uint32_t* before = self._graph._before
        cdef uint32_t step, half, count
        while place or not ends_word(arc):
            place -= ends_word(arc)
            step, count = arc.first, arc.degree
            while count > 1:
                half = count // 2
                step += half if before[step + half] - before[arc.first] <= place else 0
                count -= half
            place -= before[step] - before[arc.first]
            arc = self._graph.arcs + step
            word[length] = arc.tile
            length += 1
        return self._codec.decode(word, length)

    cdef inline Suggestion _suggestion(self, uint32_t rank, str word):
        cdef Suggestion suggestion = Suggestion.__new__(Suggestion)
        cdef uint32_t level = 0 if self._weights is None else self._weights.levels[rank]
        suggestion.word = suggestion.spelling = word
        suggestion._weight = self._weights.values[level] if level else NAN
        if self._spellings is not None and (spellings := <str?>self._spellings[rank]):
            suggestion.spelling = spellings.partition("\t")[0] if "\t" in spellings else spellings
        return suggestion

    def similar(self, text, distance, limit):
        cdef int furthest = _count("distance", distance, 2), within
        cdef Py_ssize_t most = _count("limit", limit, MAX_WORDS)
        cdef NearWalk walk
        if furthest > MAX_DISTANCE:
            raise LimitError(f"the distance may be at most {MAX_DISTANCE}, not {distance}")
        walk.automaton.length = self._tiles_of(as_text(text), walk.automaton.text)
        if not 0 <= walk.automaton.length <= self._graph.longest + furthest:
            return []
        walk.word_arcs, walk.word_root = self._graph.arcs, &self._graph.root
        walk.before = self._graph.words_before()
        walk.levels = NULL if self._weights is None else self._weights.levels
        start_candidates(&walk.found)
        try:
            # Each distance costs many times the one before, so with a limit the nearer go first.
            for within in range(furthest if limit is None else 0, furthest + 1):
                walk.found.count = 0
                self._search(&walk, within)
                if within == furthest or walk.found.count >= <size_t>most:
                    found = self._nearest(&walk.found, most)
                    if within == furthest or len(found) == most:
                        return found
        finally:
            free_candidates(&walk.found)

    cdef int _tiles_of(self, str text, uint8_t* tiles) except -1:
        """Like `Codec.encode`, with 0 for each character that is part of no tile."""
        cdef int tile, length = self._codec.encode(text, tiles, MAX_TEXT)
        cdef Py_ssize_t at = 0
        if length != UNSPELLABLE:
            return length
        text, length = as_text(self._codec.normalize(text)), 0
        while at < len(text):
            if length == MAX_TEXT:
                return TOO_LONG
            tile = self._codec._tile_at(PyUnicode_KIND(text), PyUnicode_DATA(text), at, len(text))
            tiles[length] = tile
            at, length = at + (self._codec._widths[tile] or 1), length + 1
        return length

    cdef int _search(self, NearWalk* walk, int distance) except -1:
        """Find the words within a distance. One may come twice, and then once at its distance.

        Of any alignment's edits, either few fall in the text's first half or few in its second.
        So with a graph of the reversed words, two guarded walks do for one that is unguarded.
        """
        cdef int length = walk.automaton.length, early = distance // 2
        cdef int half = (length + early) // 2
        cdef bint halves = 0 < distance < length
        if halves and is_due(&self._reversed):
            consider(self._index, &self._reversed, ReversedWords())
        if not halves or self._reversed.aid == NULL:
            _walk(walk, self._graph, distance, Guard(distance, 0, False))
            charge(&self._reversed, halves * walk.pace.steps, 0)
            return 0
        cdef Graph backward = (<ReversedWords>self._reversed.aid).graph
        _walk(walk, self._graph, distance, Guard(early, half, False))
        _turn(walk)
        _walk(walk, backward, distance, Guard(distance - early - 1, length - half, True))
        _turn(walk)
        return 0

    cdef list _nearest(self, Candidates* candidates, Py_ssize_t most):
        """The first candidates as suggestions, each word once."""
        cdef uint8_t[MAX_WORD + 1] word
        cdef list found = []
        cdef set given = set()
        cdef Suggestion suggestion
        cdef uint64_t key
        while candidates.count and len(found) < most:
            breathe(candidates.count)
            key = pop(candidates).key
            if (rank := rank_of(key)) not in given:
                given.add(rank)
                suggestion = self._suggestion(rank, self._word(&self._graph.root, word, 0, rank))
                suggestion.distance = MAX_DISTANCE - (key >> NEARNESS)
                found.append(suggestion)
        return found


cdef int _walk(NearWalk* walk, Graph graph, int distance, Guard guard) except -1:
    prepare(&walk.automaton, distance, guard, graph.tile_count)
    walk.arcs, walk.backwards = graph.arcs, graph.arcs != walk.word_arcs
    walk.with_edits_left = edits_up_to(distance - 1)
    start_pace(&walk.pace)
    visit(walk, &graph.root, 0, start_state(&walk.automaton))
    return end_pace(&walk.pace)


cdef void _turn(NearWalk* walk) noexcept:
    """Reverse the text."""
    cdef uint8_t* text = walk.automaton.text
    cdef int i, last = walk.automaton.length - 1
    for i in range((last + 1) // 2):
        text[i], text[last - i] = text[last - i], text[i]
