"""How the expert and the master choose."""

import pickle
from dataclasses import replace

import pytest

from dawg_solver.board import (
    ExpertPlayer,
    Game,
    GreedyPlayer,
    MasterPlayer,
    play_game,
    play_match,
)
from dawg_solver.errors import LimitError


def game_until(lexicon, bag_size, names=("a", "b"), seed=1):
    game = Game(lexicon, names, seed=seed)
    while game.bag_size > bag_size:
        game.take_turn(ExpertPlayer().choose(game.situation))
    return game


def test_the_expert_takes_the_advice_on_every_turn(english):
    game = Game(english, seed=3)
    while not game.is_over:
        (best,) = game.position.advise(top=1)
        turn = game.take_turn(ExpertPlayer().choose(game.situation))
        assert (turn.move, turn.exchanged) == (best.move, best.exchange)
    assert play_game(english, [ExpertPlayer()] * 2, 3).turns == game.turns


def test_the_expert_beats_the_highest_score(english):
    match = play_match(
        english, [ExpertPlayer(), GreedyPlayer()], 120, seed=1, pairs=True, workers=1
    )
    assert match.standings[0].mean_spread > 15


def test_a_seed_gives_the_master_one_game_on_any_number_of_threads(english):
    master = MasterPlayer(iterations=4)
    other = pickle.loads(pickle.dumps(replace(master, threads=3)))
    first, second = (play_game(english, [each, ExpertPlayer()], 5) for each in (master, other))
    assert first == second
    assert first.turns != play_game(english, [ExpertPlayer()] * 2, 5).turns


def test_the_master_plays_an_endgame_at_its_value(english):
    game = game_until(english, 0, seed=2)
    game.take_turn(ExpertPlayer().choose(game.situation))
    move = MasterPlayer().choose(game.situation).move
    assert game.position.solve(first=move).value == game.position.solve().value


def test_against_several_the_master_plays_as_the_expert(english):
    situation = game_until(english, 50, ("a", "b", "c")).situation
    assert MasterPlayer().choose(situation) == ExpertPlayer().choose(situation)


def test_a_simulation_never_looks_at_the_other_rack(english):
    position = game_until(english, 30).position
    hidden = replace(position, racks=(position.racks[0], ""))
    assert position.simulate(iterations=9, seed=1) == hidden.simulate(iterations=9, seed=1)


@pytest.mark.parametrize("iterations", [0, 10**7])
def test_a_budget_out_of_range_is_refused(iterations):
    with pytest.raises(LimitError, match="iterations"):
        MasterPlayer(iterations=iterations)
