"""The state of a cardbox in figures."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from sqlite3 import Connection

from dawg_solver.errors import LimitError
from dawg_solver.lexicon import Lexicon
from dawg_solver.study import rows
from dawg_solver.study.questions import KINDS, Kind, questions_of
from dawg_solver.study.schedule import AGAIN, as_datetime, day_of

MAX_DAYS = 3650

_LOG = "reviews WHERE (:kind IS NULL OR card IN (SELECT id FROM cards WHERE kind = :kind))"


@dataclass(frozen=True, slots=True, kw_only=True)
class CardStats:
    """Each card is one of `due`, `new`, `later` and `resting`."""

    cards: int
    due: int
    new: int
    later: int
    resting: int  # the lexicon has no answer to these
    next_due: datetime | None  # the first of the later ones
    forecast: tuple[tuple[date, int], ...]  # the later ones of each day, from today
    answers: int  # in the log
    passed: int
    most_missed: tuple[tuple[str, int], ...]  # words, and how often

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return asdict(self) | {
            "next_due": self.next_due and self.next_due.isoformat(),
            "forecast": [{"day": day.isoformat(), "cards": n} for day, n in self.forecast],
            "most_missed": [{"word": word, "times": n} for word, n in self.most_missed],
        }


def gather_stats(
    db: Connection, lexicon: Lexicon, kind: Kind | None, now: int, days: int, top: int
) -> CardStats:
    if days > MAX_DAYS:
        raise LimitError(f"a forecast reaches at most {MAX_DAYS:,} days ahead")
    answers = {each: questions_of(each, lexicon).answers for each in KINDS}
    every = rows.select(db, rows.ALL, kind)
    dates = [row.memory.due for row in every if answers[row.kind](row.question)]
    later = [due for due in dates if due is not None and due > now]
    cards, new = rows.count(db, rows.ALL, kind), dates.count(None)
    by_day = Counter(map(day_of, later))
    coming = [day_of(now) + timedelta(ahead) for ahead in range(days)]
    query = f"SELECT count(*), total(rating > {AGAIN}) FROM {_LOG}"
    logged, passed = db.execute(query, {"kind": kind}).fetchone()
    return CardStats(
        cards=cards,
        due=len(dates) - new - len(later),
        new=new,
        later=len(later),
        resting=cards - len(dates),
        next_due=as_datetime(min(later)) if later else None,
        forecast=tuple((day, by_day[day]) for day in coming),
        answers=logged,
        passed=int(passed),
        most_missed=_most_missed(db, kind, top),
    )


def _most_missed(db: Connection, kind: Kind | None, top: int) -> tuple[tuple[str, int], ...]:
    """Of words missed equally often, the latest comes first."""
    query = f"SELECT CAST(missed AS TEXT) FROM {_LOG} AND missed != '' ORDER BY id DESC"
    missed = Counter(
        word for (words,) in db.execute(query, {"kind": kind}) for word in words.split()
    )
    return tuple(missed.most_common(top))
