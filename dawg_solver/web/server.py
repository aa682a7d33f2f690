"""The routes, the guard that stands before them, and the server on loopback."""

import asyncio
import re
import socket
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Annotated, Any, get_type_hints

import uvicorn
from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dawg_solver import __version__
from dawg_solver.cli.streams import json_line
from dawg_solver.errors import DawgSolverError
from dawg_solver.lexicon import Lexicon
from dawg_solver.report.page import script_hash
from dawg_solver.web import boards, lookups
from dawg_solver.web.boards import Setup, caught_warnings
from dawg_solver.web.lookups import Record
from dawg_solver.web.workers import Job, Refusal, Workers

LARGEST_BODY = 1 << 20  # bytes
LONGEST_WORK = 600  # seconds, waiting included
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.I)
_LINES = "application/x-ndjson"
_LOOKUPS: tuple[Callable[[Lexicon, Any], Record], ...] = (
    *(lookups.words, lookups.best, lookups.anagram, lookups.bingo, lookups.prefix, lookups.search),
    *(lookups.draw, lookups.check, lookups.hooks, lookups.complete, lookups.similar),
    lookups.browse,
)
_READINGS: tuple[Callable[[Setup, Any], Record], ...]
_READINGS = (boards.position, boards.move, boards.turn, boards.game)
_JOBS: tuple[Job, ...]
_JOBS = (boards.moves, boards.advise, boards.hint, boards.review, boards.report, boards.game_turn)


class Error(BaseModel):
    """What was wrong with the request."""

    error: str


def _json(record: object, status: int = 200) -> Response:
    return Response(json_line(record) + "\n", status, media_type="application/json")


def _error(status: int, message: object) -> Response:
    return _json({"error": str(message)}, status)


def _file(path: str, request: Request) -> Response:
    return FileResponse(path)


