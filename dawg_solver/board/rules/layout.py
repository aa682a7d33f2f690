"""The empty board: its premium squares, start square, rack size, bonus and other rules."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cache
from typing import Any, TypeAlias

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import (
    LARGEST_BONUS,
    LARGEST_PREMIUM,
    LARGEST_RACK,
    LONGEST_SIDE,
)
from dawg_solver.board.rules.squares import read_square, square_name
from dawg_solver.errors import BoardError
from dawg_solver.files import toml_file

BUNDLED = ("standard", "super", "wwf")
_KEYS = {
    "squares": str,
    "start": str,
    "rack_size": int,
    "bonus": int,
    "name": str,
    "scoreless_turns": int,
    "exchange_minimum": int,
    "tiles": str,
}
SCORELESS_RANGE = 2, 100
LARGEST_EXCHANGE_MINIMUM = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Premium:
    """What a square multiplies by, on the turn that a tile is placed there."""

    letter: int
    word: int

    def __str__(self) -> str:
        return f"{self.word}W" if self.word > 1 else f"{self.letter}L" if self.letter > 1 else "."


_PREMIUMS = {
    str(premium): premium
    for times in range(1, LARGEST_PREMIUM + 1)
    for premium in (Premium(letter=times, word=1), Premium(letter=1, word=times))
}
_PREMIUMS |= {
    letter + kind: _PREMIUMS[digit + kind] for letter, digit in ("D2", "T3", "Q4") for kind in "LW"
}


class _RackSize(int):
    """A number that was left to follow `rack_size`, also through `dataclasses.replace`."""


@dataclass(frozen=True, slots=True, repr=False)
class Layout:
    """An empty board. `squares` has one line a row, with words such as `.`, `2L` and `3W`."""

    squares: str
    _: KW_ONLY
    start: str = ""  # the middle, unless given
    rack_size: int = 7
    bonus: int = 50
    name: str = field(default="custom", compare=False)
    scoreless_turns: int = 6  # so many in a row end a game
    exchange_minimum: int = 0  # tiles that the bag must hold; a rack's worth, unless given
    tiles: str = field(default="", compare=False)  # the name of the set usually played with
    rows: int = field(init=False, compare=False)
    columns: int = field(init=False, compare=False)
    premiums: tuple[Premium, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        for key, kind in _KEYS.items():
            if not isinstance(getattr(self, key), kind):
                raise TypeError(f"{key} must be of type {kind.__name__}")
        _check_number("rack_size", self.rack_size, 2, LARGEST_RACK)
        _check_number("bonus", self.bonus, 0, LARGEST_BONUS)
        _check_number("scoreless_turns", self.scoreless_turns, *SCORELESS_RANGE)
        grid = _read_squares(self.squares)
        derive = object.__setattr__
        if not self.exchange_minimum or self.exchanges_by_default:
            derive(self, "exchange_minimum", _RackSize(self.rack_size))
        _check_number("exchange_minimum", self.exchange_minimum, 1, LARGEST_EXCHANGE_MINIMUM)
        derive(self, "squares", "\n".join(" ".join(map(str, row)) for row in grid))
        derive(self, "rows", len(grid))
        derive(self, "columns", len(grid[0]))
        derive(self, "premiums", tuple(premium for row in grid for premium in row))
        middle = square_name(self.rows // 2, self.columns // 2)
        derive(self, "start", square_name(*self.locate(self.start or middle)))

    @staticmethod
    def load(source: LayoutSource = "standard") -> Layout:
        """Load `standard`, `super`, `wwf`, or a TOML file."""
        if isinstance(source, Layout):
            return source
        return _bundled(source) if source in BUNDLED else _read_layout(source)

    def locate(self, square: str) -> tuple[int, int]:
        """The row and column of a square such as "H8", counted from 0."""
        found = read_square(square)
        if found is None or not self.holds(found[0], found[1]):
            last = square_name(self.rows - 1, self.columns - 1)
            raise BoardError(f"{quoted(square)} is not a square; they run from A1 to {last}")
        return found[0], found[1]

    def premium(self, square: str) -> Premium:
        """The multipliers of a square such as "H8"."""
        row, column = self.locate(square)
        return self.premiums[row * self.columns + column]

    def holds(self, row: int, column: int) -> bool:
        return 0 <= row < self.rows and 0 <= column < self.columns

    def is_symmetric(self) -> bool:
        """Whether every opening move down has a twin across."""
        grid = [tuple(row.split()) for row in self.squares.split("\n")]
        row, column = self.locate(self.start)
        return row == column and grid == list(zip(*grid, strict=True))

    def bundled_name(self) -> str | None:
        """The name that loads this very layout, if any does."""
        return next((name for name in BUNDLED if self == _bundled(name)), None)

    @property
    def exchanges_by_default(self) -> bool:
        """Whether `exchange_minimum` was left out, so that a language's rule may set it."""
        return isinstance(self.exchange_minimum, _RackSize)

    def __repr__(self) -> str:
        return f"<Layout {self.name!r}, {self.rows}x{self.columns}>"

    def __reduce__(self) -> tuple[Any, ...]:
        bundled = _bundled(self.name) if self.name in BUNDLED else None
        if bundled and (self, self.tiles) == (bundled, bundled.tiles):
            return Layout.load, (self.name,)
        defaults = {each.name: each.default for each in fields(self)}
        table = {key: getattr(self, key) for key in _KEYS if getattr(self, key) != defaults[key]}
        if self.exchanges_by_default:
            del table["exchange_minimum"]
        return _from_table, (table,)


LayoutSource: TypeAlias = Layout | str | os.PathLike[str]


@cache
def _bundled(name: str) -> Layout:
    return _read_layout(name)


def _read_layout(source: str | os.PathLike[str]) -> Layout:
    table = toml_file.read(source, folder="layouts", what="layout", keys=_KEYS, error=BoardError)
    try:
        return _from_table(table)
    except BoardError as error:
        raise BoardError(f"{os.fspath(source)}: {error}") from None


def _from_table(table: dict[str, Any]) -> Layout:
    if "squares" not in table:
        raise BoardError("a layout needs squares: one line a row, such as 3W . . 2L")
    return Layout(**table)


def _check_number(key: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BoardError(f"{key} must be a whole number from {least} to {most:,}")


def _read_squares(text: str) -> list[list[Premium]]:
    rows = [row for line in text.upper().splitlines() if (row := line.split())]
    if not 2 <= len(rows) <= LONGEST_SIDE or not 2 <= len(rows[0]) <= LONGEST_SIDE:
        raise BoardError(
            f"a board has 2 to {LONGEST_SIDE} rows and columns, with spaces between its squares"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BoardError(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}")
        for word in row:
            if word not in _PREMIUMS:
                raise BoardError(
                    f"row {number}: {quoted(word)} is not a square; "
                    f"write ., 2L to {LARGEST_PREMIUM}L, or 2W to {LARGEST_PREMIUM}W"
                )
    return [[_PREMIUMS[word] for word in row] for row in rows]
