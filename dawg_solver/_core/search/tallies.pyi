from array import array
from collections.abc import Sequence
from typing import Any, Literal, Self, final

from ..index.index import Index, Search

@final
class Tallier:
    def __new__(cls, index: Index, values: Sequence[int]) -> Self: ...

@final
class RackColumn:
    def __new__(cls, tallier: Tallier) -> Self: ...
    def __len__(self) -> int: ...
    def read(self, racks: list[Any], start: int = 0) -> None: ...

@final
class Question(Search):
    def __new__(
        cls,
        column: RackColumn,
        tally: Literal["words", "anagrams", "best"],
        results: array[int] | None = None,
        bingos: bool = False,
        length: int | None = None,
    ) -> Self: ...
