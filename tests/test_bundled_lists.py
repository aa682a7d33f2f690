"""The bundled word lists and their weights."""

import hashlib
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest

from dawg_solver import load

LISTS = Path(__file__).parent.parent / "lexicons"


def test_the_checksums_cover_the_lists():
    paths = [*sorted(LISTS.glob("*.txt")), LISTS / "weights.tsv"]
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in paths]
    assert sums == (LISTS / "SHA256SUMS").read_text().splitlines()


def test_american_and_british_forms_have_weights():
    english = load()
    for word in ("favorite", "favourite", "mom", "mum", "labor", "labour", "math", "maths"):
        assert english.weight(word) > 2


def test_weights_are_on_the_zipf_scale():
    english = load()
    uses = sum(10 ** (english.weight(word) or -9) for word in english)
    assert 0.75e9 < uses < 1e9  # the rest are names, contractions, A and I


def test_a_name_or_a_contraction_lends_a_word_no_weight():
    english = load()
    for word in ("don", "haven", "ain", "re", "michael", "takin"):
        assert english.weight(word) < 4 < english.weight("horse")


def test_modern_is_english_and_the_words_of_today():
    modern, english = load("modern"), load()
    additions = (LISTS / "modern-additions.txt").read_text().upper().split()
    assert (list(modern - english), len(english - modern)) == (additions, 0)
    assert {"ZEN", "OK", "EW", "EMOJI", "SELFIE", "VAPE", "BITCOIN", "SUDOKU"} <= set(additions)
    assert not any(word in modern for word in ("doberman", "tippex", "ms", "ssh", "situ"))
    assert not set(additions) & set(load("offensive"))
    assert modern.weight("zebra") == english.weight("zebra")


def test_offensive_has_inflections_and_spares_harmless_words():
    offensive = load("offensive")
    assert list(offensive) == (LISTS / "offensive.txt").read_text().upper().split()
    assert all(word in offensive for word in ("porn", "shit", "shits", "shitting", "shittiest"))
    assert all(word in offensive for word in ("fagot", "douche", "nymphettes", "farter"))
    spared = "pawn flange cocktail black gay lesbian niggle snigger swanky arsenal prickly spice"
    assert [word for word in spared.split() if word in offensive] == []


@pytest.mark.parametrize("name", ["english", "moby", "common", "modern"])
def test_offensive_words_come_after_every_word_with_a_weight(name):
    lexicon, offensive = load(name), load("offensive")
    assert {lexicon.weight(word) for word in offensive if word in lexicon} == {None}
    for prefix in ("por", *map("".join, product(ascii_lowercase, repeat=2))):
        found = lexicon.complete(prefix, limit=1)
        assert not any(each.word in offensive for each in found)
        family = lexicon.complete(prefix, not_in=offensive)
        assert not any(each.word in offensive for each in family)
