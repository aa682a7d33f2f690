from collections.abc import Iterable
from typing import Generic, Self, TypeVar, final

from dawg_solver._core.board.engine import BoardState

_Move = TypeVar("_Move")

MOST_TILES: int  # of a rack and the bag together

@final
class Solver(Generic[_Move]):
    """One endgame, and all that has been learned of it. It belongs to one thread."""

    def __new__(
        cls,
        state: BoardState[_Move],
        rack: Iterable[str],
        other: Iterable[str],
        turns: int,
        left: int,
        bag: Iterable[str] = (),
        shares: int = 1,
    ) -> Self:
        """`rack` is the mover's. So many scoreless `turns` end a game, of which `left` are to go.

        Only `follow` draws the `bag`. So many solvers as `shares` take about the memory of one.
        """

    def follow(self, move: _Move, by_other: bool) -> None:
        """Turn to the endgame after this move draws the bag. The other side's follows a pass."""

    def left_after_pass(self) -> int:
        """The scoreless turns to go after a pass: at most 1, unless some move scores nothing."""

    @property
    def work(self) -> int:
        """How many positions have been searched."""

    @property
    def effort(self) -> int:
        """The work of the last search, in which a position with a blank counts for more."""

    def find_best(
        self, seconds: float, work: int, known: int | None = None
    ) -> tuple[int, bool, _Move | None] | None:
        """The value, whether it is exact, and the best move or None to pass.

        `known` is the exact value, if only the move is wanted. With every move barred, gives None.
        """

    def bound(self, goal: int, seconds: float, work: int) -> int | None:
        """A proven bound on the value: a lower one if it reaches the goal, or else an upper one.

        None if the budget ran out.
        """

    def watch(self, halt: bytearray) -> None:
        """From now on the budget is also spent once another thread sets the first byte."""

    def play_best(self) -> bool:
        """Go on from the move last found, unless it ends the game. Says whether it did go on."""

    def bar_best(self) -> None:
        """After a `rewind`, leave out the first move last found, wherever its blanks lie."""

    def rewind(self) -> None:
        """Go back to the first position."""
