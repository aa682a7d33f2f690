"""How time is taken, and the record of one comparison."""

import gc
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

passes = 7
patience = 20.0  # seconds, after which a comparison starts no further pass

# A child's peak memory starts at its parent's, so a small process starts the one being measured.
_WATCH = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
child.stdout.read()
_, status, usage = os.wait4(child.pid, 0)
child.returncode = os.waitstatus_to_exitcode(status)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
sys.exit(child.returncode)
"""


@dataclass(frozen=True)
class Row:
    """Our cost beside a rival's. `must` and `aim` are targets for the rival's cost over ours."""

    work: str
    ours: float
    rival: str
    theirs: float
    must: float | None = None
    aim: float | None = None
    unit: str = (
        "s"  # or "bytes", or "count", of which more is better, so that the ratio is inverted
    )
    remark: str = ""  # printed below the table

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.unit == "count" else self.theirs / self.ours


def turns(most: int | None = None, rivals: int = 1) -> Iterator[None]:
    """Once for each pass: `most` or `passes` times, unless patience with the rivals runs out."""
    end = time.monotonic() + patience * rivals
    for _ in range(most or passes):
        yield
        if time.monotonic() > end:
            return


def least_times(*jobs: Callable[[], object]) -> list[float]:
    """The least CPU seconds that each job takes. They take turns, so that drift hits all alike."""
    least = [float("inf")] * len(jobs)
    gc.collect()
    gc.disable()
    try:
        for _ in turns():
            for place, job in enumerate(jobs):
                start = time.process_time()
                job()
                least[place] = min(least[place], time.process_time() - start)
    finally:
        gc.enable()
    return least


def times_each(questions: Sequence[Any], *answerers: Callable[[Any], object]) -> list[float]:
    """The CPU seconds that each answerer takes a question, making and freeing results included."""
    jobs = [lambda answer=answer: deque(map(answer, questions), 0) for answer in answerers]
    return [seconds / len(questions) for seconds in least_times(*jobs)]


def run(*command: object) -> str:
    """What a command prints. Stops if it fails."""
    environment = {k: v for k, v in os.environ.items() if k != "DAWG_SOLVER_LEXICON"}
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    return done.stdout


def process_costs(runs: int, *commands: Sequence[object]) -> list[tuple[float, ...]]:
    """The least CPU seconds of each command, with the peak bytes of that run. They take turns."""
    costs = [
        [tuple(map(float, run(sys.executable, "-c", _WATCH, *each).split())) for each in commands]
        for _ in turns(runs)
    ]
    return [min(of_one) for of_one in zip(*costs, strict=True)]


def check_agreement(questions: Iterable[Any], *answerers: Callable[[Any], Iterable[Any]]) -> None:
    """Stop unless all give the same answers, in whatever order."""
    for question in questions:
        first, *others = [sorted(answer(question)) for answer in answerers]
        if any(other != first for other in others):
            raise SystemExit(f"the answers to {question!r} disagree")
