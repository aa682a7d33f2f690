"""A column of racks, and the questions that give one answer for each."""

from __future__ import annotations

import sys
from array import array
from itertools import islice

from dawg_solver._core.base.options import count_option
from dawg_solver._core.search.tallies import Question, RackColumn, Tallier
from dawg_solver.errors import RackError, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Literal, NoReturn

    from dawg_solver._core.search.searcher import Lexicon, Others, ScoredWord
    from dawg_solver.type_aliases import Rack

_BATCH = 65536  # racks taken at a time from an iterable that makes them as it goes
_MOST_TILES = 255


class Numbers(array):  # type: ignore[type-arg]
    """An `array` of 64-bit numbers that NumPy and pandas share, and that equals a list of them."""

    __slots__ = ()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        numpy = __import__("numpy")  # only NumPy and its users call this
        return (numpy.array if copy else numpy.asarray)(memoryview(self), dtype)

    def __getitem__(self, place: Any) -> Any:
        item = super().__getitem__(place)
        return Numbers("q", item) if isinstance(place, slice) else item

    def __eq__(self, other: object) -> bool:
        return self.tolist() == other if isinstance(other, list) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return self.tolist() != other if isinstance(other, list) else super().__ne__(other)

    def __repr__(self) -> str:
        shown = self if len(self) <= 1000 else [*self[:3], "...", *self[-3:]]
        return f"[{', '.join(map(str, shown))}]"


class Many:
    """Racks that have been read and checked once, from `lexicon.many`. Threads may share it.

    Each question gives one answer a rack, in their order, and takes the filters of `words`.
    """

    def __init__(self, lexicon: Lexicon, tallier: Tallier, racks: Iterable[Rack]) -> None:
        self._lexicon, self._column = lexicon, RackColumn(tallier)
        self._classed: dict[int, Rack] = {}  # by place. The column holds an empty rack for each
        for batch in _batches(racks):
            self._read(batch)

    def _read(self, racks: list[Rack]) -> None:
        column, first = self._column, len(self._column)
        while (start := len(column) - first) < len(racks):
            try:
                try:
                    column.read(racks, start)
                except RackError:
                    rack = racks[len(column) - first]
                    if not isinstance(rack, str | list | tuple):  # anything else may be used up
                        raise
                    self._lexicon.split_rack(rack)
                    self._classed[len(column)] = rack[:]
                    column.read([""])
            except (RackError, TypeError) as error:
                raise _placed(error, len(column)) from None

    def __len__(self) -> int:
        return len(self._column)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Many cannot be pickled; send the racks, and call `lexicon.many` there")

    def __repr__(self) -> str:
        return f"<Many: {counted(len(self), 'rack')}>"

    def count_words(
        self,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        contains: Rack | None = None,
        without: Rack | None = None,
        only: Rack | None = None,
        min_weight: float | None = None,
        max_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> Numbers:
        """How many `words` each rack makes."""
        return self._counts("words", self._lexicon.words, _given(locals()))

    def count_anagrams(
        self,
        *,
        contains: Rack | None = None,
        without: Rack | None = None,
        only: Rack | None = None,
        min_weight: float | None = None,
        max_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> Numbers:
        """How many `anagrams` each rack has."""
        return self._counts("anagrams", self._lexicon.anagrams, _given(locals()))

    def count_bingos(
        self,
        length: int | None = None,
        *,
        contains: Rack | None = None,
        without: Rack | None = None,
        only: Rack | None = None,
        min_weight: float | None = None,
        max_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> Numbers:
        """How many `bingos` hold each rack. The length defaults to its own, and at least 7."""
        filters = _given(locals())
        if filters.pop("length", None) is not None:
            length = count_option("length", length, 0, _MOST_TILES)
        return self._counts("anagrams", self._lexicon.bingos, filters, True, length)

    def best_scores(
        self,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        contains: Rack | None = None,
        without: Rack | None = None,
        only: Rack | None = None,
        min_weight: float | None = None,
        max_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> Numbers:
        """The score of each rack's `best` words, or 0 if it makes none."""
        filters = _given(locals())
        scores = self._zeros()
        self._lexicon.consult(Question(self._column, "best", scores), **filters)
        for place, best in self._best_of_classed(filters):
            scores[place] = best.score
        return scores

    def best_words(
        self,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        contains: Rack | None = None,
        without: Rack | None = None,
        only: Rack | None = None,
        min_weight: float | None = None,
        max_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
    ) -> list[str | None]:
        """The first of each rack's `best` words, or None if it makes none."""
        filters = _given(locals())
        words: list[str | None] = self._lexicon.consult(Question(self._column, "best"), **filters)
        for place, best in self._best_of_classed(filters):
            words[place] = best.word
        return words

    def _zeros(self) -> Numbers:
        zeros = Numbers("q", [0])
        zeros *= len(self)
        return zeros

    def _counts(
        self,
        tally: Literal["words", "anagrams"],
        query: Callable[..., object],
        filters: dict[str, Any],
        bingos: bool = False,
        length: int | None = None,
    ) -> Numbers:
        counts, sizes = self._zeros(), () if length is None else (length,)
        self._lexicon.consult(Question(self._column, tally, counts, bingos, length), **filters)
        for place, rack in self._classed.items():
            try:
                counts[place] = self._lexicon.count_results(query, rack, *sizes, **filters)
            except RackError as error:
                raise _placed(error, place) from None
        return counts

    def _best_of_classed(self, filters: dict[str, Any]) -> Iterator[tuple[int, ScoredWord]]:
        for place, rack in self._classed.items():
            for best in self._lexicon.best(rack, limit=1, **filters):
                yield place, best


def _given(parameters: dict[str, Any]) -> dict[str, Any]:
    """The keywords that a question was given, each in a form that can be read again."""
    return {
        name: _lasting(value)
        for name, value in parameters.items()
        if name != "self" and value is not None
    }


def _lasting(value: Any) -> Any:
    if isinstance(value, list | tuple) and value and not isinstance(value[0], str):
        return [tuple(each) if hasattr(each, "__next__") else each for each in value]
    return tuple(value) if hasattr(value, "__next__") else value


def _placed(error: Exception, place: int) -> Exception:
    return type(error)(f"racks[{place}]: {error}")


def _batches(racks: Any) -> Iterator[list[Any]]:
    if isinstance(racks, str | bytes | bytearray):
        raise TypeError("expected a collection of racks, not one text")
    if type(racks) is list:
        yield racks
    elif hasattr(racks, "to_pylist") and "numpy" not in sys.modules:  # Arrow can do without it
        yield racks.to_pylist()
    elif hasattr(racks, "__array__"):
        rows = racks if hasattr(racks, "__array_interface__") else racks.__array__()
        for start in range(0, len(rows), _BATCH):
            yield rows[start : start + _BATCH].tolist()
    else:
        racks = iter(racks)
        while batch := list(islice(racks, _BATCH)):
            yield batch
