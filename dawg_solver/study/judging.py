"""The ruling on a challenge."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from dawg_solver.errors import WordError
from dawg_solver.lexicon import BUNDLED, Lexicon, load
from dawg_solver.study.questions import split_words


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """One verdict for a whole play. Nothing in it tells which word failed."""

    valid: bool
    lexicon: str | None  # its name
    bundled: bool  # whether the words are those of a bundled list, and so of no tournament's

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return {"valid": self.valid, "lexicon": self.lexicon, "bundled": self.bundled}


def judge(words: str | Iterable[str], lexicon: Lexicon) -> Ruling:
    """Rule on the words of one play, which spaces or commas may part. All must be words."""
    if not (challenged := split_words(words)):
        raise WordError("name the words that are challenged", reason="empty")
    valid = all(word in lexicon for word in challenged)
    return Ruling(valid=valid, lexicon=lexicon.name, bundled=lexicon in _bundled())


@cache
def _bundled() -> list[Lexicon]:
    return [load(name, index="never") for name in BUNDLED]
