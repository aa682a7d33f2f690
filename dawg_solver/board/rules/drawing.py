"""Draws a board as SVG, for a file, a notebook or the page of a game.

Colours are attributes, so that a picture stands alone. Each shape also has a class, so that a
page's style sheet can overrule them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from dawg_solver.board.rules.layout import Layout, Premium
from dawg_solver.board.rules.move import Move, PlacedTile
from dawg_solver.board.rules.squares import COLUMNS, square_name
from dawg_solver.tiles import TileSet

SIDE = 40  # of a square
_MARGIN = 24  # for the names of rows and columns
_EDGE = 6
_INK, _FAINT_INK, _PAPER = "#22262b", "#4d555e", "#f7f5f0"
_TILE, _NEW_TILE = "#f0d9a8", "#ffe45e"
_SQUARES = {
    "plain": "#e6e3da",
    "l2": "#c9e3f2",
    "l3": "#93c3e8",
    "l4": "#b9b1e6",
    "w2": "#f6cfcb",
    "w3": "#f0a29a",
    "w4": "#e5a0cb",
}


class Drawing:
    """The parts of a picture, and the whole."""

    def __init__(self, layout: Layout, tiles: TileSet) -> None:
        self._layout, self._tiles = layout, tiles
        self.width = _MARGIN + layout.columns * SIDE + _EDGE
        self.height = _MARGIN + layout.rows * SIDE + _EDGE

    def picture(
        self, placed: Iterable[PlacedTile], move: Move | None = None, rack: Sequence[str] = ()
    ) -> str:
        """An SVG document of these tiles, with a move picked out and a rack below."""
        width = max(self.width, _MARGIN + len(rack) * SIDE + _EDGE)
        height = self.height + bool(rack) * (SIDE + 2 * _EDGE)
        title = f"{move} for {move.score}" if move else "A board"
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img"><title>{_text(title)}</title>',
            f'<rect width="{width}" height="{height}" rx="8" fill="{_PAPER}"/>',
            self.frame(),
            self.tiles(placed),
            self.tiles(move.placed, new=True) if move else "",
            self._rack(rack, width),
        ]
        return "\n".join([*filter(None, parts), "</svg>\n"])

    def frame(self) -> str:
        """The empty board."""
        rows, columns = range(self._layout.rows), range(self._layout.columns)
        middle = SIDE // 2
        names = [_label(_corner(at) + middle, _MARGIN - 7, COLUMNS[at]) for at in columns]
        names += [_label(_MARGIN // 2, _corner(at) + middle + 5, str(at + 1)) for at in rows]
        squares = [self._square(row, column) for row in rows for column in columns]
        return _group("frame", names + squares)

    def tiles(self, placed: Iterable[PlacedTile], *, new: bool = False) -> str:
        """Tiles on their squares. New ones have a heavy outline as well as another colour."""
        shapes = []
        for tile in placed:
            row, column = self._layout.locate(tile.square)
            shapes.append(self._tile(_corner(column), _corner(row), tile.tile, tile.blank, new))
        return _group("tiles new" if new else "tiles", shapes)

    def _rack(self, rack: Sequence[str], width: int) -> str:
        left, top = (width + _MARGIN - len(rack) * SIDE) // 2, self.height + _EDGE
        shapes = [
            self._tile(left + at * SIDE, top, tile, tile == "?", False)
            for at, tile in enumerate(rack)
        ]
        return _group("tiles", shapes)

    def _square(self, row: int, column: int) -> str:
        name = square_name(row, column)
        premium, x, y = self._layout.premium(name), _corner(column), _corner(row)
        kind = _kind(premium)
        square = _box(x, y, f'class="{kind}" fill="{_SQUARES[kind]}"')
        if name == self._layout.start:
            return square + _label(x + SIDE // 2, y + 28, "★", size=22)
        return square + ("" if kind == "plain" else _label(x + SIDE // 2, y + 25, str(premium)))

    def _tile(self, x: int, y: int, tile: str, blank: bool, new: bool) -> str:
        """A blank is ringed and in lower case. Any other tile shows its value."""
        colour, line = (_NEW_TILE, 3) if new else (_TILE, 0.5)
        shape = _box(x, y, f'fill="{colour}" stroke="{_INK}" stroke-width="{line}"')
        middle, size = x + SIDE // 2, min(25, 38 // len(tile))
        if blank:
            tile, size = self._tiles.lower(tile), min(size, 22)
            shape += f'<circle cx="{middle}" cy="{y + 20}" r="15" fill="none" stroke="{_INK}"/>'
        else:
            shape += (
                f'<text x="{x + 36}" y="{y + 36}" font-size="10" text-anchor="end">'
                f"{self._tiles.values[tile]}</text>"
            )
        return shape + (
            f'<text x="{middle - (not blank)}" y="{y + 19 + size // 3}" font-size="{size}" '
            f'font-weight="bold">{_text(tile)}</text>'
        )


def _corner(at: int) -> int:
    return _MARGIN + at * SIDE


def _kind(premium: Premium) -> str:
    """The key of a square's colour."""
    if premium.word > 1:
        return f"w{premium.word}"
    return f"l{premium.letter}" if premium.letter > 1 else "plain"


def _box(x: int, y: int, paint: str) -> str:
    return f'<rect x="{x + 1}" y="{y + 1}" width="{SIDE - 2}" height="{SIDE - 2}" rx="4" {paint}/>'


def _label(x: int, y: int, text: str, size: int = 13) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{_FAINT_INK}">{text}</text>'


def _group(name: str, shapes: list[str]) -> str:
    font = f'font-family="sans-serif" text-anchor="middle" fill="{_INK}"'
    return f'<g class="{name}" {font}>{"".join(shapes)}</g>' if shapes else ""


def _text(text: str) -> str:
    """XML has no way to write control characters, so those are replaced."""
    return escape("".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text))
