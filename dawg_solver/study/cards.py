"""A card, and the result of answering it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from dawg_solver.study.questions import Kind, Questions, split_words
from dawg_solver.study.schedule import Memory


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """A question, with the answers that the lexicon gives it now."""

    question: str
    kind: Kind
    answers: tuple[str, ...]
    due: datetime  # a new card is due from when it was added
    new: bool = True
    passed: int = 0  # times that it was answered in full, with no wrong word
    failed: int = 0

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return {
            "question": self.question,
            "kind": self.kind,
            "answers": list(self.answers),
            "due": self.due.isoformat(),
            "new": self.new,
            "passed": self.passed,
            "failed": self.failed,
        }


@dataclass(frozen=True, slots=True)
class Receipt:
    """What it takes to undo an answer: its line in the log, and the card's memory before it."""

    review: int
    before: Memory


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """The answers that were given and those that were not, the other words, and the next date."""

    card: Card
    right: tuple[str, ...]
    missed: tuple[str, ...]
    wrong: tuple[str, ...]
    hints: int
    due: datetime
    receipt: Receipt | None = field(default=None, repr=False, compare=False)

    @property
    def passed(self) -> bool:
        """Whether every answer was given, and nothing else."""
        return not (self.missed or self.wrong)

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return {
            "question": self.card.question,
            "kind": self.card.kind,
            "passed": self.passed,
            "right": list(self.right),
            "missed": list(self.missed),
            "wrong": list(self.wrong),
            "hints": self.hints,
            "due": self.due.isoformat(),
        }


def mark(card: Card, words: str | Iterable[str], questions: Questions, hints: int) -> Result:
    """Sort a reply into right, missed and wrong. The date is left as it was."""
    items = split_words(words)
    given = dict.fromkeys(word for item in items for word in questions.read(card.question, item))
    answers = dict.fromkeys(questions.answers(card.question))
    return Result(
        card=card,
        right=tuple(word for word in answers if word in given),
        missed=tuple(word for word in answers if word not in given),
        wrong=tuple(word for word in given if word not in answers),
        hints=hints,
        due=card.due,
    )
