# Between a `Play` and the `Move` that Python sees.

cdef extern from "Python.h":
    object allocate_object "PyType_GenericAlloc"(PyTypeObject* kind, Py_ssize_t items)

cdef tuple MOVE_FIELDS = ("square", "word", "score", "is_bingo", "_tiles", "_blanks")
cdef list SQUARE_NAMES = [None] * (2 * MAX_SIDE * MAX_SIDE)  # each made when it is first wanted


cdef str name_square(int row, int column, bint down):
    cdef int place = (row * MAX_SIDE + column) * 2 + down
    if SQUARE_NAMES[place] is None:
        letter = chr(ord("A") + column)
        SQUARE_NAMES[place] = f"{letter}{row + 1}" if down else f"{row + 1}{letter}"
    return <str>SQUARE_NAMES[place]


cdef bint read_start(const Rules* rules, str square, Play* play) except -1:
    """Set the line and start, and say whether this is how a Move names a square of the board."""
    cdef int row = 0, column = -1
    cdef Py_UCS4 character
    if not 2 <= len(square) <= 3:
        return False
    for character in square:
        if "0" <= character <= "9":
            row = 10 * row + <int>character - ord("0")
        else:
            column = <int>character - ord("A")
    row -= 1
    cdef bint down = square[0] > "9"
    if not (0 <= row < rules.rows and 0 <= column < rules.columns):
        return False
    play.line, play.start = (rules.rows + column, row) if down else (row, column)
    return square == name_square(row, column, down)


cdef object new_move(
    Scoring scoring, str square, const uint16_t* cells, int length, uint32_t placed, score
):
    """The record is frozen, and filling its slots is much quicker than calling its class."""
    cdef list spelled = [scoring._spellings[cells[i]] for i in range(length)]
    cdef list tiles = [""] * length
    cdef uint32_t blanks = 0
    cdef int i
    for i in range(length):
        if placed >> i & 1:
            tiles[i] = scoring._spellings[tile_of(cells[i])]
            blanks |= <uint32_t>(cells[i] >= BLANK_FLAG) << i
    is_bingo = count_bits(placed) == scoring.rules.rack_size
    values = (square, "".join(spelled), score, is_bingo, tuple(tiles), blanks)
    move = allocate_object(<PyTypeObject*>scoring._move_class, 0)
    for i in range(len(MOVE_FIELDS)):
        PyObject_GenericSetAttr(move, MOVE_FIELDS[i], values[i])
    return move


cdef inline void spell_cells(const Position* position, const Play* play, uint16_t* cells) noexcept:
    """The cells of a play's word, in which the blanks played through show too."""
    cdef const Square* squares = squares_of(position, play.line) + play.start
    cdef int i
    for i in range(play.length):
        cells[i] = cell_played(play, i) if play.placed >> i & 1 else squares[i].cell


cdef inline (int, int, bint) start_of(const Rules* rules, const Play* play) noexcept:
    """The row, column and direction."""
    if is_down(rules, play.line):
        return play.start, play.line - rules.rows, True
    return play.line, play.start, False


cdef object move_of(BoardState state, const Play* play):
    cdef uint16_t cells[MAX_SIDE]
    row, column, down = start_of(state.position.rules, play)
    spell_cells(state.position, play, cells)
    return new_move(
        state.scoring, name_square(row, column, down), cells, play.length, play.placed, play.score
    )


cdef tuple tiles_of(BoardState state, const SortedRack* rack, uint32_t mask):
    """Some of a rack's tiles, in alphabet order with the blanks last."""
    cdef list tiles = []
    cdef int i, blanks = 0
    for i in range(rack.size):
        if mask >> i & 1 and rack.tiles[i]:
            tiles.append(state.codec.alphabet[rack.tiles[i] - 1])
        elif mask >> i & 1:
            blanks += 1
    for i in range(blanks):
        tiles.append("?")
    return tuple(tiles)


