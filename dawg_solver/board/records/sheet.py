"""A board pasted from a spreadsheet or a table, where an empty cell is an empty square."""

from __future__ import annotations

import csv
import re

from dawg_solver.board.rules.board import check_size
from dawg_solver.board.rules.layout import Layout, layout_for
from dawg_solver.board.rules.notation import Notation
from dawg_solver.board.rules.squares import COLUMNS
from dawg_solver.errors import BoardError

Row = tuple[int, list[str]]  # the number of its line, and a symbol for each square

_PREMIUM = re.compile(r"[2-4DTQ][LW]S?|[★☆]", re.I)
_NOT_SQUARES = ("#", "```", "sep=")
_TABLE_RULE = re.compile(r"[\s|:-]*--[\s|:-]*")


def delimiter_of(text: str) -> str | None:
    """What sets the cells apart, if the text is made of cells."""
    lines = [line for _, line in board_lines(text)]
    counts = {mark: max((line.count(mark) for line in lines), default=0) for mark in "\t,;|"}
    delimiter = max(counts, key=counts.__getitem__)
    return delimiter if counts[delimiter] > (2 if delimiter == "|" else 0) else None


def read_sheet(
    text: str, delimiter: str, given: Layout | None, notation: Notation
) -> tuple[Layout, list[Row]]:
    """The layout and the rows. A cell that names a premium is an empty square too."""
    rows = _cells(text, delimiter)
    # An editor may have cut the empty cells from the ends of the lines. Then no line is idle.
    trimmed = all(cells[-1] for _, cells in rows if cells)
    rows = _without_labels([row for row in rows if row[1] or trimmed])
    layout = layout_for(given, None, len(rows))
    while len(rows) > layout.rows and not any(rows[-1][1]) and rows[0][1]:
        del rows[-1]
    if len(rows) != layout.rows:
        check_size(layout, len(rows), max((len(cells) for _, cells in rows), default=0))
    padding = [""] * layout.columns * trimmed
    return layout, [
        checked_row(n, [_symbol(cell, notation) for cell in cells + padding[len(cells) :]], layout)
        for n, cells in rows
    ]


def checked_row(number: int, symbols: list[str], layout: Layout) -> Row:
    """The row, if it is as wide as the board."""
    if len(symbols) != layout.columns:
        raise BoardError(
            f"line {number}: the row has {len(symbols)} squares, but needs {layout.columns}"
        )
    return number, symbols


def is_heading(line: str, below: str) -> bool:
    """Whether a line holds the letters of the columns."""
    letters = "".join(line.split()).upper()
    long_enough = len(letters) > 4 or (below.startswith("1") and bool(letters))
    return COLUMNS.startswith(letters) and long_enough


def board_lines(text: str) -> list[tuple[int, str]]:
    """The lines with their numbers, less comments, Markdown's fences and Excel's `sep=`."""
    lines = enumerate((line.strip(" ") for line in text.splitlines()), 1)
    return [(number, line) for number, line in lines if not line.startswith(_NOT_SQUARES)]


def _cells(text: str, delimiter: str) -> list[Row]:
    lines = board_lines(text)
    if delimiter == "|":
        lines = [(n, line.strip()) for n, line in lines if not _TABLE_RULE.fullmatch(line)]
        if all(line.startswith("|") for _, line in lines if line):
            lines = [(n, line[1:].removesuffix("|")) for n, line in lines]
    return [
        (number, [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))])
        for number, line in lines
    ]


def _without_labels(rows: list[Row]) -> list[Row]:
    if len(rows) > 1 and is_heading("".join(rows[0][1]), "".join(rows[1][1])):
        # Empty cells past the last column's letter are no squares. The corner may be left out.
        width = sum(map(bool, rows[0][1])) + rows[1][1][:1].count("1")
        rows = [(n, cells if any(cells[width:]) else cells[:width]) for n, cells in rows[1:]]
    filled = [row for row in rows if any(row[1])]
    if len(filled) > 1 and all(cells[0] == str(n) for n, (_, cells) in enumerate(filled, 1)):
        return [(number, cells[1:]) for number, cells in filled]
    return rows


def _symbol(cell: str, notation: Notation) -> str:
    is_premium = _PREMIUM.fullmatch(cell) and cell not in notation
    return "." if not cell or is_premium else cell
