"""Building, file size and loading."""

import random
import tempfile
import warnings
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import dawg
import marisa_trie

import dawg_solver
from benchmarks.measure import Row, check_agreement, least_times, times_each
from dawg_solver import Lexicon

_CYRILLIC = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "АБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ")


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
        yield from _option_rows(words, Path(folder))

    english = dawg_solver.load()
    check_agreement([["ZEN", "OK"]], english.__or__, set(english).union)
    ours, plain = least_times(lambda: english | ["zen", "ok"], lambda: Lexicon.from_words(words))
    yield Row('`english \\| ["zen", "ok"]`', ours, "`from_words`", plain, 1 / 4, 1 / 2)


def _option_rows(words: list[str], folder: Path) -> Iterator[Row]:
    """What an option of `from_file` costs, over a plain build of the same words."""
    rng = random.Random(4)
    russian = [word.upper().translate(_CYRILLIC) for word in words]
    for option, script, listed, must, aim in [
        ("skip_capitalized", "", words, 2, 1.2),
        ("keep_weights", "", words, 8, 4),
        ("keep_spelling", "", words, 8, 4),
        ("keep_spelling", ", in Cyrillic", russian, 8, 4),
    ]:
        bare = [word.title() if rng.random() < 0.05 else word.lower() for word in listed]
        counted = [f"{word}\t{int(1e6 ** rng.random())}" for word in bare]
        plain, given = folder / "plain.txt", folder / "given.txt"
        plain.write_text("\n".join(bare), encoding="utf-8")
        given.write_text("\n".join(counted if option == "keep_weights" else bare), encoding="utf-8")
        chosen: dict[str, Any] = {option: True}
        with warnings.catch_warnings(action="ignore", category=dawg_solver.SkippedWordsWarning):
            ours, theirs = least_times(
                partial(Lexicon.from_file, given, **chosen), partial(Lexicon.from_file, plain)
            )
        work = f"`from_file` with `{option}`{script}"
        yield Row(work, ours, "a plain build", theirs, 1 / must, 1 / aim)
