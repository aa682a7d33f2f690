"""A quiz over pipes: a line for each thing that happens, and no prompts."""

import sys
from contextlib import suppress
from typing import Self

from dawg_solver.cli.streams import input_lines, print_json, printable, remark
from dawg_solver.study import Card, Guess, Quiz

HELP = {
    "WORD...": "answer, with one word or several",
    "bc- -ds": "on a hooks card: front hooks, back hooks; a lone tile tries both",
    "Enter": "shuffle the tiles",
    "?": "hint: see how the missing words start; the card comes back sooner",
    "!": "give up, and see the answers",
    "-": "undo: take back giving up, or else the last wrong word",
    "/quit": "stop, as Ctrl-D does; every finished card has been saved",
}


class QuizLines:
    """Each line is the name of an event and its fields, parted by tabs.

    As a context it ends with the summary, however the quiz ends.
    """

    def __init__(self, quiz: Quiz, scheduled: bool) -> None:
        self.quiz, self.scheduled = quiz, scheduled
        self._lines = input_lines()
        self._asked: Card | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(BrokenPipeError):
            self._emit("summary", self.quiz.summary().to_dict())

    def reply(self) -> str | None:
        """The player's next line for an unfinished card, or None if there are no more."""
        return next((line for _, line in self._lines), None)

    def finished(self) -> str | None:
        """Show the answers. Returns what the player says to them, which is "" to go on."""
        result, lexicon = self.quiz.attempt.result, self.quiz.lexicon
        assert result is not None
        for word in result.card.answers:
            facts = {"word": word, "found": word in result.right, **lexicon.hooks(word).to_dict()}
            self._emit("answer", facts | {"note": lexicon.note(word)})
        self._emit("result", result.to_dict() | ({} if self.scheduled else {"due": None}))
        return ""

    def asked(self) -> None:
        attempt = self.quiz.attempt
        card = self._asked = attempt.card
        self._emit(
            "card", {"question": card.question, "kind": card.kind, "remaining": attempt.remaining}
        )

    def warned(self, message: str) -> None:
        """Repeat a warning, if the view hides standard error."""

    def guessed(self, guesses: list[Guess]) -> None:
        for guess in guesses:
            self._emit("guess", guess.to_dict())

    def shuffled(self) -> None:
        self._emit("tiles", {"tiles": list(self.quiz.attempt.tiles)})

    def hinted(self, *, more: bool) -> None:
        clues = [clue for clue, words in self.quiz.clues().items() for _ in range(words)]
        self._emit("hint", {"clues": clues})

    def undone(self, word: str | None) -> None:
        self._emit("undo", {"word": word})
        if self.quiz.attempt.card is not self._asked and not self.quiz.attempt.result:
            self.asked()

    def help(self) -> None:
        remark(*(f"{key:9}{meaning}" for key, meaning in HELP.items()))

    def say(self, message: str) -> None:
        self._emit("error", {"error": message})

    def _emit(self, event: str, facts: dict[str, object]) -> None:
        print(event, *map(_field, facts.values()), sep="\t")
        sys.stdout.flush()


class QuizJson(QuizLines):
    def _emit(self, event: str, facts: dict[str, object]) -> None:
        print_json({"event": event} | facts)


def _field(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return printable(" ".join(value) if isinstance(value, list) else value)
