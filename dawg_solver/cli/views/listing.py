"""The loop that asks a query for a list of words, and prints what it finds."""

from __future__ import annotations

import sys

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.choices import open_listed
from dawg_solver.cli.streams import print_json, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable
    from typing import Any

_BOUNDS = {"min_length", "max_length"}
_LINES_A_WRITE = 1 << 16


class Listing:
    """Opens the lexicons that the options name, and prints answers as they ask.

    `options` are the keywords for a query. `key` is the question's name in JSON.
    """

    def __init__(self, args: Namespace, key: str = "rack") -> None:
        self.lexicon, self.options = open_listed(args)
        self._args, self._key = args, key
        self._on_terminal = sys.stdout.isatty()
        additions = args.alphagrams, args.hooks, args.rank, args.notes, args.spelled
        self._is_bare = not (args.json or self._on_terminal or any(additions))
        more_keys = args.sort in ("probability", "weight") or args.min_weight is not None
        self._is_bare_json = args.json and not (any(additions) or more_keys)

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
            if self._is_bare_json and type(found) is list:
                if found and type(found[0]) is str:
                    found = self.lexicon.score_words(found, **play(text))
                print_json({key: name(text), "words": [each.to_dict() for each in found]})
                return bool(found)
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
