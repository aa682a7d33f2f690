"""Runs one job on many inputs in other processes, which never outlive their caller."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")
_QUEUED = 8  # inputs for each worker: enough that none waits behind another's slow one

_job: Callable[[Any], Any]  # in a worker, what it was started for


def map_in_processes(
    job: Callable[[_Input], _Output], inputs: Iterable[_Input], workers: int
) -> Generator[_Output, None, None]:
    """Like `map`. Each worker gets `job` once, and closing the generator ends them at once."""
    stop, stopper = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(job, stop))
    pending: deque[Future[_Output]] = deque()
    with stop, stopper, pool:
        try:
            for item in inputs:
                pending.append(pool.submit(_run, item))
                if len(pending) == workers * _QUEUED:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise ChildProcessError("a worker process ended before its games did") from None
        except BaseException:
            stopper.send_bytes(b"")
            raise


def _start(job: Callable[[Any], Any], stop: Connection) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to answer
    threading.Thread(target=_exit_with_caller, args=(stop,), daemon=True).start()


def _exit_with_caller(stop: Connection) -> None:
    caller = multiprocessing.parent_process()
    wait([stop, caller.sentinel] if caller else [stop])
    os._exit(1)


def _run(item: object) -> Any:
    return _job(item)
