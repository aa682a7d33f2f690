"""The options that filter, sort and cut a list of words, and the keywords that they stand for."""

from __future__ import annotations

from dawg_solver.cli.options import count, load_with_progress, open_lexicon, refuse
from dawg_solver.cli.streams import complain
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable
    from typing import Any

    from dawg_solver.cli.options import Options
    from dawg_solver.lexicon import Lexicon

_ORDERS = ("alpha", "length", "score", "probability", "weight")


def add_listing_options(parser: Options, *, lengths: bool = False, counting: bool = True) -> None:
    """Add the options that `lookup.list_words` reads."""
    if counting:
        parser.add_count("words or sets")
    parser.add_lexicon_options()
    parser.add_json()

    add = parser.section("which words")
    if lengths:
        add("--length", type=count, metavar="N", help="tiles in a word")
        add("--min-length", type=count, metavar="N", help="fewest tiles in a word")
        add("--max-length", type=count, metavar="N", help="most tiles in a word")
    add_word_filters(add)

    add = parser.section("in what order")
    add_order_options(add)
    add("--alphagrams", action="store_true", help="one set of anagrams a line")
    add_window_options(add, "words or sets")

    add = parser.section("with each word")
    add("--hooks", action="store_true", help="the tiles that go before and after it")
    add("--rank", action="store_true", help="its place in the list, from 1")
    add("--notes", action="store_true", help="its stored note")
    add_spelled(add)


def add_word_filters(add: Callable[..., object]) -> None:
    """Add the options that `word_filters` reads, with a parser's or a section's `add_argument`."""
    add("--min-weight", type=_number, metavar="N", help="words that weigh at least this much")
    others = {"action": "append", "metavar": "LEXICON"}
    add("--in", dest="in_", **others, help="words that another lexicon has too")
    add("--not-in", **others, help="words that another lexicon lacks")


def add_order_options(add: Callable[..., object]) -> None:
    summary = "alpha, or greatest first by length, score, probability or weight"
    add("--sort", choices=_ORDERS, metavar="ORDER", help=summary)
    summary = "blanks that a draw may use, for probability (default: 2)"
    add("--bag-blanks", type=count, default=2, metavar="N", help=summary)


def add_window_options(add: Callable[..., object], things: str) -> None:
    add("--top", type=count, metavar="N", help=f"list at most N {things}")
    add("--skip", type=count, default=0, metavar="N", help=f"leave out the first N {things}")


def add_spelled(add: Callable[..., object]) -> None:
    add("--spelled", action="store_true", help="a word's stored spelling, in place of its tiles")


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = float("nan")
    if number != number:
        refuse("a number", text)
    return number


def open_selection(args: Namespace) -> tuple[Lexicon, dict[str, Any]]:
    """The lexicon of a command that sorts and cuts its words, and the keywords for its query."""
    options = _order_and_window(args)
    lexicon = open_lexicon(args, keep_weights=args.sort == "weight" or args.min_weight is not None)
    if args.sort == "weight" and args.min_weight is None and "weights" not in lexicon.columns:
        complain("the lexicon has no weights, so the words are in alphabet order")
    return lexicon, options | word_filters(args, lexicon)


def _order_and_window(args: Namespace) -> dict[str, Any]:
    """Only the options that were given, since a query without keywords takes a quicker way."""
    names = ("length", "min_length", "max_length", "sort", "alphagrams")
    options = {name: getattr(args, name, None) for name in names}
    options |= {"limit": args.top, "skip": args.skip or None}
    if args.sort == "probability":
        options["bag_blanks"] = args.bag_blanks
    given = {k: value for k, value in options.items() if value is not None and value is not False}
    if "length" in given and ("min_length" in given or "max_length" in given):
        raise DawgSolverError("give either --length, or --min-length and --max-length")
    return given


def word_filters(args: Namespace, lexicon: Lexicon) -> dict[str, Any]:
    """The keywords for those of --min-weight, --in and --not-in that were given."""
    options: dict[str, Any] = {} if args.min_weight is None else {"min_weight": args.min_weight}
    for keyword in ("in_", "not_in"):
        if named := getattr(args, keyword):
            options[keyword] = [_open_beside(name, lexicon, args.tiles) for name in named]
    return options


def _open_beside(name: str, lexicon: Lexicon, tiles: str | None) -> Lexicon:
    """A file that stores no tiles is read as the lexicon's were, so that both file a word alike."""
    from dawg_solver.lexicon import BUNDLED

    has_own_tiles = name in BUNDLED or name.lower().endswith(".dawg")
    return load_with_progress(
        name,
        tiles if has_own_tiles else lexicon.tiles,
        "auto",
        keep_spelling="spellings" in lexicon.columns,
    )
