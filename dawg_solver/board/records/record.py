"""A game as its record tells it."""

from __future__ import annotations

import operator
import os
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from dawg_solver.board.analysis.position import Position
from dawg_solver.board.records.events import TURNS, Event
from dawg_solver.board.records.replay import Replay
from dawg_solver.board.rules.layout import Layout
from dawg_solver.errors import GameRecordError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    """A game as its record tells it. Nothing has been checked against a board yet."""

    players: dict[str, str] = field(hash=False)  # full names by nickname, the first player first
    events: tuple[Event, ...]
    pragmas: dict[str, str] = field(hash=False)  # the last value of each, notes left out
    # By the turn that they follow, counted from 1; those before the first turn are under 0.
    notes: dict[int, tuple[str, ...]] = field(default_factory=dict, hash=False, compare=False)
    # The `#rack1` and `#rack2` after the last turn, each with its line.
    _closing_racks: tuple[tuple[str, int], ...] = field(default=(), repr=False, compare=False)
    _lines: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def to_move(self) -> str:
        """The nickname of the player whose turn comes next, or "" if the record names nobody."""
        last = next((e.player for e in reversed(self.events) if e.kind in TURNS), None)
        return next((nick for nick in self.players if nick != last), "")

    @property
    def is_over(self) -> bool:
        """Whether the tiles left at the end have been counted."""
        return any(event.kind in ("out", "left") for event in self.events)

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
        layout: Layout | str | os.PathLike[str] | None = None,
        tiles: Tiles | None = None,
    ) -> Position:
        """The position before a turn, counted from 1, or else where the record ends.

        A rack that the record does not tell is empty.
        """
        following = sum(event.kind in TURNS for event in self.events) + 1
        turn = following if turn is None else operator.index(turn)
        if not 1 <= turn <= following:
            raise GameRecordError(f"there is no such turn; give one from 1 to {following}")
        replay = Replay(self, lexicon, layout, tiles)
        return replay.end() if turn == following else replay.turns[turn - 1].position

    def to_dict(self) -> dict[str, Any]:
        """The record as plain values."""
        return {
            "players": dict(self.players),
            "events": [event.to_dict() for event in self.events],
            "pragmas": dict(self.pragmas),
            "notes": {turn: list(notes) for turn, notes in self.notes.items()},
        }


def check_record(record: object) -> None:
    """Refuse the text or the path of a record, which is an easy slip."""
    if not isinstance(record, GameRecord):
        raise TypeError(f"expected a GameRecord from read_gcg, not {type(record).__name__}")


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
