"""What a piece of a line looks like: a word, a number, a column's name."""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import TypeVar

_Item = TypeVar("_Item")

# White space, with what editors and web pages leave unseen at the ends of a line.
PADDING = (
    "\0 \t\n\v\f\r\x1a\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u200b\u200e\u200f"
)
_COMMENT_STARTS = ("#", "//", "```", "sep=", '"sep=')  # Excel may name its separator
EDITION_MARKS = "#$+*^%°¢†‡&=<>~!"

NUMBER = r"[-+−]?(?:\d[\d.,']{0,30}|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?%?"
_NUMBER = re.compile(NUMBER)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORD_HEADERS = _names(
    "word words headword entry term lemma answer token spelling wort wörter mot mots palabra "
    "palabras paraula paraules woord woorden słowo słowa wyraz kelime sözcük parola palavra "
    "ord слово"
)
WEIGHT_HEADERS = _names("score weight frequency freq count points value rating")
_HEADERS = (
    WORD_HEADERS
    | WEIGHT_HEADERS
    | _names(
        "definition definitions meaning gloss description note notes comment clue translation "
        "rank id no length pos type category alphagram hooks probability example"
    )
)


def is_entry(line: str) -> bool:
    """Whether a trimmed line is neither empty nor a comment."""
    return bool(line) and not line.startswith(_COMMENT_STARTS)


def split_mark(text: str) -> tuple[str, str]:
    """Part a word from its edition marks, as in QI#. C# and C++ are left whole."""
    word = text.rstrip(EDITION_MARKS)
    return (word, text[len(word) :]) if len(word) > 1 else (text, "")


def is_word(cell: str) -> bool:
    """Whether a cell could be one word, with its combining marks or edition marks."""
    word = split_mark(cell)[0].replace("·", "")
    return word.isalpha() or (
        word[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in word)
    )


def is_text(cell: str) -> bool:
    """Whether a cell has letters, and is no number such as 1e6."""
    return any(map(str.isalpha, cell)) and not is_number(cell)


def is_number(cell: str) -> bool:
    """Whether a cell is a number, in any country's way of writing it."""
    return bool(_NUMBER.fullmatch("".join(cell.split())))


def is_weight(cell: str) -> bool:
    """Whether a cell is a number, or what programs write for one that went wrong."""
    return is_number(cell) or cell.strip().lower().lstrip("+-") in ("nan", "inf", "infinity")


def name_parts(cell: str) -> list[str]:
    """Return the words of a column's name: "Word_Length" has "word" and "length"."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", cell).lower())


def is_header(cell: str) -> bool:
    """Whether a cell is one of the usual names for a column."""
    return " ".join(name_parts(cell)) in _HEADERS


def is_capitals(cell: str) -> bool:
    """Whether a cell is one word without a small letter, as word games write their words."""
    return is_word(cell) and cell == cell.upper()


def case_of(word: str) -> tuple[bool, bool]:
    """Return a value that is equal for words written in the same letter case."""
    return word.isupper(), word.islower()


def share(test: Callable[[_Item], object], items: Collection[_Item]) -> float:
    """Return the fraction of the items that pass a test."""
    return sum(1 for item in items if test(item)) / len(items) if items else 0.0
