"""What passes between a game and its players, and what a game leaves behind."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any, Protocol

from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.squares import square_and_word
from dawg_solver.errors import MoveError

Deed = Move | tuple[str, ...]  # a move, or the tiles exchanged, which for a pass are none

_NO_MOVE = re.compile(r"pass|(?:swap\b|exchange\b|-)\s*(.*)", re.I | re.S)


def exchange_in(text: str) -> str | None:
    """What follows `swap`, `exchange` or `-`, or "" for `pass`. None for a move, even `SWAP 8H`."""
    if not (found := _NO_MOVE.fullmatch(text.strip())) or square_and_word(text):
        return None
    if found[1] == "":
        raise MoveError("say which tiles are exchanged, as in swap QV")
    return found[1] or ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """All that the player to move may know."""

    board: Board
    rack: tuple[str, ...]  # in alphabet order, with "?" for a blank
    scores: tuple[int, ...]  # in order of play, this player's first
    bag_size: int
    can_exchange: bool
    scoreless_turns: int
    random: Random  # this player's own, seeded by the game


@dataclass(frozen=True, slots=True)
class Choice:
    """A player's decision: a move, or tiles to exchange, or with neither a pass."""

    move: Move | str | None = None
    _: KW_ONLY
    exchange: str | tuple[str, ...] = ()
    tries: int | None = None  # how many it took, for a player that counts them


class Player(Protocol):
    """Anything that can choose what to do on its turn."""

    def choose(self, situation: Situation, /) -> Choice | Move | str | None:
        """Decide. A move stands for `Choice(move)`, and None for a pass."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """One turn as it was taken. With no move and nothing exchanged, it was a pass."""

    player: int  # an index into the game's names and scores
    rack: tuple[str, ...]
    move: Move | None
    exchanged: tuple[str, ...]
    total: int  # the player's score after the turn
    tries: int | None

    @property
    def score(self) -> int:
        """The points for this turn."""
        return self.move.score if self.move else 0

    def to_dict(self) -> dict[str, Any]:
        """The turn as plain values, ready for JSON."""
        return {
            "player": self.player,
            "rack": list(self.rack),
            "move": self.move.to_dict() if self.move else None,
            "exchanged": list(self.exchanged),
            "score": self.score,
            "total": self.total,
            "tries": self.tries,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class GameResult:
    """A finished game. It holds no lexicon, so it is cheap to send between processes."""

    seed: int
    names: tuple[str, ...]
    scores: tuple[int, ...]  # after the adjustments
    adjustments: tuple[int, ...]  # for the tiles left on the racks
    turns: tuple[Turn, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        """The index of the player with the highest score, or of all who tie for it."""
        return tuple(i for i, score in enumerate(self.scores) if score == max(self.scores))

    def to_dict(self) -> dict[str, Any]:
        """The game as plain values, ready for JSON."""
        return {
            "seed": self.seed,
            "names": list(self.names),
            "scores": list(self.scores),
            "adjustments": list(self.adjustments),
            "winners": list(self.winners),
            "turns": [turn.to_dict() for turn in self.turns],
        }
