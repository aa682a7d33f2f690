"""The options of every list of words, and the loop that asks a query and prints what it finds."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.options import count, load_with_progress, open_lexicon, refuse
from dawg_solver.cli.streams import complain, print_json, printable
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable
    from typing import Any

    from dawg_solver.cli.options import Options
    from dawg_solver.lexicon import Lexicon

_ORDERS = ("alpha", "length", "score", "probability", "weight")
_BOUNDS = {"min_length", "max_length"}
_LINES_A_WRITE = 1 << 16


def add_window_options(add: Callable[..., object], things: str) -> None:
    """Add --skip and --top, with a parser's or a section's `add_argument`."""
    add("--top", type=count, metavar="N", help=f"list at most N {things}")
    add("--skip", type=count, default=0, metavar="N", help=f"leave out the first N {things}")


def add_lengths(add: Callable[..., object]) -> None:
    add("--length", type=count, metavar="N", help="tiles in a word")
    add("--min-length", type=count, metavar="N", help="fewest tiles in a word")
    add("--max-length", type=count, metavar="N", help="most tiles in a word")


def add_word_filters(add: Callable[..., object]) -> None:
    """Add the options that `word_filters` reads."""
    add("--min-weight", type=_number, metavar="N", help="those that weigh at least this much")
    others = {"action": "append", "metavar": "LEXICON"}
    add("--in", dest="in_", **others, help="those that another lexicon has too")
    add("--not-in", **others, help="those that another lexicon lacks")


def word_filters(args: Namespace, lexicon: Lexicon) -> dict[str, Any]:
    """The keywords for those of --min-weight, --in and --not-in that were given."""
    options: dict[str, Any] = {} if args.min_weight is None else {"min_weight": args.min_weight}
    for keyword in ("in_", "not_in"):
        if named := getattr(args, keyword):
            options[keyword] = [_open_beside(name, lexicon, args.tiles) for name in named]
    return options


def _open_beside(name: str, lexicon: Lexicon, tiles: str | None) -> Lexicon:
    """A file that stores no tiles is read with the lexicon's, so that both spell a word alike."""
    from dawg_solver.lexicon import BUNDLED

    has_own_tiles = name in BUNDLED or name.lower().endswith(".dawg")
    return load_with_progress(name, tiles if has_own_tiles else lexicon.tiles, "auto")


def add_listing_options(parser: Options, *, lengths: bool = False, counting: bool = True) -> None:
    """Add the options that `Listing` reads."""
    if counting:
        parser.add_count("words or sets")
    parser.add_lexicon_options()
    parser.add_json()

    add = parser.section("which words")
    if lengths:
        add_lengths(add)
    add_word_filters(add)

    add = parser.section("in what order")
    summary = "alpha, or greatest first by length, score, probability or weight"
    add("--sort", choices=_ORDERS, metavar="ORDER", help=summary)
    summary = "blanks that a draw may use, for probability (default: 2)"
    add("--bag-blanks", type=count, default=2, metavar="N", help=summary)
    add("--alphagrams", action="store_true", help="one set of anagrams a line")
    add_window_options(add, "words or sets")

    add = parser.section("with each word")
    add("--hooks", action="store_true", help="the tiles that go before and after it")
    add("--rank", action="store_true", help="its place in the list, from 1")
    add("--notes", action="store_true", help="its stored note")
    add("--spelled", action="store_true", help="its stored spelling, in place of its tiles")


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = float("nan")
    if number != number:
        refuse("a number", text)
    return number


