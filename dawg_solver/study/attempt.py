"""One card while it is being answered."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from dawg_solver.study.cards import Card, Result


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

    def _with(self, word: str, *, fits: bool) -> tuple[Self, Guess]:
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
