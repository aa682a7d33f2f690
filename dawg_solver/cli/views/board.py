"""Boards and moves as the commands show them."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from dawg_solver.board import Board, Move
from dawg_solver.board.rules.squares import COLUMNS
from dawg_solver.cli.streams import print_lines, printable
from dawg_solver.cli.views.drawing import board_lines, table_lines
from dawg_solver.cli.views.words_screen import rack_lines
from dawg_solver.tiles import TileSet


def move_fields(move: Move | None) -> dict[str, Any] | None:
    """A move as JSON."""
    if move is None:
        return None
    fields = {"square": move.square, "word": move.word, "score": move.score}
    return fields | {"bingo": move.is_bingo, "placed": [asdict(tile) for tile in move.placed]}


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
