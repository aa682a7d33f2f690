"""Advice as the commands word it."""

from __future__ import annotations

from collections import Counter

from dawg_solver.board import Advice, Board, Position, Ranking
from dawg_solver.board.analysis.leaves import leaves_for
from dawg_solver.errors import LeavesError
from dawg_solver.tiles import TileSet

HEADINGS = {
    "equity": ("move", "score", "leave", "equity"),
    "endgame": ("move", "score", "leave", "value"),
    "simulation": ("move", "score", "leave", "equity", "wins", "spread"),
}
BRIEF_HEADINGS = ("move", "pts", "leave", "win %", "spread")  # of a simulation beside a board


def piped_row(tiles: TileSet, ranking: Ranking, advice: Advice) -> list[object]:
    worth = f"{advice.equity:.0f}" if ranking.basis == "endgame" else f"{advice.equity:.3f}"
    row = [str(advice), advice.score, tiles.join(advice.leave), worth]
    if ranking.basis == "simulation":
        row += [f"{advice.win_chance:.4f}", f"{advice.win_chance_error:.4f}"]
        row += [f"{advice.mean_spread:.2f}", f"{advice.mean_spread_error:.2f}"]
    return row


def shown_row(tiles: TileSet, ranking: Ranking, advice: Advice) -> list[str]:
    """The cells under `HEADINGS`."""
    row = [str(advice), str(advice.score), tiles.join(advice.leave)]
    if ranking.basis == "endgame":
        return [*row, endgame_value(ranking, advice)]
    row.append(f"{advice.equity:.1f}")
    if advice.win_chance is not None:
        row.append(f"{advice.win_chance:.1%} ± {100 * (advice.win_chance_error or 0):.1f}")
        row.append(f"{advice.mean_spread:+.1f} ± {advice.mean_spread_error:.1f}")
    return row


def brief_row(tiles: TileSet, advice: Advice) -> list[str]:
    """The cells under `BRIEF_HEADINGS`."""
    wins = f"{100 * (advice.win_chance or 0):.1f} ± {100 * (advice.win_chance_error or 0):.1f}"
    leave, spread = tiles.join(advice.leave), f"{advice.mean_spread:+.1f}"
    return [str(advice), str(advice.score), leave, wins, spread]


def endgame_value(ranking: Ranking, advice: Advice) -> str:
    """An estimate is marked with a ~."""
    return f"{'~' * (advice in ranking.estimated)}{advice.equity:+.0f}"


def doubt_of(ranking: Ranking) -> str | None:
    """What an endgame's search left unproven."""
    if ranking.exact is False:
        return "not exact: time ran out, so this is the best found so far; see --seconds"
    if count := len(ranking.estimated):
        return f"the best move is proven; time ran out for the values of {count} below it"
    return None


def best_line(ranking: Ranking) -> str:
    """How an endgame goes on."""
    return ", ".join(f"{move} {move.score}" if move else "pass" for move in ranking.line)


def why_by_score(board: Board) -> str:
    """Why moves on this board have no equity, and the cure."""
    try:
        leaves_for(None, board.lexicon.tiles, board.layout)
    except LeavesError as error:
        return f"moves are ranked by score alone: {error}"
    return "moves are ranked by score alone"


def unseen_count(position: Position) -> str:
    return f"{len(position.unseen)} unseen, {position.bag_size} in the bag"


def unseen_groups(position: Position) -> str:
    """The tiles that the side to move cannot see, with like tiles together."""
    return " ".join(
        tile * count if len(tile) == 1 else " ".join([f"[{tile}]"] * count)
        for tile, count in Counter(position.unseen).items()
    )
