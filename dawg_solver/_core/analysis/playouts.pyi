from collections.abc import Sequence
from typing import Any, Self, final

from typing_extensions import disjoint_base

from ..board.engine import BoardState
from ..board.leave_values import LeaveValues

@final
class Stop:
    """A flag that ends, within a moment, all playouts that were given it."""

    def set(self) -> None: ...
    def is_set(self) -> bool: ...

@disjoint_base
class Playouts:
    """Games from one board, dealt from `tiles`. Each thread needs an object of its own."""

    def __new__(
        cls,
        state: BoardState[Any],
        leaves: LeaveValues,
        tiles: bytes,
        scoreless_limit: int,
        exchange_minimum: int,
        stop: Stop,
    ) -> Self: ...

@final
class Probing(Playouts):
    def probe_game(self, seed: int, deal: int) -> bytes:
        """The probes of one game, for `TermFit.add`."""

@final
class Recording(Playouts):
    def record_game(self, seed: int, deal: int) -> list[tuple[int, float, float]]:
        """For each turn before the bag is empty: its size, the mover's lead and final spread."""

@final
class Swings:
    """A row for each size of the bag from 1: the mean swing, then quantiles `step` apart in
    log-odds and centred on the median. The last row serves for larger bags."""

    def __new__(cls, rows: Sequence[Sequence[float]], step: float) -> Self: ...
    def win_chance(self, left: int, lead: float) -> float: ...

@final
class Rollouts(Playouts):
    """Here `tiles` are the unseen ones."""

    def set_turn(
        self,
        rack: Sequence[str],
        candidates: list[tuple[Any, tuple[str, ...]]],
        spread: float,
        scoreless: int,
        plies: int,
        swings: Swings | None,
        known: int = 0,
    ) -> None:
        """A candidate is a legal move or None, and its leave. Without `swings`, play to the end.

        The opponent always holds the last `known` of the tiles.
        """

    def iterate(self, seed: int, deal: int, chosen: tuple[int, ...]) -> list[float] | None:
        """The chance of winning and the spread of each chosen candidate in turn, all on one
        shuffle. None if stopped."""

def add_products(
    sums: bytearray, size: int, running: tuple[int, ...], columns: list[tuple[float, ...]]
) -> None:
    """For each two runners, add the product of their columns to a square table of doubles.

    The later runner's number gives the row.
    """
