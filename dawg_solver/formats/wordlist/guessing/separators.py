"""Chooses how the lines of a list fall into cells."""

from collections import Counter
from itertools import dropwhile

from dawg_solver.formats.wordlist import splitters
from dawg_solver.formats.wordlist.cells import (
    PADDING,
    case_of,
    is_capitals,
    is_entry,
    is_header,
    is_number,
    is_text,
    is_word,
    share,
)
from dawg_solver.formats.wordlist.file import Line
from dawg_solver.formats.wordlist.guessing.columns import ALL_COLUMNS, is_exported_header
from dawg_solver.formats.wordlist.splitters import Splitter

NEARLY_ALL = 0.9
MAX_TITLE_LINES = 5


def trimmed_rows(splitter: Splitter, lines: list[Line]) -> dict[int, list[str]]:
    """Return the rows that have any letters, by line number."""
    return {
        number: [cell.strip(PADDING) for cell in cells]
        for number, cells in splitter.rows(lines)
        if any(map(is_text, cells))
    }


def choose_splitter(lines: list[Line], column: int | str | None, letters_only: bool) -> Splitter:
    texts = [text for _, line in lines if is_entry(text := line.strip(PADDING)) and is_text(text)]
    if column is None and all(line.isalpha() for _, line in lines):
        return splitters.PLAIN
    for splitter in (splitters.TABS, splitters.COMMAS):
        if texts and is_exported_header(splitter.split(texts[0])):
            return splitter
    if share(lambda line: "\t" in line, texts) >= 0.5 or _is_sheet(splitters.TABS, lines):
        return splitters.TABS
    if _has_sparse_first_column(lines):
        return splitters.TABS
    if column is None and _has_some_definitions(texts):
        return splitters.DEFINITIONS
    if column is None and _has_some_glosses(texts):
        return splitters.GLOSSES
    bare = column is None and share(str.isalpha, texts) > 0.5
    if bare and not any(_is_sheet(splitter, lines) for splitter in splitters.DELIMITED):
        return splitters.PLAIN
    numbered = list(trimmed_rows(splitters.NUMBERS, lines).values())
    counted = list(dropwhile(lambda row: not any(map(is_number, row)), numbered))
    if len(numbered) - len(counted) <= min(MAX_TITLE_LINES, len(counted) // 2):
        if share(_is_word_among_numbers, counted) >= NEARLY_ALL:
            return splitters.NUMBERS
        if _is_spaced_table(texts[len(numbered) - len(counted) :]):
            return splitters.SPACES
    defined = _has_definitions(texts, 0.5)
    fits = {
        splitter: _fit(splitter, lines, letters_only, defined)
        for splitter in (*splitters.DELIMITED, *splitters.SEPARATED)
    }
    best = max(fits, key=fits.__getitem__)
    if best is splitters.GLOSSES and _has_brackets_in_definitions(texts):
        return splitters.DEFINITIONS
    if fits[best]:
        return best
    has_numbers = share(lambda row: len(row) > 1, numbered) >= 0.75
    if isinstance(column, str) and column.lower() in map(str.lower, texts[:MAX_TITLE_LINES]):
        return splitters.SPACES if column == ALL_COLUMNS else splitters.ONE_COLUMN
    if column is not None:
        has_phrases = share(lambda row: " " in "".join(row), numbered) >= 0.5
        return splitters.NUMBERS if has_numbers and not has_phrases else splitters.SPACES
    if _has_definitions(texts, NEARLY_ALL):
        return splitters.DEFINITIONS
    return splitters.NUMBERS if has_numbers else splitters.PLAIN


def _has_sparse_first_column(lines: list[Line]) -> bool:
    """Whether every line has a tab, before which only some have text. Trimming hides the tabs."""
    rows = [line.split("\t") for _, line in lines if is_entry(line.strip(PADDING))]
    return all(len(row) > 1 and row[1] for row in rows) and any(row[0] for row in rows)


def _is_word_among_numbers(row: list[str]) -> bool:
    """As in a frequency list, whose columns may be padded so that their gaps vary."""
    texts = [cell for cell in row if is_text(cell)]
    return sum(map(is_number, row)) > 1 and not any(sign in texts[0] for sign in " ,;|")


def _is_spaced_table(texts: list[str]) -> bool:
    """As in `5 21863 walk verb`: nearly every line has its numbers and words in the same places."""
    shapes = Counter(tuple(map(is_number, text.split())) for text in texts)
    return any(
        sum(shape) > 1 and len(shape) - sum(shape) == 2 and count >= NEARLY_ALL * len(texts)
        for shape, count in shapes.most_common(1)
    ) and not any(sign in "".join(texts[:20]) for sign in ";|")


def _is_sheet(splitter: Splitter, lines: list[Line]) -> bool:
    """Whether a header or a cell of several lines shows a table, though most lines be one word."""
    if not any(splitter.delimiter in line for _, line in lines):
        return False
    rows = [cells for _, cells in splitter.rows(lines)]
    return share(lambda row: len(row) > 1, rows) > 0.5 and (
        sum(map(is_header, rows[0])) > 1 or any("\n" in cell for row in rows for cell in row)
    )


def _fit(
    splitter: Splitter, lines: list[Line], letters_only: bool, defined: bool
) -> tuple[float, ...]:
    """Return how cleanly a splitter cuts off the first cell; nothing if it makes no table."""
    if not any(splitter.delimiter in line for _, line in lines):
        return ()
    rows = [cells for _, cells in splitter.rows(lines) if any(map(is_text, cells))]
    table = [[cell.strip(PADDING) for cell in cells] for cells in rows]
    split = share(lambda row: len(row) > 1, table)
    clean = share(lambda row: len(row) > 1 and _has_clean_start(row), table)
    headed = any(sum(map(is_header, row)) > 1 for row in table[:MAX_TITLE_LINES])
    # In a phrase or a definition a space follows the comma; in CSV it seldom does.
    tight = splitter.delimiter and share(lambda row: "".join(row[1:2])[:1].strip(), rows) >= 0.75
    phrases = not defined and (tight or (letters_only and split >= NEARLY_ALL))
    if split < 0.5 or not (clean >= 0.5 or headed or phrases):
        return ()
    return share(lambda row: is_word(row[0]) or row[0].isdigit(), table), clean


def _has_clean_start(row: list[str]) -> bool:
    """Whether a row starts with one word, or with a phrase and its score."""
    return " " not in row[0] or (is_number(row[1]) and not is_definition(row[0]))


def is_definition(line: str) -> bool:
    """Whether a line is an upper-case word and then other text, not a phrase in capitals."""
    word, *rest = line.split(maxsplit=1) or [""]
    return bool(rest) and word.isupper() and is_word(word) and not rest[0].isupper()


def _has_definitions(texts: list[str], least: float) -> bool:
    """Whether enough lines have a definition. The first may be a title, and is not held against."""
    defined = [is_definition(text) and is_text(text.split(maxsplit=1)[1]) for text in texts]
    return share(bool, defined) >= least or (len(texts) > 3 and share(bool, defined[1:]) >= least)


def _has_brackets_in_definitions(texts: list[str]) -> bool:
    """Whether definitions follow a space, and only some start with a sign: `ZA (slang) pizza`."""
    heads = [splitters.GLOSSES.split(text)[0] for text in texts[1:]]
    return share(is_definition, heads) > 0.1 and _has_definitions(texts, NEARLY_ALL)


def _has_some_definitions(texts: list[str]) -> bool:
    """Whether the lines are words in capitals, of which only some have a definition."""
    defined = [text for text in texts[1:] if _has_definitions([text], 1)]
    bare = sum(map(is_capitals, texts))
    enough = len(defined) > 1 or any("[" in text for text in defined)
    return enough and bare > 0 and bare + len(defined) >= NEARLY_ALL * (len(texts) - 1)


def _has_some_glosses(texts: list[str]) -> bool:
    """Whether most lines are bare words, and the others like `fig: a fruit`, in the same case."""
    bare = list(filter(str.isalpha, texts))
    cases = set(map(case_of, bare))
    rows = [splitters.GLOSSES.split(text) for text in texts if not text.isalpha()]
    heads = [row[0].strip() for row in rows if " " in "".join(row[1:]).strip()]
    glossed = sum(head.isalpha() and case_of(head) in cases for head in heads)
    enough = glossed > 1 and len(cases) == 1 and 2 * len(bare) > len(texts)
    return enough and len(bare) + glossed >= NEARLY_ALL * len(texts)
