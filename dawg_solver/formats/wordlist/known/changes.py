"""What `diff` prints: a word a line, after + or -. The sign is its note."""

from collections.abc import Iterator

from dawg_solver.formats.wordlist.cells import is_capitals
from dawg_solver.formats.wordlist.file import Entry, ListFile


def recognizes(file: ListFile) -> bool:
    return bool(file.texts) and all(t[0] in "+-" and is_capitals(t[1:]) for t in file.texts)


def read(file: ListFile) -> Iterator[Entry]:
    for number, text in file.entry_lines():
        yield Entry(number, text[1:], text[0]) if text[0] in "+-" else Entry(number, text)
