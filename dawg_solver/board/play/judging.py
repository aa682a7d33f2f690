"""Weighs what a player did against what could have been done. It serves reviews and hints."""

from __future__ import annotations

import operator
from contextlib import suppress
from dataclasses import dataclass, replace

from dawg_solver.board.analysis.advice import Advice, appraise
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource, leaves_for
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.play.ranking import Ranking, is_endgame, rank_by_score, rank_endgame, valued
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed
from dawg_solver.errors import BoardError, LeavesError, LimitError

_ENDGAME_WORK = 1_000_000  # positions searched
_ITERATIONS = 300
_CANDIDATES = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Judge:
    """Without `seconds` its effort is counted in work, so its verdicts are always the same."""

    leaves: LeavesSource | None
    top: int
    simulate: bool = False
    seconds: float | None = None  # for each endgame or simulation
    seed: int = 0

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
            played = None if deed is None else valued(position, deed, score)
            return rank_by_score(position, self.top), played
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
        ranking = rank_endgame(position, self.top, seconds=self.seconds, work=work)
        if deed is None:
            return ranking, None
        move = deed if isinstance(deed, Move) else None
        if move == ranking.advice[0].move:
            return ranking, ranking.advice[0]
        endgame = position.solve(seconds=self.seconds, work=work, first=move)
        ranking = replace(ranking, exact=ranking.exact and endgame.exact)
        return ranking, valued(position, deed, endgame.value)

    def _simulate(
        self, position: Position, played: Advice | None, leaves: Leaves
    ) -> tuple[Ranking, Advice | None]:
        advice = position.simulate(
            top=max(self.top, _CANDIDATES),
            iterations=_ITERATIONS if self.seconds is None else None,
            seconds=self.seconds,
            seed=self.seed,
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
