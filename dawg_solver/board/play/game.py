"""A game for two to four players, by the full rules."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle
from random import Random
from typing import Any, Self

from dawg_solver.board.analysis.advice import Advice
from dawg_solver.board.analysis.leaves import LeavesSource
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.play.players import name_of, quick_chooser
from dawg_solver.board.play.ranking import Judge, Ranking, is_pre_endgame
from dawg_solver.board.records.gcg import checksum, write_gcg
from dawg_solver.board.records.record import GameRecord, Replay
from dawg_solver.board.rules.board import Board, empty_board
from dawg_solver.board.rules.cgp import tile_opcodes
from dawg_solver.board.rules.layout import LayoutSource
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Choice, Deed, GameResult, Player, Situation, Turn
from dawg_solver.errors import BoardError, GameRecordError, MismatchWarning, MoveError, warn
from dawg_solver.formats.lexicon_names import same_lexicon
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles


class Game:
    """A game in progress. The same seed and the same choices always give the same game.

    Unlike the rest of the package it changes as it is played, so it belongs to one thread.
    """

    _past: Past | None = None  # the record that it was resumed from
    _chances: tuple[Any, ...] = ()  # the state of the mover's `random` after each turn, for `undo`

    _first = 0  # the seat that took the first turn

    def __init__(
        self,
        lexicon: Lexicon,
        names: Iterable[str] = ("first", "second"),
        *,
        seed: int | None = None,
        layout: LayoutSource | None = None,
        tiles: Tiles | None = None,
    ) -> None:
        if isinstance(names, str):
            raise TypeError("expected a list of the players' names, not one str")
        self._set_up(Board(lexicon, layout=layout, tiles=tiles), names, seed)

    @classmethod
    def on(cls, board: Board, names: Iterable[str], seed: int | None) -> Self:
        """A new game with the very lexicon and layout of a board."""
        game = cls.__new__(cls)
        game._set_up(board, names, seed)
        return game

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

    @classmethod
    def resume(
        cls,
        record: GameRecord,
        lexicon: Lexicon,
        *,
        seed: int | None = None,
        layout: LayoutSource | None = None,
        tiles: Tiles | None = None,
    ) -> Self:
        """Go on with an unfinished game. One that `to_gcg` wrote has the very bag that it had.

        In any other, or with another `seed`, the tiles that the record does not place are shuffled.
        """
        past = _read_past(record, lexicon, layout, tiles)
        seed = record.seed if seed is None else seed
        game = cls.on(past.board, record.players.values(), seed)
        game._past = past
        game._restart()
        return game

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
        move, exchanged = _checked(self.situation, choice)
        turn = self._act(self.to_move, move or exchanged, choice.tries)
        self._chances += (self._randoms[turn.player].getstate(),)
        return turn

    def hint(self, *, top: int = 3, leaves: LeavesSource | None = None) -> Ranking:
        """Advice for the player to move. For tiles that have no leave values it goes by score."""
        if self.is_over:
            raise MoveError("the game is over")
        position = self.position
        return Judge(leaves=leaves, top=top, simulate=is_pre_endgame(position)).rank(position)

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

    def to_gcg(self, *, settings: Mapping[str, str] | None = None) -> str:
        """The record so far of a two-player game. It keeps `settings` for whoever resumes it."""
        earlier = self._past.record if self._past else None
        return write_gcg(self, settings or {}, earlier, self.resumed_after)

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
            spent: Iterable[str] = deed.spent()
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

    def play_out(self, players: Sequence[Player]) -> GameResult:
        """Play a new game. Our quick players are spared the `Situation`, and the checks."""
        choosers = [quick_chooser(player, self._board) for player in players]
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
    layout: LayoutSource | None = None,
    tiles: Tiles | None = None,
) -> GameResult:
    """Play one game to its end.

    Its arguments and result pickle, and all chance comes from the seed. So an Executor's
    `map(partial(play_game, lexicon, players), seeds)` gives what a plain loop gives.
    """
    game = Game(lexicon, map(name_of, players), seed=seed, layout=layout, tiles=tiles)
    return game.play_out(players)


def _checked(situation: Situation, choice: Choice) -> tuple[Move | None, tuple[str, ...]]:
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Past:
    """A record's turns, and where they leave the game. Tuples by player are in seating order."""

    record: GameRecord
    turns: tuple[Turn, ...]  # a withdrawn play counts as a pass
    first: int  # the seat from which to count the turns, to arrive at the player to move
    board: Board
    known_racks: tuple[tuple[str, ...], ...]
    rack_sizes: tuple[int, ...]
    scores: tuple[int, ...]
    scoreless_turns: int

    def allows(self, racks: Sequence[Sequence[str]]) -> bool:
        """Whether these racks hold all that the record says they do."""
        pairs = zip(self.known_racks, racks, strict=True)
        return all(Counter(known) <= Counter(rack) for known, rack in pairs)

    def deal(self, shuffler: Random) -> tuple[list[str], list[list[str]]]:
        """A shuffled bag, and the racks filled up from it."""
        tiles = self.board.lexicon.tiles
        left = Counter(tiles.bag)
        left.subtract("?" if placed.blank else placed.tile for placed in self.board.placed)
        left.subtract(tile for rack in self.known_racks for tile in rack)
        if extra := list(-left):
            raise GameRecordError(
                f"the board and racks hold more of {tiles.join(extra)} than the {tiles.name} "
                "tiles have, so the game cannot go on; is this the right tile set?"
            )
        bag, racks = list(left.elements()), [list(rack) for rack in self.known_racks]
        shuffler.shuffle(bag)
        for rack, size in zip(racks, self.rack_sizes, strict=True):
            while bag and len(rack) < size:
                rack.append(bag.pop())
        return bag, racks


