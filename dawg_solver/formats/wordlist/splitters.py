"""The ways in which a line falls into cells."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from dawg_solver.formats.wordlist.cells import NUMBER, PADDING, is_entry, is_header
from dawg_solver.formats.wordlist.file import Line

Row = tuple[int, list[str]]  # the number of its first line, and its cells, untrimmed

_MAX_LINES_IN_ROW = 50

_ASIDE = re.compile(rf"\t|\s(?=#|//)|[;,|](?= ?{NUMBER}$)")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^”]*)”')
_TABBED_ROW = re.compile(r'[^"]*\t')
_COUNTER = re.compile(rf"{NUMBER}[):]?|[-*•]")
_MAX_NUMBERS = 8


@dataclass(frozen=True, slots=True)
class Splitter:
    """One way to split lines. `glue` joins the cells beside a word into its note."""

    split: Callable[[str], list[str]]
    glue: str = " "
    delimiter: str = ""  # set if cells may be quoted as in CSV
    is_row: Callable[[str], bool] = is_entry  # takes a trimmed line

    def rows(self, lines: Iterable[Line]) -> Iterator[Row]:
        """Yield the rows of the lines, without comments and empty rows."""
        source = iter(lines)
        ahead: deque[Line] = deque()
        while line := (ahead.popleft() if ahead else next(source, None)):
            number, text = line
            if not self.is_row(text.strip(PADDING)):
                continue
            if self.delimiter and '"' in text:
                cells = self._quoted_row(text, ahead, source)
            else:
                cells = self.split(text)
            if "".join(cells).strip(PADDING):
                yield number, cells

    def _quoted_row(self, text: str, ahead: deque[Line], source: Iterator[Line]) -> list[str]:
        """Read a row as CSV, where a cell may run over lines. A stray quote swallows nothing."""

        def lines() -> Iterator[str]:
            yield text.strip(" ") + "\n"
            for index in range(_MAX_LINES_IN_ROW):
                ahead.extend(islice(source, 1 if index == len(ahead) else 0))
                if index == len(ahead):
                    return
                following = ahead[index][1]
                if self.delimiter == "\t" and _TABBED_ROW.match(following):
                    return  # programs that write tabs seldom quote, and no cell holds a tab
                yield following.rstrip(" ") + "\n"

        reader = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = []
        if not cells or (self.delimiter == "\t" and "\t" in "".join(cells)):
            return [_unquoted(cell.strip(PADDING)) for cell in self.split(text)]
        for _ in range(reader.line_num - 1):
            ahead.popleft()
        return cells


def _unquoted(text: str) -> str:
    match = _QUOTED.fullmatch(text)
    return (match[1] or match[2] or "").replace('""', '"') if match else text


def _split_plain(line: str) -> list[str]:
    """One word a line, though the odd line may have a remark or a score."""
    cells = _ASIDE.split(line.strip(PADDING).rstrip(",;") or line, maxsplit=1)
    return [_unquoted(cells[0]), *cells[1:]]


def _split_definition(line: str) -> list[str]:
    """An upper-case word and its definition. Any other line, as ICE CREAM, stays whole."""
    cells = line.strip(PADDING).split(maxsplit=1)
    return cells if cells and cells[0].isupper() and not cells[-1].isupper() else [line]


def _split_numbers(line: str) -> list[str]:
    """Numbers or bullets before and after some text, which keeps its spaces."""
    parts = line.strip(PADDING).split()
    if all(map(is_header, parts)):
        return parts
    start, end = 0, len(parts)
    while start < min(end, _MAX_NUMBERS) and _COUNTER.fullmatch(parts[start]):
        start += 1
    while end > max(start, len(parts) - _MAX_NUMBERS) and _COUNTER.fullmatch(parts[end - 1]):
        end -= 1
    before = ["" if part in "-*•" else part for part in parts[:start]]
    return [*before, " ".join(parts[start:end]), *parts[end:]]


def _delimited(delimiter: str) -> Splitter:
    glue = " " if delimiter == "\t" else delimiter
    return Splitter(lambda line: line.split(delimiter), glue, delimiter)


def _separated(pattern: str, most: int) -> Splitter:
    separator = re.compile(pattern)
    return Splitter(lambda line: separator.split(line.strip(PADDING), maxsplit=most))


PLAIN = Splitter(_split_plain)
ONE_COLUMN = Splitter(_split_plain)  # the same lines, read as a table with a header
SPACES = Splitter(str.split)
DEFINITIONS = Splitter(_split_definition)
NUMBERS = Splitter(_split_numbers)
TABS = _delimited("\t")
COMMAS = _delimited(",")
DELIMITED = (_delimited(";"), COMMAS, _delimited("|"))
# Signs that a definition follows: "cat: pet", "cat - pet", "cat (n.)", and aligned columns.
GLOSSES = _separated(r":|=|\s[-–—]\s|\s(?=[\[(])", 1)
SEPARATED = (GLOSSES, _separated(r"\s{2,}", 0))
