# What a rack can place, found one line at a time and remembered.
#
# Most of a player's moves are still legal two plies later, since a move changes few lines. So the
# options of a rack on a line are kept under the line's key, and a position only looks them up.
# Those of a smaller rack are picked from those of the widest rack that has walked the line.
#
# `gather` gives all that a side can place, and `find_option` one move by its tag.
# Needs endgame_position.pxi.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from ..base.platform cimport count_bits, lowest_bit, prefetch
from ..board.engine cimport (
    BLANK_FLAG, MAX_HAND, MAX_SIDE, BoardRules, Line, Square, fills_gap, lengths_below, line_size,
    squares_of, tile_of,
)
from ..graph.graph cimport WIDE, Arc, child, child_at_bit, ends_word, tile_bit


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
    cdef const BoardRules* rules = search.position.rules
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


# Remembering the options of each line.

cdef enum:
    KNOWN_LINES = 1 << 18  # a power of two
    RECENT_RACKS = 256  # likewise; for both sides together
    OPTIONS_KEPT = 1 << 19
    SHORTEST_ERA = 100  # positions. A search that drops its options sooner gets more room

ctypedef struct Viewpoint:  # of one side, with the rack that it holds now
    uint64_t key
    LineOptions* recent  # by line: what was last looked up for this rack
    int side
    bint barring  # the barred moves are left out


cdef uint64_t shape(const Option* option) noexcept nogil:
    """A key that moves share if they differ only in where a blank lies."""
    cdef uint64_t key = mixed(<uint64_t>option.placed << 32 | option.part << 8 | option.line)
    cdef int i
    for i in range(count_bits(option.placed)):
        key = mixed(key ^ option.tiles[i])
    return key if option.placed else 0


cdef bint is_barred(const Search* search, const Option* option) noexcept nogil:
    """Ask only while some move is."""
    cdef uint64_t key = shape(option)
    cdef int half, first = 0, count = search.barred_count
    while count > 1:
        half = count // 2
        first += half * (search.barred[first + half] <= key)
        count -= half
    return search.barred[first] == key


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


cdef inline void sum_up(
    const Search* search, size_t first, size_t kept, LineOptions* found
) noexcept nogil:
    """Describe the options from `first` on, of which `kept` keep a tile."""
    found.first, found.count, found.outs = first, kept, search.option_count - first - kept
    found.best_gain = search.options[first].gain if kept else 0
    found.best_out = search.options[first + kept].score if found.outs else -1


cdef void list_line(Search* search, const Hand* hand, LineOptions* found) noexcept nogil:
    """Walk the line that `found` names, with its rack."""
    cdef size_t first = search.option_count, i, kept = first
    walk_line(search, hand, found.rack, found.line)
    for i in range(first, search.option_count):
        if search.options[i].part != found.rack:
            search.options[kept], search.options[i] = search.options[i], search.options[kept]
            kept += 1
    if search.option_count > first + 1:
        sort_options(search.options + first, kept - first)
        sort_options(search.options + kept, search.option_count - kept)
    sum_up(search, first, kept - first, found)


cdef void narrow(Search* search, const Hand* hand, bint barring, LineOptions* found) noexcept nogil:
    """Copy, of the options of a rack as wide or wider, those that the hand has."""
    cdef uint32_t lacking = ~hand.bits[hand.rack], i, end = found.first + found.count
    cdef size_t first = search.option_count, kept
    cdef const Option* option
    if found.rack == hand.rack:
        end += found.outs
    if not has_room_for(search, end - found.first):
        end = found.first
    for i in range(found.first, end):
        option = search.options + i
        if not hand.bits[option.part] & lacking and option.part != hand.rack:
            keep(search, option, barring)
    kept = search.option_count - first
    for i in range(found.first, end):
        if search.options[i].part == hand.rack:
            keep(search, search.options + i, barring)
    found.rack = hand.rack
    sum_up(search, first, kept, found)


cdef inline void keep(Search* search, const Option* option, bint barring) noexcept nogil:
    if not (barring and is_barred(search, option)):
        search.options[search.option_count] = option[0]
        search.option_count += 1


cdef inline uint64_t rack_key(const Search* search, int side, int rack) noexcept nogil:
    return mixed(search.era << 32 | rack << 1 | side)


cdef inline uint64_t line_key(
    const Search* search, int side, int line, uint64_t rack
) noexcept nogil:
    """`rack` is a `rack_key`."""
    return search.line_keys[line][side] ^ rack * (2 * line + 1)


