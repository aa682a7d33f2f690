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
