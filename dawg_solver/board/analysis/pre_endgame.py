"""Pre-endgames: with a tile or two in the bag, each play is solved against every draw.

Most plays are refuted by one draw, and for that a draw needs only win, tie or loss. So each round
first settles results, trying the draws that refuted others first, and then spreads for the plays
that may still be among the best. Each round allows a search more work than the last.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import partial
from heapq import nlargest
from itertools import combinations
from operator import attrgetter
from time import monotonic
from typing import Any

from dawg_solver._core.analysis.endgame import Solver
from dawg_solver._core.base.options import count_option, seconds_option
from dawg_solver.board.analysis.advice import Advice, advise, reappraise
from dawg_solver.board.analysis.leaves import LeavesSource, leaves_for
from dawg_solver.board.analysis.self_play import count_threads, stoppable_threads
from dawg_solver.board.analysis.simulation import simulate
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.errors import BoardError, RackError

_LARGEST_BAG = 2
_UNBOUNDED = 10**12
_FIRST_WORK, _GROWTH = 1000, 6  # positions for one search
_SET_UP_WORK = 50  # positions that take as long as starting a search
_ALWAYS_GIVEN = 10  # plays, which get an estimate however short the time
_SIMULATED = 10  # of the plays that leave a tile in the bag, the best by equity
_ITERATIONS = 200  # for each of those, in at most a fifth of the time

_Tiles = tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Draw:
    """How the game ends after a play, if the bag holds these tiles."""

    tiles: tuple[str, ...]
    ways: int  # of choosing them from the unseen tiles
    result: str  # "win", "tie" or "loss"
    spread: int  # at the end of the game
    proven: bool  # the result is
    exact: bool  # and so is the spread

    def to_dict(self) -> dict[str, Any]:
        """A plain dict, ready for JSON."""
        return {f.name: getattr(self, f.name) for f in fields(self)} | {"tiles": list(self.tiles)}


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class SolvedAdvice(Advice):
    """Advice whose `win_chance` and `mean_spread` are over the draws. A tie counts half."""

    draws: tuple[Draw, ...] = ()  # none for a play that was only simulated
    exact: bool = False  # its own figures are proven
    unbeaten: bool = False  # it is proven that no play is better

    def to_dict(self) -> dict[str, Any]:
        """A plain dict, ready for JSON."""
        return Advice.to_dict(self) | {"draws": [draw.to_dict() for draw in self.draws]}


class _Spread:
    """What is known of the final spread of one play on one draw."""

    def __init__(self) -> None:
        self.low, self.high = -_UNBOUNDED, _UNBOUNDED
        self.guess: int | None = None

    @property
    def likely(self) -> int:
        return min(max(self.guess or 0, self.low), self.high)

    @property
    def decided(self) -> bool:
        return _halves(self.low) == _halves(self.high)


def _halves(spread: int) -> int:
    """Of a game won."""
    return (spread > 0) + (spread >= 0)


class _Play:
    def __init__(self, advice: Advice, draws: Counter[_Tiles], included: bool) -> None:
        self.advice, self.included, self._draws = advice, included, draws
        self.spreads = {draw: _Spread() for draw in draws}

    def rank(self, by: str) -> tuple[int, int]:
        """Half games won and spread, over all draws, by the `low`, `likely` or `high` spreads."""
        each = [(n, getattr(self.spreads[draw], by)) for draw, n in self._draws.items()]
        return sum(n * _halves(spread) for n, spread in each), sum(n * spread for n, spread in each)

    @property
    def guessed(self) -> bool:
        return all(spread.guess is not None for spread in self.spreads.values())

    @property
    def decided(self) -> bool:
        return all(spread.decided for spread in self.spreads.values())

    @property
    def exact(self) -> bool:
        return all(spread.low == spread.high for spread in self.spreads.values())

    def solved(self, unbeaten: bool) -> SolvedAdvice:
        (halves, spread), total = self.rank("likely"), self._draws.total()
        draws = tuple(
            Draw(
                tiles=draw,
                ways=self._draws[draw],
                result=("loss", "tie", "win")[_halves(known.likely)],
                spread=known.likely,
                proven=known.decided,
                exact=known.low == known.high,
            )
            for draw, known in self.spreads.items()
        )
        figures = {"win_chance": halves / (2 * total), "mean_spread": spread / total}
        return _extended(self.advice, draws=draws, exact=self.exact, unbeaten=unbeaten, **figures)


def _extended(advice: Advice, **more: Any) -> SolvedAdvice:
    return SolvedAdvice(**{f.name: getattr(advice, f.name) for f in fields(Advice)} | more)


def _hedged(advice: Advice) -> SolvedAdvice:
    """Rollouts prove nothing, so they count as if one more had been lost."""
    doubt = 1 / ((advice.rollouts or 0) + 1)
    chance, error = (advice.win_chance or 0) * (1 - doubt), max(advice.win_chance_error or 0, doubt)
    return _extended(advice, win_chance=chance, win_chance_error=error)


def solve_pre_endgame(
    board: Board,
    rack: _Tiles,
    unseen: _Tiles,
    *,
    spread: int,
    scoreless_turns: int,
    top: int,
    seconds: float | None,
    work: int | None,
    threads: int | None,
    leaves: LeavesSource | None,
    include: Iterable[Advice],
    known: _Tiles,
) -> list[SolvedAdvice]:
    """As `Position.solve_pre_endgame`."""
    top, threads = count_option("top", top, 10, 2**62), count_threads(threads)
    seconds, layout = seconds_option(seconds), board.layout
    deadline, bag_size = monotonic() + seconds, len(unseen) - layout.rack_size
    if not 1 <= bag_size <= _LARGEST_BAG:
        raise BoardError(f"a pre-endgame has 1 or 2 tiles in the bag, not {max(bag_size, 0)}")
    if len(rack) < layout.rack_size:
        raise RackError(f"a pre-endgame needs the whole rack of {layout.rack_size} tiles")
    if scoreless_turns >= layout.scoreless_turns:
        raise BoardError("the game is over")
    table = leaves_for(leaves, board.lexicon.tiles, layout)
    may_swap = bag_size >= layout.exchange_minimum
    wanted = [reappraise(board, rack, each, bag_size, table) for each in include]
    every = advise(board, rack, bag_size=bag_size, can_exchange=may_swap, top=None, leaves=table)
    every = list(dict.fromkeys([*wanted, *every]))

    def solvable(advice: Advice) -> bool:
        """A pass is, if every reply that keeps the game going empties the bag."""
        if advice.move:
            return len(rack) - len(advice.leave) >= bag_size
        return bag_size == 1 and not may_swap

    rest = [each for each in every if not solvable(each)]
    rest = [
        each for at, each in enumerate(rest) if at < _SIMULATED + len(wanted) or str(each) == "pass"
    ]
    found = [
        _hedged(each)
        for each in simulate(
            board,
            rack,
            unseen,
            spread=spread,
            scoreless_turns=scoreless_turns,
            top=0,
            include=rest,
            known=known,
            iterations=_ITERATIONS,
            seconds=seconds / 5,
            seed=0,
            threads=threads,
            leaves=table,
        )
    ]
    draws = Counter(combinations((Counter(unseen) - Counter(known)).elements(), bag_size))
    plays = [_Play(each, draws, each in wanted) for each in every if solvable(each)]
    pass_ends = scoreless_turns + 1 == layout.scoreless_turns
    budget = count_option("work", work, _UNBOUNDED, _UNBOUNDED)
    _Search(board, rack, unseen, spread, pass_ends, plays, top, deadline, budget).run(threads)
    highs = nlargest(2, (play.rank("high") for play in plays))
    for play in filter(attrgetter("guessed"), plays):
        rivals = highs[play.rank("high") == highs[0] :][:1]
        found.append(play.solved(not rest and all(play.rank("low") >= high for high in rivals)))
    found.sort(key=lambda each: (each.win_chance, each.mean_spread, each.exact), reverse=True)
    kept = {(each.move, each.exchange) for each in wanted}
    return [each for at, each in enumerate(found) if at < top or (each.move, each.exchange) in kept]


@dataclass
class _Search:
    board: Board
    rack: _Tiles
    unseen: _Tiles
    spread: int
    pass_ends: bool
    plays: list[_Play]
    top: int
    deadline: float
    budget: int  # the positions left to search. Threads would spend a bounded one in any order

    def run(self, threads: int) -> None:
        self._halt, self._work = bytearray(1), _FIRST_WORK
        self._refuted: Counter[_Tiles] = Counter()  # plays, by each draw
        self._best_lows: dict[_Play, tuple[int, int]] = {}  # of the `top` plays that are surest
        self._bar = (-1, 0) if self.top else (_UNBOUNDED, 0)  # a play below it is not among them
        included = [play for play in self.plays if play.included]
        always = dict.fromkeys([*included, *self.plays[: min(self.top, _ALWAYS_GIVEN)]])
        with stoppable_threads(threads) as (pool, _):
            mapped = pool.map if self.budget == _UNBOUNDED else map

            def each(step: Callable[[_Play], object], plays: Iterable[_Play]) -> None:
                try:
                    for play, _ in zip(plays, mapped(step, plays), strict=True):
                        self._raise_bar(play)
                except BaseException:
                    self._halt[0] = 1
                    raise

            each(self._guess, always)
            live = self.plays
            while live and not self._stopped():
                each(partial(self._improve, exactly=False), live)
                live = [play for play in live if self._is_live(play)]
                live.sort(key=lambda play: play.rank("likely"), reverse=True)
                settled = all(play.decided for play in live)
                ahead = [p for at, p in enumerate(live) if settled or at < self.top or p.included]
                each(partial(self._improve, exactly=True), ahead)
                live = [play for play in live if self._is_live(play)]
                self._work = min(self._work * _GROWTH, 2**60)

    def _stopped(self) -> bool:
        return bool(self._halt[0]) or monotonic() >= self.deadline or self.budget <= 0

    def _raise_bar(self, play: _Play) -> None:
        if self.top and (low := play.rank("low")) > self._bar:
            lows = self._best_lows
            lows[play] = low
            if len(lows) > self.top:
                del lows[min(lows, key=lows.__getitem__)]
            if len(lows) == self.top:
                self._bar = min(lows.values())

    def _is_live(self, play: _Play) -> bool:
        return not play.exact and (play.included or play.rank("high") >= self._bar)

    def _guess(self, play: _Play) -> None:
        for draw, known in play.spreads.items():
            self._narrow(play.advice, draw, known, exactly=False, work=0)

    def _improve(self, play: _Play, exactly: bool) -> None:
        for draw in sorted(play.spreads, key=lambda draw: -self._refuted[draw]):
            known = play.spreads[draw]
            if self._stopped() or not self._is_live(play):
                return
            if known.low < known.high if exactly else not known.decided:
                self._narrow(play.advice, draw, known, exactly=exactly, work=self._work)
                self._refuted[draw] += known.high <= 0 and not exactly

    def _narrow(
        self, advice: Advice, draw: _Tiles, known: _Spread, *, exactly: bool, work: int
    ) -> None:
        """The final spread is that of the opponent's best choice among some endgames."""
        theirs = tuple((Counter(self.unseen) - Counter(draw)).elements())
        low = guess = _UNBOUNDED
        if not advice.move:  # and the opponent passes too
            score = self.board.lexicon.tiles.score
            low = guess = self.spread + score(theirs) - score(self.rack)
            known.high = min(known.high, low)
        for at, (solver, spread, sign) in enumerate(self._endgames(advice, draw, theirs)):
            if at and (not work or self._stopped() or (known.high < 0 and not exactly)):
                low = -_UNBOUNDED
                break
            solver.watch(self._halt)
            ending = _Ending(solver, spread, sign, work, self.deadline)
            if not at:
                ending.estimate(0)
            if not exactly:
                if not ending.test(1) and ending.high == 0:
                    ending.test(0)
                if work and advice.move and not ending.decided:
                    ending.estimate(work)
            elif advice.move or not ending.test(known.high):
                ending.estimate(work)
            self.budget -= solver.work + _SET_UP_WORK
            low, known.high = min(low, ending.low), min(known.high, ending.high)
            guess = min(guess, ending.likely if ending.guess is not None else ending.high)
        known.low = max(known.low, low)
        if known.guess is None or not self._stopped():
            known.guess = guess

    def _endgames(
        self, advice: Advice, draw: _Tiles, theirs: _Tiles
    ) -> Iterator[tuple[Solver[Move], int, int]]:
        """Each with the spread at its start, and 1 if the mover is to move in it, or else -1."""
        if advice.move:
            solver = Solver(self.board.after(advice.move).state, theirs, advice.leave + draw, False)
            yield solver, self.spread + advice.score, -1
        elif not self.pass_ends:
            for reply in self.board.moves(theirs):
                held = (*(Counter(theirs) - Counter(reply.spent())).elements(), *draw)
                solver = Solver(self.board.after(reply).state, self.rack, held, False)
                yield solver, self.spread - reply.score, 1


class _Ending(_Spread):
    """An endgame whose value, times `sign`, adds to a spread."""

    def __init__(
        self, solver: Solver[Move], spread: int, sign: int, work: int, deadline: float
    ) -> None:
        super().__init__()
        self._solver, self._spread, self._sign = solver, spread, sign
        self._work, self._deadline = work, deadline

    def estimate(self, work: int) -> None:
        value, exact, _ = self._solver.find_best(self._deadline - monotonic(), work) or (0, 0, 0)
        self.guess = self._spread + self._sign * value
        if exact:
            self.low = self.high = self.guess

    def test(self, goal: int) -> bool:
        """Whether the final spread is proven to reach the goal."""
        if self._work and self.low < goal <= self.high:
            wanted = goal - self._spread if self._sign > 0 else self._spread - goal + 1
            wanted = min(max(wanted, -(10**9) + 1), 10**9)
            bound = self._solver.bound(wanted, self._deadline - monotonic(), self._work)
            if bound is not None and (spread := self._spread + self._sign * bound) >= goal:
                self.low = spread
            elif bound is not None:
                self.high = spread
        return self.low >= goal
