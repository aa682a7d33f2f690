"""Numbers as any country writes them. A column settles whether 25.000 is 25 or 25 thousand."""

import math
import re

from dawg_solver.formats.wordlist.cells import is_number
from dawg_solver.formats.wordlist.file import Exact

_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[-+]?\d{1,3}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]\d+)?")
_OTHER_SIGN = {".": ",", ",": "."}


class WeightColumn:
    """Reads the weights of one file, and learns its decimal sign from those that show it."""

    def __init__(self) -> None:
        self._signs: set[str] = set()
        self._relied_on = False

    @property
    def decimal_sign(self) -> str | None:
        return next(iter(self._signs)) if len(self._signs) == 1 else None

    @property
    def contradicted(self) -> bool:
        """Whether a number was read by a decimal sign that a later one went against."""
        return self._relied_on and len(self._signs) > 1

    def observe(self, cell: str) -> bool:
        """Learn from a cell, and say whether it is still ambiguous."""
        if "." not in cell and "," not in cell:
            return False
        if is_ambiguous(cell):
            return self.decimal_sign is None
        if is_number(cell) and not isinstance(cell, Exact):
            self._signs.add(_decimal_sign(_tidied(cell)))
        return False

    def value(self, cell: str) -> float | None:
        """Return a cell's number, whole if it is written so, or None if it has no clear one."""
        if not is_number(cell):
            return None
        text = _tidied(cell)
        if text.isdecimal():
            return int(text)
        if is_ambiguous(cell):
            if (sign := self.decimal_sign) is None:
                return None
            self._relied_on = True
        else:
            sign = "." if isinstance(cell, Exact) else _decimal_sign(text)
        if _OTHER_SIGN[sign] in text and not _GROUPED.fullmatch(text):
            return None
        text = text.replace(_OTHER_SIGN[sign], "").replace(sign, ".")
        try:
            number = int(text) if text.lstrip("+-").isdecimal() else float(text)
        except ValueError:
            return None
        return number if math.isfinite(number) else None


def is_ambiguous(cell: str) -> bool:
    return not isinstance(cell, Exact) and bool(_AMBIGUOUS.fullmatch(_tidied(cell, spaces=" ")))


def weight_text(weight: float) -> str:
    """Write a number so that it reads back exactly, whatever stands in its column."""
    text = repr(weight).removesuffix(".0")
    return text + "0" if is_ambiguous(text) else text


def _tidied(cell: str, spaces: str = "") -> str:
    """Without a percent sign, and with `spaces` for the spaces and apostrophes between digits."""
    parts = cell.strip().removesuffix("%").replace("'", " ").replace("−", "-").split()
    return spaces.join(parts)


def _decimal_sign(text: str) -> str:
    """Of a number that is not ambiguous: its last sign, unless that one recurs."""
    last = "," if text.rfind(",") > text.rfind(".") else "."
    return _OTHER_SIGN[last] if text.count(last) > 1 else last
