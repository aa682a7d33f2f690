"""Rack search: `words` and `anagrams`, by the index and by the walk alone."""

import random
import time
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator

from benchmarks.measure import Row, check_agreement, times_each
from benchmarks.report import amount
from benchmarks.rivals import BlankIndex, NumpyScan, SortedLetters
from dawg_solver import Lexicon, TileSet

BLANKS = ["no blank", "1 blank", "2 blanks", "3 blanks"]
_Answerer = Callable[[str], list[str]]


def draw_racks(count: int, size: int, blanks: int) -> list[str]:
    """Distinct seeded racks from the English bag, each with exactly this many blanks."""
    source, racks = random.Random(size * 10 + blanks), {}
    bag = [tile for tile in TileSet.load("english").bag if tile != "?"]
    while len(racks) < count:
        tiles = source.sample(bag, size - blanks)
        racks.setdefault("".join(sorted(tiles)), "".join(tiles) + "?" * blanks)
    return list(racks.values())


def _compare(
    work: str, racks: list[str], ours: _Answerer, rivals: dict[str, _Answerer], *targets: float
) -> Row:
    """Our time beside that of the fastest rival."""
    check_agreement(racks[:200], ours, *rivals.values())
    our_time, *times = times_each(racks, ours, *rivals.values())
    their_time, rival = min(zip(times, rivals, strict=True))
    return Row(work, our_time, rival, their_time, *targets)


def rows(options: Namespace) -> Iterator[Row]:
    words, count = options.word_list, 20 if options.quick else 2000
    indexed, walked = (Lexicon.from_words(words, index=mode) for mode in ("now", "never"))
    by_blanks, scan, by_letters = BlankIndex(words), NumpyScan(words), SortedLetters(words)
    sevens = [draw_racks(count, 7, blanks) for blanks in range(3)]

    rivals = {"BlankIndex": by_blanks.words, "NumpyScan": scan.words}
    for blanks, targets in enumerate([(26, 40), (11, 20), (9, 15)]):
        work = f"`words`, 7 tiles, {BLANKS[blanks]}"
        yield _compare(work, sevens[blanks], indexed.words, rivals, *targets)
    rivals = {"BlankIndex": by_blanks.anagrams}
    for blanks, targets in enumerate([(1.5, 10), (1.2, 6), (1.1, 4)]):
        work = f"`anagrams`, 7 tiles, {BLANKS[blanks]}"
        yield _compare(work, sevens[blanks], indexed.anagrams, rivals, *targets)
    auto = Lexicon.from_words(words)
    for blanks, targets in enumerate([(7, 10), (4, 6), (1.4, 4)]):
        deque(map(auto.anagrams, draw_racks(10 * count, 7, blanks)), 0)
        work = f'`anagrams`, 7 tiles, {BLANKS[blanks]}, `index="auto"` after {10 * count:,} racks'
        yield _compare(work, sevens[blanks], auto.anagrams, rivals, *targets)
    rivals = {"SortedLetters": by_letters.words}
    for blanks, targets in enumerate([(8, 15), (20, 40), (40, 80)]):
        work = f"`words`, walk alone, {BLANKS[blanks]}"
        yield _compare(work, sevens[blanks], walked.words, rivals, *targets)
    for method in ("words", "anagrams"):
        for size in (8, 10, 15):
            yield from _long_racks(method, size, count, indexed, walked)
    yield _index_cost(walked, sevens[2])


def _long_racks(
    method: str, size: int, count: int, indexed: Lexicon, walked: Lexicon
) -> Iterator[Row]:
    """The index against the walk: with no blank, and the least gain among 1 to 3 blanks."""
    found = []
    for blanks, name in enumerate(BLANKS):
        racks = draw_racks(count // (1 if blanks == 0 else 4), size, blanks)
        rival = {"walk": getattr(walked, method)}
        work, targets = f"`{method}`, {size} tiles, {name}", (1, 10) if blanks else (1,)
        found.append(_compare(work, racks, getattr(indexed, method), rival, *targets))
    yield found[0]
    yield min(found[1:], key=lambda row: row.ratio)


def _index_cost(walked: Lexicon, racks: list[str]) -> Row:
    """A fresh lexicon with the default `index="auto"`, which must build its index on the way."""
    data = walked.to_bytes()
    (walk_time,) = times_each(racks, walked.words)
    (auto_time,) = times_each([racks], lambda racks: _ask_all(Lexicon.from_bytes(data), racks))
    lexicon, costs = Lexicon.from_bytes(data, index="now"), []
    start = time.process_time()
    Lexicon.from_bytes(data, index="now")
    costs.append(
        ("loading with the index for `words`", time.process_time() - start, lexicon.aids.memory)
    )
    for blanks in range(3):
        start, memory = time.process_time(), lexicon.aids.memory
        lexicon.anagrams("RETAINS"[blanks:] + "?" * blanks)
        cost = time.process_time() - start, lexicon.aids.memory - memory
        costs.append((f"the `anagrams` table for {BLANKS[blanks]}", *cost))
    parts = [f"{name}, {amount(took)} and {amount(size, 'bytes')}" for name, took, size in costs]
    work = f"`words`, the first {len(racks):,} racks with 2 blanks, load and index included"
    remark = f"The index for 7 tiles: {'; '.join(parts)}."
    return Row(work, auto_time / len(racks), "walk", walk_time, remark=remark)


def _ask_all(lexicon: Lexicon, racks: list[str]) -> None:
    for rack in racks:
        lexicon.words(rack)
