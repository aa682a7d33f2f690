"""CGP, the one-line notation for a position: `rows racks scores scoreless-turns opcodes`."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.board_rows import read_rows
from dawg_solver.board.records.recorded_tiles import answers_to, lexicon_for, recorded_name
from dawg_solver.board.rules.board import Board, check_size, filled_board, tiles_of
from dawg_solver.board.rules.layout import Layout, layout_for
from dawg_solver.board.rules.notation import notation_for, split_symbols
from dawg_solver.errors import BoardError, RackError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles

LONGEST_TEXT = 65536  # characters in a position
_SCORES = re.compile(r"[-+]?[0-9]{1,18}(/[-+]?[0-9]{1,18})*")
_COUNT = re.compile(r"[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Position:
    """A board with the players' racks and scores, the side to move first."""

    board: Board
    _: KW_ONLY
    racks: tuple[str, ...] = ("", "")
    scores: tuple[int, ...] = (0, 0)
    scoreless_turns: int = 0
    opcodes: dict[str, str] = field(default_factory=dict, hash=False)

    def to_cgp(self) -> str:
        """The position as one line, which `read_cgp` reads back."""
        board = self.board
        rows = "/".join(map("".join, board._symbols()))
        rows = re.sub(r"(\[[^\]]*\])|\.+", lambda run: run[1] or str(len(run[0])), rows)
        racks = "/".join(_write_rack(board, rack) for rack in self.racks)
        fields = [rows, racks, "/".join(map(str, self.scores)), str(self.scoreless_turns)]
        opcodes = self.opcodes | _layout_opcodes(board.layout, self.opcodes)
        if opcodes.get("ld") and not answers_to(board.lexicon.tiles, opcodes["ld"]):
            opcodes["ld"] = recorded_name(board.lexicon.tiles)
        return " ".join(
            fields + [f"{name} {value}".strip() + ";" for name, value in opcodes.items()]
        )


def read_cgp(
    text: str,
    lexicon: Lexicon,
    *,
    layout: Layout | str | os.PathLike[str] | None = None,
    tiles: Tiles | None = None,
) -> Position:
    """Read a position. All that follows the rows may be left out.

    Without `layout`, the `bdn` opcode names it, or else the size does. `bb` sets the bonus.
    Without `tiles`, the lexicon must have those that the `ld` opcode names.
    """
    fields, opcodes = split_fields(text)
    if tiles is not None or "ld" in opcodes:
        lexicon = lexicon_for(lexicon, tiles, opcodes.get("ld"))
    rows, columns, cells = read_rows(fields[0], notation_for(tiles_of(lexicon)))
    layout = layout_for(layout, opcodes.get("bdn"), rows)
    check_size(layout, rows, columns)
    if "bb" in opcodes:
        layout = replace(layout, bonus=_read_count(opcodes["bb"], "the bonus after bb"))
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


def _read_rack(board: Board, text: str) -> str:
    """In CGP only brackets make a tile of several characters, so `CH` is two tiles."""
    notation = board._notation
    if len(text) <= board._layout.rack_size and notation.plain.issuperset(text):
        return text
    try:
        rack = " ".join(split_symbols(text)) if notation.widest > 1 else text
        return notation.tiles.join(board._rack(rack))
    except RackError as error:
        raise BoardError(f"in the rack {quoted(text)}: {error}") from None


def _write_rack(board: Board, rack: str) -> str:
    notation = board._notation
    return "".join(t if t == "?" else notation.symbol(notation[t]) for t in board._rack(rack))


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


def _layout_opcodes(layout: Layout, given: dict[str, str]) -> dict[str, str]:
    """What a reader must be told, to arrive at this layout."""
    for name in (given.get("bdn"), layout.name):
        with suppress(BoardError):
            implied = layout_for(None, name, layout.rows)
            if replace(implied, bonus=layout.bonus) == layout:
                bonus = {"bb": str(layout.bonus)} if implied != layout or "bb" in given else {}
                return ({"bdn": name} if name else {}) | bonus
    return {"bdn": layout._recorded_name()}
