"""Tile sets worked out from words: the English tiles, and after them every other letter in use."""

from __future__ import annotations

import unicodedata
from functools import cache

from dawg_solver.errors import WordError
from dawg_solver.tiles.checks import MAX_CHARACTERS
from dawg_solver.tiles.tile_set import WIDENED, TileSet
from dawg_solver.tiles.vowels import SEMIVOWELS, is_vowel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from dawg_solver._core.graph.graph import Graph

MAX_WORD = 63
_FIRST_ACCENT, _LAST_ACCENT = "\u0300", "\u036f"  # the marks that belong to no one script


def letters_of(word: str, tiles: TileSet) -> list[str]:
    """The tiles that a word takes once `tiles` has been widened for it.

    A letter and its accents are one tile, even where Unicode has no single character for them, as
    for the capital of a Greek iota with dialytika and tonos. Files of release 1.0 may hold an
    accent as a tile of its own, and in those it stays one.
    """
    letters: list[str] = []
    known = tiles.codec.numbers
    for character in tiles.normalize(word):
        if letters and _is_accent(character) and character not in known:
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def word_length(word: str, tiles: TileSet, *, widen: bool) -> int:
    """How many tiles a word takes. With `widen`, any letter counts as a tile. Raises WordError."""
    try:
        length = len(tiles.codec.word_numbers(word))
    except WordError as error:
        if not widen or error.reason != "no such tile":
            raise
        letters = letters_of(word, tiles)
        text = "".join(letters)
        if not all(unicodedata.category(character)[0] in "LM" for character in text):
            raise
        if (length := len(letters)) > MAX_WORD:
            message = f"{text[:20]!r}... is longer than the limit of {MAX_WORD} tiles"
            raise WordError(message, word, "too long") from None
        stray = _is_accent(text[0]) and text[0] not in tiles.alphabet
        if stray or max(map(len, letters)) > MAX_CHARACTERS:
            message = f"{text[:70]!r} holds an accent that no letter can carry"
            raise WordError(message, word, "not letters") from None
    if not length:
        raise WordError("a word needs at least one letter", word, "empty")
    return length


def widened(tiles: TileSet, letters: Sequence[str]) -> TileSet:
    """The tile set with these letters appended, with count and value 0.

    Only accented forms of its vowels are recorded as vowels, so that the same words make the same
    file in every release. `TileSet.vowels` works out the others.
    """
    options = tiles.options()
    named = options["vowels"]
    accented = [letter for letter in letters if unicodedata.normalize("NFD", letter)[0] in named]
    options |= {"name": tiles.name.rstrip(WIDENED)[:99] + WIDENED, "vowels": (*named, *accented)}
    return TileSet((*tiles.rows, *((letter, 0, 0) for letter in letters)), **options)


def vowels_of(tiles: TileSet, graph: Graph) -> tuple[tuple[str, ...], str]:
    """The vowels of a lexicon's words and "", or else no vowels and why they are not known."""
    numbers = tiles.codec.numbers
    doubts = {bytes([numbers[t]]): t for t in tiles.added_letters() if is_vowel(t) is None}
    if doubts and (used := graph.find_run(doubts)):
        return (), (
            f"the words have letters, such as {doubts[used]!r}, that are not known to be vowels or "
            "consonants without a tile set that names its vowels (--tiles)"
        )
    vowels = tiles.vowels
    return vowels, "" if vowels else f"the {tiles.name} tiles name no vowels"


def without_accents(text: str) -> str:
    """The text with the accents taken off its Latin, Greek and Cyrillic letters, in the same case.

    Letters that are more than a letter and an accent stay: Ø, Ł, ß, Й, and those of other scripts.
    """
    if text.isascii():
        return text
    return "".join(map(_bare, unicodedata.normalize("NFC", text)))


@cache
def _bare(character: str) -> str:
    parts = unicodedata.normalize("NFD", character)
    if character in SEMIVOWELS or not any(map(_is_accent, parts)):
        return character
    if not (character.isalpha() or _is_accent(character)):  # such as ≠
        return character
    return "".join([part for part in parts if not _is_accent(part)])


def _is_accent(character: str) -> bool:
    return _FIRST_ACCENT <= character <= _LAST_ACCENT
