"""How tiles on a board are written.

A *cell* is what lies on a square: 0, or a tile's number, plus BLANK_FLAG if a blank stands for it.
Lower case is a blank, and `[CH]` a tile of several characters. `[?X]` is a blank in any script.
Such a tile needs no brackets if it cannot be taken for other tiles, as Catalan has no Q but in QU.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.board.engine import BLANK_FLAG
from dawg_solver.errors import MoveError
from dawg_solver.tiles import TileSet

HOW_TO_WRITE_A_BLANK = "write a blank as the letter that it stands for, in lower case, as in KRONa"
_OTHER_TILES = "is this the right tile set?"
_PIECES = re.compile(r"\[[^\]]*\]|[^\s\[().]+|[.\[]")
_LONGEST_SYMBOL = 100  # characters; normalizing a long run of accents is slow
_SYMBOLS = re.compile(r"\[[^\]]*\]|\S")


class Notation(dict[str, int]):
    """The cell for each symbol. A KeyError explains why a symbol is no tile."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles = tiles
        self.numbers = tiles.codec.numbers
        self.points = dict(enumerate(tiles.values.values(), 1))  # by cell; blanks are absent
        self.spellings = dict(enumerate(tiles.alphabet, 1))  # by cell, to suit str.translate
        self.spellings |= {n + BLANK_FLAG: tiles.lower(tile) for tile, n in self.numbers.items()}
        self._drawn = {chr(c): "?" if c >= BLANK_FLAG else t for c, t in self.spellings.items()}
        # How many of each the set has. It knows nothing of the letters that a word list added.
        added = tiles.added_letters()
        self.supply = {t: n for t, n in tiles.counts.items() if t not in added}
        self.supply["?"] = tiles.blanks
        self.widest = max(map(len, self.spellings.values()))
        # A rack of these characters is already written as `TileSet.join` would write it.
        self.plain = frozenset(["?", *(() if tiles.runs else tiles.alphabet)])
        self.update(self.numbers)
        for number in self.numbers.values():
            self.setdefault(self.spellings[number + BLANK_FLAG], number + BLANK_FLAG)
        self.unmistakable = [
            tile
            for tile in sorted(tiles.alphabet, key=len, reverse=True)
            if len(tile) > 1 and tile[0].isalpha() and not set(tile) <= set(tiles.alphabet)
        ]
        self._unbracketed = re.compile(
            r"\[[^\]]*\]?|(" + "|".join(map(re.escape, self.unmistakable)) + ")", re.I
        )

    def __missing__(self, symbol: str) -> int:
        inner = symbol[1:-1] if symbol.startswith("[") and symbol.endswith("]") else symbol
        bare = inner.removeprefix("?")
        cell = self.get(bare)
        is_short = len(bare) <= _LONGEST_SYMBOL
        if cell is None and is_short and (number := self.numbers.get(self.tiles.normalize(bare))):
            cell = number + BLANK_FLAG * bare.islower()
        if cell is None:
            cure = HOW_TO_WRITE_A_BLANK if set(symbol) & set("?_*()") else _OTHER_TILES
            raise KeyError(f"the {self.tiles.name} tiles have no {quoted(symbol)}; {cure}")
        return cell if bare == inner else cell | BLANK_FLAG

    def tile(self, cell: int) -> str:
        """The tile that a cell shows, blank or not."""
        return self.spellings[cell % BLANK_FLAG]

    def word(self, cells: Iterable[int]) -> str:
        """The cells as a word of the lexicon."""
        return "".join(map(self.tile, cells))

    def spent(self, cells: str) -> list[str]:
        """The tiles that these cells took from the bag, with "?" for a blank."""
        return list(map(self._drawn.__getitem__, cells.replace("\0", "")))

    def bracketed(self, text: str) -> str:
        """The text with brackets around each tile of several characters that stood bare."""
        if not self.unmistakable:
            return text
        return self._unbracketed.sub(lambda found: f"[{found[1]}]" if found[1] else found[0], text)

    def bare(self, text: str) -> str:
        """The text without the brackets that it can spare, which is how other programs write."""
        if not self.unmistakable:
            return text
        spare = self._unbracketed.sub(self._without_brackets, text)
        return spare if self.bracketed(spare) == self.bracketed(text) else text

    def _without_brackets(self, found: re.Match[str]) -> str:
        inner = found[0][1:-1]
        return inner if not found[1] and self.bracketed(inner) == found[0] else found[0]

    def split(self, text: str) -> list[str]:
        """Split text into its squares or tiles, which are one character each unless bracketed."""
        return _SYMBOLS.findall(self.bracketed(text))

    def symbol(self, cell: int) -> str:
        """One cell, written so that it reads back the same."""
        text = self.spellings[cell]
        if self[text] != cell:
            return f"[?{self.tile(cell)}]"
        return text if len(text) == 1 and text.isalpha() else f"[{text}]"

    def write(self, cells: Iterable[int]) -> str:
        """A word for `read`, with a dot for 0. Tiles that would run together get brackets."""
        cells = list(cells)
        symbols = [self.symbol(cell) if cell else "." for cell in cells]
        if self.widest > 1 and self.read("".join(symbols), by_case=True) != cells:
            symbols = [f"[{s}]" if len(s) == 1 and s != "." else s for s in symbols]
        return self.bare("".join(symbols))

    def write_rack(self, rack: Iterable[str]) -> str:
        """A rack without spaces, as game records need it."""
        rack = list(rack)
        return self.write(self.numbers[t] for t in rack if t != "?") + "?" * rack.count("?")

    def read(self, word: str, *, by_case: bool) -> list[int]:
        """The cells of a typed word, longest tiles first, with 0 for a dot."""
        try:
            return [
                cell if by_case or piece.startswith("[?") else cell % BLANK_FLAG
                for piece in _PIECES.findall(unicodedata.normalize("NFC", word))
                for cell in self._read_piece(piece)
            ]
        except KeyError as error:
            raise MoveError(error.args[0]) from None

    def _read_piece(self, piece: str) -> Iterator[int]:
        if piece == "." or piece.startswith("["):
            yield 0 if piece == "." else self[piece]
            return
        while piece:
            width = min(self.widest, len(piece))
            while width > 1 and self.tiles.normalize(piece[:width]) not in self.numbers:
                width -= 1
            yield self[piece[:width]]
            piece = piece[width:]


@lru_cache(maxsize=32)
def notation_for(tiles: TileSet) -> Notation:
    """The one notation of a tile set."""
    return Notation(tiles)
