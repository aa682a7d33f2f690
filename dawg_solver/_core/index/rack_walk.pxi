# Depth-first walks of the DAWG: with a rack of tiles, and below a prefix.
#
# A real tile is always spent before a blank. That loses no word, since the blank can do later
# whatever the tile could have, and it finds each word once.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from .batch_walk cimport SHORT_RACK, walk_in_batches
from ..base.codec cimport Rack
from ..graph.found cimport Found, keep
from ..graph.graph cimport MAX_WORD, WIDE, Arc, Graph, child_at_bit, length_bits, tile_bit
from ..base.pace cimport tick

ctypedef struct Walk:
    const Arc* arcs
    Found* found
    uint8_t* word
    uint32_t wanted[MAX_WORD + 2]  # by depth, the bits of `Arc.lengths` worth following
    uint8_t held[256]  # how many of each tile are left


cdef inline void _start(
    Walk* w, const Arc* arcs, uint8_t* word, int depth, int least, int most, Found* found
) noexcept nogil:
    cdef int i
    w.arcs, w.word, w.found = arcs, word, found
    for i in range(depth, most + 2):
        w.wanted[i] = length_bits(least - i, most - i)


# The functions that descend return true when the walk must stop. Each is given the arc just
# taken and the length of the word so far. `tiles` has the mask bit of every tile left.

cdef bint _with_tiles(Walk* w, const Arc* arc, int depth, uint64_t tiles) noexcept nogil:
    """Descend with no blanks and no WIDE tiles left, straight to the children on the rack."""
    cdef uint64_t bit, left, choices = arc.mask & tiles
    cdef uint32_t ahead, wanted = w.wanted[depth + 1]
    cdef const Arc* step
    cdef int tile
    while choices:
        bit = choices & -choices
        choices ^= bit
        step = child_at_bit(w.arcs, arc, bit)
        ahead = step.lengths & wanted
        tile = w.word[depth] = step.tile
        if ahead & 1 and keep(w.found, w.word, depth + 1):
            return True
        left = tiles ^ (bit & -<uint64_t>(w.held[tile] == 1))
        if (ahead > 1) & ((step.mask & left) != 0):
            w.held[tile] -= 1
            if _with_tiles(w, step, depth + 1, left):
                return True
            w.held[tile] += 1
    return tick(&w.found.pace, 4)


cdef bint _with_any(Walk* w, const Arc* arc, int depth, uint64_t tiles, int blanks) noexcept nogil:
    """Descend by trying every child."""
    cdef const Arc* step = w.arcs + arc.first
    cdef const Arc* end = step + arc.degree
    cdef uint32_t ahead, wanted = w.wanted[depth + 1]
    cdef uint64_t left
    cdef int tile, real, blanks_left
    cdef bint stop
    while step < end:
        ahead = step.lengths & wanted
        tile = w.word[depth] = step.tile
        real = w.held[tile] != 0
        blanks_left = blanks - 1 + real
        if blanks_left >= 0:
            if ahead & 1 and keep(w.found, w.word, depth + 1):
                return True
            left = tiles ^ (<uint64_t>((w.held[tile] == 1) & (tile < WIDE)) << (tile & 63))
            if (ahead > 1) & ((blanks_left > 0) | ((step.mask & left) != 0)):
                w.held[tile] -= real
                if blanks_left | (left >> WIDE):
                    stop = _with_any(w, step, depth + 1, left, blanks_left)
                else:
                    stop = _with_tiles(w, step, depth + 1, left)
                if stop:
                    return True
                w.held[tile] += real
        step += 1
    return tick(&w.found.pace, 2 + arc.degree)


cdef void walk_rack(
    Graph graph, const Rack* rack, int least, int most, Found* found
) noexcept nogil:
    cdef uint8_t[MAX_WORD + 1] word
    cdef uint64_t tiles = 0
    cdef Walk w
    cdef int i
    if rack.size <= SHORT_RACK and graph.tile_count < WIDE:
        walk_in_batches(graph.arcs, &graph.root, rack, least, most, found)
        return
    _start(&w, graph.arcs, word, 0, least, most, found)
    memset(w.held, 0, sizeof(w.held))
    for i in range(rack.size - rack.blanks):
        w.held[rack.tiles[i]] += 1
        tiles |= tile_bit(rack.tiles[i])
    if rack.blanks or tiles >> WIDE:
        _with_any(&w, &graph.root, 0, tiles, rack.blanks)
    else:
        _with_tiles(&w, &graph.root, 0, tiles)


cdef bint _below(Walk* w, const Arc* arc, int depth) noexcept nogil:
    cdef uint32_t ahead = arc.lengths & w.wanted[depth]
    cdef const Arc* step = w.arcs + arc.first
    cdef int i
    if ahead & 1 and keep(w.found, w.word, depth):
        return True
    if ahead <= 1:
        return False
    for i in range(arc.degree):
        w.word[depth] = step[i].tile
        if _below(w, step + i, depth + 1):
            return True
    return tick(&w.found.pace, 2 * arc.degree)


cdef void walk_below(
    const Arc* arcs, const Arc* arc, uint8_t* word, int depth, int least, int most, Found* found
) noexcept nogil:
    cdef Walk w
    _start(&w, arcs, word, depth, least, most, found)
    _below(&w, arc, depth)
