"""The `boggle` command."""

from __future__ import annotations

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.selection import (
    add_lengths,
    add_order_options,
    add_spelled,
    add_tile_filters,
    add_window_options,
    add_word_filters,
    open_selection,
    uses_weights,
)
from dawg_solver.cli.streams import complain, print_json
from dawg_solver.cli.views.ranked import grid_record, show_grid_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from typing import Any

    from dawg_solver.cli.options import Options
    from dawg_solver.lexicon import Lexicon


def configure_boggle(parser: Options) -> None:
    parser.add_argument(
        "grid",
        metavar="GRID",
        help="rows with / between; [QU] is one cell, ? a blank and # a hole; - reads a grid a line",
    )
    parser.add_count("words")
    parser.add_lexicon_options()
    parser.add_json()
    add = parser.section("which words (of at least 3 letters by default), and how")
    add_lengths(add, "letters")
    add_tile_filters(add)
    add_word_filters(add)
    add_order_options(add)
    add_window_options(add, "words")
    add_spelled(add)
    parser.examples("pers/latg/sine/ters --sort length --top 10", '"[qu]it/e?s" --min-length 5')


def run_boggle(args: Namespace) -> int:
    lexicon, options = open_selection(args)
    return answer_all(
        [args.grid], lambda grid: _answer(lexicon, grid, args, options), key="grid", json=args.json
    )


def _answer(lexicon: Lexicon, grid: str, args: Namespace, options: dict[str, Any]) -> bool:
    labelled = args.grid == "-"
    if not labelled and "/" not in grid:
        rows = lexicon.grid_cells(grid)
        if (cells := len(rows) * len(rows[0])) > 1 and cells in (len(rows), len(rows[0])):
            cure = "put / between rows, and write two letters in one cell as [QU]"
            complain(f"{cells} cells make no square, so they are read as one line; {cure}")
    if args.counting:
        words = lexicon.count_results(lexicon.grid_words, grid, **options)
        return print_count(words, key="grid", question=grid, labelled=labelled, json=args.json)
    found = lexicon.grid_paths(grid, spelled=args.spelled and not args.json, **options)
    if args.json:
        weights = uses_weights(args)
        print_json(grid_record(lexicon, grid, found, weights=weights, spelled=args.spelled))
    else:
        show_grid_words(lexicon, grid, found, labelled=labelled)
    return bool(found)
