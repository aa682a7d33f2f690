"""The SQLite file of a cardbox: recognized before it is touched, and changed in transactions."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from dawg_solver.errors import CardboxError
from dawg_solver.files.inputs import note_input

# docs/study.md describes the tables. A file's own definitions are compared with these, so not a
# word of them may change without a new version and a way up from this one.
APPLICATION_ID = int.from_bytes(b"DWGc")
VERSION = 1

DEFINITIONS = (
    """CREATE TABLE lexicon (
    name TEXT,
    words INTEGER NOT NULL,
    digest TEXT NOT NULL,
    source BLOB,
    tiles BLOB
)""",
    """CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    question TEXT NOT NULL,
    place INTEGER NOT NULL,
    added INTEGER NOT NULL,
    state INTEGER NOT NULL DEFAULT 0,
    due INTEGER,
    last_asked INTEGER,
    stability REAL,
    difficulty REAL,
    passed INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (question, kind)
)""",
    "CREATE INDEX cards_in_turn ON cards (due, place)",
    """CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card INTEGER NOT NULL REFERENCES cards (id),
    time INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    found TEXT NOT NULL,
    missed TEXT NOT NULL,
    wrong TEXT NOT NULL
)""",
)
# The first removal adds these. A box is whole without them, and earlier releases pass over them.
REMOVED_TABLES = (
    """CREATE TABLE removed_cards (
    question TEXT NOT NULL,
    kind TEXT NOT NULL,
    state INTEGER NOT NULL,
    due INTEGER,
    last_asked INTEGER,
    stability REAL,
    difficulty REAL,
    passed INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    PRIMARY KEY (question, kind)
)""",
    """CREATE TABLE removed_reviews (
    id INTEGER PRIMARY KEY,
    question TEXT NOT NULL,
    kind TEXT NOT NULL,
    time INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    found TEXT NOT NULL,
    missed TEXT NOT NULL,
    wrong TEXT NOT NULL
)""",
)

_PATIENCE = 20  # seconds to wait for another program's transaction
_FEW_PAGES = 512  # 2 MB; matching the indexes takes fifteen times as long as the rest
_NO_LOCKS = "is on a file system without locks, which a cardbox needs; move it to a local disk"
_CAUSES = {
    # SQLite takes a file system's "no locks available" for a lock that is held.
    sqlite3.SQLITE_BUSY: f"is locked by another program; if none is using it, it {_NO_LOCKS}",
    sqlite3.SQLITE_IOERR_CHECKRESERVEDLOCK: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_LOCK: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_RDLOCK: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_UNLOCK: _NO_LOCKS,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check its folder and its permissions",
    sqlite3.SQLITE_FULL: "cannot be written, as the disk is full; what it held is safe",
    sqlite3.SQLITE_IOERR: "cannot be read or written (is the disk full?); what it held is safe",
    sqlite3.SQLITE_NOTADB: "is not a cardbox; it was left as it is",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
}


class Damage(Exception):
    """A stored value that no cardbox holds. `explained` turns it into a CardboxError."""


@contextmanager
def explained(path: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a CardboxError that names it."""
    try:
        yield
    except sqlite3.ProgrammingError as error:  # closed, or used by another thread
        raise CardboxError(f"{path}: {error}") from None
    except (sqlite3.Error, UnicodeDecodeError, Damage) as error:
        code = getattr(error, "sqlite_errorcode", 0)
        damaged = f"is damaged ({error!s:.80}); it was left as it is, so restore a copy"
        cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF, damaged)
        raise CardboxError(f"{path} {cause}") from None


def uri_of(path: PurePath) -> str:
    """`as_uri` would make a host of the server in a Windows network path, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def connect(path: str, mode: str) -> sqlite3.Connection:
    """Open a file, and never a pipe or a device. Transactions are begun by hand."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise CardboxError(f"{path} is not a file, so it cannot be a cardbox")
    uri = f"{uri_of(Path(path).absolute())}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=_PATIENCE, isolation_level=None)
    note_input(path, path)
    return connection


def check_pages(connection: sqlite3.Connection, path: str) -> None:
    """Check every page, and in a file of ordinary size also that the indexes match the tables."""
    (pages,) = connection.execute("PRAGMA page_count").fetchone()
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    if os.path.getsize(path) % page_size:  # SQLite would fill the last page with zeros
        raise Damage("it is cut short")
    check = "integrity_check" if pages <= _FEW_PAGES else "quick_check"
    (verdict,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
    if verdict != "ok":
        raise Damage(verdict.splitlines()[-1])


class Database:
    """An open cardbox file. It is locked only within `reading` and `writing`."""

    def __init__(self, path: str, *, create: bool) -> None:
        self.path = path
        if not (create or os.path.exists(path)):
            raise CardboxError(f"there is no cardbox at {path}; `cards add` starts one")
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise FileNotFoundError(errno.ENOENT, "No such folder", path)
        with explained(path):
            if os.path.isfile(path) and os.path.getsize(path):
                self._glance()
            self._connection = connect(path, "rwc")
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path), self._connection as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on the disk when it ends, or none of it."""
        with explained(self.path):
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                with self._connection as connection:
                    yield connection
            except sqlite3.OperationalError:
                with suppress(sqlite3.Error):  # SQLite leaves a failed write for a read to undo
                    definitions(self._connection)
                raise

    def check_writable(self) -> None:
        """Begin a change and drop it, which fails just where a real one would begin to."""
        with self.writing() as connection:
            connection.execute(f"PRAGMA user_version = {VERSION}")
            connection.rollback()

    def _glance(self) -> None:
        """Read the header alone. To open a file in earnest may replay its journal into it."""
        with closing(connect(self.path, "ro&immutable=1")) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # bears with a half-written file
            self._check_header(connection)

    def _check_header(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            cure = "it was left as it is (`cards import` reads Zyzzyva's)"
            raise CardboxError(f"{self.path} is not a dawg_solver cardbox; {cure}")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise CardboxError(
                f"{self.path} is a cardbox of version {version}, newer than the {VERSION} "
                "that this release reads; upgrade dawg_solver"
            )
        if version < 1:
            raise Damage("it has no version")

    def _prepare(self) -> None:
        with self.reading() as connection:
            empty = not definitions(connection) and not os.path.getsize(self.path)
        if empty:
            self._create()
        with self.reading() as connection:
            self._check_header(connection)
            if not definitions(connection).issuperset(DEFINITIONS):
                raise Damage("its tables have been changed")
            check_pages(connection, self.path)

    def _create(self) -> None:
        with self.writing() as connection:
            if not definitions(connection):  # or another program has just been quicker
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {VERSION}")
                for definition in DEFINITIONS:
                    connection.execute(definition)


def definitions(connection: sqlite3.Connection) -> set[str]:
    return {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
