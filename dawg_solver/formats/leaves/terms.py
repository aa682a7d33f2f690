"""A model of leave values, and its TOML file. A leave is worth the sum of its terms.

`copies` has what the first, second and later copies of each tile add, `pairs` what two kinds of
tile add by being kept together, and `shapes` what a number of blanks, vowels and consonants adds.
"""

from __future__ import annotations

import json
import os
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from dawg_solver._core.board.leave_values import (
    LARGEST_VALUE,
    LONGEST_LEAVE,
    ROOM,
    UNITS_IN_A_POINT,
    LeaveValues,
)
from dawg_solver.errors import LeavesError, TileSetError
from dawg_solver.files import toml_file
from dawg_solver.formats.leaves.listed import bundled_tile_sets, tile_names
from dawg_solver.tiles import TileSet

_KEYS = {
    "name": str,
    "made_by": str,
    "rack_size": int,
    "blanks": int,
    "vowels": list,
    "tiles": list,
    "copies": dict,
    "pairs": dict,
    "shapes": dict,
}


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Values are in thousandths of a point. A term that is left out is 0."""

    tiles: TileSet
    rack_size: int
    copies: Mapping[str, tuple[int, ...]]
    pairs: Mapping[tuple[str, str], int]
    shapes: Mapping[tuple[int, int], tuple[int, ...]]  # by blanks and vowels, then by consonants
    made_by: str = ""

    def compile(self, tiles: TileSet) -> LeaveValues:
        """For these tiles or others with the same bag, which may number them differently."""
        if _bag_of(tiles) != _bag_of(self.tiles):
            raise LeavesError(f"it was made for the {self.tiles.name} tiles, not the {tiles.name}")
        numbers = {name: number for number, name in enumerate(tile_names(tiles))}
        width = len(numbers)
        copies, pairs, shapes = (array("i", [0]) * n for n in (width * ROOM, width**2, ROOM**3))
        for tile, row in self.copies.items():
            start = numbers[tile] * ROOM
            copies[start : start + len(row)] = array("i", row)
        for (one, other), value in self.pairs.items():
            pairs[numbers[one] * width + numbers[other]] = value
            pairs[numbers[other] * width + numbers[one]] = value
        for (blanks, vowel_count), row in self.shapes.items():
            start = (blanks * ROOM + vowel_count) * ROOM
            shapes[start : start + len(row)] = array("i", row)
        vowels = bytes(numbers[tile] for tile in self.tiles.vowels if tile in numbers)
        return LeaveValues.of_model(width - 1, vowels, *map(bytes, (copies, pairs, shapes)))

    def to_table(self) -> dict[str, Any]:
        """What the file holds."""
        pairs = groupby(self.pairs.items(), key=lambda item: item[0][0])
        return {
            "made_by": self.made_by,
            "rack_size": self.rack_size,
            "blanks": self.tiles.blanks,
            "vowels": list(self.tiles.vowels),
            "tiles": [list(row) for row in self.tiles.rows],
            "copies": {tile: list(map(_points, row)) for tile, row in self.copies.items()},
            "pairs": {one: {pair[1]: _points(n) for pair, n in row} for one, row in pairs},
            "shapes": {f"{b} {v}": list(map(_points, row)) for (b, v), row in self.shapes.items()},
        }


def _bag_of(tiles: TileSet) -> tuple[int, set[tuple[str, int, int]]]:
    return tiles.blanks, {row for row in tiles.rows if row[1]}


def _points(units: int) -> float:
    return units / UNITS_IN_A_POINT


def read(source: str | os.PathLike[str]) -> Terms:
    """A bundled model by name, or the one in a file."""
    table = toml_file.read(
        source, folder="leaves", what="table of leaves", keys=_KEYS, error=LeavesError
    )
    try:
        return from_table(table)
    except (LeavesError, TileSetError) as error:
        raise LeavesError(f"{os.fsdecode(source)}: {error}") from None


def from_table(table: Mapping[str, Any]) -> Terms:
    if missing := [key for key in ("rack_size", "tiles", "copies") if key not in table]:
        raise LeavesError(f"it lacks {missing[0]}, so it is not a model of leave values")
    if not 2 <= table["rack_size"] <= LONGEST_LEAVE + 1:
        raise LeavesError(f"rack_size must be from 2 to {LONGEST_LEAVE + 1}")
    tiles = _read_tiles(table)
    return Terms(
        tiles=tiles,
        rack_size=table["rack_size"],
        copies={_tile(tile, tiles): _row(row) for tile, row in table["copies"].items()},
        pairs=_read_pairs(table.get("pairs", {}), tiles),
        shapes=dict(_read_shapes(table.get("shapes", {}))),
        made_by=table.get("made_by", ""),
    )


def _read_tiles(table: Mapping[str, Any]) -> TileSet:
    """The file has no rules of spelling; a bundled set with the same tiles supplies them."""
    if not all(isinstance(row, list) for row in table["tiles"]):
        raise LeavesError('tiles must be rows like ["A", 9, 1]')
    tiles = TileSet(table["tiles"], blanks=table.get("blanks", 0), vowels=table.get("vowels", ()))
    facts = tiles.rows, tiles.blanks, tiles.vowels
    return next((t for t in bundled_tile_sets() if (t.rows, t.blanks, t.vowels) == facts), tiles)


def _read_pairs(rows: Mapping[str, Any], tiles: TileSet) -> dict[tuple[str, str], int]:
    pairs = {}
    for one, row in rows.items():
        if not isinstance(row, dict):
            raise LeavesError("pairs must be rows like Q = { U = 9.5 }")
        for other, value in row.items():
            if one == other or (other, one) in pairs:
                raise LeavesError(f"the pair {one:.10} {other:.10} is repeated, or of one tile")
            pairs[_tile(one, tiles), _tile(other, tiles)] = _units(value)
    return pairs


def _read_shapes(rows: Mapping[str, Any]) -> Iterator[tuple[tuple[int, int], tuple[int, ...]]]:
    known = {f"{b} {v}": (b, v) for b in range(ROOM) for v in range(ROOM)}
    for key, written in rows.items():
        if key not in known:
            raise LeavesError(f'the shape {key!r:.20} must count blanks and vowels, like "0 2"')
        row = _row(written)
        if key == "0 0" and any(row[:1]):
            raise LeavesError("the empty leave must be worth 0")
        yield known[key], row


def _tile(tile: str, tiles: TileSet) -> str:
    if tile != "?" and not tiles.counts.get(tile):
        raise LeavesError(f"{tile!r:.20} is not among its tiles")
    return tile


def _row(row: object) -> tuple[int, ...]:
    if not isinstance(row, list) or len(row) >= ROOM:
        raise LeavesError(f"{row!r:.40} must be a list of at most {ROOM - 1} values")
    return tuple(map(_units, row))


def _units(value: Any) -> int:
    if type(value) not in (int, float) or not -LARGEST_VALUE <= value <= LARGEST_VALUE:
        raise LeavesError(f"a value must be a number from -{LARGEST_VALUE:,} to {LARGEST_VALUE:,}")
    return round(float(value) * UNITS_IN_A_POINT)


def pack(terms: Terms) -> bytes:
    lines = ["# Leave values for dawg_solver. A leave is worth the sum of its terms."]
    for key, value in terms.to_table().items():
        if isinstance(value, dict):
            lines += ["", f"[{key}]", *(f"{_toml(k)} = {_toml(v)}" for k, v in value.items())]
        else:
            lines.append(f"{key} = {_toml(value)}")
    return "\n".join([*lines, ""]).encode(errors="replace")


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
