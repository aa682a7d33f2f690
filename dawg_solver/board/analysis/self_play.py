"""Games of equity against itself, played without the GIL on threads that Ctrl-C ends at once."""

from __future__ import annotations

import hashlib
import operator
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from dawg_solver._core.analysis.playouts import Playouts, Stop
from dawg_solver._core.base.options import count_option
from dawg_solver._core.board.leave_values import LeaveValues
from dawg_solver.board.rules.board import Board

_Kind = TypeVar("_Kind", bound=Playouts)
_Result = TypeVar("_Result")

_MOST_THREADS = 256
_LOCAL_BATCH = 16  # games
_REMOTE_BATCH = 250  # each is sent the lexicon, and may have to index it
_BATCHES_AHEAD = 512


def count_threads(asked: int | None, name: str = "threads") -> int:
    """As many as were asked for, or else one for each core that this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = min(usable or 1, _MOST_THREADS)
    return count_option(name, asked, cores, _MOST_THREADS, least=1, clip=False)


def seed_bits(seed: int | None) -> int:
    """64 bits from any whole number, or from the system's chance."""
    source = os.urandom(8) if seed is None else hex(operator.index(seed)).encode()
    return int.from_bytes(hashlib.sha256(source).digest()[:8])


@contextmanager
def stoppable_threads(count: int) -> Iterator[tuple[ThreadPoolExecutor, Stop]]:
    """However the block ends, the flag is set and no thread outlives it."""
    pool, stop = ThreadPoolExecutor(count, "dawg-solver"), Stop()
    try:
        yield pool, stop
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def playouts_of(
    kind: type[_Kind],
    board: Board,
    leaves: LeaveValues,
    stop: Stop | None,
    bag: Sequence[str] = (),
    last: Sequence[str] = (),
) -> _Kind:
    """Games on this board by its layout's rules, dealt from `bag` and `last`, or a full bag."""
    tiles, layout = board.lexicon.tiles, board.layout
    parts = bag or tiles.bag, last
    numbers = b"".join(bytes(sorted(tiles.codec.numbers.get(t, 0) for t in p)) for p in parts)
    rules = layout.scoreless_turns, layout.exchange_minimum
    return kind(board.state, leaves, numbers, *rules, stop or Stop())


def in_batches(
    play: Callable[[range, Stop | None], _Result], deals: range, executor: Executor | None = None
) -> Generator[tuple[range, _Result], None, None]:
    """Each batch of deals with its result, in order. Close the generator to end the work."""
    waiting: deque[tuple[range, Future[_Result]]] = deque()
    size, stop = _REMOTE_BATCH, None
    with ExitStack() as stack:
        if executor is None:
            threads = count_threads(None)
            executor, stop = stack.enter_context(stoppable_threads(threads))
            size = min(len(deals) // (4 * threads) + 1, _LOCAL_BATCH)
        stack.callback(lambda: [future.cancel() for _, future in waiting])
        for start in range(0, len(deals), size):
            batch = deals[start : start + size]
            waiting.append((batch, executor.submit(play, batch, stop)))
            while len(waiting) > (0 if batch.stop >= deals.stop else _BATCHES_AHEAD):
                yield waiting[0][0], waiting[0][1].result()
                waiting.popleft()
