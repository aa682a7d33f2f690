"""Gathers exact keys and their columns, on the path that a lexicon's entries take."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import TypeAlias

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.entries.entries import Entries, Rows
from dawg_solver._core.graph.graph import NOTES, WEIGHTS
from dawg_solver._core.text.keys import MAX_KEY_BYTES, TILE_COUNT, Keys
from dawg_solver.errors import WordError
from dawg_solver.formats.builder import checked_iterable, checked_mapping, in_batches

PackedKeys: TypeAlias = tuple[bytes, dict[bytes, bytes]]  # the graph, and the optional sections


class KeysBuilder:
    """Like a `ContentsBuilder`, for entries just as they stand. Lengths are in characters."""

    def __init__(
        self,
        *,
        min_length: int = 1,
        max_length: int = MAX_KEY_BYTES,
        skip_capitalized: bool = False,
        min_weight: float | None = None,
        keep_weights: bool = True,
        excluded: Set[str] = frozenset(),
    ) -> None:
        self._entries = Entries(
            None,
            None,
            joins=False,
            widens=False,
            keep_spelling=False,
            keep_weights=keep_weights,
            skip_capitalized=skip_capitalized,
            min_length=min(min_length, MAX_KEY_BYTES + 1),
            max_length=min(max_length, MAX_KEY_BYTES),
            min_weight=min_weight,
            excluded=excluded,
        )
        self.normalize, self.next_list = self._entries.normalize, self._entries.next_list

    @property
    def added(self) -> int:
        return self._entries.added

    @property
    def weighted(self) -> int:
        return self._entries.weighted

    def add_batch(
        self,
        entries: list[str],
        attend: Callable[[int], object],
        *,
        notes: list[str | None] | None = None,
        weights: list[float | None] | None = None,
    ) -> dict[str, list[int]]:
        """`attend` gets what is empty, padded, damaged or too long, and some with #, ' or a tab."""
        return self._entries.add_batch(entries, notes, weights, attend, True)

    def add(self, key: str, note: str | None = None, weight: float | None = None) -> str:
        """Add any key, or return why an option leaves it out. Raises WordError."""
        if (reason := self._entries.add(key, note, weight, None)) is not None:
            return reason
        if not key:
            raise WordError("a key cannot be empty", key, "empty")
        message = f"{quoted(key)} is longer than the limit of {MAX_KEY_BYTES:,} bytes of UTF-8"
        raise WordError(message, key, "too long")

    def add_all(
        self,
        keys: Iterable[str],
        notes: Mapping[str, str | None] | None = None,
        weights: Mapping[str, float | None] | None = None,
    ) -> None:
        """Add keys with what the mappings say of them."""
        noted, weighed = checked_mapping("notes", notes), checked_mapping("weights", weights)

        def attend(place: int) -> None:
            self.add(batch[place], noted.get(batch[place]), weighed.get(batch[place]))

        for batch in in_batches(checked_iterable(keys)):
            their_notes = list(map(noted.get, batch)) if noted else None
            their_weights = list(map(weighed.get, batch)) if weighed else None
            self.add_batch(batch, attend, notes=their_notes, weights=their_weights)

    def copy(self, keys: Keys, wanted: bytes | None = None) -> None:
        """Add the keys of a set with their columns, or those that are marked by rank."""
        columns = map(keys.stored.checked, (NOTES, WEIGHTS))
        rows = Rows(keys.graph, None, bytes(range(1, TILE_COUNT + 1)), *columns)
        self._entries.add_rows(rows, wanted, False, None)

    def finish(self) -> PackedKeys:
        """Minimize the keys. The builder is spent afterwards."""
        sections = self._entries.pack_columns()
        graph = self._entries.words.minimize(TILE_COUNT)
        self._entries.clear()
        return graph, sections
