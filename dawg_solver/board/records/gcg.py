"""Reads GCG, the record of a game: `#pragma` lines, and one `>nick: ...` line for each event."""

from __future__ import annotations

import io
import os
import re
import unicodedata
from typing import BinaryIO

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.records.events import TURNS, looks_like_event, read_event
from dawg_solver.board.records.events import Event as Event  # released pickles look for it here
from dawg_solver.board.records.events import fault as fault
from dawg_solver.board.records.record import GameRecord as GameRecord
from dawg_solver.errors import GameRecordError
from dawg_solver.formats.inputs import open_input
from dawg_solver.formats.text import TextReader

_LARGEST = 1 << 20  # characters in a record
_LARGEST_FILE = 4 * _LARGEST  # bytes
_MOST_EVENTS = 1000
_DECLARED = re.compile(r"^#character-encoding\s+(ISO-?8859-[0-9]+|windows-[0-9]+)", re.M | re.I)
_RECORD_LINE = re.compile(r"^[ \t\ufeff]*(#player[12]\s|>[^\s:]+:\s)", re.M | re.I)
_PLAYER = re.compile(r"player([0-9]+)")
_GAME_TYPES = ("", "classic", "classic_super")


def read_gcg(source: str | os.PathLike[str]) -> GameRecord:
    """Read a record from its text, or from a file given as a `pathlib.Path`."""
    text = source if isinstance(source, str) else _read_file(source)
    if len(text) > _LARGEST:
        raise GameRecordError(f"a game record has at most {_LARGEST:,} characters; is this one?")
    reader = _Reader()
    text = unicodedata.normalize("NFC", text).removeprefix("\ufeff")
    lines = re.split(r"\r\n|\r|\n", text)
    for number, line in enumerate(lines, 1):
        reader.read_line(line.strip(), number)
    if not reader.players:
        raise GameRecordError("this is not a GCG record: it has no players and no moves")
    return reader.record(lines)


def is_record(text: str) -> bool:
    """Whether a text has the lines of a game record, and so is no grid and no CGP."""
    return _RECORD_LINE.search(text.replace("\r", "\n")) is not None


def decode_record(stream: BinaryIO, name: str) -> str:
    """A record that is not Unicode is in the encoding that it declares, or else in Latin-1."""
    data = stream.read(_LARGEST_FILE + 1)  # held, since a pipe cannot be read twice

    def decode(encoding: str | None) -> tuple[str, bool]:
        source = io.BytesIO(data)
        with TextReader(
            source, name=name, encoding=encoding, code_page="latin-1", limit=_LARGEST_FILE
        ) as reader:
            return "".join(reader.pieces()), reader.assumed

    text, assumed = decode(None)
    if assumed and (declared := _DECLARED.search(text)):
        text, _ = decode(declared[1])
    return text


def _read_file(path: os.PathLike[str]) -> str:
    with open_input(path) as file:
        return decode_record(file, os.fsdecode(path))


class _Reader:
    def __init__(self) -> None:
        self.players: dict[str, str] = {}
        self.seats: dict[str, int] = {}  # of the players that a #player line declares
        self.events: list[Event] = []
        self.pragmas: dict[str, str] = {}
        self.turns = 0
        self.notes: list[tuple[int, list[str]]] = []  # each with its turn, as lines
        self.in_note = False
        self.racks: dict[int, tuple[str, int]] = {}  # by seat, with the line, since the last turn

    def record(self, lines: list[str]) -> GameRecord:
        """What has been read. A player who was not declared takes the seat that is left."""
        left = 1 if 2 in self.seats.values() else 2
        nicks = sorted(self.players, key=lambda nick: self.seats.get(nick, left))
        notes: dict[int, list[str]] = {}
        for turn, note in self.notes:
            if text := "\n".join(note).strip():
                notes.setdefault(turn, []).append(text)
        return GameRecord(
            players={nick: self.players[nick] for nick in nicks},
            events=tuple(self.events),
            pragmas=self.pragmas,
            notes={turn: tuple(texts) for turn, texts in notes.items()},
            _closing_racks=tuple(self.racks.get(seat, ("", 0)) for seat in (1, 2)),
            _lines=tuple(lines),
        )

    def read_line(self, line: str, number: int) -> None:
        if line.startswith("#"):
            self._read_pragma(line, number)
        elif line.startswith(">") and (":" in line or not self.in_note):
            self._add(read_event(line, number))
            self.in_note = False
        elif line and (not self.in_note or looks_like_event(line)):
            raise fault(number, f"{quoted(line)} is not GCG, whose lines start with # or >")
        elif self.in_note:
            self.notes[-1][1].append(line)

    def _read_pragma(self, line: str, number: int) -> None:
        name, *values = line[1:].split() or [""]
        name, value = name.lower(), " ".join(values)
        if name == "note":
            self.notes.append((self.turns, []))
        self.in_note = name == "note" or (self.in_note and name in ("", "-"))
        if self.in_note:  # `#- ` carries a note on
            self.notes[-1][1].append(line[1:].lstrip()[len(name) :].strip())
        elif player := _PLAYER.fullmatch(name):
            self._declare(player[1], values, number)
        elif name == "game-type" and "".join(values).lower() not in _GAME_TYPES:
            raise fault(number, f"the game type {quoted(values[0])} is not supported, only classic")
        elif name:
            self.pragmas[name] = value
            if name in ("rack1", "rack2"):
                self.racks[int(name[-1])] = value, number

    def _declare(self, seat: str, names: list[str], number: int) -> None:
        if seat not in ("1", "2"):
            raise fault(number, "this declares a further player, but only games of two are read")
        if not names:
            raise fault(number, f"#player{seat} needs a nickname")
        nick = names[0]
        if int(seat) in self.seats.values():
            raise fault(number, f"#player{seat} is declared twice; is this one game?")
        if nick in self.seats:
            raise fault(
                number, f"both players have the nickname {quoted(nick)}; give each their own"
            )
        self._seat(nick, number)
        self.seats[nick] = int(seat)
        self.players[nick] = " ".join(names[1:]) or nick

    def _seat(self, nick: str, number: int) -> None:
        if nick not in self.players and len(self.players) >= 2:
            players = " and ".join(self.players)
            raise fault(number, f"{quoted(nick)} is not one of the players, {players}")
        self.players.setdefault(nick, nick)

    def _add(self, event: Event) -> None:
        self._seat(event.player, event.line)
        if len(self.events) == _MOST_EVENTS:
            raise fault(event.line, f"a record has at most {_MOST_EVENTS:,} events")
        self.events.append(event)
        if event.kind in TURNS:
            self.turns += 1
            self.racks.clear()
