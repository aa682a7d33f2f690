"""Puts words, and sets of anagrams, in order."""

from __future__ import annotations

from math import lcm

from dawg_solver.errors import DawgSolverError
from dawg_solver.tiles.probability import Draws

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import TypeAlias

    from dawg_solver.tiles.tile_set import TileSet

    _Scores: TypeAlias = Mapping[str, int]


# Below, `scores` takes the place of face value when sorting by score.


def sort_words(
    tiles: TileSet, words: Iterable[str], by: str, blanks: int, scores: _Scores | None = None
) -> list[str]:
    """See `TileSet.sort_words`. Ties go by alphabet order, and for probability by alphagram."""
    if isinstance(words, str):
        raise TypeError("expected a collection of words, not one text")
    numbers = tiles._codec.word_numbers
    words = sorted(words, key=numbers)
    if by == "probability":
        return [word for alike in anagram_sets(tiles, words, by, blanks) for word in alike]
    if scores:
        return sorted(words, key=scores.__getitem__, reverse=True)
    merits = _merits(tiles, list(map(numbers, words)), by, blanks)
    return [words[place] for place in _best_first(merits)]


def anagram_sets(
    tiles: TileSet, words: Iterable[str], by: str, blanks: int, scores: _Scores | None = None
) -> list[list[str]]:
    """The words gathered by alphagram, which also breaks ties. Each set keeps the order given."""
    by_alphagram: dict[bytes, list[str]] = {}
    for word in words:
        by_alphagram.setdefault(bytes(sorted(tiles._codec.word_numbers(word))), []).append(word)
    alphagrams = sorted(by_alphagram)
    sets = [by_alphagram[alphagram] for alphagram in alphagrams]
    if scores:
        return sorted(sets, key=lambda alike: scores[alike[0]], reverse=True)
    return [sets[place] for place in _best_first(_merits(tiles, alphagrams, by, blanks))]


def _best_first(merits: list[int]) -> list[int]:
    return sorted(range(len(merits)), key=merits.__getitem__, reverse=True)


def _merits(tiles: TileSet, words: list[bytes], by: str, blanks: int) -> list[int]:
    if by == "alpha":
        return [0] * len(words)
    if by == "length":
        return list(map(len, words))
    if by == "score":
        values = [0, *tiles.values.values()]
        return [sum(map(values.__getitem__, word)) for word in words]
    if by == "probability":
        return _chances(Draws(tiles, blanks), words)
    raise DawgSolverError(f"by must be 'alpha', 'length', 'score' or 'probability', not {by!r}")


def _chances(draws: Draws, alphagrams: list[bytes]) -> list[int]:
    """The chance of drawing each, over a common denominator so that comparing them is exact."""
    totals = {size: draws.of_size(size) or 1 for size in set(map(len, alphagrams))}
    common = lcm(*totals.values())
    return [draws.spelling(tiles) * (common // totals[len(tiles)]) for tiles in alphagrams]
