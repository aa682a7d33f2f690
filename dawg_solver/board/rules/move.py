"""A move, and the lazy list of all the moves in a position."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import index as as_index
from typing import Any, overload

from dawg_solver._core.board.engine import BLANK_FLAG, MoveList
from dawg_solver.board.rules.squares import read_square, square_name
from dawg_solver.errors import counted


@dataclass(frozen=True, slots=True)
class PlacedTile:
    """A tile that a move puts down. `square` is column then row, as in "H8"."""

    square: str
    tile: str
    blank: bool

    def to_dict(self) -> dict[str, Any]:
        """The fields as a plain dict."""
        return {"square": self.square, "tile": self.tile, "blank": self.blank}


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A placement of tiles. Get one from a board: `moves`, `best_move` or `check`."""

    # The core fills these slots itself: a new one must be added to its MOVE_FIELDS.
    square: str  # where the word starts: "8D" is across, "D8" is down
    word: str  # in full, with every blank in lower case
    score: int
    is_bingo: bool  # it places a full rack, and so earns the bonus
    _tiles: tuple[str, ...]  # along the word, with "" where a tile was already lying
    _blanks: int  # bit n: tile n is a blank from the rack

    @property
    def down(self) -> bool:
        """Whether the word reads down."""
        return self.square[0].isalpha()

    @property
    def placed(self) -> tuple[PlacedTile, ...]:
        """The tiles that come from the rack, in reading order."""
        row, column, down = self.start()
        return tuple(
            PlacedTile(
                square_name(row + i * down, column + i * (not down)),
                tile,
                self._blanks >> i & 1 > 0,
            )
            for i, tile in enumerate(self._tiles)
            if tile
        )

    def to_dict(self) -> dict[str, Any]:
        """The public fields as a plain dict, ready for JSON."""
        return {
            "square": self.square,
            "word": self.word,
            "score": self.score,
            "is_bingo": self.is_bingo,
            "down": self.down,
            "placed": [tile.to_dict() for tile in self.placed],
        }

    def start(self) -> tuple[int, int, bool]:
        """The row and column of the first square, and whether the word reads down."""
        return read_square(self.square) or (-1, -1, False)

    def spent(self) -> list[str]:
        """What the move takes from the rack, with "?" for a blank."""
        if not self._blanks:
            return list(filter(None, self._tiles))
        return ["?" if self._blanks >> i & 1 else t for i, t in enumerate(self._tiles) if t]

    def cells(self, numbers: Mapping[str, int]) -> list[int]:
        """The cells that it puts down along its word, with 0 where a tile was lying."""
        return [
            numbers[tile] + BLANK_FLAG * (self._blanks >> i & 1) if tile else 0
            for i, tile in enumerate(self._tiles)
        ]

    def __str__(self) -> str:
        return f"{self.square} {self.word}"

    def __repr__(self) -> str:
        return f"<Move {self} {self.score}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.square, self.word, self.score, self.is_bingo, self._tiles, self._blanks)


class Moves(Sequence[Move]):
    """Moves from the highest score down. Each becomes an object only when it is read."""

    __slots__ = ("_found", "_question")

    def __init__(self, found: MoveList[Move], question: tuple[Any, ...]) -> None:
        self._found = found
        self._question = question  # the board, and what it was asked

    def __len__(self) -> int:
        return len(self._found)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[i] for i in range(*index.indices(len(self)))]
        count, index = len(self._found), as_index(index)
        if not -count <= index < count:
            raise IndexError("move index out of range")
        return self._found.move(index % count)

    def __iter__(self) -> Iterator[Move]:
        return map(self._found.move, range(len(self._found)))

    def __contains__(self, move: object) -> bool:
        """Read only the moves that have its score."""
        if not isinstance(move, Move):
            return False
        first = bisect_left(self, -move.score, key=lambda other: -other.score)
        later = map(self.__getitem__, range(first, len(self)))
        return move in takewhile(lambda other: other.score == move.score, later)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        shown = [f"{move} {move.score}" for move in self[:3]] + ["..."] * (len(self) > 3)
        return f"<{counted(len(self), 'move')}{': ' * bool(shown)}{', '.join(shown)}>"

    def __reduce__(self) -> tuple[Callable[..., Sequence[Move]], tuple[Any, ...]]:
        """Pickle the question: answering it again is quicker than reading the answers."""
        return _ask_again, self._question


def _ask_again(board: Any, rack: str, through: str | None, bingos: bool) -> Sequence[Move]:
    moves: Sequence[Move] = board.moves(rack, through=through, bingos=bingos)
    return moves
