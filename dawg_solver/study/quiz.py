"""A sitting: which card comes next, the verdict on each word, hints, and undoing."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from random import Random
from time import monotonic, time
from typing import Literal, Self

from dawg_solver.errors import CardboxError
from dawg_solver.lexicon import Lexicon
from dawg_solver.study.cardbox import Cardbox
from dawg_solver.study.cards import Card, Result, mark
from dawg_solver.study.questions import Kind, Questions, check_options, questions_of, split_words
from dawg_solver.study.schedule import Moment, as_datetime, seconds

NEW_CARDS = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Guess:
    """The verdict on one word. Only "wrong" counts against the player.

    "repeat" is an answer that was found before. "misfit" could be no answer in any lexicon, as when
    it has other tiles, so it is taken for a slip.
    """

    word: str
    verdict: Literal["right", "wrong", "repeat", "misfit"]
    remaining: int  # answers still to find

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return {"word": self.word, "verdict": self.verdict, "remaining": self.remaining}


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """How far the player has come with a card. `result` is there once the card is finished."""

    card: Card
    tiles: tuple[str, ...]  # in the order to show them
    found: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    hints: int = 0
    result: Result | None = None

    @property
    def remaining(self) -> int:
        """How many answers are still to find."""
        return len(self.card.answers) - len(self.found)

    def with_word(self, word: str, *, fits: bool) -> tuple[Self, Guess]:
        left = self.remaining
        if word in self.found:
            return self, Guess(word=word, verdict="repeat", remaining=left)
        if word in self.card.answers:
            after = replace(self, found=(*self.found, word))
            return after, Guess(word=word, verdict="right", remaining=left - 1)
        if fits:
            after = replace(self, wrong=tuple(dict.fromkeys([*self.wrong, word])))
            return after, Guess(word=word, verdict="wrong", remaining=left)
        return self, Guess(word=word, verdict="misfit", remaining=left)


@dataclass(frozen=True, slots=True, kw_only=True)
class QuizSummary:
    """The finished cards of a quiz. A card that came back counts each time."""

    cards: int
    passed: int
    found: int  # words
    missed: tuple[str, ...]
    wrong: tuple[str, ...]
    hints: int
    seconds: int

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return asdict(self) | {"missed": list(self.missed), "wrong": list(self.wrong)}


class DueCards:
    """What a cardbox has due. It is asked anew each time, since time passes and others write."""

    def __init__(
        self, box: Cardbox, new: int, kind: Kind | None, clock: Callable[[], Moment]
    ) -> None:
        box.check_writable()  # before the player has worked on a card
        self._box, self._new, self._kind, self._clock = box, new, kind, clock

    def take(self, done: list[Attempt]) -> Card | None:
        """The card to ask after these, or None if there are no more."""
        cards = self._box.due(now=self._clock(), kind=self._kind, new=self._quota(done), limit=1)
        return cards[0] if cards else None

    def left(self, done: list[Attempt]) -> int:
        return self._box.count_due(now=self._clock(), kind=self._kind, new=self._quota(done))

    def record(self, attempt: Attempt) -> Result:
        """Mark an attempt, in place of the result that it may have."""
        words, now = attempt.found + attempt.wrong, self._clock()
        return self._box.answer(
            attempt.card, words, now=now, hints=attempt.hints, instead_of=attempt.result
        )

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


class Quiz:
    """Asks the due cards of a cardbox, then `new` new ones, and `limit` cards at most.

    Call `next_card`, then `guess` or `give_up` until `attempt.result` is there. By then it is
    stored. A card that is left unfinished stays due.
    """

    def __init__(
        self,
        box: Cardbox,
        *,
        new: int = NEW_CARDS,
        kind: Kind | None = None,
        limit: int | None = None,
        seed: int | None = None,
        clock: Callable[[], Moment] = time,
    ) -> None:
        check_options(kind, new=new)
        self._begin(DueCards(box, new, kind, clock), box.lexicon, limit, seed)

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        lexicon: Lexicon,
        *,
        kind: Kind = "anagrams",
        limit: int | None = None,
        seed: int | None = None,
    ) -> Self:
        """A quiz on these words, in their order, that schedules and stores nothing."""
        quiz = cls.__new__(cls)
        quiz._begin(ListedCards(words, lexicon, kind), lexicon, limit, seed)
        return quiz

    def _begin(
        self, source: DueCards | ListedCards, lexicon: Lexicon, limit: int | None, seed: int | None
    ) -> None:
        check_options(None, limit=limit)
        self._source, self._lexicon, self._limit = source, lexicon, limit
        self._random, self._started = Random(seed), monotonic()
        self._attempts: list[Attempt] = []  # all but the last are finished

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon

    @property
    def attempt(self) -> Attempt:
        """The card in hand."""
        if not self._attempts:
            raise CardboxError("no card has been asked yet")
        return self._attempts[-1]

    @property
    def results(self) -> list[Result]:
        """The results so far, in the order of asking."""
        return [attempt.result for attempt in self._attempts if attempt.result]

    def cards_left(self) -> int:
        """How many cards are unfinished, with the one in hand. Failed cards add to it later."""
        done = [attempt for attempt in self._attempts if attempt.result]
        left = self._source.left(done)
        return left if self._limit is None else min(left, self._limit - len(done))

    def next_card(self) -> Attempt | None:
        """Go on to the next card, unless the one in hand is unfinished. None ends the quiz."""
        if self._attempts and not self.attempt.result:
            return self.attempt
        if len(self._attempts) == self._limit or not (card := self._source.take(self._attempts)):
            return None
        self._attempts.append(Attempt(card=card, tiles=self._lexicon.tiles.split(card.question)))
        return self.attempt

    def fits(self, word: str) -> bool:
        """Whether this could answer the card in hand, were it a word."""
        return self._questions().fits(self.attempt.card.question, word)

    def guess(self, text: str) -> list[Guess]:
        """Judge each word of a reply. Finding the last answer finishes the card."""
        attempt, guesses = self._unfinished(), []
        for item in split_words(text):
            for word in self._questions().read(attempt.card.question, item):
                attempt, guess = attempt.with_word(word, fits=self.fits(word))
                guesses.append(guess)
        self._keep(attempt, finished=not attempt.remaining)
        return guesses

    def give_up(self) -> None:
        """Finish the card with the answers found so far."""
        self._keep(self._unfinished(), finished=True)

    def shuffle(self) -> None:
        """Put the tiles of an alphagram in another order, and if possible not an answer's."""
        attempt = self._unfinished()
        if attempt.card.kind == "anagrams":
            tiles, answers = attempt.tiles, attempt.card.answers
            orders = [tuple(self._random.sample(tiles, len(tiles))) for _ in range(10)]
            best = min(orders, key=lambda order: ("".join(order) in answers, order == tiles))
            self._keep(replace(attempt, tiles=best))

    def hint(self) -> bool:
        """Add to `clues`, and say if there was more to tell. The card then comes back sooner."""
        attempt = self._unfinished()
        if more := self._clues(attempt.hints + 1) != self.clues():
            self._keep(replace(attempt, hints=attempt.hints + 1))
        return more

    def clues(self) -> dict[str, int]:
        """What the hints show of the missing answers, as "RE_____", with how many are like that."""
        return self._clues(self.attempt.hints)

    def undo(self) -> str | None:
        """Take back giving up, else the last wrong word, else the last right one.

        Returns that word, or None for giving up. On an untouched card it goes back to the one
        before. Raises CardboxError if there is nothing to take back.
        """
        attempt = self.attempt
        back = not (attempt.result or attempt.found or attempt.wrong)
        if back and len(self._attempts) == 1:
            raise CardboxError("there is nothing to undo")
        word, attempt = self._undone(self._attempts[-1 - back])
        self._attempts[-1 - back :] = [attempt]
        return word

    def summary(self) -> QuizSummary:
        results = self.results
        return QuizSummary(
            cards=len(results),
            passed=sum(result.passed for result in results),
            found=sum(len(result.right) for result in results),
            missed=tuple(dict.fromkeys(word for result in results for word in result.missed)),
            wrong=tuple(dict.fromkeys(word for result in results for word in result.wrong)),
            hints=sum(result.hints for result in results),
            seconds=round(monotonic() - self._started),
        )

    def _undone(self, attempt: Attempt) -> tuple[str | None, Attempt]:
        result, word = attempt.result, None
        gave_up = result and attempt.remaining
        if attempt.wrong and not gave_up:
            word, attempt = attempt.wrong[-1], replace(attempt, wrong=attempt.wrong[:-1])
            return word, replace(attempt, result=result and self._source.record(attempt))
        if not gave_up:
            word, attempt = attempt.found[-1], replace(attempt, found=attempt.found[:-1])
        if result:
            self._source.retract(result)
        return word, replace(attempt, result=None)

    def _clues(self, level: int) -> dict[str, int]:
        card, found, hint = self.attempt.card, self.attempt.found, self._questions().hint
        missing = [word for word in card.answers if word not in found] if level else []
        return dict(Counter(hint(card.question, word, level) for word in missing))

    def _keep(self, attempt: Attempt, *, finished: bool = False) -> None:
        result = self._source.record(attempt) if finished else None
        self._attempts[-1] = replace(attempt, result=result)

    def _unfinished(self) -> Attempt:
        if self.attempt.result:
            raise CardboxError(f"the card {self.attempt.card.question} is finished")
        return self.attempt

    def _questions(self) -> Questions:
        return questions_of(self.attempt.card.kind, self._lexicon)
