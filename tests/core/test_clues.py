"""Wordle's clues and counts of vowels, against playing the game and counting."""

import itertools
import random
import re

import pytest

from dawg_solver import DawgSolverError, Lexicon, LimitError, PatternError


def colours(guess, hidden):
    spare = [tile for tile, guessed in zip(hidden, guess, strict=True) if tile != guessed]
    marks = ""
    for guessed, tile in zip(guess, hidden, strict=True):
        marks += "g" if guessed == tile else "y" if guessed in spare else "b"
        if marks[-1] == "y":
            spare.remove(guessed)
    return marks


def strings(letters, *lengths):
    return sorted("".join(word) for n in lengths for word in itertools.product(letters, repeat=n))


def fitting(words, clues):
    return [w for w in words if all(len(w) == len(g) and colours(g, w) == c for g, c in clues)]


@pytest.mark.parametrize("mode", ["never", "now"])
def test_agrees_with_playing_the_game(mode):
    rng, words = random.Random(1), strings("ABEZ", 1, 3, 4, 5)
    lexicon = Lexicon.from_words(words, index=mode)
    for hidden in rng.sample(words, 150):
        guesses = ["".join(rng.choices("ABE", k=len(hidden))) for _ in range(rng.randint(1, 3))]
        clues = {guess: colours(guess, hidden) for guess in guesses}
        right = fitting(words, clues.items())
        assert lexicon.search(clues=clues) == right
        assert lexicon.search("*b?", clues=clues, contains="aa", vowels=(0, 3)) == [
            w
            for w in right
            if w[-2:-1] == "B" and w.count("A") > 1 and len(re.findall("[AE]", w)) < 4
        ]


def test_clues_are_refused_just_when_no_string_could_give_them():
    rng, words = random.Random(2), strings("ABCZ", 4)
    lexicon, refused = Lexicon.from_words(words), 0
    for _ in range(500):
        clues = [
            ("".join(rng.choices("ABC", k=4)), "".join(rng.choices("gybb", k=4)))
            for _ in range(rng.randint(1, 2))
        ]
        if right := fitting(words, clues):
            assert lexicon.search(clues=clues) == right
        else:
            refused += 1
            with pytest.raises(PatternError):
                lexicon.search(clues=clues)
    assert 100 < refused < 450


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        (
            {"crane": "gbbbb", "moist": "bbbbb", "chalk": "bbbbb"},
            "the clues 'crane:gbbbb' and 'chalk:bbbbb' contradict each other: .* C at least once",
        ),
        ({"crane": "bbbbb", "up": "bb"}, "lengths differ"),
        ({"crane": "ggggy"}, "no word gives the clue 'crane:ggggy': no place is left for E"),
        ({"speed": "bbbyb"}, "the first is the yellow one"),
        ({"crane": "bbbb"}, "5 tiles but 4 colours"),
        ({"crane": "bbbbx"}, "must be g"),
        ({"cr4ne": "bbbbb"}, "not a letter"),
    ],
)
def test_bad_clues_are_named(english, clues, message):
    with pytest.raises(PatternError, match=message):
        english.search(clues=clues)


def test_forms_of_clues(english):
    assert english.search(clues={"Zebra": "🟩🟩🟩🟩⬛"}) == english.search(clues={"zebra": "GGGGB"})
    assert english.search("zebr?", clues={}) == ["ZEBRA"]
    spanish = Lexicon.from_words(["chal", "cal", "mal"], "spanish")
    assert spanish.search(clues={"cal": "bgg"}) == ["CHAL", "MAL"]
    with pytest.raises(TypeError):
        english.search(clues="crane:bbbbb")
    with pytest.raises(LimitError):
        english.search(clues=itertools.repeat(("crane", "bbbbb")))


def test_counting_vowels():
    words = strings("ABE", 1, 2, 3, 4, 5)
    lexicon = Lexicon.from_words(words)
    for least, most in itertools.combinations_with_replacement(range(7), 2):
        right = [word for word in words if least <= len(word) - word.count("B") <= most]
        assert lexicon.search(vowels=(least, most)) == right
        assert (
            lexicon.search("a*", vowels=(least, most), max_length=4, limit=9)
            == [word for word in right if word[0] == "A" and len(word) <= 4][:9]
        )
    assert lexicon.search("??", vowels=0) == ["BB"]
    with pytest.raises(DawgSolverError, match="backwards"):
        lexicon.search(vowels=(3, 2))


def test_with_kept_spellings_guesses_and_phrases_are_read_as_entries_are():
    lexicon = Lexicon.from_words(["café", "face", "don't"], keep_spelling=True)
    assert lexicon.search(clues={"café": "gggg"}) == ["CAFE"]
    assert list(lexicon.phrases("café, don't", include="don't")) == [
        ("CAFE", "DONT"),
        ("DONT", "FACE"),
    ]
