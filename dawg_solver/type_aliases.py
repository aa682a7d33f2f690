"""The types that many signatures share. A lookup does not import them, since `typing` is slow."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

IndexMode: TypeAlias = Literal["auto", "now", "never"]
TileOrder: TypeAlias = Literal["alpha", "length", "score", "probability"]
Order: TypeAlias = Literal[TileOrder, "weight"]  # weights are known only to a lexicon
Rack: TypeAlias = str | Iterable[str]
Progress: TypeAlias = Callable[[int, int | None], object]  # bytes read, and the total if known
