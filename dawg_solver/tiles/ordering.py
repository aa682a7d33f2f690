"""Puts any words in order, by what their tiles say of them."""

from __future__ import annotations

from functools import lru_cache

from dawg_solver._core.search.chooser import ORDERS, Chances, Chooser, Hand
from dawg_solver.errors import DawgSolverError
from dawg_solver.tiles.probability import Draws

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from dawg_solver.tiles.aliases import TileFacts


def check_order(name: str, order: object, orders: Sequence[str] = ORDERS) -> None:
    """Refuse an option, of this name, that is none of the orders."""
    if not isinstance(order, str):
        raise TypeError(f"{name} must be text, such as 'score', not {type(order).__name__}")
    if order not in orders:
        others = ", ".join(map(repr, orders[:-1]))
        raise DawgSolverError(f"{name} must be {others} or {orders[-1]!r}, not {order!r:.60}")


@lru_cache(maxsize=4, typed=True)  # its tables take longer to fill than a rack's words to sort
def chances(tiles: TileFacts, blanks: int) -> Chances:
    """What a chooser needs for probability order, when a draw may use so many blanks."""
    draws = Draws(tiles, blanks)
    return Chances(draws.counts, tiles.blanks, draws.usable_blanks, draws.compare)


def sort_words(tiles: TileFacts, words: Iterable[str], by: str, blanks: int) -> list[str]:
    """See `TileSet.sort_words`. Ties go by alphabet order, and for probability by alphagram."""
    if isinstance(words, str):
        raise TypeError("expected a collection of words, not one text")
    check_order("by", by, [order for order in ORDERS if order != "weight"])
    codec = tiles.codec
    as_given: dict[bytes, list[str]] = {}
    for word in words:
        as_given.setdefault(codec.word_numbers(word), []).append(word)
    face_value = Hand(codec, list(tiles.values.values()))
    odds = chances(tiles, blanks) if by == "probability" else None
    chooser = Chooser(codec, by, face_value, chances=odds)
    chooser.feed_words(as_given[numbers][0] for numbers in sorted(as_given))
    return [word for numbers in chooser.numbers() for word in as_given[numbers]]
