"""What kind of file this is, told by its content, so that a command replaces only like with like.

A file is of a kind only on positive evidence. A doubtful one is `TEXT` or `DATA`, which no
command writes.
"""

import gzip
import os
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import BinaryIO
from unicodedata import category

from dawg_solver.formats.dawg import MAGIC

_SAMPLE = 1 << 14  # bytes
_LARGEST_KWG = 1 << 25  # bytes; in a larger file any pointer would pass for a node's


class FileKind(StrEnum):
    EMPTY = "empty"
    DAWG = "a compiled lexicon"
    KWG = "a KWG lexicon"
    WORDS = "a word list"
    GRAPH = "a Graphviz graph"
    LEAVES = "a table of leave values"
    TILES = "a tile set"
    LAYOUT = "a layout"
    GAME = "a game record"
    POSITION = "a position"
    PAGE = "an HTML page"
    PICTURE = "an SVG picture"
    CROSSWORD = "a crossword without clues"
    CARDS = "a list of cards"
    DECK = "an Anki deck"
    DATABASE = "an SQLite database, such as a cardbox"
    ARCHIVE = "an archive"
    TEXT = "a text file"
    DATA = "a binary file"


_SIGNATURES = {
    re.escape(MAGIC): FileKind.DAWG,
    rb"SQLite format 3\0": FileKind.DATABASE,
    rb"(?s)PK\x03\x04.*collection\.anki": FileKind.DECK,
    rb"PK\x03\x04|\x1f\x8b": FileKind.ARCHIVE,
}
_MARKS = {
    r"(?i)\A\s*<(!doctype html|html)\b": FileKind.PAGE,
    r"\A\s*(<[?!][^>]*>\s*)*<svg\b": FileKind.PICTURE,
    r"\Adigraph\b.*\{": FileKind.GRAPH,
    r"(?ms)\A\s*(?=#\w|>).*?^(#player[12] \S|>\S+: [^\n]*[+-]\d+ +-?\d)": FileKind.GAME,
    r"\A[^\s/]+(/[^\s/]+){2,} \S*/\S* -?\d+/": FileKind.POSITION,
    r"(?m)\A# Leave values for |^\[copies\]": FileKind.LEAVES,
    r'\A\{"version": "http://ipuz.*"Across": [][\d, "]*"Down": [][\d, "]*\}\}$': FileKind.CROSSWORD,
    r"(?m)^tiles *= *\[": FileKind.TILES,
    r"\A#!": FileKind.TEXT,
    r"(?m)^squares *= ": FileKind.LAYOUT,
    r'\A(word([,\t](spelling|weight|note))*\r?\n|\{"word": )': FileKind.WORDS,
}
_IN_WORDS = "'’-·\u200c\u200d\ufffd"  # besides letters; the last is one of some code page
_LEAVE_ROW = re.compile(r"((?:[^\W\d_]|[?·\[\]])*)[,;\s]+[-+]?[\d.][\d.,]*[,;\t]*")


def kind_of(file: BinaryIO) -> FileKind:
    """The kind of a stored file. A gzip file is of the kind that it holds."""
    head, size = file.read(_SAMPLE), os.fstat(file.fileno()).st_size
    if head.startswith(b"\x1f\x8b"):
        file.seek(0)
        with (
            suppress(zlib.error, gzip.BadGzipFile, EOFError),
            gzip.GzipFile(fileobj=file, mode="rb") as unpacked,
        ):
            inside = _kind_of_text(unpacked.read(_SAMPLE))
            return FileKind.ARCHIVE if inside is FileKind.DATA else inside
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, head):
            return kind
    if (kind := _kind_of_text(head)) is not FileKind.DATA or size % 4 or size < 8:
        return kind
    nodes = [node for (node,) in struct.iter_unpack("<I", head)]
    file.seek(min(size, 4 + 4 * nodes[0]))
    if nodes[0] and size == 8 + 4 * (nodes[0] + int.from_bytes(file.read(4), "little")):
        return FileKind.LEAVES
    starts_well = nodes[0] >> 22 == 1 and size < _LARGEST_KWG  # no tile, and no sibling
    return FileKind.KWG if starts_well and all(4 * (n % (1 << 22)) < size for n in nodes) else kind


def _kind_of_text(head: bytes) -> FileKind:
    text = head.decode("utf-16" if head[:2] in b"\xff\xfe\xff" else "utf-8-sig", "replace")
    if "\0" in text:
        return FileKind.DATA
    is_whole = len(head) < _SAMPLE
    if is_whole and not text.strip():
        return FileKind.EMPTY
    for mark, kind in _MARKS.items():
        if re.search(mark, text):
            return kind
    lines = [line.strip() for line in text.splitlines()[: None if is_whole else -1]]
    lines = [line for line in lines if line[:1] not in "#"]

    def most(test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, lines))) > 0.9 * len(lines)

    if _are_leaves(lines):
        return FileKind.LEAVES
    if most(_is_card):
        return FileKind.CARDS
    return FileKind.WORDS if most(_is_entry) else FileKind.TEXT


def _are_leaves(lines: list[str]) -> bool:
    """Words with numbers look alike, but have no blank, and seldom their letters in order."""
    has_header = bool(lines) and re.match("(?i)leaves?[,;\t]", lines[0]) is not None
    leaves = [row[1] for row in map(_LEAVE_ROW.fullmatch, lines[has_header:]) if row]
    in_order = sum(leave.isupper() and [*leave] == sorted(leave) for leave in leaves)
    marked = has_header or "?" in "".join(leaves) or 2 * in_order > len(leaves)
    return marked and len(leaves) == len(lines) - has_header


def _is_card(line: str) -> bool:
    """A question and its answers: the hooks of ?WORD?, or anagrams."""
    if not (card := re.fullmatch(r"([^\s,]+)[,\t](\S+).*", line)):
        return False
    question, answer = (sorted(filter(str.isalpha, side)) for side in card.groups())
    return line == line.upper() and (line[0] == "?" or question == answer != [])


def _is_entry(line: str) -> bool:
    """A word alone or with a number, or in capitals before a tab and its note."""
    word, tab, _ = line.partition("\t")
    if not (tab and word == word.upper()):
        word = re.sub(r"(?<![,;\s])[,;\s]+[\d.]+$", "", line)
    return word[:1] not in "'-" and all(c in _IN_WORDS or category(c)[0] in "LM" for c in word)
