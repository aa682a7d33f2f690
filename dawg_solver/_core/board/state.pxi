# The position that a board carries, and the questions that the board asks of it.

cdef BoardState new_state(Index index, Codec codec, Scoring scoring):
    """Its position is yet to be filled in."""
    cdef BoardState state = BoardState.__new__(BoardState)
    state.index, state.graph, state.codec = index, index._graph, codec
    state.scoring = scoring
    state.position = <Position*>malloc(position_bytes(&scoring.rules))
    if state.position == NULL:
        raise MemoryError()
    return state


def state_of(Index index not None, Codec codec not None, Scoring scoring not None, str cells):
    cdef Graph graph = index._graph
    cdef const Rules* rules = &scoring.rules
    if cells is not None and len(cells) != rules.rows * rules.columns:
        raise ValueError("the cells do not match the layout")
    cdef BoardState state = new_state(index, codec, scoring)
    cdef Position* position = state.position
    cdef int i, cell
    position.rules, position.arcs, position.root = rules, graph.arcs, &graph.root
    position.word_map, position.tile_count = NULL, graph.tile_count
    use_word_map(state, 0)
    clear_position(position)
    for i in range(0 if cells is None else len(cells)):
        cell = <Py_UCS4>cells[i]
        if cell and not (cell < 2 * BLANK_FLAG and 0 < tile_of(cell) <= graph.tile_count):
            raise ValueError("a cell holds no tile of the lexicon")
        if cell:
            put_tile(position, i // rules.columns, i % rules.columns, cell, NULL)
    find_anchors(position)
    return state


@cython.final
cdef class BoardState:
    def __init__(self):
        raise TypeError("use state_of")

    def __dealloc__(self):
        free(self.position)

    @property
    def placed(self):
        return self.position.placed

    def cell(self, int row, int column):
        cdef const Rules* rules = self.position.rules
        if not (0 <= row < rules.rows and 0 <= column < rules.columns):
            return 0
        return squares_of(self.position, row)[column].cell

    def cells(self):
        cdef uint16_t cells[MAX_SIDE * MAX_SIDE]
        cdef int row, column, rows = self.position.rules.rows, columns = self.position.rules.columns
        for row in range(rows):
            for column in range(columns):
                cells[row * columns + column] = squares_of(self.position, row)[column].cell
        return PyUnicode_FromKindAndData(PyUnicode_2BYTE_KIND, cells, rows * columns)

    cpdef prepare(self):
        check_fits_equity(self.scoring)
        use_word_map(self, MANY_SEARCHES)

    cdef int read_rack(self, object rack, SortedRack* out) except -1:
        cdef Rack held
        cdef int i, most = self.scoring.rules.rack_size
        if not read_plain_tiles(self.codec, rack, &held):
            self.codec.encode_rack(rack, &held)
        if held.size > most:
            raise RackError(
                f"the rack has {held.size} tiles, but a rack on this board holds at most {most}"
            )
        memset(out, 0, sizeof(SortedRack))
        out.size = held.blanks
        for i in range(held.size - held.blanks):
            add_tile(out, held.tiles[i])
        return 0

    cdef bint read_move(self, object move, Play* out) except -1:
        if not read_placement(self, move, out):
            return False
        out.key = out.score = score_of(self.position, out)
        return True

    cdef tuple describe(self, const Position* position, const Play* play):
        cdef uint16_t cells[MAX_SIDE]
        row, column, down = start_of(position.rules, play)
        spell_cells(position, play, cells)
        text = PyUnicode_FromKindAndData(PyUnicode_2BYTE_KIND, cells, play.length)
        return row, column, down, text, play.placed, play.score

    def move(self, int row, int column, bint down, str word not None, uint32_t placed, score):
        cdef uint16_t cells[MAX_SIDE]
        cdef int i
        if not (0 <= row < MAX_SIDE and 0 <= column < MAX_SIDE and len(word) <= MAX_SIDE):
            raise ValueError("the move is off the board")
        for i in range(len(word)):
            cells[i] = <Py_UCS4>word[i]
        square = name_square(row, column, down)
        return new_move(self.scoring, square, cells, len(word), placed, score)

    def checked(self, move, rack):
        cdef Play play
        if not self.read_move(move, &play) or not is_legal(self.position, &play):
            return None
        again = move_of(self, &play)
        return again if again.word == move.word and is_on_rack(self, &play, rack) else None

    def typed(self, start, list cells not None, rack):
        cdef Play play
        if not read_cells(self.position, start, cells, &play) or not is_legal(self.position, &play):
            return None
        play.score = score_of(self.position, &play)
        return move_of(self, &play) if is_on_rack(self, &play, rack) else None

    def after(self, move):
        cdef Play play
        if not read_placement(self, move, &play):
            return None
        cdef BoardState state = new_state(self.index, self.codec, self.scoring)
        copy_position(state.position, self.position)
        make(state.position, &play, NULL)
        return state

    def moves(self, rack, int least_tiles, int row, int column):
        cdef MoveList found = MoveList.__new__(MoveList)
        cdef Generator generator = take_generator()
        found.state = self
        ask(self, generator, rack, KEEP_ALL, least_tiles, row, column).listing = &found.listing
        generator.run()
        generator.put_away()
        return found

    def best_move(self, rack, int least_tiles, int row, int column, down=None):
        cdef Generator generator = take_generator()
        cdef Search* search = ask(self, generator, rack, 1, least_tiles, row, column)
        if down is not None:
            search.directions[not down] = False
        use_word_map(self, suits_word_map(search))
        generator.run()
        move = move_of(self, generator.collector.plays) if generator.collector.count else None
        generator.put_away()
        return move


cdef bint read_plain_tiles(Codec codec, rack, Rack* out) except -1:
    """The quick way for a rack that a game holds: a tuple of tiles as the alphabet has them."""
    if type(rack) is not tuple or len(<tuple>rack) > MAX_HAND:
        return False
    out.size = out.blanks = 0
    for tile in <tuple>rack:
        number = codec.numbers.get(tile) if type(tile) is str else None
        if number is not None:
            out.tiles[out.size - out.blanks] = number
        elif tile == "?":
            out.blanks += 1
        else:
            return False
        out.size += 1
    return True


cdef Search* ask(
    BoardState state, Generator generator, rack, size_t limit, int least_tiles, int row, int column
) except NULL:
    """Begin a search by score."""
    cdef const Rules* rules = state.position.rules
    cdef SortedRack tiles
    state.read_rack(rack, &tiles)
    if row >= rules.rows or column >= rules.columns or (row < 0) != (column < 0):
        raise ValueError("the square is off the board")
    cdef Search* search = generator.begin(state.position, &tiles, NULL, limit)
    search.least_tiles = max(least_tiles, 1)
    search.through[0], search.through[1] = max(row, -1), max(column, -1)
    return search


cdef bint is_on_rack(BoardState state, const Play* play, rack) except -1:
    cdef SortedRack tiles
    if rack is None:
        return True
    state.read_rack(rack, &tiles)
    return leave_after(&tiles, play) >= 0
