"""When a card is asked next. The only module that knows the `fsrs` package.

Times are whole seconds since 1970, and days start at 4 in the morning.
"""

import time
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta
from typing import NamedTuple, TypeAlias

from dawg_solver.errors import LimitError

Moment: TypeAlias = datetime | float | None  # a naive datetime is local, and None is now

DAY = 86_400
LATEST = 100_000_000_000  # past the year 5000, and far enough from the last that datetime holds
NEW, LEARNING, REVIEW, RELEARNING = range(4)  # the last three as FSRS numbers them
AGAIN, HARD, GOOD = 1, 2, 3

_RETRY = timedelta(minutes=5)
_DAY_STARTS = timedelta(hours=4)  # so that a quiz at midnight is not asked its own cards again


class Memory(NamedTuple):
    """What is known of how well a card is remembered. The fields are columns of `cards`."""

    state: int = NEW
    due: int | None = None
    last_asked: int | None = None
    stability: float | None = None
    difficulty: float | None = None
    passed: int = 0
    failed: int = 0


def rate(*, passed: bool, hints: int) -> int:
    return AGAIN if not passed else HARD if hints else GOOD


def after_answer(memory: Memory, rating: int, now: int) -> Memory:
    """A wait of days is counted on the calendar, so the hour of a quiz makes no difference."""
    import fsrs

    moment, today = as_datetime(now), day_of(now)
    waited = None if memory.last_asked is None else today - day_of(min(memory.last_asked, now))
    card = fsrs.Card(
        card_id=0,
        state=fsrs.State(memory.state or LEARNING),
        step=None if memory.state == REVIEW else 0,
        stability=memory.stability,
        difficulty=memory.difficulty,
        last_review=None if waited is None else moment - waited,
    )
    scheduler = fsrs.Scheduler(
        learning_steps=[_RETRY], relearning_steps=[_RETRY], enable_fuzzing=False
    )
    card, _ = scheduler.review_card(card, fsrs.Rating(rating), moment)
    wait = card.due - moment
    return Memory(
        state=int(card.state),
        due=min(start_of(today + wait) if wait.days else now + wait.seconds, LATEST),
        last_asked=now,
        stability=card.stability,
        difficulty=card.difficulty,
        passed=memory.passed + (rating != AGAIN),
        failed=memory.failed + (rating == AGAIN),
    )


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
