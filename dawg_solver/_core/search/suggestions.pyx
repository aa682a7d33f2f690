"""Words to offer for what was typed: the heaviest that start with it, and those nearly like it."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.math cimport NAN, isnan
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.codec cimport TOO_LONG, UNSPELLABLE, Codec, Rack, as_text
from ..base.limits cimport MAX_WORD
from ..base.pace cimport breathe, end_pace, start_pace
from ..base.platform cimport prefetch
from ..graph.found cimport Found, items_of
from ..graph.graph cimport Arc, Columns, Graph, Weights, follow
from ..graph.selection cimport BY_WEIGHT, NO_LIMIT, Selection, Words, passing
from ..index.index cimport (
    Account, Index, Search, WordTexts, charge, consider, demand, is_due, open_account,
)

from ...errors import LimitError

include "record.pxi"
include "candidates.pxi"
include "heaviest.pxi"
include "edits.pxi"
include "near_walk.pxi"
include "prefix_walk.pxi"
include "reversed_words.pxi"

cdef enum:
    BATCH = 16
    SPELLING_STEPS = 40  # to find the word of a rank


@cython.final
@cython.no_gc
cdef class Suggestion(Record):
    """A word, one spelling of it, the weight of that, and its distance from what was typed."""

    cdef readonly str word, spelling
    cdef readonly int distance
    cdef double _weight  # NaN for none
    cdef object _note  # or the Columns that hold it
    cdef uint32_t _rank

    _fields = __match_args__ = ("word", "spelling", "weight", "distance")

    def __init__(
        self, str word not None, str spelling=None, weight=None, int distance=0, str note=None
    ):
        if self.word is not None:  # not __cinit__, whose arguments would slow every search
            raise AttributeError("a Suggestion cannot be changed")
        self.word, self.spelling = word, word if spelling is None else spelling
        self._weight, self.distance = NAN if weight is None else <double>weight, distance
        self._note = note

    @property
    def weight(self):
        return None if isnan(self._weight) else self._weight

    @property
    def note(self):
        """What stood beside the word in its list, or None. It is not one of the four fields."""
        if not isinstance(self._note, Columns):
            return self._note
        notes = self._note.notes
        return notes and notes[self._rank] or None

    def __reduce__(self):
        note = self.note
        return Suggestion, self.values() if note is None else (*self.values(), note)

    cdef tuple values(self):
        return self.word, self.spelling, self.weight, self.distance


publish(Suggestion, "dawg_solver.Suggestion")


cdef make_suggestion(
    str word, str spelling, double weight, int distance, Columns stored, uint32_t rank
):
    cdef Suggestion suggestion = Suggestion.__new__(Suggestion)
    suggestion.word, suggestion.spelling, suggestion._weight = word, spelling, weight
    suggestion.distance, suggestion._note, suggestion._rank = distance, stored, rank
    return suggestion


include "spellings.pxi"


@cython.final
cdef class Suggester(Search):
    cdef Index _index
    cdef Graph _graph
    cdef Codec _codec
    cdef Columns _stored
    cdef Weights _weights  # or None
    cdef Spellings _spellings  # or None, if a word has at most one to offer
    cdef bint _spelled, _noted
    cdef Heaviest _heaviest  # made by the first completion
    cdef Account _reversed

    def __cinit__(self, Index index not None, Columns stored not None):
        self._index, self._graph, self._codec = index, index.graph, index.codec
        if stored.words != self._graph.words:
            raise ValueError("the columns are not those of this graph")
        self._stored, self._weights = stored, stored.weights_or_none()
        self._spelled = stored.spellings is not None
        if stored.spelling_weights is not None:
            self._spellings = Spellings(stored, self._codec)
        self._noted = "notes" in stored.names
        open_account(index, &self._reversed)

    def warm(self):
        self._graph.words_before()
        self._find_heaviest()
        demand(self._index, &self._reversed, ReversedWords())

    cdef inline int _find_heaviest(self) except -1:
        if self._heaviest is None and self._weights is not None:
            heaviest = Heaviest(self._weights)
            self._heaviest = self._heaviest or heaviest  # another thread may have been quicker
        return 0

    cdef ask(self, tuple question, const Rack* rack, Found* found):
        """A question is a text, whether to complete it, a distance, and any bounds on weights."""
        cdef const Selection* selection = found.selection
        cdef str text = as_text(question[0])
        cdef int distance = question[2]
        cdef list suggestions
        if distance > MAX_DISTANCE:
            raise LimitError(f"the distance may be at most {MAX_DISTANCE}, not {distance}")
        if question[1]:
            suggestions = self._complete(text, distance, question[3], selection)
        else:
            suggestions = self._similar(text, distance, question[3], selection)
        return suggestions[selection.skip:] if selection.skip else suggestions

    cdef list _complete(self, str text, int furthest, tuple bounds, const Selection* selection):
        cdef NearWalk walk
        cdef Candidates candidates
        cdef uint8_t* prefix = walk.automaton.text
        cdef int within, length = self._tiles_of(text, prefix, furthest)
        cdef const Arc* arc = follow(self._graph.arcs, &self._graph.root, prefix, length)
        cdef uint32_t first
        cdef size_t i
        if length < 0 or arc == NULL and not furthest:
            return []
        self._find_heaviest()
        cdef Offers offers = self._offers(text, True, bounds, selection)
        cdef list found = [] if offers is None else offers.found
        cdef set given = set() if furthest else None
        start_candidates(&candidates)
        start_candidates(&walk.found)
        try:
            if arc != NULL:
                first = self._graph.rank(prefix, length)
                self._offer(&candidates, 0, first, first + self._graph.words_below(arc))
                self._take(&candidates, selection, given, found, offers)
            # A prefix is found again at each greater distance, by when its words have been given.
            for within in range(1, min(furthest, length) + 1):
                if len(found) >= _wanted(selection):
                    break
                walk.automaton.length, walk.found.count, candidates.count = length, 0, 0
                _walk_prefixes(&walk, self._graph, within)
                for i in range(walk.found.count):
                    self._offer(
                        &candidates, within, walk.found.heap[i].first, walk.found.heap[i].stop
                    )
                if within == furthest and not given:
                    given = None
                self._take(&candidates, selection, given, found, offers)
        finally:
            free_candidates(&candidates)
            free_candidates(&walk.found)
        return found if offers is None else offers.first()

    cdef inline Offers _offers(
        self, str text, bint completing, tuple bounds, const Selection* selection
    ):
        if self._spellings is None:
            return None
        return offers_for(self._spellings, text, completing, bounds, _wanted(selection))

    cdef bint _passes(self, uint32_t rank, const Selection* selection, int checks) except -1:
        cdef uint8_t[MAX_WORD + 1] word
        cdef Words words = Words(&word[0], 0, NULL, &rank)
        cdef uint32_t place = 0
        cdef WordTexts ready
        if checks != BY_WEIGHT:
            if (ready := self._index.all_words()) is None:
                word[0] = self._graph.word_at(rank, word + 1)
                charge(&self._index.all_texts, SPELLING_STEPS, 0)
            else:
                words, place = ready.words, rank
        return passing(selection, checks, &words, &place, 1)

    cdef int _take(
        self, Candidates* candidates, const Selection* selection, set given, list found,
        Offers offers,
    ) except -1:
        """Suggest the first candidates whose ranks are not yet `given`, until there are enough.

        After one that was the heaviest of a range, the two ranges beside it become candidates.
        """
        cdef uint64_t[BATCH] keys
        cdef Candidate best
        cdef uint32_t rank
        cdef int count = 0, checks = selection.checks
        cdef Py_ssize_t done = 0, left = _wanted(selection) - len(found)
        if offers is not None:
            checks &= ~BY_WEIGHT  # which goes by each spelling's own
        while left > 0 and candidates.count:
            if level_of((best := pop(candidates)).key) < _least_level(selection):
                break
            breathe(done)
            rank, done = rank_of(best.key), done + 1
            if given is not None and not _is_new(rank, given):
                pass
            elif offers is not None and not offers.is_plain(rank):
                if offers.needs(rank) and (not checks or self._passes(rank, selection, checks)):
                    left -= offers.add(self._suggestion(best.key, self._texts(1)))
            elif not checks or self._passes(rank, selection, checks):
                keys[count] = best.key
                count, left = count + 1, left - 1
            if left > 0 and best.stop:
                self._offer(candidates, distance_of(best.key), best.first, rank)
                self._offer(candidates, distance_of(best.key), rank + 1, best.stop)
            if count == BATCH:
                self._suggest(keys, count, found)
                count = 0
        return count and self._suggest(keys, count, found)

    cdef inline int _offer(
        self, Candidates* candidates, int distance, uint32_t first, uint32_t stop
    ) except -1:
        """Make a candidate of the word that comes first in a range of ranks, if it has any."""
        cdef uint64_t key = precedence(0, first)
        if first == stop:
            return 0
        if self._heaviest is not None:
            key = self._heaviest.among(first, stop - 1)
        if not push(candidates, Candidate(key_of(distance, key), first, stop)):
            raise MemoryError()
        return 0

    cdef inline list _texts(self, int count):
        """Every word's text by rank, or None, if this many must be spelled out."""
        cdef WordTexts ready = self._index.all_words()
        if ready is not None:
            return ready.texts
        charge(&self._index.all_texts, SPELLING_STEPS * count, count)
        return None

    cdef int _suggest(self, const uint64_t* keys, int count, list found) except -1:
        """Add suggestions to a list, several at once so that their reads from memory overlap."""
        cdef list texts = self._texts(count)
        cdef int i
        if texts is not None:
            for i in range(count):
                prefetch(items_of(texts)[rank_of(keys[i])])
        if self._weights is not None:
            for i in range(count):
                prefetch(self._weights.values + level_of(keys[i]))
        for i in range(count):
            breathe(len(found))
            found.append(self._suggestion(keys[i], texts))
        return 0

    cdef inline Suggestion _suggestion(self, uint64_t key, list texts):
        cdef uint8_t[MAX_WORD] tiles
        cdef Suggestion suggestion = Suggestion.__new__(Suggestion)
        cdef uint32_t rank = rank_of(key), level = level_of(key)
        if texts is None:
            suggestion.word = self._codec.decode(tiles, self._graph.word_at(rank, tiles))
        else:
            suggestion.word = texts[rank]
        suggestion.spelling = suggestion.word
        if self._spelled:
            suggestion.spelling = self._stored.spelling(rank) or suggestion.word
        suggestion._weight = self._weights.values[level] if level else NAN
        suggestion.distance, suggestion._rank = distance_of(key), rank
        if self._noted:
            suggestion._note = self._stored
        return suggestion

    cdef list _similar(self, str text, int furthest, tuple bounds, const Selection* selection):
        cdef Py_ssize_t most = _wanted(selection)
        cdef NearWalk walk
        cdef Offers offers
        cdef list found
        cdef set given
        cdef int within
        walk.automaton.length = self._tiles_of(text, walk.automaton.text, True)
        if not 0 <= walk.automaton.length <= self._graph.longest + furthest:
            return []
        walk.word_arcs, walk.word_root = self._graph.arcs, &self._graph.root
        walk.before = self._graph.words_before()
        walk.levels = NULL if self._weights is None else self._weights.levels
        walk.least_level = _least_level(selection)
        start_candidates(&walk.found)
        try:
            # Each distance costs many times the one before, so with a limit the nearer go first.
            for within in range(furthest if most >= NO_LIMIT else 0, furthest + 1):
                walk.found.count = 0
                self._search(&walk, within)
                if within == furthest or walk.found.count >= <size_t>most:
                    offers = self._offers(text, False, bounds, selection)
                    found = [] if offers is None else offers.found
                    given = set() if walk.found.count > 1 else None
                    self._take(&walk.found, selection, given, found, offers)
                    if within == furthest or len(found) >= most:
                        return found if offers is None else offers.first()
        finally:
            free_candidates(&walk.found)

    cdef inline int _tiles_of(self, str text, uint8_t* tiles, bint forgiving) except -1:
        """Like `Codec.encode`, if `forgiving` with 0 for each character that is part of no tile."""
        cdef int tile, length = self._codec.encode(text, tiles, MAX_TEXT)
        cdef Py_ssize_t at = 0
        if length != UNSPELLABLE or not forgiving:
            return length
        text, length = as_text(self._codec.normalize(text)), 0
        while at < len(text):
            if length == MAX_TEXT:
                return TOO_LONG
            tile = self._codec.tile_at(PyUnicode_KIND(text), PyUnicode_DATA(text), at, len(text))
            tiles[length] = tile
            at, length = at + (self._codec.widths[tile] or 1), length + 1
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


