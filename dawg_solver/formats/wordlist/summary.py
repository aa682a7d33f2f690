"""The account of a build: what became of every line."""

from dataclasses import asdict, dataclass, fields

# These skips are what an option asked for, so they are no cause for a warning.
_ASKED_FOR = frozenset({"too short", "too long", "capitalized", "excluded", "low weight"})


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
        return "; ".join([*skipped, *self.guesses]) or None
