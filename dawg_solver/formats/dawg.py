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
    from typing import Any, BinaryIO

MAGIC = b"\x89DAWG\r\n\x1a"
VERSION = 1
_HEADER = 24
_SECTION_HEADER = 12
_MAX_SECTIONS = 64
_MAX_TILE_SECTION = 1 << 20


class _TooNewError(LexiconFileError):
    """The file may be sound, but needs a later release."""


def pack(contents: Contents) -> bytes:
    sections = {
        b"TILE": _pack_tiles(contents),
        b"DAWG": contents.graph.packed,
        **contents.stored.sections,
    }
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
    with open_input(path) as file:
        if file.seekable():
            return _read(file, str(path))
        data = file.read(len(MAGIC))
        return unpack(data + file.read() if data == MAGIC else data, str(path))


def unpack(data: bytes, name: str) -> Contents:
    """Check and expand a file's bytes. `name` is what messages call it."""
    return _read(io.BytesIO(data), name)


def _read(file: BinaryIO, name: str) -> Contents:
    header = file.read(_HEADER)
    if not header.startswith(MAGIC):
        from dawg_solver.formats.foreign import refuse_foreign

        refuse_foreign(name)
        raise LexiconFileError(
            f"{name} is not a .dawg file; make one from a word list with `dawg-solver build`"
        )
    try:
        sections = _sections(header, file)
        tiles, inferred = _unpack_tiles(sections.pop(b"TILE"))
        graph = Graph(sections.pop(b"DAWG"), len(tiles.alphabet))
        check_spelling(graph, tiles)
    except _TooNewError as error:
        raise LexiconFileError(
            f"{name} {error}, so a newer release wrote it; upgrade dawg_solver"
        ) from None
    except (LexiconFileError, TileSetError) as error:
        raise damaged(name, error) from None
    contents = Contents(graph, tiles, inferred=inferred, sections=sections, source=name)
    if sections.get(NOTES):
        contents.stored.checked(NOTES)
    return contents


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
        if tag[:1].isupper() and tag not in (b"TILE", b"DAWG"):
            raise _TooNewError(f"needs a section {tag.decode()!r}")
        sections[tag] = content
    if b"TILE" not in sections or b"DAWG" not in sections:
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