class Listing:
    """Opens the lexicons that the options name, and prints answers as they ask.

    `options` are the keywords for a query. `key` is the question's name in JSON.
    """

    def __init__(self, args: Namespace, key: str = "rack") -> None:
        _check_lengths(args)
        weighed = args.sort == "weight" or args.min_weight is not None
        self.lexicon = open_lexicon(args, keep_weights=weighed)
        self.options = _query_options(args) | word_filters(args, self.lexicon)
        if args.sort == "weight" and args.min_weight is None:
            self._mention_missing_weights()
        self._args, self._key = args, key
        self._on_terminal = sys.stdout.isatty()
        additions = args.alphagrams, args.hooks, args.rank, args.notes, args.spelled
        self._is_bare = not (args.json or self._on_terminal or any(additions))

    def _mention_missing_weights(self) -> None:
        if "weights" not in self.lexicon.columns:
            complain("the lexicon has no weights, so the words are in alphabet order")

    def run(
        self,
        question: str,
        query: Callable[..., Any],
        name: Callable[[str], str],
        play: Callable[[str], dict[str, Any]],
    ) -> int:
        """Answer one question, or each line of standard input for "-". Returns the exit status.

        `name` gives a question as it is printed, and `play` how its words are made.
        """
        options, labelled, key, json = self.options, question == "-", self._key, self._args.json

        def answer(text: str) -> bool:
            found = query(text, **options)
            if self._is_bare and type(found) is list:
                return _print_bare(found, printable(name(text)) + "\t" if labelled else "")
            return self.show(name(text), found, play(text), labelled=labelled)

        def answer_with_count(text: str) -> bool:
            count = self.lexicon.count_results(query, text, **options)
            return print_count(count, key=key, question=name(text), labelled=labelled, json=json)

        def answer_with_lines(rack: str) -> bool:
            label = printable(name(rack)) + "\t" if labelled else ""
            lines = self.lexicon._score_lines(rack, label, **options)
            return answer(rack) if lines is None else sys.stdout.write(lines) > 0

        chosen: Callable[[str], bool] = answer
        if self._args.counting:
            chosen = answer_with_count
        elif self._is_bare and query == self.lexicon.scored and {*options} <= _BOUNDS:
            chosen = answer_with_lines
        return answer_all([question], chosen, key=key, json=json)

    def show(self, question: str, found: Any, play: dict[str, Any], *, labelled: bool) -> bool:
        """Print what a query found, and say if that is anything. `labelled` names the question."""
        from dawg_solver.cli.views.answer import Answer
        from dawg_solver.cli.views.fields import json_records, piped_lines

        answer = Answer(self.lexicon, self._args, self._key, question, found, play)
        if self._args.json:
            print_json({self._key: question, "words": json_records(answer)})
        elif self._on_terminal:
            from dawg_solver.cli.views.screen import show_answer

            show_answer(answer, labelled=labelled)
        else:
            _print_bare(piped_lines(answer), printable(question) + "\t" if labelled else "")
        return bool(found)


def _check_lengths(args: Namespace) -> None:
    bounds = getattr(args, "min_length", None), getattr(args, "max_length", None)
    if bounds != (None, None) and args.length is not None:
        raise DawgSolverError("give either --length, or --min-length and --max-length")


def _query_options(args: Namespace) -> dict[str, Any]:
    """Only those that were given, since a query without keywords takes a quicker way."""
    names = ("length", "min_length", "max_length", "sort")
    options = {name: getattr(args, name, None) for name in names}
    options |= {"limit": args.top, "skip": args.skip or None, "alphagrams": args.alphagrams or None}
    if args.sort == "probability":
        options["bag_blanks"] = args.bag_blanks
    return {name: value for name, value in options.items() if value is not None}


def _print_bare(found: list[Any], label: str) -> bool:
    """Print lines or scored words, each after the label, and say whether there were any."""
    if len(found) > _LINES_A_WRITE:
        for start in range(0, len(found), _LINES_A_WRITE):
            _print_bare(found[start : start + _LINES_A_WRITE], label)
    elif not found:
        return False
    elif type(found[0]) is str:
        sys.stdout.write(label + f"\n{label}".join(found) + "\n")
    else:
        sys.stdout.write("".join([f"{label}{each.word}\t{each.score}\n" for each in found]))
    return True
