"""Every placement is checked by `attacks`, which shares nothing with the code under test."""

import itertools
import pickle
import random
import types
from collections import Counter

import pytest

from dawg_solver.errors import LimitError, PuzzleError
from dawg_solver.puzzles.queens import MAX_SIZE, Cell, Cube, Verdict, find_best, search
from dawg_solver.puzzles.queens.cube import coordinates, members
from dawg_solver.puzzles.queens.search import best_patterns, exhaust, wander


def attacks(one, other):
    """On a queen's line, every coordinate that changes does so by the same amount."""
    return len({abs(a - b) for a, b in zip(one, other, strict=True)} - {0}) <= 1


def all_cells(size):
    return list(itertools.product(range(1, size + 1), repeat=3))


def free_cells(size, queens):
    return [cell for cell in all_cells(size) if not any(attacks(cell, queen) for queen in queens)]


def is_peaceful(queens):
    return not any(attacks(*pair) for pair in itertools.combinations(queens, 2))


def check(cube):
    assert cube.count == len(cube.queens)
    assert set(cube.queens) <= set(all_cells(cube.size))
    assert is_peaceful(cube.queens)


def most_queens(cells):
    if not cells:
        return 0
    first, *rest = cells
    beside = [cell for cell in rest if not attacks(first, cell)]
    return max(1 + most_queens(beside), most_queens(rest))


def partly_filled(size, seed, most_free):
    """A cube with random queens, just enough to leave at most `most_free` cells."""
    cube = Cube(size)
    for queen in cube.fill_at_random(seed=seed).queens:
        if len(cube.free_cells()) > most_free:
            cube = cube.place(queen)
    return cube


class TestRules:
    @pytest.mark.parametrize("size", range(1, 6))
    def test_a_queen_attacks_along_thirteen_lines(self, size):
        for queen in all_cells(size):
            assert Cube(size, [queen]).free_cells() == free_cells(size, [queen])

    def test_the_largest_cube(self):
        queens = [(1, 1, MAX_SIZE), (17, 9, 30)]
        assert Cube(MAX_SIZE, queens).free_cells() == free_cells(MAX_SIZE, queens)

    def test_the_attacker_is_the_earliest(self):
        cube = partly_filled(6, seed=1, most_free=20)
        for cell in all_cells(6):
            attackers = (queen for queen in cube.queens if attacks(queen, cell))
            assert cube.attacker(cell) == next(attackers, None)

    @pytest.mark.parametrize(
        ("cell", "cause"),
        [
            ((4, 4, 4), "4;4;4 is attacked by the queen at 1;1;1"),
            ((2, 3, 4), "2;3;4 is attacked by the queen at 1;3;4"),
            ((1, 3, 4), "1;3;4 already holds a queen"),
            ((0, 2, 3), "0;2;3 is outside the cube; use numbers from 1 to 4"),
            ((1, 2, 5), "outside"),
            ((2, -1, 3), "outside"),
        ],
    )
    def test_refused_cells(self, cell, cause):
        with pytest.raises(PuzzleError, match=cause):
            Cube(4, [(1, 1, 1), (1, 3, 4)]).place(cell)

    @pytest.mark.parametrize(
        ("size", "error"),
        [(0, PuzzleError), (-1, PuzzleError), (MAX_SIZE + 1, LimitError), (3.0, TypeError)],
    )
    def test_refused_sizes(self, size, error):
        with pytest.raises(error):
            Cube(size)

    @pytest.mark.parametrize("cell", ["111", "1;1;1", (1, 1), (1, 1, 1.0), 1])
    def test_a_cell_is_three_ints(self, cell):
        with pytest.raises(TypeError):
            Cube(3, [cell])

    def test_a_cell_reads_back(self):
        assert Cell.parse(str(Cell(1, 13, 4))) == Cell(layer=1, row=13, column=4)

    @pytest.mark.parametrize("text", ["", "1", "1;2", "1;2;3;4", "1;x;3", "1;²;3", "1;1;1.0"])
    def test_what_is_no_cell(self, text):
        with pytest.raises(PuzzleError, match="layer;row;column"):
            Cell.parse(text)

    def test_layers_go_by_layer_row_and_column(self):
        assert Cube(2, [(2, 1, 2)]).layers() == [[[0, 0], [0, 0]], [[0, 1], [0, 0]]]

    def test_a_cube_is_a_value(self):
        cube = Cube(4, [(1, 3, 4), (1, 1, 1)])
        assert cube not in (cube.fill(), cube.place((2, 1, 3)), cube.fill_at_random())
        assert len({cube, Cube(4, reversed(cube.queens)), Cube(5, cube.queens)}) == 2
        assert pickle.loads(pickle.dumps(cube)).queens == cube.queens
        assert repr(cube) == "Cube(4, [(1, 3, 4), (1, 1, 1)])"


class TestFills:
    def test_first_free_cell(self):
        cubes = [Cube(size).fill() for size in range(1, 11)]
        assert [cube.count for cube in cubes] == [1, 1, 4, 7, 13, 18, 25, 32, 41, 58]
        for cube in cubes:
            check(cube)

    def test_around_a_queen(self):
        queens = [(3, 2, 4)]
        while free := free_cells(5, queens):
            queens.append(free[0])
        assert list(Cube(5, queens[:1]).fill().queens) == queens

    @pytest.mark.parametrize("seed", range(5))
    def test_at_random(self, seed):
        cube = Cube(6, [(2, 2, 2)]).fill_at_random(seed=seed)
        check(cube)
        assert cube.queens[0] == (2, 2, 2)
        assert not free_cells(6, cube.queens)
        assert cube == Cube(6, [(2, 2, 2)]).fill_at_random(seed=seed)

    def test_every_free_cell_is_as_likely(self):
        firsts = Counter(Cube(2).fill_at_random(seed=seed).queens for seed in range(800))
        assert len(firsts) == 8
        assert min(firsts.values()) > 60


