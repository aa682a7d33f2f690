# What a rack can place, found one line at a time and remembered.
#
# Most of a player's moves are still legal two plies later, since a move changes few lines. So the
# options of a rack on a line are kept under the line's key, and a position only looks them up.

cdef enum:
    KNOWN_LINES = 1 << 17  # a power of two
    OPTIONS_KEPT = 1 << 18  # past so many, all are dropped before the next position

ctypedef struct Walk:  # along one line, from one starting square
    Search* search
    const Hand* hand
    const Square* squares
    int line, length, start
    int anchor  # the first square that makes the word touch the board
    int tiles_held
    uint32_t filled, crossed
    uint32_t ends  # bit n: a word may stop short of square n
    bint is_first_ply
    uint8_t counts[256]  # by tile, of those still on the rack
    uint8_t tiles[MAX_HAND]

ctypedef struct Partial:  # a move as far as it has been spelled
    int64_t word_points, multiplier, cross_points
    uint64_t held  # the bits of the real tiles that may be left
    uint32_t placed, blanks
    int count, part


cdef uint64_t shape(const Option* option) noexcept nogil:
    """A key that moves share if they differ only in where a blank lies."""
    cdef uint64_t key = mixed(<uint64_t>option.placed << 32 | option.part << 8 | option.line)
    cdef int i
    for i in range(count_bits(option.placed)):
        key = mixed(key ^ option.tiles[i])
    return key if option.placed else 0


cdef bint is_barred(const Search* search, const Option* option) noexcept nogil:
    cdef uint64_t key = shape(option)
    cdef int i
    for i in range(search.barred_count):
        if search.barred[i] == key:
            return True
    return False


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
    if search.stop or search.option_count == search.option_room and not enlarge(
        search, <void**>&search.options, &search.option_room, sizeof(Option)
    ):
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
    search.option_count += not (walk.is_first_ply and is_barred(search, option))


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
    if move.count < walk.tiles_held and after < walk.length:
        walk.counts[spent] -= 1
        if not walk.counts[spent] and spent < WIDE:
            move.held &= ~tile_bit(spent)
        extend(walk, &move, arc, after)
        walk.counts[spent] += 1


cdef void extend(Walk* walk, const Partial* move, const Arc* arc, int at) noexcept nogil:
    """Try each tile on an empty square."""
    cdef const Arc* arcs = walk.search.position.arcs
    cdef uint64_t fitting = arc.mask & walk.squares[at].cross_check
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


cdef void walk_line(Search* search, const Hand* hand, int line, bint is_first_ply) noexcept nogil:
    cdef Walk walk
    cdef Partial move
    cdef const Arc* arc
    cdef const Line* marks = &search.position.lines[line]
    cdef uint32_t touching = marks.filled | marks.anchors, usable = 0, open_squares
    cdef uint64_t held = 0
    cdef int kind, start, at, count, reach
    walk.search, walk.hand, walk.line, walk.is_first_ply = search, hand, line, is_first_ply
    walk.squares = squares_of(&search.position, line)
    walk.length = line_size(search.position.rules, line)
    walk.filled, walk.crossed = marks.filled, marks.crossed
    walk.tiles_held = count_bits(hand.bits[hand.rack])
    memset(walk.counts, 0, search.position.tile_count + 1)
    for kind in range(hand.kinds):
        walk.counts[hand.tiles[kind]] = count_in(hand, hand.rack, kind)
        if walk.counts[hand.tiles[kind]]:
            held |= tile_bit(hand.tiles[kind])
    for at in range(walk.length):
        if walk.squares[at].cross_check & held or walk.counts[0] and walk.squares[at].cross_check:
            usable |= 1u << at
    usable &= ~walk.filled
    for start in range(walk.length - 1):
        if walk.filled << 1 >> start & 1 or not touching >> start:
            continue
        # A word from here stops where the rack runs out, or at a square that none of it fits.
        open_squares = ~walk.filled >> start << start
        for count in range(walk.tiles_held):
            if not open_squares & -open_squares & usable:
                break
            open_squares &= open_squares - 1
        reach = lowest_bit(open_squares)
        at = max(start + lowest_bit(touching >> start), start + 1)
        walk.ends = ~walk.filled & ((2u << reach) - 1) & ~((2u << at) - 1)
        if not walk.ends:
            continue
        move = Partial(0, 1, 0, held, 0, 0, 0, 0)
        at = start
        arc = pass_through(&walk, search.position.root, &at, &move.word_points)
        if arc != NULL and at < reach:
            extend(&walk, &move, arc, at)


