"""Reads and writes GCG: `#pragma` lines, and one `>nick: ...` line for each event of a game.

What is written follows the conventions of Macondo, MAGPIE and Quackle.
"""

from __future__ import annotations

import io
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol
from zlib import crc32

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.records.record import SETTINGS, TURNS, Event, EventKind, GameRecord, fault
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.cgp import composed
from dawg_solver.board.rules.equipment import (
    layout_for,
    once_per_lexicon,
    recorded_layout,
    recorded_name,
)
from dawg_solver.board.rules.notation import Notation
from dawg_solver.board.rules.squares import read_square
from dawg_solver.board.rules.turns import Turn
from dawg_solver.errors import GameRecordError, MismatchWarning, warn
from dawg_solver.files.inputs import read_up_to
from dawg_solver.files.text import TextReader
from dawg_solver.formats.lexicon_names import published_name
from dawg_solver.lexicon import Lexicon

_LARGEST = 1 << 20  # characters in a record
LARGEST_FILE = 4 * _LARGEST  # bytes
_MOST_EVENTS = 1000
_DECLARED = re.compile(r"^#character-encoding\s+(ISO-?8859-[0-9]+|windows-[0-9]+)", re.M | re.I)
_RECORD_LINE = re.compile(r"^[ \t\ufeff]*(#player[12]\s|>[^\s:]+:\s)", re.M | re.I)
_PLAYER = re.compile(r"player([0-9]+)")
_RACK_SEATS = {"incomplete": 0, "rack1": 1, "rack2": 2}
_GAME_TYPES = ("", "classic", "classic_super")
# After a note, a line that starts with any other word is a hashtag in that note.
_PRAGMAS = re.compile(
    r"(player|rack)[0-9]+|note|title|description|id|lexicon|incomplete|continuation|comment"
    r"|character-encoding|game-type|board-layout|tile|tile-set|tile-distribution"
)
_POINTS = re.compile(r"(\+-|\+|-)[0-9]{1,18}")
_TOTAL = re.compile(r"-?[0-9]{1,18}")
_FIXED: dict[str, EventKind] = {
    "-": "pass",
    "--": "withdrawal",
    "(challenge)": "challenge",
    "(time)": "time",
}
# The lines of an earlier record that are written afresh, or that no longer hold.
_OUTDATED = re.compile(
    r"\s*#\s*(character-encoding|lexicon|board-layout|tile-distribution|tile|player[12]|rack[12]"
    r"|incomplete)(\s|$)",
    re.I,
)


def read_gcg(source: str | os.PathLike[str]) -> GameRecord:
    """Read a record from its text, or from a file given as a `pathlib.Path`. Warns of slips."""
    if not isinstance(source, str):
        source = decode_record(read_up_to(source, LARGEST_FILE), os.fsdecode(source))
    record = parse_gcg(source)
    for message in record.faults():
        warn(message, MismatchWarning)
    return record


def parse_gcg(text: str) -> GameRecord:
    """As `read_gcg`, for a caller that reports the record's `faults` itself."""
    if len(text) > _LARGEST:
        raise GameRecordError(f"a game record has at most {_LARGEST:,} characters; is this one?")
    reader = _Reader()
    text = composed(text).removeprefix("\ufeff")
    lines = re.split(r"\r\n|\r|\n", text)
    for number, line in enumerate(lines, 1):
        reader.read_line(line.strip(), number)
    if not reader.players:
        raise GameRecordError("this is not a GCG record: it has no players and no moves")
    return reader.record(lines)


def is_record(text: str) -> bool:
    """Whether a text has the lines of a game record, and so is no grid and no CGP."""
    return _RECORD_LINE.search(text.replace("\r", "\n")) is not None


def decode_record(data: bytes, name: str) -> str:
    """A record that is not Unicode is in the encoding that it declares, or else in Latin-1."""

    def decode(encoding: str | None) -> tuple[str, bool]:
        source = io.BytesIO(data)
        with TextReader(
            source, name=name, encoding=encoding, code_page="latin-1", limit=LARGEST_FILE
        ) as reader:
            return "".join(reader.pieces()), reader.assumed

    text, assumed = decode(None)
    if assumed and (declared := _DECLARED.search(text)):
        text, _ = decode(declared[1])
    return text


