"""A board and what stands beside it, as coloured lines for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from dawg_solver.board import Board, Move
from dawg_solver.board.rules.squares import COLUMNS, square_name
from dawg_solver.cli.views.terminal import console

GAP = 2  # between a board and its panel, and between the columns of a table
_NARROWEST_PANEL = 20
_WIDEST_PANEL = 40
_NUMBER = re.compile(r"~?[-+]?[0-9][0-9.,]*%?( ± [0-9.]+)?|")
_EMPTY_STYLES = {
    "2L": "black on light_sky_blue1",
    "3L": "bright_white on dodger_blue3",
    "4L": "bright_white on navy_blue",
    "2W": "black on pink1",
    "3W": "bright_white on red3",
    "4W": "bright_white on dark_red",
}


def show_lines(lines: Iterable[Text]) -> None:
    console().print(Text("\n").join(lines), soft_wrap=True)


def wrapped(lines: Iterable[Text], width: int, *, hanging: int = 0) -> list[Text]:
    """Lines broken at spaces. What runs on is indented by `hanging`."""
    broken = []
    for line in lines:
        first, *_ = line.wrap(console(), max(width, 1))
        broken.append(first)
        if rest := line.plain[len(first) :].lstrip():
            parts = line[-len(rest) :].wrap(console(), max(width - hanging, 1))
            broken += [Text(" " * hanging) + part for part in parts]
    return broken


def board_lines(board: Board, marked: Move | None, *, narrow: bool = False) -> list[Text]:
    """The tiles of `marked` are green and in parentheses, or if those do not fit underlined."""
    faces = _faces(board, marked, narrow)
    width = max(2 if narrow else 3, *(cell_len(face) for face, _ in faces.values()))

    def padded(face: str) -> str:
        room = width - cell_len(face)
        return " " * (room - room // 2) + face + " " * (room // 2)

    columns = range(board.layout.columns)
    lines = [Text.assemble(("   " + "".join(padded(COLUMNS[c]) for c in columns), "dim"))]
    for row in range(board.layout.rows):
        squares = (faces[square_name(row, column)] for column in columns)
        cells = ((padded(face), style) for face, style in squares)
        lines.append(Text.assemble((f"{row + 1:2} ", "dim"), *cells))
    return lines


class PanelledBoard:
    """A board with a panel of text to its right, or below it if the terminal is too narrow."""

    def __init__(self, board: Board, marked: Move | None, needed: int = _NARROWEST_PANEL) -> None:
        """The squares are drawn narrow if the panel would otherwise lack the `needed` width."""
        for narrow in (False, True):
            self.lines = board_lines(board, marked, narrow=narrow)
            room = console().width - self.lines[0].cell_len - GAP
            if room >= needed:
                break
        self.has_room = room >= needed
        self.panel_width = min(room if self.has_room else console().width, _WIDEST_PANEL)

    def beside(self, panel: Sequence[Text]) -> list[Text]:
        """Join the board to lines that are no wider than `panel_width`."""
        if not self.has_room:
            return [*self.lines, *panel]
        rows = zip_longest(self.lines, panel, fillvalue=Text())
        edge = self.lines[0].cell_len + GAP
        return [
            Text.assemble(left, " " * (edge - left.cell_len), right) if right else left
            for left, right in rows
        ]


def table_lines(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Text]:
    """Columns under their headings, with numbers to the right."""
    lines = [Text(style="bold"), *(Text() for _ in rows)]
    for column in zip(headings, *rows, strict=True):
        width = max(map(cell_len, column))
        numeric = all(map(_NUMBER.fullmatch, column[1:]))
        for line, cell in zip(lines, column, strict=True):
            room = " " * (width - cell_len(cell))
            line.append((room + cell if numeric else cell + room) + " " * GAP)
    for line in lines:
        line.rstrip()
    return lines


def _faces(board: Board, marked: Move | None, narrow: bool) -> dict[str, tuple[str, str]]:
    """The text and style of every square."""
    layout, faces = board.layout, {}
    for row in range(layout.rows):
        for column in range(layout.columns):
            square = square_name(row, column)
            premium = str(layout.premium(square))
            face = "*" if square == layout.start else premium
            faces[square] = face, _EMPTY_STYLES.get(premium, "dim")
    fresh = marked.placed if marked else ()
    for tile in (*board.placed, *fresh):
        face = board.lexicon.tiles.lower(tile.tile) if tile.blank else tile.tile
        ink = "bold magenta" if tile.blank else "bold black"
        if tile not in fresh:
            faces[tile.square] = face, f"{ink} on wheat1"
        elif narrow or len(face) > 1:
            faces[tile.square] = face, f"underline {ink} on green1"
        else:
            faces[tile.square] = f"({face})", f"{ink} on green1"
    return faces
