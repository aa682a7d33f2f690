"""Reads and writes CGP, a position on one line: `rows racks scores scoreless-turns opcodes`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import read_rows
from dawg_solver.board.rules import equipment
from dawg_solver.board.rules.board import Board, check_size, filled_board
from dawg_solver.board.rules.equipment import NOTHING_NAMED, Named, layout_for, recorded_name
from dawg_solver.board.rules.layout import (
    LARGEST_EXCHANGE_MINIMUM,
    SCORELESS_RANGE,
    Layout,
    LayoutSource,
)
from dawg_solver.board.rules.notation import notation_for
from dawg_solver.errors import BoardError, RackError
from dawg_solver.formats.lexicon_names import published_name
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles, TileSet

_RULES = {"bb": "bonus", "etl": "exchange_minimum", "mcnz": "scoreless_turns"}
BOARD_OPCODES = ("bdn", "ld", "lex", *_RULES)  # written from the layout and the lexicon
LONGEST_TEXT = 65536  # characters in a position
_SCORES = re.compile(r"[-+]?[0-9]{1,18}(/[-+]?[0-9]{1,18})*")
_PIECES = re.compile(r".{1,1000}(?![^\0-\x7f])|.{1000}", re.S)  # cut before ASCII where they can be
_COUNT = re.compile(r"[0-9]{1,18}")


def parse_cgp(
    text: str, lexicon: Lexicon, layout: LayoutSource | None, tiles: Tiles | None
) -> tuple[Board, tuple[str, ...], tuple[int, ...], int, dict[str, str]]:
    """The board, the racks, the scores, the scoreless turns and the opcodes."""
    fields, opcodes = split_fields(text)
    named = named_by(opcodes) if opcodes else NOTHING_NAMED
    lexicon = equipment.with_named_tiles(lexicon, tiles, named)
    notation = notation_for(lexicon.tiles)
    rows, columns, cells = read_rows(notation.bracketed(fields[0]), notation)
    layout = layout_for(layout, named.layout, notation.tiles, rows)
    check_size(layout, rows, columns)
    if opcodes:
        layout = _with_rules(layout, opcodes)
    if (usual := equipment.with_usual_tiles(lexicon, layout, tiles, named)) is not lexicon:
        cells = read_rows(fields[0], notation_for(usual.tiles))[2]
    board = filled_board(usual, layout, cells)
    racks = tuple(
        [_read_rack(board, rack) for rack in (fields[1] if fields[1:] else "/").split("/")]
    )
    scores = read_scores(fields[2], len(racks)) if len(fields) > 2 else (0,) * len(racks)
    scoreless = _read_count(fields[3], "the scoreless turns") if len(fields) > 3 else 0
    return board, racks, scores, scoreless, opcodes


def named_by(opcodes: Mapping[str, str]) -> Named:
    """The equipment that a position names."""
    return Named(opcodes.get("lex"), opcodes.get("ld"), opcodes.get("bdn"))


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
    return composed(text).lstrip("\ufeff")


def composed(text: str) -> str:
    """NFC, a piece at a time, since a long run of accents would take quadratic time."""
    if text.isascii():
        return text
    return "".join([unicodedata.normalize("NFC", piece) for piece in _PIECES.findall(text)])


def _with_rules(layout: Layout, opcodes: dict[str, str]) -> Layout:
    if "bb" in opcodes:
        layout = replace(layout, bonus=_read_count(opcodes["bb"], "the bonus after bb"))
    if "etl" in opcodes:
        least = _read_count(opcodes["etl"], "the number of tiles after etl")
        layout = replace(layout, exchange_minimum=min(max(least, 1), LARGEST_EXCHANGE_MINIMUM))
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


def read_scores(text: str, players: int) -> tuple[int, ...]:
    """Scores such as 28/90."""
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


def write_cgp(
    board: Board,
    racks: Sequence[str],
    scores: Sequence[int],
    scoreless_turns: int,
    given: Mapping[str, str],
) -> str:
    """One line, with the opcodes given and those that a reader needs.

    Macondo and MAGPIE both read brackets on the board, but Macondo reads none in a rack.
    """
    rows = "/".join(map("".join, board.symbols()))
    rows = re.sub(r"(\[[^\]]*\])|\.+", lambda run: run[1] or str(len(run[0])), rows)
    held = "/".join(_write_rack(board, rack) for rack in racks)
    opcodes = {**given, **_layout_opcodes(board.layout, board.lexicon.tiles, given)}
    opcodes |= _lexicon_opcodes(board, given)
    fields = [rows, held, "/".join(map(str, scores)), str(scoreless_turns)]
    return " ".join(fields + [f"{name} {value}".strip() + ";" for name, value in opcodes.items()])


def _write_rack(board: Board, rack: str) -> str:
    notation = board.notation
    symbols = (t if t == "?" else notation.symbol(notation[t]) for t in board.split_rack(rack))
    return notation.bare("".join(symbols))


def _layout_opcodes(layout: Layout, tiles: TileSet, given: Mapping[str, str]) -> dict[str, str]:
    """What a reader must be told, to arrive at this layout."""
    rules: dict[str, Any] = {rule: getattr(layout, rule) for rule in _RULES.values()}
    for name in (given.get("bdn"), layout.name):
        with suppress(BoardError):
            implied = layout_for(None, name, tiles, layout.rows)
            if implied != layout and replace(implied, **rules) != layout:
                continue
            opcodes = {}
            if name or implied.name != "standard":
                opcodes["bdn"] = equipment.shared_layout(name or implied.name)
            for opcode, rule in _RULES.items():
                if getattr(implied, rule) != rules[rule] or (opcode in given and opcode != "mcnz"):
                    opcodes[opcode] = str(rules[rule])
            return opcodes
    return {"bdn": equipment.recorded_layout(layout, tiles)}


def _lexicon_opcodes(board: Board, given: Mapping[str, str]) -> dict[str, str]:
    """Without these, other programs take the English tiles and a lexicon of their own choice."""
    opcodes, tiles, named = {}, board.lexicon.tiles, given.get("ld")
    if "lex" not in given and (published := published_name(board.lexicon.name)):
        opcodes["lex"] = published
    ours = recorded_name(tiles)
    if named:
        fits = not equipment.bundled_name(ours) and equipment.answers_to(tiles, named)
        must_say = not fits and named.casefold() != ours.casefold()
    else:
        must_say = bool(board.layout.tiles)
    return opcodes | {"ld": ours} if must_say else opcodes


def tile_opcodes(tiles: TileSet) -> dict[str, str]:
    """What a position from a game says of its tiles."""
    return {} if equipment.has_bag_of(tiles, "english") else {"ld": recorded_name(tiles)}
