from collections.abc import Callable, Iterable, Set
from typing import Self, final

from ..base.codec import Codec
from ..graph.builder import WordBuffer
from ..graph.graph import Graph

MAX_SPELLING: int
NOTES: bytes
WEIGHTS: bytes
SPELLINGS: bytes
SPELLING_WEIGHTS: bytes

def marked(graph: Graph, codec: Codec, words: Rows | Iterable[str]) -> bytes: ...

@final
class Bytes: ...

@final
class Claims:
    def __new__(cls, words: WordBuffer) -> Self: ...

@final
class Rows:
    def __new__(
        cls,
        graph: Graph,
        codec: Codec | None,
        numbers: bytes,
        notes: bytes = b"",
        weights: bytes = b"",
        spellings: bytes = b"",
        *,
        spelling_weights: dict[int, tuple[float, ...]] | None = None,
    ) -> Self: ...

@final
class Entries:
    def __new__(
        cls,
        codec: Codec | None,
        filing: Callable[[str], str] | None,
        *,
        joins: bool,
        widens: bool,
        keep_spelling: bool,
        keep_weights: bool,
        skip_capitalized: bool,
        min_length: int,
        max_length: int,
        min_weight: float | None,
        excluded: Set[str],
    ) -> Self: ...
    @property
    def words(self) -> WordBuffer: ...
    @property
    def added(self) -> int: ...
    @property
    def weighted(self) -> int: ...
    @property
    def dotless(self) -> int: ...
    def widen(self, codec: Codec) -> None: ...
    def next_list(self, notes_yield: bool = False) -> None: ...
    def normalize(self, entry: str) -> str: ...
    def add_batch(
        self,
        entries: list[str],
        notes: list[str | None] | None,
        weights: list[float | None] | None,
        attend: Callable[[int], object],
        strict: bool,
    ) -> dict[str, list[int]]: ...
    def add(
        self, entry: str, note: str | None, weight: float | None, spelling: str | None
    ) -> str | None: ...
    def add_default(self, entry: str, note: str | None, weight: float | None) -> None: ...
    def add_rows(
        self,
        rows: Rows,
        wanted: bytes | None,
        refile: bool,
        attend: Callable[[str, str, float | None, bool], object] | None,
    ) -> int: ...
    def clear(self) -> None: ...
    def pack_columns(self) -> dict[bytes, bytes]: ...
