"""The .dawg file: a header and tagged sections. docs/format.md states the invariants."""

from __future__ import annotations

from zlib import crc32

from dawg_solver._core.graph.graph import Graph
from dawg_solver.errors import LexiconFileError, TileSetError
from dawg_solver.formats.contents import Contents, check_spelling
from dawg_solver.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from typing import Any

MAGIC = b"\x89DAWG\r\n\x1a"
VERSION = 1
_HEADER = 24
_SECTION_HEADER = 12
_MAX_SECTIONS = 64
_MAX_TILE_SECTION = 1 << 20


class _TooNewError(LexiconFileError):
    """The file may be sound, but needs a later release."""


def pack(contents: Contents) -> bytes:
    sections = {b"TILE": _pack_tiles(contents), b"DAWG": contents.graph.packed}
    if contents.notes:
        sections[b"note"] = contents.notes
    body = b"".join([tag + _little(len(data), 8) + data for tag, data in sections.items()])
    checked = _little(_HEADER + len(body), 8) + body
    return MAGIC + _little(VERSION, 4) + _little(crc32(checked), 4) + checked


def read(path: str | os.PathLike[str]) -> Contents:
    with open(path, "rb") as file:
        data = file.read(len(MAGIC))
        return unpack(data + file.read() if data == MAGIC else data, str(path))


def unpack(data: bytes, name: str) -> Contents:
    """Check and expand a file's bytes. `name` is what messages call it."""
    if not data.startswith(MAGIC):
        raise LexiconFileError(
            f"{name} is not a .dawg file; make one from a word list with `dawg-solver build`"
        )
    try:
        sections = _sections(data)
        tiles, inferred = _unpack_tiles(sections[b"TILE"])
        graph = Graph(sections[b"DAWG"], len(tiles.alphabet))
        check_spelling(graph, tiles)
        notes = _checked_notes(sections.get(b"note", b""), len(graph))
    except _TooNewError as error:
        raise LexiconFileError(
            f"{name} {error}, so a newer release wrote it; upgrade dawg_solver"
        ) from None
    except (LexiconFileError, TileSetError) as error:
        raise LexiconFileError(f"{name} is damaged: {error}; copy or build it again") from None
    return Contents(graph, tiles, inferred=inferred, notes=notes)


def _little(number: int, size: int) -> bytes:
    return number.to_bytes(size, "little")


def _number(data: bytes, start: int, size: int) -> int:
    return int.from_bytes(data[start : start + size], "little")


def _check_header(data: bytes) -> None:
    if len(data) < _HEADER:
        raise LexiconFileError("it is truncated")
    version, checksum, size = _number(data, 8, 4), _number(data, 12, 4), _number(data, 16, 8)
    if version > VERSION:
        raise _TooNewError(f"has format version {version}")
    if len(data) != size:
        fault = "truncated" if len(data) < size else "too long"
        raise LexiconFileError(f"it is {fault}, with {len(data):,} bytes in place of {size:,}")
    if version == 0 or crc32(memoryview(data)[16:]) != checksum:
        raise LexiconFileError("its checksum does not match")


def _sections(data: bytes) -> dict[bytes, bytes]:
    _check_header(data)
    sections: dict[bytes, bytes] = {}
    at = _HEADER
    while at < len(data):
        tag, start = data[at : at + 4], at + _SECTION_HEADER
        at = start + _number(data, at + 4, 8)
        if at > len(data) or not tag.isalpha() or tag in sections or len(sections) == _MAX_SECTIONS:
            raise LexiconFileError("a section is malformed or repeated")
        if tag[:1].isupper() and tag not in (b"TILE", b"DAWG"):
            raise _TooNewError(f"needs a section {tag.decode()!r}")
        sections[tag] = data[start:at]
    if b"TILE" not in sections or b"DAWG" not in sections:
        raise LexiconFileError("it lacks its tiles or its graph")
    return sections


def _pack_tiles(contents: Contents) -> bytes:
    options = contents.tiles._options()
    flags = +options["strip_accents"], +contents.inferred
    records: list[tuple[object, ...]] = [("set", options["name"], options["blanks"], *flags)]
    records += [("tile", *row, +(row[0] in options["vowels"])) for row in contents.tiles._rows]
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


def _checked_notes(notes: bytes, words: int) -> bytes:
    try:
        if notes and (notes.decode().count("\0") != words or notes[-1]):
            raise ValueError
    except ValueError:
        raise LexiconFileError("its notes do not match its words") from None
    return notes
