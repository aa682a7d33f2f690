"""The `queens` command."""

import itertools
import random
import re
import sys
from argparse import Namespace
from collections import Counter

from dawg_solver.cli.options import count, positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, print_json
from dawg_solver.cli.terminal import screen_width
from dawg_solver.cli.views.cube import CubeView
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import PuzzleError
from dawg_solver.puzzles.queens import MAX_SIZE, Cell, Cube, Verdict, find_best

_VERDICTS = {
    Verdict.PROVED: "Proved maximal: no more fit.",
    Verdict.PUBLISHED: "Equal to the published value (OEIS A068940); not proved maximal here.",
    Verdict.BEST_FOUND: "Best found: more may fit. --seconds allows a longer search.",
}
_PROVED_AROUND_HAND = "Proved maximal: no more fit around those placed by hand."
_LONGEST_BAR = 50


def configure_queens(parser: Parser) -> None:
    size_help = f"cells along an edge, 1 to {MAX_SIZE} (default: 8)"
    add = parser.add_argument
    add("size", nargs="?", type=count, default=8, metavar="SIZE", help=size_help)
    add("--queen", action="append", metavar="CELLS", help='place by hand: "layer;row;column ..."')
    add("--fill", action="store_true", help="take the first free cell until none is left")
    add("--random", action="store_true", help="take free cells at random until none is left")
    add("--get-the-best", action="store_true", help="search for the most queens (the default)")
    add("--seconds", type=float, default=0, metavar="S", help="search for this long, and no longer")
    add("--seed", type=int, metavar="N", help="repeat --random, or vary the search")
    add("--id", default="Q", metavar="SYMBOL", help="how a queen looks (default: Q)")
    add("--empty", default=".", metavar="SYMBOL", help="how a free cell looks (default: .)")
    add("--newlines", type=positive, metavar="N", help="layers a row (default: as many as fit)")
    parser.add_optional_value(
        "--colour",
        "--color",
        bare="ansi",
        choices=("ansi", "html"),
        metavar="html",
        help="colour the cube with ANSI codes, or as HTML",
    )
    parser.add_optional_value(
        "--silent",
        bare="",
        type=lambda text: positive(text) if text else 0,
        metavar="N",
        help="print only the count; with N, run N fills and print a histogram of their counts",
    )
    add("--verbose", action="store_true", help="name each queen as it is placed")
    parser.add_json()
    parser.examples("5", '4 --queen "1;1;1 1;3;4" --fill --colour', "6 --silent=1000 --seed 1")


def run_queens(args: Namespace) -> int:
    view = CubeView(queen=args.id, free=args.empty, colour=args.colour)
    start = Cube(args.size, _cells(args.queen or []))
    searching = _wants_search(args)
    if args.silent:
        _show_histogram(_count_fills(start, args), args.json)
        return FOUND
    verdict = None
    if searching:
        with ProgressBar("Searching", total=1) as bar:
            best = find_best(start, seconds=args.seconds, seed=args.seed or 0, progress=bar.update)
        cube, verdict = best.cube, best.verdict
    elif args.random:
        cube = start.fill_at_random(seed=args.seed)
    else:
        cube = start.fill() if args.fill else start
    _name_queens(cube, args)
    total = f"Number of Queens: {cube.count}"
    if args.json:
        whole = {"queens": cube.queens, "cube": cube.layers()} if args.silent is None else {}
        print_json({"size": cube.size, "count": cube.count, "verdict": verdict, **whole})
    elif args.silent is None:
        across = args.newlines or view.layers_that_fit(cube.size, screen_width())
        print(view.draw(cube, layers_a_row=across, caption=[total, *_explain(verdict, start)]))
    else:
        print(total)
    return FOUND


def _cells(texts: list[str]) -> list[Cell]:
    """The cells of every --queen. Spaces separate cells, except beside a semicolon."""
    words = (re.sub(" ?; ?", ";", text).split() or [text] for text in texts)
    return [Cell.parse(word) for word in itertools.chain.from_iterable(words)]


def _wants_search(args: Namespace) -> bool:
    """Search when asked to, or when nothing else places a queen."""
    asked = bool(args.get_the_best or args.seconds)
    filling = args.fill or args.random or args.silent
    if asked and filling:
        raise PuzzleError(
            "--get-the-best and --seconds search, while --fill, --random and --silent=N fill; "
            "choose one way"
        )
    return asked or not (filling or args.queen)


def _count_fills(start: Cube, args: Namespace) -> Counter[int]:
    """How many of the fills ended with each count. They are random unless --fill stands alone."""
    at_random = args.random or not args.fill
    seeds = random.Random(args.seed)
    fills: Counter[int] = Counter()
    with ProgressBar("Filling", total=args.silent) as bar:
        for done in range(args.silent):
            cube = start.fill_at_random(seed=seeds.getrandbits(64)) if at_random else start.fill()
            _name_queens(cube, args)
            fills[cube.count] += 1
            bar.update(done)
    return fills


def _name_queens(cube: Cube, args: Namespace) -> None:
    if args.verbose:
        stream = sys.stderr if args.json or args.colour == "html" else sys.stdout
        for number, queen in enumerate(cube.queens, start=1):
            print(f"Queen {number} at {queen}", file=stream)


def _explain(verdict: Verdict | None, start: Cube) -> list[str]:
    """The line that says how good a search's result is. A fill has none."""
    if verdict is None:
        return []
    if verdict is Verdict.PROVED and start.count:
        return [_PROVED_AROUND_HAND]
    return [_VERDICTS[verdict]]


def _show_histogram(fills: Counter[int], json: bool) -> None:
    for queens, times in sorted(fills.items()):
        if json:
            print_json({"count": queens, "fills": times})
        elif sys.stdout.isatty():
            bar = "#" * max(1, _LONGEST_BAR * times // max(fills.values()))
            print(f"{queens:3} queens  {bar} {times:,}")
        else:
            print(f"{queens}\t{times}")
