"""Counts the draws from a full bag that spell a word."""

from __future__ import annotations

from math import comb

from dawg_solver._core.search.searcher import count_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver.tiles.aliases import TileFacts


class Draws:
    """Counts for one bag and one allowance of blanks. Alphagrams are sorted tile numbers."""

    def __init__(self, tiles: TileFacts, blanks: int) -> None:
        self.counts = list(tiles.counts.values())
        self.usable_blanks = count_option("blanks", blanks, min(2, tiles.blanks), tiles.blanks)
        self._blanks = tiles.blanks
        self._bag = sum(self.counts) + tiles.blanks

    def spelling(self, alphagram: bytes) -> int:
        """The draws that spell a word with these tiles."""
        short_by = [1] + [0] * min(self.usable_blanks, len(alphagram))
        for tile in set(alphagram):
            short_by = _with_copies(short_by, alphagram.count(tile), self.counts[tile - 1])
        return sum(draws * comb(self._blanks, short) for short, draws in enumerate(short_by))

    def of_size(self, size: int) -> int:
        """All the draws of this many tiles."""
        return comb(self._bag, size)

    def compare(self, alphagram: bytes, other: bytes) -> int:
        """1, 0 or -1, as the first is likelier than the other, exactly as likely, or less so."""
        ours = self.spelling(alphagram) * self.of_size(len(other))
        theirs = self.spelling(other) * self.of_size(len(alphagram))
        return (ours > theirs) - (ours < theirs)


def _with_copies(short_by: list[int], copies: int, in_bag: int) -> list[int]:
    """Add a tile. `short_by[n]` counts the draws of real tiles that make all but n of a word's."""
    draws = [0] * len(short_by)
    for missing in range(min(copies + 1, len(short_by))):
        ways = comb(in_bag, copies - missing)
        for total in range(missing, len(short_by)):
            draws[total] += ways * short_by[total - missing]
    return draws
