"""Advice as lines for a pipe, as JSON, or beside the board on a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from dawg_solver.board import Advice, Board, Position, Ranking
from dawg_solver.board.analysis.leaves import leaves_for
from dawg_solver.board.analysis.pre_endgame import SolvedAdvice
from dawg_solver.cli.streams import as_flags, print_lines
from dawg_solver.cli.terminal import BOLD, DIM, YELLOW, flowed, width_of
from dawg_solver.cli.views.board import PanelledBoard, table_lines
from dawg_solver.cli.views.words_screen import rack_lines
from dawg_solver.errors import LeavesError
from dawg_solver.tiles import TileSet

HEADINGS = {
    "equity": ("move", "score", "leave", "equity"),
    "endgame": ("move", "score", "leave", "value"),
    "pre-endgame": ("move", "score", "leave", "wins", "spread"),
    "simulation": ("move", "score", "leave", "equity", "wins", "spread"),
}
_ERRORS = ("win_chance_error", "mean_spread_error")
BRIEF_HEADINGS = ("move", "pts", "leave", "win %", "spread")  # of a simulation beside a board


def advice_record(position: Position, rack: str, ranking: Ranking) -> dict[str, object]:
    unseen = position.board.lexicon.tiles.join(position.unseen)
    record = {"rack": rack, "unseen": unseen, "bag_size": position.bag_size} | ranking.to_dict()
    return record | {"notes": list(map(as_flags, ranking.notes))}


def piped_row(tiles: TileSet, ranking: Ranking, advice: Advice) -> list[object]:
    worth = f"{advice.equity:.0f}" if ranking.basis == "endgame" else f"{advice.equity:.3f}"
    row = [str(advice), advice.score, tiles.join(advice.leave), worth]
    if advice.win_chance is not None:
        error, spread_error = map(ranking.fields_of(advice).get, _ERRORS)
        row += [f"{advice.win_chance:.4f}", f"{error:.4f}", f"{advice.mean_spread:.2f}"]
        row.append("nan" if spread_error is None else f"{spread_error:.2f}")
    return row


def shown_row(tiles: TileSet, ranking: Ranking, advice: Advice) -> list[str]:
    """The cells under `HEADINGS`."""
    row = [str(advice), str(advice.score), tiles.join(advice.leave)]
    if ranking.basis == "endgame":
        return [*row, endgame_value(ranking, advice)]
    if isinstance(advice, SolvedAdvice):
        return [*row, *solved_figures(advice)]
    row.append(f"{advice.equity:.1f}")
    if advice.win_chance is not None:
        row.append(f"{_estimated_chance(advice):.1%} ± {100 * (advice.win_chance_error or 0):.1f}")
        row.append(f"{advice.mean_spread:+.1f} ± {advice.mean_spread_error:.1f}")
    return row


def brief_row(tiles: TileSet, advice: Advice) -> list[str]:
    """The cells under `BRIEF_HEADINGS`."""
    wins = f"{100 * _estimated_chance(advice):.1f} ± {100 * (advice.win_chance_error or 0):.1f}"
    leave, spread = tiles.join(advice.leave), f"{advice.mean_spread:+.1f}"
    return [str(advice), str(advice.score), leave, wins, spread]


def _estimated_chance(advice: Advice) -> float:
    """Rounding must not make it look certain."""
    return min(max(advice.win_chance or 0, 0.001), 0.999)


def endgame_value(ranking: Ranking, advice: Advice) -> str:
    """An estimate is marked with a ~."""
    return f"{'~' * (advice in ranking.estimated)}{advice.equity:+.0f}"


def solved_figures(advice: SolvedAdvice) -> tuple[str, str]:
    """The chance of winning and the spread, each with a ~ unless it is proven."""
    decided = bool(advice.draws) and all(draw.proven for draw in advice.draws)
    wins = f"{advice.win_chance:.1%}" if decided else f"~{_estimated_chance(advice):.1%}"
    return wins, f"{'~' * (not advice.exact)}{advice.mean_spread:+.1f}"


def draws_line(tiles: TileSet, advice: SolvedAdvice) -> str:
    """What each draw leads to."""
    groups: dict[str, list[str]] = {"win": [], "tie": [], "loss": []}
    for draw in advice.draws:
        groups[draw.result].append("~" * (not draw.proven) + tiles.join(draw.tiles))
    told = (f"a {result} with {' '.join(draws)}" for result, draws in groups.items() if draws)
    return f"{advice} is {', '.join(told)} in the bag"


def remarks_on(ranking: Ranking) -> Iterator[str]:
    """Where the included plays stand, and all that is assumed or in doubt."""
    for advice, place in zip(ranking.included, ranking.places, strict=True):
        among = " of those simulated" * (ranking.basis == "simulation")
        unplaced = "not among the best, and the moves between were not ranked"
        yield f"{advice} is {f'number {place}{among}' if place else unplaced}"
    yield from map(as_flags, ranking.notes)
    if doubt := doubt_of(ranking):
        yield doubt


def doubt_of(ranking: Ranking) -> str | None:
    """What an endgame's search left unproven."""
    if ranking.exact is False and ranking.basis == "pre-endgame":
        share = f"{len(ranking.estimated)} of {len(ranking.advice)} are estimates"
        return f"not exact: {share}, and a play that is not solved may be better; see --seconds"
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
    for advice in dict.fromkeys([ranking.advice[0], *ranking.included]):
        if isinstance(advice, SolvedAdvice) and advice.draws:
            lines += flowed(draws_line(tiles, advice))
    for remark in remarks_on(ranking):
        lines += flowed(remark, YELLOW)
    print_lines(lines)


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
