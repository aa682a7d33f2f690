"""The `search` and `hooks` commands."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all
from dawg_solver.cli.commands.lookup import list_words
from dawg_solver.cli.options import open_lexicon, refuse
from dawg_solver.cli.selection import FILTERS, add_listing_options, open_selection
from dawg_solver.cli.streams import print_json, printable
from dawg_solver.cli.views.words import hooks_lines, hooks_record
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver.cli.options import Options
    from dawg_solver.lexicon import Lexicon

_OWN_FILTERS = ("rack", "vowels", "clues", "shape")


def configure_search(parser: Options) -> None:
    parser.add_argument(
        "pattern",
        nargs="?",
        metavar="PATTERN",
        help="tiles, with ? . or _ for one tile, * for any run, @ for a vowel, # for a consonant, "
        "and classes such as [aei], [^aei] and [l-p]; - reads one pattern a line",
    )
    add = parser.section("which tiles")
    add("--rack", metavar="RACK", help="supplies every tile that the pattern does not spell out")
    add("--shape", help="equal signs are equal tiles and others differ, as in ABBCA")
    add("--vowels", type=_count_range, metavar="N[-M]", help="how many vowels it holds")
    summary = "a Wordle guess and its colours: g in place, y elsewhere, b no more; repeatable"
    add("--clue", dest="clues", action="append", metavar="WORD:COLOURS", help=summary)
    add_listing_options(parser, lengths=True)
    parser.examples(
        '"c?t??" --sort weight --top 10',
        '"??e?" --rack "azm?"',
        "--contains q --without u",
        "--shape ABBCA",
        "--clue crane:byybg --clue large:byybg",
        "--length 7 --alphagrams --sort probability --top 100",
    )


def _count_range(text: str) -> tuple[int, int]:
    least, _, most = (text if "-" in text else f"{text}-{text}").partition("-")
    if not all(end.isascii() and end.isdecimal() and len(end) < 19 for end in (least, most)):
        refuse("a whole number or a range, such as 2 or 2-4", text)
    if int(least) > int(most):
        refuse("the smaller number first", text)
    return int(least), int(most)


def run_search(args: Namespace) -> int:
    if all(getattr(args, name) is None for name in ("pattern", *_OWN_FILTERS, *FILTERS)):
        raise DawgSolverError('give a pattern or a filter; the pattern "*" lists every word')
    lexicon, options = open_selection(args)
    options |= {name: getattr(args, name) for name in _OWN_FILTERS}
    if args.clues:
        from dawg_solver._core.search.clues import split_clue

        options["clues"] = list(map(split_clue, ",".join(args.clues).split(",")))
    args.pattern = "*" if args.pattern is None else args.pattern
    return list_words(args, lexicon, lexicon.search, options, "pattern", rack=args.rack)


def configure_hooks(parser: Options) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="- reads one word a line")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("care", "qi za --json")


def run_hooks(args: Namespace) -> int:
    lexicon = open_lexicon(args)
    return answer_all(
        args.words, lambda word: _show_hooks(lexicon, word, args.json), key="word", json=args.json
    )


def _show_hooks(lexicon: Lexicon, word: str, json: bool) -> bool:
    if json:
        print_json(record := hooks_record(lexicon, word))
        return bool(record["front"] or record["back"])
    hooks, word = lexicon.hooks(word), lexicon.tiles.normalize(word)
    if sys.stdout.isatty():
        from dawg_solver.cli.views.words_screen import show_hooks

        show_hooks(lexicon, word)
    else:
        print(*hooks_lines(lexicon.tiles, [hooks], [printable(word)]))
    return any(hooks)
