"""The threads of a simulation, with made-up rollouts."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dawg_solver.board.analysis.iterations import Iterations
from dawg_solver.board.analysis.race import Race


class Rollouts:
    def iterate(self, seed, number, running):
        if number == 9:
            raise MemoryError
        return [result for one in running for result in (number, one)]


def test_what_ran_ahead_for_a_dropped_candidate_is_left_out():
    race, ahead = Race(3), threading.Event()

    def allows(number):
        if number == 4:
            ahead.set()
        return True

    with (
        ThreadPoolExecutor(2) as pool,
        closing(Iterations(pool, [Rollouts()] * 2, 1, race, allows)) as stream,
    ):
        assert stream.take(range(2)) == [[0, 0, 0, 1, 0, 2], [1, 0, 1, 1, 1, 2]]
        assert ahead.wait(10)
        race.running = (0, 2)
        assert stream.take(range(2, 9)) == [[number, 0, number, 2] for number in range(2, 9)]
        with pytest.raises(MemoryError):
            stream.take(range(9, 10))


def test_it_ends_at_the_first_iteration_refused_though_later_ones_ran():
    with (
        ThreadPoolExecutor(2) as pool,
        closing(Iterations(pool, [Rollouts()] * 2, 1, Race(1), lambda n: n != 1)) as stream,
    ):
        assert stream.take(range(3)) == [[0, 0]]
        assert stream.take(range(1, 3)) == []
