"""Tile sets: a game's alphabet, with counts, values and spelling rules."""

from __future__ import annotations

import os

from dawg_solver._core.base.codec import Codec, quoted
from dawg_solver.errors import RackError, TileSetError
from dawg_solver.tiles.spelling import Spelling, impossible_runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    import random
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, TypeAlias

    from dawg_solver._core.search.searcher import Bag
    from dawg_solver.type_aliases import Rack, TileOrder

__all__ = ["TileSet"]

BLANK = "?"
WIDENED = "+"  # ends the name of a set to which a word list has added letters
MAX_TILES = 255
MAX_CHARACTERS = 4  # in a tile
_MAX_NUMBER = 999  # for a count or a value
_KEYS = {  # of a file
    "name": str,
    "tiles": list,
    "blanks": int,
    "vowels": list,
    "strip_accents": bool,
    "upper": dict,
    "fold": dict,
}
_ReadOnly = type(type.__dict__)  # types.MappingProxyType, without importing anything
_bundled: dict[str, TileSet] = {}


class TileSet:
    """An immutable set of tiles. `tiles` gives (tile, count, value) in alphabet order."""

    __slots__ = (
        "__weakref__",
        "_bag",
        "_blanks",
        "_drawn",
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
        upper, fold = _checked_rules("upper", upper or {}), _checked_rules("fold", fold or {})
        _check_folds(fold)
        cased = Spelling((), upper, {}, strip_accents=False).normalize
        self._name = _checked_name(name)
        self._blanks = _checked_number("the number of blanks", blanks)
        self.rows = tuple(_checked_row(row, cased) for row in tiles)
        alphabet = tuple(tile for tile, _, _ in self.rows)
        self._spelling = Spelling(alphabet, upper, fold, bool(strip_accents))
        _check_alphabet(alphabet, self._spelling)
        self.codec = Codec(alphabet, self._spelling.normalize, name)
        self.runs = impossible_runs(alphabet)
        self._bag: tuple[str, ...] | None = None
        named = {cased(_short(vowel)) for vowel in vowels}
        self._drawn: Bag | None = None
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
        from dawg_solver.files import toml_file

        table = toml_file.read(
            source, folder="tiles", what="tile set", keys=_KEYS, error=TileSetError
        )
        try:
            tiles = _from_table(table)
        except TileSetError as error:
            raise TileSetError(f"{os.fsdecode(source)}: {error}") from None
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
        return self.codec.join(self.codec.rack_numbers(tiles))

    def score(self, word: Rack) -> int:
        """The face value of a word or a rack. A blank scores 0."""
        return sum(self.rows[n - 1][2] for n in self.codec.rack_numbers(word) if n)

    def combinations(self, word: str, *, blanks: int = 2) -> int:
        """How many draws from the full bag spell the word, using at most this many blanks."""
        return self._odds().combinations(word, blanks)

    def alphagram(self, word: Rack) -> str:
        """The tiles of a word or a rack in alphabet order, blanks last."""
        return self.codec.join(bytes(sorted(self.codec.rack_numbers(word), key=lambda n: n or 256)))

    def sort_words(
        self, words: Iterable[str], *, by: TileOrder = "alpha", blanks: int = 2
    ) -> list[str]:
        """A new list in alphabet order, or by length, score or probability, greatest first."""
        return self._odds().sort(words, by, blanks)

    def _odds(self) -> Bag:
        from dawg_solver._core.search.searcher import Bag

        self._drawn = self._drawn or Bag(self.codec, self.rows, self._blanks)
        return self._drawn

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


def _from_table(table: dict[str, Any]) -> TileSet:
    if "tiles" not in table:
        raise TileSetError('it needs a list like tiles = [["A", 9, 1], ["B", 2, 3]]')
    for row in table["tiles"]:
        if not isinstance(row, list) or len(row) != 3:
            raise TileSetError(f'{row!r:.60} must be a tile, count and value, like ["A", 9, 1]')
    return TileSet(**table)


def _checked_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a tile set's name is text, not {type(name).__name__}")
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise TileSetError(f"the name {quoted(name)} must be 1 to 100 printable characters")
    return name


def _checked_number(what: str, number: object) -> int:
    if not isinstance(number, int) or isinstance(number, bool) or not 0 <= number <= _MAX_NUMBER:
        raise TileSetError(
            f"{what} must be a whole number from 0 to {_MAX_NUMBER}, not {_brief(number)}"
        )
    return number


def _short(tile: str) -> str:
    """Refuse long text before normalizing it, which can take quadratic time."""
    if not isinstance(tile, str) or len(tile) > 4 * MAX_CHARACTERS:
        raise TileSetError(
            f"a tile is text of 1 to {MAX_CHARACTERS} characters, not {_brief(tile)}"
        )
    return tile


def _checked_row(row: tuple[str, int, int], cased: Callable[[str], str]) -> tuple[str, int, int]:
    if isinstance(row, str):
        raise TypeError('expected rows like ("A", 9, 1); for a name or a file use TileSet.load')
    if len(row) != 3:
        raise TileSetError(f'{_brief(row)} must be a tile, count and value, like ("A", 9, 1)')
    written, count, value = row
    tile = cased(_short(written))
    if "ß" in written and cased("ß") == "SS":
        raise TileSetError(
            'ß is SS in upper case; for a tile of its own add the upper rule "ß" = "ẞ"'
        )
    if not (tile.isalpha() and len(tile) <= MAX_CHARACTERS):
        _check_text(f"the tile {tile!r}", tile)
    count = _checked_number(f"the count of {tile}", count)
    return tile, count, _checked_number(f"the value of {tile}", value)


def _check_text(what: str, text: str) -> None:
    """Digits, spaces and ASCII punctuation have meanings in racks, patterns and boards."""
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise TileSetError(f"{what} must have 1 to {MAX_CHARACTERS} characters")
    for c in text:
        reserved = c <= "\xa0" and not c.isalpha() and c != "'"
        if reserved or c.isspace() or c.isdecimal() or "\ud800" <= c <= "\udfff":
            raise TileSetError(f"{what} may not hold {c!r}; use letters, marks or an apostrophe")


def _checked_rules(table: str, rules: Mapping[str, str]) -> Mapping[str, str]:
    if not hasattr(rules, "items"):
        raise TypeError(f"{table} maps characters to text; it is not {type(rules).__name__}")
    for old, new in rules.items():
        if not isinstance(old, str):
            raise TypeError(f"{table} maps characters to text; {_brief(old)} is not a character")
        if len(old) != 1 or not isinstance(new, str):
            raise TileSetError(f"the {table} rule for {quoted(old)} must map one character to text")
        _check_text(f"the {table} rule for {old!r}", old)
        _check_text(f"the result of the {table} rule for {old!r}", new)
    return rules


def _check_folds(fold: Mapping[str, str]) -> None:
    """A rule in lower case would never apply, or would give text that no tile matches."""
    for old, new in fold.items():
        if (old + new).upper() != old + new:
            raise TileSetError(
                f"the fold rule {old!r} = {new!r} comes after upper-casing; "
                "write it in upper case, or make it an upper rule"
            )


def _check_alphabet(alphabet: tuple[str, ...], spelling: Spelling) -> None:
    if not 0 < len(alphabet) <= MAX_TILES:
        raise TileSetError(f"a tile set has 1 to {MAX_TILES} tiles, not {len(alphabet)}")
    for place, tile in enumerate(alphabet):
        if alphabet.index(tile) != place:
            raise TileSetError(f"the tile {tile!r} is listed twice")
        if spelling.normalize(tile) != tile:
            raise TileSetError(
                f"the spelling rules turn the tile {tile!r} into {spelling.normalize(tile)!r}; "
                "remove the rule or the tile"
            )


def _brief(value: object) -> str:
    try:
        return f"{value!r:.60}"
    except ValueError:  # Python does not print numbers of thousands of digits
        return "a value with too many digits"
