"""The queries of a KeySet: membership, ranks, prefixes, completion and near misses."""

cimport cython
from cpython.number cimport PyNumber_AsSsize_t
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.math cimport NAN
from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t

from ..base.codec cimport as_text, read_character
from ..base.key_tiles cimport KEY_TILES, MAX_KEY, encode_character
from ..base.limits cimport MAX_WORDS
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick
from ..graph.graph cimport Arc, Columns, Graph, Weights, ends_word
from ..search.suggestions cimport make_suggestion

from ...errors import DawgSolverError, LimitError, WordError
from ..base.codec import quoted
from ..base.options import count_option

cdef enum:
    NO_CHARACTER = 0x110000

include "../base/own_methods.pxi"
include "../search/candidates.pxi"
include "../search/heaviest.pxi"
include "../search/edits.pxi"
include "key_graph.pxi"
include "near_keys.pxi"

MAX_KEY_BYTES, TILE_COUNT = MAX_KEY, KEY_TILES


cdef extern from "Python.h":
    str substring "PyUnicode_Substring"(object text, Py_ssize_t start, Py_ssize_t end)


cdef class Keys:
    """The compiled half of `dawg_solver.KeySet`, from a packed graph and the columns' sections."""

    def __cinit__(self, bytes packed not None, dict sections not None, str source not None):
        self.graph = Graph(packed, KEY_TILES, MAX_KEY)
        self.stored = Columns(sections, self.graph.words, source)
        lay_out(self)

    def __len__(self):
        return self.graph.words

    def __contains__(self, key):
        cdef const Arc* arc = arc_of(self, key, NULL, NULL) if isinstance(key, str) else NULL
        return arc != NULL and ends_word(arc)

    def __iter__(self):
        return KeyIterator(self)

    def __getitem__(self, rank):
        if isinstance(rank, slice):
            return [self[place] for place in range(self.graph.words)[rank]]
        cdef Py_ssize_t place = PyNumber_AsSsize_t(rank, IndexError)
        if place < 0:
            place += self.graph.words
        if not 0 <= place < self.graph.words:
            raise IndexError(f"no key has rank {rank} in a set of {self.graph.words}")
        return _key_of_rank(self, place)

    def rank_of(self, key):
        """As `index`, but -1 for a key that is not here."""
        return _rank_of(self, key)

    def index(self, key, start=0, stop=None):
        """A key's rank in code-point order, from 0. Raises WordError if it is not here.

        As for any sequence, only the ranks in `[start:stop]` count, and the error is a ValueError.
        """
        cdef Py_ssize_t rank = _rank_of(self, key)
        if rank < 0:
            raise WordError(f"{quoted(key)} is not in the key set", key, "not found")
        if (start != 0 or stop is not None) and rank not in range(len(self))[slice(start, stop)]:
            message = f"{quoted(key)} has rank {rank}, which is outside the ranks given"
            raise WordError(message, key, "not found")
        return rank

    def weight(self, key):
        """The key's weight, or None if the key or its weight is missing."""
        cdef Py_ssize_t rank = _rank_of(self, key)
        cdef Weights weights = self.stored.weights_or_none()
        if rank < 0 or weights is None or not weights.levels[rank]:
            return None
        return weights.values[weights.levels[rank]]

    def note(self, key):
        """The key's note, or None if the key or its note is missing."""
        cdef Py_ssize_t rank = _rank_of(self, key)
        cdef list notes = self.stored.texts(b"note")
        return notes[rank] or None if notes and rank >= 0 else None

    def marked(self, keys):
        """For each key here by rank, 1 if it is among those given, else 0."""
        cdef bytearray marks = bytearray(self.graph.words)
        cdef Py_ssize_t rank, done
        for done, key in enumerate(keys):
            breathe(done)
            if (rank := _rank_of(self, key)) >= 0:
                marks[rank] = 1
        return bytes(marks)

    def has_prefix(self, prefix):
        """Whether any key starts with this text."""
        cdef const Arc* arc = arc_of(self, as_text(prefix), NULL, NULL)
        return arc != NULL and arc.lengths != 0

    def prefixes(self, text):
        """The keys that the text starts with, shortest first."""
        cdef list found = []
        _prefixes(self, as_text(text), found)
        return found

    def longest_prefix(self, text):
        """The longest key that the text starts with, or None."""
        cdef str plain = as_text(text)
        cdef Py_ssize_t length = _prefixes(self, plain, None)
        return substring(plain, 0, length) if length else None

    def with_prefix(
        self, prefix, *, length=None, min_length=None, max_length=None, min_weight=None,
        max_weight=None, in_=None, not_in=None, sort=None, skip=None, limit=None,
    ):
        """The keys that start with this text, in code-point order.

        The options are those of `Lexicon.words`, with lengths in characters. `sort` is "alpha",
        "length" or "weight".
        """
        cdef KeySelection choice = KeySelection.__new__(KeySelection)
        choice.read(self, skip, limit, min_weight, max_weight)
        choice.read_tests(length, min_length, max_length, in_, not_in)
        if sort is None or sort == "alpha":
            return choice.cut(_listed(self, as_text(prefix), choice, choice.wanted))
        if sort == "weight":
            return [each.word for each in _suggest(self, as_text(prefix), 0, True, choice)]
        if sort != "length":
            raise DawgSolverError(f"keys sort by alpha, length or weight, not by {sort!r:.40}")
        found = _listed(self, as_text(prefix), choice, MAX_WORDS)
        return choice.cut(sorted(found, key=len, reverse=True)[:choice.wanted])

    def complete(
        self, text, *, distance=0, length=None, min_length=None, max_length=None, min_weight=None,
        max_weight=None, in_=None, not_in=None, skip=None, limit=10,
    ):
        """The heaviest keys that start with the text, or with one within `distance` edits of it.

        The nearest come first. See `with_prefix` for the other options.
        """
        cdef KeySelection choice = KeySelection.__new__(KeySelection)
        choice.read(self, skip, limit, min_weight, max_weight)
        choice.read_tests(length, min_length, max_length, in_, not_in)
        return _suggest(self, as_text(text), _count("distance", distance, 0), True, choice)

    def similar(
        self, word, *, distance=2, length=None, min_length=None, max_length=None, min_weight=None,
        max_weight=None, in_=None, not_in=None, skip=None, limit=None,
    ):
        """The keys within `distance` edits, from 0 to 3: nearest first, then heaviest.

        An edit inserts, drops or replaces a character, or swaps two neighbours. See `with_prefix`
        for the other options.
        """
        cdef KeySelection choice = KeySelection.__new__(KeySelection)
        choice.read(self, skip, limit, min_weight, max_weight)
        choice.read_tests(length, min_length, max_length, in_, not_in)
        return _suggest(self, as_text(word), _count("distance", distance, 2), False, choice)


