import sqlite3
from contextlib import closing

import pytest

from dawg_solver import Lexicon
from dawg_solver.study import Cardbox

WORDS = "retains nastier stainer zebra braze zebras at bat cat ate eat tea qi quit hint thin"


@pytest.fixture(scope="session")
def small():
    return Lexicon.from_words(WORDS.split(), notes={"zebra": "a striped horse"})


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Where the cardbox is, for commands too."""
    monkeypatch.setenv("DAWG_SOLVER_CARDBOX", str(tmp_path / "cards.sqlite"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cards.sqlite"


@pytest.fixture
def box(path, small):
    with Cardbox(path, small) as box:
        yield box


@pytest.fixture
def sql():
    """Run a statement on a file, as another program would."""

    def run(path, statement, *values):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()

    return run
