#!/usr/bin/env python3
"""Plays two experts with different leave values against each other, in paired games.

Run it with the checkout's own Python. docs/advice.md has the command and its result.
"""

import argparse

import dawg_solver
from dawg_solver.board import ExpertPlayer, play_match

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("leaves", nargs=2, metavar="NAME_OR_FILE")
    parser.add_argument("--lexicon", default="english")
    parser.add_argument("--games", type=int, default=20_000)
    options = parser.parse_args()
    lexicon, players = dawg_solver.load(options.lexicon), list(map(ExpertPlayer, options.leaves))
    first, _ = play_match(lexicon, players, options.games, seed=1, pairs=True).standings
    print(f"mean spread {first.mean_spread:+.1f} ± {first.mean_spread_error or 0:.1f}", end="\t")
    print(f"win rate {first.win_rate:.1%} ± {100 * (first.win_rate_error or 0):.1f}")
