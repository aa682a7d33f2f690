"""The options that say which entries of a list to take, and how to spell them."""

import unicodedata
from collections.abc import Set
from dataclasses import dataclass

from dawg_solver.formats.text import DAMAGED
from dawg_solver.tiles import TileSet
from dawg_solver.tiles.inference import MAX_WORD, without_accents

_MAX_CHARACTERS = 4096  # no word of MAX_WORD tiles comes near


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Which entries to take, and how."""

    tiles: TileSet | None = None
    min_length: int = 1
    max_length: int = MAX_WORD
    excluded: Set[str] = frozenset()  # normalized
    skip_capitalized: bool = False
    letters_only: bool = False
    strip_accents: bool = False
    min_weight: float | None = None
    strict: bool = False
    keep_notes: bool = False
    keep_weights: bool = False
    keep_spelling: bool = False

    def unwanted(self, word: str, weight: float | None) -> str:
        """Return the reason to skip an entry that shows without spelling it, if any."""
        if not word:
            return "no word"
        if len(word) > _MAX_CHARACTERS:
            return "too long"
        if DAMAGED in word:
            return "undecodable"
        if self.skip_capitalized and word != word.lower():
            return "capitalized"
        if self.min_weight is None:
            return ""
        if weight is None:
            return "no weight"
        return "low weight" if weight < self.min_weight else ""

    def stripped(self, text: str) -> str:
        """With `strip_accents`, take the accents off the letters that are no tiles."""
        if not self.strip_accents or text.isascii():
            return text
        if (tiles := self.tiles) is None:
            return without_accents(text)
        letters, held = tiles.normalize(text), "".join(tiles.alphabet)
        return "".join([c if c in held else without_accents(c) for c in letters])


def without_punctuation(text: str) -> list[str]:
    """Return the spellings to try, first with the dot of L·L. Digits stay: 4TH is not TH."""
    if text.isalpha():
        return [text]
    kept = "".join(char for char in text if char == "·" or not _is_punctuation(char))
    return [kept, kept.replace("·", "")] if "·" in kept else [kept]


def _is_punctuation(char: str) -> bool:
    return char in "`´\t" or unicodedata.category(char).startswith(("P", "Z", "Cf"))
