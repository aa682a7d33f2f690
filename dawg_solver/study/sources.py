"""Where a quiz gets its cards, and what becomes of the answers."""

from collections.abc import Callable, Iterable
from typing import Protocol

from dawg_solver.lexicon import Lexicon
from dawg_solver.study.attempt import Attempt
from dawg_solver.study.cardbox import Cardbox
from dawg_solver.study.cards import Card, Result, mark
from dawg_solver.study.clock import Moment, as_datetime, seconds
from dawg_solver.study.questions import Kind, questions_of


class Source(Protocol):
    def take(self, done: list[Attempt]) -> Card | None:
        """The card to ask after these, or None if there are no more."""

    def left(self, done: list[Attempt]) -> int:
        """How many cards are still to come after these."""

    def record(self, attempt: Attempt) -> Result:
        """Mark an attempt, in place of the result that it may have."""

    def retract(self, result: Result) -> None: ...


class DueCards:
    """What a cardbox has due. It is asked anew each time, since time passes and others write."""

    def __init__(
        self, box: Cardbox, new: int, kind: Kind | None, clock: Callable[[], Moment]
    ) -> None:
        box._file.check_writable()  # before the player has worked on a card
        self._box, self._new, self._kind, self._clock = box, new, kind, clock

    def take(self, done: list[Attempt]) -> Card | None:
        cards = self._box.due(now=self._clock(), kind=self._kind, new=self._quota(done), limit=1)
        return cards[0] if cards else None

    def left(self, done: list[Attempt]) -> int:
        return self._box._count_due(self._clock(), self._kind, self._quota(done))

    def record(self, attempt: Attempt) -> Result:
        words, now = attempt.found + attempt.wrong, seconds(self._clock())
        return self._box._answer(attempt.card, words, now, attempt.hints, attempt.result)

    def retract(self, result: Result) -> None:
        self._box.undo(result)

    def _quota(self, done: list[Attempt]) -> int:
        return max(0, self._new - sum(attempt.card.new for attempt in done))


class ListedCards:
    """The cards of a word list, each once. Nothing is stored."""

    def __init__(self, words: Iterable[str], lexicon: Lexicon, kind: Kind) -> None:
        self._questions = questions = questions_of(kind, lexicon)
        self._listed = list(filter(questions.answers, questions.of_words(words)))

    def take(self, done: list[Attempt]) -> Card | None:
        if not self.left(done):
            return None
        question, kind = self._listed[len(done)], self._questions.kind
        answers = self._questions.answers(question)
        return Card(question=question, kind=kind, answers=answers, due=as_datetime(seconds()))

    def left(self, done: list[Attempt]) -> int:
        return len(self._listed) - len(done)

    def record(self, attempt: Attempt) -> Result:
        return mark(attempt.card, attempt.found + attempt.wrong, self._questions, attempt.hints)

    def retract(self, result: Result) -> None:
        pass
