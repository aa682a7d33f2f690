"""The sections of a .dawg file, read and written from docs/format.md alone."""

import struct
import zlib


def dawg_file(sections, version=1):
    """A file with a right checksum, whatever it holds."""
    body = b"".join(tag + struct.pack("<Q", len(data)) + data for tag, data in sections.items())
    body = struct.pack("<Q", 24 + len(body)) + body
    return b"\x89DAWG\r\n\x1a" + struct.pack("<II", version, zlib.crc32(body)) + body


def sections_of(data):
    sections, at = {}, 24
    while at < len(data):
        tag, size = struct.unpack_from("<4sQ", data, at)
        sections[tag] = data[at + 12 : at + 12 + size]
        at += 12 + size
    return sections
