import json
import shlex
import tomllib
from pathlib import Path

import pytest

from dawg_solver.board import Leaves

SAMPLE = Path(__file__).parent.parent / "data/leaves-1.klv2"


def test_values_of_leaves_given_or_piped(cli):
    result = cli("leaves", "sre", "-", "--leaves", SAMPLE, stdin="?s\nq1\nz\n")
    assert result.lines == ["ERS\t16.125", "S?\t31.250", "Z\t0.000"]
    assert (result.status, "line 2" in result.err) == (2, True)
    assert cli("leaves", "z", "--leaves", SAMPLE).status == 1
    record = json.loads(cli("leaves", "uq", "--leaves", SAMPLE, "--json").out)
    assert record == {"leave": "QU", "value": -1, "listed": True}


def test_alone_it_lists_the_single_tiles(cli):
    lines = cli("leaves", "--tiles", "wwf").lines
    assert (len(lines), lines[0]) == (27, f"?\t{Leaves.load('wwf')['?']:.3f}")


def test_it_converts_a_table(cli, tmp_path):
    result = cli("leaves", "--leaves", SAMPLE, "-o", tmp_path / "out.csv")
    assert (result.status, result.out, "7 leaves" in result.err) == (0, "", True)
    assert (tmp_path / "out.csv").read_text() == SAMPLE.with_suffix(".csv").read_text()


def test_a_model_holds_the_command_that_makes_it_again(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = Path("my model.toml")
    result = cli("leaves", "--train", "--also", "common", "--games", 3, "-o", model)
    assert (result.status, result.out, "3 games" in result.err) == (0, "", True)
    first = model.read_text()
    model.unlink()
    cli(*shlex.split(tomllib.loads(first)["made_by"])[1:])
    assert model.read_text() == first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--train", "-o FILE"),
        ("--train -o table.txt", "must end in"),
        ("--train -o missing/table.csv", "missing"),
        ("--train --leaves wwf -o table.csv", "no --leaves"),
        ("--games 5", "for --train"),
        ("--tiles french a", "leaves --train"),
        ("--leaves french a", "english, super, wwf"),
    ],
)
def test_mistakes_are_refused_before_any_work(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = cli("leaves", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
