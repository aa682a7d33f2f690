from collections.abc import Iterable
from typing import Self, TypeAlias, final

from ..index.index import Index

_Rack: TypeAlias = str | Iterable[str]

@final
class Matcher:
    def __new__(cls, index: Index, vowels: _Rack) -> Self: ...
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
    ) -> list[str]: ...
    def board_places(self, pattern: str, words: Iterable[str]) -> list[list[int]]: ...
    def hooks(self, word: str) -> tuple[tuple[str, ...], tuple[str, ...]]: ...
