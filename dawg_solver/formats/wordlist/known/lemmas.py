"""Head words with their forms, all of which are words.

The forms follow an arrow (`walk/900 -> walked,walks`), a part of speech (`walk V: walked | walks`),
a colon or a tab, or stand indented below.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dawg_solver.formats.wordlist.cells import NUMBER, PADDING, is_entry, share
from dawg_solver.formats.wordlist.file import Entry, ListFile

_JOINT = re.compile(r"->|=>|→|(?<= )[A-Z]\??:")
_WEAK_JOINT = re.compile(r": | = |\t")
_ASIDE = re.compile(r"(?:-> ?)?\[[^\[\]]*\]|\{[^{}]*\}")  # cross-references and explanations
_BETWEEN_FORMS = re.compile(r"[,;|/\t]|\s\s")
_SEVERAL_CELLS = re.compile(r"[\t,;|:]")
_RULE = re.compile(r"-{3,}[\d\s]*-{3,}")  # between bands of frequency
_AROUND = " ()@~+-!"
_COUNTED = re.compile(rf"(.+)[/ ]({NUMBER})")
_COUNTED_HEAD = re.compile(r"[^\s/]+/\d+\s*->")
_INDENTED_FORMS = re.compile(r"\s+\w+(?:, ?\w+)+$")
_VARIANT = re.compile(r" \(| [\d.]+$")

_Style = tuple[re.Pattern[str], bool]  # what follows a head word, and whether spaces part the forms
_STYLES = [(_JOINT, False), (_JOINT, True), (_WEAK_JOINT, False)]


class _Family(NamedTuple):
    """What one line says. An indented line has no head word, and a head word may stand alone."""

    head: str
    weight: str
    forms: list[str]


def recognizes(file: ListFile) -> bool:
    return _style(file) is not None


def read(file: ListFile) -> Iterator[Entry]:
    joint, spaced = _style(file) or _STYLES[0]
    for number, line in file.numbered():
        if _has_words(line):
            head, weight, forms = _family(line, joint, spaced)
            if head:
                yield Entry(number, head, weight=weight)
            for form in forms:
                yield Entry(number, form, fault="doubtful" if form.endswith("?") else "")


def _style(file: ListFile) -> _Style | None:
    lines = [line for _, line in file.sample if _has_words(line)]
    return next((style for style in _STYLES if _fits(lines, *style)), None)


def _fits(lines: list[str], joint: re.Pattern[str], spaced: bool) -> bool:
    marked = [line for line in lines if line[0].isspace() or joint.search(line)]
    if len(marked) < len(lines) / 20 and not any(map(_INDENTED_FORMS.match, marked)):
        return False
    if joint is _WEAK_JOINT and any(line.count("\t") > 1 for line in lines):
        return False  # a table
    families = [_family(line, joint, spaced) for line in lines]
    heads = [family.head for family in families if family.head]
    if share(_SEVERAL_CELLS.search, heads) > 0.1 or share(lambda head: " " in head, heads) > 0.5:
        return False
    forms = [form for family in families for form in family.forms]
    if share(lambda form: " " in form, forms) > 0.2:
        return False
    if any(map(_COUNTED_HEAD.match, lines)):
        return True
    # Forms tend to begin as their head word does, unlike definitions and translations.
    by_stem, by_initial = _kinships(families, _share_stem), _kinships(families, _share_initial)
    kinships = by_initial if joint is _JOINT and share(any, by_stem) >= 0.25 else by_stem
    if share(any, kinships) < 0.6:
        return False
    if joint is _JOINT and not spaced:
        return True
    # These signs also stand before a note, so they take several forms a line, mostly akin.
    return len(forms) >= 1.5 * len(kinships) and sum(map(sum, kinships)) >= 0.6 * len(forms)


def _kinships(families: list[_Family], akin: Callable[[str, str], bool]) -> list[list[bool]]:
    """For each line with forms, which of them are akin to the last head word."""
    head, kinships = "", []
    for family in families:
        head = family.head.lower() or head
        if forms := [form.lower() for form in family.forms]:
            kinships.append([head not in ("", form) and akin(head, form) for form in forms])
    return kinships


def _share_stem(head: str, form: str) -> bool:
    return form.startswith(head[: max(2, len(head) // 2)])


def _share_initial(head: str, form: str) -> bool:
    """As irregular forms mostly do: goose and geese, sing and sang."""
    return form[0] == head[0]


def _has_words(line: str) -> bool:
    text = line.strip(PADDING)
    return is_entry(text) and text[0] != ";" and not _RULE.fullmatch(text)


def _family(line: str, joint: re.Pattern[str], spaced: bool) -> _Family:
    text = _ASIDE.sub("", line)
    head, *rest = joint.split(text, maxsplit=1)
    if not rest and line[0].isspace():
        head, rest = "", [text]
    head = head.strip(PADDING)
    word, weight = counted.groups() if (counted := _COUNTED.fullmatch(head)) else (head, "")
    cells = _BETWEEN_FORMS.split("".join(rest))
    parts = (part for cell in cells for part in _VARIANT.split(cell.strip()))
    forms = [
        form.strip(PADDING + _AROUND)
        for part in parts
        for form in (part.split() if spaced else [part])
    ]
    return _Family(word.strip(PADDING + _AROUND), weight, list(filter(None, forms)))
