"""Cells of text in columns and in wrapped rows, for a terminal.

rich is too slow for long lists, so they are laid out here, and painted with the few escapes that
every terminal knows.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

BOLD, DIM, ITALIC, HEADING, BLANK, HOOK = "1", "2", "3", "1;4", "1;35", "36"
INDENT = "  "
GAP = 3

_WITHOUT_COLOUR = {BLANK: BOLD, HOOK: ""}
_LINES_A_WRITE = 4096


def painter(style: str) -> Callable[[str], str]:
    """A function that gives text this style, as far as TERM and NO_COLOR allow."""
    if os.environ.get("NO_COLOR"):
        style = _WITHOUT_COLOUR.get(style, style)
    if not style or os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return str
    return f"\x1b[{style}m{{}}\x1b[0m".format


def screen_width() -> int:
    columns = os.environ.get("COLUMNS", "")
    if columns.isascii() and columns.isdecimal() and len(columns) < 6 and int(columns):
        return int(columns)
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    except (OSError, ValueError):
        return 80


def widths_of(texts: list[str]) -> list[int]:
    """The places on the screen that each text takes."""
    characters = set() if all(map(str.isascii, texts)) else set().union(*texts)
    if characters:
        from rich.cells import cell_len

        if any(cell_len(character) != 1 for character in characters):
            return list(map(cell_len, texts))
    return list(map(len, texts))


class Cells:
    """Texts, perhaps painted, with their widths."""

    def __init__(self, plain: list[str], painted: list[str] | None = None) -> None:
        self.texts, self.widths = painted or plain, widths_of(plain)

    def surround(self, before: list[str] | None, after: list[str] | None, style: str) -> None:
        """Add plain text to either side of each, in a style."""
        paint = painter(style)
        for side in filter(None, (before, after)):
            painted = {text: text and paint(text) for text in set(side)}
            parts = map(painted.__getitem__, side)
            pairs = (parts, self.texts) if side is before else (self.texts, parts)
            self.texts = list(map(str.__add__, *pairs))
            self.widths = list(map(int.__add__, self.widths, widths_of(side)))


def in_columns(texts: list[str], widths: list[int]) -> Iterator[str]:
    """Lines that are read across, with as many columns as fit."""
    width = max(widths) + GAP
    across = (screen_width() - len(INDENT) + GAP) // width
    if across < 2:
        for text, size in zip(texts, widths, strict=True):
            yield from wrapped(INDENT, len(INDENT), [text], [size])
        return
    padding = [" " * (width - size) for size in range(width)]
    for start in range(0, len(texts), across * _LINES_A_WRITE):
        part = slice(start, start + across * _LINES_A_WRITE)
        pieces = [INDENT] * (2 * len(texts[part]))
        pieces[::2] = texts[part]
        pieces[1::2] = map(padding.__getitem__, widths[part])
        row_ends = slice(2 * across - 1, None, 2 * across)
        pieces[row_ends] = ["\n" + INDENT] * len(pieces[row_ends])
        yield INDENT + "".join(pieces[:-1])


def wrapped(
    head: str, indent: int, texts: list[str], widths: list[int], room: int = 0, gap: str = "  "
) -> Iterator[str]:
    """A head, `indent` wide, and then cells. Lines break only between cells, and hang."""
    room = room or screen_width()
    line, used = head, indent
    for place, (text, width) in enumerate(zip(texts, widths, strict=True)):
        if place and used + len(gap) + width <= room:
            line, used = line + gap + text, used + len(gap) + width
            continue
        start = max(0, min(indent, room - width))  # a wide cell moves left rather than break
        if place or start < indent:
            if line.strip():
                yield line.rstrip()
            line = " " * start
        line, used = line + text, start + width
    yield line


def print_block(lines: Iterable[str]) -> None:
    """Print in few writes: a terminal's stream would make one for each line."""
    batch: list[str] = []
    size = 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size > 80 * _LINES_A_WRITE:
            sys.stdout.write("\n".join([*batch, ""]))
            batch, size = [], 0
    sys.stdout.write("\n".join([*batch, ""]))
