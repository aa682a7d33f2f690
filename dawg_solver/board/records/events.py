"""The events of a game record: its `>nick: ...` lines."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass
from typing import Any, Literal

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.rules.squares import read_square
from dawg_solver.errors import GameRecordError

Kind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "out", "left"]
TURNS = ("play", "exchange", "pass")  # the kinds that take a turn

_POINTS = re.compile(r"(\+-|\+|-)[0-9]{1,18}")
_TOTAL = re.compile(r"-?[0-9]{1,18}")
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

    def to_dict(self) -> dict[str, Any]:
        """The fields as a plain dict."""
        return asdict(self)


def fault(line: int, reason: object) -> GameRecordError:
    """The error for a broken line."""
    return GameRecordError(f"line {line}: {reason}", line)


def _points_at(words: list[str]) -> int | None:
    """Where the score stands, with the total after it. Any text may follow them."""
    for at in range(1, min(len(words) - 1, 4)):
        if _POINTS.fullmatch(words[at]) and _TOTAL.fullmatch(words[at + 1]):
            return at
    return None


def looks_like_event(line: str) -> bool:
    """Whether a line in a note is rather an event that has lost its `>`."""
    nick, *words = line.split()
    return nick.endswith(":") and _points_at(words) is not None


def read_event(line: str, number: int) -> Event:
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
