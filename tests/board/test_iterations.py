"""The threads of a simulation, with made-up rollouts."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import inf

import pytest

from dawg_solver.board.analysis.race import Race
from dawg_solver.board.analysis.simulation import Iterations


class Rollouts:
    def __init__(self, on_start=lambda number: None):
        self.on_start = on_start

    def iterate(self, seed, number, running):
        self.on_start(number)
        if number == 9:
            raise MemoryError
        return [result for one in running for result in (number, one)]


def test_what_ran_ahead_for_a_dropped_candidate_is_left_out():
    race, ahead = Race(3), threading.Event()
    rollouts = Rollouts(lambda number: number == 4 and ahead.set())
    with (
        ThreadPoolExecutor(2) as pool,
        closing(Iterations(lambda: rollouts, 1, race, inf)) as stream,
    ):
        stream.start(pool, 2, 100)
        assert stream.take(range(2)) == [[0, 0, 0, 1, 0, 2], [1, 0, 1, 1, 1, 2]]
        assert ahead.wait(10)
        race.running = (0, 2)
        assert stream.take(range(2, 9)) == [[number, 0, number, 2] for number in range(2, 9)]
        with pytest.raises(MemoryError):
            stream.take(range(9, 10))


def test_an_iteration_that_outlasts_the_time_is_not_waited_for():
    released = threading.Event()
    rollouts = Rollouts(lambda number: number == 1 and released.wait(60))
    with (
        ThreadPoolExecutor(2) as pool,
        closing(Iterations(lambda: rollouts, 1, Race(1), time.monotonic() + 0.2)) as stream,
    ):
        stream.qualify(1, ())
        stream.start(pool, 2, 100)
        assert stream.take(range(3)) == [[0, 0]]
        assert stream.take(range(1, 3)) == []
        released.set()
