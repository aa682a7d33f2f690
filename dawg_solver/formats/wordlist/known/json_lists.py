"""Word lists in JSON: an array, an object whose keys are the words, or one value a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dawg_solver.errors import WordListError
from dawg_solver.formats.text import DAMAGED
from dawg_solver.formats.wordlist import whole
from dawg_solver.formats.wordlist.cells import WORD_HEADERS, is_entry, is_header
from dawg_solver.formats.wordlist.file import SAMPLED_ENTRIES, Entry, Exact, ListFile
from dawg_solver.formats.wordlist.guessing.columns import ALL_COLUMNS, choose_columns, find_header
from dawg_solver.formats.wordlist.guessing.layout import Layout
from dawg_solver.formats.wordlist.known.table import table_entries
from dawg_solver.formats.wordlist.splitters import Row

_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MAX_KEYS = 256
_MAX_WRAPPER_KEYS = 16
_WRAPPER_KEYS = ("words", "wordlist", "entries", "dictionary", "data")


def recognizes(file: ListFile) -> bool:
    return whole.is_json("".join(file.texts[:3]))


def read(file: ListFile) -> Iterator[Entry]:
    """Items count as lines."""
    items, guess = _read_items(file)
    file.remarks += filter(None, [guess])
    file.lines, column = len(items), file.request.column
    keys = _header_of(items)
    table = [row for _, row in _rows_of(items[:SAMPLED_ENTRIES], keys)]
    header = []
    if not keys and column != ALL_COLUMNS and find_header(table, None) == 0:
        header = table.pop(0)
        file.remarks.append("took the first row for a header")
    layout = Layout(columns=choose_columns(table, keys or header, column, file.name), header=header)
    for entry in table_entries(file, _rows_of(items, keys), layout):
        item = items[entry.line - 1]
        invalid = isinstance(item, dict) and "word" in item and item.get("valid") is False
        yield entry._replace(fault="invalid") if invalid else entry


def _read_items(file: ListFile) -> tuple[list[Any], str]:
    """Return the list's items (words, or a table's rows), and what was guessed to find them."""
    name = file.name
    try:
        values = list(_values(_whole_text(file)))
    except json.JSONDecodeError as error:
        raise WordListError(
            f"{name}, line {error.lineno}, column {error.colno}: broken JSON ({error.msg}); "
            "mend it, or save one word a line"
        ) from None
    except RecursionError:
        raise WordListError(f"{name} is nested too deeply to be a word list") from None
    if any(map(_is_answer, values)) and all(_is_answer(v) or _is_failure(v) for v in values):
        return [word for value in values for word in value.get("words", ())], ""
    return _items_of(values[0], name) if len(values) == 1 else (values, "")


def _is_answer(value: Any) -> bool:
    """Whether this is the program's own answer to one question: {"rack": ..., "words": [...]}."""
    return isinstance(value, dict) and isinstance(value.get("words"), list)


def _is_failure(value: Any) -> bool:
    return isinstance(value, dict) and "error" in value and "words" not in value


def _header_of(items: list[Any]) -> list[str]:
    """Return the keys of the items that are objects, which name the table's columns."""
    keys = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    return list(keys)[:_MAX_KEYS]


def _rows_of(items: list[Any], header: list[str]) -> Iterator[Row]:
    """Yield each item as a row, numbered from 1."""
    for number, item in enumerate(items, 1):
        if isinstance(item, dict):
            cells = [item.get(key) for key in header]
        else:
            cells = item if isinstance(item, list) else [item]
        yield number, [_cell(value) for value in cells]


def _whole_text(file: ListFile) -> str:
    """Comments become empty lines, so that an error names the right line."""
    batches = ([t if is_entry(t.lstrip()) else "" for t in batch] for _, batch in file.batches())
    return whole.joined(batches, file.name, "JSON")


def _values(text: str) -> Iterator[Any]:
    # Numbers stay as they were written. NaN must not turn into a word.
    decoder = json.JSONDecoder(parse_int=str, parse_float=Exact, parse_constant=float)
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        yield value


def _items_of(document: Any, name: str) -> tuple[list[Any], str]:
    """Return the items of one value. An object may wrap them, or have the words as its keys."""
    path: list[str] = []
    while isinstance(document, dict) and (key := _wrapped(document, name)) is not None:
        path.append(key)
        document = document[key]
    plain = isinstance(document, list) and path and path[-1].lower() in WORD_HEADERS
    guess = f"took the words from under the key {path[-1]!r}" if path and not plain else ""
    if isinstance(document, list):
        return document, guess
    if not isinstance(document, dict) or _is_record(document):
        return [document], guess  # JSON Lines with one line
    return [{"word": word, "": value} for word, value in document.items()], guess


def _is_record(document: dict[str, Any]) -> bool:
    """Whether an object describes one word, and does not have the word WORD among its keys."""
    known = isinstance(document.get("valid"), bool) or all(map(is_header, document))
    return known and isinstance(document.get("word"), str)


def _wrapped(document: dict[str, Any], name: str) -> str | None:
    """Return the key under which an object holds the list, or None if its keys are the words."""
    if _is_record(document):
        return None
    found = [key for key, value in document.items() if isinstance(value, list)]
    if len(document) <= _MAX_WRAPPER_KEYS:
        found = found or [
            key
            for key, value in document.items()
            if isinstance(value, dict) and key.lower() in _WRAPPER_KEYS
        ]
        if len(found) == 1:
            return found[0]
    if found:
        raise WordListError(
            f"{name} is a JSON object whose words could be its keys or within its values; "
            "save them as one array"
        )
    return None


def _cell(value: Any) -> str:
    """Return a value as text. Only a string can pass for a word: null is not NULL."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else f"<{json.dumps(value, ensure_ascii=False)}>"
    return text if text.isascii() else _SURROGATE.sub(DAMAGED, text)
