"""The best advice that a position allows: by equity, by simulation, or by solving the endgame."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from dawg_solver.board.analysis.advice import Advice
from dawg_solver.board.analysis.leaves import LeavesSource
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed

Basis = Literal["equity", "simulation", "endgame", "score"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    """Advice, best first, and what it rests on. In an endgame `equity` is the gain in spread."""

    basis: Basis
    advice: tuple[Advice, ...]
    exact: bool | None = None  # of an endgame: whether the best move and its value are proven
    line: tuple[Move | None, ...] = ()  # of an endgame: best play by both sides, None for a pass

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return {
            "basis": self.basis,
            "exact": self.exact,
            "line": [str(move or "pass") for move in self.line],
            "advice": [advice.to_dict() for advice in self.advice],
        }


def rank_moves(
    position: Position,
    *,
    top: int = 10,
    leaves: LeavesSource | None = None,
    simulate: bool = False,
    seconds: float | None = None,
    plies: int = 2,
    iterations: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Ranking:
    """Solve the position if it is an endgame, and else rank by equity or by simulation."""
    if is_endgame(position):
        return rank_endgame(position, top, seconds=seconds)
    if not simulate or not position.bag_size:
        return Ranking(basis="equity", advice=tuple(position.advise(top=top, leaves=leaves)))
    advice = position.simulate(
        top=top,
        plies=plies,
        iterations=iterations,
        seconds=seconds,
        seed=seed,
        threads=threads,
        leaves=leaves,
    )
    return Ranking(basis="simulation", advice=tuple(advice))


def is_endgame(position: Position) -> bool:
    """Whether the side to move knows every tile: the bag is empty, and it has one opponent."""
    return len(position.racks) == 2 and not position.bag_size and bool(position.unseen)


def rank_endgame(
    position: Position, top: int, *, seconds: float | None = None, work: int | None = None
) -> Ranking:
    """The best moves of an endgame, each with its value."""
    endgames = position.solve_moves(top=top, seconds=seconds, work=work)
    return Ranking(
        basis="endgame",
        advice=tuple(valued(position, endgame.line[0], endgame.value) for endgame in endgames),
        exact=endgames[0].exact,
        line=tuple(endgames[0].line),
    )


def rank_by_score(position: Position, top: int) -> Ranking:
    """The highest scores, for tiles whose leaves have no values."""
    moves = position.board.moves(position.racks[0])[:top]
    advice = tuple(valued(position, move, move.score) for move in moves)
    return Ranking(basis="score", advice=advice or (valued(position, None, 0),))


def valued(position: Position, deed: Deed | None, value: float) -> Advice:
    """The advice to make a move, an exchange or a pass, whose value is known."""
    move, exchange = (deed, ()) if isinstance(deed, Move) else (None, deed or ())
    tiles = position.board.lexicon.tiles
    rack = Counter(tiles.split(tiles.alphagram(position.racks[0])))
    leave = tuple((rack - Counter(move._spent() if move else exchange)).elements())
    score = move.score if move else 0
    return Advice(move=move, exchange=exchange, leave=leave, score=score, equity=float(value))
