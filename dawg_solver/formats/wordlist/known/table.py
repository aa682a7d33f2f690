"""Lines that fall into cells: CSV, tabs, a word and its definition or its count, rows of words."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist.cells import PADDING, case_of, is_header
from dawg_solver.formats.wordlist.file import Entry, Exact, ListFile
from dawg_solver.formats.wordlist.guessing.columns import Columns, cell_at
from dawg_solver.formats.wordlist.guessing.layout import Layout, guess_layout
from dawg_solver.formats.wordlist.splitters import Row

# A spreadsheet would work this out. An apostrophe in front keeps it text, and is no part of it.
FORMULA = re.compile(r"'*[=+\-@]")

_END: Row = (0, [])


def recognizes(file: ListFile) -> bool:
    return True


def read(file: ListFile) -> Iterator[Entry]:
    layout = file.once(guess_layout)
    file.remarks += filter(None, [layout.guess])
    rows = layout.splitter.rows(file.numbered())
    if layout.header and layout.splitter.delimiter in (",", ";"):
        rows = ((number, list(map(_unguarded, cells))) for number, cells in rows)
    return table_entries(file, rows, layout)


def table_entries(file: ListFile, rows: Iterable[Row], layout: Layout) -> Iterator[Entry]:
    """Yield the entries of some rows, without the header."""
    columns, glue = layout.columns, layout.splitter.glue
    if file.request.weights_needed and columns.weight is None:
        raise WordListError(
            f"{file.name} has no column that is clearly the weight; "
            'head it "score" or "weight", or leave out --min-weight'
        )
    spelling = columns.spelling if file.request.spellings else None
    apart = {columns.word, spelling, columns.weight if file.request.weights_apart else None}
    previous: list[str] = []
    for (number, cells), following in pairwise(chain(rows, [_END])):
        if number in layout.title_lines:
            yield Entry(number, glue.join(cells), fault="title")
        elif _is_header_row(cells, layout):
            continue
        elif following is _END and _is_total(cells, previous, columns):
            yield Entry(number, glue.join(cells), fault="total")
        elif columns.word is None:
            yield from (Entry(number, cell.rstrip(",;")) for cell in cells if cell.strip(PADDING))
        else:
            spelled = "" if spelling is None else cell_at(cells, spelling)
            text = Exact(spelled) if spelled else cell_at(cells, columns.word)
            beside = [c for index, c in enumerate(cells) if index not in apart and c.strip(PADDING)]
            weight = "" if columns.weight is None else cell_at(cells, columns.weight)
            yield Entry(number, text, glue.join(beside), weight)
        previous = cells


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def _is_header_row(cells: list[str], layout: Layout) -> bool:
    """Whether a row is the header, or that of a table which was joined on: "Word,Count"."""
    if layout.header and [cell.strip(PADDING) for cell in cells] == layout.header:
        return True
    weight = layout.columns.weight
    return weight is not None and cell_at(cells, weight).isalpha() and all(map(is_header, cells))


def _is_total(last: list[str], previous: list[str], columns: Columns) -> bool:
    """Whether a table's last row is a spreadsheet's "Total", written unlike the words above."""
    if columns.word is None or columns.weight is None or not previous:
        return False
    word, above = (cell_at(row, columns.word).strip(PADDING) for row in (last, previous))
    return word.lower() in ("total", "sum") and case_of(word) != case_of(above)
