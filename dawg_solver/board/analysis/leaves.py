"""Leave values: what the tiles that stay on the rack are worth in later turns."""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from dawg_solver._core.board.leave_values import LONGEST_LEAVE, UNITS_IN_A_POINT, LeaveValues
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.equipment import bundled_name, layout_for, recorded_name
from dawg_solver.board.rules.layout import Layout
from dawg_solver.errors import LeavesError, RackError
from dawg_solver.files import toml_file
from dawg_solver.formats.leaves import files, terms
from dawg_solver.formats.leaves.listed import (
    Automaton,
    ListedLeaves,
    bag_counts,
    count_leaves,
    tile_names,
)
from dawg_solver.formats.leaves.terms import Terms
from dawg_solver.tiles import Tiles, TileSet
from dawg_solver.type_aliases import Rack

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from dawg_solver.lexicon import Lexicon

LeavesSource: TypeAlias = "Leaves | str | os.PathLike[str]"

DEFAULT_GAMES = 100_000
_LONGEST_NOTE = 500


class Leaves(Mapping[str, float]):
    """An immutable mapping from leaves to their values in points. Use `load` or `train`.

    A leave is written like a rack, in any order. One that a table does not list is worth the sum
    of its single tiles, as far as those are listed.
    """

    def __init__(self, source: files.Source, tiles: TileSet | None, name: str) -> None:
        self._source, self._name, self._given_tiles = source, name, tiles
        self._for_other_tiles: dict[TileSet, Leaves] = {}
        try:
            self._contents, self._tiles = files.interpret(source, tiles)
            self._core = self._tiles and self._contents.compile(self._tiles)
        except LeavesError as error:
            raise LeavesError(f"{name}: {error}") from None

    @classmethod
    def load(cls, source: LeavesSource = "english", *, tiles: Tiles | None = None) -> Leaves:
        """A bundled table by name, or a .klv2, .csv or .toml file.

        The first two kinds of file do not name their tiles. Without `tiles`, lookups take them to
        be the first bundled set that fits, and a game reads the table by its own.
        """
        tile_set = None if tiles is None else TileSet.load(tiles)
        if isinstance(source, str) and source in _bundled_names():
            source = _bundled(source)
        if isinstance(source, Leaves):
            return source if tile_set is None else source._for(tile_set)
        return cls(files.read(source), tile_set, os.fsdecode(source))

    @classmethod
    def train(
        cls,
        lexicon: Lexicon,
        *others: Lexicon,
        games: int = DEFAULT_GAMES,
        seed: int = 1,
        layout: Layout | str | os.PathLike[str] | None = None,
        tiles: Tiles | None = None,
        executor: Executor | None = None,
        progress: Callable[[int, int], object] | None = None,
        made_by: str = "",
    ) -> Leaves:
        """Learn values for a lexicon, its tiles and a layout by self-play.

        `others` share the games, for a table that must suit several lexicons. It uses every core,
        or else `executor`, with the same result. `progress(done, total)` is told of the games
        played. `made_by` is a note for a .toml file, such as a command.
        """
        from dawg_solver.board.analysis.training import train_terms

        if not isinstance(made_by, str):
            raise TypeError(f"made_by must be text, not {type(made_by).__name__}")
        boards = [Board(words, layout=layout, tiles=tiles) for words in (lexicon, *others)]
        model = train_terms(boards, games, seed, executor, progress)
        return cls(replace(model, made_by=made_by[:_LONGEST_NOTE]), None, "trained")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write every leave as .klv2 or .csv, or the few hundred terms of a model as .toml."""
        files.write(path, self._contents, self.tiles, self._table)

    @property
    def name(self) -> str:
        return self._name

    @property
    def tiles(self) -> TileSet:
        if self._tiles is None:
            raise LeavesError(f"{self._name} fits no bundled tile set; load it with its own tiles")
        return self._tiles

    @property
    def rack_size(self) -> int | None:
        """That of the game it was made for, or None for a table of only some leaves."""
        return self._contents.rack_size

    @property
    def compiled(self) -> LeaveValues:
        """The values as the compiled engine reads them."""
        return self._core or self._contents.compile(self.tiles)

    def __getitem__(self, leave: Rack) -> float:
        return self.compiled.value(self._numbers(leave)) / UNITS_IN_A_POINT

    def __contains__(self, leave: Any) -> bool:
        try:
            numbers = self._numbers(leave)
        except (RackError, TypeError):
            return False
        return bool(numbers) and self.compiled.lists(numbers)

    def get(self, leave: Rack, default: Any = None) -> Any:
        return self[leave] if self.__contains__(leave) else default

    def __iter__(self) -> Iterator[str]:
        names = tile_names(self.tiles)
        return (self.tiles.join([names[tile] for tile in leave]) for leave in self._leaves)

    def __len__(self) -> int:
        if isinstance(self._contents, ListedLeaves):
            return self._contents.leaves.size
        return count_leaves(bag_counts(self.tiles), self._contents.rack_size - 1)

    def __bool__(self) -> bool:
        return True

    def _numbers(self, leave: Rack) -> bytes:
        numbers = self.tiles.codec.rack_numbers(leave)
        longest = self.rack_size - 1 if self.rack_size else LONGEST_LEAVE
        if len(numbers) > longest:
            raise RackError(f"a leave has at most {longest} tiles, not {len(numbers)}")
        for tile in numbers:
            if numbers.count(tile) > self._counts[tile]:
                name = tile_names(self.tiles)[tile]
                raise RackError(
                    f"the {self.tiles.name} bag has only {self._counts[tile]} of {name}"
                )
        return numbers

    @cached_property
    def _counts(self) -> list[int]:
        return bag_counts(self.tiles)

    @cached_property
    def _leaves(self) -> Automaton:
        if isinstance(self._contents, ListedLeaves):
            return self._contents.leaves
        return Automaton.of_bag(self._counts, self._contents.rack_size - 1)

    def _table(self) -> ListedLeaves:
        if isinstance(self._contents, ListedLeaves):
            return self._contents
        return ListedLeaves(self._leaves, array("i", map(self.compiled.value, self._leaves)))

    def _for(self, tiles: TileSet) -> Leaves:
        """The same values, numbered as these tiles are. Refuses tiles that they do not suit."""
        if tiles is self._tiles or tiles == self._tiles:
            return self
        if tiles not in self._for_other_tiles:
            given = self._given_tiles
            if given and not isinstance(self._source, Terms) and given.rows != tiles.rows:
                raise LeavesError(
                    f"{self._name} was loaded for the {given.name} tiles, not the {tiles.name}"
                )
            self._for_other_tiles[tiles] = Leaves(self._source, tiles, self._name)
        return self._for_other_tiles[tiles]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Leaves):
            return NotImplemented
        if self is other or (self._source, self._tiles) == (other._source, other._tiles):
            return True
        if not (self._tiles and other._tiles) or self._tiles.alphabet != other._tiles.alphabet:
            return False
        return self._sample == other._sample and all(
            other.compiled.lists(leave)
            and self.compiled.value(leave) == other.compiled.value(leave)
            for leave in self._leaves
        )

    @cached_property
    def _sample(self) -> tuple[int, ...]:
        """The number of leaves and the value of each tile, which tell most tables apart."""
        singles = range(self._core.tile_count + 1 if self._core else 0)
        return (self.__len__(), *(self.compiled.value(bytes([tile])) for tile in singles))

    def __hash__(self) -> int:
        return hash(self._sample)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._name in _bundled_names() and self is _bundled(self._name):
            return _bundled, (self._name,)
        source = self._source.to_table() if isinstance(self._source, Terms) else self._source
        tiles = self._tiles if isinstance(self._source, Terms) else self._given_tiles
        return _restore, (source, tiles, self._name)

    def __repr__(self) -> str:
        return f"<Leaves {self._name!r}: {self.__len__():,} leaves>"


def _restore(source: dict[str, Any] | bytes | str, tiles: TileSet | None, name: str) -> Leaves:
    return Leaves(terms.from_table(source) if isinstance(source, dict) else source, tiles, name)


@cache
def _bundled_names() -> list[str]:
    return toml_file.bundled_names("leaves")


@cache
def _bundled(name: str) -> Leaves:
    return Leaves(terms.read(name), None, name)


_last_default: tuple[TileSet, Leaves] | None = None  # a game asks every turn, and hashing is slow


def bundled_for(tiles: TileSet) -> str | None:
    """The name of the bundled table whose tiles have these counts and values."""
    own = zip(_bundled_names(), map(TileSet.load, _bundled_names()), strict=True)
    return next((name for name, t in own if (t.rows, t.blanks) == (tiles.rows, tiles.blanks)), None)


def _default_for(tiles: TileSet, layout: Layout | None) -> Leaves:
    global _last_default
    if (last := _last_default) and last[0] is tiles:
        return last[1]
    if name := bundled_for(tiles):
        _last_default = last = tiles, _bundled(name)._for(tiles)
        return last[1]
    if tiles.name.endswith("+"):
        usual = tiles.name.rstrip("+")
        raise LeavesError(
            "the lexicon has letters that are not in its bag, so no leave values are chosen for it;"
            f' give its language\'s `tiles=`, or if that is {usual} say `leaves="{usual}"`'
        )
    raise LeavesError(
        f"no leave values are bundled for the {tiles.name} tiles; {_how_to_train(tiles, layout)}"
    )


def _how_to_train(tiles: TileSet, layout: Layout | None) -> str:
    """The command for these tiles and this layout. Capitals stand for the player's own files."""
    name = bundled_name(recorded_name(tiles))
    options = f"--lexicon WORDS --tiles {name or 'TILES'}"
    if layout and layout != layout_for(None, None, tiles):
        options += f" --layout {layout.bundled_name() or 'LAYOUT'}"
    file = f"{name or 'my'}-leaves.toml"
    return f'run `dawg-solver leaves --train {options} -o {file}`, then add `leaves="{file}"`'


def leaves_for(given: LeavesSource | None, tiles: TileSet, layout: Layout | None) -> Leaves:
    """The table that the caller gave, or else the bundled one, checked against a game's rules."""
    leaves = _default_for(tiles, layout) if given is None else Leaves.load(given, tiles=tiles)
    if layout and layout.rack_size > (leaves._contents.rack_size or layout.rack_size):
        raise LeavesError(
            f"the leave values {leaves.name} are for racks of {leaves.rack_size} tiles, "
            f"not {layout.rack_size}; {_how_to_train(tiles, layout)}"
        )
    return leaves


def leaves_or_zeros(given: LeavesSource | None, tiles: TileSet, layout: Layout) -> Leaves:
    """For a search that only orders its plays by them: if none are given or bundled, all are 0."""
    try:
        return leaves_for(given, tiles, layout)
    except LeavesError:
        if given is not None:
            raise
    zeros = Terms(tiles=tiles, rack_size=layout.rack_size, copies={}, pairs={}, shapes={})
    return Leaves(zeros, tiles, "zeros")
