"""Boards and moves as the commands show them. rich is imported only for a terminal."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from dawg_solver.board import Board, Move
from dawg_solver.board.records.recorded_tiles import bundled_name
from dawg_solver.board.rules.squares import COLUMNS, square_name
from dawg_solver.cli.parser import Parser, lexicon_name, open_lexicon
from dawg_solver.cli.streams import print_lines
from dawg_solver.lexicon import Lexicon, load
from dawg_solver.tiles import TileSet

_EMPTY_STYLES = {
    "2L": "black on light_sky_blue1",
    "3L": "bright_white on dodger_blue3",
    "4L": "bright_white on navy_blue",
    "2W": "black on pink1",
    "3W": "bright_white on red3",
    "4W": "bright_white on dark_red",
}


def add_board_options(parser: Parser) -> None:
    """The options that every board command has."""
    parser.add_argument(
        "--layout", metavar="NAME_OR_FILE", help="standard, super, wwf, or a TOML file"
    )
    parser.add_lexicon_options()
    parser.add_json()


def open_recorded_lexicon(args: Namespace, recorded: str | None) -> tuple[Lexicon, TileSet | None]:
    """The lexicon for a file that may name its tiles, and the tiles that overrule that name."""
    if args.tiles is not None:
        lexicon = open_lexicon(args)
        return lexicon, lexicon.tiles
    named = bundled_name(recorded or "")
    # English is the default anyway, and asking for it would drop a word list's other letters.
    return load(lexicon_name(args), tiles=None if named == "english" else named), None


def move_fields(move: Move | None) -> dict[str, Any] | None:
    """A move as JSON."""
    if move is None:
        return None
    fields = {"square": move.square, "word": move.word, "score": move.score}
    return fields | {"bingo": move.is_bingo, "placed": [asdict(tile) for tile in move.placed]}


def show_board(board: Board, marked: Move | None = None) -> None:
    """Draw a board. A terminal gets colours, and the tiles of `marked` in parentheses."""
    if sys.stdout.isatty():
        _show_in_colour(board, marked)
        return
    rows = board._symbols()
    width = max(len(symbol) for row in rows for symbol in row)
    labels = ["", *range(1, len(rows) + 1)]
    print_lines(
        f"{label:>2} {' '.join(symbol.ljust(width) for symbol in row)}".rstrip()
        for label, row in zip(labels, [list(COLUMNS[: len(rows[0])]), *rows], strict=True)
    )


def show_rack(tiles: TileSet, rack: str | Sequence[str]) -> None:
    """Draw a rack, on a terminal with its tiles' values."""
    if sys.stdout.isatty():
        from dawg_solver.cli.views.terminal import console, rack_text

        console().print(rack_text(tiles, rack))
    else:
        print(f"rack: {tiles.join(rack)}")


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows: in columns under their headings on a terminal, and else tab-separated."""
    if not sys.stdout.isatty():
        print_lines("\t".join(map(str, row)) for row in rows)
        return
    from rich.table import Table

    from dawg_solver.cli.views.terminal import console

    table = Table(box=None, pad_edge=False)
    rows = list(rows)
    for i, heading in enumerate(headings):
        numeric = any(isinstance(row[i], int) for row in rows)
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table)


def _show_in_colour(board: Board, marked: Move | None) -> None:
    from rich.cells import cell_len
    from rich.text import Text

    from dawg_solver.cli.views.terminal import console

    faces = _faces(board, marked)
    width = max(3, *(cell_len(face) for face, _ in faces.values()))
    columns = range(board.layout.columns)
    heading = "".join(COLUMNS[column].center(width) for column in columns)
    console().print(Text(f"   {heading}", "dim"), soft_wrap=True)
    for row in range(board.layout.rows):
        line = Text.assemble((f"{row + 1:2} ", "dim"))
        for face, style in (faces[square_name(row, column)] for column in columns):
            room = width - cell_len(face)
            line.append(" " * (room - room // 2) + face + " " * (room // 2), style)
        console().print(line, soft_wrap=True)


def _faces(board: Board, marked: Move | None) -> dict[str, tuple[str, str]]:
    """The text and style of every square."""
    layout, faces = board.layout, {}
    for i, premium in enumerate(map(str, layout._premiums)):
        square = square_name(*divmod(i, layout.columns))
        face = "*" if square == layout.start else premium
        faces[square] = face, _EMPTY_STYLES.get(premium, "dim")
    fresh = marked.placed if marked else ()
    for tile in (*board.placed, *fresh):
        face = board.lexicon.tiles.lower(tile.tile) if tile.blank else tile.tile
        ink, paper = "magenta" if tile.blank else "black", "green1" if tile in fresh else "wheat1"
        faces[tile.square] = f"({face})" if tile in fresh else face, f"bold {ink} on {paper}"
    return faces
