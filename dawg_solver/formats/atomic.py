"""The one way to write a file: it ends up wholly new or untouched, and nothing else is lost."""

import errno
import filecmp
import itertools
import os
import re
import signal
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

from dawg_solver.errors import DawgSolverError
from dawg_solver.files.inputs import note_output, running_command
from dawg_solver.formats.kinds import FileKind, kind_of

_ENDING_SIGNALS = [
    getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, n)
]
_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d{1,9})")
_LOCK_TRIES = 1000
_MAX_LINKS = 40
_BLOCK = 1 << 16


def write_atomically(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """Write these bytes as `writing` does."""
    with writing(path) as file:
        file.writelines([data] if isinstance(data, bytes) else data)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends well.

    Links are followed and permissions kept. A pipe, a device or an open descriptor such as
    /dev/stdout cannot be replaced, so it is added to. Refuses what `check_output` refuses,
    and within a command, what `_check_replacement` does.
    """
    name = os.fsdecode(path)
    check_output(name)
    try:
        with _stream(name) if _is_stream(name) else _replacing(name, like=name) as file:
            yield file
    except OSError as error:
        if error.errno and error.filename is None:  # as for a full disk
            error.filename = name
        raise


def check_output(
    path: str | os.PathLike[str], kind: FileKind | None = None, *, unnamed: str | None = None
) -> None:
    """Refuse a folder, a read-only file, or an input of the command. Call it before long work.

    Once its inputs are read, a command may give the `kind` that it will write, to have a file of
    another refused now and not later. `unnamed`, such as "lexicon", says that what it will write
    was left to the default.
    """
    name = os.fsdecode(path)
    note_output(name)
    if unnamed and (command := running_command()):
        command.unnamed[name] = unnamed
    if os.path.isdir(name):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if _is_stream(name):
        return
    folder = os.path.dirname(os.path.realpath(name))
    if not (os.path.basename(name) and os.path.isdir(folder)):
        raise FileNotFoundError(errno.ENOENT, "No such folder", name)
    try:
        marked_writable = os.stat(name).st_mode & _ANYONE_WRITES  # root may write to anything
    except FileNotFoundError:
        pass
    else:
        if not (marked_writable and os.access(name, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only", name)
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, "Its folder is read-only", name)
    if kind and (held := _kind_at_stake(name)) not in (None, kind):
        raise _refusal(f"{name} is {held}, not {kind}")


def _kind_at_stake(name: str) -> FileKind | None:
    """What a command would destroy by writing here, unless it was told to."""
    if not (command := running_command()) or command.force or not os.path.isfile(name):
        return None
    with open(name, "rb") as file:
        kind = kind_of(file)
    return None if kind is FileKind.EMPTY else kind


def _check_replacement(name: str, new: str) -> None:
    """A command replaces a file only by one of its kind, and never by a default that differs."""
    if not (held := _kind_at_stake(name)) or filecmp.cmp(name, new, shallow=False):
        return
    with open(new, "rb") as file:
        kind = kind_of(file)
    if held is not kind or held in (FileKind.TEXT, FileKind.DATA):
        other = "would be emptied" if kind is FileKind.EMPTY else "would become something else"
        vague = kind in (FileKind.EMPTY, FileKind.TEXT, FileKind.DATA)
        raise _refusal(f"{name} is {held}, " + (f"and {other}" if vague else f"not {kind}"))
    if (command := running_command()) and (unnamed := command.unnamed.get(name)):
        raise _refusal(
            f"{name} is {held}, and the default {unnamed} would take its place",
            f"name the {unnamed} to write",
        )


def _refusal(reason: str, cure: str = "give the output another name") -> DawgSolverError:
    return DawgSolverError(f"{reason}; {cure}, or add `force=True` to replace it")


def back_up(path: str | os.PathLike[str]) -> str | None:
    """Copy a file that is about to be replaced to the first free name of x.1.gcg, x.2.gcg...

    Returns that name, or None if there is nothing to keep. A failure leaves no copy.
    """
    name = os.fsdecode(path)
    check_output(name)
    if _is_stream(name) or not (os.path.exists(name) and os.path.getsize(name)):
        return None
    kept = _free_name(name)
    with open(name, "rb") as earlier, _replacing(kept, like=name) as copy:
        status = os.fstat(earlier.fileno())
        copy.writelines(iter(lambda: earlier.read(_BLOCK), b""))
    with suppress(OSError):
        os.utime(kept, ns=(status.st_atime_ns, status.st_mtime_ns))
    return kept


class SharedFile:
    """A file that this run saves again and again, and that other runs may be saving too."""

    def __init__(self, name: str, seen: bytes | None = None) -> None:
        self.name = name
        self._seen = seen  # what this run last read or wrote there

    def save(self, data: bytes) -> str | None:
        """Write, without replacing what this run has not seen. Returns the name of any new file.

        A first save keeps the earlier file under that name. If the file has changed since this run
        saw it, it stays as it is, and this run goes on under that name.
        """
        with _folder_locked(self.name):
            other = None
            if self._seen is None:
                other = back_up(self.name)
            elif not _is_stream(self.name) and os.path.exists(self.name):
                with open(self.name, "rb") as file:
                    if file.read(len(self._seen) + 1) != self._seen:
                        other = self.name = _free_name(self.name)
            write_atomically(self.name, data)
        self._seen = data
        return other


@contextmanager
def _folder_locked(name: str) -> Iterator[None]:
    """Keep other runs from saving beside this file, where the system has such locks."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            folder = os.open(os.path.dirname(os.path.realpath(name)), os.O_RDONLY)
            stack.callback(os.close, folder)
            for _ in range(_LOCK_TRIES):  # a run that was suspended must not stop this one
                with suppress(BlockingIOError):
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(0.005)
        yield


def _free_name(name: str) -> str:
    stem, suffix = os.path.splitext(name)
    names = (f"{stem}.{number}{suffix}" for number in itertools.count(1))
    return next(itertools.filterfalse(os.path.lexists, names))


def _is_stream(name: str) -> bool:
    return bool(_descriptor(name)) or (os.path.exists(name) and not os.path.isfile(name))


def _descriptor(name: str) -> re.Match[str] | None:
    """The open descriptor that a name leads to, as /dev/stdout leads to /proc/self/fd/1."""
    for _ in range(_MAX_LINKS):
        folder = os.path.realpath(os.path.dirname(name))
        name = os.path.join(folder, os.path.basename(name))
        if (descriptor := _DESCRIPTOR.fullmatch(name)) or not os.path.islink(name):
            return descriptor
        name = os.path.join(folder, os.readlink(name))
    return None


def _stream(name: str) -> BinaryIO:
    """Our own descriptor is used as it is, since opening it anew would lose its place."""
    descriptor = _descriptor(name)
    if not descriptor or descriptor["process"] not in (None, str(os.getpid())):
        return open(name, "ab")
    for earlier in filter(None, (sys.stdout, sys.stderr)):
        earlier.flush()
    return open(int(descriptor["number"]), "wb", closefd=False)


@contextmanager
def _replacing(name: str, *, like: str) -> Iterator[BinaryIO]:
    """Write beside the target with the permissions of `like`, then rename over it."""
    target = os.path.realpath(name)
    temporary = os.path.join(os.path.dirname(target), f".dawg-solver-{os.urandom(6).hex()}.tmp")
    try:
        with _removed_at_last(temporary):
            with open(temporary, "xb") as file:
                with suppress(FileNotFoundError):
                    os.chmod(temporary, stat.S_IMODE(os.stat(like).st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
            _check_replacement(name, temporary)
            os.replace(temporary, target)
    except OSError as error:
        if error.errno and error.filename in (None, temporary):
            raise OSError(error.errno, error.strerror, name) from None
        raise


@contextmanager
def _removed_at_last(temporary: str) -> Iterator[None]:
    """Remove a file when the block ends, or when a signal is about to end the process."""

    def remove() -> None:
        with suppress(OSError):
            os.remove(temporary)

    def remove_and_end(number: int, _frame: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    taken = []
    try:
        with suppress(ValueError):  # only the main thread may handle signals
            for number in _ENDING_SIGNALS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, remove_and_end)
                    taken.append(number)
        yield
    finally:
        remove()
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
