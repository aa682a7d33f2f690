# A key set's graph in memory. Its tiles are those of key_tiles.pxd, too many for the bits of a
# mask. So `Arc.mask` holds the tiles that follow, a byte each, or if they are more than eight the
# number of a row of `places`. Only `key_child` can step through such a graph.

from libc.stdint cimport uint8_t, uint64_t

from ..base.platform cimport lowest_bit
from ..graph.graph cimport Arc, Columns, Graph

cdef enum:
    INLINE_TILES = 8
    ROW = 256

ctypedef struct KeyGraph:
    const Arc* arcs
    const uint8_t* places  # in each row, by tile: its arc's place in the state, from 1, or 0


cdef class Keys:
    cdef readonly Graph graph
    cdef readonly Columns stored
    cdef KeyGraph steps
    cdef bytes places  # which `steps` points into
    cdef int _widest  # bytes in a character
    cdef object _heaviest  # made by the first completion


cdef inline const Arc* key_child(KeyGraph graph, const Arc* arc, uint64_t tile) noexcept nogil:
    """The arc that follows `arc` with `tile`, which must not be 0, or NULL."""
    cdef uint64_t found
    if arc.degree > INLINE_TILES:
        found = graph.places[arc.mask * ROW + tile]
        return graph.arcs + arc.first + found - 1 if found else NULL
    found = arc.mask ^ tile * 0x0101010101010101ULL
    found = (found - 0x0101010101010101ULL) & ~found & 0x8080808080808080ULL
    return graph.arcs + arc.first + (lowest_bit(found) >> 3) if found else NULL
