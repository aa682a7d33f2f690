"""Processes for work that may take long. It then holds up no lookup, and can always be stopped."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from dawg_solver.errors import DawgSolverError
from dawg_solver.web.boards import Progress, Setup, caught_warnings
from dawg_solver.web.lookups import Record

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MOST_RUNNING = 4
MOST_WAITING = 64
_GRACE = 0.25  # seconds for abandoned work to end by itself, which spares starting a new process

Job = Callable[[Setup, Any, Progress], Record]


class Refusal(Exception):
    """An answer with an HTTP status other than 200."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status, self.message = status, message


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy threads' locks
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self._has_setup = self._is_ended = False

    @property
    def is_usable(self) -> bool:
        return not self._is_ended and self.process.is_alive()

    def end(self) -> None:
        self._is_ended = True
        self.process.kill()

    def send(self, setup: Setup, job: Job, asked: object) -> None:
        self.pipe.send((None if self._has_setup else setup, job, asked))
        self._has_setup = True


class Workers:
    """A few processes that are kept between jobs. Use it from one event loop."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._idle = [_Worker()]
        self._busy: dict[asyncio.Task[Record | Refusal], _Worker] = {}
        self._places = asyncio.Semaphore(MOST_RUNNING)
        self._asked = 0
        self._is_closed = False

    async def run(
        self, job: Job, asked: object, progress: Callable[[float], Awaitable[object]]
    ) -> Record:
        """The job's answer, or a Refusal. To cancel this is to end the work."""
        if self._asked >= MOST_RUNNING + MOST_WAITING:
            raise Refusal(429, f"{MOST_WAITING} analyses are waiting already; ask again later")
        self._asked += 1
        try:
            async with self._places:
                return await self._run(job, asked, progress)
        finally:
            self._asked -= 1

    async def _run(
        self, job: Job, asked: object, progress: Callable[[float], Awaitable[object]]
    ) -> Record:
        if self._is_closed:
            raise Refusal(503, "the server is stopping")
        self._idle = [worker for worker in self._idle if worker.is_usable]
        worker = self._idle.pop() if self._idle else _Worker()
        talk = asyncio.create_task(self._talk(worker, job, asked, progress))
        self._busy[talk] = worker
        try:
            outcome = await asyncio.shield(talk)
        finally:
            if not talk.done():
                await asyncio.wait([talk], timeout=_GRACE)
            if not talk.done():
                worker.end()
            await talk
            del self._busy[talk]
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _talk(
        self, worker: _Worker, job: Job, asked: object, progress: Callable[[float], Awaitable[Any]]
    ) -> Record | Refusal:
        """It raises no Refusal, since asyncio logs what a shielded task raises once abandoned."""
        try:
            await asyncio.to_thread(worker.send, self._setup, job, asked)
            while isinstance(message := await asyncio.to_thread(worker.pipe.recv), float):
                await progress(message)
        except (EOFError, OSError):
            worker.end()
            await asyncio.to_thread(worker.process.join)
            if self._is_closed:
                return Refusal(503, "the server is stopping")
            if not self._idle:
                self._idle.append(_Worker())  # so that the next job need not wait for one to start
            return Refusal(500, "the process of the analysis ended before it did")
        self._idle.append(worker)
        outcome: Record | Refusal = message
        return outcome

    def close(self) -> None:
        """End all work at once."""
        self._is_closed = True
        for worker in (*self._idle, *self._busy.values()):
            worker.end()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    threading.Thread(target=_exit_with_server, daemon=True).start()
    setup = None
    with suppress(EOFError, BrokenPipeError, ConnectionResetError):
        while True:
            given, job, asked = pipe.recv()
            setup = given or setup
            pipe.send(_outcome(job, setup, asked, lambda done, of: pipe.send(done / (of or 1))))


def _outcome(job: Job, setup: Any, asked: object, progress: Progress) -> Record | Refusal:
    try:
        with caught_warnings():
            return job(setup, asked, progress)
    except DawgSolverError as error:
        return Refusal(400, str(error))
    except Exception:
        traceback.print_exc()
        return Refusal(500, "the analysis failed; the server's terminal has the details")


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
