"""New contents from a lexicon's words: set operations, and a change of tiles. Notes go along."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Protocol, runtime_checkable

from dawg_solver.errors import WordError
from dawg_solver.formats.builder import ContentsBuilder, checked_iterable
from dawg_solver.formats.contents import Contents
from dawg_solver.tiles import TileSet


@runtime_checkable
class Words(Protocol):
    """The part of Lexicon that is needed here."""

    _contents: Contents

    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...
    def _rank(self, word: str) -> int: ...
    def note(self, word: str) -> str | None: ...


def union(left: Words, right: Iterable[str]) -> Contents:
    collector = _collector_like(left)
    _copy(left, left, collector)
    if isinstance(right, Words):
        new = (word for word in right if left.note(word) is None)
        _copy(new if right._contents.notes else right, right, collector)
    else:
        collector.add_all(right)
    return collector.finish()


def filtered(left: Words, right: Iterable[str], *, shared: bool) -> Contents:
    """The words of `left` that are in `right`, or those that are not."""
    wanted = bytearray([not shared]) * (len(left) + 1)  # a missing word has rank -1
    for rank in map(left._rank, checked_iterable(right)):
        wanted[rank] = shared
    collector = _collector_like(left)
    _copy(compress(left, wanted), left, collector)
    return collector.finish()


def respelled(lexicon: Words, tiles: TileSet) -> tuple[Contents, int]:
    """The words that `tiles` can spell, and how many they cannot."""
    collector = ContentsBuilder(tiles)
    _copy(lexicon, lexicon, collector, skip_invalid=True)
    return collector.finish(), len(lexicon) - collector.added


def _collector_like(lexicon: Words) -> ContentsBuilder:
    return ContentsBuilder(lexicon._contents.tiles, widen=lexicon._contents.inferred)


def _copy(
    words: Iterable[str], source: Words, collector: ContentsBuilder, *, skip_invalid: bool = False
) -> None:
    if not source._contents.notes:
        collector.add_all(words, skip_invalid=skip_invalid)
        return
    for word in words:
        try:
            collector.add(word, source.note(word))
        except WordError:
            if not skip_invalid:
                raise
