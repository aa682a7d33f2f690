"""Simulation: the best plays by equity are played on, and ranked by their chance of winning."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from math import inf

from dawg_solver._core.analysis.playouts import Rollouts
from dawg_solver.board.analysis.advice import Advice, advise, appraise
from dawg_solver.board.analysis.iterations import Iterations
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource, leaves_for
from dawg_solver.board.analysis.limits import checked_count, checked_seconds
from dawg_solver.board.analysis.race import Race, Rating
from dawg_solver.board.analysis.self_play import playouts_of
from dawg_solver.board.analysis.threads import (
    count_threads,
    seed_bits,
    stoppable_threads,
)
from dawg_solver.board.analysis.win_chance import table_for
from dawg_solver.board.rules.board import Board
from dawg_solver.errors import BoardError, MoveError, RackError

DEFAULT_ITERATIONS = 1000
MOST_CANDIDATES = 1000
MOST_PLIES = 100
MOST_ITERATIONS = 1_000_000_000
_FEWEST_ITERATIONS = 2  # whatever the budget, so that there is a standard error
_ROUNDS = 16, 1024  # the fewest and most iterations between two looks at the standings
_RACKS_NEAR_THE_END = 2  # with no more than this in the bag, rollouts go to the end of the game


@dataclass(frozen=True)
class _Budget:
    iterations: float
    work: float
    start: float
    seconds: float

    def next_round(self, race: Race) -> range:
        """The next iterations to run. Only the clock can make them differ from run to run."""
        done = race.iterations
        size: float = min(max(done // 4, _ROUNDS[0]), _ROUNDS[1])
        if self.work < inf:
            decided = len(race.running) == 1
            size = min(size, 0 if decided else (self.work - race.rollouts) // len(race.running))
        return range(done, int(min(max(done + size, _FEWEST_ITERATIONS), self.iterations)))

    def allows(self, iteration: int) -> bool:
        in_time = iteration < _FEWEST_ITERATIONS or time.monotonic() - self.start < self.seconds
        return in_time and iteration < self.iterations

    def share_spent(self, race: Race) -> float:
        elapsed = (time.monotonic() - self.start) / self.seconds if self.seconds else 1
        return min(max(race.iterations / self.iterations, race.rollouts / self.work, elapsed), 1)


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
    progress: Callable[[float, float], object] | None = None,
) -> list[Advice]:
    """The `top` plays by equity and those to `include`, the likeliest to win first.

    `unseen` is the bag and the one opponent's rack together. It ends when each candidate has had
    `iterations` rollouts, when all together have had `work`, or after `seconds`; with `work`, also
    when one candidate is left. `progress(done, total)` is told how far it is.
    """
    budget = _budget(iterations, work, seconds)
    plies, bits = checked_count("plies", plies, 0, MOST_PLIES), seed_bits(seed)
    threads, layout = count_threads(threads), board.layout
    bag_size = _checked_bag_size(board, rack, unseen)
    if scoreless_turns >= layout.scoreless_turns:
        raise BoardError("the game is over")
    table = leaves_for(leaves, board.lexicon.tiles, layout)
    candidates = advise(
        board,
        rack,
        bag_size=bag_size,
        can_exchange=bag_size >= layout.exchange_minimum,
        top=MOST_CANDIDATES if top is None else checked_count("top", top, 0, MOST_CANDIDATES),
        leaves=table,
    )
    included = (_checked_play(board, rack, advice, bag_size, table) for advice in include)
    protected = {_place_among(candidates, advice) for advice in included}
    if not candidates:
        return []
    near_the_end = bag_size <= _RACKS_NEAR_THE_END * layout.rack_size
    swings = None if near_the_end else table_for(board, table)
    plays: list[tuple[object, Sequence[str]]] = [(each.move, each.leave) for each in candidates]
    race = Race(len(candidates), protected)
    with stoppable_threads(threads) as (pool, stop):
        crew = [
            playouts_of(Rollouts, board, table._compiled, stop, tuple(unseen))
            for _ in range(threads)
        ]
        for rollouts in crew:
            rollouts.set_turn(rack, plays, spread, max(scoreless_turns, 0), plies, swings)
        with closing(Iterations(pool, crew, bits, race, budget.allows)) as stream:
            while results := stream.take(budget.next_round(race)):
                race.add(results)
                if progress:
                    progress(budget.share_spent(race), 1)
    rated = [_rated(advice, race.rating(number)) for number, advice in enumerate(candidates)]
    return sorted(rated, key=lambda each: (each.win_chance, each.mean_spread), reverse=True)


def _budget(iterations: int | None, work: int | None, seconds: float | None) -> _Budget:
    if iterations is work is seconds is None:
        iterations = DEFAULT_ITERATIONS
    seconds = checked_seconds(seconds)
    return _Budget(
        inf if iterations is None else checked_count("iterations", iterations, 1, MOST_ITERATIONS),
        inf if work is None else checked_count("work", work, 1, MOST_ITERATIONS),
        time.monotonic(),
        inf if seconds is None else seconds,
    )


def _checked_bag_size(board: Board, rack: Sequence[str], unseen: Sequence[str]) -> int:
    rack_size = board.layout.rack_size
    if len(unseen) <= rack_size:
        raise BoardError("the bag is empty, so there is nothing to draw; solve the endgame instead")
    if (held := len(board.split_rack(rack))) < rack_size:
        raise RackError(
            f"a simulation needs the whole rack of {rack_size} tiles, and this has {held}"
        )
    return len(unseen) - rack_size


def _checked_play(
    board: Board, rack: Sequence[str], advice: Advice, bag_size: int, leaves: Leaves
) -> Advice:
    """The advice as it is valued here. It may have been given for another position."""
    if not isinstance(advice, Advice):
        raise TypeError(f"include takes Advice, not {type(advice).__name__}")
    if len(advice.exchange) > bag_size:
        raise MoveError(f"a bag of {bag_size} tiles is too small to {advice}")
    return appraise(board, rack, advice.move or advice.exchange, bag_size=bag_size, leaves=leaves)


def _place_among(candidates: list[Advice], advice: Advice) -> int:
    """Adds the advice if it is not there."""
    plays = [(each.move, each.exchange) for each in candidates]
    if (advice.move, advice.exchange) in plays:
        return plays.index((advice.move, advice.exchange))
    candidates.append(advice)
    return len(plays)


def _rated(advice: Advice, rating: Rating) -> Advice:
    return replace(
        advice,
        win_chance=rating.win_chance.mean,
        win_chance_error=rating.win_chance.error,
        mean_spread=rating.spread.mean,
        mean_spread_error=rating.spread.error,
        rollouts=rating.rollouts,
    )
