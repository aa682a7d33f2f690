"""The peak memory of whole processes: holding a lexicon, and asking it millions of questions."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, process_costs
from dawg_solver import Lexicon

_HOLD = "import sys, dawg_solver; dawg_solver.load(sys.argv[1]).anagrams('retains')"
_HOLD_SET = "import sys; words = set(open(sys.argv[1]).read().split())"
_ASK = """
import itertools, sys, dawg_solver
lexicon = dawg_solver.load(sys.argv[1], index="now")  # so that any later growth is a leak
racks = ["".join(lexicon.tiles.draw(seed=seed)) for seed in range(10_000)]
for rack in itertools.islice(itertools.cycle(racks), int(sys.argv[2]) // 8):
    start = rack.replace("?", "")[:3]
    lexicon.words(rack), lexicon.anagrams(rack), lexicon.bingos(rack, 8), lexicon.best(rack[:4])
    rack in lexicon, lexicon.with_prefix(start), lexicon.search(rack), lexicon.hooks(start)
"""


def _peak(script: str, *arguments: object) -> float:
    return process_costs(1, [sys.executable, "-Pc", script, *arguments])[0][1]


def rows(options: Namespace) -> Iterator[Row]:
    few, many = (800, 8000) if options.quick else (200_000, 2_000_000)
    with tempfile.TemporaryDirectory() as folder:
        compiled = Path(folder, "words.dawg")
        Lexicon.from_words(options.word_list).save(compiled)
        ours, theirs = _peak(_HOLD, compiled), _peak(_HOLD_SET, options.words)
        yield Row("a process with one answer, peak memory", ours, "a `set`", theirs, unit="bytes")
        ours, theirs = _peak(_ASK, compiled, many), _peak(_ASK, compiled, few)
        work = f"{many:,} mixed queries, peak memory"
        yield Row(work, ours, f"the first {few:,}", theirs, unit="bytes")
