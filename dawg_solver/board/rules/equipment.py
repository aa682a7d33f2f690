"""Which tiles and layout a game has: those given, else those that a file names, else those implied.

The names in CGP and GCG files, ours and other programs', are read and written here.
"""

from __future__ import annotations

import re
import warnings
import weakref
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.rules.layout import BUNDLED, Layout, LayoutSource
from dawg_solver.errors import BoardError, MismatchWarning, SkippedWordsWarning, TileSetError, warn
from dawg_solver.files import toml_file
from dawg_solver.formats.lexicon_names import published_tiles, same_lexicon
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles, TileSet

_Value = TypeVar("_Value")
_PAIRED = ("super", "wwf")  # each is a layout and a tile set for English words
_SHARED_TILES = {"super": "english_super"}
_OUR_TILES = {theirs: ours for ours, theirs in _SHARED_TILES.items()}
_SHARED_LAYOUTS = {"standard": "CrosswordGame", "super": "SuperCrosswordGame"}
_OUR_LAYOUTS = {name: name for name in BUNDLED} | {
    "crosswordgame": "standard",
    "standard15": "standard",
    "supercrosswordgame": "super",
    "standard21": "super",
}


class Named(NamedTuple):
    """What a position or a record calls its lexicon, tiles and layout."""

    lexicon: str | None = None
    tiles: str | None = None
    layout: str | None = None

    @property
    def implied_tiles(self) -> str | None:
        """The tiles named, or else those that the lexicon's name implies."""
        return self.tiles or published_tiles(self.lexicon)


NOTHING_NAMED = Named()


def equip(
    lexicon: Lexicon,
    layout: LayoutSource | None,
    tiles: Tiles | None,
    named: Named = NOTHING_NAMED,
) -> tuple[Lexicon, Layout]:
    """The lexicon with the game's tiles, and the layout with the game's rules."""
    lexicon = with_named_tiles(lexicon, tiles, named)
    layout = layout_for(layout, named.layout, lexicon.tiles)
    return with_usual_tiles(lexicon, layout, tiles, named), layout


def with_named_tiles(lexicon: Lexicon, given: Tiles | None, named: Named) -> Lexicon:
    """The lexicon with the tiles given or named. Warns if another lexicon is named.

    A file changes only the bag of English words, since other words have other spelling rules.
    """
    if not isinstance(lexicon, Lexicon):
        raise TypeError(f"expected a Lexicon, not {type(lexicon).__name__}")
    own = lexicon.tiles
    if given is not None:
        if (given := TileSet.load(given)) != own:
            lexicon = _retiled(lexicon, given)
    elif named is not NOTHING_NAMED and (recorded := named.implied_tiles):
        bundled = bundled_name(recorded)
        if (bundled in _PAIRED and _is(own, "english")) or (
            bundled == "english" and _is(own, "super")
        ):
            lexicon = _rebagged(lexicon, bundled)
        elif not answers_to(own, recorded):
            example = bundled or "FILE"
            raise TileSetError(
                f"the input calls for the tile set {quoted(recorded)}, but the lexicon has "
                f"another, {quoted(recorded_name(own))}; say which to use, as in "
                f'`tiles="{example}"`'
            )
    if named.lexicon and lexicon.name and not same_lexicon(named.lexicon, lexicon.name):
        warn(
            f"the game was played with the lexicon {quoted(named.lexicon)}, but "
            f"{quoted(lexicon.name)} is in use, so valid words and best moves may differ; "
            "choose another `lexicon=`",
            MismatchWarning,
        )
    return lexicon


def with_usual_tiles(
    lexicon: Lexicon, layout: Layout, given: Tiles | None, named: Named = NOTHING_NAMED
) -> Lexicon:
    """A layout brings its tiles in place of the English ones, unless some are given or named."""
    if not layout.tiles or given is not None or named.implied_tiles:
        return lexicon
    tiles, bundled = lexicon.tiles, bundled_name(layout.tiles)
    if bundled in _PAIRED and _is(tiles, "english"):
        return _rebagged(lexicon, bundled)
    if not (has_bag_of(tiles, bundled) if bundled else tiles.name == layout.tiles):
        warn(
            f"the layout {quoted(layout.name)} is usually played with the tiles "
            f"{quoted(layout.tiles)}, but {quoted(tiles.name)} are in use",
            MismatchWarning,
        )
    return lexicon


