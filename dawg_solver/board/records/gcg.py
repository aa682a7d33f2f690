"""Reads GCG, the record of a game: `#pragma` lines, and one `>nick: ...` line for each event."""

from __future__ import annotations

import io
import os
import re
import unicodedata
from dataclasses import dataclass, field
from typing import BinaryIO, Literal

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.rules.squares import read_square
from dawg_solver.errors import GameRecordError
from dawg_solver.formats.text import TextReader

Kind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "out", "left"]

_LARGEST = 1 << 20  # characters in a record
_LARGEST_FILE = 4 * _LARGEST  # bytes
_MOST_EVENTS = 1000
_POINTS = re.compile(r"(\+-|\+|-)[0-9]{1,18}")
_TOTAL = re.compile(r"-?[0-9]{1,18}")
_DECLARED = re.compile(r"^#character-encoding\s+(ISO-?8859-[0-9]+|windows-[0-9]+)", re.M | re.I)
_FIXED: dict[str, Kind] = {
    "-": "pass",
    "--": "withdrawal",
    "(challenge)": "challenge",
    "(time)": "time",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """One `>` line, as recorded. `out` is the gain for going out, `left` the loss for a rack."""

    line: int
    player: str  # the nickname
    kind: Kind
    rack: str  # empty if it was not recorded
    square: str  # of a play
    tiles: str  # the word of a play, the tiles (or their number) exchanged, or the tiles left
    score: int
    total: int


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    """A game as its record tells it. Nothing has been checked against a board yet."""

    players: dict[str, str] = field(hash=False)  # full names by nickname
    events: tuple[Event, ...]
    pragmas: dict[str, str] = field(hash=False)  # the last value of each, notes left out


def read_gcg(source: str | os.PathLike[str]) -> GameRecord:
    """Read a record from its text, or from a file given as a `pathlib.Path`."""
    text = source if isinstance(source, str) else _read_file(source)
    if len(text) > _LARGEST:
        raise GameRecordError(f"a game record has at most {_LARGEST:,} characters; is this one?")
    reader = _Reader()
    text = unicodedata.normalize("NFC", text).removeprefix("\ufeff")
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        reader.read_line(line.strip(), number)
    if not reader.players:
        raise GameRecordError("this is not a GCG record: it has no players and no moves")
    return GameRecord(players=reader.players, events=tuple(reader.events), pragmas=reader.pragmas)


def fault(line: int, reason: object) -> GameRecordError:
    """The error for a broken line."""
    return GameRecordError(f"line {line}: {reason}", line)


def decode_record(stream: BinaryIO, name: str) -> str:
    """A record that is not Unicode is in the encoding that it declares, or else in Latin-1."""
    data = stream.read(_LARGEST_FILE + 1)  # held, since a pipe cannot be read twice

    def decode(encoding: str | None) -> tuple[str, bool]:
        source = io.BytesIO(data)
        with TextReader(source, name=name, encoding=encoding, limit=_LARGEST_FILE) as reader:
            return "".join(reader.pieces()), reader.assumed

    text, assumed = decode(None)
    if assumed:
        declared = _DECLARED.search(text)
        text, _ = decode(declared[1] if declared else "latin-1")
    return text


def _read_file(path: os.PathLike[str]) -> str:
    with open(os.fspath(path), "rb") as file:
        return decode_record(file, os.fsdecode(path))


class _Reader:
    def __init__(self) -> None:
        self.players: dict[str, str] = {}
        self.events: list[Event] = []
        self.pragmas: dict[str, str] = {}
        self.in_note = False

    def read_line(self, line: str, number: int) -> None:
        if line.startswith("#"):
            self._read_pragma(line, number)
        elif line.startswith(">") and (":" in line or not self.in_note):
            self._add(_read_event(line, number))
            self.in_note = False
        elif line and (not self.in_note or _looks_like_event(line)):
            raise fault(number, f"{quoted(line)} is not GCG, whose lines start with # or >")

    def _read_pragma(self, line: str, number: int) -> None:
        name, *values = line[1:].split() or [""]
        name = name.lower()
        self.in_note = name == "note" or (self.in_note and not name)
        if name in ("player1", "player2"):
            if not values or values[0] in self.players:
                raise fault(number, f"#{name} needs a nickname of its own; is this one game?")
            self.players[values[0]] = " ".join(values[1:]) or values[0]
        elif name == "game-type" and "".join(values).lower() not in (
            "",
            "classic",
            "classic_super",
        ):
            raise fault(number, f"the game type {quoted(values[0])} is not supported, only classic")
        elif name and not self.in_note:
            self.pragmas[name] = " ".join(values)

    def _add(self, event: Event) -> None:
        if event.player not in self.players and len(self.players) >= 2:
            players = " and ".join(self.players)
            raise fault(event.line, f"{quoted(event.player)} is not one of the players, {players}")
        if len(self.events) == _MOST_EVENTS:
            raise fault(event.line, f"a record has at most {_MOST_EVENTS:,} events")
        self.players.setdefault(event.player, event.player)
        self.events.append(event)


def _points_at(words: list[str]) -> int | None:
    """Where the score stands, with the total after it. Any text may follow them."""
    for at in range(1, min(len(words) - 1, 4)):
        if _POINTS.fullmatch(words[at]) and _TOTAL.fullmatch(words[at + 1]):
            return at
    return None


def _looks_like_event(line: str) -> bool:
    """Whether a line in a note is rather an event that has lost its `>`."""
    nick, *words = line.split()
    return nick.endswith(":") and _points_at(words) is not None


def _read_event(line: str, number: int) -> Event:
    nick, _, rest = line[1:].partition(":")
    words = rest.split()
    at = _points_at(words)
    if at is None or not nick.strip():
        raise fault(number, "expected an event such as >nick: DINNVWY 8D WINDY +32 32")
    *before, action = words[:at]
    kind, tiles = _read_action(action, words[at])
    square = before.pop() if kind == "play" and before else ""
    if len(before) > 1 or (kind == "play" and read_square(square) is None):
        raise fault(
            number, f"{quoted(' '.join(words[:at]))} is not a rack and a move like 8D WINDY"
        )
    return Event(
        line=number,
        player=nick.strip(),
        kind=kind,
        rack="".join(before),
        square=square,
        tiles=tiles,
        score=int(words[at].removeprefix("+")),
        total=int(words[at + 1]),
    )


def _read_action(action: str, points: str) -> tuple[Kind, str]:
    if action.lower() in _FIXED:
        return _FIXED[action.lower()], ""
    if action.startswith("-"):
        return "exchange", action[1:]
    if re.fullmatch(r"\([^()]*\)", action):
        return "left" if "-" in points else "out", action[1:-1]
    return "play", action
