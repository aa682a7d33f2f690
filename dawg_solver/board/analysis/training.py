"""Learns leave values by self-play.

A leave is worth what it adds to the equity of the next turn's best play, which counts that play's
own leave in turn. So each generation plays with the last one's values, starting from none.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import accumulate, combinations, pairwise, product
from typing import NamedTuple

from dawg_solver._core.analysis.playouts import Probing, Stop
from dawg_solver._core.analysis.term_fit import COPY_TERMS, SHAPE_TERMS, TermFit
from dawg_solver._core.base.options import count_option
from dawg_solver._core.board.leave_values import LARGEST_VALUE, UNITS_IN_A_POINT, LeaveValues
from dawg_solver.board.analysis.self_play import in_batches, playouts_of, seed_bits
from dawg_solver.board.rules.board import Board
from dawg_solver.errors import LeavesError
from dawg_solver.formats.leaves.listed import bag_counts, tile_names
from dawg_solver.formats.leaves.terms import Terms
from dawg_solver.tiles import TileSet

_MOST_GAMES = 100_000_000
_GENERATIONS = 12
_GROWTH = 1.4  # of the games from one generation to the next; the early ones need only be rough
_FADING = 0.5  # the weight that earlier games keep when a generation begins
_PAIRED_TILES = 40  # in a larger alphabet only the commonest tiles have terms for their pairs
# A term is held near 0 until it has about this many samples: their variance over its own.
_PULLS = {"copy": 4.0, "pair": 60.0, "shape": 30.0}


class _Term(NamedTuple):
    """As `TermFit` takes them."""

    kind: str
    one: int
    two: int
    three: int = 0


def train_terms(
    boards: Sequence[Board],
    games: int,
    seed: int,
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
) -> Terms:
    """The boards, which differ only in their words, take turns from game to game."""
    tiles, rack_size = boards[0].lexicon.tiles, boards[0].layout.rack_size
    if any(board.lexicon.tiles != tiles for board in boards):
        raise LeavesError("lexicons that train one table must have the same tiles")
    games = count_option("games", operator.index(games), 0, _MOST_GAMES, least=1, clip=False)
    bits = seed_bits(seed)
    if len(tiles.bag) < 3 * rack_size:
        raise LeavesError(
            f"training needs a bag of at least three racks, {3 * rack_size} tiles; "
            f"the {tiles.name} bag has {len(tiles.bag)}"
        )
    terms = _list_terms(tiles, rack_size)
    fit = TermFit(len(tiles.alphabet), tiles.codec.rack_numbers(tiles.vowels), terms)
    model = _model_of({}, tiles, rack_size)
    for deals in _generations(games):
        fit.fade(_FADING)
        play = partial(_probe_games, boards, model.compile(tiles), bits)
        with closing(in_batches(play, deals, executor)) as batches:
            for batch, probes in batches:
                fit.add(probes)
                if progress:
                    progress(batch.stop, games)
        values = fit.solve([_PULLS[term.kind] for term in terms])
        model = _model_of(dict(zip(terms, values, strict=True)), tiles, rack_size)
    return model


def _probe_games(
    boards: Sequence[Board], leaves: LeaveValues, seed: int, deals: range, stop: Stop | None
) -> bytes:
    probings = [playouts_of(Probing, board, leaves, stop) for board in boards]
    return b"".join(probings[deal % len(boards)].probe_game(seed, deal) for deal in deals)


def _generations(games: int) -> list[range]:
    shares = list(accumulate((_GROWTH**n for n in range(_GENERATIONS)), initial=0.0))
    ends = [round(games * share / shares[-1]) for share in shares]
    return [range(start, end) for start, end in pairwise(ends) if start < end]


def _list_terms(tiles: TileSet, rack_size: int) -> list[_Term]:
    """Copies and blanks add to the terms of fewer, so what is seldom seen follows what is often."""
    counts = bag_counts(tiles)
    held = [tile for tile, count in enumerate(counts) if count]
    paired = sorted(sorted(held, key=lambda tile: -counts[tile] if tile else -1000)[:_PAIRED_TILES])
    copies = [
        _Term("copy", tile, earlier)
        for tile in held
        for earlier in range(min(counts[tile], rack_size - 1, COPY_TERMS))
    ]
    shapes = [
        _Term("shape", *shape)
        for shape in _shapes(min(tiles.blanks, SHAPE_TERMS - 1), rack_size)
        if any(shape[1:])
    ]
    return [*copies, *(_Term("pair", *pair) for pair in combinations(paired, 2)), *shapes]


def _shapes(blanks: int, rack_size: int) -> list[tuple[int, int, int]]:
    """The blanks, vowels and consonants that a leave may have."""
    sizes = range(rack_size)
    return [shape for shape in product(sizes[: blanks + 1], sizes, sizes) if sum(shape) < rack_size]


def _model_of(values: dict[_Term, float], tiles: TileSet, rack_size: int) -> Terms:
    names, counts = tile_names(tiles), bag_counts(tiles)

    def copy(tile: int, earlier: int) -> int:
        return _units(sum(values.get(_Term("copy", tile, n), 0) for n in range(earlier + 1)))

    shapes: dict[tuple[int, int], tuple[int, ...]] = {}
    for blanks, vowels, consonants in _shapes(tiles.blanks, rack_size):
        layers = [values.get(_Term("shape", n, vowels, consonants), 0) for n in range(blanks + 1)]
        shapes[blanks, vowels] = (*shapes.get((blanks, vowels), ()), _units(sum(layers)))
    return Terms(
        tiles=tiles,
        rack_size=rack_size,
        copies={
            names[tile]: tuple(copy(tile, n) for n in range(min(count, rack_size - 1)))
            for tile, count in enumerate(counts)
            if count
        },
        pairs={
            (names[term.one], names[term.two]): _units(value)
            for term, value in values.items()
            if term.kind == "pair"
        },
        shapes=shapes,
    )


def _units(points: float) -> int:
    """To the nearest hundredth of a point."""
    return round(100 * min(max(points, -LARGEST_VALUE), LARGEST_VALUE)) * UNITS_IN_A_POINT // 100
