"""The rules for one move: where its tiles may go, which words they form, and what they score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Protocol

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import BLANK_FLAG, LONGEST_SIDE, BoardState
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.notation import Notation
from dawg_solver.board.rules.squares import read_square, square_name
from dawg_solver.errors import MoveError
from dawg_solver.lexicon import Lexicon

Square = tuple[int, int]  # row and column
_LONGEST_TEXT = 20 * LONGEST_SIDE


class Surface(Protocol):
    """What these rules need of a board."""

    notation: Notation
    state: BoardState[Move]

    @property
    def layout(self) -> Layout: ...
    @property
    def lexicon(self) -> Lexicon: ...


class Placing:
    """Tiles laid on a board, in a way that the shape of the board allows."""

    def __init__(self, board: Surface, start: tuple[int, int, bool], cells: Sequence[int]) -> None:
        self.board = board
        self.layout = board.layout
        self.notation = board.notation
        self.fresh: dict[Square, int] = {}  # the cells that come from the rack
        row, column, self.down = start
        typed = [(row + i * self.down, column + i * (not self.down)) for i in range(len(cells))]
        self._lay(typed, cells)
        self.squares = self._run(typed[0], self.down)
        if self.squares != typed:
            raise MoveError(
                f"the word runs into other tiles; write it whole, as {self._main_word()}"
            )
        if len(typed) == 1:  # a lone tile is named by the word that it forms
            self.down = not self.down
            self.squares = self._run(typed[0], self.down)
        self._check_contact()

    def _lay(self, squares: list[Square], cells: Sequence[int]) -> None:
        if not all(self.layout.holds(*square) for square in squares):
            last = square_name(self.layout.rows - 1, self.layout.columns - 1)
            raise MoveError(f"the word runs off the board, whose squares run from A1 to {last}")
        for square, cell in zip(squares, cells, strict=True):
            lying = self.board.state.cell(*square)
            if not lying and not cell:
                raise MoveError(f"there is no tile on {square_name(*square)} to play through")
            if not lying:
                self.fresh[square] = cell
            elif cell and cell % BLANK_FLAG != lying % BLANK_FLAG:
                raise MoveError(
                    f"{square_name(*square)} already holds {self.notation.tile(lying)}, "
                    f"not {self.notation.tile(cell)}"
                )
        if not self.fresh:
            raise MoveError("the move places no tiles; add at least one")
        if len(self.fresh) > self.layout.rack_size:
            raise MoveError(
                f"the move places {len(self.fresh)} tiles, but a rack holds {self.layout.rack_size}"
            )

    def _check_contact(self) -> None:
        if not self.board.state.placed:
            if self.layout.locate(self.layout.start) not in self.fresh:
                raise MoveError(f"the first move must cover the start square, {self.layout.start}")
        elif all(square in self.fresh for run in self._runs() for square in run):
            raise MoveError("the move is not connected; it must touch a tile on the board")
        if len(self.squares) < 2:
            raise MoveError("a word needs at least two tiles")

    def _cell(self, square: Square) -> int:
        return self.fresh.get(square) or self.board.state.cell(*square)

    def _run(self, square: Square, down: bool) -> list[Square]:
        """The unbroken row or column of tiles through a square."""
        row, column = square
        while self._cell((row - down, column - (not down))):
            row, column = row - down, column - (not down)
        run = []
        while self._cell((row, column)):
            run.append((row, column))
            row, column = row + down, column + (not down)
        return run

    def _runs(self) -> list[list[Square]]:
        """The main word, then the cross-words."""
        crosses = (self._run(square, not self.down) for square in self.fresh)
        return [self.squares, *(run for run in crosses if len(run) > 1)]

    def _main_word(self) -> str:
        word = "".join(self.notation.spellings[self._cell(square)] for square in self.squares)
        return f"{square_name(*self.squares[0], self.down)} {word}"

    def words(self) -> list[str]:
        """Every word formed, the main one first."""
        return [self.notation.word(map(self._cell, run)) for run in self._runs()]

    def invalid_words(self) -> list[str]:
        """The words formed that the lexicon lacks, tile for tile."""
        invalid = []
        for run, word in zip(self._runs(), self.words(), strict=True):
            tiles = tuple(self.notation.tile(self._cell(square)) for square in run)
            if word not in self.board.lexicon or self.notation.tiles.split(word) != tiles:
                invalid.append(word)
        return list(dict.fromkeys(invalid))

    def _weights(self) -> Counter[Square]:
        """How many times over each tile's value counts, in all the words formed."""
        weights: Counter[Square] = Counter()
        premiums = {
            (row, column): self.layout.premiums[row * self.layout.columns + column]
            for row, column in self.fresh
        }
        for run in self._runs():
            times = prod(premiums[square].word for square in run if square in premiums)
            for square in run:
                weights[square] += times * (premiums[square].letter if square in premiums else 1)
        return weights

    def take_from(self, rack: Sequence[str], *, supply_blanks: bool) -> None:
        """Check the tiles against a rack. Blanks that are supplied go where they cost least."""
        left = Counter(rack)
        weights = self._weights()
        for square in sorted(self.fresh, key=lambda square: -weights[square]):
            cell = self.fresh[square]
            tile = self.notation.tile(cell)
            if supply_blanks and cell < BLANK_FLAG and not left[tile] and left["?"]:
                cell = self.fresh[square] = cell + BLANK_FLAG
            spent = "?" if cell >= BLANK_FLAG else tile
            if not left[spent]:
                raise MoveError(self._lack(spent, tile, rack))
            left[spent] -= 1

    def _lack(self, spent: str, tile: str, rack: Sequence[str]) -> str:
        which = f"{'a further' if spent in rack else 'the'} "
        which += f"blank for {tile}" if spent == "?" else f"tile {tile}"
        advice = "; lower case means a blank" if spent == "?" else ""
        return f"{which} is not on the rack {self.notation.tiles.join(rack)}{advice}"

    def move(self) -> Move:
        """The move, scored."""
        values = self.notation.points
        score = sum(values.get(self._cell(at), 0) * times for at, times in self._weights().items())
        score += self.layout.bonus * (len(self.fresh) == self.layout.rack_size)
        cells = "".join(chr(self._cell(square)) for square in self.squares)
        placed = sum(1 << i for i, square in enumerate(self.squares) if square in self.fresh)
        return self.board.state.move(*self.squares[0], self.down, cells, placed, score)


