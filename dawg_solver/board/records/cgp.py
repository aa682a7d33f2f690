"""CGP, the one-line notation for a position: `rows racks scores scoreless-turns opcodes`."""

from __future__ import annotations

import os
import re
import unicodedata
from dataclasses import replace
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import read_rows
from dawg_solver.board.analysis.position import Position as Position  # released pickles look here
from dawg_solver.board.records.recorded_tiles import lexicon_named_by
from dawg_solver.board.rules.board import Board, check_size, filled_board, tiles_of
from dawg_solver.board.rules.layout import SCORELESS_RANGE, Layout, layout_for
from dawg_solver.board.rules.notation import notation_for
from dawg_solver.errors import BoardError, RackError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles

LONGEST_TEXT = 65536  # characters in a position
_SCORES = re.compile(r"[-+]?[0-9]{1,18}(/[-+]?[0-9]{1,18})*")
_COUNT = re.compile(r"[0-9]{1,18}")


def read_cgp(
    text: str,
    lexicon: Lexicon,
    *,
    layout: Layout | str | os.PathLike[str] | None = None,
    tiles: Tiles | None = None,
) -> Position:
    """Read a position. All that follows the rows may be left out.

    Without `layout`, the `bdn` opcode names it, or else the size does. `bb` sets the bonus.
    Without `tiles`, the lexicon must have those that the `ld` opcode names or `lex` implies.
    """
    fields, opcodes = split_fields(text)
    if tiles is not None or opcodes:
        lexicon = lexicon_named_by(opcodes, lexicon, tiles)
    notation = notation_for(tiles_of(lexicon))
    rows, columns, cells = read_rows(notation.bracketed(fields[0]), notation)
    layout = layout_for(layout, opcodes.get("bdn"), rows)
    check_size(layout, rows, columns)
    if opcodes:
        layout = _with_rules(layout, opcodes)
    if layout.tiles and tiles is None:
        layout._check_tiles(notation.tiles)
    board = filled_board(lexicon, layout, cells)
    racks = tuple(
        [_read_rack(board, rack) for rack in (fields[1] if fields[1:] else "/").split("/")]
    )
    scores = _read_scores(fields[2], len(racks)) if len(fields) > 2 else (0,) * len(racks)
    scoreless = _read_count(fields[3], "the scoreless turns") if len(fields) > 3 else 0
    return Position(board, racks=racks, scores=scores, scoreless_turns=scoreless, opcodes=opcodes)


def split_fields(text: str) -> tuple[list[str], dict[str, str]]:
    """The fields of a position, and its opcodes. These can be read before a lexicon is chosen."""
    text = plain_text(text).strip()
    fields = text.split(None, 4)
    if not fields or "\n" in text or "\r" in text:
        raise BoardError("CGP is one position on one line: rows, racks, scores, scoreless turns")
    return fields, _read_opcodes(fields[4]) if len(fields) > 4 else {}


def plain_text(text: str) -> str:
    """A position's text, with accents joined to their letters."""
    if not isinstance(text, str):
        raise TypeError(f"a position must be text, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise BoardError(f"a position has at most {LONGEST_TEXT:,} characters; is this one?")
    return unicodedata.normalize("NFC", text).lstrip("\ufeff")


def _with_rules(layout: Layout, opcodes: dict[str, str]) -> Layout:
    if "bb" in opcodes:
        layout = replace(layout, bonus=_read_count(opcodes["bb"], "the bonus after bb"))
    turns = opcodes.get("mcnz", "")
    if _COUNT.fullmatch(turns) and SCORELESS_RANGE[0] <= int(turns) <= SCORELESS_RANGE[1]:
        layout = replace(layout, scoreless_turns=int(turns))
    return layout


def _read_rack(board: Board, text: str) -> str:
    """In CGP letters that are tiles themselves join only in brackets, so `CH` is two tiles."""
    notation = board.notation
    if len(text) <= board.layout.rack_size and notation.plain.issuperset(text):
        return text
    try:
        rack = " ".join(notation.split(text)) if notation.widest > 1 else text
        return notation.tiles.join(board.split_rack(rack))
    except RackError as error:
        raise BoardError(f"in the rack {quoted(text)}: {error}") from None


def _read_scores(text: str, players: int) -> tuple[int, ...]:
    if not _SCORES.fullmatch(text) or text.count("/") + 1 != players:
        raise BoardError(f"expected a score for each rack, as in 28/90, but found {quoted(text)}")
    return tuple(map(int, text.split("/")))


def _read_count(text: str, what: str) -> int:
    if not _COUNT.fullmatch(text):
        raise BoardError(f"{what} must be a whole number, not {quoted(text)}")
    return int(text)


def _read_opcodes(text: str) -> dict[str, str]:
    operations = filter(None, map(str.split, text.split(";")))
    opcodes = {name: " ".join(values) for name, *values in operations}
    if opcodes.get("var", "classic").lower() not in ("classic", "classic_super"):
        raise BoardError(f"the variant {quoted(opcodes['var'])} is not supported, only classic")
    return opcodes
