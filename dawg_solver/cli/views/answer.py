"""The words found for one question, and what the views ask about them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator
    from typing import Any, TypeVar

    from dawg_solver._core.search.searcher import ScoredWord
    from dawg_solver.lexicon import Lexicon

    _Item = TypeVar("_Item")


class Answer:
    """What a query found, in the order to print it: words, scored words, or words under headings.

    `key` is the question's name in JSON, such as "rack". `play` holds the arguments of
    `Lexicon.score_words` that say how the words are made.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        args: Namespace,
        key: str,
        question: str,
        found: list[str] | list[ScoredWord] | dict[str, list[str]],
        play: dict[str, Any],
    ) -> None:
        self.lexicon, self.args, self.key, self.question = lexicon, args, key, question
        self._play = play
        self._scored: list[ScoredWord] | None = None
        self.sets = found if isinstance(found, dict) else None
        items: Any = found
        if self.sets is not None:
            items = [word for alike in self.sets.values() for word in alike]
        elif items and not isinstance(items[0], str):
            self._scored, items = items, [each.word for each in items]
        self.words: list[str] = items
        if self.sets is None and args.alphagrams:
            self.sets = lexicon.by_alphagram(self.words)

    @property
    def has_scores(self) -> bool:
        """Whether scores are part of the answer, and so always shown."""
        return self._scored is not None

    def scored(self) -> list[ScoredWord]:
        if self._scored is None and self.words:
            return self.lexicon.score_words(self.words, **self._play)
        return self._scored or []

    def blank_places(self) -> list[tuple[int, ...]] | None:
        """For each word the places that blanks fill, or None if there is no rack."""
        if self._play.get("rack") is None:
            return None
        return self.lexicon.blank_places(self.words, **self._play)

    def spellings(self) -> list[str]:
        return [(*self.lexicon.spellings(word), word)[0] for word in self.words]

    def ranks(self) -> list[int]:
        """Each word's place in the whole list, from 1. The words of a set share one."""
        first = self.args.skip + 1
        if self.sets is None:
            return list(range(first, first + len(self.words)))
        return [rank for rank, alike in enumerate(self.sets.values(), first) for _ in alike]

    def in_sets(self, items: list[_Item]) -> Iterator[tuple[str, list[_Item]]]:
        """Cut a list with an item for each word into the sets, and give each with its heading."""
        start = 0
        for heading, alike in (self.sets or {}).items():
            yield heading, items[start : start + len(alike)]
            start += len(alike)
