from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, Self, TypeAlias, final

from ..graph.graph import Collector
from ..index.index import Index

_Rack: TypeAlias = str | Iterable[str]

class _Clues(Protocol):
    @property
    def places(self) -> Sequence[Iterable[int]]: ...
    @property
    def least(self) -> Mapping[int, int]: ...
    @property
    def most(self) -> Mapping[int, int]: ...

@final
class Matcher:
    def __new__(cls, index: Index, vowels: _Rack, doubt: str | None = None) -> Self: ...
    def search(
        self,
        pattern: str | None,
        rack: _Rack | None,
        contains: _Rack | None,
        without: _Rack | None,
        only: _Rack | None,
        min_length: int | None,
        max_length: int | None,
        limit: int | None,
        vowels: int | range | tuple[int | None, int | None] | None = None,
        clues: _Clues | None = None,
        collector: Collector | None = None,
    ) -> list[str]: ...
    def board_places(self, pattern: str, words: Iterable[str]) -> list[list[int]]: ...
    def literals(self, pattern: str | None) -> bytes: ...
    def class_tiles(self, text: str) -> bytes: ...
    def hooks(self, word: str) -> tuple[tuple[str, ...], tuple[str, ...]]: ...
