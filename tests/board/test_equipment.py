"""The name of a lexicon, a layout or a tile set brings the rest of its game."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver import Lexicon
from dawg_solver.board import Board, Game, Layout, Position, read_cgp, read_gcg, review_game
from dawg_solver.errors import BoardError

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("in_scratch")]

WORDS = Lexicon.from_words(["krona", "at"])
SPANISH = Lexicon.from_words(["chal"], tiles="spanish")
EMPTY = "15/" * 14 + "15 AT/ 0/0 0"


def kit(board):
    return board.lexicon.tiles.name, board.layout.name


@pytest.mark.parametrize("name", ["FRA20.kwg", "ods8.txt"])
def test_a_file_named_for_an_edition_has_its_tiles(cli, name):
    Lexicon.from_words(["été", "kiwi"], tiles="french").save("FRA20.kwg")
    Path("ods8.txt").write_text("ETE\nKIWI\n")
    assert dawg_solver.load(name).tiles.score("kiwi") == 22
    assert cli("check", "été", "--lexicon", name).status == 0
    assert cli("moves", "empty", "kiwi", "--top", 1, "--lexicon", name).out.endswith("\t44\n")
    assert dawg_solver.load(name, tiles="english").tiles.score("kiwi") == 11


def test_no_kwg_is_written_that_its_name_would_garble(cli):
    Path("list.txt").write_text("wagon\nzebra\n")
    result = cli("build", "list.txt", "-o", "OSPS49.kwg")
    assert "--tiles polish" in result.err
    assert not Path("OSPS49.kwg").exists()
    for name, tiles in [("OSPS49.kwg", ["--tiles", "polish"]), ("FRA20.kwg", [])]:
        cli("build", "list.txt", "-o", name, *tiles)
        assert list(dawg_solver.load(name)) == ["WAGON", "ZEBRA"]


@pytest.mark.parametrize("name", ["CSW21", "france", "deutsch", "disc1", "file0001", "rd"])
def test_other_names_imply_no_tiles(name):
    WORDS.save(f"{name}.kwg")
    assert dawg_solver.load(f"{name}.kwg").tiles.name == "english"


@pytest.mark.parametrize("name", ["wwf", "super"])
def test_a_layout_and_its_tiles_bring_each_other(cli, name):
    assert kit(Board(WORDS, layout=name)) == kit(Board(WORDS, tiles=name)) == (name, name)
    assert kit(Board(WORDS.with_tiles(name))) == (name, name)
    Path("words.txt").write_text("krona\nat\nno\nan\non\nto\n")
    for command in (
        ["moves", "empty", "krona"],
        ["play", "--players", "greedy,greedy", "--seed", 1],
    ):
        command += ["--lexicon", "words.txt"]
        whole = cli(*command, "--layout", name, "--tiles", name)
        assert whole == cli(*command, "--layout", name) == cli(*command, "--tiles", name)
        assert whole.out != cli(*command, "--layout", "standard", "--tiles", name).out
    assert whole.out != cli(*command, "--layout", name, "--tiles", "english").out


@pytest.mark.parametrize("tiles", ["english", "wwf", "super"])
@pytest.mark.parametrize("layout", ["standard", "wwf", "super"])
def test_any_pairing_that_was_given_reads_back(tiles, layout):
    game = Game(WORDS, layout=layout, tiles=tiles)
    assert kit(read_cgp(game.position.to_cgp(), WORDS).board) == (tiles, layout)
    assert kit(Game.resume(read_gcg(game.to_gcg()), WORDS).board) == (tiles, layout)
    assert kit(pickle.loads(pickle.dumps(game.board))) == (tiles, layout)


def test_an_earlier_record_that_names_no_layout_was_on_the_standard_board():
    text = "#description Played with dawg-solver, seed 1\n#tile-distribution wwf\n>a: AT - +0 0"
    assert kit(read_gcg(text).position(WORDS).board) == ("wwf", "standard")


def test_words_with_friends_ends_after_three_scoreless_turns(english):
    game = Game(english, layout="wwf", seed=1)
    game.take_turn(game.board.best_move(game.racks[0]))
    assert [game.take_turn(None) and game.is_over for _ in range(3)] == [False, False, True]


def test_a_record_that_plays_on_past_the_last_scoreless_turn_is_reviewed(english):
    record = read_gcg("#board-layout wwf\n" + ">a: AEKNOQR - +0 0\n>b: CEIRSTU - +0 0\n" * 2)
    turns = review_game(record, english, simulate=True, seconds=0.01, player="b")
    assert turns[-1].basis == "simulation"


def test_who_may_swap_while_any_tile_is_left():
    boards = Board(WORDS), Board(WORDS, layout="wwf"), Board(SPANISH)
    assert [board.layout.exchange_minimum for board in boards] == [7, 1, 1]
    assert Board(SPANISH, layout=replace(Layout.load(), exchange_minimum=7)).layout == Layout.load()
    game = Game(SPANISH)
    assert "#board-layout" not in game.to_gcg()
    assert Game.resume(read_gcg(game.to_gcg()), SPANISH).board == game.board
    assert read_cgp(game.position.to_cgp(), SPANISH) == game.position


@pytest.mark.parametrize(("lexicon", "least"), [(WORDS, 1), (WORDS, 95), (SPANISH, 7)])
def test_etl_sets_the_tiles_that_a_swap_needs(lexicon, least):
    position = read_cgp(f"{EMPTY} etl {least};", lexicon)
    assert position.board.layout.exchange_minimum == least
    assert f"etl {least};" in Position(position.board).to_cgp()
    with pytest.raises(BoardError, match="etl"):
        read_cgp(f"{EMPTY} etl some;", lexicon)


def test_advice_obeys_etl():
    plain, barred = (read_cgp(text, WORDS).advise(top=None) for text in (EMPTY, f"{EMPTY} etl 95;"))
    assert (any(a.exchange for a in plain), any(a.exchange for a in barred)) == (True, False)


def test_a_list_named_for_an_edition_is_built_with_its_tiles(cli):
    Path("FRA20.txt").write_text("KIWI\n")
    cli("build", "FRA20.txt", "-o", "mots.dawg")
    assert dawg_solver.load("mots.dawg").tiles.name == "french"
