"""Writes a game as GCG."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dawg_solver._core.board.survey import BLANK
from dawg_solver.board.records.recorded_tiles import recorded_name
from dawg_solver.board.rules.notation import Notation
from dawg_solver.board.rules.turns import Turn
from dawg_solver.errors import GameRecordError

if TYPE_CHECKING:
    from dawg_solver.board.play.game import Game


def write_gcg(game: Game) -> str:
    """The record of a game, finished or not."""
    if len(game.names) != 2:
        raise GameRecordError(f"GCG records games of two players, not {len(game.names)}")
    nicks = [re.sub(r"[\s:]+", "_", name) for name in game.names]
    if nicks[0] == nicks[1] or not all(nicks):
        nicks = ["first", "second"]
    notation = game.board._notation
    lines = list(_heading(game, nicks))
    lines += [f">{nicks[turn.player]}: {_turn(turn, notation)}" for turn in game.turns]
    if game.is_over:
        lines += _ending(game, nicks)
    else:
        lines += [f"#rack{n} {notation.write_rack(rack)}" for n, rack in enumerate(game.racks, 1)]
    return "\n".join(lines) + "\n"


def _heading(game: Game, nicks: list[str]) -> Iterator[str]:
    yield "#character-encoding UTF-8"
    yield f"#description Played with dawg-solver, seed {game.seed}"
    if (layout := game.board.layout._recorded_name()) != "standard":
        yield f"#board-layout {layout}"
    yield f"#tile-distribution {recorded_name(game.board.lexicon.tiles)}"
    for number, (nick, name) in enumerate(zip(nicks, game.names, strict=True), 1):
        yield f"#player{number} {nick} {' '.join(name.split()) or nick}"


def _turn(turn: Turn, notation: Notation) -> str:
    action = "-" + notation.write_rack(turn.exchanged)
    if move := turn.move:
        cells = (
            notation[tile] + BLANK * (move._blanks >> i & 1) if tile else 0
            for i, tile in enumerate(move._tiles)
        )
        action = f"{move.square} {notation.write(cells)}"
    return f"{notation.write_rack(turn.rack)} {action} +{turn.score} {turn.total}"


def _ending(game: Game, nicks: list[str]) -> Iterator[str]:
    """The adjustments, those of a player who went out first."""
    racks = [game.board._notation.write_rack(rack) for rack in game.racks]
    for player in sorted((0, 1), key=lambda player: bool(racks[player])):
        rack, points = racks[player], abs(game.adjustments[player])
        event = f"{rack} ({rack}) -{points}" if rack else f"({racks[1 - player]}) +{points}"
        yield f">{nicks[player]}: {event} {game.scores[player]}"
