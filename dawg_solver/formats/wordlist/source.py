"""Reads one word list into a sieve, and refuses it if the reading does not account for it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dawg_solver.errors import WordListError
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.hunspell import affix_file_of, read_affix_file
from dawg_solver.formats.text import TextReader
from dawg_solver.formats.wordlist import cures, whole
from dawg_solver.formats.wordlist.account import Account
from dawg_solver.formats.wordlist.cells import PADDING, is_entry
from dawg_solver.formats.wordlist.file import Doubt, ListFile, Request
from dawg_solver.formats.wordlist.known import format_of, named
from dawg_solver.formats.wordlist.sieve import Sieve
from dawg_solver.formats.wordlist.turkish import check_dotless
from dawg_solver.tiles.spelling import DOTLESS

if TYPE_CHECKING:
    from dawg_solver.formats.text import Source


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceSummary:
    """What one file gave."""

    file: ListFile
    format: str
    encoding: str
    size: int
    account: Account
    guesses: list[str]


class _ListText(TextReader):
    """Watches the text as it arrives in pieces, which costs far less than a look at each line."""

    def __init__(self, source: Source, encoding: str | None, sieve: Sieve) -> None:
        super().__init__(source, encoding=encoding)
        self._sieve = sieve

    def pieces(self) -> Iterator[str]:
        is_json, size = False, 0
        for piece in super().pieces():
            if not size and _starts_as_json(piece):  # it may well stand on one line
                is_json, self.line_limit = True, 2 * whole.MAX_WHOLE
            size += len(piece)
            if is_json:
                whole.check_size(size, self.name, "JSON")
            self._sieve.counts_dotless |= DOTLESS in piece
            yield piece


def _starts_as_json(text: str) -> bool:
    lines = (line.strip(PADDING) for line in text.split("\n", 100))
    return whole.is_json("".join(filter(is_entry, lines)))


def read_source(
    source: Source,
    sieve: Sieve,
    request: Request,
    encoding: str | None,
    progress: Callable[[int], object],
) -> SourceSummary:
    """Pass every entry to the sieve. `progress` is told how many of the bytes are done."""
    with _ListText(source, encoding or _declared_encoding(source, request), sieve) as text:
        _refuse_compiled(text.name)

        def report(share: float | None) -> None:
            progress(text.position if share is None else int(share * text.position))

        file = ListFile(text.name, text.batches(), request, report)
        name, account = _read(file, sieve)
    if account.dotless:
        check_dotless(file, sieve, account)
    guesses = [f"{text.name}: {'; '.join(file.remarks)}"] if file.remarks else []
    if text.assumed:
        assumed = _familiar(text.encoding)
        guesses.insert(0, f"{text.name} is not UTF-8: assumed {assumed} (--encoding names another)")
    return SourceSummary(
        file=file,
        format=name,
        encoding=text.encoding,
        size=text.position,
        account=account,
        guesses=guesses,
    )


def _read(file: ListFile, sieve: Sieve) -> tuple[str, Account]:
    name = format_of(file)
    try:
        account = sieve.sift(file.name, named(name).read(file))
    except Doubt as doubt:
        raise _refusal(str(doubt), cures.advice(file, sieve.rules)) from None
    overruled = file.request.format or file.request.column is not None
    if not overruled and name not in ("json", "hunspell") and (fault := account.fault()):
        advice = cures.advice(file, sieve.rules)
        if account.taken:
            advice.append(f"--format {name} reads it so all the same")
        raise _refusal(f"{file.name} does not read well as {name}: {fault}", advice)
    return name, account


def _refusal(cause: str, advice: list[str]) -> WordListError:
    return WordListError("; ".join([cause, *(advice or ["save the words one to a line"])]))


def _declared_encoding(source: Source, request: Request) -> str | None:
    """A Hunspell dictionary is in the encoding that its affix file names."""
    if request.format not in (None, "hunspell") or not isinstance(source, str | os.PathLike):
        return None
    affix_file = affix_file_of(os.fsdecode(source))
    return read_affix_file(affix_file)[1] if affix_file else None


def _refuse_compiled(name: str) -> None:
    if has_compiled_suffix(name):
        raise WordListError(
            f"{name} is named as a compiled lexicon, not a word list; "
            "`dawg-solver export` turns a lexicon into a list"
        )


def _familiar(encoding: str) -> str:
    return "cp1252, the Windows form of Latin-1" if encoding == "cp1252" else encoding
