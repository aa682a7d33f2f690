"""A command replaces a file only by one of its own kind."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver.cli.streams import as_flags

DATA = Path(__file__).parent.parent / "data"
GAME = "#player1 a A\n#player2 b B\n>a: ABQ 8G AB +8 8\n"
WRITERS = [
    ("build w.txt -o", ".dawg", "dawg"),
    ("build w.txt -o", ".kwg", "kwg"),
    ("export w.txt -o", ".txt", "words"),
    ("export w.txt --json -o", ".txt", "words"),
    ("export w.txt --weights -o", ".csv", "words"),
    ("export w.txt -o", ".gz", "words"),
    ("export w.txt -o", ".dot", "graph"),
    ("leaves --leaves l.csv -o", ".csv", "leaves"),
    ("leaves --leaves l.csv -o", ".klv2", "leaves"),
    ("leaves --leaves english -o", ".toml", "leaves"),
    ("moves empty ab --lexicon w.txt --svg", ".svg", "picture"),
    ("advise empty ab --lexicon w.txt --svg", ".svg", "picture"),
    ("review g.gcg --lexicon w.txt --html", ".html", "page"),
    ("play --players greedy,greedy --lexicon w.txt --seed 1 --save", ".gcg", "game"),
    ("cards export --cardbox box -o", ".txt", "cards"),
    ("cards export --cardbox box -o", ".csv", "cards"),
    ("cards export --cardbox box -o", ".apkg", "deck"),
]


@pytest.fixture(autouse=True)
def files(in_scratch, cli):
    Path("w.txt").write_text("ab\nba\n")
    Path("l.csv").write_text("?,25\nS,8\n")
    Path("g.gcg").write_text(GAME)
    assert cli("cards", "add", "ab", "--cardbox", "box", "--lexicon", "w.txt").status == 0


def others():
    """Files that differ from all that the commands write, by their kind."""
    with closing(sqlite3.connect("other.db")) as db:
        db.execute("CREATE TABLE IF NOT EXISTS questions (question)")
    lexicon = dawg_solver.Lexicon.from_words(["qi", "za"])
    lexicon.save("other.kwg")
    return [
        ("dawg", lexicon.to_bytes()),
        ("kwg", Path("other.kwg").read_bytes()),
        ("words", "qi\r\nété\r\ndon't\r\n".encode("utf-16")),
        ("words", b"# counts\nthe,120\ncaf\xe9,3\n"),
        ("words", gzip.compress(b"QI\ta force\nZA\n")),
        ("leaves", b"Q,-13\nS,8\n"),
        ("leaves", b"A,1\nS,8\n"),
        ("leaves", b"? 25.5\nQ -11.25\n"),
        ("leaves", b"ER,3\nS,8\nING,7\n"),
        ("leaves", b"A 1.5\nQ -11.25\nER 2.0\n"),
        ("words", b"THE\t7.7\nOF\t7.4\nAND\t7.4\n"),
        ("leaves", (DATA / "leaves-1.klv2").read_bytes()),
        ("leaves", (DATA / "leaves-1.toml").read_bytes()),
        ("picture", b'<?xml version="1.0"?>\n<svg/>'),
        ("page", b"<!DOCTYPE html>\n<p>old"),
        ("game", GAME.encode()),
        ("cards", b"IQ\tQI\n?ART?\tCART ARTS\n"),
        (None, Path("other.db").read_bytes()),
        (None, (DATA / "layout-1.toml").read_bytes()),
        (None, b'tiles = [["A", 20, 1]]\n'),
        (None, b"Dear Ann,\nthe club meets on Friday.\n"),
        (None, b"# Our games\n\n" + GAME.encode()),
        (None, b"name,email\nann,ann@example.org\n"),
        (None, b"INFO started\nERROR no disk\n"),
        (None, b"#!/bin/sh\nmake\n"),
        (None, b"example.com\nexample.org\n"),
        (None, "今天天气很好，我们去公园。\n".encode()),
        (None, gzip.compress(b"") + gzip.compress(b"Dear Ann,\n")),
        (None, gzip.compress(b"qi\nza\n")[:10]),
        (None, b"...\n.A.\n...\n"),
        (None, gzip.compress(bytes(1024))),
        (None, bytes(64)),
    ]


@pytest.mark.parametrize(("command", "suffix", "kind"), WRITERS)
def test_like_replaces_like(cli, command, suffix, kind):
    output = Path(f"out{suffix}")
    command = [*command.split(), output]
    output.touch()
    assert cli(*command).status == cli(*command).status == 0
    for other, content in others():
        output.write_bytes(content)
        before = set(Path().iterdir())
        result = cli(*command)
        if other == kind:
            assert (result.status, output.read_bytes() != content) == (0, True), content
        else:
            assert (result.status, output.read_bytes()) == (2, content)
            assert (set(Path().iterdir()), result.out) == (before, "")
            assert f"{output} is a" in result.err
            assert "--force" in result.err
    assert (cli(*command, "--force").status, output.read_bytes() != content) == (0, True)


@pytest.mark.parametrize(("command", "name"), [("export", "x.dawg"), ("leaves", "x.toml")])
def test_a_default_changes_no_file(cli, command, name):
    assert cli(command, "-o", name).status == cli(command, "-o", name).status == 0
    shutil.copy(mine := DATA / ("version-1.dawg" if command == "export" else "leaves-1.toml"), name)
    result = cli(command, "-o", name)
    assert (result.status, Path(name).read_bytes()) == (2, mine.read_bytes())
    assert "default" in result.err
    assert "--force" in result.err
    assert cli(command, "-o", name, "--force").status == 0
    assert Path(name).read_bytes() != mine.read_bytes()


def test_force_does_not_reach_an_input(cli):
    assert cli("build", "w.txt", "-o", "w.txt", "--force").status == 2
    assert Path("w.txt").read_text() == "ab\nba\n"


def test_a_command_that_fails_writes_nothing(cli):
    assert cli("leaves", "--leaves", "l.csv", "-o", "new.csv", "s", "q1").status == 2
    assert not Path("new.csv").exists()


def test_the_library_replaces_anything():
    dawg_solver.load("w.txt").save("g.gcg")
    assert Path("g.gcg").read_bytes().startswith(b"\x89DAWG")


def test_keywords_become_flags():
    message = 'try `column=`, `min_length=2`, `format="csv"` or `adopt=True`; see `cards add`'
    flags = "try --column, --min-length 2, --format csv or --adopt; see `cards add`"
    assert as_flags(message) == flags
