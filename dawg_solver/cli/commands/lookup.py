"""The commands that list the words of a rack or a prefix."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import Answer, status
from dawg_solver.cli.parser import count, positive
from dawg_solver.cli.streams import complain
from dawg_solver.cli.views.listing import Listing, add_listing_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

    from dawg_solver._core.search.searcher import ScoredWord
    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon
    from dawg_solver.tiles import TileSet


def _add_rack(parser: Parser) -> None:
    parser.add_argument(
        "rack", metavar="RACK", help="tiles, with ?, . or _ for a blank; - reads one rack a line"
    )


def add_lengths(parser: Parser) -> None:
    parser.add_argument("--min-length", type=count, metavar="N", help="fewest tiles in a word")
    parser.add_argument("--max-length", type=count, metavar="N", help="most tiles in a word")


def _rack_answer(tiles: TileSet, rack: str, words: list[str]) -> Answer:
    return Answer("rack", tiles.join(rack), words, [rack])


class _ScoredAnswer(Answer):
    """Words that came with their scores, which need not be worked out again."""

    def __init__(self, tiles: TileSet, rack: str, found: list[ScoredWord]) -> None:
        self._found = {word.word: word for word in found}
        super().__init__("rack", tiles.join(rack), list(self._found))

    def scored(self, lexicon: Lexicon) -> list[ScoredWord]:
        return [self._found[word] for word in self.words]


def _run_scored(args: Namespace, listing: Listing, find: Callable[..., list[ScoredWord]]) -> int:
    def ask(rack: str) -> Answer:
        found = find(rack, min_length=args.min_length, max_length=args.max_length)
        return _ScoredAnswer(listing.lexicon.tiles, rack, found)

    return listing.run(args.rack, ask)


def configure_words(parser: Parser) -> None:
    _add_rack(parser)
    add_lengths(parser)
    add_listing_options(parser)
    parser.examples('"retain?"', "quiz.. --min-length 5 --json", "- < racks.txt")


def run_words(args: Namespace) -> int:
    listing = Listing(args, scores=True)
    return _run_scored(args, listing, listing.lexicon.scored)


configure_best = configure_words


def run_best(args: Namespace) -> int:
    listing = Listing(args, scores=True)
    return _run_scored(args, listing, listing.lexicon.best)


def configure_anagram(parser: Parser) -> None:
    _add_rack(parser)
    add_listing_options(parser)
    parser.examples("listen", '"retain?"')


def run_anagram(args: Namespace) -> int:
    listing = Listing(args)
    lexicon = listing.lexicon
    return listing.run(
        args.rack, lambda rack: _rack_answer(lexicon.tiles, rack, lexicon.anagrams(rack))
    )


def configure_bingo(parser: Parser) -> None:
    _add_rack(parser)
    parser.add_argument(
        "length",
        nargs="?",
        type=count,
        metavar="LENGTH",
        help="tiles in the word (default: as many as are given, and at least 7)",
    )
    parser.add_argument("--through", metavar="LETTERS", help="also use one of these board tiles")
    add_listing_options(parser)
    parser.examples("rotane 7", "ingesti --through nr")


def run_bingo(args: Namespace) -> int:
    listing = Listing(args)
    tiles = listing.lexicon.tiles
    board = dict.fromkeys(tiles.split(args.through or ""))

    def ask(rack: str) -> Answer:
        words = listing.lexicon.bingos(rack, args.length, through=args.through)
        answer = _rack_answer(tiles, rack, words)
        if board and words:
            answer.racks = [(*tiles.split(rack), tile) for tile in board]
        return answer

    return listing.run(args.rack, ask)


def configure_prefix(parser: Parser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the first letters; - reads one a line")
    add_listing_options(parser)
    parser.examples("zeb")


def run_prefix(args: Namespace) -> int:
    listing = Listing(args)

    def ask(text: str) -> Answer:
        words = listing.lexicon.with_prefix(text)
        return Answer("prefix", listing.lexicon.tiles.normalize(text), words)

    return listing.run(args.text, ask, key="prefix")


def configure_draw(parser: Parser) -> None:
    add = parser.add_argument
    add("--count", type=positive, default=7, metavar="N", help="tiles a rack (default: 7)")
    add("--rounds", type=positive, default=1, metavar="N", help="racks, each from a full bag")
    add("--seed", type=int, metavar="N", help="draw the same racks every time")
    add("--all", action="store_true", help="list every word, not just the best")
    add_listing_options(parser)
    parser.examples("--seed 1", "--tiles weekly --lexicon moby --rounds 10")


def run_draw(args: Namespace) -> int:
    import random

    listing = Listing(args, scores=True)
    tiles = listing.lexicon.tiles
    find = listing.lexicon.scored if args.all else listing.lexicon.best
    source, found = random.Random(args.seed), False
    for _ in range(args.rounds):
        rack = tiles.join(tiles.draw(args.count, seed=source))
        words = find(rack)
        found |= listing.show(_ScoredAnswer(tiles, rack, words), labelled=True)
        if not (words or args.json or sys.stdout.isatty()):
            complain(f"{rack} makes no word")
    return status(found)
