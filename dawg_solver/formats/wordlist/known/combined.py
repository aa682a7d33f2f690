"""The source of an Android keyboard's dictionary: ` word=otter,f=200`, with its bigrams below."""

import re
from collections.abc import Iterator

from dawg_solver.formats.wordlist.account import UNLIKE
from dawg_solver.formats.wordlist.cells import share
from dawg_solver.formats.wordlist.file import Entry, ListFile

_LINE = re.compile(r"(word|bigram|shortcut|ngram|prev_word\[\d+\]|(?:\w+=.*,)?dictionary)=")
_NEXT_FIELD = re.compile(r",\s*(?=\w+=)")


def recognizes(file: ListFile) -> bool:
    has_words = any(text.startswith("word=") for text in file.texts)
    return has_words and share(_LINE.match, file.texts) >= 0.9


def read(file: ListFile) -> Iterator[Entry]:
    misspellings = 0
    for number, text in file.entry_lines():
        if not (kind := _LINE.match(text)):
            yield Entry(number, text, fault=UNLIKE)
        elif kind[1] == "word":
            fields = dict(field.partition("=")[::2] for field in _NEXT_FIELD.split(text))
            if fields.get("not_a_word") == "true" or "nonword" in fields.get("flags", ""):
                misspellings += 1
            else:
                yield Entry(number, fields["word"], weight=fields.get("f", ""))
    if misspellings:
        file.remarks.append(f"left out {misspellings:,} marked as not a word")
