"""How many tiles the players of a recorded game hold, which follows from those they placed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from dawg_solver.board.records.record import GameRecord
from dawg_solver.board.records.replay import RecordedTurn, replay
from dawg_solver.board.rules.board import Board


def rack_sizes(
    board: Board, players: Iterable[str], turns: Iterable[RecordedTurn]
) -> list[dict[str, int]]:
    """How many tiles each player holds, named or not: before every turn, and at the end."""
    sizes = [dict.fromkeys(players, board.layout.rack_size)]
    in_bag = max(len(board.lexicon.tiles.bag) - 2 * board.layout.rack_size, 0)
    for turn in turns:
        player = turn.event.player
        placed = len(turn.played.placed) if turn.played and not turn.withdrawn else 0
        drawn = min(placed, in_bag)
        in_bag -= drawn
        sizes.append(sizes[-1] | {player: sizes[-1][player] - placed + drawn})
    return sizes


def tiles_held(record: GameRecord, board: Board, turn: int | None) -> int:
    """The size of the mover's rack in `record.position(turn=turn)`, which gave this board."""
    bare = replace(record, pragmas={})  # the board has settled all that they say
    turns = replay(bare, board.lexicon, layout=board.layout, tiles=board.lexicon.tiles)
    sizes = rack_sizes(board, record.players, turns)
    if turn is None or turn > len(turns):
        return sizes[-1].get(record.to_move, 0)
    return sizes[turn - 1][turns[turn - 1].event.player]
