"""One word list as a format sees it: the options, the first lines, and the entries to be made."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, filterfalse
from typing import Any, NamedTuple, Self

from dawg_solver.errors import LimitError, WordListError
from dawg_solver.formats.hunspell import affix_file_of
from dawg_solver.formats.wordlist.cells import PADDING, is_entry, is_word, share, split_mark
from dawg_solver.tiles import TileSet
from dawg_solver.type_aliases import Progress

Exclusions = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

UNLIKE = "unlike the rest"  # the fault of a line that does not follow its file's format
MAX_WHOLE = 64 << 20  # characters of JSON or source code, which are parsed in one piece
SAMPLED_ENTRIES = 500
_SAMPLED_LINES = 100_000
_SAMPLED_CHARACTERS = 4 << 20
_SAMPLED_LINE_LENGTH = 2000

_BARE = re.compile(r"[^\W\d_]++(?:(?:['’.-][^\W\d_]|[\u0300-\u0eff\u200c\u200d])[^\W\d_]*+)*+")
_FIRST_WORD = re.compile(r"[^\W\d_]{2,}")
_JSON_START = re.compile(r"""\s*(?:\[\s*(?:["'\[\]{]|null|-?\d+\s*,)|\{\s*["'}])""")


@dataclass(frozen=True, slots=True, kw_only=True)
class ListOptions:
    """How to read word lists: the keywords of `Lexicon.from_file`."""

    exact: bool = False  # for a key set
    tiles: TileSet | None = None
    format: str | None = None
    encoding: str | None = None
    column: int | str | None = None
    weight_column: int | str | None = None
    weight_by_line: bool = False
    decimal_sign: str | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_weight: float | None = None
    exclude: Exclusions | None = None
    skip_capitalized: bool = False
    letters_only: bool = False
    strip_accents: bool = False
    strict: bool = False
    keep_notes: bool = False
    keep_weights: bool = False
    keep_spelling: bool = False
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.format, str | None):
            raise TypeError(f"a format is named by a str, not {type(self.format).__name__}")
        for column in (self.column, self.weight_column):
            if not isinstance(column, int | str | None):
                raise TypeError(f"a column is a number or a name, not {type(column).__name__}")
            if isinstance(column, int) and column < 1:
                raise WordListError(f"there is no column {column}; columns count from 1")
        for length in (self.min_length, self.max_length):
            if not isinstance(length, int | None):
                raise TypeError(f"a length is an int, not {type(length).__name__}")
            if length is not None and length < 0:
                raise WordListError(f"a length cannot be negative, as {length} is")
        if self.max_length is not None and self.max_length < (self.min_length or 1):
            raise WordListError(
                f"no word has at least {self.min_length or 1} and at most {self.max_length} "
                "tiles; raise the maximum length"
            )
        if self.min_weight is not None and math.isnan(self.min_weight):
            raise WordListError("the minimum weight must be a number")
        if self.decimal_sign not in (None, ".", ","):
            raise WordListError("`decimal_sign=` is a point or a comma")
        if self.weight_by_line and self.weight_column is not None:
            raise WordListError("give either `weight_column=` or `weight_by_line=True`")
        for option in ("tiles", "letters_only", "strip_accents"):
            if self.exact and getattr(self, option):
                raise WordListError(f"exact keys stay as written, so leave out `{option}=`")

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """The options among the arguments of a function that spells them out for `help`."""
        given = {each.name: arguments[each.name] for each in fields(cls) if each.name in arguments}
        if given.get("tiles") is not None:
            given["tiles"] = TileSet.load(given["tiles"])
        return cls(**given)

    @property
    def names_columns(self) -> bool:
        return self.column is not None or self.weight_column is not None

    @property
    def phrases(self) -> bool:
        """Whether an entry may have several words."""
        return self.letters_only or self.keep_spelling

    @property
    def stores_weights(self) -> bool:
        """Weights that are named, and serve no filter, can only be meant to be kept."""
        named = self.weight_by_line or self.weight_column is not None
        return self.keep_weights or (named and self.min_weight is None)

    @property
    def reads_weights(self) -> bool:
        """Whether the numbers in the file are needed."""
        return (self.stores_weights or self.min_weight is not None) and not self.weight_by_line


class Entry(NamedTuple):
    """A word as it was written, or with a `fault` some text that the format knows to be none."""

    line: int
    text: str
    note: str = ""
    weight: str = ""
    fault: str = ""


class Batch(NamedTuple):
    """Many entries by column, so that the ordinary ones need no Python step.

    `entry_at` reads with care the place of each text that is no clean word, and gives None if the
    line has no entry. An empty text forces that.
    """

    lines: Sequence[int]
    texts: list[str]
    entry_at: Callable[[int], Entry | None]
    notes: Sequence[str] = ()
    weights: Sequence[str] = ()

    @classmethod
    def of_words(cls, lines: Sequence[int], words: list[str]) -> "Batch":
        return cls(lines, words, lambda place: Entry(lines[place], words[place]))

    @classmethod
    def of_entries(cls, entries: list[Entry]) -> "Batch":
        lines, _, notes, weights, _ = zip(*entries, strict=True)
        texts = ["" if entry.fault else entry.text for entry in entries]
        return cls(lines, texts, entries.__getitem__, notes, weights)


Items = Iterator[Entry | Batch]


class AmbiguousList(WordListError):
    """The cause of a refusal that some option may cure. Those that do are added to the message."""


class ListFile:
    """A file's first lines, by which to recognize it, and then all its lines, once."""

    def __init__(
        self,
        name: str,
        batches: Iterable[list[str]],
        options: ListOptions,
        progress: Callable[[float], None] = lambda _: None,
    ) -> None:
        self.name, self.options = name, options
        self.progress = progress  # takes the share that is done of what has been read
        self.affix_file = affix_file_of(name)  # of a Hunspell dictionary
        self.lines = 0  # read so far
        self.remarks: list[str] = []  # what the user should be told
        self.weight_column = ""  # where the weights came from, in words
        rest = iter(batches)
        head, self.sample = _read_head(rest)
        self._batches = chain(head, rest)
        self.entries = list(filter(is_entry, self.sample))  # the sample's, as they stand
        self.texts = [line.strip(PADDING) for line in self.entries]
        self.is_bare = all(map(_BARE.fullmatch, filterfalse(str.isalpha, self.entries)))

    @cached_property
    def marks(self) -> set[str]:
        """The different edition marks on lines that hold one word."""
        odd = filterfalse(str.isalpha, self.texts)
        return {split_mark(text)[1] for text in odd if is_word(text)} - {""}

    @cached_property
    def in_capitals(self) -> bool:
        """Whether the lines start with words in capitals, as in the lists of word games."""
        starts = list(map(_FIRST_WORD.match, self.texts))
        return share(lambda start: start and start[0].isupper(), starts) > 0.5

    def batches(self, *, paced: bool = True) -> Iterator[tuple[int, list[str]]]:
        """Yield lists of lines, each after its first line's number. `paced` reports progress."""
        for batch in self._batches:
            self.lines += len(batch)
            yield self.lines - len(batch) + 1, batch
            if paced:
                self.progress(1)

    def entry_lines(self, *, trim: bool = True) -> Iterator[tuple[int, str]]:
        """Yield the lines that are neither empty nor comments, each after its number."""
        for first, batch in self.batches():
            for number, line in enumerate(batch, first):
                if is_entry(line):
                    yield number, line.strip(PADDING) if trim else line

    def whole(self, kind: str, *, comments: bool) -> str:
        """Return all the text. Comments that are left out stay as empty lines."""
        pieces, size = [], -1
        for _, batch in self.batches():
            pieces.append("\n".join(batch if comments else [t * is_entry(t) for t in batch]))
            if (size := size + len(pieces[-1]) + 1) > MAX_WHOLE:
                raise too_long(self.name, kind)
        return "\n".join(pieces)

    def excerpt(self, options: ListOptions) -> "ListFile":
        """Return the sample as a file of its own, on which to try other options."""
        return ListFile(self.name, [self.sample], options)


def starts_as_json(lines: Iterable[str]) -> bool:
    return bool(_JSON_START.match("".join(filter(is_entry, lines))))


def too_long(name: str, kind: str) -> LimitError:
    return LimitError(
        f"{name} has more than the limit of {MAX_WHOLE:,} characters of {kind}; "
        "save one word a line"
    )


def _read_head(batches: Iterator[list[str]]) -> tuple[list[list[str]], list[str]]:
    """Return the first batches, and enough of their lines, cut short, to guess a format from."""
    head: list[list[str]] = []
    sample: list[str] = []
    entries = characters = 0
    for batch in batches:
        head.append(batch)
        for line in batch:
            characters += len(line)
            if len(line) > _SAMPLED_LINE_LENGTH:  # field by field, so that none goes missing
                cells = line.split("\t", 256)
                width = max(_SAMPLED_LINE_LENGTH // len(cells), 100)
                line = "\t".join(cell[:width] for cell in cells)
            sample.append(line)
            entries += is_entry(line)
            if entries == SAMPLED_ENTRIES:
                return head, sample
        if len(sample) >= _SAMPLED_LINES or characters >= _SAMPLED_CHARACTERS:
            break
    return head, sample
