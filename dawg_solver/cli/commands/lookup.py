"""The commands that list the words of a rack or a prefix."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, print_count, print_counts, status
from dawg_solver.cli.options import count, open_words, positive
from dawg_solver.cli.selection import (
    add_listing_options,
    open_selection,
    selection_of,
    uses_weights,
)
from dawg_solver.cli.streams import complain, printable
from dawg_solver.cli.views.words import JsonWords, PipedWords, WordsView
from dawg_solver.errors import DawgSolverError
from dawg_solver.lexicon import Lexicon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Sequence
    from typing import Any

    from dawg_solver.cli.options import Options

_SHOWN = ("alphagrams", "hooks", "rank", "notes", "spelled", "skip", "bag_blanks")
_COUNTS = {"scored": "count_words", "anagrams": "count_anagrams", "bingos": "count_bingos"}
_ONE_BY_ONE = ("limit", "skip", "alphagrams", "through")  # options that `many` does not take
_FEW_RACKS = 16  # are answered sooner one by one


def list_words(
    args: Namespace,
    lexicon: Lexicon,
    query: Callable[..., Any],
    options: dict[str, Any],
    key: str = "rack",
    **play: object,
) -> int:
    """Ask `query` about the operand `key`, or for "-" about each line. Returns the exit status."""
    question, json = getattr(args, key), args.json
    labelled = question == "-"
    view = _view(args, lexicon, key, play, labelled=labelled)
    names = {"rack": lexicon.join_rack, "prefix": lexicon.tiles.normalize}
    name, show = names.get(key, str), view.show

    def answer(text: str) -> bool:
        found = query(text, **options)
        show(name(text), found)
        return bool(found)

    def answer_with_count(text: str) -> bool:
        count = lexicon.count_results(query, text, **options)
        return print_count(count, key=key, question=name(text), labelled=labelled, json=json)

    def count_together(lines: list[str]) -> set[bool] | None:
        racks = lines if json else list(filter(None, lines))
        if (counts := _count_many(lexicon, query, racks, options)) is None:
            return None
        print_counts(counts, key=key, questions=list(map(name, racks)), json=json)
        return {any(count for count, rack in zip(counts, racks, strict=True) if rack)}

    def answer_with_lines(rack: str) -> bool:
        """The core writes the lines of `words` itself."""
        label = printable(name(rack)) + "\t" if labelled else ""
        return sys.stdout.write(lexicon.score_lines(rack, label, **options)) > 0

    in_core = type(view) is PipedWords and view.is_bare and query == lexicon.scored
    chosen = answer_with_count if args.counting else answer_with_lines if in_core else answer
    together = count_together if args.counting else None
    return answer_all([question], chosen, key=key, json=json, together=together)


def _count_many(
    lexicon: Lexicon, query: Callable[..., Any], racks: list[str], options: dict[str, Any]
) -> Sequence[int] | None:
    """What `count_results` gives for each rack, or None if they must be asked one by one."""
    question = _COUNTS.get(query.__name__)
    if not question or len(racks) < _FEW_RACKS or not options.keys().isdisjoint(_ONE_BY_ONE):
        return None
    filters = {name: value for name, value in options.items() if name not in ("sort", "bag_blanks")}
    try:
        counts: Sequence[int] = getattr(lexicon.many(racks), question)(**filters)
    except DawgSolverError:
        return None  # each bad line is then reported in its place
    return counts


def _view(
    args: Namespace, lexicon: Lexicon, key: str, play: dict[str, object], *, labelled: bool
) -> WordsView:
    view: type[WordsView] = JsonWords if args.json else PipedWords
    if not args.json and sys.stdout.isatty():
        from dawg_solver.cli.views.words_screen import ScreenWords

        view = ScreenWords
    shown = {name: getattr(args, name) for name in _SHOWN}
    shown |= {"weights": uses_weights(args), "sort": args.sort}
    by_tile = getattr(args, "by_tile", False)
    return view(lexicon, key, play=play, labelled=labelled, by_tile=by_tile, **shown)


def _add_rack(parser: Options) -> None:
    parser.add_argument(
        "rack",
        metavar="RACK",
        help="tiles, with ?, . or _ for a blank and [aei] for one of several tiles; "
        "- reads one rack a line",
    )


def configure_words(parser: Options) -> None:
    _add_rack(parser)
    add_listing_options(parser, lengths=True)
    parser.examples('"retain?"', "quiz.. --min-length 5 --json", "- < racks.txt")


def run_words(args: Namespace) -> int:
    lexicon, options = open_selection(args)
    return list_words(args, lexicon, lexicon.scored, options)


configure_best = configure_words


def run_best(args: Namespace) -> int:
    lexicon, options = open_selection(args)
    return list_words(args, lexicon, lexicon.best, options)


def configure_anagram(parser: Options) -> None:
    _add_rack(parser)
    add_listing_options(parser)
    parser.examples("listen", '"retain?"', '"z[aeiou][aeiou]"')


def run_anagram(args: Namespace) -> int:
    lexicon, options = open_selection(args)
    return list_words(args, lexicon, lexicon.anagrams, options)


def configure_bingo(parser: Options) -> None:
    add = parser.add_argument
    _add_rack(parser)
    summary = "tiles in the word (default: as many as are given, and at least 7)"
    add("length", nargs="?", type=count, metavar="LENGTH", help=summary)
    add("--through", metavar="LETTERS", help="also use one of these board tiles")
    add("--by-tile", action="store_true", help="one line for each tile that is added to the rack")
    add_listing_options(parser)
    parser.examples("rotane 7", "ingesti --through nr", "satire --by-tile")


def run_bingo(args: Namespace) -> int:
    lexicon, options = open_selection(args)
    if args.through is not None:
        lexicon.tiles.split(args.through)  # a bad tile here is no fault of any one rack
        options["through"] = args.through
    query = lexicon.bingos_by_tile if args.by_tile else lexicon.bingos
    return list_words(args, lexicon, query, options, through=args.through)


def configure_prefix(parser: Options) -> None:
    parser.add_argument("prefix", metavar="TEXT", help="the first letters; - reads one a line")
    add_listing_options(parser, lengths=True)
    parser.examples("zeb", "un --sort weight --top 10", "re --length 7 --count")


def run_prefix(args: Namespace) -> int:
    lexicon = open_words(args, keep_weights=uses_weights(args))
    if not isinstance(lexicon, Lexicon):
        from dawg_solver.cli.keys import list_keys

        return list_keys(args, lexicon)
    return list_words(args, lexicon, lexicon.with_prefix, selection_of(args, lexicon), "prefix")


def configure_draw(parser: Options) -> None:
    add = parser.add_argument
    add("--count", type=positive, default=7, metavar="N", help="tiles a rack (default: 7)")
    add("--rounds", type=positive, default=1, metavar="N", help="racks, each from a full bag")
    add("--seed", type=int, metavar="N", help="draw the same racks every time")
    add("--all", action="store_true", help="list every word, not just the best")
    add_listing_options(parser, lengths=True, counting=False)
    parser.examples("--seed 1", "--tiles weekly --lexicon moby --rounds 10")


def run_draw(args: Namespace) -> int:
    import random

    lexicon, options = open_selection(args)
    tiles, view = lexicon.tiles, _view(args, lexicon, "rack", {}, labelled=True)
    query = lexicon.scored if args.all else lexicon.best
    source, found = random.Random(args.seed), False
    for _ in range(args.rounds):
        rack = tiles.join(tiles.draw(args.count, seed=source))
        words = query(rack, **options)
        view.show(rack, words)
        found |= bool(words)
        if not (words or args.json or sys.stdout.isatty() or lexicon.words(rack)):
            complain(f"{rack} makes no word")
    return status(found)
