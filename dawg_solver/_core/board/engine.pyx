"""The move generator. engine.pxd is its contract.

A search has three stages. A *finder* proposes placements: words, and where they lie. Scoring turns
each into plays, by choosing its blanks. A ranker ranks those, and its floor tells the finder
what is no longer worth proposing. There are two finders: a walk of the DAWG, which serves every
question, and a search of the word map, which is quicker when only the best plays are wanted.
"""

cimport cython
from cpython.unicode cimport PyUnicode_2BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport INT64_MAX, SIZE_MAX, int64_t, uint16_t, uint32_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..base.codec cimport Codec, Rack
from ..base.pace cimport Pace, breathe, end_pace, start_pace
from ..base.platform cimport highest_bit
from ..graph.graph cimport Graph
from ..index.index cimport Index
from .leave_values cimport POINT, LeaveValues, value_leaves

from ...errors import BoardError, LimitError, MoveError, RackError

include "word_map.pxi"
include "position.pxi"
include "search.pxi"
include "scoring.pxi"
include "walk.pxi"
include "map_search.pxi"
include "moves.pxi"

cdef enum:
    MAX_VALUE = 1000000  # with premiums of at most MAX_PREMIUM, any score then fits 63 bits
    MAX_PREMIUM = 4

LONGEST_SIDE = MAX_SIDE
LARGEST_RACK = MAX_HAND
LARGEST_PREMIUM = MAX_PREMIUM
LARGEST_BONUS = MAX_VALUE
globals()["BLANK_FLAG"] = BLANK_FLAG  # the plain name is the C constant


# One search, from the question to the ranked plays.

cdef Search* begin_search(
    const Position* position, const SortedRack* rack, const Equity* equity, Workspace* workspace,
    Ranker* ranker
) noexcept nogil:
    """Ask for every play of a rack. The caller may then narrow the question. NULL if no memory."""
    if workspace.search == NULL:
        workspace.search = calloc(1, sizeof(Search))
    cdef Search* search = <Search*>workspace.search
    ranker.count, ranker.floor = 0, NO_FLOOR
    if search == NULL:
        return NULL
    search.position, search.rules, search.equity = position, position.rules, equity
    search.scale = 1 if equity == NULL else POINT
    search.least_tiles = 1
    search.through[0] = search.through[1] = -1
    search.directions[0] = search.directions[1] = True
    search.ranker, search.listing = ranker, NULL
    search.stop, search.pace, search.outcome = workspace.stop, NULL, FINISHED
    take_rack(search, rack)
    return search


cdef Outcome run_search(Search* search) noexcept nogil:
    if search.equity == NULL:
        memset(search.best_leaves, 0, sizeof(search.best_leaves))
    else:
        value_all_leaves(search)
        if search.equity.most_exchanged > 0 and not search.equity.bag_is_empty:
            offer_exchanges(search)
    if search.rack.size >= search.least_tiles and not halted(search, 1):
        if search.position.word_map != NULL and suits_word_map(search):
            search_word_map(search)
        else:
            walk_board(search)
    if search.listing != NULL:
        finish_listing(search)
    elif search.ranker.limit != KEEP_ALL:
        put_best_first(search)
    if search.equity != NULL and search.outcome == FINISHED:
        offer_pass(search)
    return search.outcome


cdef Outcome generate(
    const Position* position, const SortedRack* rack, const Equity* equity, Workspace* workspace,
    Ranker* ranker
) noexcept nogil:
    cdef Search* search = begin_search(position, rack, equity, workspace, ranker)
    return run_search(search) if search != NULL else OUT_OF_MEMORY


cdef int check_outcome(Outcome outcome) except -1:
    if outcome == OUT_OF_MEMORY:
        raise MemoryError()
    if outcome == TOO_MANY_LEFT_PARTS:
        raise LimitError(f"this rack begins more than {MAX_LEFT_PARTS:,} words; use fewer blanks")
    if outcome == TOO_MANY_MOVES:
        raise LimitError(
            f"this rack has more than {MAX_MOVES:,} moves; use fewer blanks, "
            "or ask only for the best move"
        )
    return 0


cdef enum:
    FEW_LEFT_PARTS = 50000  # a workspace with more gives its memory back
    FEW_PLAYS = 4096