cdef bint read_placement(BoardState state, move, Play* play) except -1:
    """Fill in a Move's word and place, and say whether they agree with the tiles on the board."""
    cdef const Rules* rules = state.position.rules
    square, tiles = move.square, move._tiles
    memset(play, 0, sizeof(Play))
    if type(square) is not str or type(tiles) is not tuple or not read_start(rules, square, play):
        return False
    cdef int i, cell, length = min(len(<tuple>tiles), MAX_SIDE + 1)
    if play.start + length > line_size(rules, play.line):
        return False
    cdef const Square* squares = squares_of(state.position, play.line) + play.start
    for i in range(length):
        tile, cell = (<tuple>tiles)[i], squares[i].cell
        if cell and tile != "" or not cell and tile not in state.codec.numbers:
            return False
        play.tiles[i] = tile_of(cell) if cell else state.codec.numbers[tile]
        play.placed |= <uint32_t>(cell == 0) << i
    play.length, play.blanks = length, move._blanks & play.placed
    return 0 < count_bits(play.placed) <= rules.rack_size


cdef bint read_cells(const Position* position, start, list cells, Play* play) except -1:
    """As `read_placement`, for a typed word, in which 0 stands for any tile played through."""
    cdef const Rules* rules = position.rules
    cdef int row, column, i, cell, lying, length = min(len(cells), MAX_SIDE + 1)
    row, column, down = start
    memset(play, 0, sizeof(Play))
    if not (0 <= row < rules.rows and 0 <= column < rules.columns):
        return False
    play.line, play.start = (rules.rows + column, row) if down else (row, column)
    if play.start + length > line_size(rules, play.line):
        return False
    play.length = length
    for i in range(length):
        cell, lying = cells[i], squares_of(position, play.line)[play.start + i].cell
        play.tiles[i] = tile_of(lying or cell)
        if not play.tiles[i] or cell and tile_of(cell) != play.tiles[i]:
            return False
        play.placed |= <uint32_t>(lying == 0) << i
        play.blanks |= <uint32_t>(lying == 0 and cell >= BLANK_FLAG) << i
    return True


cdef bint is_legal(const Position* position, const Play* play) noexcept nogil:
    cdef const Line* marks = position.lines + play.line
    cdef const Square* squares = squares_of(position, play.line) + play.start
    cdef uint32_t covered = span_bits(play.start, play.start + play.length)
    cdef uint32_t beside = (covered << 1 | covered >> 1) & ~covered
    cdef const Arc* arc = follow(position.arcs, position.root, play.tiles, play.length)
    cdef int i
    for i in range(play.length):
        if not squares[i].cross_check & tile_bit(play.tiles[i]):
            return False
    return (
        play.length > 1 and arc != NULL and ends_word(arc)
        and covered & anchors_or_start(position, play.line) != 0 and not beside & marks.filled
        and count_bits(play.placed) <= position.rules.rack_size
        and wide_tiles_fit(position, play.line, play.start, play.length, play.tiles)
    )


cdef inline uint32_t anchors_or_start(const Position* position, int line) noexcept nogil:
    """A symmetric board lists only the opening moves across, but allows those down too."""
    cdef const Rules* rules = position.rules
    if not position.placed and line == rules.rows + rules.start[1]:
        return 1u << rules.start[0]
    return position.lines[line].anchors


cdef int64_t score_of(const Position* position, Play* play) noexcept nogil:
    cdef int64_t multiplier
    return score_play(position, play, &multiplier)


cdef int leave_after(const SortedRack* rack, const Play* play) noexcept nogil:
    """The mask of the tiles that stay, or -1 if the rack lacks one that the play needs."""
    cdef int i, at, tile, leave = span_bits(0, rack.size)
    for i in range(play.length):
        if play.placed >> i & 1:
            tile, at = 0 if play.blanks >> i & 1 else play.tiles[i], 0
            while at < rack.size and not (leave >> at & 1 and rack.tiles[at] == tile):
                at += 1
            if at == rack.size:
                return -1
            leave ^= 1 << at
    return leave


@cython.final
cdef class MoveList:
    """Every move of a rack, highest score first. It never changes once it is finished."""

    cdef BoardState state
    cdef Listing listing

    def __dealloc__(self):
        free(self.listing.placements)
        free(self.listing.moves)

    def __len__(self):
        return self.listing.count

    def move(self, size_t index):
        cdef Play play
        if index >= self.listing.count:
            raise IndexError("move index out of range")
        cdef Entry entry = self.listing.moves[index]
        placement_of(&play)[0] = self.listing.placements[entry.placement]
        cdef uint32_t empty = ~self.state.position.lines[play.line].filled
        play.placed = empty >> play.start & span_bits(0, play.length)
        play.score, play.blanks = entry.key, entry.blanks
        return move_of(self.state, &play)
