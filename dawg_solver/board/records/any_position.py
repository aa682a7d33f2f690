"""A position in whichever form it was typed or pasted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from dawg_solver.board.analysis.position import Position, read_cgp
from dawg_solver.board.records.gcg import is_record, parse_gcg, read_gcg
from dawg_solver.board.records.grid import is_move_list, read_grid
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.cgp import named_by, plain_text, read_scores, split_fields
from dawg_solver.board.rules.equipment import NOTHING_NAMED, Named
from dawg_solver.board.rules.layout import LayoutSource
from dawg_solver.errors import BoardError
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles


def read_position(
    text: str,
    lexicon: Lexicon,
    *,
    turn: int | None = None,
    layout: LayoutSource | None = None,
    tiles: Tiles | None = None,
) -> Position:
    """Read `empty`, a list of moves, a grid, CGP, or a game at its end or before a `turn`."""
    if isinstance(text, str) and is_record(text):
        return read_gcg(text).position(lexicon, turn=turn, layout=layout, tiles=tiles)
    if turn is not None:
        raise BoardError("`turn=` needs the record of a game, but this is a single position")
    if cgp := _cgp_in(text):
        return read_cgp(cgp, lexicon, layout=layout, tiles=tiles)
    if text.strip().lower() == "empty":
        return Position(Board(lexicon, layout=layout, tiles=tiles))
    return Position(read_grid(text, lexicon, layout=layout, tiles=tiles))


def named_in(text: str) -> Named:
    """The equipment that a text for `read_position` names."""
    if is_record(text):
        return parse_gcg(text).named
    return named_by(split_fields(cgp)[1]) if (cgp := _cgp_in(text)) else NOTHING_NAMED


def posed(
    position: Position, *, rack: str | None = None, scores: str | Sequence[int] | None = None
) -> Position:
    """The position with this rack to move, and these scores, as in "120/95", the mover's first.

    Another rack than its own voids the opponents' too.
    """
    tiles, players = position.board.lexicon.tiles, len(position.racks)
    if scores is not None:
        text = scores if isinstance(scores, str) else "/".join(map(str, scores))
        text = re.sub(r"(?<=[0-9])( *[/,:] *| - | +|-)", "/", text.strip())
        position = replace(position, scores=read_scores(text, players))
    if rack is None or tiles.alphagram(rack) == tiles.alphagram(position.racks[0]):
        return position
    return replace(position, racks=(tiles.join(rack), *[""] * (players - 1)))


def _cgp_in(text: str) -> str | None:
    bare = re.sub(r"(?m)^[ \t]*#.*", "", plain_text(text))
    return bare if "/" in bare and not is_move_list(bare) else None
