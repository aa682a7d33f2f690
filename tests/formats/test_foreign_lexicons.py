"""Another program's compiled lexicon is named, with what to bring instead."""

import struct

import pytest

QUACKLE = b"\x01" + bytes(range(16)) + b"\0\0\1\3A B C \0\0\1\0\0\0\0\0\0\0\x40\0\0\1"
OLD_QUACKLE = b"\0\0\1\x40\0\0\0\0\0\0\x60\0\0\1"
ZYZZYVA = struct.pack("<3I", 2, 0x41400002, 0x54C00000)
KBWG = struct.pack("<4I", 0x240, 0x40, 0x341, 0xD4)


@pytest.mark.parametrize(
    ("name", "data", "whose"),
    [
        ("twl06.dawg", QUACKLE, "Quackle's"),
        ("twl06.dawg", OLD_QUACKLE, "Quackle's"),
        ("OWL2.dwg", ZYZZYVA, "Zyzzyva's"),
        ("OWL2.dawg", ZYZZYVA, "Zyzzyva's"),
        ("DSW25.kbwg", KBWG, "a KBWG"),
        ("DSW25.kwg", KBWG, "a KBWG"),
    ],
)
@pytest.mark.parametrize("command", ["words at --lexicon {}", "build {} -o new.dawg"])
def test_it_is_named(cli, in_scratch, tmp_path, command, name, data, whose):
    (tmp_path / name).write_bytes(data)
    result = cli(*command.format(name).split())
    assert (result.status, f"{name} is {whose}" in result.err, "; bring" in result.err) == (
        2,
        True,
        True,
    )
