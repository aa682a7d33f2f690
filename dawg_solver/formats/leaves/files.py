"""Chooses among the kinds of file, and finds the tiles of those that name none."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeAlias

from dawg_solver.errors import LeavesError
from dawg_solver.files import toml_file
from dawg_solver.files.inputs import read_up_to
from dawg_solver.files.text import read_text
from dawg_solver.formats.atomic import write_atomically
from dawg_solver.formats.leaves import csv_table, klv, quackle, terms
from dawg_solver.formats.leaves.listed import (
    MAX_LEAVES,
    ListedLeaves,
    bag_counts,
    bundled_tile_sets,
    count_leaves,
)
from dawg_solver.formats.leaves.terms import Terms
from dawg_solver.tiles import TileSet

# A file before its tiles are known: a model, Quackle's table, a .klv2's bytes or a .csv's text.
Source: TypeAlias = Terms | ListedLeaves | bytes | str
Path: TypeAlias = str | os.PathLike[str]


def _suffix(path: Path) -> str:
    return os.path.splitext(os.fsdecode(path))[1].lower()


def read(path: Path) -> Source:
    name, suffix = os.fsdecode(path), _suffix(path)
    if not suffix and os.sep not in name and not os.path.exists(name):
        known = ", ".join(toml_file.bundled_names("leaves"))
        raise LeavesError(
            f"no leave values are bundled as {name!r:.60}; use one of {known}, or a .klv2, .csv or "
            ".toml file such as `dawg-solver leaves --train -o FILE` makes"
        )
    if suffix == ".toml":
        return terms.read(path)
    if suffix == ".klv":
        raise LeavesError(f"{name} is in the first KLV format; convert it to .klv2 or .csv")
    is_quackle = not suffix and os.path.basename(name).startswith("superleaves")
    if suffix != ".klv2" and not is_quackle:
        return read_text(path, limit=csv_table.MAX_SIZE)
    data = read_up_to(path, klv.MAX_SIZE)
    return quackle.unpack(data) if is_quackle else data


def interpret(source: Source, tiles: TileSet | None) -> tuple[Terms | ListedLeaves, TileSet | None]:
    """The contents, and the tiles by which they are numbered: those given, or the likeliest."""
    if isinstance(source, Terms):
        return source, tiles or source.tiles
    if not isinstance(source, str):
        table = klv.unpack(source) if isinstance(source, bytes) else source
        return table, tiles or next((t for t in bundled_tile_sets() if not table.misfit(t)), None)
    if tiles:
        return csv_table.parse(source, tiles), tiles
    letters = csv_table.letters_of(source)
    table = csv_table.parse(source, letters)
    for bundled in bundled_tile_sets():
        if bundled.alphabet == letters.alphabet and not table.misfit(bundled):
            return table, bundled
    counts = [*table.most_copies, *[0] * len(letters.alphabet)]
    own = zip(letters.alphabet, counts[1:], strict=False)
    options: dict[str, Any] = letters.options() | {"blanks": counts[0]}
    return table, TileSet(((tile, count, 0) for tile, count in own), **options)


def check_model_fits(path: Path, tiles: TileSet, rack_size: int) -> None:
    """Refuse a name under which a model for this game could not be saved."""
    if _checked_suffix(path) != ".toml":
        count = count_leaves(bag_counts(tiles), rack_size - 1)
        if count > MAX_LEAVES:
            raise LeavesError(
                f"a table of all {count:,} leaves is over the limit of {MAX_LEAVES:,}; "
                "save the model as .toml"
            )


def _checked_suffix(path: Path) -> str:
    if _suffix(path) not in (".klv2", ".csv", ".toml"):
        raise LeavesError(f"{os.fsdecode(path)} must end in .klv2, .csv or .toml")
    return _suffix(path)


def write(
    path: Path, contents: Terms | ListedLeaves, tiles: TileSet, table: Callable[[], ListedLeaves]
) -> None:
    """`table` lists the leaves, and is called only for a format that holds them all."""
    suffix = _checked_suffix(path)
    if isinstance(contents, Terms):
        check_model_fits(path, tiles, contents.rack_size)
    if suffix == ".klv2":
        write_atomically(path, klv.pack(table()))
    elif suffix == ".csv":
        write_atomically(path, csv_table.pack(table(), tiles))
    elif isinstance(contents, Terms):
        write_atomically(path, terms.pack(contents))
    else:
        raise LeavesError("only a trained model has terms to save as .toml; use .klv2 or .csv")
