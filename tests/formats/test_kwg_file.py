import random
import struct

import naive
import pytest
from fuzzing import SCALE, check_consistent, damage

import dawg_solver
from dawg_solver import Lexicon, LexiconFileError, SkippedWordsWarning

WORD, LAST = 1 << 23, 1 << 22
A, B, C = (tile << 24 for tile in (1, 2, 3))


@pytest.fixture
def load(tmp_path):
    def load_nodes(*nodes, tiles=None):
        (tmp_path / "x.kwg").write_bytes(struct.pack(f"<{len(nodes)}I", *nodes))
        return dawg_solver.load(tmp_path / "x.kwg", tiles=tiles)

    return load_nodes


def words_in(data, alphabet):
    """A plain reading of the format."""
    nodes = struct.unpack(f"<{len(data) // 4}I", data)

    def below(place, prefix):
        while place:
            word = prefix + alphabet[(nodes[place] >> 24) - 1]
            yield from [word] * bool(nodes[place] & WORD)
            yield from below(nodes[place] & LAST - 1, word)
            place = 0 if nodes[place] & LAST else place + 1

    return sorted(below(nodes[0] & LAST - 1, ""))


@pytest.mark.parametrize("seed", range(20))
def test_round_trip(seed, tmp_path):
    tiles, _, words = naive.random_case(random.Random(seed))
    lexicon, path = Lexicon.from_words(naive.texts(words), tiles), tmp_path / "x.kwg"
    lexicon.save(path)
    assert words_in(path.read_bytes(), tiles.alphabet) == sorted(lexicon)
    assert dawg_solver.load(path, tiles=tiles).to_bytes() == lexicon.to_bytes()


def test_siblings_may_share_tails_and_be_out_of_order(load):
    lexicon = load(LAST | 2, LAST, C | 4, A | LAST | 5, B | WORD, A | WORD | LAST)
    assert list(lexicon) == ["AA", "CA", "CB"]


@pytest.mark.parametrize(
    ("nodes", "complaint"),
    [
        ([LAST | 2], "fewer than two"),
        ([LAST | 2, LAST, A | LAST | 9], "past the end"),
        ([LAST | 2, LAST | 9, A | WORD | LAST], "past the end"),
        ([LAST | 2, LAST, A | WORD], "does not end"),
        ([LAST | 2, LAST, A | WORD | LAST | 2], "loops"),
        ([LAST | 2, LAST, A | LAST], "without a word"),
        ([LAST | 2, LAST, A | WORD, A | WORD | LAST], "repeated"),
        ([LAST | 2, LAST, 27 << 24 | WORD | LAST], "tile 27.*`tiles=`"),
        ([LAST, LAST | 2, A | WORD | LAST], "no DAWG part"),
        ([LAST | 2, LAST, *(A | LAST | n for n in range(3, 99)), A | WORD | LAST], "63 tiles"),
    ],
)
def test_damage_is_named(load, nodes, complaint):
    with pytest.raises(LexiconFileError, match=complaint):
        load(*nodes)


def test_a_tiny_file_of_billions_of_words(load):
    levels = [node for n in range(4, 84, 2) for node in (A | n, B | LAST | n)]
    with pytest.raises(LexiconFileError, match="50,000,000 words"):
        load(LAST | 2, LAST, *levels, A | WORD | LAST)


def test_a_path_must_be_the_longest_first_split(load):
    h = dawg_solver.TileSet.load("spanish").alphabet.index("H") + 1 << 24
    with pytest.raises(LexiconFileError, match=r"C \+ H"):
        load(LAST | 2, LAST, C | LAST | 3, h | WORD | LAST, tiles="spanish")


def test_what_the_format_cannot_hold(tmp_path):
    with pytest.raises(LexiconFileError, match="cannot record the letter É"):
        Lexicon.from_words(["café"]).save(tmp_path / "x.kwg")
    rng = random.Random(0)
    letters = bytes(65 + byte % 26 for byte in range(256))
    sprawling = [rng.randbytes(63).translate(letters).decode() for _ in range(80_000)]
    with pytest.raises(LexiconFileError, match="at most 4,194,304 nodes"):
        Lexicon.from_words(sprawling).save(tmp_path / "x.kwg")
    assert list(tmp_path.iterdir()) == []


def test_letters_no_longer_in_use_are_no_obstacle(tmp_path):
    (Lexicon.from_words(["café", "tea"]) - ["café"]).save(tmp_path / "x.kwg")
    assert list(dawg_solver.load(tmp_path / "x.kwg")) == ["TEA"]


def test_notes_are_not_dropped_silently(tmp_path, request):
    noted = dawg_solver.load(request.path.parent.parent / "data/version-1.dawg")
    with pytest.warns(SkippedWordsWarning, match="no place for notes"):
        noted.save(tmp_path / "x.kwg")


def test_fuzz(tmp_path):
    rng, path, samples, opened = random.Random(0), tmp_path / "x.kwg", [], 0
    for _ in range(12):
        tiles, _, words = naive.random_case(rng, longest=5)
        Lexicon.from_words(naive.texts(words[:25]), tiles).save(path)
        samples.append((tiles, path.read_bytes()))
    with path.open("r+b", buffering=0) as file:
        for _ in range(4000 * SCALE):
            tiles, data = rng.choice(samples)
            data = damage(rng, data)
            file.seek(0)
            file.truncate(file.write(data))
            try:
                lexicon = dawg_solver.load(path, tiles=tiles)
            except LexiconFileError:
                continue
            assert sorted(lexicon) == words_in(data, tiles.alphabet)
            check_consistent(lexicon)
            opened += 1
    assert opened > 100
