"""Tile sets worked out from words: the English tiles, and after them every other letter in use."""

from __future__ import annotations

import unicodedata
from collections import Counter

from dawg_solver.errors import LimitError, WordError, WordListError
from dawg_solver.tiles.spelling import DOTLESS
from dawg_solver.tiles.tile_set import MAX_CHARACTERS, MAX_TILES, WIDENED, TileSet
from dawg_solver.tiles.vowels import is_accent, is_vowel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence, Set

    from dawg_solver._core.graph.graph import Graph

MAX_WORD = 63
_TOO_MANY = {  # by the first word of a letter's name in Unicode
    "HANGUL": "Korean syllables are too many to be tiles",
    "CJK": "Chinese characters are too many to be tiles",
}


class TooManyLettersError(LimitError):
    """Words that only a key set can hold."""


def letters_of(word: str, tiles: TileSet) -> list[str]:
    """The tiles that a word takes once `tiles` has been widened for it.

    A letter and its accents are one tile, even where Unicode has no single character for them, as
    for the capital of a Greek iota with dialytika and tonos. Files of release 1.0 may hold an
    accent as a tile of its own, and in those it stays one.
    """
    letters: list[str] = []
    known = tiles.codec.numbers
    for character in tiles.normalize(word):
        if letters and is_accent(character) and character not in known:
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
        stray = is_accent(text[0]) and text[0] not in tiles.alphabet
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
            "consonants without a tile set that names its vowels (`tiles=`)"
        )
    vowels = tiles.vowels
    return vowels, "" if vowels else f"the {tiles.name} tiles name no vowels"


def too_many_letters(tiles: TileSet, surplus: Set[str], at_least: str = "") -> LimitError:
    """The refusal of words that need these letters too, which are past the limit."""
    scripts = Counter(unicodedata.name(letter[0], "?").partition(" ")[0] for letter in surplus)
    cure = _TOO_MANY.get(max(scripts, key=scripts.__getitem__))
    return TooManyLettersError(
        f"the words use {at_least}{len({*surplus, *tiles.alphabet}) - 26} distinct letters besides "
        f"the 26 of English, over the limit of {MAX_TILES} in all; "
        + (cure or "keep to one alphabet, or name a tile set")
        + "; a KeySet (`dawg-solver build --exact`) holds words of any script"
    )


def check_dotless(name: str, dotless: int, entries: int, may_merge: bool = False) -> str:
    """Refuse entries that look Turkish, where the dotless i becomes I as i does, or own up to it.

    A third of Turkish words have the letter. Other lists may have a name or two with it.
    """
    if may_merge or dotless < max(min(2, entries / 5), entries / 50):
        return (
            f"merged {DOTLESS} with i in {dotless:,} of the words "
            '(`tiles="turkish"` keeps them apart)'
        )
    raise WordListError(
        f"{name} looks Turkish, and its {DOTLESS} and i would both become I; choose "
        '`tiles="turkish"`, or for another such language a tile set with "i" = "İ" under [upper]. '
        "With any other tiles, or when accents are stripped, they merge"
    )
