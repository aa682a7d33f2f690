"""Plain lists and tables: their titles and headers, and the columns of their words and weights.

A guess is made only where it is safe.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, compress, pairwise, repeat, takewhile, zip_longest
from operator import not_

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist import splitters
from dawg_solver.formats.wordlist.cells import (
    EDITION_MARKS,
    LONG_TILES,
    NEARLY_ALL,
    PADDING,
    WORD_HEADERS,
    Exact,
    NumberReader,
    case_of,
    is_entry,
    is_header,
    is_number,
    is_text,
    is_weight,
    is_word,
    name_of,
    places,
    share,
    trimmed,
)
from dawg_solver.formats.wordlist.list_file import AmbiguousList, Batch, Entry, Items, ListFile
from dawg_solver.formats.wordlist.splitters import (
    ALL_COLUMNS,
    MAX_TITLE_LINES,
    Block,
    EvenRows,
    Row,
)

# A spreadsheet would work this out. An apostrophe in front keeps it text, and is no part of it.
FORMULA = re.compile(r"'*[=+\-@]")

_MAX_TITLE_ROWS = 10
_MAX_COLUMNS = 256
_MANY_CELLS = 8
_TOTALS = ("total", "sum")
# These words may start a row that holds no entry.
_WATCHED = {case(w) for w in (*WORD_HEADERS, *_TOTALS) for case in (str, str.title, str.upper)}

_FAULTY_NUMBER = r"(?i)#.*|-?inf(inity)?|nan|n/?a|null|none|.* [\d.,]+"
_COUNT = (
    "weight|score|freq|(?<!ac)(?<!dis)count(?!r|y)|points|value|rating|occur|hits|zipf|popul|votes"
    "|häufig|anzahl|punkte|fr[ée]quen|frecuencia|aantal|частот|probab|per million"
)
_WEIGHT_NAME = rf"(?:word|total|raw|abs)? ?(?:(?:{_COUNT})\w*? ?)+|n|cnt"
_NO_WEIGHT_NAME = (
    r"rank|rang|year|jahr|année|año|date|length|letter|syllab|index|serial|code|isbn|phone|\w{3}id$"
    r"|order|[ck]lass|band|level|tier"
    r"|\b(?:\w?ids?|no|nr|num|number|pos|position|place|line|row|page|len|zip|sku|key|notes?)\b"
)
_UNSPEAKABLE = "(?i)^(?:A[AE]|E[EI])|[^AEIOUY]{3}[AEIOU]|[^AEIOUY]{4}"
_MARKED = rf"([^\W\d_]{{2,}})([:{re.escape(EDITION_MARKS)}]+)"
_INFLECTED = r"[^\W\d_]+ [^\t]*\[[a-z]+(?: [^\[\]]+)?\]$"  # ado a fuss [n -S]
_MAY_SPLIT = re.compile(r'[\s,;|:"“]').search


@dataclass(frozen=True, slots=True)
class TableLayout:
    """How to read one file. Columns count from 0."""

    splitter: splitters.Splitter = splitters.PLAIN
    header: Row = field(default_factory=list)
    word: int | None = 0  # None if every cell is a word
    numbers: int | None = None  # the nearest column of them, which a title or a header lacks
    weight: int | None = None
    spelling: int | None = None  # a column that writes each word as it is really spelled
    faults: dict[int, str] = field(default_factory=dict)  # by line; "" for the header


def read_plain(file: ListFile, layout: TableLayout) -> Items:
    """One word a line, though the odd line may have a remark or a score."""
    in_capitals = share(str.isupper, file.texts) > 0.5

    def entry_at(numbers: Sequence[int], lines: list[str], place: int) -> Entry | None:
        number, text = numbers[place], lines[place].strip(PADDING)
        if not is_entry(text) or not text.strip(",;") or layout.faults.get(number) == "":
            return None
        if number in layout.faults or not _MAY_SPLIT(text):
            return Entry(number, text, fault=layout.faults.get(number, ""))
        # A colon ends a heading, but is one more mark in a list that marks its words, as 12dicts.
        if len(file.marks) > 1 and (match := re.fullmatch(_MARKED, text)):
            return Entry(number, match[1], match[2])
        defined = in_capitals and re.match(r"\S+ (?![#/])[^\t]+$", text)
        titled = "[" not in text and text in file.texts[:1]
        if re.match(_INFLECTED, text) or (
            defined and splitters.has_definition(text) and not titled
        ):
            return Entry(number, *text.split(maxsplit=1))
        word, note, *_ = *splitters.PLAIN.split(text), ""
        weight = note * is_weight(note)
        return Entry(number, word, "" if weight and _weights_apart(file) else note, weight)

    for first, lines in file.batches():
        numbers: Sequence[int] = range(first, first + len(lines))
        if not all(lines):
            numbers, lines = list(compress(numbers, lines)), list(filter(None, lines))
        texts = lines if file.is_bare else list(map(str.rstrip, trimmed(lines), repeat(",")))
        odd = _faulty(numbers, layout)
        if in_capitals and file.options.phrases:  # a definition must not pass for a phrase
            odd += places(not_, map(str.isupper, lines))
        if lines:
            yield Batch(numbers, _blanked(texts, odd), partial(entry_at, numbers, lines))


def read_table(file: ListFile, layout: TableLayout, blocks: Iterable[Block] | None = None) -> Items:
    """Yield the entries of the file's rows, or of those given."""
    if blocks is None:
        blocks = layout.splitter.blocks(lines for _, lines in file.batches())
    above: Row = []
    for (numbers, rows), following in pairwise(chain(blocks, [([], [])])):
        if layout.word is None:
            yield from _every_cell(numbers, list(rows), layout)
            continue
        if not following[1] and (total := _total_row(rows, above, layout)) is not None:
            layout.faults.setdefault(numbers[total], "total")
        above = rows[-1]
        yield _batch_of(file, numbers, rows, layout, layout.word)


