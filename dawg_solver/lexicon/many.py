"""A column of racks, and the questions that give one answer for each."""

from __future__ import annotations

from array import array
from itertools import islice

from dawg_solver._core.base.options import length_range
from dawg_solver._core.search.tallies import Question, RackColumn, Tallier
from dawg_solver.errors import RackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Literal

    from dawg_solver.tiles import Rack

_BATCH = 65536  # racks taken at a time from an iterable that makes them as it goes
_FULL_RACK = 7
_USUAL_BLANKS = 2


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

    def __init__(self, lexicon: Any, tallier: Tallier, racks: Iterable[Rack]) -> None:
        self._lexicon, self._tallier, self._column = lexicon, tallier, RackColumn(tallier)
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
                    self._lexicon.words(rack, limit=0)
                    self._classed[len(column)] = rack[:]
                    column.read([""])
            except (RackError, TypeError) as error:
                raise type(error)(f"racks[{len(column)}]: {error}") from None

    def __len__(self) -> int:
        return len(self._column)

    def __repr__(self) -> str:
        return f"<Many: {len(self):,} rack{'s' * (len(self) != 1)}>"

    def count_words(
        self,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
    ) -> Numbers:
        """How many `words` each rack makes."""
        least, most = length_range(length, min_length, max_length)
        counts = self._numbers("words", least, most)
        for place, rack in self._classed.items():
            counts[place] = len(self._lexicon.words(rack, min_length=least, max_length=most))
        return counts

    def count_anagrams(self) -> Numbers:
        """How many `anagrams` each rack has."""
        counts = self._numbers("anagrams", 1, 255)
        for place, rack in self._classed.items():
            counts[place] = len(self._lexicon.anagrams(rack))
        return counts

    def best_scores(
        self,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
    ) -> Numbers:
        """The score of each rack's `best` words, or 0 if it makes none."""
        least, most = length_range(length, min_length, max_length)
        scores = self._numbers("best", least, most)
        for place, rack in self._classed.items():
            for best in self._lexicon.best(rack, min_length=least, max_length=most, limit=1):
                scores[place] = best.score
        return scores

    def best_words(
        self,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
    ) -> list[str | None]:
        """The first of each rack's `best` words, or None if it makes none."""
        least, most = length_range(length, min_length, max_length)
        words = Question(self._tallier, "best", least, most).words(self._column)
        for place, rack in self._classed.items():
            for best in self._lexicon.best(rack, min_length=least, max_length=most, limit=1):
                words[place] = best.word
        return words

    def _numbers(
        self, tally: Literal["words", "anagrams", "best"], least: int, most: int
    ) -> Numbers:
        results = Numbers("q", [0])
        results *= len(self)
        Question(self._tallier, tally, least, most).numbers(self._column, results)
        return results


def build_tables(tallier: Tallier) -> None:
    """Build now the tables that answer for racks of seven tiles, with up to two blanks."""
    for tally in ("words", "best", "anagrams"):
        for blanks in range(_USUAL_BLANKS + 1):
            Question(tallier, tally, 1, 255).prepare(_FULL_RACK - blanks, blanks)


def _batches(racks: Any) -> Iterator[list[Any]]:
    if isinstance(racks, str | bytes | bytearray):
        raise TypeError("expected a collection of racks, not one text")
    if type(racks) is list:
        yield racks
    elif hasattr(racks, "to_pylist") and hasattr(racks, "type"):  # a column of Arrow
        for start in range(0, len(racks), _BATCH):
            yield racks[start : start + _BATCH].to_pylist()
    elif hasattr(racks, "__array__"):
        rows = racks if hasattr(racks, "__array_interface__") else racks.__array__()
        for start in range(0, len(rows), _BATCH):
            yield rows[start : start + _BATCH].tolist()
    else:
        racks = iter(racks)
        while batch := list(islice(racks, _BATCH)):
            yield batch
