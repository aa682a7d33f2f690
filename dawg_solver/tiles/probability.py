"""Counts the draws from a full bag that spell a word."""

from __future__ import annotations

from math import comb
from operator import mul

from dawg_solver._core.search.searcher import count_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver.tiles.tile_set import TileSet


class Draws:
    """Counts for one bag and one allowance of blanks. Alphagrams are sorted tile numbers."""

    def __init__(self, tiles: TileSet, blanks: int) -> None:
        self._counts = [0, *tiles.counts.values()]
        self._bag = sum(self._counts) + tiles.blanks
        blanks = count_option("blanks", blanks, 2, tiles.blanks)
        self._blank_draws = [comb(tiles.blanks, drawn) for drawn in range(blanks + 1)]
        self._known = {b"": [1] + [0] * blanks}  # alphagrams share their beginnings

    def spelling(self, alphagram: bytes) -> int:
        """The draws that spell a word with these tiles."""
        return sum(map(mul, self._short_by(alphagram), self._blank_draws))

    def of_size(self, size: int) -> int:
        """All the draws of this many tiles."""
        return comb(self._bag, size)

    def _short_by(self, alphagram: bytes) -> list[int]:
        """For n from 0, the draws of real tiles that make all of an alphagram but n tiles."""
        if alphagram not in self._known:
            rest = alphagram.rstrip(alphagram[-1:])
            copies, count = len(alphagram) - len(rest), self._counts[alphagram[-1]]
            before = self._short_by(rest)
            draws = [0] * len(before)
            for short in range(min(copies + 1, len(before))):
                ways = comb(count, copies - short)
                for total in range(short, len(before)):
                    draws[total] += ways * before[total - short]
            self._known[alphagram] = draws
        return self._known[alphagram]
