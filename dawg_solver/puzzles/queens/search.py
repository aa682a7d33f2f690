"""The search for the most queens: patterns to start, tabu search to improve, exhaustion to prove.

Work is counted in steps, not seconds, so every machine finds the same cube however busy it is.
"""

import enum
import itertools
import math
import random
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dawg_solver.errors import PuzzleError
from dawg_solver.puzzles.queens.cube import (
    DIRECTIONS,
    CellSet,
    Cube,
    cell_set,
    first,
    members,
    number,
    reach,
)

_PUBLISHED = dict(enumerate([1, 1, 4, 7, 13, 21, 32, 48, 67, 91, 121, 133, 169], start=1))
"""The best counts known, by size: OEIS A068940, by Al Zimmermann."""

_STEPS = 100_000
_STEPS_FROM_EACH_PATTERN = 2_000
_STEPS_BEFORE_EXHAUSTING = 8_000
_TABU_STEPS = 30
_PATTERNS_AT_ONCE = 2_000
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
    count. With `seconds` it goes on until it has a proof or that time is up, and no longer.
    `progress` is called now and then with the share of the work that is done, from 0 to 1.
    """
    if not isinstance(cube, Cube):
        raise TypeError(f"find_best takes a Cube, such as Cube(8), not {type(cube).__name__}")
    if not 0 <= seconds < math.inf:
        raise PuzzleError(f"cannot search for {seconds} seconds; give a finite time, 0 or more")
    began = time.monotonic() if seconds else 0
    steps = _STEPS // (1 + cube.size**3 // 4000)  # Steps cost more in a large cube.
    steps += _STEPS_BEFORE_EXHAUSTING * _can_exhaust(cube)
    good_enough = None if _can_exhaust(cube) else _PUBLISHED.get(cube.size)
    best: CellSet = 0
    rng = random.Random(seed)
    patterns = best_patterns(cube.size, cube.free_set, rng, began + seconds / 3 if seconds else 0)
    for step, queens in enumerate(_placements(cube, patterns, rng)):
        best = max(best, queens, key=int.bit_count)
        count = cube.count + best.bit_count()
        if seconds:
            done = (time.monotonic() - began) / seconds
        else:
            done = 1 if count == good_enough else step / steps
        if progress and step % 500 == 0:
            progress(min(done, 1))
        if count == cube.size**2 or done >= 1:
            return _judge(cube.taking(members(best)).fill())
    return Best(cube=cube.taking(members(best)), verdict=Verdict.PROVED)


def _judge(cube: Cube) -> Best:
    """Give the verdict on a cube by its count alone."""
    if cube.count == cube.size**2:  # Every row of every layer has its queen.
        return Best(cube=cube, verdict=Verdict.PROVED)
    if cube.count == _PUBLISHED.get(cube.size):
        return Best(cube=cube, verdict=Verdict.PUBLISHED)
    return Best(cube=cube, verdict=Verdict.BEST_FOUND)


def _placements(cube: Cube, patterns: "list[Pattern]", rng: random.Random) -> Iterator[CellSet]:
    """Yield a way of adding queens at each step. End only when no better way can exist."""
    known: CellSet = 0
    most = _STEPS_BEFORE_EXHAUSTING if _can_exhaust(cube) else None
    for queens in itertools.islice(_guesses(cube, patterns, rng), most):
        known = max(known, queens, key=int.bit_count)
        yield queens
    yield from exhaust(cube.size, cube.free_set, known)


def _guesses(cube: Cube, patterns: "list[Pattern]", rng: random.Random) -> Iterator[CellSet]:
    """Wander a little way from each pattern in turn, for ever."""
    for pattern in itertools.cycle(patterns):
        start = pattern.queens(cube.size) & cube.free_set
        walk = wander(cube.size, cube.free_set, start, rng)
        yield from itertools.islice(walk, _STEPS_FROM_EACH_PATTERN)


def _can_exhaust(cube: Cube) -> bool:
    return cube.free_set.bit_count() <= _FEW_CELLS


class Pattern(NamedTuple):
    """The queens at `column = (a * layer + b * row + c) mod prime`.

    For a prime p >= 11 they can be p² queens in a cube of size p, which is all that fit. A smaller
    cube takes a corner of the pattern (changing c slides it, so every window is some pattern's
    corner), and a larger one holds it in a corner.
    """

    prime: int
    a: int
    b: int
    c: int

    def queens(self, size: int) -> CellSet:
        """As much of one copy of the pattern as fits in a cube."""
        return cell_set(
            number(size, layer, row, column)
            for layer, row in itertools.product(range(min(size, self.prime)), repeat=2)
            if (column := (self.a * layer + self.b * row + self.c) % self.prime) < size
        )


def best_patterns(size: int, free: CellSet, rng: random.Random, until: float = 0) -> list[Pattern]:
    """The patterns of the nearest primes, those with the most queens on `free` cells first.

    With `until`, a time on the monotonic clock, they are only those counted by then.
    """
    counted = (each for prime in _nearest_primes(size) for each in _count_queens(size, free, prime))
    counts: dict[Pattern, int] = {}
    while some := dict(itertools.islice(counted, _PATTERNS_AT_ONCE)):
        counts |= some
        if until and time.monotonic() >= until:
            break
    # Break ties at random: neighbours in the order a, b, c tend to lead to the same results.
    return sorted(counts, key=lambda pattern: (-counts[pattern], rng.random()))


def _nearest_primes(size: int) -> list[int]:
    """The primes from 11 up that lie closest to `size`, one from below and one from above."""
    primes = [n for n in range(11, 2 * size + 11) if all(n % d for d in range(2, n))]
    below = [prime for prime in primes if prime < size]
    above = [prime for prime in primes if prime >= size]
    return below[-1:] + above[:1]


def _count_queens(size: int, free: CellSet, prime: int) -> Iterator[tuple[Pattern, int]]:
    """Each peaceful pattern of a prime, with the number of its queens that are on free cells."""
    edge, bits = range(min(size, prime)), f"{free:0{size**3}b}"[::-1]

    def total(rings: list[int], turn: int) -> int:
        """Add up rings of `prime` 16-bit counts, each turned `turn` further than the last."""
        twice = (ring << 16 * prime | ring for ring in rings)
        turned = (ring >> 16 * (turn * place % prime) for place, ring in enumerate(twice))
        return sum(turned) % (1 << 16 * prime)

    def ring_of(layer: int, row: int) -> int:
        start = number(size, layer, row, 0)
        return int("000".join(bits[start : start + len(edge)][::-1]), 16)

    rows = [[ring_of(layer, row) for row in edge] for layer in edge]
    for b in range(prime):
        layers = [total(rings, b) for rings in rows]
        for a in range(prime):
            if _is_peaceful(prime, a, b):
                counts = total(layers, a)
                for c in range(prime):
                    yield Pattern(prime, a, b, c), counts >> 16 * c & 0xFFFF


def _is_peaceful(prime: int, a: int, b: int) -> bool:
    """Whether no queen's move leads from one cell of the pattern to another."""
    return all((a * layer + b * row - column) % prime for layer, row, column in DIRECTIONS)


