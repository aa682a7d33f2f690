"""Lays out the chart of the spread."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

_HEIGHT, _TOP, _BOTTOM = 150, 24, 26
_MOST_GRID_LINES = 4
_LEAST_RANGE = 20  # points, so that a level game looks level


@dataclass(frozen=True, slots=True, kw_only=True)
class Chart:
    """Across in percent, so that it fits any width, and down in pixels. It starts at `origin`."""

    origin: tuple[float, float]
    points: list[tuple[float, float]]
    grid: list[tuple[int, float]]  # each spread that has a line, with its height
    pitch: float  # from one point to the next
    label_every: int  # points
    height: int = _HEIGHT


def chart_of(spreads: Sequence[int]) -> Chart:
    low, high = min(0, *spreads), max(0, *spreads)
    high = max(high, low + _LEAST_RANGE)
    pitch = 100 / len(spreads)

    def height_of(spread: int) -> float:
        return round(_TOP + (high - spread) / (high - low) * (_HEIGHT - _TOP - _BOTTOM), 1)

    step = _round_step((high - low) / _MOST_GRID_LINES)
    lines = range(-(-low // step) * step, high + 1, step)
    return Chart(
        origin=(0, height_of(0)),
        points=[(round((at + 0.5) * pitch, 2), height_of(s)) for at, s in enumerate(spreads)],
        grid=[(spread, height_of(spread)) for spread in lines],
        pitch=round(pitch, 2),
        label_every=_round_step(len(spreads) / 8),
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is no less."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))
