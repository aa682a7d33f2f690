"""The parts of a quiz's screen, each as lines that fit its width."""

from collections.abc import Iterator

from dawg_solver.cli import terminal
from dawg_solver.cli.streams import counted, printable
from dawg_solver.cli.terminal import BAD, GOOD, YELLOW, Cells, labelled, painter, widths_of, wrapped
from dawg_solver.cli.views.cards import when
from dawg_solver.cli.views.words_screen import hook_marks, rack_lines
from dawg_solver.lexicon import Lexicon
from dawg_solver.study import Attempt, Guess, Quiz, QuizSummary, Result

_MOST_LISTED = 40  # words of each kind in a summary
_STYLES = {"right": GOOD, "wrong": BAD, "repeat": YELLOW, "misfit": YELLOW}


def heading(quiz: Quiz, scheduled: bool) -> Iterator[str]:
    attempt, results = quiz.attempt, quiz.results
    parts = [f"Card {len(results) + (not attempt.result):,}"]
    parts += ["new"] * (scheduled and attempt.card.new)
    left = quiz.cards_left() - (not attempt.result)
    parts.append(f"{left:,} more to come" if left > 0 else "the last")
    if results:
        parts.append(f"{sum(result.passed for result in results):,} of {len(results):,} passed")
    return labelled("", [*parts, *filter(None, [quiz.lexicon.name])], terminal.DIM, "    ")


def question(attempt: Attempt, lexicon: Lexicon) -> list[str]:
    if attempt.card.kind != "hooks":
        return list(rack_lines(lexicon.tiles, attempt.tiles, terminal.INDENT))
    *lines, last = rack_lines(lexicon.tiles, attempt.tiles, terminal.INDENT + "_  ")
    return [*lines, last + "  _"]


def task(attempt: Attempt) -> str:
    total, thing = len(attempt.card.answers), attempt.card.kind.removesuffix("s")
    if attempt.found:
        return (
            f"  {painter(terminal.BOLD)(f'{attempt.remaining:,} more')} of {counted(total, thing)}"
        )
    how = " (type the words, or bc- for the front and -ds for the back)" * (thing == "hook")
    return f"  Find {painter(terminal.BOLD)(counted(total, thing))}{painter(terminal.DIM)(how)}"


def progress(quiz: Quiz) -> list[list[str]]:
    """The words found, the wrong ones and the clues, each as a block of lines if there are any."""
    clues = [clue if n == 1 else f"{clue} ({n})" for clue, n in quiz.clues().items()]
    blocks = [
        ("  found  ", list(quiz.attempt.found), GOOD),
        ("  wrong  ", list(quiz.attempt.wrong), BAD),
        ("  hint   ", clues, terminal.HOOK),
    ]
    return [list(labelled(*block)) for block in blocks if block[1]]


def verdicts(guesses: list[Guess], kind: str) -> list[str]:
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


def outcome(result: Result, scheduled: bool) -> str:
    total = len(result.card.answers)
    text = "Passed" + " with a hint" * bool(result.hints)
    if result.missed:
        text = f"Missed {len(result.missed):,} of {total:,}"
    elif result.wrong:
        text = f"All found, but with {counted(len(result.wrong), 'wrong word')}"
    again = f" You will see it again {when(result.due)}." * scheduled
    return f"  {painter(GOOD if result.passed else BAD)(text + '.')}{again}"


def answers(result: Result, lexicon: Lexicon, room: int) -> list[str]:
    """The missed words and then the others: one a line, or if `room` is short, side by side."""
    lines = list(labelled("  wrong   ", list(result.wrong), BAD)) if result.wrong else []
    words = result.card.answers
    roomy = len(lines) + len(words) <= room or any(map(lexicon.note, words))
    fronts = widths_of(hook_marks(lexicon, list(words))[0])
    for label, group, style in [("missed", result.missed, BAD), ("found", result.right, GOOD)]:
        head = painter(terminal.DIM)(f"  {label:8}")
        if roomy:
            for place, word in enumerate(group):
                lines += _answer(" " * 10 if place else head, word, style, lexicon, max(fronts))
        elif group:
            cells = _hooked(list(group), style, lexicon)
            lines += wrapped(head, 10, cells.texts, cells.widths, gap="   ")
    return lines


def _answer(head: str, word: str, style: str, lexicon: Lexicon, front: int) -> Iterator[str]:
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


def summary(totals: QuizSummary) -> Iterator[str]:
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
