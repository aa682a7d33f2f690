"""Works out from the first lines of a word list how its entries are laid out.

A guess is made only where it is safe.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from dawg_solver.formats.wordlist import splitters
from dawg_solver.formats.wordlist.cells import (
    PADDING,
    WORD_HEADERS,
    case_of,
    is_entry,
    is_header,
    is_number,
    is_word,
    share,
)
from dawg_solver.formats.wordlist.file import Doubt, Line, ListFile
from dawg_solver.formats.wordlist.guessing.columns import (
    ALL_COLUMNS,
    EVERY_CELL,
    Columns,
    Table,
    cell_at,
    choose_columns,
    find_header,
)
from dawg_solver.formats.wordlist.guessing.separators import (
    MAX_TITLE_LINES,
    NEARLY_ALL,
    choose_splitter,
    trimmed_rows,
)
from dawg_solver.formats.wordlist.splitters import Splitter

_WORD_THEN_WEIGHT = Columns(0, 1)
_MANY_CELLS = 8


@dataclass(frozen=True, slots=True)
class Layout:
    """How to read one file."""

    splitter: Splitter = splitters.PLAIN
    columns: Columns = _WORD_THEN_WEIGHT
    header: list[str] = field(default_factory=list)
    header_line: int = 0
    title_lines: frozenset[int] = frozenset()
    guess: str = ""  # what the user should be told


def guess_layout(file: ListFile) -> Layout:
    """Return the layout that the file's sample shows."""
    lines, name = file.sample, file.name
    column, letters_only = file.request.column, file.request.phrases
    opening = _opening_lines(lines)
    body = [line for line in lines if line not in opening]
    splitter = choose_splitter(body, column, letters_only)
    rows = trimmed_rows(splitter, body)
    if splitter is splitters.PLAIN and not letters_only and _has_phrases(rows):
        splitter = splitters.SPACES
        rows = trimmed_rows(splitter, body)
        if not _is_run_of_words(list(rows.values()), splitter):
            raise Doubt(f"most lines of {name} have several words")
    if splitter is splitters.PLAIN:
        layout = _plain_layout(rows, name)
    else:
        first_rows = trimmed_rows(splitter, opening)
        headers = {n: row for n, row in first_rows.items() if sum(map(is_header, row)) > 1}
        layout = _table_layout(splitter, headers | rows, name, column)
    if layout.columns.word is None and not opening and column is None:
        opening = lines[:1]
    titles = _titles(opening, layout, rows)
    return replace(layout, title_lines=layout.title_lines | titles)


def _opening_lines(lines: list[Line]) -> list[Line]:
    """Return what may be a title: lines of several words, set off by an empty line."""
    block: list[Line] = []
    for index, (number, line) in enumerate(lines):
        text = line.strip(PADDING + ",;")
        if is_entry(text):
            block.append((number, line))
        elif block and not text:
            more = sum(1 for _, rest in lines[index:] if is_entry(rest.strip(PADDING)))
            return [line for line in block if " " in line[1].strip() and more >= len(block)]
        if len(block) > MAX_TITLE_LINES:
            break
    return []


def _titles(opening: list[Line], layout: Layout, rows: dict[int, list[str]]) -> frozenset[int]:
    """Return the numbers of those opening lines that are unlike the entries below them."""
    candidates = trimmed_rows(layout.splitter, opening)
    candidates.pop(layout.header_line, None)
    below = [row for number, row in rows.items() if number not in candidates]
    cases = Counter(case_of(cell_at(row, layout.columns.word or 0)) for row in below)
    return frozenset(
        number
        for usual_case, _ in cases.most_common(1)
        for number, row in candidates.items()
        if _is_title(row, layout, usual_case)
    )


def _is_title(row: list[str], layout: Layout, usual_case: tuple[bool, bool]) -> bool:
    word, weight = layout.columns.word, layout.columns.weight
    if layout.splitter is splitters.PLAIN:
        return len(row[0].split()) > 2 or row[0].endswith(":")
    if word is None:
        unusual = any(case_of(cell) != usual_case for cell in row)
        return unusual and layout.splitter is splitters.SPACES
    if weight is not None:
        return not is_number(cell_at(row, weight))
    return case_of(cell_at(row, word)) != usual_case and layout.splitter is not splitters.TABS


def _has_phrases(rows: dict[int, list[str]]) -> bool:
    return share(lambda row: len(row[0].split()) > 1, rows.values()) > 0.5


