"""Threads for work that runs without the GIL, and that Ctrl-C ends at once."""

from __future__ import annotations

import hashlib
import operator
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from dawg_solver._core.analysis.playouts import Stop
from dawg_solver.board.analysis.limits import checked_count

MOST_THREADS = 256


def count_threads(asked: int | None, name: str = "threads") -> int:
    """As many as were asked for, or else one for each core that this process may use."""
    if asked is None:
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        return min(usable or os.cpu_count() or 1, MOST_THREADS)
    return checked_count(name, asked, 1, MOST_THREADS)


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
