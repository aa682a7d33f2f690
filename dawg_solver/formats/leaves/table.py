"""A table that lists leaves one by one, and whether it suits a tile set."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dawg_solver._core.board.leave_values import LeaveValues
from dawg_solver.errors import LeavesError
from dawg_solver.files import toml_file
from dawg_solver.formats.leaves.automaton import Automaton
from dawg_solver.tiles import TileSet

_TELLING_SIZE = 10_000  # so many leaves do not make up all those of some bag by chance


@dataclass(frozen=True, eq=False)
class Table:
    """At least one leave, and the values by rank in thousandths of a point."""

    leaves: Automaton
    values: array[int]

    @cached_property
    def most_copies(self) -> list[int]:
        return self.leaves.most_copies()

    @cached_property
    def rack_size(self) -> int | None:
        """That of the game whose every leave is listed. None if this is just a choice of leaves."""
        size, longest = self.leaves.size, self.leaves.longest
        whole = size >= _TELLING_SIZE and size == count_leaves(self.most_copies, longest)
        return longest + 1 if whole else None

    def misfit(self, tiles: TileSet) -> str | None:
        """What shows that the table was made for other tiles, if anything does."""
        counts, names = bag_counts(tiles), tile_names(tiles)
        if len(self.most_copies) > len(counts):
            return f"it uses tile {len(self.most_copies) - 1}, and they have {len(counts) - 1}"
        for name, count, most in zip(names, counts, self.most_copies + [0] * 256, strict=False):
            if most > count:
                return f"a leave holds {most} of {name}, and the bag only {count}"
            if self.rack_size and most < min(count, self.leaves.longest):
                return f"it lists the leaves of a bag with {most} of {name}, not {count}"
        return None

    def compile(self, tiles: TileSet) -> LeaveValues:
        if misfit := self.misfit(tiles):
            raise LeavesError(f"it was not made for the {tiles.name} tiles: {misfit}")
        count = len(tiles.alphabet)
        return LeaveValues.of_table(count, self.leaves.pack(count + 1), self.values.tobytes())


def tile_names(tiles: TileSet) -> tuple[str, ...]:
    """The tiles by number."""
    return ("?", *tiles.alphabet)


def bag_counts(tiles: TileSet) -> list[int]:
    """How many of each tile the bag holds, by number."""
    return [tiles.blanks, *tiles.counts.values()]


def count_leaves(counts: list[int], longest: int) -> int:
    """How many leaves of 1 to `longest` tiles a bag can give."""
    ways = [1] + [0] * longest
    for count in counts:
        ways = [sum(ways[max(size - count, 0) : size + 1]) for size in range(longest + 1)]
    return sum(ways) - 1


def bundled_tile_sets() -> Iterator[TileSet]:
    """The likeliest first."""
    names = sorted(toml_file.bundled_names("tiles"), key=lambda name: name != "english")
    return map(TileSet.load, names)
