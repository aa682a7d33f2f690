"""A match: many games between the same players, summed up with standard errors."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from math import sqrt
from typing import Any

from dawg_solver._core.base.options import count_option
from dawg_solver.board.analysis.self_play import count_threads
from dawg_solver.board.play.game import Game
from dawg_solver.board.play.players import name_of
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import LayoutSource
from dawg_solver.board.rules.turns import Player
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles

_LARGEST_BATCH = 50  # deals that a worker plays before it reports
_Deal = list[tuple[int, ...]]  # for each game of one seed, the scores in the match's order


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """How one player did. Each `_error` is a standard error, or None after a single deal."""

    player: str
    wins: int
    ties: int
    win_rate: float  # from 0 to 1, with a tie as half a win
    win_rate_error: float | None
    mean_score: float
    mean_score_error: float | None
    mean_spread: float  # over the best of the other players
    mean_spread_error: float | None

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return asdict(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchResult:
    """A finished match, with a standing for each player in the order given."""

    seed: int  # of the first deal
    games: int
    pairs: bool
    standings: tuple[Standing, ...]

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return asdict(self) | {"standings": [standing.to_dict() for standing in self.standings]}


def play_match(
    lexicon: Lexicon,
    players: Sequence[Player],
    games: int,
    *,
    seed: int | None = None,
    pairs: bool = False,
    layout: LayoutSource | None = None,
    tiles: Tiles | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> MatchResult:
    """Play the seeds from `seed` upward, in `workers` processes (default: one for each core).

    With `pairs` each deal is played from every seat, which cancels much of the luck, and `games`
    is rounded up to whole deals. `progress(done, total)` is told of the games played. The result
    is the same for any number of workers.
    """
    players = tuple(players)
    first = Game(lexicon, map(name_of, players), seed=seed, layout=layout, tiles=tiles)
    seatings = len(players) if pairs else 1
    games = count_option("games", operator.index(games), 0, sys.maxsize, least=1)
    deals = -(-games // seatings)
    play = partial(_play_deals, first.board, players, seatings)
    tallies = [_Tally(seat, seatings) for seat in range(len(players))]
    workers = count_threads(workers, "workers")
    with closing(_in_batches(play, first.seed, deals, workers)) as batches:
        for batch in batches:
            for tally in tallies:
                tally.add(batch)
            if progress:
                progress(tallies[0].games, deals * seatings)
    standings = tuple(map(_Tally.standing, tallies, first.names))
    return MatchResult(
        seed=first.seed, games=deals * seatings, pairs=bool(pairs), standings=standings
    )


def _in_batches(
    play: Callable[[range], list[_Deal]], first: int, deals: int, workers: int
) -> Generator[list[_Deal], None, None]:
    """Batches are small in a short match, whose games may be slow, to keep every worker busy."""
    size, end = min(deals // (100 * workers) + 1, _LARGEST_BATCH), first + deals
    batches = (range(start, min(start + size, end)) for start in range(first, end, size))
    if min(workers, deals) == 1:
        return (play(seeds) for seeds in batches)
    from dawg_solver.board.play.workers import map_in_processes

    return map_in_processes(play, batches, min(workers, deals))


def _play_deals(
    board: Board, players: tuple[Player, ...], seatings: int, seeds: range
) -> list[_Deal]:
    def scores(seed: int, starter: int) -> tuple[int, ...]:
        seated = players[starter:] + players[:starter]
        by_seat = Game.on(board, map(name_of, seated), seed).play_out(seated).scores
        return by_seat[-starter:] + by_seat[:-starter]

    return [[scores(seed, starter) for starter in range(seatings)] for seed in seeds]


class _Mean:
    """The mean of whole numbers. Its sums are exact, so their order cannot matter."""

    def __init__(self, divisor: int) -> None:
        self.divisor = divisor
        self.count = self.total = self.squares = 0

    def add(self, sample: int) -> None:
        self.count += 1
        self.total += sample
        self.squares += sample * sample

    @property
    def value(self) -> float:
        return self.total / (self.count * self.divisor)

    @property
    def error(self) -> float | None:
        if self.count < 2:
            return None
        variance = (self.count * self.squares - self.total**2) / (self.count * (self.count - 1))
        return sqrt(variance / self.count) / self.divisor


class _Tally:
    """One player's sums. A deal is one sample, since the games of a pair share their luck."""

    def __init__(self, seat: int, seatings: int) -> None:
        self.seat = seat
        self.games = self.wins = self.ties = 0
        self.score, self.spread = _Mean(seatings), _Mean(seatings)
        self.half_wins = _Mean(2 * seatings)

    def add(self, deals: Iterable[_Deal]) -> None:
        seat = self.seat
        for deal in deals:
            spreads = [scores[seat] - max(scores[:seat] + scores[seat + 1 :]) for scores in deal]
            wins, ties = sum(spread > 0 for spread in spreads), spreads.count(0)
            self.games += len(deal)
            self.wins += wins
            self.ties += ties
            self.half_wins.add(2 * wins + ties)
            self.score.add(sum(scores[seat] for scores in deal))
            self.spread.add(sum(spreads))

    def standing(self, name: str) -> Standing:
        return Standing(
            player=name,
            wins=self.wins,
            ties=self.ties,
            win_rate=self.half_wins.value,
            win_rate_error=self.half_wins.error,
            mean_score=self.score.value,
            mean_score_error=self.score.error,
            mean_spread=self.spread.value,
            mean_spread_error=self.spread.error,
        )
