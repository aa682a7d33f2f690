"""A mistaken argument is named at once, and never answered as if it meant something."""

import pytest

from dawg_solver.board import (
    Board,
    Game,
    MasterPlayer,
    Position,
    rank_moves,
    read_gcg,
    review_game,
)
from dawg_solver.errors import BoardError, LimitError

RECORD = ">ann: AEKNOQR 8D KRONA +28 28\n"


@pytest.mark.parametrize("racks", ["RETAINS", ()])
def test_one_rack_is_not_taken_for_several(english, racks):
    with pytest.raises(TypeError, match="a rack for each player"):
        Position(Board(english), racks=racks).advise()


def test_a_simulation_needs_both_scores(english):
    with pytest.raises(BoardError, match="two scores"):
        Position(Board(english), racks=("RETAINS", ""), scores=(5,)).simulate()


def test_text_is_neither_a_record_nor_a_position(english):
    with pytest.raises(TypeError, match="read_gcg"):
        Game.resume(RECORD, english)
    with pytest.raises(TypeError, match="Position"):
        rank_moves("15/15")


@pytest.mark.parametrize("seconds", [-1, float("nan"), 10**400])
def test_a_bad_time_is_not_blamed_on_the_record(english, seconds):
    with pytest.raises(LimitError, match=r"^seconds"):
        review_game(read_gcg(RECORD), english, seconds=seconds)


def test_a_master_refuses_its_threads_before_the_game():
    with pytest.raises(LimitError, match="threads"):
        MasterPlayer(threads=0)
