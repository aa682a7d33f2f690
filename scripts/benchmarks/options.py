"""What a query's options cost, over the same call without them."""

import random
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator
from string import ascii_uppercase
from typing import Any

import dawg_solver
from benchmarks.measure import Row, least_times, times_each
from benchmarks.racks import BLANKS, draw_racks
from dawg_solver import Lexicon

_Query = Callable[[str], Any]


def rows(options: Namespace) -> Iterator[Row]:
    lexicon = Lexicon.from_words(options.word_list, index="now")
    weighted, common = dawg_solver.load(index="now"), dawg_solver.load("common")
    count = 20 if options.quick else 2000
    columns = [draw_racks(count, 7, blanks) for blanks in range(3)]
    for work, ours, rival, theirs, *targets in _rack_options(lexicon, weighted, common):
        for racks, blanks in zip(columns, BLANKS, strict=False):
            yield _over(f"{work}, {blanks}", racks, ours, rival, theirs, *targets)

    forms = {rack: (rack, tuple(rack), " ".join(rack)) for rack in columns[0]}
    for at, form in enumerate(["a tuple of tiles", "tiles between spaces"], 1):
        yield _over(
            f"`anagrams` of {form}",
            columns[0],
            lambda rack, at=at: lexicon.anagrams(forms[rack][at]),
            "`anagrams`",
            lambda rack: lexicon.anagrams(forms[rack][0]),
            3,
            2,
        )

    source, fives = random.Random(5), weighted.search(length=5)
    patterns = set()
    while len(patterns) < count:
        word, shown = source.choice(fives), source.sample(range(5), source.choice([1, 2]))
        patterns.add("".join(tile if at in shown else "?" for at, tile in enumerate(word)))
    yield _over(
        "`search`, the ten heaviest of five letters",
        sorted(patterns),
        lambda pattern: weighted.search(pattern, sort="weight", limit=10),
        "`search`",
        lambda pattern: weighted.search(pattern),
        3,
        1.5,
    )
    yield _over(
        "`bingos_by_tile`",
        draw_racks(count, 6, 0),
        lambda stem: lexicon.bingos_by_tile(stem),
        "26 calls of `anagrams`",
        lambda stem: [lexicon.anagrams(stem + tile) for tile in ascii_uppercase],
        1,
        0.3,
    )
    yield _over(
        "all words by probability",
        [""],
        lambda prefix: lexicon.with_prefix(prefix, sort="probability"),
        "by score",
        lambda prefix: lexicon.with_prefix(prefix, sort="score"),
        1.6,
        1.2,
    )
    yield _late_index(lexicon.to_bytes(), draw_racks(25 * count, 7, 2))


def _rack_options(
    lexicon: Lexicon, weighted: Lexicon, common: Lexicon
) -> Iterator[tuple[str, _Query, str, _Query, float, float]]:
    """Each side is called through a function of the same shape, so that neither is favoured."""
    words, heavy = lexicon.words, weighted.words
    plain = "`words`", lambda rack: words(rack)
    yield "`words(limit=5)`", lambda rack: words(rack, limit=5), *plain, 1.2, 0.5
    yield "`words(length=5)`", lambda rack: words(rack, length=5), *plain, 1.2, 0.5
    yield "`count_results`", lambda rack: lexicon.count_results(words, rack), *plain, 1.2, 0.5
    yield '`words(sort="length")`', lambda rack: words(rack, sort="length"), *plain, 2, 1
    yield "`words(not_in=common)`", lambda rack: words(rack, not_in=common), *plain, 2, 1
    yield "`scored(limit=10)`", lambda rack: lexicon.scored(rack, limit=10), *plain, 2, 1
    yield "`best`", lambda rack: lexicon.best(rack), *plain, 2, 0.5
    yield "`scored`", lambda rack: lexicon.scored(rack), *plain, 8, 4
    plain = "`words`", lambda rack: heavy(rack)
    yield "`words(min_weight=3)`", lambda rack: heavy(rack, min_weight=3), *plain, 2, 1
    yield "the ten heaviest", lambda rack: heavy(rack, sort="weight", limit=10), *plain, 2, 1
    plain = "`anagrams`", lambda rack: lexicon.anagrams(rack)
    yield "`anagrams(limit=1)`", lambda rack: lexicon.anagrams(rack, limit=1), *plain, 2, 1.2


def _over(
    work: str, asked: list[str], ours: _Query, rival: str, theirs: _Query, must: float, aim: float
) -> Row:
    """`must` and `aim` are how many times the rival's cost ours may be."""
    our_time, their_time = times_each(asked, ours, theirs)
    return Row(work, our_time, rival, their_time, 1 / must, 1 / aim)


def _late_index(data: bytes, racks: list[str]) -> Row:
    auto, now = least_times(
        lambda: deque(map(Lexicon.from_bytes(data).anagrams, racks), 0),
        lambda: deque(map(Lexicon.from_bytes(data, index="now").anagrams, racks), 0),
    )
    work = f'{len(racks):,} `anagrams` with 2 blanks from a fresh load, `index="auto"`'
    return Row(work, auto, '`index="now"`', now, 1 / 1.3, 1 / 1.1)
