from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, TypeVar, final, overload

from typing_extensions import disjoint_base

from ..base.codec import Codec
from ..graph.graph import Columns, Graph, Node
from ..index.index import Index, Search
from ..text.scanner import Scanner
from .clues import Clues
from .grid_word import GridWord
from .hooks import Hooks
from .suggestions import Suggestion

Rack: TypeAlias = str | Iterable[str]
Grid: TypeAlias = str | Iterable[Iterable[str]]
Order: TypeAlias = Literal["alpha", "length", "score", "probability", "weight"]
Others: TypeAlias = Iterable[str] | Sequence[Iterable[str]] | None
_Class = TypeVar("_Class", bound=type)

def own_methods(kind: _Class) -> _Class: ...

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
    def to_dict(self) -> dict[str, Any]: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, place: int | slice, /) -> Any: ...

@final
class Bag:
    def __new__(cls, codec: Codec, rows: Sequence[tuple[str, int, int]], blanks: int) -> Self: ...
    def combinations(self, word: str, blanks: int) -> int: ...
    def sort(self, words: Iterable[str], by: str, blanks: int) -> list[str]: ...

@disjoint_base
class Lexicon:
    def __new__(
        cls,
        graph: Graph,
        stored: Columns,
        bag: Bag,
        vowels: Callable[[], tuple[Sequence[str], str]],
        index: str,
    ) -> Self: ...
    @property
    def graph(self) -> Graph: ...
    @property
    def codec(self) -> Codec: ...
    @property
    def stored(self) -> Columns: ...
    @property
    def aids(self) -> Index: ...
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
    def warm(self) -> None:
        """Build the aids to the usual queries now, as a server should before it forks."""
    def rank_of(self, word: str) -> int:
        """As `index`, but -1 for a word that is not here."""
    def index(self, word: str, start: SupportsIndex = 0, stop: SupportsIndex | None = None) -> int:
        """A word's rank in alphabet order, from 0. Raises WordError if it is not here."""
    def has_prefix(self, prefix: str) -> bool:
        """Whether any word starts with these tiles."""
    @property
    def scanner(self) -> Scanner:
        """What finds the words in a text."""
    def prefixes(self, text: str) -> list[str]:
        """The words that the text starts with, shortest first."""
    def longest_prefix(self, text: str) -> str | None:
        """The longest word that the text starts with, or None."""
    def hooks(self, word: str) -> Hooks:
        """The tiles that make a word when put before this one, and those that do after it."""
    def grid_cells(self, grid: Grid) -> tuple[tuple[str, ...], ...]:
        """A grid's rows as they are read, each with the text of its cells."""
    def by_alphagram(self, words: Iterable[str]) -> dict[str, list[str]]:
        """Gather words into sets of anagrams. Sets and words keep the order given."""
    def split_rack(self, rack: Rack) -> tuple[str, ...]:
        """As `tiles.split`, for a rack that may hold classes."""
    def join_rack(self, rack: Rack) -> str:
        """As `tiles.join`, for a rack that may hold classes."""
    def count_results(self, query: Callable[..., Any], *arguments: Any, **options: Any) -> int:
        """How many words or sets a query lists, found without making the list."""
    # fmt: off
    def score_words(
        self, words: Iterable[str], rack: Rack | None = None, *,
        through: Rack | None = None, pattern: str | None = None,
    ) -> list[ScoredWord]:
        """The words with their scores, as the query that found them plays them."""
    def blank_places(
        self, words: Iterable[str], rack: Rack | None = None, *,
        through: Rack | None = None, pattern: str | None = None,
    ) -> list[tuple[int, ...]]:
        """As `score_words`, but for each word the places of the tiles that are blanks."""
    def words(
        self, rack: Rack, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """Every word that the rack can make, in alphabet order."""
    def scored(
        self, rack: Rack, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[ScoredWord]:
        """As `words`, each with its face value, and highest first unless `sort` is given."""
    def score_lines(
        self, rack: Rack, label: str, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> str:
        """What `scored` gives, as text: a line of `label`, word, tab and score for each word."""
    def best(
        self, rack: Rack, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[ScoredWord]:
        """The scored words that tie for the highest face value, of those that pass the filters."""
    def anagrams(
        self, rack: Rack, *,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """The words that use every tile of the rack."""
    def bingos(
        self, rack: Rack, length: int | None = None, *, through: Rack | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """The words of `length` tiles that hold the whole rack, and one tile of `through`."""
    def bingos_by_tile(
        self, rack: Rack, length: int | None = None, *, through: Rack | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> dict[str, list[str]]:
        """A stem's bingos, under the tiles added to it. `skip` and `limit` count these groups."""
    def with_prefix(
        self, prefix: str, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """The words that start with these tiles, in alphabet order."""
    def search(
        self, pattern: str | None = None, *, rack: Rack | None = None,
        vowels: int | range | tuple[int | None, int | None] | None = None,
        clues: Clues | None = None, shape: str | None = None,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """The words that match a pattern, such as "c?t*", and every filter, in alphabet order."""
    def choose(
        self, words: Iterable[str], *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """Filter, sort and cut any of this lexicon's words."""
    def complete(
        self, text: str, *, distance: int = 0,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        skip: int | None = None, limit: int | None = 10,
    ) -> list[Suggestion]:
        """The heaviest words that start with the text. Equals come in alphabet order."""
    def similar(
        self, word: str, *, distance: int = 2,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        skip: int | None = None, limit: int | None = None,
    ) -> list[Suggestion]:
        """The words within `distance` edits, from 0 to 3: nearest first, then heaviest."""
    def grid_words(
        self, grid: Grid, *,
        length: int | None = None, min_length: int | None = 3, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[str]:
        """The words of a Boggle grid, such as "pers/latg/sine/ters", in alphabet order."""
    def grid_paths(
        self, grid: Grid, *,
        length: int | None = None, min_length: int | None = 3, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
        sort: Order | None = None, bag_blanks: int | None = None, alphagrams: bool = False,
        skip: int | None = None, limit: int | None = None, spelled: bool = False,
    ) -> list[GridWord]:
        """As `grid_words`, with each word's points and a path through the cells."""
    def consult(
        self, question: Search, *,
        length: int | None = None, min_length: int | None = None, max_length: int | None = None,
        contains: Rack | None = None, without: Rack | None = None, only: Rack | None = None,
        min_weight: float | None = None, max_weight: float | None = None,
        in_: Others = None, not_in: Others = None,
    ) -> Any:
        """Give a question from another part of the core, as those of `many` are, its filters."""
    # fmt: on
