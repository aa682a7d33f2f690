"""The `date` command."""

from argparse import Namespace

from dawg_solver.cli.answers import answer_all
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import BAD_INPUT, FOUND, print_json
from dawg_solver.puzzles.dates import decode_date


def configure_date(parser: Parser) -> None:
    parser.add_argument(
        "codes",
        nargs="*",
        metavar="CODE",
        help="seven digits CYYMMDD, where C is 1 for 20YY and 2 for 19YY; "
        "- or no code reads one a line",
    )
    parser.add_json()
    parser.examples("2230120 1191210", "< codes.txt")


def run_date(args: Namespace) -> int:
    outcome = answer_all(
        args.codes or ["-"], lambda code: _print_date(code, args.json), key="code", json=args.json
    )
    return BAD_INPUT if outcome == BAD_INPUT else FOUND  # no codes at all is no failure


def _print_date(code: str, json: bool) -> bool:
    date = decode_date(code).isoformat()
    if json:
        print_json({"code": code, "date": date})
    else:
        print(date)
    return True
