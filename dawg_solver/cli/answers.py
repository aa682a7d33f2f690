"""How a command takes one question or a stream of them, and what it exits with."""

from __future__ import annotations

import sys

from dawg_solver.cli.streams import (
    BAD_INPUT,
    FOUND,
    NOTHING,
    as_flags,
    complain,
    input_lines,
    print_json,
    printable,
)
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


def answer_stream(answer: Callable[[str], bool], *, key: str, json: bool) -> tuple[set[bool], bool]:
    """Call `answer` on each line of standard input, going on after a bad one.

    Returns what the calls returned, and whether any line was bad.
    """
    outcomes, failed = set(), False
    for number, line in input_lines():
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
    questions: Sequence[str], answer: Callable[[str], bool], *, key: str, json: bool
) -> int:
    """Answer each question, or standard input for "-", going on after a bad one.

    Returns the exit status.
    """
    found = failed = False
    for question in questions:
        if question == "-":
            outcomes, bad_line = answer_stream(answer, key=key, json=json)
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
