# Between a `Play` and the `Move` that Python sees, and the one place where a move is judged.
#
# `judge_move` checks a move's shape, then its tiles against the rack, then its words, and raises
# MoveError at the first fault. All here needs the GIL.
# Needs position.pxi, scoring.pxi and walk.pxi.

from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memchr, memmove, memset

from ..base.platform cimport count_bits, lowest_bit
from ..graph.graph cimport WIDE, Arc, ends_word, follow, tile_bit

from ...errors import MoveError
from ..base.codec import quoted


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


cdef bint read_start(str square, int* row, int* column) except -1:
    """Whether a Move's square reads down. Its column is -1 unless it is named as a Move's are."""
    cdef Py_UCS4 character
    cdef bint down = len(square) and square[0] > "9"
    row[0], column[0] = 0, -1
    for character in square if len(square) <= 3 else "":
        if "0" <= character <= "9":
            row[0] = 10 * row[0] + <int>character - ord("0")
        else:
            column[0] = <int>character - ord("A")
    row[0] -= 1
    if not (0 <= row[0] < MAX_SIDE and 0 <= column[0] < MAX_SIDE):
        column[0] = -1
    elif square != name_square(row[0], column[0], down):
        column[0] = -1
    return down


cdef object move_at(Scoring scoring, const Position* position, const Play* play):
    """The record is frozen, and filling its slots is much quicker than calling its class."""
    cdef const Square* squares = squares_of(position, play.line) + play.start
    cdef list spelled = [""] * play.length
    cdef list tiles = [""] * play.length
    cdef str square
    cdef int i
    for i in range(play.length):
        if play.placed >> i & 1:
            spelled[i] = tiles[i] = scoring._spellings[play.tiles[i]]
            if play.blanks >> i & 1:
                spelled[i] = scoring._spellings[play.tiles[i] + BLANK_FLAG]
        else:
            spelled[i] = scoring._spellings[squares[i].cell]
    if is_down(&scoring.rules, play.line):
        square = name_square(play.start, play.line - scoring.rules.rows, True)
    else:
        square = name_square(play.line, play.start, False)
    cdef bint is_bingo = count_bits(play.placed) == scoring.rules.rack_size
    cdef tuple values = (square, "".join(spelled), play.score, is_bingo, tuple(tiles), play.blanks)
    move = allocate_object(<PyTypeObject*>scoring._move_class, 0)
    for i in range(len(MOVE_FIELDS)):
        PyObject_GenericSetAttr(move, MOVE_FIELDS[i], values[i])
    return move


cdef inline object move_of(BoardState state, const Play* play):
    return move_at(state.scoring, state.position, play)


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


# Judging a move.

