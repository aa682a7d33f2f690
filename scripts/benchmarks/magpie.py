"""Runs a MAGPIE that the user has built (`--magpie DIR`), through its console.

DIR has `bin/magpie`, and in `data` its layouts, letter distributions and `strategy/winpct.csv`.
Nothing is written there. The lexicon, its word map and the leave values are made in a temporary
folder, so that both programs have the same words and the same values.
"""

import gc
import resource
import subprocess
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from dawg_solver.board import Leaves

LONGEST_WORD = 15
_LEXICON = "TWLBENCH"  # MAGPIE tells the tiles from how the name starts
_QUIET = "-mode sync -savesettings false -threads 1 -hr false -shwithmoves false"
# With its word map it prunes by leave values even when it sorts by score, so these must be zeros.
BY_SCORE = "-leaves TWLZERO -s1 score -s2 score"


class Magpie:
    """MAGPIE on one thread, with these words and our English leave values."""

    def __init__(self, folder: Path, words: Iterable[str]) -> None:
        self._program = folder.resolve() / "bin/magpie"
        if not self._program.is_file():
            raise SystemExit(f"there is no {self._program}; give the folder of a built MAGPIE")
        self._scratch = TemporaryDirectory()
        data = Path(self._scratch.name, "data")
        (data / "lexica").mkdir(parents=True)
        for name in ("layouts", "letterdistributions", "strategy"):
            (data / name).symlink_to(folder.resolve() / "data" / name)
        lines = "".join(f"{word}\n" for word in words if 2 <= len(word) <= LONGEST_WORD)
        (data / f"lexica/{_LEXICON}.txt").write_text(lines, encoding="ascii")
        Leaves.load("english").save(data / f"lexica/{_LEXICON}.klv2")
        conversions = [f"convert text2{kind} {_LEXICON}" for kind in ("kwg", "wordmap")]
        self._console("", [*conversions, "createdata klv TWLZERO english"])
        self.word_map_bytes = (data / f"lexica/{_LEXICON}.wmp").stat().st_size

    def run(self, commands: Sequence[str], settings: str = "", *, word_map: bool) -> str:
        """What these commands print. Stops if one fails."""
        return self._console(f"-lex {_LEXICON} -wmp {str(word_map).lower()} {settings}", commands)

    def _console(self, settings: str, commands: Sequence[str]) -> str:
        done = subprocess.run(
            [self._program, "set", *_QUIET.split(), *settings.split()],
            input="".join(f"{command}\n" for command in commands),
            capture_output=True,
            encoding="utf-8",
            cwd=self._scratch.name,
        )
        printed = done.stdout + done.stderr
        if done.returncode or "(error " in printed:
            raise SystemExit(f"MAGPIE failed: {printed[printed.find('(error ') :][:500]}")
        return done.stdout


def magpie_for(options: Namespace) -> Magpie | None:
    """The MAGPIE of this run, or None if it has none. It is set up once."""
    if options.magpie and not hasattr(options, "running_magpie"):
        options.running_magpie = Magpie(options.magpie, options.word_list)
    return getattr(options, "running_magpie", None)


@dataclass(frozen=True)
class Task:
    """Commands to time. What `idle` takes, start-up included, is not held against MAGPIE."""

    magpie: Magpie
    commands: Sequence[str]
    settings: str
    word_map: bool
    idle: Sequence[str] = ()

    @property
    def rival(self) -> str:
        return "MAGPIE with its word map" if self.word_map else "MAGPIE"

    def seconds(self, commands: Sequence[str]) -> float:
        start = _children_time()
        self.magpie.run(commands, self.settings, word_map=self.word_map)
        return _children_time() - start


def least_times_beside(
    runs: int, job: Callable[[], object], tasks: Sequence[Task]
) -> tuple[float, list[float]]:
    """The least CPU seconds of our job, and of each task. They take turns."""
    ours = float("inf")
    busy, idle = [ours] * len(tasks), [ours] * len(tasks)
    for _ in range(runs):
        gc.collect()
        start = time.process_time()
        job()
        ours = min(ours, time.process_time() - start)
        for place, task in enumerate(tasks):
            busy[place] = min(busy[place], task.seconds(task.commands))
            idle[place] = min(idle[place], task.seconds(task.idle))
    return ours, [whole - overhead for whole, overhead in zip(busy, idle, strict=True)]


def _children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
