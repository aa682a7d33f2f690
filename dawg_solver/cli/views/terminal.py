"""The console, a rack and a verdict on a terminal. Imported only then, as rich is slow to load."""

from collections.abc import Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from dawg_solver.tiles import TileSet

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TILE = "bold black on wheat1"


@cache
def console() -> Console:
    """Standard output. Users' text stays text: no markup, emoji or highlighting."""
    return Console(markup=False, emoji=False, highlight=False)


def rack_text(tiles: TileSet, rack: str | Sequence[str]) -> Text:
    """A rack as a row of tiles, each with its value."""
    return _row_of(tiles, tiles.split(rack))


def show_rack(tiles: TileSet, pieces: Sequence[str]) -> None:
    """Print a rack that has been split, and may hold classes."""
    console().print(_row_of(tiles, pieces))


def _row_of(tiles: TileSet, pieces: Sequence[str]) -> Text:
    values = {tile: str(value).translate(_SUBSCRIPTS) for tile, value in tiles.values.items()}
    values["?"] = "₀"
    return Text(" ").join(Text(f" {piece}{values.get(piece, '')} ", _TILE) for piece in pieces)


def show_verdict(word: str, valid: bool, note: str, guesses: Sequence[str] = ()) -> None:
    """A word, whether it is valid, and then its note, or the words that may have been meant."""
    line = Text.assemble(word, "  ", ("valid", "green") if valid else ("invalid", "red"))
    if note:
        line.append(f"  {note}", "italic")
    if guesses:
        listed = " or ".join(filter(None, [", ".join(guesses[:-1]), guesses[-1]]))
        line.append(f"  did you mean {listed}?")
    console().print(line)
