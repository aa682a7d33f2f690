"""Gathers exact keys and their columns, on the path that a lexicon's entries take."""

import re
from collections.abc import Mapping

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.entries.entries import Rows
from dawg_solver._core.graph.graph import NOTES, WEIGHTS
from dawg_solver._core.text.keys import MAX_KEY_BYTES, TILE_COUNT, Keys
from dawg_solver.errors import DawgSolverError, WordError
from dawg_solver.formats.builder import Builder, Packed

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_notes(notes: object) -> None:
    """Refuse a mapping with a note that the column would change. Other faults are the builder's."""
    for key, note in notes.items() if isinstance(notes, Mapping) else ():
        if isinstance(note, str) and not note.isprintable() and (sign := _UNSTORABLE.search(note)):
            raise DawgSolverError(
                f"the note of {key!r:.70} has {sign[0]!r}, which no note can hold"
            )


class KeysBuilder(Builder):
    """Takes entries just as they stand. Lengths are in characters."""

    longest = MAX_KEY_BYTES

    def add(self, key: str, note: str | None = None, weight: float | None = None) -> str:
        if (reason := self.entries.add(key, note, weight, None)) is not None:
            return reason
        if not key:
            raise WordError("a key cannot be empty", key, "empty")
        message = f"{quoted(key)} is longer than the limit of {MAX_KEY_BYTES:,} bytes of UTF-8"
        raise WordError(message, key, "too long")

    def copy(self, keys: Keys, wanted: bytes | None = None) -> None:
        """Add the keys of a set with their columns, or those that are marked by rank."""
        columns = map(keys.stored.checked, (NOTES, WEIGHTS))
        rows = Rows(keys.graph, None, bytes(range(1, TILE_COUNT + 1)), *columns)
        self.entries.add_rows(rows, wanted, False, None)

    def finish(self) -> Packed:
        """Minimize the keys. The builder is spent afterwards."""
        return self.minimized(TILE_COUNT)
