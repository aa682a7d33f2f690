from libc.stdint cimport uint8_t, uint32_t

from ..base.codec cimport Rack
from ..graph.found cimport Found
from ..graph.graph cimport Arc
from .pattern cimport Pattern, TileBits

ctypedef struct Query:
    Pattern pattern  # of at most MAX_WORD places
    TileBits allowed  # the tiles that a word may hold
    Rack contains  # tiles that it must hold, with no blank
    Rack rack  # supplies all but the pattern's literals; a size of -1 means that there is none
    int least, most  # tiles in a word
    Py_ssize_t limit  # words

ctypedef struct Terrain:
    const Arc* arcs
    const Arc* root
    Py_ssize_t arc_count
    int tile_count, longest
    const uint32_t* below  # from `map_tiles_below`, or NULL


# Adds the words that answer a query to `found`, in alphabet order.
cdef void walk_pattern(const Terrain* terrain, const Query* query, Found* found) noexcept nogil

# For each state with arcs, at its `Arc.first`, a summary of the tiles on all paths from it.
# The caller frees it. NULL if memory is short.
cdef uint32_t* map_tiles_below(const Terrain* terrain) noexcept nogil
