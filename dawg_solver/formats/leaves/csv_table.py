"""Leave tables as CSV: a row `LEAVE,value` for each leave, with `?` for a blank.

A tile of several characters is written in brackets. In a file with no brackets at all, leaves are
split as racks are. A spreadsheet may have put semicolons or tabs between the cells, and then a
decimal comma in the values. Quackle's `worths` have a space between them.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.leave_values import LARGEST_VALUE, LONGEST_LEAVE, UNITS_IN_A_POINT
from dawg_solver.errors import LeavesError, RackError, TileSetError
from dawg_solver.formats.leaves.listed import (
    MAX_LEAVES,
    ListedLeaves,
    bundled_tile_sets,
    tile_names,
)
from dawg_solver.tiles import TileSet

MAX_SIZE = 1 << 28
_MAX_CELL = 100  # characters
_TILE = re.compile(r"\[([^][]+)\]|(\S)")
_HEADER = re.compile(r"leave|^sep=$", re.IGNORECASE)
_ROWS_IN_A_BLOCK = 1 << 14


def parse(text: str, tiles: TileSet) -> ListedLeaves:
    number = _numbering(tiles, bracketed="[" in text)
    values: dict[bytes, int] = {}
    for line, written, value in _rows(text):
        try:
            leave = bytes(sorted(number(written)))
        except RackError as error:
            raise LeavesError(f"line {line}: {error}") from None
        if len(leave) > LONGEST_LEAVE:
            raise LeavesError(f"line {line}: a leave has at most {LONGEST_LEAVE} tiles")
        if values.setdefault(leave, value) != value:
            raise LeavesError(f"line {line}: {quoted(written)} was given another value earlier")
        if value and not leave:
            raise LeavesError(f"line {line}: the empty leave must be worth 0")
    values.pop(b"", None)
    if not values:
        raise LeavesError("it holds no leaves; write rows such as ERS,16.7")
    return ListedLeaves.of(values)


def _numbering(tiles: TileSet, *, bracketed: bool) -> Callable[[str], bytes]:
    number = tiles.codec.rack_numbers
    return (lambda written: number(_split(written))) if bracketed else number


def _split(written: str) -> list[str]:
    return [several or one for several, one in _TILE.findall(written)]


def _rows(text: str) -> Iterator[tuple[int, str, int]]:
    """Each row's line, leave and value. Empty lines are passed over, and so is a header."""
    if text.count("\n") > MAX_LEAVES + 1:
        raise LeavesError(f"it is over the limit of {MAX_LEAVES:,} leaves")
    found = re.search(r"[,;\t]|(?<=\S) (?= *[-+.\d])", text)
    separator, at_top = found[0] if found else ",", True
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator == " ", strict=True)
    try:
        for row in reader:
            value = _value_of(row, decimal_comma=separator != ",")
            if value is not None:
                at_top = False
                yield reader.line_num, _checked_leave(row[0]), value
            elif "".join(row).strip() and not (at_top and _HEADER.search(row[0])):
                raise csv.Error(f"{quoted(separator.join(row))} is not a row such as ERS,16.7")
    except csv.Error as error:
        raise LeavesError(f"line {reader.line_num}: {error}") from None


def _value_of(row: list[str], *, decimal_comma: bool) -> int | None:
    """None unless the row is a leave and a number, with at most empty cells after them."""
    if len(row) != 2 and (len(row) < 2 or "".join(row[2:]).strip()):
        return None
    cell = row[1].replace("\N{MINUS SIGN}", "-")
    try:
        value = float(cell.replace(",", ".") if decimal_comma else cell)
    except ValueError:
        return None
    if not -LARGEST_VALUE <= value <= LARGEST_VALUE:
        raise csv.Error(f"a value must be from -{LARGEST_VALUE:,} to {LARGEST_VALUE:,}")
    return round(value * UNITS_IN_A_POINT)


def _checked_leave(written: str) -> str:
    if len(written) > _MAX_CELL or "\n" in written:
        raise csv.Error(f"a leave is one line of at most {LONGEST_LEAVE} tiles")
    return written


def letters_of(text: str) -> TileSet:
    """Tiles that can spell the leaves: a bundled alphabet or the file's own, in an ample bag."""
    bracketed = set(re.findall(r"\[([^][\n]{1,16})\]", text.upper()))
    singles = {c.upper() for c in set(re.sub(r"\[[^][\n]*\]", "", text)) if c.isalpha()}
    used = bracketed | singles
    english = TileSet.load("english")
    for tiles in bundled_tile_sets():
        if used.issubset(tiles.alphabet):
            return _ample(tiles.alphabet, tiles)
    try:
        return _ample((*english.alphabet, *sorted(used.difference(english.alphabet))), english)
    except TileSetError:
        return _ample(english.alphabet, english)  # so that parsing names the line at fault


def _ample(alphabet: tuple[str, ...], like: TileSet) -> TileSet:
    options: dict[str, Any] = like.options() | {"name": "inferred", "blanks": LONGEST_LEAVE}
    return TileSet(((tile, LONGEST_LEAVE, 0) for tile in alphabet), **options)


def pack(table: ListedLeaves, tiles: TileSet) -> Iterator[bytes]:
    names = [name if len(name) == 1 else f"[{name}]" for name in tile_names(tiles)]
    lines = (
        f"{leave.decode('latin-1').translate(names)},{value / UNITS_IN_A_POINT}\n"
        for leave, value in zip(table.leaves, table.values, strict=True)
    )
    while block := "".join(islice(lines, _ROWS_IN_A_BLOCK)):
        yield block.encode()
