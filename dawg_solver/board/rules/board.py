"""An immutable board, and the questions that players ask of it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from dawg_solver._core.board.move_list import MoveList
from dawg_solver._core.board.move_walk import find_moves
from dawg_solver._core.board.survey import BLANK, Scoring, Survey
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.move import Move, Moves, PlacedTile
from dawg_solver.board.rules.notation import Notation, notation_for
from dawg_solver.board.rules.placing import Placing, place
from dawg_solver.board.rules.squares import square_name
from dawg_solver.errors import BoardError, MoveError, RackError
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import TileSet

Rack = str | Iterable[str]


class Board:
    """Tiles on a layout, with the lexicon that judges moves. A new board is empty."""

    __slots__ = ("_cells", "_layout", "_lexicon", "_notation", "_scoring")

    def __init__(
        self, lexicon: Lexicon, *, layout: Layout | str | os.PathLike[str] = "standard"
    ) -> None:
        self._lexicon = lexicon
        self._layout = layout = Layout.load(layout)
        self._notation, self._scoring = _equipment(tiles_of(lexicon), layout)
        self._cells = "\0" * (layout.rows * layout.columns)  # row by row: see `notation`

    @property
    def lexicon(self) -> Lexicon:
        """The words that may be played, and through `.tiles` their values."""
        return self._lexicon

    @property
    def layout(self) -> Layout:
        """The premium squares, start square, rack size and bonus."""
        return self._layout

    @property
    def is_empty(self) -> bool:
        """Whether no tile has been played."""
        return not self._cells.strip("\0")

    @property
    def placed(self) -> tuple[PlacedTile, ...]:
        """Every tile on the board, row by row."""
        squares = (divmod(i, self._layout.columns) for i in range(len(self._cells)))
        return tuple(filter(None, (self._placed_at(*square) for square in squares)))

    def tile_at(self, square: str) -> PlacedTile | None:
        """What lies on a square such as "H8"."""
        return self._placed_at(*self._layout.locate(square))

    def moves(
        self, rack: Rack, *, through: str | None = None, bingos: bool = False
    ) -> Sequence[Move]:
        """Every legal placement, highest score first, and then in alphabet order.

        `through` keeps those whose main word covers that square, and `bingos` those that place
        a full rack.
        """
        rack = rack if isinstance(rack, str) else tuple(rack)
        return Moves(self, self._find(rack, False, through, bingos), (rack, through, bingos))

    def best_move(
        self, rack: Rack, *, through: str | None = None, bingos: bool = False
    ) -> Move | None:
        """The first of `moves`, found more quickly, or None if there is no move."""
        found = self._find(rack, True, through, bingos)
        return self._move(*found.read(0)) if found else None

    def check(self, move: Move | str, *, rack: Rack | None = None) -> Move:
        """Give a move such as "8D KRONa" with its score here, or raise MoveError to say why not.

        With a rack the tiles must be on it, and a word in one case throughout spends real tiles
        first, then blanks.
        """
        return self._legal(move, rack).move()

    def score(self, move: Move | str, *, rack: Rack | None = None) -> int:
        """Check a move, and give its score."""
        return self.check(move, rack=rack).score

    def play(self, move: Move | str, *, rack: Rack | None = None) -> Board:
        """Check a move, and give a new board with its tiles added."""
        return self._after(self._legal(move, rack))

    def words_formed(self, move: Move | str) -> list[str]:
        """The main word of a move, then its cross-words, whether or not they are valid."""
        return place(self, move, None).words()

    def _find(self, rack: Rack, best_only: bool, through: str | None, bingos: bool) -> MoveList:
        least = self._layout.rack_size if bingos else 1
        square = (-1, -1) if through is None else self._layout.locate(through)
        return find_moves(self._survey(rack), best_only, least, *square)

    def _survey(self, rack: Rack) -> Survey:
        codec = self._notation.tiles._codec
        return Survey(self._lexicon._graph, codec, self._scoring, self._cells, rack)

    def _move(self, row: int, column: int, down: bool, cells: str, placed: int, score: int) -> Move:
        """Make the record of a move, from the cells of its word and the bits of those placed."""
        spellings = self._notation.spellings
        tiles, blanks = [""] * len(cells), 0
        for i, cell in enumerate(map(ord, cells)):
            if placed >> i & 1:
                tiles[i] = spellings[cell % BLANK]
                blanks |= cell // BLANK << i
        square, word = square_name(row, column, down), cells.translate(spellings)
        bingo = placed.bit_count() == self._layout.rack_size
        return Move(square, word, score, bingo, tuple(tiles), blanks)

    def _rack(self, rack: Rack) -> tuple[str, ...]:
        """The tiles of a rack that this board allows."""
        tiles = self._notation.tiles.split(rack)
        if len(tiles) > self._layout.rack_size:
            raise RackError(
                f"the rack has {len(tiles)} tiles, but a rack on this board holds at most "
                f"{self._layout.rack_size}"
            )
        return tiles

    def _legal(self, move: Move | str, rack: Rack | None) -> Placing:
        placing = place(self, move, None if rack is None else self._rack(rack))
        if invalid := placing.invalid_words():
            verdict = "is not a valid word" if len(invalid) == 1 else "are not valid words"
            raise MoveError(f"{' and '.join(invalid)} {verdict} in this lexicon")
        return placing

    def _after(self, placing: Placing) -> Board:
        cells = list(self._cells)
        for (row, column), cell in placing.fresh.items():
            cells[row * self._layout.columns + column] = chr(cell)
        return filled_board(self._lexicon, self._layout, "".join(cells))

    def _cell(self, row: int, column: int) -> int:
        """What lies on a square. Off the board there is nothing."""
        layout = self._layout
        return ord(self._cells[row * layout.columns + column]) if layout._holds(row, column) else 0

    def _placed_at(self, row: int, column: int) -> PlacedTile | None:
        cell = self._cell(row, column)
        if not cell:
            return None
        return PlacedTile(square_name(row, column), self._notation.tile(cell), cell >= BLANK)

    def _symbols(self) -> list[list[str]]:
        """The rows as they are written, with a dot for an empty square."""
        symbols = [self._notation.symbol(cell) if cell else "." for cell in map(ord, self._cells)]
        width = self._layout.columns
        return [symbols[start : start + width] for start in range(0, len(symbols), width)]

    def __str__(self) -> str:
        """A grid of letters and dots, which `read_grid` reads back."""
        rows = self._symbols()
        if "".join(map("".join, rows)).islower():  # would be read as having no blanks
            rows = [[f"[?{s.strip('[?]')}]" if s.islower() else s for s in row] for row in rows]
        return "\n".join(map("".join, rows))

    def __repr__(self) -> str:
        return f"<Board {self._layout.name!r} with {len(self.placed)} tiles>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        mine, theirs = (
            (board._cells, board._layout, board._notation.tiles, board._lexicon)
            for board in (self, other)
        )
        return mine == theirs

    def __hash__(self) -> int:
        return hash(self._cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return filled_board, (self._lexicon, self._layout, self._cells)


def filled_board(lexicon: Lexicon, layout: Layout, cells: str) -> Board:
    """A board with these cells, which the caller has checked."""
    board = Board(lexicon, layout=layout)
    board._cells = cells
    return board


def check_size(layout: Layout, rows: int, columns: int) -> None:
    """Refuse a board that was read, if it does not have the layout's size."""
    if (rows, columns) != (layout.rows, layout.columns):
        raise BoardError(
            f"the board has {rows} rows of {columns} squares, but the {layout.name} layout has "
            f"{layout.rows} of {layout.columns}; mend the board, or give its layout"
        )


def tiles_of(lexicon: Lexicon) -> TileSet:
    """The tile set of what must be a lexicon."""
    if not isinstance(lexicon, Lexicon):
        raise TypeError(f"expected a Lexicon, not {type(lexicon).__name__}")
    return lexicon.tiles


@lru_cache(maxsize=32)
def _equipment(tiles: TileSet, layout: Layout) -> tuple[Notation, Scoring]:
    """What all the boards of one game share."""
    notation = notation_for(tiles)
    return notation, Scoring(
        layout.rows,
        layout.columns,
        tuple((premium.letter, premium.word) for premium in layout._premiums),
        layout.locate(layout.start),
        layout.rack_size,
        layout.bonus,
        layout._is_symmetric(),
        tuple(notation.points.values()),
    )
