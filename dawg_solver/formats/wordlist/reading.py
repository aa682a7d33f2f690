"""Reads several word lists into the contents of one lexicon."""

from __future__ import annotations

import math
import os
import string
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist import cures
from dawg_solver.formats.wordlist.file import Request
from dawg_solver.formats.wordlist.known import FORMATS, WITH_COLUMNS
from dawg_solver.formats.wordlist.rules import Rules
from dawg_solver.formats.wordlist.sieve import Sieve
from dawg_solver.formats.wordlist.source import SourceSummary, read_source
from dawg_solver.formats.wordlist.summary import BuildSummary
from dawg_solver.tiles.inference import MAX_WORD

if TYPE_CHECKING:
    from dawg_solver.files.text import Source
    from dawg_solver.formats.contents import Contents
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
    _check_options(column, min_length, max_length, min_weight)
    _check_format(format, column)
    spelling = Rules(
        tiles=tiles,
        letters_only=letters_only,
        strip_accents=strip_accents,
        keep_spelling=keep_spelling,
    )
    excluded, doubts = _read_exclusions(exclude or (), spelling)
    rules = replace(
        spelling,
        min_length=min_length or 1,
        max_length=max_length or MAX_WORD,
        excluded=excluded,
        skip_capitalized=skip_capitalized,
        min_weight=min_weight,
        strict=strict,
        keep_notes=keep_notes,
        keep_weights=keep_weights,
    )
    sieve = Sieve(rules)
    read = _read_all(list(sources), sieve, format, column, encoding, progress)
    if not sieve.builder.added:
        raise _no_words(read, sieve)
    contents = sieve.builder.finish()
    letters = contents.tiles.alphabet if tiles is None else ()
    unscored = tuple(letter for letter in letters if letter not in string.ascii_uppercase)
    summary = _summary(read, sieve, len(contents.graph))
    return contents, replace(
        summary, unscored_letters=unscored, guesses=(*doubts, *summary.guesses)
    )


def words_in_order(
    sources: Iterable[Source],
    *,
    tiles: TileSet | None = None,
    format: str | None = None,
    encoding: str | None = None,
    column: int | str | None = None,
    letters_only: bool = False,
) -> tuple[list[str], BuildSummary]:
    """Return the words of some lists or listings, each once, in the order in which they come.

    An empty file gives no words, and no error.
    """
    _check_options(column, None, None, None)
    _check_format(format, column)
    sieve = Sieve(Rules(tiles=tiles, letters_only=letters_only), record=True)
    read = _read_all(list(sources), sieve, format, column, encoding)
    words = list(dict.fromkeys(map(sieve.word_of, sieve.recorded or ())))
    return words, _summary(read, sieve, len(words))


def _read_all(
    sources: list[Source],
    sieve: Sieve,
    format: str | None = None,
    column: int | str | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> list[SourceSummary]:
    rules, total = sieve.rules, _total_size(sources)
    request = Request(
        format=format,
        column=column,
        phrases=rules.letters_only or rules.keep_spelling,
        weights_apart=rules.keep_weights,
        weights_needed=rules.min_weight is not None,
        spellings=rules.keep_spelling,
    )
    read: list[SourceSummary] = []
    before = 0

    def report(done: int) -> None:
        if progress:
            progress(before + done, total)

    for source in sources:
        read.append(read_source(source, sieve, request, encoding, report))
        before += read[-1].size
    return read


def _summary(read: list[SourceSummary], sieve: Sieve, words: int) -> BuildSummary:
    return BuildSummary(
        words=words,
        lines=sum(each.file.lines for each in read),
        duplicates=sum(each.account.taken for each in read) - words,
        ignored=sum(max(0, each.file.lines - each.account.lines) for each in read),
        skips=sieve.skips,
        dropped_notes=sieve.dropped_notes,
        unscored_letters=(),
        encodings=tuple(each.encoding for each in read),
        guesses=tuple(guess for each in read for guess in each.guesses),
        formats=tuple(each.format for each in read),
        weighted=sieve.weighted,
    )


def _no_words(read: list[SourceSummary], sieve: Sieve) -> WordListError:
    names = ", ".join(each.file.name for each in read) or "zero files"
    misread = [each.file for each in read if each.account.misread]
    advice = cures.advice(misread[0], sieve.rules) if misread else []
    skips = [f"skipped {skip}" for skip in sieve.skips]
    return WordListError("; ".join([f"no words in {names}", *skips, *advice]))


def _read_exclusions(exclude: Exclusions, rules: Rules) -> tuple[frozenset[str], list[str]]:
    """Return the words to leave out, and remarks on whatever was doubtful in reading them."""
    items = [exclude] if isinstance(exclude, str | os.PathLike) else list(exclude)
    words = [item for item in items if isinstance(item, str) and item is not exclude]
    paths = [item for item in items if not isinstance(item, str) or item is exclude]
    sieve = Sieve(rules, record=True)
    guesses = [guess for each in _read_all([*paths], sieve) for guess in each.guesses]
    unread = [f"could not exclude {skip}" for skip in sieve.skips if skip.reason != "no such tile"]
    return frozenset(map(sieve.word_of, [*words, *(sieve.recorded or ())])), guesses + unread


def _check_format(format: str | None, column: int | str | None) -> None:
    if format is None:
        return
    if not isinstance(format, str):
        raise TypeError(f"a format is named by a str, not {type(format).__name__}")
    if format not in FORMATS:
        raise WordListError(f"unknown format {format!r}; choose among {', '.join(sorted(FORMATS))}")
    if column is not None and format not in WITH_COLUMNS:
        raise WordListError(f"the format {format} has no columns to choose from")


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
