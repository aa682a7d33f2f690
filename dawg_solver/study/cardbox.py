"""The Cardbox: questions, and when each is asked next."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import chain, islice
from sqlite3 import Connection
from typing import Self

from dawg_solver.errors import CardboxError, SkippedWordsWarning, warn
from dawg_solver.lexicon import Lexicon
from dawg_solver.study import provenance, rows, schedule, zyzzyva
from dawg_solver.study.cards import Card, Result, mark
from dawg_solver.study.database import Database
from dawg_solver.study.provenance import Loaded, Name
from dawg_solver.study.questions import (
    MAX_CARDS,
    Kind,
    Questions,
    check_options,
    listed,
    questions_of,
)
from dawg_solver.study.schedule import Moment, as_datetime, seconds
from dawg_solver.study.stats import CardStats, gather_stats
from dawg_solver.type_aliases import Progress

_FEW = 500  # cards whose answers are looked up in a few milliseconds


def default_cardbox() -> str:
    """The path of the user's own cardbox: $DAWG_SOLVER_CARDBOX, else one in the data folder."""
    if named := os.environ.get("DAWG_SOLVER_CARDBOX"):
        return named
    from platformdirs import user_data_dir

    return os.path.join(user_data_dir("dawg_solver", appauthor=False), "cards.sqlite")


