"""Seeded games of equity against itself, in batches on every core or on the caller's executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from typing import TypeAlias, TypeVar

from dawg_solver._core.analysis.playouts import Playouts, Stop
from dawg_solver._core.board.leave_values import LeaveValues
from dawg_solver.board.analysis.threads import count_threads, stoppable_threads
from dawg_solver.board.rules.board import Board

Progress: TypeAlias = Callable[[int, int], object]
_Kind = TypeVar("_Kind", bound=Playouts)
_Result = TypeVar("_Result")

MOST_GAMES = 100_000_000
_LOCAL_BATCH = 16  # games
_REMOTE_BATCH = 250  # each is sent the lexicon, and may have to index it
_BATCHES_AHEAD = 512


def playouts_of(
    kind: type[_Kind], board: Board, leaves: LeaveValues, stop: Stop, tiles: tuple[str, ...] = ()
) -> _Kind:
    """Games on this board by its layout's rules, dealt from these tiles or a full bag."""
    numbers = board.lexicon.tiles.codec.numbers
    bag = bytes(sorted(numbers.get(tile, 0) for tile in tiles or board.lexicon.tiles.bag))
    layout = board.layout
    return kind(board.state, leaves, bag, layout.scoreless_turns, layout.exchange_minimum, stop)


def in_batches(
    play: Callable[[range, Stop | None], _Result], deals: range, executor: Executor | None
) -> Generator[tuple[range, _Result], None, None]:
    """Each batch of deals with its result, in order. Close the generator to end the work."""
    if executor is not None:
        yield from _submitted(play, deals, _REMOTE_BATCH, executor, None)
        return
    threads = count_threads(None)
    with stoppable_threads(threads) as (pool, stop):
        size = min(len(deals) // (4 * threads) + 1, _LOCAL_BATCH)
        yield from _submitted(play, deals, size, pool, stop)


def _submitted(
    play: Callable[[range, Stop | None], _Result],
    deals: range,
    size: int,
    executor: Executor,
    stop: Stop | None,
) -> Generator[tuple[range, _Result], None, None]:
    waiting: deque[tuple[range, Future[_Result]]] = deque()
    try:
        for start in range(0, len(deals), size):
            batch = deals[start : start + size]
            waiting.append((batch, executor.submit(play, batch, stop)))
            is_last = batch[-1] == deals[-1]
            while len(waiting) > (0 if is_last else _BATCHES_AHEAD):
                yield waiting[0][0], waiting[0][1].result()
                waiting.popleft()
    finally:
        for _, future in waiting:
            future.cancel()
