"""The `complete` and `similar` commands."""

from __future__ import annotations

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.options import count, open_words
from dawg_solver.cli.selection import add_lengths, add_tile_filters, add_word_filters, word_filters
from dawg_solver.cli.streams import print_json
from dawg_solver.cli.views.ranked import show_suggestions, suggestions_record
from dawg_solver.lexicon import Lexicon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver.cli.options import Options


def configure_complete(parser: Options) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the start of a word; - reads one a line")
    add("--top", type=count, default=10, metavar="N", help="list at most N words (default: 10)")
    summary = "forgive up to N typos in TEXT, from 0 to 3 (default: 0)"
    add("--distance", type=count, choices=range(4), default=0, metavar="N", help=summary)
    _add_shared_options(parser)
    parser.examples("zeb", "resturan --distance 1", "par --top 3 --lexicon places.csv")


def run_complete(args: Namespace) -> int:
    return _suggest(args, "complete", "text", beside="weight", distance=args.distance)


def configure_similar(parser: Options) -> None:
    add = parser.add_argument
    add("word", metavar="WORD", help="as it was typed; - reads one a line")
    summary = "the most tiles inserted, dropped, replaced or swapped, from 0 to 3 (default: 2)"
    add("--distance", type=count, choices=range(4), default=2, metavar="N", help=summary)
    add("--top", type=count, metavar="N", help="list at most N words")
    _add_shared_options(parser)
    parser.examples("recieve --top 3", "cold --distance 1")


def run_similar(args: Namespace) -> int:
    return _suggest(args, "similar", "word", beside="distance", distance=args.distance)


def _add_shared_options(parser: Options) -> None:
    parser.add_argument("--skip", type=count, metavar="N", help="leave out the first N words")
    parser.add_argument(
        "--spelled", action="store_true", help="no effect: spellings are always shown"
    )
    parser.add_count("words")
    parser.add_lexicon_options()
    parser.add_json()
    add = parser.section("which words")
    add_lengths(add)
    add_tile_filters(add)
    add_word_filters(add)


def _suggest(args: Namespace, method: str, key: str, *, beside: str, **options: object) -> int:
    """Ask a method of the lexicon about the operand `key`."""
    lexicon = open_words(args, any_script=True, keep_weights=True, keep_spelling=True)
    query, labelled = getattr(lexicon, method), getattr(args, key) == "-"
    if isinstance(lexicon, Lexicon):
        options |= word_filters(args, lexicon)
    else:
        from dawg_solver.cli.keys import key_filters

        options |= key_filters(args, lexicon)

    def answer(text: str) -> bool:
        found = query(text, skip=args.skip, limit=args.top, **options)
        if args.counting:
            print_count(len(found), key=key, question=text, labelled=labelled, json=args.json)
        elif args.json:
            print_json(suggestions_record(key, text, found))
        else:
            show_suggestions(found, text if labelled else None, beside=beside)
        return bool(found)

    return answer_all([getattr(args, key)], answer, key=key, json=args.json)