class Cardbox:
    """Cards in one SQLite file. Each change is on the disk when its method returns.

    `lexicon` is a Lexicon, a name for `load` with `tiles` and `progress`, or None for the one that
    the box remembers. Any other gives a MismatchWarning, unless `adopt` makes it the box's own.
    A foreign, damaged or newer file raises CardboxError. Each thread needs a Cardbox of its own.
    """

    def __init__(
        self,
        path: Name,
        lexicon: Lexicon | Loaded | Name | None = None,
        *,
        tiles: Name | None = None,
        create: bool = True,
        adopt: bool = False,
        progress: Progress | None = None,
    ) -> None:
        if not (name := os.fsdecode(path)):
            raise CardboxError("the cardbox's name is empty; name a file")
        given = None if lexicon is None else provenance.load_for_box(lexicon, tiles, progress)
        folder = os.path.dirname(name)
        if create and folder and not os.path.exists(folder) and name == default_cardbox():
            os.makedirs(folder, exist_ok=True)  # any other folder that is missing is a slip
        self._file = Database(name, create=create)
        try:
            with self._file.reading() as db:
                own = provenance.recall(db)
            self._lexicon, self._provenance = given or provenance.reopen(own, tiles, progress, name)
            if adopt:
                with self._file.writing() as db:
                    provenance.remember(db, self._provenance)
            elif own:
                provenance.warn_if_other(own, self._provenance, name)
        except BaseException:
            self.close()
            raise

    @property
    def path(self) -> str:
        return self._file.path

    @property
    def lexicon(self) -> Lexicon:
        """Where the answers come from."""
        return self._lexicon

    def add(self, words: Iterable[str], *, kind: Kind = "anagrams", first: bool = False) -> int:
        """Make cards of words or alphagrams, and return the number of new ones.

        They are first asked in this order, after the new cards that wait already, or with `first`
        before them. A card that was removed gets its schedule and its log back. Words that the
        lexicon lacks are skipped with a warning.
        """
        questions = self._questions(kind)
        asked = questions.of_words(words)
        with self._file.writing() as db:
            if asked:
                self._claim(db)
            added = rows.insert(db, questions.kind, asked, seconds(), first=first)
            rows.restore(db)
            return added

    def import_zyzzyva(self, path: Name, *, kind: Kind | None = None) -> int:
        """Take over the cards of a Zyzzyva cardbox with their dates, and return their number.

        A card that has a date here already keeps it. `kind` defaults to what the file's name says.
        """
        name = os.fsdecode(path)
        questions = self._questions(kind or zyzzyva.kind_of(name))
        memories = zyzzyva.read(name, questions, self._lexicon.tiles, seconds())
        if resting := [question for question in memories if not questions.answers(question)]:
            warn(
                f"no answer in {self._provenance} for {len(resting):,} of the cards, such as "
                f"{resting[0]}; they are kept, and rest until a lexicon has one",
                SkippedWordsWarning,
            )
        with self._file.writing() as db:
            if memories:
                self._claim(db)
            rows.insert(db, questions.kind, list(memories), seconds(), first=False)
            return rows.restore(db) + rows.start_from(db, questions.kind, memories)

    def remove(self, words: Iterable[str], *, kind: Kind = "anagrams") -> int:
        """Take out the cards of these words or alphagrams, and return their number.

        Their history stays in the file, for `add` to bring back.
        """
        questions = self._questions(kind)
        named = list(filter(None, map(questions.question, listed(words))))
        with self._file.writing() as db:
            return rows.remove(db, questions.kind, named)

    def cards(self, *, kind: Kind | None = None, limit: int | None = None) -> list[Card]:
        """Every card in the order of adding, even those that the lexicon has no answer to."""
        check_options(kind, limit=limit)
        with self._file.reading() as db:
            found = list(islice(rows.select(db, rows.ALL, kind), limit))
        return list(map(self._card, found))

    def due(
        self,
        *,
        now: Moment = None,
        kind: Kind | None = None,
        new: int | None = None,
        limit: int | None = None,
    ) -> list[Card]:
        """The cards to ask: the longest overdue first, and then the new ones, at most `new`.

        A card with no answer in this lexicon is left out.
        """
        check_options(kind, new=new, limit=limit)
        second = seconds(now)
        with self._file.reading() as db:
            due = self._askable(rows.select(db, rows.DUE, kind, second))
            unseen = self._askable(  # a new card is due at any time, even before it was added
                row._replace(added=min(row.added, second))
                for row in rows.select(db, rows.UNSEEN, kind)
            )
            return list(islice(chain(due, islice(unseen, new)), limit))

    def count_due(
        self, *, now: Moment = None, kind: Kind | None = None, new: int = MAX_CARDS
    ) -> int:
        """The length of `due`, quickly. Past 500 it takes in the cards that have no answer."""
        if len(first := self.due(now=now, kind=kind, new=new, limit=_FEW)) < _FEW:
            return len(first)
        with self._file.reading() as db:
            unseen = min(new, rows.count(db, rows.UNSEEN, kind))
            return rows.count(db, rows.DUE, kind, seconds(now)) + unseen

    def next_due(self, *, now: Moment = None, kind: Kind | None = None) -> datetime | None:
        """When the first of the cards that are not yet due will be."""
        check_options(kind)
        with self._file.reading() as db:
            later = self._askable(rows.select(db, rows.LATER, kind, seconds(now)))
            return next((card.due for card in later), None)

    def answer(
        self,
        card: Card,
        words: Iterable[str],
        *,
        now: Moment = None,
        hints: int = 0,
        instead_of: Result | None = None,
    ) -> Result:
        """Mark a reply, log it and schedule the card. A missed or wrong word fails the card.

        `instead_of` is the card's last result, to be undone in the same transaction.
        """
        second = seconds(now)
        if not isinstance(card, Card):
            raise TypeError(f"expected a Card, as `due` gives them, not {type(card).__name__}")
        check_options(None, hints=hints)
        result = mark(card, words, self._questions(card.kind), hints)
        rating = schedule.rate(passed=result.passed, hints=hints)
        with self._file.writing() as db:
            if instead_of:
                rows.retract(db, instead_of)
            row = rows.find(db, card)  # afresh, since another quiz may have asked it meanwhile
            memory = schedule.after_answer(row.memory, rating, second)
            receipt = rows.record(db, row, result, rating, memory)
        return replace(result, due=as_datetime(memory.due or second), receipt=receipt)

    def undo(self, result: Result) -> None:
        """Take back a card's last answer, as if it had not been given."""
        with self._file.writing() as db:
            rows.retract(db, result)

    def stats(
        self, *, now: Moment = None, kind: Kind | None = None, days: int = 7, top: int = 10
    ) -> CardStats:
        """What is due, the forecast for so many `days`, and the `top` words missed most."""
        check_options(kind, days=days, top=top)
        with self._file.reading() as db:
            return gather_stats(db, self._lexicon, kind, seconds(now), days, top)

    def check_writable(self) -> None:
        """Raise CardboxError now if an answer could not be stored."""
        self._file.check_writable()

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._file.reading() as db:
            return rows.count(db, rows.ALL)

    def __repr__(self) -> str:
        return f"<Cardbox {self.path!r}>"

    def _claim(self, db: Connection) -> None:
        """A box takes the lexicon with which it gets its first cards."""
        if provenance.recall(db) is None:
            provenance.remember(db, self._provenance)

    def _questions(self, kind: str) -> Questions:
        return questions_of(kind, self._lexicon)

    def _askable(self, found: Iterable[rows.Row]) -> Iterator[Card]:
        return (card for card in map(self._card, found) if card.answers)

    def _card(self, row: rows.Row) -> Card:
        memory = row.memory
        return Card(
            question=row.question,
            kind=row.kind,
            answers=self._questions(row.kind).answers(row.question),
            due=as_datetime(row.added if memory.due is None else memory.due),
            new=memory.due is None,
            passed=memory.passed,
            failed=memory.failed,
        )