cdef str name_place(const BoardRules* rules, int line, int at):
    """As in H8, with no direction."""
    cdef int index = cell_index(rules, line, at)
    return name_square(index // rules.columns, index % rules.columns, True)


cdef int lay(BoardState state, const uint16_t* cells, Play* play) except -1:
    """Put cells where `play.line`, `start` and `length` say, and fill in the rest of the word.

    A cell of 0 stands for any tile played through. Refuses what the shape of the board forbids.
    """
    cdef const Position* position = state.position
    cdef const BoardRules* rules = position.rules
    cdef const Square* squares = squares_of(position, play.line) + play.start
    cdef int i, lying
    cdef str place
    for i in range(play.length):
        lying = squares[i].cell
        play.tiles[i] = tile_of(lying or cells[i])
        if not play.tiles[i]:
            place = name_place(rules, play.line, play.start + i)
            raise MoveError(f"there is no tile on {place} to play through")
        if cells[i] and tile_of(cells[i]) != play.tiles[i]:
            place, names = name_place(rules, play.line, play.start + i), state.scoring._spellings
            raise MoveError(
                f"{place} already holds {names[tile_of(lying)]}, not {names[tile_of(cells[i])]}"
            )
        play.placed |= <uint32_t>(lying == 0) << i
        play.blanks |= <uint32_t>(lying == 0 and cells[i] >= BLANK_FLAG) << i
    if not play.placed:
        raise MoveError("the move places no tiles; add at least one")
    if count_bits(play.placed) > rules.rack_size:
        raise MoveError(
            f"the move places {count_bits(play.placed)} tiles, but a rack holds {rules.rack_size}"
        )
    cdef uint32_t covered = span_bits(play.start, play.start + play.length)
    if (covered << 1 | covered >> 1) & ~covered & position.lines[play.line].filled:
        lengthen(position, play)
        whole = move_of(state, play)
        raise MoveError(f"the word runs into other tiles; write it whole, as {whole}")
    if play.length == 1:  # a lone tile is named by the word that it forms
        play.line, play.start = (
            crossing_line(rules, play.line, play.start), crossing_place(rules, play.line)
        )
        lengthen(position, play)
    return check_contact(position, play)


cdef void lengthen(const Position* position, Play* play) noexcept:
    """Make the word take in the tiles that lie just before and after it."""
    cdef const Square* squares = squares_of(position, play.line)
    cdef uint32_t filled = position.lines[play.line].filled
    cdef int at, start = run_start(filled, play.start)
    cdef int end = run_end(filled, play.start + play.length), before = play.start - start
    memmove(play.tiles + before, play.tiles, play.length)
    for at in range(start, end):
        if filled >> at & 1:
            play.tiles[at - start] = tile_of(squares[at].cell)
    play.start, play.length = start, end - start
    play.placed, play.blanks = play.placed << before, play.blanks << before


cdef inline int check_contact(const Position* position, const Play* play) except -1:
    cdef const BoardRules* rules = position.rules
    cdef const Line* marks = position.lines + play.line
    cdef uint32_t covered = span_bits(play.start, play.start + play.length)
    cdef bint down = is_down(rules, play.line)
    cdef str start
    if position.placed:
        if not covered & (marks.filled | marks.crossed):
            raise MoveError("the move is not connected; it must touch a tile on the board")
    elif crossing_place(rules, play.line) != rules.start[down] or (
        not covered >> rules.start[not down] & 1
    ):
        start = name_square(rules.start[0], rules.start[1], True)
        raise MoveError(f"the first move must cover the start square, {start}")
    if play.length < 2:
        raise MoveError("a word needs at least two tiles")
    return 0


cdef int aim(
    const BoardRules* rules, int row, int column, bint down, Py_ssize_t length, Play* play
) except -1:
    """Begin a play on these squares."""
    cdef str last
    memset(play, 0, sizeof(Play))
    if not length:  # which `lay` refuses
        return 0
    cdef Py_ssize_t height = length if down else 1, width = 1 if down else length
    if min(row, column) < 0 or row + height > rules.rows or column + width > rules.columns:
        last = name_square(rules.rows - 1, rules.columns - 1, True)
        raise MoveError(f"the word runs off the board, whose squares run from A1 to {last}")
    play.line, play.start = (rules.rows + column, row) if down else (row, column)
    play.length = length
    return 0


cdef int lay_typed(BoardState state, tuple start, list typed, Play* play) except -1:
    cdef uint16_t cells[MAX_SIDE]
    cdef int i
    row, column, down = start
    aim(state.position.rules, row, column, down, len(typed), play)
    for i in range(play.length):
        cells[i] = typed[i]
        if cells[i] >= 2 * BLANK_FLAG or tile_of(cells[i]) > state.position.tile_count:
            raise ValueError("a cell holds no tile of the lexicon")
    return lay(state, cells, play)


cdef int lay_record(BoardState state, move, Play* play) except -1:
    """As `lay`, for a Move, which must place the very tiles that it did on its own board."""
    cdef uint16_t cells[MAX_SIDE]
    cdef tuple tiles = tuple(move._tiles)
    cdef uint32_t placed = 0, blanks = move._blanks & 0x7FFFFFFF
    cdef int i, row, column
    cdef bint down = read_start(move.square, &row, &column)
    aim(state.position.rules, row, column, down, len(tiles), play)
    for i in range(play.length):
        cells[i] = 0
        if tiles[i]:
            number = state.codec.numbers.get(tiles[i])
            if number is None:
                raise MoveError(
                    f"the {state.codec.name} tiles have no {quoted(tiles[i])}; "
                    "is this the right tile set?"
                )
            cells[i] = <int>number + BLANK_FLAG * (blanks >> i & 1)
            placed |= 1u << i
    lay(state, cells, play)
    if play.placed != placed or play.length != len(tiles):
        raise misfit(move)
    return 0


cdef object misfit(move):
    return MoveError(f"{move} was found on another board, and does not fit this one")


cdef int take_from(
    BoardState state, Play* play, const SortedRack* held, bint supply_blanks, rack
) except -1:
    """Check a play's tiles against a rack. Blanks that are supplied go where they cost least."""
    cdef uint8_t left[256]
    cdef uint8_t order[MAX_SIDE]
    cdef str further
    cdef int i, tile, spent, count = by_falling_weight(state.position, play, order)
    memset(left, 0, state.position.tile_count + 1)
    for i in range(held.size):
        left[held.tiles[i]] += 1
    for i in order[:count]:
        tile = play.tiles[i]
        if supply_blanks and not left[tile] and left[0]:
            play.blanks |= 1u << i
        spent = 0 if play.blanks >> i & 1 else tile
        if not left[spent]:
            further = "a further" if memchr(held.tiles, spent, held.size) != NULL else "the"
            kind, hint = ("tile", "") if spent else ("blank for", "; lower case means a blank")
            raise MoveError(
                f"{further} {kind} {state.scoring._spellings[tile]} is not on the rack "
                f"{state.scoring._write_rack(rack)}{hint}"
            )
        left[spent] -= 1
    return 0


cdef inline int by_falling_weight(const Position* position, Play* play, uint8_t* order) noexcept:
    """List the tiles placed, those whose value counts most often first. Gives their number."""
    cdef int64_t multiplier
    cdef int64_t weights[MAX_SIDE]
    cdef int i, at, count = 0
    score_play(position, play, &multiplier)
    for i in range(play.length):
        if play.placed >> i & 1:
            weights[i], at = weight_of_tile(position, play, i, multiplier), count
            while at and weights[order[at - 1]] < weights[i]:
                order[at] = order[at - 1]
                at -= 1
            order[at] = i
            count += 1
    return count


cdef inline int64_t score_of(const Position* position, Play* play) noexcept nogil:
    cdef int64_t multiplier
    return score_play(position, play, &multiplier)


cdef uint32_t invalid_runs(const Position* position, const Play* play) noexcept:
    """Bit 0 is set if the main word is invalid, and bit i + 1 if the cross-word at tile i is."""
    cdef const Square* squares = squares_of(position, play.line) + play.start
    cdef const Arc* arc = follow(position.arcs, position.root, play.tiles, play.length)
    cdef uint32_t crossed = position.lines[play.line].crossed >> play.start & play.placed
    cdef uint32_t invalid = arc == NULL or not ends_word(arc)
    cdef int i, tile
    while crossed:
        i = lowest_bit(crossed)
        crossed, tile = without_lowest(crossed), play.tiles[i]
        if not squares[i].cross_check & tile_bit(tile) or (
            tile >= WIDE and not fills_gap(position, play.line, play.start + i, tile)
        ):
            invalid |= 2u << i
    return invalid


cdef list words_of(BoardState state, const Play* play, bint only_invalid):
    """The main word and then the cross-words; or those of them that are invalid, each once."""
    cdef const Position* position = state.position
    cdef uint32_t crossed = position.lines[play.line].crossed >> play.start & play.placed
    cdef uint32_t runs = invalid_runs(position, play) if only_invalid else crossed << 1 | 1
    cdef list words = [state.codec.decode(play.tiles, play.length)] if runs & 1 else []
    cdef Play cross
    cdef int i
    for i in range(play.length):
        if runs >> i & 2:
            memset(&cross, 0, sizeof(Play))
            cross.line = crossing_line(position.rules, play.line, play.start + i)
            cross.start, cross.length = crossing_place(position.rules, play.line), 1
            cross.tiles[0] = play.tiles[i]
            lengthen(position, &cross)
            words.append(state.codec.decode(cross.tiles, cross.length))
    return list(dict.fromkeys(words)) if only_invalid else words


cdef object judge_move(BoardState state, move, rack, bint supply_blanks, bint phonies):
    """The move with its score here, or a MoveError that says why it cannot be made."""
    cdef Play play
    cdef SortedRack held
    cdef bint is_typed = type(move) is tuple
    if rack is not None:
        state.read_rack(rack, &held)
    if is_typed:
        lay_typed(state, move[0], move[1], &play)
    else:
        lay_record(state, move, &play)
        play.score = score_of(state.position, &play)
        judged = move_of(state, &play)
        if judged.word != move.word:
            raise misfit(move)
    if rack is not None:
        take_from(state, &play, &held, supply_blanks and is_typed, rack)
    if not phonies and invalid_runs(state.position, &play):
        words = words_of(state, &play, True)
        verdict = "is not a valid word" if len(words) == 1 else "are not valid words"
        raise MoveError(f"{' and '.join(words)} {verdict} in this lexicon")
    if is_typed:
        play.score = score_of(state.position, &play)
        judged = move_of(state, &play)
    return judged
