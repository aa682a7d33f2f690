"""The optional sections of a .dawg file: the columns, and those that a later release may add."""

import math
import pickle
import random
import struct
from contextlib import suppress
from pathlib import Path

import pytest
from dawg_files import dawg_file, sections_of
from fuzzing import SCALE, damage

import dawg_solver
from dawg_solver import Lexicon, LexiconFileError

STORED = Path(__file__).parent.parent / "data/version-1-columns.dawg"
THREE_WORDS = sections_of(Lexicon.from_words(["a", "b", "c"]).to_bytes())


def weights_section(values, levels):
    """Levels count from 0, with None for a word without a weight."""
    present = sum(1 << rank for rank, level in enumerate(levels) if level is not None)
    given, width = [level for level in levels if level is not None], (len(values) - 1).bit_length()
    stream = sum(level << width * at for at, level in enumerate(given))
    return (
        struct.pack(f"<I{len(values)}d", len(values), *values)
        + present.to_bytes(-(-len(levels) // 8), "little")
        + stream.to_bytes(-(-len(given) * width // 8), "little")
    )


def with_section(tag, content):
    return Lexicon.from_bytes(dawg_file(THREE_WORDS | {tag: content}))


def test_a_stored_file_opens_whole():
    lexicon = dawg_solver.load(STORED)
    assert [(w, lexicon.note(w), lexicon.weight(w), lexicon.spellings(w)) for w in lexicon] == [
        ("CAFE", "serves coffee", -1.5, ("café",)),
        ("DONT", None, 90, ("don't",)),
        ("PARIS", "a city", 2**40 + 1, ("Paris",)),
        ("POLISH", None, 8, ("Polish", "polish")),
        ("ZZZ", None, None, ("zzz",)),
    ]
    assert lexicon.to_bytes() == STORED.read_bytes()


@pytest.mark.parametrize("distinct", [1, 2, 3, 4, 5, 255, 256, 257, 600])
def test_the_documented_format_is_the_one_written(distinct):
    rng = random.Random(distinct)
    levels = [*range(distinct), *rng.choices([None, 0, distinct - 1], k=rng.randrange(20))]
    rng.shuffle(levels)
    values = sorted(rng.uniform(-9, 9) for _ in range(distinct))
    words = ["".join("abcdefghij"[int(d)] for d in f"{n:03}") for n in range(len(levels))]
    weights = {w: None if n is None else values[n] for w, n in zip(words, levels, strict=True)}
    lexicon = Lexicon.from_words(words, weights=weights, keep_spelling=True)
    sections = sections_of(lexicon.to_bytes())
    assert list(sections) == [b"TILE", b"DAWG", b"wght", b"spel", b"spwt"]  # lower case: optional
    assert sections[b"wght"] == weights_section(values, levels)
    assert sections[b"spel"] == "".join(f"{word}\0" for word in words).encode()
    assert {word: lexicon.weight(word) for word in words} == weights


@pytest.mark.parametrize(
    ("tag", "content"),
    [
        (b"wght", weights_section([], [None] * 3)),
        (b"wght", weights_section([2, 1], [0, 1, None])),
        (b"wght", weights_section([1, 1], [0, 1, None])),
        (b"wght", weights_section([float("nan")], [0, 0, 0])),
        (b"wght", weights_section([1, float("inf")], [0, 1, 0])),
        (b"wght", weights_section([1, 2, 3], [0, 1, 3])),
        (b"wght", weights_section([1, 2, 3], [0, 1, None])),
        (b"wght", weights_section([1], [0, 0, 0, 0])),
        (b"wght", weights_section([1, 2], [0, 1, 0]) + b"\0"),
        (b"wght", weights_section([1, 2], [0, 1, 0])[:-1]),
        (b"wght", weights_section([1, 2], [0, 1, 0])[:-1] + b"\x82"),
        (b"wght", b"\xff" * 40),
        (b"spel", b"a\0b\0"),
        (b"spel", b"a\0b\0c\0d"),
        (b"spel", b"a\0\xff\0c\0"),
        (b"spel", b"a\0\tb\0c\0"),
        (b"spel", b"a\0b\0c\t\0"),
    ],
    ids=lambda value: value.hex()[-8:],
)
def test_a_bad_column_is_refused_when_it_is_first_used(tag, content):
    lexicon = with_section(tag, content)
    assert lexicon.words("cab") == ["A", "B", "C"]
    for ask in (lexicon.weight if tag == b"wght" else lexicon.spellings, lexicon.complete):
        with pytest.raises(LexiconFileError, match=r"the data is damaged: its (weights|spellings)"):
            ask("a")


def test_the_weights_of_spellings():
    weights = {"a": 5, "A": 2.5, "á": None, "b": 1, "c": 3, "ç": 4}
    sections = sections_of(
        Lexicon.from_words(weights, weights=weights, keep_spelling=True).to_bytes()
    )
    assert sections[b"spwt"] == struct.pack("<I3d", 3, 2.5, -math.inf, 3)
    stored = dawg_solver.load(STORED.with_name("version-1-spelling-weights.dawg"))
    assert {each.spelling: each.weight for each in stored.complete("")} == weights
    for bad in ([2, 1], [2, 1, 1, 1], [1, 2, 1], [math.nan, 1, 1], [math.inf, 1, 1]):
        section = struct.pack(f"<I{len(bad)}d", len(bad), *bad)
        with pytest.raises(LexiconFileError, match="damaged: the weights of its spellings"):
            Lexicon.from_bytes(dawg_file(sections | {b"spwt": section})).complete("a")


def test_only_a_file_that_release_1_1_would_misread_is_marked_as_too_new_for_it():
    for word, marked in {"schön": False, "λόγος": False, "מלך": True, "\u0133s": True}.items():
        data = Lexicon.from_words([word], keep_spelling=True).to_bytes()
        assert (b"FOLD" in sections_of(data)) == marked
        assert word in Lexicon.from_bytes(data)
        assert Lexicon.from_bytes(data).to_bytes() == data


def test_an_unknown_section_lasts_while_the_lexicon_is_unchanged(cli, tmp_path):
    data = dawg_file(sections_of(STORED.read_bytes()) | {b"xtra": b"\0\1", b"none": b""})
    (tmp_path / "later.dawg").write_bytes(data)
    cli("export", tmp_path / "later.dawg", "-o", tmp_path / "copy.dawg")
    assert (tmp_path / "copy.dawg").read_bytes() == data
    lexicon = Lexicon.from_bytes(data)
    assert pickle.loads(pickle.dumps(lexicon)).to_bytes() == data
    assert b"xtra" in sections_of(lexicon.with_tiles(lexicon.tiles).to_bytes())
    for changed in (lexicon | ["ox"], lexicon - ["zzz"], lexicon.with_tiles("wwf")):
        assert list(sections_of(changed.to_bytes()))[2:] == [b"note", b"wght", b"spel", b"spwt"]


def check_columns(lexicon):
    """Whatever the columns turned out to hold, every way of asking must agree on it."""
    weights = {word: lexicon.weight(word) for word in lexicon}
    ranked = sorted(weights, key=lambda word: (weights[word] is None, -(weights[word] or 0)))
    offered = lexicon.complete("", limit=None)
    found = list({each.word: each for each in reversed(offered)}.values())
    found.sort(key=offered.index)
    assert [(each.word, each.weight) for each in found] == [(w, weights[w]) for w in ranked]
    assert lexicon.search("*", sort="weight") == ranked
    for each in found[:3]:
        assert each.spelling == (*lexicon.spellings(each.word), each.word)[0] != ""
        assert each in lexicon.similar(each.word, distance=0)


def test_fuzz_with_the_checksum_mended():
    rng, sound = random.Random(0), 0
    samples = [sections_of(STORED.read_bytes())]
    for count, spread in [(1, 1), (9, 2), (40, 3), (70, 20)]:
        weights = {
            "".join(rng.choices("abé-", k=4)) + "c": rng.randrange(spread) for _ in range(count)
        }
        lexicon = Lexicon.from_words([*weights, "z"], weights=weights, keep_spelling=True)
        samples.append(sections_of(lexicon.to_bytes()))
    for _ in range(1200 * SCALE):
        sections = dict(rng.choice(samples))
        tag = rng.choice([b"wght", b"wght", b"spel", b"spwt", b"DAWG"])
        sections[tag] = damage(rng, rng.choice([sections] * 9 + samples).get(tag, b"\0"))
        with suppress(LexiconFileError):
            check_columns(
                Lexicon.from_bytes(dawg_file(sections), index=rng.choice(["now", "never"]))
            )
            sound += 1
    assert 100 < sound < 900 * SCALE
