"""A position and its advice on a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from dawg_solver.board import Position, Ranking
from dawg_solver.cli.terminal import BOLD, DIM, YELLOW, flowed, print_block, width_of
from dawg_solver.cli.views.advice import (
    BRIEF_HEADINGS,
    HEADINGS,
    best_line,
    brief_row,
    doubt_of,
    shown_row,
    unseen_count,
    unseen_groups,
)
from dawg_solver.cli.views.drawing import PanelledBoard, table_lines
from dawg_solver.cli.views.words_screen import rack_lines
from dawg_solver.tiles import TileSet


def show_advice(position: Position, ranking: Ranking) -> None:
    """The advice stands beside the board if it fits there, and so do the unseen tiles."""
    tiles, marked = position.board.lexicon.tiles, ranking.advice[0].move
    rack = rack_line(tiles, position.racks[0])
    score = f"; score {' to '.join(map(str, position.scores))}" * any(position.scores)
    tables = _tables(tiles, ranking)
    for table in tables:
        board = PanelledBoard(position.board, marked, max(map(width_of, table)))
        if board.has_room:
            panel = [*table, *unseen_lines(position, board.panel_width, score)]
            if len(panel) <= len(board.lines):
                lines = [*board.beside(panel), rack]
            else:
                lines = [*board.beside(table), rack, *unseen_lines(position, 0, score)]
            break
    else:
        board = PanelledBoard(position.board, marked)
        lines = [*board.beside(unseen_lines(position, board.panel_width, score)), rack, *tables[0]]
    if ranking.line:
        lines += flowed(f"best line: {best_line(ranking)}")
    if doubt := doubt_of(ranking):
        lines += flowed(doubt, YELLOW)
    print_block(lines)


def _tables(tiles: TileSet, ranking: Ranking) -> list[list[str]]:
    """The forms that the advice can take, the fullest first."""
    rows = [shown_row(tiles, ranking, advice) for advice in ranking.advice]
    tables = [table_lines(HEADINGS[ranking.basis], rows)]
    if ranking.basis == "simulation":
        tables.append(table_lines(BRIEF_HEADINGS, [brief_row(tiles, a) for a in ranking.advice]))
    else:
        tables.append(table_lines(("move", "pts", *HEADINGS[ranking.basis][2:]), rows))
    return tables


def rack_line(tiles: TileSet, rack: str | Sequence[str]) -> str:
    """A rack, in line with the squares above it."""
    return "\n".join(rack_lines(tiles, tiles.split(rack), "   "))


def unseen_lines(position: Position, room: int, score: str = "") -> list[str]:
    """The tiles that the side to move cannot see, and how many are vowels."""
    tiles, unseen = position.board.lexicon.tiles, position.unseen
    vowels = sum(map(unseen.count, tiles.vowels))
    kinds = f"vowels {vowels}, consonants {len(unseen) - vowels - unseen.count('?')}"
    lines = flowed(unseen_count(position) + score, BOLD, room)
    lines += flowed(unseen_groups(position), "", room)
    return lines + flowed(kinds, DIM, room) * bool(tiles.vowels and position.bag_size)
