"""The one way to colour text, to measure the terminal, and to lay text out on it.

rich is slow to load and slow on long lists, so text is painted here, with ANSI escapes.
"""

from __future__ import annotations

import os
import sys

from dawg_solver.cli.streams import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

# A style is the parameters of an escape: attributes, which have one digit, and then colours.
BOLD, DIM, ITALIC, HEADING = "1", "2", "3", "1;4"
RED, GREEN, YELLOW, CYAN = "31", "32", "33", "36"
GOOD, BAD, BLANK, HOOK, TILE = "1;32", "1;31", "1;35", CYAN, "1;30;48;5;229"
CLEAR, ENTER_SCREEN, LEAVE_SCREEN = "\x1b[2J\x1b[H", "\x1b[?1049h\x1b[H", "\x1b[?1049l"
INDENT = "  "
GAP = 3

_LINES_A_WRITE = 4096


def painter(style: str, *, forced: bool = False) -> Callable[[str], str]:
    """A function that gives text this style, as far as TERM and NO_COLOR allow unless `forced`."""
    if not forced and os.environ.get("NO_COLOR"):
        parts = [*style.split(";"), ""]
        style = ";".join(parts[: [len(part) == 1 for part in parts].index(False)])
    return f"\x1b[{style}m{{}}\x1b[0m".format if style and (forced or _obeys()) else str


def control(escape: str) -> None:
    """Send CLEAR, ENTER_SCREEN or LEAVE_SCREEN."""
    if _obeys():
        print(escape, end="", flush=True)


def _obeys() -> bool:
    return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def screen_width() -> int:
    return _measure("COLUMNS", 0) or 80


def screen_height() -> int:
    return _measure("LINES", 1) or 24


def _measure(variable: str, axis: int) -> int:
    """As `shutil` does, which takes as long to import as a lookup takes."""
    given = os.environ.get(variable, "")
    if given.isascii() and given.isdecimal() and len(given) < 6 and int(given):
        return int(given)
    try:
        return os.get_terminal_size(sys.stdout.fileno())[axis]
    except (OSError, ValueError):
        return 0


def width_of(painted: str) -> int:
    """The places on the screen that a text takes, which may have been painted."""
    plain, *styled = painted.split("\x1b[")
    return widths_of([plain + "".join([part.partition("m")[2] for part in styled])])[0]


def widths_of(texts: list[str]) -> list[int]:
    """The places on the screen that each plain text takes."""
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


def flowed(text: str, style: str = "", room: int = 0, *, hanging: int = 0) -> list[str]:
    """Prose in a style, broken at spaces. What runs on is indented by `hanging`."""
    words, room = text.split(" "), room or screen_width()
    if max(widths_of(words)) > (widest := max(room - hanging, 2)):
        from rich.cells import chop_cells

        words = [part for word in words for part in chop_cells(word, widest) or [""]]
    lines: list[str] = []
    used = 0
    for word, width in zip(words, widths_of(words), strict=True):
        if lines and used + 1 + width <= room:
            lines[-1], used = f"{lines[-1]} {word}", used + 1 + width
        elif word or not lines:
            indent = hanging if lines else 0
            lines.append(" " * indent + word)
            used = indent + width
    return list(map(painter(style), map(str.rstrip, lines)))


def labelled(label: str, texts: list[str], style: str = "", gap: str = "  ") -> Iterator[str]:
    """A label, and after it texts that wrap under one another."""
    texts = list(map(printable, texts))
    head = painter(DIM)(label)
    return wrapped(head, len(label), list(map(painter(style), texts)), widths_of(texts), gap=gap)