@cython.final
@cython.internal
cdef class Generator:
    """A workspace and a ranker, for a search by a caller that holds the GIL."""

    cdef Workspace workspace
    cdef Ranker ranker
    cdef Pace pace

    def __dealloc__(self):
        free_workspace(&self.workspace)
        free_ranker(&self.ranker)

    cdef Search* begin(
        self, const Position* position, const SortedRack* rack, const Equity* equity, size_t limit
    ) except NULL:
        cdef Search* search = begin_search(
            position, rack, equity, &self.workspace, &self.ranker
        )
        if search == NULL:
            raise MemoryError()
        self.ranker.limit = limit
        return search

    cdef int run(self) except -1:
        cdef Search* search = <Search*>self.workspace.search
        search.pace = &self.pace
        start_pace(&self.pace)
        run_search(search)
        end_pace(&self.pace)
        return check_outcome(search.outcome)

    cdef int put_away(self) except -1:
        """Let the next search have it. After an error it is simply dropped."""
        global spare_generator
        cdef Search* search = <Search*>self.workspace.search
        if search.left_part_total > FEW_LEFT_PARTS:
            free_left_parts(search)
        if self.ranker.room > FEW_PLAYS:
            free_ranker(&self.ranker)
        spare_generator = self
        return 0


cdef Generator spare_generator = None


cdef Generator take_generator():
    global spare_generator
    cdef Generator generator = spare_generator
    spare_generator = None
    return Generator.__new__(Generator) if generator is None else generator


# The rules of a game, as Python holds them.

@cython.final
cdef class Scoring:
    """A layout and the tiles, in the form that the move generator reads."""

    def __cinit__(
        self, int rows, int columns, tuple premiums not None, tuple start not None, int rack_size,
        int bonus, bint symmetric, tuple values not None, tuple vowels not None,
        dict spellings not None, write_rack, type move_class not None
    ):
        cdef BoardRules* rules = &self.rules
        cdef int i
        if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE and 0 < rack_size <= MAX_HAND):
            raise LimitError("the board or the rack is too large")
        if len(values) > 255 or not all([0 <= value <= MAX_VALUE for value in values]):
            raise LimitError(f"on a board, tiles must be worth 0 to {MAX_VALUE} points")
        rules.rows, rules.columns = rows, columns
        rules.start[0], rules.start[1] = start
        rules.rack_size, rules.bonus, rules.symmetric = rack_size, bonus, symmetric
        for i, (letter, word) in enumerate(premiums[:rows * columns]):
            rules.letter[i], rules.word[i] = letter, word
        for i, value in enumerate(values):
            rules.values[i + 1], rules.vowels[i + 1] = value, vowels[i]
        self._spellings, self._write_rack, self._move_class = spellings, write_rack, move_class
        self._fits_equity = highest_score(rules, max(values, default=0)) * POINT < INT64_MAX // 16


cdef double highest_score(const BoardRules* rules, int dearest) noexcept:
    """A generous bound on what one move can score."""
    cdef double multiplier, most = 1
    cdef int line, at
    for line in range(line_count(rules)):
        multiplier = 1
        for at in range(line_size(rules, line)):
            multiplier *= rules.word[cell_index(rules, line, at)]
        most = max(most, multiplier)
    return (most + MAX_PREMIUM * MAX_HAND) * MAX_SIDE * MAX_PREMIUM * dearest + rules.bonus


cdef int check_fits_equity(Scoring scoring) except -1:
    if not scoring._fits_equity:
        raise LimitError("these tiles and premiums score too much to be ranked by equity")
    return 0


# The position that a board carries, and the questions that the board asks of it.

cdef BoardState new_state(Index index, Codec codec, Scoring scoring):
    """Its position is yet to be filled in."""
    cdef BoardState state = BoardState.__new__(BoardState)
    state.index, state.graph, state.codec = index, index.graph, codec
    state.scoring = scoring
    state.position = <Position*>malloc(position_bytes(&scoring.rules))
    if state.position == NULL:
        raise MemoryError()
    return state


