"""When a card is asked next. The only module that knows the `fsrs` package."""

from datetime import timedelta
from typing import NamedTuple

from dawg_solver.study.clock import LATEST, as_datetime, day_of, start_of

NEW, LEARNING, REVIEW, RELEARNING = range(4)  # the last three as FSRS numbers them
AGAIN, HARD, GOOD = 1, 2, 3

_RETRY = timedelta(minutes=5)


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
