"""Lists of exact keys. A key may hold any sign, so a line is one key unless columns are certain."""

import re
from dataclasses import replace
from functools import partial

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist import splitters, tables
from dawg_solver.formats.wordlist.cells import (
    NEARLY_ALL,
    PADDING,
    WORD_HEADERS,
    is_number,
    is_weight,
    name_of,
    share,
    trimmed,
)
from dawg_solver.formats.wordlist.list_file import Batch, Entry, Items, ListFile
from dawg_solver.formats.wordlist.splitters import ALL_COLUMNS, Row, Splitter

COMMENT = "# "  # unlike #hashtag
_KEY_HEADERS = (*WORD_HEADERS, "key", "keys", "name", "names", "title", "phrase", "text", "query")
_COUNTED = re.compile(r"[ ,;|]\d[\d.]{0,30} ?$")
_SEPARATOR_NAMED = re.compile(r'"?sep=[,;|"]*')  # on the first line, for Excel
SHEET = re.compile(r"(?i)\.([ct])sv(?:\.gz)?$")


def read_keys(file: ListFile) -> tuple[str, Items]:
    """Return the format of a list that is not JSON, and its entries."""
    lines = [line for line in file.sample if _is_key(line)]
    if file.options.format == "plain" or not (splitter := _splitter(file, lines)):
        if file.options.weight_column is not None or file.options.column not in (None, 1):
            raise WordListError(f"{file.name} has no columns, only one key a line")
        if not file.options.format and share(_COUNTED.search, lines) >= NEARLY_ALL:
            file.remarks.append(
                "kept the number that ends each line in its key (`keep_weights=True` makes it the "
                'weight, and `format="plain"` says that it is meant)'
            )
        return "plain", _whole_lines(file)
    directive = filter(_SEPARATOR_NAMED.fullmatch, trimmed(lines[:1]))
    splitter = replace(splitter, comments=(COMMENT, *directive))
    blocks = splitter.blocks([file.sample])
    rows = {n: trimmed(row) for block in blocks for n, row in zip(*block, strict=True)}
    rows = {number: row for number, row in rows.items() if any(row)}
    layout = replace(_layout(file, rows), splitter=splitter)
    return "table", tables.read_table(file, layout)


def _is_key(line: str) -> bool:
    text = line.strip(PADDING)
    return bool(text) and not text.startswith(COMMENT)


def _whole_lines(file: ListFile) -> Items:
    def entry_at(first: int, lines: list[str], place: int) -> Entry | None:
        return Entry(first + place, lines[place]) if _is_key(lines[place]) else None

    for first, lines in file.batches():
        yield Batch(range(first, first + len(lines)), lines, partial(entry_at, first, lines))


def _splitter(file: ListFile, lines: list[str]) -> Splitter | None:
    """Tabs part columns anywhere, commas in a .csv file, and either where columns are asked for."""
    options, sheet = file.options, SHEET.search(file.name)
    if share(lambda line: "\t" in line, lines) >= 0.5 or (sheet and sheet[1] in "tT"):
        return splitters.TABS
    asked = options.names_columns or options.reads_weights or options.keep_notes
    if not (sheet or asked or options.format):
        return None
    if sheet and lines and lines[0].lower() in _KEY_HEADERS:  # the header of the only column
        return splitters.COMMAS
    best = max(splitters.DELIMITED, key=partial(_fit, lines))
    if _fit(lines, best)[0] >= (0.5 if sheet else NEARLY_ALL):
        return best
    if sheet:
        return splitters.COMMAS
    if options.keep_notes and not (options.names_columns or options.reads_weights):
        return None
    rows = list(map(str.split, lines[1:] or lines))  # the first may be a header

    def has_numbers(column: int) -> bool:
        return share(lambda row: len(row) > 1 and is_weight(row[column]), rows) >= NEARLY_ALL

    if has_numbers(-1) or has_numbers(0):
        return Splitter(partial(str.rsplit if has_numbers(-1) else str.split, maxsplit=1))
    return splitters.SPACES if has_numbers(1) and len(set(map(len, rows))) == 1 else None


def _fit(lines: list[str], splitter: Splitter) -> tuple[float, float]:
    """The share of the lines that have several cells, and of those as wide as the first."""
    widths = [len(row) for _, rows in splitter.blocks([lines]) for row in rows]
    return share((1).__lt__, widths), share(lambda width: width == widths[0], widths)


def _layout(file: ListFile, rows: dict[int, Row]) -> tables.TableLayout:
    options, table = file.options, list(rows.values())
    names = [n for n in (options.column, options.weight_column) if isinstance(n, str)]
    names = [name for name in names if name != ALL_COLUMNS]
    top = tables.find_header(table, names) if names else _header_row(file, table)
    header, body = ([], table) if top is None else (table[top], table[top + 1 :])
    if header and not (names or set(map(name_of, header)) & set(_KEY_HEADERS)):
        file.remarks.append(f"took line {min(rows)} for a header")
    key = None if options.column is not None else _key_column(header, body)
    layout = tables.choose_columns(file, body, header, key)
    if top is not None:
        layout.faults.update(dict.fromkeys(list(rows)[:top], "title") | {list(rows)[top]: ""})
    return replace(layout, header=[""]) if len(header) == 1 else layout  # it may be a key too


def _header_row(file: ListFile, table: list[Row]) -> int | None:
    """Rows are lost as titles only if they have one cell, above a header that names the keys."""
    first_rows = table[: splitters.MAX_TITLE_LINES] if SHEET.search(file.name) else []
    for index, row in enumerate(first_rows):
        cells = list(filter(None, row))
        if name_of(cells[0]) in _KEY_HEADERS and (cells[1:] or not index):
            return None if any(map(is_number, cells)) else index
        if cells[1:]:
            break
    return 0 if tables.find_header(table) == 0 else None


def _key_column(header: Row, body: list[Row]) -> int:
    """The first column that is named as that of the keys, or else that is not just numbers."""
    named = (at for at, cell in enumerate(header) if name_of(cell) in _KEY_HEADERS)
    columns = enumerate(zip(*body, strict=False))
    texts = (at for at, cells in columns if not all(map(is_number, filter(None, cells))))
    return next(named, next(texts, 0))
