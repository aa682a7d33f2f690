"""What tile sets are called in CGP and GCG files, ours and other programs'."""

from __future__ import annotations

import re
from functools import lru_cache

from dawg_solver.formats import toml_file
from dawg_solver.tiles import TileSet

_OTHERS_NAMES = {"super": "english_super"}
_OUR_NAMES = {theirs: ours for ours, theirs in _OTHERS_NAMES.items()}


@lru_cache(maxsize=32)
def bundled_name(recorded: str) -> str | None:
    """The bundled tile set that a name in a file stands for, if any."""
    name = _OUR_NAMES.get(recorded.lower(), recorded.lower())
    return name if name in toml_file.bundled_names("tiles") else None


def recorded_name(tiles: TileSet) -> str:
    """The name as one word for a file, and never one that stands for other tiles."""
    name = re.sub(r"\W+", "-", tiles.name)
    if bundled := bundled_name(name):
        same = has_bag_of(tiles, bundled)
        return _OTHERS_NAMES.get(bundled, bundled) if same else f"custom-{name}"
    return name


def answers_to(tiles: TileSet, recorded: str) -> bool:
    """Whether these tiles give the scores that a file with this name in it expects."""
    if bundled := bundled_name(recorded):
        return _scores_as(tiles, bundled)
    return recorded.casefold() == recorded_name(tiles).casefold()


@lru_cache(maxsize=32)
def has_bag_of(tiles: TileSet, bundled: str) -> bool:
    """Whether the bag holds just the tiles of a bundled set, with the same values."""
    return _scores_as(tiles, bundled) and sorted(tiles.bag) == sorted(TileSet.load(bundled).bag)


@lru_cache(maxsize=32)
def _scores_as(tiles: TileSet, bundled: str) -> bool:
    """Whether the tiles have the same values, apart from extra letters that are not in the bag."""
    expected, counts = TileSet.load(bundled).values, tiles.counts
    return expected == {t: value for t, value in tiles.values.items() if t in expected or counts[t]}
