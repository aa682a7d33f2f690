"""What a lexicon knows of each word besides its tiles, and the questions that go by that."""

from __future__ import annotations

from dawg_solver.lexicon.queries import Queries


class Ranked(Queries):
    """The part of Lexicon that reads the columns."""

    __slots__ = ()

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
