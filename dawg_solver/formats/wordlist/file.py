"""One word list as a format sees it, and the entries that a format makes of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist.cells import PADDING, is_entry

Line = tuple[int, str]  # with its number in the file
_Found = TypeVar("_Found")

SAMPLED_ENTRIES = 500
_SAMPLED_LINES = 100_000
_SAMPLED_CHARACTERS = 4 << 20
_SAMPLED_LINE_LENGTH = 2000


class Exact(str):
    """A cell that leaves nothing to guess: a number in JSON, a spelling in a column of its own."""

    __slots__ = ()


class Entry(NamedTuple):
    """A word as it was written, or with a `fault` some text that the format knows to be none."""

    line: int
    text: str
    note: str = ""
    weight: str = ""
    fault: str = ""


class Run(NamedTuple):
    """Lines from number `first` on, mostly bare words. `entry_of` reads each of the others."""

    first: int
    lines: list[str]
    entry_of: Callable[[int, str], Entry | None]


class Forms(NamedTuple):
    """Many words that one line stands for."""

    line: int
    words: list[str]


Item = Entry | Run | Forms


class Doubt(WordListError):
    """The cause of a refusal that some option may cure. Those that do are added to the message."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """The options that bear on how a file is laid out."""

    format: str | None = None
    column: int | str | None = None
    phrases: bool = False  # whether an entry may have several words
    weights_apart: bool = False  # whether weights are kept, and so are no part of the notes
    weights_needed: bool = False
    spellings: bool = False


class ListFile:
    """A file's first lines, by which to recognize it, and then all its lines, once."""

    def __init__(
        self,
        name: str,
        batches: Iterable[list[str]],
        request: Request,
        progress: Callable[[float | None], None] = lambda _: None,
    ) -> None:
        self.name, self.request = name, request
        self.progress = progress  # takes the share done, or None for "as far as it has been read"
        self.lines = 0  # read so far
        self.remarks: list[str] = []  # what the user should be told
        rest = iter(batches)
        head, self.sample = _read_head(rest)
        self._batches = chain(head, rest)
        self.texts = [text for _, line in self.sample if is_entry(text := line.strip(PADDING))]
        self.is_bare = "".join([line for _, line in self.sample]).isalpha()  # nothing but words
        self._found: dict[object, Any] = {}

    def once(self, find: Callable[["ListFile"], _Found]) -> _Found:
        """Work something out for recognizing the file, and keep it for reading it."""
        if find not in self._found:
            self._found[find] = find(self)
        return cast(_Found, self._found[find])

    def batches(self, *, paced: bool = True) -> Iterator[tuple[int, list[str]]]:
        """Yield lists of lines, each after its first line's number. `paced` reports progress."""
        for batch in self._batches:
            self.lines += len(batch)
            yield self.lines - len(batch) + 1, batch
            if paced:
                self.progress(None)

    def numbered(self, *, paced: bool = True) -> Iterator[Line]:
        for first, batch in self.batches(paced=paced):
            yield from enumerate(batch, first)

    def entry_lines(self) -> Iterator[Line]:
        """Yield the lines that are neither empty nor comments, trimmed."""
        for number, line in self.numbered():
            if is_entry(text := line.strip(PADDING)):
                yield number, text

    def excerpt(self, request: Request) -> "ListFile":
        """Return the sample as a file of its own, on which to try other options."""
        return ListFile(self.name, [[line for _, line in self.sample]], request)


def _read_head(batches: Iterator[list[str]]) -> tuple[list[list[str]], list[Line]]:
    """Return the first batches, and enough of their lines, cut short, to guess a layout from."""
    head: list[list[str]] = []
    sample: list[Line] = []
    entries = characters = 0
    for batch in batches:
        head.append(batch)
        characters += sum(map(len, batch))
        for line in batch:
            sample.append((len(sample) + 1, _shortened(line)))
            entries += is_entry(line.strip(PADDING))
            if entries == SAMPLED_ENTRIES:
                return head, sample
        if len(sample) >= _SAMPLED_LINES or characters >= _SAMPLED_CHARACTERS:
            break
    return head, sample


def _shortened(line: str) -> str:
    """Cut a long line short. Fields between tabs are cut one by one, so that none goes missing."""
    if len(line) <= _SAMPLED_LINE_LENGTH:
        return line
    fields = line.split("\t", 256)
    return "\t".join(field[: max(_SAMPLED_LINE_LENGTH // len(fields), 100)] for field in fields)
