"""What a piece of a line looks like: a word, a column's name, a number in any country's way."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, count, filterfalse, repeat
from operator import not_
from typing import TypeVar

_Item = TypeVar("_Item")

# White space, with what editors and web pages leave unseen at the ends of a line.
PADDING = (
    "\0 \t\n\v\f\r\x1a\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u200b\u200e\u200f"
)
COMMENT_STARTS = ("#", "//", "```", "sep=", '"sep=')  # Excel may name its separator
EDITION_MARKS = "#$+*^%°¢†‡&=<>~!"
LONG_TILES = "CH|LL|RR|QU|NY|L·L"  # which have places of their own in the alphabet
NEARLY_ALL = 0.9

NUMBER = r"[-+−]?(?:\d[\d.,']{0,30}|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?%?"
_NUMBER = re.compile(NUMBER)
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = r"[-+]?\d{1,3}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]\d+)?"
_OTHER_SIGN = {".": ",", ",": "."}
_EXACT_DIGITS = 15  # of a float

_WORD_HEADERS = """word words headword entry term lemma answer token spelling wort wörter mot mots
    palabra palabras paraula paraules woord woorden słowo słowa wyraz kelime sözcük parola palavra
    ord слово"""
_OTHER_HEADERS = """score weight frequency freq count points value rating definition definitions
    meaning gloss description note notes comment clue translation rank id no length pos type
    category alphagram hooks probability example"""
WORD_HEADERS = frozenset(_WORD_HEADERS.split())
_HEADERS = WORD_HEADERS.union(_OTHER_HEADERS.split())


class Exact(str):
    """A cell that leaves nothing to guess: a number in JSON, a spelling in a column of its own."""

    __slots__ = ()


def share(test: Callable[[_Item], object], items: Collection[_Item]) -> float:
    """Return the fraction of the items that pass a test."""
    return sum(map(bool, map(test, items))) / len(items) if items else 0.0


def places(test: Callable[[_Item], object], items: Iterable[_Item]) -> Iterator[int]:
    """Yield the indices of the items that pass a test, without a Python step for each."""
    return compress(count(), map(test, items))


def trimmed(texts: Iterable[str]) -> list[str]:
    return list(map(str.strip, texts, repeat(PADDING)))


def shortened(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."


def is_entry(line: str) -> bool:
    """Whether a line is neither empty nor a comment."""
    text = line.strip(PADDING)
    return bool(text) and not text.startswith(COMMENT_STARTS)


def split_mark(text: str) -> tuple[str, str]:
    """Part a word from its edition marks, as in QI#. C# and C++ are left whole."""
    word = text.rstrip(EDITION_MARKS)
    return (word, text[len(word) :]) if len(word) > 1 else (text, "")


def unbracketed(text: str, tiles: str = LONG_TILES) -> str:
    """Take the brackets off tiles of several letters, as in [CH]ICO. `tiles` is a pattern."""
    return re.sub(rf"(?i)\[({tiles})\]", r"\1", text) if "[" in text else text


def is_word(cell: str) -> bool:
    """Whether a cell could be one word, with its combining marks or edition marks."""
    if cell.isalpha():
        return True
    word = split_mark(unbracketed(cell))[0].replace("·", "")
    return word[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in word)


def is_capitals(cell: str) -> bool:
    """Whether a cell is one word without a small letter, as word games write their words."""
    return cell == cell.upper() and is_word(cell)


def case_of(word: str) -> tuple[bool, bool]:
    """Return a value that is equal for words written in the same letter case."""
    return word.isupper(), word.islower()


def is_text(cell: str) -> bool:
    """Whether a cell has letters, and is no number such as 1e6."""
    return cell[:1].isalpha() or (any(map(str.isalpha, cell)) and not is_number(cell))


def is_number(cell: str) -> bool:
    return (cell.isdecimal() and len(cell) < 32) or bool(_NUMBER.fullmatch("".join(cell.split())))


def is_weight(cell: str) -> bool:
    """Whether a cell is a number, or what programs write for one that went wrong."""
    return is_number(cell) or cell.strip().lower().lstrip("+-") in ("nan", "inf", "infinity")


