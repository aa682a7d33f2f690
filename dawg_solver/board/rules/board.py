"""An immutable board, and the questions that players ask of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import BLANK_FLAG, LONGEST_SIDE, Scoring, state_of
from dawg_solver.board.rules.equipment import equip
from dawg_solver.board.rules.layout import Layout, LayoutSource
from dawg_solver.board.rules.move import Move, Moves, PlacedTile
from dawg_solver.board.rules.notation import Notation, notation_for
from dawg_solver.board.rules.squares import square_and_word, square_name
from dawg_solver.errors import BoardError, MoveError, RackError, counted
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles, TileSet
from dawg_solver.type_aliases import Rack

_LONGEST_TEXT = 20 * LONGEST_SIDE  # of a move
_RUN = re.compile("[^\0]{2,}")


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something on a board that play by the rules cannot have put there."""

    kind: Literal["word", "surplus", "loose", "start"]
    reason: str
    squares: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The fields as a plain dict."""
        return asdict(self) | {"squares": list(self.squares)}


class Board:
    """Tiles on a layout, with the lexicon that judges moves. A new board is empty."""

    __slots__ = ("_layout", "_lexicon", "notation", "state")

    def __init__(
        self, lexicon: Lexicon, *, layout: LayoutSource | None = None, tiles: Tiles | None = None
    ) -> None:
        self._set_up(*equip(lexicon, layout, tiles), None)

    def _set_up(self, lexicon: Lexicon, layout: Layout, cells: str | None) -> None:
        tiles = lexicon.tiles
        self._lexicon, self._layout = lexicon, layout
        self.notation, scoring = _shared_parts(tiles, layout)
        self.state = state_of(lexicon.aids, tiles.codec, scoring, cells)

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
        return not self.state.placed

    @property
    def placed(self) -> tuple[PlacedTile, ...]:
        """Every tile on the board, row by row."""
        squares = (divmod(i, self._layout.columns) for i in range(len(self.cells)))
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
        found = self.state.moves(rack, *self._narrowed(through, bingos))
        return Moves(found, (self, rack, through, bingos))

    def best_move(
        self, rack: Rack, *, through: str | None = None, bingos: bool = False
    ) -> Move | None:
        """The first of `moves`, found more quickly, or None if there is no move."""
        return self.state.best_move(rack, *self._narrowed(through, bingos))

    def check(self, move: Move | str, *, rack: Rack | None = None) -> Move:
        """Give a move such as "8D KRONa" with its score here, or raise MoveError to say why not.

        With a rack the tiles must be on it, and a word in one case throughout spends real tiles
        first, then blanks.
        """
        return place(self, move, rack, phonies=False)

    def score(self, move: Move | str, *, rack: Rack | None = None) -> int:
        """Check a move, and give its score."""
        return self.check(move, rack=rack).score

    def play(self, move: Move | str, *, rack: Rack | None = None) -> Board:
        """Check a move, and give a new board with its tiles added."""
        return self.after(self.check(move, rack=rack))

    def words_formed(self, move: Move | str) -> list[str]:
        """The main word of a move, then its cross-words, whether or not they are valid."""
        return self.state.words(place(self, move, None), False)

    def faults(self) -> list[str]:
        """A sentence for each sign that the board was mistyped, or played with other words."""
        faults = []
        if lacking := self._invalid_words():
            faults.append(f"the lexicon lacks these words on the board: {', '.join(lacking)}")
        if loose := [f"{placed.tile} at {placed.square}" for placed in self._loose_tiles()]:
            faults.append(f"these tiles are not joined to the others: {', '.join(loose)}")
        return faults + [doubt.reason for doubt in self._bare_start()]

    def doubts(self, held: Iterable[str] = ()) -> list[Doubt]:
        """What `faults` and `check_supply` find, one by one and with the squares where it lies."""
        lacking, loose = self._invalid_words().items(), self._loose_tiles()
        doubts = [Doubt("word", f"{word} is not in the lexicon", at) for word, at in lacking]
        for tile, excess in self._surplus(held).items():
            copies = (
                each.square for each in self.placed if tile == ("?" if each.blank else each.tile)
            )
            doubts.append(Doubt("surplus", f"there are {excess}", tuple(copies)))
        if loose:
            squares = tuple(placed.square for placed in loose)
            doubts.append(Doubt("loose", "some tiles are not joined to the others", squares))
        return doubts + self._bare_start()

    def _invalid_words(self) -> dict[str, tuple[str, ...]]:
        """Each with the squares that it covers, wherever it lies."""
        cells, width = self.cells, self._layout.columns
        lines = [range(at, at + width) for at in range(0, len(cells), width)]
        invalid: dict[str, tuple[str, ...]] = {}
        for line in lines + [range(at, len(cells), width) for at in range(width)]:
            for run in _RUN.finditer(cells[line.start : line.stop : line.step]):
                if (word := self.notation.word(map(ord, run[0]))) not in self._lexicon:
                    squares = (square_name(*divmod(at, width)) for at in line[slice(*run.span())])
                    invalid[word] = (*invalid.get(word, ()), *squares)
        return invalid

    def _bare_start(self) -> list[Doubt]:
        start = self._layout.start
        if self.is_empty or self.tile_at(start):
            return []
        return [Doubt("start", f"the start square, {start}, is empty", (start,))]

    def _loose_tiles(self) -> list[PlacedTile]:
        """All but the largest group of touching tiles. One tile alone is no group."""
        width, groups = self._layout.columns, []
        left = {divmod(at, width) for at, cell in enumerate(self.cells) if cell != "\0"}
        while left:
            group = [left.pop()]
            for row, column in group:
                near = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
                group += near & left
                left -= near
            groups.append(sorted(group))
        start = self._layout.locate(self._layout.start)
        groups.sort(key=lambda group: (len(group), start in group, group))
        if groups and len(groups[-1]) > 1:
            groups.pop()
        squares = sorted(square for group in groups for square in group)
        return list(filter(None, (self._placed_at(*square) for square in squares)))

    def _surplus(self, held: Iterable[str]) -> dict[str, str]:
        """The tiles of which there are too many, each with a phrase that says how many."""
        seen = Counter([*self.notation.spent(self.cells), *held])
        return {
            tile: f"{seen[tile]} {'blanks' if tile == '?' else tile} (the set has {count})"
            for tile, count in self.notation.supply.items()
            if seen[tile] > count
        }

    def check_supply(self, held: Iterable[str] = ()) -> None:
        """Refuse more copies of a tile, on the board and `held` together, than the set has."""
        if surplus := self._surplus(held):
            blanks = any(cell >= BLANK_FLAG for cell in map(ord, self.cells))
            cause = "is a blank written as a capital?" * (not self.is_empty)
            if blanks and "?" in surplus:
                cause = "on a board, lower case is a blank"
            raise BoardError(
                f"the board and the racks hold more than the {self.notation.tiles.name} tiles "
                f"have: {', '.join(surplus.values())}; {cause or 'is this the right tile set?'}"
            )

    def to_svg(self, *, move: Move | str | None = None, rack: Rack | None = None) -> str:
        """A picture of the board, with a move picked out on it and a rack shown below."""
        from dawg_solver.board.rules.drawing import Drawing

        tiles = None if rack is None else self.split_rack(rack)
        shown = None if move is None else self.check(move, rack=tiles)
        return Drawing(self._layout, self.notation.tiles).picture(self.placed, shown, tiles or ())

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _narrowed(self, through: str | None, bingos: bool) -> tuple[int, int, int]:
        """The fewest tiles to place, and the row and column to cover or -1."""
        least = self._layout.rack_size if bingos else 1
        return (least, -1, -1) if through is None else (least, *self._layout.locate(through))

    def split_rack(self, rack: Rack) -> tuple[str, ...]:
        """The tiles of a rack that this board allows."""
        tiles = self.notation.tiles.split(rack)
        if len(tiles) > self._layout.rack_size:
            raise RackError(
                f"the rack has {len(tiles)} tiles, but a rack on this board holds at most "
                f"{self._layout.rack_size}"
            )
        return tiles

    def after(self, move: Move) -> Board:
        """The board after a move that was found on this one. Its words are not checked."""
        board = Board.__new__(Board)
        board._lexicon, board._layout, board.notation = self._lexicon, self._layout, self.notation
        board.state = self.state.after(move)
        return board

    @property
    def cells(self) -> str:
        """One character a square, row by row: see `notation`."""
        return self.state.cells()

    def _placed_at(self, row: int, column: int) -> PlacedTile | None:
        cell = self.state.cell(row, column)
        if not cell:
            return None
        return PlacedTile(square_name(row, column), self.notation.tile(cell), cell >= BLANK_FLAG)

    def symbols(self) -> list[list[str]]:
        """The rows as they are written, with a dot for an empty square."""
        symbols = [self.notation.symbol(cell) if cell else "." for cell in map(ord, self.cells)]
        width = self._layout.columns
        return [symbols[start : start + width] for start in range(0, len(symbols), width)]

    def __str__(self) -> str:
        """A grid of letters and dots, which `read_grid` reads back."""
        rows = self.symbols()
        if "".join(map("".join, rows)).islower():  # would be read as having no blanks
            rows = [[f"[?{s.strip('[?]')}]" if s.islower() else s for s in row] for row in rows]
        return "\n".join(map("".join, rows))

    def __repr__(self) -> str:
        return f"<Board {self._layout.name!r} with {len(self.placed)} tiles>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        mine, theirs = (
            (board.cells, board.layout, board.notation.tiles, board.lexicon)
            for board in (self, other)
        )
        return mine == theirs

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return filled_board, (self._lexicon, self._layout, self.cells)


def place(
    board: Board,
    move: Move | str,
    rack: Rack | None,
    *,
    by_case: bool = False,
    phonies: bool = True,
) -> Move:
    """The move with its score on this board, or a MoveError that says why it cannot be made.

    Lower case is a blank if the word has both cases, or with `by_case`. Otherwise the rack's blanks
    stand in for the tiles that it lacks. With `phonies`, the words need not be valid.
    """
    if not (rack is None or isinstance(rack, str)):
        rack = tuple(rack)
    if isinstance(move, Move):
        return board.state.judge(move, rack, False, phonies)
    if not isinstance(move, str):
        raise TypeError(f"a move must be a Move or text, not {type(move).__name__}")
    parts = square_and_word(move) if len(move) <= _LONGEST_TEXT else None
    if parts is None:
        raise MoveError(
            f"{quoted(move)} is not a move; give a square and a word, "
            "as in 8D KRONA (across) or D8 KRONA (down)"
        )
    start, word = parts
    by_case = by_case or (any(map(str.isupper, word)) and any(map(str.islower, word)))
    cells = board.notation.read(word, by_case=by_case)
    return board.state.judge((start, cells), rack, not by_case, phonies)


def filled_board(lexicon: Lexicon, layout: Layout, cells: str | None) -> Board:
    """A board with these cells, which the caller has checked."""
    board = Board.__new__(Board)
    board._set_up(lexicon, layout, cells)
    return board


def empty_board(lexicon: Lexicon, layout: Layout) -> Board:
    """As `Board`, but with just these tiles and rules, whatever their names imply."""
    return filled_board(lexicon, layout, None)


def check_size(layout: Layout, rows: int, columns: int) -> None:
    """Refuse a board that was read, if it does not have the layout's size."""
    if (rows, columns) != (layout.rows, layout.columns):
        raise BoardError(
            f"the board has {counted(rows, 'row')} of {counted(columns, 'square')}, "
            f"but the {layout.name} layout has {layout.rows} of {layout.columns}; "
            "mend the board, or give its layout"
        )


@lru_cache(maxsize=32)
def _shared_parts(tiles: TileSet, layout: Layout) -> tuple[Notation, Scoring[Move]]:
    """What all the boards of one game share."""
    notation = notation_for(tiles)
    return notation, Scoring(
        layout.rows,
        layout.columns,
        tuple((premium.letter, premium.word) for premium in layout.premiums),
        layout.locate(layout.start),
        layout.rack_size,
        layout.bonus,
        layout.is_symmetric(),
        tuple(notation.points.values()),
        tuple(tile in tiles.vowels for tile in tiles.alphabet),
        notation.spellings,
        tiles.join,
        Move,
    )
