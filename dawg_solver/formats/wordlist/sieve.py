"""Decides on each entry of a list, and keeps count of what it turns away and why."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import filterfalse

from dawg_solver.errors import WordError, WordListError
from dawg_solver.formats.builder import ContentsBuilder
from dawg_solver.formats.wordlist.account import Account, shortened
from dawg_solver.formats.wordlist.cells import PADDING, split_mark
from dawg_solver.formats.wordlist.file import Entry, Exact, Forms, Item, Run
from dawg_solver.formats.wordlist.rules import Rules, without_punctuation
from dawg_solver.formats.wordlist.summary import Skip
from dawg_solver.formats.wordlist.weights import WeightColumn, is_ambiguous
from dawg_solver.tiles.inference import MAX_WORD
from dawg_solver.tiles.spelling import DOTLESS

_BATCH = 1024  # entries
_SOFT_HYPHEN = "\xad"
_PUNCTUATED = re.compile("['’.-]").search


class Sieve:
    """Passes the entries that meet the rules on to its builder."""

    def __init__(self, rules: Rules, *, record: bool = False) -> None:
        self.rules = rules
        self.builder = ContentsBuilder(rules.tiles, keep_spelling=rules.keep_spelling)
        self.recorded: list[str] | None = [] if record else None  # the words taken, in order
        self.dropped_notes = self.weighted = 0
        self.counts_dotless = False  # in runs of bare words too; set once a file has the letter
        self._source, self._account, self._weights = "", Account(), WeightColumn()
        self._waiting: list[Entry] = []  # from an ambiguous weight on, until the column settles it
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, Skip] = {}
        self._weighs = rules.keep_weights or rules.min_weight is not None
        self._has_columns = self._weighs or rules.keep_notes or rules.keep_spelling
        self._in_bulk = not (rules.excluded or rules.skip_capitalized) and rules.min_weight is None
        self._is_plain = self._in_bulk and not (self._has_columns or record or rules.strip_accents)
        self._measures = (rules.min_length, rules.max_length) != (1, MAX_WORD)
        tile_text = "".join(rules.tiles.alphabet) if rules.tiles else ""
        joins = rules.letters_only or rules.keep_spelling
        self._bars_punctuation = not (joins or _PUNCTUATED(tile_text))

    @property
    def skips(self) -> tuple[Skip, ...]:
        """What was skipped so far, the commonest reason first."""
        counts = self._counts.most_common()
        return tuple(replace(self._examples[reason], count=count) for reason, count in counts)

    def word_of(self, text: str) -> str:
        """Return the word that an entry would be stored as."""
        return self.builder.normalize(self.rules.stripped(text))

    def sift(self, source: str, items: Iterable[Item]) -> Account:
        """Take or skip all that one file holds."""
        self._source, self._account, self._weights = source, Account(), WeightColumn()
        self.builder.next_list()
        entries: list[Entry] = []
        for item in items:
            if isinstance(item, Entry):
                entries.append(item)
                if len(entries) == _BATCH:
                    self._take_entries(entries)
                continue
            self._take_entries(entries)
            if isinstance(item, Run):
                self._take_run(item)
            else:
                self._take_forms(item)
        self._take_entries(entries)
        self._take_waiting()
        if self._weights.contradicted:
            raise WordListError(
                f"{source} has weights with a decimal point and others with a decimal comma, so "
                "those such as 25.000 are ambiguous; write them all one way"
            )
        return self._account

    def _offer(self, entry: Entry) -> None:
        self._account.reach(entry.line)
        if not (self._weighs and (self._weights.observe(entry.weight) or self._waiting)):
            self._take(entry)
            return
        self._waiting.append(entry)
        if self._weights.decimal_sign:
            self._take_waiting()

    def _take_waiting(self) -> None:
        for entry in self._waiting:
            self._take(entry)
        self._waiting.clear()

    def _take_entries(self, entries: list[Entry]) -> None:
        """Empty the list. If nothing is kept beside the words, most of them go in bulk."""
        words = [] if self._has_columns else ["" if each.fault else each.text for each in entries]
        index = 0
        while index < len(entries):
            end = self._take_bare(words, index) if words else index
            if end > index:
                self.dropped_notes += self._account.took(entries[index:end])
            if end < len(entries):
                self._offer(entries[end])
            index = end + 1
        entries.clear()

    def _take_run(self, run: Run) -> None:
        index = 0
        while index < len(run.lines):
            end = self._take_bare(run.lines, index)
            self._account.lines += end - index
            if end < len(run.lines) and (entry := run.entry_of(run.first + end, run.lines[end])):
                self._offer(entry)
            index = end + 1

    def _take_forms(self, forms: Forms) -> None:
        line, words = forms
        self._account.reach(line)
        if self._bars_punctuation and (example := next(filter(_PUNCTUATED, words), None)):
            words = list(filterfalse(_PUNCTUATED, words))  # most of Italian's forms: dell'acqua
            self._skip(line, example, "not letters", len(forms.words) - len(words))
        index = 0
        while (index := self._take_bare(words, index)) < len(words):
            self._take(Entry(line, words[index]))
            index += 1

    def _take_bare(self, words: list[str], start: int) -> int:
        """Take bare words without a Python step for each. Return the index of the first other."""
        if not self._in_bulk:
            return start
        end = self.builder.add_run(words, start, self.rules.min_length, self.rules.max_length)
        self._account.taken += end - start
        if self.recorded is not None:
            self.recorded += words[start:end]
        if self.counts_dotless:
            self._account.dotless += sum(DOTLESS in word for word in words[start:end])
        return end

    def _take(self, entry: Entry) -> None:
        line, text, note, cell, reason = entry
        word, mark = text.strip(PADDING), ""
        if not (word.isalpha() or isinstance(text, Exact)):
            word = word.replace(_SOFT_HYPHEN, "")
            if not (self.rules.keep_spelling and word.endswith("!")):
                word, mark = split_mark(word)
        note = " ".join(f"{mark} {note}".split()) if note else mark
        weight = self._weight(line, cell) if self._weighs and not reason else None
        reason = reason or self.rules.unwanted(word, weight) or self._add(word, note, weight)
        if reason == "too long" and self.rules.max_length >= MAX_WORD:
            reason = f"over {MAX_WORD} tiles"  # the limit, which no option asked for
        if reason:
            self._skip(line, text or note, reason)
            return
        self._account.take(word, note)
        self.dropped_notes += bool(note) and not self.rules.keep_notes
        self.weighted += weight is not None and self.rules.keep_weights

    def _weight(self, line: int, cell: str) -> float | None:
        weight = self._weights.value(cell)
        if weight is None and self.rules.keep_weights and (text := cell.strip(PADDING)):
            fault = "is no number; mend it, or leave its cell empty"
            if is_ambiguous(cell):
                whole = text.replace(".", "").replace(",", "")
                fault = f"could mean two numbers; write {whole} or {text}0"
            raise WordListError(
                f"{self._source}, line {line}: the weight {shortened(text)!r} {fault}"
            )
        return weight

    def _skip(self, line: int, text: str, reason: str, count: int = 1) -> None:
        text = text.strip(PADDING)
        self._account.skip(line, text, reason, count)
        self._counts[reason] += count
        if reason in self._examples:
            return
        if self.rules.strict:
            raise WordListError(
                f"{self._source}, line {line}: {shortened(text)!r} would be skipped ({reason}); "
                "mend the line, or build without --strict"
            )
        self._examples[reason] = Skip(
            reason=reason, count=1, example=shortened(text), source=self._source, line=line
        )

    def _add(self, text: str, note: str, weight: float | None) -> str:
        """Add an entry, or return the reason not to."""
        if self._bars_punctuation and "'" in text and " " not in text:
            return "not letters"  # as a third of a spelling list may be, so no error is built
        rules = self.rules
        if self._is_plain and self.builder.add_run([text], 0, rules.min_length, rules.max_length):
            return ""
        bare = rules.stripped(text)
        kept = (note if note and rules.keep_notes else None, weight if rules.keep_weights else None)
        joined = rules.letters_only and not rules.keep_spelling  # the builder files a spelling
        for word in without_punctuation(bare) if joined else [bare]:
            try:
                if reason := self._filtered(word):
                    return reason
                if rules.keep_spelling and bare != text:
                    self.builder.length(word)
                    self.builder.add_word(self.builder.normalize(word), *kept, [text])
                else:
                    self.builder.add(word, *kept)
            except WordError as error:
                reason = error.reason
            else:
                if self.recorded is not None:
                    self.recorded.append(word)
                return ""
        if reason == "empty":
            return "not letters"
        several = self._bars_punctuation and len(text.split(maxsplit=1)) > 1
        return "several words" if several else reason

    def _filtered(self, word: str) -> str:
        rules = self.rules
        if rules.excluded and self.builder.normalize(word) in rules.excluded:
            return "excluded"
        if self._measures:
            length = self.builder.length(word)
            if not rules.min_length <= length <= rules.max_length:
                return "too short" if length < rules.min_length else "too long"
        return ""
