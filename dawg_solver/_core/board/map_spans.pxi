# Lists the spans that a rack might fill, each with a bound on its key.
#
# A span is some slots in a row, with the runs of tiles before, between and after them. The loops
# here have few branches, since none of them could be predicted.

cdef inline Neighbours neighbours_of(
    const Position* position, const Square* first, const Square* end
) noexcept nogil:
    """The letters that may stand before and after a run. The map knows this only of words."""
    cdef const MapTables* tables = <const MapTables*>position.word_map
    cdef const Arc* arc = position.root
    cdef uint64_t hash = 0
    while first < end and arc != NULL:
        hash = sequence_hash(hash, tile_of(first.cell))
        arc = child(position.arcs, arc, tile_of(first.cell))
        first += 1
    if arc == NULL or not ends_word(arc):
        return Neighbours(~0u, ~0u)
    return tables.neighbours[hash >> tables.neighbour_shift]


cdef inline int slot_of(const Line* marks, int at) noexcept nogil:
    return count_bits(~marks.filled & span_bits(0, at))


cdef inline uint32_t fill_slots(Search* search, int line) noexcept nogil:
    """Set up a line's slots as if no tile lay beside them, and give the bits of its anchors."""
    cdef const Square* squares = squares_of(search.position, line)
    cdef const Line* marks = search.position.lines + line
    cdef Slot* slots = search.slots[line].slots
    cdef int size = line_size(search.rules, line), count = 0, at, tile
    cdef uint32_t empty = ~marks.filled & span_bits(0, size + 1), filled = marks.filled, anchors = 0
    cdef int64_t dearest = search.subsets.dearest[search.whole]
    cdef SubsetBits any_tile = HOLDING_ANY[search.whole]
    cdef Slot* slot
    while empty:
        at = lowest_bit(empty)
        empty = without_lowest(empty)
        slots[count] = Slot(
            any_tile, 0, dearest * (squares[at].letter - 1), 0, 0,
            letters_of(squares[at].cross_check), 0, at, squares[at].word, search.whole
        )
        anchors |= (marks.anchors >> at & 1) << count
        count += 1
    count = 0
    while filled:
        at = lowest_bit(filled)
        filled = without_lowest(filled)
        slot, tile = slots + at - count, tile_of(squares[at].cell)
        slot.run_points += squares[at].points * search.scale
        slot.run_code += ONE_TILE + tile
        slot.hash += TILE_HASHES[tile]
        count += 1
    return anchors


cdef inline uint32_t narrow_beside_runs(Search* search, int line) noexcept nogil:
    """Narrow the letters on each side of every run of several tiles, and give those squares."""
    cdef const Square* squares = squares_of(search.position, line)
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t starts = marks.filled & marks.filled >> 1 & ~(marks.filled << 1), narrowed = 0
    cdef Neighbours beside
    cdef Slot* after
    cdef int start, end
    while starts:
        start = lowest_bit(starts)
        starts = without_lowest(starts)
        end = run_end(marks.filled, start)
        beside = neighbours_of(search.position, squares + start, squares + end)
        after = search.slots[line].slots + slot_of(marks, end)
        after.letters &= beside.after
        if start:
            (after - 1).letters &= beside.before
        narrowed |= 1u << end | 1u << start >> 1
    return narrowed


cdef inline uint32_t fit_rack(Search* search, int line, uint32_t narrowed) noexcept nogil:
    """Find which tiles fit the squares that not every letter may lie on. Gives the dead slots."""
    cdef const Line* marks = search.position.lines + line
    cdef const Square* square
    cdef Slot* slot
    cdef uint32_t tiles, dead = 0
    cdef int64_t dearest
    cdef int i, at, number
    while narrowed:
        at = lowest_bit(narrowed)
        narrowed = without_lowest(narrowed)
        number, square = slot_of(marks, at), squares_of(search.position, line) + at
        slot, tiles = search.slots[line].slots + number, 0
        for i in range(MAPPED_RACK):
            tiles |= <uint32_t>(slot.letters & search.subsets.letters[i] != 0) << i
        dearest = search.subsets.dearest[tiles]
        slot.tiles, slot.fitting = tiles, HOLDING_ANY[tiles]
        slot.premium = dearest * (square.letter - 1)
        slot.cross_score = square.points * search.scale + dearest * square.letter
        slot.cross_score *= square.word * <int>(marks.crossed >> at & 1)
        dead |= <uint32_t>(tiles == 0) << number
    return dead


cdef inline Span* list_spans_from(
    const Search* search, Span* span, int line, int first, int shortest, int longest
) noexcept nogil:
    """Add the spans of `shortest` to `longest` slots from here, and give where the next goes."""
    cdef const Subsets* subsets = &search.subsets
    cdef const Slot* slot = search.slots[line].slots + first
    cdef int64_t floor = max(search.collector.floor, NEVER // 2)
    cdef int64_t in_word = slot.run_points, crosses = 0, multiplier = 1, times, base, bound
    cdef uint64_t fitting[2]
    cdef uint64_t chosen
    cdef uint32_t code = slot.run_code
    cdef int size, half
    fitting[0] = fitting[1] = ~<uint64_t>0
    for size in range(1, longest + 1):
        fitting[0] &= slot.fitting.halves[0]
        fitting[1] &= slot.fitting.halves[1]
        multiplier *= slot.word
        crosses += slot.cross_score
        in_word += slot.premium
        slot += 1
        in_word += slot.run_points
        code += slot.run_code
        if size < shortest:
            continue
        half = half_for(size)
        chosen = subsets.spelling[min(code, <uint32_t>SEVERAL_TILES)].halves[half]
        chosen &= fitting[half] & OF_SIZE[size]
        times = min(multiplier, <int64_t>TABLED_MULTIPLIERS)
        base = in_word * multiplier + crosses + subsets.bonuses[size]
        bound = base + subsets.best[code != 0][size][times]
        bound += (multiplier - times) * subsets.top_sums[size]
        span[0] = Span(bound, base, chosen, 0, multiplier, line, first, size)
        span += (chosen != 0) & (bound >= floor)
    return span


cdef void list_spans(Search* search, int line) noexcept nogil:
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t anchors = fill_slots(search, line)
    cdef uint32_t dead = fit_rack(search, line, marks.crossed | narrow_beside_runs(search, line))
    cdef uint32_t firsts = anchors & ~dead, lone_tile_is_across
    cdef uint32_t stops = dead | 1u << slot_of(marks, line_size(search.rules, line))
    cdef uint32_t across_too = marks.crossed * is_down(search.rules, line)
    cdef Span* span = search.spans + search.span_count
    cdef int first, shortest, longest, _step
    for _step in range(1, search.rack.size):
        firsts |= firsts >> 1 & ~dead
    while firsts:
        first = lowest_bit(firsts)
        firsts = without_lowest(firsts)
        lone_tile_is_across = across_too >> search.slots[line].slots[first].at & 1
        shortest = lowest_bit(anchors >> first) + 1 + lone_tile_is_across
        longest = min(lowest_bit(stops >> first), search.rack.size)
        span = list_spans_from(search, span, line, first, shortest, longest)
    search.span_count = <int>(span - search.spans)
