"""A lexicon's columns, the suggestions that go by them, and the words of a grid."""

from __future__ import annotations

import sys

from dawg_solver._core.search.searcher import count_option
from dawg_solver.lexicon.queries import Queries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack

    from dawg_solver._core.search.grids import GridSearch
    from dawg_solver._core.search.searcher import _Choices
    from dawg_solver._core.search.suggestions import Suggester, Suggestion
    from dawg_solver.lexicon.choice import Others
    from dawg_solver.lexicon.grids import Grid, GridWord
    from dawg_solver.tiles import Order


class Ranked(Queries):
    """The part of Lexicon that ranks and scores words. Each search is loaded on first use."""

    __slots__ = ("_grids", "_suggester")
    _grids: GridSearch | None
    _suggester: Suggester | None

    @property
    def columns(self) -> tuple[str, ...]:
        """Which of "notes", "weights" and "spellings" are stored beside the words."""
        return self._contents.columns

    def note(self, word: str) -> str | None:
        """What stood beside the word in its list, if that was kept."""
        rank, notes = self._rank(word), self._contents.notes
        return notes[rank] or None if notes and rank >= 0 else None

    def weight(self, word: str) -> float | None:
        """The word's weight, or None if the word or its weight is missing."""
        rank, weights = self._rank(word), self._contents.weights
        return weights[rank] if weights and rank >= 0 else None

    def spellings(self, word: str) -> tuple[str, ...]:
        """The word as its lists wrote it, heaviest first. Empty if no spelling was kept."""
        rank, spellings = self._rank(word), self._contents.spellings
        if not spellings or rank < 0 or not spellings[rank]:
            return ()
        return tuple(spellings[rank].split("\t"))

    def complete(
        self,
        text: str,
        *,
        limit: int | None = 10,
        min_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> list[Suggestion]:
        """The heaviest words that start with the text. Equals come in alphabet order.

        See `words` for the options.
        """
        level = 0 if min_weight is None else self._contents.least_level(min_weight)
        suggester = self._suggester or self._new_suggester()
        if in_ is None and not_in is None:
            return suggester.complete(text, limit, level)
        return self._choosing().suggestions(suggester.complete, (text,), level, limit, in_, not_in)

    def similar(
        self,
        word: str,
        *,
        distance: int = 2,
        limit: int | None = None,
        min_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> list[Suggestion]:
        """The words within `distance` edits, from 0 to 3: nearest first, then heaviest.

        An edit inserts, drops or replaces a tile, or swaps two neighbours. See `words` for the
        other options.
        """
        level = 0 if min_weight is None else self._contents.least_level(min_weight)
        suggester = self._suggester or self._new_suggester()
        if in_ is None and not_in is None:
            return suggester.similar(word, distance, limit, level)
        question = word, distance
        return self._choosing().suggestions(suggester.similar, question, level, limit, in_, not_in)

    def _new_suggester(self) -> Suggester:
        from dawg_solver._core.search.suggestions import Suggester

        self._suggester = Suggester(self._index, self._contents.weights, self._contents.spellings)
        return self._suggester

    def grid_words(
        self,
        grid: Grid,
        *,
        min_length: int = 3,
        max_length: int | None = None,
        sort: Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """The words of a Boggle grid, such as "pers/latg/sine/ters", in alphabet order.

        [QU] is one cell, ? a blank and # a hole. Lengths count letters, as points do. The other
        options are those of `words`.
        """
        words = (self._grids or self._new_grid_search()).words(grid, min_length)
        return self._among(words, max_length, sort, limit, choices)

    def grid_paths(
        self,
        grid: Grid,
        *,
        min_length: int = 3,
        max_length: int | None = None,
        sort: Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[GridWord]:
        """Like `grid_words`, with each word's points and a path through the cells."""
        from dawg_solver.lexicon.grids import GridWord, points

        paths: list[tuple[tuple[int, int], ...]] = []
        words = (self._grids or self._new_grid_search()).words(grid, min_length, paths)
        path_of, spelled = dict(zip(words, paths, strict=True)), choices.pop("spelled", False)
        words = self._among(words, max_length, sort, limit, choices)
        shown = [(*self.spellings(word), word)[0] for word in words] if spelled else words
        return [
            GridWord(text, points(_letters(word)), path_of[word])
            for word, text in zip(words, shown, strict=True)
        ]

    def _among(
        self,
        words: list[str],
        max_length: int | None,
        sort: Order | None,
        limit: int | None,
        choices: _Choices,
    ) -> list[str]:
        """Those of a grid's words that the options ask for."""
        if max_length is not None:
            most = count_option("max_length", max_length, 0, sys.maxsize)
            words = [word for word in words if _letters(word) <= most]
        if choices or sort is not None or limit is not None:
            return self.choose(words, sort=sort, limit=limit, **choices)
        return words

    def grid_cells(self, grid: Grid) -> tuple[tuple[str, ...], ...]:
        """A grid's rows as they are read, each with the text of its cells."""
        return (self._grids or self._new_grid_search()).rows(grid)

    def _new_grid_search(self) -> GridSearch:
        from dawg_solver._core.search.grids import GridSearch

        letters = [_letters(tile) for tile in self.tiles.alphabet]
        self._grids = GridSearch(self._graph, self._codec, letters)
        return self._grids


def _letters(text: str) -> int:
    """How many letters the text has. An accent, or the dot of L·L, is none."""
    if text.isalpha():
        return len(text)
    return sum([c not in "'·" and not "\u0300" <= c <= "\u036f" for c in text])
