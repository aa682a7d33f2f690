"""A quiz that fills a terminal. The tiles keep their place, and the prompt stays in sight."""

from contextlib import suppress
from typing import Self

from dawg_solver.cli import terminal
from dawg_solver.cli.streams import ask
from dawg_solver.cli.terminal import control, labelled, painter, print_block
from dawg_solver.cli.views.quiz import panels
from dawg_solver.cli.views.quiz.dialogue import HELP, QuizView
from dawg_solver.study import Guess, Quiz

_PROMPT = "  > "
_ALWAYS = ["- undo", "/help", "/quit"]
_KEYS = ["? hint", "! give up", *_ALWAYS]
_BELOW = 2  # lines: the prompt, and the one that Enter moves to


class Screen(QuizView):
    def __init__(self, quiz: Quiz, scheduled: bool) -> None:
        super().__init__(quiz, scheduled)
        self._notice: list[str] = []  # about the last line typed

    def __enter__(self) -> Self:
        control(terminal.ENTER_SCREEN)
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):  # the terminal may have gone
            control(terminal.LEAVE_SCREEN)
            if lines := list(panels.summary(self.quiz.summary())):
                print_block(lines)

    def reply(self) -> str | None:
        attempt = self.quiz.attempt
        shuffle = ["Enter shuffle"] * (attempt.card.kind == "anagrams")
        top, foot = self._top(panels.task(attempt)), self._foot([*shuffle, *_KEYS])
        blocks, room = panels.progress(self.quiz), _room(top, foot)
        while sum(map(len, blocks)) > room and len(longest := max(blocks, key=len)) > 2:
            longest[:2] = [painter(terminal.DIM)("         ...")]  # the latest words stay
        return self._show([*top, *(line for block in blocks for line in block), *foot])

    def finished(self) -> str | None:
        result = self.quiz.attempt.result
        assert result is not None
        top = self._top(panels.outcome(result, self.scheduled))
        last = self._foot(
            ["Enter next card" if self.quiz.cards_left() else "Enter finish", *_ALWAYS]
        )
        room = _room(top, last)
        lines = panels.answers(result, self.quiz.lexicon, room)
        while len(lines) > room:
            foot = self._foot(["Enter more answers", "! skip them", *_ALWAYS])
            reply = self._show([*top, *lines[:room], *foot])
            if reply != "":
                return "" if reply == "!" else reply
            del lines[:room]
        return self._show([*top, *lines, *last])

    def asked(self) -> None:
        """The next drawing shows it."""

    def warned(self, message: str) -> None:
        self.say(message)

    def guessed(self, guesses: list[Guess]) -> None:
        attempt = self.quiz.attempt
        self._notice = [] if attempt.result else panels.verdicts(guesses, attempt.card.kind)[-4:]

    def shuffled(self) -> None:
        """The next drawing shows it."""

    def hinted(self, *, more: bool) -> None:
        if not more:
            self.say("There are no more hints; ! gives up.")

    def undone(self, word: str | None) -> None:
        self.say(f"Took back {word or 'giving up'}.")

    def help(self) -> None:
        self._notice = [
            line
            for key, text in HELP.items()
            for line in labelled(f"  {key:9}", text.split(), gap=" ")
        ]

    def say(self, message: str) -> None:
        self._notice = list(labelled("  ", message.split(), terminal.YELLOW, " "))

    def _top(self, status: str) -> list[str]:
        tiles = panels.question(self.quiz.attempt, self.quiz.lexicon)
        return [*panels.heading(self.quiz, self.scheduled), "", *tiles, "", status, ""]

    def _foot(self, keys: list[str]) -> list[str]:
        return ["", *(self._notice or [""]), *labelled("  ", keys, terminal.DIM, "    ")]

    def _show(self, lines: list[str]) -> str | None:
        control(terminal.CLEAR)
        print_block(lines)
        self._notice = []
        return ask(_PROMPT)


def _room(*parts: list[str]) -> int:
    """The lines that these parts leave free."""
    return max(3, terminal.screen_height() - _BELOW - sum(map(len, parts)))
