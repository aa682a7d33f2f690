"""What the commands that list words find, and how they take one question or a stream of them."""

from __future__ import annotations

from dawg_solver._core.search.searcher import ScoredWord
from dawg_solver.cli.streams import BAD_INPUT, FOUND, NOTHING, complain, input_lines, print_json
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import TypeVar

    from dawg_solver.lexicon import Lexicon

    _Item = TypeVar("_Item")


class Answer:
    """The words found for one question, in the order to print them.

    `key` is the question's name in JSON, such as "rack". `racks` are the racks that may have made
    the words; a word is scored by the one that suits it best, or at face value if there are none.
    `set_sizes` cuts the words into sets of anagrams, if they are to be printed so.
    """

    def __init__(
        self, key: str, question: str, words: list[str], racks: Sequence[Sequence[str]] = ()
    ) -> None:
        self.key, self.question, self.words, self.racks = key, question, words, racks
        self.set_sizes: list[int] = []

    def board_places(self, word: str) -> Sequence[int]:
        """The places in a word whose tiles are known to be on the board, and so are no blanks."""
        return ()

    def in_sets(self, items: list[_Item]) -> Iterator[tuple[str, list[_Item]]]:
        """Cut a list with an item for each word into sets, and give each with its first word."""
        start = 0
        for size in self.set_sizes:
            yield self.words[start], items[start : start + size]
            start += size

    def scored(self, lexicon: Lexicon) -> list[ScoredWord]:
        """The words with their scores and blanks, in the same order."""
        if not self.racks:
            return [ScoredWord(word, lexicon.tiles.score(word)) for word in self.words]
        every = [word for rack in self.racks for word in lexicon._score(rack, self.words)]
        if len(self.racks) > 1:
            every.sort(key=lambda word: (-len(word.blanks), word.score))
        best = {word.word: word for word in every}
        return [best[word] for word in self.words]


def answer_stream(answer: Callable[[str], bool], *, key: str, json: bool) -> tuple[set[bool], bool]:
    """Call `answer` on each line of standard input, going on after a bad one.

    Returns what the calls returned, and whether any line was bad.
    """
    outcomes, failed = set(), False
    for number, line in input_lines():
        try:
            if line or json:  # a co-process is owed a line for every line
                outcome = answer(line)
                outcomes |= {outcome} if line else set()
        except DawgSolverError as error:
            failed = True
            complain(f"line {number}: {error}")
            if json:
                print_json({key: line, "error": str(error)})
    return outcomes, failed


def answer_all(
    questions: Sequence[str], answer: Callable[[str], bool], *, key: str, json: bool
) -> int:
    """Answer each question, or standard input for "-", going on after a bad one.

    Returns the exit status.
    """
    found = failed = False
    for question in questions:
        if question == "-":
            outcomes, bad_line = answer_stream(answer, key=key, json=json)
            found, failed = found or True in outcomes, failed or bad_line
            continue
        try:
            found |= answer(question)
        except DawgSolverError as error:
            failed = True
            complain(error)
            if json:
                print_json({key: question, "error": str(error)})
    return status(found, failed)


def status(found: bool, failed: bool = False) -> int:
    return BAD_INPUT if failed else FOUND if found else NOTHING
