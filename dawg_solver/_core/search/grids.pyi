from collections.abc import Iterable, Sequence
from typing import Self, final

from ..base.codec import Codec
from ..graph.graph import Graph

@final
class GridSearch:
    """Searches grids for the words of one graph. `letters` counts the letters of each tile."""

    def __new__(cls, graph: Graph, codec: Codec, letters: Sequence[int]) -> Self: ...
    def rows(self, grid: str | Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
        """The text of each cell."""
    def words(
        self,
        grid: str | Iterable[Iterable[str]],
        least_letters: int | None,
        paths: list[tuple[tuple[int, int], ...]] | None = None,
    ) -> list[str]:
        """The words in alphabet order. A path for each is added to `paths`."""
