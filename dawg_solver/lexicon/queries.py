"""The questions that list a lexicon's words. The hottest are inherited from `Searcher`."""

from __future__ import annotations

from dawg_solver._core.search.searcher import Searcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from dawg_solver._core.search.matcher import Matcher
    from dawg_solver.formats.contents import Contents
    from dawg_solver.lexicon.hooks import Hooks
    from dawg_solver.tiles import Rack, TileSet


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
        min_length: int | None = None,
        max_length: int | None = None,
        limit: int | None = None,
    ) -> list[str]:
        """The words that match a pattern, such as "c?t*", and every filter, in alphabet order.

        With a `rack`, the pattern's own letters are on the board and the rack supplies the rest.
        """
        matcher = self._matcher or self._get_matcher()
        return matcher.search(pattern, rack, contains, without, only, min_length, max_length, limit)

    def hooks(self, word: str) -> Hooks:
        """The tiles that make a word when put before this one, and those that do after it."""
        from dawg_solver.lexicon.hooks import Hooks

        return Hooks(*self._get_matcher().hooks(word))

    def _get_matcher(self) -> Matcher:
        if self._matcher is None:
            from dawg_solver._core.search.matcher import Matcher

            self._matcher = Matcher(self._index, self.tiles.vowels)
        return self._matcher

    def phrases(
        self,
        text: str,
        *,
        max_words: int | None = None,
        min_length: int | None = None,
        include: str | Iterable[str] = (),
        exclude: str | Iterable[str] = (),
    ) -> Iterator[tuple[str, ...]]:
        """Each multiset of words that uses all the letters of a text: fewest and longest first."""
        from dawg_solver.lexicon.phrases import phrases

        return phrases(self, self.tiles, text, max_words, min_length, include, exclude)
