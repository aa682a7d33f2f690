"""The formats of word lists. Each is a module that can recognize a file and read it."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Protocol, cast

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist.cells import share
from dawg_solver.formats.wordlist.file import Item, ListFile


class Format(Protocol):
    def recognizes(self, file: ListFile) -> bool:
        """Whether the sample shows this format."""

    def read(self, file: ListFile) -> Iterator[Item]:
        """Yield what the whole file holds, in its order. A line that gives nothing is ignored."""


# The module of each. The first that recognizes a file reads it, so the surest signs come first.
FORMATS = {
    "hunspell": "hunspell",
    "scrabble3d": "scrabble3d",
    "combined": "combined",
    "listing": "listing",
    "diff": "changes",
    "source": "source_code",
    "json": "json_lists",
    "zyzzyva": "zyzzyva",
    "hooks": "hooks",
    "lemmas": "lemmas",
    "tagged": "tagged",
    "plain": "plain",
    "table": "table",
}
WITH_COLUMNS = ("json", "plain", "table")  # those that heed --column
_WITH_BARE_WORDS = ("hunspell", "zyzzyva", "plain")  # the others need not look at such a file

_MARKUP = re.compile(r"<(?:\?xml|!doctype|html)", re.IGNORECASE)
_ELEMENT = re.compile(r"<\w.*(?:</\w+|/)>$")


def named(name: str) -> Format:
    """Return a format. Each is imported on first use, so that a plain list pays for few."""
    return cast(Format, import_module(f"{__name__}.{FORMATS[name]}"))


def format_of(file: ListFile) -> str:
    """Return the name of the format that was asked for, or else of the one that the file shows."""
    if file.request.format:
        return file.request.format
    if (file.texts and _MARKUP.match(file.texts[0])) or share(_ELEMENT.match, file.texts) > 0.5:
        raise WordListError(f"{file.name} is HTML or XML; save the words as plain text")
    names: Iterable[str] = _WITH_BARE_WORDS if file.is_bare else FORMATS
    if file.request.column is not None:
        names = ("hunspell", *WITH_COLUMNS)
    return next(name for name in names if named(name).recognizes(file))
