"""Prints completions and near misses: as lines for a pipe, as JSON, or for a terminal."""

from __future__ import annotations

import sys
from itertools import groupby

from dawg_solver.cli.answers import print_count
from dawg_solver.cli.streams import print_json, print_lines, printable
from dawg_solver.cli.views import columns
from dawg_solver.cli.views.columns import in_columns, painter, print_block, widths_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator

    from dawg_solver import Suggestion


def show_suggestions(
    found: list[Suggestion], args: Namespace, key: str, question: str, *, beside: str
) -> bool:
    """Print the answer to the operand `key`, and say whether it had words.

    `beside` is the field that stands beside each spelling: "weight" or "distance".
    """
    labelled = getattr(args, key) == "-"
    if args.counting:
        print_count(len(found), key=key, question=question, labelled=labelled, json=args.json)
    elif args.json:
        print_json({key: question, "words": [each.to_dict() for each in found]})
    elif sys.stdout.isatty():
        if labelled:
            print(painter(columns.HEADING)(printable(question)))
        lines = _with_weights if beside == "weight" else _by_distance
        print_block(lines(found) if found else ["no words"])
    else:
        label = f"{printable(question)}\t" if labelled else ""
        print_lines(
            f"{label}{printable(each.spelling)}\t{_number(getattr(each, beside))}" for each in found
        )
    return bool(found)


def _number(number: float | None) -> str:
    """A number in full, and a whole one without its point."""
    return "" if number is None else repr(number).removesuffix(".0")


def _with_weights(found: list[Suggestion]) -> Iterator[str]:
    texts = [printable(each.spelling) for each in found]
    widths, dim = widths_of(texts), painter(columns.DIM)
    room = max(widths) + columns.GAP
    for each, text, width in zip(found, texts, widths, strict=True):
        weight = _number(each.weight)
        yield text + (weight and " " * (room - width) + dim(weight))


def _by_distance(found: list[Suggestion]) -> Iterator[str]:
    for distance, alike in groupby(found, lambda each: each.distance):
        texts = [printable(each.spelling) for each in alike]
        heading = f"{distance} edit{'s' * (distance > 1)} away" if distance else "the same word"
        yield painter(columns.BOLD)(heading) + (f" ({len(texts):,})" if distance else "")
        yield from in_columns(texts, widths_of(texts))
