"""A board typed as a grid or as a list of moves, or pasted from a spreadsheet."""

from __future__ import annotations

import csv
import re
from itertools import pairwise

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.rules.board import Board, check_size, filled_board, place
from dawg_solver.board.rules.cgp import plain_text
from dawg_solver.board.rules.equipment import (
    NOTHING_NAMED,
    layout_for,
    with_named_tiles,
    with_usual_tiles,
)
from dawg_solver.board.rules.layout import Layout, LayoutSource
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.notation import HOW_TO_WRITE_A_BLANK, Notation, notation_for
from dawg_solver.board.rules.squares import COLUMNS, read_square, square_and_word
from dawg_solver.errors import BoardError, MoveError
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles

Row = tuple[int, list[str]]  # the number of its line, and a symbol for each square

_PREMIUM = re.compile(r"[2-4DTQ][LW]S?|[★☆]", re.I)
_NOT_SQUARES = ("#", "```", "sep=")
_TABLE_RULE = re.compile(r"[\s|:-]*--[\s|:-]*")
_EMPTY = frozenset(".-_*·")
_SLIP = 2  # squares: rows that lack no more were meant to be whole
_NUMBER = re.compile(r"(?<!\S)(for )?\(?\+?[0-9]+( ?pts| points)?[.):]?(?!\S)")  # or a score
_NO_TILES_PLACED = re.compile(r"pass|(swap|exch(ange)?)( .+)?|-\S*", re.I)
_PLAYED_THROUGH = re.compile(r"\(([^()]*)\)")


def read_grid(
    text: str, lexicon: Lexicon, *, layout: LayoutSource | None = None, tiles: Tiles | None = None
) -> Board:
    """Read one line a row, with a dot for an empty square and lower case for a blank.

    Spaces between squares, row numbers, a line of column letters and `#` comments are allowed,
    and so are the cells of a spreadsheet. A grid with no capitals is taken to have no blanks.
    A row may stop after its last tile. A list of moves, as in "8D KRONA, E7 CRUISE", is read too.
    """
    text = plain_text(text).replace("…", "...")
    if is_move_list(text):
        return _played(Board(lexicon, layout=layout, tiles=tiles), _entries(text))
    lexicon = with_named_tiles(lexicon, tiles, NOTHING_NAMED)
    notation = notation_for(lexicon.tiles)
    given = None if layout is None else Layout.load(layout)
    try:
        layout, rows = _read_drawing(text, given, notation)
        cells = _cells(rows, notation)
    except BoardError:
        if not (delimiter := _delimiter_of(text)):
            raise
        layout, rows = _read_sheet(text, delimiter, given, notation)
        cells = _cells(rows, notation)
    if (usual := with_usual_tiles(lexicon, layout, tiles)) is not lexicon:
        cells = _cells(rows, notation_for(usual.tiles))
    return filled_board(usual, layout, cells)


def is_move_list(text: str) -> bool:
    """Whether a text starts with a move. A spreadsheet's `3W` is none, since no word follows it."""
    move = square_and_word(next(iter(_entries(text)), ""))
    return bool(move and len(move[1]) > 1 and " " not in move[1] and move[1].strip(".-_*·"))


def _entries(text: str) -> list[str]:
    """The moves of a list, without their numbers and scores, and without passes and exchanges."""
    lines = (line for _, line in _board_lines(text))
    entries: list[str] = []
    for part in re.split(r"[,;/\n]", "\n".join(lines)):
        words = _NUMBER.sub("", " ".join(part.split())).split()
        cuts = [at for at, word in enumerate(words) if read_square(word)]
        if cuts[:1] != [0]:  # each word may stand before its square
            cuts = [0, *(at + 1 for at in cuts[:-1])]
        entries += (" ".join(words[a:b]) for a, b in pairwise([*cuts, len(words)]) if a < b)
    return [e for e in entries if square_and_word(e) or not _NO_TILES_PLACED.fullmatch(e)]


def _played(board: Board, moves: list[str]) -> Board:
    """As on a grid, the words need not be valid."""
    for number, move in enumerate(moves, 1):
        try:
            board = board.after(_listed_move(board, move))
        except MoveError as error:
            raise BoardError(f"move {number}, {quoted(move)}: {error}") from None
    return board


def _listed_move(board: Board, text: str) -> Move:
    """Some people put a blank in parentheses, which must not pass for the real tile."""
    move, read = place(board, text, None), board.notation.read
    if not _PLAYED_THROUGH.search(text):
        return move
    dotted = _PLAYED_THROUGH.sub(lambda found: "." * len(read(found[1], by_case=False)), text)
    try:
        place(board, dotted, None)
    except MoveError:
        raise MoveError(f"( ) is for tiles on the board already; {HOW_TO_WRITE_A_BLANK}") from None
    return move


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
    """The rows of a grid that has a sign for every square, at least up to a row's last tile."""
    lines = _rows(text)
    if not any(line for _, line in lines):
        raise BoardError(
            "there is no board here; write one line a row, with a dot for each gap, "
            'or a list of moves such as "8D KRONA, E7 CRUISE"'
        )
    rows = [(number, _squares(line, notation)) for number, line in lines]
    filled = [row for row in rows if row[1]]
    layout = layout_for(given, None, notation.tiles, len(filled))
    lacking = max(layout.columns - len(symbols) for _, symbols in filled)
    if lacking > _SLIP * any(set(s) - _EMPTY for _, s in filled if len(s) < layout.columns):
        rows = filled if len(filled) == layout.rows else rows  # empty lines may be empty rows
        layout = layout_for(given, None, notation.tiles, len(rows))
        filled = _padded(text, rows, layout) or filled
    if len(filled) != layout.rows:
        check_size(layout, len(filled), len(filled[0][1]))
    return layout, [_checked_row(number, symbols, layout) for number, symbols in filled]


