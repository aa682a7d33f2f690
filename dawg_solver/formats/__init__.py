"""The files that the package reads and writes. Private: use `load` and `Lexicon`."""

import os


def has_compiled_suffix(name: str) -> bool:
    """Whether a file is named as a compiled lexicon, and so is never a word list."""
    return name.lower().endswith((".dawg", ".kwg"))


def suffix_of(path: str | os.PathLike[str]) -> str:
    """The end of a file's name from its last dot on, in lower case."""
    _, dot, suffix = os.fsdecode(path).rpartition(".")
    return dot and dot + suffix.lower()


def stem_of(source: object) -> str | None:
    """A file's name without its folder and suffix. A stream has none."""
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(source):
        return None
    return os.path.splitext(os.path.basename(os.fsdecode(source)))[0]
