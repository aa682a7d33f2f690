"""The `crossword` command."""

import os
import re
import sys
from argparse import Namespace

from dawg_solver.cli.answers import status
from dawg_solver.cli.options import count, open_lexicon
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.selection import add_word_filters, word_filters
from dawg_solver.cli.streams import complain, print_json, print_lines, remark
from dawg_solver.cli.views.crossword import show_candidates, show_fill
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import PuzzleError
from dawg_solver.files.text import read_text
from dawg_solver.formats.atomic import check_output, write_atomically
from dawg_solver.formats.kinds import FileKind
from dawg_solver.puzzles.crossword import Filler
from dawg_solver.puzzles.crossword.grid import MAX_TEXT, OPEN

_SECONDS = 60
_SIGN = re.compile(r"[.#?…\[\n]|__|--")
_SUFFIX = re.compile(r"(?i)\w\.(txt|csv|tsv|ipuz|puz|json|grid)$")


def configure_crossword(parser: Parser) -> None:
    add = parser.add_argument
    summary = "a file, - for standard input, or rows with / between; . is open and # a block"
    add("grid", metavar="GRID", help=summary)
    add("--seed", type=int, metavar="N", help="give the same fill again")
    summary = f"give up after this long (default: {_SECONDS})"
    add("--seconds", type=float, default=_SECONDS, metavar="S", help=summary)
    summary = "also write the fill as ipuz; - prints that instead"
    add("-o", "--output", "--ipuz", metavar="FILE", help=summary)
    parser.add_force()
    add("--slot", metavar="SLOT", help="list the words that fit one slot, such as 17A, instead")
    add("--top", type=count, metavar="N", help="with --slot, list at most N words")
    parser.add_lexicon_options()
    parser.add_json()
    add_word_filters(parser.section("which words"))
    parser.examples(
        "'#..../...../..z../...../....#' --min-weight 2.5 --not-in offensive",
        "grid.txt --lexicon scored.txt --min-weight 50 --seed 1 -o puzzle.ipuz",
        "grid.txt --slot 17A --top 20",
    )


def run_crossword(args: Namespace) -> int:
    if args.slot is not None and args.output is not None:
        raise PuzzleError("--slot makes no fill to write; give either --slot or --output")
    if args.slot is None and args.top is not None:
        raise PuzzleError("--top cuts the list of --slot; name a slot, such as --slot 1A")
    if args.output == "-" and args.json:
        raise PuzzleError("-o - prints the ipuz; give either that or --json")
    if (args.output or "").lower().endswith((".puz", ".jpz")):
        raise PuzzleError(f"{args.output} would hold ipuz; end its name in .ipuz")
    text = _read_grid(args.grid)
    lexicon = open_lexicon(args, keep_weights=True)
    filler = Filler(text, lexicon, **word_filters(args, lexicon))
    if args.slot is not None:
        return _list_words(filler, args)
    if all(OPEN not in row for row in filler.grid.cells):
        remark("The grid has no open square. Write . for one.")
    if writes := args.output not in (None, "-"):
        check_output(args.output, FileKind.CROSSWORD)
    with ProgressBar("Filling", total=100) as bar:
        fill = filler.fill(
            seed=args.seed, seconds=args.seconds, progress=lambda share: bar.update(100 * share)
        )
    if fill is None:
        complain(f"there is no fill: {filler.obstacle}")
        if args.json:
            print_json({"rows": None, **_obstacle(filler)})
        return status(False)
    if args.json:
        print_json(fill.to_dict())
    elif args.output == "-":
        print_lines(fill.to_ipuz().splitlines())
    elif sys.stdout.isatty():
        show_fill(fill, filler.grid)
    else:
        print_lines(fill.rows)
    if writes:
        sys.stdout.flush()
        write_atomically(args.output, fill.to_ipuz().encode())
    return status(True)


def _read_grid(given: str) -> str:
    """Even rows or a square's sign mean a typed grid, unless it names a file or ends as one."""
    first, *rest = given.split("/")
    is_even = set(map(len, rest)) == {len(first)} and not os.path.isdir(first)
    is_file = os.path.exists(given) and not os.path.isdir(given)  # ../.. is a grid
    if (is_even or _SIGN.search(given)) and not (is_file or _SUFFIX.search(given)):
        return given
    return read_text(sys.stdin.buffer if given == "-" else given, limit=MAX_TEXT)


def _obstacle(filler: Filler) -> dict[str, object]:
    return {"obstacle": filler.obstacle, "stuck": filler.stuck and filler.stuck.to_dict()}


def _list_words(filler: Filler, args: Namespace) -> int:
    slot, words = filler.grid.slot(args.slot), filler.candidates(args.slot)
    if not words:
        complain(f"no word fits, since there is no fill: {filler.obstacle}")
    if args.json:
        record = {"slot": slot.to_dict(), "count": len(words), "words": words[: args.top]}
        print_json(record if words else record | _obstacle(filler))
    elif sys.stdout.isatty():
        show_candidates(filler.grid, slot, words, args.top)
    else:
        print_lines(words[: args.top])
    return status(bool(words))
