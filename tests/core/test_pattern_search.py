"""`search` and `hooks`, against `re` and plain counting."""

import pickle
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from fuzzing import SCALE
from naive import lacking, random_case, texts, tile_set

from dawg_solver import (
    DawgSolverError,
    Hooks,
    Lexicon,
    PatternError,
    RackError,
    TileSet,
    WordError,
)


def coded(tiles, some):
    """One character for each tile, so that `re` can count them."""
    return "".join(chr(0x100 + tiles.alphabet.index(tile)) for tile in some)


def random_item(rng, tiles, letters):
    """A piece of a pattern, the same as a regular expression, and its literal tiles."""
    kind, some = rng.randrange(12), rng.choices(letters, k=rng.randint(2, 3))
    if kind < 3:
        return "*", ".*", []
    if kind < 5:
        return rng.choice("?._"), ".", []
    if kind < 8:
        return rng.choice([" {} ", "[{}]"]).format(some[0]), coded(tiles, some[:1]), some[:1]
    if kind == 8 and tiles.vowels:
        sign, negation = rng.choice([("@", ""), ("#", "^"), ("[^@]", "^")])
        return sign, f"[{negation}{coded(tiles, tiles.vowels)}]", []
    negation = rng.choice(["", "^"])
    if kind == 9:
        low, high = sorted(some[:2], key=tiles.alphabet.index)
        members = f"{coded(tiles, [low])}-{coded(tiles, [high])}"
        return f"[{negation}{low}-{high}]", f"[{negation}{members}]", []
    return f"[{negation}{' '.join(some)}]", f"[{negation}{coded(tiles, some)}]", []


def random_filters(rng, letters):
    choices = {
        "rack": rng.choices([*letters, "?"], k=rng.randint(0, 9)),
        "contains": rng.choices(letters, k=rng.randint(0, 3)),
        "without": rng.choices(letters, k=1),
        "only": rng.choices(letters, k=6),
        "min_length": rng.randint(0, 6),
        "max_length": rng.randint(0, 20),
        "limit": rng.randint(0, 9),
    }
    return {name: value for name, value in choices.items() if rng.random() < 0.15}


def passes(word, literals, filters):
    rack = filters.get("rack", "?" * 63)
    return (
        len(lacking((Counter(word) - Counter(literals)).elements(), rack)) <= rack.count("?")
        and not lacking(filters.get("contains", ()), word)
        and not set(word) & set(filters.get("without", ()))
        and set(word) <= set(filters.get("only", word))
        and filters.get("min_length", 0) <= len(word) <= filters.get("max_length", 63)
    )


@pytest.mark.parametrize("seed", range(60 * SCALE))
def test_search_agrees_with_re(seed):
    rng = random.Random(seed)
    tiles, letters, words = random_case(rng, longest=rng.choice([5, 9, 20]))
    lexicon = Lexicon.from_words(texts(words), tiles, index=rng.choice(["auto", "now", "never"]))
    codes = [coded(tiles, word) for word in words]
    for _ in range(40):
        items = [random_item(rng, tiles, letters) for _ in range(rng.randint(0, 6))]
        pattern, expression = ("".join(item[part] for item in items) for part in (0, 1))
        literals, filters = [t for item in items for t in item[2]], random_filters(rng, letters)
        match = re.compile(re.sub(r"(\.\*)+", ".*", expression)).fullmatch
        matches = [word for word, code in zip(words, codes, strict=True) if match(code)]
        expected = [word for word in matches if passes(word, literals, filters)]
        assert lexicon.search(pattern, **filters) == texts(expected)[: filters.get("limit")]
        check_board_places(lexicon, pattern, items, matches[:5])


def check_board_places(lexicon, pattern, items, words):
    lazy = [f"({code})" if literals else code.replace("*", "*?") for _, code, literals in items]
    found = [re.fullmatch("".join(lazy), coded(lexicon.tiles, word)) for word in words]
    expected = [[start for start, _ in match.regs[1:]] for match in found]
    blanks = [
        tuple(sorted({*range(len(word))} - {*at})) for word, at in zip(words, expected, strict=True)
    ]
    assert lexicon.blank_places(texts(words), "", pattern=pattern) == blanks


