"""Leaves that are listed one by one: a minimal automaton, in which a leave's rank finds its value.

A leave is its tile numbers in ascending order, with 0 for a blank. The 914,624 leaves of the
English tiles take 155 states, so plain Python serves.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeAlias

from dawg_solver._core.board.leave_values import LeaveValues
from dawg_solver.errors import LeavesError
from dawg_solver.files import toml_file
from dawg_solver.tiles import TileSet

Arc: TypeAlias = tuple[int, bool, int]  # a tile, whether a leave ends with it, and the next state
State: TypeAlias = tuple[Arc, ...]

MAX_LEAVES = 8_000_000
_MAX_CELLS = 1 << 23  # states times tiles; the core spends eight bytes on each
_TELLING_SIZE = 10_000  # so many leaves do not make up all those of some bag by chance


class Automaton:
    """States are added after those they lead to, so the last is the start. State 0 has no arcs."""

    def __init__(self) -> None:
        self.states: list[State] = [()]
        self.counts = [0]  # of the leaves below each state
        self.heights = [0]
        self._numbers: dict[State, int] = {(): 0}

    def add(self, state: State) -> int:
        """The number of a state, which may be there already."""
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
            self.counts.append(sum(ends + self.counts[below] for _, ends, below in state))
            self.heights.append(1 + max(self.heights[below] for _, _, below in state))
        return self._numbers[state]

    @classmethod
    def of_leaves(cls, leaves: Collection[bytes]) -> Automaton:
        """Builds a level at a time, the longest leaves first."""
        self = cls()
        by_length = defaultdict(list)
        for leave in leaves:
            by_length[len(leave)].append(leave)
        below: dict[bytes, int] = {}
        for length in range(max(by_length, default=0), 0, -1):
            arcs = defaultdict(list)
            for path in sorted(by_length[length] + [path for path in below if path not in leaves]):
                arcs[path[:-1]].append((path[-1], path in leaves, below.get(path, 0)))
            below = {path: self.add(tuple(state)) for path, state in arcs.items()}
        return self

    @classmethod
    def of_bag(cls, counts: Sequence[int], longest: int) -> Automaton:
        """Every leave of up to `longest` tiles from a bag, whose counts start with the blanks'."""
        self = cls()

        @cache
        def after(last: int, copies: int, room: int) -> int:
            held = [(last, copies), *((tile, 0) for tile in range(last + 1, len(counts)))]
            free = [(tile, n) for tile, n in held if room and n < counts[tile]]
            return self.add(tuple((tile, True, after(tile, n + 1, room - 1)) for tile, n in free))

        after(0, 0, longest)
        return self

    @property
    def size(self) -> int:
        """The number of leaves."""
        return self.counts[-1]

    @property
    def longest(self) -> int:
        return self.heights[-1]

    def most_copies(self) -> list[int]:
        """For each tile up to the highest, how many of it one leave holds at most."""
        most = [0] * (1 + max(state[-1][0] for state in self.states[1:]))
        runs = [(0, 0)]  # of each state: its lowest tile, and the copies that a path starts with
        for state in self.states[1:]:
            for tile, _, below in reversed(state):
                run = 1 + (runs[below][1] if runs[below][0] == tile else 0)
                most[tile] = max(most[tile], run)
            runs.append((tile, run))
        return most

    def __iter__(self) -> Iterator[bytes]:
        """The leaves by rank."""
        letters = [bytes([tile]) for tile in range(256)]

        def leaves_below(start: bytes, state: int) -> Iterator[bytes]:
            for tile, ends, below in self.states[state]:
                leave = start + letters[tile]
                if ends:
                    yield leave
                if below:
                    yield from leaves_below(leave, below)

        return leaves_below(b"", len(self.states) - 1)

    def pack(self, width: int) -> bytes:
        """The arcs as leave_values.pxd lays them out, for tile numbers below `width`."""
        total = len(self.states)
        if total * width > _MAX_CELLS:
            raise LeavesError(
                f"its leaves are so scattered that they need {total:,} states, over the limit of "
                f"{_MAX_CELLS // width:,}; list the missing leaves too"
            )
        cells = array("i", bytes(8 * total * width))
        for number, state in enumerate(self.states):
            skipped = 0
            for tile, ends, below in state:
                cell = 2 * ((total - number) * width + tile)
                cells[cell] = (total - below) * width if below else 0
                cells[cell + 1] = 2 * skipped + ends
                skipped += ends + self.counts[below]
        return cells.tobytes()


@dataclass(frozen=True, eq=False)
class ListedLeaves:
    """At least one leave, and the values by rank in thousandths of a point."""

    leaves: Automaton
    values: array[int]

    @classmethod
    def of(cls, values: dict[bytes, int]) -> ListedLeaves:
        return cls(Automaton.of_leaves(values), array("i", map(values.__getitem__, sorted(values))))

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
