import gzip
import json
import os
import sys
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver import Lexicon
from dawg_solver.cli.options import load_with_progress
from dawg_solver.cli.views.progress import ProgressBar


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text("pear\nfig\nlime\n")
    Path("new.txt").write_text("FIG\ta fruit\nPEAR\tanother\nPÊCHE\tFrench\n4TH\tno\n", "utf-8")


def test_build_prints_its_summary_on_stderr(cli):
    result = cli("build", "old.txt", "new.txt", "-o", "all.dawg")
    assert (result.status, result.out) == (0, "")
    assert result.err.splitlines() == [
        "all.dawg: 4 words from 7 lines",
        "  read as plain, table",
        "  merged 2 duplicates",
        "  skipped 1 (not letters), such as '4TH' at new.txt:4",
        "  dropped the column or mark beside 3 words (--keep-notes stores it)",
        "  letters outside English score 0 (--tiles gives them values): Ê",
        "  a KeySet (`dawg-solver build --exact`) keeps entries with digits and signs",
    ]
    assert list(dawg_solver.load("all.dawg")) == ["FIG", "LIME", "PEAR", "PÊCHE"]


def test_build_from_standard_input_with_json(cli):
    result = cli("build", "-", "--json", "-o", "a.dawg", stdin=gzip.compress(b"fig\r\n4th\r\n"))
    summary = json.loads(result.out)
    assert (summary["words"], summary["skipped"], summary["skips"][0]["line"]) == (1, 1, 2)


@pytest.mark.parametrize("exclude", ["new.txt", "new.dawg"])
def test_build_excludes_lists_and_lexicons(cli, exclude):
    cli("build", "new.txt", "-o", "new.dawg")
    cli("build", "old.txt", "--exclude", exclude, "-o", "a.dawg")
    assert cli("export", "a.dawg").lines == ["LIME"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("new.txt --strict -o kept.dawg", "line 4"),
        ("old.txt missing.txt -o kept.dawg", "missing.txt"),
        ("old.txt --min-length 9 -o kept.dawg", "no words"),
        ("old.txt --column 0 -o kept.dawg", "--column"),
        ("old.txt --encoding morse -o kept.dawg", "unknown encoding"),
        ("old.txt -o old.txt", "also an input"),
        ("old.txt -o nowhere/a.dawg", "No such folder"),
        ("old.txt", "-o"),
    ],
)
def test_a_failed_build_changes_nothing(cli, arguments, message):
    Path("kept.dawg").write_bytes(b"previous")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    result = cli("build", *arguments.split())
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


@pytest.mark.parametrize("output", ["out.txt", "out.txt.gz", "out.dawg", "out.kwg"])
def test_what_is_exported_reads_back(cli, output):
    assert cli("export", "old.txt", "-o", output).status == 0
    assert list(dawg_solver.load(output)) == ["FIG", "LIME", "PEAR"]


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_exported_notes_read_back(cli, form):
    cli("build", "new.txt", "--keep-notes", "-o", "a.dawg")
    cli("export", "a.dawg", "--notes", *form, "-o", "notes.txt")
    cli("build", "notes.txt", "--keep-notes", "-o", "b.dawg")
    assert dawg_solver.load("b.dawg").note("fig") == "a fruit"
    assert Path("a.dawg").read_bytes() == Path("b.dawg").read_bytes()


def test_export_refuses_what_would_lose_words(cli):
    assert cli("export", "new.txt", "-o", "a.kwg").status == 2
    assert cli("export", "new.txt", "-o", "new.txt").status == 2
    assert sorted(os.listdir()) == ["new.txt", "old.txt"]


def test_a_word_list_shows_its_progress_on_a_terminal(monkeypatch):
    dawg_solver.load("old.txt").save("compiled")
    updates = []
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(ProgressBar, "update", lambda _, *update: updates.append(update))
    assert load_with_progress("old.txt", None, "never") == load_with_progress(
        "compiled", None, "never"
    )
    assert updates == [(os.path.getsize("old.txt"),) * 2]


def test_diff(cli):
    result = cli("diff", "old.txt", "new.txt")
    assert (result.status, result.lines) == (0, ["-LIME", "+PÊCHE"])
    lines = cli("diff", "new.txt", "old.txt", "--json").lines
    assert json.loads(lines[0]) == {"word": "LIME", "change": "added"}
    result = cli("diff", "old.txt", "old.txt")
    assert (result.status, result.out) == (1, "")


def test_diff_goes_by_spelling(cli):
    cli("build", "new.txt", "--tiles", "french", "-o", "french.dawg")
    assert cli("diff", "new.txt", "french.dawg").lines == ["+PECHE", "-PÊCHE"]
    assert cli("diff", "new.txt", "french.dawg", "--tiles", "french").lines == []


def test_diff_counts(cli):
    Lexicon.from_words(["fig", "lime", "plum"]).save("x.dawg")
    Lexicon.from_words(["fig", "pear"]).save("y.dawg")
    assert cli("diff", "x.dawg", "y.dawg", "--count").lines == ["3"]
    as_json = cli("diff", "x.dawg", "y.dawg", "--count", "--json").out
    assert json.loads(as_json) == {"count": 3, "added": 1, "removed": 2}
    assert cli("diff", "x.dawg", "x.dawg", "--count").status == 1


def test_export_draws_a_small_lexicon(cli):
    lexicon = Lexicon.from_words(["tap", "top"])
    lexicon.save("x.dawg")
    assert cli("export", "x.dawg", "-o", "x.dot").status == 0
    assert "5,000 transitions" in cli("export", "english", "-o", "x.dot").err
    assert Path("x.dot").read_text() == lexicon.to_dot()
