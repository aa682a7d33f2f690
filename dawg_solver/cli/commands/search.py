"""The `search`, `hooks` and `phrases` commands."""

from __future__ import annotations

import sys
import time
from collections import Counter
from itertools import chain, islice

from dawg_solver._core.search.searcher import ScoredWord
from dawg_solver.cli.answers import Answer, answer_all, status
from dawg_solver.cli.commands.lookup import add_lengths
from dawg_solver.cli.parser import count, open_lexicon
from dawg_solver.cli.streams import print_json
from dawg_solver.cli.views.listing import (
    Listing,
    add_listing_options,
    add_window_options,
    hooks_line,
    one_line,
    window,
)
from dawg_solver.errors import DawgSolverError
from dawg_solver.tiles import BLANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator

    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon
    from dawg_solver.tiles import TileSet

_FILTERS = ("rack", "contains", "without", "only", "min_length", "max_length")
_EAGER_LINES = 1000  # phrases that are flushed one by one
_FLUSH_SECONDS = 0.05  # how often the rest are


class _BoardAnswer(Answer):
    """The words that a rack with blanks makes through the tiles that a pattern spells out."""

    def __init__(self, lexicon: Lexicon, pattern: str, words: list[str], rack: str) -> None:
        super().__init__("pattern", pattern, words)
        self._held = Counter(lexicon.tiles.split(rack))
        places = lexicon._get_matcher().board_places(pattern, words)
        self._places = dict(zip(words, places, strict=True))

    def board_places(self, word: str) -> list[int]:
        return self._places[word]

    def scored(self, lexicon: Lexicon) -> list[ScoredWord]:
        return [self._scored(lexicon.tiles, word) for word in self.words]

    def _scored(self, tiles: TileSet, word: str) -> ScoredWord:
        held, blanks = self._held.copy(), []
        for place, tile in enumerate(tiles.split(word)):
            if place not in self._places[word]:
                held[tile] -= 1
                if held[tile] < 0:
                    blanks.append(tile)
        return ScoredWord(word, tiles.score(word) - tiles.score(blanks), blanks)


def configure_search(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "pattern",
        nargs="?",
        metavar="PATTERN",
        help="tiles, with ? . or _ for one tile, * for any run, @ for a vowel, # for a consonant, "
        "and classes such as [aei], [^aei] and [l-p]; - reads one pattern a line",
    )
    add("--rack", metavar="RACK", help="supplies every tile that the pattern does not spell out")
    add("--contains", metavar="LETTERS", help="tiles that a word must hold, repeats counted")
    add("--without", metavar="LETTERS", help="tiles that it must not hold")
    add("--only", metavar="LETTERS", help="the tiles that it may hold, any number of times")
    add("--length", type=count, metavar="N", help="tiles in a word")
    add_lengths(parser)
    add_listing_options(parser)
    parser.examples(
        '"c?t*"',
        '"??e?" --rack "azm?"',
        "--contains q --without u",
        "--length 7 --alphagrams --sort probability --top 100",
    )


def run_search(args: Namespace) -> int:
    if args.length is not None:
        if (args.min_length, args.max_length) != (None, None):
            raise DawgSolverError("give either --length, or --min-length and --max-length")
        args.min_length = args.max_length = args.length
    filters = {name: getattr(args, name) for name in _FILTERS if getattr(args, name) is not None}
    if args.pattern is None and not filters:
        raise DawgSolverError('give a pattern or a filter; the pattern "*" lists every word')
    listing = Listing(args)
    lexicon = listing.lexicon
    limit = None if args.alphagrams or args.sort not in (None, "alpha") else window(args).stop

    def ask(pattern: str) -> Answer:
        words = lexicon.search(pattern, limit=limit, **filters)
        if args.rack is None or BLANK not in lexicon.tiles.split(args.rack):
            return Answer("pattern", pattern, words)
        return _BoardAnswer(lexicon, pattern, words, args.rack)

    return listing.run("*" if args.pattern is None else args.pattern, ask, key="pattern")


def configure_hooks(parser: Parser) -> None:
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
    front, back = lexicon.hooks(word)
    word = lexicon.tiles.normalize(word)
    if json:
        print_json({"word": word, "valid": word in lexicon, "front": front, "back": back})
    elif sys.stdout.isatty():
        from dawg_solver.cli.views.terminal import show_hooks

        show_hooks(lexicon, word)
    else:
        print(hooks_line(lexicon, word))
    return bool(front or back)


def configure_phrases(parser: Parser) -> None:
    add = parser.add_argument
    add("text", nargs="+", metavar="TEXT", help="the letters to use; - reads one text a line")
    add("--max-words", type=count, metavar="N", help="most words in a phrase")
    add("--min-length", type=count, metavar="N", help="fewest tiles in a word")
    for name, verb in {"--include": "hold", "--exclude": "leave out"}.items():
        add(name, action="append", default=[], metavar="WORDS", help=f"words to {verb}, as a,b")
    add_window_options(parser, "phrases")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("dormitory", '"Clint Eastwood" --max-words 3 --include west')


def run_phrases(args: Namespace) -> int:
    lexicon = open_lexicon(args)

    def find(text: str) -> Iterator[tuple[str, ...]]:
        phrases = lexicon.phrases(
            text,
            max_words=args.max_words,
            min_length=args.min_length,
            include=",".join(args.include),
            exclude=",".join(args.exclude),
        )
        return islice(phrases, args.skip, window(args).stop)

    def answer_line(text: str) -> bool:
        if not args.json:
            return _print_phrases(find(text), f"{one_line(text)}\t", json=False)
        phrases = list(find(text))
        print_json({"text": text, "phrases": phrases})
        return bool(phrases)

    if args.text == ["-"]:
        return answer_all(args.text, answer_line, key="text", json=args.json)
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
        sys.stdout.write(f"{label}{' '.join(phrase)}\n")
        if number < _EAGER_LINES or time.monotonic() > due:
            sys.stdout.flush()
            due = time.monotonic() + _FLUSH_SECONDS
    return bool(first)
