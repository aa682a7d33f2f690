"""A kill, a full disk and two quizzes lose nothing, and a file that is not ours is not touched."""

import random
import resource
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from subprocess import PIPE

import pytest

from dawg_solver import CardboxError
from dawg_solver.study import Cardbox, Quiz, database

PROGRAM = [sys.executable, "-Pm", "dawg_solver"]
# Writes more than its cache holds, so that the file is half changed, and dies.
KILLED_WRITER = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("DELETE FROM cards")
db.execute("CREATE TABLE filler AS SELECT zeroblob(500000)")
os.kill(os.getpid(), 9)
"""


def files(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def assert_refused_untouched(path, lexicon, cause):
    before = files(path)
    with pytest.raises(CardboxError, match=cause):
        Cardbox(path, lexicon, adopt=True)
    assert files(path) == before


@pytest.mark.parametrize("data", [b"zebra\n", b"x", bytes(5000), b"SQLite format 3\0" + bytes(200)])
def test_other_files(path, small, data):
    path.write_bytes(data)
    assert_refused_untouched(path, small, "not a")


def test_another_database_even_with_its_journal(path, small, sql):
    sql(path, "CREATE TABLE cards (id)")
    assert_refused_untouched(path, small, "not a dawg_solver cardbox")
    subprocess.run([sys.executable, "-c", KILLED_WRITER, path])
    assert len(files(path)) == 2
    assert_refused_untouched(path, small, "not a dawg_solver cardbox")


def test_another_database_with_a_write_ahead_log(path, small, sql):
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE notes (id)")
    assert_refused_untouched(path, small, "not a dawg_solver cardbox")


def test_a_folder_is_refused(tmp_path, small):
    with pytest.raises(CardboxError, match="not a file"):
        Cardbox(tmp_path, small)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 2", "version 2, newer"),
        ("PRAGMA user_version = 0", "damaged"),
        ("DROP TABLE reviews", "damaged"),
        ("ALTER TABLE cards DROP COLUMN failed", "damaged"),
        ("UPDATE lexicon SET words = 'many'", "damaged"),
    ],
)
def test_newer_and_altered_boxes(box, path, small, sql, change, cause):
    box.add(["zebra"])
    sql(path, change)
    assert_refused_untouched(path, small, cause)


@pytest.mark.parametrize(
    "change", ["stability = 0", "stability = NULL", "due = -1", "state = 7", "kind = 'x'"]
)
def test_impossible_values(box, path, sql, change):
    box.add(["zebra"])
    box.answer(box.due()[0], [], now=0)
    sql(path, f"UPDATE cards SET {change}")
    with pytest.raises(CardboxError, match=r"damaged \(card 1\)"):
        box.due()


def test_a_box_that_is_cut_short_or_has_lost_a_page(box, path, small):
    box.add(list(small))
    whole = path.read_bytes()
    for start in range(4096, len(whole), 4096):
        for damaged in (whole[:start], whole[:start] + bytes(4096) + whole[start + 4096 :]):
            path.write_bytes(damaged)
            assert_refused_untouched(path, small, "damaged")
    path.write_bytes(whole[:-100])
    assert_refused_untouched(path, small, "damaged")


@pytest.mark.filterwarnings("ignore")
def test_changed_bytes_give_no_other_error(path, small):
    whole = (Path(__file__).parents[1] / "data/cardbox-1.sqlite").read_bytes()
    places, source, opened = [n for n, byte in enumerate(whole) if byte], random.Random(1), 0
    for place in source.sample(places, 150):
        path.write_bytes(whole[:place] + source.randbytes(1) + whole[place + 1 :])
        with suppress(CardboxError), Cardbox(path, small) as box:
            opened += 1
            box.stats()
            box.answer(box.due()[0], [])
    assert 0 < opened < 75


def test_a_kill_in_the_middle_of_a_change(box, path, small):
    box.add(["zebra", "qi"])
    before = files(path)
    subprocess.run([sys.executable, "-c", KILLED_WRITER, path])
    assert path.read_bytes() != before[path.name]
    with Cardbox(path, small) as again:
        assert len(again) == 2
    assert files(path) == before


def test_a_killed_quiz_has_kept_what_it_had_marked(path, english):
    with Cardbox(path, english) as box:
        box.add(["zebra", "qi"])
        with subprocess.Popen([*PROGRAM, "quiz"], stdin=PIPE, stdout=PIPE, bufsize=0) as quiz:
            quiz.stdin.write(b"zebra braze\n")
            next(line for line in quiz.stdout if line.startswith(b"result"))
            quiz.kill()
        assert [card.passed for card in box.cards()] == [1, 0]


@contextmanager
def disk_full_past(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("cached_pages", [1, 1000])
def test_a_disk_that_fills_during_a_change(path, english, cached_pages):
    with Cardbox(path, english) as box:
        box.add(["zebra"])
        box._file._connection.execute(f"PRAGMA cache_size = {cached_pages}")
        before = files(path)
        with pytest.raises(CardboxError, match="full"), disk_full_past(path.stat().st_size):
            box.add(english[:2000])
        assert files(path) == before


def test_a_quiz_goes_on_once_the_disk_has_room(box):
    box.add(["qi"])
    quiz = Quiz(box)
    quiz.next_card()
    with pytest.raises(CardboxError, match="full"), disk_full_past(0):
        quiz.guess("qi")
    assert (quiz.attempt.remaining, box.stats().answers) == (1, 0)
    quiz.guess("qi")
    assert box.stats().answers == 1


def test_several_at_once_from_the_first_byte(path, small):
    def study(_):
        with Cardbox(path, small) as box:
            added = box.add(["zebra"])
            for _ in range(5):
                box.answer(box.cards()[0], ["zebra", "braze"])
        return added

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(study, range(4))) == 1
    with Cardbox(path, small) as box:
        assert (box.cards()[0].passed, box.stats().answers) == (20, 20)


def test_a_lock_that_is_never_released(box, path, small, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(CardboxError, match="locked by another"):
            Cardbox(path, small)


def test_a_file_system_without_locks():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_LOCK
    with pytest.raises(CardboxError, match="without locks"), database.explained("box"):
        raise error


@pytest.mark.parametrize(
    ("name", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\my cards"), "file:////nas/home/my%20cards"),
        (PureWindowsPath(r"C:\cards"), "file:///C:/cards"),
        (PurePosixPath("/a?b#"), "file:///a%3Fb%23"),
    ],
)
def test_a_uri_names_no_host(name, uri):
    assert database.uri_of(name) == uri
