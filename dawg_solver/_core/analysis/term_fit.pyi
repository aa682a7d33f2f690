from collections.abc import Sequence
from typing import Self, final

COPY_TERMS: int
SHAPE_TERMS: int

@final
class TermFit:
    """Each term is one of these, where tiles are numbers and 0 is a blank:

    - ("copy", tile, n, 0) counts for each copy after the first n, with n below COPY_TERMS;
    - ("pair", tile, higher tile, 0) counts once if a leave has both;
    - ("shape", n, vowels, consonants) needs at least n blanks, with n below SHAPE_TERMS.
    """

    def __new__(
        cls, tile_count: int, vowels: bytes, terms: Sequence[tuple[str, int, int, int]]
    ) -> Self: ...
    def add(self, probes: bytes) -> int:
        """Returns the number of probes."""

    def fade(self, factor: float) -> None:
        """Weigh all that has been added so far by this factor."""

    def solve(self, pulls: Sequence[float]) -> list[float]:
        """The terms' values in points. A pull, above 0, is like so many samples that say 0."""
