"""A Boggle grid and its words, as a terminal shows them."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from dawg_solver import GridWord
from dawg_solver.cli.streams import printable
from dawg_solver.cli.views import columns
from dawg_solver.cli.views.columns import in_columns, painter, print_block, widths_of


def show_grid_words(rows: Sequence[Sequence[str]], found: list[GridWord]) -> None:
    """The words by their points. The best, the grid and the total come last, and stay in view."""
    points = sum(each.points for each in found)
    total = f"{_counted(len(found), 'word')}, {_counted(points, 'point')}" if found else "no words"
    print_block(chain(_by_points(found), _framed(rows), [total]))


def _framed(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = list({cell for row in rows for cell in row})
    widths = widths_of(cells)
    room, bold = max(widths), painter(columns.BOLD)
    padded = {cell: bold(cell) + " " * (room - w) for cell, w in zip(cells, widths, strict=True)}
    rule = "-" * (len(rows[0]) * (room + 1) + 1)
    yield f"+{rule}+"
    for row in rows:
        yield f"| {' '.join(padded[cell] for cell in row)} |"
    yield f"+{rule}+"


def _by_points(found: list[GridWord]) -> Iterator[str]:
    for points, alike in groupby(sorted(found, key=_points), _points):
        words = [printable(each.word) for each in alike]
        yield f"{painter(columns.BOLD)(_counted(points, 'point'))} ({len(words):,})"
        yield from in_columns(words, widths_of(words))


def _points(word: GridWord) -> int:
    return word.points


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
