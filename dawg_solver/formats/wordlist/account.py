"""Whether a way of reading a file explains it. A guess that does not is refused."""

import re
from collections import Counter

from dawg_solver.formats.wordlist.cells import is_text
from dawg_solver.formats.wordlist.file import Entry
from dawg_solver.tiles.spelling import DOTLESS

UNLIKE = "unlike the rest"  # the fault of a line that does not follow its file's format
_MISREAD = frozenset({"not letters", "several words", "no word", UNLIKE})
# What lists hold besides words: don't, x-ray, 4th, etc., AC/DC, rock & roll.
_NAME = r"[^\s=<>\[\]{}|\\;:\"`×#@*^?]+"
_NAME_OR_PHRASE = re.compile(rf"{_NAME}(?: {_NAME}){{0,4}}:?")
_MOST_UNEXPLAINED = 0.2
_FEW = 2  # lines, which may be odd in a list of any length
_TITLE = 5  # lines before the first word
_WATCHED = 20_000  # entries
_SHOWN = 40  # characters


class Account:
    """What became of the entries of one file."""

    def __init__(self) -> None:
        self.taken = self.misread = self.unexplained = self.skipped = 0
        self.lines = 0  # that gave any entry
        self.dotless = 0  # words with a dotless i
        self._last_line = 0
        self._example = (0, "")
        self._notes: dict[tuple[str, str], None] = {}  # the different entries that had a note

    def reach(self, line: int) -> None:
        """Count a line as one that has an entry."""
        self.lines += line != self._last_line
        self._last_line = line

    def take(self, word: str, note: str) -> None:
        self.taken += 1
        self.dotless += DOTLESS in word
        if note and len(self._notes) < _WATCHED:
            self._notes[word, note] = None

    def took(self, entries: list[Entry]) -> int:
        """Count the lines and notes of entries taken in bulk. Return how many had a note."""
        lines = {entry.line for entry in entries}
        self.lines += len(lines) - (self._last_line in lines)
        self._last_line = entries[-1].line
        noted = [entry[1:3] for entry in entries if entry.note.strip()]
        if len(self._notes) < _WATCHED:
            self._notes |= dict.fromkeys(noted)
        return len(noted)

    def skip(self, line: int, text: str, reason: str, count: int = 1) -> None:
        self.skipped += count
        if reason not in _MISREAD:
            return
        self.misread += count
        if not self.taken and self.skipped <= _TITLE:
            return
        if is_text(text) and (reason in ("no word", UNLIKE) or not _NAME_OR_PHRASE.fullmatch(text)):
            self._example = self._example if self.unexplained else (line, text)
            self.unexplained += count

    @property
    def is_clean(self) -> bool:
        """Whether the reading is good enough to be advised."""
        entries = self.taken + self.skipped
        mostly_words = self.taken > 0 and 2 * self.misread < entries
        return mostly_words and 50 * self.unexplained <= entries and not self._collapse()

    def fault(self) -> str | None:
        """Return what the reading fails to explain, if that is too much."""
        entries = self.taken + self.skipped
        if self.unexplained > max(_FEW, _MOST_UNEXPLAINED * entries):
            line, text = self._example
            return (
                f"{self.unexplained:,} of its {entries:,} entries are no words, "
                f"such as {shortened(text)!r} on line {line}"
            )
        return self._collapse()

    def _collapse(self) -> str | None:
        """A word recurs once for each of its senses, but a key or a label recurs far more."""
        words = [word for word, _ in self._notes]
        counts = Counter(words)
        lines = self.taken if len(words) < _WATCHED else len(words)
        if len(words) < max(6, 2 * len(counts)):
            return None
        ((word, most),) = counts.most_common(1)
        together = len(counts) == 1 + sum(map(str.__ne__, words, words[1:]))
        labels = len(counts) <= 30 and len(words) >= max(25 * len(counts), lines / 2)
        if labels or most > (0.6 if together else 0.3) * lines:
            return f"{most:,} different lines give the same word, {shortened(word)!r}"
        return None


def shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else text[: _SHOWN - 3] + "..."
