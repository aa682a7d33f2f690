"""A game as its record tells it, and its replay on a board."""

from __future__ import annotations

import json
import operator
import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.rules.board import Board, empty_board, place
from dawg_solver.board.rules.cgp import tile_opcodes
from dawg_solver.board.rules.equipment import Named, equip
from dawg_solver.board.rules.layout import LayoutSource
from dawg_solver.board.rules.move import Move
from dawg_solver.errors import (
    BoardError,
    DawgSolverError,
    GameRecordError,
    MismatchWarning,
    MoveError,
    RackError,
    warn,
)
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles

EventKind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "out", "left"]
TURNS = ("play", "exchange", "pass")  # the kinds that take a turn
_ADJUSTMENTS = {"out": "for going out against {}", "left": "for keeping {}", "time": "for time"}
_SEED = re.compile(r"Played with dawg-solver, seed (-?[0-9]{1,100})( {.*})?")
SETTINGS = re.compile(r"(?:; continued with dawg-solver)? ({\"words\": .*})$", re.M)


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """One `>` line, as recorded. `out` is the gain for going out, `left` the loss for a rack."""

    line: int
    player: str  # the nickname
    kind: EventKind
    rack: str  # empty if it was not recorded
    square: str  # of a play
    tiles: str  # the word of a play, the tiles (or their number) exchanged, or the tiles left
    score: int
    total: int

    @property
    def reason(self) -> str:
        """What an adjustment is for, in words."""
        return _ADJUSTMENTS.get(self.kind, "").format(self.tiles)

    def to_dict(self) -> dict[str, Any]:
        """The fields as a plain dict."""
        return asdict(self)


