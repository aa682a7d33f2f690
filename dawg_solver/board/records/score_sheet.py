"""Keeps the score of a game that is played elsewhere: one turn after another, as it is told.

Nothing is drawn, a rack may be unknown, and a phony stands until it is withdrawn.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from dawg_solver.board.analysis.position import Position
from dawg_solver.board.records.gcg import parse_gcg
from dawg_solver.board.records.record import TURNS, GameRecord, Replay
from dawg_solver.board.rules.board import Board, place
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed, exchange_in
from dawg_solver.errors import MoveError

_BONUS = re.compile(r"bonus\s+([0-9]{1,3})", re.I)


def read_told(position: Position, text: str) -> Deed | int:
    """What `8D KRONA`, `swap QV` or `pass` stands for, or for `swap 2` the number of tiles.

    The tiles must be on the mover's rack only if all of that is known.
    """
    board = position.board
    held = board.split_rack(position.racks[0])
    if len(held) == board.layout.rack_size or not position.bag_size:
        return _deed(board, text, held)
    with suppress(MoveError):
        return _deed(board, text, held)
    return _deed(board, text, ())


def _deed(board: Board, text: str, held: tuple[str, ...]) -> Deed | int:
    if (swapped := exchange_in(text)) is None:
        return place(board, text, held or None)
    if swapped in map(str, range(1, board.layout.rack_size + 1)):
        return int(swapped)
    tiles = board.split_rack(swapped)
    if held and (lacking := list((Counter(tiles) - Counter(held)).elements())):
        join = board.lexicon.tiles.join
        raise MoveError(f"{join(lacking)} is not on the rack {join(held)}")
    return tiles


def position_after(position: Position, play: str) -> Position:
    """The position after the side to move has made a play. Its new rack is unknown."""
    deed = read_told(position, play)
    score = deed.score if isinstance(deed, Move) else 0
    return replace(
        position,
        board=position.board.after(deed) if isinstance(deed, Move) else position.board,
        racks=(*position.racks[1:], ""),
        scores=(*position.scores[1:], position.scores[0] + score),
        scoreless_turns=0 if score else position.scoreless_turns + 1,
    )


def record_after(record: GameRecord, position: Position, play: str, turn: int | None = None) -> str:
    """The text of a record with one more line, or with that line in place of `turn` and the rest.

    `position` is the record's at that point, with the mover's rack if it is known. Besides what
    `read_told` reads, `withdraw` takes the last play off, and `bonus 5` rewards it for standing.
    """
    if len(record.players) != 2:
        raise MoveError("the record must name both players, in #player1 and #player2 lines")
    turns = [event for event in record.events if event.kind in TURNS]
    mover = record.to_move
    if turn is not None and turn <= len(turns):
        record, mover = _before(record, turns[turn - 1].line), turns[turn - 1].player
    if play.strip().lower() == "withdraw" or _BONUS.fullmatch(play.strip()):
        record = _challenged(record, play.strip())
    elif record.is_over:
        raise MoveError("the game is over")
    else:
        record = _played(record, mover, position, play)
    return "\n".join(_ended(record, position.board).lines)


def _played(record: GameRecord, mover: str, position: Position, play: str) -> GameRecord:
    """Where the rack is unknown, the tiles that were spent stand for it, as is the custom."""
    board, notation = position.board, position.board.notation
    deed, held = read_told(position, play), board.split_rack(position.racks[0])
    spent: Sequence[str]
    if isinstance(deed, Move):
        action, spent = f"{deed.square} {notation.write(deed.cells(notation))}", deed.spent()
    elif isinstance(deed, int):
        action, spent = f"-{deed}", ()
    else:
        action, spent = f"-{notation.write_rack(deed)}", deed
    rack = notation.write_rack(held if Counter(spent) <= Counter(held) else spent)
    return _with(record, mover, f"{rack} {action}", deed.score if isinstance(deed, Move) else 0)


def _challenged(record: GameRecord, verdict: str) -> GameRecord:
    if record.is_over:
        record = _before(record, next(e.line for e in record.events if e.kind in ("out", "left")))
    if not record.events or (last := record.events[-1]).kind != "play":
        raise MoveError("only a play that has just been made can be challenged")
    if bonus := _BONUS.fullmatch(verdict):
        return _with(record, last.player, "(challenge)", int(bonus[1]))
    return _with(record, last.player, f"{last.rack} --", -last.score)


def _ended(record: GameRecord, board: Board) -> GameRecord:
    """Who has gone out gains twice the tiles that are left."""
    tiles = board.lexicon.tiles
    replay = Replay(record, board.lexicon, board.layout, tiles)
    if all(replay.rack_sizes):
        return record
    left = Position(replay.end().board).unseen
    action = f"({board.notation.write_rack(left)})"
    return _with(record, record.events[-1].player, action, 2 * tiles.score(left))


def _before(record: GameRecord, line: int) -> GameRecord:
    return parse_gcg("\n".join(record.lines[: line - 1]))


def _with(record: GameRecord, player: str, action: str, points: int) -> GameRecord:
    total = next((e.total for e in reversed(record.events) if e.player == player), 0) + points
    text = "\n".join(record.lines).rstrip()
    return parse_gcg(f"{text}\n>{player}: {action.strip()} {points:+} {total}\n")
