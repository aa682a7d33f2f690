"""Advice as the commands word it."""

from __future__ import annotations

from dawg_solver.board import Advice, Ranking
from dawg_solver.tiles import TileSet

HEADINGS = {
    "equity": ("move", "score", "leave", "equity"),
    "score": ("move", "score", "leave"),
    "endgame": ("move", "score", "leave", "value"),
    "simulation": ("move", "score", "leave", "equity", "wins", "spread"),
}


def name_of_choice(tiles: TileSet, advice: Advice) -> str:
    """`8D WORD`, `swap ABC` or `pass`, as a player would type it."""
    return f"swap {tiles.join(advice.exchange)}" if advice.exchange else str(advice)


def piped_row(tiles: TileSet, ranking: Ranking, advice: Advice) -> list[object]:
    worth = f"{advice.equity:.0f}" if ranking.basis == "endgame" else f"{advice.equity:.3f}"
    row = [name_of_choice(tiles, advice), advice.score, tiles.join(advice.leave), worth]
    if ranking.basis == "simulation":
        row += [f"{advice.win_chance:.4f}", f"{advice.win_chance_error:.4f}"]
        row += [f"{advice.mean_spread:.2f}", f"{advice.mean_spread_error:.2f}"]
    return row


def shown_row(tiles: TileSet, ranking: Ranking, advice: Advice) -> list[str]:
    """The cells under `HEADINGS`."""
    row = [name_of_choice(tiles, advice), str(advice.score), tiles.join(advice.leave)]
    if ranking.basis == "endgame":
        return [*row, f"{advice.equity:+.0f}"]
    if ranking.basis != "score":
        row.append(f"{advice.equity:.1f}")
    if advice.win_chance is not None:
        row.append(f"{advice.win_chance:.1%} ± {100 * (advice.win_chance_error or 0):.1f}")
        row.append(f"{advice.mean_spread:+.1f} ± {advice.mean_spread_error:.1f}")
    return row


def best_line(ranking: Ranking) -> str:
    """How an endgame goes on."""
    return ", ".join(f"{move} {move.score}" if move else "pass" for move in ranking.line)


def no_leaves(tiles: TileSet) -> str:
    """Why moves are ranked by their score, and the cure."""
    return (
        f"the {tiles.name} tiles have no leave values, so moves are ranked by score; "
        "make some with: dawg-solver leaves --train -o FILE, then give --leaves FILE"
    )
