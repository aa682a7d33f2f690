import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dawg_solver import DawgSolverError
from dawg_solver.files.inputs import guarded_files, open_input, release_input
from dawg_solver.formats.atomic import back_up, check_output, write_atomically


@pytest.mark.parametrize("mishap", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_alone(tmp_path, mishap):
    def pieces():
        yield b"new" * 10_000
        raise mishap

    (tmp_path / "x").write_bytes(b"old")
    with pytest.raises(type(mishap)):
        write_atomically(tmp_path / "x", pieces())
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("x", b"old")]


def test_links_and_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(tmp_path / "pipe", b"data")
    assert os.read(reader, 9) == b"data"
    os.close(reader)


def test_errors_name_the_target(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent/x\.dawg"):
        write_atomically(tmp_path / "absent/x.dawg", b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_device_is_named():
    with pytest.raises(OSError, match="/dev/full"):
        write_atomically("/dev/full", b"data")


@pytest.mark.parametrize("name", ["/dev/fd/{}", "/proc/self/fd/{}", "/dev/../dev/fd/{}"])
def test_a_descriptor_is_written_where_it_stands(tmp_path, name):
    with open(tmp_path / "log", "wb", buffering=0) as log:
        (tmp_path / "link").symlink_to(name.format(log.fileno()))
        if not (tmp_path / "link").exists():
            pytest.skip(f"needs {name}")
        log.write(b"1")
        write_atomically(tmp_path / "link", b"2")
        log.write(b"3")
        assert back_up(tmp_path / "link") is None
    assert (tmp_path / "log").read_bytes() == b"123"


def test_a_read_only_file_is_refused(tmp_path):
    (tmp_path / "x").write_bytes(b"old")
    (tmp_path / "x").chmod(0o444)
    for attempt in (back_up, lambda path: write_atomically(path, b"new")):
        with pytest.raises(PermissionError, match="read-only"):
            attempt(tmp_path / "x")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_process_and_leaves_nothing(tmp_path, number):
    program = f"""if True:
        import signal, sys
        from dawg_solver.formats.atomic import writing
        signal.signal({number:d}, signal.SIG_DFL)
        with writing(sys.argv[1]) as file:
            signal.raise_signal({number:d})"""
    ended = subprocess.run([sys.executable, "-Pc", program, tmp_path / "x"], check=False)
    assert (ended.returncode, list(tmp_path.iterdir())) == (-number, [])


def test_handlers_are_left_as_they_were_and_threads_can_write(tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN), signal.getsignal(signal.SIGTERM)
    write_atomically(tmp_path / "x", b"1")
    assert signal.signal(signal.SIGHUP, before[0]) == signal.SIG_IGN
    assert signal.getsignal(signal.SIGTERM) == before[1]
    with ThreadPoolExecutor() as pool:
        pool.submit(write_atomically, tmp_path / "x", b"2").result()
    assert (tmp_path / "x").read_bytes() == b"2"


def test_backups(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.chdir(tmp_path)
    assert back_up("g.gcg") is None
    (tmp_path / "g.gcg").write_bytes(b"old")
    assert [back_up("g.gcg"), back_up("g.gcg")] == ["g.1.gcg", "g.2.gcg"]
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"g\.3\.gcg"):
        back_up("g.gcg")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"] * 3


def test_a_command_cannot_read_and_write_one_file_in_either_order(tmp_path):
    (path := tmp_path / "x").write_bytes(b"old")
    with guarded_files():
        check_output(path)
        with pytest.raises(DawgSolverError, match="also an input"):
            open_input(path)
    with guarded_files():
        open_input(path).close()
        with pytest.raises(DawgSolverError, match="also an input"):
            write_atomically(path, b"new")
        release_input(path)
        write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
