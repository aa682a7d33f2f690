"""The rows of cards and of the log, read and written within a transaction of the caller's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from dawg_solver.errors import CardboxError, LimitError
from dawg_solver.study.cards import Card, Receipt, Result
from dawg_solver.study.database import REMOVED_TABLES, Damage, definitions
from dawg_solver.study.questions import KINDS, MAX_CARDS, Kind
from dawg_solver.study.schedule import LATEST, LEARNING, NEW, RELEARNING, Memory

# The order of a quiz is the cards of DUE, and then those of UNSEEN.
DUE = "due <= :now ORDER BY due, place"
UNSEEN = "due IS NULL ORDER BY place"
LATER = "due > :now ORDER BY due, place"
ALL = "true ORDER BY place"

_MEMORY = ", ".join(Memory._fields)
_SELECT = f"SELECT id, kind, question, added, {_MEMORY} FROM cards WHERE"
_UPDATE = f"UPDATE cards SET ({_MEMORY}) = ({', '.join('?' * len(Memory._fields))}) WHERE"
_NAMED = "question = ? AND kind = ?"
_REVIEW = "time, rating, hints, found, missed, wrong"
_PRESENT = "(question, kind) IN (SELECT question, kind FROM cards)"


class Row(NamedTuple):
    id: int
    kind: Kind
    question: str
    added: int
    memory: Memory


def select(db: Connection, which: str, kind: Kind | None = None, now: int = 0) -> Iterator[Row]:
    """The cards that are DUE, UNSEEN or LATER, or ALL."""
    query = f"{_SELECT} (:kind IS NULL OR kind = :kind) AND {which}"
    return map(_checked, db.execute(query, {"kind": kind, "now": now}))


def count(db: Connection, which: str, kind: Kind | None = None, now: int = 0) -> int:
    of_kind = "kind = :kind AND" if kind else ""  # without it the index alone has the answer
    query = f"SELECT count(*) FROM cards WHERE {of_kind} {which}"
    return int(db.execute(query, {"kind": kind, "now": now}).fetchone()[0])


def find(db: Connection, card: Card) -> Row:
    if values := db.execute(f"{_SELECT} {_NAMED}", (card.question, card.kind)).fetchone():
        return _checked(values)
    raise CardboxError(f"the card {card.question} is not in the cardbox")


def insert(db: Connection, kind: Kind, questions: Sequence[str], now: int, *, first: bool) -> int:
    """Put questions after all others, or before them. Returns how many were not there yet."""
    before, low, high = db.execute("SELECT count(*), min(place), max(place) FROM cards").fetchone()
    if before and not (_is_whole(low, -LATEST) and _is_whole(high, -LATEST)):
        raise Damage("the order of the cards")
    start = (low or 0) - len(questions) if first else (high or 0) + 1
    if_there = "UPDATE SET place = excluded.place" if first else "NOTHING"
    db.executemany(
        "INSERT INTO cards (kind, question, place, added) VALUES (?, ?, ?, ?) "
        f"ON CONFLICT (question, kind) DO {if_there}",
        ((kind, question, place, now) for place, question in enumerate(questions, start)),
    )
    (after,) = db.execute("SELECT count(*) FROM cards").fetchone()
    if after > MAX_CARDS:
        raise LimitError(f"a cardbox holds at most {MAX_CARDS:,} cards; none were added")
    return int(after - before)


def start_from(db: Connection, kind: Kind, memories: Mapping[str, Memory]) -> int:
    """Give those of these cards that are still new a history. Returns their number."""
    values = ((*memory, question, kind) for question, memory in memories.items())
    return db.executemany(f"{_UPDATE} {_NAMED} AND state = {NEW}", values).rowcount


def remove(db: Connection, kind: Kind, questions: Iterable[str]) -> int:
    """Take cards out, and set aside the schedule and the log of those that have any."""
    for missing in sorted(set(REMOVED_TABLES) - definitions(db)):
        db.execute(missing)
    named = [(question, kind) for question in questions]
    db.executemany(
        f"REPLACE INTO removed_cards SELECT question, kind, {_MEMORY} FROM cards "
        f"WHERE {_NAMED} AND state != {NEW}",
        named,
    )
    db.execute(
        f"REPLACE INTO removed_reviews SELECT reviews.id, question, kind, {_REVIEW} FROM reviews "
        "JOIN cards ON cards.id = card JOIN removed_cards USING (question, kind)"
    )
    removed = db.executemany(f"DELETE FROM cards WHERE {_NAMED}", named).rowcount
    db.execute("DELETE FROM reviews WHERE card NOT IN (SELECT id FROM cards)")
    return removed


def restore(db: Connection) -> int:
    """Give what was set aside back to the cards that are here again. Returns their number."""
    if not definitions(db).issuperset(REMOVED_TABLES):
        return 0
    restored = db.execute(
        f"UPDATE cards SET ({_MEMORY}) = (SELECT {_MEMORY} FROM removed_cards AS old "
        "WHERE (old.question, old.kind) = (cards.question, cards.kind)) "
        f"WHERE state = {NEW} AND (question, kind) IN (SELECT question, kind FROM removed_cards)"
    ).rowcount
    db.execute(
        f"INSERT OR IGNORE INTO reviews SELECT old.id, cards.id, {_REVIEW} "
        "FROM removed_reviews AS old JOIN cards USING (question, kind)"
    )
    db.execute(f"DELETE FROM removed_cards WHERE {_PRESENT}")
    db.execute(f"DELETE FROM removed_reviews WHERE {_PRESENT}")
    return restored


def record(db: Connection, row: Row, result: Result, rating: int, memory: Memory) -> Receipt:
    """Log an answer, and store what it made of the card."""
    words = [" ".join(each) for each in (result.right, result.missed, result.wrong)]
    texts = [text.encode(errors="replace").decode() for text in words]  # no lone surrogates
    review = db.execute(
        f"INSERT INTO reviews (card, {_REVIEW}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (row.id, memory.last_asked, rating, result.hints, *texts),
    ).lastrowid
    assert review is not None
    db.execute(f"{_UPDATE} id = ?", (*memory, row.id))
    return Receipt(review, row.memory)


def retract(db: Connection, result: Result) -> None:
    """Undo `record`, unless that would lose a later answer."""
    row, receipt = find(db, result.card), result.receipt
    (last,) = db.execute("SELECT max(id) FROM reviews WHERE card = ?", (row.id,)).fetchone()
    if receipt is None or receipt.review != last:
        raise CardboxError(f"only the last answer to {row.question} can be undone")
    db.execute("DELETE FROM reviews WHERE id = ?", (last,))
    db.execute(f"{_UPDATE} id = ?", (*receipt.before, row.id))


def _checked(values: Sequence[Any]) -> Row:
    """SQLite lets any column hold anything."""
    number, kind, question, added, *rest = values
    memory = Memory(*rest)
    if not (kind in KINDS and type(question) is str and _is_whole(added) and _is_sound(memory)):
        raise Damage(f"card {number}")
    return Row(number, kind, question, added, memory)


def _is_sound(memory: Memory) -> bool:
    state, due, last_asked, stability, difficulty, passed, failed = memory
    if state == NEW:
        return memory == Memory()
    if state not in range(LEARNING, RELEARNING + 1) or not all(
        map(_is_whole, (due, passed, failed))
    ):
        return False
    if stability is None:  # imported, but never asked
        return state == LEARNING and last_asked is None and difficulty is None
    return (
        _is_whole(last_asked)
        and (type(stability) is float and 0 < stability < LATEST)
        and (type(difficulty) is float and 1 <= difficulty <= 10)
    )


def _is_whole(value: object, least: int = 0) -> bool:
    return type(value) is int and least <= value <= LATEST
