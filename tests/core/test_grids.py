import random
from itertools import pairwise

import naive
import pytest
from naive_ranking import in_grid, spells, touch

from dawg_solver import BoardError, Lexicon, LimitError


def random_rows(rng, tiles, letters):
    height, width = rng.choice([(1, 1), (1, 7), (5, 1), (2, 3), (3, 3), (4, 4), (8, 8), (5, 14)])
    texts = [*letters * 4, *rng.sample(["?", "#", "".join(rng.choices(letters, k=2))], 2)]
    texts += tiles.alphabet * (height * width > 16)
    rows = [rng.choices(texts, k=width) for _ in range(height)]
    return [[() if text == "#" else tiles.split(text) for text in row] for row in rows]


@pytest.mark.parametrize("seed", range(80))
def test_grid_words_agree_with_trying_every_path(seed):
    rng = random.Random(seed)
    tiles, letters, words = naive.random_case(rng, longest=6)
    words = words[:: 1 + len(words) // 150]
    lexicon = Lexicon.from_words(naive.texts(words), tiles)
    rows, least = random_rows(rng, tiles, letters), rng.randint(0, 3)
    cells = [["".join(cell) or "#" for cell in row] for row in rows]
    text = "/".join("".join(f"[{cell}]" for cell in row) for row in cells)
    expected = [word for word in words if len("".join(word)) >= least and in_grid(rows, word)]
    assert lexicon.grid_words(text, min_length=least) == naive.texts(expected)
    for word, found in zip(expected, lexicon.grid_paths(cells, min_length=least), strict=True):
        assert found.word == "".join(word)
        assert spells(rows, found.path, word)
        assert len(set(found.path)) == len(found.path)
        assert all(touch(*pair) for pair in pairwise(found.path))


def test_points_go_by_letters():
    words = ["qu", "qua", "quab", "quabc", "quabcd", "quabcde", "quabcdef", "quabcdefg", "uab", "q"]
    found = Lexicon.from_words(words).grid_paths("[qu]abcdefg", min_length=1)
    assert [word.points for word in found] == [0, 1, 1, 2, 3, 5, 11, 11]
    assert found[1].to_dict() == {"word": "QUA", "points": 1, "path": ((0, 0), (0, 1))}
    (found,) = Lexicon.from_words(["col·la"], "catalan").grid_paths("col·la")
    assert (found.points, len(found.path)) == (2, 4)


@pytest.mark.parametrize(
    "grid",
    [
        "a[qu]/?#",
        "A[Qu] .#",
        " a [qu] / _ # /",
        "a,[qu]\r\n?,#\r\n\r\n",
        "a[qu]?#",
        "a[qu],?#",
        "a [qu] ? #",
        "a, [qu] , ?, #",
        "a\n[qu]\n?\n#\n",
        ["a", "[qu]", "?", "#"],
        ["a[qu]", "?#"],
        [["a", "qu"], ("?", "#")],
    ],
)
def test_ways_to_write_a_grid(english, grid):
    assert english.grid_cells(grid) == (("A", "QU"), ("?", "#"))


@pytest.mark.parametrize(
    ("grid", "shape"),
    [
        ("perslatgsineters", (4, 4)),
        (",".join("perslatgs"), (3, 3)),
        ("qu e r s l a t g s", (3, 3)),
        ("Qu,e,r,s", (2, 2)),
        ("a Qu e\nr s t", (2, 3)),
        ("cat,ore", (2, 3)),
        ("pe rs la tg si ne te rs", (8, 2)),
        ("a,b,c", (1, 3)),
        ("pers/", (1, 4)),
        ("p/e/r/s", (4, 1)),
        (["pers"], (1, 4)),
        ([["p"], ["e"], ["r"], ["s"]], (4, 1)),
    ],
)
def test_a_square_number_of_cells_is_a_square_unless_rows_are_given(english, grid, shape):
    rows = english.grid_cells(grid)
    assert (len(rows), len(rows[0])) == shape


@pytest.mark.parametrize(
    ("grid", "error", "complaint"),
    [
        ("", BoardError, "is empty"),
        ("ab//cd", BoardError, "row 2 of the grid is empty"),
        ("qua/bc", BoardError, "row 1 has 3 and row 2 has 2"),
        ("a[qu", BoardError, "never closed"),
        ("a[]", BoardError, "a cell is empty"),
        ("a3", BoardError, "'3' is not one of the english tiles"),
        ("[a?]", BoardError, "'\\?' is not one of"),
        ("?" * 17, LimitError, "at most 16 blanks"),
        ("a" * 4097, LimitError, "at most 4,096 cells"),
        ("#" * 4097, LimitError, "at most 4,096 cells"),
        ("a" * 4096 + "?", LimitError, "at most 4,096 cells"),
        (b"ab/cd", TypeError, "not bytes"),
        ([[1]], TypeError, "not int"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_grids(english, grid, error, complaint):
    with pytest.raises(error, match=complaint):
        english.grid_words(grid)


def test_the_largest_grids():
    lexicon = Lexicon.from_words(["a" * 63, "ab", "b" * 16, "b" * 17])
    assert lexicon.grid_words(["a" * 64] * 64) == ["A" * 63]
    assert lexicon.grid_words(["????"] * 4, min_length=2) == ["AB", "B" * 16]


def test_a_grid_that_cannot_be_settled_is_refused():
    """The grid has 37 As, but only 36 lie together, and there are countless ways through those."""
    lexicon = Lexicon.from_words(["a" * 37])
    with pytest.raises(LimitError, match="steps to trace"):
        lexicon.grid_words(["aaaaaa##"] * 5 + ["aaaaaa#a"])


@pytest.mark.parametrize("seed", range(12))
def test_the_sweep_agrees_with_the_walk(english, seed):
    """Only `grid_words` may sweep. The grids lie on both sides of each of the sweep's limits."""
    rng = random.Random(seed)
    tiles = naive.tile_set(naive.WIDE)
    letters = tiles.alphabet[rng.choice([0, 20, 31]) :][: rng.choice([2, 30, 31, 32, 33])]
    row = rng.sample(letters, len(letters)) + rng.choices(letters, k=64 - len(letters))
    runs = ["".join(row[at : at + rng.randint(1, 12 + seed % 2)]) for at in range(64)]
    noise = ["".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(300)]
    own = Lexicon.from_words(runs + noise, tiles)
    cases = [(own, [row]), (own, [row[at : at + 8] for at in range(0, 64, 8)])]
    for size in (4, 4, 5, 8):
        cells = [*"EEEAAIIOSSTTRRNLDPG", "QU", "#"]
        cases.append((english, [rng.choices(cells, k=size) for _ in range(size)]))
    for lexicon, grid in cases:
        least = rng.randint(0, 5)
        walked = [found.word for found in lexicon.grid_paths(grid, min_length=least)]
        assert lexicon.grid_words(grid, min_length=least) == walked


@pytest.mark.parametrize("seed", range(12))
def test_grids_that_are_half_blanks_agree_with_trying_every_path(seed):
    rng = random.Random(seed)
    width = rng.choice([2, 3, 5])
    cells = rng.choices(
        [("?",), ("?",), ("?",), ("A",), ("B",), ("A", "C"), ()], k=10 // width * width
    )
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    words = sorted({tuple(rng.choices("AABCD", k=rng.randint(4, 9))) for _ in range(60)})
    grid = [["".join(cell) or "#" for cell in row] for row in rows]
    found = Lexicon.from_words(naive.texts(words)).grid_paths(grid)
    assert [each.word for each in found] == naive.texts(w for w in words if in_grid(rows, w))
    for each in found:
        assert spells(rows, each.path, tuple(each.word))
        assert len(set(each.path)) == len(each.path)
        assert all(touch(*pair) for pair in pairwise(each.path))


def test_a_block_of_blanks_is_not_searched_in_every_order():
    """The C touches one blank, so it can only end a path. Each word finds that out anew."""
    words = [first + "c" + "x" * 13 + last for first in "abdefgh" for last in "ijklmno"]
    grid = ["?????#"] * 3 + ["#####c"]
    assert Lexicon.from_words([*words, "c" * 16]).grid_words(grid) == ["C" * 16]


def test_lengths_in_a_grid_count_letters():
    lexicon = Lexicon.from_words(["qua", "quad", "quads"])
    assert lexicon.grid_words("[qu]ads", max_length=4) == ["QUA", "QUAD"]
    assert [each.word for each in lexicon.grid_paths("[qu]ads", min_length=4, max_length=4)] == [
        "QUAD"
    ]
