"""A Scrabble3D dictionary: sections as in an INI file, and `WORD=meaning;category` in [Words]."""

import re
from collections.abc import Iterator

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist.file import Entry, ListFile

_SECTION = re.compile(r"\[(\w+)\]")
_CATEGORY = re.compile(r";\d*$")


def recognizes(file: ListFile) -> bool:
    texts = [text.lower() for text in file.texts if text[0] != ";"]
    if "[words]" in texts:
        return bool(_SECTION.fullmatch(texts[0]))
    return texts[:1] == ["[header]"] and "[categories]" in texts  # they may fill the sample


def read(file: ListFile) -> Iterator[Entry]:
    section, locked = "words", False
    stand_ins: dict[int, str] = {}  # single characters for the tiles of several, such as CH
    for number, text in file.entry_lines():
        if text[0] == ";":
            continue
        key, _, value = (part.strip() for part in _CATEGORY.sub("", text).partition("="))
        if heading := _SECTION.fullmatch(text):
            section = heading[1].lower()
        elif section == "header" and key.lower() == "key":
            locked = bool(value)
        elif section == "replace":
            short, long = sorted((key, value), key=lambda part: (len(part), part.isalpha()))
            stand_ins |= {ord(short): long} if len(short) == 1 else {}
        elif section == "words":
            word = key.translate(stand_ins)
            if locked and not (word.isalpha() and word.isupper()):
                raise WordListError(
                    f"{file.name} is a Scrabble3D dictionary whose words are encrypted; "
                    "ask its author for a plain list"
                )
            yield Entry(number, word, value)
