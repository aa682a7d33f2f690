"""Simulation of ten candidates for two plies, against MAGPIE and on two cores.

Neither program drops a candidate or knows the opponent's rack, so both make the same rollouts.
"""

import re
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks import measure
from benchmarks.magpie import Tables, Task, least_times_beside, magpie_for
from benchmarks.measure import Row
from dawg_solver import Lexicon
from dawg_solver.board import ExpertPlayer, Game, Position, read_cgp

_CANDIDATES, _PLIES = 10, 2
_POSITIONS, _BAG_SIZE = 10, 50  # of the self-played ones
_WORK = f"simulation, {_PLIES} plies, {_CANDIDATES} candidates: a rollout"
_EVERY_ROLLOUT = "-scondition none -threshold none -sr rr -minplayiterations 1"
_TARGETS = {Tables.RACK_INFO: (3, 4)}


def _self_played(lexicon: Lexicon, seed: int) -> Position:
    game = Game(lexicon, seed=seed)
    while game.bag_size > _BAG_SIZE:
        game.take_turn(ExpertPlayer().choose(game.situation))
    return game.position


def _positions(options: Namespace, lexicon: Lexicon) -> list[Position]:
    if options.midgames:
        lines = options.midgames.read_text(encoding="utf-8").splitlines()
        positions = [read_cgp(line, lexicon) for line in lines]
    else:
        positions = [_self_played(lexicon, seed) for seed in range(_POSITIONS)]
    return [replace(each, racks=(each.racks[0], ""), opcodes={}) for each in positions]


def _simulate(positions: list[Position], iterations: int, threads: int) -> list[object]:
    """A play that is included is never dropped."""
    options = {"top": 0, "plies": _PLIES, "iterations": iterations, "seed": 1, "threads": threads}
    return [each.simulate(include=each.advise(top=_CANDIDATES), **options) for each in positions]


def _task(positions: list[Position], iterations: int) -> Task:
    """MAGPIE counts the rollouts of all candidates together as its iterations."""
    rollouts = iterations * _CANDIDATES
    sim = f"sim -plies {_PLIES} -iterations {rollouts} {_EVERY_ROLLOUT}"
    commands = [line for each in positions for line in (f"cgp {each.to_cgp()}", "gen", sim)]

    def check(printed: str) -> None:
        counts = re.findall(r"Iters: +(\d+)", printed)
        if counts != [str(rollouts)] * len(positions):
            raise SystemExit(f"MAGPIE made {counts} rollouts, and not {rollouts} for each position")

    return Task(commands, f"-numplays {_CANDIDATES}", check=check)


def _by_the_clock(positions: list[Position], iterations: int) -> list[float]:
    """The least seconds on one thread and on two, which must agree."""
    least, answers = [float("inf")] * 2, []
    for _ in measure.turns(rivals=2):
        for threads in (1, 2):
            start = time.perf_counter()
            answers.append(_simulate(positions, iterations, threads))
            least[threads - 1] = min(least[threads - 1], time.perf_counter() - start)
    if answers.count(answers[0]) != len(answers):
        raise SystemExit("simulations on one thread and on two disagree")
    return least


def rows(options: Namespace) -> Iterator[Row]:
    positions = _positions(options, Lexicon.from_words(options.word_list))
    iterations = 10 if options.quick else 300
    rollouts = iterations * _CANDIDATES * len(positions)
    if magpie := magpie_for(options):
        job = partial(_simulate, positions, iterations, 1)
        ours, theirs = least_times_beside(job, magpie, _task(positions, iterations))
        for tables, seconds in theirs.items():
            targets = _TARGETS.get(tables, ())
            yield Row(_WORK, ours / rollouts, tables.value, seconds / rollouts, *targets)
    one, two = _by_the_clock(positions, iterations)
    work = (
        "the same on two cores, by the clock" if magpie else f"{_WORK} on two cores, by the clock"
    )
    yield Row(work, two / rollouts, "one core", one / rollouts, 1.7, 1.9)
