"""Positions with one tile in the bag, on one core: against a reference, and beside MAGPIE's `peg`.

Each line of `--pre-endgames`, below the heading, has a position and the draws of 8 that some move
is known to win, a tie counting half. Both programs stop by the clock, so the machine must be idle.
"""

import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from benchmarks.magpie import Console, Magpie, magpie_for
from benchmarks.measure import Row
from dawg_solver import Lexicon
from dawg_solver.board import Position, SolvedAdvice, read_cgp

_DRAWS = 8
_SECONDS, _AIMED_SECONDS = 10, 1  # for each position
_NO_TIME = 0.001  # to MAGPIE, 0 means no limit


@dataclass(frozen=True)
class _Solution:
    position: Position
    best: SolvedAdvice
    taken: float

    @property
    def proven(self) -> bool:
        return self.best.exact and self.best.unbeaten


def _solve(position: Position, seconds: float) -> _Solution:
    start = time.process_time()
    best, *_ = position.solve_pre_endgame(top=1, seconds=seconds, threads=1)
    return _Solution(position, best, time.process_time() - start)


def _wins(advice: SolvedAdvice) -> float:
    return (advice.win_chance or 0) * _DRAWS


def _against_the_reference(solved: list[_Solution], known: list[float]) -> Iterator[Row]:
    work, count = f"{len(solved)} pre-endgames", len(solved)
    as_good = sum(_wins(each.best) >= wins for each, wins in zip(solved, known, strict=True))
    times = [each.taken for each in solved if each.proven]
    soon = sum(taken <= _AIMED_SECONDS for taken in times)
    for what, reached, *targets in [
        ("the move wins as many draws as the reference move", as_good, 1, 1),
        (f"proven best in {_SECONDS} s", len(times), 0.75, 1),
        (f"proven best in {_AIMED_SECONDS} s", soon, None, 1),
    ]:
        yield Row(f"{work}: {what}", reached, "all", count, *targets, unit="count")
    yield Row(work, sum(each.taken for each in solved), "the time allowed", _SECONDS * count)


def _peg(console: Console, position: Position, seconds: float) -> tuple[float, str]:
    """Its time and its move."""
    taken, printed = console.timed([f"cgp {position.to_cgp()}", f"peg -pegtlim {seconds:.3f}"])
    move, *_ = re.findall(r"(?m)^\S* +1 +(pass|\S+ \S+) ", printed.rpartition("rank  move")[2])
    return taken, re.sub("[()]", "", move)


def _rated(ours: _Solution, text: str, seconds: float) -> SolvedAdvice:
    """MAGPIE's move, as our solver values it."""
    position = ours.position
    move = None if text == "pass" else position.board.check(text, rack=position.racks[0])
    if move == ours.best.move:
        return ours.best
    play = next(each for each in position.advise(top=None) if each.move == move)
    (rated,) = position.solve_pre_endgame(top=0, include=[play], seconds=seconds, threads=1)
    if ours.proven and rated.exact and _wins(rated) > _wins(ours.best):
        raise SystemExit(f"{text} beats the move proven best in {position.to_cgp()}")
    return rated


def _beside_magpie(magpie: Magpie, solved: list[_Solution], seconds: float) -> Iterator[Row]:
    """Its default stages, since the exhaustive search seldom ends in this time."""
    ours = [each if each.taken <= seconds else _solve(each.position, seconds) for each in solved]
    tables = magpie.tables[-1]
    with magpie.console(tables, "") as console:
        # It clears a large table each time, which is not held against it.
        clearing = median(_peg(console, each.position, _NO_TIME)[0] for each in solved[:3])
        theirs = [_peg(console, each.position, seconds + clearing) for each in solved]
    their_time = sum(taken - clearing for taken, _ in theirs)
    rated = [_rated(each, move, seconds) for each, (_, move) in zip(solved, theirs, strict=True)]
    work = f"{len(solved)} pre-endgames in at most {seconds:g} s each"
    yield Row(work, sum(each.taken for each in ours), tables.value, their_time)
    yield Row(
        f"{work}: draws won of {_DRAWS * len(solved)}",
        sum(_wins(each.best) for each in ours),
        tables.value,
        sum(map(_wins, rated)),
        1,
        unit="count",
        remark="In pre-endgames MAGPIE proves nothing, and its moves are valued by our solver.",
    )


def rows(options: Namespace) -> Iterator[Row]:
    if not options.pre_endgames:
        print("No rows for pre-endgames: --pre-endgames names no table.", file=sys.stderr)
        return
    lexicon = Lexicon.from_words(options.word_list)
    lines = options.pre_endgames.read_text(encoding="utf-8").splitlines()[1:]
    table = [line.split("\t") for line in lines[: 2 if options.quick else None]]
    solved = [_solve(read_cgp(text, lexicon), _SECONDS) for text, *_ in table]
    yield from _against_the_reference(solved, [float(wins) for _, wins, *_ in table])
    if magpie := magpie_for(options):
        yield from _beside_magpie(magpie, solved, options.peg_seconds)