def fault(line: int, reason: object) -> GameRecordError:
    """The error for a broken line."""
    return GameRecordError(f"line {line}: {reason}", line)


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    """A game as its record tells it. Nothing has been checked against a board yet."""

    players: dict[str, str] = field(hash=False)  # full names by nickname, the first player first
    events: tuple[Event, ...]
    pragmas: dict[str, str] = field(hash=False)  # the last value of each, notes left out
    # By the turn that they follow, counted from 1; those before the first turn are under 0.
    notes: dict[int, tuple[str, ...]] = field(default_factory=dict, hash=False, compare=False)
    # Each seat's rack as `#rack1`, `#rack2` or `#incomplete` tell it at the end, with its line.
    closing_racks: tuple[tuple[str, int], ...] = field(default=(), repr=False, compare=False)
    lines: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def to_move(self) -> str:
        """The nickname of the player whose turn comes next, or "" if the record names nobody."""
        last = next((e.player for e in reversed(self.events) if e.kind in TURNS), None)
        return next((nick for nick in self.players if nick != last), "")

    @property
    def is_over(self) -> bool:
        """Whether the tiles left at the end have been counted."""
        return any(event.kind in ("out", "left") for event in self.events)

    @property
    def totals(self) -> dict[str, int]:
        """Each nickname's last recorded total, which in a game that is over is the final score."""
        return dict.fromkeys(self.players, 0) | {e.player: e.total for e in self.events}

    @property
    def adjustments(self) -> tuple[Event, ...]:
        """The time penalties, and the points for the last racks."""
        return tuple(event for event in self.events if event.kind in _ADJUSTMENTS)

    def result(self) -> dict[str, Any]:
        """How the record ends, as plain values. A game that is not over has no winners."""
        totals = self.totals
        return {
            "is_over": self.is_over,
            "adjustments": [event.to_dict() for event in self.adjustments],
            "scores": totals,
            "winners": [n for n in totals if self.is_over and totals[n] == max(totals.values())],
        }

    @property
    def seed(self) -> int | None:
        """That of a game that this package began. Other records have none."""
        ours = _SEED.fullmatch(self.pragmas.get("description", ""))
        return int(ours[1]) if ours else None

    @property
    def settings(self) -> dict[str, str]:
        """What `Game.to_gcg` noted of the words and options that the game was played with."""
        if noted := SETTINGS.search(self.pragmas.get("description", "")):
            with suppress(ValueError, RecursionError):
                return {key: str(value) for key, value in json.loads(noted[1]).items()}
        return {}

    @property
    def named(self) -> Named:
        """The equipment that it names. Programs name any board but the standard one."""
        get, tiles = self.pragmas.get, self.pragmas.get("tile-distribution")
        by_program = self.seed is not None or tiles == "english_super"
        layout = get("board-layout") or ("standard" if by_program else None)
        return Named(get("lexicon") or self.settings.get("name"), tiles, layout)

    def faults(self) -> list[str]:
        """A sentence for each total that does not add up, and each player who moves twice."""
        faults, mover, scored = [], None, 0
        # A total may follow from the last one or, after a slip, from what that should have been.
        totals = dict.fromkeys(self.players, (0, 0))
        for event in self.events:
            nick, where = event.player, f"line {event.line}"
            # Some programs score a withdrawal as 0, and still take the play's points off.
            points = event.score or (-scored if event.kind == "withdrawal" else 0)
            told, due = (total + points for total in totals[nick])
            if event.total in (told, due):
                told = event.total
            else:
                before = told - points
                faults.append(
                    f"{where}: {nick}'s total is {event.total}, "
                    f"but {before} {points:+} makes {told}"
                )
            totals[nick] = event.total, told
            if event.kind in TURNS:
                if nick == mover:
                    faults.append(f"{where}: {nick} moves twice in a row; is a turn missing?")
                mover, scored = nick, event.score
        return faults

    def nicknames(self, name: str) -> list[str]:
        """Those that a nickname or full name stands for, in any case. An exact one stands alone."""
        if not isinstance(name, str):
            raise TypeError(f"player must be a name, not {type(name).__name__}")
        if name in self.players:
            return [name]
        pairs, folded = self.players.items(), name.casefold()
        return [nick for nick, full in pairs if folded in (nick.casefold(), full.casefold())]

    def position(
        self,
        lexicon: Lexicon,
        *,
        turn: int | None = None,
        layout: LayoutSource | None = None,
        tiles: Tiles | None = None,
    ) -> Position:
        """The position before a turn, counted from 1, or else where the record ends.

        A rack that the record does not tell is empty, and so is an opponent's that cannot be.
        """
        return Replay(self, lexicon, layout, tiles).before(turn)[0]

    def to_dict(self) -> dict[str, Any]:
        """The record as plain values."""
        return {
            "players": dict(self.players),
            "events": [event.to_dict() for event in self.events],
            "pragmas": dict(self.pragmas),
            "notes": {turn: list(notes) for turn, notes in self.notes.items()},
        }


def _set_state(record: GameRecord, state: list[Any]) -> None:
    """A pickle from an earlier release lacks the fields added since, which take their defaults."""
    if len(state) == 3:  # release 1.0
        state = [*state, {}, _closing_racks(*state), _lines(*state[1:])]
    values = zip((each.name for each in fields(record)), state, strict=False)
    GameRecord.__init__(record, **dict(values))


def _closing_racks(
    players: dict[str, str], events: tuple[Event, ...], pragmas: dict[str, str]
) -> tuple[tuple[str, int], ...]:
    """The last `#rack` of each player, unless they went on to play from it."""
    kept = {(e.player, e.line - 1) for e in events if e.kind == "withdrawal"}
    moves = (e for e in events if e.kind in ("play", "exchange") and (e.player, e.line) not in kept)
    spent = {(event.player, *sorted(event.rack)) for event in moves}
    racks = {nick: pragmas.get(f"rack{seat}", "") for seat, nick in enumerate(players, 1)}
    return tuple(
        ("" if (nick, *sorted(rack)) in spent else rack, 0) for nick, rack in racks.items()
    )


def _lines(events: tuple[Event, ...], pragmas: dict[str, str]) -> tuple[str, ...]:
    """A text with each event on its own line, and the pragmas on the first lines left."""
    lines = [f"#{name} {value}" for name, value in pragmas.items()]
    signs = {"pass": "-", "withdrawal": "--", "challenge": "(challenge)", "time": "(time)"}
    for e in events:
        tiles = {"play": f"{e.square} {e.tiles}", "exchange": f"-{e.tiles}"} | signs
        action = f"{e.rack} {tiles.get(e.kind, f'({e.tiles})')}".lstrip()
        lines += [""] * (e.line - 1 - len(lines))
        lines.insert(e.line - 1, f">{e.player}: {action} {e.score:+} {e.total}")
    return tuple(lines)


