from collections.abc import Iterable, Iterator
from typing import Literal, Self, SupportsIndex, TypeAlias, TypeVar, overload

from typing_extensions import disjoint_base

from ..graph.graph import Columns, Graph
from ..search.suggestions import Suggestion

MAX_KEY_BYTES: int
TILE_COUNT: int

_Others: TypeAlias = Iterable[str] | Iterable[Iterable[str]] | None
_Class = TypeVar("_Class", bound=type)

def own_methods(kind: _Class) -> _Class: ...

@disjoint_base
class Keys:
    def __new__(cls, packed: bytes, sections: dict[bytes, bytes], source: str) -> Self: ...
    @property
    def graph(self) -> Graph: ...
    @property
    def stored(self) -> Columns: ...
    def __len__(self) -> int: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    @overload
    def __getitem__(self, rank: SupportsIndex, /) -> str: ...
    @overload
    def __getitem__(self, rank: slice, /) -> list[str]: ...
    def rank_of(self, key: str) -> int:
        """As `index`, but -1 for a key that is not here."""
    def index(self, key: str, start: int = 0, stop: int | None = None) -> int:
        """A key's rank in code-point order, from 0. Raises WordError if it is not here."""
    def weight(self, key: str) -> float | None:
        """The key's weight, or None if the key or its weight is missing."""
    def note(self, key: str) -> str | None:
        """The key's note, or None if the key or its note is missing."""
    def marked(self, keys: Iterable[str]) -> bytes: ...
    def has_prefix(self, prefix: str) -> bool:
        """Whether any key starts with this text."""
    def prefixes(self, text: str) -> list[str]:
        """The keys that the text starts with, shortest first."""
    def longest_prefix(self, text: str) -> str | None:
        """The longest key that the text starts with, or None."""
    # fmt: off
    def with_prefix(
        self, prefix: str, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: _Others = None, not_in: _Others = None,
        sort: Literal["alpha", "length", "weight"] | None = None,
        skip: int | None = None, limit: int | None = None,
    ) -> list[str]:
        """The keys that start with this text, in code-point order."""
    def complete(
        self, text: str, *, distance: int = 0,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: _Others = None, not_in: _Others = None,
        skip: int | None = None, limit: int | None = 10,
    ) -> list[Suggestion]:
        """The heaviest keys that start with the text, or with what is within some edits of it."""
    def similar(
        self, word: str, *, distance: int = 2,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: _Others = None, not_in: _Others = None,
        skip: int | None = None, limit: int | None = None,
    ) -> list[Suggestion]:
        """The keys within `distance` edits, from 0 to 3: nearest first, then heaviest."""
    # fmt: on
