"""Long calls answer signals and share the GIL, and running out of memory is a MemoryError."""

import gc
import itertools
import os
import random
import signal
import subprocess
import sys
import threading
import time
import traceback
import tracemalloc

import pytest

import dawg_solver
from dawg_solver import KeySet, Lexicon, RackError
from dawg_solver.board import Board

LETTERS = bytes(65 + byte % 26 for byte in range(256))


@pytest.fixture(scope="module")
def sprawling():
    """Words that share little, so that any pass over them takes millions of steps."""
    rng = random.Random(0)
    return [rng.randbytes(40).translate(LETTERS).decode() for _ in range(60_000)]


@pytest.fixture(scope="module")
def long_calls(sprawling):
    lexicon = Lexicon.from_words(sprawling, index="never")
    data, english = lexicon.to_bytes(), dawg_solver.load()
    return {
        "words": lambda: lexicon.words("?" * 63),
        "with_prefix": lambda: lexicon.with_prefix(""),
        "iteration": lambda: list(english),
        "slice": lambda: english[:],
        "search": lambda: lexicon.search("*A*B*C*D*E*"),
        "phrases": lambda: list(english.phrases("williamshakespeare", max_words=3)),
        "moves": lambda: Board(english).moves("????EST"),
        "find_all": lambda: english.find_all("th" * 2_000_000),
        "segment": lambda: english.segment("thisisatest" * 200_000),
        "keys": lambda: KeySet(sprawling),
        "from_words": lambda: Lexicon.from_words(sprawling),
        "from_bytes": lambda: Lexicon.from_bytes(data),
        "index": lambda: dawg_solver.load(index="now").anagrams("retaining??"),
    }


CALLS = ["words", "with_prefix", "search", "phrases", "moves", "from_words", "from_bytes", "index"]
CALLS += ["find_all", "segment", "keys", "iteration", "slice"]
PAUSES = {"iteration": "breathe", "slice": "breathe", "find_all": "_more", "segment": "_more"}


def where_interrupted(call, delay):
    """The innermost function of the core when a signal ended the call, or None."""

    def interrupt(*_):
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt)
    gc.disable()  # or the handler may run inside Hypothesis's hook, which would swallow its error
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, delay)
            call()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except KeyboardInterrupt as stop:
        frames = traceback.extract_tb(stop.__traceback__)
        inside = [frame.name for frame in frames if not frame.filename.endswith(".py")]
        return inside[-1].rpartition(".")[2] if inside else None
    finally:
        gc.enable()
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="needs a timer that signals")
@pytest.mark.parametrize("name", CALLS)
def test_a_signal_cuts_one_call_short_and_leaves_all_well(long_calls, name):
    """A call that never looks for signals is interrupted only on its return, in Python code."""
    call, started = long_calls[name], time.perf_counter()
    expected, whole = call(), time.perf_counter() - started
    # On a busy machine a signal can miss a short call, so the delays are tried again and again.
    places = (where_interrupted(call, whole * random.Random(n).random() ** 2) for n in range(200))
    assert PAUSES.get(name, "end_pace") in places
    again = call()
    assert again == expected or list(again) == list(expected)


# Listing needs the GIL, and yields it only to a thread that has asked, as none does here.
@pytest.mark.parametrize("name", [name for name in CALLS if name not in ("iteration", "slice")])
def test_other_threads_run_during_a_call(long_calls, name):
    """With switching all but off, the other thread can run only if the call lets go of the GIL."""
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), ran.set()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(long_calls[name]() is ran or ran.is_set() for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()


STARVE = """
import random, resource, dawg_solver
from dawg_solver import Lexicon
from dawg_solver.board import Board

english = dawg_solver.load(index="now")
words, data = list(english)[::-1], english.to_bytes()
calls = [
    lambda: len(Lexicon.from_words(words)),
    lambda: len(Lexicon.from_bytes(data).with_prefix("")),
    lambda: len(Lexicon.from_bytes(data, index="now").anagrams("retaining??")),
    lambda: len(english.scored("?" * 6)),
    lambda: len(english.search("*e*")),
    lambda: len(Board(english).moves("????EST")),
]
expected, refusals = [call() for call in calls], 0
for spare in range(0, 24 << 20, 3 << 20):
    for call, right in zip(calls, expected):
        with open("/proc/self/statm") as status:
            used = int(status.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + spare, -1))
        try:
            answer = call()
        except MemoryError:
            answer, refusals = right, refusals + 1
        resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
        assert answer == right
assert refusals > 5, refusals
"""


@pytest.mark.skipif(
    sys.platform != "linux" or "DAWG_SOLVER_SANITIZE" in os.environ,
    reason="needs a limit on address space, which the sanitizers cannot live with",
)
def test_failed_allocation_is_a_memory_error():
    # The threshold makes glibc hand freed blocks back, so that the limit bites.
    environment = os.environ | {"MALLOC_MMAP_THRESHOLD_": "65536"}
    command = [sys.executable, "-Pc", STARVE]
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("mode", ["never", "now"])
def test_queries_keep_no_objects_or_references(mode):
    lexicon = dawg_solver.load("common", index=mode)
    word = lexicon.anagrams("zebra")[0]

    def ask(times):
        for _ in range(times):
            lexicon.words("zebra"), lexicon.anagrams("zebr?"), lexicon.scored("zebra")
            lexicon.bingos("zebra", through="sn"), lexicon.with_prefix("zeb"), lexicon[5]
            lexicon.search("z?b*"), list(itertools.islice(lexicon.phrases("zebras"), 3))
            lexicon.root.children, Board(lexicon).moves("zebra")[0]
            with pytest.raises(RackError):
                lexicon.words("z1")
        gc.collect()
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(word), sys.getrefcount(None)

    tracemalloc.start()
    try:
        before, after = ask(20), ask(500)
    finally:
        tracemalloc.stop()
    assert after[0] - before[0] < 10_000
    assert after[1] == before[1]
    assert abs(after[2] - before[2]) < 100