class TestSearch:
    @pytest.mark.parametrize(
        ("size", "count"), list(enumerate([1, 1, 4, 7, 13, 21, 32, 48, 67, 91, 121, 133, 169], 1))
    )
    def test_the_published_counts(self, size, count):
        best = find_best(Cube(size))
        check(best.cube)
        assert best.cube.count == count
        proved = size <= 5 or count == size**2
        assert best.verdict == (Verdict.PROVED if proved else Verdict.PUBLISHED)

    @pytest.mark.parametrize(
        ("size", "count"), list(enumerate([171, 199, 241, 289, 307, 361, 362], 14))
    )
    def test_larger_cubes(self, size, count):
        best = find_best(Cube(size))
        check(best.cube)
        assert best.cube.count >= count
        assert best.verdict == (Verdict.PROVED if size in (17, 19) else Verdict.BEST_FOUND)

    @pytest.mark.parametrize("seed", range(12))
    def test_a_proof_agrees_with_trying_everything(self, seed):
        cube = partly_filled(4 + seed % 4, seed, most_free=30)
        most = most_queens(free_cells(cube.size, cube.queens))
        *_, unaided = exhaust(cube.size, cube.free_set, 0)
        assert unaided.bit_count() == most
        best = find_best(cube)
        check(best.cube)
        assert best.cube.queens[: cube.count] == cube.queens
        assert (best.cube.count, best.verdict) == (cube.count + most, Verdict.PROVED)

    def test_a_full_cube_stays_as_it_is(self):
        cube = Cube(7).fill()
        assert find_best(cube).cube == cube

    def test_the_pattern_is_chosen_to_suit_the_queens_given(self):
        best = find_best(Cube(11, [(4, 9, 2)]))
        check(best.cube)
        assert (best.cube.count, best.cube.queens[0]) == (121, (4, 9, 2))

    @pytest.mark.parametrize("size", [5, 8])
    def test_a_search_cut_short_claims_no_proof(self, size, monkeypatch):
        monkeypatch.setattr(search, "_STEPS", 3)
        best = find_best(Cube(size, [(2, 1, 1)] if size == 5 else [(1, 1, 1)]))
        check(best.cube)
        assert best.verdict != Verdict.PROVED
        assert not free_cells(size, best.cube.queens)

    def test_the_default_search_repeats_itself_without_a_clock(self, monkeypatch):
        monkeypatch.setattr(search, "time", None)
        assert find_best(Cube(6)) == find_best(Cube(6))
        assert find_best(Cube(6), seed=1) != find_best(Cube(6))

    def test_seconds_carry_the_search_past_the_published_count(self, monkeypatch):
        clock = itertools.count()
        monkeypatch.setattr(search, "time", types.SimpleNamespace(monotonic=clock.__next__))
        shares = []
        best = find_best(Cube(7), seconds=2002, progress=shares.append)
        assert (best.cube.count, best.verdict) == (32, Verdict.PUBLISHED)
        assert shares == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.01)

    @pytest.mark.parametrize("size", [5, 32])
    def test_seconds_are_the_most_time(self, size, monkeypatch):
        clock = itertools.count()
        monkeypatch.setattr(search, "time", types.SimpleNamespace(monotonic=clock.__next__))
        best = find_best(Cube(size), seconds=10)
        assert next(clock) == 11
        assert best.verdict != Verdict.PROVED
        assert not best.cube.free_cells()

    @pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
    def test_refused_seconds(self, seconds):
        with pytest.raises(PuzzleError, match="seconds"):
            find_best(Cube(3), seconds=seconds)


class TestPartsOfTheSearch:
    def test_patterns_are_counted_only_while_there_is_time(self):
        free = Cube(32).free_set
        patterns = best_patterns(32, free, random.Random(0), until=1e-9)
        assert len(patterns) <= 2_000
        assert patterns[0].queens(32).bit_count() == 31**2

    @pytest.mark.parametrize("size", [6, 12])
    def test_patterns_are_peaceful_and_best_first(self, size):
        free = Cube(size, [(1, 2, 3), (5, 5, 4)]).free_set
        patterns = [each.queens(size) for each in best_patterns(size, free, random.Random(0))]
        counts = [(queens & free).bit_count() for queens in patterns]
        assert counts == sorted(counts, reverse=True)
        for queens in patterns[::50]:
            assert is_peaceful([coordinates(size, cell) for cell in members(queens)])

    def test_every_step_of_a_tabu_search_is_legal(self):
        allowed = Cube(5, [(1, 2, 3)]).free_set
        for queens in itertools.islice(wander(5, allowed, 0, random.Random(0)), 1000):
            assert queens & ~allowed == 0
            assert is_peaceful([coordinates(5, cell) for cell in members(queens)])


def test_wrong_types():
    for call in (lambda: find_best(8), lambda: Cell.parse(134), lambda: Cube("8")):
        with pytest.raises(TypeError):
            call()


def test_the_best_as_a_dict():
    assert find_best(Cube(1)).to_dict() == {"size": 1, "queens": [[1, 1, 1]], "verdict": "proved"}
