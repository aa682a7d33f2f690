from collections.abc import Iterable
from typing import Self, final

from ..base.codec import Codec
from ..graph.graph import Graph

LONGEST_SIDE: int
LARGEST_RACK: int
LARGEST_PREMIUM: int
LARGEST_BONUS: int
BLANK: int

@final
class Scoring:
    def __new__(
        cls,
        rows: int,
        columns: int,
        premiums: tuple[tuple[int, int], ...],
        start: tuple[int, int],
        rack_size: int,
        bonus: int,
        symmetric: bool,
        values: tuple[int, ...],
    ) -> Self: ...

@final
class Survey:
    def __new__(
        cls, graph: Graph, codec: Codec, scoring: Scoring, cells: str, rack: str | Iterable[str]
    ) -> Self: ...
