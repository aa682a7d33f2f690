# The DAWG again as a double array, for membership tests, which wait mostly on memory.
#
# It takes a quarter of the room of the arcs, so a lexicon of ordinary size fits in a core's own
# cache. Each state has a base of its own, and its arc for a tile is the cell at base + tile. A cell
# records its tile, which shows whether it belongs to the state that is asking.

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from ..base.codec cimport Codec, known_tile, read_character
from ..base.limits cimport MAX_TILES
from ..graph.graph cimport Arc, Graph, ends_word
from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..base.platform cimport lowest_bit, read_64

cdef enum:
    ENDS_WORD = 1 << 8  # in a cell: the tile, this bit, then the base of the next state
    BASE_SHIFT = 9
    MAX_CELLS = 1 << 23
    WINDOW = 56  # bases tried at once
    LOOK_BACK = 512  # cells; gaps further behind are given up, which keeps building linear
    MARGIN = MAX_TILES + 128  # cells past the last base, so that no lookup needs a bounds check

ctypedef struct Packer:
    const Arc* arcs
    uint32_t* cells
    uint32_t* bases  # by `Arc.first`; 0 until the state is placed, and for the one with no arcs
    uint8_t* filled  # a bit for each cell
    uint8_t* taken  # a bit for each base
    size_t last_base, room
    Pace pace


cdef inline uint64_t _window(const uint8_t* bits, size_t start) noexcept nogil:
    return read_64(bits + (start >> 3)) >> (start & 7)


cdef size_t _free_base(Packer* p, const Arc* arcs, int degree) noexcept nogil:
    """An unused base at which the cells for these arcs are empty, or 0 if there is no room."""
    cdef size_t start = max(p.last_base, <size_t>LOOK_BACK + 1) - LOOK_BACK
    cdef uint64_t blocked
    cdef int i
    while start + WINDOW < p.room:
        blocked = _window(p.taken, start) | ~<uint64_t>0 << WINDOW
        for i in range(degree):
            blocked |= _window(p.filled, start + arcs[i].tile)
        if ~blocked:
            return start + lowest_bit(~blocked)
        start += WINDOW
    return 0


cdef bint _place(Packer* p, const Arc* arc) noexcept nogil:
    """Place the state that `arc` leads to, after those below it. Says whether that worked."""
    cdef const Arc* arcs = p.arcs + arc.first
    cdef size_t base, cell
    cdef int i
    for i in range(arc.degree):
        if arcs[i].degree and not p.bases[arcs[i].first] and not _place(p, arcs + i):
            return False
    base = p.bases[arc.first] = _free_base(p, arcs, arc.degree)
    p.taken[base >> 3] |= 1 << (base & 7)
    p.last_base = max(p.last_base, base)
    for i in range(arc.degree):
        cell = base + arcs[i].tile
        p.filled[cell >> 3] |= 1 << (cell & 7)
        p.cells[cell] = arcs[i].tile | ends_word(arcs + i) * ENDS_WORD
        if arcs[i].degree:
            p.cells[cell] |= p.bases[arcs[i].first] << BASE_SHIFT
    return base and not tick(&p.pace, 16)


@cython.final
@cython.internal
cdef class DoubleArray(Aid):
    cdef uint32_t* _cells
    cdef uint32_t _root

    def __dealloc__(self):
        free(self._cells)

    cdef int plan(self, Index index) except -1:
        cdef Py_ssize_t arcs = index.graph.transitions
        self.memory = (2 * arcs + LOOK_BACK + MARGIN) * sizeof(uint32_t)
        self.build_steps, self.query_steps = 8 * arcs, 8
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef Graph graph = index.graph
        cdef Packer p
        cdef bint placed = False
        p.room = 2 * graph.transitions + LOOK_BACK
        if p.room > MAX_CELLS:
            return False
        p.arcs, p.last_base = graph.arcs, 0
        p.cells = self._cells = <uint32_t*>calloc(self.memory, 1)
        p.bases = <uint32_t*>calloc(graph.transitions + 1, sizeof(uint32_t))
        p.filled, p.taken = <uint8_t*>calloc(p.room + MARGIN, 1), <uint8_t*>calloc(p.room, 1)
        start_pace(&p.pace)
        p.pace.out_of_memory = not (p.cells and p.bases and p.filled and p.taken)
        if not p.pace.out_of_memory:
            placed = _place(&p, &graph.root)
            self._root = p.bases[graph.root.first]
        free(p.bases)
        free(p.filled)
        free(p.taken)
        end_pace(&p.pace)
        return placed

    cdef inline int holds(self, Codec codec, str word) noexcept:
        cdef const void* characters = PyUnicode_DATA(word)
        cdef uint32_t tile, cell = self._root << BASE_SHIFT
        cdef int kind = PyUnicode_KIND(word)
        cdef Py_ssize_t i
        for i in range(len(word)):
            tile = known_tile(codec, read_character(kind, characters, i))
            cell = self._cells[(cell >> BASE_SHIFT) + tile]
            if tile == 0 or <uint8_t>cell != tile:
                return after_dead_end(codec, word, i, tile)
        return cell & ENDS_WORD != 0
