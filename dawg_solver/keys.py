"""The KeySet: an immutable set of exact strings."""

from __future__ import annotations

import os
from collections.abc import Sequence

from dawg_solver._core.text.keys import Keys, own_methods
from dawg_solver.errors import LexiconFileError, SkippedWordsWarning, warn
from dawg_solver.formats import dawg, stem_of, suffix_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any, Self

    from dawg_solver._core.text.scanner import Match, Scanner
    from dawg_solver.files.text import Source
    from dawg_solver.formats.key_builder import KeysBuilder
    from dawg_solver.formats.wordlist import BuildSummary
    from dawg_solver.formats.wordlist.list_file import Exclusions
    from dawg_solver.type_aliases import Progress

_INVERSE = bytes.maketrans(b"\0\1", b"\1\0")


@own_methods
class KeySet(Keys):
    """An immutable set of exact strings, held as a minimal DAWG. Safe to share between threads.

    Nothing is folded or dropped, and the order is that of code points. `weights` and `notes` are
    mappings by key. An empty key, or one of over 4,096 bytes of UTF-8, raises WordError. A note
    with a NUL or a lone surrogate raises DawgSolverError.
    """

    __slots__ = ("__weakref__", "_name", "_scanner", "_summary")
    _name: str | None
    _scanner: Scanner | None
    _summary: BuildSummary | None

    def __new__(
        cls,
        keys: Iterable[str] = (),
        *,
        weights: Mapping[str, float | None] | None = None,
        notes: Mapping[str, str | None] | None = None,
    ) -> Self:
        from dawg_solver.formats.key_builder import check_notes

        check_notes(notes)
        builder = _builder()
        builder.add_all(keys, notes, weights)
        return cls._of(*builder.finish())

    @classmethod
    def _of(cls, graph: bytes, sections: dict[bytes, bytes], source: str = "the key set") -> Self:
        self = super().__new__(cls, graph, sections, source)
        self._name = self._scanner = self._summary = None
        return self

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file that `save` or `build --exact` wrote. Raises LexiconFileError."""
        self = dawg.read_keys(path, cls._of)
        self._name = stem_of(path)
        return self

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """The key set in the bytes of such a file. Raises LexiconFileError."""
        return dawg.unpack_keys(bytes(memoryview(data)), "the data", cls._of)

    @classmethod
    def from_file(
        cls,
        source: Source,
        /,
        *more: Source,
        format: str | None = None,
        encoding: str | None = None,
        column: int | str | None = None,
        weight_column: int | str | None = None,
        weight_by_line: bool = False,
        decimal_sign: str | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        exclude: Exclusions | None = None,
        skip_capitalized: bool = False,
        min_weight: float | None = None,
        strict: bool = False,
        keep_notes: bool = False,
        keep_weights: bool = False,
        progress: Progress | None = None,
    ) -> Self:
        """Compile lists, with the options of `build --exact`. Warns if anything is left out."""
        from dawg_solver.formats.wordlist import ListOptions, read_key_lists

        options = ListOptions.among(locals() | {"exact": True})
        packed, summary = read_key_lists([source, *more], options)
        if warning := summary.warning():
            warn(warning, SkippedWordsWarning)
        self = cls._of(*packed)
        self._name, self._summary = None if more else stem_of(source), summary
        return self

    def to_bytes(self) -> bytes:
        """The bytes of a .dawg file. The same keys and columns give the same bytes."""
        return dawg.pack_keys(self.graph.packed, self.stored.sections)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .dawg file. A failure changes nothing."""
        from dawg_solver.formats.atomic import write_atomically

        if suffix_of(path) == ".kwg":
            raise LexiconFileError("KWG holds only words of tiles; save a key set as .dawg")
        write_atomically(path, self.to_bytes())

    @property
    def name(self) -> str | None:
        """The stem of the one file that it came from, or None."""
        return self._name

    @property
    def summary(self) -> BuildSummary | None:
        """What was kept and skipped, if this set was read straight from lists."""
        return self._summary

    @property
    def columns(self) -> tuple[str, ...]:
        """Which of "notes" and "weights" are stored beside the keys."""
        return self.stored.names

    @property
    def scanner(self) -> Scanner:
        """What finds the keys in a text, which is loaded on first use."""
        if self._scanner is None:
            from dawg_solver._core.text.scanner import Scanner

            self._scanner = Scanner.of_keys(self)
        return self._scanner

    def find_all(
        self, text: str, *, whole_words: bool = False, longest: bool = False
    ) -> list[Match]:
        """Every key that stands in the text, by start and then by end. See `Lexicon.find_all`."""
        return (self._scanner or self.scanner).find_all(text, whole_words, longest)

    def segment(self, text: str) -> list[str]:
        """The text cut into its likeliest keys, and what lies between. See `Lexicon.segment`."""
        return (self._scanner or self.scanner).segment(text)

    def count(self, key: object) -> int:
        """1 if the key is here, else 0, as for any sequence."""
        return int(key in self)

    def __or__(self, other: Iterable[str]) -> Self:
        """Of a key in both, the note is this set's and the weight the other's."""
        builder = _builder()
        builder.copy(self)
        builder.next_list(notes_yield=True)
        if isinstance(other, Keys):
            builder.copy(other)
        else:
            builder.add_all(other)
        return self._of(*builder.finish())

    def __and__(self, other: Iterable[str]) -> Self:
        return self._part(self._marks(other))

    def __sub__(self, other: Iterable[str]) -> Self:
        return self._part(self._marks(other).translate(_INVERSE))

    def _marks(self, keys: Iterable[str]) -> bytes:
        from dawg_solver.formats.builder import checked_iterable

        return self.marked(checked_iterable(keys))

    def _part(self, marks: bytes) -> Self:
        builder = _builder()
        builder.copy(self, marks)
        return self._of(*builder.finish())

    def __reversed__(self) -> Iterator[str]:
        return (self[rank] for rank in reversed(range(len(self))))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, KeySet):
            return NotImplemented
        return len(self) == len(other) and (
            self.graph.packed == other.graph.packed or all(map(str.__eq__, self, other))
        )

    def __hash__(self) -> int:
        return hash((len(self), *self[:1], *self[-1:]))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),), (None, {"_name": self._name})

    def __repr__(self) -> str:
        return f"<KeySet: {len(self):,} keys>"


Sequence.register(KeySet)


def _builder() -> KeysBuilder:
    from dawg_solver.formats.key_builder import KeysBuilder

    return KeysBuilder()
