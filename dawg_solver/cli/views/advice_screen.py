"""A position and its advice on a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from dawg_solver.board import Position, Ranking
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
from dawg_solver.cli.views.drawing import PanelledBoard, show_lines, table_lines, wrapped
from dawg_solver.cli.views.terminal import console, rack_text
from dawg_solver.tiles import TileSet


def show_advice(position: Position, ranking: Ranking) -> None:
    """The advice stands beside the board if it fits there, and so do the unseen tiles."""
    tiles, marked = position.board.lexicon.tiles, ranking.advice[0].move
    rack, facts = rack_line(tiles, position.racks[0]), unseen_lines(position)
    if any(position.scores):
        facts[0].append(f"; score {' to '.join(map(str, position.scores))}")
    tables = _tables(tiles, ranking)
    for table in tables:
        board = PanelledBoard(position.board, marked, max(line.cell_len for line in table))
        if board.has_room:
            panel = [*table, *wrapped(facts, board.panel_width)]
            if len(panel) <= len(board.lines):
                lines = [*board.beside(panel), rack]
            else:
                lines = [*board.beside(table), rack, *wrapped(facts, console().width)]
            break
    else:
        board = PanelledBoard(position.board, marked)
        lines = [*board.beside(wrapped(facts, board.panel_width)), rack, *tables[0]]
    show_lines([*lines, *wrapped(_endgame_lines(ranking), console().width)])


def _tables(tiles: TileSet, ranking: Ranking) -> list[list[Text]]:
    """The forms that the advice can take, the fullest first."""
    rows = [shown_row(tiles, ranking, advice) for advice in ranking.advice]
    tables = [table_lines(HEADINGS[ranking.basis], rows)]
    if ranking.basis == "simulation":
        tables.append(table_lines(BRIEF_HEADINGS, [brief_row(tiles, a) for a in ranking.advice]))
    else:
        tables.append(table_lines(("move", "pts", *HEADINGS[ranking.basis][2:]), rows))
    return tables


def rack_line(tiles: TileSet, rack: str | Sequence[str]) -> Text:
    """A rack, in line with the squares above it."""
    return Text("   ") + rack_text(tiles, rack)


def unseen_lines(position: Position) -> list[Text]:
    """The tiles that the side to move cannot see, and how many are vowels."""
    tiles, unseen = position.board.lexicon.tiles, position.unseen
    vowels = sum(map(unseen.count, tiles.vowels))
    kinds = f"vowels {vowels}, consonants {len(unseen) - vowels - unseen.count('?')}"
    lines = [Text(unseen_count(position), "bold"), Text(unseen_groups(position))]
    return lines + [Text(kinds, "dim")] * bool(tiles.vowels and position.bag_size)


def _endgame_lines(ranking: Ranking) -> list[Text]:
    lines = [Text.assemble(("best line: ", "bold"), best_line(ranking))] if ranking.line else []
    return lines + ([Text(doubt, "yellow")] if (doubt := doubt_of(ranking)) else [])
