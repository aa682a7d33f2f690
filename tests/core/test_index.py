import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver import DawgSolverError, Lexicon
from dawg_solver._core.index import index


def racks(tiles, count):
    rng = random.Random(count)
    for _ in range(count):
        blanks = rng.randrange(4)
        yield (*tiles.draw(rng.choice([5, 7, 7, 8, 10, 16]) - blanks, seed=rng), *"?" * blanks)


def test_gives_the_walks_answers_on_a_real_lexicon():
    walked, indexed = (dawg_solver.load("common", index=mode) for mode in ("never", "now"))
    for rack in racks(walked.tiles, 300):
        assert indexed.words(rack) == walked.words(rack)
        assert indexed.words(rack, min_length=4) == walked.words(rack, min_length=4)
        assert indexed.anagrams(rack) == walked.anagrams(rack)
        assert indexed.with_prefix(rack[0].strip("?")) == walked.with_prefix(rack[0].strip("?"))
    near = [text for word in walked for text in (word, word[:-1], word + "S", "Q" + word[1:])]
    assert [text in indexed for text in near] == [text in walked for text in near]
    assert walked.aids.memory == 0 < indexed.aids.memory


def test_is_built_only_once_it_has_paid():
    lexicon = dawg_solver.load("common")
    first = lexicon.words("retain?")
    assert lexicon.aids.memory == 0
    for _ in range(500):
        assert lexicon.words("retain?") == first
    assert lexicon.aids.memory > 0


@pytest.mark.parametrize("cap", [0, 2_200_000, 4_000_000])
def test_stays_within_its_memory_cap(cap, monkeypatch):
    walked = dawg_solver.load("common", index="never")
    monkeypatch.setattr(index, "MEMORY_CAP", cap)
    capped = dawg_solver.load("common", index="now")
    for rack in racks(walked.tiles, 60):
        assert capped.words(rack) == walked.words(rack)
        assert capped.anagrams(rack) == walked.anagrams(rack)
    assert cap / 2 <= capped.aids.memory <= cap


def test_words_too_long_for_an_anagram_key():
    word = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    lexicon = Lexicon.from_words([word, word[::-1], "A" * 26], index="now")
    assert lexicon.anagrams(word[1:] + "?") == [word, word[::-1]]
    assert Lexicon.from_words(["A" * 26], index="now").anagrams(word) == []


def test_changing_a_result_changes_no_later_one():
    lexicon = Lexicon.from_words(["ab", "ba"], index="now")
    for ask in (lexicon.words, lexicon.anagrams, lambda _: lexicon.with_prefix("")):
        ask("ab").clear()
        assert ask("ab") == ["AB", "BA"]


def test_unknown_mode():
    with pytest.raises(DawgSolverError, match="'auto', 'now' or 'never'"):
        dawg_solver.load("common", index="always")


def test_without_popcnt_and_avx2():
    tests = [
        f"{__file__}::test_gives_the_walks_answers_on_a_real_lexicon",
        f"{Path(__file__).with_name('test_rack_search.py')}::test_agrees_with_counting_letters",
    ]
    command = [sys.executable, "-Pm", "pytest", "-q", "-k", "not auto", *tests]
    environment = os.environ | {"DAWG_SOLVER_PORTABLE": "1"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_an_aid_that_would_gain_little_is_never_built():
    """Scanning half a million words for a rack that makes a few is slower than walking."""
    lexicon = Lexicon.from_words(map("".join, itertools.product("ABCDEFGHI", repeat=6)))
    for _ in range(100_000):
        assert len(lexicon.words("AAABBBZ")) == 20
    assert lexicon.aids.built == []
    for _ in range(10_000):
        assert len(lexicon.anagrams("ABCDEF")) == 720
    assert [name for name, _ in lexicon.aids.built] == ["AnagramTable"]


@pytest.mark.parametrize("mode", ["auto", "now"])
def test_a_large_warm_lexicon_shares_no_string_with_its_workers(monkeypatch, mode):
    monkeypatch.setattr(index, "MOST_WORDS_FOR_TEXTS", 3)
    small, large = (
        Lexicon.from_words(["act", "at", "cat", "cats"][:size], index=mode) for size in (3, 4)
    )
    small.warm()
    large.warm()
    for query, text in [("words", "tac"), ("anagrams", "t?c"), ("search", "?c?")]:
        assert getattr(small, query)(text)[0] is getattr(small, query)(text)[0]
        assert getattr(large, query)(text)[0] is not getattr(large, query)(text)[0]


@pytest.mark.parametrize("most_words", [0, index.MOST_WORDS_FOR_TEXTS])
def test_a_warm_lexicon_builds_nothing_for_the_usual_queries(monkeypatch, most_words):
    monkeypatch.setattr(index, "MOST_WORDS_FOR_TEXTS", most_words)
    walked = Lexicon.from_words(dawg_solver.load("common").search(max_length=8)[::9], index="never")
    warm = Lexicon.from_bytes(walked.to_bytes())
    walked.warm()
    warm.warm()
    built = warm.aids.built

    def answers(lexicon):
        return [
            *map(lexicon.words, ["retain?", "tea", "retains?"]),
            *map(lexicon.anagrams, ["retai??", "te?"]),
            *map(lexicon.search, ["?e???", "*ing"]),
            *(lexicon.complete("re"), lexicon.similar("retain"), "tea" in lexicon),
            lexicon.with_prefix("re", sort="probability"),
        ]

    for _ in range(300):
        found = answers(warm)
    assert found == answers(walked)
    assert (warm.aids.built, walked.aids.built) == (built, [])
