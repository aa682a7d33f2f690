"""Names for annotations. Imported only when asked for, since `typing` is slow to load."""

from collections.abc import Iterable, Mapping
from typing import Literal, Protocol, TypeAlias

from dawg_solver._core.base.codec import Codec

TileOrder: TypeAlias = Literal["alpha", "length", "score", "probability"]
Order: TypeAlias = Literal[TileOrder, "weight"]  # weights are known only to a lexicon
Rack: TypeAlias = str | Iterable[str]


class TileFacts(Protocol):
    """What the modules that TileSet itself uses may know of it."""

    def __hash__(self) -> int: ...
    @property
    def codec(self) -> Codec: ...
    @property
    def blanks(self) -> int: ...
    @property
    def counts(self) -> Mapping[str, int]: ...
    @property
    def values(self) -> Mapping[str, int]: ...
