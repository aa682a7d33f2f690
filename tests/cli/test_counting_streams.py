"""--count on a stream answers in batches, and prints what it would line by line."""

import random
import subprocess
import sys

import pytest

from dawg_solver.cli.commands import lookup

COMMANDS = [
    "words",
    "words --min-length 4 --not-in common --sort probability",
    "words --top 3",
    "best",
    "anagram",
    "anagram --min-weight 2 --json",
    "bingo",
    "bingo 5",
    "bingo 8 --through e",
]


@pytest.mark.parametrize("odd", [[], ["", " a, e t ", "z[aeiou]?"], ["", "qu1z", "abcdef"]])
@pytest.mark.parametrize("command", COMMANDS)
def test_batches_print_what_single_lines_do(cli, monkeypatch, command, odd):
    rng = random.Random(command)
    racks = ["".join(rng.choices("aeinrstq?", k=rng.randint(3, 5))) for _ in range(30)]
    name, *options = command.split()
    arguments, stdin = [name, "-", *options, "--count"], "\n".join(racks[:9] + odd + racks[9:])
    together = cli(*arguments, stdin=stdin)
    monkeypatch.setattr(lookup, "_FEW_RACKS", 1000)
    assert together == cli(*arguments, stdin=stdin)
    assert len(together.lines) >= len(racks)


def test_a_batch_asks_many_and_sets_the_status(cli, monkeypatch):
    monkeypatch.setattr(lookup, "print_count", None)
    result = cli("anagram", "-", "--count", stdin="vv\n" * 20)
    assert (result.status, result.lines) == (1, ["VV\t0"] * 20)
    assert cli("bingo", "-", "--count", "--json", stdin="vvvv\n\n" * 20).status == 1


def test_a_program_that_sends_one_line_is_answered_at_once():
    command = [sys.executable, "-Pm", "dawg_solver", "anagram", "-", "--count"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, bufsize=0) as process:
        for lines in (1, 40, 1):
            process.stdin.write(b"zebra\n" * lines)
            assert [process.stdout.readline() for _ in range(lines)] == [b"ZEBRA\t2\n"] * lines
