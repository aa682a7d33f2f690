from typing import Self, final

from ..index.index import Index
from .weights import Weights

@final
class Suggestion:
    """A word, its heaviest spelling, its weight, and its distance from what was typed."""

    __match_args__ = ("word", "spelling", "weight", "distance")
    def __init__(
        self,
        word: str,
        spelling: str | None = None,
        weight: float | None = None,
        distance: int = 0,
    ) -> None: ...
    @property
    def word(self) -> str:
        """The word as the tiles write it: DONT."""
    @property
    def spelling(self) -> str:
        """Its heaviest spelling, such as "don't", or the word if none was kept."""
    @property
    def weight(self) -> float | None: ...
    @property
    def distance(self) -> int:
        """Edits between the word and what was typed. 0 for a completion."""
    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""

@final
class Suggester:
    """Answers `Lexicon.complete` and `Lexicon.similar`."""

    def __new__(
        cls, index: Index, weights: Weights | None, spellings: list[str] | None
    ) -> Self: ...
    def complete(self, text: str, limit: int | None, least_level: int) -> list[Suggestion]:
        """The heaviest words under a prefix, among those of at least this level of weight."""
    def similar(
        self, text: str, distance: int, limit: int | None, least_level: int
    ) -> list[Suggestion]:
        """The nearest words, among those of at least this level of weight."""
