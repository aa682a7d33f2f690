from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Never, Self, TypeAlias, TypeVar, final

from ..base.codec import Codec
from ..index.index import Index
from .leave_values import LeaveValues

_Move = TypeVar("_Move")
_Rack: TypeAlias = str | Iterable[str]
_Tiles: TypeAlias = tuple[str, ...]
_Typed: TypeAlias = tuple[tuple[int, int, bool], list[int]]  # row, column, down; the cells
_Outlook: TypeAlias = tuple[int, bool, int]  # tiles in the bag, may exchange, other racks' points

LONGEST_SIDE: int
LARGEST_RACK: int
LARGEST_PREMIUM: int
LARGEST_BONUS: int
BLANK_FLAG: int

@final
class Scoring(Generic[_Move]):
    """A layout and the tiles, in the form that the move generator reads."""

    def __new__(
        cls,
        rows: int,
        columns: int,
        premiums: tuple[tuple[int, int], ...],
        start: tuple[int, int],
        rack_size: int,
        bonus: int,
        symmetric: bool,
        values: tuple[int, ...],
        vowels: tuple[bool, ...],
        spellings: dict[int, str],
        write_rack: Callable[[_Rack], str],
        move_class: type[_Move],
    ) -> Self: ...

@final
class MoveList(Generic[_Move]):
    """Every move of a rack, highest score first."""

    def __len__(self) -> int: ...
    def move(self, index: int) -> _Move:
        """One move as a record."""

@final
class BoardState(Generic[_Move]):
    """A position that never changes. In a search, a row and column of -1 mean any square."""

    def __init__(self, *args: Never, **kwargs: Never) -> None: ...
    @property
    def placed(self) -> int:
        """The number of tiles on the board."""
    def cell(self, row: int, column: int) -> int:
        """What lies on a square: 0, or a tile's number and perhaps BLANK_FLAG."""
    def cells(self) -> str:
        """One character a square, row by row."""
    def prepare(self) -> None:
        """Before thousands of searches: build the word map, if they would pay for it."""
    def judge(
        self, move: _Move | _Typed, rack: _Rack | None, supply_blanks: bool, phonies: bool
    ) -> _Move:
        """The move with its score here, or a MoveError that says why it cannot be made.

        A typed cell of 0 plays through any tile. With `supply_blanks`, the rack's blanks stand in
        for typed tiles that it lacks. With `phonies`, the words need not be valid.
        """
    def words(self, move: _Move, only_invalid: bool) -> list[str]:
        """The main word and then the cross-words; or those of them that are invalid, each once."""
    def after(self, move: _Move) -> BoardState[_Move]:
        """The next position. The move must fit, but its words are not checked."""
    def moves(self, rack: _Rack, least_tiles: int, row: int, column: int) -> MoveList[_Move]:
        """The moves that place `least_tiles` or more, and cover the square."""
    def best_move(
        self, rack: _Rack, least_tiles: int, row: int, column: int, down: bool | None = None
    ) -> _Move | None:
        """The first of `moves`, in one direction if `down` is given."""

def state_of(
    index: Index, codec: Codec, scoring: Scoring[_Move], cells: str | None
) -> BoardState[_Move]:
    """The position with these cells, or the empty one."""

def read_rows(text: str, cell_of: Mapping[str, int]) -> tuple[int, int, str]:
    """Read the rows of a position in CGP, as (rows, columns, cells)."""

def best_plays(
    state: BoardState[_Move],
    rack: _Rack,
    leaves: LeaveValues | None,
    outlook: _Outlook,
    top: int | None,
) -> list[tuple[_Move | None, _Tiles, _Tiles, float]]:
    """The best plays by equity, each as (move, tiles exchanged, leave, equity)."""

def best_choice(
    state: BoardState[_Move], rack: _Rack, leaves: LeaveValues | None, outlook: _Outlook
) -> _Move | _Tiles:
    """The first of `best_plays`: a move, or the tiles to exchange, which for a pass are none."""

def appraise_play(
    state: BoardState[_Move],
    rack: _Rack,
    leaves: LeaveValues | None,
    outlook: _Outlook,
    move: _Move | None,
    kept: _Rack,
) -> float:
    """The equity of making a move, or none, and keeping these tiles."""

def position_image(state: BoardState[Any]) -> bytes:
    """For tests: all that a position holds of its squares."""

def images_of_line(state: BoardState[_Move], moves: list[_Move]) -> tuple[list[bytes], list[bytes]]:
    """For tests: the image after each move is made, and then after each is unmade."""

def generated(
    state: BoardState[_Move], rack: _Rack, limit: int, stop: int = 0
) -> list[tuple[_Move, _Tiles]] | None:
    """For tests: the moves and leaves that a ranker keeps by score, or None if stopped."""