cdef inline Py_ssize_t _wanted(const Selection* selection) noexcept:
    return selection.skip + selection.limit if selection.limit else 0


cdef inline uint32_t _least_level(const Selection* selection) noexcept:
    return selection.least_level if selection.checks & BY_WEIGHT else 0


cdef inline bint _is_new(item, set given) except -1:
    cdef Py_ssize_t size = len(given)
    given.add(item)
    return len(given) > size


cdef int _walk(NearWalk* walk, Graph graph, int distance, Guard guard) except -1:
    prepare(&walk.automaton, distance, guard, graph.tile_count)
    walk.arcs, walk.backwards = graph.arcs, graph.arcs != walk.word_arcs
    walk.with_edits_left = edits_up_to(distance - 1)
    start_pace(&walk.pace)
    visit(walk, &graph.root, 0, start_state(&walk.automaton))
    return end_pace(&walk.pace)


cdef int _walk_prefixes(NearWalk* walk, Graph graph, int distance) except -1:
    prepare(&walk.automaton, distance, Guard(distance, 0, False), graph.tile_count)
    walk.arcs = walk.word_arcs = graph.arcs
    walk.word_root, walk.before = &graph.root, graph.words_before()
    walk.with_edits_left = edits_up_to(distance - 1)
    start_pace(&walk.pace)
    visit_prefix(walk, &graph.root, 0, start_state(&walk.automaton))
    return end_pace(&walk.pace)


cdef void _turn(NearWalk* walk) noexcept:
    """Reverse the text."""
    cdef uint8_t* text = walk.automaton.text
    cdef int i, last = walk.automaton.length - 1
    for i in range((last + 1) // 2):
        text[i], text[last - i] = text[last - i], text[i]
