"""The cube and its rules: where the queens stand, which cells they attack, and simple fills.

A set of cells is held as the bits of an int, so that one `&` or `|` works on a whole cube. Cells
are numbered from 0 in reading order: by layer, then row, then column.
"""

import functools
import itertools
import random
import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self, TypeAlias

from dawg_solver.errors import LimitError, PuzzleError

CellSet: TypeAlias = int

DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=3) if any(step)]
"""The 26 ways in which a queen can move: both ways along each of 13 lines."""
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
        self.free_set: CellSet = (1 << size**3) - 1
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
        return [self._cell(cell) for cell in members(self.free_set)]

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
        return self.taking(members(self.free_set))

    def fill_at_random(self, *, seed: int | None = None) -> "Cube":
        """A new cube, filled by taking free cells at random. One seed always gives one cube."""
        cells = list(members(self.free_set))
        random.Random(seed).shuffle(cells)
        return self.taking(cells)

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

    def taking(self, cells: Iterable[int]) -> "Cube":
        """A new cube with a queen on each of these numbered cells that is still free in turn."""
        cube = Cube(self._size, self.queens)
        for cell in cells:
            if cube.free_set >> cell & 1:
                cube._put(cell)
        return cube

    def _put(self, cell: int) -> None:
        self._queens.append(cell)
        self.free_set &= ~reach(self._size, cell)

    def _check_free(self, cell: Sequence[int]) -> None:
        if self.free_set >> self._number(cell) & 1:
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


def number(size: int, layer: int, row: int, column: int) -> int:
    """The number of the cell at these coordinates, which count from 0."""
    return (layer * size + row) * size + column


def coordinates(size: int, cell: int) -> tuple[int, int, int]:
    """The layer, row and column of a cell, counting from 0."""
    return cell // size**2, cell // size % size, cell % size


def cell_set(cells: Iterable[int]) -> CellSet:
    bits = bytearray(MAX_SIZE**3 // 8)
    for cell in cells:
        bits[cell >> 3] |= 1 << (cell & 7)
    return int.from_bytes(bits, "little")


def first(cells: CellSet) -> int:
    """The first cell of a set that is not empty."""
    return (cells & -cells).bit_length() - 1


def members(cells: CellSet) -> Iterator[int]:
    """The cells of a set, in reading order."""
    return (cell for cell, bit in enumerate(reversed(f"{cells:b}")) if bit == "1")


@functools.lru_cache(maxsize=2**13)
def reach(size: int, queen: int) -> CellSet:
    """The cells that a queen rules out: her own, and all that she attacks."""
    return 1 << queen | cell_set(cell for step in DIRECTIONS for cell in _ray(size, queen, step))


def _ray(size: int, queen: int, step: tuple[int, ...]) -> range:
    """The cells that a queen crosses in one direction, as far as the wall."""
    moves = min(
        size - 1 - position if change > 0 else position
        for position, change in zip(coordinates(size, queen), step, strict=True)
        if change
    )
    stride = number(size, *step)
    return range(queen + stride, queen + stride * (moves + 1), stride) if moves else range(0)
