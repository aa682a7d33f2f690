import itertools
import shutil
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from dawg_solver import (
    CardboxError,
    DawgSolverError,
    Lexicon,
    LimitError,
    MismatchWarning,
    SkippedWordsWarning,
)
from dawg_solver.study import Cardbox, rows

NOON = datetime(2030, 5, 6, 12).astimezone()


def questions(cards):
    return [card.question for card in cards]


def test_cards_come_once_each_and_in_the_order_of_adding(box):
    assert box.add(["zebra", "retains", "BRAZE", "aeinrst"]) == 2
    assert box.add(["zebra", "qi"]) == 1
    assert box.add(["tea", "qi"], first=True) == 1
    assert questions(box.due()) == ["AET", "IQ", "ABERZ", "AEINRST"]
    card = box.due()[2]
    assert (card.kind, card.answers, card.new) == ("anagrams", ("BRAZE", "ZEBRA"), True)


def test_an_answer_is_marked_logged_and_scheduled(box, path, sql):
    box.add(["retains"])
    result = box.answer(box.due()[0], ["retains", "Nastier", "nastier", "tainers"], now=NOON)
    assert (result.right, result.missed) == (("NASTIER", "RETAINS"), ("STAINER",))
    assert (result.wrong, result.passed) == (("TAINERS",), False)
    assert result.due == NOON + timedelta(minutes=5)
    assert box.due(now=result.due - timedelta(seconds=1)) == []
    assert [(card.due, card.failed) for card in box.due(now=result.due)] == [(result.due, 1)]
    logged = sql(path, "SELECT time, rating, found, missed, wrong FROM reviews")
    assert logged == [(NOON.timestamp(), 1, "NASTIER RETAINS", "STAINER", "TAINERS")]


def test_waits_grow_shrink_with_hints_and_collapse_on_a_lapse(box):
    box.add(["zebra"])
    card, now, waits = box.due()[0], NOON, []
    for _ in range(4):
        due = box.answer(card, card.answers, now=now).due
        now, waits = due, [*waits, due - now]
    assert timedelta(days=1) < waits[0] < waits[1] < waits[2] < waits[3]
    box.undo(unaided := box.answer(card, card.answers, now=now))
    box.undo(hinted := box.answer(card, card.answers, now=now, hints=1))
    assert now + waits[-1] < hinted.due < unaided.due
    assert box.answer(card, [], now=now).due == now + timedelta(minutes=5)


