"""The `judge` command."""

import sys
from argparse import Namespace

from dawg_solver.cli.answers import answer_stream, status
from dawg_solver.cli.options import open_lexicon
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import print_json, printable, remark
from dawg_solver.cli.terminal import BAD, GOOD, painter
from dawg_solver.errors import DawgSolverError
from dawg_solver.study import judge


def configure_judge(parser: Parser) -> None:
    summary = "the challenged words of one play; - reads a play from each line of standard input"
    parser.add_argument("words", nargs="+", metavar="WORD", help=summary)
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("zebra qi", "zen,ok --lexicon club.dawg")


def run_judge(args: Namespace) -> int:
    if "-" in args.words and len(args.words) > 1:
        raise DawgSolverError("give either the words of one play, or - for a play on each line")
    lexicon = open_lexicon(args)
    name = printable(lexicon.name or "the lexicon")
    bundled = set()

    def rule(play: str) -> bool:
        ruling = judge(play, lexicon)
        bundled.add(ruling.bundled)
        verdict = "valid" if ruling.valid else "invalid"
        if args.json:
            print_json(ruling.to_dict())
        elif sys.stdout.isatty():
            painted = painter(GOOD if ruling.valid else BAD)(verdict.upper())
            print(f"The play is {painted} in {name}.")
        else:
            print(f"{verdict}\t{name}")
        return ruling.valid

    if args.words == ["-"]:
        outcomes, failed = answer_stream(rule, key="play", json=args.json)
    else:
        outcomes, failed = {rule(" ".join(args.words))}, False
    if True in bundled and not args.json:
        sys.stdout.flush()
        remark(f"{name} is a bundled list, not a tournament list; name yours with --lexicon")
    return status(outcomes == {True}, failed)
