# Turns a graph into the DAWG and the GADDAG of a node array.
#
# For each way to cut a word in two, a GADDAG spells the first part backwards and then, if anything
# is left, tile 0 and the rest. CAT gives TAC, AC0T and C0AT. What can follow the 0 is just what the
# DAWG has after that first part. So the GADDAG is a trie of the distinct prefixes, read backwards,
# that points into the DAWG, and its far more numerous strings are never listed.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from .graph cimport MAX_TILES, Arc, Graph, ends_word
from ..base.pace cimport breathe

from ...errors import LexiconFileError

cdef enum:
    SEPARATOR = 0
    MAX_PREFIXES = 1 << 25  # each takes 21 bytes

ctypedef struct State:  # of the DAWG
    uint32_t siblings  # the list of its arcs, or 0 until that is made
    uint32_t prefixes  # how many paths start here, or some number past MAX_PREFIXES

ctypedef struct Reading:  # a prefix, as it is read backwards
    uint32_t unread  # the shorter prefix that is still to come
    Target target  # where the whole of it leads in the DAWG


@cython.final
cdef class _Writer:
    cdef Graph _graph
    cdef _Lists lists
    cdef State* _states  # by `Arc.first`
    cdef uint8_t* _last_tiles  # of each prefix. Prefix 0 is the empty one, and has SEPARATOR
    cdef uint32_t* _parents  # each prefix without its last tile
    cdef Reading* _readings
    cdef Reading* _spare
    cdef uint32_t _prefixes
    cdef Py_ssize_t _steps

    def __cinit__(self, Graph graph not None, uint32_t limit):
        self._graph, self.lists = graph, _Lists(limit)
        self._states = <State*>_zeroed(graph.transitions, sizeof(State))

    def __dealloc__(self):
        free(self._states)
        free(self._last_tiles)
        free(self._parents)
        free(self._readings)
        free(self._spare)

    cdef inline int _step(self) except -1:
        self._steps += 1
        return breathe(self._steps)

    cdef Target dawg(self, const Arc* arc) except? 0:
        """What an arc of the graph leads to."""
        cdef State* state
        cdef const Arc* below
        cdef uint32_t siblings = 0
        cdef uint64_t prefixes = 0
        cdef int i
        if not arc.degree:
            return ends_word(arc)
        state = self._states + arc.first
        if not state.siblings:
            for i in reversed(range(arc.degree)):
                below = self._graph.arcs + arc.first + i
                siblings = self.lists.prepend(below.tile, self.dawg(below), siblings)
                prefixes += 1 + self._prefixes_after(below)
                self._step()
            state[0] = State(siblings, min(prefixes, <uint64_t>MAX_PREFIXES + 1))
        return state.siblings << 1 | ends_word(arc)

    cdef inline uint32_t _prefixes_after(self, const Arc* arc) noexcept:
        return self._states[arc.first].prefixes if arc.degree else 0

    cdef Target gaddag(self) except? 0:
        """The root of the GADDAG. The DAWG must have been made."""
        cdef uint32_t count = self._prefixes_after(&self._graph.root)
        if count > MAX_PREFIXES:
            raise _DoesNotFit
        self._last_tiles = <uint8_t*>_zeroed(count + 1, sizeof(uint8_t))
        self._parents = <uint32_t*>_zeroed(count + 1, sizeof(uint32_t))
        self._readings = <Reading*>_zeroed(count, sizeof(Reading))
        self._spare = <Reading*>_zeroed(count, sizeof(Reading))
        self._list_prefixes(&self._graph.root, 0)
        return self._backwards(self._readings, count)

    cdef int _list_prefixes(self, const Arc* arc, uint32_t parent) except -1:
        cdef const Arc* below
        cdef uint32_t prefix
        cdef int i
        for i in range(arc.degree):
            below = self._graph.arcs + arc.first + i
            prefix = self._prefixes = self._prefixes + 1
            self._last_tiles[prefix], self._parents[prefix] = below.tile, parent
            self._readings[prefix - 1] = Reading(prefix, self.dawg(below))
            self._list_prefixes(below, prefix)
            self._step()
        return 0

    cdef Target _backwards(self, Reading* readings, uint32_t count) except? 0:
        """The GADDAG's state for these prefixes, which agree in all that has been read."""
        cdef uint32_t[MAX_TILES + 2] starts
        cdef uint32_t siblings = 0, alike
        cdef Target whole = 0, below
        cdef int tile
        self._read_a_tile(readings, count, starts)
        for tile in range(self._graph.tile_count, SEPARATOR, -1):
            if alike := starts[tile + 1] - starts[tile]:
                below = self._backwards(readings + starts[tile], alike)
                siblings = self.lists.prepend(tile, below, siblings)
        if starts[SEPARATOR + 1]:  # one of them has been read to its start
            whole = readings[0].target
        if whole >> 1:
            siblings = self.lists.prepend(SEPARATOR, whole >> 1 << 1, siblings)
        return siblings << 1 | whole & 1

    cdef int _read_a_tile(self, Reading* readings, uint32_t count, uint32_t* starts) except -1:
        """Group the readings by their next tile, move each past it, and say where groups start."""
        cdef uint32_t i, unread
        cdef int tile, groups = self._graph.tile_count + 1
        memset(starts, 0, (groups + 1) * sizeof(uint32_t))
        for i in range(count):
            starts[self._last_tiles[readings[i].unread]] += 1
        for tile in range(groups):
            starts[tile + 1] += starts[tile]
        for i in range(count):
            unread = readings[i].unread
            tile = self._last_tiles[unread]
            starts[tile] -= 1
            self._spare[starts[tile]] = Reading(self._parents[unread], readings[i].target)
            self._step()
        memcpy(readings, self._spare, count * sizeof(Reading))
        return 0


def write_nodes(Graph graph not None, int limit=NODE_LIMIT):
    """A node array, and whether the GADDAG has fitted into it. Raises LexiconFileError."""
    cdef _Writer writer = _Writer(graph, min(max(limit, 2), <int>NODE_LIMIT))
    cdef uint32_t dawg, dawg_cells, gaddag
    try:
        dawg = writer.dawg(&graph.root) >> 1
        dawg_cells = writer.lists.count
        try:
            gaddag = writer.gaddag() >> 1
            return writer.lists.nodes(writer.lists.count, dawg, gaddag), True
        except _DoesNotFit:
            return writer.lists.nodes(dawg_cells, dawg, 0), False
    except _DoesNotFit:
        raise LexiconFileError(
            f"KWG holds at most {limit:,} nodes, and this lexicon needs more; save it as .dawg"
        ) from None
