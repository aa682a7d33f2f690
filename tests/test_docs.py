"""Runs every example in the README and the docs, in order, in a scratch folder for each page.

A `pycon` block is a doctest. In a `console` block each `$` line goes to a shell, and the lines
below it are its output and then its errors, with `...` for anything. A block with a `title` is
written to that file, and a `python` block is run as a script. `sh` blocks install or test the
package, and .ci/run covers them. `text` blocks are pictures and formats.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty current folder, and `dawg-solver` and `python` on the path."""
    programs, folder = tmp_path / "bin", tmp_path / "work"
    programs.mkdir()
    folder.mkdir()
    for name, arguments in {"dawg-solver": "-m dawg_solver", "python": ""}.items():
        (programs / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" {arguments} "$@"\n')
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))  # where the cardbox goes
    monkeypatch.chdir(folder)


def run(command):
    return subprocess.run(
        command, shell=True, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL
    )


def check_console(text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        result = run(command)
        got = result.stdout + result.stderr
        assert doctest.OutputChecker().check_output(expected, got, LENIENT), f"$ {command}\n{got}"


@pytest.mark.filterwarnings("ignore::dawg_solver.errors.SkippedWordsWarning")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, scratch):
    names = {}
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "console":
            check_console(text)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
            test.globs = names
            assert (
                not doctest.DocTestRunner(optionflags=LENIENT).run(test, clear_globs=False).failed
            )
        elif language == "python":
            Path("example.py").write_text(text, encoding="utf-8")
            result = run("python example.py")
            assert result.returncode == 0, result.stderr
        else:
            assert language in ("sh", "text"), f"this example would not be run:\n{text}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
