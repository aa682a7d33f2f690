"""The Lexicon: an immutable word set with its tiles."""

from __future__ import annotations

import errno
import os
from _collections_abc import Sequence  # `os` has loaded this, but not `collections.abc`

from dawg_solver._core.search.searcher import Searcher
from dawg_solver.errors import SkippedWordsWarning
from dawg_solver.formats import DATA, dawg
from dawg_solver.formats.contents import Contents
from dawg_solver.lexicon.queries import Queries
from dawg_solver.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Literal, Self, TypeAlias

    from dawg_solver.formats.text import Source
    from dawg_solver.formats.wordlist import BuildSummary
    from dawg_solver.formats.wordlist.reading import Exclusions, Progress
    from dawg_solver.tiles import Tiles

    IndexMode: TypeAlias = Literal["auto", "now", "never"]

__all__ = ["Lexicon", "load"]

BUNDLED = ("english", "moby", "common")


class Lexicon(Queries):
    """An immutable set of words, held as a minimal DAWG. Safe to share between threads.

    Get one from `dawg_solver.load`, `from_words`, `from_file`, `from_bytes` or `Trie.compile`.
    """

    __slots__ = ("__weakref__", "_notes", "_summary")
    _notes: list[str] | None
    _summary: BuildSummary | None

    def __new__(cls, *arguments: object, **options: object) -> Self:
        raise TypeError("make a Lexicon with Lexicon.from_words(words) or dawg_solver.load(name)")

    @classmethod
    def _of(cls, contents: Contents, index: str, summary: BuildSummary | None = None) -> Self:
        tiles = contents.tiles
        values = tuple(tiles.values.values())
        self = Searcher.__new__(cls, contents.graph, tiles._codec, values, index)
        self._contents, self._notes, self._summary = contents, None, summary
        self._matcher = None
        if index == "now":
            self.words(tiles.alphabet[:1] * 7)
        return self

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        tiles: Tiles | None = None,
        *,
        skip_invalid: bool = False,
        index: IndexMode = "auto",
    ) -> Self:
        """Compile words given in any order and case, with or without repeats.

        A word that cannot be held raises WordError, unless `skip_invalid` is set.
        """
        from dawg_solver.formats.builder import ContentsBuilder

        collector = ContentsBuilder(None if tiles is None else TileSet.load(tiles))
        collector.add_all(words, skip_invalid=skip_invalid)
        return cls._of(collector.finish(), index)

    @classmethod
    def from_file(
        cls,
        source: Source,
        /,
        *more: Source,
        tiles: Tiles | None = None,
        encoding: str | None = None,
        column: int | str | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        exclude: Exclusions | None = None,
        skip_capitalized: bool = False,
        letters_only: bool = False,
        min_weight: float | None = None,
        strict: bool = False,
        keep_notes: bool = False,
        progress: Progress | None = None,
        index: IndexMode = "auto",
    ) -> Self:
        """Compile word lists, with the options of `build`. Warns if anything is left out."""
        from dawg_solver.formats.wordlist import read_word_lists

        contents, summary = read_word_lists(
            [source, *more],
            tiles=None if tiles is None else TileSet.load(tiles),
            encoding=encoding,
            column=column,
            min_length=min_length,
            max_length=max_length,
            exclude=exclude,
            skip_capitalized=skip_capitalized,
            letters_only=letters_only,
            min_weight=min_weight,
            strict=strict,
            keep_notes=keep_notes,
            progress=progress,
        )
        if warning := summary.warning():
            _warn(warning)
        return cls._of(contents, index, summary)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, *, index: IndexMode = "auto") -> Self:
        """The lexicon in the bytes of a .dawg file. Raises LexiconFileError."""
        return cls._of(dawg.unpack(bytes(memoryview(data)), "the data"), index)

    def to_bytes(self) -> bytes:
        """The bytes of a .dawg file. The same words, tiles and notes give the same bytes."""
        return dawg.pack(self._contents)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .dawg file, or a KWG file if the name ends in .kwg. A failure changes nothing."""
        from dawg_solver.formats.atomic import write_atomically

        if _suffix(path) != ".kwg":
            write_atomically(path, self.to_bytes())
            return
        from dawg_solver.formats import kwg

        write_atomically(path, kwg.pack(self._contents))
        if self._contents.notes:
            _warn(f"KWG has no place for notes, so {os.fsdecode(path)} holds the words alone")

    @property
    def summary(self) -> BuildSummary | None:
        """What was kept and skipped, if this lexicon was read straight from word lists."""
        return self._summary

    def count(self, word: object) -> int:
        """1 if the word is here, else 0, as for any sequence."""
        return int(word in self)

    def note(self, word: str) -> str | None:
        """What stood beside the word in its list, if that was kept."""
        rank = self._rank(word)
        if rank < 0 or not self._contents.notes:
            return None
        if self._notes is None:
            self._notes = self._contents.notes.decode().split("\0")
        return self._notes[rank] or None

    def with_tiles(self, tiles: Tiles) -> Self:
        """The words that these tiles can spell, with their values. Warns if any are lost."""
        tiles = TileSet.load(tiles)
        if tiles.alphabet == self.tiles.alphabet:
            contents = Contents(self._graph, tiles, notes=self._contents.notes)
            return self._of(contents, self._index.mode)
        from dawg_solver.lexicon.editing import respelled

        contents, lost = respelled(self, tiles)
        if lost:
            _warn(f"left out {lost:,} of the words, which the {tiles.name} tiles cannot spell")
        return self._of(contents, self._index.mode)

    def __or__(self, other: Iterable[str]) -> Self:
        from dawg_solver.lexicon.editing import union

        return self._of(union(self, other), self._index.mode)

    def __and__(self, other: Iterable[str]) -> Self:
        from dawg_solver.lexicon.editing import filtered

        return self._of(filtered(self, other, shared=True), self._index.mode)

    def __sub__(self, other: Iterable[str]) -> Self:
        from dawg_solver.lexicon.editing import filtered

        return self._of(filtered(self, other, shared=False), self._index.mode)

    def __reversed__(self) -> Iterator[str]:
        return (self[rank] for rank in reversed(range(len(self))))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return NotImplemented
        if len(self) != len(other):
            return False
        if self.tiles.alphabet == other.tiles.alphabet:
            return self._graph.packed == other._graph.packed or all(map(str.__eq__, self, other))
        return all(word in other and other.tiles.normalize(word) == word for word in self)

    def __hash__(self) -> int:
        return hash(len(self))  # the words' order depends on the tiles, which equality ignores

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.to_bytes(), self._index.mode)

    def __repr__(self) -> str:
        return f"<Lexicon: {len(self):,} words, {self.tiles.name} tiles>"


Sequence.register(Lexicon)  # for `random.sample`


def load(
    source: str | os.PathLike[str] = "english",
    *,
    tiles: Tiles | None = None,
    index: IndexMode = "auto",
) -> Lexicon:
    """Open a bundled lexicon by name, a .dawg or .kwg file, or a word list.

    `index` says when to build the in-memory index that speeds up repeated queries: "auto" once it
    has paid for itself, "now" without waiting, or "never".
    """
    path = os.fsdecode(source)
    if source in BUNDLED:
        path = os.path.join(DATA, "lexicons", f"{source}.dawg")
    elif isinstance(source, str) and source.isalnum() and not os.path.exists(source):
        reason = f"No such file, nor a bundled lexicon ({', '.join(BUNDLED)})"
        raise FileNotFoundError(errno.ENOENT, reason, source)
    if _suffix(path) == ".kwg":
        from dawg_solver.formats import kwg

        return Lexicon._of(
            kwg.read(path, TileSet.load("english" if tiles is None else tiles)), index
        )
    if _suffix(path) == ".dawg" or _has_magic(path):
        lexicon = Lexicon._of(dawg.read(path), index)
        return lexicon if tiles is None else lexicon.with_tiles(tiles)
    return Lexicon.from_file(path, tiles=tiles, index=index)


def _suffix(path: str | os.PathLike[str]) -> str:
    return "." + os.fsdecode(path).rpartition(".")[2].lower() if "." in os.fsdecode(path) else ""


def _has_magic(path: str) -> bool:
    """Whether this is a .dawg file under another name. Looking into a pipe would drain it."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(len(dawg.MAGIC)) == dawg.MAGIC


def _restore(kind: type[Lexicon], data: bytes, index: IndexMode) -> Lexicon:
    return kind.from_bytes(data, index=index)


def _warn(message: str) -> None:
    """Warn at the first line outside this file."""
    import sys
    import warnings

    level = 2
    while sys._getframe(level - 1).f_code.co_filename == __file__:
        level += 1
    warnings.warn(message, SkippedWordsWarning, stacklevel=level)
