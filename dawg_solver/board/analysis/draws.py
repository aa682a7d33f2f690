"""What is known of how a game ends after one play on one draw, and the searches that tell more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from time import monotonic

from dawg_solver._core.analysis.endgame import Solver
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move

_WIDEST = 500_000_000  # no endgame changes the spread by so much
_SET_UP_WORK = 20  # positions that take about as long as starting a search
_FOR_A_GLANCE, _FOR_AN_ESTIMATE = 30, 8  # each gets the work of a proof, divided by this
_PATIENCE = 8  # replies to a pass that may stay in doubt before the rest are put off

Tiles = tuple[str, ...]


@dataclass(slots=True)
class Budget:
    """What all the threads may still spend."""

    deadline: float
    work: int
    halt: bytearray = field(default_factory=lambda: bytearray(1))

    @property
    def is_spent(self) -> bool:
        return self.work <= 0 or bool(self.halt[0]) or monotonic() >= self.deadline


@dataclass(slots=True)
class Searcher:
    """One thread's solvers. Each draw has its own, which serves all the plays."""

    board: Board
    rack: Tiles
    unseen: Tiles
    turns_left: int  # so many more that score nothing end the game
    draws: int
    budget: Budget
    is_alone: bool
    work: int = 0  # the most for one search
    _solvers: dict[Tiles, Solver[Move]] = field(default_factory=dict)

    def other_rack(self, draw: Tiles) -> Tiles:
        return tuple((Counter(self.unseen) - Counter(draw)).elements())

    def bound(self, ending: Ending, goal: int, divisor: int) -> int | None:
        solver = self._solver_at(ending)
        value = solver.bound(goal, *self._allowance(divisor))
        self.budget.work -= solver.effort + _SET_UP_WORK
        return value

    def value(self, ending: Ending, divisor: int) -> tuple[int, bool]:
        """With whether it is exact. There is an estimate even when the budget is spent."""
        solver = self._solver_at(ending)
        value, exact, _ = solver.find_best(*self._allowance(divisor)) or (0, False, None)
        self.budget.work -= solver.effort + _SET_UP_WORK
        return value, exact

    def _allowance(self, divisor: int) -> tuple[float, int]:
        work = max(min(self.work // divisor, self.budget.work), 0)
        return self.budget.deadline - monotonic(), work

    def _solver_at(self, ending: Ending) -> Solver[Move]:
        if (solver := self._solvers.get(draw := ending.draw)) is None:
            turns = self.board.layout.scoreless_turns, self.turns_left
            solver = self._solvers[draw] = Solver(
                self.board.state, self.rack, self.other_rack(draw), *turns, draw, self.draws
            )
            if not self.is_alone:
                solver.watch(self.budget.halt)
        solver.follow(ending.move, ending.is_reply)
        return solver


def halves(spread: int) -> int:
    """Of a game won."""
    return (spread > 0) + (spread >= 0)


class Outcome:
    """The final spread, which is proven to lie from `low` to `high`."""

    __slots__ = ("draw", "guess", "high", "hope", "low", "start")

    def __init__(self, draw: Tiles, start: int) -> None:
        self.draw, self.start = draw, start
        self.low, self.high = start - _WIDEST, start + _WIDEST
        self.hope = self.high  # lowered to the guess while a search has left it in doubt
        self.guess: int | None = None

    @property
    def is_decided(self) -> bool:
        return halves(self.low) == halves(self.high)

    @property
    def likely(self) -> int:
        guess = self.guess
        if guess is None:
            guess = self.low if self.low > self.start - _WIDEST else self.start
        return min(max(guess, self.low), self.high)

    def glance(self, searcher: Searcher) -> None:
        """See whether the game is plainly won, or plainly not."""

    def decide(self, searcher: Searcher) -> None:
        """Try to prove a win, a tie or a loss, and else estimate."""
        self.test(searcher, 1)
        if self.high == 0:
            self.test(searcher, 0)

    def test(self, searcher: Searcher, goal: int) -> None:
        """Try to prove whether the spread reaches the goal. If that fails, estimate it."""
        if self.low < goal <= self.high:
            self._test(searcher, goal)
            is_open = self.low < goal <= self.high
            self.hope = self.likely if is_open else min(max(self.hope, self.low), self.high)

    def solve(self, searcher: Searcher) -> None:
        """Try to prove the spread. If that fails, estimate it."""
        if self.low < self.high:
            self._solve(searcher)
            self.hope = self.likely

    def _test(self, searcher: Searcher, goal: int) -> None:
        raise NotImplementedError

    def _solve(self, searcher: Searcher) -> None:
        raise NotImplementedError


class Ending(Outcome):
    """After a move that empties the bag: the mover's own, or the opponent's reply to a pass."""

    __slots__ = ("is_reply", "move")

    def __init__(self, draw: Tiles, spread: int, move: Move, is_reply: bool = False) -> None:
        super().__init__(draw, spread - move.score if is_reply else spread + move.score)
        self.move, self.is_reply = move, is_reply

    def glance(self, searcher: Searcher) -> None:
        self._prove(searcher, 1, _FOR_A_GLANCE)
        self.hope = self.high

    def _test(self, searcher: Searcher, goal: int) -> None:
        if not self._prove(searcher, goal, 1):
            self._solve(searcher, _FOR_AN_ESTIMATE)

    def _prove(self, searcher: Searcher, goal: int, divisor: int) -> bool:
        wanted = goal - self.start if self.is_reply else self.start - goal + 1
        if (bound := searcher.bound(self, wanted, divisor)) is None:
            return False
        if (spread := self._after(bound)) >= goal:
            self.low = spread
        else:
            self.high = spread
        return True

    def _solve(self, searcher: Searcher, divisor: int = 1) -> None:
        value, exact = searcher.value(self, divisor)
        if exact:
            self.low = self.high = self._after(value)
        if self.guess is None or not searcher.budget.is_spent:
            self.guess = self._after(value)

    def _after(self, value: int) -> int:
        return self.start + value if self.is_reply else self.start - value


class Passed(Outcome):
    """After a pass: the worst of the opponent's replies, and of a second pass, which ends it."""

    __slots__ = ("_moves", "_replies", "_stalemate")

    def __init__(self, draw: Tiles, spread: int, searcher: Searcher) -> None:
        super().__init__(draw, spread)
        board, other = searcher.board, searcher.other_rack(draw)
        score = board.lexicon.tiles.score
        self._stalemate = self.high = self.hope = spread + score(other) - score(searcher.rack)
        self._moves: Sequence[Move] = () if searcher.turns_left == 1 else board.moves(other)
        self._replies: list[Ending] = []
        if not self._moves:
            self.low = self.guess = self.high

    def _test(self, searcher: Searcher, goal: int) -> None:
        self._search(searcher, goal, exactly=False)

    def _solve(self, searcher: Searcher) -> None:
        self._search(searcher, self.high, exactly=True)

    def _search(self, searcher: Searcher, goal: int, *, exactly: bool) -> None:
        patience = _PATIENCE if searcher.work else 1
        for reply in self._in_order():
            if reply.low >= goal:
                continue
            reply.test(searcher, goal)
            if exactly and reply.high < goal:
                reply.solve(searcher)
                goal = reply.high if reply.low == reply.high else goal
            patience -= reply.low < goal
            if not patience or searcher.budget.is_spent or (not exactly and reply.likely < goal):
                break
        replies = self._replies
        self.high = min(self._stalemate, *(reply.high for reply in replies))
        self.guess = min(reply.likely for reply in replies)
        if len(replies) == len(self._moves):
            self.low = min(self._stalemate, *(reply.low for reply in replies))

    def _in_order(self) -> Iterator[Ending]:
        """The replies that have been searched, the most dangerous first, and then the rest."""
        yield from sorted(self._replies, key=lambda reply: reply.likely)
        for at in range(len(self._replies), len(self._moves)):
            self._replies.append(Ending(self.draw, self.start, self._moves[at], is_reply=True))
            yield self._replies[-1]
