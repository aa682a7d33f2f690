"""The record of a word in a Boggle grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class GridWord(Sequence[Any]):
    """A word of a grid, its points, and one path for it as (row, column), counted from 0."""

    word: str
    points: int
    path: tuple[tuple[int, int], ...]

    _fields = ("word", "points", "path")  # pandas takes these as columns

    def __getitem__(self, place: Any) -> Any:
        return (self.word, self.points, self.path)[place]

    def __len__(self) -> int:
        return len(self._fields)

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return {"word": self.word, "points": self.points, "path": self.path}


GridWord.__module__ = "dawg_solver"  # pickles name a class by this, and it will not move
