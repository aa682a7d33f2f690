"""Text files as people save them, read as lines in bounded memory.

Any line ends, byte order marks, UTF-8, UTF-16, UTF-32, legacy encodings and gzip are understood.
A byte that cannot be decoded becomes `DAMAGED`, so it spoils only its own line.
"""

from __future__ import annotations

import os
import stat
from itertools import chain, islice

from dawg_solver.errors import EncodingError, LimitError
from dawg_solver.formats._decoding import DAMAGED, Decoder
from dawg_solver.formats.inputs import note_input, open_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Self, TypeAlias

    Source: TypeAlias = str | os.PathLike[str] | IO[bytes]

__all__ = ["DAMAGED", "MAX_LINE", "MAX_SIZE", "TextReader", "read_text"]

MAX_SIZE = 2 << 30  # bytes, after unpacking
MAX_LINE = 16 << 20  # characters; a whole word list may stand on one line

_BLOCK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
# Text shrinks about five times. A file that swells far more is refused long before MAX_SIZE.
_MAX_SWELLING = 100
_HARMLESS_SIZE = 16 << 20


class TextReader:
    """The lines of a file or a binary stream, without their line ends. It can be read once.

        with TextReader("club.txt") as reader:
            for line in reader: ...

    `encoding` overrides the guess. `limit` is the most bytes to read, after unpacking (None for
    no limit), and `line_limit` the most characters in a line. With `interactive`, each line is
    handed over as soon as it has arrived, at the price of less evidence for guessing an encoding.
    A stream that was passed in is left open.
    """

    def __init__(
        self,
        source: Source,
        *,
        encoding: str | None = None,
        name: str | None = None,
        limit: int | None = MAX_SIZE,
        line_limit: int = MAX_LINE,
        interactive: bool = False,
    ) -> None:
        self.name = name or _name_of(source)
        self._decoder = Decoder(self.name, encoding, interactive)
        self._limit = limit
        self._line_limit = line_limit
        self._interactive = interactive
        if isinstance(source, str | os.PathLike):
            self._stream: IO[bytes] = open_input(source)
        else:
            note_input(source, self.name)
            self._stream = source
        self._owns_stream = self._stream is not source
        self.size = _size_of(self._stream)  # bytes as stored, or None for a pipe
        self.position = 0  # stored bytes read so far

    @property
    def encoding(self) -> str:
        """The encoding of what has been read so far. ASCII counts as UTF-8."""
        return self._decoder.encoding

    @property
    def assumed(self) -> bool:
        """Whether `encoding` is a guessed legacy encoding, which the user should be told."""
        return self._decoder.assumed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file, if this reader opened it."""
        if self._owns_stream:
            self._stream.close()

    def __iter__(self) -> Iterator[str]:
        for batch in self.batches():
            yield from batch

    def batches(self) -> Iterator[list[str]]:
        """Yield the lines in non-empty lists, which spares a Python step for each line."""
        unfinished: list[str] = []
        length = count = 0
        for text in self.pieces():
            lines = text.split("\n")
            unfinished.append(lines[0])
            length += len(lines[0])
            self._check_lengths(lines, length, count, len(text))
            if len(lines) > 1:
                lines[0] = "".join(unfinished)
                unfinished = [lines.pop()]
                length = len(unfinished[0])
                count += len(lines)
                yield lines
        if length:
            yield ["".join(unfinished)]

    def pieces(self) -> Iterator[str]:
        """Yield the text in pieces of any size, with every line end as a line feed."""
        after_return = False
        try:
            for text in filter(None, self._decoder.decode(self._blocks())):
                start = 1 if after_return and text[0] == "\n" else 0
                after_return = text[-1] == "\r"
                # Joined files carry their byte order marks into the middle.
                piece = text[start:].replace("\ufeff", "")
                yield piece.replace("\r\n", "\n").replace("\r", "\n") if "\r" in piece else piece
        finally:
            self.close()

    def _check_lengths(self, lines: list[str], first: int, count: int, total: int) -> None:
        """Refuse a line past the limit. `first` is the length of the first with its beginning."""
        if max(first, total) <= self._line_limit:
            return
        for number, length in enumerate([first, *map(len, lines[1:])], count + 1):
            if length > self._line_limit:
                raise LimitError(
                    f"{self.name}, line {number}: longer than the limit of "
                    f"{self._line_limit:,} characters; break it into lines"
                )

    def _blocks(self) -> Iterator[bytes]:
        """Return the file's bytes, unpacked if need be, up to the limit."""
        self._check_size(self.size or 0)
        stored = self._stored_blocks()
        first = next(stored, b"")
        if not first.startswith(_GZIP_MAGIC):
            return self._limited(chain([first], stored))
        blocks = self._limited(_unpack(first, stored, self.name))
        # Unpacking ahead refuses a swollen file before its lines have cost the caller any work.
        ahead = 0 if self._interactive else _HARMLESS_SIZE // _BLOCK + 1
        return chain(list(islice(blocks, ahead)), blocks)

    def _limited(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        size = 0
        for block in blocks:
            size += len(block)
            self._check_size(size)
            if size > max(_HARMLESS_SIZE, _MAX_SWELLING * self.position):
                raise LimitError(
                    f"{self.name} unpacks to over {_MAX_SWELLING} times its size, which is the "
                    "limit; if it really is text, unpack it first"
                )
            yield block

    def _check_size(self, size: int) -> None:
        if self._limit is not None and size > self._limit:
            raise LimitError(
                f"{self.name} holds more than the limit of {self._limit:,} bytes; "
                "is it the right file?"
            )

    def _stored_blocks(self) -> Iterator[bytes]:
        """Yield whole blocks, so that no guess depends on how a pipe delivered the bytes."""
        read = getattr(self._stream, "read1", self._stream.read)
        block = b""
        while data := read(_BLOCK - len(block)):
            if isinstance(data, str):
                raise TypeError(f"{self.name} must be opened in binary mode")
            self.position += len(data)
            block += data
            if len(block) >= _BLOCK or (self._interactive and (b"\n" in data or b"\r" in data)):
                yield block
                block = b""
        if block:
            yield block


def read_text(source: Source, *, limit: int = 1 << 24, encoding: str | None = None) -> str:
    """Return the whole of a small file, with every line end as a line feed."""
    with TextReader(source, encoding=encoding, limit=limit) as reader:
        return "".join(reader.pieces())


def _unpack(data: bytes, blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Yield the contents of gzip data, which may have several members, in non-empty blocks."""
    import zlib

    damaged = f"{name} is a damaged or incomplete gzip file; fetch or pack it again"
    while data:
        member = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        while not member.eof:
            data = data or next(blocks, b"")
            try:
                block = member.decompress(data, _BLOCK)
            except zlib.error:
                raise EncodingError(damaged) from None
            if block:
                yield block
            elif not data and not member.eof:
                raise EncodingError(damaged)
            data = member.unconsumed_tail
        data = member.unused_data.lstrip(b"\0")  # archivers pad with zeros
        while not data and (block := next(blocks, b"")):
            data = block.lstrip(b"\0")


def _name_of(source: Source) -> str:
    """Return what messages call the source."""
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or a binary stream, not {type(source).__name__}")
    name = getattr(source, "name", None)
    if name in ("<stdin>", 0):
        return "standard input"
    return name if isinstance(name, str) else "the input"


def _size_of(stream: IO[bytes]) -> int | None:
    try:
        status = os.fstat(stream.fileno())
    except (OSError, AttributeError):
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
