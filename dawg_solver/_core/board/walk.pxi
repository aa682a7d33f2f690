# The finder that walks the DAWG.
#
# From each square where a word could start, it knows the squares where it could end. The tiles laid
# before the first one on the board are a left part, picked from the rack's table; from there on it
# follows the DAWG, and leaves any arc with no word of a wanted length below it. Once the collector
# has a floor, an end is wanted only if a bound on its key reaches that.

cdef void walk_board(Search* search) noexcept nogil:
    cdef const Rules* rules = search.rules
    cdef int line, down
    if not find_left_parts(search):
        return
    for line in range(line_count(rules)):
        down = is_down(rules, line)
        if (
            search.position.lines[line].anchors and search.directions[down]
            and search.through[down] in (-1, crossing_place(rules, line))
        ):
            walk_line(search, line, search.through[1 - down])


cdef void walk_line(Search* search, int line, int through) noexcept nogil:
    cdef LineView view
    cdef uint32_t up_to_through = span_bits(0, through + 1)
    view_line(search, line, &view)
    cdef uint32_t starts = legal_starts(search, line, view.dead)
    if through >= 0:
        starts &= up_to_through
    search.line, search.squares = line, squares_of(search.position, line)
    while starts and search.outcome == FINISHED:
        search.start = lowest_bit(starts)
        starts = without_lowest(starts)
        search.ends = legal_ends(search, line, search.start, view.dead) & ~up_to_through
        if search.ends and search.collector.floor != NO_FLOOR:
            search.ends &= promising_ends(search, &view)
        if search.ends:
            walk_from_start(search)


cdef inline uint32_t promising_ends(const Search* search, const LineView* view) noexcept nogil:
    """The ends where a play might reach the collector's floor."""
    cdef uint32_t promising = 0, crossed = search.position.lines[search.line].crossed
    cdef Tally tally = Tally(0, 1, 0, 0, 0, 0)
    cdef int at = search.start
    while search.ends >> at > 1:
        add_square(&tally, search.squares + at, view.dearest[at], crossed >> at & 1)
        at += 1
        promising |= <uint32_t>(bound_on_key(search, &tally) >= search.collector.floor) << at
    return promising


cdef void walk_from_start(Search* search) noexcept nogil:
    cdef uint32_t filled = search.position.lines[search.line].filled >> search.start
    cdef int gap = lowest_bit(filled) if filled else MAX_SIDE + 1
    cdef uint32_t lengths = search.ends >> search.start
    cdef uint32_t short_of_tiles = lengths & span_bits(0, gap)
    cdef bint reaches_tile = lengths != short_of_tiles
    while short_of_tiles:
        lay_parts(search, lowest_bit(short_of_tiles), 0)
        short_of_tiles = without_lowest(short_of_tiles)
    if reaches_tile:
        lay_parts(search, gap, tile_of(search.squares[search.start + gap].cell))


cdef inline void lay_parts(Search* search, int length, int next_tile) noexcept nogil:
    """Lay the left parts that lead on to a tile on the board, or with none, are whole words."""
    cdef const LeftParts* table = search.left_parts + length
    cdef const uint64_t* rows = table.rows
    cdef uint32_t crossed = search.position.lines[search.line].crossed >> search.start
    cdef int end = search.start + length, first = 0
    cdef const LeftPart* part
    cdef const Arc* arc
    cdef uint64_t chosen
    crossed &= span_bits(0, length)
    while first < table.count:
        chosen = keep_fitting(search, rows[min(next_tile, <int>WIDE)], rows, crossed)
        if halted(search, 1 + 4 * count_bits(chosen)):
            return
        while chosen:
            part = table.parts + first + lowest_bit(chosen)
            chosen &= chosen - 1
            memcpy(search.word + search.start, part.tiles, sizeof(part.tiles))
            search.word[end] = next_tile
            if not next_tile:
                propose(search, end)
                continue
            arc = child(search.position.arcs, &part.arc, next_tile)
            if arc != NULL and leads_on(search, arc, end + 1, playable(part.remaining)):
                extend(search, arc, end + 1, part.remaining)
        rows += table.stride
        first += 64


cdef inline bint leads_on(
    const Search* search, const Arc* arc, int at, uint64_t in_hand
) noexcept nogil:
    """Whether a word may end before square `at`, or go on over it. One test in place of several,
    since none of them could be predicted."""
    cdef const Square* square = search.squares + at
    cdef uint32_t lengths = lengths_below(arc) & search.ends >> at
    cdef uint64_t supplied = in_hand | (<uint64_t>0 - (square.cell != 0))
    cdef bint goes_on = (lengths > 1) & (arc.mask & square.cross_check & supplied != 0)
    return lengths & 1 | goes_on


cdef void extend(Search* search, const Arc* arc, int at, Remaining remaining) noexcept nogil:
    """Go on from square `at`, through the tiles lying there and then with the rack's."""
    cdef const Arc* arcs = search.position.arcs
    cdef const Square* square = search.squares + at
    cdef const Arc* step = NULL
    cdef uint64_t options
    cdef uint32_t lengths
    cdef Remaining rest
    while square.cell:
        arc = child(arcs, arc, tile_of(square.cell))
        if arc == NULL:
            return
        search.word[at] = tile_of(square.cell)
        at += 1
        square += 1
    lengths = lengths_below(arc) & search.ends >> at
    if lengths & 1:
        propose(search, at)
    options = arc.mask & square.cross_check & playable(remaining) if lengths > 1 else 0
    while options and search.outcome == FINISHED:
        step = next_option(arcs, arc, &options, step)
        if not leads_on(search, step, at + 1, playable(remaining)):
            continue
        rest = remaining
        if spend(&rest, step.tile, search.copies[step.tile]):
            search.word[at] = step.tile
            extend(search, step, at + 1, rest)


cdef bint wide_tiles_fit(
    const Position* position, int line, int start, int length, const uint8_t* tiles
) noexcept nogil:
    """Judge the tiles of a word that their cross-checks could not tell apart."""
    cdef uint32_t crossed = position.lines[line].crossed >> start
    cdef int i
    for i in range(length):
        if tiles[i] >= WIDE and crossed >> i & 1:
            if not fills_gap(position, line, start + i, tiles[i]):
                return False
    return True


cdef void propose(Search* search, int end) noexcept nogil:
    cdef const uint8_t* tiles = search.word + search.start
    cdef int length = end - search.start
    cdef Placement* placement = placement_of(&search.play)
    if halted(search, 12):
        return
    if search.position.tile_count >= WIDE and not wide_tiles_fit(
        search.position, search.line, search.start, length, tiles
    ):
        return
    if search.listing != NULL:
        placement = next_placement(search)
    if placement != NULL:
        set_placement(placement, search.line, search.start, length, tiles)
    if search.listing == NULL:
        score_placement(search, -1)
