from collections.abc import Iterable, Iterator, Sequence
from typing import (
    Any,
    Literal,
    Self,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    Unpack,
    final,
    overload,
    type_check_only,
)

from typing_extensions import disjoint_base

from ..base.codec import Codec
from ..graph.graph import Graph, Node
from ..index.index import Index

_Rack: TypeAlias = str | Iterable[str]
_Order: TypeAlias = Literal["alpha", "length", "score", "probability", "weight"]

@type_check_only
class _Choices(TypedDict, total=False):
    skip: int | None
    alphagrams: bool
    bag_blanks: int | None
    min_weight: float | None
    in_: Searcher | Sequence[Searcher] | None
    not_in: Searcher | Sequence[Searcher] | None
    spelled: bool

def count_option(name: str, value: SupportsIndex | None, default: int, most: int) -> int:
    """An option that counts something: None for the default, and no more than `most`."""

def bingo_length(length: int | None, given: int) -> int:
    """The tiles in a bingo that holds so many given ones."""

@disjoint_base
class Searcher:
    def __new__(cls, graph: Graph, codec: Codec, values: tuple[int, ...], index: str) -> Self: ...
    @property
    def _graph(self) -> Graph: ...
    @property
    def _codec(self) -> Codec: ...
    @property
    def _index(self) -> Index: ...
    @property
    def _tile_values(self) -> tuple[int, ...]: ...
    @property
    def root(self) -> Node:
        """The node of the empty prefix, for walks of your own."""
    def __contains__(self, word: object, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...
    @overload
    def __getitem__(self, rank: SupportsIndex, /) -> str: ...
    @overload
    def __getitem__(self, rank: slice, /) -> list[str]: ...
    def _rank(self, word: str) -> int: ...
    def index(self, word: str, start: SupportsIndex = 0, stop: SupportsIndex | None = None) -> int:
        """A word's rank in alphabet order, from 0. Raises WordError if it is not here.

        As for any sequence, only the ranks in `[start:stop]` count, and the error is a ValueError.
        """
    def has_prefix(self, prefix: str) -> bool:
        """Whether any word starts with these tiles."""
    def with_prefix(
        self,
        prefix: str,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        sort: _Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """The words that start with these tiles, in alphabet order. See `words` for the options."""
    def words(
        self,
        rack: _Rack,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        sort: _Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """Every word that the rack can make, in alphabet order.

        A rack may hold blanks and classes, as in "Z?[AEIOU]". `sort` is "alpha", or greatest first
        by "length", "score", "probability" or "weight", and `limit` keeps the first so many.
        Every query that lists words also takes these choices:

        skip: leave out the first so many.
        alphagrams: put anagrams together. `skip` and `limit` then count sets.
        bag_blanks: the most blanks that a draw may use, for probability (2).
        min_weight: keep the words that weigh this much or more.
        in_, not_in: a Lexicon, or several, that must hold each word; that must not.
        spelled: give each word as its list wrote it.
        """
    def scored(
        self,
        rack: _Rack,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        sort: _Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[ScoredWord]:
        """As `words`, each with its face value, and highest first unless `sort` is given."""
    def best(
        self,
        rack: _Rack,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        sort: _Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[ScoredWord]:
        """The scored words that tie for the highest face value, of those that pass the filters."""
    def anagrams(
        self,
        rack: _Rack,
        *,
        sort: _Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """The words that use every tile of the rack. See `words` for the options."""
    def bingos(
        self,
        rack: _Rack,
        length: int | None = None,
        *,
        through: _Rack | None = None,
        sort: _Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """The words of `length` tiles that hold the whole rack, and one tile of `through`.

        The other tiles are free. The length defaults to the tiles given, and at least 7.
        See `words` for the options.
        """
    def _score_lines(
        self, rack: _Rack, label: str, min_length: int | None = None, max_length: int | None = None
    ) -> str | None: ...
    def _plain_text(self, rack: _Rack) -> str | None: ...

@final
class ScoredWord:
    """A word, its score, and the tiles that blanks stood for, in the word's order."""

    __match_args__ = ("word", "score", "blanks")
    def __init__(self, word: str, score: int, blanks: Iterable[str] = ()) -> None: ...
    @property
    def word(self) -> str: ...
    @property
    def score(self) -> int: ...
    @property
    def blanks(self) -> tuple[str, ...]: ...
    def to_dict(self) -> dict[str, Any]:
        """The fields as a plain dict, ready for JSON."""
    def _asdict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
