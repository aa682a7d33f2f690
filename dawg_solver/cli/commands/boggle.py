"""The `boggle` command."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.choices import (
    add_order_options,
    add_spelled,
    add_window_options,
    add_word_filters,
    open_listed,
)
from dawg_solver.cli.options import count
from dawg_solver.cli.streams import print_json, print_lines, printable
from dawg_solver.cli.views.fields import stored_columns, with_columns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from typing import Any

    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon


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
    add("--max-length", type=count, metavar="N", help="most letters")
    add_word_filters(add)
    add_order_options(add)
    add_window_options(add, "words")
    add_spelled(add)
    parser.examples("pers/latg/sine/ters --sort length --top 10", '"[qu]it/e?s" --min-length 5')


def run_boggle(args: Namespace) -> int:
    lexicon, options = open_listed(args)
    return answer_all(
        [args.grid], lambda grid: _answer(lexicon, grid, args, options), key="grid", json=args.json
    )


def _answer(lexicon: Lexicon, grid: str, args: Namespace, options: dict[str, Any]) -> bool:
    labelled = args.grid == "-"
    if args.counting:
        words = len(lexicon.grid_words(grid, **options))
        return print_count(words, key="grid", question=grid, labelled=labelled, json=args.json)
    found = lexicon.grid_paths(grid, spelled=args.spelled and not args.json, **options)
    if args.json:
        points = sum(each.points for each in found)
        records = with_columns(
            [each.to_dict() for each in found],
            stored_columns(lexicon, [each.word for each in found], args),
        )
        print_json({"grid": grid, "points": points, "words": records})
    elif sys.stdout.isatty():
        from dawg_solver.cli.views.boggle import show_grid_words

        show_grid_words(lexicon.grid_cells(grid), found)
    else:
        label = f"{printable(grid)}\t" if labelled else ""
        print_lines(f"{label}{printable(each.word)}\t{each.points}" for each in found)
    return bool(found)