cdef int by_falling_gain(const void* one, const void* other) noexcept nogil:
    cdef const Option* a = <const Option*>one
    cdef const Option* b = <const Option*>other
    if a.gain != b.gain:
        return -1 if a.gain > b.gain else 1
    return (a.key > b.key) - (a.key < b.key)


cdef void sort_options(Option* options, size_t count) noexcept nogil:
    cdef Option moved
    cdef size_t i, at
    if count > 32:
        qsort(options, count, sizeof(Option), by_falling_gain)
        return
    for i in range(1, count):
        moved, at = options[i], i
        while at and options[at - 1].gain < moved.gain:
            options[at] = options[at - 1]
            at -= 1
        options[at] = moved


cdef void list_line(
    Search* search, const Hand* hand, int line, bint is_first_ply, LineOptions* found
) noexcept nogil:
    cdef size_t first = search.option_count, i, total, kept = 0
    cdef Option* options
    walk_line(search, hand, line, is_first_ply)
    total = search.option_count - first
    found.line, found.first, found.count, found.outs = line, first, 0, 0
    if not total:
        return
    options = search.options + first
    for i in range(total):
        if options[i].part != hand.rack:
            options[kept], options[i] = options[i], options[kept]
            kept += 1
    sort_options(options, kept)
    sort_options(options + kept, total - kept)
    found.count, found.outs = kept, total - kept
    found.best_gain = options[0].gain
    found.best_out = options[kept].score if found.outs else -1


cdef inline uint64_t rack_key(const Search* search, int side, bint is_first_ply) noexcept nogil:
    cdef uint64_t key = mixed(search.era << 32 | search.hands[side].rack << 1 | side)
    return key ^ search.barred_key if is_first_ply else key


cdef inline const LineOptions* line_options(
    Search* search, int side, int line, uint64_t rack, bint is_first_ply
) noexcept nogil:
    """The options on a line, valid until the next call. `rack` is the `rack_key`."""
    cdef uint64_t key = search.line_keys[line][side] ^ rack * (2 * line + 1)
    cdef LineOptions* found = search.known_lines + (key >> 32 & KNOWN_LINES - 1)
    if found.key != key:
        list_line(search, &search.hands[side], line, is_first_ply, found)
        found.key = 0 if search.stop else key
    return found


cdef void gather(Search* search, int side, bint is_first_ply, Options* options) noexcept nogil:
    cdef uint64_t rack = rack_key(search, side, is_first_ply)
    cdef const LineOptions* found
    cdef int line
    options.count = 0
    for line in range(search.line_count):
        found = line_options(search, side, line, rack, is_first_ply)
        options.lines[options.count] = found[0]
        options.count += found.count | found.outs != 0


cdef inline void make_room_for_options(Search* search) noexcept nogil:
    """Call this only while no `Options` are in use."""
    if search.option_count > OPTIONS_KEPT:
        search.option_count = 0
        search.era += 1


cdef bint find_option(
    Search* search, int side, uint32_t tag, bint is_first_ply, Option* out
) noexcept nogil:
    """Copy the legal move that has this tag, if there is one."""
    cdef const LineOptions* found = line_options(
        search, side, tag & 255, rack_key(search, side, is_first_ply), is_first_ply
    )
    cdef uint32_t i
    for i in range(found.first, found.first + found.count + found.outs):
        if tag_of(search.options + i) == tag:
            out[0] = search.options[i]
            return True
    return False
