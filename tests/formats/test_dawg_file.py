import random
import struct
import zlib
from pathlib import Path

import naive
import pytest
from dawg_files import dawg_file, sections_of
from fuzzing import SCALE, check_consistent, damage

import dawg_solver
from dawg_solver import Lexicon, LexiconFileError

VERSION_1 = Path(__file__).parent.parent / "data/version-1.dawg"
TWO_TILES = b"set\tab\t0\t0\t0\ntile\tA\t1\t1\t1\ntile\tB\t1\t1\t0\n"
A, B = 1, 2


def graph(words, states, tile_width=2):
    """A graph section. States from 1 up are given as (final, [(tile, target), ...])."""
    fields = []
    for number, (final, arcs) in enumerate(states, 1):
        fields.append((final, 1))
        for place, (tile, target) in enumerate(arcs, 1):
            far = target != number - 1
            fields += [(place == len(arcs), 1), (far, 1), (tile, tile_width)]
            fields += [(target, (number - 1).bit_length())] * far
    bits = width = 0
    for value, size in fields:
        bits, width = bits | value << width, width + size
    counts = struct.pack("<III", words, len(states) + 1, sum(len(arcs) for _, arcs in states))
    return counts + bits.to_bytes(-(-width // 8), "little")


def load(graph_section, tiles=TWO_TILES):
    return Lexicon.from_bytes(dawg_file({b"TILE": tiles, b"DAWG": graph_section}))


def test_the_documented_format_is_the_one_written():
    section = graph(3, [(1, [(B, 0)]), (0, [(A, 1), (B, 0)])])
    lexicon = load(section)
    assert list(lexicon) == ["A", "AB", "B"]
    rebuilt = Lexicon.from_words(lexicon, lexicon.tiles)
    assert rebuilt.to_bytes() == dawg_file({b"TILE": TWO_TILES, b"DAWG": section})


def test_a_version_1_file_opens_whole():
    lexicon = dawg_solver.load(VERSION_1)
    assert list(lexicon) == ["ANY", "CAÇA", "COL·LEGI", "NA", "QUE"]
    assert (lexicon.note("any"), lexicon.note("què"), lexicon.note("na")) == ("year", "what", None)
    assert (lexicon.tiles.name, lexicon.tiles.score("coŀlegi")) == ("catalan", 18)
    assert (len(lexicon.tiles.bag), lexicon.tiles.vowels) == (100, tuple("AEIOU"))
    assert lexicon.to_bytes() == VERSION_1.read_bytes()


def test_every_truncation_and_flipped_bit_is_refused():
    data = VERSION_1.read_bytes()
    spoilt = [data[:size] for size in range(len(data))] + [data + b"\0"]
    whole = int.from_bytes(data, "little")
    spoilt += [(whole ^ 1 << bit).to_bytes(len(data), "little") for bit in range(8 * len(data))]
    for case in spoilt:
        with pytest.raises(LexiconFileError):
            Lexicon.from_bytes(case)


def test_later_files():
    sections = sections_of(VERSION_1.read_bytes())
    assert len(Lexicon.from_bytes(dawg_file(sections | {b"xtra": b"optional"}))) == 5
    for data in (dawg_file(sections, version=2), dawg_file(sections | {b"XTRA": b"required"})):
        with pytest.raises(LexiconFileError, match="newer release"):
            Lexicon.from_bytes(data)


@pytest.mark.parametrize(
    ("words", "states", "complaint"),
    [
        (1, [(0, [(A, 0)]), (0, [(A, 1)]), (0, [(A, 3)])], "earlier state"),
        (2, [(0, [(B, 0), (A, 0)])], "out of order"),
        (2, [(0, [(A, 0), (A, 0)])], "out of order"),
        (1, [(0, [(3, 0)])], "outside the alphabet"),
        (1, [(0, [(A, 0)]), (0, [(B, 0)])], "cannot be reached"),
        (2, [(1, [(A, 0)])], "does not hold the words"),
        (9, [(0, [(A, 0)])], "does not hold the words"),
        (1, [(0, [(A, n)]) for n in range(64)], "63 tiles"),
        (0, [(0, [(A, n), (B, n)]) for n in range(40)], "50 million words"),
    ],
)
def test_a_mended_checksum_does_not_hide_a_bad_graph(words, states, complaint):
    with pytest.raises(LexiconFileError, match=complaint):
        load(graph(words, states))


def test_counts_cannot_ask_for_memory():
    with pytest.raises(LexiconFileError, match="do not fit its size"):
        load(struct.pack("<III", 1, 2**27, 2**27) + bytes(100))


@pytest.mark.parametrize("alphabet", [["A", "B", "AB"], ["E", "\u0301", "X"]])
def test_paths_must_be_spelled_as_the_tiles_would(alphabet):
    tiles = sections_of(Lexicon.from_words([], naive.tile_set(alphabet)).to_bytes())[b"TILE"]
    with pytest.raises(LexiconFileError, match="is not how the test tiles spell"):
        load(graph(1, [(0, [(B, 0)]), (0, [(A, 1)])]), tiles)


def test_fuzz_with_the_checksum_mended():
    rng, opened = random.Random(0), 0
    files = [VERSION_1.read_bytes(), load(graph(2, [(0, [(A, 0), (B, 0)])])).to_bytes()]
    for _ in range(12):
        tiles, _, words = naive.random_case(rng, longest=5)
        tiles = naive.tile_set(tiles.alphabet[:70])
        files.append(
            Lexicon.from_words(naive.texts(words[:25]), tiles, skip_invalid=True).to_bytes()
        )
    samples = [sections_of(data) for data in files]
    for _ in range(4000 * SCALE):
        sections = dict(rng.choice(samples))
        tag = rng.choice([b"DAWG"] * 4 + list(sections))
        sections[tag] = damage(rng, sections[tag])
        data = dawg_file(sections)
        if rng.random() < 0.1:  # the section headers too
            body = damage(rng, data[24:])
            body = struct.pack("<Q", 24 + len(body)) + body
            data = data[:12] + struct.pack("<I", zlib.crc32(body)) + body
        try:
            lexicon = Lexicon.from_bytes(data, index=rng.choice(["now", "never"]))
        except LexiconFileError:
            continue
        check_consistent(lexicon)
        opened += 1
    assert opened > 100
