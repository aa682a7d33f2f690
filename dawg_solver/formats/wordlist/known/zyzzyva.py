"""The lists that Zyzzyva saves: a word and its attributes a line, or grouped by alphagram.

The attributes come in any order. Only the word and its alphagram are in capitals.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import PADDING, is_capitals, is_number, share, split_mark
from dawg_solver.formats.wordlist.file import Doubt, Entry, ListFile
from dawg_solver.formats.wordlist.letters import (
    are_alphagrams,
    are_anagrams,
    are_only_alphagrams,
    is_alphagram,
    is_hooks,
)

_INNER_HOOKS = "·-~ "
_QUIZ = re.compile(r"([QA]):\s*(\S.*)")
_DASHED = re.compile(r"[- ][^\W\d_]+[- ]\W?")  # its older sign for an inner hook, or a space
_GAP = re.compile(r"\s{2,}")


def recognizes(file: ListFile) -> bool:
    if not file.texts:
        return False
    if file.is_bare:
        return _has_no_words(file)
    return _is_quiz(file) or _has_two_columns(file) or _has_attributes(file) or _has_no_words(file)


def read(file: ListFile) -> Iterator[Entry]:
    if _has_no_words(file):
        raise Doubt(f"{file.name} holds alphagrams, as Zyzzyva saves them, and not their words")
    if _is_quiz(file):
        return _read_quiz(file)
    return _read_two_columns(file) if _has_two_columns(file) else _read_attributes(file)


def _is_quiz(file: ListFile) -> bool:
    """A glossary may define Q and A too, but not Q by one word."""
    lines = list(filter(None, map(_QUIZ.match, file.texts)))
    in_turn = [line[1] for line in lines[:2]] == ["Q", "A"]
    return (
        in_turn and 2 * len(lines) > len(file.texts) and (" " not in lines[0][2] or len(lines) > 2)
    )


def _read_quiz(file: ListFile) -> Iterator[Entry]:
    """`Q: ALPHAGRAM`, then each answer, with `A:` before at least the first."""
    alphagram, in_sets = "", not _repeats_alphagrams(file.texts)
    for number, text in file.entry_lines():
        if not (match := _QUIZ.match(text)):
            further = [Entry(number, word) for word in _anagram_set(text, alphagram)]
            yield from further or [Entry(number, text, fault=UNLIKE if alphagram else "title")]
        elif match[1] == "Q":
            alphagram = match[2]
        elif in_sets and (words := _anagram_set(match[2], alphagram)):
            yield from (Entry(number, word) for word in words)
        else:
            yield _entry(number, match[2].split(), alphagram) or Entry(number, match[2])


def _repeats_alphagrams(texts: list[str]) -> bool:
    """Whether the alphagram is one of the attributes, and so follows each question."""
    pairs = [(question, answer) for question, answer in pairwise(texts) if question[:2] == "Q:"]
    return all(question[2:].strip() in answer[2:].split() for question, answer in pairs)


def _anagram_set(text: str, alphagram: str) -> list[str]:
    """Return the words of an answer that holds nothing else."""
    words = list(map(_word, text.replace(",", " ").split()))
    return words if all(are_anagrams(word, alphagram) for word in words) else []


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
    """Whether lines have what no ordinary table has: inner or front hooks, or alphagrams."""
    rows = [line.split("\t") for _, line in file.sample if line.strip(PADDING)]
    if _word_place(rows[0], "") is None:
        return False
    places = [_word_place(row, "") for row in rows]
    if None in places or len(set(places)) > 1 + len(rows) // 10:
        return False
    dotted = share(lambda row: any(map(_is_dotted, row)), rows) >= 0.1
    place = max(set(places), key=places.count) or 0
    before = [cell for row in rows for cell in row[:place] if not is_number(cell)]
    cells = [row[place] if place < len(row) else "" for row in rows]
    has_hooks = "" in before and any(cell.islower() and is_hooks(cell) for cell in before)
    has_hooks &= share(lambda cell: len(cell) > 1, cells) > 0.5
    dashed = all(map(_DASHED.fullmatch, cells)) and any(cell.endswith("-") for cell in cells)
    return dotted or dashed or has_hooks or _has_alphagrams(rows, cells)


def _has_alphagrams(rows: list[list[str]], words: list[str]) -> bool:
    columns = map(list, zip(*rows, strict=False))
    return any(
        cells != words and are_alphagrams(cells) and all(map(are_anagrams, words, cells))
        for cells in columns
    )


def _read_attributes(file: ListFile) -> Iterator[Entry]:
    for number, text in file.entry_lines():
        yield _entry(number, text.split("\t"), "") or Entry(number, text, fault=UNLIKE)


def _has_no_words(file: ListFile) -> bool:
    text = "".join(file.texts)
    is_long = len(text) >= 4.5 * len(file.texts) and len(file.texts) >= 5
    return is_long and text.isascii() and text.isupper() and are_only_alphagrams(file.texts)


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
    return min(found, key=lambda index: _orderliness(_word(cells[index])), default=None)


def _orderliness(word: str) -> tuple[bool, bool]:
    text = split_mark(word)[0]
    return is_alphagram(text), list(text) == sorted(text)


def _entry(number: int, cells: list[str], alphagram: str) -> Entry | None:
    place = _word_place(cells, alphagram)
    if place is None:
        return None
    return Entry(number, _word(cells[place]), " ".join([*cells[:place], *cells[place + 1 :]]))
