"""The best advice that a position allows, and the worth of what was played instead."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from time import monotonic
from typing import Any, Literal

from dawg_solver.board.analysis.advice import Advice, advice_of, appraise
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource, leaves_for
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed
from dawg_solver.errors import BoardError, LeavesError, LimitError

_ENDGAME_WORK = 1_000_000  # positions searched
_FOR_THE_ADVICE = 2 / 3  # of an endgame's seconds; the move that was played gets the rest
_ITERATIONS = 300
_CANDIDATES = 10
Basis = Literal["equity", "simulation", "endgame", "score"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    """Advice, best first, and what it rests on. In an endgame `equity` is the gain in spread."""

    basis: Basis
    advice: tuple[Advice, ...]
    exact: bool | None = None  # of an endgame: whether the best move and its value are proven
    line: tuple[Move | None, ...] = ()  # of an endgame: best play by both sides, None for a pass
    estimated: tuple[Advice, ...] = ()  # of an endgame: the advice whose value is not proven

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return {
            "basis": self.basis,
            "exact": self.exact,
            "line": [str(move or "pass") for move in self.line],
            "advice": list(map(self._fields_of, self.advice)),
        }

    def _fields_of(self, advice: Advice) -> dict[str, Any]:
        proven = {"exact": advice not in self.estimated} if self.basis == "endgame" else {}
        return {"play": str(advice)} | advice.to_dict() | proven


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
    progress: Callable[[float, float], object] | None = None,
) -> Ranking:
    """Solve the position if it is an endgame, and else rank by equity or by simulation.

    `seconds` bounds an endgame too. The options after it are those of `Position.simulate`.
    """
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
    if operator.index(top) < 1:
        raise LimitError(f"top must be 1 or more, not {top}")
    position.check_supply()
    if is_over(position):
        raise BoardError("the game is over, so there is no move to advise; choose an earlier turn")
    if is_endgame(position):
        return _rank_endgame(position, top, seconds=seconds)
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
        progress=progress,
    )
    return Ranking(basis="simulation", advice=tuple(advice))


def is_over(position: Position) -> bool:
    """Whether the others have no tiles left, or too many turns running have scored nothing."""
    return not position.unseen or position.scoreless_turns >= position.board.layout.scoreless_turns


def is_endgame(position: Position) -> bool:
    """Whether the side to move knows every tile: the bag is empty, and it has one opponent."""
    return len(position.racks) == 2 and not position.bag_size and bool(position.unseen)


def _rank_endgame(
    position: Position, top: int, *, seconds: float | None = None, work: int | None = None
) -> Ranking:
    """The best moves of an endgame, each with its value."""
    endgames = position.solve_moves(top=top, seconds=seconds, work=work)
    advice = tuple(_valued(position, endgame.line[0], endgame.value) for endgame in endgames)
    return Ranking(
        basis="endgame",
        advice=advice,
        exact=endgames[0].exact,
        line=tuple(endgames[0].line),
        estimated=tuple(compress(advice, (not endgame.exact for endgame in endgames))),
    )


def _rank_by_score(position: Position, top: int) -> Ranking:
    """The highest scores, for tiles whose leaves have no values."""
    moves = position.board.moves(position.racks[0])[:top]
    advice = tuple(_valued(position, move, move.score) for move in moves)
    return Ranking(basis="score", advice=advice or (_valued(position, None, 0),))


def _valued(position: Position, deed: Deed | None, value: float) -> Advice:
    """The advice to make a move, an exchange or a pass, whose value is known."""
    move, exchange = (deed, ()) if isinstance(deed, Move) else (None, deed or ())
    tiles = position.board.lexicon.tiles
    rack = Counter(tiles.split(tiles.alphagram(position.racks[0])))
    leave = tuple((rack - Counter(move.spent() if move else exchange)).elements())
    return advice_of(position.board, move, exchange, leave, float(value))


@dataclass(frozen=True, slots=True, kw_only=True)
class Judge:
    """For reviews and hints. Without `seconds` it counts work, so its verdicts never vary."""

    leaves: LeavesSource | None
    top: int
    simulate: bool = False
    seconds: float | None = None  # for each endgame or simulation
    seed: int = 0
    threads: int | None = None

    def rank(self, position: Position) -> Ranking:
        """The advice. For tiles that have no leave values it goes by score."""
        if operator.index(self.top) < 1:
            raise LimitError(f"top must be 1 or more, not {self.top}")
        return self.compare(position, None)[0]

    def compare(self, position: Position, deed: Deed | None) -> tuple[Ranking, Advice | None]:
        """The advice, and a deed valued in the same way."""
        if is_endgame(position):
            with suppress(BoardError):  # the tiles do not add up, so there is nothing to solve
                return self._solve(position, deed)
        leaves = self._leaves_for(position.board)
        if leaves is None:
            score = deed.score if isinstance(deed, Move) else 0
            played = None if deed is None else _valued(position, deed, score)
            return _rank_by_score(position, self.top), played
        played = None if deed is None else _appraise(position, deed, leaves)
        if self.simulate and position.bag_size:
            return self._simulate(position, played, leaves)
        advice = position.advise(top=self.top, leaves=leaves)
        return Ranking(basis="equity", advice=tuple(advice)), played

    def _leaves_for(self, board: Board) -> Leaves | None:
        try:
            return leaves_for(self.leaves, board.lexicon.tiles, board.layout)
        except LeavesError:
            if self.leaves is None:
                return None
            raise

    def _solve(self, position: Position, deed: Deed | None) -> tuple[Ranking, Advice | None]:
        work = _ENDGAME_WORK if self.seconds is None else None
        start, seconds = monotonic(), self.seconds
        share = seconds and seconds * (1 if deed is None else _FOR_THE_ADVICE)
        ranking = _rank_endgame(position, self.top, seconds=share, work=work)
        if deed is None:
            return ranking, None
        move = deed if isinstance(deed, Move) else None
        if move == ranking.advice[0].move:
            return ranking, ranking.advice[0]
        left = seconds and max(start + seconds - monotonic(), 0)
        endgame = position.solve(seconds=left, work=work, first=move)
        ranking = replace(ranking, exact=ranking.exact and endgame.exact)
        return ranking, _valued(position, deed, endgame.value)

    def _simulate(
        self, position: Position, played: Advice | None, leaves: Leaves
    ) -> tuple[Ranking, Advice | None]:
        advice = position.simulate(
            top=max(self.top, _CANDIDATES),
            iterations=_ITERATIONS if self.seconds is None else None,
            seconds=self.seconds,
            seed=self.seed,
            threads=self.threads,
            leaves=leaves,
            include=[played] if played else [],
        )
        same = (a for a in advice if played and (a.move, a.leave) == (played.move, played.leave))
        return Ranking(basis="simulation", advice=tuple(advice[: self.top])), next(same, None)


def _appraise(position: Position, deed: Deed, leaves: Leaves) -> Advice:
    board = position.board
    return appraise(
        board,
        position.racks[0],
        deed,
        bag_size=position.bag_size,
        opponent=position.unseen,
        leaves=leaves,
    )
