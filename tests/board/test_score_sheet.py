"""Keeping the score of a game that is played elsewhere."""

import pytest

from dawg_solver.board import Board, Game, GreedyPlayer, posed, read_cgp, read_gcg
from dawg_solver.board.records.gcg import blank_gcg
from dawg_solver.board.records.score_sheet import position_after, record_after
from dawg_solver.errors import MoveError


def enter(lexicon, text, play, rack=None, turn=None):
    record = read_gcg(text)
    return record_after(record, posed(record.position(lexicon, turn=turn), rack=rack), play, turn)


def events(text):
    return [line for line in text.splitlines() if line.startswith(">")]


@pytest.fixture
def blank(english):
    return blank_gcg(Board(english), ["Ann Lee", "Bo"])


def test_every_kind_of_line(english, blank):
    text = enter(english, blank, "8d krona", "kron?xy")
    for play in ("bonus 5", "E7 CRUISX", "withdraw", "swap 3", "swap qv", "pass"):
        text = enter(english, text, play)
    assert events(text) == [
        ">Ann_Lee: KRONXY? 8D KRONa +26 26",
        ">Ann_Lee: (challenge) +5 31",
        ">Bo: CUISX E7 C.UISX +30 30",
        ">Bo: CUISX -- -30 0",
        ">Ann_Lee: -3 +0 31",
        ">Bo: QV -QV +0 0",
        ">Ann_Lee: - +0 31",
    ]
    assert events(enter(english, text, "pass", turn=2))[2:] == [">Bo: CUISX - +0 0"]


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_comes_out_as_it_was_played(english, seed):
    game = Game(english, ["a", "b"], seed=seed)
    text = blank_gcg(game.board, game.names)
    while not game.is_over:
        turn = game.take_turn(GreedyPlayer().choose(game.situation))
        before, text = text, enter(english, text, str(turn.move or "pass"), "".join(turn.rack))
    assert events(text) == events(game.to_gcg())
    with pytest.raises(MoveError, match="the game is over"):
        enter(english, text, "pass")
    withdrawn = read_gcg(enter(english, text, "withdraw"))
    assert withdrawn.position(english).board == read_gcg(before).position(english).board
    assert not withdrawn.is_over


@pytest.mark.parametrize(
    ("play", "message"),
    [("withdraw", "just been made"), ("swap", "which tiles"), ("swap q", "Q is not on the rack")],
)
def test_slips_are_named(english, blank, play, message):
    with pytest.raises(MoveError, match=message):
        enter(english, blank, play, "abcdefg")


def test_a_position_passes_to_the_other_side(english):
    rows = "15/15/15/15/15/15/15/3KRONA{}/15/15/15/15/15/15/15"
    before = read_cgp(f"{rows.format(7)} S/AB 5/28 1", english)
    assert position_after(before, "8D KRONAS").to_cgp() == f"{rows.format('S6')} AB/ 28/15 0"
    assert position_after(before, "pass").to_cgp() == f"{rows.format(7)} AB/ 28/5 2"


def test_the_word_swap_before_its_square_is_a_move(english, blank):
    assert events(enter(english, blank, "SWAP 8H")) == [">Ann_Lee: SWAP 8H SWAP +18 18"]
    with pytest.raises(MoveError, match="which tiles"):
        enter(english, blank, "swap")
