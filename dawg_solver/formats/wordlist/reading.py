"""Reads several word lists into the contents of one lexicon."""

from __future__ import annotations

import math
import os
import string
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from dawg_solver._core.graph.graph import WordIterator
from dawg_solver.errors import WordListError
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.builder import MAX_WORD, ContentsBuilder
from dawg_solver.formats.text import TextReader
from dawg_solver.formats.wordlist.sieve import Rules, Sieve
from dawg_solver.formats.wordlist.source import SourceReader
from dawg_solver.formats.wordlist.summary import BuildSummary

if TYPE_CHECKING:
    from dawg_solver.formats.contents import Contents
    from dawg_solver.formats.text import Source
    from dawg_solver.tiles import TileSet

Progress = Callable[[int, int | None], object]
Exclusions = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def read_word_lists(
    sources: Iterable[Source],
    *,
    tiles: TileSet | None = None,
    encoding: str | None = None,
    column: int | str | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    exclude: Exclusions | None = None,
    skip_capitalized: bool = False,
    letters_only: bool = False,
    min_weight: float | None = None,
    strict: bool = False,
    keep_notes: bool = False,
    keep_weights: bool = False,
    keep_spelling: bool = False,
    strip_accents: bool = False,
    format: str | None = None,
    progress: Progress | None = None,
) -> tuple[Contents, BuildSummary]:
    """Return the words of some paths or binary streams, and the account of every line.

    `exclude` is a word list's path, or an iterable of words (`str`) and paths (`os.PathLike`).
    `progress` is called now and then with the bytes read and their total, if that is known.
    """
    sources = list(sources)
    _check_options(column, min_length, max_length, min_weight)
    collector = ContentsBuilder(tiles)
    excluded, doubts = _read_exclusions(exclude or (), tiles, letters_only)
    rules = Rules(
        min_length=min_length or 1,
        max_length=max_length or MAX_WORD,
        excluded=frozenset(map(collector.normalize, excluded)),
        skip_capitalized=skip_capitalized,
        letters_only=letters_only,
        min_weight=min_weight,
        strict=strict,
        keep_notes=keep_notes,
    )
    reading = _Reading(Sieve(collector, rules), progress, _total_size(sources))
    reading.guesses += doubts
    for source in sources:
        reading.read(source, encoding, column)
    added = collector.added
    if not added:
        raise reading.no_words()
    contents = collector.finish()
    letters = contents.tiles.alphabet if tiles is None else ()
    unscored = tuple(letter for letter in letters if letter not in string.ascii_uppercase)
    return contents, reading.summary(len(contents.graph), added, unscored)


class _Reading:
    """The running totals over all sources."""

    def __init__(self, sieve: Sieve, progress: Progress | None, total: int | None) -> None:
        self._sieve = sieve
        self._progress = progress
        self._total = total
        self._done = self._lines = self._ignored = 0
        self._names: list[str] = []
        self._encodings: list[str] = []
        self.guesses: list[str] = []

    def read(self, source: Source, encoding: str | None, column: int | str | None) -> None:
        with TextReader(source, encoding=encoding) as text:
            _refuse_compiled(text.name)
            reader = SourceReader(text.name, self._sieve, column)
            reader.read(self._batches(text))
        self._done += text.position
        self._lines += reader.lines
        self._ignored += reader.ignored
        self._names.append(text.name)
        self._encodings.append(text.encoding)
        if text.assumed:
            self.guesses.append(
                f"{text.name} is not UTF-8: assumed {_familiar(text.encoding)} "
                "(--encoding names another)"
            )
        if reader.guess:
            self.guesses.append(f"{text.name}: {reader.guess}")

    def _batches(self, text: TextReader) -> Iterator[list[str]]:
        for batch in text.batches():
            yield batch
            if self._progress:
                self._progress(self._done + text.position, self._total)

    def no_words(self) -> WordListError:
        skipped = "".join(f"; skipped {skip}" for skip in self._sieve.skips)
        if any(skip.reason == "several words" for skip in self._sieve.skips):
            skipped += "; choose a --column, or join the words with --letters-only"
        return WordListError(f"no words in {', '.join(self._names) or 'zero files'}{skipped}")

    def summary(self, words: int, added: int, unscored: tuple[str, ...]) -> BuildSummary:
        return BuildSummary(
            words=words,
            lines=self._lines,
            duplicates=added - words,
            ignored=self._ignored,
            skips=self._sieve.skips,
            dropped_notes=self._sieve.dropped_notes,
            unscored_letters=unscored,
            encodings=tuple(self._encodings),
            guesses=tuple(self.guesses),
        )


def _read_exclusions(
    exclude: Exclusions, tiles: TileSet | None, letters_only: bool
) -> tuple[list[str], list[str]]:
    """Return the words to leave out, and remarks on whatever was doubtful in reading them."""
    if isinstance(exclude, str | os.PathLike):
        words, paths = [], [exclude]
    else:
        items = list(exclude)
        words = [item for item in items if isinstance(item, str)]
        paths = [item for item in items if not isinstance(item, str)]
    if not paths:
        return words, []
    collector = ContentsBuilder(tiles)
    sieve = Sieve(collector, Rules(letters_only=letters_only))
    reading = _Reading(sieve, None, None)
    for path in paths:
        reading.read(path, None, None)
    contents = collector.finish()
    words += WordIterator(contents.graph, contents.tiles._codec)
    unread = [f"could not exclude {skip}" for skip in sieve.skips if skip.reason != "no such tile"]
    return words, reading.guesses + unread


def _check_options(
    column: int | str | None,
    min_length: int | None,
    max_length: int | None,
    min_weight: float | None,
) -> None:
    if not isinstance(column, int | str | None):
        raise TypeError(f"column is a number or a name, not {type(column).__name__}")
    if isinstance(column, int) and column < 1:
        raise WordListError(f"there is no column {column}; columns count from 1")
    for length in (min_length, max_length):
        if not isinstance(length, int | None):
            raise TypeError(f"a length is an int, not {type(length).__name__}")
        if length is not None and length < 0:
            raise WordListError(f"a length cannot be negative, as {length} is")
    if max_length is not None and max_length < (min_length or 1):
        raise WordListError(
            f"no word has at least {min_length or 1} and at most {max_length} tiles; "
            "raise the maximum length"
        )
    if min_weight is not None and math.isnan(min_weight):
        raise WordListError("the minimum weight must be a number")


def _total_size(sources: list[Source]) -> int | None:
    """Return the size of all the files. A missing one fails here, before any work is done."""
    sizes = [os.stat(each).st_size for each in sources if isinstance(each, str | os.PathLike)]
    return sum(sizes) if len(sizes) == len(sources) and all(sizes) else None


def _refuse_compiled(name: str) -> None:
    if has_compiled_suffix(name):
        raise WordListError(
            f"{name} is named as a compiled lexicon, not a word list; "
            "`dawg-solver export` turns a lexicon into a list"
        )


def _familiar(encoding: str) -> str:
    return "cp1252, the Windows form of Latin-1" if encoding == "cp1252" else encoding
