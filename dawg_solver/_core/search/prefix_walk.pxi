# Finds the shortest prefixes that the automaton of edits.pxi accepts. No two share a word, and
# each becomes a candidate that holds just the range of its words' ranks. Needs near_walk.pxi.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.pace cimport tick
from ..base.platform cimport lowest_bit
from ..graph.graph cimport WIDE, Arc, Ranks, child, child_at_bit, ends_word, rank_in, tile_bit


cdef bint _accept_prefix(NearWalk* walk, const Arc* arc, int length) noexcept nogil:
    """Keep the prefix at hand. This and the functions below say whether the walk must stop."""
    cdef Ranks ranks = Ranks(walk.word_arcs, walk.word_root, walk.before)
    cdef uint32_t first = rank_in(&ranks, walk.word, length)
    cdef uint32_t below = walk.before[arc.first + arc.degree] - walk.before[arc.first]
    walk.pace.out_of_memory = not push(
        &walk.found, Candidate(0, first, first + ends_word(arc) + below)
    )
    return walk.pace.out_of_memory


cdef inline bint _enter_prefix(
    NearWalk* walk, const Arc* arc, int depth, State state
) noexcept nogil:
    """Go on from `arc`, which is tile number `depth` of the prefix and has led to `state`."""
    cdef uint32_t ways = state.ways
    cdef int at
    walk.word[depth - 1] = arc.tile
    if ways & (walk.with_edits_left | ways - 1) or state.swaps:
        return visit_prefix(walk, arc, depth, state)
    if not ways:
        return False
    for at in range(depth + (lowest_bit(ways) & 7) - MIDDLE, walk.automaton.length):
        walk.word[depth] = walk.automaton.text[at]  # one way is left, with no edit to spend
        if (arc := child(walk.arcs, arc, walk.word[depth])) == NULL:
            return False
        depth += 1
    return _accept_prefix(walk, arc, depth)


cdef bint visit_prefix(NearWalk* walk, const Arc* arc, int depth, State state) noexcept nogil:
    cdef const Stage* stage = walk.automaton.stages + depth
    cdef const Arc* steps = walk.arcs + arc.first
    cdef const Arc* step
    cdef State matched
    cdef uint8_t[256] hopeful
    cdef int i, count = 0
    if state.ways & stage.whole:
        return _accept_prefix(walk, arc, depth)
    cdef uint64_t matches = tiles_at(&walk.automaton, depth, telling_drifts(state, stage))
    cdef uint64_t next_tiles, tiles = arc.mask & matches
    while tiles:
        step = child_at_bit(walk.arcs, arc, tiles & -tiles)
        while True:
            matched = advance(state, stage, stage.matches[step.tile])
            if _enter_prefix(walk, step, depth + 1, matched):
                return True
            if step.tile < WIDE or (step := step + 1) == steps + arc.degree:
                break
        tiles &= tiles - 1
    state = advance(state, stage, 0)  # where all the other arcs lead
    if not (state.ways and arc.degree):
        return tick(&walk.pace, VISIT_STEPS)
    cdef uint64_t any_arc = state.ways & (walk.with_edits_left | stage[1].whole)
    next_tiles = tiles_at(&walk.automaton, depth + 1, telling_drifts(state, stage + 1))
    for i in range(arc.degree):
        hopeful[count] = i
        count += (
            <int>(steps[i].mask & next_tiles | any_arc != 0)
            & <int>(tile_bit(steps[i].tile) & matches == 0)
        )
    for i in range(count):
        if _enter_prefix(walk, steps + hopeful[i], depth + 1, state):
            return True
    return tick(&walk.pace, VISIT_STEPS + arc.degree)