@cython.final
@cython.internal
cdef class KeyIterator:
    cdef Keys _keys
    cdef Py_ssize_t _rank
    cdef Cursor _cursor

    def __cinit__(self, Keys keys not None):
        self._keys = keys
        self._cursor.arcs, self._cursor.path[0] = keys.graph.arcs, &keys.graph.root

    def __iter__(self):
        return self

    def __next__(self):
        breathe(self._rank)  # `list` and its like never look for signals
        if self._rank == self._keys.graph.words:
            raise StopIteration
        self._rank += 1
        step_on(&self._cursor)
        return key_at(self._keys, &self._cursor)


@cython.final
@cython.internal
cdef class KeySelection:
    """Which keys a query gives. `wanted` counts those that are skipped too."""

    cdef Py_ssize_t skip, wanted, shortest, longest
    cdef const uint32_t* levels  # by rank, if weights choose
    cdef uint32_t least_level, most_level
    cdef bint tests  # whether a key's text chooses
    cdef list within, outside

    cdef inline int read(self, Keys keys, skip, limit, min_weight, max_weight) except -1:
        self.skip, self.wanted = _count("skip", skip, 0), _count("limit", limit, MAX_WORDS)
        self.wanted += self.skip if self.wanted else 0
        self.most_level = UINT32_MAX
        if min_weight is None and max_weight is None:
            return 0
        cdef Weights weights = keys.stored.weights_or_none()
        if weights is None:
            raise DawgSolverError(
                "the key set has no weights to choose keys by; "
                "build it from a list with numbers, with `keep_weights=True`"
            )
        self.levels = weights.levels
        if min_weight is not None:
            self.least_level = weights.levels_below(_weight("min_weight", min_weight), False) + 1
        if max_weight is not None:
            self.most_level = weights.levels_below(_weight("max_weight", max_weight), True)
        return 0

    cdef inline int read_tests(self, length, least, most, in_, not_in) except -1:
        if length is None and least is None and most is None and in_ is None and not_in is None:
            return 0
        self.tests = True
        if length is not None and (least is not None or most is not None):
            raise DawgSolverError("give either `length=`, or `min_length=` and `max_length=`")
        self.shortest = _count("min_length", least, _count("length", length, 0))
        self.longest = _count("max_length", most, _count("length", length, MAX_KEY))
        self.within, self.outside = _collections("in_", in_), _collections("not_in", not_in)
        return 0

    cdef inline bint weighs_right(self, uint32_t rank) noexcept:
        return self.levels == NULL or self.least_level <= self.levels[rank] <= self.most_level

    cdef bint passes(self, str key) except -1:
        if not self.shortest <= len(key) <= self.longest:
            return False
        for other in self.within:
            if key not in other:
                return False
        for other in self.outside:
            if key in other:
                return False
        return True

    cdef inline list cut(self, list found):
        return found[self.skip:] if self.skip else found


