"""The Lexicon: an immutable word set with its tiles."""

from __future__ import annotations

import os
from _collections_abc import Sequence  # `os` has loaded this, but not `collections.abc`

from dawg_solver._core.search import searcher
from dawg_solver.errors import SkippedWordsWarning, warn
from dawg_solver.files import DATA
from dawg_solver.formats import dawg, stem_of, suffix_of
from dawg_solver.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any, Self

    from dawg_solver._core.search.searcher import Others
    from dawg_solver._core.search.tallies import Tallier
    from dawg_solver._core.text.scanner import Match
    from dawg_solver.files.text import Source
    from dawg_solver.formats.contents import Contents
    from dawg_solver.formats.wordlist import BuildSummary
    from dawg_solver.formats.wordlist.list_file import Exclusions
    from dawg_solver.lexicon.many import Many
    from dawg_solver.tiles import Tiles
    from dawg_solver.type_aliases import IndexMode, Progress, Rack


@searcher.own_methods
class Lexicon(searcher.Lexicon):
    """An immutable set of words, held as a minimal DAWG. Safe to share between threads.

    Get one from `dawg_solver.load`, `from_words`, `from_file`, `from_bytes` or `Trie.compile`.
    It is a sequence in alphabet order, and `|`, `&` and `-` make new lexicons.

    A keyword means the same on every query. Words are filtered, then sorted, then cut.

    - `length`, `min_length` and `max_length` keep words of so many tiles.
    - `contains`, `without` and `only` keep words with all of these tiles, none, or no others.
    - `min_weight` and `max_weight` keep words by weight. A word without one is the lightest.
    - `in_` and `not_in` keep words that a lexicon or any collection has, or lacks.
    - `sort` is "alpha", "length", "score", "probability" or "weight". For probability, a draw
      may use `bag_blanks` blanks, 2 by default.
    - `alphagrams` puts anagrams together, and `skip` and `limit` then count their sets.
    - `skip` leaves out the first words, and `limit` is the most to give.
    - `spelled` gives each word's heaviest kept spelling.
    """

    __slots__ = ("__weakref__", "_name", "_summary", "_tallier", "contents")
    contents: Contents
    _name: str | None
    _summary: BuildSummary | None
    _tallier: Tallier | None

    def __new__(cls, *arguments: object, **options: object) -> Self:
        raise TypeError("make a Lexicon with Lexicon.from_words(words) or dawg_solver.load(name)")

    @classmethod
    def from_contents(
        cls,
        contents: Contents,
        index: str,
        summary: BuildSummary | None = None,
        name: str | None = None,
    ) -> Self:
        """The lexicon of what a builder or a reader has made."""
        tiles = contents.tiles
        bag = searcher.Bag(contents.codec(), tiles.rows, tiles.blanks)
        self = super().__new__(cls, contents.graph, contents.stored, bag, contents.vowels, index)
        self.contents, self._name, self._summary, self._tallier = contents, name, summary, None
        if index == "now":
            self.words(tiles.alphabet[:1] * 7)
        return self

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        tiles: Tiles | None = None,
        *,
        weights: Mapping[str, float | None] | None = None,
        notes: Mapping[str, str | None] | None = None,
        keep_spelling: bool = False,
        skip_invalid: bool = False,
        index: IndexMode = "auto",
    ) -> Self:
        """Compile words given in any order and case, with or without repeats.

        `weights` and `notes` are mappings by entry. With `keep_spelling`, "don't" is filed under
        DONT and remembered. A word that cannot be held raises WordError, unless `skip_invalid`
        is set.

        A key that is no entry adds no word. It serves the word that it spells, as "CAT" does for
        "cat", unless an entry gives that word a value. A weight of None means none, NaN and
        infinity raise DawgSolverError, and text or a bool raises TypeError.
        """
        from dawg_solver.formats.builder import ContentsBuilder

        tiles = None if tiles is None else TileSet.load(tiles)
        builder = ContentsBuilder(tiles, keep_spelling=keep_spelling)
        builder.add_all(words, notes, weights, skip_invalid=skip_invalid)
        return cls.from_contents(builder.finish_words(), index)

    @classmethod
    def from_file(
        cls,
        source: Source,
        /,
        *more: Source,
        tiles: Tiles | None = None,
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
        letters_only: bool = False,
        min_weight: float | None = None,
        strict: bool = False,
        strip_accents: bool = False,
        keep_notes: bool = False,
        keep_weights: bool = False,
        keep_spelling: bool = False,
        progress: Progress | None = None,
        index: IndexMode = "auto",
    ) -> Self:
        """Compile word lists, with the options of `build`. Warns if anything is left out.

        A source is a path or a binary stream. `exclude` is a list's path, or an iterable of words
        and of `Path`s to lists. `progress` is called with the bytes read and their total, which
        is None for a stream.
        """
        from dawg_solver.formats.wordlist import ListOptions, read_word_lists

        contents, summary = read_word_lists([source, *more], ListOptions.among(locals()))
        if warning := summary.warning():
            warn(warning, SkippedWordsWarning)
        return cls.from_contents(contents, index, summary, None if more else stem_of(source))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, *, index: IndexMode = "auto") -> Self:
        """The lexicon in the bytes of a .dawg file. Raises LexiconFileError."""
        return cls.from_contents(dawg.unpack(bytes(memoryview(data)), "the data"), index)

    def to_bytes(self) -> bytes:
        """The bytes of a .dawg file. The same words, tiles and columns give the same bytes."""
        return dawg.pack(self.contents)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .dawg file, or a KWG file if the name ends in .kwg. A failure changes nothing."""
        from dawg_solver.formats.atomic import write_atomically

        if suffix_of(path) != ".kwg":
            write_atomically(path, self.to_bytes())
            return
        from dawg_solver.formats import kwg

        kwg.check_name(self.contents, path)
        write_atomically(path, kwg.pack(self.contents))
        if (lost := " or ".join(self.columns)) and not self.stored.source.startswith(DATA):
            warn(
                f"KWG has no place for {lost}, so {os.fsdecode(path)} holds the words alone",
                SkippedWordsWarning,
            )

    def to_dot(self) -> str:
        """The minimal DAWG as a graph for Graphviz. Raises LimitError past 5,000 transitions."""
        from dawg_solver.lexicon.dot import dawg_to_dot

        return dawg_to_dot(self.root)

    @property
    def name(self) -> str | None:
        """The bundled lexicon's name, or the stem of the one file that it came from, or None."""
        return self._name

    @property
    def summary(self) -> BuildSummary | None:
        """What was kept and skipped, if this lexicon was read straight from word lists."""
        return self._summary

    @property
    def tiles(self) -> TileSet:
        """The tile set that spells, orders and scores the words."""
        return self.contents.tiles

    @property
    def columns(self) -> tuple[str, ...]:
        """Which of "notes", "weights" and "spellings" are stored beside the words."""
        return self.stored.names

    def note(self, word: str) -> str | None:
        """What stood beside the word in its list, if that was kept."""
        rank, notes = self.rank_of(word), self.stored.notes
        return notes[rank] or None if notes and rank >= 0 else None

    def weight(self, word: str) -> float | None:
        """The word's weight, or None if the word or its weight is missing.

        A kept spelling, in any case, has its own. A word as the tiles write it has its heaviest's.
        """
        return self.stored.weight(self.rank_of(word), word, self)

    def spellings(self, word: str) -> tuple[str, ...]:
        """The word as its lists wrote it, heaviest first. Empty if no spelling was kept."""
        rank, spellings = self.rank_of(word), self.stored.spellings
        if not spellings or rank < 0 or not spellings[rank]:
            return ()
        return tuple(spellings[rank].split("\t"))

    def spelling(self, word: str) -> str:
        """The word's heaviest spelling, or the word as given if none was kept."""
        return self.stored.spelling(self.rank_of(word)) or word

    def phrases(
        self,
        text: str,
        *,
        max_words: int | None = None,
        include: str | Iterable[str] = (),
        exclude: str | Iterable[str] = (),
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        min_weight: float | None = None,
        max_weight: float | None = None,
        in_: Others = None,
        not_in: Others = None,
        spelled: bool = False,
    ) -> Iterator[tuple[str, ...]]:
        """Each multiset of words that uses all the letters of a text: fewest and longest first.

        The options from `length` on are those of `words`. An included word need pass no filter.
        """
        from dawg_solver.lexicon.phrases import phrases

        def words_of(letters: list[str]) -> list[str]:
            return self.words(
                letters,
                length=length,
                min_length=min_length,
                max_length=max_length,
                min_weight=min_weight,
                max_weight=max_weight,
                in_=in_,
                not_in=not_in,
            )

        found = phrases(self, self.tiles, text, words_of, max_words, include, exclude)
        if not spelled:
            return found
        return map(lambda words: tuple(map(self.spelling, words)), found)  # noqa: C417  (resumes)

    def find_all(
        self, text: str, *, whole_words: bool = False, longest: bool = False
    ) -> list[Match]:
        """Every word that stands in the text, by start and then by end, with its offsets there.

        `whole_words` wants no letter, digit or underscore beside it. `longest` takes the longest
        word at the first start, and goes on after its end, so that none overlap.
        """
        return self.scanner.find_all(text, whole_words, longest)

    def segment(self, text: str) -> list[str]:
        """The text cut into its likeliest words, as typed, and what lies between them."""
        return self.scanner.segment(text)

    def many(self, racks: Iterable[Rack]) -> Many:
        """A column of racks, to count their words or find their best in one call.

        `racks` is any iterable, such as a list or a column of NumPy, pandas or Arrow.
        """
        from dawg_solver._core.search.tallies import Tallier
        from dawg_solver.lexicon.many import Many

        self._tallier = self._tallier or Tallier(self.aids, tuple(self.tiles.values.values()))
        return Many(self, self._tallier, racks)

    def count(self, word: object) -> int:
        """1 if the word is here, else 0, as for any sequence."""
        return int(word in self)

    def with_tiles(self, tiles: Tiles) -> Self:
        """The words that these tiles can spell, with their values. Warns if any are lost."""
        tiles = TileSet.load(tiles)
        refiling = "spellings" in self.columns and tiles != self.tiles
        if tiles.alphabet == self.tiles.alphabet and not refiling:
            return self.from_contents(
                self.contents.revalued(tiles), self.aids.mode, name=self._name
            )
        from dawg_solver.lexicon.editing import respelled

        contents, lost = respelled(self.contents, tiles)
        if lost:
            warn(
                f"left out {lost:,} of the words, which the {tiles.name} tiles cannot spell",
                SkippedWordsWarning,
            )
        return self.from_contents(contents, self.aids.mode, name=self._name)

    def __or__(self, other: Iterable[str]) -> Self:
        from dawg_solver.lexicon.editing import union

        return self.from_contents(union(self.contents, _operand(other)), self.aids.mode)

    def __and__(self, other: Iterable[str]) -> Self:
        from dawg_solver.lexicon.editing import filtered

        return self.from_contents(
            filtered(self.contents, _operand(other), shared=True), self.aids.mode
        )

    def __sub__(self, other: Iterable[str]) -> Self:
        from dawg_solver.lexicon.editing import filtered

        return self.from_contents(
            filtered(self.contents, _operand(other), shared=False), self.aids.mode
        )

    def __reversed__(self) -> Iterator[str]:
        return (self[rank] for rank in reversed(range(len(self))))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return NotImplemented
        if len(self) != len(other):
            return False
        if self.tiles.alphabet == other.tiles.alphabet:
            return self.graph.packed == other.graph.packed or all(map(str.__eq__, self, other))
        return all(word in other and other.tiles.normalize(word) == word for word in self)

    def __hash__(self) -> int:
        return hash(len(self))  # the words' order depends on the tiles, which equality ignores

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.to_bytes(), self.aids.mode, self._name)

    def __repr__(self) -> str:
        return f"<Lexicon: {len(self):,} words, {self.tiles.name} tiles>"


Sequence.register(Lexicon)  # for `random.sample`


def _operand(words: Iterable[str]) -> Contents | Iterable[str]:
    return words.contents if isinstance(words, Lexicon) else words


def _restore(
    kind: type[Lexicon], data: bytes, index: IndexMode, name: str | None = None
) -> Lexicon:
    lexicon = kind.from_bytes(data, index=index)
    lexicon._name = name
    return lexicon