@pytest.mark.parametrize("seed", range(20))
def test_hooks_agree_with_trying_every_tile(seed):
    rng = random.Random(seed)
    tiles, _, words = random_case(rng, longest=4)
    lexicon, known = Lexicon.from_words(texts(words), tiles), set(words)
    for word in {w[cut:] for w in words[:: 1 + len(words) // 30] for cut in (0, len(w) // 2)}:
        front = tuple(tile for tile in tiles.alphabet if (tile, *word) in known)
        back = tuple(tile for tile in tiles.alphabet if (*word, tile) in known)
        assert lexicon.hooks("".join(word)) == Hooks(front, back)


def test_hooks_of_a_word_and_of_other_text(english):
    hooks = english.hooks("care")
    assert (hooks.front, hooks.back) == (("S",), ("D", "R", "S", "T", "X"))
    assert pickle.loads(pickle.dumps(hooks)) == hooks
    assert english.hooks("zebr") == ((), ("A",))
    assert english.hooks("q" * 63) == ((), ())
    for text in ("", "c?re", "q" * 64):
        with pytest.raises(WordError):
            english.hooks(text)


def test_a_question_mark_is_exactly_one_tile(english):
    assert "APPLE" in english.search("a???e")
    assert "APE" not in english.search("a???e")
    assert english.search("") == []
    assert english.search(limit=3) == english[:3]


def test_literals_are_on_the_board_and_classes_come_from_the_rack():
    lexicon = Lexicon.from_words(["ahem", "amen", "eye", "meet", "zoea", "aa"])
    assert lexicon.search("??e?", rack="azm?") == ["AHEM", "AMEN", "ZOEA"]
    assert lexicon.search("*e*", rack="ey") == ["EYE"]
    assert lexicon.search("*e*", rack="y") == []
    assert lexicon.search("[a]a", rack="") == ["AA"]
    assert lexicon.search("[ab]a", rack="") == []


def test_tiles_of_several_characters():
    lexicon = Lexicon.from_words(["chal", "cal", "hal", "dal", "calle", "año"], "spanish")
    assert lexicon.search("?al") == ["CAL", "CHAL", "DAL", "HAL"]
    assert lexicon.search("c*") == ["CAL", "CALLE"]
    assert lexicon.search("ch*") == lexicon.search("[CH]al") == ["CHAL"]
    assert lexicon.search("[c h]al") == lexicon.search("[c,h]al") == ["CAL", "HAL"]
    assert lexicon.search("[chd]al") == lexicon.search("[[ch]d]al") == ["CHAL", "DAL"]
    assert lexicon.search("[^ch]al") == ["CAL", "DAL", "HAL"]
    assert lexicon.search("[c-d]al") == ["CAL", "CHAL", "DAL"]
    assert lexicon.search("án\u0303?") == lexicon.search("a[n-o]o") == ["AÑO"]


def test_the_largest_alphabet():
    alphabet = [chr(0x4E00 + n) for n in range(255)]
    lexicon = Lexicon.from_words([tile * 2 for tile in alphabet], tile_set(alphabet), index="now")
    assert lexicon.search("??") == list(lexicon)
    assert lexicon.search(f"*{alphabet[-1]}") == [alphabet[-1] * 2]
    assert lexicon.search(f"[^{alphabet[0]}-{alphabet[-2]}]?") == [alphabet[-1] * 2]
    assert lexicon.hooks(alphabet[-1]) == ((alphabet[-1],), (alphabet[-1],))


@pytest.mark.parametrize("cap", [0, 3000, 10**6])
def test_the_index_keeps_to_its_cap(monkeypatch, cap):
    words = sorted(a + b for a in "ABCDEFGH" for b in "ABCDEFGH")  # exactly one block of bits
    monkeypatch.setattr("dawg_solver._core.index.index.MEMORY_CAP", cap)
    lexicon = Lexicon.from_words(words)
    assert [lexicon.search("??") for _ in range(30)] == [words] * 30
    assert lexicon.aids.memory <= cap
    assert (lexicon.aids.memory > 3000) == (cap > 3000)


@pytest.mark.parametrize(("cap", "memory"), [(15, 0), (16, 16)])
def test_the_map_of_tiles_below_counts_towards_the_cap(monkeypatch, cap, memory):
    monkeypatch.setattr("dawg_solver._core.index.index.MEMORY_CAP", cap)
    lexicon = Lexicon.from_words(["cat"], index="now")
    assert lexicon.search("*t") == ["CAT"]
    assert lexicon.aids.memory == memory


def test_the_longest_words_and_patterns():
    words = ["A" * n for n in range(1, 64)] + ["A" * 62 + "B"]
    lexicon = Lexicon.from_words(words)
    assert lexicon.search("?" * 63) == lexicon.search("**?" * 63 + "*" * 66) == words[-2:]
    assert lexicon.search("*a" * 31 + "*b", rack="a" * 31) == words[-1:]
    assert lexicon.search("*a" * 31 + "*b", rack="a" * 30) == []
    assert lexicon.search("*" * 255, rack="?" * 255) == words
    assert lexicon.search("?" * 64) == lexicon.search("*a" * 127) == lexicon.search("a" * 255) == []
    assert lexicon.search(contains="a" * 255) == []


@pytest.mark.parametrize(
    ("pattern", "position", "cause"),
    [
        ("ab[cd", 2, "never closed"),
        ("a[^", 1, "never closed"),
        ("ab]", 2, "out of place"),
        ("a,b", 1, "out of place"),
        ("^ab", 0, "out of place"),
        ("a[]", 1, "empty"),
        ("a[^ ]", 1, "empty"),
        ("[p-l]", 2, "write L-P"),
        ("[a-]", 2, "each side"),
        ("[-a]", 1, "each side"),
        ("[a-c-e]", 4, "each side"),
        ("[a-@]", 2, "each side"),
        ("[a?]", 2, "cannot stand"),
        ("[[ab]]", 1, "one tile"),
        ("?ab1c", 3, "'1' is not one of the english tiles"),
        ("ßß[aé]", 4, "'é' is not one"),
        ("a" * 100 + "+", 100, "'+' is not one"),
        ("?" * 256, 255, "at most 255"),
        ("a" * 256, 0, "at most 255"),
        (" " * 100_001, 100_000, "limit"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_malformed_pattern_is_pointed_at(english, pattern, position, cause):
    with pytest.raises(PatternError, match=re.escape(cause)) as caught:
        english.search(pattern)
    assert (caught.value.pattern, caught.value.position) == (pattern, position)
    assert f"character {position + 1} " in str(caught.value)


def test_vowels_must_be_named():
    with pytest.raises(PatternError, match="no vowels"):
        Lexicon.from_words(["ab"], TileSet([("A", 1, 1), ("B", 1, 1)])).search("@#")


def test_bad_filters(english):
    for name in ("contains", "without", "only"):
        for tiles in ("a?", "a1"):
            with pytest.raises(RackError, match=name):
                english.search(**{name: tiles})
    with pytest.raises(RackError, match=r"cannot take 'a1'; list up to 255 of the english tiles$"):
        english.search(only="a1")
    with pytest.raises(DawgSolverError, match="limit"):
        english.search("*", limit=-1)
    for arguments in ({"pattern": b"a"}, {"rack": 7}, {"max_length": "7"}):
        with pytest.raises(TypeError):
            english.search(**arguments)


def test_fuzz_any_text_gives_words_or_a_pattern_error():
    rng = random.Random(1)
    words = ["COL·LA", "ANY", "QUE", "A"]
    lexicon, outcomes = Lexicon.from_words(words, "catalan"), Counter()
    pieces = [*"aelnyqu·*?[[]]^-@#, \0\u0301\ud800ß😀", "l·l", "**"]
    for _ in range(5000 * SCALE):
        pattern = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        try:
            found = lexicon.search(pattern)
        except PatternError as error:
            outcomes["refused" if 0 <= error.position < len(pattern) else "misplaced"] += 1
        else:
            outcomes["answered"] += 1
            assert found == [word for word in lexicon if word in found]
    assert set(outcomes) == {"refused", "answered"}


@pytest.mark.parametrize("pattern", ["*ZZ*", "......ING"])
def test_threads_share_a_lexicon(english, pattern):
    shared = Lexicon.from_bytes(english.to_bytes())
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(shared.search, [pattern] * 40))
    assert answers == [list(filter(re.compile(pattern.replace("*", ".*")).fullmatch, english))] * 40
