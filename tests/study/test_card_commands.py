"""`cards`, `quiz` and `judge`."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from dawg_solver.study import database

pytestmark = pytest.mark.usefixtures("path")


def fields(result, event):
    return [line.split("\t")[1:] for line in result.lines if line.startswith(event)]


@pytest.mark.parametrize(
    "options", ["", "--json", "--hooks", "--alphagrams", "--rank", "--hooks --alphagrams"]
)
def test_any_listing_is_a_course_in_its_order(cli, english, options):
    search = ["search", "--length", 4, "--sort", "probability", "--top", 30]
    words = cli(*search, *["--alphagrams"] * ("--alphagrams" in options)).out.split()
    assert cli("cards", "add", "-", stdin=cli(*search, *options.split()).out).status == 0
    questions = [line.split("\t")[0] for line in cli("cards", "list").lines]
    assert questions == list(dict.fromkeys(map(english.tiles.alphagram, words)))


def test_add_list_stats_and_remove(cli, path):
    Path("words.txt").write_text("zebra\nxqzzy\n")
    added = cli("cards", "add", "words.txt", "qi", "--json")
    assert json.loads(added.out) == {"added": 2, "cards": 2, "cardbox": str(path)}
    assert "skipped 1 (not in english), such as 'XQZZY'" in added.err
    assert cli("cards", "add", "qi").status == 1
    assert cli("cards", "list").lines == [
        "ABERZ\tanagrams\tnew\tBRAZE ZEBRA",
        "IQ\tanagrams\tnew\tQI",
    ]
    cli("quiz", stdin="zebra\n!\n")
    assert json.loads(cli("cards", "list", "--due", "--json").out)["question"] == "IQ"
    assert {"new\t1", "later\t1", "missed\tBRAZE\t1"} < set(cli("cards", "stats").lines)
    assert len(json.loads(cli("cards", "stats", "--days", 3, "--json").out)["forecast"]) == 3
    assert cli("cards", "remove", "braze").status == 0
    assert cli("cards", "remove", "-", stdin="qi\n").status == 0
    assert cli("cards", "list").status == 1


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_list_of_cards_can_be_read_back(cli, options):
    cli("cards", "add", "zebra", "retains", "new", "qi")
    listed = cli("cards", "list", "--top", 2, *options).out
    assert cli("cards", "remove", "-", stdin=listed).status == 0
    assert [line.split("\t")[0] for line in cli("cards", "list").lines] == ["ENW", "IQ"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("cards", "required: ACTION (see"),
        ("cards add", "needs a word list"),
        ("cards add missing.txt", "No such file"),
        ("cards add lost.gcg", "--missed"),
        ("quiz lost.gcg", "--missed"),
        ("cards add qi --deck x", "--deck does not go with"),
        ("cards add qi --lexicon missing.dawg", "No such file"),
        ("cards add qi --cardbox no/cards.sqlite", "No such folder"),
        ("cards import missing.db", "No such file"),
        ("cards export", "needs -o"),
        ("cards stats extra", "takes no"),
        ("cards list", "there is no cardbox"),
        ("quiz", "there is no cardbox"),
        ("quiz qi --new 3", "are for the cardbox"),
        ("judge qi -", "either"),
    ],
)
def test_mistakes_make_no_file(cli, arguments, cause):
    result = cli(*arguments.split())
    assert (result.status, os.listdir()) == (2, [])
    assert cause in result.err


def test_the_default_cardbox_is_in_the_data_folder(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("DAWG_SOLVER_CARDBOX")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert "there is no cardbox" in cli("quiz").err
    assert (cli("quiz", "qi").status, os.listdir()) == (0, [])
    cli("cards", "add", "qi")
    assert (tmp_path / "data/dawg_solver/cards.sqlite").exists()


def test_the_cardbox_keeps_its_lexicon_and_tells_of_another(cli):
    cli("cards", "add", "zebra", "--lexicon", "moby")
    own = cli("cards", "stats", "--json")
    assert (json.loads(own.out)["lexicon"], own.err) == ("moby", "")
    assert re.search("made for the lexicon moby.*common", cli("quiz", "--lexicon", "common").err)
    cli("cards", "stats", "--lexicon", "common", "--adopt")
    assert cli("cards", "list", "--lexicon", "common").err == ""


def test_a_list_is_asked_in_the_lexicon_of_the_cardbox(cli, path):
    Path("club.txt").write_text("zen\nok\n")
    cli("cards", "add", "ok", "--lexicon", "club.txt")
    before = path.read_bytes()
    assert fields(cli("quiz", "zen", stdin="zen\n"), "guess") == [["ZEN", "right", "0"]]
    assert cli("quiz", "zen", "--lexicon", "english").status == 1
    assert path.read_bytes() == before


def test_a_folder_is_not_taken_for_a_word(cli):
    os.mkdir("games")
    assert cli("cards", "add", "games").status == 2
    assert cli("cards", "list").out == ""


def test_a_read_only_cardbox_is_listed_but_not_asked(cli, monkeypatch):
    cli("cards", "add", "qi")
    connect = database.connect  # the file's mode would not stop the superuser
    monkeypatch.setattr(database, "connect", lambda path, _: connect(path, "ro"))
    assert cli("cards", "list").status == 0
    result = cli("quiz", stdin="qi\n")
    assert (result.status, result.out, "read-only" in result.err) == (2, "", True)


def test_export_never_replaces_the_cardbox(cli, path):
    cli("cards", "add", "zebra")
    before = path.read_bytes()
    assert cli("cards", "export", "-o", path).status == 2
    assert path.read_bytes() == before
    assert json.loads(cli("cards", "export", "-o", "out.txt", "--json").out)["exported"] == 1


def test_a_quiz_from_a_pipe(cli):
    cli("cards", "add", "zebra", "quit", "hint", "qi")
    replies = "zerba\n-\nhint\n\nzebra braze\nquit\n!\nquit\nqi\n"
    result = cli("quiz", stdin=replies)
    assert [card[0] for card in fields(result, "card")] == ["ABERZ", "IQTU", "HINT", "IQ"]
    assert fields(result, "guess")[:2] == [["ZERBA", "wrong", "2"], ["ZEBRA", "right", "1"]]
    assert (fields(result, "undo"), fields(result, "hint")) == ([["ZERBA"]], [["B____ Z____"]])
    assert ["ZEBRA", "yes", "", "S", ""] in fields(result, "answer")
    assert [marks[2] for marks in fields(result, "result")] == ["yes", "yes", "no"]
    assert (result.status, fields(result, "summary")[0][:2]) == (0, ["3", "2"])
    nothing = cli("quiz", "--new", 0)
    assert (nothing.status, nothing.out) == (1, "")
    assert "Nothing is due now. The next card is due in 5 minutes." in nothing.err


def test_a_list_is_asked_without_a_cardbox(cli):
    Path("ru.txt").write_text("ток\tcurrent\nкот\ta cat\n", encoding="utf-8")
    result = cli("quiz", "ru.txt", "--lexicon", "ru.txt", "--json", stdin="кот\nток\n")
    events = list(map(json.loads, result.lines))
    assert " ".join(e["event"] for e in events) == "card guess guess answer answer result summary"
    assert (events[3]["note"], events[5]["due"], os.listdir()) == ("a cat", None, ["ru.txt"])


def test_the_screen_always_fits_and_shows_every_answer(english):
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    answers = english.anagrams("aeinr??")
    typed = [" ".join(answers[start : start + 50]) for start in (0, 50, 100)]
    replies = [*typed, "?", "?", "?", "/help", "!", "/help", *[""] * 30]
    command = [sys.executable, "-Pm", "dawg_solver", "quiz", "aeinr??"]
    environment = {"TERM": "xterm", "LANG": "C.UTF-8"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as quiz:
        os.close(theirs)
        screens, data = [], b""
        with pytest.raises(OSError, match="Input/output"):  # noqa: PT012
            while True:
                if (data := data + os.read(ours, 4096)).endswith(b"  > "):
                    screens.append(data.decode().rpartition("\x1b[2J")[2])
                    data = b""
                    os.write(ours, replies.pop(0).encode() + b"\n")
    os.close(ours)
    pages = [re.sub(r"\x1b\[[\d;?]*\w", "", screen).split("\r\n") for screen in screens]
    assert max(map(len, pages)) <= 23
    assert max(len(line) for page in pages for line in page) <= 80
    assert set(re.findall(r"[A-Z]{7}", str(pages[8:]))) == set(answers)
    assert (quiz.returncode, b"0 of 1 card passed" in data) == (0, True)


def test_judge_never_tells_which_word_failed(cli):
    failed, stands = cli("judge", "zebra", "zen"), cli("judge", "zebra,qi")
    assert (failed.status, failed.out) == (1, "invalid\tenglish\n")
    assert (stands.status, stands.out) == (0, "valid\tenglish\n")
    assert failed.err == stands.err
    assert "not a tournament list" in failed.err


def test_judge_takes_a_play_a_line(cli):
    Path("club.txt").write_text("zen\nok\n")
    assert cli("judge", "zen", "--lexicon", "club.txt").err == ""
    result = cli("judge", "-", "--lexicon", "club.txt", "--json", stdin="zen ok\nok,qi\n")
    assert list(map(json.loads, result.lines)) == [
        {"valid": valid, "lexicon": "club", "bundled": False} for valid in (True, False)
    ]
    assert result.status == 1


def test_lists_take_the_options_that_their_reader_advises(cli):
    advice = cli("cards", "add", "-", stdin="BRAZE QI\nZEBRA ZA\n")
    assert (advice.status, "--column 2" in advice.err) == (2, True)
    cli("cards", "add", "-", "--column", 2, stdin="BRAZE QI\nZEBRA ZA\n")
    assert [line.split("\t")[0] for line in cli("cards", "list").lines] == ["IQ", "AZ"]


@pytest.mark.parametrize("action", ["add words.txt --encoding morse", "import words.txt"])
def test_a_command_that_fails_makes_no_cardbox(cli, path, action):
    Path("words.txt").write_text("zebra\n")
    assert (cli("cards", *action.split()).status, path.exists()) == (2, False)


def test_a_list_past_the_limit_is_not_read_to_its_end(cli, path, monkeypatch):
    monkeypatch.setattr("dawg_solver.cli.commands.card_options.MAX_CARDS", 100)
    result = cli("cards", "add", "-", stdin="zebra\n" * 1_000_000)
    assert (result.status, path.exists()) == (2, False)
    assert "at most 100 words" in result.err
    assert sys.stdin.buffer.read(1)
