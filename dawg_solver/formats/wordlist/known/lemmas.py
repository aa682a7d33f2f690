"""Head words with their forms, all of which are words.

The forms follow an arrow (`walk/900 -> walked,walks`) or a part of speech (`walk V: walked |
walks`), or stand indented on the next line.
"""

import re
from collections.abc import Iterator

from dawg_solver.formats.wordlist.cells import PADDING, is_entry, is_number, share
from dawg_solver.formats.wordlist.file import Entry, ListFile

_JOINT = re.compile(r"->|=>|→|(?<= )[A-Z]\??:")
_ASIDE = re.compile(r"(?:-> ?)?\[[^\[\]]*\]|\{[^{}]*\}")  # cross-references and explanations
_BETWEEN_FORMS = re.compile(r"[,;|/\t]|\s\s")
_RULE = re.compile(r"-{3,}[\d\s]*-{3,}")  # between bands of frequency
_AROUND = " ()@~+-"
_VARIANT = re.compile(r" \(| [\d.]+$")


def recognizes(file: ListFile) -> bool:
    """Forms tend to begin as their head word does, unlike definitions and translations."""
    families: list[tuple[str, list[str]]] = []
    head = ""
    lines = [line for _, line in file.sample if _has_words(line)]
    for line in lines:
        word, _, forms = _parts(line)
        head = word or head
        if forms and (_JOINT.search(line) or not word):
            families.append((head.lower(), [form.lower() for form in forms]))
    akin = share(lambda family: any(_akin(family[0], form) for form in family[1]), families)
    single = share(lambda family: " " not in "".join(family[1]), families)
    return len(families) >= len(lines) / 20 and akin >= 0.6 and single >= 0.8


def read(file: ListFile) -> Iterator[Entry]:
    for number, line in file.numbered():
        if _has_words(line):
            head, count, forms = _parts(line)
            if head:
                yield Entry(number, head, weight=count)
            for form in forms:
                yield Entry(number, form, fault="doubtful" if form.endswith("?") else "")


def _akin(head: str, form: str) -> bool:
    return bool(head) and form != head and form.startswith(head[: max(2, len(head) // 2)])


def _has_words(line: str) -> bool:
    text = line.strip(PADDING)
    return is_entry(text) and text[0] != ";" and not _RULE.fullmatch(text)


def _parts(line: str) -> tuple[str, str, list[str]]:
    """Return a line's head word and its count, if it has them, and the forms."""
    text = _ASIDE.sub("", line)
    head, *rest = _JOINT.split(text, maxsplit=1)
    if not rest and line[0].isspace():
        head, rest = "", [text]
    word, _, count = head.strip(PADDING).rpartition("/")
    word, count = (word, count) if word and is_number(count) else (head, "")
    cells = _BETWEEN_FORMS.split("".join(rest))
    forms = [
        form.strip(PADDING + _AROUND) for cell in cells for form in _VARIANT.split(cell.strip())
    ]
    return word.strip(PADDING + _AROUND), count, list(filter(None, forms))
