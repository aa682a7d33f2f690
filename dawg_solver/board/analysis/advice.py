"""Moves and exchanges ranked by equity: the score, and the worth of what stays on the rack."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

from dawg_solver._core.base.options import count_option
from dawg_solver._core.board import engine
from dawg_solver._core.board.leave_values import LeaveValues
from dawg_solver.board.analysis.leaves import LeavesSource, leaves_for
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.errors import MoveError
from dawg_solver.type_aliases import Rack


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Advice:
    """A move, an exchange or a pass, with its worth. As text: `8D WORD`, `swap ABC` or `pass`."""

    move: Move | None  # None for an exchange or a pass
    exchange: tuple[str, ...]  # like the leave, in alphabet order with "?" for a blank last
    leave: tuple[str, ...]
    score: int
    equity: float
    # What a simulation adds. Each error is a standard error.
    win_chance: float | None = None  # from 0 to 1
    win_chance_error: float | None = None
    mean_spread: float | None = None
    mean_spread_error: float | None = None
    rollouts: int | None = None
    _written: str = field(default="", compare=False)  # the exchange, as its tile set writes it

    def to_dict(self) -> dict[str, Any]:
        """A plain dict, ready for JSON. What a simulation adds is there only if one was run."""
        told = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "_written"}
        return {
            name: value for name, value in told.items() if name == "move" or value is not None
        } | {
            "move": self.move and self.move.to_dict(),
            "exchange": list(self.exchange),
            "leave": list(self.leave),
        }

    def __str__(self) -> str:
        if self.move:
            return str(self.move)
        return f"swap {self._written or ' '.join(self.exchange)}" if self.exchange else "pass"

    def __repr__(self) -> str:
        return f"<Advice {self} {self.score}, equity {self.equity:.1f}>"


def advise(
    board: Board,
    rack: Rack,
    *,
    bag_size: int,
    can_exchange: bool,
    opponent: Rack = (),
    top: int | None = 10,
    leaves: LeavesSource | LeaveValues | None = None,
) -> list[Advice]:
    """The `top` plays by equity, or all of them, best first. A pass comes last.

    `opponent` is the tiles on the other racks, which count only when the bag is empty. Of moves
    that differ only in where a blank lies, just the best is given.
    """
    top = count_option("top", top, sys.maxsize, sys.maxsize)
    values = _values(board, leaves, bag_size)
    outlook = _outlook(board, bag_size, can_exchange, opponent)
    plays = engine.best_plays(board.state, rack, values, outlook, top)
    return [advice_of(board, *play) for play in plays[:top]]


def best_choice(
    board: Board,
    rack: Rack,
    *,
    bag_size: int,
    can_exchange: bool,
    opponent: Rack = (),
    leaves: LeavesSource | LeaveValues | None = None,
) -> Move | tuple[str, ...]:
    """What `advise` puts first, more quickly: a move, the tiles to exchange, or none to pass."""
    outlook = _outlook(board, bag_size, can_exchange, opponent)
    return engine.best_choice(board.state, rack, _values(board, leaves, bag_size), outlook)


def appraise(
    board: Board,
    rack: Rack,
    play: Move | tuple[str, ...],
    *,
    bag_size: int,
    opponent: Rack = (),
    leaves: LeavesSource | LeaveValues | None = None,
) -> Advice:
    """The worth, as `advise` reckons it, of a move, of the tiles to exchange, or of none to pass.

    The move's words need not be valid.
    """
    tiles, held = board.lexicon.tiles, board.split_rack(rack)
    move, exchange = (play, ()) if isinstance(play, Move) else (None, board.split_rack(play))
    spent, on_rack = Counter(move.spent() if move else exchange), Counter(held)
    if lacking := spent - on_rack:
        raise MoveError(f"the rack {tiles.join(held)} lacks {tiles.join(list(lacking.elements()))}")
    if move:
        board.after(move)  # refuses one that does not fit
    leave = _in_order(board, (on_rack - spent).elements())
    outlook = _outlook(board, bag_size, False, opponent)
    values = _values(board, leaves, bag_size)
    equity = engine.appraise_play(board.state, held, values, outlook, move, leave)
    return advice_of(board, move, _in_order(board, exchange), leave, equity)


def reappraise(
    board: Board, rack: Rack, advice: Advice, bag_size: int, leaves: LeavesSource
) -> Advice:
    """Advice to `include`, as it is valued here. It may have been given for another position."""
    if not isinstance(advice, Advice):
        raise TypeError(f"include takes Advice, not {type(advice).__name__}")
    if len(advice.exchange) > bag_size:
        raise MoveError(f"a bag of {bag_size} tiles is too small to {advice}")
    return appraise(board, rack, advice.move or advice.exchange, bag_size=bag_size, leaves=leaves)


def advice_of(
    board: Board,
    move: Move | None,
    exchange: tuple[str, ...],
    leave: tuple[str, ...],
    equity: float,
) -> Advice:
    """The advice for a play whose worth is known."""
    return Advice(
        move=move,
        exchange=exchange,
        leave=leave,
        score=move.score if move else 0,
        equity=equity,
        _written=board.lexicon.tiles.join(exchange) if exchange else "",
    )


def _in_order(board: Board, tiles: Rack) -> tuple[str, ...]:
    numbers = board.notation.numbers
    return tuple(sorted(tiles, key=lambda tile: numbers.get(tile, len(numbers) + 1)))


def _values(
    board: Board, leaves: LeavesSource | LeaveValues | None, bag_size: int
) -> LeaveValues | None:
    """With an empty bag no table is needed, but one that is named must still suit the tiles."""
    if isinstance(leaves, LeaveValues):
        return leaves
    if leaves is None and not bag_size:
        return None
    return leaves_for(leaves, board.notation.tiles, board.layout).compiled


def _outlook(
    board: Board, bag_size: int, can_exchange: bool, opponent: Rack
) -> tuple[int, bool, int]:
    if bag_size := count_option("bag_size", bag_size, 0, sys.maxsize):
        return bag_size, can_exchange, 0
    tiles = board.notation.tiles
    return 0, False, sum([tiles.values.get(tile, 0) for tile in tiles.split(opponent)])
