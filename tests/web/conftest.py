import pytest
from serving import Served

from dawg_solver.board import Game, GreedyPlayer


@pytest.fixture(scope="package")
def server():
    pytest.importorskip("fastapi", reason="the extra web is not installed")
    with Served("--lexicon", "english") as served:
        yield served


@pytest.fixture(scope="package")
def nearly_over(english):
    """The record of a game whose bag has just been emptied."""
    game = Game(english, ["ann", "bo"], seed=4)
    while game.bag_size:
        game.take_turn(GreedyPlayer().choose(game.situation))
    return game.to_gcg()
