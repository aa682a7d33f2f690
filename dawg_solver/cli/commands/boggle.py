"""The `boggle` command."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.options import count, open_lexicon
from dawg_solver.cli.streams import print_json, print_lines, printable
from dawg_solver.cli.views.listing import add_window_options, add_word_filters, word_filters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from typing import Any

    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon

_ORDERS = ("alpha", "length", "weight")


def configure_boggle(parser: Parser) -> None:
    parser.add_argument(
        "grid",
        metavar="GRID",
        help="rows with / between; [QU] is one cell, ? a blank and # a hole; - reads a grid a line",
    )
    parser.add_count("words")
    parser.add_lexicon_options()
    parser.add_json()
    add = parser.section("which words, and how")
    add("--min-length", type=count, default=3, metavar="N", help="fewest letters (default: 3)")
    add_word_filters(add)
    add(
        "--sort",
        choices=_ORDERS,
        metavar="ORDER",
        help="alpha, or greatest first by length or weight",
    )
    add_window_options(add, "words")
    add("--spelled", action="store_true", help="each word's stored spelling, in place of its tiles")
    parser.examples("pers/latg/sine/ters --sort length --top 10", '"[qu]it/e?s" --min-length 5')


def run_boggle(args: Namespace) -> int:
    lexicon = open_lexicon(args, keep_weights=args.sort == "weight" or args.min_weight is not None)
    options = word_filters(args, lexicon) | {"min_length": args.min_length}
    options |= {"sort": args.sort, "limit": args.top} | ({"skip": args.skip} if args.skip else {})
    return answer_all(
        [args.grid], lambda grid: _answer(lexicon, grid, args, options), key="grid", json=args.json
    )


def _answer(lexicon: Lexicon, grid: str, args: Namespace, options: dict[str, Any]) -> bool:
    labelled = args.grid == "-"
    if args.counting:
        words = len(lexicon.grid_words(grid, **options))
        return print_count(words, key="grid", question=grid, labelled=labelled, json=args.json)
    found = lexicon.grid_paths(grid, spelled=args.spelled, **options)
    if args.json:
        points = sum(each.points for each in found)
        print_json({"grid": grid, "points": points, "words": [each.to_dict() for each in found]})
    elif sys.stdout.isatty():
        from dawg_solver.cli.views.boggle import show_grid_words

        show_grid_words(lexicon.grid_cells(grid), found)
    else:
        label = f"{printable(grid)}\t" if labelled else ""
        print_lines(f"{label}{printable(each.word)}\t{each.points}" for each in found)
    return bool(found)
