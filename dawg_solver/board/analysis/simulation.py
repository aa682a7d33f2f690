"""Simulation: the best plays by equity are played on, and ranked by their chance of winning."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from itertools import count
from math import inf
from threading import Condition, Lock
from time import monotonic

from dawg_solver._core.analysis.playouts import Rollouts
from dawg_solver._core.base.options import count_option, seconds_option
from dawg_solver.board.analysis.advice import Advice, advise, reappraise
from dawg_solver.board.analysis.leaves import LeavesSource, leaves_for
from dawg_solver.board.analysis.race import Race, Rating
from dawg_solver.board.analysis.self_play import (
    count_threads,
    playouts_of,
    seed_bits,
    stoppable_threads,
)
from dawg_solver.board.analysis.win_chance import table_for
from dawg_solver.board.rules.board import Board
from dawg_solver.errors import BoardError, RackError

_DEFAULT_ITERATIONS = 1000
_MOST_CANDIDATES = 1000
_MOST_PLIES = 100
_MOST_ITERATIONS = 1_000_000_000
_FEWEST_ITERATIONS = 2  # whatever the budget, so that there is a standard error
_LEAST_DOUBT = 0.001  # of a game that looks won or lost
_HEAT = 10  # candidates that get those between two looks at the clock
_ROUNDS = 16, 1024  # the fewest and most iterations between two looks at the standings
_AHEAD = 3  # iterations past the round, for each thread but the first
_RACKS_NEAR_THE_END = 2  # with no more than this in the bag, rollouts go to the end of the game

_Outcome = tuple[tuple[int, ...], list[float]]  # who ran; each one's chance of winning and spread


def simulate(
    board: Board,
    rack: Sequence[str],
    unseen: Sequence[str],
    *,
    spread: int = 0,
    scoreless_turns: int = 0,
    top: int | None = 10,
    plies: int = 2,
    iterations: int | None = None,
    seconds: float | None = None,
    work: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    leaves: LeavesSource | None = None,
    include: Iterable[Advice] = (),
    known: Sequence[str] = (),
    progress: Callable[[float, float], object] | None = None,
) -> list[Advice]:
    """As `Position.simulate`. `unseen` is the bag and the other rack, which has `known`."""
    budget, bits = _Budget(iterations, work, seconds), seed_bits(seed)
    plies = count_option("plies", plies, 2, _MOST_PLIES, clip=False)
    top = count_option("top", top, _MOST_CANDIDATES, _MOST_CANDIDATES, clip=False)
    threads, layout = count_threads(threads), board.layout
    bag_size = len(unseen) - layout.rack_size
    if bag_size <= 0:
        raise BoardError("the bag is empty, so there is nothing to draw; solve the endgame instead")
    if (held := len(board.split_rack(rack))) < layout.rack_size:
        raise RackError(
            f"a simulation needs the whole rack of {layout.rack_size} tiles, and this has {held}"
        )
    if scoreless_turns >= layout.scoreless_turns:
        raise BoardError("the game is over")
    table = leaves_for(leaves, board.lexicon.tiles, layout)
    may_swap = bag_size >= layout.exchange_minimum
    candidates = advise(
        board, rack, bag_size=bag_size, can_exchange=may_swap, top=top, leaves=table
    )
    included = (reappraise(board, rack, advice, bag_size, table) for advice in include)
    protected = {_place_among(candidates, advice) for advice in included}
    if not candidates:
        return []
    near_the_end = bag_size <= _RACKS_NEAR_THE_END * layout.rack_size
    swings = None if near_the_end else table_for(board, table, budget.seconds / 2)
    plays = [(each.move, each.leave) for each in candidates]
    unknown = list((Counter(unseen) - Counter(known)).elements())
    with stoppable_threads(threads) as (pool, stop):

        def make_rollouts() -> Rollouts:
            rollouts = playouts_of(Rollouts, board, table.compiled, stop, unknown, known)
            scoreless = max(scoreless_turns, 0)
            rollouts.set_turn(rack, plays, spread, scoreless, plies, swings, len(known))
            return rollouts

        race = Race(len(candidates), protected)
        with closing(Iterations(make_rollouts, bits, race, budget.deadline)) as stream:
            if budget.deadline < inf:
                fewest = min(_FEWEST_ITERATIONS, budget.iterations)
                pool.submit(stream.qualify, fewest, protected).result()
            runners = race.running
            stream.start(pool, threads, budget.iterations)
            while results := stream.take(budget.next_round(race)):
                race.add(results)
                if progress:
                    progress(budget.share_spent(race), 1)
    rated = [_rated(candidates[one], race.rating(one)) for one in runners]
    return sorted(rated, key=lambda each: (each.win_chance, each.mean_spread), reverse=True)


def _place_among(candidates: list[Advice], advice: Advice) -> int:
    """Adds the advice if it is not there."""
    plays = [(each.move, each.exchange) for each in candidates]
    if (advice.move, advice.exchange) in plays:
        return plays.index((advice.move, advice.exchange))
    candidates.append(advice)
    return len(plays)


def _rated(advice: Advice, rating: Rating) -> Advice:
    """Rollouts that all agree prove nothing: the next one might not."""
    chance, error = rating.win_chance
    if min(chance, 1 - chance) < _LEAST_DOUBT:
        error = max(error, 1 / (rating.rollouts + 1), _LEAST_DOUBT)
    return replace(
        advice,
        win_chance=chance,
        win_chance_error=error,
        mean_spread=rating.spread.mean,
        mean_spread_error=rating.spread.error,
        rollouts=rating.rollouts,
    )


class _Budget:
    def __init__(self, iterations: int | None, work: int | None, seconds: float | None) -> None:
        most = _MOST_ITERATIONS
        self.start, self.seconds = monotonic(), seconds_option(seconds)
        self.deadline = self.start + self.seconds
        usual = _DEFAULT_ITERATIONS if work is None and self.seconds == inf else most
        self.iterations = count_option("iterations", iterations, usual, most, least=1, clip=False)
        self.work = count_option("work", work, 0, most, least=1, clip=False) or inf

    def next_round(self, race: Race) -> range:
        """The next iterations to run. Only the clock can make them differ from run to run."""
        done = race.iterations
        size: float = min(max(done // 4, _ROUNDS[0]), _ROUNDS[1])
        if self.work < inf:
            decided = len(race.running) == 1
            size = min(size, 0 if decided else (self.work - race.rollouts) // len(race.running))
        return range(done, int(min(max(done + size, _FEWEST_ITERATIONS), self.iterations)))

    def share_spent(self, race: Race) -> float:
        of_time = (monotonic() - self.start) / self.seconds if self.seconds else 1
        return min(max(race.iterations / self.iterations, race.rollouts / self.work, of_time), 1)


class Iterations:
    """Runs a race's iterations on several threads, which seldom wait for the standings.

    They run a little past the end of a round, so one may roll out a candidate that is about to be
    dropped. That result is left out, and what the race sees does not depend on the threads' timing.
    """

    def __init__(
        self, make_rollouts: Callable[[], Rollouts], seed: int, race: Race, deadline: float
    ) -> None:
        self._make, self._first = make_rollouts, make_rollouts()
        self._seed, self._race, self._deadline = seed, race, deadline
        self._outcomes: dict[int, _Outcome | BaseException] = {}
        lock = Lock()
        self._ended, self._released = Condition(lock), Condition(lock)
        self._awaited = -1  # the only iteration whose end is worth waking the caller for
        self._horizon = 0  # the first iteration that may not start yet
        self._closed = False

    def qualify(self, iterations: int, protected: Collection[int]) -> None:
        """Run the first iterations in heats. Those for whom no time is left drop out unrated."""
        waiting = sorted(self._race.running, key=lambda one: one not in protected)
        results: dict[int, list[list[float]]] = {}
        size = len(protected) + _HEAT
        while waiting and (not results or monotonic() < self._deadline) and not self._closed:
            heat, waiting, size = tuple(waiting[:size]), waiting[size:], _HEAT
            runs = [self._first.iterate(self._seed, n, heat) or [] for n in range(iterations)]
            results |= {one: [run[2 * i : 2 * i + 2] for run in runs] for i, one in enumerate(heat)}
        running = self._race.running = tuple(sorted(results))
        for n in range(iterations):
            self._outcomes[n] = running, [result for one in running for result in results[one][n]]

    def start(self, pool: Executor, threads: int, most: int) -> None:
        self._numbers, self._most = count(len(self._outcomes)), most
        self._ahead = _AHEAD * (threads - 1)
        for thread in range(threads):
            if monotonic() < self._deadline:
                pool.submit(self._work, None if thread else self._first)

    def take(self, wanted: range) -> list[list[float]]:
        """The results of those still running, up to the first iteration that time did not allow."""
        with self._ended:
            self._horizon = min(wanted.stop + self._ahead, self._most)
            self._released.notify_all()
            for self._awaited in reversed(wanted):
                while self._awaited not in self._outcomes:
                    if (left := self._deadline - monotonic()) <= 0:
                        break
                    self._ended.wait(min(left, 3600))
        results, running = [], self._race.running
        for number in wanted:
            if (outcome := self._outcomes.pop(number, None)) is None:
                self.close()
                break
            if isinstance(outcome, BaseException):
                raise outcome
            ran, figures = outcome
            if ran != running:
                kept = set(running)
                figures = [figure for at, figure in enumerate(figures) if ran[at // 2] in kept]
            results.append(figures)
        return results

    def close(self) -> None:
        with self._released:
            self._closed = True
            self._released.notify_all()

    def _work(self, rollouts: Rollouts | None) -> None:
        outcome: _Outcome | BaseException
        for number in self._numbers:
            with self._released:
                while not self._closed and number >= self._horizon:
                    self._released.wait()
            if self._closed or monotonic() >= self._deadline:
                return
            running = self._race.running
            try:
                rollouts = rollouts or self._make()
                outcome = running, rollouts.iterate(self._seed, number, running) or []
            except BaseException as error:
                outcome = error
            with self._ended:
                self._outcomes[number] = outcome
                if number == self._awaited:
                    self._ended.notify()
