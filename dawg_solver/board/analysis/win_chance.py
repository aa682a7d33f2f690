"""The chance of winning, by the lead and the tiles left in the bag, fitted by self-play.

A lead is the spread of the side to move plus the value of its last leave, less the opponent's.
Players who go by equity take no notice of it. So the table need only hold how far the spread
swings in the rest of a game, and a lead wins whenever the swing does not undo it.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, lru_cache, partial
from math import exp, fsum
from typing import TypeAlias

from dawg_solver._core.analysis.playouts import Recording, Stop, Swings
from dawg_solver.board.analysis.leaves import Leaves
from dawg_solver.board.analysis.self_play import in_batches, playouts_of
from dawg_solver.board.analysis.threads import seed_bits
from dawg_solver.board.rules.board import Board, empty_board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.formats import DATA
from dawg_solver.formats.text import read_text
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import TileSet

Turn: TypeAlias = tuple[int, float, float]  # the bag's size, the mover's lead and final spread

BUNDLED = {"english": "standard", "super": "super", "wwf": "wwf"}  # tiles, and their layout
_STEP = 0.5  # between quantiles, in log-odds
_QUANTILES = [1 / (1 + exp(-_STEP * knot)) for knot in range(-12, 13)]
_LEAST_SAMPLES = 1000  # for a row, which borrows from its neighbours until it has them
_MOST_ROWS = 1000
_GAMES_ON_DEMAND = 400


def self_play_turns(board: Board, leaves: Leaves, games: int, seed: int) -> Iterator[Turn]:
    """Every turn with tiles in the bag, from games that start on this board."""
    play = partial(_record_games, board, leaves, seed_bits(seed))
    with closing(in_batches(play, range(games), None)) as batches:
        for _, turns in batches:
            yield from turns


def _record_games(
    board: Board, leaves: Leaves, seed: int, deals: range, stop: Stop | None
) -> list[Turn]:
    recording = playouts_of(Recording, board, leaves._compiled, stop or Stop())
    return [turn for deal in deals for turn in recording.record_game(seed, deal)]


def fit_rows(turns: Iterable[Turn]) -> list[list[float]]:
    """For each size of the bag from 1, the mean swing and then its quantiles."""
    swings: dict[int, list[float]] = defaultdict(list)
    for left, lead, final in turns:
        swings[min(left, _MOST_ROWS)].append(final - lead)
    rows = []
    for left in range(1, max(swings, default=1) + 1):
        near = sorted(_near(swings, left)) or [0.0]
        quantiles = [near[int(share * len(near))] for share in _QUANTILES]
        rows.append([fsum(near) / len(near), *quantiles])
    return rows


def _near(swings: dict[int, list[float]], left: int) -> list[float]:
    """Near the end each tile matters, since it decides who goes out. Earlier rows are alike."""
    near = list(swings.get(left, ()))
    for distance in range(1, _MOST_ROWS):
        if distance > left // 10 and len(near) >= _LEAST_SAMPLES:
            break
        near += [*swings.get(left - distance, ()), *swings.get(left + distance, ())]
    return near


def table_of(rows: Sequence[Sequence[float]]) -> Swings:
    return Swings(rows, _STEP)


def to_csv(rows: Sequence[Sequence[float]]) -> str:
    header = ["bag", "mean", *(f"{share:.2%}" for share in _QUANTILES)]
    lines = [[str(left), *(f"{cell:.1f}" for cell in row)] for left, row in enumerate(rows, 1)]
    return "".join(",".join(line) + "\n" for line in [header, *lines])


def bundled_path(name: str) -> str:
    return os.path.join(DATA, "win_chances", f"{name}.csv")


@cache
def bundled_table(name: str) -> Swings:
    _, *lines = read_text(bundled_path(name)).splitlines()
    return table_of([[float(cell) for cell in line.split(",")[1:]] for line in lines])


def table_for(board: Board, leaves: Leaves) -> Swings:
    """The bundled table for these tiles and this layout, or else one that is fitted now."""
    tiles = board.lexicon.tiles
    for name, layout in BUNDLED.items():
        own = TileSet.load(name)
        if (own.rows, own.blanks, Layout.load(layout)) == (
            tiles.rows,
            tiles.blanks,
            board.layout,
        ):
            return bundled_table(name)
    return _fitted_table(board.lexicon, tiles, board.layout, leaves)


@lru_cache(4)
def _fitted_table(lexicon: Lexicon, tiles: TileSet, layout: Layout, leaves: Leaves) -> Swings:
    """`tiles` is part of the key, since lexicons with the same words are equal."""
    turns = self_play_turns(empty_board(lexicon, layout), leaves, _GAMES_ON_DEMAND, seed=1)
    return table_of(fit_rows(turns))
