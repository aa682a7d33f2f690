# The walk that tallies a rack's words without making them, and that lists a table's words.

cdef enum Tally:
    WORDS, ANAGRAMS, BEST

ctypedef struct Walk:
    const Arc* arcs
    const uint32_t* before  # Graph.words_before
    const int* values  # by tile number
    int rank_bits
    Tally tally
    int least, most  # tiles in a word
    PyObject* table  # a RackTable that takes each word, or NULL
    int64_t result
    Pace pace
    uint32_t wanted[MAX_WORD + 2]  # by depth, the bits of `Arc.lengths` worth following
    uint8_t word[MAX_WORD + 1]
    uint8_t held[256]  # how many of each tile are left


cdef inline int64_t merit(int score, uint32_t rank, int rank_bits) noexcept nogil:
    """A result of BEST: greater for the word that `best` lists first, and 0 for no word."""
    return (<int64_t>(score + 1) << rank_bits) - 1 - rank


cdef inline void _take(Walk* w, int length, int score, uint32_t rank) noexcept nogil:
    if w.table != NULL:
        w.pace.steps += (<RackTable>w.table).add_word(w.word, length, rank)
    elif w.tally == BEST:
        w.result = max(w.result, merit(score, rank, w.rank_bits))
    else:
        w.result += 1


cdef bint _descend(
    Walk* w, const Arc* arc, int depth, uint64_t tiles, int blanks, int score, uint32_t rank
) noexcept nogil:
    """Says whether to stop. `tiles` has the mask bit of each tile left, which go before blanks."""
    cdef const Arc* step = w.arcs + arc.first
    cdef const Arc* end = step + arc.degree
    cdef uint32_t ahead, step_rank, wanted = w.wanted[depth + 1]
    cdef uint64_t left, choices = arc.mask & tiles
    cdef bint every_arc = blanks != 0 or choices >> WIDE != 0
    cdef int tile, real, step_score, steps = 2
    rank += ends_word(arc) - w.before[arc.first]
    while step < end if every_arc else choices != 0:
        if not every_arc:
            step = child_at_bit(w.arcs, arc, choices & -choices)
            choices &= choices - 1
        ahead = step.lengths & wanted
        tile = w.word[depth] = step.tile
        real = w.held[tile] != 0
        if ahead and blanks + real:
            step_score, step_rank = score + (w.values[tile] & -real), rank + w.before[step - w.arcs]
            if ahead & 1:
                _take(w, depth + 1, step_score, step_rank)
            left = tiles ^ (<uint64_t>((w.held[tile] == 1) & (tile < WIDE)) << (tile & 63))
            if (ahead > 1) & ((blanks + real > 1) | ((step.mask & left) != 0)):
                w.held[tile] -= real
                if _descend(w, step, depth + 1, left, blanks + real - 1, step_score, step_rank):
                    return True
                w.held[tile] += real
        step += 1
        steps += 2
    return tick(&w.pace, steps)


cdef bint walk_rack(Walk* w, const Arc* root, const Rack* rack) noexcept nogil:
    """Set `w.result`, and say whether to stop."""
    cdef int i, least = w.least, most = min(w.most, rack.size)
    cdef uint64_t tiles = 0
    if w.tally == ANAGRAMS and w.table == NULL:
        least = max(least, rack.size)
    w.result = 0
    if least > most:
        return tick(&w.pace, 4)
    for i in range(most + 2):
        w.wanted[i] = length_bits(least - i, most - i)
    memset(w.held, 0, sizeof(w.held))
    for i in range(rack.size - rack.blanks):
        w.held[rack.tiles[i]] += 1
        tiles |= tile_bit(rack.tiles[i])
    return _descend(w, root, 0, tiles, rack.blanks, 0, 0)
