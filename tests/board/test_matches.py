"""Matches of many games."""

import json
import multiprocessing
from math import sqrt
from statistics import mean, stdev

import pytest
from questions import Cheat

from dawg_solver.board import CasualPlayer, GreedyPlayer, play_game, play_match
from dawg_solver.errors import LimitError, MoveError

GREEDY, CASUAL = GreedyPlayer(), CasualPlayer(tries=3)


def test_pairs_are_summed_up_deal_by_deal(english):
    spreads = []
    for seed in (5, 6, 7):
        first, second = play_game(english, [CASUAL, GREEDY], seed).scores
        third, fourth = play_game(english, [GREEDY, CASUAL], seed).scores
        spreads.append((first - second + fourth - third) / 2)
    match = play_match(english, [CASUAL, GREEDY], 5, seed=5, pairs=True, workers=1)
    casual, greedy = match.standings
    assert (match.games, greedy.player, greedy.wins, greedy.win_rate) == (6, "greedy", 6, 1)
    assert casual.mean_spread == -greedy.mean_spread == pytest.approx(mean(spreads))
    assert casual.mean_spread_error == pytest.approx(stdev(spreads) / sqrt(3))
    assert json.loads(json.dumps(match.to_dict())) == match.to_dict()


def test_equals_share_the_pairs_in_every_seat(english):
    match = play_match(english, [GREEDY] * 3, 3, seed=1, pairs=True)
    assert {(s.wins, s.mean_score_error) for s in match.standings} == {(1, None)}
    assert len({standing.mean_score for standing in match.standings}) == 1


def test_any_number_of_workers_gives_the_same_result(english):
    told = []
    alone = play_match(english, [GREEDY, GREEDY], 20, seed=1, workers=1)
    shared = play_match(
        english, [GREEDY, GREEDY], 20, seed=1, workers=2, progress=lambda *done: told.append(done)
    )
    assert (shared, told[-1]) == (alone, (20, 20))


def test_a_failure_ends_the_workers_at_once(english):
    def interrupt(done, total):
        raise KeyboardInterrupt

    before = multiprocessing.active_children()
    with pytest.raises(KeyboardInterrupt):
        play_match(english, [GREEDY, GREEDY], 10**15, workers=2, progress=interrupt)
    with pytest.raises(MoveError):
        play_match(english, [Cheat(), GREEDY], 10**15, workers=2)
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize(("games", "workers"), [(0, 1), (1, 0), (1, 10**6)])
def test_limits(english, games, workers):
    with pytest.raises(LimitError):
        play_match(english, [GREEDY, GREEDY], games, workers=workers)
