"""The players that go by score. They keep no state, so one can sit at many tables at once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Choice, Deed, Player, Situation
from dawg_solver.errors import LimitError

_Spot = tuple[int, int]
_Tiles = tuple[str, ...]
# Takes a board, a rack, the bag's size, whether to allow exchanges, and with no bag the unseen.
QuickChooser = Callable[[Board, _Tiles, int, bool, _Tiles], Deed]


@dataclass(frozen=True, slots=True, kw_only=True)
class GreedyPlayer:
    """Takes the highest score. With no move it exchanges its whole rack, or passes."""

    name: str = "greedy"

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        board, rack = situation.board, situation.rack
        return as_choice(greediest(board, rack, situation.bag_size, situation.can_exchange, ()))


@dataclass(frozen=True, slots=True, kw_only=True)
class CasualPlayer:
    """A beatable opponent, who looks at up to `tries` random spots and plays the best thing seen.

    It settles for a play once a tenth of its tries in a row have not bettered it. If it finds
    nothing at all, it gives up and exchanges some of its tiles, or passes.
    """

    tries: int = 300
    name: str = "casual"

    def __post_init__(self) -> None:
        if not isinstance(self.tries, int):
            raise TypeError(f"tries must be a whole number, not {type(self.tries).__name__}")
        if self.tries < 0:
            raise LimitError(f"tries must be 0 or more, not {self.tries}")

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        rack, random = situation.rack, situation.random
        best, tries = self._search(situation.board, rack, random)
        if best or not situation.can_exchange:
            return Choice(best, tries=tries)
        swapped = random.sample(rack, random.randint(1, min(len(rack), situation.bag_size)))
        return Choice(exchange=tuple(swapped), tries=tries)

    def _search(
        self, board: Board, rack: tuple[str, ...], random: Random
    ) -> tuple[Move | None, int]:
        """The best play found, and the tries used."""
        spots = _spots(board)
        best, tries, last_try = None, 0, self.tries
        while spots and tries < last_try:
            tries += 1
            move = _try_spot(board, random.choice(spots), rack, random)
            if move and (best is None or move.score > best.score):
                best, last_try = move, min(self.tries, tries + self.tries // 10)
        return best, tries


def name_of(player: Player) -> str:
    """A player's `name` if it has one, or else the name of its class."""
    if not callable(getattr(player, "choose", None)):
        raise TypeError(f"a player needs a choose method, which {type(player).__name__} lacks")
    return str(getattr(player, "name", type(player).__name__))


def greediest(
    board: Board, rack: _Tiles, bag_size: int, can_exchange: bool, unseen: _Tiles
) -> Deed:
    """The `QuickChooser` of `GreedyPlayer`."""
    return board.best_move(rack) or (rack[:bag_size] if can_exchange else ())


def as_choice(deed: Deed) -> Choice:
    """What a `QuickChooser` gave, as `choose` gives it."""
    return Choice(deed) if isinstance(deed, Move) else Choice(exchange=deed)


def _spots(board: Board) -> list[_Spot]:
    """The empty squares beside a tile, or on an empty board the start square."""
    if board.is_empty:
        return [board.layout.locate(board.layout.start)]
    cell = board.state.cell
    return [
        (row, column)
        for row in range(board.layout.rows)
        for column in range(board.layout.columns)
        if not cell(row, column)
        and any(cell(row + step, column) or cell(row, column + step) for step in (-1, 1))
    ]


def _try_spot(board: Board, spot: _Spot, rack: tuple[str, ...], random: Random) -> Move | None:
    """Anagram ever fewer of the tiles with the letters in the way, until a word covers the spot."""
    tiles = random.sample(rack, len(rack))
    down = random.random() < 0.5
    while tiles:
        if move := board.state.best_move(tuple(tiles), len(tiles), *spot, down):
            return move
        tiles.pop()
    return None
