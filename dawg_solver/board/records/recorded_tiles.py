"""The tile set and the lexicon that a CGP or a GCG names, which the scores must follow."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.rules.board import tiles_of
from dawg_solver.board.rules.editions import edition_of, same_lexicon
from dawg_solver.board.rules.tile_names import answers_to as answers_to
from dawg_solver.board.rules.tile_names import bundled_name as bundled_name
from dawg_solver.board.rules.tile_names import has_bag_of
from dawg_solver.board.rules.tile_names import recorded_name as recorded_name
from dawg_solver.errors import MismatchWarning, TileSetError, warn
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles

_SAME_VALUES = ("english", "super")  # bundled sets that differ only in their bags


def implied_tiles(names: Mapping[str, str]) -> str | None:
    """The tiles that a GCG's pragmas or a CGP's opcodes name, or else that their lexicon implies.

    English words are played with several tile sets, so an English lexicon implies none.
    """
    if named := names.get("tile-distribution") or names.get("ld"):
        return named
    edition = edition_of(_lexicon_named(names))
    return edition.tiles if edition and edition.tiles != "english" else None


def lexicon_named_by(names: Mapping[str, str], lexicon: Lexicon, given: Tiles | None) -> Lexicon:
    """The lexicon with the tiles for a file of these pragmas or opcodes. Warns if it is another."""
    lexicon = lexicon_for(lexicon, given, implied_tiles(names))
    recorded, own = _lexicon_named(names), lexicon.name
    if recorded and own and not same_lexicon(recorded, own):
        warn(
            f"the game was played with the lexicon {quoted(recorded)}, but {quoted(own)} is in "
            "use, so valid words and best moves may differ; choose another with --lexicon",
            MismatchWarning,
        )
    return lexicon


def lexicon_for(lexicon: Lexicon, given: Tiles | None, recorded: str | None) -> Lexicon:
    """The lexicon with the tiles that the caller gave, or else as it is if a file's tiles suit it.

    A file never has the lexicon respelled: its words may have been read by other spelling rules.
    """
    own = tiles_of(lexicon)
    if given is not None:
        return lexicon if given == own else lexicon.with_tiles(given)
    if not recorded:
        return lexicon
    if not answers_to(own, recorded):
        named = bundled_name(recorded) or "FILE"
        raise TileSetError(
            f"the input calls for the tile set {quoted(recorded)}, but the lexicon has another, "
            f"{quoted(recorded_name(own))}; say which to use, as in --tiles {named} "
            "(in Python, tiles=)"
        )
    bundled = bundled_name(recorded)
    if bundled in _SAME_VALUES and own.name in _SAME_VALUES and not has_bag_of(own, bundled):
        return lexicon.with_tiles(bundled)
    return lexicon


def _lexicon_named(names: Mapping[str, str]) -> str | None:
    return names.get("lexicon") or names.get("lex")