def _squares(line: str, notation: Notation) -> list[str]:
    spaced = line.split()
    tiles = (s in _EMPTY or s in notation or s.upper() in notation for s in spaced)
    return spaced if spaced[1:] and all(tiles) else notation.split(line)


def _padded(text: str, rows: list[Row], layout: Layout) -> list[Row] | None:
    """Short rows and missing ones filled up, if there is no doubt where the tiles lie."""
    while len(rows) > layout.rows and not rows[-1][1]:
        rows = rows[:-1]
    signs = {symbol for _, symbols in rows for symbol in symbols}
    if _delimiter_of(text) or len(rows) > layout.rows or not signs & _EMPTY:
        return None
    rows = rows + [(0, [])] * (layout.rows - len(rows))
    rows = [(number, row + ["."] * (layout.columns - len(row))) for number, row in rows]
    row, column = layout.locate(layout.start)
    if signs - _EMPTY and rows[row][1][column] in _EMPTY:
        raise BoardError(
            f"the grid has short rows, and no tile on {layout.start}; give each row a line, "
            "and a dot for every empty square before its last tile"
        )
    return rows


def _rows(text: str) -> list[tuple[int, str]]:
    """The lines that may hold squares, each with its number in the text and without its label."""
    lines = ((number, line.replace("|", " ").strip()) for number, line in _board_lines(text))
    rows = [(number, line) for number, line in lines if not line.startswith("#")]
    filled = [row for row in rows if row[1]]
    if len(filled) > 1 and _is_heading(filled[0][1], filled[1][1]):
        rows = rows[rows.index(filled.pop(0)) + 1 :]
    if all(line.startswith(str(row)) for row, (_, line) in enumerate(filled, 1)):
        return [(n, line.removeprefix(str(row)) or ".") for row, (n, line) in enumerate(filled, 1)]
    return rows


def _cell(notation: Notation, symbol: str, by_case: bool) -> int:
    if symbol in _EMPTY:
        return 0
    cell = notation[symbol]
    return cell if by_case or symbol.startswith("[?") else notation[notation.tile(cell)]


def _delimiter_of(text: str) -> str | None:
    """What sets the cells apart, if the text is made of cells."""
    lines = [line for _, line in _board_lines(text)]
    counts = {mark: max((line.count(mark) for line in lines), default=0) for mark in "\t,;|"}
    delimiter = max(counts, key=counts.__getitem__)
    return delimiter if counts[delimiter] > (2 if delimiter == "|" else 0) else None


def _read_sheet(
    text: str, delimiter: str, given: Layout | None, notation: Notation
) -> tuple[Layout, list[Row]]:
    """The layout and the rows. A cell that names a premium is an empty square too."""
    rows = _sheet_cells(text, delimiter)
    # An editor may have cut the empty cells from the ends of the lines. Then no line is idle.
    trimmed = all(cells[-1] for _, cells in rows if cells)
    rows = _without_labels([row for row in rows if row[1] or trimmed])
    layout = layout_for(given, None, notation.tiles, len(rows))
    while len(rows) > layout.rows and not any(rows[-1][1]) and rows[0][1]:
        del rows[-1]
    if len(rows) != layout.rows:
        check_size(layout, len(rows), max((len(cells) for _, cells in rows), default=0))
    padding = [""] * layout.columns * trimmed
    return layout, [
        _checked_row(n, [_symbol(cell, notation) for cell in cells + padding[len(cells) :]], layout)
        for n, cells in rows
    ]


def _checked_row(number: int, symbols: list[str], layout: Layout) -> Row:
    """The row, if it is as wide as the board."""
    if {",", ";"} & set(symbols):
        raise BoardError(f"line {number}: set squares apart in the same way throughout")
    if len(symbols) != layout.columns:
        raise BoardError(
            f"line {number}: the row has {len(symbols)} squares, but needs {layout.columns}"
            + f"; {HOW_TO_WRITE_A_BLANK}" * bool({"?", "("} & set(symbols))
        )
    return number, symbols


def _is_heading(line: str, below: str) -> bool:
    """Whether a line holds the letters of the columns."""
    letters = "".join(line.split()).upper()
    long_enough = len(letters) > 4 or (below.startswith("1") and bool(letters))
    return COLUMNS.startswith(letters) and long_enough


def _board_lines(text: str) -> list[tuple[int, str]]:
    """The lines with their numbers, less comments, Markdown's fences and Excel's `sep=`."""
    lines = enumerate((line.strip(" ") for line in text.splitlines()), 1)
    return [(number, line) for number, line in lines if not line.startswith(_NOT_SQUARES)]


def _sheet_cells(text: str, delimiter: str) -> list[Row]:
    lines = _board_lines(text)
    if delimiter == "|":
        lines = [(n, line.strip()) for n, line in lines if not _TABLE_RULE.fullmatch(line)]
        if all(line.startswith("|") for _, line in lines if line):
            lines = [(n, line[1:].removesuffix("|")) for n, line in lines]
    return [
        (number, [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))])
        for number, line in lines
    ]


def _without_labels(rows: list[Row]) -> list[Row]:
    if len(rows) > 1 and _is_heading("".join(rows[0][1]), "".join(rows[1][1])):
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
