"""A game for two to four players, by the full rules."""

from __future__ import annotations

import operator
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from dawg_solver.board.records.cgp import Position
from dawg_solver.board.records.gcg_writer import write_gcg
from dawg_solver.board.records.recorded_tiles import answers_to, recorded_name
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Choice, GameResult, Player, Situation, Turn
from dawg_solver.errors import BoardError, MoveError
from dawg_solver.lexicon import Lexicon

_SCORELESS_LIMIT = 6


class Game:
    """A game in progress. The same seed and the same choices always give the same game.

    Unlike the rest of the package it changes as it is played, so it belongs to one thread.
    """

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
        self._board = Board(lexicon, layout=layout)
        self._names = _distinct(tuple(names))
        self._seed = Random().getrandbits(32) if seed is None else operator.index(seed)
        self._turns: tuple[Turn, ...] = ()
        self._bag = list(lexicon.tiles.bag)
        self._check_table()
        self._shuffler = Random(f"bag {self.seed}")
        self._randoms = [Random(f"player {i} {self.seed}") for i in range(len(self.names))]
        self._shuffler.shuffle(self._bag)
        self._racks = [self._refill([]) for _ in self.names]
        self._points = [0] * len(self.names)
        self._scoreless = 0

    def _check_table(self) -> None:
        players = len(self.names)
        if not 2 <= players <= 4:
            raise BoardError(f"a game has two to four players, not {players}")
        if len(self._bag) < players * self.board.layout.rack_size:
            raise BoardError(
                f"{len(self._bag)} tiles cannot fill {players} racks; use a larger tile set"
            )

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
        return len(self.turns) % len(self.names)

    @property
    def is_over(self) -> bool:
        """Whether someone has gone out, or six turns running have scored nothing."""
        return self._scoreless >= _SCORELESS_LIMIT or not all(self._racks)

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

    @property
    def situation(self) -> Situation:
        """What the player to move may know."""
        return Situation(
            board=self.board,
            rack=self._racks[self.to_move],
            scores=tuple(self.scores[player] for player in self._order()),
            bag_size=len(self._bag),
            can_exchange=self._can_exchange(),
            scoreless_turns=self._scoreless,
            random=self._randoms[self.to_move],
        )

    @property
    def position(self) -> Position:
        """The board, racks and scores, the side to move first."""
        tiles = self.board.lexicon.tiles
        return Position(
            self.board,
            racks=tuple(tiles.join(self._racks[player]) for player in self._order()),
            scores=self.situation.scores,
            scoreless_turns=self._scoreless,
            opcodes={} if answers_to(tiles, "english") else {"ld": recorded_name(tiles)},
        )

    def take_turn(self, choice: Choice | Move | str | None) -> Turn:
        """Act for the player to move. An illegal choice raises, and changes nothing."""
        if self.is_over:
            raise MoveError("the game is over")
        choice = choice if isinstance(choice, Choice) else Choice(choice)
        player, rack = self.to_move, self._racks[self.to_move]
        move, exchanged = check_choice(self.situation, choice)
        if move:
            self._board = self.board.play(move)
            self._points[player] += move.score
        kept = Counter(rack) - Counter(move._spent() if move else exchanged)
        self._racks[player] = self._refill(list(kept.elements()))
        if exchanged:
            self._bag += exchanged
            self._shuffler.shuffle(self._bag)
        turn = Turn(
            player=player,
            rack=rack,
            move=move,
            exchanged=exchanged,
            total=self._points[player],
            tries=choice.tries,
        )
        self._scoreless = 0 if turn.score else self._scoreless + 1
        self._turns += (turn,)
        return turn

    def result(self) -> GameResult:
        """The outcome of a game that is over."""
        if not self.is_over:
            raise MoveError("the game is not over yet")
        return GameResult(
            seed=self.seed,
            names=self.names,
            scores=self.scores,
            adjustments=self.adjustments,
            turns=self.turns,
        )

    def to_gcg(self) -> str:
        """The record so far of a two-player game."""
        return write_gcg(self)

    def _order(self) -> list[int]:
        return [(self.to_move + i) % len(self.names) for i in range(len(self.names))]

    def _can_exchange(self) -> bool:
        return len(self._bag) >= self.board.layout.rack_size

    def _refill(self, rack: list[str]) -> tuple[str, ...]:
        while self._bag and len(rack) < self.board.layout.rack_size:
            rack.append(self._bag.pop())
        numbers = self.board._notation.numbers
        return tuple(sorted(rack, key=lambda tile: numbers.get(tile, len(numbers) + 1)))


def check_choice(situation: Situation, choice: Choice) -> tuple[Move | None, tuple[str, ...]]:
    """The move and the exchange that a choice stands for, if the rules allow it."""
    board, tiles = situation.board, situation.board.lexicon.tiles
    exchanged = tiles.split(choice.exchange) if choice.exchange else ()
    if choice.move is not None:
        if exchanged:
            raise MoveError("a turn is either a move or an exchange, not both")
        return board.check(choice.move, rack=situation.rack), ()
    if exchanged and not situation.can_exchange:
        raise MoveError(
            f"an exchange needs {board.layout.rack_size} or more tiles in the bag, "
            f"which has {situation.bag_size}; play or pass"
        )
    if lacking := list((Counter(exchanged) - Counter(situation.rack)).elements()):
        raise MoveError(f"{tiles.join(lacking)} is not on the rack {tiles.join(situation.rack)}")
    return None, exchanged


def play_game(
    lexicon: Lexicon,
    players: Sequence[Player],
    seed: int | None = None,
    *,
    layout: Layout | str | os.PathLike[str] = "standard",
) -> GameResult:
    """Play one game to its end.

    Its arguments and result pickle, and all chance comes from the seed. So an Executor's
    `map(partial(play_game, lexicon, players), seeds)` gives what a plain loop gives.
    """
    game = Game(lexicon, map(name_of, players), seed=seed, layout=layout)
    while not game.is_over:
        game.take_turn(players[game.to_move].choose(game.situation))
    return game.result()


def name_of(player: Player) -> str:
    """A player's `name` if it has one, or else the name of its class."""
    if not callable(getattr(player, "choose", None)):
        raise TypeError(f"a player needs a choose method, which {type(player).__name__} lacks")
    return str(getattr(player, "name", type(player).__name__))


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    """Tell namesakes apart by their seats."""
    while len(set(names)) < len(names):
        names = tuple(f"{n}{seat}" if names.count(n) > 1 else n for seat, n in enumerate(names, 1))
    return names
