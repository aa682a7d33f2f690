# Finds the words of a grid by one walk over the DAWG, so each comes once and in alphabet order.
#
# For each prefix the walk holds the set of spots on which it may end. A set of one spot is taken,
# and no later tile may use it. Larger sets that overlap may hide a spot that is used twice, so such
# a word is kept only if a path can be traced back through the sets: see grid_trace.pxi.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy

from ..base.limits cimport MAX_WORD
from ..base.pace cimport tick
from ..base.platform cimport highest_bit, lowest_bit
from ..graph.found cimport Found, keep
from ..graph.graph cimport WIDE, Arc, child_at_bit, ends_word

cdef enum:
    PATH_END = 0x8000  # marks the last spot of a path

# The functions below are compiled twice, since a set of spots is mostly a single number.
ctypedef struct Small:
    char unused
ctypedef struct Large:
    char unused
ctypedef fused Size:
    Small
    Large

ctypedef struct GridWalk:
    const Arc* arcs
    const Spot* spots
    int width  # numbers in a set of spots
    uint64_t* lasts  # the set of the spots that end a cell
    uint64_t* taken
    uint64_t* holding  # by tile, the set of the spots that hold it or a blank
    uint64_t* ends  # by depth, the set of the spots on which the word's tile may lie
    uint64_t* reach  # by depth, the set of the spots that may come next
    uint64_t* passed  # by depth, all the spots in the earlier `ends`
    uint64_t* blanks
    int spare[256]  # by tile, how many the grid has beyond those in the word; at 0 the blanks
    uint8_t letters[256]  # in each tile
    int least_letters
    uint8_t word[MAX_WORD + 1]
    Tracer tracer
    bint wants_paths
    uint16_t* paths  # those of the words found, end to end
    size_t path_spots, path_room
    Found* found


cdef inline int _width(const GridWalk* walk, Size* _size) noexcept nogil:
    if Size is Small:
        return 1
    else:
        return walk.width


cdef bint _keep_traced(GridWalk* walk, int length) noexcept nogil:
    """Keep the word if it has a path, and the path too if that is wanted. Says whether to stop."""
    cdef long long before = walk.tracer.steps_left
    cdef void* paths
    if not trace(&walk.tracer, length):
        return tick(&walk.found.pace, before - walk.tracer.steps_left)
    if walk.wants_paths:
        if walk.path_spots + length > walk.path_room:
            walk.path_room = 2 * walk.path_room + MAX_WORD
            if (paths := realloc(walk.paths, walk.path_room * sizeof(uint16_t))) == NULL:
                walk.found.pace.out_of_memory = True
                return True
            walk.paths = <uint16_t*>paths
        walk.tracer.path[length - 1] |= PATH_END
        memcpy(walk.paths + walk.path_spots, walk.tracer.path, length * sizeof(uint16_t))
        walk.path_spots += length
    return walk.tracer.steps_left < 0 or keep(walk.found, walk.word, length)


cdef inline uint64_t _spread(GridWalk* walk, int depth, Size* size) noexcept nogil:
    """Fill in the reach after `depth` tiles, and return a mask of the tiles that may lie in it."""
    cdef int i, j, width = _width(walk, size)
    cdef uint64_t* reach = walk.reach + depth * width
    cdef uint64_t ends, tiles = 0
    cdef const Spot* spot
    cdef const Spot* last
    for i in range(width):
        reach[i] = 0
    for i in range(width):
        ends = walk.ends[(depth - 1) * width + i]
        while ends:
            spot = walk.spots + 64 * i + lowest_bit(ends)
            tiles |= spot.next_tiles
            if Size is Small:  # from both ends at once, so that the loop seldom runs twice
                last = walk.spots + highest_bit(ends)
                tiles |= last.next_tiles
                reach[0] |= spot.next_spots | last.next_spots
                ends ^= <uint64_t>1 << highest_bit(ends)
            else:
                for j in range(spot.afters):
                    reach[spot.after[j] >> 6] |= <uint64_t>1 << (spot.after[j] & 63)
            ends &= ends - 1
    for i in range(width):
        reach[i] &= ~walk.taken[i]
    return tiles


cdef inline bint _step(
    GridWalk* walk, const Arc* arc, int depth, int letters, bint certain, Size* size
) noexcept nogil:
    """Put the tile of `arc` at `depth` in the word, and go on. Says whether the walk must stop.

    `certain` says that no path need be traced, since no two tiles so far can lie on one spot.
    """
    cdef int i, tile = arc.tile, width = _width(walk, size)
    cdef uint64_t* ends = walk.ends + depth * width
    cdef uint64_t* passed = walk.passed + depth * width
    cdef uint64_t anywhere = 0, several = 0, real = 0, again = 0, last = 0, alone, tiles
    cdef bint stop = False
    for i in range(width):
        ends[i] = walk.reach[depth * width + i] & walk.holding[tile * width + i]
        several |= ends[i] & (ends[i] - 1) | <uint64_t>(<int>(anywhere != 0) & <int>(ends[i] != 0))
        anywhere |= ends[i]
        real |= ends[i] & ~walk.blanks[i]
        again |= ends[i] & passed[i]
        last |= ends[i] & walk.lasts[i]
        passed[width + i] = passed[i] | ends[i]
    walk.tracer.bounded = min(walk.tracer.bounded, depth)
    cdef int source = tile & -(<int>(real != 0) & <int>(walk.spare[tile] != 0))  # or a blank
    if not anywhere or not walk.spare[source]:
        return False
    walk.word[depth] = tile
    walk.tracer.blanks_left[depth] = walk.spare[0] - (source == 0)
    letters += walk.letters[tile]
    certain &= not again
    if ends_word(arc) and last and letters >= walk.least_letters:
        if keep(walk.found, walk.word, depth + 1) if certain else _keep_traced(walk, depth + 1):
            return True
    if tiles := arc.mask & _spread(walk, depth + 1, size):
        alone = -<uint64_t>(not several)
        walk.spare[source] -= 1
        for i in range(width):
            walk.taken[i] ^= ends[i] & alone
        stop = walk_grid(walk, arc, tiles, depth + 1, letters, certain, size)
        for i in range(width):
            walk.taken[i] ^= ends[i] & alone
        walk.spare[source] += 1
    return stop


cdef bint walk_grid(
    GridWalk* walk, const Arc* arc, uint64_t tiles, int depth, int letters, bint certain, Size* size
) noexcept nogil:
    """Try the arcs after `arc` that have these tiles."""
    cdef const Arc* end = walk.arcs + arc.first + arc.degree
    cdef const Arc* step
    while tiles:
        step = child_at_bit(walk.arcs, arc, tiles & -tiles)
        while True:
            if _step(walk, step, depth, letters, certain, size):
                return True
            if step.tile < WIDE or (step := step + 1) == end:
                break
        tiles &= tiles - 1
    return tick(&walk.found.pace, 4 * _width(walk, size))
