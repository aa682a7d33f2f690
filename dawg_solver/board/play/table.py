"""The board, the bag, the racks and the scores of a game, and how a turn changes them."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from random import Random
from typing import Self

from dawg_solver.board.rules.board import Board, empty_board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed, Turn
from dawg_solver.errors import BoardError
from dawg_solver.lexicon import Lexicon


class Table:
    """The base of `Game`. It takes on trust that a turn is legal."""

    _first = 0  # the seat that took the first turn

    def __init__(
        self,
        lexicon: Lexicon,
        names: Iterable[str] = ("first", "second"),
        *,
        seed: int | None = None,
        layout: Layout | str | os.PathLike[str] = "standard",
    ) -> None:
        if isinstance(names, str):
            raise TypeError("expected a list of the players' names, not one str")
        self._set_up(Board(lexicon, layout=layout), names, seed)

    @classmethod
    def _on(cls, board: Board, names: Iterable[str], seed: int | None) -> Self:
        """A new game with the lexicon and layout of a board, which has given their warnings."""
        table = cls.__new__(cls)
        table._set_up(board, names, seed)
        return table

    def _set_up(self, board: Board, names: Iterable[str], seed: int | None) -> None:
        self._board = board
        self._names = _distinct(tuple(names))
        self._seed = Random().getrandbits(32) if seed is None else operator.index(seed)
        players, tiles = len(self._names), len(board.lexicon.tiles.bag)
        if not 2 <= players <= 4:
            raise BoardError(f"a game has two to four players, not {players}")
        if tiles < players * board.layout.rack_size:
            raise BoardError(f"{tiles} tiles cannot fill {players} racks; use a larger tile set")
        self._deal()

    @property
    def board(self) -> Board:
        """The board as it is now."""
        return self._board

    @property
    def names(self) -> tuple[str, ...]:
        """The players in order of play. Namesakes get the number of their seat."""
        return self._names

    @property
    def seed(self) -> int:
        """The seed that deals this game again."""
        return self._seed

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turns taken so far."""
        return self._turns

    @property
    def to_move(self) -> int:
        """The index of the player whose turn it is."""
        return (self._first + len(self._turns)) % len(self._names)

    @property
    def is_over(self) -> bool:
        """Whether someone has gone out, or too many turns running have scored nothing."""
        return self._scoreless >= self._board.layout.scoreless_turns or not all(self._racks)

    @property
    def racks(self) -> tuple[tuple[str, ...], ...]:
        """Everyone's tiles."""
        return tuple(self._racks)

    @property
    def bag_size(self) -> int:
        """How many tiles are left to draw."""
        return len(self._bag)

    @property
    def adjustments(self) -> tuple[int, ...]:
        """At the end each player loses the value of their rack, to the one who went out if any."""
        if not self.is_over:
            return (0,) * len(self.names)
        values = self.board.lexicon.tiles.values
        left = [sum(values[tile] for tile in rack if tile != "?") for rack in self._racks]
        return tuple(
            -own if rack else sum(left) for rack, own in zip(self._racks, left, strict=True)
        )

    @property
    def scores(self) -> tuple[int, ...]:
        """Everyone's score, adjusted once the game is over."""
        return tuple(map(operator.add, self._points, self.adjustments))

    @cached_property
    def _randoms(self) -> list[Random]:
        """Each player's own chance. Seeding takes a while, and some players never use it."""
        return [Random(f"player {seat} {self._seed}") for seat in range(len(self._names))]

    @cached_property
    def _rack_order(self) -> Callable[[str], int]:
        """The key that puts tiles in alphabet order, blanks last."""
        return _places(self._board.lexicon.tiles.alphabet).__getitem__

    def _deal(self) -> None:
        vars(self).pop("_randoms", None)
        if not self._board.is_empty:
            self._board = empty_board(self._board.lexicon, self._board.layout)
        self._turns: tuple[Turn, ...] = ()
        self._shuffler = Random(f"bag {self._seed}")
        self._bag = list(self._board.lexicon.tiles.bag)
        _shuffle(self._bag, self._shuffler)
        self._racks = [self._refill([], self._board.layout.rack_size) for _ in self._names]
        self._points = [0] * len(self._names)
        self._scoreless = 0

    def _act(self, player: int, deed: Deed, tries: int | None = None) -> Turn:
        """Take the turn of the player to move, which the rules are known to allow."""
        rack = self._racks[player]
        leave = list(rack)
        exchanged: tuple[str, ...]
        if isinstance(deed, Move):
            move, exchanged, score = deed, (), deed.score
            self._board = self._board.after(deed)
            spent: Iterable[str] = deed.spent() if deed._blanks else filter(None, deed._tiles)
        else:
            move, exchanged, score, spent = None, deed, 0, deed
        for tile in spent:
            leave.remove(tile)
        self._racks[player] = self._refill(leave, len(rack) - len(leave))
        if exchanged:
            self._bag += exchanged
            _shuffle(self._bag, self._shuffler)
        total = self._points[player] = self._points[player] + score
        self._scoreless = 0 if score else self._scoreless + 1
        turn = Turn(
            player=player, rack=rack, move=move, exchanged=exchanged, total=total, tries=tries
        )
        self._turns += (turn,)
        return turn

    def _refill(self, leave: list[str], wanted: int) -> tuple[str, ...]:
        if wanted:
            leave += self._bag[-wanted:]
            del self._bag[-wanted:]
        leave.sort(key=self._rack_order)
        return tuple(leave)


@lru_cache(maxsize=32)
def _places(alphabet: tuple[str, ...]) -> dict[str, int]:
    return {tile: place for place, tile in enumerate((*alphabet, "?"))}


def _shuffle(bag: list[str], random: Random) -> None:
    """The order that `random.shuffle` gives, in half the time. Seeded games depend on it."""
    draw = random.getrandbits
    for last in range(len(bag) - 1, 0, -1):
        bits = (last + 1).bit_length()
        while (other := draw(bits)) > last:
            pass
        bag[last], bag[other] = bag[other], bag[last]


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    """Tell namesakes apart by their seats."""
    while len(set(names)) < len(names):
        names = tuple(f"{n}{seat}" if names.count(n) > 1 else n for seat, n in enumerate(names, 1))
    return names