def name_of(cell: str) -> str:
    """Return a column's name in a normal form: "Word_Length" is "word length"."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", cell).lower()))


def is_header(cell: str) -> bool:
    """Whether a cell is one of the usual names for a column."""
    return name_of(cell) in _HEADERS


def is_ambiguous(cell: str) -> bool:
    """Whether a number is like 25.000, which is 25 or 25 thousand."""
    return not isinstance(cell, Exact) and bool(_AMBIGUOUS.fullmatch(_digits(cell, gap=" ")))


def _digits(cell: str, gap: str = "") -> str:
    """Without a percent sign, and with `gap` for the spaces and apostrophes between digits."""
    return gap.join(cell.strip().removesuffix("%").replace("'", " ").replace("−", "-").split())


def _sign_shown(cell: str) -> str:
    """The decimal sign that a number proves, if any: its last sign, unless that one recurs."""
    if isinstance(cell, Exact) or not ("." in cell or "," in cell) or is_ambiguous(cell):
        return ""
    last = "," if cell.rfind(",") > cell.rfind(".") else "."
    return (_OTHER_SIGN[last] if cell.count(last) > 1 else last) * is_number(cell)


class NumberReader:
    """Reads the numbers of one column, and learns its decimal sign from those that show it."""

    def __init__(self, decimal_sign: str | None = None) -> None:
        self._named, self._shown = decimal_sign, set[str]()
        self._relied_on = False

    @property
    def sign(self) -> str:
        """The decimal sign, or "" while it is not known."""
        return self._named or ("".join(self._shown) if len(self._shown) == 1 else "")

    @property
    def contradicted(self) -> bool:
        """Whether a number was read by a decimal sign that another went against."""
        return self._relied_on and not self.sign

    def observe(self, cells: Sequence[str]) -> bool:
        """Learn from some cells, and say whether they must wait for the sign to show."""
        text = "".join(cells)
        if self._named or ("." not in text and "," not in text):
            return False
        for sign in self._signs_in(cells):
            self._shown.add(sign)
            self._shown.update(self._signs_in(filterfalse(self._plain(), cells)))
            break
        return not self._shown and any(map(is_ambiguous, cells))

    def _signs_in(self, cells: Iterable[str]) -> Iterator[str]:
        return filter(None, map(_sign_shown, filterfalse(str.isdecimal, cells)))

    def _plain(self) -> Callable[[str], object]:
        """A test for the numbers that `float` reads exactly, once their sign is a point."""
        fraction = rf"(?:[{self.sign}]\d{{1,20}})?(?:e-?\d\d?)?" if self.sign else ""
        return re.compile(rf" ?-?\d{{1,{_EXACT_DIGITS}}}{fraction}").fullmatch

    def values(self, cells: Sequence[str]) -> tuple[list[float | None], list[int]]:
        """Return the cells' numbers, and the places of the filled cells that have none."""
        if "".join(cells).isdecimal():
            with suppress(ValueError, OverflowError):  # an empty cell, or too many digits
                float(sum(whole := list(map(int, cells))))
                return [*whole], []
        others = list(places(not_, map(self._plain(), cells)))
        texts = list(map(str.replace, cells, repeat(","), repeat(".")))
        for place in others:
            texts[place] = "0"
        if self.sign and not self._relied_on:
            self._relied_on = bool(
                re.search(rf"\n ?{_AMBIGUOUS.pattern}\n", "\n".join(["", *cells, ""]))
            )
        numbers: list[float | None] = list(map(float, texts))
        for place in others:
            numbers[place] = self.value(cells[place]) if cells[place] else None
        return numbers, [p for p in others if numbers[p] is None and cells[p].strip(PADDING)]

    def value(self, cell: str) -> float | None:
        """Return a cell's number, whole if it is written so, or None if it has no clear one."""
        text, sign = _digits(cell), self.sign if is_ambiguous(cell) else _sign_shown(cell) or "."
        if not (sign and is_number(cell)):
            return None
        self._relied_on |= is_ambiguous(cell)
        if _OTHER_SIGN[sign] in text and not re.fullmatch(_GROUPED, text):
            return None
        text = text.replace(_OTHER_SIGN[sign], "").replace(sign, ".")
        try:
            number = int(text) if text.lstrip("+-").isdecimal() else float(text)
        except ValueError:
            return None
        return number if math.isfinite(number) else None
