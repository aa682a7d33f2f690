"""The `dawg-solver` program. Only the command that is run gets imported and parsed."""

from __future__ import annotations

import gc
import io
import os
import sys
import warnings

from dawg_solver import __version__
from dawg_solver.cli.commands import COMMANDS, overview
from dawg_solver.cli.plain_parser import NotPlain, PlainParser
from dawg_solver.cli.streams import BAD_INPUT, FOUND, complain
from dawg_solver.errors import DawgSolverError, MismatchWarning, SkippedWordsWarning
from dawg_solver.files.inputs import guarded_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

__all__ = ["main"]

_INTERRUPTED = 130  # what a shell reports for SIGINT and SIGPIPE
_PIPE_CLOSED = 141
_OBJECTS_A_COLLECTION = 20_000  # so that a lookup ends before the first
_OUTPUT_BUFFER = 1 << 16  # bytes, which is what a pipe holds
# The modules whose commands a PlainParser can read.
_LOOKUPS = ("lookup", "check", "search", "phrases", "suggestions", "boggle")


def run_program() -> int:
    """`main`, with savings that suit only a process of its own."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    status = main()
    if _nothing_awaits_the_exit():
        os._exit(status)  # `main` has flushed, and taking Python apart is a tenth of a lookup
    gc.freeze()  # spares the collector a last pass over everything imported
    return status


def _nothing_awaits_the_exit() -> bool:
    """Whether no exit handler, thread, profiler, debugger or prompt can have work left."""
    watched = sys.gettrace() or sys.getprofile() or sys.flags.inspect
    return not watched and sys.modules.keys().isdisjoint(["atexit", "threading", "cProfile"])


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        _prepare_streams()
        with warnings.catch_warnings():
            warnings.simplefilter("always", SkippedWordsWarning)
            warnings.simplefilter("default", MismatchWarning)  # each is said once
            warnings.showwarning = lambda message, *_, **__: complain(message)
            status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        _abandon_output()
        return _INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return _PIPE_CLOSED
    except DawgSolverError as error:
        complain(error)
    except OSError as error:
        complain(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        )
    except MemoryError:
        complain("out of memory")
    try:
        sys.stdout.flush()
    except OSError:
        _abandon_output()
    return BAD_INPUT


def _run(argv: list[str]) -> int:
    if not argv:
        print(overview(), file=sys.stderr)
        return BAD_INPUT
    name, *arguments = argv
    if name == "help" and arguments:
        name, arguments = arguments[0], ["--help"]
    if name in ("-h", "--help", "help", "--version"):
        print(f"dawg-solver {__version__}" if name == "--version" else overview())
        return FOUND
    if name not in COMMANDS:
        raise DawgSolverError(_unknown_command(name))
    home, summary = COMMANDS[name]
    module = __import__(f"{__name__}.commands.{home}", fromlist=["_"])
    configure = getattr(module, f"configure_{name}")
    try:
        args = _parse_plainly(configure, arguments) if home in _LOOKUPS else None
        if args is None:
            from dawg_solver.cli.parser import Parser

            configure(parser := Parser(name, summary))
            args = parser.parse(arguments)
    except SystemExit:  # after --help; mistakes raise DawgSolverError
        return FOUND
    with guarded_files(force=getattr(args, "force", False)):
        status: int = getattr(module, f"run_{name}")(args)
    return status


def _parse_plainly(configure: Callable[..., None], arguments: list[str]) -> Namespace | None:
    try:
        configure(parser := PlainParser())
        return parser.parse(arguments)
    except NotPlain:
        return None


def _unknown_command(name: str) -> str:
    from difflib import get_close_matches

    if name in ("-v", "-V", "version"):
        return f"there is no command {name!r}; did you mean --version?"
    if name.startswith("-"):
        return f"options such as {name} go after the command; see dawg-solver --help"
    guesses = get_close_matches(name.lower(), COMMANDS, n=1)
    cure = f"did you mean {guesses[0]}?" if guesses else "see dawg-solver --help"
    return f"there is no command {name!r}; {cure}"


def _prepare_streams() -> None:
    """Survive closed streams. Pipes get UTF-8, since a narrower encoding would garble words."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        unbuffered = isinstance(sys.stdout.buffer, io.FileIO)  # and loses the rest of a short write
        if unbuffered or (sys.stdout is sys.__stdout__ and not sys.stdout.isatty()):
            sys.stdout.flush()
            raw = io.FileIO(sys.stdout.fileno(), "w", closefd=False)
            buffer = io.BufferedWriter(raw, _OUTPUT_BUFFER)
            sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=unbuffered)
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _abandon_output() -> None:
    """Keep Python from blocking on, or complaining of, buffered output as it exits."""
    if isinstance(getattr(getattr(sys.stdout, "buffer", None), "raw", None), io.FileIO):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
