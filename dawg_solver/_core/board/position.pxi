# A position: tiles, anchors and cross-checks. Every square is held twice, in its row and in its
# column, so that a search reads either as one array.
#
# To set one up, call `clear_position`, `put_tile` for each tile, and `find_anchors`. After that
# only `make` and `unmake` change it.
# Needs word_map.pxi.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..base.platform cimport count_bits, lowest_bit
from ..graph.graph cimport WIDE, Arc, child, child_at_bit, ends_word, tile_bit


cdef inline int stride_for(const BoardRules* rules) noexcept nogil:
    return max(rules.rows, rules.columns) + 1


cdef inline size_t position_bytes(const BoardRules* rules) noexcept nogil:
    """How much of a `Position` a board of this size uses."""
    cdef size_t unused = 2 * MAX_SIDE * (MAX_SIDE + 1) - line_count(rules) * stride_for(rules)
    return sizeof(Position) - unused * sizeof(Square)


cdef void copy_position(Position* target, const Position* source) noexcept nogil:
    memcpy(target, source, position_bytes(source.rules))


cdef void clear_position(Position* position) noexcept nogil:
    """Make it the empty board of its rules, but with no anchor."""
    cdef const BoardRules* rules = position.rules
    cdef Square* squares
    cdef int line, at, size, index
    position.placed, position.stride = 0, stride_for(rules)
    memset(position.lines, 0, sizeof(position.lines))
    for line in range(line_count(rules)):
        squares, size = squares_of(position, line), line_size(rules, line)
        for at in range(size):
            index = cell_index(rules, line, at)
            squares[at] = Square(~<uint64_t>0, 0, 0, rules.letter[index], rules.word[index])
        for at in range(size, position.stride):
            squares[at] = Square(0, 0, 0, 1, 1)
        position.lines[line].dead = 1u << size


cdef void find_anchors(Position* position) noexcept nogil:
    """Work out every anchor and cross-check, once the tiles of a cleared position are down."""
    cdef const BoardRules* rules = position.rules
    cdef uint32_t filled, beside_tiles
    cdef int line
    if not position.placed:
        position.lines[rules.start[0]].anchors = 1u << rules.start[1]
        if not rules.symmetric:
            position.lines[rules.rows + rules.start[1]].anchors = 1u << rules.start[0]
    for line in range(line_count(rules)):
        filled = position.lines[line].filled
        beside_tiles = (filled << 1 | filled >> 1) & ~filled & span_bits(0, line_size(rules, line))
        while beside_tiles:
            update_gap(position, line, lowest_bit(beside_tiles), NULL)
            beside_tiles = without_lowest(beside_tiles)


cdef inline Square* square_to_change(
    Position* position, int line, int at, Undo* undo
) noexcept nogil:
    cdef int place = line * position.stride + at
    if undo != NULL:
        undo.places[undo.count], undo.squares[undo.count] = place, position.squares[place]
        undo.count += 1
    return position.squares + place


cdef inline void fill_square(
    Position* position, int line, int at, int cell, Undo* undo
) noexcept nogil:
    cdef Line* marks = position.lines + line
    cdef int points = position.rules.values[cell] if cell < BLANK_FLAG else 0
    square_to_change(position, line, at, undo)[0] = Square(
        tile_bit(tile_of(cell)), points, cell, 0, 1
    )
    marks.filled |= 1u << at
    marks.anchors &= ~marks.filled
    marks.crossed &= ~marks.filled
    marks.dead &= ~marks.filled


cdef inline void put_tile(
    Position* position, int line, int at, int cell, Undo* undo
) noexcept nogil:
    cdef const BoardRules* rules = position.rules
    fill_square(position, line, at, cell, undo)
    fill_square(position, crossing_line(rules, line, at), crossing_place(rules, line), cell, undo)
    position.placed += 1


cdef inline const Arc* through_tiles(
    const Arc* arcs, const Arc* arc, const Square* square, const Square* end
) noexcept nogil:
    """The arc that the tiles on these squares lead to, or NULL."""
    while square < end and arc != NULL:
        arc = child(arcs, arc, tile_of(square.cell))
        square += 1
    return arc


cdef inline bint completes(
    const Arc* arcs, const Arc* arc, const Square* square, const Square* end
) noexcept nogil:
    arc = through_tiles(arcs, arc, square, end)
    return arc != NULL and ends_word(arc)


