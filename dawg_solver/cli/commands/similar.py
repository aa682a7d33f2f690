"""The `similar` command."""

from __future__ import annotations

from dawg_solver.cli.answers import answer_all
from dawg_solver.cli.choices import add_word_filters, word_filters
from dawg_solver.cli.options import count, open_lexicon
from dawg_solver.cli.views.suggestions import show_suggestions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver.cli.parser import Parser


def configure_similar(parser: Parser) -> None:
    add = parser.add_argument
    add("word", metavar="WORD", help="as it was typed; - reads one a line")
    add(
        "--distance",
        type=count,
        choices=range(4),
        default=2,
        metavar="N",
        help="the most tiles inserted, dropped, replaced or swapped, from 0 to 3 (default: 2)",
    )
    add("--top", type=count, metavar="N", help="list at most N words")
    add_word_filters(add)
    add("--spelled", action="store_true", help="no effect: spellings are always shown")
    parser.add_count("words")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("recieve --top 3", "cold --distance 1")


def run_similar(args: Namespace) -> int:
    lexicon = open_lexicon(args, keep_weights=True, keep_spelling=True)
    filters = word_filters(args, lexicon)

    def answer(word: str) -> bool:
        found = lexicon.similar(word, distance=args.distance, limit=args.top, **filters)
        return show_suggestions(found, args, "word", word, beside="distance")

    return answer_all([args.word], answer, key="word", json=args.json)
