"""Finds the options that would get a refused list read, by trying each on its first lines."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from dawg_solver.errors import DawgSolverError
from dawg_solver.formats.wordlist.account import Account, shortened
from dawg_solver.formats.wordlist.file import ListFile, Request
from dawg_solver.formats.wordlist.guessing.columns import ALL_COLUMNS
from dawg_solver.formats.wordlist.known import format_of, named
from dawg_solver.formats.wordlist.rules import Rules
from dawg_solver.formats.wordlist.sieve import Sieve

_COLUMNS_TRIED = 8
_CHARACTERS_TRIED = 50_000
_MAX_CURES = 4
_MEAN_LENGTH = 18  # beyond which the words are sentences run together


def trial(file: ListFile, request: Request, rules: Rules) -> tuple[Account, list[str]]:
    """Read the sample alone. Return the account and the words, of which a refusal gives none."""
    sieve, excerpt = Sieve(replace(rules, strict=False), record=True), file.excerpt(request)
    try:
        account = sieve.sift(file.name, named(format_of(excerpt)).read(excerpt))
    except DawgSolverError:
        return Account(), []
    return account, list(map(sieve.word_of, sieve.recorded or ()))


def advice(file: ListFile, rules: Rules) -> list[str]:
    """Return each option that reads the sample well, with the first words that it gives."""
    file = _opening(file)
    as_asked, words = trial(file, file.request, rules)
    if as_asked.is_clean:
        return []  # the trouble lies further on
    cures: dict[tuple[str, ...], str] = {}
    for option, request, changed in _candidates(file.request, rules):
        account, words = trial(file, request, changed)
        if account.is_clean and sum(map(len, words)) <= _MEAN_LENGTH * len(words):
            first = ", ".join(map(shortened, list(dict.fromkeys(words))[:2]))
            cures.setdefault(tuple(words), f"{option} gives {first}")
    return list(cures.values())[:_MAX_CURES]


def _opening(file: ListFile) -> ListFile:
    """The sample, or the start of it if its lines are long, so that a refusal comes quickly."""
    lines = [line for _, line in file.sample]
    count = bisect(list(accumulate(map(len, lines))), _CHARACTERS_TRIED)
    return ListFile(file.name, [lines[: count + 1]], file.request)


def _candidates(request: Request, rules: Rules) -> Iterator[tuple[str, Request, Rules]]:
    if not request.phrases:
        yield "--letters-only", replace(request, phrases=True), replace(rules, letters_only=True)
    for column in (*range(1, _COLUMNS_TRIED + 1), ALL_COLUMNS):
        yield f"--column {column}", replace(request, column=column), rules
    for name in ("plain", "tagged", "hooks"):
        yield f"--format {name}", replace(request, format=name), rules
