"""The lists that Zyzzyva saves: a word and its attributes a line, or grouped by alphagram.

The attributes come in any order. Only the word and its alphagram are in capitals.
"""

import re
from collections.abc import Iterator

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import PADDING, is_capitals, is_number, share, split_mark
from dawg_solver.formats.wordlist.file import Doubt, Entry, ListFile
from dawg_solver.formats.wordlist.letters import are_anagrams, is_alphagram, is_hooks

_INNER_HOOKS = "·-~ "
_QUIZ = re.compile(r"([QA]):\s+(\S.*)")
_GAP = re.compile(r"\s{2,}")


def recognizes(file: ListFile) -> bool:
    if not file.texts:
        return False
    return _is_quiz(file) or _has_two_columns(file) or _has_attributes(file) or _has_no_words(file)


def read(file: ListFile) -> Iterator[Entry]:
    if _has_no_words(file):
        raise Doubt(f"{file.name} holds alphagrams, as Zyzzyva saves them, and not their words")
    if _is_quiz(file):
        return _read_quiz(file)
    return _read_two_columns(file) if _has_two_columns(file) else _read_attributes(file)


def _is_quiz(file: ListFile) -> bool:
    kinds = [match[1] for match in map(_QUIZ.match, file.texts) if match]
    return len(kinds) >= 0.9 * len(file.texts) and kinds[:2] == ["Q", "A"]


def _read_quiz(file: ListFile) -> Iterator[Entry]:
    """`Q: ALPHAGRAM`, then `A: WORD` for each answer."""
    alphagram = ""
    for number, text in file.entry_lines():
        if not (match := _QUIZ.match(text)):
            yield Entry(number, text, fault=UNLIKE)
        elif match[1] == "Q":
            alphagram = match[2]
        else:
            yield _entry(number, match[2].split(), alphagram) or Entry(number, match[2])


def _has_two_columns(file: ListFile) -> bool:
    sample = file.excerpt(file.request)
    headed = _GAP.search(file.texts[0]) and is_alphagram(file.texts[0].split()[0])
    return bool(headed) and not any(entry.fault for entry in _read_two_columns(sample))


def _read_two_columns(file: ListFile) -> Iterator[Entry]:
    """An alphagram and its first word, and the further words indented below."""
    alphagram = ""
    for number, line in file.numbered():
        if (cells := line.split()) and not line.startswith("#"):
            alphagram = alphagram if line[0].isspace() else cells.pop(0)
            entry = _entry(number, cells, alphagram) if alphagram else None
            yield entry or Entry(number, line, fault=UNLIKE)


def _has_attributes(file: ListFile) -> bool:
    """Whether lines have what no ordinary table has: inner hooks, or hooks before the word."""
    rows = [line.split("\t") for _, line in file.sample if line.strip(PADDING)]
    places = [_word_place(row, "") for row in rows]
    if None in places or len(set(places)) > 1 + len(rows) // 10:
        return False
    dotted = share(lambda row: any(map(_is_dotted, row)), rows) >= 0.1
    place = max(set(places), key=places.count) or 0
    before = [cell for row in rows for cell in row[:place] if not is_number(cell)]
    has_hooks = "" in before and any(cell.islower() and is_hooks(cell) for cell in before)
    return dotted or has_hooks


def _read_attributes(file: ListFile) -> Iterator[Entry]:
    for number, text in file.entry_lines():
        yield _entry(number, text.split("\t"), "") or Entry(number, text, fault=UNLIKE)


def _has_no_words(file: ListFile) -> bool:
    """Few words have their letters in order, and hardly any of five or more."""
    texts = file.texts
    in_order = all(text.isascii() and is_capitals(text) and is_alphagram(text) for text in texts)
    return len(texts) >= 5 and in_order and sum(map(len, texts)) >= 4.5 * len(texts)


def _is_dotted(cell: str) -> bool:
    text = split_mark(cell.strip())[0]
    return "·" in (text[:1], text[-1:]) and is_capitals(_word(text))


def _word(cell: str) -> str:
    word, mark = split_mark(cell.strip(_INNER_HOOKS))
    return word.strip(_INNER_HOOKS) + mark


def _word_place(cells: list[str], alphagram: str) -> int | None:
    """Return the index of the word, which may stand before or after its alphagram."""
    found = [index for index, cell in enumerate(cells) if is_capitals(_word(cell))]
    if not found:
        return None
    found = [i for i in found if are_anagrams(_word(cells[i]), alphagram or cells[found[0]])]
    return min(
        found, key=lambda index: is_alphagram(split_mark(_word(cells[index]))[0]), default=None
    )


def _entry(number: int, cells: list[str], alphagram: str) -> Entry | None:
    place = _word_place(cells, alphagram)
    if place is None:
        return None
    return Entry(number, _word(cells[place]), " ".join([*cells[:place], *cells[place + 1 :]]))
