"""The letters that an entry is filed under beyond the tiles' own rules: DONT for "don't"."""

from __future__ import annotations

from unicodedata import category, combining, normalize

from dawg_solver._core.base.codec import Codec
from dawg_solver.tiles.vowels import is_accent, without_accents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from dawg_solver.tiles.tile_set import TileSet

_ALSO_PUNCTUATION = "\t`\N{ACUTE ACCENT}"
_APOSTROPHE = "\N{MODIFIER LETTER APOSTROPHE}"  # a letter in some alphabets
_PLAIN = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "ẞ": "SS"}  # not in NFD
# Variants for which Unicode has no decomposition.
_VARIANTS = str.maketrans(
    dict(zip("ךםןףץ", "כמנפצ", strict=True))  # Hebrew final letters
    | {"\u05f0": "\u05d5\u05d5", "\u05f1": "\u05d5\u05d9", "\u05f2": "\u05d9\u05d9"}  # Yiddish
    | {
        "\N{ARABIC LETTER ALEF WASLA}": "\N{ARABIC LETTER ALEF}",
        "\N{ARABIC LETTER ALEF MAKSURA}": "\N{ARABIC LETTER YEH}",
        "\N{ARABIC LETTER FARSI YEH}": "\N{ARABIC LETTER YEH}",
        "\N{ARABIC LETTER KEHEH}": "\N{ARABIC LETTER KAF}",
        "\N{ARABIC LETTER TEH MARBUTA}": "\N{ARABIC LETTER HEH}",
        "\N{ARABIC LETTER HEH WITH YEH ABOVE}": "\N{ARABIC LETTER HEH}",
    }
    | dict.fromkeys("\u02b9\u02bb\u02bc\u02bd\u02be\u02bf", "")  # typed as apostrophes
    | _PLAIN
)
_WHOLE = "ЙЎ\N{THAI CHARACTER SARA AM}\N{LAO VOWEL SIGN AM}"  # whatever Unicode takes them for
_NUKTA = 7  # the combining class of the dot that Indic writing often leaves out
_MOST_REMEMBERED = 65536  # characters


class _Translation(dict[int, str]):
    """A table for `str.translate` that asks a function about each character once."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        text = self._rule(chr(code))
        if len(self) < _MOST_REMEMBERED:
            self[code] = text
        return text


class Filing:
    """For `spelled` entries drops punctuation and spaces, and files a letter that is no tile under
    its plain form. Without `variants` that is done only for accents, and where it gives tiles.

    `letters_only` drops punctuation and spaces alone, and `strip_accents` the accents of all
    letters that are no tiles.
    """

    def __init__(
        self,
        tiles: TileSet,
        *,
        spelled: bool = True,
        letters_only: bool = False,
        strip_accents: bool = False,
        variants: bool = True,
    ) -> None:
        self._tiles, self._spelled, self._strip_accents = tiles, spelled, strip_accents
        self._drops_punctuation = spelled or letters_only
        self._variants = variants
        self._characters = frozenset("".join(tiles.alphabet))
        self._letters = frozenset(filter(str.isalpha, self._characters))
        held = self._letters.union(tiles.alphabet)  # wherever they stand
        self._inner_signs = self._characters - held
        self._bare = _Translation(lambda c: c if c in self._characters else without_accents(c))
        self._filed = _Translation(lambda c: c if c in held else self._plain(c))

    def codec(self) -> Codec:
        """A codec that reads typed text as entries are filed."""
        return Codec(self._tiles.alphabet, self.letters, self._tiles.name)

    def letters(self, text: str) -> str:
        text = self._tiles.normalize(text)
        if self._letters.issuperset(text):
            return text
        if self._strip_accents:
            text = text.translate(self._bare)
        if self._inner_signs.isdisjoint(text):
            return self._tiles.normalize(text.translate(self._filed))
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
        if character in _ALSO_PUNCTUATION or category(character).startswith(("P", "Z", "Cf")):
            return "" if self._drops_punctuation else character
        if not self._spelled:
            return character
        if character == _APOSTROPHE:
            return ""
        parts = [c for c in normalize("NFD", character) if not is_accent(c)]
        plain = self._tiles.normalize("".join([_PLAIN.get(part, part) for part in parts]))
        if self._characters.issuperset(plain):
            return plain
        return self._ordinary(character) if self._variants else character

    def _ordinary(self, character: str) -> str:
        """The letters of which a letter is a variant, in any script. Optional marks have none."""
        if character in self._letters or character in _WHOLE or category(character)[0] not in "LM":
            return character
        if combining(character) == _NUKTA or not without_accents(character):
            return ""
        parts = character.translate(_VARIANTS)
        if parts == character:
            parts = normalize("NFKC", character)
            parts = normalize("NFD", parts) if parts == character else parts
        if parts == character:
            return character
        kept = "".join([self._tiles.normalize(c) for c in parts if category(c)[0] in "LM"])
        return self._tiles.normalize("".join(map(self._ordinary, kept)))
