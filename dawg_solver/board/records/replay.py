"""Plays a record's events on a board, and gives the position before each turn."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.analysis.cgp_writer import tile_opcodes
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.records.events import TURNS, Event, fault
from dawg_solver.board.records.recorded_tiles import lexicon_named_by
from dawg_solver.board.rules.board import Board, empty_board
from dawg_solver.board.rules.layout import Layout, layout_for
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.placing import Placing, place
from dawg_solver.errors import DawgSolverError, MoveError, RackError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles


class Record(Protocol):
    """What is replayed: a `GameRecord`."""

    @property
    def players(self) -> Mapping[str, str]: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def pragmas(self) -> Mapping[str, str]: ...
    @property
    def notes(self) -> Mapping[int, tuple[str, ...]]: ...
    @property
    def to_move(self) -> str: ...
    @property
    def _closing_racks(self) -> tuple[tuple[str, int], ...]: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordedTurn:
    """One play, exchange or pass, checked against the board."""

    number: int  # from 1
    event: Event
    position: Position  # before the turn
    rack: tuple[str, ...] | None  # as recorded, which may be a part of it
    played: Move | None
    invalid_words: tuple[str, ...]  # formed by the play, but not in the lexicon
    exchanged: tuple[str, ...]  # empty if only their number was recorded
    withdrawn: bool
    notes: tuple[str, ...]


def replay(
    record: Record,
    lexicon: Lexicon,
    *,
    layout: Layout | str | os.PathLike[str] | None = None,
    tiles: Tiles | None = None,
) -> list[RecordedTurn]:
    """Every turn. Words that the lexicon lacks are replayed all the same, and flagged."""
    return Replay(record, lexicon, layout, tiles).turns


class Replay:
    """A record played to its end. Players are known by their seats, 0 and 1."""

    def __init__(
        self,
        record: Record,
        lexicon: Lexicon,
        layout: Layout | str | os.PathLike[str] | None,
        tiles: Tiles | None,
    ) -> None:
        lexicon = lexicon_named_by(record.pragmas, lexicon, tiles)
        layout = layout_for(layout, record.pragmas.get("board-layout"))
        if tiles is None:
            layout._check_tiles(lexicon.tiles)
        self.turns: list[RecordedTurn] = []
        self._record = record
        self._seats = {nick: seat for seat, nick in enumerate(record.players)}
        self._board = empty_board(lexicon, layout)
        self._totals = [0, 0]
        self._scoreless = 0
        self._racks = [("", 0), ("", 0)]  # as held now, if told, and on which line
        for event in record.events:
            try:
                self._apply(event)
            except DawgSolverError as error:
                raise fault(event.line, error) from None
        for seat, told in enumerate(record._closing_racks):
            if told[0]:
                self._racks[seat] = told
        self._show_opponents_racks()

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
        rack = _known_rack(board, event.rack) if event.rack else None
        placing = _place(board, event, rack) if event.kind == "play" else None
        turn = RecordedTurn(
            number=number,
            event=event,
            position=self._position(seat, board.lexicon.tiles.join(rack or ()), ""),
            rack=rack,
            played=placing.move() if placing else None,
            invalid_words=tuple(placing.invalid_words()) if placing else (),
            exchanged=_exchanged(board, event, rack),
            withdrawn=False,
            notes=self._record.notes.get(number, ()),
        )
        self.turns.append(turn)
        self._board = board.after(placing.move()) if placing else board
        self._scoreless = 0 if turn.played and turn.played.score else self._scoreless + 1
        self._racks[seat] = event.rack if event.kind == "pass" else "", event.line

    def _withdraw(self, seat: int, event: Event) -> None:
        last = self.turns[-1] if self.turns else None
        if not last or not last.played or last.withdrawn or last.event.player != event.player:
            raise MoveError(f"a withdrawal must follow a play by {event.player}")
        self.turns[-1] = replace(last, withdrawn=True)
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


def _known_rack(board: Board, text: str) -> tuple[str, ...]:
    tiles = board.lexicon.tiles
    try:
        tiles.split(text)
    except RackError:
        raise RackError(
            f"the rack {quoted(text)} is not made of {tiles.name} tiles; "
            "give the game's own with --tiles (in Python, tiles=)"
        ) from None
    rack = board.split_rack(text)
    if rack.count("?") > tiles.blanks:
        raise RackError(
            f"the rack has {rack.count('?')} blanks, but the {tiles.name} tiles have "
            f"{tiles.blanks}; is this the right tile set?"
        )
    return rack


def _place(board: Board, event: Event, rack: tuple[str, ...] | None) -> Placing:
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
