"""The lists of word games: this program's own listings, hook tables, and what Zyzzyva saves.

Nothing names their fields, so a reading is taken only if the fields relate as they should: hooks
are in order, words answer their question, and an alphagram has its word's letters.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import NamedTuple

from dawg_solver.formats.wordlist.cells import (
    NEARLY_ALL,
    PADDING,
    WORD_HEADERS,
    is_capitals,
    is_entry,
    is_header,
    is_number,
    is_text,
    is_word,
    share,
    split_mark,
)
from dawg_solver.formats.wordlist.list_file import UNLIKE, AmbiguousList, Entry, Items, ListFile
from dawg_solver.formats.wordlist.splitters import TABS, Row
from dawg_solver.formats.wordlist.tables import (
    are_alphagrams,
    are_only_alphagrams,
    choose_columns,
    is_alphagram,
    read_table,
)
from dawg_solver.tiles.vowels import is_vowel

_SIGNS = re.compile(r"[\s#$+*^%°¢†‡&~!]")
_INNER_HOOKS = "·•-~ "  # beside a word that is itself a hook of a shorter one
_HOOKS_HEADER = re.compile(r"\W*front[ _]?(?:hooks?)?\W+word\W+back", re.IGNORECASE)
_QUIZ = re.compile(r"([QA]):\s*(\S.*)")
_FIELDS = replace(TABS, comments=())  # #@# is a pattern


def _letters(text: str) -> Counter[str]:
    """The letters of some text, without case and accents."""
    return Counter(filter(str.isalpha, unicodedata.normalize("NFKD", text).upper()))


def _are_anagrams(one: str, other: str) -> bool:
    return _letters(one) == _letters(other)


def _holds(word: str, question: str) -> bool:
    """Whether a word has all the letters that a prefix, a pattern or a stem spells out."""
    return _letters(re.sub(r"\[[^\[\]]*\]", "", question)) <= _letters(word)


def _could_be_hooks(cell: str) -> bool:
    """Whether a cell is empty, or letters in one case, perhaps with edition marks."""
    text = _SIGNS.sub("", cell).replace("·", "")
    return text in (text.upper(), text.lower()) and is_word("a" + text)


def _is_hooks(cell: str) -> bool:
    """Whether a cell is empty, or names each of some letters once, in alphabet order."""
    return _could_be_hooks(cell) and is_alphagram(_SIGNS.sub("", cell), repeats=False)


def _could_be_word(cell: str) -> bool:
    """Whether a cell has two letters and a vowel, which many a run of hooks has not."""
    found = _letters(cell)
    return found.total() > 1 and any(each == "Y" or is_vowel(each) is not False for each in found)


def _nearly_all(test: Callable[[Row], object], rows: list[Row]) -> bool:
    """Like a share of nine tenths, but it gives up as soon as that is out of reach."""
    return not any(islice((True for row in rows if not test(row)), len(rows) // 10, None))


def is_diff(file: ListFile) -> bool:
    return all(text[0] in "+-" and is_capitals(text[1:]) for text in file.texts)


def read_diff(file: ListFile) -> Items:
    """What `diff` prints: a word a line, after + or -. The sign is its note."""
    for number, text in file.entry_lines():
        yield Entry(number, text[1:], text[0]) if text[0] in "+-" else Entry(number, text)


class _Shape(NamedTuple):
    """The fields of a listing: [QUESTION] [HEADING] ([FRONT] WORD [BACK] NUMBER... [NOTE])...

    A line has one word, or under a heading a set of anagrams.
    """

    headed: bool
    hooks: bool
    labelled: bool
    after: int | None  # fields after each word and its hooks; None for a set of bare words

    def words(self, row: Row) -> list[Row]:
        """Return each word with the fields after it, or nothing if the row has another shape."""
        cells = row[self.labelled + self.headed :]
        if self.after is None:  # between spaces, or tabs if a spelling has a space; then numbers
            words = [cell for cell in cells if not is_number(cell)]
            if not (words and all(map(is_text, words))) or words != cells[: len(words)]:
                return []
            numbers, parts = cells[len(words) :], words[0].split()
            spaced = len(words) == 1 and all(_are_anagrams(parts[0], part) for part in parts)
            return [[word, *numbers] for word in (parts if spaced else words)]
        width = 1 + 2 * self.hooks + self.after
        if len(cells) % width or (len(cells) > width and not self.headed):
            return []
        found = []
        for fields in (cells[start : start + width] for start in range(0, len(cells), width)):
            word, rest = fields[self.hooks], fields[width - self.after :]
            if not is_text(word) or not all(map(is_number, filter(None, rest[:-1]))):
                return []
            if self.hooks and not all(map(_could_be_hooks, fields[0:3:2])):
                return []
            found.append([word, *rest])
        return found

    def fits(self, rows: list[Row]) -> bool:
        if not any(self[:3]):
            return all(map(self.words, rows)) and _are_words_first(rows)
        if not _nearly_all(self._is_coherent, rows):
            return False
        if not all(self.words(row) and (row[0] or not self.labelled) for row in rows):
            return False
        firsts = [self.words(row)[0] for row in rows]
        if self.labelled and _are_notes(rows, [first[0] for first in firsts]):
            return False
        if not self.headed:
            return self.hooks or _is_stream(rows)
        # The headings are alphagrams, or else the tiles that were added to one stem.
        stems = [
            (row[0] * self.labelled, _letters(first[0]) - _letters(row[self.labelled]))
            for row, first in zip(rows, firsts, strict=True)
        ]
        stem_of = dict(reversed(stems))
        return share(lambda each: _are_like(each[1], stem_of[each[0]]), stems) >= NEARLY_ALL

    def _is_coherent(self, row: Row) -> bool:
        if not (found := self.words(row)) or (
            self.labelled and not _answers(row[0], *found[0][:2])
        ):
            return False
        word, start = found[0][0], self.labelled + self.headed
        if self.hooks and not all(c == c.upper() and _is_hooks(c) for c in row[start:][0:3:2]):
            return False
        heading = row[start - 1]
        return not self.headed or (
            (heading == heading.upper() and _could_be_hooks(heading) and is_alphagram(heading))
            and _holds(word, heading)
            and all(_are_anagrams(word, other[0]) for other in found[1:])
        )


# The more a shape demands, the sooner it is tried.
_SHAPES = [
    _Shape(headed, hooks, labelled, after)
    for headed, hooks, labelled in product((True, False), repeat=3)
    for after in [*[None] * (headed and not hooks), *range(5)]
]


def _answers(question: str, word: str, number: str = "") -> bool:
    """Whether a word fits a prefix or a pattern, is made of a rack or a grid, or is near a typo."""
    if not is_text(question) and set(question) - set("?._*@#/ "):
        return False
    ours, theirs = _letters(word), _letters(question)
    lacking, is_rack = (ours - theirs).total(), question == question.upper() or "/" in question
    return (
        _holds(word, question)
        or (is_rack and lacking <= 2 * sum(map(question.count, "?._")))  # as CH, for a blank
        or (number in ("1", "2", "3") and max(lacking, (theirs - ours).total()) <= int(number))
    )


def _are_like(stem: Counter[str], other: Counter[str]) -> bool:
    """Whether two stems differ at most by what two blanks stood for."""
    return stem.total() == other.total() and (stem - other).total() <= min(2, stem.total() // 2)


def _are_notes(rows: list[Row], answers: list[str]) -> bool:
    """Whether what would be the answers are examples, sounds or initials of a word each."""
    answers = [re.sub("['’-]", "", answer) for answer in answers]
    initials = len(rows) > 2 and all(len(answer) == 1 for answer in answers)
    return initials or (
        len({row[0] for row in rows}) == len(rows) and share(is_word, answers) < 0.5
    )


def _is_stream(rows: list[Row]) -> bool:
    """Whether the first column is more likely questions than words with a kindred word beside."""
    questions, words = ([row[place] for row in rows] for place in (0, 1))
    if are_alphagrams(words):
        return False
    scored = all(row[2:] and (is_number(row[2]) or not row[2]) for row in rows)
    if scored or not "".join(questions).isalpha():
        return True
    if not all(map(is_capitals, questions)):
        return all(map(_are_anagrams, questions, words))
    return len(set(questions)) < len(questions) or all(
        _are_anagrams(question, word) or (is_capitals(word) and _holds(word, question))
        for question, word, *_ in rows
    )


def _are_words_first(rows: list[Row]) -> bool:
    """Each word comes once, in capitals or before its score, and no header names the numbers."""
    words = [row[0] for row in rows]
    scored = len(rows[0]) > 2 and all(is_number(row[1]) for row in rows)
    headed = is_text(rows[0][-1]) and share(lambda row: is_number(row[-1]), rows[1:]) > 0.8
    as_listed = all(map(is_capitals, words)) or (scored and not re.search(r"\d", "".join(words)))
    return as_listed and len(set(words)) == len(words) and (scored or not headed)


def _listed_rows(file: ListFile, *, sampled: bool) -> Iterator[tuple[int, Row]]:
    for block in _FIELDS.blocks([file.sample] if sampled else (b for _, b in file.batches())):
        for number, row in zip(*block, strict=True):
            if "".join(row).strip(PADDING) and (len(row) > 1 or is_entry(row[0])):
                yield number, row


def _listing(file: ListFile) -> tuple[list[Row], _Shape | None]:
    """Return the sampled rows, if all have tabs, and the shape that they all have, if any."""
    rows = [row for _, row in _listed_rows(file, sampled=True)]
    if not rows or min(map(len, rows)) < 2:
        return [], None
    if all(map(is_header, filter(None, rows[0]))) and sum(map(bool, rows[0])) > 1:
        return rows, None
    fitting = (shape for shape in _SHAPES if shape.words(rows[0]) and shape.fits(rows))
    if (shape := next(fitting, None)) and shape[:3] == (False, True, True):
        # S HOT S and a note could also be a question, front hooks and the word S.
        rivals = [shape, *(other for other in fitting if other.hooks)]
        shape = max(rivals, key=lambda each: sum(len(row[each.labelled + 1]) for row in rows))
    return rows, shape


def _are_verdicts(rows: list[Row]) -> bool:
    return bool(rows) and all(len(row) < 4 and row[1] in ("valid", "invalid") for row in rows)


def _is_table(rows: list[Row]) -> bool:
    """Whether the rows have a header over their words, or are words beside their inflections."""
    for name, *cells in zip(*rows, strict=False):
        if name.lower() in WORD_HEADERS and not name.isupper() and all(map(is_capitals, cells)):
            return bool(cells)
    forms = {row[0]: row[1] for row in rows if row[1].startswith(row[0]) and len(row) == 2}
    endings = Counter(form.removeprefix(word) for word, form in forms.items() if form != word)
    return len(forms) == len(rows) and 2 * max(endings.values(), default=0) >= max(4, len(rows))


def is_listing(file: ListFile) -> bool:
    rows, shape = _listing(file) if "\t" in file.entries[0] else ([], None)
    return _are_verdicts(rows) or bool(shape and not _is_table(rows))


def read_listing(file: ListFile) -> Items:
    """What this program prints to a pipe: fields between tabs, in the same shape on every line."""
    rows, shape = _listing(file)
    if _are_verdicts(rows):  # of `check`
        for number, (word, *rest) in _listed_rows(file, sampled=False):
            yield Entry(number, word, " ".join(rest[1:]), "", "invalid" * (rest[:1] == ["invalid"]))
        return
    if shape is None:
        raise AmbiguousList(f"the lines of {file.name} are not those of one listing")
    if shape.labelled and all(row[0].isalpha() for row in rows):
        file.remarks.append("took the first column for the questions (`column=1` takes it)")
    table = [found for row in rows for found in shape.words(row)]
    layout = replace(choose_columns(file, table, [], word=0), splitter=TABS, numbers=None)
    if not any(shape[:3]):
        yield from read_table(file, layout)
        return
    for number, row in _listed_rows(file, sampled=False):
        if shape.labelled or is_entry(row[0].strip() or "-"):
            if not (words := shape.words(row)):
                yield Entry(number, "\t".join(row), fault=UNLIKE)
            for cells in words:
                weight = "".join(cells[layout.weight :][:1]) if layout.weight else ""
                if weight and file.options.stores_weights:
                    cells.remove(weight)
                yield Entry(number, cells[0], " ".join(cells[1:]), weight)


class _HookTable:
    """Each word between the letters that go before it and those that go after it."""

    def __init__(self, file: ListFile) -> None:
        titled = any(re.fullmatch(r"[^\s,;|]+(?: [^\s,;|]+){3,}", t) for t in file.entries[:1])
        self.lines = lines = [t for t in file.entries[titled:] if not _HOOKS_HEADER.match(t)]
        # Whether a tab stands for no hooks, and was not trimmed away.
        self.keeps_front, self.keeps_back = (any(t[end] == "\t" for t in lines) for end in (0, -1))
        usual = (s for s in "\t,;|" if sum(s in line for line in lines) >= NEARLY_ALL * len(lines))
        tabs = max((line.count("\t") for line in lines), default=0)
        indented = self.keeps_front and tabs < 2  # which is all that a lone tab at the start does
        self.delimiter = next(usual, "\t" if tabs and not indented else None)

    def row(self, line: str) -> Row:
        """Return the front hooks, the word, the back hooks and whatever follows; or nothing."""
        cells = [cell.strip(PADDING + '"') for cell in line.split(self.delimiter)]
        cells = ["" if cell == "-" and self.delimiter else cell for cell in cells]
        if (place := self._word_place(cells)) is None:
            return []
        front, word, back, *rest = [*[""] * (1 - place), *cells, "", "", ""]
        word = word.strip(_INNER_HOOKS)
        fits = is_word(word) if self.delimiter else is_capitals(word) and back == back.lower()
        return [front, word, back, *rest] if fits and _could_be_hooks(front) else []

    def _word_place(self, cells: Row) -> int | None:
        """Return 0 if the line starts with its word, 1 if with hooks, and None if either may be."""
        if self.delimiter is None:  # between spaces, only capitals tell the word from the hooks
            return 0 if cells and is_capitals(cells[0].strip(_INNER_HOOKS)) else 1
        if self.delimiter != "\t" or len(cells) > 2 or (self.keeps_front and cells[1:]):
            return 1
        if self.keeps_back or len(cells) == 1:
            return 0
        first, second = ((not _is_hooks(c), c.isupper(), _could_be_word(c)) for c in cells)
        return None if first == second else int(first < second)


def is_hooks(file: ListFile) -> bool:
    if _HOOKS_HEADER.match(file.texts[0]):
        return True
    table, rows, odd = _HookTable(file), [], 0
    for index, row in enumerate(map(table.row, table.lines)):
        if index == 0 and row[1:2] in (["word"], ["Word"]):
            return False  # a table whose header names other things than hooks
        if row and _is_hooks(row[0]) and _is_hooks(row[2]):
            rows.append(row)
        elif (odd := odd + 1) > len(table.lines) / 10:
            return False
    words, fronts = {row[1] for row in rows}, [row[0] for row in rows]
    if 2 * len(words) <= len(rows) or share(lambda word: word[1:], words) <= 0.5:
        return False
    # The rows must be more than words with a short label before them or a note after.
    full = [row for row in rows if row[0] and row[2]]
    if any(len(row[0]) > 2 and not _could_be_word(row[0]) for row in full):
        return True
    if table.delimiter == "\t" and not table.keeps_front and all(_is_hooks(r[1]) for r in full):
        return False
    if all(fronts):
        return len(rows) > 3 and bool(full) and not all(map(_could_be_word, fronts))
    return any(fronts)


def read_hooks(file: ListFile) -> Items:
    table = _HookTable(file)
    for number, line in file.entry_lines(trim=False):
        if not _HOOKS_HEADER.match(line):
            row = table.row(line)
            yield Entry(number, row[1], " ".join(row[3:])) if row else _unlike(number, line)


def is_zyzzyva(file: ListFile) -> bool:
    layouts = () if file.is_bare else (_is_quiz, _has_two_columns, _has_attributes)
    return any(shows(file) for shows in (*layouts, _has_no_words))


def read_zyzzyva(file: ListFile) -> Iterator[Entry]:
    """A word and its attributes a line, in any order, or grouped by alphagram.

    Only the word and its alphagram are in capitals.
    """
    if _has_no_words(file):
        raise AmbiguousList(f"{file.name} holds alphagrams, as Zyzzyva saves them, and no words")
    if _is_quiz(file):
        return _read_quiz(file)
    if _has_two_columns(file):
        return _read_two_columns(file)
    return (_entry(n, text.split("\t"), "") or _unlike(n, text) for n, text in file.entry_lines())


def _is_quiz(file: ListFile) -> bool:
    """A glossary may define Q and A too, but not Q by one word."""
    lines = list(filter(None, map(_QUIZ.match, file.texts)))
    in_turn = [line[1] for line in lines[:2]] == ["Q", "A"] and 2 * len(lines) > len(file.texts)
    return in_turn and (" " not in lines[0][2] or len(lines) > 2)


def _read_quiz(file: ListFile) -> Iterator[Entry]:
    """`Q: ALPHAGRAM`, then each answer, with `A:` before at least the first."""
    pairs = (pair for pair in pairwise(file.texts) if pair[0][:2] == "Q:")
    # If the alphagram follows each question, it is one of the attributes and not one more answer.
    in_sets = not all(question[2:].strip() in answer[2:].split() for question, answer in pairs)
    alphagram = ""
    for number, text in file.entry_lines():
        sign, rest = match.groups() if (match := _QUIZ.match(text)) else ("", text)
        words = list(map(_unhooked, rest.replace(",", " ").split()))
        if sign == "Q":
            alphagram = rest
        elif (in_sets or not sign) and words and all(_are_anagrams(w, alphagram) for w in words):
            yield from (Entry(number, word) for word in words)
        elif sign:
            yield _entry(number, rest.split(), alphagram) or Entry(number, rest)
        else:
            yield Entry(number, text, fault=UNLIKE if alphagram else "title")


def _has_two_columns(file: ListFile) -> bool:
    headed = any(re.search(r"\s\s", t) and is_alphagram(t.split()[0]) for t in file.texts[:1])
    return headed and not any(e.fault for e in _read_two_columns(file.excerpt(file.options)))


def _read_two_columns(file: ListFile) -> Iterator[Entry]:
    """An alphagram and its first word, and the further words indented below."""
    alphagram = ""
    for number, line in file.entry_lines(trim=False):
        cells = line.split()
        alphagram = alphagram if line[0].isspace() else cells.pop(0)
        yield (alphagram and _entry(number, cells, alphagram)) or _unlike(number, line)


def _has_attributes(file: ListFile) -> bool:
    """Whether lines have what no ordinary table has: inner or front hooks, or alphagrams."""
    rows = [line.split("\t") for line in file.sample if line.strip(PADDING)]
    if _word_place(rows[0], "") is None:
        return False
    found = Counter(_word_place(row, "") for row in rows)
    if None in found or len(found) > 1 + len(rows) // 10:
        return False
    place = found.most_common(1)[0][0] or 0
    before = [cell for row in rows for cell in row[:place] if not is_number(cell)]
    words = ["".join(row[place : place + 1]) for row in rows]
    hooked = "" in before and any(cell.islower() and _is_hooks(cell) for cell in before)
    # A dash is its older sign for an inner hook, where other words have a space.
    dashed = all(re.fullmatch(r"[- ][^\W\d_]+[- ]\W?", word) for word in words)
    return (
        share(lambda row: any(map(_is_dotted, row)), rows) >= 0.1
        or (dashed and any(word.endswith("-") for word in words))
        or (hooked and share(lambda word: word[1:], words) > 0.5)
        or any(
            [*cells] != words and are_alphagrams(cells) and all(map(_are_anagrams, words, cells))
            for cells in zip(*rows, strict=False)
        )
    )


def _has_no_words(file: ListFile) -> bool:
    text = "".join(file.texts)
    is_long = len(text) >= 4.5 * len(file.texts) and len(file.texts) >= 5
    return is_long and text.isascii() and text.isupper() and are_only_alphagrams(file.texts)


def _is_dotted(cell: str) -> bool:
    text = split_mark(cell.strip())[0]
    return "·" in (text[:1], text[-1:]) and is_capitals(_unhooked(text))


def _unhooked(cell: str) -> str:
    word, mark = split_mark(cell.strip(_INNER_HOOKS))
    return word.strip(_INNER_HOOKS) + mark


def _word_place(cells: Row, alphagram: str) -> int | None:
    """Return the index of the word, which may stand before or after its alphagram."""
    words = {at: split_mark(w)[0] for at, w in enumerate(map(_unhooked, cells)) if is_capitals(w)}
    if len(words) < 2 and not alphagram:
        return next(iter(words), None)
    found = [at for at in words if _are_anagrams(words[at], alphagram or words[min(words)])]
    orderly = {at: (is_alphagram(words[at]), [*words[at]] == sorted(words[at])) for at in found}
    return min(found, key=orderly.__getitem__, default=None)


def _entry(number: int, cells: Row, alphagram: str) -> Entry | None:
    if (place := _word_place(cells, alphagram)) is None:
        return None
    return Entry(number, _unhooked(cells[place]), " ".join([*cells[:place], *cells[place + 1 :]]))


def _unlike(number: int, line: str) -> Entry:
    return Entry(number, line, fault=UNLIKE)
