"""Text files as people save them, read as lines in bounded memory.

Any line ends, byte order marks and gzip are understood, and chardet names the encoding.
A byte that cannot be decoded becomes `DAMAGED`, so it spoils only its own line.
"""

from __future__ import annotations

import codecs
import io
import os
import stat
from itertools import chain, filterfalse, islice

from dawg_solver.errors import EncodingError, LimitError
from dawg_solver.files.inputs import note_input, open_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any, Self, TypeAlias

    Source: TypeAlias = str | os.PathLike[str] | IO[bytes]

DAMAGED = "\N{REPLACEMENT CHARACTER}"
MAX_SIZE = 2 << 30  # bytes, after unpacking
MAX_LINE = 16 << 20  # characters; a whole word list may stand on one line

_BLOCK = 1 << 16
# Text shrinks about five times. A file that swells far more is refused long before MAX_SIZE.
_MAX_SWELLING = 100
_HARMLESS_SIZE = 16 << 20

_UNICODE = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")  # the longer marks first
# With every encoding that it knows to choose from, chardet often errs on lists in capitals.
_ENCODINGS = (
    *(*_UNICODE, "ascii", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "cp850", "cp852"),
    *("cp866", "mac-roman", "cp932", "euc-jp", "cp949", "gb18030"),
)
# A verdict of at most this confidence is unsure. Cyrillic and Greek capitals pass for KOI8.
_UNSURE, _UNSURE_OF_KOI8 = 0.15, 0.25
_SAMPLE = 1 << 14  # bytes that chardet weighs
_MAX_LOOKAHEAD = 128  # blocks in which to gather them


class TextReader:
    """The lines of a file or a binary stream, without their line ends. It can be read once.

        with TextReader("club.txt") as reader:
            for line in reader: ...

    `encoding` overrides the guess, and `code_page` does so for a file that is not Unicode. `limit`
    is the most bytes to read, after unpacking (None for no limit). With `interactive`, each line is
    handed over as soon as it has arrived. A stream that was passed in is left open.
    """

    line_limit = MAX_LINE

    def __init__(
        self,
        source: Source,
        *,
        encoding: str | None = None,
        code_page: str | None = None,
        name: str | None = None,
        limit: int | None = MAX_SIZE,
        interactive: bool = False,
    ) -> None:
        self.name = name or _name_of(source)
        self._named = None if encoding is None else _checked_encoding(encoding)
        self.encoding = self._named or "utf-8"  # of what has been read so far
        self.assumed = False  # whether that is a guessed code page, which the user should be told
        self._code_page = code_page and _checked_encoding(code_page)
        self._limit, self._interactive = limit, interactive
        if isinstance(source, str | os.PathLike):
            self._stream: IO[bytes] = open_input(source)
        else:
            note_input(source, self.name)
            self._stream = source
        self._owns_stream = self._stream is not source
        self._stored = _Counted(self._stream)

    @property
    def position(self) -> int:
        """How many bytes have been read, as they are stored."""
        return self._stored.count

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file, if this reader opened it."""
        if self._owns_stream:
            self._stream.close()

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[str]]:
        """Yield the lines in non-empty lists, which spares a Python step for each line.

        `io.TextIOWrapper` would need the encoding before the first line, and has no limit on one.
        """
        unfinished: list[str] = []
        length = count = 0
        for text in self.pieces():
            lines = text.split("\n")
            unfinished.append(lines[0])
            length += len(lines[0])
            if length > self.line_limit:  # the other lines are no longer than a block
                raise LimitError(
                    f"{self.name}, line {count + 1}: longer than the limit of "
                    f"{self.line_limit:,} characters; break it into lines"
                )
            if len(lines) > 1:
                lines[0] = "".join(unfinished)
                unfinished = [lines.pop()]
                length = len(unfinished[0])
                count += len(lines)
                yield lines
        if length:
            yield ["".join(unfinished)]

    def as_given(self) -> Iterator[str]:
        """Yield the text in pieces with its own line ends, less a byte order mark at its start."""
        mark = "\ufeff"
        try:
            for text in filter(None, self._decoded(self._blocks())):
                yield text.removeprefix(mark)
                mark = ""
        except UnicodeError as error:  # stateful codecs raise even when told to replace
            raise EncodingError(f"{self.name} is not in {self.encoding}: {error}") from None
        finally:
            self.close()

    def pieces(self) -> Iterator[str]:
        """Yield the text in pieces of any size, with every line end as a line feed."""
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        for text in self.as_given():
            # Joined files carry their byte order marks into the middle.
            yield line_ends.decode(text.replace("\ufeff", ""))
        yield line_ends.decode("", final=True)

    def _decoded(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """ASCII tells chardet nothing, so it is asked only where that ends, however late."""
        if self._named in (None, "utf-16", "utf-32"):  # the last two leave the byte order open
            for number, block in enumerate(blocks):
                may_be_wide = self._named or (not number and b"\0" in block)
                # Questions come in UTF-8, and importing chardet would delay them.
                if not may_be_wide and (block.isascii() or (self._interactive and _is_utf8(block))):
                    yield block.decode()
                    continue
                ahead, sample = _gather_sample(block, iter(()) if self._interactive else blocks)
                self.encoding = self._encoding_of(sample)
                blocks = chain(ahead, blocks)
                break
        yield from codecs.iterdecode(blocks, self.encoding, "replace")

    def _encoding_of(self, sample: bytes) -> str:
        import chardet

        verdict = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
        # One bad byte makes chardet disbelieve a byte order mark.
        marked = (name for name in _UNICODE if sample.startswith("\ufeff".encode(name)))
        found = next(marked, verdict["encoding"])
        if self._named:
            return found if found and self._named in found else f"{self._named}-le"
        if not found:
            raise EncodingError(
                f"{self.name} is not a text file: it is {verdict['mime_type']}; "
                "unpack it, or save it as plain text or CSV"
            )
        if found in (*_UNICODE, "ascii"):
            return found.replace("ascii", "utf-8")
        self.assumed = True
        found = codecs.lookup(found).name
        return self._code_page or self._trusted(found, verdict["confidence"], sample)

    def _trusted(self, code_page: str, confidence: float, sample: bytes) -> str:
        text = sample.decode(code_page, "replace")
        # Zyzzyva's hook mark, the middle dot, may be all that there is to judge.
        if text == sample.decode("cp1252", "replace") or sample.replace(b"\xb7", b"").isascii():
            return "cp1252"
        if confidence > (_UNSURE_OF_KOI8 if code_page.startswith("koi8") else _UNSURE):
            return code_page
        if self._interactive:
            return "utf-8"  # a bad byte in a stream of questions spoils only its own
        example = next(filterfalse(str.isascii, text.split()), "")[:40]
        raise EncodingError(
            f"the encoding of {self.name} is unclear: it is not valid UTF-8, and {code_page} would "
            f"give {example!r}; save it as UTF-8, or name its encoding with `encoding=`"
        )

    def _blocks(self) -> Iterator[bytes]:
        """Return the file's bytes, unpacked if need be, up to the limit."""
        self._check_size(_size_of(self._stream))
        stored = io.BufferedReader(self._stored, _BLOCK)
        if stored.peek(1)[:1] != b"\x1f":  # gzip's first byte, with which no list starts
            # Whole blocks, so that no guess depends on how a pipe delivered the bytes.
            read = stored.read1 if self._interactive else stored.read
            return self._limited(iter(lambda: read(_BLOCK), b""))
        blocks = self._limited(self._unpacked(stored))
        # Unpacking ahead refuses a swollen file before its lines have cost the caller any work.
        ahead = 0 if self._interactive else _HARMLESS_SIZE // _BLOCK + 1
        return chain(list(islice(blocks, ahead)), blocks)

    def _unpacked(self, stored: IO[bytes]) -> Iterator[bytes]:
        import gzip
        import zlib

        try:
            with gzip.GzipFile(fileobj=stored, mode="rb") as file:
                yield from iter(lambda: file.read(_BLOCK), b"")
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise EncodingError(
                f"{self.name} is a damaged or incomplete gzip file; fetch or pack it again"
            ) from None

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


