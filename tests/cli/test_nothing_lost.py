"""No command loses a file, reads without end, or lets a user's text drive the terminal."""

import io
import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dawg_solver
from dawg_solver import LimitError
from dawg_solver.cli.commands import COMMANDS
from dawg_solver.cli.streams import MAX_REPLY, ask, json_line, printable

ESCAPE = "\x1b]0;x\x07\x9b2J\u202e"
PROGRAM = [sys.executable, "-m", "dawg_solver"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(dawg_solver.__file__).parent.parent))
    monkeypatch.chdir(tmp_path)
    Path("w.txt").write_text("ab\nba\n")
    Path("t.toml").write_text('tiles = [["A", 20, 1], ["B", 20, 1]]')
    Path("link.dawg").symlink_to("w.txt")
    os.link("w.txt", "hard.dawg")
    for name in ("w.dawg", "w.kwg"):
        dawg_solver.load("w.txt").save(name)
    dawg_solver.Lexicon.from_words(["ab"]).save("x.kwg")


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "build w.txt -o ./w.txt",
        "build w.txt -o link.dawg",
        "build w.txt -o hard.dawg",
        "build w.txt --tiles t.toml -o t.toml",
        "build w.txt --exclude x.kwg -o x.kwg",
        "export w.dawg -o w.dawg",
        "export w.kwg --tiles t.toml -o t.toml",
        "play --players greedy,greedy --lexicon w.dawg --save w.dawg",
        "play --players greedy,greedy --lexicon w.txt --tiles t.toml --save t.toml",
    ],
)
def test_an_input_is_never_the_output(cli, command):
    before = contents()
    result = cli(*command.split())
    assert (result.status, contents()) == (2, before)
    assert "also an input" in result.err


def test_standard_input_is_an_input():
    with open("w.txt", "rb") as words:
        command = [*PROGRAM, "build", "-", "-o", "w.txt"]
        result = subprocess.run(command, stdin=words, capture_output=True, check=False)
    assert (result.returncode, Path("w.txt").read_text()) == (2, "ab\nba\n")
    assert b"standard input" in result.stderr


def test_a_later_command_or_a_program_may_replace_what_was_read(cli):
    assert cli("export", "w.dawg").status == cli("build", "w.txt", "-o", "w.dawg").status == 0
    (dawg_solver.load("w.dawg") | ["baa"]).save("w.dawg")
    assert len(dawg_solver.load("w.dawg")) == 3


def test_a_log_on_standard_output_is_added_to():
    Path("log").write_text("earlier\n")
    with open("log", "ab") as log:
        subprocess.run([*PROGRAM, "export", "w.dawg", "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("log").read_text() == "earlier\nAB\nBA\n"


def controls(text):
    return [c for c in text if c != "\n" and (unicodedata.category(c) == "Cc" or c == "\u202e")]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_echoes_an_escape(cli, command):
    for arguments in ([f"--{ESCAPE}"], [ESCAPE, "--lexicon", ESCAPE]):
        result = cli(command, *arguments)
        assert result.status == 2
        assert not controls(result.out + result.err)


@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_escapes_in_the_names_of_files_that_exist(cli, as_json):
    Path(f"{ESCAPE}.txt").write_text("ab\nba\nx-y\n")
    for command in (
        ["build", f"{ESCAPE}.txt", "-o", f"{ESCAPE}.dawg"],
        ["info", f"{ESCAPE}.dawg"],
        ["words", "ab", "--lexicon", f"{ESCAPE}.txt"],
        ["emails", f"{ESCAPE}.txt"],
        ["date", ESCAPE],
    ):
        result = cli(*command, *as_json)
        assert not controls((result.out + result.err).replace("\t", "")), command


def test_printable():
    assert printable("a\tb\r\nc\x1b[0m\x9b\u202e\udcff") == r"a b  c\x1b[0m\x9b\u202e\udcff"
    assert printable(text := "é\xa0می\u200cخواهم \\ 🙂") == text
    assert (printable(None), printable(0)) == ("", "0")


@given(st.text(st.characters(max_codepoint=0xA0) | st.sampled_from("\u2028\u202e\udc80é")))
def test_any_text_stays_on_its_line(text):
    for shown in (printable(text), json_line(text)):
        assert not controls(shown)
        assert len(f"{shown}.".encode().decode().splitlines()) == 1
    assert json.loads(json_line(text)) == text


def test_replies(monkeypatch, capsys):
    typed = b"\xef\xbb\xbf one \r\n\xff\x1b\n" + b"x" * MAX_REPLY + b"\nlast"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
    assert [ask("? ") for _ in range(5)] == ["one", "\ufffd\x1b", "x" * MAX_REPLY, "last", None]
    assert not controls(capsys.readouterr().out)


class Endless(io.RawIOBase):
    given = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.given += len(buffer)
        assert self.given < 1 << 20
        buffer[:] = b"a" * len(buffer)
        return len(buffer)


def test_an_endless_reply_is_refused(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(LimitError, match="10,000 characters"):
        ask("? ")
    assert dawg_solver.cli.main(["play", "--players", "human,greedy", "--lexicon", "w.dawg"]) == 2
    assert "10,000 characters" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        ("0x" + "f" * 5000, "too many digits"),
        ("0o" + "7" * 9000, "too many digits"),
        ("0b" + "1" * 20_000, "too many digits"),
        ("9" * 5000, "too many digits"),
        ("{" + "a." * 990 + "a = 1}", "nested too deeply"),
        ("[" * 900 + "]" * 900, "nested too deeply"),
    ],
    ids=["hex", "octal", "binary", "decimal", "tables", "lists"],
)
def test_toml_that_is_too_large_to_show(cli, value, complaint):
    Path("t.toml").write_text(f'tiles = [["A", {value}, 1]]')
    Path("l.toml").write_text(f"rack_size = {value}")
    for command in ("words a --tiles t.toml", "play --layout l.toml"):
        result = cli(*command.split(), "--lexicon", "w.dawg")
        assert result.status == 2
        assert complaint in result.err
