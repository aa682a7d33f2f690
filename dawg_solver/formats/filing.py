"""The letters that an entry is filed under when its spelling is kept: DONT for "don't"."""

from __future__ import annotations

from dawg_solver._core.base.codec import Codec, quoted
from dawg_solver.errors import WordError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver.tiles import TileSet

MAX_SPELLING = 1000  # characters
_ALSO_PUNCTUATION = "\t`\N{ACUTE ACCENT}\N{MODIFIER LETTER APOSTROPHE}"
_PLAIN = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "ẞ": "SS"}  # not in NFD


class Filing:
    """Drops punctuation and spaces, and the accents of letters that the tiles lack."""

    def __init__(self, tiles: TileSet) -> None:
        self._tiles = tiles
        self._characters = frozenset("".join(tiles.alphabet))
        self._letters = frozenset(filter(str.isalpha, self._characters))

    def codec(self) -> Codec:
        """A codec that reads typed text as entries are filed."""
        return Codec(self._tiles.alphabet, self.letters, self._tiles.name)

    def word(self, entry: str) -> str:
        """Like `letters`, for an entry to be stored. Raises WordError if it cannot be one."""
        if not isinstance(entry, str):
            raise TypeError(f"expected text, not {type(entry).__name__}")
        if len(entry) > MAX_SPELLING:
            message = f"{quoted(entry)} is longer than the limit of {MAX_SPELLING:,} characters"
            raise WordError(message, entry, "too long")
        letters = self.letters(entry)
        if entry and not letters:
            raise WordError(f"{quoted(entry)} has no letters", entry, "not letters")
        return letters

    def letters(self, text: str) -> str:
        text = self._tiles.normalize(text)
        if self._letters.issuperset(text):
            return text
        kept = [c if self._in_tile(text, at) else self._plain(c) for at, c in enumerate(text)]
        return self._tiles.normalize("".join(kept))

    def _in_tile(self, text: str, at: int) -> bool:
        """Whether the character here is a letter of the tiles, or is like the dot inside L·L."""
        character = text[at]
        if character not in self._characters or character in self._letters:
            return character in self._letters
        places = [(tile, tile.find(character)) for tile in self._tiles.alphabet]
        return any(text.startswith(tile, at - place) for tile, place in places if 0 <= place <= at)

    def _plain(self, character: str) -> str:
        """What stands for a character that no tile holds."""
        from unicodedata import category, normalize

        if character in _ALSO_PUNCTUATION or category(character).startswith(("P", "Z", "Cf")):
            return ""
        parts = [c for c in normalize("NFD", character) if not "\u0300" <= c <= "\u036f"]
        plain = self._tiles.normalize("".join([_PLAIN.get(part, part) for part in parts]))
        return plain if self._characters.issuperset(plain) else character
