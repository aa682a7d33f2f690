"""The options that filter, sort and cut a list of words, and the keywords that they stand for."""

from __future__ import annotations

from dawg_solver.cli.options import count, load_with_progress, open_lexicon, refuse
from dawg_solver.cli.streams import complain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable
    from typing import Any

    from dawg_solver.cli.options import Options
    from dawg_solver.lexicon import Lexicon

_ORDERS = ("alpha", "length", "score", "probability", "weight")
_LENGTHS = ("length", "min_length", "max_length")
_TILES = ("contains", "without", "only")
FILTERS = (*_LENGTHS, *_TILES, "min_weight", "max_weight", "in_", "not_in")


def add_listing_options(parser: Options, *, lengths: bool = False, counting: bool = True) -> None:
    """Add the options that `lookup.list_words` reads."""
    if counting:
        parser.add_count("words or sets")
    parser.add_lexicon_options()
    parser.add_json()

    add = parser.section("which words")
    if lengths:
        add_lengths(add)
    add_tile_filters(add)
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


def add_lengths(add: Callable[..., object], unit: str = "tiles") -> None:
    add("--length", type=count, metavar="N", help=f"{unit} in a word")
    add("--min-length", type=count, metavar="N", help=f"fewest {unit} in a word")
    add("--max-length", type=count, metavar="N", help=f"most {unit} in a word")


def add_tile_filters(add: Callable[..., object]) -> None:
    add("--contains", metavar="LETTERS", help="tiles that a word must hold, repeats counted")
    add("--without", metavar="LETTERS", help="tiles that it must not hold")
    add("--only", metavar="LETTERS", help="the tiles that it may hold, any number of times")


def add_word_filters(add: Callable[..., object]) -> None:
    """Add the filters by weight and by other lexicons, with a parser's `add_argument`."""
    add("--min-weight", type=_number, metavar="N", help="words that weigh at least this much")
    add("--max-weight", type=_number, metavar="N", help="words that weigh no more, or nothing")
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
    lexicon = open_lexicon(args, keep_weights=uses_weights(args))
    return lexicon, selection_of(args, lexicon)


def selection_of(args: Namespace, lexicon: Lexicon) -> dict[str, Any]:
    options = word_filters(args, lexicon) | _given(args, "sort")
    options |= {name: value for name, value in _given(args, "alphagrams", "skip").items() if value}
    if args.sort == "probability":
        options["bag_blanks"] = args.bag_blanks
    if args.top is not None:
        options["limit"] = args.top
    if args.sort == "weight" and "weights" not in lexicon.columns:
        complain("the lexicon has no weights, so the words are in alphabet order")
    return options


def uses_weights(args: Namespace) -> bool:
    return getattr(args, "sort", None) == "weight" or bool(_given(args, "min_weight", "max_weight"))


def _given(args: Namespace, *names: str) -> dict[str, Any]:
    options = {name: getattr(args, name, None) for name in names}
    return {name: value for name, value in options.items() if value is not None}


def word_filters(args: Namespace, lexicon: Lexicon) -> dict[str, Any]:
    """The keywords for the filters that were given. A bad one is no fault of any one question."""
    options = _given(args, *FILTERS)
    for keyword in ("in_", "not_in"):
        if named := getattr(args, keyword):
            import warnings

            with warnings.catch_warnings():  # a filter misses no word that cannot be spelled
                warnings.filterwarnings("ignore", "left out .* tiles cannot spell")
                options[keyword] = [open_beside(name, lexicon, args.tiles) for name in named]
    lexicon.choose((), **options)
    return options


def open_beside(name: str, lexicon: Lexicon, tiles: str | None, **keep: bool) -> Lexicon:
    """A file that stores no tiles is read as the lexicon's were, so that both file a word alike."""
    from dawg_solver.lexicon import BUNDLED

    has_own_tiles = name in BUNDLED or name.lower().endswith(".dawg")
    return load_with_progress(
        name,
        tiles if has_own_tiles else lexicon.tiles,
        "auto",
        keep_spelling="spellings" in lexicon.columns,
        **keep,
    )
