"""Time as a cardbox keeps it: whole seconds since 1970, and days that start at 4 in the morning."""

import time
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta
from typing import TypeAlias

from dawg_solver.errors import LimitError

Moment: TypeAlias = datetime | float | None  # a naive datetime is local, and None is now

DAY = 86_400
LATEST = 100_000_000_000  # past the year 5000, and far enough from the last that datetime holds
_DAY_STARTS = timedelta(hours=4)  # so that a quiz at midnight is not asked its own cards again


def seconds(moment: Moment = None) -> int:
    if moment is None:
        return int(time.time())
    if isinstance(moment, datetime):  # the first and the last year have no local timestamp
        value = moment.timestamp() if MINYEAR < moment.year < MAXYEAR else -1
    elif isinstance(moment, int | float):
        value = moment
    else:
        raise TypeError(f"a time is a datetime or seconds since 1970, not {type(moment).__name__}")
    if not 0 <= value <= LATEST:
        raise LimitError(f"a time must lie between the years 1970 and 5000, not at {moment}")
    return int(value)


def as_datetime(second: int) -> datetime:
    return datetime.fromtimestamp(second, UTC)


def day_of(second: float) -> date:
    """The local day of study in which a time falls."""
    return (datetime.fromtimestamp(second) - _DAY_STARTS).date()


def start_of(day: date) -> int:
    return int((datetime(day.year, day.month, day.day) + _DAY_STARTS).timestamp())
