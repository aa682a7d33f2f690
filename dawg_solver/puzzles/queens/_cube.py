"""The cube and its rules: where the queens stand, which cells they attack, and simple fills."""

import random
import re
import reprlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from dawg_solver.errors import LimitError, PuzzleError
from dawg_solver.puzzles.queens._cells import CellSet, coordinates, members, number, reach

MAX_SIZE = 32

_CELL_TEXT = re.compile(r"(-?[0-9]{1,9});(-?[0-9]{1,9});(-?[0-9]{1,9})")


class Cell(NamedTuple):
    """A place in a cube. All three coordinates count from 1."""

    layer: int
    row: int
    column: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a cell written as `layer;row;column`."""
        if not isinstance(text, str):
            raise TypeError(f"a cell is written as a str, not {type(text).__name__}")
        match = _CELL_TEXT.fullmatch(text.strip())
        if not match:
            raise PuzzleError(
                f'{reprlib.repr(text)} is not a cell; write layer;row;column in quotes, as "1;3;4"'
            )
        return cls(*map(int, match.groups()))

    def __str__(self) -> str:
        return f"{self.layer};{self.row};{self.column}"


class Cube:
    """An immutable cube of queens, none of which attacks another.

    >>> Cube(3, [(1, 1, 1)]).fill().count
    4
    """

    def __init__(self, size: int, queens: Iterable[Sequence[int]] = ()) -> None:
        """Place the queens in order, refusing one that is outside the cube or attacked."""
        _check_size(size)
        self._size = size
        self._queens: list[int] = []
        self._free: CellSet = (1 << size**3) - 1
        for queen in queens:
            self._check_free(queen)
            self._put(self._number(queen))

    @property
    def size(self) -> int:
        """The number of cells along an edge."""
        return self._size

    @property
    def queens(self) -> tuple[Cell, ...]:
        """The queens, in the order in which they were placed."""
        return tuple(map(self._cell, self._queens))

    @property
    def count(self) -> int:
        """The number of queens."""
        return len(self._queens)

    def free_cells(self) -> list[Cell]:
        """The cells where one more queen could stand, in reading order."""
        return [self._cell(cell) for cell in members(self._free)]

    def attacker(self, cell: Sequence[int]) -> Cell | None:
        """The earliest queen that attacks `cell` or stands on it. None if the cell is free."""
        lines = reach(self._size, self._number(cell))
        return next((self._cell(queen) for queen in self._queens if lines >> queen & 1), None)

    def layers(self) -> list[list[list[int]]]:
        """Nested lists by layer, row and column: 1 for a queen, 0 for any other cell."""
        edge = range(self._size)
        layers = [[[0 for _ in edge] for _ in edge] for _ in edge]
        for layer, row, column in self.queens:
            layers[layer - 1][row - 1][column - 1] = 1
        return layers

    def place(self, cell: Sequence[int]) -> "Cube":
        """A new cube with one more queen."""
        return Cube(self._size, [*self.queens, cell])

    def fill(self) -> "Cube":
        """A new cube, filled by taking the first free cell again and again."""
        return self._taking(members(self._free))

    def fill_at_random(self, *, seed: int | None = None) -> "Cube":
        """A new cube, filled by taking free cells at random. One seed always gives one cube."""
        cells = list(members(self._free))
        random.Random(seed).shuffle(cells)
        return self._taking(cells)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cube):
            return NotImplemented
        return self._size == other._size and set(self._queens) == set(other._queens)

    def __hash__(self) -> int:
        return hash((self._size, frozenset(self._queens)))

    def __repr__(self) -> str:
        return f"Cube({self._size}, {[tuple(queen) for queen in self.queens]})"

    def __reduce__(self) -> tuple[type[Self], tuple[int, list[tuple[int, ...]]]]:
        return type(self), (self._size, [tuple(queen) for queen in self.queens])

    def _taking(self, cells: Iterable[int]) -> "Cube":
        """A new cube with a queen on each of `cells` that is still free when its turn comes."""
        cube = Cube(self._size, self.queens)
        for cell in cells:
            if cube._free >> cell & 1:
                cube._put(cell)
        return cube

    def _put(self, cell: int) -> None:
        self._queens.append(cell)
        self._free &= ~reach(self._size, cell)

    def _check_free(self, cell: Sequence[int]) -> None:
        if self._free >> self._number(cell) & 1:
            return
        wanted, attacker = Cell(*cell), self.attacker(cell)
        cause = "already holds a queen"
        if attacker != wanted:
            cause = f"is attacked by the queen at {attacker}"
        raise PuzzleError(f"{wanted} {cause}; choose a free cell")

    def _number(self, cell: Sequence[int]) -> int:
        if len(cell) != 3 or not all(isinstance(position, int) for position in cell):
            raise TypeError(f"a cell is three ints (layer, row, column), not {reprlib.repr(cell)}")
        if not all(1 <= position <= self._size for position in cell):
            raise PuzzleError(
                f"{Cell(*cell)} is outside the cube; use numbers from 1 to {self._size}"
            )
        return number(self._size, *(position - 1 for position in cell))

    def _cell(self, cell: int) -> Cell:
        return Cell(*(position + 1 for position in coordinates(self._size, cell)))


def _check_size(size: int) -> None:
    if not isinstance(size, int):
        raise TypeError(f"a cube's size is an int, not {type(size).__name__}")
    if size < 1:
        raise PuzzleError(f"a cube cannot have size {size}; use 1 to {MAX_SIZE}")
    if size > MAX_SIZE:
        raise LimitError(f"size {size} is past the limit; use 1 to {MAX_SIZE}")
