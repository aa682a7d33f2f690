"""Tile sets: a game's alphabet, with counts, values and spelling rules."""

from __future__ import annotations

import os

from dawg_solver._core.base.codec import Codec
from dawg_solver.errors import RackError, TileSetError
from dawg_solver.tiles.checks import (
    check_alphabet,
    check_folds,
    checked_name,
    checked_number,
    checked_row,
    checked_rules,
    short,
)
from dawg_solver.tiles.spelling import Spelling, impossible_runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    import random
    from collections.abc import Iterable, Mapping
    from typing import Any, TypeAlias

    from dawg_solver.tiles.aliases import Rack, TileOrder

__all__ = ["TileSet"]

BLANK = "?"
WIDENED = "+"  # ends the name of a set to which a word list has added letters
_ReadOnly = type(type.__dict__)  # types.MappingProxyType, without importing anything
_bundled: dict[str, TileSet] = {}


class TileSet:
    """An immutable set of tiles. `tiles` gives (tile, count, value) in alphabet order."""

    __slots__ = (
        "__weakref__",
        "_bag",
        "_blanks",
        "_name",
        "_spelling",
        "_vowels",
        "codec",
        "rows",
        "runs",
    )

    def __init__(
        self,
        tiles: Iterable[tuple[str, int, int]],
        *,
        name: str = "custom",
        blanks: int = 0,
        vowels: Iterable[str] = (),
        upper: Mapping[str, str] | None = None,
        fold: Mapping[str, str] | None = None,
        strip_accents: bool = False,
    ) -> None:
        upper, fold = checked_rules("upper", upper or {}), checked_rules("fold", fold or {})
        check_folds(fold)
        cased = Spelling((), upper, {}, strip_accents=False).normalize
        self._name = checked_name(name)
        self._blanks = checked_number("the number of blanks", blanks)
        self.rows = tuple(checked_row(row, cased) for row in tiles)
        alphabet = tuple(tile for tile, _, _ in self.rows)
        self._spelling = Spelling(alphabet, upper, fold, bool(strip_accents))
        check_alphabet(alphabet, self._spelling)
        self.codec = Codec(alphabet, self._spelling.normalize, name)
        self.runs = impossible_runs(alphabet)
        self._bag: tuple[str, ...] | None = None
        named = {cased(short(vowel)) for vowel in vowels}
        self._vowels = tuple(tile for tile in alphabet if tile in named)
        if strays := named.difference(alphabet):
            raise TileSetError(f"the vowel {min(strays)!r} is not among the tiles")

    @classmethod
    def load(cls, source: Tiles = "english") -> TileSet:
        """A bundled tile set by name, or the one in a TOML file."""
        if isinstance(source, TileSet):
            return source
        if source in _bundled:
            return _bundled[source]
        from dawg_solver.formats import tile_file, toml_file

        tiles = tile_file.read(source, TileSet)
        if isinstance(source, str) and source in toml_file.bundled_names("tiles"):
            _bundled[source] = tiles
        return tiles

    @property
    def name(self) -> str:
        return self._name

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The tiles in order, without the blank."""
        return self.codec.alphabet

    @property
    def vowels(self) -> tuple[str, ...]:
        """The vowels that the set names, and those among the letters that a word list added."""
        if not (added := self.added_letters()):
            return self._vowels
        from dawg_solver.tiles.vowels import is_vowel

        vowels = {*self._vowels, *filter(is_vowel, added)}
        return tuple(tile for tile in self.alphabet if tile in vowels)

    def added_letters(self) -> list[str]:
        """The tiles that came from a word list, and of which the set therefore knows nothing."""
        rows = self.rows if self._name.endswith(WIDENED) else ()
        return [tile for tile, count, value in rows if count == value == 0]

    @property
    def blanks(self) -> int:
        """How many blanks the bag holds."""
        return self._blanks

    @property
    def counts(self) -> Mapping[str, int]:
        """How many of each tile the bag holds."""
        return _ReadOnly({tile: count for tile, count, _ in self.rows})

    @property
    def values(self) -> Mapping[str, int]:
        """What each tile scores."""
        return _ReadOnly({tile: value for tile, _, value in self.rows})

    @property
    def bag(self) -> tuple[str, ...]:
        """Every tile of a full bag, in order, then a "?" for each blank."""
        if self._bag is None:
            tiles = [tile for tile, count, _ in self.rows for _ in range(count)]
            self._bag = (*tiles, *BLANK * self._blanks)
        return self._bag

    def normalize(self, text: str) -> str:
        """The text as these tiles would write it: upper case, NFC, spelling rules applied."""
        if not isinstance(text, str):
            raise TypeError(f"expected text, not {type(text).__name__}")
        return self._spelling.normalize(text)

    def lower(self, tile: str) -> str:
        """A tile in lower case, by this set's rules. That is how a played blank is written."""
        return "".join(map(self._spelling.lower, "".join(tile)))

    def split(self, rack: Rack) -> tuple[str, ...]:
        """The tiles of a word or a rack, longest first, with "?" for a blank."""
        alphabet = self.codec.alphabet
        return tuple([alphabet[n - 1] if n else BLANK for n in self.codec.rack_numbers(rack)])

    def join(self, tiles: Rack) -> str:
        """Text that splits back into these tiles. It has spaces only where they are needed."""
        tiles = self.split(tiles)
        text = "".join(tiles)
        if not self.runs:
            return text
        text = ""
        for start in reversed(range(len(tiles))):
            text = tiles[start] + ("" if self._reads_as(tiles[start:], text) else " ") + text
        return text

    def _reads_as(self, tiles: tuple[str, ...], rest: str) -> bool:
        """Whether the first tile, set right against the text of the rest, still splits off."""
        try:
            return self.split(tiles[0] + rest) == tiles
        except RackError:
            return False

    def score(self, word: Rack) -> int:
        """The face value of a word or a rack. A blank scores 0."""
        return sum(self.rows[n - 1][2] for n in self.codec.rack_numbers(word) if n)

    def combinations(self, word: str, *, blanks: int = 2) -> int:
        """How many draws from the full bag spell the word, using at most this many blanks."""
        from dawg_solver.tiles.probability import Draws

        return Draws(self, blanks).spelling(bytes(sorted(self.codec.word_numbers(word))))

    def alphagram(self, word: Rack) -> str:
        """The tiles of a word or a rack in alphabet order, blanks last."""
        numbers = self.codec.numbers
        return self.join(sorted(self.split(word), key=lambda t: numbers.get(t, len(numbers) + 1)))

    def sort_words(
        self, words: Iterable[str], *, by: TileOrder = "alpha", blanks: int = 2
    ) -> list[str]:
        """A new list in alphabet order, or by length, score or probability, greatest first."""
        from dawg_solver.tiles.ordering import sort_words

        return sort_words(self, words, by, blanks)

    def draw(self, count: int = 7, *, seed: int | random.Random | None = None) -> tuple[str, ...]:
        """Tiles drawn from a full bag. Pass one `random.Random` for a repeatable series."""
        import random

        if not hasattr(count, "__index__"):
            raise TypeError(f"the count of tiles is a whole number, not {type(count).__name__}")
        if not 0 <= count <= len(self.bag):
            asked = count if count.__index__().bit_length() < 64 else "so many"
            raise RackError(
                f"cannot draw {asked} tiles from the {self._name} bag of {len(self.bag)}"
            )
        source = seed if isinstance(seed, random.Random) else random.Random(seed)
        return tuple(source.sample(self.bag, count))

    def options(self) -> dict[str, Any]:
        """The keyword arguments that, with `rows`, make this tile set again."""
        return {
            "name": self._name,
            "blanks": self._blanks,
            "vowels": self._vowels,
            "upper": self._spelling.upper,
            "fold": self._spelling.fold,
            "strip_accents": self._spelling.strip_accents,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.rows, self.options())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TileSet):
            return NotImplemented
        return self.rows == other.rows and self.options() == other.options()

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        return f"<TileSet {self._name!r}: {len(self.rows)} letters, {len(self.bag)} tiles>"


Tiles: TypeAlias = TileSet | str | os.PathLike[str]


def _restore(rows: Iterable[tuple[str, int, int]], options: dict[str, Any]) -> TileSet:
    return TileSet(rows, **options)
