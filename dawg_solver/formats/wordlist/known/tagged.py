r"""A word, one sign, and its tags: `bake\Vti`, as in Moby's parts of speech."""

import re
from collections import Counter
from collections.abc import Iterator

from dawg_solver.formats.wordlist.file import Entry, ListFile

_TAGGED = re.compile(r"[^\t,;|:]+?(::|[\\×÷◊§¦¬•¤†‡¶«»°±^~*#@/_])[^\s\\×]")
_ALSO_IN_WORDS = ("/", "_")  # AC/DC, ice_cream: these are tags only if the same few recur


def recognizes(file: ListFile) -> bool:
    sign = _sign(file)
    tags = [text.partition(sign)[2] for text in file.texts if sign in text]
    if sign in _ALSO_IN_WORDS and (3 * len(set(tags)) > len(tags) or not "".join(tags).isupper()):
        return False
    tags = [tag for tag in tags if sign == "\\" or len(tag.split()) == 1]
    return len(tags) >= max(2, 0.8 * len(file.texts))


def read(file: ListFile) -> Iterator[Entry]:
    sign = _sign(file)
    for number, text in file.entry_lines():
        word, _, tags = text.partition(sign)
        yield Entry(number, word, tags)


def _sign(file: ListFile) -> str:
    signs = Counter(match[1] for match in map(_TAGGED.match, file.texts) if match)
    sign, count = signs.most_common(1)[0] if signs else ("", 0)
    return sign if 2 * count > len(file.texts) else "\\"
