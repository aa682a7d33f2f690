"""Writes a position as CGP, with the names that other programs know."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.editions import edition_of
from dawg_solver.board.rules.layout import Layout, layout_for, shared_name
from dawg_solver.board.rules.tile_names import answers_to, bundled_name, has_bag_of, recorded_name
from dawg_solver.errors import BoardError
from dawg_solver.tiles import TileSet

BOARD_OPCODES = ("bb", "bdn", "ld", "lex", "mcnz")  # written from the layout and the lexicon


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
    opcodes = {**given, **_layout_opcodes(board.layout, given)}
    opcodes |= _lexicon_opcodes(board, given)
    fields = [rows, held, "/".join(map(str, scores)), str(scoreless_turns)]
    return " ".join(fields + [f"{name} {value}".strip() + ";" for name, value in opcodes.items()])


def _write_rack(board: Board, rack: str) -> str:
    notation = board.notation
    symbols = (t if t == "?" else notation.symbol(notation[t]) for t in board.split_rack(rack))
    return notation.bare("".join(symbols))


def _layout_opcodes(layout: Layout, given: Mapping[str, str]) -> dict[str, str]:
    """What a reader must be told, to arrive at this layout."""
    for name in (given.get("bdn"), layout.name):
        with suppress(BoardError):
            implied = layout_for(None, name, layout.rows)
            rules = {"bonus": layout.bonus, "scoreless_turns": layout.scoreless_turns}
            if replace(implied, **rules) != layout:  # type: ignore[arg-type]
                continue
            opcodes = {}
            if name or implied.name != "standard":
                opcodes["bdn"] = shared_name(name or implied.name)
            if implied.bonus != layout.bonus or "bb" in given:
                opcodes["bb"] = str(layout.bonus)
            if implied.scoreless_turns != layout.scoreless_turns:
                opcodes["mcnz"] = str(layout.scoreless_turns)
            return opcodes
    return {"bdn": layout._recorded_name()}


def _lexicon_opcodes(board: Board, given: Mapping[str, str]) -> dict[str, str]:
    """Without these, other programs take the English tiles and a lexicon of their own choice."""
    opcodes, tiles, named = {}, board.lexicon.tiles, given.get("ld")
    if "lex" not in given and (edition := edition_of(board.lexicon.name)):
        opcodes["lex"] = edition.name
    if not named:
        return opcodes | tile_opcodes(tiles) if board.layout.tiles else opcodes
    ours = recorded_name(tiles)
    if named.casefold() != ours.casefold() and (bundled_name(ours) or not answers_to(tiles, named)):
        opcodes["ld"] = ours
    return opcodes


def tile_opcodes(tiles: TileSet) -> dict[str, str]:
    """What a position from a game says of its tiles."""
    return {} if has_bag_of(tiles, "english") else {"ld": recorded_name(tiles)}
