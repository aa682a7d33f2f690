"""The tile set that a CGP or a GCG names, which the scores must follow."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.rules.board import tiles_of
from dawg_solver.errors import TileSetError
from dawg_solver.formats import toml_file
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import TileSet

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles

_ALIASES = {"english_super": "super"}  # what other programs call the bundled sets


def lexicon_for(lexicon: Lexicon, given: Tiles | None, recorded: str | None) -> Lexicon:
    """The lexicon with the tiles that the caller gave, or else as it is if a file's tiles suit it.

    A file never has the lexicon respelled: its words may have been read by other spelling rules.
    """
    own = tiles_of(lexicon)
    if given is not None:
        return lexicon if given == own else lexicon.with_tiles(given)
    if recorded and not answers_to(own, recorded):
        raise TileSetError(
            f"the input names the tile set {quoted(recorded)}, but the lexicon has another, "
            f"{quoted(recorded_name(own))}; say which to use with --tiles (in Python, tiles=)"
        )
    return lexicon


def bundled_name(recorded: str) -> str | None:
    """The bundled tile set that a name in a file stands for, if any."""
    name = _ALIASES.get(recorded.lower(), recorded.lower())
    return name if name in toml_file.bundled_names("tiles") else None


def recorded_name(tiles: TileSet) -> str:
    """The name as one word for a file, and never one that stands for other tiles."""
    name = re.sub(r"\W+", "-", tiles.name)
    bundled = bundled_name(name)
    return f"custom-{name}" if bundled and not _scores_as(tiles, bundled) else name


@lru_cache(maxsize=32)
def answers_to(tiles: TileSet, recorded: str) -> bool:
    """Whether these tiles give the scores that a file with this name in it expects."""
    if bundled := bundled_name(recorded):
        return _scores_as(tiles, bundled)
    return recorded.casefold() == recorded_name(tiles).casefold()


def _scores_as(tiles: TileSet, bundled: str) -> bool:
    """Whether the tiles have the same values, apart from extra letters that are not in the bag."""
    expected, counts = TileSet.load(bundled).values, tiles.counts
    return expected == {t: value for t, value in tiles.values.items() if t in expected or counts[t]}