def _read_past(
    record: GameRecord,
    lexicon: Lexicon,
    layout: LayoutSource | None,
    tiles: Tiles | None,
) -> Past:
    """Replay a record of a game that can go on."""
    replay = Replay(record, lexicon, layout, tiles)
    recorded, nicknames = replay.turns, list(record.players)
    if len(nicknames) != 2:
        raise GameRecordError(f"only a game of two players can be resumed, not {len(nicknames)}")
    position = replay.end()
    board, mover = position.board, nicknames.index(record.to_move)
    order = slice(None, None, -1 if mover else 1)
    turns = tuple(
        Turn(
            player=nicknames.index(turn.event.player),
            rack=turn.rack or (),
            move=None if turn.withdrawn else turn.played,
            exchanged=turn.exchanged,
            total=turn.event.total - turn.event.score * turn.withdrawn,
            tries=None,
        )
        for turn in recorded
    )
    past = Past(
        record=record,
        turns=turns,
        first=(mover - len(turns)) % 2,
        board=board,
        known_racks=tuple(
            board.lexicon.tiles.split(told) or _last_leave(turns, seat)
            for seat, told in enumerate(position.racks[order])
        ),
        rack_sizes=tuple(replay.rack_sizes),
        scores=position.scores[order],
        scoreless_turns=position.scoreless_turns,
    )
    stalled = past.scoreless_turns >= board.layout.scoreless_turns
    if record.is_over or stalled or min(past.rack_sizes) <= 0:
        raise GameRecordError("this game is over, so it cannot be resumed; it can be reviewed")
    words, name = record.settings.get("words"), record.named.lexicon
    is_warned_of = name and lexicon.name and not same_lexicon(name, lexicon.name)
    if words and words != checksum(board.lexicon) and not is_warned_of:
        warn("the game was played with other words than this lexicon has", MismatchWarning)
    return past


def _last_leave(turns: Sequence[Turn], seat: int) -> tuple[str, ...]:
    """What a player is known to have kept."""
    last = next((turn for turn in reversed(turns) if turn.player == seat), None)
    if last is None or not (spent := last.move.spent() if last.move else last.exchanged):
        return ()
    return tuple((Counter(last.rack) - Counter(spent)).elements())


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