cdef uint64_t tiles_for_gap(
    const Position* position, const Square* squares, int first, int gap, int end
) noexcept nogil:
    """The tiles that make a word of the squares from `first` to `end`. The bit that the tiles of
    a wide alphabet share is left for `fills_gap` to judge."""
    cdef const Arc* before = through_tiles(
        position.arcs, position.root, squares + first, squares + gap
    )
    if before == NULL:
        return 0
    cdef const Arc* arc = position.arcs + before.first
    cdef uint64_t shared = before.mask & tile_bit(WIDE), likely = 0, bit, tiles
    cdef uint64_t next_tile = squares[gap + 1].cross_check
    cdef int i, rest = end - gap - 1
    for i in range(count_bits(before.mask ^ shared)):
        bit = (lengths_below(arc + i) >> rest & 1) & ((rest == 0) | (arc[i].mask & next_tile != 0))
        likely |= bit << arc[i].tile
    tiles = likely | shared
    while likely and rest:
        bit = likely & (~likely + 1)
        likely ^= bit
        arc = child_at_bit(position.arcs, before, bit)
        tiles ^= bit * (not completes(position.arcs, arc, squares + gap + 1, squares + end))
    return tiles


cdef inline uint64_t cross_check_for(
    const Position* position, const Square* squares, int first, int gap, int end
) noexcept nogil:
    cdef const MapTables* tables = <const MapTables*>position.word_map
    if tables == NULL or end - first > 2:
        return tiles_for_gap(position, squares, first, gap, end)
    if first == gap:
        return tables.before_lone[tile_of(squares[gap + 1].cell)]
    return tables.after_lone[tile_of(squares[first].cell)]


cdef bint fills_gap(const Position* position, int line, int at, int tile) noexcept nogil:
    cdef int other = crossing_line(position.rules, line, at)
    cdef int gap = crossing_place(position.rules, line)
    cdef const Square* squares = squares_of(position, other)
    cdef uint32_t filled = position.lines[other].filled
    cdef const Arc* arc = through_tiles(
        position.arcs, position.root, squares + run_start(filled, gap), squares + gap
    )
    if arc != NULL:
        arc = child(position.arcs, arc, tile)
    return completes(position.arcs, arc, squares + gap + 1, squares + run_end(filled, gap + 1))


cdef void update_gap(Position* position, int line, int gap, Undo* undo) noexcept nogil:
    """An empty square has tiles beside it in this line. Tell the line that crosses there."""
    cdef const Square* squares = squares_of(position, line)
    cdef uint32_t filled = position.lines[line].filled
    cdef int i, points = 0, first = run_start(filled, gap), end = run_end(filled, gap + 1)
    cdef int other = crossing_line(position.rules, line, gap)
    cdef int at = crossing_place(position.rules, line)
    cdef Square* square = square_to_change(position, other, at, undo)
    cdef Line* marks = position.lines + other
    for i in range(first, end):
        points += squares[i].points
    square.points = points - squares[gap].points
    square.cross_check = cross_check_for(position, squares, first, gap, end)
    position.lines[line].anchors |= 1u << gap
    marks.anchors |= 1u << at
    marks.crossed |= 1u << at
    marks.dead = marks.dead & ~(1u << at) | <uint32_t>(square.cross_check == 0) << at


cdef inline void update_ends(Position* position, int line, int at, Undo* undo) noexcept nogil:
    """Update the squares before and after the run of tiles that covers a square."""
    cdef uint32_t filled = position.lines[line].filled
    cdef int first = run_start(filled, at), end = run_end(filled, at)
    if first:
        update_gap(position, line, first - 1, undo)
    if end < line_size(position.rules, line):
        update_gap(position, line, end, undo)


cdef inline int cell_played(const Play* play, int i) noexcept nogil:
    return play.tiles[i] + BLANK_FLAG * (play.blanks >> i & 1)


cdef void make(Position* position, const Play* play, Undo* undo) noexcept nogil:
    cdef const BoardRules* rules = position.rules
    cdef uint32_t placed = play.placed
    cdef int i, at
    if undo != NULL:
        undo.count, undo.placed = 0, position.placed
        memcpy(undo.lines, position.lines, line_count(rules) * sizeof(Line))
    while placed:
        i = lowest_bit(placed)
        placed = without_lowest(placed)
        at = play.start + i
        put_tile(position, play.line, at, cell_played(play, i), undo)
        update_ends(
            position, crossing_line(rules, play.line, at), crossing_place(rules, play.line), undo
        )
    if play.placed:
        update_ends(position, play.line, play.start, undo)


cdef void unmake(Position* position, const Undo* undo) noexcept nogil:
    cdef int i
    for i in range(undo.count - 1, -1, -1):
        position.squares[undo.places[i]] = undo.squares[i]
    memcpy(position.lines, undo.lines, line_count(position.rules) * sizeof(Line))
    position.placed = undo.placed
