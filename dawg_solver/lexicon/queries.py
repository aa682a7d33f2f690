"""The questions that list a lexicon's words. The hottest are inherited from `Searcher`."""

from __future__ import annotations

from dawg_solver._core.search.searcher import Searcher
from dawg_solver.errors import RackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Unpack

    from dawg_solver._core.search.matcher import Matcher
    from dawg_solver._core.search.searcher import ScoredWord, _Choices
    from dawg_solver.formats.contents import Contents
    from dawg_solver.lexicon.choice import Others
    from dawg_solver.lexicon.choosing import Choosing
    from dawg_solver.lexicon.clues import Clues
    from dawg_solver.lexicon.hooks import Hooks
    from dawg_solver.tiles import Order, Rack, TileSet

_COUNTED = (
    "words",
    "scored",
    "best",
    "anagrams",
    "bingos",
    "bingos_by_tile",
    "with_prefix",
    "search",
    "choose",
)


class Queries(Searcher):
    """The base of Lexicon."""

    __slots__ = ("_contents", "_matcher")
    _contents: Contents
    _matcher: Matcher | None

    @property
    def tiles(self) -> TileSet:
        """The tile set that spells, orders and scores the words."""
        return self._contents.tiles

    def search(
        self,
        pattern: str | None = None,
        *,
        rack: Rack | None = None,
        contains: Rack | None = None,
        without: Rack | None = None,
        only: Rack | None = None,
        vowels: int | range | tuple[int | None, int | None] | None = None,
        clues: Clues | None = None,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        sort: Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """The words that match a pattern, such as "c?t*", and every filter, in alphabet order.

        With a `rack`, the pattern's own letters are on the board and the rack supplies the rest.
        `vowels` is how many, or a (least, most) pair. `clues` are Wordle's, as in
        {"crane": "byybg"}. See `words` for the other options.
        """
        matcher, known = self._matcher or self._get_matcher(), None
        if clues is not None:
            from dawg_solver.lexicon.clues import read_clues

            known = read_clues(self._codec, clues)
        if length is not None:
            from dawg_solver.lexicon.choice import length_range

            min_length, max_length = length_range(length, min_length, max_length)
        if sort is None and not choices and (rack is None or _is_plain(rack)):
            return matcher.search(
                pattern, rack, contains, without, only, min_length, max_length, limit, vowels, known
            )
        filters = contains, without, only, min_length, max_length, None, vowels, known
        walk = _feeding(matcher.search, pattern, filters)
        words: list[str] = self._chosen("search", pattern, rack, walk, sort, limit, choices)
        return words

    def bingos_by_tile(
        self,
        rack: Rack,
        length: int | None = None,
        *,
        through: Rack | None = None,
        sort: Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> dict[str, list[str]]:
        """A stem's bingos, under the tiles added to it. `skip` and `limit` count these groups.

        The length defaults to that of `bingos`, but so that at least one tile is added.
        """
        arguments = rack, length, through, sort, limit, choices
        groups: dict[str, list[str]] = self._chosen("bingos_by_tile", *arguments)
        return groups

    def choose(
        self,
        words: Iterable[str],
        *,
        sort: Order | None = None,
        limit: int | None = None,
        **choices: Unpack[_Choices],
    ) -> list[str]:
        """Filter, sort and cut any of this lexicon's words, with the options of `words`.

        Each is listed once. Raises WordError for a word that is not here.
        """
        chosen: list[str] = self._chosen("choose", words, sort, limit, choices)
        return chosen

    def count_results(self, query: Callable[..., Any], *arguments: Any, **options: Any) -> int:
        """How many words or sets a query lists, found without making the list.

        As in `lexicon.count_results(lexicon.search, "c?t*", length=5)`.
        """
        name = getattr(query, "__name__", None)
        if name not in _COUNTED or getattr(query, "__self__", None) is not self:
            raise TypeError(f"the query must be a method of this lexicon: {', '.join(_COUNTED)}")
        return int(query(*arguments, **options, _counting=True))

    def by_alphagram(self, words: Iterable[str]) -> dict[str, list[str]]:
        """Gather words into sets of anagrams. Sets and words keep the order given."""
        return self._choosing().by_alphagram(words)

    def score_words(
        self,
        words: Iterable[str],
        rack: Rack | None = None,
        *,
        through: Rack | None = None,
        pattern: str | None = None,
    ) -> list[ScoredWord]:
        """The words with their scores, in the order given, as the query that found them plays them.

        Tiles that the rack lacks count as blanks, but for one tile of `through` and those that the
        pattern spells out. Without a rack, every word has its face value.
        """
        hand, words, on_board = self._choosing().played(words, rack, through, pattern)
        return list(map(hand.scored, words, on_board))

    def blank_places(
        self,
        words: Iterable[str],
        rack: Rack | None = None,
        *,
        through: Rack | None = None,
        pattern: str | None = None,
    ) -> list[tuple[int, ...]]:
        """As `score_words`, but for each word the places, from 0, of the tiles that are blanks."""
        hand, words, on_board = self._choosing().played(words, rack, through, pattern)
        return list(map(hand.blank_places, words, on_board))

    def split_rack(self, rack: Rack) -> tuple[str, ...]:
        """As `tiles.split`, for a rack that may hold classes: ("Z", "?", "[AEIOU]")."""
        return tuple(self._choosing().read(rack).pieces)

    def join_rack(self, rack: Rack) -> str:
        """As `tiles.join`, for a rack that may hold classes."""
        try:
            return self._plain_text(rack) or self.tiles.join(rack)
        except RackError:
            if not isinstance(rack, str | list | tuple):  # anything else may be used up
                raise
        return self._choosing().read(rack).text()

    def hooks(self, word: str) -> Hooks:
        """The tiles that make a word when put before this one, and those that do after it."""
        from dawg_solver.lexicon.hooks import Hooks

        return Hooks(*(self._matcher or self._get_matcher()).hooks(word))

    def _get_matcher(self) -> Matcher:
        if self._matcher is None:
            from dawg_solver._core.search.matcher import Matcher

            vowels, doubt = self.tiles.vowels, ""
            if self.tiles.added_letters():  # spares other tile sets the Unicode tables
                from dawg_solver.tiles.inference import vowels_of

                vowels, doubt = vowels_of(self.tiles, self._graph)
            self._matcher = Matcher(self._index, vowels, doubt or None)
        return self._matcher

    def _choosing(self) -> Choosing:
        from dawg_solver.lexicon.choosing import Choosing

        return Choosing(self, self._contents, self._get_matcher)

    def _chosen(self, query: str, *arguments: Any) -> Any:
        """Answer a query that chooses. Its arguments end with `sort`, `limit` and the choices."""
        choosing = self._choosing()
        return getattr(choosing, query)(choosing.choice(query, *arguments[-3:]), *arguments[:-3])

    def phrases(
        self,
        text: str,
        *,
        max_words: int | None = None,
        min_length: int | None = None,
        include: str | Iterable[str] = (),
        exclude: str | Iterable[str] = (),
        min_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
        spelled: bool = False,
    ) -> Iterator[tuple[str, ...]]:
        """Each multiset of words that uses all the letters of a text: fewest and longest first.

        The last four options are those of `words`. An included word need pass no filter.
        """
        from dawg_solver.lexicon.phrases import phrases

        def words_of(letters: list[str]) -> list[str]:
            return self.words(
                letters, min_length=min_length, min_weight=min_weight, in_=in_, not_in=not_in
            )

        found = phrases(self, self.tiles, text, words_of, max_words, include, exclude)
        if not spelled:
            return found
        spelling = self._choosing().choice("phrases", None, None, {}).spelling
        return map(lambda phrase: tuple(map(spelling, phrase)), found)  # noqa: C417  (it resumes)


def _is_plain(rack: Rack) -> bool:
    """Whether a rack surely holds no class."""
    return isinstance(rack, str) and "[" not in rack


def _feeding(
    search: Callable[..., object], pattern: str | None, filters: tuple[object, ...]
) -> Callable[[Rack | None, object], object]:
    return lambda rack, collector: search(pattern, rack, *filters, collector)
