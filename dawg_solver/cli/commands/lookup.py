"""The commands that list the words of a rack or a prefix."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import status
from dawg_solver.cli.choices import add_listing_options
from dawg_solver.cli.options import count, positive
from dawg_solver.cli.streams import complain
from dawg_solver.cli.views.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

    from dawg_solver.cli.options import Options


def _add_rack(parser: Options) -> None:
    parser.add_argument(
        "rack",
        metavar="RACK",
        help="tiles, with ?, . or _ for a blank and [aei] for one of several tiles; "
        "- reads one rack a line",
    )


def _run_racks(listing: Listing, rack: str, query: Callable[..., object], **play: object) -> int:
    return listing.run(rack, query, listing.lexicon.join_rack, lambda text: {"rack": text, **play})


def configure_words(parser: Options) -> None:
    _add_rack(parser)
    add_listing_options(parser, lengths=True)
    parser.examples('"retain?"', "quiz.. --min-length 5 --json", "- < racks.txt")


def run_words(args: Namespace) -> int:
    listing = Listing(args)
    return _run_racks(listing, args.rack, listing.lexicon.scored)


configure_best = configure_words


def run_best(args: Namespace) -> int:
    listing = Listing(args)
    return _run_racks(listing, args.rack, listing.lexicon.best)


def configure_anagram(parser: Options) -> None:
    _add_rack(parser)
    add_listing_options(parser)
    parser.examples("listen", '"retain?"', '"z[aeiou][aeiou]"')


def run_anagram(args: Namespace) -> int:
    listing = Listing(args)
    return _run_racks(listing, args.rack, listing.lexicon.anagrams)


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
    listing = Listing(args)
    if args.through is not None:
        listing.lexicon.tiles.split(args.through)  # a bad tile here is no fault of any one rack
        listing.options["through"] = args.through
    query = listing.lexicon.bingos_by_tile if args.by_tile else listing.lexicon.bingos
    return _run_racks(listing, args.rack, query, through=args.through)


def configure_prefix(parser: Options) -> None:
    parser.add_argument("text", metavar="TEXT", help="the first letters; - reads one a line")
    add_listing_options(parser, lengths=True)
    parser.examples("zeb", "un --sort weight --top 10", "re --length 7 --count")


def run_prefix(args: Namespace) -> int:
    listing = Listing(args, "prefix")
    lexicon = listing.lexicon
    return listing.run(args.text, lexicon.with_prefix, lexicon.tiles.normalize, lambda _: {})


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

    listing = Listing(args)
    tiles = listing.lexicon.tiles
    query = listing.lexicon.scored if args.all else listing.lexicon.best
    source, found = random.Random(args.seed), False
    for _ in range(args.rounds):
        rack = tiles.join(tiles.draw(args.count, seed=source))
        words = query(rack, **listing.options)
        found |= listing.show(rack, words, {"rack": rack}, labelled=True)
        if not (words or args.json or sys.stdout.isatty() or listing.lexicon.words(rack)):
            complain(f"{rack} makes no word")
    return status(found)
