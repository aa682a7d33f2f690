"""In from Zyzzyva, and out to Anki and to text."""

import html
import sys
import zipfile
from pathlib import Path

import pytest

from dawg_solver import CardboxError, DawgSolverError, Lexicon, SkippedWordsWarning
from dawg_solver.study import Cardbox, export_cards

NOW, DAY = 1_700_000_000, 86_400


@pytest.fixture
def zyzzyva(path, sql):
    def make(*rows, name="Anagrams.db"):
        sql(
            name,
            "CREATE TABLE questions (question varchar(16), correct integer, incorrect integer, "
            "streak integer, last_correct integer, difficulty integer, cardbox integer, "
            "next_scheduled integer)",
        )
        for row in rows:
            sql(name, "INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
        return Path(name)

    return make


def test_dates_are_kept_and_higher_boxes_wait_longer(box, zyzzyva):
    theirs = zyzzyva(
        ("AET", 0, 0, 0, 0, 0, 0, NOW),
        ("IQ", 2, 3, -1, NOW - 40 * DAY, 50, 0, NOW + 1),
        ("ABERZ", 3, 0, 3, NOW - 12 * DAY, 50, 3, NOW + 2),
        ("AEINRST", 25, 0, 25, NOW - 480 * DAY, 50, 25, NOW + 3),
    )
    before = theirs.read_bytes()
    assert box.import_zyzzyva(theirs) == 4
    cards = box.due(now=NOW + 3)
    assert [card.due.timestamp() - NOW for card in cards] == [0, 1, 2, 3]
    assert (cards[1].passed, cards[1].failed) == (2, 3)
    waits = [box.answer(c, c.answers, now=NOW).due.timestamp() - NOW for c in cards]
    assert DAY < waits[0] < waits[1] < 12 * DAY < waits[2] < 480 * DAY < waits[3]
    assert theirs.read_bytes() == before


def test_what_was_learned_here_is_not_overwritten(box, zyzzyva):
    box.add(["zebra", "qi"])
    ours = box.answer(box.due()[0], []).due
    theirs = zyzzyva(*[(question, 1, 0, 1, NOW - DAY, 50, 1, NOW) for question in ("ABERZ", "IQ")])
    assert [box.import_zyzzyva(theirs) for _ in range(2)] == [1, 0]
    assert [card.due.timestamp() for card in box.cards()] == [ours.timestamp(), NOW]


def test_every_row_is_accounted_for(box, zyzzyva):
    theirs = zyzzyva(
        ("AET", 1, 0, 1, NOW, 50, None, None),
        ("ENZ", 1, 0, 1, NOW, 50, 1, NOW),
        ("A*", 1, 0, 1, NOW, 50, 1, NOW),
        ("IQ", 1, 0, 1, NOW, 50, "high", NOW),
        ("AT_", None, -5, None, 2**62, None, 2, 2**62),
    )
    with pytest.warns(SkippedWordsWarning) as caught:
        assert box.import_zyzzyva(theirs) == 2
    causes = ["none of Zyzzyva's boxes", "english tiles", "malformed", "kept, and rest"]
    assert all(cause in str(each.message) for cause, each in zip(causes, caught, strict=True))
    assert [(card.question, len(card.answers)) for card in box.cards()] == [("ENZ", 0), ("AT?", 5)]


def test_an_odd_value_costs_no_card_and_hides_none(box, zyzzyva, sql):
    theirs = zyzzyva(
        ("AET", "", 1.5, 0, "never", 0, 1, NOW + 0.5),
        ("IQ", 1, 0, 1, NOW, 0, 1, NOW * 1000),
        ("ABERZ", None, None, None, None, None, 2, None),
    )
    sql(theirs, "INSERT INTO questions (question, cardbox) VALUES (CAST(x'41c9' AS TEXT), 1)")
    with pytest.warns(SkippedWordsWarning, match="skipped 1 "):
        assert box.import_zyzzyva(theirs) == 3
    cards = box.due()
    assert [card.question for card in cards] == ["AET", "IQ", "ABERZ"]
    assert (cards[0].due.timestamp(), cards[0].passed, cards[0].failed) == (NOW, 0, 1)


def test_hooks_and_spanish_digits(path, zyzzyva):
    lexicon = Lexicon.from_words(["calle", "calles", "local"], "spanish")
    with Cardbox(path, lexicon) as box:
        box.import_zyzzyva(zyzzyva(("CA2E", 0, 0, 0, 0, 0, 0, NOW), name="Hooks.db"))
        box.import_zyzzyva(zyzzyva(("ACLLO", 0, 0, 0, 0, 0, 0, NOW)))
        assert [card.answers for card in box.cards()] == [("CALLES",), ("LOCAL",)]


def test_other_files_are_not_imported(box, path):
    Path("words.txt").write_text("zebra\n" * 100)
    for name in (path, "words.txt"):
        with pytest.raises(CardboxError, match="is not a"):
            box.import_zyzzyva(name)
    with pytest.raises(FileNotFoundError):
        box.import_zyzzyva("missing.db")


@pytest.mark.parametrize(("name", "gap"), [("cards.txt", "\t"), ("cards.csv", ",")])
def test_two_columns(box, name, gap):
    box.add(["zebra"])
    box.add(["zebra", "qi"], kind="hooks")
    assert export_cards(box.cards(), box.lexicon, name) == 2
    assert Path(name).read_text() == f"ABERZ{gap}BRAZE ZEBRA\n?ZEBRA?{gap}ZEBRAS\n"


@pytest.fixture
def notes_of(sql):
    pytest.importorskip("genanki", reason="the extra [anki] is not installed")

    def export(box):
        export_cards(box.cards(), box.lexicon, "deck.apkg")
        with zipfile.ZipFile("deck.apkg") as deck:
            return sql(deck.extract("collection.anki2"), "SELECT guid, mid, flds FROM notes")

    return export


def test_a_note_keeps_its_identity_when_its_answers_change(box, path, small, notes_of):
    box.add(["tea"])
    box.add(["at"], kind="hooks")
    box.add(["at"])
    first = notes_of(box)
    with Cardbox(path, small | ["eta"], adopt=True) as later:
        second = notes_of(later)
    assert [note[:2] for note in first] == [note[:2] for note in second]
    assert first[0][:2] == ("E|t<0.|^eI", 1_694_083_527)  # or decks of earlier releases double
    assert len({note[0] for note in first}) == 3
    assert ("ETA" in first[0][2], "ETA" in second[0][2]) == (False, True)


def test_notes_stay_text(path, notes_of):
    note = r'<img src=x onerror="f()"> & [sound:a.mp3] [$]x[/$] {{Question}} \(x\)'
    with Cardbox(path, Lexicon.from_words(["qi"], notes={"qi": f"{note}\x1fend"})) as box:
        box.add(["qi"])
        _, _, answers = notes_of(box)[0][2].split("\x1f")
    assert note in html.unescape(answers)
    assert not any(sign in answers for sign in ("<img", "[", "{", "\\"))


def test_without_genanki(box, monkeypatch):
    monkeypatch.setitem(sys.modules, "genanki", None)
    monkeypatch.delitem(sys.modules, "dawg_solver.study.anki", raising=False)
    with pytest.raises(DawgSolverError, match=r"\[anki\]"):
        export_cards([], box.lexicon, "deck.apkg")
    assert not Path("deck.apkg").exists()
