from typing import Self, final

from typing_extensions import disjoint_base

from ..base.codec import Codec
from ..graph.graph import Graph

MEMORY_CAP: int
FEED_SETTLED: object

@disjoint_base
class Aid: ...

@disjoint_base
class WordTexts(Aid):
    def __new__(cls, shortest: int, longest: int) -> Self: ...

@disjoint_base
class Search: ...

@final
class Index:
    def __new__(cls, graph: Graph, codec: Codec, mode: str) -> Self: ...
    @property
    def mode(self) -> str: ...
    @property
    def memory(self) -> int: ...
    @property
    def built(self) -> list[tuple[str, int]]: ...
    def warm_words(self) -> None: ...
    def warm_racks(self, size: int) -> None: ...
