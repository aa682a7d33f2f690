"""The record of a word's hooks."""

from typing import NamedTuple


class Hooks(NamedTuple):
    """The tiles that go before a word, and those that go after it, in alphabet order."""

    front: tuple[str, ...]
    back: tuple[str, ...]
