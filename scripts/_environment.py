"""Keeps the checkout's own virtual environment and its compiled core up to date.

    python3 scripts/_environment.py [EXTRA...]

EXTRA names optional dependencies in pyproject.toml. Progress goes to standard error, and only if
there is work to do. The scripts beside this one call it; they run from any directory.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("dawg_solver needs Python 3.11 or later; set PYTHON to the one to use")

import fcntl
import os
import subprocess
import time
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin/python"
BUILT = VENV / "built"  # as old as the start of the last good build
INSTALLED = VENV / "installed"  # the requirements met so far, one a line
SOURCES = ["setup.py", "pyproject.toml", "lexicons/*.txt", "dawg_solver/data/tiles/english.toml"]
SOURCES += ["lexicons/weights.tsv"]
SOURCES += [f"dawg_solver/_core/**/*.{suffix}" for suffix in ("pyx", "pxd", "pxi", "h")]


def run(purpose: str, *command: object) -> None:
    """Run a step quietly, leaving standard input and output to the program that follows."""
    print(f"dawg-solver: {purpose}...", file=sys.stderr)
    step = subprocess.run(
        [str(word) for word in command],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if step.returncode:
        print(f"{step.stdout[-6000:]}\ndawg-solver: {purpose} failed", file=sys.stderr)
        sys.exit(2)


def install(extras: list[str]) -> None:
    if not INSTALLED.exists() or not PYTHON.exists():
        run("creating .venv", sys.executable, "-m", "venv", VENV)
        BUILT.unlink(missing_ok=True)
        INSTALLED.write_text("")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = project["build-system"]["requires"] + project["project"]["dependencies"]
    for extra in extras:
        wanted += project["project"]["optional-dependencies"][extra]
    have = INSTALLED.read_text().splitlines()
    if missing := [requirement for requirement in wanted if requirement not in have]:
        run("installing requirements", PYTHON, "-m", "pip", "install", *missing)
        INSTALLED.write_text("\n".join(have + missing))


def build() -> None:
    newest = max(path.stat().st_mtime for pattern in SOURCES for path in ROOT.glob(pattern))
    names = [path.stem.removesuffix("-additions") for path in ROOT.glob("lexicons/*.txt")]
    lexicons = [ROOT / f"dawg_solver/data/lexicons/{name}.dawg" for name in names]
    if BUILT.exists() and BUILT.stat().st_mtime >= newest and all(map(Path.exists, lexicons)):
        return
    started = time.time()
    run("compiling the core and the lexicons", PYTHON, "setup.py", "build_ext", "--inplace")
    # A relative path, so that the checkout can be moved.
    for packages in VENV.glob("lib/python*/site-packages"):
        (packages / "dawg_solver.pth").write_text(os.path.relpath(ROOT, packages) + "\n")
    BUILT.touch()
    os.utime(BUILT, (started, started))


if __name__ == "__main__":
    VENV.mkdir(exist_ok=True)
    with open(VENV / "lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)  # two commands in one pipeline must not both build
            install(sys.argv[1:])
            build()
        except KeyboardInterrupt:
            sys.exit(130)