# Set here, since before Python 3.11.4 a dataclass with slots replaces the method.
GameRecord.__setstate__ = _set_state  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordedTurn:
    """One play, exchange or pass, checked against the board."""

    number: int  # from 1
    event: Event
    position: Position  # before the turn
    rack: tuple[str, ...] | None  # as recorded, which may be a part of it
    held: int  # how many tiles the player had
    goes_on: bool  # nobody has gone out yet, though a lost challenge is a pass after that
    played: Move | None
    invalid_words: tuple[str, ...]  # formed by the play, but not in the lexicon
    exchanged: tuple[str, ...]  # empty if only their number was recorded
    withdrawn: bool
    notes: tuple[str, ...]


class Replay:
    """A record played to its end. Players are known by their seats, 0 and 1."""

    def __init__(
        self,
        record: GameRecord,
        lexicon: Lexicon,
        layout: LayoutSource | None,
        tiles: Tiles | None,
    ) -> None:
        if not isinstance(record, GameRecord):  # its text or its path is an easy slip
            raise TypeError(f"expected a GameRecord from read_gcg, not {type(record).__name__}")
        lexicon, layout = equip(lexicon, layout, tiles, record.named)
        self.turns: list[RecordedTurn] = []
        self._record = record
        self._seats = {nick: seat for seat, nick in enumerate(record.players)}
        self._board = empty_board(lexicon, layout)
        self._totals = [0, 0]
        self._scoreless = 0
        self.rack_sizes = [layout.rack_size] * 2  # how many tiles each holds, named or not
        self._in_bag = max(len(lexicon.tiles.bag) - 2 * layout.rack_size, 0)
        self._before_play = self.rack_sizes, self._in_bag
        self._racks = [("", 0), ("", 0)]  # as held now, if told, and on which line
        for event in record.events:
            try:
                self._apply(event)
            except DawgSolverError as error:
                raise fault(event.line, error) from None
        for seat, told in enumerate(record.closing_racks):
            if told[0]:
                self._racks[seat] = told
        self._show_opponents_racks()

    def before(self, turn: int | None) -> tuple[Position, int]:
        """The position before a turn or at the end, and how many tiles the mover holds there."""
        following = len(self.turns) + 1
        turn = following if turn is None else operator.index(turn)
        if not 1 <= turn <= following:
            raise GameRecordError(f"there is no such turn; give one from 1 to {following}")
        if turn == following:
            position, held = self.end(), self.rack_sizes[self._seats.get(self._record.to_move, 1)]
        else:
            position, held = self.turns[turn - 1].position, self.turns[turn - 1].held
        return _without_false_rack(position), held

    def end(self) -> Position:
        """The position after the last event."""
        seat = self._seats.get(self._record.to_move, 1)
        return self._position(seat, self._last_rack(seat), self._last_rack(1 - seat))

    def _apply(self, event: Event) -> None:
        seat = self._seats[event.player]
        if event.kind in TURNS:
            self._take_turn(seat, event)
        elif event.kind == "withdrawal":
            self._withdraw(seat, event)
        elif event.kind == "left":
            self._racks[seat] = event.tiles, event.line
        elif event.kind == "out":
            self._racks[1 - seat] = event.tiles, event.line
        self._totals[seat] = event.total

    def _take_turn(self, seat: int, event: Event) -> None:
        board, number = self._board, len(self.turns) + 1
        self._scoreless = min(self._scoreless, board.layout.scoreless_turns - 1)  # it did go on
        rack = _known_rack(board, event.rack) if event.rack else None
        played = _place(board, event, rack) if event.kind == "play" else None
        turn = RecordedTurn(
            number=number,
            event=event,
            position=self._position(seat, board.lexicon.tiles.join(rack or ()), ""),
            rack=rack,
            held=self.rack_sizes[seat],
            goes_on=all(self.rack_sizes),
            played=played,
            invalid_words=tuple(board.state.words(played, True)) if played else (),
            exchanged=_exchanged(board, event, rack),
            withdrawn=False,
            notes=self._record.notes.get(number, ()),
        )
        self.turns.append(turn)
        self._board = board.after(played) if played else board
        self._before_play = list(self.rack_sizes), self._in_bag
        placed = len(turn.played.spent()) if turn.played else 0
        self.rack_sizes[seat] -= max(placed - self._in_bag, 0)
        self._in_bag = max(self._in_bag - placed, 0)
        self._scoreless = 0 if turn.played and turn.played.score else self._scoreless + 1
        self._racks[seat] = event.rack if event.kind == "pass" else "", event.line

    def _withdraw(self, seat: int, event: Event) -> None:
        last = self.turns[-1] if self.turns else None
        if not last or not last.played or last.withdrawn or last.event.player != event.player:
            raise MoveError(f"a withdrawal must follow a play by {event.player}")
        self.turns[-1] = replace(last, withdrawn=True)
        self.rack_sizes, self._in_bag = self._before_play
        self._board, self._scoreless = last.position.board, last.position.scoreless_turns + 1
        self._racks[seat] = last.event.rack, last.event.line

    def _position(self, seat: int, rack: str, opponents: str) -> Position:
        return Position(
            self._board,
            racks=(rack, opponents),
            scores=(self._totals[seat], self._totals[1 - seat]),
            scoreless_turns=self._scoreless,
            opcodes=tile_opcodes(self._board.lexicon.tiles),
        )

    def _last_rack(self, seat: int) -> str:
        text, line = self._racks[seat]
        try:
            return self._board.lexicon.tiles.join(_known_rack(self._board, text))
        except RackError as error:
            raise fault(line, error) from None

    def _show_opponents_racks(self) -> None:
        """During a turn the opponent holds the rack of their own next turn."""
        held = ["", ""]
        for seat in (0, 1):
            with suppress(DawgSolverError):  # only `end` depends on these lines
                held[seat] = self._last_rack(seat)
        for at, turn in reversed(list(enumerate(self.turns))):
            seat = self._seats[turn.event.player]
            held[seat] = turn.position.racks[0]
            position = replace(turn.position, racks=(held[seat], held[1 - seat]))
            self.turns[at] = replace(turn, position=position)


