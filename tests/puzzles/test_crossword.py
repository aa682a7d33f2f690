"""Filling crosswords, against a filler that tries every word in every slot."""

import itertools
import json
import pickle
import random

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.errors import LimitError, PuzzleError
from dawg_solver.puzzles.crossword import Filler, Grid, candidates, fill, filling

RING = "c../.#./..."
WORDS = ["cat", "cow", "toe", "wee"]
OPEN_NINE = ["." * 9] * 9


def runs_of(rows):
    squares = [[(y, x) for x in range(len(rows[0]))] for y in range(len(rows))]
    for line in [*squares, *zip(*squares, strict=True)]:
        for is_block, run in itertools.groupby(line, lambda at: rows[at[0]][at[1]] == "#"):
            if not is_block and len(run := tuple(run)) > 1:
                yield run


def naive_fills(rows, words):
    """Each fill, as the word in each run of squares."""

    def extend(runs, tiles, chosen):
        if not runs:
            yield chosen
            return
        run, typed = runs[0], "".join(rows[y][x] for y, x in runs[0])
        for word in words if "." in typed else [typed]:
            if len(word) == len(run) and word not in chosen.values():
                new = dict(zip(run, word, strict=True))
                if all(tiles[at] in (".", tile) for at, tile in new.items()):
                    yield from extend(runs[1:], tiles | new, chosen | {run: word})

    tiles = {(y, x): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    return list(extend(sorted(runs_of(rows), key=lambda run: sum(run[0])), tiles, {}))


def small_cases(count):
    source = random.Random(7)
    while count:
        height, width = source.randint(1, 4), source.randint(2, 4)
        rows = ["".join(source.choices(".#AB", [14, 3, 1, 1], k=width)) for _ in range(height)]
        covered = {at for run in runs_of(rows) for at in run}
        if all(rows[y][x] != "." or (y, x) in covered for y in range(height) for x in range(width)):
            lengths = source.choices([2, 3, 3, 4, 4], k=source.randint(5, 50))
            yield rows, sorted({"".join(source.choices("ABC", k=n)) for n in lengths})
            count -= 1


@pytest.mark.parametrize("failures", [1, 1000])
def test_verdicts_fills_and_candidates_agree_with_a_naive_filler(monkeypatch, failures):
    monkeypatch.setattr(filling, "_FAILURES", failures)
    verdicts = set()
    for seed, (rows, words) in enumerate(small_cases(150)):
        weights = {word: random.Random(word).randrange(4) for word in words}
        filler = Filler(rows, Lexicon.from_words(words, "english", weights=weights))
        fills, found = naive_fills(rows, words), filler.fill(seed=seed)
        verdicts.add((found is not None, filler.stuck is not None))
        if found is None:
            assert not fills, (rows, words)
            assert filler.obstacle
        else:
            assert {slot.squares: slot.word for slot in found.slots} in fills
        for slot in filler.grid.slots[:2]:
            assert {each[slot.squares] for each in fills} <= set(filler.candidates(slot.name))
    assert verdicts == {(True, False), (False, True), (False, False)}


def naive_square(starts, rows=()):
    """Whether four rows can be found whose columns are four other words."""
    if len(rows) == 4:
        return len({*rows, *map("".join, zip(*rows, strict=True))}) == 8
    columns = ["".join(row[x] for row in rows) for x in range(4)]
    fitting = [""]
    for column in columns:
        fitting = [
            row + tile
            for row in fitting
            for tile in starts.get(row, set()) & starts.get(column, set())
        ]
    return any(naive_square(starts, (*rows, row)) for row in fitting)


def test_verdicts_are_right_with_many_words_and_restarts(monkeypatch):
    monkeypatch.setattr(filling, "_FAILURES", 2)
    source, verdicts = random.Random(2), set()
    for seed in range(16):
        words = sorted({"".join(source.choices("ABCDEFGH", k=4)) for _ in range(70 + 6 * seed)})
        starts = {}
        for word, place in itertools.product(words, range(4)):
            starts.setdefault(word[:place], set()).add(word[place])
        lexicon = Lexicon.from_words(words, weights={word: source.random() for word in words})
        verdicts.add(verdict := bool(fill(["...."] * 4, lexicon, seed=seed)))
        assert verdict == naive_square(starts)
    assert verdicts == {True, False}


def test_a_large_grid_keeps_its_theme_and_repeats_no_word(english):
    rows = ["....#....", "....#....", "DAWGSOLVE", "...#.....", "###...###"]
    rows += [".....#...", ".........", "....#....", "....#...."]
    shares = []
    found = fill(rows, english, seed=1, progress=shares.append)
    words = [slot.word for slot in found.slots]
    assert [word for word in words if word not in english] == ["DAWGSOLVE"]
    assert len(set(words)) == len(words) == len(list(runs_of(rows)))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_seed_gives_the_same_fill_again(english):
    first = fill(["...."] * 4, english)
    assert fill(["...."] * 4, english, seed=first.seed) == first
    assert len({str(fill(["...."] * 4, english, seed=seed)) for seed in range(8)}) > 2


@pytest.mark.parametrize("weights", [(50, 25), (3e9, 2), (-1, -2), (0.2, None)])
def test_heavy_words_are_preferred_on_any_scale(weights):
    sets = WORDS, ["cub", "cap", "bus", "pus"]
    for seed, (heavy, light) in enumerate([sets, sets[::-1]] * 5):
        scores = dict.fromkeys(heavy, weights[0]) | dict.fromkeys(light, weights[1])
        scores = {word: score for word, score in scores.items() if score is not None}
        found = fill(RING, Lexicon.from_words(heavy + light, weights=scores), seed=seed)
        assert {slot.word.lower() for slot in found.slots} == set(heavy)


def test_filters(english):
    first = [slot.word for slot in fill("..../.##./....", english, seed=1, min_weight=4).slots]
    again = fill("..../.##./....", english, seed=1, min_weight=4, not_in=iter(first))
    assert all(english.weight(s.word) >= 4 and s.word not in first for s in again.slots)
    with pytest.raises(TypeError, match="limit"):
        fill(RING, english, limit=3)


@pytest.mark.parametrize(
    ("grid", "obstacle"),
    [
        ("c../.#./q..", "3 across, Q.., matches no word"),
        ("cat/###/ca.", "2 across, CA., matches no word that is still unused"),
        ("xyz/###/xyz", "2 across, XYZ, repeats 1 across"),
        ("r2.", "1 across, R2., has 2, which is in no word"),
        ("....", "1 across, ...., matches no word"),
        ("t../.#./...", "has no word that the other slots allow"),
        ("/###/".join(["..."] * 5), "5 across, ..., is one of 5 slots that have 4 words to share"),
    ],
)
def test_the_slot_that_cannot_be_filled_is_named(grid, obstacle):
    filler = Filler(grid, Lexicon.from_words(WORDS))
    assert filler.fill() is None
    assert filler.obstacle.endswith(obstacle)
    assert filler.obstacle.startswith(filler.stuck.name)


def test_slots_that_have_too_few_words_among_them_need_no_search():
    words = [first + second + "T" for first in "CZ" for second in "ABCDEFGHIJKL"]
    rows = ["z..#c..#z..", "###########"] * 6
    assert fill([*rows, "c..#...####"], Lexicon.from_words(words))
    filler = Filler([*rows, "c..#z..####"], Lexicon.from_words(words))
    assert filler.fill(seconds=0) is None
    assert filler.obstacle == "20 across, Z.., is one of 13 slots that have 12 words to share"


def test_running_out_of_time_is_no_verdict(english):
    with pytest.raises(LimitError, match="time ran out"):
        fill(OPEN_NINE, english, seconds=0)


def test_candidates_heed_the_crossings_and_come_heaviest_first():
    weights = {"cab": 9, "cow": 5, "cat": 1}
    lexicon = Lexicon.from_words([*WORDS, "cab"], weights=weights)
    assert candidates(RING, lexicon, "1a") == candidates(RING, lexicon, "1-Down") == ["COW", "CAT"]
    with pytest.raises(PuzzleError, match="there is no 2 across; those across: 1, 3"):
        candidates(RING, lexicon, "2A")


def test_a_tile_of_several_letters_fills_one_square():
    lexicon = Lexicon.from_words(["chal", "chip", "los", "pus"], "spanish")
    found = fill("[ch]a./.#./...", lexicon)
    assert found.rows == ["[CH]AL", "I#O", "PUS"]
    assert fill(found.rows, lexicon).cells == fill("ch a ./. # ./. . .", lexicon).cells


def test_an_alphabet_of_hundreds_of_tiles():
    signs = [chr(0x4E00 + number) for number in range(255)]
    tiles = TileSet([(sign, 1, 1) for sign in signs])
    source = random.Random(1)
    for seed in range(10):
        words = sorted({"".join(source.choices(signs[14::20], k=2)) for _ in range(30)})
        found = fill("../..", Lexicon.from_words(words, tiles), seed=seed)
        fills = naive_fills(["..", ".."], words)
        assert {s.squares: s.word for s in found.slots} in fills if found else not fills


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff\r\n  c..  \r\n  .#.\r\n  ...\r\n\r\n",
        "C . .\n. # .\n. . .",
        "C??/?#?/???/",
        "c__\n\n_■_\n\n___",
        "C--\r-#-\r---",
        "c../.#./…",
        "C,,\n,#,\n,,",
        "C\t\t\n\t#\t\n\t\t\n",
        '"C";"";""\n"";"#";""\n"";"";""',
        "|C| | |\n| |#| |\n| | | |",
        "\tc..\n\t.#.\n\t...",
        ",C,.,.,\n,.,#,.,\n,.,.,.,\n,,,,",
        [["c", ".", "."], ".#.", "..."],
    ],
)
def test_grids_as_people_type_them(english, typed):
    assert Grid.parse(typed, english.tiles).rows == ["C..", ".#.", "..."]


