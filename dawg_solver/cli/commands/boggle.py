"""The `boggle` command."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.options import count, open_lexicon
from dawg_solver.cli.streams import print_json, print_lines, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon


def configure_boggle(parser: Parser) -> None:
    parser.add_argument(
        "grid",
        metavar="GRID",
        help="rows with / between; [QU] is one cell, ? a blank and # a hole; - reads a grid a line",
    )
    parser.add_argument(
        "--min-length",
        type=count,
        default=3,
        metavar="N",
        help="the fewest letters in a word (default: 3)",
    )
    parser.add_count("words")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("pers/latg/sine/ters", '"[qu]it/e?s" --min-length 5')


def run_boggle(args: Namespace) -> int:
    lexicon = open_lexicon(args)
    return answer_all(
        [args.grid], lambda grid: _answer(lexicon, grid, args), key="grid", json=args.json
    )


def _answer(lexicon: Lexicon, grid: str, args: Namespace) -> bool:
    labelled = args.grid == "-"
    if args.counting:
        words = len(lexicon.grid_words(grid, min_length=args.min_length))
        return print_count(words, key="grid", question=grid, labelled=labelled, json=args.json)
    found = lexicon.grid_paths(grid, min_length=args.min_length)
    if args.json:
        points = sum(each.points for each in found)
        print_json({"grid": grid, "points": points, "words": [each.to_dict() for each in found]})
    elif sys.stdout.isatty():
        from dawg_solver.cli.views.boggle import show_grid_words

        show_grid_words(lexicon.grid_cells(grid), found)
    else:
        label = f"{printable(grid)}\t" if labelled else ""
        print_lines(f"{label}{each.word}\t{each.points}" for each in found)
    return bool(found)
