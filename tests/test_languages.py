import pickle
import sys
import typing
import unicodedata
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver import Lexicon, PatternError, RackError, TileSet, TileSetError, Trie, WordError
from dawg_solver.tiles.inference import vowels_of
from dawg_solver.tiles.vowels import is_vowel, without_accents

# Release 1.0 built it from кот, søt, φως, мой, брр and ταΐζω.
STORED = Path(__file__).parent / "data/released/alphabets-1.0.dawg"


@pytest.mark.parametrize(
    ("letters", "verdict"),
    [
        ("AÉÅØǾÆǼŒƏƐƆİƯỆÝŴĲΑΆΗΏΪΥАЁЫЭЮЯЄІЇӘӨҮѢ", True),
        ("BYWÇÑŁÐÞŊẞΒΣΨЙЎЖЪЬЈҐʼ\u0301", False),
        ("אبकกあ한Աა", None),
    ],
)
def test_vowels_of_letters(letters, verdict):
    assert {letter: is_vowel(letter) for letter in letters} == dict.fromkeys(letters, verdict)


def test_vowels_in_new_and_stored_lexicons():
    stored = dawg_solver.load(STORED)
    fresh = Lexicon.from_words(["кот", "søt", "φως", "мой", "брр"])
    for lexicon in (stored, fresh, pickle.loads(pickle.dumps(fresh))):
        assert lexicon.search("#@#") == ["SØT", "ΦΩΣ", "КОТ", "МОЙ"]
        assert lexicon.search("###") == ["БРР"]
    assert stored.to_bytes() == STORED.read_bytes()


def test_unknown_vowels_are_refused_only_while_a_word_has_the_letter():
    mixed = Lexicon.from_words(["cat", "שלום"])
    for sign in ("@", "#", "[@y]"):
        with pytest.raises(PatternError, match="not known to be vowels"):
            mixed.search(f"*{sign}*")
    assert mixed.search("c?t") == (mixed - ["שלום"]).search("#@#") == ["CAT"]


def test_a_set_that_names_its_vowels_has_the_last_word():
    rows = [("א", 1, 1), ("ב", 1, 1), ("A", 0, 0)]
    for vowels, verdict in (("א", (("א",), "")), ("", ((), "the custom tiles name no vowels"))):
        lexicon = Lexicon.from_words(["אב"], TileSet(rows, vowels=vowels))
        assert vowels_of(lexicon.tiles, lexicon.contents.graph) == verdict


def test_a_letter_is_one_tile_though_its_capital_is_several_characters():
    def expands(letter):
        capital = unicodedata.normalize("NFC", letter.upper())
        return (
            letter.islower() and len(capital) > 1 and all(map(unicodedata.combining, capital[1:]))
        )

    letters = [*filter(expands, map(chr, range(0x2000))), "ẹ\u0301"]
    assert {"ΐ", "ΰ", "ǰ", "ῶ", "ὒ"} < set(letters)
    words = [f"x{letter}x" for letter in letters] + ["xϊx", "xωx"]
    lexicon = Lexicon.from_bytes(Lexicon.from_words(words).to_bytes())
    assert lexicon.search("x?x") == list(lexicon) == list(Trie(words))
    assert all(lexicon.anagrams(word) == [lexicon.tiles.normalize(word)] for word in words)
    assert Lexicon.from_words(words[::-1]).to_bytes() == lexicon.to_bytes()
    assert Trie(words).words("xx?") == list(lexicon)
    assert Lexicon.from_words(["ταΐζω"]).search("#@@#@") == ["ΤΑΪ\u0301ΖΩ"]


def test_a_stored_lexicon_with_an_accent_for_a_tile_can_grow():
    grown = Lexicon.from_bytes((dawg_solver.load(STORED) | ["μαΐου"]).to_bytes())
    assert "μαΐου" in grown
    assert "ταΐζω" in grown


@pytest.mark.parametrize("word", ["\u0301a", "x" + "\u0301" * 4])
def test_accents_that_no_letter_can_carry(word):
    with pytest.raises(WordError, match="accent"):
        Lexicon.from_words([word])