def place(
    board: Surface, move: Move | str, rack: Sequence[str] | None, *, by_case: bool = False
) -> Placing:
    """Lay a move on a board, checking all but its words."""
    if isinstance(move, Move):
        placing = _place_record(board, move)
        by_case = True
    elif isinstance(move, str):
        start, cells, by_case = read_typed(board.notation, move, by_case=by_case)
        placing = Placing(board, start, cells)
    else:
        raise TypeError(f"a move must be a Move or text, not {type(move).__name__}")
    if rack is not None:
        placing.take_from(rack, supply_blanks=not by_case)
    return placing


def _place_record(board: Surface, move: Move) -> Placing:
    try:
        cells = [
            board.notation[tile] + BLANK_FLAG * (move._blanks >> i & 1) if tile else 0
            for i, tile in enumerate(move._tiles)
        ]
    except KeyError as error:
        raise MoveError(error.args[0]) from None
    placing = Placing(board, move.start(), cells)
    if placing._main_word() != str(move) or len(placing.fresh) != len(move.spent()):
        raise MoveError(f"{move} was found on another board, and does not fit this one")
    return placing


def read_typed(
    notation: Notation, text: str, *, by_case: bool = False
) -> tuple[tuple[int, int, bool], list[int], bool]:
    """Where a typed move starts, its cells, and whether their case told which are blanks."""
    parts = text.split(None, 1)
    start = read_square(parts[0]) if len(parts) == 2 and len(text) <= _LONGEST_TEXT else None
    if start is None:
        raise MoveError(
            f"{quoted(text)} is not a move; give a square and a word, "
            "as in 8D KRONA (across) or D8 KRONA (down)"
        )
    word = parts[1]
    by_case = by_case or (any(map(str.isupper, word)) and any(map(str.islower, word)))
    return start, notation.read(word, by_case=by_case), by_case