class _Reader:
    def __init__(self) -> None:
        self.players: dict[str, str] = {}
        self.seats: dict[str, int] = {}  # of the players that a #player line declares
        self.events: list[Event] = []
        self.pragmas: dict[str, str] = {}
        self.turns = 0
        self.notes: list[tuple[int, list[str]]] = []  # each with its turn, as lines
        self.description: list[str] = []
        self.text: list[str] | None = None  # the note or description that a plain line carries on
        self.racks: dict[int, tuple[str, int]] = {}  # since the last turn, by seat (0: the mover)

    def record(self, lines: list[str]) -> GameRecord:
        """What has been read. A player who was not declared takes the seat that is left."""
        left = 1 if 2 in self.seats.values() else 2
        nicks = sorted(self.players, key=lambda nick: self.seats.get(nick, left))
        notes: dict[int, list[str]] = {}
        for turn, note in self.notes:
            if text := "\n".join(note).strip():
                notes.setdefault(turn, []).append(text)
        if self.description:
            self.pragmas["description"] = "\n".join(self.description).strip()
        record = GameRecord(
            players={nick: self.players[nick] for nick in nicks},
            events=tuple(self.events),
            pragmas=self.pragmas,
            notes={turn: tuple(texts) for turn, texts in notes.items()},
            lines=tuple(lines),
        )
        if 0 in self.racks and record.to_move:
            self.racks.setdefault(nicks.index(record.to_move) + 1, self.racks[0])
        return replace(record, closing_racks=tuple(self.racks.get(n, ("", 0)) for n in (1, 2)))

    def read_line(self, line: str, number: int) -> None:
        if line.startswith("#"):
            self._read_pragma(line, number)
        elif line.startswith(">") and (":" in line or self.text is None):
            self._add(_read_event(line, number))
            self.text = None
        elif line and (self.text is None or _looks_like_event(line)):
            raise fault(number, f"{quoted(line)} is not GCG, whose lines start with # or >")
        elif self.text is not None:
            self.text.append(line)

    def _read_pragma(self, line: str, number: int) -> None:
        name, *values = line[1:].split() or [""]
        name, value = name.lower(), " ".join(values)
        if name == "note":
            self.text = []
            self.notes.append((self.turns, self.text))
        elif _PRAGMAS.fullmatch(name):
            self.text = None
        if self.text is not None and self.text is not self.description:
            is_marker = name in ("note", "", "-")  # `#- ` carries a note on
            self.text.append(line[1:].lstrip()[len(name) :].strip() if is_marker else line)
        elif name == "description":
            self.text = self.description = [value]
        elif player := _PLAYER.fullmatch(name):
            self._declare(player[1], values, number)
        elif name == "game-type" and "".join(values).lower() not in _GAME_TYPES:
            raise fault(number, f"the game type {quoted(values[0])} is not supported, only classic")
        elif name:
            self.pragmas[name] = value
            if name in _RACK_SEATS:
                self.racks[_RACK_SEATS[name]] = _told_rack(value), number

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
        rack=_told_rack("".join(before)),
        square=square,
        tiles=tiles,
        score=int(words[at].removeprefix("+")),
        total=int(words[at + 1]),
    )


def _read_action(action: str, points: str) -> tuple[EventKind, str]:
    if action.lower() in _FIXED:
        return _FIXED[action.lower()], ""
    if action.startswith("-"):
        return "exchange", action[1:]
    if re.fullmatch(r"\([^()]*\)", action):
        return "left" if "-" in points else "out", action[1:-1]
    return "play", action


def _told_rack(text: str) -> str:
    """Quackle writes an underscore for a rack that it does not know."""
    return "" if text == "_" else text


class Played(Protocol):
    """What is written: a `Game`."""

    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def seed(self) -> int: ...
    @property
    def board(self) -> Board: ...
    @property
    def turns(self) -> tuple[Turn, ...]: ...
    @property
    def racks(self) -> tuple[tuple[str, ...], ...]: ...
    @property
    def to_move(self) -> int: ...
    @property
    def is_over(self) -> bool: ...


