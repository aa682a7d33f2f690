"""Decides on each entry of a list, and keeps count of what it turns away and why."""

import unicodedata
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, replace

from dawg_solver.errors import WordError, WordListError
from dawg_solver.formats.builder import MAX_WORD, ContentsBuilder
from dawg_solver.formats.text import DAMAGED
from dawg_solver.formats.wordlist.cells import PADDING, split_mark, to_weight
from dawg_solver.formats.wordlist.summary import Skip

_EXAMPLE_LENGTH = 40
_MAX_CHARACTERS = 4096  # no word of MAX_WORD tiles comes near
_SOFT_HYPHEN = "\xad"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Which entries to take, and how."""

    min_length: int = 1
    max_length: int = MAX_WORD
    excluded: Set[str] = frozenset()  # normalized
    skip_capitalized: bool = False
    letters_only: bool = False
    min_weight: float | None = None
    strict: bool = False
    keep_notes: bool = False


class Sieve:
    """Passes the entries that meet the rules on to a collector."""

    def __init__(self, collector: ContentsBuilder, rules: Rules) -> None:
        self.rules = rules
        self.source = ""  # the name of the file being read
        self.dropped_notes = 0
        self._collector = collector
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, Skip] = {}
        self._in_bulk = not (rules.excluded or rules.skip_capitalized) and rules.min_weight is None
        self._measures = (rules.min_length, rules.max_length) != (1, MAX_WORD)

    @property
    def skips(self) -> tuple[Skip, ...]:
        """What was skipped so far, the commonest reason first."""
        counts = self._counts.most_common()
        return tuple(replace(self._examples[reason], count=count) for reason, count in counts)

    def take_run(self, lines: list[str], start: int) -> int:
        """Take bare words from `start` on, at speed. Return the index of the first other line."""
        if not self._in_bulk:
            return start
        return self._collector.add_run(lines, start, self.rules.min_length, self.rules.max_length)

    def take(self, line: int, text: str, note: str = "", weight: str = "") -> None:
        """Take one entry, or skip it for a reason."""
        word, mark = split_mark(text.strip(PADDING).replace(_SOFT_HYPHEN, ""))
        note = " ".join(f"{mark} {note}".split()) if mark or note else ""
        reason = self._unwanted(word, weight) or self._add(word, note)
        if reason == "too long" and self.rules.max_length >= MAX_WORD:
            reason = f"over {MAX_WORD} tiles"  # the limit, which no option asked for
        if reason:
            self.skip(line, text or note, reason)
        elif note and not self.rules.keep_notes:
            self.dropped_notes += 1

    def skip(self, line: int, text: str, reason: str) -> None:
        """Count an entry as skipped."""
        self._counts[reason] += 1
        if reason in self._examples:
            return
        example = text.strip(PADDING)
        if len(example) > _EXAMPLE_LENGTH:
            example = example[: _EXAMPLE_LENGTH - 3] + "..."
        if self.rules.strict:
            raise WordListError(
                f"{self.source}, line {line}: {example!r} would be skipped ({reason}); "
                "mend the line, or build without --strict"
            )
        self._examples[reason] = Skip(
            reason=reason, count=1, example=example, source=self.source, line=line
        )

    def _unwanted(self, word: str, weight: str) -> str | None:
        """Return the reason to skip an entry that shows without spelling it."""
        if not word:
            return "no word"
        if len(word) > _MAX_CHARACTERS:
            return "too long"
        if DAMAGED in word:
            return "undecodable"
        if self.rules.skip_capitalized and word != word.lower():
            return "capitalized"
        if self.rules.min_weight is None:
            return None
        number = to_weight(weight)
        if number is None:
            return "no weight"
        return "low weight" if number < self.rules.min_weight else None

    def _add(self, word: str, note: str) -> str | None:
        """Add a word, or return the reason not to."""
        spellings = _without_punctuation(word) if self.rules.letters_only else [word]
        for spelling in spellings:
            try:
                if reason := self._filtered(spelling):
                    return reason
                self._collector.add(spelling, note if note and self.rules.keep_notes else None)
            except WordError as error:
                reason = error.reason
            else:
                return None
        if reason == "empty":
            return "not letters"
        several = not self.rules.letters_only and len(word.split(maxsplit=1)) > 1
        return "several words" if several else reason

    def _filtered(self, word: str) -> str | None:
        rules = self.rules
        if rules.excluded and self._collector.normalize(word) in rules.excluded:
            return "excluded"
        if self._measures:
            length = self._collector.length(word)
            if not rules.min_length <= length <= rules.max_length:
                return "too short" if length < rules.min_length else "too long"
        return None


def _without_punctuation(text: str) -> list[str]:
    """Return the spellings to try, first with the dot of L·L. Digits stay: 4TH is not TH."""
    if text.isalpha():
        return [text]
    kept = "".join(char for char in text if char == "·" or not _is_punctuation(char))
    return [kept, kept.replace("·", "")] if "·" in kept else [kept]


def _is_punctuation(char: str) -> bool:
    return char in "`´\t" or unicodedata.category(char).startswith(("P", "Z", "Cf"))
