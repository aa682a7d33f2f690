"""Boards, moves and tables, for a pipe, as JSON, or in colour with a panel beside the board."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from dawg_solver.board import Board, Move
from dawg_solver.board.rules.squares import COLUMNS, square_name
from dawg_solver.cli.streams import print_lines, printable
from dawg_solver.cli.terminal import BOLD, DIM, painter, screen_width, width_of
from dawg_solver.cli.views.words_screen import rack_lines
from dawg_solver.tiles import TileSet

GAP = 2  # between a board and its panel, and between the columns of a table
_NARROWEST_PANEL = 20
_WIDEST_PANEL = 40
_NUMBER = re.compile(r"~?[-+]?[0-9][0-9.,]*%?( ± [0-9.]+)?|")
_BLACK_ON, _WHITE_ON = "30;48;5;", "97;48;5;"  # and then one of the 256 colours
_EMPTY_STYLES = {
    "2L": _BLACK_ON + "153",
    "3L": _WHITE_ON + "26",
    "4L": _WHITE_ON + "17",
    "2W": _BLACK_ON + "218",
    "3W": _WHITE_ON + "160",
    "4W": _WHITE_ON + "88",
}
_WHEAT, _GREEN = "48;5;229", "48;5;46"


def move_fields(move: Move | None) -> dict[str, Any] | None:
    """A move as JSON."""
    if move is None:
        return None
    fields = {"square": move.square, "word": move.word, "score": move.score}
    return fields | {"bingo": move.is_bingo, "placed": [tile.to_dict() for tile in move.placed]}


def moves_record(rack: str, moves: Iterable[Move]) -> dict[str, object]:
    return {"rack": rack, "moves": list(map(move_fields, moves))}


def show_board(board: Board, marked: Move | None = None) -> None:
    """Draw a board. A terminal gets colours, and the tiles of `marked` in parentheses."""
    if sys.stdout.isatty():
        print_lines(board_lines(board, marked))
        return
    rows = board.symbols()
    width = max(len(symbol) for row in rows for symbol in row)
    labels = ["", *range(1, len(rows) + 1)]
    print_lines(
        f"{label:>2} {' '.join(symbol.ljust(width) for symbol in row)}".rstrip()
        for label, row in zip(labels, [list(COLUMNS[: len(rows[0])]), *rows], strict=True)
    )


def show_rack(tiles: TileSet, rack: str | Sequence[str]) -> None:
    """Draw a rack, on a terminal with its tiles' values."""
    if sys.stdout.isatty():
        print_lines(rack_lines(tiles, tiles.split(rack)))
    else:
        print(f"rack: {tiles.join(rack)}")


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows: in columns under their headings on a terminal, and else tab-separated."""
    cells = [list(map(printable, row)) for row in rows]
    if sys.stdout.isatty():
        print_lines(table_lines(headings, cells))
    else:
        print_lines(map("\t".join, cells))


def board_lines(board: Board, marked: Move | None, *, narrow: bool = False) -> list[str]:
    """The tiles of `marked` are green and in parentheses, or if those do not fit underlined."""
    faces = _faces(board, marked, narrow)
    width = max(2 if narrow else 3, *(width_of(face) for face, _ in faces.values()))

    def padded(face: str) -> str:
        room = width - width_of(face)
        return " " * (room - room // 2) + face + " " * (room // 2)

    columns, dim = range(board.layout.columns), painter(DIM)
    lines = [dim("   " + "".join(padded(COLUMNS[c]) for c in columns))]
    for row in range(board.layout.rows):
        squares = (faces[square_name(row, column)] for column in columns)
        cells = (painter(style)(padded(face)) for face, style in squares)
        lines.append(dim(f"{row + 1:2} ") + "".join(cells))
    return lines


class PanelledBoard:
    """A board with a panel of text to its right, or below it if the terminal is too narrow."""

    def __init__(self, board: Board, marked: Move | None, needed: int = _NARROWEST_PANEL) -> None:
        """The squares are drawn narrow if the panel would otherwise lack the `needed` width."""
        for narrow in (False, True):
            self.lines = board_lines(board, marked, narrow=narrow)
            room = screen_width() - width_of(self.lines[0]) - GAP
            if room >= needed:
                break
        self.has_room = room >= needed
        self.panel_width = min(room if self.has_room else screen_width(), _WIDEST_PANEL)

    def beside(self, panel: Sequence[str]) -> list[str]:
        """Join the board to lines that are no wider than `panel_width`."""
        if not self.has_room:
            return [*self.lines, *panel]
        rows = zip_longest(self.lines, panel, fillvalue=" " * width_of(self.lines[0]))
        return [left + (" " * GAP + right if right.strip() else "") for left, right in rows]


def table_lines(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Columns under their headings, with numbers to the right."""
    lines = [""] * (1 + len(rows))
    for column in zip(headings, *rows, strict=True):
        width = max(map(width_of, column))
        numeric = all(map(_NUMBER.fullmatch, column[1:]))
        for number, cell in enumerate(column):
            room = " " * (width - width_of(cell))
            lines[number] += (room + cell if numeric else cell + room) + " " * GAP
    heading, *rest = map(str.rstrip, lines)
    return [painter(BOLD)(heading), *rest]


def _faces(board: Board, marked: Move | None, narrow: bool) -> dict[str, tuple[str, str]]:
    """The text and style of every square."""
    layout, faces = board.layout, {}
    for row in range(layout.rows):
        for column in range(layout.columns):
            square = square_name(row, column)
            premium = str(layout.premium(square))
            face = "*" if square == layout.start else premium
            faces[square] = face, _EMPTY_STYLES.get(premium, DIM)
    fresh = marked.placed if marked else ()
    for tile in (*board.placed, *fresh):
        face = board.lexicon.tiles.lower(tile.tile) if tile.blank else tile.tile
        ink = "1;35" if tile.blank else "1;30"
        if tile not in fresh:
            faces[tile.square] = face, f"{ink};{_WHEAT}"
        elif narrow or len(face) > 1:
            faces[tile.square] = face, f"4;{ink};{_GREEN}"
        else:
            faces[tile.square] = f"({face})", f"{ink};{_GREEN}"
    return faces