@pytest.mark.parametrize("zone", ["UTC0", "NZST-12", "PST8"])
def test_tomorrow_starts_in_the_morning_and_counts_as_a_day(box, zone, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        box.add(["qi"])
        card, evening = box.due()[0], datetime(2030, 5, 6, 23, 50)
        box.answer(card, [], now=evening)
        due = box.answer(card, ["qi"], now=evening + timedelta(minutes=20)).due
        assert due == datetime(2030, 5, 7, 4).astimezone()
        box.undo(early := box.answer(card, ["qi"], now=datetime(2030, 5, 7, 8)))
        assert early.due == box.answer(card, ["qi"], now=datetime(2030, 5, 8, 3)).due
    time.tzset()


def test_a_clock_that_was_put_back_does_no_harm(box):
    box.add(["qi"])
    card, earlier = box.due()[0], NOON - timedelta(days=400)
    box.answer(card, ["qi"], now=NOON)
    assert earlier < box.answer(card, ["qi"], now=earlier).due < earlier + timedelta(days=9)


def test_the_overdue_come_before_the_new(box):
    box.add(["qi", "tea", "zebra", "retains"])
    _, tea, zebra, _ = box.due()
    box.answer(tea, [], now=NOON)
    box.answer(zebra, [], now=NOON - timedelta(days=1))
    assert questions(box.due(now=NOON + timedelta(days=1), new=1)) == ["ABERZ", "AET", "IQ"]
    assert questions(box.due(now=NOON, limit=2)) == ["ABERZ", "IQ"]
    assert box.next_due(now=NOON) == NOON + timedelta(minutes=5)


@pytest.mark.parametrize("reply", [["bat", "cat", "ate", "eat"], ["bce-", "-e"], ["b c,e"]])
def test_hooks_are_answered_by_words_or_by_tiles(box, reply):
    assert (box.add(["at"], kind="hooks"), box.add(["at"])) == (1, 1)
    (card,) = box.due(kind="hooks")
    assert card.answers == ("ATE", "BAT", "CAT", "EAT")
    assert box.answer(card, reply).passed


def test_a_question_may_have_blanks(box):
    box.add(["?at"])
    assert box.due()[0].answers == ("ATE", "BAT", "CAT", "EAT", "TEA")


@pytest.mark.parametrize("word", ["xyzzy", "", "a1", "???", "[at]", "a" * 5000, "кот", "\ud800"])
@pytest.mark.parametrize("kind", ["anagrams", "hooks"])
def test_unknown_words_are_skipped_with_a_warning(box, word, kind):
    with pytest.warns(SkippedWordsWarning, match="skipped 1 "):
        assert box.add([word, "at"], kind=kind) == 1


def test_bad_arguments(box, monkeypatch):
    with pytest.raises(TypeError, match="list"):
        box.add("zebra")
    with pytest.raises(DawgSolverError, match="anagrams or hooks"):
        box.add(["zebra"], kind="stems")
    with pytest.raises(DawgSolverError, match="limit"):
        box.due(limit=-1)
    with pytest.raises(LimitError, match="1970"):
        box.due(now=float("nan"))
    monkeypatch.setattr(rows, "MAX_CARDS", 1)
    with pytest.raises(LimitError, match="none were added"):
        box.add(["qi", "zebra"])
    assert len(box) == 0
    box.close()
    with pytest.raises(CardboxError, match="closed"):
        box.due()


def test_a_removed_card_comes_back_with_its_history(box):
    box.add(["zebra", "qi"])
    box.add(["zebra"], kind="hooks")
    for _ in range(2):
        card = box.cards(kind="anagrams")[0]
        box.answer(card, [])
        before = set(box.cards()), box.stats(now=0)
        assert box.remove([card.question, "tea", "42"]) == 1
        assert (len(box), box.stats().answers) == (2, before[1].answers - 1)
        with pytest.raises(CardboxError, match="is not in"):
            box.answer(card, [])
        assert (box.add(["tea"]), box.remove(["tea"]), box.add([card.question])) == (1, 1, 1)
        assert (set(box.cards()), box.stats(now=0)) == before


def test_a_stored_box_with_a_removed_card_opens_whole(path, small):
    shutil.copy(Path(__file__).parents[1] / "data/cardbox-1-removed.sqlite", path)
    with Cardbox(path, small) as box:
        assert (questions(box.cards()), box.stats().answers) == (["IQ"], 0)
        box.add(["braze"])
        card = box.cards()[1]
        assert (card.failed, card.due.timestamp()) == (1, 1_700_000_300)
        assert box.stats().most_missed == (("BRAZE", 1),)


def test_an_endless_list_is_refused(box):
    with pytest.raises(LimitError, match="1,000,000 words"):
        box.add(itertools.repeat("zebra"))


def test_undo_restores_the_card_but_never_loses_a_later_answer(box):
    box.add(["qi"])
    (card,) = box.due()
    first, second = box.answer(card, []), box.answer(card, ["qi"])
    with pytest.raises(CardboxError, match="only the last"):
        box.undo(first)
    box.undo(second)
    box.undo(first)
    assert (box.due(), box.stats().answers) == ([card], 0)


def test_stats(box):
    box.add(["zebra", "retains", "qi", "tea"])
    box.add(["qi"], kind="hooks")
    zebra, retains, qi, _ = box.due()
    box.answer(zebra, [], now=NOON - timedelta(days=2))
    box.answer(zebra, ["zebra"], now=NOON - timedelta(days=1))
    box.answer(retains, retains.answers, now=NOON)
    box.answer(qi, [], now=NOON)
    stats = box.stats(now=NOON, days=3, top=2)
    assert (stats.cards, stats.due, stats.new, stats.later, stats.resting) == (5, 1, 1, 2, 1)
    assert stats.forecast == tuple(
        (NOON.date() + timedelta(days), cards) for days, cards in enumerate([1, 0, 1])
    )
    assert (stats.answers, stats.passed, stats.most_missed) == (4, 1, (("BRAZE", 2), ("QI", 1)))
    assert box.stats(kind="hooks").answers == 0


def test_a_new_edition_needs_no_new_cards(box, path, small):
    box.add(["tea", "qi"])
    edition = (small | ["eta"]) - ["qi"]
    with pytest.warns(MismatchWarning, match="another"):
        other = Cardbox(path, edition)
    with other:
        assert [card.answers for card in other.due()] == [("ATE", "EAT", "ETA", "TEA")]
        assert questions(other.cards()) == ["AET", "IQ"]
    Cardbox(path, edition, adopt=True).close()
    with pytest.warns(MismatchWarning):
        Cardbox(path, small).close()


@pytest.mark.filterwarnings("error")
def test_the_box_finds_its_lexicon_again_and_knows_it_in_any_file(path, tmp_path):
    Path("es.txt").write_text("local\ncalle\nchurro\n")
    with Cardbox(path, "es.txt", tiles="spanish") as box:
        box.add(["local", "calle", "churro"])
    with Cardbox(path) as box:
        cards = [(card.question, card.answers) for card in box.due()]
        box.lexicon.save("es.dawg")
    assert cards == [("ACL LO", ("LOCAL",)), ("ACELL", ("CALLE",)), ("CHORRU", ("CHURRO",))]
    Path("es.txt").unlink()
    with pytest.raises(CardboxError, match=r"no longer at .*es\.txt"):
        Cardbox(path)
    Cardbox(path, "es.dawg").close()


def test_cards_in_other_tiles_rest(box, path):
    box.add(["zebra"])
    box.add(["zebra"], kind="hooks")
    with Cardbox(path, Lexicon.from_words(["кот"], "russian"), adopt=True) as russian:
        assert (russian.due(), russian.stats().resting) == ([], 2)


@pytest.mark.filterwarnings("error")
def test_a_file_of_version_1_opens_whole(path):
    shutil.copy(Path(__file__).parents[1] / "data/cardbox-1.sqlite", path)
    lexicon = Lexicon.from_words(["at", "bat", "braze", "qi", "tea", "zebra"])
    with Cardbox(path, lexicon) as box:
        cards = [(c.question, c.kind, c.new, c.passed, c.failed) for c in box.cards()]
        assert cards == [
            ("ABERZ", "anagrams", False, 0, 1),
            ("IQ", "anagrams", False, 1, 0),
            ("AET", "anagrams", True, 0, 0),
            ("AT", "hooks", False, 1, 1),
        ]
        zebra = box.cards()[0]
        assert zebra.due == datetime(2026, 1, 5, 12, 5, tzinfo=UTC)
        assert box.stats().most_missed == (("BAT", 1), ("BRAZE", 1))
        assert box.answer(zebra, zebra.answers).due > datetime.now(UTC)


def test_no_card_that_is_due_has_a_later_date(box):
    box.add(["qi"])
    then = datetime(2020, 1, 1, tzinfo=UTC)
    assert box.due(now=then)[0].due == then


def test_arguments_of_the_wrong_sort_are_named(box):
    with pytest.raises(TypeError, match="a datetime or seconds"):
        box.due(now="tomorrow")
    with pytest.raises(DawgSolverError, match="between the years"):
        box.due(now=datetime.min)
    with pytest.raises(TypeError, match="expected a Card"):
        box.answer("IQ", ["qi"])
