"""The program as a process: pipes, signals, terminals and what it imports."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

PROGRAM = [sys.executable, "-Pm", "dawg_solver"]


def on_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "60", **environment}
    with subprocess.Popen([*PROGRAM, *arguments], stdout=theirs, env=environment):
        os.close(theirs)
        screen = b""
        with pytest.raises(OSError, match="Input/output"):  # noqa: PT012
            while True:
                screen += os.read(ours, 4096)
    os.close(ours)
    return screen.decode()


def test_as_a_co_process_until_ctrl_c():
    command = [*PROGRAM, "anagram", "-", "--json"]
    with subprocess.Popen(
        command,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
    ) as process:
        for rack, count in [(b"a", 0), (b"iq", 1), (b"zebra", 2)]:
            process.stdin.write(rack + b"\n")
            assert len(json.loads(process.stdout.readline())["words"]) == count
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_it_quietly(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with subprocess.Popen([*PROGRAM, "prefix", ""], stdout=PIPE, stderr=PIPE) as process:
        assert process.stdout.readline() == b"AA\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_output_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full:
        result = subprocess.run([*PROGRAM, "words", "qi"], stdout=full, stderr=PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "No space left" in result.stderr


def test_piped_words_are_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = subprocess.run([*PROGRAM, "check", "café"], capture_output=True)
    assert result.stdout == "CAFÉ\tinvalid\n".encode()


@pytest.mark.parametrize(
    "command", ["bingo rotane", "words qi? --top 1", "check qi", "search q?", "search --shape A??A"]
)
def test_a_lookup_imports_nothing_slow(command):
    script = (
        "import sys; before = set(sys.modules); from dawg_solver.cli import main;"
        "main(sys.argv[1:]); print(*set(sys.modules) - before, file=sys.stderr)"
    )
    program = [sys.executable, "-Pc", script, *command.split()]
    imported = set(subprocess.run(program, capture_output=True, text=True).stderr.split())
    slow = {"argparse", "dataclasses", "json", "pathlib", "re", "shutil", "tomllib", "typing"}
    assert "dawg_solver.lexicon" in imported
    assert not imported & {*slow, "pygtrie", "rich", "dawg_solver.board"}


@pytest.mark.parametrize(
    "preamble",
    [
        "import atexit; atexit.register(print, 'late')",
        "import threading; threading.Timer(0.1, print, ['late']).start()",
    ],
)
def test_the_quick_exit_cuts_off_nothing(preamble):
    script = f"from dawg_solver.cli import run_program; {preamble}; run_program()"
    done = subprocess.run([sys.executable, "-Pc", script, "check", "qi"], capture_output=True)
    assert sorted(done.stdout.split()) == [b"QI", b"late", b"valid"]


def test_an_error_keeps_its_place_in_a_stream():
    command = [*PROGRAM, "anagram", "-"]
    done = subprocess.run(command, input=b"iq\n1\naz\n", stdout=PIPE, stderr=subprocess.STDOUT)
    assert [line[:4] for line in done.stdout.splitlines()] == [b"IQ\tQ", b"dawg", b"AZ\tZ"]


def test_a_terminal_gets_the_rack_and_columns():
    screen = on_terminal("words", "qi?")
    plain = re.sub(r"\x1b\[[\d;]*m", "", screen)
    assert "35m" in screen
    assert plain.split()[:5] == ["Q₁₀", "I₁", "?₀", "3", "tiles"]
    assert "QIs 11" in plain
    assert max(map(len, plain.splitlines())) <= 60


def test_no_color_and_markup():
    assert not re.search(r"\x1b\[[\d;]*[34]\d", on_terminal("words", "qi?", NO_COLOR="1"))
    assert "[/BOLD]" in on_terminal("check", "[/bold]")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_bad_input_never_passes_for_nothing_found_when_stderr_fails():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-uPm", "dawg_solver", "words", "1"]
        assert subprocess.run(command, stderr=full).returncode == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "qi", "--lexicon", ""], "name is empty"),
        (["info", ""], "name is empty"),
        (["info", "moby", "--lexicon", "common"], "one lexicon"),
        (["-V"], "--version"),
    ],
)
def test_no_argument_is_quietly_ignored(cli, arguments, message):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
