"""A game for two to four players, by the full rules."""

from __future__ import annotations

import os
from collections.abc import Container, Sequence
from itertools import cycle
from random import Random
from typing import TYPE_CHECKING, Any, Self

from dawg_solver.board.analysis.advice import Advice
from dawg_solver.board.analysis.cgp_writer import tile_opcodes
from dawg_solver.board.analysis.leaves import LeavesSource
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.play.choices import check_choice
from dawg_solver.board.play.experts import ExpertPlayer
from dawg_solver.board.play.judging import Judge
from dawg_solver.board.play.players import GreedyPlayer, QuickChooser, greediest, name_of
from dawg_solver.board.play.ranking import Ranking
from dawg_solver.board.play.resuming import Past, read_past
from dawg_solver.board.play.table import Table
from dawg_solver.board.records.gcg import GameRecord
from dawg_solver.board.records.gcg_writer import write_gcg
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Choice, GameResult, Player, Situation, Turn
from dawg_solver.errors import MoveError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles


class Game(Table):
    """A game in progress. The same seed and the same choices always give the same game.

    Unlike the rest of the package it changes as it is played, so it belongs to one thread.
    """

    _past: Past | None = None  # the record that it was resumed from
    _chances: tuple[Any, ...] = ()  # the state of the mover's `random` after each turn, for `undo`

    @classmethod
    def resume(
        cls,
        record: GameRecord,
        lexicon: Lexicon,
        *,
        seed: int | None = None,
        layout: Layout | str | os.PathLike[str] | None = None,
        tiles: Tiles | None = None,
    ) -> Self:
        """Go on with an unfinished game. One that `to_gcg` wrote has the very bag that it had.

        In any other, or with another `seed`, the tiles that the record does not place are shuffled.
        """
        past = read_past(record, lexicon, layout, tiles)
        seed = past.seed if seed is None else seed
        game = cls._on(past.board, record.players.values(), seed)
        game._past = past
        game._restart()
        return game

    @property
    def resumed_after(self) -> int:
        """How many of the turns came from the record that was resumed. They cannot be undone."""
        return len(self._past.turns) if self._past else 0

    @property
    def situation(self) -> Situation:
        """What the player to move may know."""
        player, scores = self.to_move, self.scores
        return Situation(
            board=self._board,
            rack=self._racks[player],
            scores=scores[player:] + scores[:player],
            bag_size=len(self._bag),
            can_exchange=len(self._bag) >= self._board.layout.exchange_minimum,
            scoreless_turns=self._scoreless,
            random=self._randoms[player],
        )

    @property
    def position(self) -> Position:
        """The board, racks and scores, the side to move first."""
        racks = self._racks[self.to_move :] + self._racks[: self.to_move]
        return Position(
            self.board,
            racks=tuple(map(self.board.lexicon.tiles.join, racks)),
            scores=self.situation.scores,
            scoreless_turns=self._scoreless,
            opcodes=tile_opcodes(self.board.lexicon.tiles),
        )

    def take_turn(self, choice: Choice | Advice | Move | str | None) -> Turn:
        """Act for the player to move. An illegal choice raises, and changes nothing."""
        if self.is_over:
            raise MoveError("the game is over")
        if isinstance(choice, Advice):
            choice = Choice(choice.move, exchange=choice.exchange)
        choice = choice if isinstance(choice, Choice) else Choice(choice)
        move, exchanged = check_choice(self.situation, choice)
        turn = self._act(self.to_move, move or exchanged, choice.tries)
        self._chances += (self._randoms[turn.player].getstate(),)
        return turn

    def hint(self, *, top: int = 3, leaves: LeavesSource | None = None) -> Ranking:
        """Advice for the player to move. For tiles that have no leave values it goes by score."""
        if self.is_over:
            raise MoveError("the game is over")
        return Judge(leaves=leaves, top=top).rank(self.position)

    def undo(self, *, players: Container[int] | None = None) -> Turn:
        """Take back the last turn, or the last by one of `players` and all since, and give it.

        The bag and all chance are as they were before it.
        """
        turns = list(self._turns[self.resumed_after :])
        while turns and players is not None and turns[-1].player not in players:
            turns.pop()
        if not turns:
            since = " since the game was resumed" if self._past else ""
            raise MoveError(f"there is no turn to undo{since}")
        *kept, undone = turns
        self._chances = self._chances[: len(kept)]
        self._restart()
        for turn in kept:
            self._act(turn.player, turn.move or turn.exchanged, turn.tries)
        for turn, chance in zip(kept, self._chances, strict=False):
            self._randoms[turn.player].setstate(chance)
        return undone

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
        earlier = self._past.record if self._past else None
        return write_gcg(self, earlier=earlier, start=self.resumed_after)

    def _restart(self) -> None:
        """Go back to the first turn that is not on an earlier record."""
        self._deal()
        if not (past := self._past):
            return
        self._first = past.first
        if not self._retraces(past):
            self._shuffler = Random(f"bag {self._seed} after {len(past.turns)}")
            self._bag, racks = past.deal(self._shuffler)
            self._racks = [self._refill(rack, 0) for rack in racks]
        self._board, self._turns = past.board, past.turns
        self._points, self._scoreless = list(past.scores), past.scoreless_turns

    def _retraces(self, past: Past) -> bool:
        """Take the recorded turns, for as long as this seed deals the recorded racks."""
        for turn in past.turns:
            if turn.player != self.to_move or sorted(self._racks[turn.player]) != sorted(turn.rack):
                return False
            self._act(turn.player, turn.move or turn.exchanged)
        return past.allows(self._racks)

    def _play_out(self, players: Sequence[Player]) -> GameResult:
        """Play a new game. Our quick players are spared the `Situation`, and the checks."""
        choosers = [_quick_chooser(player, self._board) for player in players]
        exchange_minimum = self._board.layout.exchange_minimum
        racks, bag = self._racks, self._bag
        for seat, choose in cycle(enumerate(choosers)):
            if self.is_over:
                break
            if choose:
                unseen = () if bag else sum(racks[:seat] + racks[seat + 1 :], ())
                can_exchange = len(bag) >= exchange_minimum
                self._act(seat, choose(self._board, racks[seat], len(bag), can_exchange, unseen))
            else:
                self.take_turn(players[seat].choose(self.situation))
        return self.result()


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
    return Game(lexicon, map(name_of, players), seed=seed, layout=layout)._play_out(players)


def _quick_chooser(player: Player, board: Board) -> QuickChooser | None:
    """What `player.choose` comes down to on this board. A subclass may choose otherwise."""
    if type(player) is ExpertPlayer:
        return player._chooser(board)
    return greediest if type(player) is GreedyPlayer else None
