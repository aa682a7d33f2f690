"""The results of rollouts, and which candidates can still catch up.

All candidates meet the same draws, so two are compared by their difference draw for draw. That
varies far less than either's own result.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from dawg_solver._core.analysis.playouts import add_products

_FEWEST_TO_DROP = 16  # iterations
_FEWEST_TO_CALL_LEVEL = 64  # so many, without a gap in the chance of winning, leave it to spread
_ERRORS_BEHIND = 2.5  # a candidate that trails the leader by so many standard errors is dropped
_ROUNDING = 1e-7  # a smaller gap is lost in the sums


class Estimate(NamedTuple):
    mean: float
    error: float

    @property
    def at_most(self) -> float:
        return self.mean + _ERRORS_BEHIND * self.error


class Rating(NamedTuple):
    win_chance: Estimate
    spread: Estimate
    rollouts: int


class _Sums:
    """Of one measure: each candidate's total, and the total of the products of each two."""

    def __init__(self, size: int) -> None:
        self.count, self.size = 0, size
        self.totals = [0.0] * size
        self.products = bytearray(8 * size * size)
        self._cells = memoryview(self.products).cast("d")

    def add(self, running: tuple[int, ...], columns: list[tuple[float, ...]]) -> None:
        self.count += len(columns[0])
        for one, column in zip(running, columns, strict=True):
            self.totals[one] += sum(column)
        add_products(self.products, self.size, running, columns)

    def of(self, one: int) -> Estimate:
        return self._estimate(self.totals[one], self._product(one, one))

    def gap(self, one: int, other: int) -> Estimate:
        """One's result less the other's."""
        shared = self._product(max(one, other), min(one, other))
        squares = self._product(one, one) + self._product(other, other) - 2 * shared
        return self._estimate(self.totals[one] - self.totals[other], squares)

    def _product(self, one: int, other: int) -> float:
        return self._cells[one * self.size + other]

    def _estimate(self, total: float, squares: float) -> Estimate:
        mean = total / self.count
        variance = max(squares - total * mean, 0) / max(self.count - 1, 1)
        return Estimate(mean, sqrt(variance / self.count))


class Race:
    """Candidates are numbered from 0. Those `protected` run to the end whatever they do."""

    def __init__(self, size: int, protected: Collection[int] = ()) -> None:
        self.running = tuple(range(size))
        self.rollouts = 0
        self._protected = protected
        self._wins, self._spreads = _Sums(size), _Sums(size)
        self._dropped: dict[int, tuple[int, Rating]] = {}  # the leader then, and the gap to it

    @property
    def iterations(self) -> int:
        return self._wins.count

    def add(self, iterations: Sequence[Sequence[float]]) -> None:
        """Each iteration has the chance of winning and the spread of each runner in turn."""
        columns = list(zip(*iterations, strict=True))
        self._wins.add(self.running, columns[0::2])
        self._spreads.add(self.running, columns[1::2])
        self.rollouts += len(iterations) * len(self.running)
        if self.iterations >= _FEWEST_TO_DROP:
            self._drop_stragglers()

    def _drop_stragglers(self) -> None:
        wins, spreads = self._wins, self._spreads
        leader = max(self.running, key=lambda one: (wins.totals[one], spreads.totals[one]))
        for one in self.running:
            gaps = Rating(wins.gap(one, leader), spreads.gap(one, leader), self.iterations)
            if _is_hopeless(gaps) and one not in self._protected:
                self._dropped[one] = leader, gaps
        self.running = tuple(one for one in self.running if one not in self._dropped)

    def rating(self, one: int) -> Rating:
        """One that was dropped keeps its gap to that leader, so the luck of its draws cancels."""
        if one not in self._dropped:
            return Rating(self._wins.of(one), self._spreads.of(one), self.iterations)
        leader, gaps = self._dropped[one]
        ahead = self.rating(leader)
        chance = _added(ahead.win_chance, gaps.win_chance)
        chance = chance._replace(mean=max(chance.mean, 0.0))
        return Rating(chance, _added(ahead.spread, gaps.spread), gaps.rollouts)


def _is_hopeless(gaps: Rating) -> bool:
    """In a game that is won or lost whatever is played, only the spread tells plays apart."""
    level = gaps.rollouts >= _FEWEST_TO_CALL_LEVEL and gaps.win_chance.at_most < _ROUNDING
    return gaps.win_chance.at_most < -_ROUNDING or (level and gaps.spread.at_most < -_ROUNDING)


def _added(one: Estimate, other: Estimate) -> Estimate:
    return Estimate(one.mean + other.mean, hypot(one.error, other.error))
