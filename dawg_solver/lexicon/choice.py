"""The options that every list of words takes, checked and turned into a collector for its walk."""

from __future__ import annotations

from dawg_solver._core.search.chooser import MOST_OTHERS, Chooser, Hand, Sieve
from dawg_solver._core.search.searcher import ScoredWord, Searcher, count_option
from dawg_solver.errors import DawgSolverError, LimitError
from dawg_solver.tiles.ordering import chances, check_order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from dawg_solver.formats.contents import Contents

    Others: TypeAlias = Searcher | Sequence[Searcher] | None

ALL = 1_000_000_000  # more words than a lexicon can hold
KEYWORDS = ("skip", "alphagrams", "bag_blanks", "min_weight", "in_", "not_in", "spelled")


class Choice:
    """Which of a query's words are wanted, in what order and in what form."""

    def __init__(
        self,
        lexicon: Searcher,
        contents: Contents,
        sort: str | None,
        limit: int | None,
        *,
        skip: int | None = None,
        alphagrams: bool = False,
        bag_blanks: int | None = None,
        min_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
        spelled: bool = False,
        _counting: bool = False,
    ) -> None:
        if sort is not None:
            check_order("sort", sort)
        self._lexicon, self._contents = lexicon, contents
        self.sort, self.in_sets, self.counting = sort, bool(alphagrams), _counting
        self.limit = count_option("limit", limit, ALL, ALL)
        self._skip = count_option("skip", skip, 0, ALL)
        self._bag_blanks = count_option("bag_blanks", bag_blanks, 2, ALL)
        self._least_level = 0 if min_weight is None else contents.least_level(min_weight)
        self._others = _lexicons("in_", in_, True) + _lexicons("not_in", not_in, False)
        if len(self._others) > MOST_OTHERS:
            raise LimitError(f"a list can be compared with at most {MOST_OTHERS} other lexicons")
        self.spelled = spelled

    def chooser(
        self,
        hand: Hand | None = None,
        *,
        made_by: Hand | None = None,
        order: str | None = None,
        only_best: bool = False,
    ) -> Chooser:
        """A collector. `hand` scores the words, which `made_by` must be able to make.

        `order` takes the place of the one that was asked for.
        """
        codec, tiles = self._lexicon._codec, self._contents.tiles
        order = "alpha" if self.counting else order or self.sort or "alpha"
        return Chooser(
            codec,
            order,
            hand or Hand(codec, self._lexicon._tile_values),
            sieve=self._sieve(made_by, weighing=order == "weight"),
            chances=chances(tiles, self._bag_blanks) if order == "probability" else None,
            only_best=only_best,
            in_sets=self.in_sets,
            counting=self.counting,
            skip=self._skip,
            limit=self.limit,
        )

    def _sieve(self, made_by: Hand | None, *, weighing: bool) -> Sieve | None:
        weights = self._contents.weights if weighing or self._least_level else None
        if made_by is None and weights is None and not self._others:
            return None
        alphabet = self._lexicon._codec.alphabet
        alike = [pair for pair in self._others if pair[0]._codec.alphabet == alphabet]
        foreign = [pair for pair in self._others if pair[0]._codec.alphabet != alphabet]

        def suits_the_foreign(numbers: bytes) -> bool:
            word = "".join([alphabet[number - 1] for number in numbers])
            return all((word in other) == wanted for other, wanted in foreign)

        return Sieve(
            self._lexicon._graph,
            hand=made_by,
            weights=weights,
            least_level=self._least_level,
            others=[(other._graph, wanted) for other, wanted in alike],
            test=suits_the_foreign if foreign else None,
        )

    def words(self, chooser: Chooser) -> list[str] | int:
        """The answer of a query for words, once it has fed the chooser."""
        if self.counting:
            return chooser.count()
        return list(map(self.spelling, chooser.words())) if self.spelled else chooser.words()

    def scored(self, chooser: Chooser) -> list[ScoredWord] | int:
        """Likewise for words with their scores."""
        if self.counting:
            return chooser.count()
        found = chooser.scored()
        if self.spelled:
            return [ScoredWord(self.spelling(each.word), each.score, each.blanks) for each in found]
        return found

    def spelling(self, word: str) -> str:
        """A word's heaviest spelling, or else the word."""
        spellings, rank = self._contents.spellings, self._lexicon._rank(word)
        if spellings is None or rank < 0:
            return word
        return spellings[rank].partition("\t")[0] or word


def length_range(length: int | None, least: int | None, most: int | None) -> tuple[int, int]:
    """The fewest and the most tiles that `length`, `min_length` and `max_length` allow."""
    if length is None:
        return count_option("min_length", least, 1, 255), count_option("max_length", most, 255, 255)
    if not (least is most is None):
        raise DawgSolverError("give either a length, or a least and a greatest length")
    length = count_option("length", length, 0, 255)
    return length, length


def _lexicons(name: str, given: Others, wanted: bool) -> list[tuple[Searcher, bool]]:
    if given is None:
        return []
    others = list(given) if isinstance(given, list | tuple) else [given]
    if not all(isinstance(other, Searcher) for other in others):
        raise TypeError(f"{name} takes a Lexicon, as from load or from_words, or a list of them")
    return [(other, wanted) for other in others]  # type: ignore[misc]
