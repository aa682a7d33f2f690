"""Going on with a recorded game, and taking turns back."""

import pickle
from collections import Counter

import pytest

from dawg_solver.board import CasualPlayer, Choice, Game, GreedyPlayer, play_game, read_gcg
from dawg_solver.errors import GameRecordError, MismatchWarning, MoveError

GREEDY, CASUAL = GreedyPlayer(), CasualPlayer(tries=5)
CLUB = """#player1 ann Ann Lee
#player2 bo Bo
>bo: AEKNOQR 8D KRONA +28 28
#note a good start
>ann: CEIRSTU -CU +0 0
"""


def played_on(game, turns=100, player=GREEDY):
    for _ in range(turns):
        if not game.is_over:
            game.take_turn(player.choose(game.situation))
    return game


def holds_every_tile_once(game):
    seen = Counter("?" if tile.blank else tile.tile for tile in game.board.placed)
    seen.update(tile for rack in game.racks for tile in rack)
    return seen <= Counter(game.board.lexicon.tiles.bag) and seen.total() + game.bag_size == 100


def test_released_seeds_give_the_same_games(english):
    assert play_game(english, [GREEDY, GREEDY], 1).scores == (374, 513)
    assert play_game(english, [CASUAL, GREEDY, CASUAL], 2).scores == (104, 413, 67)


def test_our_own_record_goes_on_with_the_same_bag(english):
    game = played_on(Game(english, ["Ann Lee", "bo"], seed=8), 2)
    game.take_turn(Choice(exchange=game.racks[0][4:1:-1]))
    resumed = Game.resume(read_gcg(game.to_gcg()), english)
    assert (resumed.names, resumed.turns, resumed.resumed_after) == (game.names, game.turns, 3)
    assert read_gcg(played_on(resumed).to_gcg()) == read_gcg(played_on(game).to_gcg())
    assert resumed.result() == game.result()


def test_another_record_is_kept_whole_and_its_leaves_are_dealt_back(english):
    game = Game.resume(read_gcg(CLUB), english, seed=1)
    assert (game.names, game.to_move, game.scores) == (("Ann Lee", "Bo"), 1, (0, 28))
    assert Counter("EIRST") <= Counter(game.racks[0])
    assert Counter("EQ") <= Counter(game.racks[1])
    assert holds_every_tile_once(game)
    assert game.racks == Game.resume(read_gcg(CLUB), english, seed=1).racks
    record = read_gcg(played_on(game).to_gcg())
    assert (record.notes, record.events[2].player) == ({1: ("a good start",)}, "bo")
    with pytest.raises(GameRecordError, match="is over"):
        Game.resume(record, english)


def test_racks_that_are_not_named_get_their_true_size(english):
    game = Game(english, seed=3)
    while game.bag_size or min(map(len, game.racks)) == 7:
        played_on(game, 1)
    text = "\n".join(line for line in game.to_gcg().splitlines() if not line.startswith("#rack"))
    resumed = Game.resume(read_gcg(text), english, seed=99)
    assert list(map(len, resumed.racks)) == list(map(len, game.racks))
    assert holds_every_tile_once(resumed)


def test_a_record_with_too_many_tiles_is_refused(english):
    with pytest.raises(GameRecordError, match="more of K"):
        Game.resume(read_gcg(CLUB + "#rack2 K\n"), english)


def test_undo_restores_the_bag_and_the_players_chance(english):
    straight = played_on(Game(english, seed=4), 6, CASUAL)
    game = played_on(Game(english, seed=4), 3, CASUAL)
    before = game.position
    swap = game.take_turn(Choice(exchange=game.situation.rack))
    played_on(game, 2, CASUAL)
    game = pickle.loads(pickle.dumps(game))
    assert [game.undo() for _ in range(3)][-1] == swap
    assert game.position == before
    assert played_on(game, 3, CASUAL).turns == straight.turns


def test_undo_stops_at_the_start_or_at_the_record(english):
    for game in (Game(english), Game.resume(read_gcg(CLUB), english)):
        before = game.to_gcg()
        played_on(game, 1).undo()
        assert game.to_gcg() == before
        with pytest.raises(MoveError, match="no turn to undo"):
            game.undo()


def test_undo_goes_back_to_a_players_last_turn(english):
    game = played_on(Game(english, ["a", "b", "c"], seed=1), 5, CASUAL)
    turns = game.turns
    assert (game.undo(players={2}), game.turns) == (turns[2], turns[:2])
    with pytest.raises(MoveError):
        game.undo(players={2})
    assert played_on(game, 3, CASUAL).turns == turns


def test_a_mismatch_is_not_warned_of_again_on_undo(english):
    with pytest.warns(MismatchWarning) as warned:
        played_on(Game(english.with_tiles("french"), seed=1, layout="wwf"), 2).undo()
    assert len(warned) == 1
