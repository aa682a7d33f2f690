"""What release 1.0 stored still opens. Never make the files in tests/data/released again."""

import pickle
from importlib import import_module
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver import board

RELEASED = Path(__file__).parent / "data/released"


@pytest.fixture
def stored():
    return pickle.loads((RELEASED / "objects-1.0.pickle").read_bytes())


def test_pickled_words(stored):
    assert stored["lexicon"].anagrams("tac") == ["ACT", "CAT"]
    assert stored["noted_lexicon"].note("cat") == "a small feline"
    assert (stored["summary"].words, stored["summary"].warning()) == (2, None)
    assert stored["tile_set"] == dawg_solver.TileSet.load("spanish")
    assert stored["scored_word"] == dawg_solver.ScoredWord("ACT", 4, "T")
    assert stored["hooks"] == stored["lexicon"].hooks("at")
    assert list(stored["trie"].compile()) == ["CAFÉ", "ZEN"]
    assert stored["errors"][0].reason == "empty"
    assert len(stored["cube"].queens) == 1


def test_pickled_boards(stored):
    assert stored["layout"] == board.Layout.load("wwf")
    assert stored["own_layout"] == board.Layout.load(RELEASED.parent / "layout-1.toml")
    assert stored["board"].best_move("se?") == stored["move"]
    assert list(stored["board"].moves("se")) == list(stored["moves"])
    assert stored["board"].placed[0] == stored["placed_tile"]
    assert stored["position"].to_cgp() == stored["game"].position.to_cgp()


def test_pickled_games(stored):
    game, lexicon = stored["game"], stored["lexicon"]
    assert game.turns[0] == stored["turn"]
    assert stored["greedy"].choose(stored["situation"]) == stored["choice"]
    assert stored["casual"] == board.CasualPlayer()
    while not game.is_over:
        game.take_turn(stored["greedy"].choose(game.situation))
    assert game.scores == stored["result"].scores == (39, 40)
    assert board.play_game(lexicon, [stored["greedy"]] * 2, 5).turns == stored["result"].turns


def test_pickled_records(stored):
    record = board.read_gcg(RELEASED / "game-1.0.gcg")
    assert (record.events, record.events[0]) == (stored["record"].events, stored["event"])
    assert [turn.score for turn in stored["review"]] == [0, 6, 6, 3]
    for name in ("record", "review", "result", "position", "situation"):
        assert repr(pickle.loads(pickle.dumps(stored[name])))  # fields added since have values


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("board", "Board"),
        ("cgp", "Position"),
        ("cgp", "read_cgp"),
        ("game", "play_game"),
        ("gcg", "read_gcg"),
        ("grid", "read_grid"),
        ("layout", "Premium"),
        ("move", "Move"),
        ("players", "GreedyPlayer"),
        ("review", "review_game"),
        ("turns", "Player"),
    ],
)
def test_modules_of_the_board_keep_their_names(module, name):
    assert getattr(import_module(f"dawg_solver.board.{module}"), name) is getattr(board, name)
