"""Turns the player's lines into calls of a Quiz, and tells a view what came of them."""

from abc import ABC, abstractmethod
from typing import Self

from dawg_solver.errors import CardboxError
from dawg_solver.study import Guess, Quiz

HELP = {
    "WORD...": "answer, with one word or several",
    "bc- -ds": "on a hooks card: front hooks, back hooks; a lone tile tries both",
    "Enter": "shuffle the tiles",
    "?": "hint: see how the missing words start; the card comes back sooner",
    "!": "give up, and see the answers",
    "-": "undo: take back giving up, or else the last wrong word",
    "/quit": "stop, as Ctrl-D does; every finished card has been saved",
}
_SIGNS = {"": "shuffle", "?": "hint", "!": "giveup", "-": "undo", "/q": "quit", "/": "help"}
_NAMES = {name: name for name in _SIGNS.values()} | {"give up": "giveup", "exit": "quit"}


class QuizView(ABC):
    """As a context it ends with the summary, however the quiz ends."""

    def __init__(self, quiz: Quiz, scheduled: bool) -> None:
        self.quiz, self.scheduled = quiz, scheduled

    def __enter__(self) -> Self:
        return self

    @abstractmethod
    def __exit__(self, *exception: object) -> None: ...

    @abstractmethod
    def reply(self) -> str | None:
        """The player's next line for an unfinished card, or None if there are no more."""

    @abstractmethod
    def finished(self) -> str | None:
        """Show the answers. Returns what the player says to them, which is "" to go on."""

    @abstractmethod
    def asked(self) -> None: ...

    @abstractmethod
    def warned(self, message: str) -> None:
        """Repeat a warning, if the view hides standard error."""

    @abstractmethod
    def guessed(self, guesses: list[Guess]) -> None: ...

    @abstractmethod
    def shuffled(self) -> None: ...

    @abstractmethod
    def hinted(self, *, more: bool) -> None: ...

    @abstractmethod
    def undone(self, word: str | None) -> None: ...

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def say(self, message: str) -> None: ...


class Dialogue:
    def __init__(self, quiz: Quiz, view: QuizView) -> None:
        self._quiz, self._view = quiz, view

    def run(self) -> None:
        """Ask cards until none is left or the player stops."""
        while self._quiz.next_card():
            self._view.asked()
            if not self._finish_card():
                return

    def _finish_card(self) -> bool:
        quiz, view = self._quiz, self._view
        while True:
            finished = quiz.attempt.result is not None
            line = view.finished() if finished else view.reply()
            if line is None or (command := self._command(line)) == "quit":
                return False
            if command == "undo":
                self._undo()
            elif command == "help":
                view.help()
            elif not finished:
                self._play(command, line)
            elif line:
                view.say("This card is finished.")
            else:
                return True

    def _command(self, line: str) -> str | None:
        """QUIT and HINT are words too, so a bare name is a command only if it is no answer."""
        text = line.lower()
        if text in _SIGNS:
            return _SIGNS[text]
        if text.startswith("/"):
            return _NAMES.get(text[1:], "help")
        return _NAMES[text] if text in _NAMES and not self._quiz.fits(line) else None

    def _play(self, command: str | None, line: str) -> None:
        quiz, view = self._quiz, self._view
        if command == "shuffle":
            quiz.shuffle()
            view.shuffled()
        elif command == "hint":
            view.hinted(more=quiz.hint())
        elif command == "giveup":
            quiz.give_up()
        else:
            view.guessed(quiz.guess(line))

    def _undo(self) -> None:
        try:
            self._view.undone(self._quiz.undo())
        except CardboxError as error:
            self._view.say(str(error))
