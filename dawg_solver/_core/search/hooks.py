"""The record of a word's hooks."""

from typing import NamedTuple


class Hooks(NamedTuple):
    """The tiles that go before a word, and those that go after it, in alphabet order."""

    front: tuple[str, ...]
    back: tuple[str, ...]

    def to_dict(self) -> dict[str, list[str]]:
        """The fields as a plain dict, ready for JSON."""
        return {"front": list(self.front), "back": list(self.back)}


Hooks.__module__ = "dawg_solver"  # pickles name a class by this, and the public name will not move
