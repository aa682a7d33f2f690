"""One word a line, though the odd line may have a remark or a score."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from dawg_solver.formats.wordlist.cells import (
    EDITION_MARKS,
    PADDING,
    is_entry,
    is_text,
    is_weight,
    is_word,
    share,
    split_mark,
)
from dawg_solver.formats.wordlist.file import Doubt, Entry, Item, ListFile, Run
from dawg_solver.formats.wordlist.guessing.layout import Layout, guess_layout
from dawg_solver.formats.wordlist.guessing.separators import is_definition
from dawg_solver.formats.wordlist.splitters import PLAIN

_MARKED = re.compile(rf"([^\W\d_]{{2,}})([:{re.escape(EDITION_MARKS)}]+)")
_MAY_SPLIT = re.compile(r'[\s,;|:"“]').search
_DEFINED = re.compile(r"\S+ (?![#/])[^\t]+$")
_INFLECTED = re.compile(r"[^\W\d_]+ [^\t]*\[[a-z]+(?: [^\[\]]+)?\]$")  # ado a fuss [n -S]


def recognizes(file: ListFile) -> bool:
    return _layout(file) is not None


def read(file: ListFile) -> Iterator[Item]:
    layout = _layout(file) or Layout()
    file.remarks += filter(None, [layout.guess])
    weights_apart = file.request.weights_apart
    # A colon ends a heading, but is one more mark in a list that marks its words, as 12dicts do.
    odd = filterfalse(str.isalpha, file.texts)
    marked = len({split_mark(text)[1] for text in odd if is_word(text)} - {""}) > 1
    in_capitals = share(str.isupper, file.texts) > 0.5

    def entry_of(number: int, line: str) -> Entry | None:
        text = line.strip(PADDING)
        if not is_entry(text) or number == layout.header_line or not text.strip(",;"):
            return None
        if number in layout.title_lines:
            return Entry(number, text, fault="title")
        if not _MAY_SPLIT(text):
            return Entry(number, text)
        if marked and ":" in text and (match := _MARKED.fullmatch(text)):
            return Entry(number, match[1], match[2])
        if _INFLECTED.match(text) or (in_capitals and _is_defined(text, file.texts[0])):
            return Entry(number, *text.split(maxsplit=1))
        word, *rest = PLAIN.split(text)
        note = "".join(rest)
        weight = note if is_weight(note) else ""
        return Entry(number, word, "" if weight and weights_apart else note, weight)

    for first, batch in file.batches():
        above = max(0, layout.header_line - first + 1)  # a header must not pass for a bare word
        yield from filter(None, map(entry_of, range(first, first + above), batch))
        yield Run(first + above, batch[above:] if above else batch, entry_of)


def _is_defined(text: str, opening: str) -> bool:
    """Whether a word in capitals has a definition, and is no phrase nor the start of a title."""
    defined = _DEFINED.match(text) and is_definition(text) and is_text(text.split(maxsplit=1)[1])
    return bool(defined) and ("[" in text or text != opening)


def _layout(file: ListFile) -> Layout | None:
    try:
        layout = file.once(guess_layout) if file.texts else Layout()
    except Doubt:
        return None
    return layout if layout.splitter is PLAIN else None
