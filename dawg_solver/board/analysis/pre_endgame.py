"""Pre-endgames: with a tile or two in the bag, each play is solved against every draw.

Most plays are refuted by a draw or two, and for that a draw needs only win, tie or loss. So each
round first settles results, trying the draws that refuted others first, and then spreads for the
plays that may still be among the best. Each round allows a search more work than the last.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, fields
from heapq import heapify, heappop, heappush
from itertools import chain, combinations, islice
from math import inf
from threading import Lock
from time import monotonic
from typing import Any

from dawg_solver._core.analysis.endgame import MOST_TILES
from dawg_solver._core.base.options import count_option, seconds_option
from dawg_solver._core.board.engine import BLANK_FLAG
from dawg_solver.board.analysis.advice import Advice, advise, appraise, reappraise
from dawg_solver.board.analysis.draws import (
    Budget,
    Ending,
    Outcome,
    Passed,
    Searcher,
    Tiles,
    halves,
)
from dawg_solver.board.analysis.leaves import LeavesSource, leaves_or_zeros
from dawg_solver.board.analysis.self_play import count_threads, stoppable_threads
from dawg_solver.board.analysis.simulation import simulate
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.errors import BoardError, RackError

_LARGEST_BAG = 2
_NO_LIMIT = 2**60
_HALF_A_GAME = 10**15  # outweighs any spread
_FIRST_WORK, _GROWTH = 400, 5  # positions for one search
_FOR_THE_LEADER = 10  # times as many, to prove its spreads
_KEPT_BACK = 0.25  # seconds, to estimate the spreads that no search has reached
_ALWAYS_GIVEN = 10  # plays, which get an estimate however short the time
_HEAD_START = 20  # more plays that are searched before the rest, to give those a rival
_SIMULATED = 10  # of the plays that leave a tile in the bag, the best by equity
_ITERATIONS = 200  # for each of those, in at most a fifth of the time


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
    """Advice whose `win_chance` and `mean_spread` are over the draws. A tie counts half.

    If it has `draws`, `win_chance_error` is the share of them whose result is not proven.
    """

    draws: tuple[Draw, ...] = ()  # none for a play that was only simulated
    exact: bool = False  # its own figures are proven
    unbeaten: bool = False  # it is proven that no play is better

    def to_dict(self) -> dict[str, Any]:
        """A plain dict, ready for JSON."""
        return Advice.to_dict(self) | {"draws": [draw.to_dict() for draw in self.draws]}


def solve_pre_endgame(
    board: Board,
    rack: Tiles,
    unseen: Tiles,
    *,
    spread: int,
    scoreless_turns: int,
    top: int,
    seconds: float | None,
    work: int | None,
    threads: int | None,
    leaves: LeavesSource | None,
    include: Iterable[Advice],
    known: Tiles,
) -> list[SolvedAdvice]:
    """As `Position.solve_pre_endgame`."""
    top, threads = count_option("top", top, 10, _NO_LIMIT), count_threads(threads)
    seconds, layout = seconds_option(seconds), board.layout
    deadline = monotonic() + seconds - min(seconds / 5, _KEPT_BACK)
    budget = Budget(deadline, count_option("work", work, _NO_LIMIT, _NO_LIMIT))
    bag_size = len(unseen) - layout.rack_size
    if not 1 <= bag_size <= _LARGEST_BAG:
        raise BoardError(f"a pre-endgame has 1 or 2 tiles in the bag, not {max(bag_size, 0)}")
    if len(rack) < layout.rack_size:
        raise RackError(f"a pre-endgame needs the whole rack of {layout.rack_size} tiles")
    if scoreless_turns >= layout.scoreless_turns:
        raise BoardError("the game is over")
    table = leaves_or_zeros(leaves, board.lexicon.tiles, layout)
    may_swap = bag_size >= layout.exchange_minimum
    left = layout.scoreless_turns - max(scoreless_turns, 0)
    wanted = list(dict.fromkeys(reappraise(board, rack, one, bag_size, table) for one in include))
    every = advise(board, rack, bag_size=bag_size, can_exchange=may_swap, top=None, leaves=table)
    kept = {(each.move, each.exchange) for each in wanted}
    solvable: list[Move | None] = []
    rest: list[Advice] = []
    for each in wanted + [each for each in every if (each.move, each.exchange) not in kept]:
        if each.move:
            can_solve = len(rack) - len(each.leave) >= bag_size
        else:  # a pass can be, if every reply that keeps the game going empties the bag
            can_solve = not each.exchange and (left == 1 or (bag_size == 1 and not may_swap))
        if can_solve and len(unseen) <= MOST_TILES:
            solvable.append(each.move)
        elif len(rest) < _SIMULATED + len(wanted) or not (each.move or each.exchange):
            rest.append(each)
    simulated = simulate(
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
    found = [_hedged(each) for each in simulated]
    draws = Counter(combinations((Counter(unseen) - Counter(known)).elements(), bag_size))
    threads = threads if work is None else 1  # several would spend it in any order
    searchers = [
        Searcher(board, rack, unseen, left, len(draws), budget, threads == 1)
        for _ in range(threads)
    ]
    included = {each.move for each in wanted if not each.exchange}
    search = _Search(searchers, draws, spread, top, included)
    for play in search.best_of(solvable):
        advice = appraise(board, rack, play.move or (), bag_size=bag_size, leaves=table)
        found.append(play.solved(advice, not rest and search.is_unbeaten(play)))
    found.sort(key=lambda each: (each.win_chance, each.mean_spread, each.exact), reverse=True)
    return [each for at, each in enumerate(found) if at < top or (each.move, each.exchange) in kept]


def _extended(advice: Advice, **more: Any) -> SolvedAdvice:
    return SolvedAdvice(**{f.name: getattr(advice, f.name) for f in fields(Advice)} | more)


def _hedged(advice: Advice) -> SolvedAdvice:
    """Rollouts prove nothing, so they count as if one more had been lost."""
    doubt = 1 / ((advice.rollouts or 0) + 1)
    chance, error = (advice.win_chance or 0) * (1 - doubt), max(advice.win_chance_error or 0, doubt)
    return _extended(advice, win_chance=chance, win_chance_error=error)


class _Play:
    """A move or the pass. Its worth is one number: the half games won, and then the spread."""

    def __init__(
        self, move: Move | None, shape: Hashable, draws: Counter[Tiles], outcomes: list[Outcome]
    ) -> None:
        self.move, self.shape, self._ways = move, shape, list(draws.values())
        self.outcomes = dict(zip(draws, outcomes, strict=True))
        self.is_rated = False  # every draw has been looked at

    def worth(self, by: str) -> int:
        """Over all draws, by the outcomes' `low`, `likely`, `hope` or `high`."""
        total = 0
        for ways, outcome in zip(self._ways, self.outcomes.values(), strict=True):
            spread = getattr(outcome, by)
            total += ways * (halves(spread) * _HALF_A_GAME + spread)
        return total

    @property
    def is_exact(self) -> bool:
        return all(outcome.low == outcome.high for outcome in self.outcomes.values())

    def solved(self, advice: Advice, unbeaten: bool) -> SolvedAdvice:
        draws = tuple(
            Draw(
                tiles=outcome.draw,
                ways=ways,
                result=("loss", "tie", "win")[halves(outcome.likely)],
                spread=outcome.likely,
                proven=outcome.is_decided,
                exact=outcome.low == outcome.high,
            )
            for ways, outcome in zip(self._ways, self.outcomes.values(), strict=True)
        )
        total = sum(self._ways)
        return _extended(
            advice,
            win_chance=sum(draw.ways * halves(draw.spread) for draw in draws) / (2 * total),
            win_chance_error=sum(draw.ways for draw in draws if not draw.proven) / total,
            mean_spread=sum(draw.ways * draw.spread for draw in draws) / total,
            mean_spread_error=0.0 if self.is_exact else None,
            draws=draws,
            exact=self.is_exact,
            unbeaten=unbeaten,
        )


