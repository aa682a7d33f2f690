"""Reads a move as it is typed, and has the core judge and score it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import LONGEST_SIDE, BoardState
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.notation import Notation
from dawg_solver.board.rules.squares import square_and_word
from dawg_solver.errors import MoveError

_LONGEST_TEXT = 20 * LONGEST_SIDE


class Surface(Protocol):
    """What is needed of a board."""

    notation: Notation
    state: BoardState[Move]


def place(
    board: Surface,
    move: Move | str,
    rack: str | Iterable[str] | None,
    *,
    by_case: bool = False,
    phonies: bool = True,
) -> Move:
    """The move with its score on this board, or a MoveError that says why it cannot be made.

    Lower case is a blank if the word has both cases, or with `by_case`. Otherwise the rack's blanks
    stand in for the tiles that it lacks. With `phonies`, the words need not be valid.
    """
    if not (rack is None or isinstance(rack, str)):
        rack = tuple(rack)
    if isinstance(move, Move):
        return board.state.judge(move, rack, False, phonies)
    if not isinstance(move, str):
        raise TypeError(f"a move must be a Move or text, not {type(move).__name__}")
    parts = square_and_word(move) if len(move) <= _LONGEST_TEXT else None
    if parts is None:
        raise MoveError(
            f"{quoted(move)} is not a move; give a square and a word, "
            "as in 8D KRONA (across) or D8 KRONA (down)"
        )
    start, word = parts
    by_case = by_case or (any(map(str.isupper, word)) and any(map(str.islower, word)))
    cells = board.notation.read(word, by_case=by_case)
    return board.state.judge((start, cells), rack, not by_case, phonies)