def _without_false_rack(position: Position) -> Position:
    """A record's other rack may be a program's guess. No advice rests on it, so it bars none."""
    try:
        position.check_supply()
    except BoardError as error:
        if position.racks[1]:
            warn(f"the opponent's recorded rack is left out: {error}", MismatchWarning)
        return replace(position, racks=(position.racks[0], ""))
    return position


def _known_rack(board: Board, text: str) -> tuple[str, ...]:
    tiles = board.lexicon.tiles
    try:
        tiles.split(text)
    except RackError:
        raise RackError(
            f"the rack {quoted(text)} is not made of {tiles.name} tiles; "
            "give the game's own with `tiles=`"
        ) from None
    rack = board.split_rack(text)
    if rack.count("?") > tiles.blanks:
        raise RackError(
            f"the rack has {rack.count('?')} blanks, but the {tiles.name} tiles have "
            f"{tiles.blanks}; is this the right tile set?"
        )
    return rack


def _place(board: Board, event: Event, rack: tuple[str, ...] | None) -> Move:
    """Lower case is a blank, unless the rack shows that the word was just typed that way."""
    text = f"{event.square} {event.tiles}"
    with suppress(MoveError):
        return place(board, text, rack, by_case=True)
    return place(board, text, rack)


def _exchanged(board: Board, event: Event, rack: tuple[str, ...] | None) -> tuple[str, ...]:
    if event.kind != "exchange" or event.tiles.isdigit():
        return ()
    tiles = board.split_rack(event.tiles)
    if rack and Counter(tiles) - Counter(rack):
        raise MoveError("the tiles exchanged are not on the rack")
    return tiles
