"""What is wrong with a board and where, and a player with fewer words."""

import pytest

from dawg_solver import load
from dawg_solver.board import CasualPlayer, ExpertPlayer, Game, LimitedPlayer, read_cgp


def doubts(english, rows, held=()):
    board = read_cgp(rows, english).board
    return [(each.kind, each.reason, " ".join(each.squares)) for each in board.doubts(held)]


def test_a_sound_board_has_no_doubts(english):
    assert doubts(english, "15/15/15/15/15/15/15/3KRONa7/15/15/15/15/15/15/15", "?") == []


def test_each_doubt_has_its_squares(english):
    assert doubts(english, "Z14/15/15/15/15/15/15/3ZOOa8/3X11/15/15/15/15/15/15", "??") == [
        ("word", "ZOOA is not in the lexicon", "D8 E8 F8 G8"),
        ("word", "ZX is not in the lexicon", "D8 D9"),
        ("surplus", "there are 2 Z (the set has 1)", "A1 D8"),
        ("surplus", "there are 3 blanks (the set has 2)", "G8"),
        ("loose", "some tiles are not joined to the others", "A1"),
        ("start", "the start square, H8, is empty", "H8"),
    ]


@pytest.mark.parametrize("player", [ExpertPlayer(), CasualPlayer()], ids=lambda each: each.name)
def test_a_limited_player_forms_only_its_own_words(english, player):
    common, game = load("common"), Game(english, seed=1)
    players, formed = [LimitedPlayer(player, common), ExpertPlayer()], [set(), set()]
    while not game.is_over:
        before = game.board
        turn = game.take_turn(players[game.to_move].choose(game.situation))
        formed[turn.player].update(before.words_formed(turn.move) if turn.move else ())
    assert len(formed[0]) > 8
    assert [all(word in common for word in words) for words in formed] == [True, False]
