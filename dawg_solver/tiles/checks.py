"""What the name, rows and rules of a tile set must be like. Faults raise TileSetError."""

from __future__ import annotations

from dawg_solver._core.base.codec import quoted
from dawg_solver.errors import TileSetError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from dawg_solver.tiles.spelling import Spelling

MAX_TILES = 255
MAX_CHARACTERS = 4  # in a tile
_MAX_NUMBER = 999  # for a count or a value


def checked_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a tile set's name is text, not {type(name).__name__}")
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise TileSetError(f"the name {quoted(name)} must be 1 to 100 printable characters")
    return name


def checked_number(what: str, number: object) -> int:
    if not isinstance(number, int) or isinstance(number, bool) or not 0 <= number <= _MAX_NUMBER:
        raise TileSetError(
            f"{what} must be a whole number from 0 to {_MAX_NUMBER}, not {_brief(number)}"
        )
    return number


def short(tile: str) -> str:
    """Refuse long text before normalizing it, which can take quadratic time."""
    if not isinstance(tile, str) or len(tile) > 4 * MAX_CHARACTERS:
        raise TileSetError(
            f"a tile is text of 1 to {MAX_CHARACTERS} characters, not {_brief(tile)}"
        )
    return tile


def checked_row(row: tuple[str, int, int], cased: Callable[[str], str]) -> tuple[str, int, int]:
    if isinstance(row, str):
        raise TypeError('expected rows like ("A", 9, 1); for a name or a file use TileSet.load')
    if len(row) != 3:
        raise TileSetError(f'{_brief(row)} must be a tile, count and value, like ("A", 9, 1)')
    written, count, value = row
    tile = cased(short(written))
    if "ß" in written and cased("ß") == "SS":
        raise TileSetError(
            'ß is SS in upper case; for a tile of its own add the upper rule "ß" = "ẞ"'
        )
    if not (tile.isalpha() and len(tile) <= MAX_CHARACTERS):
        _check_text(f"the tile {tile!r}", tile)
    count = checked_number(f"the count of {tile}", count)
    return tile, count, checked_number(f"the value of {tile}", value)


def _check_text(what: str, text: str) -> None:
    """Digits, spaces and ASCII punctuation have meanings in racks, patterns and boards."""
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise TileSetError(f"{what} must have 1 to {MAX_CHARACTERS} characters")
    for c in text:
        reserved = c <= "\xa0" and not c.isalpha() and c != "'"
        if reserved or c.isspace() or c.isdecimal() or "\ud800" <= c <= "\udfff":
            raise TileSetError(f"{what} may not hold {c!r}; use letters, marks or an apostrophe")


def checked_rules(table: str, rules: Mapping[str, str]) -> Mapping[str, str]:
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


def check_folds(fold: Mapping[str, str]) -> None:
    """A rule in lower case would never apply, or would give text that no tile matches."""
    for old, new in fold.items():
        if (old + new).upper() != old + new:
            raise TileSetError(
                f"the fold rule {old!r} = {new!r} comes after upper-casing; "
                "write it in upper case, or make it an upper rule"
            )


def check_alphabet(alphabet: tuple[str, ...], spelling: Spelling) -> None:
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
