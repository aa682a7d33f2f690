"""A hook table: each word between the letters that go before it and those that go after it."""

import re
from collections.abc import Iterator

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import PADDING, is_capitals, is_entry, is_word, share
from dawg_solver.formats.wordlist.file import Entry, ListFile
from dawg_solver.formats.wordlist.letters import could_be_hooks, is_hooks

_DELIMITERS = ("\t", ",", ";", "|")
_INNER_HOOKS = "·•-~"  # beside a word that is itself a hook of a shorter one
_HEADER = re.compile(r"\W*front[ _]?(?:hooks?)?\W+word\W+back", re.IGNORECASE)
_TITLE = re.compile(r"[^\s,;|]+(?: [^\s,;|]+){3,}")


def recognizes(file: ListFile) -> bool:
    if file.texts and _HEADER.match(file.texts[0]):
        return True
    delimiter = _delimiter(file)
    rows = [_row(line, delimiter) for line in _body(file)]
    found = [row for row in rows if row and is_hooks(row[0]) and is_hooks(row[2])]
    if rows and rows[0] and rows[0][1] in ("word", "Word"):
        return False  # a table whose header names other things than hooks
    fronts = [front for front, *_ in found]
    words = {word for _, word, *_ in found}
    varied = any(fronts) and 2 * len(words) > len(found) and share(lambda w: w[1:], words) > 0.5
    like_hooks = not all(fronts) or (len(found) > 3 and any(row[2] for row in found))
    # A trimmed table is like words with short notes, but for its lines of all three cells.
    trimmed = delimiter == "\t" and not any(line[0] == "\t" for line in _body(file))
    if trimmed and not any(row[0] and row[2] and not is_hooks(row[1]) for row in found):
        return False
    return len(found) >= 0.9 * len(rows) and varied and like_hooks


def read(file: ListFile) -> Iterator[Entry]:
    delimiter = _delimiter(file)
    for number, line in file.numbered():
        if not is_entry(line.strip(PADDING)) or _HEADER.match(line):
            continue
        if row := _row(line, delimiter):
            yield Entry(number, row[1], " ".join(row[3:]))
        else:
            yield Entry(number, line, fault=UNLIKE)


def _body(file: ListFile) -> list[str]:
    """The sampled lines, without a header or a title."""
    lines = [line for _, line in file.sample if is_entry(line.strip(PADDING))]
    titled = lines and _TITLE.fullmatch(lines[0])
    return [line for line in lines[bool(titled) :] if not _HEADER.match(line)]


def _delimiter(file: ListFile) -> str | None:
    lines = _body(file)
    counts = {sign: sum(sign in line for line in lines) for sign in _DELIMITERS}
    found = next((sign for sign, count in counts.items() if count >= 0.9 * len(lines)), None)
    return found or ("\t" if any(line.count("\t") == 2 for line in lines) else None)


def _row(line: str, delimiter: str | None) -> list[str] | None:
    """Return the front hooks, the word, the back hooks and whatever follows."""
    cells = [cell.strip(PADDING + '"') for cell in line.split(delimiter)]
    cells = ["" if cell == "-" and delimiter else cell for cell in cells]
    if delimiter is None and cells and is_capitals(cells[0].strip(_INNER_HOOKS)):
        cells.insert(0, "")  # between spaces, only its capitals tell the word from the hooks
    elif delimiter == "\t" and _lost_its_front(cells):
        cells.insert(0, "")
    front, word, back, *rest = [*cells, "", "", ""]
    word = word.strip(_INNER_HOOKS + " ")
    if not (is_word(word) if delimiter else is_capitals(word) and back == back.lower()):
        return None
    return [front, word, back, *rest] if could_be_hooks(front) else None


def _lost_its_front(cells: list[str]) -> bool:
    """Whether a line was trimmed of the tab that stood for no front hooks."""
    if len(cells) != 2:
        return len(cells) == 1
    first, second = cells
    return bool(first) and is_hooks(second) and (not is_hooks(first) or len(first) > len(second))
