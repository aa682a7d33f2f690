"""The account of a build: what became of every line, and whether that explains each file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from itertools import compress

from dawg_solver.formats.wordlist.cells import is_text, shortened
from dawg_solver.formats.wordlist.list_file import UNLIKE, ListFile

# These skips are what an option asked for, so they are no cause for a warning.
_ASKED_FOR = frozenset({"too short", "too long", "capitalized", "excluded", "low weight"})
_MISREAD = frozenset({"not letters", "several words", "no word", UNLIKE})
# What lists hold besides words: don't, x-ray, 4th, etc., AC/DC, rock & roll.
_NAME = r"[^\s=<>\[\]{}|\\;:\"`×#@*^?]+"
_NAME_OR_PHRASE = rf"{_NAME}(?: {_NAME}){{0,4}}:?"
_GARBLED = r"[¡-©«¬®-³¶¸¹»-¿†‡‰‹›˜€™„‚─-▓][^\W\d_]|Ã\W|\ufffd"  # by the wrong code page
_TITLE = 5  # lines before the first word
_WATCHED = 5000  # entries with a note


@dataclass(frozen=True, slots=True, kw_only=True)
class Skip:
    """The entries that were skipped for one reason, with the first of them as an example."""

    reason: str
    count: int
    example: str
    source: str
    line: int

    def __str__(self) -> str:
        return (
            f"{self.count:,} ({self.reason}), such as {self.example!r} at {self.source}:{self.line}"
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildSummary:
    """What reading some word lists gave.

    Where each line holds one entry, `lines == words + duplicates + skipped + ignored`.
    """

    words: int
    lines: int
    duplicates: int
    ignored: int  # comments, column headers and empty lines
    skips: tuple[Skip, ...]  # the commonest reason first
    dropped_notes: int  # entries that had something beside the word which was not kept
    unscored_letters: tuple[str, ...]  # letters outside English, when no tile set was given
    encodings: tuple[str, ...]  # one for each source
    guesses: tuple[str, ...]  # sentences on what was assumed
    formats: tuple[str, ...] = ()  # one for each source
    weighted: int = 0  # entries whose weight was kept
    weight_columns: tuple[str, ...] = ()  # where each source's weights were, or ""

    def __setstate__(self, state: list[object]) -> None:
        """A pickle from an earlier release lacks the later fields."""
        for index, field in enumerate(fields(self)):
            value = state[index] if index < len(state) else field.default
            object.__setattr__(self, field.name, value)

    def to_dict(self) -> dict[str, object]:
        """The summary as plain data, with the keys of `build --json`."""
        return {"skipped": self.skipped} | asdict(self)

    @property
    def skipped(self) -> int:
        """How many entries were skipped, for all reasons together."""
        return sum(skip.count for skip in self.skips)

    def warning(self) -> str | None:
        """Return one line on what was guessed or skipped unasked, or None if nothing was."""
        skipped = [f"skipped {skip}" for skip in self.skips if skip.reason not in _ASKED_FOR]
        if any(
            re.fullmatch(r"[^\W\d]+(?:['’ -][^\W\d]+)+", s.example)
            for s in self.skips
            if s.reason in _MISREAD
        ):
            skipped.append("`keep_spelling=True` keeps entries with punctuation or spaces")
        return "; ".join([*skipped, *self.guesses]) or None


class Tally:
    """What became of the entries of one file. A guess that explains too little is refused."""

    def __init__(self, file: ListFile, format: str) -> None:
        self.file, self.format, self.encoding = file, format, "utf-8"
        self.taken = self.weighted = self.noted = self.skipped = self.misread = 0
        self.lines = 0  # that gave any entry
        self.garbled: list[str] = []  # the first entries with a sign where a letter should be
        self._last_line = self._unexplained = 0
        self._example = ""
        self._notes: dict[tuple[str, str], None] = {}  # the different entries that had a note

    def take(self, lines: Sequence[int], ignored: int, taken: int, weighted: int) -> None:
        """Count a batch, whose entries stood on these lines."""
        different = lines if isinstance(lines, range) else set(lines)
        self.lines += len(different) - (self._last_line in different) - ignored
        self._last_line = lines[-1]
        self.taken += taken
        self.weighted += weighted

    def watch(self, words: list[str], notes: list[str]) -> None:
        """Take note of words that were taken, and of what stood beside each."""
        self.noted += len(notes) - notes.count("")
        if len(self._notes) < _WATCHED:
            self._notes |= dict.fromkeys(compress(zip(words, notes, strict=True), notes))

    def skip(self, line: int, text: str, reason: str, count: int, *, on_top: bool) -> None:
        """`on_top` says that no word came before, so that it may be a title."""
        self.skipped += count
        if len(self.garbled) < 2 and not text.isascii() and re.search(_GARBLED, text):
            self.garbled.append(shortened(text))
        self.misread += count * (reason in _MISREAD)
        if reason not in _MISREAD or (on_top and self.skipped <= _TITLE) or not is_text(text):
            return
        if reason in ("no word", UNLIKE) or not (count > 1 or re.fullmatch(_NAME_OR_PHRASE, text)):
            self._example = self._example or f"{shortened(text)!r} on line {line}"
            self._unexplained += count

    @property
    def is_clean(self) -> bool:
        """Whether the reading is good enough to be advised."""
        entries = self.taken + self.skipped
        mostly_words = self.taken > 0 and 2 * self.misread < entries
        return mostly_words and 50 * self._unexplained <= entries and not self.fault()

    def fault(self) -> str | None:
        """Return what the reading fails to explain, if that is too much."""
        entries = self.taken + self.skipped
        if self._unexplained > max(2, entries / 5):  # two lines may be odd in any list
            odd = f"{self._unexplained:,} of its {entries:,} entries"
            return f"{odd} are no words, such as {self._example}"
        # A word recurs once for each of its senses, but a key or a label recurs far more.
        words = [word for word, _ in self._notes]
        counts, lines = Counter(words), self.taken if len(words) < _WATCHED else len(words)
        if len(words) < max(6, 2 * len(counts)):
            return None
        ((word, most),) = counts.most_common(1)
        together = len(counts) == 1 + sum(map(str.__ne__, words, words[1:]))
        labels = len(counts) <= 30 and len(words) >= max(25 * len(counts), lines / 2)
        if labels or most > (0.6 if together else 0.3) * lines:
            return f"{most:,} different lines give the same word, {shortened(word)!r}"
        return None