def _batch_of(
    file: ListFile, numbers: Sequence[int], rows: Sequence[Row], layout: TableLayout, word: int
) -> Batch:
    spelling = layout.spelling if file.options.keep_spelling else None
    apart = {word, spelling, layout.weight if _weights_apart(file) else None}
    glue, header = layout.splitter.glue, layout.header
    guarded = bool(header) and layout.splitter.delimiter in (",", ";")

    def entry_at(place: int) -> Entry | None:
        number, row = numbers[place], rows[place]
        if guarded:
            row = [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
        fault = layout.faults.get(number)
        joined_on = _cell(row, layout.numbers).isalpha() and all(map(is_header, row))
        is_empty = layout.splitter is not splitters.PLAIN and not any(trimmed(row))  # unlike null
        if not fault and (fault == "" or joined_on or is_empty or trimmed(row) == header != []):
            return None
        if fault in ("title", "total"):
            return Entry(number, glue.join(row), fault=fault)
        text = Exact(_cell(row, spelling)) or _cell(row, word)
        beside = [cell for at, cell in enumerate(row) if at not in apart and cell.strip(PADDING)]
        return Entry(number, text, glue.join(beside), _cell(row, layout.weight), fault or "")

    columns: dict[int | None, Sequence[str]]
    if isinstance(rows, EvenRows):
        columns = dict(enumerate(rows.columns))
    elif max(map(len, rows)) <= _MAX_COLUMNS:
        columns = dict(enumerate(zip_longest(*rows, fillvalue="")))
    else:  # a stray row of very many cells, so each is read by itself
        columns = {layout.weight: [_cell(row, layout.weight) for row in rows]}
    words = list(columns.get(word) or [""] * len(rows))
    words = trimmed(words) if " " in "".join(words) else words
    watched = {*_WATCHED, _cell(header, word)}.intersection(words)
    odd = _faulty(numbers, layout) + list(places(watched.__contains__, words if watched else ()))
    beside = [cells for index, cells in columns.items() if index not in apart]
    notes = beside[0] if len(beside) == 1 else ()
    if len(beside) > 1:
        notes = list(map(glue.join, map(filter, repeat(str.strip), zip(*beside, strict=True))))
    if guarded and file.options.keep_notes:
        odd += places(re.compile(r"'[=+\-@]").search, notes)
    texts = trimmed(columns[spelling]) if spelling in columns else words
    return Batch(numbers, _blanked(texts, odd), entry_at, notes, columns.get(layout.weight, ()))


def _every_cell(numbers: Sequence[int], rows: list[Row], layout: TableLayout) -> Items:
    for place in chain(_faulty(numbers, layout), places(layout.header.__eq__, rows)):
        if fault := layout.faults.get(numbers[place]):
            yield Entry(numbers[place], layout.splitter.glue.join(rows[place]), fault=fault)
        rows[place] = [""]
    cells = list(map(str.rstrip, trimmed(chain.from_iterable(rows)), repeat(",;")))
    lines = chain.from_iterable(map(repeat, numbers, map(len, rows)))
    if any(cells):
        yield Batch.of_words(list(compress(lines, cells)), list(filter(None, cells)))


def _weights_apart(file: ListFile) -> bool:
    """Whether the file's weights are kept as such, and so are no part of the notes."""
    return file.options.stores_weights and file.options.reads_weights


def _faulty(numbers: Sequence[int], layout: TableLayout) -> list[int]:
    """Return the places of the lines that the layout knows to hold no entry."""
    is_past = not numbers or numbers[0] > max(layout.faults, default=0)
    return [] if is_past else list(places(layout.faults.__contains__, numbers))


def _blanked(texts: list[str], odd: list[int]) -> list[str]:
    texts = texts.copy() if odd else texts
    for place in odd:
        texts[place] = ""
    return texts


def _total_row(rows: Sequence[Row], above: Row, layout: TableLayout) -> int | None:
    """Return the place of a spreadsheet's last row "Total", written unlike the word above."""
    last = next((at for at in reversed(range(len(rows))) if any(trimmed(rows[at]))), 0)
    above = rows[last - 1] if last else above
    word, other = trimmed(_cell(row, layout.word) for row in (rows[last], above))
    is_total = word.lower() in _TOTALS and case_of(word) != case_of(other)
    return last if above and is_total and layout.numbers is not None else None


def _cell(row: Row, index: int | None) -> str:
    """Return a cell, taking a short row to end in empty ones."""
    return row[index] if index is not None and index < len(row) else ""


def guess_layout(file: ListFile) -> TableLayout:
    """Return the layout that the file's sample shows. Doubts go to the file's remarks."""
    options, opening = file.options, _opening_lines(file.sample)
    if options.column is None and (file.is_bare or not file.texts):
        return _plain_layout(
            file, dict(compress(enumerate(file.sample, 1), map(is_entry, file.sample)))
        )
    body = ["" if number in opening else line for number, line in enumerate(file.sample, 1)]
    splitter = splitters.choose_splitter(body, options)
    rows = splitter.table(body)
    has_phrases = share(lambda row: len(row[0].split()) > 1, rows.values()) > 0.5
    if splitter is splitters.PLAIN and has_phrases and not options.phrases:
        splitter, rows = splitters.SPACES, splitters.SPACES.table(body)
        if not _is_run_of_words(list(rows.values()), splitter):
            raise AmbiguousList(f"most lines of {file.name} have several words")
    first_rows = splitter.table(file.sample[: max(opening, default=1)])
    if splitter is splitters.PLAIN:
        layout = _plain_layout(file, {number: row[0] for number, row in rows.items()})
    else:
        headers = {
            n: r for n, r in first_rows.items() if n in opening and sum(map(is_header, r)) > 1
        }
        layout = _table_layout(file, splitter, headers | rows)
    if layout.word is None and not opening and options.column is None:
        opening = {1}
    below = (row for number, row in rows.items() if number not in opening)
    for usual, _ in Counter(case_of(_cell(row, layout.word or 0)) for row in below).most_common(1):
        for number, row in first_rows.items():
            if number in opening and _is_title(row, layout, usual):
                layout.faults.setdefault(number, "title")
    return layout


def _opening_lines(lines: list[str]) -> set[int]:
    """Return the numbers of what may be a title: lines of several words above an empty line."""
    block: list[int] = []
    for index, line in enumerate(lines):
        if is_entry(text := line.strip(PADDING + ",;")):
            block.append(index)
        elif block and not text and sum(map(is_entry, lines[index:])) >= len(block):
            return {index + 1 for index in block if " " in lines[index].strip()}
        if len(block) > MAX_TITLE_LINES:
            break
    return set()


def _is_title(row: Row, layout: TableLayout, usual_case: tuple[bool, bool]) -> bool:
    if layout.splitter is splitters.PLAIN:
        return len(row[0].split()) > 2 or row[0].endswith(":")
    if layout.word is None:
        return layout.splitter is splitters.SPACES and set(map(case_of, row)) != {usual_case}
    if layout.numbers is not None:
        return not is_number(_cell(row, layout.numbers))
    return case_of(_cell(row, layout.word)) != usual_case and layout.splitter is not splitters.TABS


def _is_run_of_words(table: list[Row], splitter: splitters.Splitter) -> bool:
    """Whether the cells are simply words, many to a line, rather than rows or phrases."""
    cells = [cell for row in table for cell in row if cell]
    width = max((sum(map(bool, row)) for row in table), default=0)
    if width < 2 or share(is_word, cells) < 0.75:
        return False
    if width == 2 and (splitter is not splitters.COMMAS or cells[0].isupper() > cells[1].isupper()):
        return False
    in_order = (
        share(lambda pair: pair[0] < pair[1], [*pairwise(map(str.lower, cells))]) >= NEARLY_ALL
    )
    if splitter is splitters.SPACES:
        return (in_order and width > 3) or (len(table) == 1 and width >= _MANY_CELLS)
    varied = len(set(cells)) >= NEARLY_ALL * len(cells)
    return len(table) == 1 or (width > 2 and (in_order or (varied and width >= _MANY_CELLS)))


def _plain_layout(file: ListFile, texts: dict[int, str]) -> TableLayout:
    """A first line "word" is a header in a spreadsheet, or where it is unlike the rest."""
    words = list(texts.values())
    from_spreadsheet = file.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    if words[1:] and words[0].lower() in WORD_HEADERS and (from_spreadsheet or _stands_out(words)):
        file.remarks.append(f"took {words[0]!r} for a header (`column=1` keeps it)")
        return TableLayout(faults={min(texts): ""})
    return TableLayout()


def _stands_out(words: list[str]) -> bool:
    """Whether the first word alone is in another letter case, or alone out of order."""
    cases, (first, *rest) = set(map(case_of, words[1:])), map(str.lower, words)
    in_other_case = len(words) > 2 and len(cases) == 1 and case_of(words[0]) not in cases
    return in_other_case or (len(rest) >= _MANY_CELLS and rest == sorted(rest) and first > rest[0])


def _table_layout(
    file: ListFile, splitter: splitters.Splitter, rows: dict[int, Row]
) -> TableLayout:
    column, numbers, table = file.options.column, list(rows), list(rows.values())
    headed = bool(table) and share(is_header, table[0]) >= 0.5
    if column is None and not headed and _is_run_of_words(table, splitter):
        if splitter is not splitters.COMMAS or len(table) > 1 or len(table[0]) < 3:
            file.remarks.append("took every word of each line (`column=` chooses one)")
        return TableLayout(splitter, word=None)
    names = [n for n in (column, file.options.weight_column) if isinstance(n, str) and n != "all"]
    found = find_header(table, names)
    if found is not None and not names and (splitter is splitters.SPACES or column == ALL_COLUMNS):
        found = found if all(map(is_header, table[found])) else None
    if found is not None:
        layout = choose_columns(file, table[found + 1 :], table[found])
        known = [is_header(cell) for cell in layout.header if cell]
        if not (names or all(known) or (any(known) and layout.numbers is not None)):
            file.remarks.append(f"took line {numbers[found]} for a header")
        faults = dict.fromkeys(numbers[:found], "title") | {numbers[found]: ""}
        return replace(layout, splitter=splitter, faults=faults)
    layout = replace(choose_columns(file, table, []), splitter=splitter)
    if splitter is not splitters.SPACES:
        return _doubt_first_row(file, layout, numbers[0], table) if table else layout
    # Above a table of words and counts, prose has its numbers elsewhere.
    shapes = {number: tuple(map(is_number, row)) for number, row in rows.items()}
    usual = Counter(shapes.values()).most_common(1)[0][0] if shapes else ()
    above = dict.fromkeys(takewhile(lambda number: shapes[number] != usual, shapes), "title")
    return replace(layout, faults=above if sum(usual) > 1 and len(above) <= MAX_TITLE_LINES else {})


def _doubt_first_row(
    file: ListFile, layout: TableLayout, line: int, table: list[Row]
) -> TableLayout:
    """An odd first row is a header if it names a column. If not it is kept, and pointed out."""
    first, words = table[0], [_cell(row, layout.word) for row in table]
    if not is_word(words[0]) or is_number(_cell(first, layout.numbers)):
        return layout
    odd, beside = _stands_out(words), [cell for cell in first if cell and cell != words[0]]
    lacks_number = layout.numbers is not None and not beside
    if any(map(is_header, beside or words[:1])) and (odd or lacks_number):
        file.remarks.append(f"took line {line} for a header")
        return replace(layout, header=first, faults={line: ""})
    if odd:
        file.remarks.append(
            f"took {words[0]!r} on line {line} for a word (a # before it makes it a comment)"
        )
    return layout


def find_header(table: list[Row], names: Sequence[str] = ()) -> int | None:
    """Return the index of the row that names the columns. Only titles stand above it."""
    numeric = _numeric_columns(table[1:][-50:], 0.8)
    if table and splitters.is_exported_header(table[0]):
        return 0
    if len(table) > 1 and len(table[1]) > 1 and all(map(is_header, table[1])):
        one_of_words = sum(cell.lower() in WORD_HEADERS for cell in table[1]) == 1
        if numeric or (one_of_words and any(map(is_header, table[0]))):
            return 1  # below a row that groups the columns
    for index, row in enumerate(table[:_MAX_TITLE_ROWS]):
        filled = list(filter(None, row))
        if any(_named(row, name) is not None for name in names):
            return index
        if len(filled) > 1 and _names_columns(row, numeric, table[index + 1 :]):
            return index
        is_full = 2 * sum(len(other) > len(filled) for other in table) < len(table)
        if len(filled) > 1 and any(map(is_word, filled)) and is_full and filled[0][-1] != ":":
            break  # an entry, unlike a title or a line such as "Date:,May"
    return None


def _names_columns(row: Row, numeric: list[int], below: list[Row]) -> bool:
    known = sum(map(is_header, row))
    if any(map(is_number, row)) and known < 2:
        return False
    if not numeric and any(name_of(cell).count(" ") > 2 for cell in row):
        return known > 1
    over_numbers = (_cell(row, index) for index in numeric)
    if any(is_text(cell) and not re.fullmatch(_FAULTY_NUMBER, cell) for cell in over_numbers):
        return bool(known or set(numeric) & set(_numeric_columns(below, 1.0)))
    has_word_header = any(cell.lower() in WORD_HEADERS for cell in row)
    return has_word_header and (known > 1 or all(map(is_word, filter(None, row))))


def _columns(table: list[Row]) -> list[Row]:
    return list(map(list, zip_longest(*(row[:_MAX_COLUMNS] for row in table), fillvalue="")))


def _numeric_columns(
    table: list[Row], least: float, test: Callable[[str], bool] = is_number
) -> list[int]:
    """Return the columns in which at least this share of the filled cells are numbers."""
    filled = enumerate(list(filter(None, cells)) for cells in _columns(table))
    return [
        at for at, cells in filled if 2 * len(cells) >= len(table) and share(test, cells) >= least
    ]


def _named(header: Row, name: str) -> int | None:
    return next(
        (at for at, cell in enumerate(header) if cell and name_of(cell) == name_of(name)), None
    )


def choose_columns(
    file: ListFile, table: list[Row], header: Row, word: int | None = None
) -> TableLayout:
    """Return the columns asked for, or the only ones that can be meant."""
    options = file.options
    if options.column == ALL_COLUMNS:
        return TableLayout(header=header, word=None)
    word = _asked_for(file, table, header, "column") if word is None else word
    word = _word_column(file, table, header) if word is None else word
    numeric = [index for index in _numeric_columns(table, 0.5, is_weight) if index != word]
    numeric.sort(key=lambda index: (index < word, abs(index - word)))
    weight = _asked_for(file, table, header, "weight_column")
    if weight is None and (options.reads_weights or not numeric):
        weight = _weight_column(table, header, word, numeric)
    if options.reads_weights:
        file.weight_column = "" if weight is None else _described(header, weight)
        if weight is None and (numeric or options.min_weight is not None):
            among = " among " * bool(numeric) + ", ".join(
                _described(header, at) for at in numeric[:8]
            )
            doubt = (
                f"no column clearly holds counts or scores; choose one with `weight_column=`{among}"
                ", or rank the words by their order with `weight_by_line=True`"
            )
            if options.min_weight is not None:
                raise WordListError(f"{file.name}: {doubt}")
            file.remarks.append(f"took no weights, since {doubt}")
    spelling = _named(header, "spelling") if _named(header, "word") == word else None
    return TableLayout(splitters.PLAIN, header, word, next(iter(numeric), weight), weight, spelling)


def _described(header: Row, index: int) -> str:
    name = _cell(header, index)
    return f"column {index + 1}" + f" ({name[:20]!r})" * bool(name)


def _asked_for(file: ListFile, table: list[Row], header: Row, option: str) -> int | None:
    if (column := getattr(file.options, option)) is None:
        return None
    index = _named(header, column) if isinstance(column, str) else int(column) - 1
    if index is None or index >= max(map(len, [header, *table])):
        row = header or next(iter(table), [])
        among = ", ".join(f"{at} ({cell[:20]!r})" for at, cell in enumerate(row[:8], 1) if cell)
        raise WordListError(
            f"{file.name} has no column {column!r}; choose with `{option}=` among {among}"
        )
    return index


def _word_column(file: ListFile, table: list[Row], header: Row) -> int:
    """Return the column that is named so, or the first of text if no other could hold the words."""
    if splitters.is_exported_header(header):
        return 0
    columns = dict(enumerate(_columns(table)))
    names = {at: name_of(_cell(header, at)) for at in columns if any(map(is_text, columns[at]))}
    for wanted in ({"word"}, WORD_HEADERS):
        if len(found := [index for index, name in names.items() if name in wanted]) == 1:
            return found[0]
    texts = {at: cells for at, cells in columns.items() if share(is_text, cells) >= 0.5}
    if len(texts) > 1:
        # Words recur too, once for each sense, so the first column takes more repeats to be labels.
        rest = {at: c for at, c in texts.items() if not _are_labels(c, 2 if at > min(texts) else 4)}
        texts = rest if any(share(is_word, cells) >= 0.5 for cells in rest.values()) else texts
    if len(texts) <= 1:
        return next(iter(texts), 0)
    first, *others = texts.values()
    if are_only_alphagrams(first):
        raise AmbiguousList(f"the first column of {file.name} holds alphagrams, not words")
    rivals = [cells for cells in others if share(is_word, cells) > 0.6]
    if share(str.isupper, first) >= NEARLY_ALL:
        rivals = [cells for cells in rivals if share(str.isupper, cells) >= 0.5]
    if rivals or share(is_word, first) < 0.5:
        raise AmbiguousList(f"{file.name} has several columns that could hold the words")
    return min(texts)


def _are_labels(cells: Row, repeats: int) -> bool:
    """Whether a column holds identifiers (W001), initials, or a few recurring labels (noun)."""
    distinct = len(set(cells))
    return (
        share(lambda cell: " " not in cell and any(map(str.isdigit, cell)), cells) >= NEARLY_ALL
        or (distinct < len(cells) and all(len(cell) == 1 and cell.isascii() for cell in cells))
        or (repeats * distinct <= len(cells) and distinct <= 30 and share(is_word, cells) >= 0.9)
    )


def _weight_column(table: list[Row], header: Row, word: int, numeric: list[int]) -> int | None:
    """Return the column whose name, or else whose numbers, clearly say count or score."""
    names = {at: name_of(cell)[:60] for at, cell in enumerate(header) if at != word}
    barred = {at for at, name in names.items() if re.search(_NO_WEIGHT_NAME, name)}
    named = [at for at in names if at not in barred and re.fullmatch(_WEIGHT_NAME, names[at])]
    if named := [at for at in named if at in numeric or is_header(names[at])]:
        return min(named, key=lambda at: (names[at] != "weight", at not in numeric))
    columns, reader = _columns(table), NumberReader(".")
    words = [_cell(row, word) for row in table]
    found: dict[int, bool] = {}  # whether each falls, as in a list sorted by frequency
    for index in filter(lambda at: at not in barred, numeric):
        values = [value for value in reader.values(columns[index])[0] if value is not None]
        if not _are_no_counts(values, columns[index], words, alone=len(numeric) == 1):
            found[index] = len(set(values)) > 2 and values == sorted(values, reverse=True)
    if len(found) == 1 and (not (name := names.get(min(found))) or re.search(_COUNT, name)):
        return min(found)
    falling = [index for index in found if found[index]]
    return falling[0] if falling and (len(found) == 1 or not any(map(names.get, found))) else None


def _are_no_counts(values: list[float], cells: Row, words: Row, *, alone: bool) -> bool:
    """Whether some numbers look like ranks, years, dates, identifiers or their words' lengths."""
    size, distinct = len(values), len(set(values))
    if size < 2 + alone or any(value % 1 for value in values):
        return False
    falls = values == sorted(values, reverse=True)
    dense = distinct >= 0.8 * size and max(values) - min(values) < 2 * size - 2
    shuffled = size > 5 and sorted(values) == list(range(1, size + 1))
    rises = dense and values == sorted(values) and (size > 3 or values[0] <= 1 or not alone)
    ranks = not falls and (rises or shuffled)
    years = all(1400 <= value <= 2100 or 1900_01_01 <= value <= 2100_12_31 for value in values)
    one_width = len(set(map(len, cells))) == 1 and distinct == size > 3 and len(cells[0]) > 4
    codes = (one_width and not falls) or any(re.fullmatch(r"0\d+", cell) for cell in cells)
    return ranks or years or codes or (size > 3 and values == list(map(len, words)))


def is_alphagram(cell: str, *, repeats: bool = True) -> bool:
    """Whether a cell is letters in alphabet order, as far as every alphabet agrees on that."""
    text = cell.upper().replace(" ", "")
    if list(text) != sorted(text if repeats else set(text)) and max(text) < "\u0530":
        text = re.sub(f"{LONG_TILES}|Й|[^\0-\x7fΑ-ΩА-Я]", "", text)
    return list(text) == sorted(text if repeats else set(text))


def are_alphagrams(cells: Sequence[str]) -> bool:
    """Whether these are too many letters in order for chance. Few long words are like BEGINS."""
    in_order = all(cell.isalpha() and [*cell.upper()] == sorted(cell.upper()) for cell in cells)
    return in_order and len(set(cells)) >= 3 and sum(len(cell) - 2 for cell in set(cells)) >= 10


def are_only_alphagrams(cells: Sequence[str]) -> bool:
    """Whether these are alphagrams, and not words such as ALMOST that were listed for being so."""
    return are_alphagrams(cells) and share(re.compile(_UNSPEAKABLE).search, cells) >= 0.25