cdef inline Py_ssize_t _count(str name, value, Py_ssize_t default) except -1:
    if value is None:
        return default
    if type(value) is int and 0 <= value <= MAX_WORDS:
        return value
    return count_option(name, value, default, MAX_WORDS)


cdef double _weight(str name, weight) except? -1:
    if not hasattr(weight, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(weight).__name__}")
    if weight != weight:
        raise DawgSolverError(f"{name} must be a number, not NaN")
    return max(min(weight, 1.7976931348623157e308), -1.7976931348623157e308)


cdef list _collections(str name, others):
    """Some key sets or lexicons, from one, a list of them, or a collection of keys."""
    if others is None or hasattr(others, "rank_of") or isinstance(others, (set, frozenset)):
        return [] if others is None else [others]
    if isinstance(others, (str, bytes)):
        raise TypeError(f"{name} takes a key set, a lexicon or a collection of keys, not one text")
    others = list(others)
    if others and all([hasattr(other, "rank_of") for other in others]):
        return others
    return [set(others)]


cdef inline Py_ssize_t _rank_of(Keys keys, key) except -2:
    cdef uint32_t rank = 0
    cdef const Arc* arc = arc_of(keys, as_text(key), keys.graph.words_before(), &rank)
    return <Py_ssize_t>rank if arc != NULL and ends_word(arc) else -1


cdef str _key_of_rank(Keys keys, uint32_t rank):
    cdef Cursor cursor
    seek(&cursor, keys.graph, rank)
    return key_at(keys, &cursor)


cdef inline Py_ssize_t _prefixes(Keys keys, str text, list found) except -1:
    """Return the length of the longest, and add them all to `found` unless that is None."""
    cdef const void* data = PyUnicode_DATA(text)
    cdef const Arc* arc = &keys.graph.root
    cdef int kind = PyUnicode_KIND(text)
    cdef Py_ssize_t i, longest = 0
    for i in range(len(text)):
        arc = after_character(keys.steps, arc, read_character(kind, data, i), NULL, NULL)
        if arc == NULL:
            break
        if ends_word(arc):
            longest = i + 1
            if found is not None:
                found.append(substring(text, 0, longest))
    return longest


