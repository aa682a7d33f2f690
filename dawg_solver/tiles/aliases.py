"""Names for annotations. Imported only when asked for, since `typing` is slow to load."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

TileOrder: TypeAlias = Literal["alpha", "length", "score", "probability"]
Order: TypeAlias = Literal[TileOrder, "weight"]  # weights are known only to a lexicon
Rack: TypeAlias = str | Iterable[str]