class _Guard:
    """Lets in only this machine's programs and our own page, and only with bodies of a fit size."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        # The page of a game is shown in a frame, which inherits this policy.
        policy = (
            f"default-src 'self'; script-src 'self' 'sha256-{script_hash()}'; "
            "style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-src blob:; "
            "frame-ancestors 'self'; base-uri 'none'; form-action 'self'"
        )
        self._headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        try:
            self._check_sender(Headers(scope=scope), scope["path"])
            unread = [await self._body(receive)]
        except Refusal as refusal:
            await _error(refusal.status, refusal.message)(scope, receive, send_guarded)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        MutableHeaders(scope=scope)["content-type"] = "application/json"  # whatever curl says
        await self._app(scope, receive_again, send_guarded)

    @staticmethod
    def _check_sender(headers: Headers, path: str) -> None:
        host = ",".join(headers.getlist("host"))
        if not _LOOPBACK.fullmatch(host):
            raise Refusal(403, "this server answers only as 127.0.0.1 or localhost")
        # A browser sends no Origin for a picture or a link, but does say whose page asked.
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
        if is_foreign or any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            raise Refusal(403, "this server answers no page but its own")

    @staticmethod
    async def _body(receive: Receive) -> Message:
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > LARGEST_BODY:
                raise Refusal(413, f"a request has at most {LARGEST_BODY:,} bytes")
            if not message.get("more_body"):
                return {"type": "http.request", "body": bytes(body)}
        return message


class _Analysis(Response):
    """Runs a job for as long as its asker stays, who may ask to be told of progress too."""

    def __init__(self, workers: Workers, job: Job, asked: object) -> None:
        super().__init__()
        self._workers, self._job, self._asked = workers, job, asked
        self._has_begun = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_line(record: object, *, more: bool) -> None:
            if not self._has_begun:
                self._has_begun = True
                headers = [(b"content-type", _LINES.encode())]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
            line = json_line(record).encode() + b"\n"
            await send({"type": "http.response.body", "body": line, "more_body": more})

        async def progress(share: float) -> None:
            if wants_progress:
                await send_line({"progress": round(share, 4)}, more=True)

        wants_progress = _LINES in Headers(scope=scope).get("accept", "")
        work = asyncio.ensure_future(self._workers.run(self._job, self._asked, progress))
        left = asyncio.ensure_future(receive())  # the body has been read, so only leaving remains
        await asyncio.wait([work, left], timeout=LONGEST_WORK, return_when=asyncio.FIRST_COMPLETED)
        left.cancel()
        work.cancel()
        try:
            status, record = 200, await work
        except Refusal as refusal:
            status, record = refusal.status, {"error": refusal.message}
        except asyncio.CancelledError:
            status, record = 400, {"error": f"an analysis may take at most {LONGEST_WORK} seconds"}
        if self._has_begun:
            await send_line(record, more=False)
        else:
            await _json(record, status)(scope, receive, send)


def make_app(setup: Setup, workers: Workers) -> FastAPI:
    """The API under /api, and the page."""
    app = FastAPI(
        title="dawg-solver",
        version=__version__,
        summary="A route with the name of a command answers as that command does with --json.",
        docs_url=None,  # those pages load from other sites
        redoc_url=None,
        responses={"4XX": {"model": Error, "description": "Bad input, or a limit"}},
    )
    lexicon, facts = setup.empty_board().lexicon, boards.about(setup)

    def add(method: str, answer: Callable[..., Any], endpoint: Callable[..., Any]) -> None:
        """The route takes its name, its description and its question from the answer."""
        name = answer.__name__
        if question := get_type_hints(answer).get("asked"):
            in_query = Annotated[question, Query()]  # type: ignore[valid-type]
            endpoint.__annotations__["asked"] = in_query if method == "GET" else question
        path = f"/api/{name.replace('_', '/')}"
        told = {"name": name, "operation_id": name, "description": answer.__doc__}
        app.add_api_route(path, endpoint, methods=[method], **told)  # type: ignore[arg-type]

    def add_lookup(answer: Callable[[Lexicon, Any], Record]) -> None:
        add("GET", answer, lambda asked: _json(answer(lexicon, asked)))

    def add_reading(answer: Callable[[Setup, Any], Record]) -> None:
        def endpoint(asked: object) -> Response:
            with caught_warnings() as caught:
                record = answer(setup, asked)
            return _json(record | {"warnings": list({str(w.message): 0 for w in caught})})

        add("POST", answer, endpoint)

    def add_job(job: Job) -> None:
        add("POST", job, lambda asked: _Analysis(workers, job, asked))

    async def decode(request: Request) -> Response:
        return _json(await asyncio.to_thread(boards.text, await request.body()))

    add("GET", boards.about, lambda: _json(facts))
    add("POST", boards.text, decode)
    for lookup in _LOOKUPS:
        add_lookup(lookup)
    for reading in _READINGS:
        add_reading(reading)
    for job in _JOBS:
        add_job(job)
    theme = files("dawg_solver.report") / "templates/theme.css"
    for file in (theme, *(files("dawg_solver.web") / "page").iterdir()):
        app.add_route(f"/{file.name}".removesuffix("index.html"), partial(_file, str(file)))
    app.exception_handler(DawgSolverError)(lambda _, error: _error(400, error))
    app.exception_handler(HTTPException)(lambda _, error: _error(error.status_code, error.detail))
    app.exception_handler(RequestValidationError)(lambda _, error: _error(422, _faults(error)))
    app.add_middleware(_Guard)
    return app


def _faults(error: RequestValidationError) -> str:
    """The first few, each after the name of its field. What was sent is not repeated."""
    faults = ((fault["loc"][:2], fault["msg"]) for fault in error.errors()[:3])
    return "; ".join(
        f"{place[-1] if isinstance(place[-1], str) else place[0]:.40}: {message}"
        for place, message in faults
    )


class Server(uvicorn.Server):
    """Ends the analyses when it is told to stop, where uvicorn would wait for them."""

    def __init__(self, setup: Setup) -> None:
        self.workers = Workers(setup)
        super().__init__(
            uvicorn.Config(
                make_app(setup, self.workers),
                log_level="error",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=2,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.workers.close()
        await super().shutdown(sockets)


def listen(port: int) -> socket.socket:
    """A socket on loopback. Port 0 picks a free one."""
    listener = socket.create_server(("127.0.0.1", port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener
