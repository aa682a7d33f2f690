# Finds what a rack can place on one line, by spelling words from each square that may start one.

ctypedef struct Walk:  # along one line, from one starting square
    Search* search
    const Hand* hand
    const Square* squares
    int line, length, start
    int anchor  # the first square that makes the word touch the board
    int tiles_held
    uint32_t filled, crossed
    uint32_t ends  # bit n: a word may stop short of square n
    uint64_t fitting[MAX_SIDE + 1]  # by square: the bits of the rack's tiles that may lie there
    uint8_t counts[256]  # by tile, of those still on the rack
    uint8_t tiles[MAX_HAND]

ctypedef struct Partial:  # a move as far as it has been spelled
    int64_t word_points, multiplier, cross_points
    uint64_t held  # the bits of the real tiles that may be left
    uint32_t placed, blanks
    int count, part


cdef inline bint has_room_for(Search* search, size_t options) noexcept nogil:
    while search.option_count + options > search.option_room:
        if not enlarge(search, <void**>&search.options, &search.option_room, sizeof(Option)):
            return False
    return True


cdef void record(Walk* walk, const Partial* move) noexcept nogil:
    cdef Search* search = walk.search
    cdef const Rules* rules = search.position.rules
    cdef int64_t score = move.word_points * move.multiplier + move.cross_points
    cdef uint32_t placed = move.placed
    cdef Option* option
    cdef int i, cell
    if move.count == 1 and walk.line >= rules.rows and walk.crossed & placed:
        return  # a lone tile that forms a word across is found there
    score += rules.bonus if move.count == rules.rack_size else 0
    if score > LARGEST_SCORE:
        search.stop = SCORE_TOO_LARGE
    if search.stop or not has_room_for(search, 1):
        return
    option = search.options + search.option_count
    option.key, option.line, option.part = 0, walk.line, move.part
    option.placed, option.blanks = move.placed, move.blanks
    option.score, option.gain = score, score + 2 * walk.hand.points[move.part]
    memcpy(option.tiles, walk.tiles, MAX_HAND)
    for i in range(move.count):
        cell = walk.tiles[i] + BLANK_FLAG * (move.blanks >> i & 1)
        option.key ^= tile_key(search, walk.line, lowest_bit(placed), cell)
        placed &= placed - 1
    search.option_count += 1


cdef inline const Arc* pass_through(
    const Walk* walk, const Arc* arc, int* at, int64_t* points
) noexcept nogil:
    """Follow the tiles that lie from here on, or give NULL if no word does."""
    while arc != NULL and walk.filled >> at[0] & 1:
        arc = child(walk.search.position.arcs, arc, tile_of(walk.squares[at[0]].cell))
        points[0] += walk.squares[at[0]].points
        at[0] += 1
    return arc


cdef inline bint may_end(const Walk* walk, const Arc* arc, int at) noexcept nogil:
    return lengths_below(arc) & walk.ends >> at != 0


cdef inline void lay(
    Walk* walk, const Partial* before, int at, int spent, int64_t passed_points, const Arc* arc,
    int after
) noexcept nogil:
    """Put the tile `spent` on square `at`, which leads to `arc` just short of square `after`."""
    cdef const Square* square = walk.squares + at
    cdef int64_t points = <int64_t>walk.search.position.rules.values[spent] * square.letter
    cdef Partial move = before[0]
    move.word_points += points + passed_points
    move.multiplier = min(move.multiplier * square.word, <int64_t>LARGEST_SCORE + 1)
    if walk.crossed >> at & 1:
        move.cross_points += (points + square.points) * square.word
    move.placed |= 1u << at
    move.blanks |= <uint32_t>(spent == 0) << move.count
    move.count += 1
    move.part += walk.hand.units[spent]
    if ends_word(arc) and walk.ends >> after & 1:
        record(walk, &move)
    if move.count < walk.tiles_held and arc.mask & walk.fitting[after]:
        walk.counts[spent] -= 1
        if not walk.counts[spent] and spent < WIDE:
            move.held &= ~tile_bit(spent)
        extend(walk, &move, arc, after)
        walk.counts[spent] += 1


cdef void extend(Walk* walk, const Partial* move, const Arc* arc, int at) noexcept nogil:
    """Try each tile on an empty square."""
    cdef const Arc* arcs = walk.search.position.arcs
    cdef uint64_t fitting = arc.mask & walk.fitting[at]
    cdef const Arc* taken
    cdef const Arc* last
    cdef const Arc* beyond
    cdef int64_t points
    cdef int after
    if not walk.counts[0]:
        fitting &= move.held
    elif walk.search.stop or must_stop(walk.search, 64):  # only blanks make a walk long
        return
    while fitting:
        taken = child_at_bit(arcs, arc, fitting & -fitting)
        fitting &= fitting - 1
        last = taken if taken.tile < WIDE else arcs + arc.first + arc.degree - 1
        while taken <= last:
            after, points = at + 1, 0
            beyond = pass_through(walk, taken, &after, &points)
            if beyond != NULL and may_end(walk, beyond, after) and (
                taken.tile < WIDE or not walk.crossed >> at & 1
                or fills_gap(&walk.search.position, walk.line, at, taken.tile)
            ):
                walk.tiles[move.count] = taken.tile
                if walk.counts[taken.tile]:
                    lay(walk, move, at, taken.tile, points, beyond, after)
                if walk.counts[0]:
                    lay(walk, move, at, 0, points, beyond, after)
            taken += 1


cdef void walk_line(Search* search, const Hand* hand, int rack, int line) noexcept nogil:
    cdef Walk walk
    cdef Partial move
    cdef const Arc* arc
    cdef const Line* marks = &search.position.lines[line]
    cdef uint32_t connecting = marks.filled | marks.anchors, usable = 0, open_squares
    cdef uint64_t held = 0
    cdef int kind, start, at, count, reach
    walk.search, walk.hand, walk.line = search, hand, line
    walk.squares = squares_of(&search.position, line)
    walk.length = line_size(search.position.rules, line)
    walk.filled, walk.crossed = marks.filled, marks.crossed
    walk.tiles_held = count_bits(hand.bits[rack])
    memset(walk.counts, 0, search.position.tile_count + 1)
    for kind in range(hand.kinds):
        walk.counts[hand.tiles[kind]] = count_in(hand, rack, kind)
        if walk.counts[hand.tiles[kind]]:
            held |= tile_bit(hand.tiles[kind])
    for at in range(walk.length + 1):
        walk.fitting[at] = walk.squares[at].cross_check & (~0ULL if walk.counts[0] else held)
        usable |= <uint32_t>(walk.fitting[at] != 0) << at
    usable &= ~walk.filled
    for start in range(walk.length - 1):
        if walk.filled << 1 >> start & 1 or not connecting >> start:
            continue
        # A word from here stops where the rack runs out, or at a square that none of it fits.
        open_squares = ~walk.filled >> start << start
        for count in range(walk.tiles_held):
            if not open_squares & -open_squares & usable:
                break
            open_squares &= open_squares - 1
        reach = lowest_bit(open_squares)
        at = max(start + lowest_bit(connecting >> start), start + 1)
        walk.ends = ~walk.filled & ((2u << reach) - 1) & ~((2u << at) - 1)
        if not walk.ends:
            continue
        move = Partial(0, 1, 0, held, 0, 0, 0, 0)
        at = start
        arc = pass_through(&walk, search.position.root, &at, &move.word_points)
        if arc != NULL and at < reach:
            extend(&walk, &move, arc, at)
