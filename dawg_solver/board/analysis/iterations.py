"""Runs a simulation's iterations on several threads, which seldom wait for the standings.

They run a little past the end of a round, so one may roll out a candidate that is about to be
dropped. That result is left out, and what the race sees does not depend on the threads' timing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from itertools import count
from threading import Condition, Lock

from dawg_solver._core.analysis.playouts import Rollouts
from dawg_solver.board.analysis.race import Race

_AHEAD = 3  # iterations past the round, for each thread but the first
_Outcome = tuple[tuple[int, ...], list[float]] | BaseException  # who ran, and their results


class Iterations:
    """Each thread takes the next number while `allows` it, until `close`."""

    def __init__(
        self,
        pool: Executor,
        crew: Sequence[Rollouts],
        seed: int,
        race: Race,
        allows: Callable[[int], bool],
    ) -> None:
        self._seed, self._race, self._allows = seed, race, allows
        self._numbers = count()
        self._outcomes: dict[int, _Outcome | None] = {}  # None if it was not allowed
        lock = Lock()
        self._ended, self._released = Condition(lock), Condition(lock)
        self._awaited = -1  # the only iteration whose end is worth waking the caller for
        self._working, self._closed = len(crew), False
        self._ahead = _AHEAD * (len(crew) - 1)
        self._horizon = 0  # the first iteration that may not start yet
        self._pool, self._unstarted = pool, list(crew)

    def take(self, wanted: range) -> list[list[float]]:
        """The results of those still running, up to the first iteration that was not allowed."""
        while self._unstarted:  # only now, when the caller is sure to close it
            self._pool.submit(self._work, self._unstarted.pop())
        with self._ended:
            self._horizon = wanted.stop + self._ahead
            self._released.notify_all()
            for self._awaited in reversed(wanted):
                while self._working and self._awaited not in self._outcomes:
                    self._ended.wait()
        results = []
        for number in wanted:
            if (outcome := self._outcomes.get(number)) is None:
                break
            del self._outcomes[number]
            if isinstance(outcome, BaseException):
                raise outcome
            results.append(_of_runners(self._race.running, *outcome))
        return results

    def close(self) -> None:
        with self._released:
            self._closed = True
            self._released.notify_all()

    def _work(self, rollouts: Rollouts) -> None:
        while True:
            number = next(self._numbers)
            outcome = self._iterate(rollouts, number)
            ends = not isinstance(outcome, tuple)
            with self._ended:
                self._outcomes[number] = outcome
                self._working -= ends
                if ends or number == self._awaited:
                    self._ended.notify()
            if ends:
                return

    def _iterate(self, rollouts: Rollouts, number: int) -> _Outcome | None:
        with self._released:
            self._released.wait_for(lambda: self._closed or number < self._horizon)
        if self._closed:
            return None
        running = self._race.running
        try:
            results = self._allows(number) and rollouts.iterate(self._seed, number, running)
        except BaseException as error:
            return error
        return (running, results) if results else None


def _of_runners(
    running: tuple[int, ...], ran: tuple[int, ...], results: list[float]
) -> list[float]:
    """Each candidate that ran has two results: its chance of winning, and its spread."""
    if ran == running:
        return results
    kept = set(running)
    return [result for place, result in enumerate(results) if ran[place // 2] in kept]
