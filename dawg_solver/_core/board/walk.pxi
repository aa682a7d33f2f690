# The finder that walks the DAWG: `walk_board`, which serves every question.
#
# From each square where a word could start, it knows the squares where it could end. The tiles laid
# before the first one on the board are a left part, picked from the rack's table; from there on it
# follows the DAWG, and leaves any arc with no word of a wanted length below it. Once the ranker
# has a floor, an end is wanted only if a bound on its key reaches that.
#
# Needs position.pxi, search.pxi and scoring.pxi.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..base.platform cimport count_bits, lowest_bit
from ..graph.graph cimport WIDE, Arc, child, child_at_bit, ends_word, tile_bit


# Where in a line a word may lie, and the most that it could earn there.

ctypedef struct LineView:  # a line as one rack sees it
    uint32_t dead  # no tile of the rack may lie here
    int32_t dearest[MAX_SIDE + 1]  # the highest value among those that may


cdef inline void view_line(const Search* search, int line, LineView* view) noexcept nogil:
    cdef const Line* marks = search.position.lines + line
    cdef const Square* squares = squares_of(search.position, line)
    cdef uint64_t cross_check
    cdef uint32_t crossed = marks.crossed & ~marks.dead
    cdef int i, at, tile, dearest
    view.dead = marks.dead
    for at in range(MAX_SIDE + 1):
        view.dearest[at] = <int32_t>search.top_sums[1]
    while crossed:
        at = lowest_bit(crossed)
        crossed = without_lowest(crossed)
        cross_check, dearest = squares[at].cross_check, 0
        for i in range(search.blanks, search.rack.size):
            tile = search.rack.tiles[i]
            dearest = max(dearest, search.rules.values[tile] * (cross_check & tile_bit(tile) != 0))
        view.dearest[at] = dearest
        view.dead |= <uint32_t>(cross_check & search.playable == 0) << at


cdef inline uint32_t legal_starts(const Search* search, int line, uint32_t dead) noexcept nogil:
    """Where a word may start and still reach an anchor."""
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t after_a_tile = marks.filled << 1, within_reach = marks.filled
    cdef int distance
    for distance in range(search.rack.size):
        within_reach |= marks.anchors >> distance
    return within_reach & ~after_a_tile & ~dead


cdef inline uint32_t legal_ends(
    const Search* search, int line, int start, uint32_t dead
) noexcept nogil:
    """Where a word from `start` may stop, going by the shape of the board alone. Bit n stands for
    stopping just before square n, which must be empty: the k-th empty square follows k - 1 tiles.
    """
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t ahead = ~span_bits(0, start), empty = ~marks.filled & ahead
    cdef uint32_t enough_tiles = without_lowest(empty), too_many_tiles = enough_tiles
    cdef int _tile
    for _tile in range(search.rack.size):
        too_many_tiles = without_lowest(too_many_tiles)
    for _tile in range(1, search.least_tiles):
        enough_tiles = without_lowest(enough_tiles)
    cdef int first_dead = lowest_bit(dead & ahead)
    cdef int first_anchor = lowest_bit((marks.anchors | dead) & ahead)
    cdef uint32_t short_of_dead = span_bits(0, first_dead + 1)
    cdef uint32_t past_an_anchor = ~span_bits(0, first_anchor + 1)
    cdef uint32_t two_letters = ~span_bits(0, start + 2)
    cdef uint32_t ends = enough_tiles & ~too_many_tiles & short_of_dead
    if is_down(search.rules, line) and marks.crossed & only_lowest(empty):
        ends &= ~only_lowest(without_lowest(empty))  # a lone tile counts as across, if it can
    return ends & past_an_anchor & two_letters


ctypedef struct Tally:  # of the squares of a span, with the dearest tile that fits on each
    int placed
    int64_t multiplier  # of the word
    int64_t lying  # the points of the tiles played through
    int64_t dearest  # those of the tiles placed
    int64_t premiums  # what letter premiums add to these
    int64_t crosses  # the cross-words' scores


cdef inline void add_square(
    Tally* tally, const Square* square, int64_t dearest, bint crossed
) noexcept nogil:
    if square.cell:
        tally.lying += square.points
        return
    tally.placed += 1
    tally.multiplier *= square.word
    tally.dearest += dearest
    tally.premiums += dearest * (square.letter - 1)
    tally.crosses += (square.points + dearest * square.letter) * square.word * crossed


