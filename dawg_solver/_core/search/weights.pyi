from typing import Self, final

def pack_weights(values: list[float], levels: list[int]) -> bytes:
    """The section for these ascending weights, given each word's level: from 1, or 0 for none."""

@final
class Weights:
    """Each word's weight by rank. Raises LexiconFileError if the section is damaged."""

    def __new__(cls, packed: bytes, words: int) -> Self: ...
    @property
    def words(self) -> int: ...
    @property
    def weighted(self) -> int:
        """How many words have a weight."""
    def __getitem__(self, rank: int, /) -> float | None: ...
    def least_level(self, weight: float) -> int:
        """The lowest level that weighs at least this much, or one above the highest."""
