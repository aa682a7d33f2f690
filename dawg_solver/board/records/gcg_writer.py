"""Writes a game as GCG, in the way that Macondo, MAGPIE and Quackle read it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from dawg_solver._core.board.engine import BLANK_FLAG
from dawg_solver.board.records.record import GameRecord
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.editions import edition_of
from dawg_solver.board.rules.layout import shared_name
from dawg_solver.board.rules.notation import Notation
from dawg_solver.board.rules.tile_names import recorded_name
from dawg_solver.board.rules.turns import Turn
from dawg_solver.errors import GameRecordError

# The lines of an earlier record that are written afresh, or that no longer hold.
_OUTDATED = re.compile(
    r"\s*#\s*(character-encoding|lexicon|board-layout|tile-distribution|tile|player[12]|rack[12]"
    r"|incomplete)(\s|$)",
    re.I,
)


class Played(Protocol):
    """What is written: a `Game`."""

    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def seed(self) -> int: ...
    @property
    def board(self) -> Board: ...
    @property
    def turns(self) -> tuple[Turn, ...]: ...
    @property
    def racks(self) -> tuple[tuple[str, ...], ...]: ...
    @property
    def is_over(self) -> bool: ...


def write_gcg(game: Played, *, earlier: GameRecord | None = None, start: int = 0) -> str:
    """The record of a game, finished or not.

    A game that goes on from an `earlier` record keeps its lines, and adds its turns from `start`.
    """
    if len(game.names) != 2:
        raise GameRecordError(f"GCG records games of two players, not {len(game.names)}")
    players = _players(game.names, earlier)
    nicks, notation = list(players), game.board.notation
    lines = ["#character-encoding UTF-8"]
    if not earlier:
        lines.append(f"#description Played with dawg-solver, seed {game.seed}")
    lines += _equipment(game.board, earlier.pragmas.get("lexicon") if earlier else None)
    lines += [f"#player{n} {nick} {players[nick]}" for n, nick in enumerate(nicks, 1)]
    totals = dict.fromkeys(nicks, 0)
    if earlier:
        lines += _kept_lines(earlier, notation)
        totals |= {event.player: event.total for event in earlier.events}
    for turn in game.turns[start:]:
        lines.append(f">{nicks[turn.player]}: {_turn(turn, notation)}")
        totals[nicks[turn.player]] = turn.total
    if not game.is_over:
        lines += [f"#rack{n} {notation.write_rack(rack)}" for n, rack in enumerate(game.racks, 1)]
    elif not (earlier and earlier.is_over):
        lines += _ending(game.racks, totals, notation)
    return "\n".join(lines) + "\n"


def _players(names: Sequence[str], earlier: GameRecord | None) -> dict[str, str]:
    """Full names by nickname."""
    players = dict(earlier.players) if earlier else {}
    nicks = [*players, *(re.sub(r"[\s:]+", "_", name) for name in names[len(players) :])]
    if nicks[0] == nicks[1] or not all(nicks):
        nicks = [nicks[0], f"{nicks[0]}2"] if players else ["first", "second"]
    return {
        nick: players.get(nick) or " ".join(name.split()) or nick
        for nick, name in zip(nicks, names, strict=True)
    }


def _equipment(board: Board, lexicon_named: str | None) -> Iterator[str]:
    tiles = board.lexicon.tiles
    edition = edition_of(board.lexicon.name)
    if edition or lexicon_named:
        yield f"#lexicon {edition.name if edition else lexicon_named}"
    if (layout := board.layout._recorded_name()) != shared_name("standard"):
        yield f"#board-layout {layout}"
    yield f"#tile-distribution {recorded_name(tiles)}"
    for tile in tiles.alphabet:
        if tile in board.notation.unmistakable:
            yield f"#tile {tile} {tiles.lower(tile)}"


def _kept_lines(earlier: GameRecord, notation: Notation) -> Iterator[str]:
    events = {event.line for event in earlier.events}
    for number, line in enumerate(earlier._lines, 1):
        if number in events:
            nick, _, rest = line.partition(":")
            yield f"{nick}:{notation.bare(rest)}"
        elif line.strip() and not _OUTDATED.match(line):
            yield line


def _turn(turn: Turn, notation: Notation) -> str:
    action = "-" + notation.write_rack(turn.exchanged)
    if move := turn.move:
        cells = (
            notation[tile] + BLANK_FLAG * (move._blanks >> i & 1) if tile else 0
            for i, tile in enumerate(move._tiles)
        )
        action = f"{move.square} {notation.write(cells)}"
    return f"{notation.write_rack(turn.rack)} {action} +{turn.score} {turn.total}"


def _ending(
    racks: Sequence[Sequence[str]], totals: dict[str, int], notation: Notation
) -> Iterator[str]:
    """Who goes out gains twice the other's tiles. If nobody does, each loses their own."""
    for (nick, total), own, other in zip(totals.items(), racks, reversed(racks), strict=True):
        if not own:
            gain = 2 * notation.tiles.score(other)
            yield f">{nick}: ({notation.write_rack(other)}) +{gain} {total + gain}"
        elif other:
            rack, loss = notation.write_rack(own), notation.tiles.score(own)
            yield f">{nick}: {rack} ({rack}) -{loss} {total - loss}"