@pytest.mark.parametrize(
    ("grid", "error", "message"),
    [
        (" \n", PuzzleError, "empty"),
        (".../../...", PuzzleError, "row 2 has 2 squares, but row 1 has 3"),
        ("..*", PuzzleError, r"row 1, column 3: '\*'"),
        ("... ... ...", PuzzleError, "/ or a line end between rows"),
        ("--./---", PuzzleError, "row 1 has -, but"),
        (".,.\n.,", PuzzleError, "row 2 has an empty cell"),
        ("..#/##.", PuzzleError, "row 2, column 3 is open but in no slot"),
        ("..\n..\n\n..\n..", PuzzleError, "one grid"),
        ('{"version": "http://ipuz.org/v2"}', PuzzleError, "ipuz"),
        ("." * 26, LimitError, "25 by 25"),
        (itertools.repeat(".."), LimitError, "25 by 25"),
        (b"..", TypeError, "bytes"),
    ],
)
def test_bad_grids(english, grid, error, message):
    with pytest.raises(error, match=message):
        fill(grid, english)


def test_ipuz():
    assert json.loads(fill("ca./.#./...", Lexicon.from_words(WORDS)).to_ipuz()) == {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, 0, 2], [0, "#", 0], [3, 0, 0]],
        "solution": [["C", "A", "T"], ["O", "#", "O"], ["W", "E", "E"]],
        "clues": {"Across": [[1, ""], [3, ""]], "Down": [[1, ""], [2, ""]]},
    }
