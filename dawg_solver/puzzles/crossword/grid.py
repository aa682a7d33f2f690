"""A crossword's squares and numbered slots, as text and as ipuz."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from dawg_solver.errors import LimitError, PuzzleError
from dawg_solver.tiles import TileSet

MAX_SIDE = 25
MAX_TEXT = 1 << 16  # characters
OPEN, BLOCK = ".", "#"

Typed = str | Iterable[str | Iterable[str]]

_SIGNS = dict.fromkeys(["", *".?_-·□⬜"], OPEN) | dict.fromkeys("#■█⬛", BLOCK)
_HOW = "write . for an open square and # for a block"
_SQUARE = re.compile(r"\[([^][]+)\]|(.)", re.DOTALL)
_SLOT = re.compile(r"(\d{1,9})[ -]*(a|ac|across|d|dn|down)", re.IGNORECASE)


class Slot(NamedTuple):
    """A run of two or more squares, with the row and column of each from 0, and what it holds."""

    number: int
    direction: str  # "across" or "down"
    squares: tuple[tuple[int, int], ...]
    word: str  # with a dot for each open square

    @property
    def name(self) -> str:
        """As in "17 across"."""
        return f"{self.number} {self.direction}"

    def to_dict(self) -> dict[str, object]:
        """The number, direction and word, and the first square counted from 1, ready for JSON."""
        row, column = self.squares[0]
        where = {"number": self.number, "direction": self.direction}
        return where | {"row": row + 1, "column": column + 1, "word": self.word}


@dataclass(frozen=True)
class Grid:
    """Rows of squares. Each is a tile, "." if it is open, or "#" if it is a block."""

    cells: tuple[tuple[str, ...], ...]

    @staticmethod
    def parse(grid: "Typed | Grid", tiles: TileSet) -> "Grid":
        """Read a text with a line end or / between rows, or a list of rows."""
        rows = [list(_squares(row)) for row in _rows(grid)]
        signs = {square for row in rows for square in row}
        if OPEN in signs:
            rows = _without_margins(rows)
        if not any(rows):
            raise PuzzleError(f"the grid is empty; {_HOW}")
        widths = list(map(len, rows))
        if max(len(rows), *widths) > MAX_SIDE:
            limit = f"the limit of {MAX_SIDE} by {MAX_SIDE}"
            raise LimitError(f"a grid of {len(rows)} rows of {max(widths)} is over {limit}")
        usual = max(widths, key=widths.count)
        for number, width in enumerate(widths, 1):
            if width != usual:
                raise PuzzleError(
                    f"row {number} has {width} squares, but row {widths.index(usual) + 1} has "
                    f"{usual}; {_HOW}"
                )
        for number, row in enumerate(rows, 1):
            if OPEN in signs and (doubtful := {"", "-", "_"}.intersection(row)):
                raise PuzzleError(
                    f"row {number} has {min(doubtful) or 'an empty cell'}, but the grid has . too; "
                    + _HOW
                )
        return Grid(
            tuple(
                tuple(_read_square(square, tiles, y, x) for x, square in enumerate(row, 1))
                for y, row in enumerate(rows, 1)
            )
        )

    @property
    def rows(self) -> list[str]:
        """Each row as text, with a tile of several letters in brackets."""
        return ["".join(f"[{t}]" if t[1:] else t for t in row) for row in self.cells]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """Those across and then those down, each by number."""
        across = [[(y, x) for x in range(len(row))] for y, row in enumerate(self.cells)]
        runs = [
            (direction, squares)
            for direction, lines in (("across", across), ("down", zip(*across, strict=True)))
            for line in lines
            for is_block, run in groupby(line, lambda at: self.cells[at[0]][at[1]] == BLOCK)
            if not is_block and len(squares := tuple(run)) > 1
        ]
        numbers = {at: n for n, at in enumerate(sorted({run[0] for _, run in runs}), 1)}
        return tuple(
            Slot(numbers[run[0]], direction, run, "".join(self.cells[y][x] for y, x in run))
            for direction, run in sorted(runs)
        )

    @property
    def numbers(self) -> dict[tuple[int, int], int]:
        """The number of each square that has one."""
        return {slot.squares[0]: slot.number for slot in self.slots}

    def slot(self, name: str) -> Slot:
        """The slot called "17A", "17 across", "3D" or "3 down"."""
        if not (named := _SLOT.fullmatch(name.strip())):
            raise PuzzleError(f"{name!r:.70} names no slot; write one as 17A or 3D")
        direction = "across" if named[2][0] in "aA" else "down"
        parallel = {slot.number: slot for slot in self.slots if slot.direction == direction}
        if int(named[1]) not in parallel:
            numbers = ", ".join(map(str, parallel)) or "none"
            raise PuzzleError(f"there is no {named[1]} {direction}; those {direction}: {numbers}")
        return parallel[int(named[1])]

    def to_ipuz(self) -> str:
        """The grid as ipuz, version 2, with its tiles as the solution and empty clues."""
        numbers = self.numbers
        puzzle = {
            "version": "http://ipuz.org/v2",
            "kind": ["http://ipuz.org/crossword#1"],
            "dimensions": {"width": len(self.cells[0]), "height": len(self.cells)},
            "puzzle": [
                [BLOCK if tile == BLOCK else numbers.get((y, x), 0) for x, tile in enumerate(row)]
                for y, row in enumerate(self.cells)
            ],
            "solution": [[0 if tile == OPEN else tile for tile in row] for row in self.cells],
            "clues": {
                direction.title(): [[s.number, ""] for s in self.slots if s.direction == direction]
                for direction in ("across", "down")
            },
        }
        return json.dumps(puzzle) + "\n"


def _rows(grid: Typed | Grid) -> list[str | Iterable[str]]:
    if isinstance(grid, Grid):
        return list(grid.cells)
    if isinstance(grid, bytes) or not isinstance(grid, Iterable):
        raise TypeError(f"a grid is text or a list of rows, not {type(grid).__name__}")
    if not isinstance(grid, str):
        return [row for row in islice(grid, MAX_TEXT) if not isinstance(row, str) or row.strip()]
    if len(grid) > MAX_TEXT:
        raise LimitError(f"a grid's text is over the limit of {MAX_TEXT:,} characters")
    if grid.lstrip().startswith(("{", "ipuz(")):
        raise PuzzleError("ipuz is written but not read; give rows of letters, . and #")
    lines = re.split(r"\r\n|[\n\r]", grid.removeprefix("\ufeff"))
    parts = [list(part) for holds, part in groupby(lines, _holds_squares) if holds]
    if len(parts) > 1 and max(map(len, parts)) > 1:
        raise PuzzleError(f"empty lines part the text into {len(parts)}; give one grid alone")
    return [row for part in parts for line in part for row in line.split("/") if row.strip(" ")]


def _holds_squares(line: str) -> bool:
    """Tabs part the cells of a spreadsheet's row, which may all be empty."""
    return bool(line.strip()) or line.count("\t") > 1


