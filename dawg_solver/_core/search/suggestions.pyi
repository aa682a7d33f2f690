from collections.abc import Iterator
from typing import Any, Self, final

from ..graph.graph import Columns
from ..index.index import Index, Search

@final
class Suggestion:
    """A word, one spelling of it, the weight of that, and its distance from what was typed."""

    __match_args__ = ("word", "spelling", "weight", "distance")
    def __init__(
        self,
        word: str,
        spelling: str | None = None,
        weight: float | None = None,
        distance: int = 0,
        note: str | None = None,
    ) -> None: ...
    @property
    def word(self) -> str: ...
    @property
    def spelling(self) -> str: ...
    @property
    def weight(self) -> float | None: ...
    @property
    def distance(self) -> int: ...
    @property
    def note(self) -> str | None:
        """What stood beside the word in its list, or None. It is not one of the four fields."""
    def to_dict(self) -> dict[str, Any]: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, place: int | slice, /) -> Any: ...

@final
class Suggester(Search):
    def __new__(cls, index: Index, stored: Columns) -> Self: ...
    def warm(self) -> None: ...