class _Leaders:
    """The `top` plays so far. Of those with one shape, only the best counts."""

    def __init__(self, top: int, ahead: _Leaders | None = None) -> None:
        self._top = top
        self._best: dict[Hashable, tuple[float, _Play | None]] = dict(ahead._best) if ahead else {}
        self._last: tuple[float, _Play | None] = ahead._last if ahead else (-inf, None)
        self.highest: float = ahead.highest if ahead else -inf
        if not top:
            self._last = inf, None

    def rival_of(self, play: _Play) -> tuple[float, _Play | None]:
        """The worth that it must reach to be among them, and whose that is."""
        return self._best.get(play.shape, self._last)

    def offer(self, play: _Play, worth: int) -> None:
        best, self.highest = self._best, max(self.highest, worth)
        if worth > self.rival_of(play)[0]:
            best[play.shape] = worth, play
            if len(best) > self._top:
                del best[min(best, key=lambda shape: best[shape][0])]
            if len(best) == self._top:
                self._last = min(best.values(), key=lambda entry: entry[0])


@dataclass
class _Search:
    searchers: list[Searcher]
    draws: Counter[Tiles]
    spread: int
    top: int
    included: set[Move | None]

    def __post_init__(self) -> None:
        self._budget, self._lock = self.searchers[0].budget, Lock()
        self._plays: list[_Play] = []
        self._has_all = False
        self._refuted: Counter[Tiles] = Counter()  # plays, by each draw
        self._proven = _Leaders(self.top)  # a play below these is out
        self._likely = _Leaders(self.top)  # one below these waits for the next round
        self._work = _FIRST_WORK

    def best_of(self, moves: list[Move | None]) -> list[_Play]:
        """The `top` plays and those included. The moves come best first, after the included."""
        always = len(self.included) + min(self.top, _ALWAYS_GIVEN)
        waiting = self._each_play(moves)
        with stoppable_threads(len(self.searchers)) as (pool, _):
            self._round(pool, islice(waiting, always + _HEAD_START))
            self._round(pool, chain(self._live(), waiting))
            while live := self._live():
                self._work = min(self._work * _GROWTH, _NO_LIMIT // _FOR_THE_LEADER)
                self._round(pool, live)
        self._plays += map(self._play, moves[len(self._plays) : always])
        return self._best([p for at, p in enumerate(self._plays) if at < always or p.is_rated])

    def is_unbeaten(self, play: _Play) -> bool:
        low = play.worth("low")
        return self._has_all and all(
            other is play or other.worth("high") <= low for other in self._plays
        )

    def _round(self, pool: Executor, plays: Iterable[_Play]) -> None:
        self._each(pool, self._decide, plays)
        self._each(pool, self._solve, self._live())

    def _best(self, plays: list[_Play]) -> list[_Play]:
        """A play that comes to the front with some spread unknown is first given an estimate."""
        shapes: set[Hashable] = set()
        searcher, best = self.searchers[0], []
        searcher.work = 0
        heap = [(-p.worth("likely" if p.is_rated else "hope"), at) for at, p in enumerate(plays)]
        heapify(heap)
        while heap:
            key, at = heappop(heap)
            play = plays[at]
            if (len(shapes) < self.top and play.shape not in shapes) or play.move in self.included:
                for outcome in play.outcomes.values():
                    if outcome.guess is None:
                        outcome.solve(searcher)
                if key != -play.worth("likely"):
                    heappush(heap, (-play.worth("likely"), at))
                else:
                    shapes.add(play.shape)
                    best.append(play)
        return best

    def _each_play(self, moves: list[Move | None]) -> Iterator[_Play]:
        """Those of the moves, and then of the same moves with their blanks on other squares."""
        board, rack = self.searchers[0].board, self.searchers[0].rack
        for move in moves:
            self._plays.append(self._play(move))
            yield self._plays[-1]
        if "?" in rack:
            listed, shapes = set(moves), {play.shape for play in self._plays}
            for move in board.moves(rack):
                if move not in listed and self._shape(move) in shapes:
                    self._plays.append(self._play(move))
                    yield self._plays[-1]
        self._has_all = True

    def _play(self, move: Move | None) -> _Play:
        outcomes: list[Outcome] = [
            Ending(draw, self.spread, move)
            if move
            else Passed(draw, self.spread, self.searchers[0])
            for draw in self.draws
        ]
        return _Play(move, self._shape(move), self.draws, outcomes)

    def _shape(self, move: Move | None) -> Hashable:
        """What moves share if they differ only in where a blank lies."""
        if move is None or "?" not in (spent := move.spent()):
            return move
        cells = move.cells(self.searchers[0].board.notation.numbers)
        return move.square, *(cell % BLANK_FLAG for cell in cells), *sorted(spent)

    def _live(self) -> list[_Play]:
        """The plays that are neither exact nor out, likely best first."""
        live = [
            play
            for play in ([] if self._budget.is_spent else self._plays)
            if (play.worth("high") >= self._proven.rival_of(play)[0] or play.move in self.included)
            and not play.is_exact
        ]
        live.sort(key=lambda play: (play.is_rated, play.worth("likely")), reverse=True)
        return live

    def _each(
        self, pool: Executor, step: Callable[[Searcher, _Play], bool], plays: Iterable[_Play]
    ) -> None:
        """Take a step for each play. It says whether it went through all the draws."""
        waiting, self._likely = iter(plays), _Leaders(self.top, self._proven)

        def run(searcher: Searcher) -> None:
            while not self._budget.is_spent:
                with self._lock:
                    if (play := next(waiting, None)) is None:
                        return
                searcher.work = self._work
                if step(searcher, play):
                    play.is_rated = True
                    with self._lock:
                        self._proven.offer(play, play.worth("low"))
                        self._likely.offer(play, play.worth("likely"))

        if len(self.searchers) == 1:
            run(self.searchers[0])
            return
        try:
            for done in as_completed([pool.submit(run, each) for each in self.searchers]):
                done.result()
        except BaseException:
            self._budget.halt[0] = 1
            raise

    def _must_wait(self, play: _Play) -> bool:
        is_behind = play.worth("hope") < self._likely.rival_of(play)[0]
        return (is_behind and play.move not in self.included) or self._budget.is_spent

    def _decide(self, searcher: Searcher, play: _Play) -> bool:
        order = sorted(self.draws, key=self._refuted.__getitem__, reverse=True)
        outcomes = [play.outcomes[draw] for draw in order]
        for outcome in outcomes:
            outcome.hope = outcome.high
        for outcome in outcomes:
            if outcome.low < 1 <= outcome.high:
                if self._must_wait(play):
                    return False
                outcome.glance(searcher)
                self._refuted[outcome.draw] += self.draws[outcome.draw] * (outcome.hope <= 0)
        for outcome in outcomes:
            if not outcome.is_decided:
                if self._must_wait(play):
                    return False
                outcome.decide(searcher)
                self._refuted[outcome.draw] += self.draws[outcome.draw] * (outcome.hope <= 0)
                if outcome.hope > 0:
                    self._compare(searcher, play, outcomes)
        if play.worth("likely") > self._likely.highest:  # whatever the budget, it is proven first
            play.is_rated |= not self._must_wait(play)
            return self._solve(searcher, play)
        return not self._must_wait(play)

    def _compare(self, searcher: Searcher, play: _Play, outcomes: list[Outcome]) -> None:
        """If it can win no more games than its rival, try to show that no draw serves it better."""
        worth, rival = self._likely.rival_of(play)
        if rival in (None, play) or play.worth("hope") > worth + _HALF_A_GAME // 2:
            return
        for outcome in outcomes:
            goal = rival.outcomes[outcome.draw].likely
            goal = max(goal, 1) if outcome.hope > 0 else goal
            if outcome.hope >= goal and not self._must_wait(play):
                outcome.test(searcher, goal)

    def _solve(self, searcher: Searcher, play: _Play) -> bool:
        outcomes = list(play.outcomes.values())
        self._compare(searcher, play, outcomes)
        if play.worth("likely") >= self._likely.highest:
            spare = self._budget.work // (4 * len(outcomes))
            searcher.work = max(self._work, min(self._work * _FOR_THE_LEADER, spare))
        for outcome in sorted(outcomes, key=lambda outcome: -outcome.hope):
            if self._must_wait(play):
                return False
            outcome.solve(searcher)
        return not self._budget.is_spent