class _Counted(io.RawIOBase):
    """Any binary stream as a raw one, which counts the bytes that it hands over."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        if isinstance(data, str):
            raise TypeError("a stream must be opened in binary mode")
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


def read_text(source: Source, *, limit: int = 1 << 24, encoding: str | None = None) -> str:
    """Return the whole of a small file, with every line end as a line feed."""
    with TextReader(source, encoding=encoding, limit=limit) as reader:
        return "".join(reader.pieces())


def _is_utf8(data: bytes) -> bool:
    return DAMAGED not in data.decode(errors="replace")


def _gather_sample(first: bytes, blocks: Iterator[bytes]) -> tuple[list[bytes], bytes]:
    """Return the blocks read ahead, and of each its first line and those that are not ASCII.

    Among many lines of English, chardet would take any other for Windows-1252.
    """
    if b"\0" in first:  # UTF-16 or no text, which has no lines of bytes
        return [first], first
    ahead, sample = list[bytes](), bytearray()
    for block in islice(chain([first], blocks), _MAX_LOOKAHEAD):
        ahead.append(block)
        opening, *lines = block.splitlines(keepends=True)
        sample += b"".join([opening, *filterfalse(bytes.isascii, lines)])
        if len(sample) >= _SAMPLE and not sample[:-3].isascii():  # more than a letter cut short
            break
    return ahead, bytes(sample)


def _checked_encoding(encoding: str) -> str:
    """Return Python's name for a text encoding."""
    if not isinstance(encoding, str):
        raise TypeError(f"an encoding is named by a str, not {type(encoding).__name__}")
    try:
        b"text".decode(encoding, "replace")
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise EncodingError(
            f"unknown encoding {encoding!r}; try one such as utf-8, utf-16, cp1252 or iso8859-2"
        ) from None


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


def _size_of(stream: IO[bytes]) -> int:
    """The size of a stored file. A pipe has none."""
    try:
        status = os.fstat(stream.fileno())
    except (OSError, AttributeError):
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
