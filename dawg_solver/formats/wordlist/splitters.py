"""The ways in which a line falls into cells, and the choice of one for a list."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, dropwhile, repeat
from operator import methodcaller, not_
from typing import Any

from dawg_solver.formats.wordlist.cells import (
    COMMENT_STARTS,
    NEARLY_ALL,
    NUMBER,
    PADDING,
    case_of,
    is_capitals,
    is_entry,
    is_header,
    is_number,
    is_text,
    is_word,
    places,
    share,
    trimmed,
)
from dawg_solver.formats.wordlist.list_file import ListOptions

Row = list[str]
Block = tuple[Sequence[int], Sequence[Row]]  # rows, and the number of the first line of each

ALL_COLUMNS = "all"
EXPORTED = ("word", "spelling", "weight", "note")
MAX_TITLE_LINES = 5
_MAX_LINES_IN_ROW = 50
_MAX_NUMBERS = 8

_ASIDE = re.compile(rf"\t|\s(?=#|//)|[;,|](?= ?{NUMBER}$)")
_COUNTER = re.compile(rf"{NUMBER}[):]?|[-*•]")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^”]*)”')


class EvenRows(Sequence[Row]):
    """Rows of one width, held by column, which spares a list for each."""

    def __init__(self, cells: list[str], width: int) -> None:
        self.columns = [cells[start::width] for start in range(width)]

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, index: Any) -> Any:
        return [column[index] for column in self.columns]

    def __iter__(self) -> Iterator[Row]:
        return map(list, zip(*self.columns, strict=True))


@dataclass(frozen=True, slots=True)
class Splitter:
    """One way to split lines. `glue` joins the cells beside a word into its note."""

    split: Callable[[str], Row]
    glue: str = " "
    delimiter: str = ""  # set if cells may be quoted as in CSV
    usual: tuple[str, int] | None = None  # a pattern of lines that so many cuts at spaces split
    comments: tuple[str, ...] = COMMENT_STARTS

    def blocks(self, batches: Iterable[list[str]]) -> Iterator[Block]:
        """Yield the rows of all the lines in non-empty blocks, without comments and empty lines."""
        first, lines = 1, list[str]()
        for batch in chain(batches, [[]]):
            lines = lines + batch if lines else batch
            text = "".join(lines)
            numbers: Sequence[int] = range(first, first + len(lines))
            kept, used = lines, len(lines)
            if (
                not all(lines)
                or any(start[0] in text for start in self.comments[:3])
                or "=" in text
            ):
                texts = trimmed(lines)
                plain = map(not_, map(str.startswith, texts, repeat(self.comments)))
                wanted = list(map(min, map(bool, texts), plain))
                numbers, kept = list(compress(numbers, wanted)), list(compress(lines, wanted))
            rows = self._split_all(kept, quoted=bool(self.delimiter) and '"' in text)
            if rows is None:  # a cell may run on into the next batch
                end = len(lines) - (_MAX_LINES_IN_ROW if batch else 0)
                starts, numbers, found, used = numbers, [], [], 0
                for number in starts:
                    if used <= number - first < end:
                        row, length = self._quoted_row(lines, number - first)
                        numbers.append(number)
                        found.append(row)
                        used = number - first + length
                rows, used = found, max(used, end)
            if rows:
                yield numbers, rows
            first, lines = first + used, lines[used:]

    def table(self, lines: list[str]) -> dict[int, Row]:
        """Return the rows that have any letters, trimmed, by line number."""
        pairs = (pair for block in self.blocks([lines]) for pair in zip(*block, strict=True))
        return {number: trimmed(row) for number, row in pairs if any(map(is_text, row))}

    def _split_all(self, lines: list[str], *, quoted: bool) -> Sequence[Row] | None:
        """Return a row for each line, or None if quotes make that too simple."""
        if quoted:
            with suppress(csv.Error):
                rows = list(self._csv(map(str.strip, lines, repeat(" "))))
                tabbed = self.delimiter == "\t" and "\t" in "".join(chain.from_iterable(rows))
                return rows if len(rows) == len(lines) and not tabbed else None
            return None
        if (gap := self.delimiter or " " * (self is NUMBERS)) and lines:
            # Each line end becomes a cell, and these fall in one column only if the rows are even.
            cells, width = f"{gap}\n{gap}".join(lines).split(gap), lines[0].count(gap) + 2
            ends = cells[width - 1 :: width]
            if len(cells) == width * len(lines) - 1 and ends.count("\n") == len(ends):
                even = EvenRows(cells, width)
                del even.columns[-1]
                if self.delimiter or _are_counted_words(even.columns):
                    return even
        if self.delimiter:
            return list(map(str.split, lines, repeat(self.delimiter)))
        if not self.usual:
            return list(map(self.split, trimmed(lines)))
        rows = list(map(str.split, lines, repeat(None), repeat(self.usual[1])))
        for place in places(not_, map(re.compile(self.usual[0]).fullmatch, lines)):
            rows[place] = self.split(lines[place].strip(PADDING))
        return rows

    def _csv(self, lines: Iterable[str]) -> Iterator[Row]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)

    def _quoted_row(self, lines: list[str], start: int) -> tuple[Row, int]:
        """Return a row and how many lines it takes. A stray quote swallows nothing."""
        line, tabbed = lines[start], self.delimiter == "\t"
        if '"' not in line:
            return self.split(line), 1
        taken = [line.strip(" ")]

        def feed() -> Iterator[str]:
            yield taken[0] + "\n"
            for following in lines[start + 1 : start + 1 + _MAX_LINES_IN_ROW]:
                if tabbed and "\t" in following.partition('"')[0]:
                    return  # programs that write tabs seldom quote, and no cell holds a tab
                taken.append(following)
                yield following.rstrip(" ") + "\n"

        with suppress(csv.Error):
            row = next(self._csv(feed()))
            if not (tabbed and "\t" in "".join(row)):
                return row, len(taken)
        return list(map(_unquoted, trimmed(self.split(line)))), 1


def _are_counted_words(columns: list[Row]) -> bool:
    """Whether one column has text without a gap, and all the others have numbers."""
    texts = [text for text in map("".join, columns) if not text.replace(".", "").isdecimal()]
    return len(texts) == 1 and texts[0].isprintable() and all(map(all, columns))


def _unquoted(text: str) -> str:
    match = _QUOTED.fullmatch(text)
    return (match[1] or match[2] or "").replace('""', '"') if match else text


def _split_plain(line: str) -> Row:
    """One word a line, though the odd line may have a remark or a score."""
    word, *rest = _ASIDE.split(line.rstrip(",;") or line, maxsplit=1)
    return [_unquoted(word), *rest]


def _split_definition(line: str) -> Row:
    """An upper-case word and its definition. Any other line, as ICE CREAM, stays whole."""
    cells = line.split(maxsplit=1)
    return cells if cells and cells[0].isupper() and not cells[-1].isupper() else [line]


def _split_numbers(line: str) -> Row:
    """Numbers or bullets before and after some text, which keeps its spaces."""
    parts = line.split()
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
    return Splitter(methodcaller("split", delimiter), delimiter.replace("\t", " "), delimiter)


PLAIN = Splitter(_split_plain)
ONE_COLUMN = Splitter(_split_plain, usual=(r"\w+", 0))  # the same lines, as a table with a header
SPACES = Splitter(str.split)
DEFINITIONS = Splitter(
    _split_definition, usual=(r"[A-ZÀ-ÖØ-ÞΑ-ΩЁА-Я]+[#$+]?(?: .*[a-zα-ωа-я].*)?", 1)
)
NUMBERS = Splitter(
    _split_numbers, usual=(r" *+(?:\d[\d.]*+ ++){0,8}+\w\S*+(?: \d[\d.]*+){0,8}+", -1)
)
TABS, COMMAS = _delimited("\t"), _delimited(",")
# Signs that a definition follows: "cat: pet", "cat - pet", "cat (n.)".
_GLOSSES = Splitter(partial(re.compile(r":|=|\s[-–—]\s|\s(?=[\[(])").split, maxsplit=1))
DELIMITED = (_delimited(";"), COMMAS, _delimited("|"))
_ALIGNED = Splitter(re.compile(r"\s{2,}").split)


def is_exported_header(row: Row) -> bool:
    """Whether a row names columns just as `export` does, so that nothing is left to guess."""
    return len(row) > 1 and row == [name for name in EXPORTED if name in ("word", *row)]


def is_definition(line: str) -> bool:
    """Whether a line is an upper-case word and then other text, not a phrase in capitals."""
    word, *rest = line.split(maxsplit=1) or [""]
    return bool(rest) and word.isupper() and is_word(word) and not rest[0].isupper()


def has_definition(line: str) -> bool:
    """Like `is_definition`, where the other text has letters."""
    return is_definition(line) and is_text(line.split(maxsplit=1)[1])


def choose_splitter(lines: list[str], options: ListOptions) -> Splitter:
    return next(splitter for splitter, fits in _candidates(lines, options) if fits)


def _candidates(lines: list[str], options: ListOptions) -> Iterator[tuple[Splitter, object]]:
    """Yield splitters, each with whether the lines show it. The surest signs come first."""
    column, lines_with_text = options.column, list(filter(is_entry, lines))
    texts = list(filter(is_text, trimmed(lines_with_text)))
    for splitter in (TABS, COMMAS):
        yield splitter, texts and is_exported_header(splitter.split(texts[0]))
    yield TABS, share(lambda text: "\t" in text, texts) >= 0.5 or _is_sheet(TABS, lines)
    rows = [line.split("\t") for line in lines_with_text]  # trimming hides a sparse first column
    yield TABS, all(len(row) > 1 and row[1] for row in rows) and any(row[0] for row in rows)
    if column is None:
        yield DEFINITIONS, _has_some_definitions(texts)
        yield _GLOSSES, _has_some_glosses(texts)
        mostly_bare = share(str.isalpha, texts) > 0.5
        yield PLAIN, mostly_bare and not any(_is_sheet(each, lines) for each in DELIMITED)
    numbered = list(NUMBERS.table(lines).values())
    counted = list(dropwhile(lambda row: not any(map(is_number, row)), numbered))
    if (titles := len(numbered) - len(counted)) <= min(MAX_TITLE_LINES, len(counted) // 2):
        yield NUMBERS, share(_is_word_among_numbers, counted) >= NEARLY_ALL
        yield SPACES, _is_spaced_table(texts[titles:])
    defined = list(map(has_definition, texts))  # the first may be a title
    defined_share = max(share(bool, defined), share(bool, defined[1:]) * (len(texts) > 3))
    fits = {
        splitter: _fit(splitter, lines, options.phrases, defined_share >= 0.5)
        for splitter in (*DELIMITED, _GLOSSES, _ALIGNED)
    }
    best = max(fits, key=fits.__getitem__)
    if best is _GLOSSES and defined_share >= NEARLY_ALL:  # only some are like `ZA (slang) pizza`
        yield DEFINITIONS, share(lambda text: is_definition(best.split(text)[0]), texts[1:]) > 0.1
    yield best, fits[best]
    has_numbers = share(lambda row: len(row) > 1, numbered) >= 0.75
    if column is None:
        yield DEFINITIONS, defined_share >= NEARLY_ALL
        yield NUMBERS if has_numbers else PLAIN, True
    headed = isinstance(column, str) and column.lower() in map(str.lower, texts[:MAX_TITLE_LINES])
    yield ONE_COLUMN, headed and column != ALL_COLUMNS
    yield NUMBERS, has_numbers and share(lambda row: " " in "".join(row), numbered) < 0.5
    yield SPACES, True


def _is_word_among_numbers(row: Row) -> bool:
    """As in a frequency list, whose columns may be padded so that their gaps vary."""
    text = next(filter(is_text, row))
    return sum(map(is_number, row)) > 1 and set(" ,;|").isdisjoint(text)


def _is_spaced_table(texts: list[str]) -> bool:
    """As in `5 21863 walk verb`: nearly every line has its numbers and words in the same places."""
    shapes = Counter(tuple(map(is_number, text.split())) for text in texts)
    return not set("".join(texts[:20])) & set(";|") and any(
        sum(shape) > 1 and len(shape) - sum(shape) == 2 and count >= NEARLY_ALL * len(texts)
        for shape, count in shapes.most_common(1)
    )


def _rows(splitter: Splitter, lines: list[str]) -> list[Row]:
    """Return the rows as they stand, or none if the lines lack the delimiter."""
    blocks = splitter.blocks([lines] * (splitter.delimiter in "".join(lines)))
    return [row for _, rows in blocks for row in rows if "".join(row).strip(PADDING)]


def _is_sheet(splitter: Splitter, lines: list[str]) -> bool:
    """Whether a header or a cell of several lines shows a table, though most lines be one word."""
    rows = _rows(splitter, lines)
    return share(lambda row: len(row) > 1, rows) > 0.5 and (
        sum(map(is_header, rows[0])) > 1 or "\n" in "".join(chain.from_iterable(rows))
    )


def _fit(splitter: Splitter, lines: list[str], phrases: bool, defined: bool) -> tuple[float, ...]:
    """Return how cleanly a splitter cuts off the first cell; nothing if it makes no table."""
    rows = [row for row in _rows(splitter, lines) if any(map(is_text, row))]
    if (split := share(lambda row: len(row) > 1, rows)) < 0.5:
        return ()
    table = list(map(trimmed, rows))
    clean = share(_has_clean_start, table)
    headed = any(sum(map(is_header, row)) > 1 for row in table[:MAX_TITLE_LINES])
    # In a phrase or a definition a space follows the comma; in CSV it seldom does.
    tight = splitter.delimiter and share(lambda row: "".join(row[1:2])[:1].strip(), rows) >= 0.75
    if clean >= 0.5 or headed or (not defined and (tight or (phrases and split >= NEARLY_ALL))):
        return share(lambda row: is_word(row[0]) or row[0].isdigit(), table), clean
    return ()


def _has_clean_start(row: Row) -> bool:
    """Whether a row of several cells starts with one word, or with a phrase and its score."""
    return len(row) > 1 and (" " not in row[0] or (is_number(row[1]) and not is_definition(row[0])))


def _has_some_definitions(texts: list[str]) -> bool:
    """Whether the lines are words in capitals, of which only some have a definition."""
    bare = sum(map(is_capitals, texts))
    defined = list(filter(has_definition, texts[1:] if bare else ()))
    enough = len(defined) > 1 or "[" in "".join(defined)
    return enough and bare + len(defined) >= NEARLY_ALL * (len(texts) - 1)


def _has_some_glosses(texts: list[str]) -> bool:
    """Whether most lines are bare words, and the others like `fig: a fruit`, in the same case."""
    bare = list(filter(str.isalpha, texts))
    if len(cases := set(map(case_of, bare))) != 1 or 2 * len(bare) <= len(texts):
        return False
    heads = [row[0] for row in map(trimmed, map(_GLOSSES.split, texts)) if " " in "".join(row[1:])]
    glossed = sum(head.isalpha() and case_of(head) in cases for head in heads)
    return glossed > 1 and len(bare) + glossed >= NEARLY_ALL * len(texts)
