import random

import naive
import pytest

from dawg_solver import DawgSolverError, Lexicon, RackError, ScoredWord, Trie

MODES = ["never", "auto", "now"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_counting_letters(seed, mode):
    rng = random.Random(seed)
    tiles, letters, words = naive.random_case(rng, longest=rng.choice([4, 9, 20]))
    lexicon = Lexicon.from_words(naive.texts(words), tiles, index=mode)
    for _ in range(12):
        rack = list(rng.choice(words or [()])) + rng.choices(letters, k=rng.choice([0, 0, 1, 4]))
        rng.shuffle(rack)
        for place in range(min(len(rack), rng.choice([0, 0, 1, 2, 3, 15]))):
            rack[place] = "?"
        makeable = naive.makeable(words, rack)
        least, most = rng.randint(0, 6), rng.randint(0, 18)

        assert lexicon.words(rack) == lexicon.words(tiles.join(rack)) == naive.texts(makeable)
        assert lexicon.anagrams(rack) == naive.texts(w for w in makeable if len(w) == len(rack))
        assert lexicon.words(rack, min_length=least, max_length=most) == naive.texts(
            word for word in makeable if least <= len(word) <= most
        )
        check_scores(lexicon, rack, makeable)
        check_bingos(lexicon, words, rack[:-2], rng.choices(letters, k=2))


def check_scores(lexicon, rack, makeable):
    score, scored = lexicon.tiles.score, []
    for word in makeable:
        blanks = naive.lacking(word, rack)
        scored.append(ScoredWord("".join(word), score(word) - score(blanks), blanks))
    scored.sort(key=lambda word: -word.score)
    assert lexicon.scored(rack) == scored
    assert lexicon.best(rack) == [word for word in scored if word.score == scored[0].score]


def check_bingos(lexicon, words, rack, board):
    length, real = len(rack) + 2, [tile for tile in rack if tile != "?"]
    holding = [word for word in words if len(word) == length and not naive.lacking(real, word)]
    assert lexicon.bingos(rack, length) == naive.texts(holding)
    assert lexicon.bingos(rack, length, through=board) == naive.texts(
        word for word in holding if any(not naive.lacking([*real, tile], word) for tile in board)
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_trie_agrees(seed):
    rng = random.Random(seed)
    tiles, letters, words = naive.random_case(rng, longest=5)
    trie, rack = Trie(naive.texts(words), tiles), rng.choices([*letters, "?"], k=5)
    assert trie.words(rack) == naive.texts(naive.makeable(words, rack))


@pytest.mark.parametrize("mode", MODES)
def test_edge_racks(mode):
    lexicon = Lexicon.from_words(["a", "aa", "aaa", "ab", "b" * 15, "c" * 16], index=mode)
    assert lexicon.words("") == lexicon.anagrams("") == lexicon.best("") == []
    assert lexicon.words("aa") == ["A", "AA"]
    assert lexicon.scored("a?")[1] == ScoredWord("AA", 1, ("A",))
    assert lexicon.words("?" * 15) == ["A", "AA", "AAA", "AB", "B" * 15]
    assert lexicon.words("?" * 255) == list(lexicon)
    assert lexicon.words("a" * 255) == ["A", "AA", "AAA"]
    assert lexicon.words("aaa", min_length=10**30) == lexicon.bingos("a", 10**30) == []
    assert Lexicon.from_words([], index=mode).words("ab?") == []


def test_bingo_lengths(english):
    assert len(english.bingos("rotane")) == 20
    assert "SANTERO" in english.bingos("rotane", 7)
    assert english.bingos("ingestin") == english.anagrams("ingestin")
    assert english.bingos("ingesti", through="n") == english.anagrams("ingestin")
    assert english.bingos("ingesti", through="n?") == english.bingos("ingesti", 8)
    with pytest.raises(RackError, match="length 5 is shorter than the 7 letters"):
        english.bingos("retains", 5)
    with pytest.raises(RackError, match="shorter than the 8"):
        english.bingos("retains", 7, through="e")


@pytest.mark.parametrize("rack", ["a.e_", "A, ?, E, ?", "[a][?]e?", ["e", "?", "A", "_"]])
def test_ways_to_write_a_rack(english, rack):
    assert english.words(rack) == english.words("AE??")


@pytest.mark.parametrize(
    ("rack", "complaint"),
    [
        ("reta1n", r"'1' is not one of the english tiles; write a blank as \?"),
        ("ret*", r"'\*'"),
        ("café", "'É'"),
        ("ab[c", "never closed"),
        ("a[]", "class is empty"),
        ("[c3]", "'3'"),
        (["ab"], "'ab'"),
        ("a\ud800", "ud800"),
        ("a" * 256, "at most 255"),
        ("a " * 256, "at most 255"),
        ("\u0301\u0323" * 500_000, "at most 255"),
        (iter(lambda: "a", None), "at most 255"),
    ],
    ids=range(12),
)
def test_bad_racks(english, rack, complaint):
    with pytest.raises(RackError, match=complaint):
        english.words(rack)


def test_bad_arguments(english):
    for rack in (None, 7, b"abc", [1]):
        with pytest.raises(TypeError):
            english.words(rack)
    with pytest.raises(TypeError):
        english.words("abc", min_length=2.5)
    with pytest.raises(DawgSolverError, match="max_length must not be negative"):
        english.words("abc", max_length=-1)
