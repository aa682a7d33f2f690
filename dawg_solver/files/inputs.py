"""The one way to open a file for reading, which lets a command know its inputs from its outputs.

Outside `guarded_files` nothing is remembered, so a program may load and save the same path.
"""

from __future__ import annotations

import os
import stat
import sys

from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, BinaryIO, TypeAlias

    Path: TypeAlias = str | os.PathLike[str]
    _Identity: TypeAlias = tuple[int, int]

_commands: list[guarded_files] = []  # those now running


class guarded_files:
    """The files of one command. None can be both read and written, whichever comes first.

    Unless `force` is set, `atomic` also replaces a file only by one of its own kind.
    """

    def __init__(self, *, force: bool = False) -> None:
        self.force = force
        self.unnamed: dict[str, str] = {}  # by output, what was left to the default for it
        self.inputs: dict[_Identity, str] = {}
        self.outputs: set[str] = set()

    def __enter__(self) -> None:
        _commands.append(self)
        note_input(sys.stdin, "standard input")

    def __exit__(self, *exception: object) -> None:
        _commands.remove(self)


def running_command() -> guarded_files | None:
    return _commands[-1] if _commands else None


def open_input(path: Path) -> BinaryIO:
    """Open a file to read its bytes."""
    note_input(path, os.fsdecode(path))
    return open(path, "rb")


def read_up_to(path: Path, limit: int) -> bytes:
    """The whole of a file, or one byte more than `limit`."""
    with open_input(path) as file:
        # `read` sets aside all that it is asked for. A pipe has no size.
        return file.read(min(os.fstat(file.fileno()).st_size or limit, limit) + 1)


def note_input(source: Path | IO[bytes] | IO[str], name: str) -> None:
    """Protect a file that was opened some other way. `name` is what messages call it."""
    for command in _commands:
        if identity := _identity(source):
            command.inputs.setdefault(identity, name)
            for output in command.outputs:
                if _identity(output) == identity:
                    raise _clash(output, name)


def release_input(path: Path) -> None:
    """Let the command replace a file that it has read, such as a game that it goes on with."""
    for command in _commands:
        if identity := _identity(path):
            command.inputs.pop(identity, None)


def note_output(path: str) -> None:
    """Refuse a file that has been read, and see to it that it is not read later."""
    for command in _commands:
        if (identity := _identity(path)) in command.inputs:
            raise _clash(path, command.inputs[identity])
        command.outputs.add(path)


def _identity(source: Path | IO[bytes] | IO[str]) -> _Identity | None:
    """What all the names of a stored file share. A pipe or a terminal has nothing to lose."""
    try:
        status = os.stat(source if isinstance(source, str | os.PathLike) else source.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _clash(output: str, name: str) -> DawgSolverError:
    alias = "" if name == output else f" ({name})"
    return DawgSolverError(f"{output} is also an input{alias}; give the output another name")
