"""Whole processes: a lookup from an installed wheel, a stream, and building a list of millions."""

import random
import sys
import tempfile
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import dawg_solver
from benchmarks import measure
from benchmarks.measure import Row, process_costs, run

ROOT = Path(__file__).resolve().parents[2]

# The same job as `build`: every line of letters, in upper case, to a file that can list its words.
BUILD_WITH_DAWG2 = """
import sys, dawg
with open(sys.argv[1], encoding="utf-8") as file:
    words = [word for word in file.read().upper().splitlines() if word.isalpha()]
dawg.CompletionDAWG(words).save(sys.argv[2])
"""


def rows(options: Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.wheel or not options.quick:
            yield from _lookups(options.wheel or _wheel(folder), folder)
        yield _stream(options, folder)
        if options.big_list:
            yield from _big_build(options.big_list, folder)


def _wheel(folder: Path) -> Path:
    """This compiles the whole core again."""
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def _lookups(wheel: Path, folder: Path) -> Iterator[Row]:
    """Pip writes the program's launcher. That of older releases imports `re`, which is slow."""
    for name, upgrade in [("bundled", []), ("newest", ["--upgrade"])]:
        python, program = folder / name / "bin/python", folder / name / "bin/dawg-solver"
        run(sys.executable, "-m", "venv", folder / name)
        run(python, "-m", "pip", "install", *upgrade, "pip")
        run(python, "-m", "pip", "install", wheel)
        # Its start-up hook would slow the bare interpreter too, and flatter the ratio.
        run(python, "-m", "pip", "uninstall", "--yes", "setuptools")
        command = [program, "bingo", "rotane", 7]
        printed = run(*command).split()
        measure.check_agreement(["rotane"], lambda _, it=printed: it, dawg_solver.load().bingos)
        (ours, _), (bare, _) = process_costs(10 * measure.passes, command, [python, "-c", "pass"])
        pip = run(python, "-m", "pip", "--version").split()[1]
        work = f"`dawg-solver bingo rotane 7`, whole process, installed by pip {pip}"
        yield Row(work, ours, "`python -c pass`", bare, 1 / 2.5, 1 / 2.2)


def _stream(options: Namespace, folder: Path) -> Row:
    """The whole process, with its scores and its output, against a fresh lexicon's bare calls."""
    source, bag = random.Random(7), dawg_solver.TileSet.load("english").bag
    racks = ["".join(source.sample(bag, 7)) for _ in range(400 if options.quick else 40_000)]
    lexicon, racks_file = dawg_solver.Lexicon.from_words(options.word_list), folder / "racks.txt"
    lexicon.save(stored := folder / "words.dawg")
    program = [sys.executable, "-Pm", "dawg_solver", "words", "-", "--lexicon", stored]
    command = ["sh", "-c", 'exec "$@" < "$0"', racks_file, *program]

    racks_file.write_text("\n".join(racks[:400]))
    lines = [f"{rack}\t{w.word}\t{w.score}" for rack in racks[:400] for w in lexicon.scored(rack)]
    if run(*command).splitlines() != lines:
        raise SystemExit("`words -` and `scored` disagree")
    racks_file.write_text("\n".join(racks))
    ((ours, _),) = process_costs(measure.passes, command)
    (theirs,) = measure.least_times(lambda: deque(map(dawg_solver.load(stored).words, racks), 0))
    work = f"{len(racks):,} racks through `words -`"
    return Row(work, ours, "`lexicon.words` on them", theirs, 1 / 8, 1 / 4)


def _big_build(source: Path, folder: Path) -> Iterator[Row]:
    import dawg

    our_file, their_file = folder / "big.dawg", folder / "big.dawg2"
    ours, theirs = process_costs(
        measure.passes,
        [sys.executable, "-m", "dawg_solver", "build", source, "-o", our_file],
        [sys.executable, "-c", BUILD_WITH_DAWG2, source, their_file],
    )
    lexicon, rival = dawg_solver.load(our_file), dawg.CompletionDAWG().load(str(their_file))
    if sum(word in lexicon for word in rival.iterkeys()) != len(lexicon):
        raise SystemExit(f"the words built from {source} disagree")
    work = f"`build`, {len(lexicon):,} words"
    yield Row(work, ours[0], "dawg2", theirs[0], 1, 2)
    yield Row(f"{work}, peak memory", ours[1], "dawg2", theirs[1], unit="bytes")
