"""The latency of a lookup through `serve`, by the clock, when idle and during an analysis."""

import json
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from benchmarks.measure import Row, run
from dawg_solver import TileSet

_PROGRAM = [sys.executable, "-P", "-m", "dawg_solver"]
_WORK = "the words of a rack over HTTP"
_RIVAL = "`words --json`, a process each"
_SIMULATION = {"board": "8D KRONA", "rack": "CEIRSTU", "simulate": True, "seconds": 300}


def median_latency(answer: Callable[[str], object], racks: list[str]) -> float:
    times = []
    for rack in racks:
        start = time.perf_counter()
        answer(rack)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def by_command(rack: str) -> str:
    return run(*_PROGRAM, "words", rack, "--json")


def by_request(connection: HTTPConnection, rack: str) -> str:
    connection.request("GET", f"/api/words?{urlencode({'rack': rack})}")
    return connection.getresponse().read().decode()


def rows(options: Namespace) -> Iterator[Row]:
    tiles = TileSet.load()
    racks = [tiles.join(tiles.draw(7, seed=seed)) for seed in range(20 if options.quick else 1000)]
    few = racks[: 2 if options.quick else 20]
    theirs = median_latency(by_command, few)
    command = [*_PROGRAM, "serve", "--port", "0", "--no-browser", "--lexicon", "english"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = urlsplit(server.stdout.readline().decode().strip()).netloc
            asker, other = HTTPConnection(address), HTTPConnection(address)
            with closing(asker), closing(other):
                ask = partial(by_request, asker)
                if list(map(ask, few)) != list(map(by_command, few)):
                    raise SystemExit("the API and the command disagree")
                yield Row(_WORK, median_latency(ask, racks), _RIVAL, theirs)
                accept = {"Accept": "application/x-ndjson"}
                other.request("POST", "/api/advise", json.dumps(_SIMULATION), accept)
                with other.getresponse():  # which comes once it is under way
                    ours = median_latency(ask, racks)
                yield Row(f"{_WORK}, during a simulation", ours, _RIVAL, theirs)
        finally:
            server.terminate()
