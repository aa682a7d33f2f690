"""The `complete` command."""

from __future__ import annotations

from dawg_solver.cli.answers import answer_all
from dawg_solver.cli.choices import add_word_filters, word_filters
from dawg_solver.cli.options import count, open_lexicon
from dawg_solver.cli.views.suggestions import show_suggestions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver.cli.parser import Parser


def configure_complete(parser: Parser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the start of a word; - reads one a line")
    add("--top", type=count, default=10, metavar="N", help="list at most N words (default: 10)")
    add_word_filters(add)
    add("--spelled", action="store_true", help="no effect: spellings are always shown")
    parser.add_count("words")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("zeb", "par --top 3 --lexicon places.csv")


def run_complete(args: Namespace) -> int:
    lexicon = open_lexicon(args, keep_weights=True, keep_spelling=True)
    filters = word_filters(args, lexicon)

    def answer(text: str) -> bool:
        found = lexicon.complete(text, limit=args.top, **filters)
        return show_suggestions(found, args, "text", text, beside="weight")

    return answer_all([args.text], answer, key="text", json=args.json)
