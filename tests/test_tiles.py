import pickle
import random
import sys
import unicodedata
import weakref
from collections import Counter

import naive
import pytest
from fuzzing import SCALE
from hypothesis import given, settings
from hypothesis import strategies as st

from dawg_solver import Lexicon, RackError, TileSet, TileSetError, WordError

BUNDLED = ["english", "weekly", "catalan", "french", "german", "polish", "spanish", "turkish"]
TRICKY = "aAcChHlLrRnNyYqQuUiIıİßẞéÉñœŀ·\u0301\u0303\u0307가ᄀ ᅡ?._,[]1'*\0\ud800"


def test_english_and_weekly():
    english, weekly = TileSet.load("english"), TileSet.load("weekly")
    assert (len(english.bag), english.blanks, len(weekly.bag), weekly.blanks) == (100, 2, 109, 0)
    assert (english.score("quiz"), english.score("qu?z"), weekly.score("wames")) == (22, 21, 12)
    assert (english.counts["E"], english.values["Q"], english.vowels) == (12, 10, tuple("AEIOU"))


def test_draws_are_seeded_and_without_replacement():
    tiles = TileSet.load("english")
    assert tiles.draw(7, seed=1) == tiles.draw(seed=1) != tiles.draw(seed=2)
    assert Counter(tiles.draw(100)) == Counter({**tiles.counts, "?": 2})
    source = random.Random(1)
    assert tiles.draw(seed=source) != tiles.draw(seed=source)
    for count in (-1, 101):
        with pytest.raises(RackError, match="bag of 100"):
            tiles.draw(count)


@pytest.mark.parametrize(
    ("name", "text", "tiles"),
    [
        ("spanish", "chal", "CH A L"),
        ("spanish", "C H,[ll]l", "C H LL L"),
        ("spanish", "an\u0303o cancio\u0301n", "A Ñ O C A N C I O N"),
        ("catalan", "col·legi coŀla", "C O L·L E G I C O L·L A"),
        ("catalan", "l.l", "L ? L"),
        ("french", "Cœur été", "C O E U R E T E"),
        ("german", "Größe", "G R Ö S S E"),
        ("turkish", "ılık ilik", "I L I K İ L İ K"),
    ],
)
def test_spelling(name, text, tiles):
    assert TileSet.load(name).split(text) == tuple(tiles.split())


@pytest.mark.parametrize("name", BUNDLED)
def test_printed_tiles_read_back(name):
    tiles, rng = TileSet.load(name), random.Random(0)
    assert [tiles.normalize(tiles.lower(tile)) for tile in tiles.alphabet] == list(tiles.alphabet)
    assert all(tiles.lower(tile) != tile for tile in tiles.alphabet)
    assert all(len(tiles.lower(tile)) == len(tile) for tile in tiles.alphabet)
    awkward = [tile for tile in tiles.alphabet if tile[0] in "CHLRN"]
    for _ in range(200):
        rack = tuple(rng.choices([*awkward, "?"], k=5))
        assert tiles.split(tiles.join(rack)) == rack
    assert pickle.loads(pickle.dumps(tiles)) == tiles


def test_join_adds_only_the_spaces_it_needs():
    assert TileSet.load("spanish").join(["C", "H", "A", "CH", "L", "LL"]) == "C HACHL LL"
    assert naive.tile_set(["E", "\u0301"]).join(["E", "\u0301"]) == "E \u0301"


def longest_first(text, alphabet):
    tiles = []
    while text:
        tiles.append(max((tile for tile in alphabet if text.startswith(tile)), key=len, default=""))
        if not tiles[-1]:
            return None
        text = text[len(tiles[-1]) :]
    return tiles


@settings(max_examples=600 * SCALE)
@given(st.sampled_from(BUNDLED), st.text(TRICKY, max_size=6) | st.text(max_size=3))
def test_fuzz_any_text_is_split_rightly_or_refused(name, text):
    tiles = TileSet.load(name)
    expected = longest_first(tiles.normalize(text), tiles.alphabet)
    if expected is None:
        with pytest.raises(WordError):
            tiles.codec.word_numbers(text)
    else:
        assert [tiles.alphabet[n - 1] for n in tiles.codec.word_numbers(text)] == expected
    try:
        rack = tiles.split(text)
    except RackError:
        assert expected is None
    else:
        assert tiles.split(tiles.join(rack)) == rack


def test_every_cased_letter_can_be_held_and_found():
    letters = [c for c in map(chr, range(sys.maxunicode)) if c.isalpha() and c.upper() != c]
    for start in range(0, len(letters), 50):
        words = letters[start : start + 50]
        lexicon = Lexicon.from_words(words)
        assert all(word in lexicon for word in [*words, *lexicon])
        assert all(unicodedata.is_normalized("NFC", word) for word in lexicon)


@pytest.mark.parametrize(
    ("rows", "options", "complaint"),
    [
        ([], {}, "1 to 255 tiles"),
        ([("A", 1, 1), ("a", 1, 1)], {}, "listed twice"),
        ([("?", 2, 0)], {}, "may not hold '\\?'"),
        ([("ABCDE", 1, 1)], {}, "1 to 4 characters"),
        ([("A", -1, 1)], {}, "count of A"),
        ([("A", 1, True)], {}, "value of A"),
        ([("A", 1, 1)], {"vowels": "E"}, "vowel 'E'"),
        ([("A", 1, 1)], {"fold": {"A": "B"}}, "turn the tile 'A' into 'B'"),
        ([("A", 1, 1)], {"fold": {"AE": "A"}}, "one character"),
        ([("A", 1, 1)], {"name": "a\tb"}, "printable"),
    ],
)
def test_malformed_sets(rows, options, complaint):
    with pytest.raises(TileSetError, match=complaint):
        TileSet(rows, **options)


def test_is_immutable():
    tiles = TileSet.load("english")
    with pytest.raises(AttributeError):
        tiles.name = "mine"
    with pytest.raises(TypeError):
        tiles.values["A"] = 9


def test_sharp_s_does_not_become_a_double_s_tile_unasked():
    rows = [("a", 1, 1), ("s", 1, 1), ("ß", 1, 10)]
    with pytest.raises(TileSetError, match="upper rule"):
        TileSet(rows)
    assert TileSet(rows, upper={"ß": "ẞ"}).split("aßss") == ("A", "ẞ", "S", "S")


@pytest.mark.parametrize("rule", [{"ø": "O"}, {"Ø": "o"}, {"ß": "O"}])
def test_a_fold_rule_that_cannot_work_is_refused(rule):
    with pytest.raises(TileSetError, match="after upper-casing"):
        TileSet([("O", 1, 1)], fold=rule)


def test_rows_of_the_wrong_shape():
    with pytest.raises(TypeError, match=r"TileSet\.load"):
        TileSet("english")
    with pytest.raises(TileSetError, match="tile, count and value"):
        TileSet([("A", 1)])


def test_a_counter_is_not_mistaken_for_its_keys(english):
    with pytest.raises(TypeError, match="elements"):
        english.anagrams(Counter("baa"))
    assert english.anagrams(Counter("baa").elements()) == ["ABA", "BAA"]


def test_weak_references(english):
    assert weakref.ref(english.tiles)() is english.tiles
