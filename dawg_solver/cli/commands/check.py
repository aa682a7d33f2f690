"""The `check` command."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_stream, status
from dawg_solver.cli.options import open_words
from dawg_solver.cli.streams import json_line, print_json, printable
from dawg_solver.cli.views.words import check_record, verdict_records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from typing import Any

    from dawg_solver.cli.options import Options
    from dawg_solver.keys import KeySet
    from dawg_solver.lexicon import Lexicon

_GUESSES = 3


def configure_check(parser: Options) -> None:
    summary = "a word, or several with commas between; - reads them from standard input"
    parser.add_argument("words", nargs="+", metavar="WORD", help=summary)
    parser.add_argument("--notes", action="store_true", help="show each word's stored note")
    parser.add_count("valid words")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("qi zebra", "qi,za --json")


def run_check(args: Namespace) -> int:
    lexicon = open_words(args)
    tally = {True: 0, False: 0}  # of the words, by whether they are valid

    def check(text: str, *, streamed: bool = True) -> bool:
        verdicts = verdict_records(lexicon, text, notes=args.notes)
        for verdict in verdicts:
            tally[verdict["valid"]] += bool(text) or not streamed
        if streamed and args.json and len(verdicts) > 1:  # a co-process is owed just one line
            verdicts = [check_record(verdicts)]
        for verdict in [] if args.counting else verdicts:
            _show(lexicon, verdict, args)
        return True

    for text in args.words:
        if text == "-":
            answer_stream(check, key="word", json=args.json)
        else:
            check(text, streamed=False)
    if args.counting:
        print(json_line({"count": tally[True]}) if args.json else tally[True])
    return status(not tally[False])


def _show(lexicon: Lexicon | KeySet, verdict: dict[str, Any], args: Namespace) -> None:
    word, note = printable(verdict["word"]), printable(verdict.get("note"))
    valid: bool = verdict["valid"]
    if args.json:
        print_json(verdict)
    elif sys.stdout.isatty():
        from dawg_solver.cli.views.words_screen import show_verdict

        show_verdict(word, valid, note, [] if valid else _guesses(lexicon, verdict["word"]))
    else:
        print("\t".join([word, "valid" if valid else "invalid", *[note] * args.notes]))


def _guesses(lexicon: Lexicon | KeySet, word: str) -> list[str]:
    """The likeliest of the words that are nearest to this one."""
    near = lexicon.similar(word, distance=2, limit=_GUESSES) if word else []
    return [printable(each.spelling) for each in near if each.distance == near[0].distance]
