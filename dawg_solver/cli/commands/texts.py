"""The `find` and `split` commands."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, status
from dawg_solver.cli.options import open_words
from dawg_solver.cli.streams import json_line, print_json, print_lines, printable
from dawg_solver.files.text import TextReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from dawg_solver import Match
    from dawg_solver.cli.options import Options


def configure_find(parser: Options) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="a text (default: standard input)")
    add("--whole-words", action="store_true", help="only words with no letter or digit beside them")
    add("--longest", action="store_true", help="the longest word at each place, none overlapping")
    add("--encoding", metavar="NAME", help="the text's encoding, such as cp1250 (default: guess)")
    parser.add_count("matches")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("story.txt --whole-words", "reviews.txt --longest --lexicon shop.dawg")


def run_find(args: Namespace) -> int:
    scanner, total = open_words(args, any_script=True, keep_spelling=True).scanner, 0
    source = sys.stdin.buffer if args.file == "-" else args.file
    with TextReader(source, encoding=args.encoding, limit=None) as text:
        options = {"whole_words": args.whole_words, "longest": args.longest}
        for found in scanner.find_in_pieces(text.as_given(), **options):
            total += len(found)
            if found and not args.counting:
                print_lines(_match_lines(found, json=args.json))
    if args.counting:
        print(json_line({"count": total}) if args.json else total)
    return status(total > 0)


def _match_lines(found: list[Match], *, json: bool) -> list[str]:
    show = json_line if json else printable
    shown = {word: show(word) for word in {match.word for match in found}}
    if json:
        return [f'{{"start": {m.start}, "end": {m.end}, "word": {shown[m.word]}}}' for m in found]
    return [f"{m.start}\t{m.end}\t{shown[m.word]}" for m in found]


def configure_split(parser: Options) -> None:
    parser.add_argument("text", metavar="TEXT", help="words run together; - reads one text a line")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("thisisatest", "- --lexicon chinese.txt < sentences.txt")


def run_split(args: Namespace) -> int:
    words = open_words(args, any_script=True, keep_weights=True, keep_spelling=True)

    def answer(text: str) -> bool:
        pieces = words.segment(text)
        if args.json:
            print_json({"text": text, "pieces": pieces})
        else:
            print(printable(" ".join([piece for piece in pieces if not piece.isspace()])))
        return any(piece in words for piece in pieces)

    return answer_all([args.text], answer, key="text", json=args.json)
