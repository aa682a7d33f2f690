"""Completions, near misses and the words of a Boggle grid: for a pipe, as JSON, on a terminal."""

from __future__ import annotations

import sys
from itertools import groupby

from dawg_solver.cli import terminal
from dawg_solver.cli.streams import print_lines, printable
from dawg_solver.cli.terminal import in_columns, painter, widths_of
from dawg_solver.cli.views.words import records, stored_columns
from dawg_solver.errors import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from dawg_solver import GridWord, Lexicon, Suggestion


def suggestions_record(key: str, question: str, found: list[Suggestion]) -> dict[str, object]:
    return {key: question, "words": [each.to_dict() for each in found]}


def show_suggestions(found: list[Suggestion], label: str | None, *, beside: str) -> None:
    """`beside` is the field that stands beside each spelling: "weight" or "distance"."""
    if sys.stdout.isatty():
        if label is not None:
            print(painter(terminal.HEADING)(printable(label)))
        lines = _with_weights if beside == "weight" else _by_distance
        print_lines(lines(found) if found else ["no words"])
    else:
        start = "" if label is None else f"{printable(label)}\t"
        print_lines(
            f"{start}{printable(each.spelling)}\t{_number(getattr(each, beside))}" for each in found
        )


def grid_record(
    lexicon: Lexicon, grid: str, found: list[GridWord], *, weights: bool, spelled: bool
) -> dict[str, object]:
    columns = stored_columns(lexicon, [e.word for e in found], weights=weights, spelled=spelled)
    return {"grid": grid, "points": sum(e.points for e in found), "words": records(found, columns)}


def show_grid_words(lexicon: Lexicon, grid: str, found: list[GridWord], *, labelled: bool) -> None:
    """On a terminal the best words, the grid and the total come last, and so stay in view."""
    if not sys.stdout.isatty():
        start = f"{printable(grid)}\t" if labelled else ""
        print_lines(f"{start}{printable(each.word)}\t{each.points}" for each in found)
        return
    lines: list[str] = []
    for points, alike in groupby(sorted(found, key=lambda e: e.points), lambda e: e.points):
        lines += _under(counted(points, "point"), [each.word for each in alike])
    total = f"{counted(len(found), 'word')}, {counted(sum(e.points for e in found), 'point')}"
    print_lines([*lines, *_framed(lexicon.grid_cells(grid)), total if found else "no words"])


def _number(number: float | None) -> str:
    """A number in full, and a whole one without its point."""
    return "" if number is None else repr(number).removesuffix(".0")


def _with_weights(found: list[Suggestion]) -> Iterator[str]:
    texts = [printable(each.spelling) for each in found]
    widths, dim = widths_of(texts), painter(terminal.DIM)
    room = max(widths) + terminal.GAP
    for each, text, width in zip(found, texts, widths, strict=True):
        weight = _number(each.weight)
        yield text + (weight and " " * (room - width) + dim(weight))


def _by_distance(found: list[Suggestion]) -> Iterator[str]:
    for distance, alike in groupby(found, lambda each: each.distance):
        heading = f"{counted(distance, 'edit')} away" if distance else "the same word"
        yield from _under(heading, [each.spelling for each in alike], counting=bool(distance))


def _under(heading: str, words: list[str], *, counting: bool = True) -> Iterator[str]:
    yield painter(terminal.BOLD)(heading) + f" ({len(words):,})" * counting
    texts = list(map(printable, words))
    yield from in_columns(texts, widths_of(texts))


def _framed(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = list({cell for row in rows for cell in row})
    widths = widths_of(cells)
    room, bold = max(widths), painter(terminal.BOLD)
    padded = {cell: bold(cell) + " " * (room - w) for cell, w in zip(cells, widths, strict=True)}
    rule = f"+{'-' * (len(rows[0]) * (room + 1) + 1)}+"
    return [rule, *(f"| {' '.join(padded[cell] for cell in row)} |" for row in rows), rule]
