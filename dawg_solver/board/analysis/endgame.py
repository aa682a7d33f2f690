"""Endgames, solved exactly: with the bag empty, both players know all there is to know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from dawg_solver._core.analysis.endgame import Solver
from dawg_solver._core.base.options import count_option, seconds_option
from dawg_solver.board.rules.board import Board, place
from dawg_solver.board.rules.move import Move
from dawg_solver.errors import BoardError

_NO_LIMIT = 2**62
_QUICK_WORK = 500  # for each move that is still wanted when the work is spent
_QUICK_SECONDS = 0.003  # kept back for each move that is still wanted, within half of the time
_LINE_SECONDS = 0.03  # kept back to play a line out
_ALWAYS_GIVEN = 10  # moves, which get an estimate however short the time


@dataclass(frozen=True, slots=True, kw_only=True)
class Endgame:
    """How an endgame goes under best play."""

    value: int  # what the side to move gains in spread, the tiles left at the end included
    line: tuple[Move | None, ...]  # both players' moves to the end, with None for a pass
    exact: bool  # if not, the budget ran out, and these are an estimate and the best so far

    def to_dict(self) -> dict[str, Any]:
        """A plain dict, ready for JSON."""
        line = [move.to_dict() if move else None for move in self.line]
        return {"value": self.value, "line": line, "exact": self.exact}


@dataclass(frozen=True, slots=True)
class Ending:
    """A position with an empty bag, and both racks known."""

    board: Board
    rack: tuple[str, ...]
    other_rack: tuple[str, ...]
    turns_left: int  # so many more that score nothing end the game

    def solve_moves(self, top: int, seconds: float | None, work: int | None) -> list[Endgame]:
        """The best lines that start with different moves. The first may take most of the budget."""
        top, work = (
            count_option("top", top, 10, _NO_LIMIT),
            count_option("work", work, _NO_LIMIT, _NO_LIMIT),
        )
        seconds = seconds_option(seconds)
        deadline, reserve = monotonic() + seconds, min(top * _QUICK_SECONDS, 0.4 * seconds)
        solver = self._solver()
        found: list[Endgame] = []
        while (later := top - len(found) - 1) >= 0:
            if len(found) >= _ALWAYS_GIVEN and monotonic() > deadline:
                break
            until = deadline - reserve * (later / top + 0.25)  # by when this line should be done
            share = 2 if found and later else 1
            left = until - monotonic()
            best = solver.find_best(
                max(left - _LINE_SECONDS, left / 2) / share,
                max((work - solver.work) // share, _QUICK_WORK if found else 0),
            )
            if best is None:
                break
            solver.bar_best()
            found.append(_followed(solver, *best, deadline if best[1] else until))
            solver.rewind()
        return _in_order(found)

    def solve_after(
        self, first: Move | str | None, seconds: float | None, work: int | None
    ) -> Endgame:
        """The best line that starts with this move or a pass. Its words need not be valid."""
        score = self.board.lexicon.tiles.score
        move = None if first is None else place(self.board, first, self.rack)
        leave = tuple((Counter(self.rack) - Counter(move.spent() if move else ())).elements())
        gain = move.score if move else 0
        if not leave:
            return Endgame(value=gain + 2 * score(self.other_rack), line=(move,), exact=True)
        if not move:
            left = self._solver().left_after_pass()
        else:
            left = self.board.layout.scoreless_turns if gain else self.turns_left - 1
        if not left:
            return Endgame(value=score(self.other_rack) - score(leave), line=(move,), exact=True)
        board = self.board.after(move) if move else self.board
        (reply,) = Ending(board, self.other_rack, leave, left).solve_moves(1, seconds, work)
        return replace(reply, value=gain - reply.value, line=(move, *reply.line))

    def _solver(self) -> Solver[Move]:
        turns = self.board.layout.scoreless_turns
        return Solver(self.board.state, self.rack, self.other_rack, turns, self.turns_left)


def _followed(
    solver: Solver[Move], value: int, exact: bool, move: Move | None, deadline: float
) -> Endgame:
    """Play on from the move just found. A value that is proven leaves little to search."""
    line, known = [move], value
    while solver.play_best():
        known, left = (move.score if move else 0) - known, deadline - monotonic()
        if exact:
            best = solver.find_best(max(left, _LINE_SECONDS), _NO_LIMIT, known)
        else:
            best = solver.find_best(left, _QUICK_WORK)
        _, proven, move = best or (0, exact, None)
        exact &= proven
        line.append(move)
    return Endgame(value=value, line=tuple(line), exact=exact)


def ending_of(
    board: Board, racks: Sequence[str], unseen: tuple[str, ...], scoreless_turns: int
) -> Ending:
    """Check that a position is an endgame. The opponent holds all the unseen tiles."""
    layout = board.layout
    if len(racks) > 2:
        raise BoardError(f"an endgame is solved for two players, not {len(racks)}")
    rack, told = board.split_rack(racks[0]), board.split_rack("".join(racks[1:]))
    if not rack:
        raise BoardError("the side to move has no rack: give one, unless the game is over")
    if len(unseen) > layout.rack_size:
        raise BoardError(
            f"this is no endgame: {len(unseen)} tiles are unseen, so the bag is not empty, "
            "or the rack is not given in full"
        )
    board.check_supply([*rack, *told])
    if not unseen or scoreless_turns >= layout.scoreless_turns:
        raise BoardError("the game is over")
    return Ending(board, rack, unseen, layout.scoreless_turns - max(scoreless_turns, 0))


def _in_order(found: list[Endgame]) -> list[Endgame]:
    """No estimate may stand above the move that a longer search put first.

    A move that overtakes an estimate is not proven to be the best.
    """
    for at in range(1, len(found)):
        if not found[at].exact:
            found[at] = replace(found[at], value=min(found[at].value, found[at - 1].value))
    ordered = sorted(found, key=lambda endgame: -endgame.value)
    if found and not found[0].exact:
        ordered[0] = replace(ordered[0], exact=False)
    return ordered
