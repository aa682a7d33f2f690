"""A board typed as a plain grid of letters and dots."""

from __future__ import annotations

import os

from dawg_solver.board.records.cgp import plain_text
from dawg_solver.board.rules.board import Board, check_size, filled_board, tiles_of
from dawg_solver.board.rules.layout import Layout, layout_for
from dawg_solver.board.rules.notation import Notation, notation_for, split_symbols
from dawg_solver.board.rules.squares import COLUMNS
from dawg_solver.errors import BoardError
from dawg_solver.lexicon import Lexicon

_EMPTY = frozenset(".-_*·")


def read_grid(
    text: str, lexicon: Lexicon, *, layout: Layout | str | os.PathLike[str] | None = None
) -> Board:
    """Read one line a row, with a dot for an empty square and lower case for a blank.

    Spaces between squares, row numbers, a line of column letters and `#` comments are allowed.
    A grid with no capitals at all is taken to have no blanks.
    """
    notation = notation_for(tiles_of(lexicon))
    rows = _rows(plain_text(text).replace("…", "..."))
    if not rows:
        raise BoardError("there is no board here; write one line a row, with a dot for each gap")
    layout = layout_for(layout, None, len(rows))
    if len(rows) != layout.rows:
        check_size(layout, len(rows), len(split_symbols(rows[0][1])))
    by_case = any(map(str.isupper, "".join(line for _, line in rows)))
    cells = []
    for number, line in rows:
        symbols = line.split() if len(line.split()) == layout.columns else split_symbols(line)
        try:
            if len(symbols) != layout.columns:
                raise KeyError(f"the row has {len(symbols)} squares, but needs {layout.columns}")
            cells += [_cell(notation, symbol, by_case) for symbol in symbols]
        except KeyError as error:
            raise BoardError(f"line {number}: {error.args[0]}") from None
    return filled_board(lexicon, layout, "".join(map(chr, cells)))


def _rows(text: str) -> list[tuple[int, str]]:
    """The lines that hold squares, each with its number in the text and without its label."""
    lines = enumerate((line.replace("|", " ").strip() for line in text.splitlines()), 1)
    rows = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if len(rows) > 1 and _is_heading(rows[0][1], rows[1][1]):
        del rows[0]
    if all(line.startswith(str(row)) for row, (_, line) in enumerate(rows, 1)):
        return [(n, line.removeprefix(str(row))) for row, (n, line) in enumerate(rows, 1)]
    return rows


def _is_heading(line: str, below: str) -> bool:
    letters = "".join(line.split()).upper()
    return COLUMNS.startswith(letters) and (len(letters) > 4 or below.startswith("1"))


def _cell(notation: Notation, symbol: str, by_case: bool) -> int:
    if symbol in _EMPTY:
        return 0
    cell = notation[symbol]
    return cell if by_case or symbol.startswith("[?") else notation[notation.tile(cell)]