def wander(size: int, allowed: CellSet, start: CellSet, rng: random.Random) -> Iterator[CellSet]:
    """Tabu search on the `allowed` cells: yield `start`, then the queens after each step, for ever.

    A step takes a free cell if there is one. Otherwise it takes a cell that only one queen attacks,
    and she leaves. Her cell is then tabu for a while, so that the search does not turn straight
    back. With no such cell either, it takes any cell, and all its attackers leave.
    """
    placement = _Placement(size, start)
    departures: deque[CellSet] = deque([0] * _TABU_STEPS)
    tabu: CellSet = 0
    while True:
        yield placement.queens
        vacant = allowed & ~placement.queens
        gains = vacant & placement.free()
        swaps = vacant & placement.attacked_once() & ~tabu
        choices = gains or swaps or vacant
        departed = placement.take(_any_of(choices, rng)) if choices else 0
        departures.append(departed)
        tabu = tabu & ~departures.popleft() | departed


def _any_of(cells: CellSet, rng: random.Random) -> int:
    """The first of `cells` from a random point on: not an even draw, but a quick one."""
    point = int(rng.random() * cells.bit_length())
    return point + first(cells >> point)


class _Placement:
    """Queens that come and go, with a count for every cell of the queens that reach it.

    The counts are binary numbers, held digit by digit: `_digits[k]` is the set of cells whose count
    has bit k set. So one long addition changes them all. Four digits can count to 13.
    """

    def __init__(self, size: int, queens: CellSet) -> None:
        self.queens: CellSet = 0
        self._size = size
        self._digits: list[CellSet] = [0, 0, 0, 0]
        for queen in members(queens):
            self._add(queen)

    def free(self) -> CellSet:
        ones, twos, fours, eights = self._digits
        return ~(ones | twos | fours | eights)

    def attacked_once(self) -> CellSet:
        ones, twos, fours, eights = self._digits
        return ones & ~(twos | fours | eights)

    def take(self, cell: int) -> CellSet:
        """Put a queen on `cell`. Remove the queens that attack it, and return them."""
        attackers = self.queens & reach(self._size, cell)
        while self.queens & attackers:
            self._remove(first(self.queens & attackers))
        self._add(cell)
        return attackers

    def _add(self, queen: int) -> None:
        self.queens |= 1 << queen
        carry = reach(self._size, queen)
        for k, digit in enumerate(self._digits):
            self._digits[k], carry = digit ^ carry, digit & carry

    def _remove(self, queen: int) -> None:
        self.queens ^= 1 << queen
        borrow = reach(self._size, queen)
        for k, digit in enumerate(self._digits):
            self._digits[k], borrow = digit ^ borrow, ~digit & borrow


def exhaust(size: int, free: CellSet, known: CellSet) -> Iterator[CellSet]:
    """Yield after each step the most queens yet fitted on `free` cells, starting from `known`.

    When this branch and bound ends, the last placement that it yielded is the largest there is.
    """
    best = known

    def extend(queens: CellSet, free: CellSet) -> Iterator[CellSet]:
        nonlocal best
        best = max(best, queens, key=int.bit_count)
        yield best
        for cell, room in reversed(_rivalries(size, free)):
            if queens.bit_count() + room <= best.bit_count():
                return
            yield from extend(queens | 1 << cell, free & ~reach(size, cell))
            free ^= 1 << cell

    return extend(0, free)


def _rivalries(size: int, free: CellSet) -> list[tuple[int, int]]:
    """Sort the free cells into groups that all attack each other, and so hold one queen at most.

    Each cell comes with the number of its group, counting from 1. That is the most queens that
    can fit on this cell and those listed before it.
    """
    listed = []
    group = 0
    while free:
        group += 1
        rivals = free
        while rivals:
            cell = first(rivals)
            listed.append((cell, group))
            free ^= 1 << cell
            rivals &= free & reach(size, cell)
    return listed