def state_of(Index index not None, Codec codec not None, Scoring scoring not None, str cells):
    cdef Graph graph = index.graph
    cdef const BoardRules* rules = &scoring.rules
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
        cdef const BoardRules* rules = self.position.rules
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

    cdef int read_move(self, object move, Play* out) except -1:
        lay_record(self, move, out)
        out.key = out.score = score_of(self.position, out)
        return 0

    cdef object write_move(self, const Position* position, const Play* play):
        return move_at(self.scoring, position, play)

    def judge(self, move, rack, bint supply_blanks, bint phonies):
        return judge_move(self, move, rack, supply_blanks, phonies)

    def words(self, move, bint only_invalid):
        cdef Play play
        lay_record(self, move, &play)
        return words_of(self, &play, only_invalid)

    def after(self, move):
        cdef Play play
        try:
            lay_record(self, move, &play)
        except MoveError:
            raise misfit(move) from None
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
        move = move_of(self, generator.ranker.plays) if generator.ranker.count else None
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
    cdef const BoardRules* rules = state.position.rules
    cdef SortedRack tiles
    state.read_rack(rack, &tiles)
    if row >= rules.rows or column >= rules.columns or (row < 0) != (column < 0):
        raise ValueError("the square is off the board")
    cdef Search* search = generator.begin(state.position, &tiles, NULL, limit)
    search.least_tiles = max(least_tiles, 1)
    search.through[0], search.through[1] = max(row, -1), max(column, -1)
    return search


@cython.final
cdef class MoveList:
    """Every move of a rack, highest score first. It never changes once it is finished."""

    cdef BoardState state
    cdef ListedMoves listing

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


# The questions by equity that Python asks.

cdef enum:
    MAX_OPPONENT_POINTS = 1000 * MAX_VALUE


cdef Search* ask_by_equity(
    BoardState state, Generator generator, Equity* equity, rack, LeaveValues leaves, tuple outlook,
    size_t limit
) except NULL:
    """Begin a search. `outlook` is (tiles in the bag, may exchange, the other racks' points)."""
    cdef SortedRack tiles
    bag_size, can_exchange, opponent_points = outlook
    check_fits_equity(state.scoring)
    if leaves is not None and leaves.table.width != state.graph.tile_count + 1:
        raise ValueError("the leave values are for another alphabet")
    if not 0 <= opponent_points <= MAX_OPPONENT_POINTS:
        raise LimitError("the other racks hold too many tiles")
    state.read_rack(rack, &tiles)
    cdef Search* search = generator.begin(state.position, &tiles, equity, limit)
    cdef int most_exchanged = min(bag_size, <object>MAX_HAND) if can_exchange else 0
    equity[0] = Equity(NULL, NULL, most_exchanged, bag_size == 0, opponent_points)
    if leaves is not None and bag_size:
        value_leaves(&leaves.table, tiles.tiles, tiles.size, search.leave_values)
        equity.leaves = search.leave_values
    return search


cdef tuple advice_of(BoardState state, const Search* search, const Play* play):
    move = move_of(state, play) if play.kind == PLACEMENT else None
    exchanged = search.whole ^ play.leave if play.kind == EXCHANGE else 0
    return (
        move, tiles_of(state, &search.rack, exchanged), tiles_of(state, &search.rack, play.leave),
        <double>play.key / POINT
    )


def best_plays(BoardState state not None, rack, LeaveValues leaves, tuple outlook not None, top):
    cdef Generator generator = take_generator()
    cdef Equity equity
    cdef size_t i, limit = SIZE_MAX if top is None else max(1, min(top, <object>MAX_MOVES + 1))
    cdef Search* search = ask_by_equity(state, generator, &equity, rack, leaves, outlook, limit)
    use_word_map(state, suits_word_map(search))
    generator.run()
    plays = []
    for i in range(generator.ranker.count):
        breathe(i)
        plays.append(advice_of(state, search, generator.ranker.plays + i))
    generator.put_away()
    return plays


def best_choice(BoardState state not None, rack, LeaveValues leaves, tuple outlook not None):
    cdef Generator generator = take_generator()
    cdef Equity equity
    cdef Search* search = ask_by_equity(state, generator, &equity, rack, leaves, outlook, 1)
    use_word_map(state, suits_word_map(search))
    generator.run()
    cdef const Play* play = generator.ranker.plays
    if play.kind == PLACEMENT:
        choice = move_of(state, play)
    else:
        choice = tiles_of(state, &search.rack, search.whole ^ play.leave)
    generator.put_away()
    return choice


