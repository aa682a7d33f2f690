#!/usr/bin/env python3
"""Times dawg_solver beside its rivals, after checking that their answers agree.

Prints Markdown. docs/performance.md has the method and the latest figures.
"""

import argparse
import importlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Modules of scripts/benchmarks. Each has `rows(options)`, which yields `Row`s.
GROUPS = [
    "racks",
    "options",
    "many",
    "lookups",
    "building",
    "startup",
    "memory",
    "index",
    "study",
    "cards",
    "ranked",
    "keys",
    "board",
    "simulation",
    "endgames",
    "crossword",
    "pre_endgames",
    "wordle",
    "web",
]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)} (default: all)")
    add("--words", type=Path, default=ROOT / "lexicons/english.txt", help="a word list of A to Z")
    add("--positions", type=Path, help="a table of CGP positions (default: self-played ones)")
    add("--midgames", type=Path, help="CGP lines to simulate (default: self-played positions)")
    add("--endgames", type=Path, help="a table of CGP endgames and values (default: self-played)")
    add("--crosswords", type=Path, help="grids to fill, with an empty line between (default: six)")
    add("--hard-endgames", type=Path, help="CGP lines, to be solved against the clock")
    add("--hard-seconds", type=float, default=20, metavar="S", help="for each (default: 20)")
    add("--pre-endgames", type=Path, help="a table of CGP, draws of 8 won and the move that wins")
    add("--peg-seconds", type=float, default=10, metavar="S", help="for each, beside MAGPIE")
    add("--magpie", type=Path, metavar="DIR", help="a built MAGPIE, to time beside the engine")
    add("--magpie-files", type=Path, metavar="DIR", help="keeps its files, and a rack info table")
    add("--symspell", type=Path, metavar="DIR", help="a built SymSpellCppPy (default: symspellpy)")
    add("--wheel", type=Path, help="this checkout's wheel, to time start-up on (default: build it)")
    add("--big-list", type=Path, help="a UTF-8 list of millions of words, to time `build` on")
    add("--big-tiles", default="polish", help="the tile set of that list (default: polish)")
    add("--boggle", type=Path, metavar="DIR", help="a checkout of hybrid-boggle that is built")
    add("--patience", type=float, default=20, metavar="S", help="a row's passes stop after so long")
    add("--quick", action="store_true", help="few racks and one pass: a check, not a measurement")
    add("--chart", type=Path, metavar="SVG", help="also draw the ratios")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)!r}")
    return options


def enter_environment() -> None:
    """Start again inside the checkout's own environment, with the rivals installed."""
    subprocess.run(
        [sys.executable, ROOT / "scripts/_environment.py", "benchmark", "web"], check=True
    )
    if Path(sys.prefix).resolve() != (ROOT / ".venv").resolve():
        python = ROOT / ".venv/bin/python"
        os.execv(python, [python, *sys.argv])


def main() -> None:
    options = parse_options()
    enter_environment()
    from benchmarks import measure, report

    measure.passes = 1 if options.quick else measure.passes
    measure.patience = options.patience
    options.word_list = sorted(set(options.words.read_text(encoding="ascii").upper().split()))
    print(report.heading(options))
    rows = []
    for group in options.groups or GROUPS:
        for row in importlib.import_module(f"benchmarks.{group}").rows(options):
            print(report.line(row), flush=True)
            rows.append(row)
    print(report.remarks(rows))
    if options.chart:
        options.chart.write_text(report.chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