cdef inline LineOptions* known_line(const Search* search, uint64_t key) noexcept nogil:
    return search.known_lines + (key >> 32 & search.known_line_count - 1)


cdef void find_line(
    Search* search, int side, int line, uint64_t key, bint barring, LineOptions* found
) noexcept nogil:
    """Take the options from the widest rack, which first grows to hold this one if it must."""
    cdef const Hand* hand = &search.hands[side]
    cdef uint64_t widest_key = line_key(search, side, line, rack_key(search, side, 0))
    cdef LineOptions* widest = known_line(search, widest_key)
    if widest.key != widest_key or hand.bits[hand.rack] & ~hand.bits[widest.rack]:
        widest.rack = joined(hand, hand.rack, widest.rack if widest.key == widest_key else 0)
        widest.line = line
        list_line(search, hand, widest)
        widest.key = 0 if search.stop else widest_key
    found[0] = widest[0]
    if found.count | found.outs and (found.rack != hand.rack or barring):
        narrow(search, hand, barring, found)
    found.key = 0 if search.stop else key


cdef inline Viewpoint viewpoint(const Search* search, int side, bint is_first_ply) noexcept nogil:
    cdef int rack = search.hands[side].rack
    cdef bint barring = is_first_ply and search.barred_count
    return Viewpoint(
        rack_key(search, side, rack) ^ (search.barred_key if barring else 0),
        search.recent_lines + ((2 * rack + side) & (RECENT_RACKS - 1)) * search.line_count,
        side, barring,
    )


cdef inline const LineOptions* line_options(
    Search* search, const Viewpoint* view, int line
) noexcept nogil:
    """The options on a line, valid until the next call."""
    cdef uint64_t key = line_key(search, view.side, line, view.key)
    cdef LineOptions* found = view.recent + line
    cdef LineOptions* known
    if found.key != key:
        known = known_line(search, key)
        if known.key == key:
            found[0] = known[0]
        else:
            find_line(search, view.side, line, key, view.barring, found)
            if found.count:  # else it is as quickly found again
                known[0] = found[0]
    return found


cdef void gather(
    Search* search, int side, bint is_first_ply, int32_t enough, Options* options
) noexcept nogil:
    """List the lines that have options, or only as far as an out that scores `enough`."""
    cdef Viewpoint view = viewpoint(search, side, is_first_ply)
    cdef const LineOptions* found
    cdef uint64_t changed = 0, key
    cdef int line
    options.count = 0
    for line in range(search.line_count):
        found, key = view.recent + line, line_key(search, side, line, view.key)
        if found.key == key:
            options.lines[options.count] = found[0]
            options.count += found.count | found.outs != 0
        else:
            changed |= 1ULL << line
            prefetch(known_line(search, key))
            prefetch(known_line(search, line_key(search, side, line, rack_key(search, side, 0))))
    for line in range(options.count):
        if options.lines[line].best_out >= enough:
            return
    while changed:
        found = line_options(search, &view, lowest_bit(changed))
        changed &= changed - 1
        options.lines[options.count] = found[0]
        options.count += found.count | found.outs != 0
        if found.best_out >= enough:
            return


cdef bint can_stall(Search* search, int side) noexcept nogil:
    """Whether a side can keep a tile and score nothing. Such a move is the last of its line."""
    cdef Viewpoint view = viewpoint(search, side, False)
    cdef const LineOptions* found
    cdef int line
    for line in range(search.line_count if search.free_tiles else 0):
        found = line_options(search, &view, line)
        if found.count and not search.options[found.first + found.count - 1].gain:
            return True
    return False


cdef inline void make_room_for_options(Search* search) noexcept nogil:
    """Call this only while no `Options` are in use."""
    if search.option_count <= search.options_kept:
        return
    if search.options_kept < OPTIONS_KEPT and search.work - search.era_start < SHORTEST_ERA:
        search.options_kept *= 2
    else:
        search.option_count, search.era_start = 0, search.work
        search.era += 1


cdef bint find_option(
    Search* search, int side, uint32_t tag, bint is_first_ply, Option* out
) noexcept nogil:
    """Copy the legal move that has this tag, if there is one."""
    cdef Viewpoint view = viewpoint(search, side, is_first_ply)
    cdef const LineOptions* found = line_options(search, &view, tag & 255)
    cdef uint32_t i
    for i in range(found.first, found.first + found.count + found.outs):
        if tag_of(search.options + i) == tag:
            out[0] = search.options[i]
            return True
    return False
