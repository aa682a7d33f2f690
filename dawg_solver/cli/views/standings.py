"""The result of a match."""

from __future__ import annotations

import sys

from dawg_solver.board import MatchResult, Standing
from dawg_solver.cli.streams import print_json, remark
from dawg_solver.cli.views.board import show_table
from dawg_solver.errors import counted


def show_standings(match: MatchResult, json: bool) -> None:
    """A pipe gets the errors only for pairs, so that a plain match has the fields it always had."""
    if json:
        about = {"games": match.games, "seed": match.seed, "pairs": match.pairs}
        for standing in match.standings:
            print_json(standing.to_dict() | about)
    elif sys.stdout.isatty():
        headings = ("player", "wins", "ties", "win rate", "mean score", "mean spread")
        show_table(headings, ([s.player, s.wins, s.ties, *_means(s)] for s in match.standings))
        print(f"{_summary(match)}; ± is the standard error")
    else:
        show_table((), (_piped_row(standing, match.pairs) for standing in match.standings))
        if not match.pairs:
            remark(*(_sentence(standing) for standing in match.standings))


def _summary(match: MatchResult) -> str:
    return f"{counted(match.games, 'game')}{' in pairs' * match.pairs} from seed {match.seed}"


def _piped_row(standing: Standing, with_errors: bool) -> list[str]:
    row = [standing.player, f"wins {standing.wins}", f"ties {standing.ties}"]
    row.append(f"mean score {standing.mean_score:.1f}")
    rate, _, spread = _means(standing)
    return row + [f"mean spread {spread}", f"win rate {rate}"] * with_errors


def _sentence(standing: Standing) -> str:
    rate, _, spread = _means(standing)
    return f"{standing.player}: mean spread {spread}, win rate {rate}"


def _means(standing: Standing) -> tuple[str, str, str]:
    return (
        f"{standing.win_rate:.1%}{_error(standing.win_rate_error, 100)}",
        f"{standing.mean_score:.1f}{_error(standing.mean_score_error)}",
        f"{standing.mean_spread:+.1f}{_error(standing.mean_spread_error)}",
    )


def _error(error: float | None, scale: int = 1) -> str:
    return "" if error is None else f" ± {error * scale:.1f}"
