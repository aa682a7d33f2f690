"""The lexicon that a cardbox remembers: how it is known again, and where it is found."""

import hashlib
import os
from contextlib import closing
from sqlite3 import Connection
from typing import NamedTuple, TypeAlias

from dawg_solver.errors import CardboxError, MismatchWarning, warn
from dawg_solver.files.toml_file import bundled_names
from dawg_solver.lexicon import BUNDLED, Lexicon, load
from dawg_solver.study.database import Damage, Database
from dawg_solver.type_aliases import Progress

Name: TypeAlias = str | os.PathLike[str]

_WORDS_A_BLOCK = 1 << 14


class Provenance(NamedTuple):
    """The row of the table `lexicon`. Paths are bytes, since not all of them are text."""

    name: str | None
    words: int
    digest: str
    source: bytes | None  # a bundled name or a full path, if the lexicon was given by one
    tiles: bytes | None

    def __str__(self) -> str:
        return f"{self.name or 'an unnamed lexicon'} ({self.words:,} words)"


class Loaded(NamedTuple):
    """A lexicon, with what a cardbox would remember of it."""

    lexicon: Lexicon
    provenance: Provenance


def lexicon_for(
    path: str, name: Name | None, tiles: Name | None, progress: Progress | None
) -> Loaded:
    """What a `Cardbox` with these arguments would use. No cardbox is made or changed."""
    if name is not None:
        return load_for_box(name, tiles, progress)
    own = None
    if os.path.isfile(path) and os.path.getsize(path):
        with closing(Database(path, create=False)) as file, file.reading() as db:
            own = recall(db)
    return reopen(own, tiles, progress, path)


def load_for_box(
    lexicon: Lexicon | Loaded | Name, tiles: Name | None, progress: Progress | None
) -> Loaded:
    if isinstance(lexicon, Loaded):
        return lexicon
    if isinstance(lexicon, Lexicon):
        source = None
        lexicon = lexicon if tiles is None else lexicon.with_tiles(tiles)
    else:
        source = _address(lexicon, lexicon in BUNDLED)
        lexicon = load(lexicon, tiles=tiles, keep_notes=True, progress=progress)
    name = lexicon.name and lexicon.name.encode(errors="replace").decode()
    place = None if tiles is None else _address(tiles, tiles in bundled_names("tiles"))
    return Loaded(lexicon, Provenance(name, len(lexicon), _digest(lexicon), source, place))


def reopen(
    own: Provenance | None, tiles: Name | None, progress: Progress | None, path: str
) -> Loaded:
    """The lexicon of a cardbox for which none was named: its own if that has a known source."""
    if own is None:
        return load_for_box("english", tiles, progress)
    source = os.fsdecode(own.source or b"") or (own.name if own.name in BUNDLED else "english")
    if not (source in BUNDLED or os.path.isfile(source)):
        raise CardboxError(
            f"the lexicon of {path}, {own}, is no longer at {source}; "
            "name it with `lexicon=`, and add `adopt=True` to have that remembered"
        )
    return load_for_box(source, tiles or (os.fsdecode(own.tiles) if own.tiles else None), progress)


def warn_if_other(own: Provenance, used: Provenance, path: str) -> None:
    if own.digest != used.digest:
        warn(
            f"{path} was made for the lexicon {own}, but the answers now come from another, "
            f"{used}; `adopt=True` makes that its own",
            MismatchWarning,
        )


def recall(db: Connection) -> Provenance | None:
    match db.execute(f"SELECT {', '.join(Provenance._fields)} FROM lexicon").fetchall():
        case []:
            return None
        case [(str() | None, int(), str(), bytes() | None, bytes() | None) as row]:
            return Provenance(*row)
    raise Damage("the record of its lexicon")


def remember(db: Connection, provenance: Provenance) -> None:
    db.execute("DELETE FROM lexicon")
    db.execute("INSERT INTO lexicon VALUES (?, ?, ?, ?, ?)", provenance)


def _address(name: Name, bundled: bool) -> bytes:
    return os.fsencode(name if bundled else os.path.abspath(name))


def _digest(lexicon: Lexicon) -> str:
    """SHA-256 of the words, one a line: the same whatever kind of file they came from."""
    digest = hashlib.sha256()
    for start in range(0, len(lexicon), _WORDS_A_BLOCK):
        digest.update("\n".join([*lexicon[start : start + _WORDS_A_BLOCK], ""]).encode())
    return digest.hexdigest()
