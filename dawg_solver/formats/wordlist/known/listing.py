"""What this program prints to a pipe: fields between tabs, in the same shape on every line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import (
    WORD_HEADERS,
    is_capitals,
    is_entry,
    is_weight,
    share,
)
from dawg_solver.formats.wordlist.file import SAMPLED_ENTRIES, Doubt, Entry, ListFile
from dawg_solver.formats.wordlist.guessing.shapes import Cells, Shape, shape_of
from dawg_solver.formats.wordlist.splitters import TABS

_FIELDS = replace(TABS, is_row=lambda text: is_entry(text) or "\t" in text)  # #@# is a pattern
_VERDICTS = ("valid", "invalid")


def recognizes(file: ListFile) -> bool:
    rows = file.once(_sampled_rows)
    return _are_verdicts(rows) or not (_is_table(rows) or file.once(_shape_of) is None)


def _is_table(rows: list[Cells]) -> bool:
    """Whether the rows have a header over their words, or are words beside their inflections."""
    if len(rows) < 2:
        return False
    for name, *cells in zip(*rows, strict=False):
        if name.lower() in WORD_HEADERS and not name.isupper() and all(map(is_capitals, cells)):
            return True
    forms = {row[0]: row[1] for row in rows if row[1].startswith(row[0]) and len(row) == 2}
    endings = Counter(form.removeprefix(word) for word, form in forms.items() if form != word)
    return len(forms) == len(rows) and 2 * max(endings.values(), default=0) >= max(4, len(rows))


def read(file: ListFile) -> Iterator[Entry]:
    rows = file.once(_sampled_rows)
    if _are_verdicts(rows):
        return _read_verdicts(file)
    if (shape := file.once(_shape_of)) is None:
        raise Doubt(f"the lines of {file.name} are not those of one listing")
    if shape.labelled and all(row[0].isalpha() for row in rows):
        file.remarks.append("took the first column for the questions (--column 1 takes it)")
    firsts = [rest[0] for row in rows for _, rest in shape.words(row) or () if rest and rest[0]]
    return _read_words(file, shape, weighted=share(is_weight, firsts) >= 0.5)


def _read_words(file: ListFile, shape: Shape, *, weighted: bool) -> Iterator[Entry]:
    apart = weighted and file.request.weights_apart
    word_first = not (shape.labelled or shape.headed or shape.hooks)
    for number, row in _FIELDS.rows(file.numbered()):
        if not (shape.labelled or is_entry(row[0].strip() or "-")):
            continue
        found = [(row[0], row[1:])] if word_first else shape.words(row)
        if found is None:
            yield Entry(number, "\t".join(row), fault=UNLIKE)
        for word, rest in found or ():
            yield Entry(number, word, " ".join(rest[apart:]), rest[0] if weighted and rest else "")


def _are_verdicts(rows: list[Cells]) -> bool:
    return bool(rows) and all(len(row) in (2, 3) and row[1] in _VERDICTS for row in rows)


def _read_verdicts(file: ListFile) -> Iterator[Entry]:
    """What `check` prints."""
    for number, (word, *rest) in TABS.rows(file.numbered()):
        yield Entry(number, word, " ".join(rest[1:]), fault="invalid" * (rest[:1] == ["invalid"]))


def _sampled_rows(file: ListFile) -> list[Cells]:
    rows = [row for _, row in islice(_FIELDS.rows(file.sample), SAMPLED_ENTRIES)]
    return rows if all(len(row) > 1 for row in rows) else []


def _shape_of(file: ListFile) -> Shape | None:
    return shape_of(file.once(_sampled_rows))
