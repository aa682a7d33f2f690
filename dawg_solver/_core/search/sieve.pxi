# The filters that a walk knows nothing of: a rack's classes, weights, and other lexicons.

cdef enum:
    MAX_OTHERS = 64

MOST_OTHERS = MAX_OTHERS

ctypedef struct Other:
    const Arc* arcs
    const Arc* root
    bint wanted  # whether it must hold a word, or must not


@cython.final
cdef class Sieve:
    """Lets through words of `graph`, which must be the one that is walked.

    `hand` must be able to make them, and they must have a weight of `least_level` or more.
    `others` are pairs of a graph over the same alphabet and whether it must hold them, or not.
    `test` is asked last, with a word's tile numbers.
    """

    cdef Graph _graph
    cdef const uint32_t* _before
    cdef Hand _hand
    cdef Weights _weights
    cdef uint32_t _least_level
    cdef list _graphs  # keeps `_others` alive
    cdef Other _others[MAX_OTHERS]
    cdef int _other_count
    cdef object _test

    def __cinit__(
        self, Graph graph not None, *, Hand hand=None, Weights weights=None,
        uint32_t least_level=0, others=(), test=None,
    ):
        cdef Graph other
        self._graph, self._hand, self._test, self._graphs = graph, hand, test, list(others)
        if len(self._graphs) > MAX_OTHERS:
            raise ValueError("too many other graphs")
        if weights is not None:
            self._weights, self._least_level = weights, least_level
            self._before = graph.words_before()
        for other, wanted in self._graphs:
            self._others[self._other_count] = Other(other.arcs, &other.root, wanted)
            self._other_count += 1

    cdef bint passes(self, const uint8_t* word, int length, Asker asker) noexcept nogil:
        cdef const Arc* arc
        cdef int i
        if self._hand is not None and not self._hand.can_make(word, length):
            return False
        if self._least_level and self.level(word, length) < self._least_level:
            return False
        for i in range(self._other_count):
            arc = follow(self._others[i].arcs, self._others[i].root, word, length)
            if (arc != NULL and ends_word(arc)) != self._others[i].wanted:
                return False
        return self._test is None or asker.ask(<PyObject*>self._test, word, length, NULL, 0)

    cdef uint32_t level(self, const uint8_t* word, int length) noexcept nogil:
        """The level of a word's weight, which is 0 if it has none."""
        cdef const Arc* arcs = self._graph.arcs
        cdef const Arc* arc = &self._graph.root
        cdef const Arc* step
        cdef uint32_t rank = 0
        cdef int i
        for i in range(length):
            if (step := child(arcs, arc, word[i])) == NULL:
                return 0
            rank += ends_word(arc) + self._before[step - arcs] - self._before[arc.first]
            arc = step
        return self._weights.levels[rank] if ends_word(arc) else 0
