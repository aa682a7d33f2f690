"""Membership and prefixes, against dawg2."""

import random
from argparse import Namespace
from collections.abc import Container, Iterator
from functools import partial
from string import ascii_uppercase

import dawg

from benchmarks.measure import Row, check_agreement, least_times, times_each
from dawg_solver import Lexicon


def _half_misses(words: list[str], count: int) -> list[str]:
    """Words, and as many near misses that differ from a word in one letter, shuffled."""
    source, known = random.Random(1), set(words)
    asked = source.sample(words, min(count // 2, len(words)))
    for word in asked[:]:
        while word in known:
            place = source.randrange(len(word))
            word = word[:place] + source.choice(ascii_uppercase) + word[place + 1 :]
        asked.append(word)
    source.shuffle(asked)
    return " ".join(asked).split()  # new strings, as if just read


def _look_up(asked: list[str], words: Container[str]) -> None:
    for word in asked:
        word in words  # noqa: B015


def rows(options: Namespace) -> Iterator[Row]:
    words = options.word_list
    rival = dawg.CompletionDAWG(words)
    indexed, walked = (Lexicon.from_words(words, index=mode) for mode in ("now", "never"))

    asked = _half_misses(words, 2000 if options.quick else 200_000)
    check_agreement(asked, lambda word: [word in indexed], lambda word: [word in rival])
    jobs = [partial(_look_up, asked, words) for words in (indexed, walked, rival)]
    ours, alone, theirs = (seconds / len(asked) for seconds in least_times(*jobs))
    yield Row("`word in lexicon`", ours, "dawg2", theirs, 1.2, 2)
    yield Row("`word in lexicon`, walk alone", alone, "dawg2", theirs, 0.7, 1)

    prefixes = sorted({word[:3] for word in words if len(word) >= 3})
    random.Random(2).shuffle(prefixes)
    check_agreement(prefixes, indexed.with_prefix, walked.with_prefix, rival.keys)
    each = len(prefixes) / sum(len(rival.keys(prefix)) for prefix in prefixes)
    *ours_each, theirs = times_each(prefixes, indexed.with_prefix, walked.with_prefix, rival.keys)
    yield Row("`with_prefix`, a word", ours_each[0] * each, "dawg2", theirs * each, 1.5, 2.5)
    yield Row("`with_prefix`, a word, walk alone", ours_each[1] * each, "dawg2", theirs * each)
