"""The .dawg file: a header and tagged sections. docs/format.md states the invariants."""

from __future__ import annotations

import io
import os
from zlib import crc32

from dawg_solver._core.graph.graph import NOTES, Graph, damaged
from dawg_solver.errors import LexiconFileError, TileSetError
from dawg_solver.files.inputs import open_input
from dawg_solver.formats.contents import Contents, check_spelling
from dawg_solver.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO, TypeAlias, TypeVar

    from dawg_solver._core.text.keys import Keys

    _Made = TypeVar("_Made", bound=Contents | Keys)
    _Maker: TypeAlias = Callable[[bytes, dict[bytes, bytes], str], _Made]

MAGIC = b"\x89DAWG\r\n\x1a"
VERSION = 1
_HEADER = 24
_SECTION_HEADER = 12
_MAX_SECTIONS = 64
_MAX_TILE_SECTION = 1 << 20
_TILES, _GRAPH, _KEYS = b"TILE", b"DAWG", b"KEYS"
_FOLDS = b"FOLD"  # empty: it only makes release 1.1 refuse a file that it would misread


class _TooNewError(LexiconFileError):
    """The file may be sound, but needs a later release."""


class HoldsKeysError(LexiconFileError):
    """A lexicon was wanted, and the file is a key set."""


def pack(contents: Contents) -> bytes:
    required = {_TILES: _pack_tiles(contents), _GRAPH: contents.graph.packed}
    if contents.files_variants():
        required[_FOLDS] = b""
    return _pack_sections(required | contents.stored.sections)


def pack_keys(graph: bytes, sections: dict[bytes, bytes]) -> bytes:
    return _pack_sections({_KEYS: graph} | sections)


def _pack_sections(sections: dict[bytes, bytes]) -> bytes:
    body = b"".join([tag + _little(len(data), 8) + data for tag, data in sections.items()])
    checked = _little(_HEADER + len(body), 8) + body
    return MAGIC + _little(VERSION, 4) + _little(crc32(checked), 4) + checked


def has_magic(path: str) -> bool:
    """Whether this is a .dawg file, whatever its name. Looking into a pipe would drain it."""
    if not os.path.isfile(path):
        return False
    with open_input(path) as file:
        return file.read(len(MAGIC)) == MAGIC


def read(path: str | os.PathLike[str]) -> Contents:
    return _read_path(path, _TILES, _lexicon_of)


def unpack(data: bytes, name: str) -> Contents:
    """Check and expand a file's bytes. `name` is what messages call it."""
    return _read(io.BytesIO(data), name, _TILES, _lexicon_of)


def read_keys(path: str | os.PathLike[str], make: _Maker[_Made]) -> _Made:
    """`make` takes the packed graph, which it checks, the optional sections and the name."""
    return _read_path(path, _KEYS, make)


def unpack_keys(data: bytes, name: str, make: _Maker[_Made]) -> _Made:
    return _read(io.BytesIO(data), name, _KEYS, make)


def _read_path(path: str | os.PathLike[str], first: bytes, make: _Maker[_Made]) -> _Made:
    with open_input(path) as file:
        if file.seekable():
            return _read(file, str(path), first, make)
        data = file.read(len(MAGIC))
        data += file.read() if data == MAGIC else b""
        return _read(io.BytesIO(data), str(path), first, make)


def _read(file: BinaryIO, name: str, first: bytes, make: _Maker[_Made]) -> _Made:
    """`first` is the section that tells the wanted kind of file from the other."""
    header = file.read(_HEADER)
    if not header.startswith(MAGIC):
        from dawg_solver.formats.foreign import refuse_foreign

        refuse_foreign(name)
        command = "dawg-solver build" + " --exact" * (first == _KEYS)
        raise LexiconFileError(
            f"{name} is not a .dawg file; make one from a word list with `{command}`"
        )
    try:
        sections = _sections(header, file)
        made = make(sections.pop(first), sections, name) if first in sections else None
    except _TooNewError as error:
        raise LexiconFileError(
            f"{name} {error}, so a newer release wrote it; upgrade dawg_solver"
        ) from None
    except (LexiconFileError, TileSetError) as error:
        raise damaged(name, error) from None
    if made is None and first == _KEYS:
        raise LexiconFileError(f"{name} is a lexicon, not a key set; open it with dawg_solver.load")
    if made is None:
        raise HoldsKeysError(
            f"{name} is a key set, which has no tiles; open it with KeySet.load, or with the "
            "commands check, prefix, complete, similar, find, split, export and info"
        )
    if sections.get(NOTES):
        made.stored.checked(NOTES)
    return made


