"""A board typed as a plain grid of letters and dots."""

from __future__ import annotations

import os

from dawg_solver.board.records.cgp import plain_text
from dawg_solver.board.records.sheet import (
    Row,
    board_lines,
    checked_row,
    delimiter_of,
    is_heading,
    read_sheet,
)
from dawg_solver.board.rules.board import Board, check_size, filled_board, tiles_of
from dawg_solver.board.rules.layout import Layout, layout_for
from dawg_solver.board.rules.notation import Notation, notation_for
from dawg_solver.errors import BoardError
from dawg_solver.lexicon import Lexicon

_EMPTY = frozenset(".-_*·")


def read_grid(
    text: str, lexicon: Lexicon, *, layout: Layout | str | os.PathLike[str] | None = None
) -> Board:
    """Read one line a row, with a dot for an empty square and lower case for a blank.

    Spaces between squares, row numbers, a line of column letters and `#` comments are allowed,
    and so are the cells of a spreadsheet. A grid with no capitals is taken to have no blanks.
    """
    notation = notation_for(tiles_of(lexicon))
    text = plain_text(text).replace("…", "...")
    given = None if layout is None else Layout.load(layout)
    try:
        layout, rows = _read_drawing(text, given, notation)
        cells = _cells(rows, notation)
    except BoardError:
        if not (delimiter := delimiter_of(text)):
            raise
        layout, rows = read_sheet(text, delimiter, given, notation)
        cells = _cells(rows, notation)
    layout._check_tiles(notation.tiles)
    return filled_board(lexicon, layout, cells)


def _cells(rows: list[Row], notation: Notation) -> str:
    by_case = any(c.isupper() for _, symbols in rows for symbol in symbols for c in symbol)
    cells = []
    for number, symbols in rows:
        try:
            cells += [_cell(notation, symbol, by_case) for symbol in symbols]
        except KeyError as error:
            raise BoardError(f"line {number}: {error.args[0]}") from None
    return "".join(map(chr, cells))


def _read_drawing(text: str, given: Layout | None, notation: Notation) -> tuple[Layout, list[Row]]:
    """The rows of a grid that has a sign for every square."""
    lines = _rows(text)
    if not lines:
        raise BoardError("there is no board here; write one line a row, with a dot for each gap")
    layout = layout_for(given, None, len(lines))
    if len(lines) != layout.rows:
        check_size(layout, len(lines), len(notation.split(lines[0][1])))
    rows = []
    for number, line in lines:
        symbols = line.split() if len(line.split()) == layout.columns else notation.split(line)
        if {",", ";"} & set(symbols):
            raise BoardError(f"line {number}: set squares apart in the same way throughout")
        rows.append(checked_row(number, symbols, layout))
    return layout, rows


def _rows(text: str) -> list[tuple[int, str]]:
    """The lines that hold squares, each with its number in the text and without its label."""
    lines = ((number, line.replace("|", " ").strip()) for number, line in board_lines(text))
    rows = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if len(rows) > 1 and is_heading(rows[0][1], rows[1][1]):
        del rows[0]
    if all(line.startswith(str(row)) for row, (_, line) in enumerate(rows, 1)):
        return [(n, line.removeprefix(str(row))) for row, (n, line) in enumerate(rows, 1)]
    return rows


def _cell(notation: Notation, symbol: str, by_case: bool) -> int:
    if symbol in _EMPTY:
        return 0
    cell = notation[symbol]
    return cell if by_case or symbol.startswith("[?") else notation[notation.tile(cell)]