def _squares(row: str | Iterable[str]) -> Iterator[str]:
    for square in _split(row) if isinstance(row, str) else islice(row, MAX_TEXT):
        if not isinstance(square, str):
            raise TypeError(f"a square is text, not {type(square).__name__}")
        yield re.sub(r'^"(.*)"$|^\[(.+)\]$', r"\1\2", square.strip())


def _split(row: str) -> list[str]:
    """Squares are a table's cells, or have spaces between, or stand side by side."""
    row = unicodedata.normalize("NFKC", row).replace("\ufe0f", "")  # as … is for three dots
    row = row.strip().removeprefix("|").removesuffix("|") if "|" in row else row
    cells = re.split("[,;|\t]", row)
    filled = [cell.strip() for cell in cells if cell.strip()]
    is_padded = len(filled) == 1 and len(filled[0].strip('"[]')) > 2  # a whole row in one cell
    if len(cells) > 1 and not is_padded:
        return cells
    if len(cells := "".join(filled).strip('"').split()) > 1:
        return cells
    return [tile or sign for tile, sign in _SQUARE.findall("".join(cells))]


def _without_margins(rows: list[list[str]]) -> list[list[str]]:
    """Where open squares have a sign, a table's empty rows and columns are no part of the grid."""
    used = {x for row in rows for x, square in enumerate(row) if square}
    return [[square for x, square in enumerate(row) if x in used] for row in rows if any(row)]


def _read_square(square: str, tiles: TileSet, row: int, column: int) -> str:
    if square in _SIGNS:
        return _SIGNS[square]
    tile = tiles.normalize(square)
    if tile in tiles.codec.numbers or (len(tile) == 1 and tile.isalnum()):
        return tile
    cure = f"{_HOW}, with / or a line end between rows"
    raise PuzzleError(f"row {row}, column {column}: {square!r:.40} is not one tile; {cure}")
