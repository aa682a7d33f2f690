"""Finds a table's header, and the columns of its words and their weights."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist.cells import (
    WEIGHT_HEADERS,
    WORD_HEADERS,
    is_header,
    is_number,
    is_text,
    is_weight,
    is_word,
    name_parts,
    share,
)
from dawg_solver.formats.wordlist.file import Doubt
from dawg_solver.formats.wordlist.letters import are_only_alphagrams

Table = list[list[str]]  # trimmed cells

_MAX_TITLE_ROWS = 10
_MAX_NAME_PARTS = 3
_MAX_COLUMNS = 256
_FAULTY_NUMBER = re.compile(r"#.*|-?inf(inity)?|nan|n/?a|null|none|.* [\d.,]+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Columns:
    """Indices from 0. `word` is None if every cell is a word; `weight` if there are none."""

    word: int | None = 0
    weight: int | None = None
    spelling: int | None = None  # a column that writes each word as it is really spelled


EXPORTED = ("word", "spelling", "weight", "note")
ALL_COLUMNS = "all"
EVERY_CELL = Columns(None)


def find_header(table: Table, column: str | None) -> int | None:
    """Return the index of the row that names the columns. Only titles stand above it."""
    numeric = _numeric_columns(table[1:][-50:], 0.8)
    if table and is_exported_header(table[0]):
        return 0
    if _is_second_header(table, numeric):
        return 1
    for index, row in enumerate(table[:_MAX_TITLE_ROWS]):
        filled = [cell for cell in row if cell]
        if column and _named(row, column) is not None:
            return index
        if len(filled) > 1 and _names_columns(row, numeric, table[index + 1 :]):
            return index
        if len(filled) > 1 and any(map(is_word, filled)) and _is_full(filled, table):
            break
    return None


def is_exported_header(row: list[str]) -> bool:
    """Whether a row names columns just as `export` does, so that nothing is left to guess."""
    return len(row) > 1 and row == [name for name in EXPORTED if name in ("word", *row)]


def _is_second_header(table: Table, numeric: list[int]) -> bool:
    """Whether the names stand in the second row, below one that groups the columns."""
    if len(table) < 2 or len(table[1]) < 2 or not all(map(is_header, table[1])):
        return False
    one_of_words = sum(cell.lower() in WORD_HEADERS for cell in table[1]) == 1
    return bool(numeric) or (one_of_words and any(map(is_header, table[0])))


def _is_full(filled: list[str], table: Table) -> bool:
    """Whether a row has as many cells as most, unlike a title or a line such as "Date:,May"."""
    return not filled[0].endswith(":") and share(lambda row: len(row) > len(filled), table) < 0.5


def _names_columns(row: list[str], numeric: list[int], below: Table) -> bool:
    if any(map(is_number, row)) and sum(map(is_header, row)) < 2:
        return False
    if any(len(name_parts(cell)) > _MAX_NAME_PARTS for cell in row) and not numeric:
        return sum(map(is_header, row)) > 1
    if any(_is_name(cell_at(row, index)) for index in numeric):
        known = any(map(is_header, row))
        return known or bool(set(numeric) & set(_numeric_columns(below, 1.0)))
    has_word_header = any(cell.lower() in WORD_HEADERS for cell in row)
    return has_word_header and (
        sum(map(is_header, row)) > 1 or all(map(is_word, filter(None, row)))
    )


def _is_name(cell: str) -> bool:
    """Whether a cell above numbers names them, and is not one of them gone wrong."""
    return is_text(cell) and not _FAULTY_NUMBER.fullmatch(cell)


def choose_columns(table: Table, header: list[str], column: int | str | None, name: str) -> Columns:
    """Return the column asked for, or the only one that can be meant."""
    if column == ALL_COLUMNS:
        return EVERY_CELL
    if column is None:
        word = _headed_words(table, header)
        word = _evident_words(table, header, name) if word is None else word
    else:
        word = _asked_for(table, header, column, name)
    spelling = _named(header, "spelling") if _named(header, "word") == word else None
    return Columns(word, _weight_column(table, header, word), spelling)


def cell_at(row: list[str], index: int) -> str:
    """Return a cell, taking a short row to end in empty ones."""
    return row[index] if index < len(row) else ""


def _columns(table: Table) -> list[list[str]]:
    width = min(max(map(len, table), default=0), _MAX_COLUMNS)
    return [[cell_at(row, index) for row in table] for index in range(width)]


def _numeric_columns(
    table: Table, least: float, test: Callable[[str], bool] = is_number
) -> list[int]:
    """Return the columns in which at least this share of the filled cells are numbers."""
    filled = [[cell for cell in cells if cell] for cells in _columns(table)]
    return [
        index
        for index, cells in enumerate(filled)
        if 2 * len(cells) >= len(table) and share(test, cells) >= least
    ]


def _named(header: list[str], name: str) -> int | None:
    wanted = name_parts(name)
    found = (index for index, cell in enumerate(header) if cell and name_parts(cell) == wanted)
    return next(found, None)


def _asked_for(table: Table, header: list[str], column: int | str, name: str) -> int:
    index = _named(header, column) if isinstance(column, str) else column - 1
    if index is None or index >= max(map(len, [header, *table])):
        raise WordListError(f"{name} has no column {column!r}; {_choices(table, header)}")
    return index


def _headed_words(table: Table, header: list[str]) -> int | None:
    """Return the one column of text whose name says that it holds words."""
    if is_exported_header(header):
        return 0
    names = {
        index: name_parts(cell_at(header, index))
        for index, cells in enumerate(_columns(table))
        if any(map(is_text, cells))
    }
    for found in (
        [index for index, parts in names.items() if parts == ["word"]],
        [index for index, parts in names.items() if " ".join(parts) in WORD_HEADERS],
    ):
        if len(found) == 1:
            return found[0]
    return None


def _evident_words(table: Table, header: list[str], name: str) -> int:
    """Return the first column of text, unless another could as well hold the words."""
    texts = {i: cells for i, cells in enumerate(_columns(table)) if share(is_text, cells) >= 0.5}
    # Words recur too, once for each sense, so the first column takes more repeats to be a label.
    unlabelled = {
        i: cells for i, cells in texts.items() if not _is_label(cells, 2 if i > min(texts) else 4)
    }
    if any(share(is_word, cells) >= 0.5 for cells in unlabelled.values()):
        texts = unlabelled
    if len(texts) <= 1:
        return next(iter(texts), 0)
    first, *others = texts
    if are_only_alphagrams(texts[first]):
        raise Doubt(f"the first column of {name} holds alphagrams, not words")
    rivals = [texts[index] for index in others if share(is_word, texts[index]) > 0.6]
    if share(str.isupper, texts[first]) >= 0.9:
        rivals = [cells for cells in rivals if share(str.isupper, cells) >= 0.5]
    if not rivals and share(is_word, texts[first]) >= 0.5:
        return first
    raise Doubt(f"{name} has several columns that could hold the words")


def _is_label(cells: list[str], repeats: int) -> bool:
    """Whether a column holds a few recurring labels (noun, verb) or identifiers (W001)."""
    if share(lambda cell: " " not in cell and any(map(str.isdigit, cell)), cells) >= 0.9:
        return True
    distinct = len(set(cells))
    if distinct < len(cells) and all(len(cell) == 1 and cell.isascii() for cell in cells):
        return True  # initials
    return repeats * distinct <= len(cells) and distinct <= 30 and share(is_word, cells) >= 0.9


def _weight_column(table: Table, header: list[str], word: int) -> int | None:
    """Return the column named as a weight, else the first numbers after the words, or before."""
    if (named := _named(header, "weight")) not in (None, word):
        return named
    for index, cell in enumerate(header):
        if index != word and WEIGHT_HEADERS.intersection(name_parts(cell)):
            return index
    numeric = [index for index in _numeric_columns(table, 0.5, is_weight) if index != word]
    if header:
        numeric = [index for index in numeric if not _is_note(cell_at(header, index))]
    if header and len(numeric) > 1:
        return None
    return min(numeric, key=lambda index: (index < word, abs(index - word)), default=None)


def _is_note(name: str) -> bool:
    return name_parts(name) in (["note"], ["notes"])


def _choices(table: Table, header: list[str]) -> str:
    row = header or next(iter(table), [])
    shown = [f"{number} ({cell[:20]!r})" for number, cell in enumerate(row[:8], 1) if cell]
    return f"choose with --column among {', '.join(shown)}"