def layout_for(
    given: LayoutSource | None, recorded: str | None, tiles: TileSet, rows: int = 0
) -> Layout:
    """The layout given or recorded, or else the one for these tiles and so many rows."""
    if given is None and recorded:
        if not (given := _OUR_LAYOUTS.get(recorded.lower())):
            raise BoardError(
                f"the layout {quoted(recorded)} is not bundled; give it as a TOML file"
            )
    elif given is None:
        given = tiles.name if tiles.name in _PAIRED and _is(tiles, tiles.name) else "standard"
        if rows and rows != Layout.load(given).rows:
            given = "super" if rows == Layout.load("super").rows else "standard"
    layout = Layout.load(given)
    if tiles.name == "spanish" and layout.exchanges_by_default:
        return _exchanging_to_the_end(layout, layout.name, layout.tiles)
    return layout


@lru_cache(maxsize=32)
def _exchanging_to_the_end(layout: Layout, *labels: str) -> Layout:
    """The rule of FISE, as wolges has it too. `labels` tell equal layouts apart in the cache."""
    return replace(layout, exchange_minimum=1)


def recorded_layout(layout: Layout, tiles: TileSet) -> str:
    """A layout's name as one word for a file, and never one that stands for another board."""
    name = re.sub(r"\W+", "-", layout.name) or "custom"
    taken = name.lower() in _OUR_LAYOUTS and layout != layout_for(None, name, tiles)
    return f"custom-{name}" if taken else shared_layout(name)


def shared_layout(name: str) -> str:
    """A layout's name as other programs know it."""
    return _SHARED_LAYOUTS.get(name.lower(), name)


def once_per_lexicon(make: Callable[..., _Value]) -> Callable[..., _Value]:
    """Keep a function's results while their lexicon lives. Equal lexicons may differ in tiles."""
    kept: dict[tuple[Any, ...], _Value] = {}

    @wraps(make)
    def made(lexicon: Lexicon, *arguments: object) -> _Value:
        if (key := (id(lexicon), *arguments)) not in kept:
            kept[key] = make(lexicon, *arguments)
            weakref.finalize(lexicon, kept.pop, key, None)
        return kept[key]

    return made


@once_per_lexicon
def _retiled(lexicon: Lexicon, tiles: Tiles) -> Lexicon:
    return lexicon.with_tiles(tiles)


def _rebagged(lexicon: Lexicon, bundled: str) -> Lexicon:
    """English words with another bag. Those with a letter that no bag has are no loss to a game."""
    if not lexicon.tiles.added_letters():
        return _retiled(lexicon, bundled)
    with warnings.catch_warnings(action="ignore", category=SkippedWordsWarning):
        return _retiled(lexicon, bundled)


def _is(tiles: TileSet, bundled: str) -> bool:
    """Whether these are a bundled set, perhaps with the further letters of a word list."""
    return tiles.name.rstrip("+") == bundled and has_bag_of(tiles, bundled)


@lru_cache(maxsize=32)
def bundled_name(recorded: str) -> str | None:
    """The bundled tile set that a name in a file stands for, if any."""
    name = _OUR_TILES.get(recorded.lower(), recorded.lower())
    return name if name in toml_file.bundled_names("tiles") else None


def recorded_name(tiles: TileSet) -> str:
    """The name as one word for a file, and never one that stands for other tiles."""
    name = re.sub(r"\W+", "-", tiles.name)
    if bundled := bundled_name(name):
        same = has_bag_of(tiles, bundled)
        return _SHARED_TILES.get(bundled, bundled) if same else f"custom-{name}"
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
