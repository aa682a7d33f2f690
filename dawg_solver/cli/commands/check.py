"""The `check` command."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_stream, status
from dawg_solver.cli.parser import open_lexicon
from dawg_solver.cli.streams import print_json
from dawg_solver.cli.views.listing import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon

_LONGER_THAN_ANY_WORD = 4096  # characters; normalizing a long run of accents is slow


def configure_check(parser: Parser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="- reads one word a line")
    parser.add_argument("--notes", action="store_true", help="show each word's stored note")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("qi zebra")


def run_check(args: Namespace) -> int:
    lexicon = open_lexicon(args)
    outcomes = set()
    for word in args.words:
        if word == "-":
            outcomes |= answer_stream(
                lambda line: _check(lexicon, line, args), key="word", json=args.json
            )[0]
        else:
            outcomes.add(_check(lexicon, word, args))
    return status(False not in outcomes)


def _check(lexicon: Lexicon, word: str, args: Namespace) -> bool:
    valid = word in lexicon
    notes = {"note": lexicon.note(word)} if args.notes else {}
    if len(word) < _LONGER_THAN_ANY_WORD:
        word = lexicon.tiles.normalize(word)
    if args.json:
        print_json({"word": word, "valid": valid, **notes})
    elif sys.stdout.isatty():
        from dawg_solver.cli.views.terminal import show_verdict

        show_verdict(one_line(word), valid, one_line(notes.get("note")))
    else:
        fields = [word, "valid" if valid else "invalid", *notes.values()]
        print("\t".join(map(one_line, fields)))
    return valid
