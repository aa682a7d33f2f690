"""A Hunspell dictionary: stems with flags, which the .aff file beside it turns into words."""

import re
from collections.abc import Iterator

from dawg_solver.errors import WordListError
from dawg_solver.formats.hunspell import affix_file_of
from dawg_solver.formats.text import DAMAGED
from dawg_solver.formats.wordlist.cells import share
from dawg_solver.formats.wordlist.file import Entry, Forms, Item, ListFile

_STEM = re.compile(r"[^\s/]+/[^\s/]+(?:\s+(?!\s|->).*)?")
_COUNTED = re.compile(r"[^/]+/\d+(?:$|\s|->)")  # in a frequency list, the number is no flag
_DIRECTIVE = re.compile(r"(?:SET|TRY|[PS]FX)\s")
_STEMS_A_REPORT = 256


def recognizes(file: ListFile) -> bool:
    if affix_file_of(file.name) or _is_affix_file(file):
        return True
    if file.texts and file.texts[0].isdigit():  # the number of stems
        return share(_STEM.fullmatch, file.texts) > 0.1
    return share(lambda text: _STEM.fullmatch(text) and not _COUNTED.match(text), file.texts) > 0.5


def _is_affix_file(file: ListFile) -> bool:
    return file.name.lower().endswith(".aff") and any(map(_DIRECTIVE.match, file.texts))


def read(file: ListFile) -> Iterator[Item]:
    if _is_affix_file(file):
        raise WordListError(f"{file.name} holds Hunspell's affixes; give the .dic file beside it")
    if (affix_file := affix_file_of(file.name)) is None:
        raise WordListError(
            f"{file.name} is a Hunspell dictionary, which holds stems, not word forms; to expand "
            "it, give it as a file NAME.dic that has its NAME.aff beside it"
        )
    from dawg_solver.formats.hunspell.dictionary import Dictionary

    file.remarks.append(
        "stored the forms that affixes give, and ignored forbidden words and pieces of compounds; "
        "free compounds are left out"
    )
    lines = list(file.numbered(paced=False))
    yield from (Entry(n, line, fault="undecodable") for n, line in lines if DAMAGED in line)
    dictionary = Dictionary(affix_file, [line for line in lines if DAMAGED not in line[1]])
    for count, (number, words) in enumerate(dictionary.forms()):
        yield Forms(number, words)
        if count % _STEMS_A_REPORT == 0:
            file.progress(number / len(lines))
    file.progress(None)
