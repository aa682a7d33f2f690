# Finds the keys within some edits of a text, or those with a prefix that is, a character at a step.
#
# The automaton is that of edits.pxi, with the characters compared one by one. The walk keeps its
# own stack, since a key may be thousands of bytes long.

from libc.stdint cimport uint32_t
from libc.stdlib cimport free, malloc, realloc

ctypedef struct Visit:
    const Arc* arc
    State state  # after the last whole character
    uint32_t rank
    int depth  # whole characters passed
    int nearest  # the distance of the nearest prefix so far, or one more than is allowed

ctypedef struct Near:
    KeyGraph graph
    const uint32_t* before
    int length, distance, widest
    bint by_prefix
    uint32_t* text  # from place MIDDLE on, amid numbers that are no characters
    Stage* stages
    Visit* visits
    size_t count, capacity
    Candidates found  # each a range of ranks, whose key is its distance
    Pace pace


cdef int start_near(Near* near, Keys keys, str text, bint by_prefix) except -1:
    """`free_near` must follow, whatever happens."""
    cdef int at, places = len(text) + MAX_DISTANCE + 3
    near.graph, near.widest, near.length = keys.steps, keys._widest, len(text)
    near.by_prefix, near.visits, near.capacity = by_prefix, NULL, 0
    start_candidates(&near.found)
    near.text = <uint32_t*>malloc((places + DRIFTS) * sizeof(uint32_t))
    near.stages = <Stage*>malloc(places * sizeof(Stage))
    if near.text == NULL or near.stages == NULL:
        raise MemoryError()
    for at in range(places + DRIFTS):
        near.text[at] = NO_CHARACTER
    for at in range(near.length):
        near.text[MIDDLE + at] = <Py_UCS4>text[at]
    near.before = keys.graph.words_before()
    return 0


cdef void free_near(Near* near) noexcept:
    free(near.text)
    free(near.stages)
    free(near.visits)
    free_candidates(&near.found)


cdef int find_near(Near* near, const Arc* root, int distance) except -1:
    cdef Stage* stage
    cdef Visit visit
    cdef int depth, rest, drift
    for depth in range(near.length + distance + 3):
        stage, rest = near.stages + depth, near.length - depth
        drift = min(rest, <int>DRIFTS)
        stage.allowed = stage.allowed_by_insertion = _drifts_up_to(drift) & edits_up_to(distance)
        stage.whole = stage.allowed & ~_drifts_up_to(drift - 1)
        stage.lengths = length_bits(
            rest - distance, MAX_KEY if near.by_prefix else (rest + distance) * near.widest
        )
    near.distance, near.count, near.found.count = distance, 0, 0
    start_pace(&near.pace)
    _plan(near, Visit(root, State(_with_drops(1u << MIDDLE, near.stages), 0), 0, 0, distance + 1))
    while near.count and not (near.pace.out_of_memory or tick(&near.pace, 8)):
        near.count -= 1
        visit = near.visits[near.count]
        _visit(near, &visit)
    return end_pace(&near.pace)


cdef inline void _plan(Near* near, Visit visit) noexcept nogil:
    cdef void* grown
    if not (visit.state.ways | visit.state.swaps):
        return
    if not visit.arc.lengths & near.stages[visit.depth].lengths:
        return
    if near.count == near.capacity:
        if (grown := realloc(near.visits, (2 * near.count + 128) * sizeof(Visit))) == NULL:
            near.pace.out_of_memory = True
            return
        near.visits, near.capacity = <Visit*>grown, 2 * near.count + 128
    near.visits[near.count] = visit
    near.count += 1


cdef inline void _visit(Near* near, Visit* visit) noexcept nogil:
    cdef const Stage* stage = near.stages + visit.depth
    cdef const Arc* arc = visit.arc
    cdef uint32_t whole = visit.state.ways & stage.whole, stop, rank, drifts, matching, character
    cdef int distance = lowest_bit(whole) >> 3 if whole else visit.nearest
    if distance < visit.nearest and (near.by_prefix or ends_word(arc)):
        stop = visit.rank + ends_word(arc)
        if near.by_prefix:
            stop += near.before[arc.first + arc.degree] - near.before[arc.first]
            visit.nearest = distance
        if not push(&near.found, Candidate(distance, visit.rank, stop)):
            near.pace.out_of_memory = True
    visit.state.ways &= edits_up_to(visit.nearest - 1)
    visit.state.swaps &= edits_up_to(visit.nearest - 1)
    if advance(visit.state, stage, 0).ways & edits_up_to(visit.nearest - 1):
        _try_all(near, visit, arc, visit.rank, 0, 0)
        return
    drifts = telling_drifts(visit.state, stage)  # only a character of the text can follow
    while drifts:
        character, rank = near.text[visit.depth + lowest_bit(drifts)], visit.rank
        matching = _drifts_of(near.text + visit.depth, character)
        drifts &= ~matching
        if character != NO_CHARACTER:
            if (arc := after_character(near.graph, visit.arc, character, near.before, &rank)):
                _go_on(near, visit, arc, rank, matching)


cdef inline uint32_t _drifts_of(const uint32_t* text, uint32_t character) noexcept nogil:
    cdef uint32_t drifts = 0
    cdef int drift
    for drift in range(DRIFTS):
        drifts |= <uint32_t>(text[drift] == character) << drift
    return drifts


cdef inline void _go_on(
    Near* near, const Visit* visit, const Arc* arc, uint32_t rank, uint32_t drifts
) noexcept nogil:
    cdef State state = advance(visit.state, near.stages + visit.depth, drifts)
    _plan(near, Visit(arc, state, rank, visit.depth + 1, visit.nearest))


cdef void _try_all(
    Near* near, const Visit* visit, const Arc* arc, uint32_t rank, uint32_t start, int owed
) noexcept nogil:
    """Go on with each character after `arc`. Of one that is begun, `start` has the first bits."""
    cdef const Arc* step
    cdef uint32_t i, character, step_rank
    cdef int left
    near.pace.steps += arc.degree
    for i in range(arc.first, arc.first + arc.degree):
        step = near.graph.arcs + i
        left = owed - 1 if owed else owed_after(step.tile)
        character = start << 6 | (step.tile - 1) & (0x3F if owed else 0x7F >> left)
        step_rank = rank + ends_word(arc) + near.before[i] - near.before[arc.first]
        if left:
            _try_all(near, visit, step, step_rank, character, left)
        else:
            _go_on(near, visit, step, step_rank, _drifts_of(near.text + visit.depth, character))