def appraise_play(
    BoardState state not None, rack, LeaveValues leaves, tuple outlook not None, move, kept
):
    cdef Generator generator = take_generator()
    cdef Equity equity
    cdef SortedRack staying
    cdef Play play
    cdef Search* search = ask_by_equity(state, generator, &equity, rack, leaves, outlook, 1)
    state.read_rack(kept, &staying)
    cdef uint32_t held, leave = 0
    cdef int i
    for i in range(staying.size):
        held = search.copies[staying.tiles[i]] & ~leave
        if not held:
            raise ValueError("the leave is not on the rack")
        leave |= 1u << highest_bit(held)
    cdef int64_t key = value_kept(search, leave)
    if move is not None:
        state.read_move(move, &play)
        key = placement_key(search, &play, key)
    generator.put_away()
    return <double>key / POINT


# Reads the rows of a position in CGP.

def read_rows(str text not None, cell_of):
    """Give (rows, columns, cells). `cell_of` maps a tile's symbol to its number and blank flag."""
    cdef uint16_t cells[MAX_SIDE * MAX_SIDE]
    cdef int rows = 0, columns = 0, width
    for row in text.split("/", MAX_SIDE):
        if rows == MAX_SIDE:
            raise BoardError(f"a board has at most {MAX_SIDE} rows")
        width = read_row(row, cell_of, cells + rows * columns, rows + 1)
        if rows and width != columns:
            raise BoardError(f"row {rows + 1} has {width} squares, but row 1 has {columns}")
        rows, columns = rows + 1, width
    return rows, columns, PyUnicode_FromKindAndData(PyUnicode_2BYTE_KIND, cells, rows * columns)


cdef int read_row(str row, cell_of, uint16_t* cells, int number) except -1:
    cdef Py_ssize_t at = 0, end, size = len(row)
    cdef int width = 0, run, cell, i
    while at < size:
        run = cell = 0
        if "1" <= row[at] <= "9":
            while at < size and "0" <= row[at] <= "9" and run <= MAX_SIDE:
                run = 10 * run + <int><Py_UCS4>row[at] - 48
                at += 1
        else:
            end = row.find("]", at) + 1 if row[at] == "[" else at + 1
            if not end:
                raise BoardError(f"row {number} has a [ with no ] after it")
            try:
                run, cell = 1, cell_of[row[at:end]]
            except KeyError as error:
                raise BoardError(f"row {number}: {error.args[0]}") from None
            at = end
        if width + run > MAX_SIDE:
            raise BoardError(f"row {number} has more than {MAX_SIDE} squares")
        for i in range(width, width + run):
            cells[i] = cell
        width += run
    return width


# What the tests need to see of the contract, which has no other way in from Python.

def position_image(BoardState state not None):
    return image_of(state.position)


cdef bytes image_of(const Position* position):
    cdef size_t size = line_count(position.rules) * position.stride * sizeof(Square)
    lines = (<const char*>position.lines)[:sizeof(position.lines)]
    return b"%d " % position.placed + lines + (<const char*>position.squares)[:size]


def images_of_line(BoardState state not None, list moves not None):
    cdef Undo* undos = <Undo*>malloc((len(moves) + 1) * sizeof(Undo))
    cdef BoardState copy = new_state(state.index, state.codec, state.scoring)
    cdef Play play
    if undos == NULL:
        raise MemoryError()
    copy_position(copy.position, state.position)
    made, unmade = [], []
    try:
        for move in moves:
            copy.read_move(move, &play)
            make(copy.position, &play, undos + <size_t>len(made))
            made.append(image_of(copy.position))
        for i in reversed(range(len(made))):
            unmake(copy.position, undos + <size_t>i)
            unmade.append(image_of(copy.position))
    finally:
        free(undos)
    return made, unmade


def generated(BoardState state not None, rack, size_t limit, int stop=0):
    cdef Generator generator = Generator.__new__(Generator)
    cdef SortedRack tiles
    cdef Outcome outcome
    cdef const Play* plays
    state.read_rack(rack, &tiles)
    generator.workspace.stop, generator.ranker.limit = &stop, limit
    with nogil:
        outcome = generate(state.position, &tiles, NULL, &generator.workspace, &generator.ranker)
    check_outcome(outcome)
    if outcome == STOPPED:
        return None
    plays = generator.ranker.plays
    return [
        (move_of(state, plays + i), tiles_of(state, &tiles, plays[i].leave))
        for i in range(generator.ranker.count)
    ]
