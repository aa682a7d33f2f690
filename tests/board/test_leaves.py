"""Choosing a table of leaves, and training one."""

import pickle
import random
import struct
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import dawg_solver
from dawg_solver import Lexicon, TileSet
from dawg_solver._core.analysis.term_fit import TermFit
from dawg_solver.board import Layout, Leaves
from dawg_solver.board.analysis import training
from dawg_solver.board.analysis.leaves import leaves_for
from dawg_solver.errors import LeavesError, LimitError

STANDARD = Layout.load()
TILES = TileSet([("A", 12, 1), ("CH", 3, 5), ("E", 9, 1), ("Q", 2, 9), ("T", 12, 1)], blanks=2)
WORDS = ["at", "ta", "ae", "tea", "eat", "ate", "tee", "teat", "each", "chat", "cheat", "attach"]


@pytest.fixture(scope="module")
def small():
    return Lexicon.from_words(WORDS, TILES)


@pytest.mark.parametrize("name", ["english", "wwf", "super"])
def test_bundled_tables_suit_their_tiles_and_say_how_they_were_made(name):
    leaves = leaves_for(None, TileSet.load(name), STANDARD)
    assert leaves is Leaves.load(name) is pickle.loads(pickle.dumps(leaves))
    assert leaves["?"] > 15 > leaves["S"] > 3 > 0 > leaves["Q"] > leaves["QV"]
    assert leaves["ERS"] > leaves["S"] > 0 > leaves["U"] > leaves["UU"]
    assert leaves._contents.made_by.startswith("dawg-solver leaves --train")


def test_tiles_are_known_by_their_bag_and_not_their_name():
    english = TileSet.load("english")
    assert leaves_for(None, TileSet(english.rows, blanks=2), STANDARD)["Q"] == Leaves.load()["Q"]
    with pytest.raises(LeavesError, match=r"bundled for the english tiles.*leaves --train"):
        leaves_for(None, TileSet(english.rows, name="english", blanks=1), STANDARD)
    with pytest.raises(LeavesError, match="made for the english tiles, not the french"):
        leaves_for(Leaves.load(), TileSet.load("french"), STANDARD)
    with pytest.raises(LeavesError, match="racks of 7 tiles, not 8"):
        leaves_for(None, english, Layout(STANDARD.squares, rack_size=8))


def test_inferred_tiles_get_english_values_only_when_asked():
    tiles = Lexicon.from_words(["кот", "ток"]).tiles
    with pytest.raises(LeavesError, match=r'not in its bag.*`leaves="english"`'):
        leaves_for(None, tiles, STANDARD)
    assert leaves_for("english", tiles, STANDARD)["ERS"] == Leaves.load()["ERS"]


def test_the_fit_finds_a_planted_model():
    rng, terms = random.Random(1), training._list_terms(TILES, 7)
    planted = training._model_of({term: rng.uniform(-9, 9) for term in terms}, TILES, 7)
    core, fit = planted.compile(TILES), TermFit(5, b"", terms)
    bag, probes = TILES.codec.rack_numbers(TILES.bag), []
    for _ in range(3000):
        leaves = [bytes(sorted(rng.sample(bag, rng.randrange(7)))) for _ in range(4)]
        board = rng.randrange(50_000)
        probes.append(struct.pack("5q", 4, *(board + core.value(leave) for leave in leaves)))
        probes += [struct.pack("i16s", len(leave), leave) for leave in leaves]
    assert fit.add(b"".join(probes)) == 3000
    values = dict(zip(terms, fit.solve([1e-6] * len(terms)), strict=True))
    found = training._model_of(values, TILES, 7).compile(TILES)
    for _ in range(200):
        leave = bytes(rng.sample(bag, rng.randrange(6)))
        assert found.value(leave) == pytest.approx(core.value(leave), abs=150)


def test_a_few_games_teach_what_players_know():
    leaves = Leaves.train(dawg_solver.load("common"), games=200)
    assert leaves["?"] > 15 > leaves["S"] > 2 > 0 > leaves["Q"]
    assert leaves["ERS"] > 5 > -5 > leaves["UU"]


def test_training_gives_one_result_on_any_executor(small):
    reports = []
    leaves = Leaves.train(small, games=100, seed=7, progress=lambda *done: reports.append(done))
    assert reports == sorted(reports)
    assert reports[-1] == (100, 100)
    assert leaves["?"] > 0 > leaves["Q"]  # no word has a Q
    assert leaves != Leaves.train(small, games=100, seed=8)
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, get_context("spawn"))):
        with executor:
            assert Leaves.train(small, games=100, seed=7, executor=executor) == leaves


def test_several_lexicons_share_the_games(small):
    with_q = Lexicon.from_words([*WORDS, "qa", "qe", "qat", "aq", "eq", "tq"], TILES)
    lexicons = [small], [small, with_q], [with_q]
    never, sometimes, always = (Leaves.train(*each, games=100)["Q"] for each in lexicons)
    assert never < sometimes < always
    with pytest.raises(LeavesError, match="same tiles"):
        Leaves.train(small, Lexicon.from_words(["at"]))


def test_training_on_dask(small):
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "n_workers": 1, "dashboard_address": None}
    with distributed.Client(**options) as client:
        leaves = Leaves.train(small, games=3, executor=client.get_executor())
    assert leaves == Leaves.train(small, games=3)


@pytest.mark.parametrize(("letters", "rack_size"), [(255, 3), (4, 15), (4, 2)])
def test_training_at_the_limits(tmp_path, letters, rack_size):
    rng, alphabet = random.Random(1), [chr(0x4E00 + n) for n in range(letters)]
    tiles = TileSet([(tile, 60 // letters + 1, rng.randint(1, 9)) for tile in alphabet], blanks=30)
    words = ["".join(rng.choices(alphabet, k=rng.randint(2, rack_size + 1))) for _ in range(4000)]
    layout = Layout(STANDARD.squares, rack_size=rack_size)
    leaves = Leaves.train(Lexicon.from_words(words, tiles), games=2, layout=layout)
    leaves.save(tmp_path / "model.toml")
    assert leaves.rack_size == rack_size
    assert any(leaves[tile] for tile in alphabet)
    assert Leaves.load(tmp_path / "model.toml", tiles=tiles)._contents.copies == (
        leaves._contents.copies
    )


def test_training_refuses_what_it_cannot_learn_from(small):
    with pytest.raises(LimitError, match="games"):
        Leaves.train(small, games=0)
    with pytest.raises(LeavesError, match="three racks"):
        Leaves.train(small, layout=Layout(STANDARD.squares, rack_size=15))
