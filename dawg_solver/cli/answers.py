"""How a command takes one question or a stream of them, and what it exits with."""

from __future__ import annotations

import sys

from dawg_solver.cli.streams import (
    BAD_INPUT,
    FOUND,
    NOTHING,
    as_flags,
    complain,
    input_batches,
    json_line,
    print_json,
    print_lines,
    printable,
)
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeAlias

    Together: TypeAlias = Callable[[list[str]], set[bool] | None]


def answer_stream(
    answer: Callable[[str], bool], *, key: str, json: bool, together: Together | None = None
) -> tuple[set[bool], bool]:
    """Call `answer` on each line of standard input, going on after a bad one.

    Returns what the calls returned, and whether any line was bad. `together` is first offered the
    lines that came at once. It answers them all, or none and gives None.
    """
    outcomes: set[bool] = set()
    failed, done = False, 0
    for batch in input_batches():
        first, done = done + 1, done + len(batch)
        if together and (found := together(batch)) is not None:
            outcomes |= found
            continue
        for number, line in enumerate(batch, first):
            try:
                if line or json:  # a co-process is owed a line for every line
                    outcome = answer(line)
                    if line:
                        outcomes.add(outcome)
            except DawgSolverError as error:
                failed = True
                sys.stdout.flush()  # so that the message keeps its place among the answers
                complain(f"line {number}: {error}")
                if json:
                    print_json({key: line, "error": as_flags(error)})
    return outcomes, failed


def answer_all(
    questions: Sequence[str],
    answer: Callable[[str], bool],
    *,
    key: str,
    json: bool,
    together: Together | None = None,
) -> int:
    """Answer each question, or standard input for "-", going on after a bad one.

    Returns the exit status.
    """
    found = failed = False
    for question in questions:
        if question == "-":
            outcomes, bad_line = answer_stream(answer, key=key, json=json, together=together)
            found, failed = found or True in outcomes, failed or bad_line
            continue
        try:
            found |= answer(question)
        except DawgSolverError as error:
            failed = True
            complain(error)
            if json:
                print_json({key: question, "error": as_flags(error)})
    return status(found, failed)


def status(found: bool, failed: bool = False) -> int:
    return BAD_INPUT if failed else FOUND if found else NOTHING


def print_count(count: int, *, key: str, question: str, labelled: bool, json: bool) -> bool:
    """Print what --count asks for, and say whether there was anything to count."""
    if json:
        print_json({key: question, "count": count})
    else:
        print(f"{printable(question)}\t{count}" if labelled else count)
    return count > 0


def print_counts(counts: Sequence[int], *, key: str, questions: list[str], json: bool) -> None:
    """As `print_count` for many labelled questions, in one write."""
    if not "".join(questions).isprintable() and not json:
        questions = list(map(printable, questions))
    pairs = zip(questions, counts, strict=True)
    if json:
        print_lines([f'{{"{key}": {json_line(text)}, "count": {count}}}' for text, count in pairs])
    else:
        print_lines([f"{text}\t{count}" for text, count in pairs])
