"""How the cells of a word game's table relate: hooks, alphagrams, and the words of a rack."""

import re
import unicodedata
from collections import Counter

from dawg_solver.formats.wordlist.cells import share, split_mark
from dawg_solver.tiles.vowels import is_vowel

Letters = Counter[str]

_LONG_TILES = re.compile("CH|LL|RR|QU|NY|L·L")  # which have places of their own in the alphabet
_SIGNS = re.compile(r"[\s#$+*^%°¢†‡&~!]")
_CLASS = re.compile(r"\[[^\[\]]*\]")
_UNSPEAKABLE = re.compile("^(?:A[AE]|E[EI])|[^AEIOUY]{3}[AEIOU]|[^AEIOUY]{4}", re.IGNORECASE)
_BLANKS = "?._"


def letters(text: str) -> Letters:
    """The letters of some text, without case and accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return Counter(filter(str.isalpha, text.upper()))


def is_alphagram(cell: str, *, repeats: bool = True) -> bool:
    """Whether a cell is letters in alphabet order, as far as every alphabet agrees on that."""
    text = cell.upper().replace(" ", "")
    if _ascends(text, repeats):
        return True
    placed = [
        c for c in _LONG_TILES.sub("", text) if c < "\x80" or "Α" <= c <= "Ω" or "А" <= c <= "Я"
    ]
    alphabetic = all(character < "\u0530" for character in text)
    return alphabetic and _ascends("".join(placed).replace("Й", ""), repeats)


def are_alphagrams(cells: list[str]) -> bool:
    """Whether these are too many letters in order for chance. Few long words are like BEGINS."""
    in_order = all(cell.isalpha() and _ascends(cell.upper(), True) for cell in cells)
    different = set(cells)
    return in_order and len(different) >= 3 and sum(len(cell) - 2 for cell in different) >= 10


def are_only_alphagrams(cells: list[str]) -> bool:
    """Whether these are alphagrams, and not words such as ALMOST that were listed for being so."""
    return are_alphagrams(cells) and share(_UNSPEAKABLE.search, cells) >= 0.25


def _ascends(text: str, repeats: bool) -> bool:
    return list(text) == sorted(text if repeats else set(text))


def could_be_hooks(cell: str) -> bool:
    """Whether a cell is empty, or letters in one case, perhaps with edition marks."""
    text = _SIGNS.sub("", cell).replace("·", "")
    in_one_case = text in (text.upper(), text.lower())
    return in_one_case and all(unicodedata.category(character)[0] in "LM" for character in text)


def is_hooks(cell: str) -> bool:
    """Whether a cell is empty, or names each of some letters once, in alphabet order."""
    return could_be_hooks(cell) and is_alphagram(_SIGNS.sub("", cell), repeats=False)


def could_be_word(cell: str) -> bool:
    """Whether a cell has two letters and a vowel, which many a run of hooks has not."""
    found = letters(cell)
    return found.total() > 1 and any(each == "Y" or is_vowel(each) is not False for each in found)


def are_anagrams(one: str, other: str) -> bool:
    return letters(split_mark(one)[0]) == letters(other)


def holds(word: str, question: str) -> bool:
    """Whether a word has all the letters that a prefix, a pattern or a stem spells out."""
    return letters(_CLASS.sub("", question)) <= letters(word)


def makes(rack: str, word: str) -> bool:
    """Whether a rack or a grid has the letters of a word. A blank may stand for a long tile."""
    lacking = letters(word) - letters(rack)
    return lacking.total() <= 2 * sum(map(rack.count, _BLANKS))


def is_near(word: str, typed: str, distance: int) -> bool:
    """Whether the letters allow that two words are so few tiles apart."""
    ours, theirs = letters(word), letters(typed)
    return max((ours - theirs).total(), (theirs - ours).total()) <= distance
