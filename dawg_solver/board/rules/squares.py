"""The names of squares. Rows are numbered and columns lettered: 8D reads across, D8 down."""

import re
from string import ascii_uppercase

COLUMNS = ascii_uppercase
_SQUARE = re.compile(r"([0-9]{1,3})([A-Za-z])|([A-Za-z])([0-9]{1,3})")


def square_name(row: int, column: int, down: bool = True) -> str:
    """Name a square, counted from 0. A square without a direction is named as if down."""
    return f"{COLUMNS[column]}{row + 1}" if down else f"{row + 1}{COLUMNS[column]}"


def read_square(name: str) -> tuple[int, int, bool] | None:
    """Give (row, column, down), or None if this is not the name of a square."""
    found = _SQUARE.fullmatch(name)
    if not found:
        return None
    row, column = found[1] or found[4], found[2] or found[3]
    return int(row) - 1, COLUMNS.index(column.upper()), found[1] is None


def square_and_word(move: str) -> tuple[tuple[int, int, bool], str] | None:
    """The parts of `8H WHEN`, `WHEN 8H`, `H8 across WHEN` or `WHEN at 8H down`, if it is a move."""
    parts = move.split()
    for at, part in enumerate(parts[:4]):
        if start := read_square(part):
            if len(parts) < 3:
                return (start, parts[1 - at]) if parts[1:] else None
            # DOWN and ACROSS are words too, so the one nearest after the square gives the way.
            before, after = parts[:at], parts[at + 1 :]
            if before[1:] and before[-1].lower() == "at":
                before.pop()
            rest = after + before[::-1]
            way = next((part for part in rest if part.lower() in ("across", "down")), None)
            if way and len(rest) == 2:
                rest.remove(way)
                return (start[0], start[1], way.lower() == "down"), rest[0]
            return None if before and rest[1:] else (start, " ".join(rest))
    return None