cdef inline int64_t bonus_for(const Search* search, int placed) noexcept nogil:
    return search.rules.bonus * (placed == search.rules.rack_size)


cdef inline int64_t bound_on_key(const Search* search, const Tally* tally) noexcept nogil:
    cdef int64_t tiles = min(tally.dearest, search.top_sums[tally.placed])
    cdef int64_t score = (tiles + tally.premiums + tally.lying) * tally.multiplier + tally.crosses
    score += bonus_for(search, tally.placed)
    return score * search.scale + search.best_leaves[tally.placed]


# Turns a row of bits for each of 64 things into a row of things for each of 64 bits.

cdef inline void swap_corners(uint64_t* rows, int side, uint64_t low) noexcept nogil:
    cdef uint64_t change
    cdef int pair, i
    for pair in range(32 // side):
        for i in range(2 * side * pair, 2 * side * pair + side):
            change = (rows[i] >> side ^ rows[i + side]) & low
            rows[i] ^= change << side
            rows[i + side] ^= change


cdef void transpose(uint64_t* rows) noexcept nogil:
    """Mirror 64 by 64 bits about the diagonal, by swapping the corners of ever smaller squares."""
    swap_corners(rows, 32, 0x00000000FFFFFFFFULL)
    swap_corners(rows, 16, 0x0000FFFF0000FFFFULL)
    swap_corners(rows, 8, 0x00FF00FF00FF00FFULL)
    swap_corners(rows, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_corners(rows, 2, 0x3333333333333333ULL)
    swap_corners(rows, 1, 0x5555555555555555ULL)


# Every beginning of a word that a rack can spell, found once and shared by all places on the board.
#
# The parts of each length lie in blocks of 64. Beside each block are rows of bits, one bit a part,
# so that a few ANDs and ORs pick the parts that suit a place.
#
#     row 0                        the part is a word
#     row t, up to 63              tile bit t can follow it
#     row 64 + i * tile_bits + t   its tile i has bit t

cdef inline uint64_t playable(Remaining remaining) noexcept nogil:
    return remaining.tiles | (<uint64_t>0 - (remaining.blanks != 0))


cdef inline bint spend(Remaining* remaining, int tile, uint32_t copies) noexcept nogil:
    """Take the tile, or else a blank, and say whether either was there."""
    cdef uint32_t held = remaining.real & copies
    cdef bint was_last = without_lowest(held) == 0
    if held:
        remaining.real ^= only_lowest(held)
        remaining.tiles ^= tile_bit(tile) * (was_last & (tile < WIDE))
        return True
    if not remaining.blanks:
        return False
    remaining.blanks -= 1
    return True


cdef inline const Arc* next_option(
    const Arc* arcs, const Arc* arc, uint64_t* options, const Arc* previous
) noexcept nogil:
    """The next arc after `arc` whose bit is in `options`, which loses the bits that are done."""
    cdef uint64_t bit = options[0] & (~options[0] + 1)
    cdef const Arc* found = child_at_bit(arcs, arc, bit)
    if bit == tile_bit(WIDE):
        if previous != NULL and previous >= found:
            found = previous + 1
        if found + 1 < arcs + arc.first + arc.degree:
            return found
    options[0] ^= bit
    return found


cdef inline uint64_t keep_fitting(
    const Search* search, uint64_t parts, const uint64_t* rows, uint32_t crossed
) noexcept nogil:
    """Those `parts` of a block that make valid cross-words when laid from the start square."""
    cdef const uint64_t* holding
    cdef uint64_t fits, allowed
    cdef int at
    while crossed and parts:
        at = lowest_bit(crossed)
        crossed = without_lowest(crossed)
        holding = rows + 64 + at * search.tile_bits
        fits = search.squares[search.start + at].cross_check & search.playable
        allowed = 0
        while fits:
            allowed |= holding[lowest_bit(fits)]
            fits &= fits - 1
        parts &= allowed
    return parts


cdef bint find_left_parts(Search* search) noexcept nogil:
    cdef LeftParts* empty = search.left_parts
    cdef Remaining rack = Remaining(0, search.whole ^ search.copies[0], search.blanks)
    cdef int i, length
    for i in range(search.blanks, search.rack.size):
        rack.tiles |= tile_bit(search.rack.tiles[i])
    if not make_room(search, <void**>&empty.parts, &empty.part_room, 1, sizeof(LeftPart)):
        return False
    memset(empty.parts, 0, sizeof(LeftPart))
    empty.parts.arc, empty.parts.remaining, empty.count = search.position.root[0], rack, 1
    search.tile_bits = min(search.position.tile_count, <int>WIDE) + 1
    search.left_part_total = 0
    for length in range(search.rack.size + 1):
        if length and not lengthen_parts(search, length) or not index_parts(search, length):
            return False
    return True


cdef bint lengthen_parts(Search* search, int length) noexcept nogil:
    """Make the parts of this length from those one tile shorter."""
    cdef const LeftParts* shorter = search.left_parts + length - 1
    cdef LeftParts* longer = search.left_parts + length
    cdef const Arc* arcs = search.position.arcs
    cdef const LeftPart* stem
    cdef const Arc* arc
    cdef LeftPart* part
    cdef uint64_t options
    cdef size_t room = 1
    cdef int i
    for i in range(shorter.count):
        room += most_followers(shorter.parts + i)
    search.left_part_total += room
    if search.left_part_total > MAX_LEFT_PARTS:
        search.outcome = TOO_MANY_LEFT_PARTS
    if halted(search, <int>min(room, <size_t>MAX_LEFT_PARTS)) or not make_room(
        search, <void**>&longer.parts, &longer.part_room, room, sizeof(LeftPart)
    ):
        return False
    part = longer.parts
    for i in range(shorter.count):
        stem = shorter.parts + i
        options = stem.arc.mask & playable(stem.remaining)
        arc = NULL
        while options:
            arc = next_option(arcs, &stem.arc, &options, arc)
            part[0] = stem[0]
            part.arc = arc[0]
            part.tiles[length - 1] = arc.tile
            part += spend(&part.remaining, arc.tile, search.copies[arc.tile])
    longer.count = <int>(part - longer.parts)
    return True


cdef inline int most_followers(const LeftPart* part) noexcept nogil:
    cdef uint64_t options = part.arc.mask & playable(part.remaining)
    return part.arc.degree if options & tile_bit(WIDE) else count_bits(options)


cdef bint index_parts(Search* search, int length) noexcept nogil:
    cdef LeftParts* table = search.left_parts + length
    cdef int block, blocks = (table.count + 63) // 64
    table.stride = 64 + length * search.tile_bits
    cdef size_t rows = <size_t>blocks * table.stride
    if not make_room(search, <void**>&table.rows, &table.row_room, rows, sizeof(uint64_t)):
        return False
    memset(table.rows, 0, rows * sizeof(uint64_t))
    for block in range(blocks):
        index_block(
            table.parts + 64 * block, min(64, table.count - 64 * block), length, search.tile_bits,
            table.rows + <size_t>block * table.stride
        )
    return True


cdef void index_block(
    const LeftPart* parts, int count, int length, int tile_bits, uint64_t* rows
) noexcept nogil:
    cdef uint64_t* holding
    cdef int i, at
    for i in range(count):
        rows[i] = parts[i].arc.mask | ends_word(&parts[i].arc)
    transpose(rows)
    for at in range(length):
        holding = rows + 64 + at * tile_bits
        for i in range(count):
            holding[min(<int>parts[i].tiles[at], <int>WIDE)] |= <uint64_t>1 << i


# The walk itself.

cdef void walk_board(Search* search) noexcept nogil:
    cdef const BoardRules* rules = search.rules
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
        if search.ends and search.ranker.floor != NO_FLOOR:
            search.ends &= promising_ends(search, &view)
        if search.ends:
            walk_from_start(search)


cdef inline uint32_t promising_ends(const Search* search, const LineView* view) noexcept nogil:
    """The ends where a play might reach the ranker's floor."""
    cdef uint32_t promising = 0, crossed = search.position.lines[search.line].crossed
    cdef Tally tally = Tally(0, 1, 0, 0, 0, 0)
    cdef int at = search.start
    while search.ends >> at > 1:
        add_square(&tally, search.squares + at, view.dearest[at], crossed >> at & 1)
        at += 1
        promising |= <uint32_t>(bound_on_key(search, &tally) >= search.ranker.floor) << at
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
