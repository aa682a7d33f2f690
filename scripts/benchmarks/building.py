"""Building, file size and loading."""

import random
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import dawg
import marisa_trie

import dawg_solver
from benchmarks.measure import Row, check_agreement, least_times, times_each
from dawg_solver import Lexicon


def rows(options: Namespace) -> Iterator[Row]:
    words = options.word_list
    for order, given in {
        "sorted": words,
        "shuffled": random.Random(3).sample(words, len(words)),
    }.items():
        check_agreement([given], Lexicon.from_words, lambda it: dawg.CompletionDAWG(it).keys())
        ours, theirs = times_each([given], Lexicon.from_words, dawg.CompletionDAWG)
        yield Row(
            f"`from_words`, {order}", ours, "dawg2", theirs, 1.5, 5 if order == "sorted" else 3
        )

    with tempfile.TemporaryDirectory() as folder:
        compiled, text = Path(folder, "words.dawg"), Path(folder, "words.txt")
        Lexicon.from_words(words).save(compiled)
        text.write_text("\n".join(words))
        their_size = len(marisa_trie.Trie(words).tobytes())
        yield Row(
            "file size", compiled.stat().st_size, "marisa-trie", their_size, 1, 4 / 3, "bytes"
        )

        check_agreement([None], lambda _: dawg_solver.load(compiled), lambda _: words)
        ours, theirs = least_times(
            lambda: dawg_solver.load(compiled).anagrams("RETAINS"),
            lambda: "RETAINS" in set(text.read_text().split()),
        )
        yield Row("load, check and first answer", ours, "text to `set`", theirs, 8, 20)
