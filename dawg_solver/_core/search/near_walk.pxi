# Walks a DAWG with the automaton of edits.pxi, and makes a candidate of each word that it accepts.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.limits cimport MAX_WORD
from ..base.pace cimport Pace, tick
from ..base.platform cimport lowest_bit
from ..graph.graph cimport LONG, WIDE, Arc, child, child_at_bit, ends_word

cdef enum:
    VISIT_STEPS = 8

ctypedef struct NearWalk:
    const Arc* arcs  # of the graph being walked
    bint backwards  # whether that holds the words reversed
    const Arc* word_arcs  # of the lexicon's own graph, which ranks the words
    const Arc* word_root
    const uint32_t* before
    const uint32_t* levels  # or NULL
    uint32_t least_level
    uint32_t with_edits_left  # the ways that have not spent the whole distance
    uint8_t word[MAX_WORD + 1]
    Candidates found
    Pace pace
    Automaton automaton


cdef bint _accept(NearWalk* walk, int length, int distance) noexcept nogil:
    """Keep the word at hand. This and the functions below say whether the walk must stop."""
    cdef const Arc* arc = walk.word_root
    cdef const Arc* step
    cdef uint32_t level, rank = 0
    cdef int i
    for i in range(length):
        step = child(walk.word_arcs, arc, walk.word[length - 1 - i if walk.backwards else i])
        rank += ends_word(arc) + walk.before[step - walk.word_arcs] - walk.before[arc.first]
        arc = step
    if (level := 0 if walk.levels == NULL else walk.levels[rank]) < walk.least_level:
        return False
    cdef uint64_t key = key_of(distance, precedence(level, rank))
    walk.pace.out_of_memory = not push(&walk.found, Candidate(key, 0, 0))
    return walk.pace.out_of_memory


cdef inline uint32_t _length_bit(int length) noexcept nogil:
    return 1u << min(length, <int>LONG)


cdef inline bint _follow_text(NearWalk* walk, const Arc* arc, int depth, int at) noexcept nogil:
    """With no edit left, the word must go on as the text does from `at`."""
    cdef int length = walk.automaton.length
    while arc.lengths & _length_bit(length - at):
        if at == length:
            return _accept(walk, depth, walk.automaton.distance)
        walk.word[depth] = walk.automaton.text[at]
        if (arc := child(walk.arcs, arc, walk.word[depth])) == NULL:
            break
        depth, at = depth + 1, at + 1
    return False


cdef inline bint _enter(NearWalk* walk, const Arc* arc, int depth, State state) noexcept nogil:
    """Go on from `arc`, which is tile number `depth` of the word and has led to `state`."""
    cdef uint32_t ways = state.ways
    walk.word[depth - 1] = arc.tile
    if ways & walk.with_edits_left or state.swaps:
        if arc.lengths & walk.automaton.stages[depth].lengths:
            return visit(walk, arc, depth, state)
        return False
    while ways:
        if _follow_text(walk, arc, depth, depth + (lowest_bit(ways) & 7) - MIDDLE):
            return True
        ways &= ways - 1
    return False


cdef inline bint _enter_matches(
    NearWalk* walk, const Arc* arc, int depth, State state, uint64_t tiles
) noexcept nogil:
    """Enter the arcs after `arc` that have these tiles."""
    cdef const Stage* stage = walk.automaton.stages + depth
    cdef const Arc* end = walk.arcs + arc.first + arc.degree
    cdef const Arc* step
    while tiles:
        step = child_at_bit(walk.arcs, arc, tiles & -tiles)
        while True:
            if _enter(walk, step, depth + 1, advance(state, stage, stage.matches[step.tile])):
                return True
            if step.tile < WIDE or (step := step + 1) == end:
                break
        tiles &= tiles - 1
    return False


cdef inline bint _enter_mismatches(
    NearWalk* walk, const Arc* arc, int depth, State state, uint64_t matches
) noexcept nogil:
    """Enter the other arcs after `arc`, which all lead to `state`.

    An arc tells which tiles and lengths follow it, so most are ruled out without a branch.
    """
    cdef const Stage* stage = walk.automaton.stages + depth + 1
    cdef const Arc* steps = walk.arcs + arc.first
    cdef uint64_t next_tiles = ~(<uint64_t>0)
    cdef uint32_t ways = state.ways, lengths = stage.lengths, may_end = ways & stage.whole != 0
    cdef uint8_t[256] hopeful
    cdef int i, count = 0
    if not ways & walk.with_edits_left:
        next_tiles = lengths = 0
        while ways:
            i = depth + 1 + (lowest_bit(ways) & 7)
            next_tiles |= walk.automaton.bits[i]
            lengths |= _length_bit(walk.automaton.length + MIDDLE - i)
            ways &= ways - 1
    for i in range(arc.degree):
        hopeful[count] = i
        count += (
            <int>(steps[i].mask & next_tiles | steps[i].lengths & may_end != 0)
            & <int>(steps[i].lengths & lengths != 0)
            & <int>(tile_bit(steps[i].tile) & matches == 0)
        )
    for i in range(count):
        if _enter(walk, steps + hopeful[i], depth + 1, state):
            return True
    return tick(&walk.pace, arc.degree)


cdef bint visit(NearWalk* walk, const Arc* arc, int depth, State state) noexcept nogil:
    cdef const Stage* stage = walk.automaton.stages + depth
    cdef uint32_t whole = state.ways & stage.whole
    if whole and ends_word(arc) and _accept(walk, depth, lowest_bit(whole) // 8):
        return True
    cdef uint64_t matches = tiles_at(&walk.automaton, depth, telling_drifts(state, stage))
    cdef State mismatched = advance(state, stage, 0)
    if _enter_matches(walk, arc, depth, state, arc.mask & matches):
        return True
    if mismatched.ways and _enter_mismatches(walk, arc, depth, mismatched, matches):
        return True
    return tick(&walk.pace, VISIT_STEPS)
