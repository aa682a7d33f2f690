"""A hook table: each word between the letters that go before it and those that go after it."""

from collections.abc import Iterator

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import PADDING, is_capitals, is_entry, is_word, share
from dawg_solver.formats.wordlist.file import Entry, ListFile
from dawg_solver.formats.wordlist.letters import could_be_hooks, is_hooks

_DELIMITERS = ("\t", ",", ";", "|")
_INNER_HOOKS = "·•-~"  # beside a word that is itself a hook of a shorter one


def recognizes(file: ListFile) -> bool:
    delimiter = _delimiter(file)
    rows = [_row(line, delimiter) for _, line in file.sample if is_entry(line.strip(PADDING))]
    found = [row for row in rows if row and is_hooks(row[0]) and is_hooks(row[2])]
    fronts = [front for front, *_ in found]
    words = {word for _, word, *_ in found}
    varied = any(fronts) and 2 * len(words) > len(found) and share(lambda w: w[1:], words) > 0.5
    like_hooks = not all(fronts) or (len(found) > 3 and any(row[2] for row in found))
    return len(found) >= 0.9 * len(rows) and varied and like_hooks


def read(file: ListFile) -> Iterator[Entry]:
    delimiter = _delimiter(file)
    for number, line in file.numbered():
        if not is_entry(line.strip(PADDING)):
            continue
        if not (row := _row(line, delimiter)):
            yield Entry(number, line, fault=UNLIKE)
        elif row[0].lower().startswith("front") and row[1].lower() == "word":
            continue
        else:
            yield Entry(number, row[1], " ".join(row[3:]))


def _delimiter(file: ListFile) -> str | None:
    lines = [line for _, line in file.sample if is_entry(line.strip(PADDING))]
    counts = {sign: sum(sign in line for line in lines) for sign in _DELIMITERS}
    return next((sign for sign, count in counts.items() if count >= 0.9 * len(lines)), None)


def _row(line: str, delimiter: str | None) -> list[str] | None:
    """Return the front hooks, the word, the back hooks and whatever follows."""
    cells = [cell.strip(PADDING + '"') for cell in line.split(delimiter)]
    if delimiter is None and cells and is_capitals(cells[0].strip(_INNER_HOOKS)):
        cells.insert(0, "")  # between spaces, only its capitals tell the word from the hooks
    front, word, back, *rest = [*cells, "", "", ""]
    word = word.strip(_INNER_HOOKS + " ")
    if not (is_word(word) if delimiter else is_capitals(word) and back == back.lower()):
        return None
    return [front, word, back, *rest] if could_be_hooks(front) else None
