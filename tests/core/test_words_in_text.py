"""prefixes, find_all and segment, against trying every piece of the text."""

import functools
import math
import pickle
import random
import unicodedata

import pytest

from dawg_solver import KeySet, Lexicon, Match

# The tiles, the pieces of words, and what else a text holds.
CASES = [
    ("keys", ["a", "b", "A", " ", "#"], ["1", "\n"]),
    ("keys", ["a", "学", "校", "😀", "é", "\ud800"], ["e\u0301", "\0"]),
    ("english", ["a", "s", "t"], ["A", "ß", "\ufb06", "á", "a\u0301", " ", "_", "7", "😀"]),
    (None, ["e", "é", "я", "क", "कि"], ["É", "e\u0301", "Я", "e\u0301\u0302", "-"]),
    ("french", ["e", "o", "t"], ["é", "e\u0301", "œ", "Œ", "'"]),
    ("spanish", ["c", "h", "l", "a", "ñ"], ["C", "n\u0303", "á", " "]),
    ("catalan", ["l", "l·l", "ny", "n", "qu", "u"], ["·", "Q", "y", " "]),
]


def random_case(rng, size):
    tiles, pieces, others = rng.choice(CASES)
    words = [
        "".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(rng.choice([0, 5, 40]))
    ]
    weights = {word: 10 ** rng.randint(1, 5) for word in words}
    text = "".join(rng.choices([*pieces, *pieces, *others, *words[:5]], k=size))
    if tiles == "keys":
        return KeySet(words, weights=weights), text
    return Lexicon.from_words(words, tiles, weights=weights), text


def is_mark(character):
    return character and unicodedata.category(character)[0] == "M"


def naive_matches(words, text, whole_words=False, longest=False):
    def is_in_word(character):
        return character.isalnum() or character == "_" or is_mark(character)

    found = []
    for start in range(len(text)):
        for end in range(start + 1, min(start + 25, len(text)) + 1):
            piece, after = text[start:end], text[end : end + 1]
            if piece not in words:
                continue
            if whole_words and (is_in_word(text[start - 1 : start]) or is_in_word(after)):
                continue
            if isinstance(words, KeySet) or not (is_mark(piece[0]) or is_mark(after)):
                found.append((start, end, words[words.index(piece)]))
    if not longest:
        return found
    apart = []
    for match in sorted(found, key=lambda match: (match[0], -match[1])):
        apart += [match] * (not apart or match[0] >= apart[-1][1])
    return apart


@pytest.mark.parametrize("seed", range(120))
def test_find_all_and_prefixes(seed):
    words, text = random_case(random.Random(seed), 40 if seed % 30 else 1100)
    for whole_words in (False, True):
        for longest in (False, True):
            found = words.find_all(text, whole_words=whole_words, longest=longest)
            assert list(map(tuple, found)) == naive_matches(words, text, whole_words, longest)
    for start in range(20):
        rest = text[start : start + 30]
        starts = [word for at, _, word in naive_matches(words, rest) if not at]
        assert words.prefixes(rest) == starts
        assert words.longest_prefix(rest) == (starts[-1] if starts else None)


@pytest.mark.parametrize("seed", range(7))
def test_a_long_text_and_a_stream_are_like_their_parts(seed):
    rng = random.Random(seed)
    words, part = random_case(rng, 200)
    part += "\n"
    text = part * (45_000 // len(part))
    options = {"whole_words": seed % 3 == 0, "longest": seed % 2 == 0}
    matches = words.find_all(part, **options)
    shifts = range(0, len(text), len(part))
    expected = [Match(a + shift, b + shift, word) for shift in shifts for a, b, word in matches]
    assert words.find_all(text, **options) == expected
    cuts = [0, *sorted(rng.sample(range(len(text)), 30)), len(text)]
    pieces = map(text.__getitem__, map(slice, cuts, cuts[1:]))
    streamed = words.scanner.find_in_pieces(pieces, **options)
    assert [match for found in streamed for match in found] == expected
    assert "".join(words.segment(text)) == text


@pytest.mark.parametrize("seed", range(100))
def test_segment_explains_most_and_then_is_likeliest(seed):
    words, text = random_case(random.Random(seed), 25)
    total = sum(map(words.weight, words))
    costs = {(a, b): -math.log10(words.weight(w) / total) for a, b, w in naive_matches(words, text)}

    @functools.cache
    def least(at):
        ways = [cost + least(end) for (start, end), cost in costs.items() if start == at]
        return min([*ways, 1000 + least(at + 1)]) if at < len(text) else 0

    pieces, at, cost = words.segment(text), 0, 0
    for piece in pieces:
        cost += costs.get((at, at + len(piece)), 1000 * len(piece))
        at += len(piece)
    assert "".join(pieces) == text
    assert all(pieces)
    assert cost == pytest.approx(least(0), abs=0.1)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("thisisatest", "this|is|a|test"),
        ("#IAmAtHome2024!!", "#|I|Am|At|Home|2024|!!"),
        ("a  cat", "a|  |cat"),
        ("house学校\u0301?boat", "house|学校\u0301|?|boat"),
        ("xqaqx", "xqaqx"),
    ],
)
def test_segment_keeps_what_it_cannot_explain(english, text, pieces):
    assert english.segment(text) == pieces.split("|")


@pytest.mark.parametrize(
    "weights",
    [
        (900, 800, 2, 1),
        (0.4, 0.3, 0.001, 0.0001),
        (6.5, 6.1, 3.2, 2.5),
        (-1.0, -1.5, -4.0, -5.0),
    ],
)
def test_weights_may_be_counts_shares_or_logarithms(weights):
    keys = ["now", "here", "nowhere", "no"]
    assert (
        KeySet(keys, weights=dict(zip(keys, weights, strict=True))).segment("nowhere") == keys[:2]
    )
    assert KeySet(keys).segment("nowhere") == ["nowhere"]


def test_weights_may_be_places_in_a_ranking():
    keys = ["now", "here", *map(str, range(500)), "nowhere"]
    weights = {key: len(keys) - place for place, key in enumerate([*keys[:-251], "nowhere"])}
    assert KeySet(weights, weights=weights).segment("nowhere") == ["now", "here"]


def test_a_word_runs_over_a_gap_only_where_it_is_spelled_so():
    entries = ["ice cream", "don't", "therapist", "café"]
    lexicon = Lexicon.from_words(entries, keep_spelling=True)
    text = "Don’t, the rapist: ice-cream, icecream, i cecream; CAFE\u0301. Ice      cream"
    found = [text[start:end] for start, end, _ in lexicon.find_all(text)]
    assert found == ["Don’t", "ice-cream", "icecream", "CAFE\u0301"]
    assert lexicon.prefixes("don't go") == ["DONT"]
    assert lexicon.prefixes(" don't") == []


def test_a_match_is_a_record(english):
    (match,) = english.find_all("a Zebra!", whole_words=True)
    assert match.to_dict() == {"start": 2, "end": 7, "word": "ZEBRA"}
    assert pickle.loads(pickle.dumps(match)) == match
    assert (english.find_all(""), english.segment(""), english.prefixes("")) == ([], [], [])
    for query in (english.find_all, english.segment, english.prefixes, KeySet().prefixes):
        with pytest.raises(TypeError, match="expected text"):
            query(b"zebra")
