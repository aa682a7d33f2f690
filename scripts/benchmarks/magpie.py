"""Runs a MAGPIE that the user has built (`--magpie DIR`), through its console. Needs Linux.

DIR has `bin/magpie`, and in `data` its layouts, letter distributions and `strategy/winpct.csv`.
Nothing is written there. Its lexicon and leave values are made from ours, in a temporary folder
or in that of `--magpie-files`. Only the latter gets the rack info table, which takes minutes.
"""

import gc
import hashlib
import os
import re
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from benchmarks import measure
from dawg_solver.board import Leaves

LONGEST_WORD = 15
_LEXICON = "TWLBENCH"  # MAGPIE tells the tiles from how the name starts
# With its word map it prunes by leave values even when it sorts by score, so these must be zeros.
BY_SCORE = "-leaves TWLZERO -s1 score -s2 score"
_QUIET = "-mode sync -savesettings false -threads 1 -hr false -shwithmoves false"


class Tables(Enum):
    """What MAGPIE has to speed it up, by the name that it then has in a row."""

    NONE = "MAGPIE"
    WORD_MAP = "MAGPIE with its word map"
    RACK_INFO = "MAGPIE with its word map and rack info table"


class Console:
    """A MAGPIE that has started, so that loading its tables is not held against it."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin
        assert process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._status = Path(f"/proc/{process.pid}/stat")
        self.run([])

    def run(self, commands: Sequence[str]) -> str:
        """What these commands print, up to the version that marks their end. Stops if one fails."""
        Thread(target=self._send, args=[[*commands, "version"]], daemon=True).start()
        printed = ""
        for line in self._output:
            if "(error " in line:
                raise SystemExit(f"MAGPIE failed: {line}")
            if re.fullmatch(r"\d+\.\d+\.\d+\n", line):
                return printed
            printed += line
        raise SystemExit(f"MAGPIE stopped: {printed[-500:]}")

    def _send(self, commands: Sequence[str]) -> None:
        with suppress(BrokenPipeError):  # `run` says why
            print(*commands, sep="\n", file=self._input, flush=True)

    def timed(self, commands: Sequence[str]) -> tuple[float, str]:
        """The CPU seconds that they take, and what they print."""
        start, printed = self._cpu_time(), self.run(commands)
        return self._cpu_time() - start, printed

    def _cpu_time(self) -> float:
        user, system = self._status.read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Magpie:
    """MAGPIE on one thread, with these words and our English leave values."""

    def __init__(self, folder: Path, words: Iterable[str], kept: Path | None) -> None:
        self._program = folder.resolve() / "bin/magpie"
        if not self._program.is_file():
            raise SystemExit(f"there is no {self._program}; give the folder of a built MAGPIE")
        self.tables = list(Tables) if kept else [Tables.NONE, Tables.WORD_MAP]
        self._scratch = TemporaryDirectory()
        lines = "".join(f"{word}\n" for word in words if 2 <= len(word) <= LONGEST_WORD).encode()
        Leaves.load("english").save(saved := Path(self._scratch.name, "leaves.klv2"))
        leaves = saved.read_bytes()
        self._home = (kept or saved.parent) / hashlib.sha256(lines + leaves).hexdigest()[:12]
        lexica = self._home / "data/lexica"
        if not (done := self._home / "done").exists():
            lexica.mkdir(parents=True, exist_ok=True)
            for name in ("layouts", "letterdistributions", "strategy"):
                (lexica.parent / name).unlink(missing_ok=True)
                (lexica.parent / name).symlink_to(folder.resolve() / "data" / name)
            (lexica / f"{_LEXICON}.klv2").write_bytes(leaves)
            (lexica / f"{_LEXICON}.txt").write_bytes(lines)
            print(f"Making MAGPIE's files in {self._home}...", file=sys.stderr)
            kinds = ["text2kwg", "text2wordmap", *(["klvwmp2rit"] if kept else [])]
            conversions = [f"convert {kind} {_LEXICON}" for kind in kinds]
            with self._started("") as console:
                console.run([*conversions, "createdata klv TWLZERO english"])
            done.touch()
        self.word_map_bytes = (lexica / f"{_LEXICON}.wmp").stat().st_size

    def console(self, tables: Tables, settings: str) -> AbstractContextManager[Console]:
        aids = f"-wmp {tables != Tables.NONE} -rit {tables == Tables.RACK_INFO}".lower()
        return self._started(f"-lex {_LEXICON} {aids} {settings}")

    @contextmanager
    def _started(self, settings: str) -> Iterator[Console]:
        with subprocess.Popen(
            [self._program, "set", *_QUIET.split(), *settings.split()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self._home,
        ) as process:
            try:
                yield Console(process)
            finally:
                process.kill()


def magpie_for(options: Namespace) -> Magpie | None:
    """The MAGPIE of this run, or None if it has none. It is set up once."""
    if options.magpie and not hasattr(options, "running_magpie"):
        options.running_magpie = Magpie(options.magpie, options.word_list, options.magpie_files)
    return getattr(options, "running_magpie", None)


@dataclass(frozen=True)
class Task:
    """Commands to time. What `idle` takes is not held against MAGPIE."""

    commands: Sequence[str]
    settings: str = ""
    idle: Sequence[str] = ()
    check: Callable[[str], None] | None = None  # of what the commands print


def least_times_beside(
    job: Callable[[], object], magpie: Magpie, task: Task, tables: Sequence[Tables] = ()
) -> tuple[float, dict[Tables, float]]:
    """The least CPU seconds of our job, and of the task with each of MAGPIE's tables, in turns."""
    ours, tables = float("inf"), tables or magpie.tables
    busy, idle = dict.fromkeys(tables, ours), dict.fromkeys(tables, ours)
    job()  # so that our tables are ready too, should there be only one pass
    with ExitStack() as stack:
        consoles = [stack.enter_context(magpie.console(each, task.settings)) for each in tables]
        for _ in measure.turns(rivals=len(tables)):
            gc.collect()
            start = time.process_time()
            job()
            ours = min(ours, time.process_time() - start)
            for each, console in zip(tables, consoles, strict=True):
                seconds, printed = console.timed(task.commands)
                if task.check:
                    task.check(printed)
                busy[each] = min(busy[each], seconds)
                idle[each] = min(idle[each], console.timed(task.idle)[0])
    return ours, {each: busy[each] - idle[each] for each in tables}