def _lexicon_of(tile_section: bytes, sections: dict[bytes, bytes], name: str) -> Contents:
    tiles, inferred = _unpack_tiles(tile_section)
    graph = Graph(sections.pop(_GRAPH), len(tiles.alphabet))
    check_spelling(graph, tiles)
    return Contents(graph, tiles, inferred=inferred, sections=sections, source=name)


def _little(number: int, size: int) -> bytes:
    return number.to_bytes(size, "little")


def _number(data: bytes, start: int, size: int) -> int:
    return int.from_bytes(data[start : start + size], "little")


def _check_header(header: bytes, actual_size: int) -> None:
    if len(header) < _HEADER:
        raise LexiconFileError("it is truncated")
    version, size = _number(header, 8, 4), _number(header, 16, 8)
    if version > VERSION:
        raise _TooNewError(f"has format version {version}")
    if actual_size != size:
        fault = "truncated" if actual_size < size else "too long"
        raise LexiconFileError(f"it is {fault}, with {actual_size:,} bytes in place of {size:,}")


def _checked_pieces(header: bytes, file: BinaryIO) -> list[tuple[bytes, bytes]]:
    """Each section's header and content. The content is read to where it stays, and not copied."""
    size = file.seek(0, io.SEEK_END)
    _check_header(header, size)
    file.seek(_HEADER)
    pieces: list[tuple[bytes, bytes]] = []
    checksum = crc32(header[16:])
    while len(pieces) <= _MAX_SECTIONS and (head := file.read(_SECTION_HEADER)):
        content = file.read(min(_number(head, 4, 8), size))
        checksum = crc32(content, crc32(head, checksum))
        pieces.append((head, content))
    if _number(header, 8, 4) == 0 or crc32(file.read(), checksum) != _number(header, 12, 4):
        raise LexiconFileError("its checksum does not match")
    return pieces


def _sections(header: bytes, file: BinaryIO) -> dict[bytes, bytes]:
    sections: dict[bytes, bytes] = {}
    for head, content in _checked_pieces(header, file):
        tag, whole = head[:4], head[4:] == _little(len(content), 8)
        if not (whole and tag.isalpha()) or tag in sections or len(sections) == _MAX_SECTIONS:
            raise LexiconFileError("a section is malformed or repeated")
        if tag[:1].isupper() and tag not in (_TILES, _GRAPH, _KEYS, _FOLDS):
            raise _TooNewError(f"needs a section {tag.decode()!r}")
        sections[tag] = content
    sections.pop(_FOLDS, None)
    if {tag for tag in sections if tag[:1].isupper()} not in ({_TILES, _GRAPH}, {_KEYS}):
        raise LexiconFileError("it lacks its tiles or its graph")
    return sections


def _pack_tiles(contents: Contents) -> bytes:
    options = contents.tiles.options()
    flags = +options["strip_accents"], +contents.inferred
    records: list[tuple[object, ...]] = [("set", options["name"], options["blanks"], *flags)]
    records += [("tile", *row, +(row[0] in options["vowels"])) for row in contents.tiles.rows]
    for table in ("upper", "fold"):
        records += [(table, *rule) for rule in sorted(options[table].items())]
    return "".join(["\t".join(map(str, record)) + "\n" for record in records]).encode()


def _unpack_tiles(data: bytes) -> tuple[TileSet, bool]:
    rows, flag = [], {"0": False, "1": True}
    vowels: list[str] = []
    rules: dict[str, dict[str, str]] = {"upper": {}, "fold": {}}
    options: dict[str, Any] = {"vowels": vowels, **rules}
    try:
        if len(data) > _MAX_TILE_SECTION:
            raise ValueError
        first, *records, last = [line.split("\t") for line in data.decode().split("\n")]
        kind, name, blanks, strip_accents, inferred = first
        if kind != "set" or last != [""]:
            raise ValueError
        for kind, *fields in records:
            if kind == "tile":
                tile, count, value, vowel = fields
                rows.append((tile, int(count), int(value)))
                vowels += [tile] * flag[vowel]
            else:
                old, new = fields
                rules[kind][old] = new
        options |= {"name": name, "blanks": int(blanks), "strip_accents": flag[strip_accents]}
        widens = flag[inferred]
    except (ValueError, KeyError):
        raise LexiconFileError("its tile set is malformed") from None
    return TileSet(rows, **options), widens
