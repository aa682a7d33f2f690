"""The `moves` command, and what all the commands of the board share."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from board_commands import ENDED, GAME, PARTIAL

from dawg_solver.board import read_cgp
from dawg_solver.cli.views.progress import ProgressBar

pytestmark = pytest.mark.usefixtures("in_scratch")

ROWS = "15/" * 7 + "3KRONA7" + "/15" * 7
CGP = f"{ROWS} CEIRSTU/ 0/28 0"
GRID = "\n".join(["." * 15] * 7 + ["...KRONA......."] + ["." * 15] * 7)


def test_moves_takes_text_files_and_standard_input(cli, tmp_path):
    expected = cli("moves", CGP)
    assert (expected.status, expected.lines[0]) == (0, "E5\tRECRUITS\t90")
    for text in (CGP, f"# a/b\n{CGP}\n", GRID):
        (tmp_path / "board").write_text(text, encoding="utf-16")
        assert cli("moves", tmp_path / "board", "recuits").out == expected.out
        assert cli("moves", "-", "recuits", stdin=text).out == expected.out
    for top in (1, 3):
        assert cli("moves", CGP, "--top", top).lines == expected.lines[:top]


def test_moves_filters(cli):
    bingos = cli("moves", CGP, "--bingos", "--through", "e12").lines
    assert "E5\tRECRUITS\t90" in bingos
    assert all(int(line.split("\t")[2]) > 50 for line in bingos)
    assert cli("moves", CGP, "--through", "A1").status == 1


def test_moves_answers_a_stream_of_racks(cli):
    result = cli("moves", ROWS, "-", "--top", 1, stdin="ceirstu\n1\n")
    assert (result.status, result.lines) == (2, ["CEIRSTU\tE5\tRECRUITS\t90"])
    result = cli("moves", ROWS, "-", "--top", 1, "--json", stdin="ceirst?\n\n1\n")
    found, empty, bad = map(json.loads, result.lines)
    assert sum(tile["blank"] for tile in found["moves"][0]["placed"]) == 1
    assert (found["moves"][0]["bingo"], empty["moves"], "error" in bad) == (True, [], True)


def test_moves_on_a_terminal(cli, on_terminal):
    on_terminal()
    out = cli("moves", CGP).out
    assert "\x1b[" in out
    assert all(part in out for part in ("(C)", "3W", "RECRUITS", "the best 20 of"))


def test_a_position_is_scored_with_the_tiles_that_it_names(cli):
    def best(opcode, *options):
        return cli("moves", f"{ROWS} I/ 0/0 0 {opcode}", "--through", "D9", *options)

    assert best("ld English;").lines == best("ld english_super;").lines == ["D8\tKI\t6"]
    assert best("ld French;").lines == ["D8\tKI\t11"]
    assert best("ld french;", "--tiles", "english").lines == ["D8\tKI\t6"]
    assert (best("ld norsk;").status, "--tiles" in best("ld norsk;").err) == (2, True)
    assert best("ld norsk;", "--tiles", "french").lines == ["D8\tKI\t11"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["moves", ROWS], "no rack"),
        (["moves", "boards/missing.txt", "a"], "No such file"),
        (["moves", "15/15 A/ 0/0 0"], "2 rows"),
        (["moves", CGP, "--through", "Z9"], "not a square"),
        (["moves", CGP, "--layout", "round"], "no layout"),
        (["moves", "-", "-"], "not both"),
        (["play", "--players", "greedy"], "two to four"),
        (["play", "--players", "greedy,clever"], "two to four"),
        (["play", "--delay", "nan"], "seconds"),
        (["play", "--games", "2"], "computers only"),
        (["play", "--players", "greedy,greedy,greedy", "--save", "x"], "two players"),
        (["play", "--save", "no/such/folder.gcg"], "No such folder"),
        (["play", "--save", ""], "name of a file"),
        (["play", "--pairs"], "add --games"),
        (["play", "--workers", "2"], "add --games"),
        (["play", "--players", "greedy,greedy", "--games", "2", "--workers", "999"], "1 to 256"),
        (["play", "--resume", "-"], "name of a file"),
        (["play", "--resume", "ended.gcg"], "ended.gcg: this game is over"),
        (["play", "--resume", "game.gcg", "--games", "2"], "single game"),
        (["review", "-"], "not a GCG record"),
        (["review", ".", "--html", "x.html"], "one game"),
        (["review", "game.gcg", "--html", "-"], "name of a file"),
        (["review", "game.gcg", "--missed", "--summary"], "not allowed"),
        (["moves", "empty", "a", "--turn", "1"], "record of a game"),
        (["moves", "game.gcg", "--turn", "9"], "from 1 to 3"),
        (["moves", "game.gcg"], "--turn"),
        (["moves", "empty", "-", "--svg", "x.svg"], "one rack"),
        (["advise", "empty"], "no rack"),
        (["advise", "empty", "abcdefgh"], "at most 7"),
        (["advise", "empty", "a", "--seed", "1"], "add --simulate"),
        (["advise", "empty", "a", "--simulate"], "whole rack"),
        (["advise", "empty", "a", "--leaves", "wwf"], "made for the wwf tiles"),
        (["advise", "ended.gcg"], "game is over"),
    ],
)
def test_bad_input(cli, arguments, reason):
    Path("game.gcg").write_text(GAME)
    Path("ended.gcg").write_text(ENDED)
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert reason in result.err


def test_positions_of_a_game(cli):
    Path("game.gcg").write_text(GAME)
    assert cli("moves", "game.gcg", "--turn", 2).out == cli("moves", CGP).out
    assert cli("moves", "game.gcg", "at", "--turn", 1).out == cli("moves", "empty", "at").out
    assert cli("moves", "game.gcg", "d", "--through", "E13").lines == ["E7\tCRUISED\t10"]


def test_a_file_named_empty_is_still_read(cli):
    Path("empty").write_text(CGP)
    assert cli("moves", "empty").out == cli("moves", CGP).out


@pytest.mark.parametrize("command", ["moves", "advise"])
def test_a_part_of_a_rack_does_not_pass_for_the_whole(cli, command):
    Path("game.gcg").write_text(PARTIAL)
    assert "only 5 of the 7 tiles" in cli(command, "game.gcg", "--turn", 1).err
    assert cli(command, "game.gcg", "--turn", 2).err == ""
    assert cli(command, "game.gcg", "krona", "--turn", 1).err == ""


def test_moves_are_counted(cli):
    assert cli("moves", CGP, "--count").lines == [str(len(cli("moves", CGP).lines))]
    assert cli("moves", CGP, "--count", "--top", 3).lines == ["3"]
    result = cli("moves", "empty", "-", "--count", stdin="q\n")
    assert (result.status, result.lines) == (1, ["Q\t0"])


@pytest.mark.parametrize("command", ["moves", "advise"])
def test_the_first_move_is_drawn(cli, english, command):
    assert cli(command, CGP, "--svg", "x.svg").out == cli(command, CGP).out
    board = read_cgp(CGP, english).board
    assert Path("x.svg").read_text("utf-8") == board.to_svg(move="E5 RECRUITS", rack="CEIRSTU")
    cli(command, "empty", "q", "--svg", "x.svg")
    assert ElementTree.parse("x.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    "command",
    [
        "moves game.gcg at --svg game.gcg",
        "advise game.gcg at --svg ./game.gcg",
        "advise empty at --leaves leaves.csv --svg leaves.csv",
        "review game.gcg --html game.gcg",
        "review game.gcg --leaves leaves.csv --html leaves.csv",
        "play --leaves leaves.csv --save leaves.csv",
        "play --resume game.gcg --leaves leaves.csv --save leaves.csv",
    ],
)
def test_an_input_is_never_the_output(cli, command):
    files = {"game.gcg": GAME, "leaves.csv": "A,1\n"}
    for name, text in files.items():
        Path(name).write_text(text)
    result = cli(*command.split())
    assert (result.status, "also an input" in result.err) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


@pytest.mark.parametrize(
    "command",
    ["moves empty at", "advise game.gcg at", "review game.gcg", "play", "play --resume game.gcg"],
)
def test_a_word_list_is_read_under_a_progress_bar(cli, monkeypatch, command):
    Path("game.gcg").write_text(GAME)
    Path("words.txt").write_text("at\nkrona\n")
    bars = []
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(ProgressBar, "__enter__", lambda bar: bars.append(bar._description) or bar)
    assert cli(*command.split(), "--lexicon", "words.txt").status == 0
    assert bars.count("Reading words.txt") == 1
