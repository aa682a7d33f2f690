"""Threads, processes and a Dask cluster all give what a plain loop gives."""

import multiprocessing
import random
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest
from questions import ask_everything

import dawg_solver
from dawg_solver.board import Board, CasualPlayer, GreedyPlayer, play_game


@pytest.fixture(scope="module")
def common():
    return dawg_solver.load("common", index="never")


@pytest.mark.parametrize("mode", ["auto", "now"])
def test_threads_share_a_lexicon_while_its_index_is_built(common, mode):
    rng = random.Random(0)
    racks = [(*common.tiles.draw(rng.randint(5, 8), seed=rng), "?") for _ in range(150)]
    expected = [ask_everything(common, rack) for rack in racks]
    shared, together = dawg_solver.load("common", index=mode), threading.Barrier(4)

    def work(_):
        together.wait()
        return [ask_everything(shared, rack) for rack in racks]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(work, range(4))) == [expected] * 4
    finally:
        sys.setswitchinterval(interval)
    assert shared.aids.memory > 0


def check_executor(executor, lexicon):
    play = partial(play_game, lexicon, [GreedyPlayer(), CasualPlayer(tries=20)])
    assert list(executor.map(play, range(3))) == list(map(play, range(3)))
    ask = partial(ask_everything, lexicon)
    racks = [lexicon.tiles.draw(seed=seed) for seed in range(4)]
    assert list(executor.map(ask, racks)) == list(map(ask, racks))
    board = Board(lexicon).play(Board(lexicon).best_move("zebras"))
    assert list(executor.submit(board.moves, "quit").result()) == list(board.moves("quit"))


def test_spawned_processes(common):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        check_executor(executor, common)


def test_a_dask_cluster(common):
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        check_executor(client.get_executor(), common)
