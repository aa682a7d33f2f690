"""Notices when words given in Python lose the difference between the dotless i and i."""

from collections.abc import Collection, Iterable, Iterator

from dawg_solver.errors import SkippedWordsWarning, warn
from dawg_solver.formats.builder import checked_iterable
from dawg_solver.tiles.spelling import DOTLESS


class DotlessWatch:
    """Read `words` in place of those given. A collection is looked at only if words merged."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = self._suspects = checked_iterable(words)
        if not isinstance(words, Collection):
            self._suspects = seen = set[str]()
            self.words = _noting(words, seen)

    def warn_of_merging(self) -> None:
        """Call this if some entries became one word."""
        if count := sum(DOTLESS in word for word in self._suspects):
            warn(
                f"{DOTLESS} became I, as i does, in {count:,} of the words; "
                'tiles="turkish" keeps them apart',
                SkippedWordsWarning,
            )


def _noting(words: Iterable[str], seen: set[str]) -> Iterator[str]:
    for word in words:
        if isinstance(word, str) and DOTLESS in word:
            seen.add(word)
        yield word
