from collections.abc import Iterable, Mapping
from typing import Self, TypeAlias, final

from ..base.codec import Codec
from ..graph.graph import Graph
from ..index.index import Search
from .grid_word import GridWord

_Path: TypeAlias = tuple[tuple[int, int], ...]

@final
class GridSearch(Search):
    def __new__(cls, graph: Graph, codec: Codec) -> Self: ...
    def rows(self, grid: str | Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]: ...
    def records(
        self, words: Iterable[str], shown: Iterable[str], paths: Mapping[str, _Path]
    ) -> list[GridWord]: ...