cdef list _listed(Keys keys, str prefix, KeySelection choice, Py_ssize_t wanted):
    cdef uint32_t rank, first = 0
    cdef const Arc* arc = arc_of(keys, prefix, keys.graph.words_before(), &first)
    cdef Cursor cursor
    cdef list found = []
    if arc == NULL or not (arc.lengths and wanted):
        return found
    seek(&cursor, keys.graph, first)
    for rank in range(first, first + keys.graph.words_below(arc)):
        breathe(rank)
        if rank != first:
            step_on(&cursor)
        if choice.weighs_right(rank):
            key = key_at(keys, &cursor)
            if not choice.tests or choice.passes(key):
                found.append(key)
                if len(found) == wanted:
                    break
    return found


cdef list _suggest(Keys keys, str text, Py_ssize_t furthest, bint by_prefix, KeySelection choice):
    cdef Near near
    cdef Candidate whole
    cdef const Arc* arc
    cdef list found
    cdef int within
    if furthest > MAX_DISTANCE:
        raise LimitError(f"the distance may be at most {MAX_DISTANCE}, not {furthest}")
    if len(text) > keys.graph.longest + furthest or not keys.graph.words:
        return []
    if by_prefix and not furthest:
        whole = Candidate(0, 0, 0)
        if (arc := arc_of(keys, text, keys.graph.words_before(), &whole.first)) == NULL:
            return []
        whole.stop = whole.first + keys.graph.words_below(arc)
        return choice.cut(_first_among(keys, &whole, 1, choice))
    try:
        start_near(&near, keys, text, by_prefix)
        # Each distance costs many times the one before, so with a limit the nearer go first.
        for within in range(0 if choice.wanted < keys.graph.words else furthest, furthest + 1):
            find_near(&near, &keys.graph.root, within)
            if within == furthest or _keys_among(&near.found) >= choice.wanted:
                found = _first_among(keys, near.found.heap, near.found.count, choice)
                if within == furthest or len(found) == choice.wanted:
                    return choice.cut(found)
    finally:
        free_near(&near)


cdef Py_ssize_t _keys_among(const Candidates* ranges) noexcept:
    cdef Py_ssize_t total = 0
    cdef size_t i
    for i in range(ranges.count):
        total += ranges.heap[i].stop - ranges.heap[i].first
    return total


cdef list _first_among(Keys keys, const Candidate* ranges, size_t count, KeySelection choice):
    """Take the first key of some ranges of ranks, and go on with the two ranges beside it."""
    cdef Weights weights = keys.stored.weights_or_none()
    cdef Columns stored = keys.stored if keys.stored.sections.get(b"note") else None
    cdef set given = set() if count > 1 else None  # a range may lie within a further one
    cdef Candidates candidates
    cdef Candidate best
    cdef list found = []
    cdef uint32_t rank, level
    cdef size_t i
    if weights is not None and keys._heaviest is None:
        keys._heaviest = Heaviest(weights)
    cdef Heaviest heaviest = keys._heaviest
    start_candidates(&candidates)
    try:
        for i in range(count):
            _offer(&candidates, heaviest, ranges[i].key, ranges[i].first, ranges[i].stop)
        while candidates.count and len(found) < choice.wanted:
            count += 1
            breathe(count)
            best = pop(&candidates)
            rank, level = rank_of(best.key), level_of(best.key)
            if level < choice.least_level:
                continue
            _offer(&candidates, heaviest, distance_of(best.key), best.first, rank)
            _offer(&candidates, heaviest, distance_of(best.key), rank + 1, best.stop)
            if level > choice.most_level or given is not None and rank in given:
                continue
            if given is not None:
                given.add(rank)
            key = _key_of_rank(keys, rank)
            if not choice.tests or choice.passes(key):
                found.append(make_suggestion(
                    key, key, weights.values[level] if level else NAN, distance_of(best.key),
                    stored, rank,
                ))
    finally:
        free_candidates(&candidates)
    return found


cdef inline int _offer(
    Candidates* candidates, Heaviest heaviest, int distance, uint32_t first, uint32_t stop
) except -1:
    if first == stop:
        return 0
    cdef uint64_t key = precedence(0, first)
    if heaviest is not None:
        key = heaviest.among(first, stop - 1)
    if not push(candidates, Candidate(key_of(distance, key), first, stop)):
        raise MemoryError()
    return 0
