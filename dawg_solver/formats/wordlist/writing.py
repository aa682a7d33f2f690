"""Writes a lexicon as a word list that reads back, with the columns asked for."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.graph.graph import WordIterator
from dawg_solver.errors import WordListError
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.atomic import write_atomically
from dawg_solver.formats.contents import Contents
from dawg_solver.formats.wordlist.cells import PADDING, is_ambiguous
from dawg_solver.formats.wordlist.key_lists import COMMENT, SHEET
from dawg_solver.formats.wordlist.list_file import SAMPLED_ENTRIES, ListFile, ListOptions
from dawg_solver.formats.wordlist.reading import trial
from dawg_solver.formats.wordlist.splitters import EXPORTED
from dawg_solver.formats.wordlist.tables import FORMULA

if TYPE_CHECKING:
    from dawg_solver._core.text.keys import Keys

_Record = dict[str, str | float | None]

_LINES_A_WRITE = 4096
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NEEDS_QUOTES = re.compile('[",;]')  # a semicolon parts cells for many a spreadsheet


def write_word_list(
    contents: Contents | Keys,
    target: str | os.PathLike[str] | IO[bytes],
    *,
    notes: bool = False,
    weights: bool = False,
    spelled: bool = False,
    as_json: bool = False,
) -> None:
    """Write UTF-8 text or JSON Lines to a binary stream or a path, CSV or gzip by its name."""
    name = os.fsdecode(target) if isinstance(target, str | os.PathLike) else ""
    if has_compiled_suffix(name):
        raise WordListError(f"{name} is named as a compiled lexicon, so it cannot hold a list")
    wanted = (True, spelled, weights, notes)
    columns = [column for column, is_wanted in zip(EXPORTED, wanted, strict=True) if is_wanted]
    if as_json:
        lines: Iterable[str] = map(_json_line, _records(contents, columns))
    else:
        lines = _table_lines(contents, columns, name)
    blocks = utf8_blocks(lines)
    if isinstance(target, str | os.PathLike):
        write_atomically(target, _gzipped(blocks) if name.lower().endswith(".gz") else blocks)
    else:
        target.writelines(blocks)


def utf8_blocks(lines: Iterable[str]) -> Iterator[bytes]:
    """Yield the lines in blocks. A word list is UTF-8 whatever the locale, so that none is lost."""
    remaining = iter(lines)
    while batch := list(islice(remaining, _LINES_A_WRITE)):
        yield "\n".join([*batch, ""]).encode()


def _words(contents: Contents | Keys) -> Iterator[str]:
    if not isinstance(contents, Contents):
        return iter(contents)
    return WordIterator(contents.graph, contents.tiles.codec)


def _records(contents: Contents | Keys, columns: list[str]) -> Iterator[_Record]:
    """Yield a record for each word, or for each of its spellings, heaviest first."""
    notes = contents.stored.notes if "note" in columns else None
    weights = contents.stored.weights if "weight" in columns else None
    spelled = "spelling" in columns
    for rank, word in enumerate(_words(contents)):
        weight = None if weights is None else weights[rank]
        note = None if notes is None else notes[rank] or None
        for spelling, own in (spelled and contents.stored.spelled(rank)) or [("", weight)]:
            record = {"word": word, "spelling": spelling or None, "weight": own, "note": note}
            yield {column: record[column] for column in columns}


def _table_lines(contents: Contents | Keys, columns: list[str], name: str) -> Iterator[str]:
    """Words and notes stand alone between tabs, unless without a header they would be misread."""
    is_csv = name.lower().removesuffix(".gz").endswith(".csv")
    delimiter, cell = (",", _csv_cell) if is_csv else ("\t", _tabbed_cell)
    lines = _words(contents)
    if len(columns) > 1:
        lines = (delimiter.join(map(cell, each.values())) for each in _records(contents, columns))
    if not isinstance(contents, Contents):
        _check_keys(contents)
        if len(columns) == 1 and not SHEET.search(name):
            return lines
        return chain([delimiter.join(columns)], lines if columns[1:] else map(cell, lines))
    head = list(islice(lines, SAMPLED_ENTRIES))
    may_stand_alone = columns == ["word"] or (columns == ["word", "note"] and not is_csv)
    if not (may_stand_alone and _reads_back(head, contents, name)):
        head.insert(0, delimiter.join(columns))
    return chain(head, lines)


def _check_keys(keys: Keys) -> None:
    for key in keys:
        if _CONTROL.search(key) or key != key.strip(PADDING) or key.startswith(COMMENT):
            raise WordListError(
                f"the key {quoted(key)} would not read back from a list; write a .dawg file"
            )


def _reads_back(head: list[str], contents: Contents, name: str) -> bool:
    words = trial(ListFile(name, [head], ListOptions(tiles=contents.tiles)))
    return words == list(islice(_words(contents), len(head)))


def _text(value: str | float | None) -> str:
    if isinstance(value, str):
        return _CONTROL.sub(" ", value).strip()
    text = "" if value is None else repr(value).removesuffix(".0")
    return text + "0" * is_ambiguous(text)  # so that it reads back, whatever stands in its column


def _tabbed_cell(value: str | float | None) -> str:
    text = _text(value)
    return _quoted(text) if text.startswith('"') else text


def _csv_cell(value: str | float | None) -> str:
    text = _text(value)
    if isinstance(value, str) and FORMULA.match(text):
        text = "'" + text
    return _quoted(text) if _NEEDS_QUOTES.search(text) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _json_line(record: _Record) -> str:
    text = json.dumps(record, ensure_ascii=False)
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def _gzipped(blocks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    yield from map(packer.compress, blocks)
    yield packer.flush()
