"""Checks of the numbers that bound a search."""

from __future__ import annotations

import operator
import sys
from numbers import Real

from dawg_solver.errors import LimitError


def checked_count(name: str, value: int, least: int, most: int) -> int:
    if not least <= operator.index(value) <= most:
        raise LimitError(f"{name} must be from {least} to {most:,}")
    return operator.index(value)


def checked_seconds(seconds: float | None) -> float | None:
    """A length of time, or None for no limit."""
    if seconds is None:
        return None
    if not isinstance(seconds, Real):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not 0 <= seconds <= sys.float_info.max:
        raise LimitError("seconds must be a finite number, 0 or more")
    return float(seconds)
