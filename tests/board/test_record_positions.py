"""The positions of a recorded game, and the rules that a layout sets."""

import pickle
from dataclasses import replace

import pytest

from dawg_solver.board import Choice, Game, GreedyPlayer, Layout, read_cgp, read_gcg
from dawg_solver.errors import BoardError, GameRecordError, MoveError

RECORD = read_gcg("""\
>a: AEKNOQR 8D KRONA +28 28
>b: CEIRSTU E7 C.TIRES +18 18
>b: CEIRSTU -- -18 0
>a: EEIQTUV -V +0 28
#rack2 CEIRSTU
""")


def test_a_record_gives_the_positions_that_the_game_had(english):
    game, positions = Game(english, seed=3), []
    while not game.is_over:
        positions.append(game.position)
        known = replace(game.position, racks=(game.position.racks[0], ""))
        assert read_gcg(game.to_gcg()).position(english) == known
        game.take_turn(GreedyPlayer().choose(game.situation))
    record = read_gcg(game.to_gcg())
    assert [record.position(english, turn=n + 1) for n in range(len(positions))] == positions


def test_a_withdrawn_play_comes_off_and_is_scoreless(english):
    second, third, last = (RECORD.position(english, turn=turn) for turn in (2, 3, None))
    assert second.board == third.board == last.board
    assert (third.racks, third.scores, third.scoreless_turns) == (
        ("EEIQTUV", "CEIRSTU"),
        (28, 0),
        1,
    )
    assert (last.racks, last.scores, last.scoreless_turns) == (("CEIRSTU", ""), (0, 28), 2)


@pytest.mark.parametrize("turn", [-1, 0, 5])
def test_a_turn_outside_the_record_is_refused(english, turn):
    with pytest.raises(GameRecordError, match="from 1 to 4"):
        RECORD.position(english, turn=turn)


def test_the_unseen_tiles_include_the_other_rack(english):
    position = RECORD.position(english, turn=3)
    assert (len(position.unseen), position.bag_size) == (88, 81)
    assert position.unseen.count("C") == position.unseen.count("?") == 2
    assert not {"K", "Q"} & set(position.unseen)


def test_a_position_is_drawn_with_its_rack_if_it_has_one(english):
    position = RECORD.position(english, turn=2)
    assert position._repr_svg_() == position.board.to_svg(rack="CEIRSTU")
    unknown = replace(position, racks=("", ""))
    assert unknown.to_svg(move="E5 RECRUITS") == position.board.to_svg(move="E5 RECRUITS")


def test_a_layout_sets_the_scoreless_turns_and_a_position_keeps_them(english):
    game = Game(english, layout=replace(Layout.load(), scoreless_turns=2))
    game.take_turn(None)
    assert read_cgp(game.position.to_cgp(), english).board.layout.scoreless_turns == 2
    assert not game.is_over
    game.take_turn(None)
    assert game.is_over


@pytest.mark.parametrize("least", [86, 87])
def test_a_layout_sets_the_tiles_needed_to_exchange(english, least):
    game = Game(english, layout=replace(Layout.load(), exchange_minimum=least))
    advised = any(advice.exchange for advice in game.position.advise(top=None))
    assert advised == game.situation.can_exchange == (least == game.bag_size)
    if not advised:
        with pytest.raises(MoveError):
            game.take_turn(Choice(exchange=game.situation.rack[:1]))


@pytest.mark.parametrize("line", ["scoreless_turns = 1", "exchange_minimum = -1", "tiles = 3"])
def test_a_rule_out_of_range_is_refused(tmp_path, line):
    (tmp_path / "rules.toml").write_text(f'{line}\nsquares = """. .\n. ."""')
    with pytest.raises(BoardError, match=line.split()[0]):
        Layout.load(tmp_path / "rules.toml")


def test_an_exchange_needs_a_rack_of_whatever_size_unless_told():
    smaller = replace(Layout.load(), rack_size=5)
    assert replace(pickle.loads(pickle.dumps(smaller)), rack_size=6).exchange_minimum == 6
    assert replace(replace(smaller, exchange_minimum=5), rack_size=6).exchange_minimum == 5
