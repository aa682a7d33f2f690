"""The `diff` command."""

import heapq
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from dawg_solver.cli.options import LEXICON_HELP, load_with_progress
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, NOTHING, json_line
from dawg_solver.formats.wordlist.writing import utf8_blocks
from dawg_solver.lexicon import Lexicon


def configure_diff(parser: Parser) -> None:
    parser.add_argument("old", metavar="A", help=LEXICON_HELP)
    parser.add_argument("new", metavar="B", help="likewise; words only here print as +WORD")
    parser.add_tiles()
    parser.add_count("changes")
    parser.add_json()
    parser.examples("club-2024.dawg club-2025.txt")


def run_diff(args: Namespace) -> int:
    old, new = (load_with_progress(name, args.tiles, "never") for name in (args.old, args.new))
    alphabet = dict.fromkeys(old.tiles.alphabet + new.tiles.alphabet)
    ranks = {tile: rank for rank, tile in enumerate(alphabet)}
    changes = heapq.merge(_only_in(old, new, "-", ranks), _only_in(new, old, "+", ranks))
    if args.counting:
        signs = Counter(sign for _, sign, _ in changes)
        record = {"count": signs.total(), "added": signs["+"], "removed": signs["-"]}
        print(json_line(record) if args.json else signs.total())
        return FOUND if signs else NOTHING
    status = NOTHING
    for block in utf8_blocks(_change(sign, word, args.json) for _, sign, word in changes):
        sys.stdout.buffer.write(block)
        status = FOUND
    if status == NOTHING and sys.stdout.isatty():
        print("the same words")
    return status


def _only_in(
    lexicon: Lexicon, other: Lexicon, sign: str, ranks: dict[str, int]
) -> Iterator[tuple[list[int], str, str]]:
    """Yield the words that `other` lacks as they are spelled, each after its sort key."""
    same_spelling = lexicon.tiles == other.tiles
    for word in lexicon:
        if word not in other or not (same_spelling or other.tiles.normalize(word) == word):
            yield [ranks[tile] for tile in lexicon.tiles.split(word)], sign, word


def _change(sign: str, word: str, as_json: bool) -> str:
    if as_json:
        return json_line({"word": word, "change": "added" if sign == "+" else "removed"})
    return sign + word
