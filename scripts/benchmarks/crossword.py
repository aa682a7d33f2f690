"""Crosswords: filling empty grids of 15 by 15, from the lexicon to the finished fill."""

import time
from argparse import Namespace
from collections.abc import Iterator
from statistics import median

import dawg_solver
from benchmarks.measure import Row
from dawg_solver import Lexicon
from dawg_solver.errors import LimitError
from dawg_solver.puzzles.crossword import fill

_SECONDS = 10
# The first eight rows of each. The rest are those turned half round.
_HALVES = """
....#.....#..../....#........../....#........../....##...#....#/...#...#....###/##........##.../........#....../.....#...#.....
......#......../......#......../......#......../...#...###...##/...#.....###.../...#......#..../.....#....#..../###....#....###
....#......#.../....#........../....#........../.......###...../####.....###.../......#....#.../....##.......##/.......#.......
...#....#....../........#....../........#....../.....###...#.../###......#...../...##....##..../...#.....#....#/...#.......#...
......#...#..../......#......../......#......../...#...###...../...#....#...###/...#......##.../....###...#..../....#.....#....
....#...#....../....#........../....#........../.....##...#..../......#...##.../###....##...###/........##...../.....#...#.....
""".split()  # noqa: SIM905


def rows(options: Namespace) -> Iterator[Row]:
    if options.crosswords:
        grids = [grid.split() for grid in options.crosswords.read_text().strip().split("\n\n")]
    else:
        halves = [half.split("/") for half in _HALVES]
        grids = [half + [row[::-1] for row in half[-2::-1]] for half in halves]
    grids = grids[: 1 if options.quick else None]
    plain, common = Lexicon.from_words(options.word_list), dawg_solver.load("common")
    yield _row(grids, options.words.name, plain, _SECONDS / 0.3, _SECONDS / 0.05)
    yield _row(grids, "`english`, by weight", dawg_solver.load())
    yield _row(grids, "`common`", common)


def _row(
    grids: list[list[str]],
    name: str,
    lexicon: Lexicon,
    must: float | None = None,
    aim: float | None = None,
) -> Row:
    times, tries = [], []
    for grid in grids:
        start = time.process_time()
        try:
            found = fill(grid, lexicon, seed=0, seconds=_SECONDS)
        except LimitError:
            found = None
        times.append(time.process_time() - start)
        if found:
            words = [slot.word for slot in found.slots]
            if len(set(words)) < len(words) or not all(word in lexicon for word in words):
                raise SystemExit(f"this is no fill:\n{found}")
            tries.append(found.tries)
    remark = (
        f"Crosswords from {name}: {len(tries)} of {len(grids)} filled in {_SECONDS} s each, "
        f"with a median of {median(tries or [0]):,.0f} words tried."
    )
    work = f"the median crossword from {name}"
    return Row(work, median(times), "the time allowed", _SECONDS, must, aim, remark=remark)
