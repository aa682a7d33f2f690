"""What the rules allow a player to choose."""

from __future__ import annotations

from collections import Counter

from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Choice, Situation
from dawg_solver.errors import MoveError


def check_choice(situation: Situation, choice: Choice) -> tuple[Move | None, tuple[str, ...]]:
    """The move and the exchange that a choice stands for, if the rules allow it."""
    board, tiles = situation.board, situation.board.lexicon.tiles
    exchanged = tiles.split(choice.exchange) if choice.exchange else ()
    if choice.move is not None:
        if exchanged:
            raise MoveError("a turn is either a move or an exchange, not both")
        return board.check(choice.move, rack=situation.rack), ()
    if not exchanged:
        return None, ()
    if not situation.can_exchange:
        raise MoveError(
            f"an exchange needs {board.layout.exchange_minimum} or more tiles in the bag, "
            f"which has {situation.bag_size}; play or pass"
        )
    if len(exchanged) > situation.bag_size:
        raise MoveError(f"the bag has only {situation.bag_size} to draw, so exchange no more")
    if lacking := list((Counter(exchanged) - Counter(situation.rack)).elements()):
        raise MoveError(f"{tiles.join(lacking)} is not on the rack {tiles.join(situation.rack)}")
    return None, exchanged
