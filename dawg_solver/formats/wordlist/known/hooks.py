"""A hook table: each word between the letters that go before it and those that go after it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import PADDING, is_capitals, is_entry, is_word, share
from dawg_solver.formats.wordlist.file import Entry, ListFile
from dawg_solver.formats.wordlist.letters import could_be_hooks, could_be_word, is_hooks

_DELIMITERS = ("\t", ",", ";", "|")
_INNER_HOOKS = "·•-~"  # beside a word that is itself a hook of a shorter one
_HEADER = re.compile(r"\W*front[ _]?(?:hooks?)?\W+word\W+back", re.IGNORECASE)
_TITLE = re.compile(r"[^\s,;|]+(?: [^\s,;|]+){3,}")


class _Table(NamedTuple):
    """The sampled lines without a header or a title, and how they fall into cells."""

    lines: list[str]
    delimiter: str | None  # None for spaces
    keeps_front: bool  # a tab stands for no front hooks, and was not trimmed away
    keeps_back: bool


def recognizes(file: ListFile) -> bool:
    if file.texts and _HEADER.match(file.texts[0]):
        return True
    table = file.once(_table)
    rows = [_row(line, table) for line in table.lines]
    found = [row for row in rows if row and is_hooks(row[0]) and is_hooks(row[2])]
    if rows and rows[0] and rows[0][1] in ("word", "Word"):
        return False  # a table whose header names other things than hooks
    words = {word for _, word, *_ in found}
    varied = 2 * len(words) > len(found) and share(lambda word: word[1:], words) > 0.5
    return len(found) >= 0.9 * len(rows) and varied and _shows_hooks(found, table)


def _shows_hooks(rows: list[list[str]], table: _Table) -> bool:
    """Whether the rows are more than words with a short label before them or a note after."""
    fronts = [front for front, *_ in rows]
    full = [row for row in rows if row[0] and row[2]]
    if any(len(front) > 2 and not could_be_word(front) for front, *_ in full):
        return True
    if table.delimiter == "\t" and not table.keeps_front and all(is_hooks(r[1]) for r in full):
        return False
    if all(fronts):
        return len(rows) > 3 and bool(full) and not all(map(could_be_word, fronts))
    return any(fronts)


def read(file: ListFile) -> Iterator[Entry]:
    table = file.once(_table)
    for number, line in file.numbered():
        if not is_entry(line.strip(PADDING)) or _HEADER.match(line):
            continue
        if row := _row(line, table):
            yield Entry(number, row[1], " ".join(row[3:]))
        else:
            yield Entry(number, line, fault=UNLIKE)


def _table(file: ListFile) -> _Table:
    lines = [line for _, line in file.sample if is_entry(line.strip(PADDING))]
    titled = lines and _TITLE.fullmatch(lines[0])
    lines = [line for line in lines[bool(titled) :] if not _HEADER.match(line)]
    keeps_front, keeps_back = (any(line[end] == "\t" for line in lines) for end in (0, -1))
    return _Table(lines, _delimiter(lines), keeps_front, keeps_back)


def _delimiter(lines: list[str]) -> str | None:
    counts = {sign: sum(sign in line for line in lines) for sign in _DELIMITERS}
    found = next((sign for sign, count in counts.items() if count >= 0.9 * len(lines)), None)
    # A lone tab at the start of a line only indents it.
    tabbed = [line for line in lines if "\t" in line]
    indented = any(line[0] == "\t" for line in tabbed) and all(t.count("\t") < 2 for t in tabbed)
    return found or ("\t" if tabbed and not indented else None)


def _row(line: str, table: _Table) -> list[str] | None:
    """Return the front hooks, the word, the back hooks and whatever follows."""
    delimiter = table.delimiter
    cells = [cell.strip(PADDING + '"') for cell in line.split(delimiter)]
    cells = ["" if cell == "-" and delimiter else cell for cell in cells]
    if (place := _word_place(cells, table)) is None:
        return None
    front, word, back, *rest = [*[""] * (1 - place), *cells, "", "", ""]
    word = word.strip(_INNER_HOOKS + " ")
    if not (is_word(word) if delimiter else is_capitals(word) and back == back.lower()):
        return None
    return [front, word, back, *rest] if could_be_hooks(front) else None


def _word_place(cells: list[str], table: _Table) -> int | None:
    """Return 0 if the line starts with its word, 1 if with hooks, and None if either may be."""
    if table.delimiter is None:  # between spaces, only its capitals tell the word from the hooks
        return 0 if cells and is_capitals(cells[0].strip(_INNER_HOOKS)) else 1
    if len(cells) == 1:
        return 0 if table.delimiter == "\t" else 1
    if table.delimiter != "\t" or table.keeps_front or len(cells) > 2:
        return 1
    if table.keeps_back:
        return 0
    first, second = map(_likeness_to_word, cells)
    return None if first == second else int(first < second)


def _likeness_to_word(cell: str) -> tuple[bool, ...]:
    """The signs that a cell is the word and not its hooks, the surest first."""
    return not is_hooks(cell), cell.isupper(), could_be_word(cell)
