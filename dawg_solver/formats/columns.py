"""Gathers notes, weights and spellings by word, and packs them by rank once the words are known."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from dawg_solver._core.base.codec import quoted
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats.contents import NOTES, SPELLINGS, WEIGHTS

_Value = TypeVar("_Value")
_Claim = tuple[int, float]  # the number of a list, and a weight that it gave: the greatest holds
_NO_CLAIM = (0, -math.inf)
_DEFAULT = -1  # the number of a list before all others


class ColumnBuilder:
    """Within a list a word weighs as much as its heaviest entry. Across lists the later wins."""

    def __init__(self) -> None:
        self._list = 0
        self._notes: dict[str, str] = {}
        self._more_notes: dict[str, dict[str, None]] = {}  # of words that came with several
        self._weights: dict[str, _Claim] = {}
        self._spellings: dict[str, dict[str, _Claim]] = {}

    def next_list(self) -> None:
        self._list += 1

    def add(
        self, word: str, note: str | None, weight: float | None, spellings: Sequence[str]
    ) -> None:
        """Take what one entry says of a word, which is in normal form."""
        claim = _NO_CLAIM
        if weight is not None:
            claim = self._list, checked_weight(weight, word)
            _press(self._weights, word, claim)
        if (note := _checked_note(note, word)) and self._notes.setdefault(word, note) != note:
            self._more_notes.setdefault(word, {})[note] = None
        for spelling in spellings:
            _press(self._spellings.setdefault(word, {}), " ".join(spelling.split()), claim)

    def add_default(self, word: str, note: str | None, weight: float | None) -> None:
        """Like `add`, for what holds only if no entry has said otherwise."""
        if weight is not None:
            _press(self._weights, word, (_DEFAULT, checked_weight(weight, word)))
        if note := _checked_note(note, word):
            self._notes.setdefault(word, note)

    def sections(self, words: Callable[[], Iterable[str]]) -> dict[bytes, bytes]:
        """The sections of the columns that hold anything. `words` gives the words by rank."""
        sections = {}
        if self._notes:
            sections[NOTES] = _pack_texts(map(self._note, words()))
        if self._weights:
            sections[WEIGHTS] = _pack_weights(list(map(self._weights.get, words())))
        if self._spellings:
            sections[SPELLINGS] = _pack_texts(map(self._spelled, words()))
        return {tag: packed for tag, packed in sections.items() if packed.strip(b"\0")}

    def _note(self, word: str) -> str:
        return " / ".join([self._notes.get(word, ""), *self._more_notes.get(word, ())])

    def _spelled(self, word: str) -> str:
        """The word's spellings, heaviest first, and otherwise in the order in which they came."""
        claims = self._spellings.get(word, {})
        if len(claims) < 2:
            return "".join(claims)
        return "\t".join(sorted(claims, key=lambda spelling: -claims[spelling][1]))


def checked_weight(weight: float, word: str) -> float:
    """A weight as a finite float, or as an int if it is a whole number, which a float may round."""
    if isinstance(weight, bool | str | bytes) or not hasattr(type(weight), "__float__"):
        raise TypeError(f"the weight of {quoted(word)} must be a number, not {weight!r:.40}")
    try:
        number = float(weight)
    except (OverflowError, ValueError):
        number = math.inf
    if not math.isfinite(number):
        raise DawgSolverError(f"the weight of {quoted(word)} must be a finite number, not {number}")
    return int(weight) if number.is_integer() else number


def checked_mapping(name: str, mapping: Mapping[str, _Value] | None) -> Mapping[str, _Value]:
    if mapping is None:
        return {}
    if not hasattr(mapping, "keys"):
        raise TypeError(f"{name} must be a mapping by entry, not {type(mapping).__name__}")
    return mapping if isinstance(mapping, Mapping) else dict(mapping)


def _checked_note(note: str | None, word: str) -> str | None:
    if not isinstance(note, str | None):
        raise TypeError(f"the note of {quoted(word)} must be text, not {type(note).__name__}")
    return note


def _press(claims: dict[str, _Claim], key: str, claim: _Claim) -> None:
    """Let a claim stand if it beats the one that stood."""
    if claims.setdefault(key, claim) < claim:
        claims[key] = claim


def _pack_texts(texts: Iterable[str]) -> bytes:
    return b"".join([text.replace("\0", " ").encode(errors="replace") + b"\0" for text in texts])


def _pack_weights(claims: list[_Claim | None]) -> bytes:
    from dawg_solver._core.search.weights import pack_weights

    ascending = sorted({claim[1] for claim in claims if claim})
    levels = {weight: level for level, weight in enumerate(ascending, 1)}
    values = _distinct_floats(ascending)
    return pack_weights(values, [levels[c[1]] if c else 0 for c in claims]) if values else b""


def _distinct_floats(ascending: list[float]) -> list[float]:
    """Whole numbers past 2**53 may round to one float. Such ties are parted, towards zero."""
    values = list(map(float, ascending))
    for at in range(1, len(values)):
        if values[at] <= values[at - 1] < 0:
            values[at] = math.nextafter(values[at - 1], 0)
    for at in reversed(range(1, len(values))):
        if values[at] <= values[at - 1]:
            values[at - 1] = math.nextafter(values[at], 0)
    return values
