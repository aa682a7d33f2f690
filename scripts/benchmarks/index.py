"""What each aid of the index gains over the walk, what it costs, and whether "auto" builds it."""

import random
import time
import warnings
from argparse import Namespace
from collections.abc import Iterator
from itertools import cycle

import dawg_solver
from benchmarks.measure import Row, times_each
from benchmarks.report import amount
from dawg_solver import Lexicon

_SECONDS_OF_QUERIES = 1.5  # after which "auto" is asked what it has built


def rows(options: Namespace) -> Iterator[Row]:
    count = 20 if options.quick else 1000
    yield from _gains(options.words.stem, Lexicon.from_words(options.word_list), count)
    if options.big_list:
        with warnings.catch_warnings(action="ignore", category=dawg_solver.SkippedWordsWarning):
            big = dawg_solver.load(options.big_list, tiles=options.big_tiles)
        yield from _gains(options.big_list.stem, big, count)


def _work(lexicon: Lexicon, count: int) -> dict[str, tuple[str, list[str]]]:
    """For each aid a method that it serves, and seeded questions."""
    source = random.Random(1)
    words = source.choices(lexicon, k=20 * count)
    bag = [tile for tile in lexicon.tiles.bag if tile != "?"]

    def racks(size: int, blanks: int, count: int) -> list[str]:
        return ["".join(source.sample(bag, size - blanks)) + "?" * blanks for _ in range(count)]

    eights = [word for word in words if len(word) == 8][: count // 5 + 1]
    return {
        "double array: `in`": ("__contains__", words),
        "letter index: `words`, 7 tiles": ("words", racks(7, 0, count)),
        "letter index: `words`, 7 tiles, 2 blanks": ("words", racks(7, 2, count // 5)),
        "letter index: `words`, 10 tiles": ("words", racks(10, 0, count)),
        "anagram table: 7 tiles, 1 blank": ("anagrams", racks(7, 1, count)),
        "texts: `with_prefix`": ("with_prefix", [word[:6] for word in words[: count // 5]]),
        "place index: `search`, 8 places": ("search", [f"{w[0]}???{w[4]}???" for w in eights]),
        "tiles below: `search`, stars": ("search", [f"*{w[2:6]}*" for w in eights[:10]]),
    }


def _gains(name: str, lexicon: Lexicon, count: int) -> Iterator[Row]:
    data = lexicon.to_bytes()
    walk = Lexicon.from_bytes(data, index="never")
    for work, (method, questions) in _work(lexicon, count).items():
        aided = Lexicon.from_bytes(data, index="now")
        ours, theirs = times_each(questions, getattr(aided, method), getattr(walk, method))
        auto = Lexicon.from_bytes(data)
        ask, end = getattr(auto, method), time.process_time() + _SECONDS_OF_QUERIES * count / 1000
        for question in cycle(questions):
            ask(question)
            if auto.aids.built or time.process_time() > end:
                break
        size = auto.aids.memory
        verdict = f'"auto" builds it, {amount(size, "bytes")}' if size else '"auto" walks'
        yield Row(f"{name}, {work}", ours, f"walk ({verdict})", theirs)
