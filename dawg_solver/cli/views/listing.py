"""Prints lists of words: as lines for a pipe, as JSON, or in columns for a terminal."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all
from dawg_solver.cli.parser import count, open_lexicon
from dawg_solver.cli.streams import print_json, print_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

    from dawg_solver.cli.answers import Answer
    from dawg_solver.cli.parser import Parser
    from dawg_solver.lexicon import Lexicon


def add_window_options(parser: Parser, things: str) -> None:
    """Add --skip and --top, which `window` reads."""
    add = parser.add_argument
    add("--skip", type=count, default=0, metavar="N", help=f"leave out the first N {things}")
    add("--top", type=count, metavar="N", help=f"list at most N {things}")


def window(args: Namespace) -> slice:
    return slice(args.skip, None if args.top is None else args.skip + args.top)


def add_listing_options(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--sort",
        choices=("alpha", "length", "score", "probability"),
        metavar="ORDER",
        help="alpha, or greatest first by length, score or probability",
    )
    add(
        "--bag-blanks",
        type=count,
        default=2,
        metavar="N",
        help="blanks that a draw may use, for probability (default: 2)",
    )
    add_window_options(parser, "words or sets")
    add("--alphagrams", action="store_true", help="list one set of anagrams a line")
    add("--hooks", action="store_true", help="show the tiles that go before and after each word")
    add("--notes", action="store_true", help="show each word's stored note")
    parser.add_lexicon_options()
    parser.add_json()


class Listing:
    """Opens the lexicon that the options name, and prints answers as they ask."""

    def __init__(self, args: Namespace, *, scores: bool = False) -> None:
        self.lexicon = open_lexicon(args)
        self._args, self._scores = args, scores
        self._on_terminal = sys.stdout.isatty() and not args.json

    def run(self, question: str, ask: Callable[[str], Answer], key: str = "rack") -> int:
        """Answer one question, or each line of standard input for "-". Returns the exit status."""

        def answer(text: str) -> bool:
            return self.show(ask(text), labelled=question == "-")

        return answer_all([question], answer, key=key, json=self._args.json)

    def show(self, answer: Answer, *, labelled: bool = False) -> bool:
        """Print an answer, and say whether it had words. `labelled` puts the question on each."""
        had_words = bool(answer.words)
        self._arrange(answer)
        if self._args.json:
            print_json({answer.key: answer.question, "words": self._records(answer)})
        elif self._on_terminal:
            from dawg_solver.cli.views.terminal import show_answer, show_question

            if labelled and answer.key != "rack":  # a rack is always shown
                show_question(answer.question)
            show_answer(answer, self.lexicon, self._args, self._scores, had_words)
        else:
            print_lines(self._lines(answer, f"{one_line(answer.question)}\t" if labelled else ""))
        return bool(answer.words)

    def _arrange(self, answer: Answer) -> None:
        """Sort and cut an answer as the options ask."""
        args = self._args
        if not (args.sort or args.alphagrams):
            answer.words = answer.words[window(args)]
            return
        from dawg_solver.tiles.ordering import anagram_sets, sort_words

        tiles, order = self.lexicon.tiles, args.sort or ("score" if self._scores else "alpha")
        scores = None  # a rack's blanks score nothing, so face value would not do
        if order == "score":
            scores = {word.word: word.score for word in answer.scored(self.lexicon)}
        if args.alphagrams:
            sets = anagram_sets(tiles, answer.words, order, args.bag_blanks, scores)[window(args)]
            answer.words = [word for alike in sets for word in alike]
            answer.set_sizes = list(map(len, sets))
        else:
            words = sort_words(tiles, answer.words, order, args.bag_blanks, scores)
            answer.words = words[window(args)]

    def _lines(self, answer: Answer, label: str) -> list[str]:
        args, lines = self._args, answer.words
        if args.hooks:
            lines = [hooks_line(self.lexicon, word) for word in lines]
        if self._scores and (args.hooks or args.notes or not args.alphagrams):
            scored = answer.scored(self.lexicon)
            lines = [f"{line}\t{word.score}" for line, word in zip(lines, scored, strict=True)]
        if args.notes:
            notes = (one_line(self.lexicon.note(word)) for word in answer.words)
            lines = [f"{line}\t{note}" for line, note in zip(lines, notes, strict=True)]
        if args.alphagrams:
            lines = self._set_lines(answer, lines)
        return [label + line for line in lines] if label else lines

    def _set_lines(self, answer: Answer, lines: list[str]) -> list[str]:
        """Join the lines of each set. Bare words share one field, and one score."""
        alphagram, sets = self.lexicon.tiles.alphagram, answer.in_sets(lines)
        if self._args.hooks or self._args.notes:
            return ["\t".join([alphagram(first), *alike]) for first, alike in sets]
        ends = {w.word: f"\t{w.score}" for w in answer.scored(self.lexicon)} if self._scores else {}
        return [
            f"{alphagram(first)}\t{' '.join(alike)}{ends.get(first, '')}" for first, alike in sets
        ]

    def _records(self, answer: Answer) -> list[dict[str, object]]:
        args, tiles = self._args, self.lexicon.tiles
        records: list[dict[str, object]] = []
        for word in answer.scored(self.lexicon):
            record = {"word": word.word, "score": word.score, "blanks": word.blanks}
            if args.alphagrams:
                record["alphagram"] = tiles.alphagram(word.word)
            if args.sort == "probability":
                record["combinations"] = tiles.combinations(word.word, blanks=args.bag_blanks)
            if args.hooks:
                record["front"], record["back"] = self.lexicon.hooks(word.word)
            if args.notes:
                record["note"] = self.lexicon.note(word.word)
            records.append(record)
        return records


def hooks_line(lexicon: Lexicon, word: str) -> str:
    front, back = map(lexicon.tiles.join, lexicon.hooks(word))
    return f"{front}\t{word}\t{back}"


def one_line(text: str | None) -> str:
    """Text that cannot break a line of tab-separated fields, nor drive a terminal."""
    return "".join([" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text or ""])
