"""The `phrases` command."""

from __future__ import annotations

import sys
import time
from itertools import chain, islice

from dawg_solver.cli.answers import answer_all, print_count, status
from dawg_solver.cli.options import count, open_lexicon
from dawg_solver.cli.selection import (
    add_lengths,
    add_spelled,
    add_window_options,
    add_word_filters,
    uses_weights,
    word_filters,
)
from dawg_solver.cli.streams import print_json, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator

    from dawg_solver.cli.options import Options

_EAGER_LINES = 1000  # phrases that are flushed one by one
_FLUSH_SECONDS = 0.05  # how often the rest are


def configure_phrases(parser: Options) -> None:
    add = parser.add_argument
    add("text", nargs="+", metavar="TEXT", help="the letters to use; - reads one text a line")
    add("--max-words", type=count, metavar="N", help="most words in a phrase")
    add_lengths(add)
    for name, verb in {"--include": "hold", "--exclude": "leave out"}.items():
        add(name, action="append", default=[], metavar="WORDS", help=f"words to {verb}, as a,b")
    add_word_filters(add)
    add_window_options(add, "phrases")
    add_spelled(add)
    parser.add_count("phrases")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("dormitory --min-weight 3", '"Clint Eastwood" --max-words 3 --include west')


def run_phrases(args: Namespace) -> int:
    lexicon = open_lexicon(args, keep_weights=uses_weights(args))
    filters = word_filters(args, lexicon)

    def find(text: str) -> Iterator[tuple[str, ...]]:
        phrases = lexicon.phrases(
            text,
            max_words=args.max_words,
            include=",".join(args.include),
            exclude=",".join(args.exclude),
            spelled=args.spelled,
            **filters,
        )
        return islice(phrases, args.skip, None if args.top is None else args.skip + args.top)

    def count_phrases(text: str, labelled: bool) -> bool:
        from dawg_solver.cli.views.progress import ProgressBar

        with ProgressBar("Counting"):
            total = sum(1 for _ in find(text))
        return print_count(total, key="text", question=text, labelled=labelled, json=args.json)

    def answer_line(text: str) -> bool:
        if args.counting:
            return count_phrases(text, labelled=True)
        if not args.json:
            return _print_phrases(find(text), f"{printable(text)}\t", json=False)
        phrases = list(find(text))
        print_json({"text": text, "phrases": phrases})
        return bool(phrases)

    if args.text == ["-"]:
        return answer_all(args.text, answer_line, key="text", json=args.json)
    if args.counting:
        return status(count_phrases(" ".join(args.text), labelled=False))
    found = _print_phrases(find(" ".join(args.text)), "", json=args.json)
    if not (found or args.json) and sys.stdout.isatty():
        print("no phrases")
    return status(found)


def _print_phrases(phrases: Iterator[tuple[str, ...]], label: str, *, json: bool) -> bool:
    """Print phrases as they come, and say whether there were any."""
    from dawg_solver.cli.views.progress import ProgressBar

    with ProgressBar("Searching"):
        first = list(islice(phrases, 1))
    due = 0.0
    for number, phrase in enumerate(chain(first, phrases)):
        if json:
            print_json({"words": phrase})
            continue
        sys.stdout.write(f"{label}{printable(' '.join(phrase))}\n")
        if number < _EAGER_LINES or time.monotonic() > due:
            sys.stdout.flush()
            due = time.monotonic() + _FLUSH_SECONDS
    return bool(first)
