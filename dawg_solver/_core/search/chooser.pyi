from collections.abc import Callable, Container, Iterable, Sequence
from typing import Self, final

from typing_extensions import disjoint_base

from ..base.codec import Codec
from ..graph.graph import Collector, Graph
from ..index.index import Index
from .searcher import ScoredWord
from .weights import Weights

ORDERS: tuple[str, ...]
MOST_CLASSES: int
MOST_OTHERS: int

@final
class Hand:
    """A rack as it is played: its real tiles first, then its classes, and last its blanks."""

    def __new__(
        cls,
        codec: Codec,
        values: Sequence[int],
        real: bytes | None = None,
        classes: Sequence[bytes] = (),
        blanks: int = 0,
    ) -> Self: ...
    def scored(self, word: str, board: Container[int] = ...) -> ScoredWord:
        """A word with its score and its blanks. `board` holds the places of tiles on the board."""
    def blank_places(self, word: str, board: Container[int] = ...) -> tuple[int, ...]:
        """The places in a word that blanks fill."""

@final
class Chances:
    """The chance of drawing each word from a bag."""

    def __new__(
        cls, counts: Sequence[int], blanks: int, usable: int, compare: Callable[[bytes, bytes], int]
    ) -> Self: ...

@final
class Sieve:
    """The filters that a walk knows nothing of: a rack's classes, weights, and other lexicons."""

    def __new__(
        cls,
        graph: Graph,
        *,
        hand: Hand | None = None,
        weights: Weights | None = None,
        least_level: int = 0,
        others: Iterable[tuple[Graph, bool]] = (),
        test: Callable[[bytes], bool] | None = None,
    ) -> Self: ...

@disjoint_base
class Asker(Collector):
    """A collector that can call Python from a walk."""

@disjoint_base
class Shortlist(Asker):
    """The best words so far."""

@final
class Chooser(Shortlist):
    """Feed it words in alphabet order, then ask once for `words`, `numbers` or `count`."""

    def __init__(
        self,
        codec: Codec,
        order: str,
        hand: Hand,
        *,
        sieve: Sieve | None = None,
        chances: Chances | None = None,
        only_best: bool = False,
        in_sets: bool = False,
        counting: bool = False,
        skip: int = 0,
        limit: int = ...,
    ) -> None: ...
    def feed_rack(self, index: Index, real: bytes, size: int, least: int, most: int) -> None:
        """Take the words that these tile numbers make, with blanks up to `size`."""
    def feed_prefix(self, index: Index, prefix: bytes, least: int, most: int) -> None:
        """Take the words that start with these tile numbers."""
    def feed_words(self, words: Iterable[str]) -> None:
        """Take these words."""
    def words(self) -> list[str]:
        """The words chosen."""
    def scored(self) -> list[ScoredWord]:
        """The words chosen, with their scores."""
    def numbers(self) -> list[bytes]:
        """The tile numbers of the words chosen."""
    def count(self) -> int:
        """How many words, or sets, were chosen."""
