"""The words of a Boggle grid, with their points and paths."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

Grid: TypeAlias = str | Iterable[Iterable[str]]
_POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)  # by letters; the last holds from there on


@dataclass(frozen=True, slots=True)
class GridWord:
    """A word of a grid, its points, and one path for it as (row, column), counted from 0."""

    word: str
    points: int
    path: tuple[tuple[int, int], ...]

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return {"word": self.word, "points": self.points, "path": self.path}


GridWord.__module__ = "dawg_solver"  # pickles name a class by this, and it will not move


def points(letters: int) -> int:
    """What a word of this many letters scores in Boggle."""
    return _POINTS[min(letters, len(_POINTS) - 1)]
