"""The search for the most queens: patterns to start, tabu search to improve, exhaustion to prove.

Work is counted in steps, not seconds, so every machine finds the same cube however busy it is.
"""

import enum
import itertools
import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dawg_solver.errors import PuzzleError
from dawg_solver.puzzles.queens._cells import CellSet, members
from dawg_solver.puzzles.queens._cube import Cube
from dawg_solver.puzzles.queens._exhaustive import exhaust
from dawg_solver.puzzles.queens._patterns import best_patterns
from dawg_solver.puzzles.queens._tabu import wander

_PUBLISHED = dict(enumerate([1, 1, 4, 7, 13, 21, 32, 48, 67, 91, 121, 133, 169], start=1))
"""The best counts known, by size: OEIS A068940, by Al Zimmermann."""

_STEPS = 100_000
_STEPS_FROM_EACH_PATTERN = 2_000
_STEPS_BEFORE_EXHAUSTING = 8_000
_FEW_CELLS = 5**3  # With more free cells than this, exhaustive search is hopeless.


class Verdict(enum.StrEnum):
    """How much is known about the count that a search reached."""

    PROVED = "proved"
    """No more queens fit around those that the search was given."""
    PUBLISHED = "published"
    """It equals the best count in OEIS A068940, which the search has not proved maximal."""
    BEST_FOUND = "best found"
    """More queens may fit."""


@dataclass(frozen=True, kw_only=True)
class Best:
    """The fullest cube that a search found, and how good that is."""

    cube: Cube
    verdict: Verdict

    def to_dict(self) -> dict[str, object]:
        """The cube's size, its queens as [layer, row, column], and the verdict, as plain values."""
        queens = list(map(list, self.cube.queens))
        return {"size": self.cube.size, "queens": queens, "verdict": str(self.verdict)}


def find_best(
    cube: Cube,
    *,
    seconds: float = 0,
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
) -> Best:
    """Search for the most queens that fit around those already in `cube`.

    The search takes a fixed number of steps, or fewer if it reaches a proof or the published
    count. It then goes on, unless it has a proof, until `seconds` have passed since it began.
    `progress` is called now and then with the share of the work that is done, from 0 to 1.
    """
    if not isinstance(cube, Cube):
        raise TypeError(f"find_best takes a Cube, such as Cube(8), not {type(cube).__name__}")
    effort = _Effort(cube, seconds, progress)
    best: CellSet = 0
    for step, queens in enumerate(_placements(cube, random.Random(seed))):
        best = max(best, queens, key=int.bit_count)
        count = cube.count + best.bit_count()
        if count == cube.size**2 or effort.is_spent(step, count):
            return _judge(cube._taking(members(best)).fill())
    return Best(cube=cube._taking(members(best)), verdict=Verdict.PROVED)


def _judge(cube: Cube) -> Best:
    """Give the verdict on a cube by its count alone."""
    if cube.count == cube.size**2:  # Every row of every layer has its queen.
        return Best(cube=cube, verdict=Verdict.PROVED)
    if cube.count == _PUBLISHED.get(cube.size):
        return Best(cube=cube, verdict=Verdict.PUBLISHED)
    return Best(cube=cube, verdict=Verdict.BEST_FOUND)


def _placements(cube: Cube, rng: random.Random) -> Iterator[CellSet]:
    """Yield a way of adding queens at each step. End only when no better way can exist."""
    guesses = _guesses(cube, rng)
    if not _can_exhaust(cube):
        return guesses
    known = max(itertools.islice(guesses, _STEPS_BEFORE_EXHAUSTING), key=int.bit_count)
    return exhaust(cube.size, cube._free, known)


def _guesses(cube: Cube, rng: random.Random) -> Iterator[CellSet]:
    """Wander a little way from each pattern in turn, for ever."""
    for pattern in itertools.cycle(best_patterns(cube.size, cube._free, rng)):
        start = pattern.queens(cube.size) & cube._free
        walk = wander(cube.size, cube._free, start, rng)
        yield from itertools.islice(walk, _STEPS_FROM_EACH_PATTERN)


def _can_exhaust(cube: Cube) -> bool:
    return cube._free.bit_count() <= _FEW_CELLS


class _Effort:
    """Decides when a search without a proof has gone on long enough."""

    def __init__(
        self, cube: Cube, seconds: float, progress: Callable[[float], object] | None
    ) -> None:
        if not 0 <= seconds < math.inf:
            raise PuzzleError(f"cannot search for {seconds} seconds; give a finite time, 0 or more")
        self._steps = _STEPS // (1 + cube.size**3 // 4000)  # Steps cost more in a large cube.
        self._good_enough = None if _can_exhaust(cube) else _PUBLISHED.get(cube.size)
        self._seconds = seconds
        self._began = time.monotonic() if seconds else 0
        self._progress = progress

    def is_spent(self, step: int, count: int) -> bool:
        """Whether to stop at this step, with `count` queens in the best cube so far."""
        of_steps = 1 if count == self._good_enough else step / self._steps
        of_time = (time.monotonic() - self._began) / self._seconds if self._seconds else 1
        done = min(of_steps, of_time, 1)
        if self._progress and step % 500 == 0:
            self._progress(done)
        return done == 1