def test_only_accents_are_taken_off():
    assert without_accents("Café nai\u0308ve İş ταΐζω ёж ко\u0301т") == "Cafe naive Is ταιζω еж кот"
    assert without_accents(kept := "søt łyk ß мой हिंदी น้ำ がっこう 한글 ≠") == kept


@pytest.mark.parametrize(
    ("name", "size", "points", "ending", "text", "spelled"),
    [
        ("italian", 120, 293, "STUVZ", "Perché", "PERCHE"),
        ("portuguese", 120, 204, "TUVXZ", "coração", "CORAÇAO"),
        ("swedish", 100, 194, "YÜZÅÄÆÖ", "idé på ön", "IDEPÅÖN"),
        ("norwegian", 100, 202, "YÜZÆÄØÖÅ", "fôr blåbær", "FORBLÅBÆR"),
        ("russian", 104, 224, "ЪЫЬЭЮЯ", "ёж мо\u0301й", "ЁЖМОЙ"),
    ],
)
def test_bundled_sets(name, size, points, ending, text, spelled):
    tiles = TileSet.load(name)
    assert (len(tiles.bag), tiles.score(tiles.bag)) == (size, points)
    assert "".join(tiles.alphabet).endswith(ending)
    assert tiles.split(text) == tuple(spelled)
    assert set(tiles.vowels) - {"Y"} == set(filter(is_vowel, tiles.alphabet))


@pytest.mark.parametrize(
    "call",
    [
        lambda tiles: tiles.normalize(None),
        lambda tiles: tiles.normalize(b"a"),
        lambda tiles: tiles.lower(None),
        lambda tiles: tiles.lower(b"A"),
        lambda tiles: tiles.draw("7"),
        lambda tiles: tiles.draw(700.0),
        lambda tiles: tiles.score(7),
        lambda tiles: tiles.combinations(None),
        lambda _: TileSet.load(None),
        lambda _: TileSet([("A", 1, 1)], name=b"club"),
        lambda _: TileSet([("A", 1, 1)], upper="a"),
        lambda _: TileSet([("A", 1, 1)], fold={b"B": "A"}),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError):
        call(TileSet.load("english"))


def test_numbers_too_long_to_print():
    huge = 10 ** sys.get_int_max_str_digits()
    for row in (("A", huge, 1), (huge, 1, 1), ("A", huge)):
        with pytest.raises(TileSetError, match="too many digits"):
            TileSet([row])
    with pytest.raises(RackError, match="so many"):
        TileSet.load("english").draw(huge)


def test_aliases_exist_at_run_time():
    from dawg_solver import Order, Rack, Tiles

    assert "score" in typing.get_args(Order)
    assert str in typing.get_args(Rack)
    assert TileSet in typing.get_args(Tiles)


def one_by_one(words, tiles=None):
    trie = dawg_solver.Trie(tiles=tiles)
    for word in sorted(words, key=len):
        trie.add(word)
    return trie


def by_union(words, tiles=None):
    return Lexicon.from_words([], tiles) | words


@pytest.mark.parametrize("build", [Lexicon.from_words, dawg_solver.Trie, one_by_one, by_union])
@pytest.mark.parametrize("kind", [list, iter])
def test_words_that_would_merge_for_want_of_turkish_tiles_are_refused(build, kind):
    words = ["kır", "kir"]
    with pytest.raises(dawg_solver.WordListError, match=r'looks Turkish.*tiles="turkish"'):
        build(kind(words))
    with pytest.warns(dawg_solver.SkippedWordsWarning, match="with i in 1 of the words"):
        assert "DIYARBAKIR" in build(kind(["Diyarbakır", "Diyarbakir", *"abcdef"]))
    assert list(build(kind(words), "english")) == ["KIR"]
    assert len(build(kind(words), "turkish")) == 2
    assert len(build(kind(["kir", "KIR"]))) == 1
