# An aid to patterns with stars: for each state, the tiles that lie on some path from it.

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc, free

from ..graph.graph cimport Arc
from ..index.index cimport Account, Aid, Index


@cython.final
@cython.internal
cdef class TilesBelow(Aid):
    cdef uint32_t* signs  # by `Arc.first`

    def __dealloc__(self):
        free(self.signs)

    cdef int plan(self, Index index) except -1:
        self.memory = (index.graph.transitions + 1) * sizeof(uint32_t)
        self.build_steps = 2 * index.graph.transitions
        return 0

    cdef long long steps_for(self, const Account* account) noexcept:
        return account.steps // 2  # it still walks, but turns back sooner

    cdef bint build(self, Index index, size_t budget) except -1:
        self.signs = <uint32_t*>calloc(self.memory, 1)
        if self.signs == NULL:
            raise MemoryError()
        with nogil:
            _map_tiles_below(index.graph.arcs, index.graph.transitions, self.signs)
        return True


cdef void _map_tiles_below(const Arc* arcs, Py_ssize_t count, uint32_t* below) noexcept nogil:
    cdef const Arc* arc
    cdef const Arc* step
    cdef Py_ssize_t i
    cdef int j
    for i in range(count):  # an arc comes after all those below it
        arc = arcs + i
        if arc.degree and not below[arc.first]:
            for j in range(arc.degree):
                step = arcs + arc.first + j
                below[arc.first] |= _sign(step.tile) | (below[step.first] if step.degree else 0)
