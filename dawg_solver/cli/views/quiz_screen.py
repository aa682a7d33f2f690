"""A quiz that fills a terminal. The tiles keep their place, and the prompt stays in sight."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from dawg_solver.cli import terminal
from dawg_solver.cli.streams import ask, print_lines, printable
from dawg_solver.cli.terminal import (
    BAD,
    GOOD,
    YELLOW,
    Cells,
    control,
    labelled,
    painter,
    widths_of,
    wrapped,
)
from dawg_solver.cli.views.cards import when
from dawg_solver.cli.views.quiz_lines import HELP, QuizLines
from dawg_solver.cli.views.words_screen import hook_marks, rack_lines
from dawg_solver.errors import counted
from dawg_solver.lexicon import Lexicon
from dawg_solver.study import Attempt, Guess, Quiz, QuizSummary, Result

_PROMPT = "  > "
_ALWAYS = ["- undo", "/help", "/quit"]
_KEYS = ["? hint", "! give up", *_ALWAYS]
_BELOW = 2  # lines: the prompt, and the one that Enter moves to
_MOST_LISTED = 40  # words of each kind in a summary
_STYLES = {"right": GOOD, "wrong": BAD, "repeat": YELLOW, "misfit": YELLOW}


class QuizScreen(QuizLines):
    def __init__(self, quiz: Quiz, scheduled: bool) -> None:
        super().__init__(quiz, scheduled)
        self._notice: list[str] = []  # about the last line typed

    def __enter__(self) -> Self:
        control(terminal.ENTER_SCREEN)
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):  # the terminal may have gone
            control(terminal.LEAVE_SCREEN)
            if lines := list(_summary(self.quiz.summary())):
                print_lines(lines)

    def reply(self) -> str | None:
        attempt = self.quiz.attempt
        shuffle = ["Enter shuffle"] * (attempt.card.kind == "anagrams")
        top, foot = self._top(_task(attempt)), self._foot([*shuffle, *_KEYS])
        blocks, room = _progress(self.quiz), _room(top, foot)
        while sum(map(len, blocks)) > room and len(longest := max(blocks, key=len)) > 2:
            longest[:2] = [painter(terminal.DIM)("         ...")]  # the latest words stay
        return self._show([*top, *(line for block in blocks for line in block), *foot])

    def finished(self) -> str | None:
        result = self.quiz.attempt.result
        assert result is not None
        top = self._top(_outcome(result, self.scheduled))
        last = self._foot(
            ["Enter next card" if self.quiz.cards_left() else "Enter finish", *_ALWAYS]
        )
        room = _room(top, last)
        lines = _answers(result, self.quiz.lexicon, room)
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
        self._notice = [] if attempt.result else _verdicts(guesses, attempt.card.kind)[-4:]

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
        tiles = _question(self.quiz.attempt, self.quiz.lexicon)
        return [*_heading(self.quiz, self.scheduled), "", *tiles, "", status, ""]

    def _foot(self, keys: list[str]) -> list[str]:
        return ["", *(self._notice or [""]), *labelled("  ", keys, terminal.DIM, "    ")]

    def _show(self, lines: list[str]) -> str | None:
        control(terminal.CLEAR)
        print_lines(lines)
        self._notice = []
        return ask(_PROMPT)


def _room(*parts: list[str]) -> int:
    """The lines that these parts leave free."""
    return max(3, terminal.screen_height() - _BELOW - sum(map(len, parts)))


def _heading(quiz: Quiz, scheduled: bool) -> Iterator[str]:
    attempt, results = quiz.attempt, quiz.results
    parts = [f"Card {len(results) + (not attempt.result):,}"]
    parts += ["new"] * (scheduled and attempt.card.new)
    left = quiz.cards_left() - (not attempt.result)
    parts.append(f"{left:,} more to come" if left > 0 else "the last")
    if results:
        parts.append(f"{sum(result.passed for result in results):,} of {len(results):,} passed")
    return labelled("", [*parts, *filter(None, [quiz.lexicon.name])], terminal.DIM, "    ")


def _question(attempt: Attempt, lexicon: Lexicon) -> list[str]:
    if attempt.card.kind != "hooks":
        return list(rack_lines(lexicon.tiles, attempt.tiles, terminal.INDENT))
    *lines, last = rack_lines(lexicon.tiles, attempt.tiles, terminal.INDENT + "_  ")
    return [*lines, last + "  _"]


def _task(attempt: Attempt) -> str:
    total, thing = len(attempt.card.answers), attempt.card.kind.removesuffix("s")
    if attempt.found:
        return (
            f"  {painter(terminal.BOLD)(f'{attempt.remaining:,} more')} of {counted(total, thing)}"
        )
    how = " (type the words, or bc- for the front and -ds for the back)" * (thing == "hook")
    return f"  Find {painter(terminal.BOLD)(counted(total, thing))}{painter(terminal.DIM)(how)}"


def _progress(quiz: Quiz) -> list[list[str]]:
    """The words found, the wrong ones and the clues, each as a block of lines if there are any."""
    clues = [clue if n == 1 else f"{clue} ({n})" for clue, n in quiz.clues().items()]
    blocks = [
        ("  found  ", list(quiz.attempt.found), GOOD),
        ("  wrong  ", list(quiz.attempt.wrong), BAD),
        ("  hint   ", clues, terminal.HOOK),
    ]
    return [list(labelled(*block)) for block in blocks if block[1]]


def _verdicts(guesses: list[Guess], kind: str) -> list[str]:
    """A line for each verdict, with the words that got it."""
    meanings = {
        "right": "right",
        "repeat": "found already",
        "misfit": "not these tiles, so not counted"
        if kind == "anagrams"
        else "no hook, not counted",
        "wrong": "not a word (a slip? - takes it back)",
    }
    lines: list[str] = []
    for verdict, meaning in meanings.items():
        if words := [guess.word[:64] for guess in guesses if guess.verdict == verdict]:
            parts = [*words[:-1], f"{words[-1]}:", *meaning.split()]
            lines += labelled("  ", parts, _STYLES[verdict], " ")
    return lines


def _outcome(result: Result, scheduled: bool) -> str:
    total = len(result.card.answers)
    text = "Passed" + " with a hint" * bool(result.hints)
    if result.missed:
        text = f"Missed {len(result.missed):,} of {total:,}"
    elif result.wrong:
        text = f"All found, but with {counted(len(result.wrong), 'wrong word')}"
    again = f" You will see it again {when(result.due)}." * scheduled
    return f"  {painter(GOOD if result.passed else BAD)(text + '.')}{again}"


def _answers(result: Result, lexicon: Lexicon, room: int) -> list[str]:
    """The missed words and then the others: one a line, or if `room` is short, side by side."""
    lines = list(labelled("  wrong   ", list(result.wrong), BAD)) if result.wrong else []
    words = result.card.answers
    roomy = len(lines) + len(words) <= room or any(map(lexicon.note, words))
    fronts = widths_of(hook_marks(lexicon, list(words))[0])
    for label, group, style in [("missed", result.missed, BAD), ("found", result.right, GOOD)]:
        head = painter(terminal.DIM)(f"  {label:8}")
        if roomy:
            for place, word in enumerate(group):
                lines += _answer_lines(
                    " " * 10 if place else head, word, style, lexicon, max(fronts)
                )
        elif group:
            cells = _hooked(list(group), style, lexicon)
            lines += wrapped(head, 10, cells.texts, cells.widths, gap="   ")
    return lines


def _answer_lines(head: str, word: str, style: str, lexicon: Lexicon, front: int) -> Iterator[str]:
    """A word, under the others whatever its front hooks, and its note."""
    cells, note = _hooked([word], style, lexicon), printable(lexicon.note(word)).split()
    pad = max(0, min(front, 20) - widths_of(hook_marks(lexicon, [word])[0])[0])
    texts = [" " * pad + cells.texts[0] + " " * bool(note), *map(painter(terminal.ITALIC), note)]
    widths = [pad + cells.widths[0] + bool(note), *widths_of(note)]
    return wrapped(head, 10, texts, widths, gap=" ")


def _hooked(words: list[str], style: str, lexicon: Lexicon) -> Cells:
    cells = Cells(words, list(map(painter(style), words)))
    cells.surround(*hook_marks(lexicon, words), terminal.HOOK)
    return cells


def _summary(totals: QuizSummary) -> Iterator[str]:
    if not totals.cards:
        return
    minutes, seconds = divmod(totals.seconds, 60)
    passed = f"{totals.passed:,} of {counted(totals.cards, 'card')} passed"
    hints = f", {counted(totals.hints, 'hint')}" * bool(totals.hints)
    yield (
        f"{painter(terminal.BOLD)(passed)} ({totals.passed / totals.cards:.0%}) "
        f"in {minutes}:{seconds:02}; {counted(totals.found, 'word')} found{hints}"
    )
    for label, words in [("missed", totals.missed), ("wrong", totals.wrong)]:
        more = [f"and {len(words) - _MOST_LISTED:,} more"] * (len(words) > _MOST_LISTED)
        if words:
            yield from labelled(f"  {label:8}", [*words[:_MOST_LISTED], *more])
