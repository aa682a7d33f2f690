"""Endgames, solved exactly: with the bag empty, both players know all there is to know."""

from __future__ import annotations

import math
import operator
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from dawg_solver._core.analysis.endgame import Solver
from dawg_solver.board.analysis.limits import checked_seconds
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.placing import place
from dawg_solver.errors import BoardError, LimitError

_NO_LIMIT = 2**62
_QUICK_WORK = 500  # for each move that is still wanted when the budget is spent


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
    pass_ends: bool  # a pass now would be the last turn

    def solve(self, budget: Budget) -> Endgame:
        """The best line."""
        return self.solve_moves(1, budget)[0]

    def solve_moves(self, top: int, budget: Budget) -> list[Endgame]:
        """The best lines that start with different moves. The first may take the whole budget."""
        if operator.index(top) < 0:
            raise LimitError("top must be 0 or more")
        solver = Solver(self.board.state, self.rack, self.other_rack, self.pass_ends)
        found: list[Endgame] = []
        while len(found) < top:
            share = 2 if 0 < len(found) < top - 1 else 1
            best = solver.find_best(*budget.left(solver.work, share, bool(found)))
            if best is None:
                break
            solver.bar_best()
            value, exact, move = best
            line = self._follow(solver, value if exact else None, move)
            found.append(Endgame(value=value, line=line, exact=exact))
            solver.rewind()
        return _in_order(found)

    def solve_after(self, first: Move | str | None, budget: Budget) -> Endgame:
        """The best line that starts with this move or a pass. Its words need not be valid."""
        score = self.board.lexicon.tiles.score
        board, move, leave = self.board, None, self.rack
        if first is not None:
            placing = place(board, first, self.rack)
            board, move = board.after(placing.move()), placing.move()
            leave = tuple((Counter(self.rack) - Counter(move.spent())).elements())
        gain = move.score if move else 0
        if not leave:
            return Endgame(value=gain + 2 * score(self.other_rack), line=(move,), exact=True)
        if not move and self.pass_ends:
            return Endgame(value=score(self.other_rack) - score(leave), line=(None,), exact=True)
        reply = Ending(board, self.other_rack, leave, not move).solve(budget)
        return replace(reply, value=gain - reply.value, line=(move, *reply.line))

    def _follow(self, solver: Solver, value: int | None, move: Any) -> tuple[Move | None, ...]:
        """Play on to the end. A value that is proven leaves little to search."""
        line = [self.board.state.move(*move) if move else None]
        while solver.play_best():
            if value is not None:
                value = (line[-1].score if line[-1] else 0) - value
            best = solver.find_best(math.inf, _QUICK_WORK if value is None else _NO_LIMIT, value)
            line.append(self.board.state.move(*best[2]) if best and best[2] else None)
        return tuple(line)


class Budget:
    """How long a search may go on: in seconds from now, in positions searched, or both."""

    def __init__(self, seconds: float | None, work: int | None) -> None:
        self._work = _NO_LIMIT if work is None else min(operator.index(work), _NO_LIMIT)
        if self._work < 0:
            raise LimitError("work must be 0 or more")
        seconds = None if seconds == math.inf else checked_seconds(seconds)
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds

    def left(self, work_done: int, share: int, at_least_quick: bool) -> tuple[float, int]:
        """The seconds and the work that remain, divided by `share`."""
        seconds, work = self._deadline - time.monotonic(), max(self._work - work_done, 0)
        if at_least_quick and (seconds < 0.01 or work < _QUICK_WORK * share):
            return math.inf, _QUICK_WORK
        return seconds / share, work // share


def ending_of(
    board: Board, racks: Sequence[str], unseen: tuple[str, ...], scoreless_turns: int
) -> Ending:
    """Check that a position is an endgame. The opponent holds all the unseen tiles."""
    tiles, layout = board.lexicon.tiles, board.layout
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
    seen = Counter([*board.notation.spent(board.cells), *rack, *told])
    if surplus := list((seen - Counter(tiles.bag)).elements()):
        raise BoardError(
            f"the board and the racks hold more than the {tiles.name} tiles have: "
            f"{tiles.join(surplus)} too many; is a blank written as a capital?"
        )
    if not unseen or scoreless_turns >= layout.scoreless_turns:
        raise BoardError("the game is over")
    return Ending(board, rack, unseen, scoreless_turns + 1 == layout.scoreless_turns)


def _in_order(found: list[Endgame]) -> list[Endgame]:
    """No estimate may stand above the move that a longer search put first."""
    for at in range(1, len(found)):
        if not found[at].exact:
            found[at] = replace(found[at], value=min(found[at].value, found[at - 1].value))
    return sorted(found, key=lambda endgame: -endgame.value)
