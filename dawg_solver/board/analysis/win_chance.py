"""The chance of winning, by the lead and the tiles left in the bag, fitted by self-play.

A lead is the spread of the side to move plus the value of its last leave, less the opponent's.
Players who go by equity take no notice of it. So the table need only hold how far the spread
swings in the rest of a game, and a lead wins whenever the swing does not undo it.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache, lru_cache, partial
from math import exp, fsum, inf
from time import monotonic
from typing import TypeAlias

from dawg_solver._core.analysis.playouts import Recording, Stop, Swings
from dawg_solver.board.analysis.leaves import Leaves, bundled_for
from dawg_solver.board.analysis.self_play import in_batches, playouts_of, seed_bits
from dawg_solver.board.rules.board import Board, empty_board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.files import DATA
from dawg_solver.files.text import read_text

Turn: TypeAlias = tuple[int, float, float]  # the bag's size, the mover's lead and final spread

BUNDLED = {"english": "standard", "super": "super", "wwf": "wwf"}  # tiles, and their layout
_STEP = 0.5  # between quantiles, in log-odds
_QUANTILES = [1 / (1 + exp(-_STEP * knot)) for knot in range(-12, 13)]
_LEAST_SAMPLES = 1000  # for a row, which borrows from its neighbours until it has them
_MOST_ROWS = 1000
_GAMES_ON_DEMAND = 400


def self_play_turns(
    board: Board, leaves: Leaves, deals: range, seed: int, seconds: float = inf
) -> tuple[int, list[Turn]]:
    """Play games from this board. Gives the next deal, and each turn that had tiles in the bag."""
    play, deadline = partial(_record_games, board, leaves, seed_bits(seed)), monotonic() + seconds
    turns = []
    with closing(in_batches(play, deals)) as batches:
        for batch, more in batches:
            turns += more
            if monotonic() >= deadline:
                return batch.stop, turns
    return deals.stop, turns


def _record_games(
    board: Board, leaves: Leaves, seed: int, deals: range, stop: Stop | None
) -> list[Turn]:
    recording = playouts_of(Recording, board, leaves.compiled, stop)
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
    for distance in range(1, max(swings, default=0)):
        if distance > left // 10 and len(near) >= _LEAST_SAMPLES:
            break
        near += [*swings.get(left - distance, ()), *swings.get(left + distance, ())]
    return near


def to_csv(rows: Sequence[Sequence[float]]) -> str:
    header = ["bag", "mean", *(f"{share:.2%}" for share in _QUANTILES)]
    lines = [[str(left), *(f"{cell:.1f}" for cell in row)] for left, row in enumerate(rows, 1)]
    return "".join(",".join(line) + "\n" for line in [header, *lines])


def bundled_path(name: str) -> str:
    return os.path.join(DATA, "win_chances", f"{name}.csv")


@cache
def bundled_table(name: str) -> Swings:
    _, *lines = read_text(bundled_path(name)).splitlines()
    return Swings([[float(cell) for cell in line.split(",")[1:]] for line in lines], _STEP)


def table_for(board: Board, leaves: Leaves, seconds: float = inf) -> Swings:
    """The bundled table for these tiles and this layout, or else one that is fitted now.

    A fit that `seconds` cut short is rougher, and the next call goes on with it.
    """
    lexicon, tiles, layout = board.lexicon, board.lexicon.tiles, board.layout
    if (name := bundled_for(tiles)) and Layout.load(BUNDLED[name]) == layout:
        return bundled_table(name)
    fit = _fit_so_far(lexicon, tiles, layout, leaves)
    games, turns, table = fit[0]
    if table is None or games < _GAMES_ON_DEMAND:
        deals = range(games, _GAMES_ON_DEMAND)
        games, more = self_play_turns(empty_board(lexicon, layout), leaves, deals, 1, seconds)
        table = Swings(fit_rows(turns + more), _STEP)
        fit[0] = games, turns + more, table
    return table


@lru_cache(4)
def _fit_so_far(*game: object) -> list[tuple[int, list[Turn], Swings | None]]:
    """The tiles are part of the key, since lexicons with the same words are equal."""
    return [(0, [], None)]
