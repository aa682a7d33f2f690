import io
import signal
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

import dawg_solver
from dawg_solver.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, and tests that press it would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in (
        "DAWG_SOLVER_LEXICON",
        "DAWG_SOLVER_CARDBOX",
        "NO_COLOR",
        "FORCE_COLOR",
        "COLUMNS",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def english():
    return dawg_solver.load()


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the program in this process. The result has `status`, `out`, `err` and `lines`."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, lines=out.splitlines())

    return run


@pytest.fixture
def in_scratch(tmp_path, monkeypatch):
    """Make an empty folder the current one."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on_terminal(monkeypatch, capsys):
    """Call it to make standard output pass for a terminal of 80x24."""

    def pretend():
        for name, value in {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)

    return pretend
