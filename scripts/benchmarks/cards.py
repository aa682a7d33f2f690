"""The start of a quiz, as a whole process, with 200,000 cards beside one with 100."""

import random
import sqlite3
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import dawg_solver
from benchmarks import measure
from benchmarks.measure import Row, process_costs, run
from dawg_solver.study import Cardbox

CARDS = 200_000
DAY = 86_400

# The program, at the end of its input as soon as it has asked the first card.
QUIZ = """
import os, sys
from dawg_solver.cli import main
sys.stdin = open(os.devnull)
sys.exit(main(["quiz", "--cardbox", sys.argv[1]]))
"""


def rows(options: Namespace) -> Iterator[Row]:
    size = CARDS // 20 if options.quick else CARDS
    with tempfile.TemporaryDirectory() as folder:
        commands = [
            [sys.executable, "-c", QUIZ, _cardbox(Path(folder, f"{cards}.sqlite"), cards)]
            for cards in (size, 100)
        ]
        if not all(run(*command).startswith("card\t") for command in commands):
            raise SystemExit("a quiz asked nothing")
        (large, _), (small, _) = process_costs(measure.passes, *commands)
    yield Row(f"`quiz` to its first card, {size:,} cards, whole process", large, "100 cards", small)


def _cardbox(path: Path, cards: int) -> Path:
    """Cards that have all been studied, of which a tenth are due. They come in by `import`."""
    lexicon, source, now = dawg_solver.load(), random.Random(1), int(time.time())
    questions = source.sample(sorted(set(map(lexicon.tiles.alphagram, lexicon))), cards)
    theirs = path.with_suffix(".db")
    with closing(sqlite3.connect(theirs)) as db, db:
        db.execute(
            "CREATE TABLE questions (question, correct, incorrect, last_correct, cardbox, "
            "next_scheduled)"
        )
        db.executemany(
            "INSERT INTO questions VALUES (?, 5, 1, ?, 4, ?)",
            [(q, now - 20 * DAY, now + source.randrange(-10 * DAY, 90 * DAY)) for q in questions],
        )
    with Cardbox(path, lexicon) as box:
        box.import_zyzzyva(theirs)
    return path
