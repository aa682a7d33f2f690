"""Wordle: the best opener, and how many guesses the advice needs."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from string import ascii_uppercase

import numpy

import dawg_solver
from benchmarks.measure import Row, least_times
from dawg_solver import Lexicon
from dawg_solver.puzzles.wordle import best_guesses, clue

_SAMPLE = 10  # the rival is timed on one guess in so many


class NumpyWordle:
    """The information in a guess, over all the answers at once."""

    def __init__(self, answers: list[str]) -> None:
        self.places = numpy.array([list(word.encode()) for word in answers], numpy.uint8).T.copy()
        self.copies = {c: (self.places == ord(c)).sum(0, numpy.int8) for c in ascii_uppercase}

    def bits(self, guess: str) -> float:
        greens = [row == ord(letter) for row, letter in zip(self.places, guess, strict=True)]
        spare = {letter: self.copies[letter] for letter in guess}
        for green, letter in zip(greens, guess, strict=True):
            spare[letter] = spare[letter] - green.view("i1")
        codes = numpy.zeros(len(greens[0]), numpy.uint8)
        for green, letter in zip(greens, guess, strict=True):
            yellow = ~green & (spare[letter] > 0)
            spare[letter] = spare[letter] - yellow.view("i1")
            codes = codes * 3 + green.view("u1") * 2 + yellow.view("u1")
        sizes = numpy.bincount(codes)
        shares = sizes[sizes > 0] / len(codes)
        return float(-(shares * numpy.log2(shares)).sum())


def rows(options: Namespace) -> Iterator[Row]:
    words = [word for word in options.word_list if len(word) == 5][:: 20 if options.quick else 1]
    lexicon, rival, sample = Lexicon.from_words(words), NumpyWordle(words), words[::_SAMPLE]
    if any(abs(rival.bits(word) - bits) > 1e-9 for word, bits, _ in best_guesses(lexicon)):
        raise SystemExit("the bits of the best openers disagree")
    ours, theirs = least_times(lambda: best_guesses(lexicon), lambda: max(map(rival.bits, sample)))
    theirs *= len(words) / len(sample)
    work = f"Wordle's best opener among {len(words):,} words"
    yield Row(work, ours, "NumpyWordle", theirs, 3, 10, remark=_strength(options.quick))


def _strength(quick: bool) -> str:
    answers = dawg_solver.load("common").search(length=5)[:: 100 if quick else 1]
    games = Counter(_play(dawg_solver.load(), answers, 1))
    mean = sum(turns * count for turns, count in games.items()) / len(answers)
    return (
        f"Wordle: {len(answers):,} five-letter words of `common` take {mean:.3f} guesses on "
        f"average, and at most {max(games)}."
    )


def _play(lexicon: Lexicon, answers: list[str], turn: int) -> Iterator[int]:
    """The turn on which each answer is found by always taking the first guess."""
    guess = best_guesses(lexicon, answers=answers, top=1)[0].word if answers[2:] else answers[0]
    by_colours = defaultdict(list)
    for answer in answers:
        by_colours[clue(guess, answer)].append(answer)
    for alike in by_colours.values():
        yield from [turn] if alike == [guess] else _play(lexicon, alike, turn + 1)
