"""Key sets and words in a text, against marisa-trie, pyahocorasick and wordninja."""

import random
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

import ahocorasick
import marisa_trie
import wordninja

import dawg_solver
from benchmarks.measure import Row, check_agreement, least_times, times_each
from dawg_solver import KeySet, Lexicon


def spoken_words(count: int, seed: int) -> list[str]:
    """Words drawn by the bundled weights, so that they recur as they do in prose."""
    weighted = dawg_solver.load().complete("", min_weight=0, limit=None)
    uses = {each.word.lower(): 10 ** (each.weight or 0) for each in weighted}
    uses |= {"a": uses["the"] * 0.7, "i": uses["you"]}
    return random.Random(seed).choices(list(uses), list(uses.values()), k=count)


def _key_rows(words: list[str], count: int) -> Iterator[Row]:
    source = random.Random(1)
    weights = {word: source.randrange(1 << 20) for word in words}
    keys, trie = KeySet(words, weights=weights), marisa_trie.Trie(words)

    asked = source.sample(words, count)
    asked = [word[::-1] if place % 2 else word for place, word in enumerate(asked)]
    check_agreement(asked, lambda key: [key in keys], lambda key: [key in trie])
    jobs = [partial(lambda each: [key in each for key in asked], each) for each in (keys, trie)]
    ours, theirs = (seconds / count for seconds in least_times(*jobs))
    yield Row("`key in keys`", ours, "marisa-trie", theirs, 1, 2)

    starts = list({word[:4]: None for word in source.sample(words, count)})
    check_agreement(starts, keys.with_prefix, trie.keys)
    ours, theirs = times_each(starts, keys.with_prefix, trie.keys)
    yield Row("`KeySet.with_prefix`", ours, "marisa-trie", theirs, 1, 2)

    records = [(word, (weight,)) for word, weight in weights.items()]
    ours, theirs = least_times(
        lambda: KeySet(words, weights=weights), lambda: marisa_trie.RecordTrie("<I", records)
    )
    yield Row("building a `KeySet` with weights", ours, "marisa-trie", theirs, 1, 2)


def _text_rows(words: list[str], count: int, characters: int) -> Iterator[Row]:
    source, trie = random.Random(2), marisa_trie.Trie(words)
    texts = [word + source.choice(words) for word in source.sample(words, count)]
    prose = " ".join(spoken_words(characters // 3, 3))[:characters]
    automaton = ahocorasick.Automaton()
    for word in words:
        automaton.add_word(word, word)
    automaton.make_automaton()
    for ours in (Lexicon.from_words(words), KeySet(words)):
        name = type(ours).__name__
        check_agreement(texts, lambda t, o=ours: map(str.lower, o.prefixes(t)), trie.prefixes)
        our_time, theirs = times_each(texts, ours.prefixes, trie.prefixes)
        yield Row(f"`{name}.prefixes`", our_time, "marisa-trie", theirs, 2, 4)
        found = [(match.end - 1, match.word.lower()) for match in ours.find_all(prose)]
        check_agreement([name], lambda _, found=found: found, lambda _: automaton.iter(prose))
        our_time, theirs = least_times(
            partial(ours.find_all, prose), lambda: list(automaton.iter(prose))
        )
        work = f"`{name}.find_all`, {characters:,} characters"
        yield Row(work, our_time, "pyahocorasick", theirs, 1, 3)


def _segment_row(count: int) -> Row:
    english, source, spoken = dawg_solver.load(), random.Random(4), iter(spoken_words(6 * count, 5))
    phrases = [[next(spoken) for _ in range(source.randint(2, 6))] for _ in range(count)]
    texts, cutters = list(map("".join, phrases)), (english.segment, wordninja.split)
    right = [sum(map(list.__eq__, map(cut, texts), phrases)) for cut in cutters]
    if right[0] < 0.99 * right[1]:
        raise SystemExit(f"`segment` gets {right[0]} phrases right, and wordninja {right[1]}")
    ours, theirs = times_each(texts, *cutters)
    remark = (
        f"Of {count:,} phrases drawn by the bundled weights, which favours them, `segment` cuts "
        f"{right[0]:,} right and wordninja {right[1]:,}."
    )
    return Row("`segment`, a phrase", ours, "wordninja", theirs, 20, 100, remark=remark)


def rows(options: Namespace) -> Iterator[Row]:
    words = [word.lower() for word in options.word_list]
    count = min(len(words), 1000 if options.quick else 50_000)
    yield from _key_rows(words, count)
    yield from _text_rows(words, count, 10_000 if options.quick else 400_000)
    yield _segment_row(300 if options.quick else 3000)
