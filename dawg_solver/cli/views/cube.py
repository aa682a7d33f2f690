"""A cube of queens as text: its layers side by side, plain or in colour."""

import html
from collections.abc import Iterator
from typing import NamedTuple

from dawg_solver.cli.terminal import BAD, DIM, GREEN, painter, width_of
from dawg_solver.errors import PuzzleError
from dawg_solver.puzzles.queens import Cube

_GAP = "   "


class _Ink(NamedTuple):
    ansi: str
    css: str


_QUEEN_INK = _Ink(BAD, "color:#d00;font-weight:bold")
_ATTACKED_INK = _Ink(DIM, "color:#888")
_FREE_INK = _Ink(GREEN, "color:#080")


class CubeView:
    """Draws cubes with the user's symbols. `colour` is None, "ansi" or "html"."""

    def __init__(self, *, queen: str, free: str, colour: str | None) -> None:
        _check_symbols(queen, free)
        attacked = next(symbol for symbol in (queen.lower(), *"qx*") if symbol not in (queen, free))
        self._colour = colour
        self._cell_width = max(map(width_of, (queen, attacked, free)))
        self._queen = self._paint(queen, _QUEEN_INK)
        self._attacked = self._paint(attacked, _ATTACKED_INK)
        self._free = self._paint(free, _FREE_INK)

    def layers_that_fit(self, size: int, columns: int) -> int:
        """How many layers can stand side by side in so many columns. At least one must."""
        return max(1, (columns + len(_GAP)) // (self._layer_width(size) + len(_GAP)))

    def draw(self, cube: Cube, *, layers_a_row: int, caption: list[str]) -> str:
        """The whole picture, with the lines of `caption` below it."""
        layers = list(self._layers(cube))
        lines: list[str] = []
        for start in range(0, cube.size, layers_a_row):
            neighbours = layers[start : start + layers_a_row]
            lines += [_GAP.join(parts).rstrip() for parts in zip(*neighbours, strict=True)]
            lines.append("")
        text = "\n".join(lines + caption)
        return f"<pre>\n{text}\n</pre>" if self._colour == "html" else text

    def _layers(self, cube: Cube) -> Iterator[list[str]]:
        """Each layer as lines of one width: a heading, then its rows."""
        symbols: dict[tuple[int, ...], str] = dict.fromkeys(cube.free_cells(), self._free)
        symbols.update(dict.fromkeys(cube.queens, self._queen))
        width = self._layer_width(cube.size)
        padding = " " * (width - self._row_width(cube.size))
        edge = range(1, cube.size + 1)
        for layer in edge:
            rows = [
                " ".join(symbols.get((layer, row, column), self._attacked) for column in edge)
                for row in edge
            ]
            yield [_heading(layer).ljust(width), *(row + padding for row in rows)]

    def _layer_width(self, size: int) -> int:
        return max(self._row_width(size), len(_heading(size)))

    def _row_width(self, size: int) -> int:
        return size * (self._cell_width + 1) - 1

    def _paint(self, symbol: str, ink: _Ink) -> str:
        padding = " " * (self._cell_width - width_of(symbol))
        if self._colour == "ansi":
            return painter(ink.ansi, forced=True)(symbol) + padding
        if self._colour == "html":
            return f'<span style="{ink.css}">{html.escape(symbol)}</span>{padding}'
        return symbol + padding


def _heading(layer: int) -> str:
    return f"Layer {layer}"


def _check_symbols(queen: str, free: str) -> None:
    for option, symbol in (("--id", queen), ("--empty", free)):
        if not symbol.isprintable() or not width_of(symbol):
            raise PuzzleError(f"{option} cannot be {symbol!r}; give a character that prints")
    if queen == free:
        raise PuzzleError(f"--id and --empty are both {queen!r}; choose symbols that differ")
