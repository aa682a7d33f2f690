"""The commands complete, similar and boggle."""

import json
import re
import sys

import pytest

COUNTS = "word,count\ndon't,5000000000\ndone,40\nDonne,2.5\ndonut,\ncafé,7\ncare,9\n"
GRID = "ca/te"


@pytest.fixture
def ask(cli, tmp_path):
    """Run a command on a small list that has not been compiled."""
    path = tmp_path / "counts.csv"
    path.write_text(COUNTS, encoding="utf-8")
    return lambda command, **options: cli(*command.split(), "--lexicon", path, **options)


@pytest.fixture
def play(cli, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("at\ncat\ncate\nquate\ntact\n")
    return lambda *arguments, **options: cli("boggle", *arguments, "--lexicon", path, **options)


def on_a_terminal(monkeypatch, run, *arguments):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    return re.sub("\x1b\\[[0-9;]*m", "", run(*arguments).out).splitlines()


@pytest.mark.parametrize(
    ("command", "status", "lines"),
    [
        ("complete don", 0, ["don't\t5000000000", "done\t40", "Donne\t2.5", "donut\t"]),
        ("complete DON' --top 1", 0, ["don't\t5000000000"]),
        ("complete cafe", 0, ["café\t7"]),
        ("complete don --count", 0, ["4"]),
        ("complete don --min-weight 40", 0, ["don't\t5000000000", "done\t40"]),
        ("similar donne --min-weight 3 --top 1", 0, ["done\t1"]),
        ("boggle do/nt/e? --spelled --sort weight --top 2", 0, ["don't\t1", "done\t1"]),
        ("boggle do/nt/e? --spelled --min-weight 40 --count", 0, ["2"]),
        ("boggle do/nt/e? --spelled --sort length --skip 3", 0, ["don't\t1"]),
        ("complete x", 1, []),
        ("complete 3", 1, []),
        ("similar dont", 0, ["don't\t0", "done\t1", "donut\t1", "Donne\t2"]),
        ("similar odnt --distance 1", 0, ["don't\t1"]),
        ("similar ca3e --top 1", 0, ["care\t1"]),
        ("similar dont --count --distance 1", 0, ["3"]),
        ("similar cave --distance 0", 1, []),
    ],
)
def test_piped_ranked_words(ask, command, status, lines):
    result = ask(command)
    assert (result.status, result.lines, result.err) == (status, lines, "")


def test_the_bundled_lexicon_needs_no_set_up(cli):
    assert cli("similar", "recieve").lines[0] == "RECEIVE\t1"
    assert len(cli("complete", "a").lines) == 10


def test_suggestions_as_json(ask):
    word = {"word": "CAFE", "spelling": "café", "weight": 7, "distance": 0}
    assert json.loads(ask("complete caf --json").out) == {"text": "caf", "words": [word]}
    answers = ask("similar - --json --top 1", stdin="cafes\nxxxxxx\n").lines
    assert list(map(json.loads, answers)) == [
        {"word": "cafes", "words": [word | {"distance": 1}]},
        {"word": "xxxxxx", "words": []},
    ]


def test_a_stream_of_questions_is_labelled(ask, play):
    assert ask("complete - --top 1", stdin="ca\nx\ndone\n").lines == [
        "ca\tcare\t9",
        "done\tdone\t40",
    ]
    result = play("-", stdin="c/at\ncat\n")
    assert (result.status, result.lines) == (2, ["cat\tCAT\t1"])
    assert "line 1: the grid's rows differ in length" in result.err


@pytest.mark.parametrize("command", ["similar a --distance 4", "complete a --top -1", "similar"])
def test_bad_options(ask, command):
    result = ask(command)
    assert (result.status, result.out) == (2, "")
    assert command.split()[0] in result.err


def test_suggestions_on_a_terminal(ask, monkeypatch):
    lines = on_a_terminal(monkeypatch, ask, "complete don --top 2")
    assert [line.split() for line in lines] == [["don't", "5000000000"], ["done", "40"]]
    lines = on_a_terminal(monkeypatch, ask, "similar dont --distance 1")
    assert [" ".join(line.split()) for line in lines] == [
        *("the same word", "don't"),
        *("1 edit away (2)", "done donut"),
    ]
    assert on_a_terminal(monkeypatch, ask, "similar xxxxxx") == ["no words"]


@pytest.mark.parametrize(
    ("arguments", "status", "lines"),
    [
        ([GRID], 0, ["CAT\t1", "CATE\t1"]),
        ([GRID, "--min-length", 2], 0, ["AT\t0", "CAT\t1", "CATE\t1"]),
        ([GRID, "--count"], 0, ["2"]),
        (["[qu]a/?e"], 0, ["QUATE\t2"]),
        (["xx/xx"], 1, []),
        (["c3/te"], 2, []),
    ],
)
def test_piped_grids(play, arguments, status, lines):
    result = play(*arguments)
    assert (result.status, result.lines, bool(result.err)) == (status, lines, status == 2)


def test_a_grid_as_json(play):
    word = {"word": "CATE", "points": 1, "path": [[0, 0], [0, 1], [1, 0], [1, 1]]}
    answer = json.loads(play(GRID, "--json", "--min-length", 4).out)
    assert answer == {"grid": GRID, "points": 1, "words": [word]}


def test_a_grids_json_gains_keys_as_other_lists_do(ask):
    (word,) = json.loads(ask("boggle do/nt --spelled --sort weight --json").out)["words"]
    assert (word["word"], word["spelling"], word["weight"]) == ("DONT", "don't", 5e9)


def test_a_terminal_shows_the_grid(play, monkeypatch):
    assert on_a_terminal(monkeypatch, play, "[qu]a/te") == [
        "2 points (1)",
        "  QUATE",
        "+-------+",
        "| QU A  |",
        "| T  E  |",
        "+-------+",
        "1 word, 2 points",
    ]