def write_gcg(
    game: Played, settings: Mapping[str, str], earlier: GameRecord | None, start: int
) -> str:
    """The record of a game, finished or not.

    The `settings` and the lexicon go in the description, where other programs expect free text.
    A game that goes on from an `earlier` record keeps its lines, and adds its turns from `start`.
    """
    if len(game.names) != 2:
        raise GameRecordError(f"GCG records games of two players, not {len(game.names)}")
    players = _players(game.names, earlier)
    nicks, notation = list(players), game.board.notation
    lines = ["#character-encoding UTF-8"]
    noted = _noted(game.board.lexicon, settings)
    if not earlier:
        lines.append(f"#description Played with dawg-solver, seed {game.seed} {noted}")
    elif "description" not in earlier.pragmas:
        lines.append(f"#description Continued with dawg-solver {noted}")
    lines += _equipment(game.board, earlier.pragmas.get("lexicon") if earlier else None)
    lines += [f"#player{n} {nick} {players[nick]}" for n, nick in enumerate(nicks, 1)]
    totals = dict.fromkeys(nicks, 0)
    if earlier:
        lines += _kept_lines(earlier, notation, noted)
        totals |= {event.player: event.total for event in earlier.events}
    for turn in game.turns[start:]:
        lines.append(f">{nicks[turn.player]}: {_turn(turn, notation)}")
        totals[nicks[turn.player]] = turn.total
    if not game.is_over:
        # The mover's alone: with both, Quackle takes the wrong one and MAGPIE refuses the file.
        lines.append(f"#rack{game.to_move + 1} {notation.write_rack(game.racks[game.to_move])}")
    elif not (earlier and earlier.is_over):
        lines += _ending(game.racks, totals, notation)
    return "\n".join(lines) + "\n"


def blank_gcg(board: Board, names: Sequence[str]) -> str:
    """The record of a game between two players that has not begun."""
    players = _players(names, None)
    seats = [f"#player{n} {nick} {players[nick]}" for n, nick in enumerate(players, 1)]
    return "\n".join(["#character-encoding UTF-8", *_equipment(board, None), *seats, ""])


@once_per_lexicon
def checksum(lexicon: Lexicon) -> str:
    """What tells a lexicon's words from another's, whichever file they came from."""
    return f"{len(lexicon)}-{crc32(' '.join(lexicon).encode()):08x}"


def _noted(lexicon: Lexicon, settings: Mapping[str, str]) -> str:
    """JSON in ASCII, with no run of spaces for a reader to shorten."""
    name = {"name": lexicon.name} if lexicon.name else {}
    return json.dumps({"words": checksum(lexicon), **name, **settings}).replace("  ", r" \u0020")


def _players(names: Sequence[str], earlier: GameRecord | None) -> dict[str, str]:
    """Full names by nickname."""
    players = dict(earlier.players) if earlier else {}
    nicks = [*players, *(re.sub(r"[\s:]+", "_", name) for name in names[len(players) :])]
    if nicks[0] == nicks[1] or not all(nicks):
        nicks = [nicks[0], f"{nicks[0]}2"] if players else ["first", "second"]
    return {
        nick: players.get(nick) or " ".join(name.split()) or nick
        for nick, name in zip(nicks, names, strict=True)
    }


def _equipment(board: Board, lexicon_named: str | None) -> Iterator[str]:
    tiles = board.lexicon.tiles
    if name := published_name(board.lexicon.name) or lexicon_named:
        yield f"#lexicon {name}"
    layout = recorded_layout(board.layout, tiles)
    if layout != "CrosswordGame" or board.layout != layout_for(None, None, tiles):
        yield f"#board-layout {layout}"
    yield f"#tile-distribution {recorded_name(tiles)}"
    for tile in tiles.alphabet:
        if tile in board.notation.unmistakable:
            yield f"#tile {tile} {tiles.lower(tile)}"


def _kept_lines(earlier: GameRecord, notation: Notation, noted: str) -> Iterator[str]:
    events = {event.line for event in earlier.events}
    for number, line in enumerate(earlier.lines, 1):
        if number in events:
            nick, _, rest = line.partition(":")
            yield f"{nick}:{notation.bare(rest)}"
        elif line.lower().split()[:1] == ["#description"]:
            line = SETTINGS.sub("", line.rstrip())
            is_ours = earlier.seed is not None or line.endswith("with dawg-solver")
            yield f"{line}{'' if is_ours else '; continued with dawg-solver'} {noted}"
        elif line.strip() and not _OUTDATED.match(line):
            yield line


def _turn(turn: Turn, notation: Notation) -> str:
    action = "-" + notation.write_rack(turn.exchanged)
    if move := turn.move:
        action = f"{move.square} {notation.write(move.cells(notation))}"
    return f"{notation.write_rack(turn.rack)} {action} +{turn.score} {turn.total}"


def _ending(
    racks: Sequence[Sequence[str]], totals: dict[str, int], notation: Notation
) -> Iterator[str]:
    """Who goes out gains twice the other's tiles. If nobody does, each loses their own."""
    for (nick, total), own, other in zip(totals.items(), racks, reversed(racks), strict=True):
        if not own:
            gain = 2 * notation.tiles.score(other)
            yield f">{nick}: ({notation.write_rack(other)}) +{gain} {total + gain}"
        elif other:
            rack, loss = notation.write_rack(own), notation.tiles.score(own)
            yield f">{nick}: {rack} ({rack}) -{loss} {total - loss}"