def _is_run_of_words(table: Table, splitter: Splitter) -> bool:
    """Whether the cells are simply words, many to a line, rather than rows or phrases."""
    cells = [cell for row in table for cell in row if cell]
    width = max((sum(map(bool, row)) for row in table), default=0)
    if width < 2 or share(is_word, cells) < 0.75:
        return False
    if width == 2 and (splitter is not splitters.COMMAS or cells[0].isupper() > cells[1].isupper()):
        return False
    pairs = list(pairwise(cell.lower() for cell in cells))
    in_order = share(lambda pair: pair[0] < pair[1], pairs) >= NEARLY_ALL
    if splitter is splitters.SPACES:
        return (in_order and width > 3) or (len(table) == 1 and width >= _MANY_CELLS)
    varied = len(set(cells)) >= NEARLY_ALL * len(cells)
    return len(table) == 1 or (width > 2 and (in_order or (varied and width >= _MANY_CELLS)))


def _plain_layout(rows: dict[int, list[str]], name: str) -> Layout:
    """A first line "word" is a header in a spreadsheet, or where it is unlike the rest."""
    number = next(iter(rows), 0)
    words = [row[0] for row in rows.values()]
    if len(words) > 1 and words[0].lower() in WORD_HEADERS:
        from_spreadsheet = name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        if from_spreadsheet or _first_stands_out(words):
            guess = f"took {words[0]!r} for a header (--column 1 keeps it)"
            return Layout(header_line=number, guess=guess)
    return Layout()


def _first_stands_out(words: list[str]) -> bool:
    """Whether the first word alone is in another letter case, or alone out of order."""
    cases = set(map(case_of, words[1:]))
    if len(words) > 2 and len(cases) == 1 and case_of(words[0]) not in cases:
        return True
    first, *rest = map(str.lower, words)
    return len(rest) >= _MANY_CELLS and rest == sorted(rest) and first > rest[0]


def _table_layout(
    splitter: Splitter, rows: dict[int, list[str]], name: str, column: int | str | None
) -> Layout:
    numbers, table = list(rows), list(rows.values())
    headed = bool(table) and share(is_header, table[0]) >= 0.5
    if column is None and not headed and _is_run_of_words(table, splitter):
        doubtful = splitter is not splitters.COMMAS or len(table) > 1 or len(table[0]) < 3
        guess = "took every word of each line (--column chooses one)" if doubtful else ""
        return Layout(splitter, EVERY_CELL, guess=guess)
    wanted = column if isinstance(column, str) and column != ALL_COLUMNS else None
    found = find_header(table, wanted)
    if found is not None and not wanted and (splitter is splitters.SPACES or column == ALL_COLUMNS):
        found = found if all(map(is_header, table[found])) else None
    header, below = ([], table) if found is None else (table[found], table[found + 1 :])
    columns = choose_columns(below, header, column, name)
    if found is None:
        layout = Layout(splitter, columns)
        if splitter is splitters.SPACES:
            return replace(layout, title_lines=_prose_above(rows))
        return _doubt_first_row(layout, rows)
    known = [is_header(cell) for cell in header if cell]
    certain = wanted or all(known) or (any(known) and columns.weight is not None)
    guess = "" if certain else f"took line {numbers[found]} for a header"
    return Layout(splitter, columns, header, numbers[found], frozenset(numbers[:found]), guess)


def _prose_above(rows: dict[int, list[str]]) -> frozenset[int]:
    """Return the lines above a table of words and counts whose numbers stand elsewhere."""
    shapes = {number: tuple(map(is_number, row)) for number, row in rows.items()}
    usual = Counter(shapes.values()).most_common(1)[0][0] if shapes else ()
    above = frozenset(takewhile(lambda number: shapes[number] != usual, shapes))
    return above if sum(usual) > 1 and len(above) <= MAX_TITLE_LINES else frozenset()


def _doubt_first_row(layout: Layout, rows: dict[int, list[str]]) -> Layout:
    """An odd first row is a header if it names a column. If not it is kept, and pointed out."""
    if layout.columns.word is None or not rows:
        return layout
    number, first = next(iter(rows.items()))
    words = [cell_at(row, layout.columns.word) for row in rows.values()]
    if not is_word(words[0]):
        return layout
    weight = layout.columns.weight
    if weight is not None and is_number(cell_at(first, weight)):
        return layout
    odd = _first_stands_out(words)
    beside = [cell for cell in first if cell and cell != words[0]]
    if any(map(is_header, beside or words[:1])) and (odd or (weight is not None and not beside)):
        guess = f"took line {number} for a header"
        return replace(layout, header=first, header_line=number, guess=guess)
    guess = f"took {words[0]!r} on line {number} for a word (a # before it makes it a comment)"
    return replace(layout, guess=guess) if odd else layout
