#!/usr/bin/env python3
"""Fits the bundled tables of winning chances by self-play, or checks them on other games.

Run it with the checkout's own Python. docs/advice.md has the commands and their results.
"""

import argparse
from collections import defaultdict
from statistics import fmean

import dawg_solver
from dawg_solver.board import Board, Leaves
from dawg_solver.board.analysis import win_chance
from dawg_solver.formats.atomic import write_atomically

FITTING_SEED, CHECKING_SEED = 1, 2
STAGES = {"1 to 14": range(1, 15), "15 to 49": range(15, 50), "50 or more": range(50, 10**6)}


def play(name: str, words: str, games: int, seed: int) -> list[win_chance.Turn]:
    tiles = dawg_solver.TileSet.load(name)
    lexicon = dawg_solver.Lexicon.from_words(dawg_solver.load(words), tiles)
    board = Board(lexicon, layout=win_chance.BUNDLED[name])
    return win_chance.self_play_turns(board, Leaves.load(name), range(games), seed)[1]


def fit(name: str, words: str, games: int) -> None:
    rows = win_chance.fit_rows(play(name, words, games, FITTING_SEED))
    write_atomically(win_chance.bundled_path(name), win_chance.to_csv(rows).encode())


def check(name: str, words: str, games: int) -> None:
    """Prints, for each tenth of the chance and each stage, what was foretold and what came."""
    table = win_chance.bundled_table(name)
    cells = defaultdict(list)
    for left, lead, final in play(name, words, games, CHECKING_SEED):
        chance, won = table.win_chance(left, lead), 0.5 if final == 0 else final > 0
        stage = next(stage for stage, sizes in STAGES.items() if left in sizes)
        cells[min(int(10 * chance), 9), stage].append((chance, won))
    print("| chance |", " | ".join(f"bag of {stage}" for stage in STAGES), "|")
    print("| --- " * (1 + len(STAGES)) + "|")
    for tenth in range(10):
        row = [summary(cells[tenth, stage]) for stage in STAGES]
        print(f"| {10 * tenth} to {10 * tenth + 10}% |", " | ".join(row), "|")
    print(f"\n{sum(map(len, cells.values())):,} turns; the smallest cell has", end=" ")
    print(f"{min(map(len, cells.values())):,}")


def summary(turns: list[tuple[float, float]]) -> str:
    return " / ".join(f"{100 * fmean(column):.1f}" for column in zip(*turns, strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["fit", "check"])
    parser.add_argument("tiles", choices=win_chance.BUNDLED)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--lexicon", default="english")
    options = parser.parse_args()
    {"fit": fit, "check": check}[options.job](options.tiles, options.lexicon, options.games)
