"""Gathers words and their columns into a lexicon's contents, inferring the tile set if need be."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice, repeat
from typing import Any, TypeAlias, TypeVar

from dawg_solver._core.base.codec import Codec, joins_leftward, quoted
from dawg_solver._core.entries.entries import MAX_SPELLING, Entries, Rows
from dawg_solver._core.graph.graph import NOTES, SPELLINGS, WEIGHTS, Graph
from dawg_solver.errors import SkippedWordsWarning, WordError, warn
from dawg_solver.formats.contents import Contents
from dawg_solver.tiles import MAX_TILES, TileSet
from dawg_solver.tiles.filing import Filing
from dawg_solver.tiles.inference import (
    MAX_WORD,
    check_dotless,
    letters_of,
    too_many_letters,
    widened,
    word_length,
)
from dawg_solver.tiles.spelling import DOTLESS

Packed: TypeAlias = tuple[bytes, dict[bytes, bytes]]  # a graph, and the optional sections

_Value = TypeVar("_Value")
_BATCH = 4096
_PATIENCE = 20_000  # words read past the limit on tiles, so that the refusal can count the letters


class Builder:
    """Gathers entries with their notes and weights. Not to be shared between threads.

    Without a `codec` they are exact keys. The filters are those of `Lexicon.from_file`, where
    `excluded` holds words in normal form.
    """

    longest: int  # the limit on an entry's length

    def __init__(
        self,
        codec: Codec | None = None,
        filing: Callable[[str], str] | None = None,
        *,
        joins: bool = False,
        widens: bool = False,
        keep_spelling: bool = False,
        min_length: int = 1,
        max_length: int | None = None,
        skip_capitalized: bool = False,
        min_weight: float | None = None,
        keep_weights: bool = True,
        excluded: Set[str] = frozenset(),
    ) -> None:
        least = min(min_length, self.longest + 1)
        most = min(max_length or self.longest, self.longest)
        self._lengths, self._exact = range(least, most + 1), codec is None
        self.entries = Entries(
            codec,
            filing,
            joins=joins,
            widens=widens,
            keep_spelling=keep_spelling,
            keep_weights=keep_weights,
            skip_capitalized=skip_capitalized,
            min_length=least,
            max_length=most,
            min_weight=min_weight,
            excluded=excluded,
        )
        self.normalize = self.entries.normalize

    @property
    def added(self) -> int:
        """How many entries were taken, repeats included."""
        return self.entries.added

    @property
    def weighted(self) -> int:
        """How many of them had a weight that was kept."""
        return self.entries.weighted

    def next_list(self, *, notes_yield: bool = False) -> None:
        """Begin another list, whose weights replace those that earlier lists gave its words.

        Its notes are joined to theirs, or with `notes_yield` serve only words that have none.
        """
        self.entries.next_list(notes_yield)

    def add(self, entry: str, note: str | None = None, weight: float | None = None) -> str:
        """Add any entry, or return why an option leaves it out. Raises WordError."""
        raise NotImplementedError

    def add_batch(
        self,
        entries: list[str],
        attend: Callable[[int], object],
        *,
        notes: list[str | None] | None = None,
        weights: list[float | None] | None = None,
    ) -> dict[str, list[int]]:
        """Take the clean entries, and return the places of those left out, by reason.

        A clean entry is letters, perhaps with single apostrophes, hyphens or dots between them, or
        spaces if those are dropped. `attend` is called in turn with the place of each other entry,
        and of each word with a new letter. It may tidy the entry, and `add` it. Of exact keys
        it gets what is empty, padded, damaged or too long, and some with #, ' or a tab.
        """
        return self.entries.add_batch(entries, notes, weights, attend, self._exact)

    def add_all(
        self,
        entries: Iterable[str],
        notes: Mapping[str, str | None] | None = None,
        weights: Mapping[str, float | None] | None = None,
        *,
        skip_invalid: bool = False,
    ) -> None:
        """Add entries with what the mappings say of them.

        In a lexicon, a key that is no entry, such as one in another case, serves its word if no
        entry does.
        """
        notes, weights = _checked_mapping("notes", notes), _checked_mapping("weights", weights)

        def attend(place: int) -> None:
            entry = batch[place]
            with suppress(*[WordError] * skip_invalid):
                self.add(entry, notes.get(entry), weights.get(entry))

        strays = {} if self._exact else dict.fromkeys([*notes, *weights])
        for batch in _in_batches(checked_iterable(entries)):
            their_notes = list(map(notes.get, batch)) if notes else None
            their_weights = list(map(weights.get, batch)) if weights else None
            self.entries.add_batch(batch, their_notes, their_weights, attend, not skip_invalid)
            if strays:
                deque(map(strays.pop, batch, repeat(None)), maxlen=0)
        for key in strays:
            if not isinstance(key, str):
                raise TypeError(f"notes and weights go by text, not by {type(key).__name__}")
            self.entries.add_default(key, notes.get(key), weights.get(key))

    def minimized(self, tile_count: int) -> Packed:
        """The graph and the columns. The builder is spent afterwards."""
        sections = self.entries.pack_columns()
        graph = self.entries.words.minimize(tile_count)
        self.entries.clear()
        return graph, sections


class ContentsBuilder(Builder):
    """Takes a lexicon's entries in any order, case and Unicode form.

    Without `tiles` it starts from English. Then, or with `widen`, any new letter becomes a tile.
    With `keep_spelling` an entry is filed under its letters, and kept as a spelling of that word.
    """

    longest = MAX_WORD

    def __init__(
        self,
        tiles: TileSet | None = None,
        *,
        widen: bool = False,
        keep_spelling: bool = False,
        letters_only: bool = False,
        strip_accents: bool = False,
        **filters: Any,
    ) -> None:
        self._tiles = tiles or TileSet.load("english")
        self._widen, self._keep_spelling = widen or tiles is None, keep_spelling
        self._may_merge = strip_accents or not self._widen  # the dotless i with i
        self._filing = None
        if keep_spelling or letters_only or strip_accents:
            self._filing = Filing(
                self._tiles,
                spelled=keep_spelling,
                letters_only=letters_only,
                strip_accents=strip_accents,
            ).letters
        super().__init__(
            self._tiles.codec,
            self._filing,
            joins=keep_spelling or letters_only,
            widens=self._widen,
            keep_spelling=keep_spelling,
            **filters,
        )
        self._before_list = 0, 0  # entries with a dotless i, and in all
        self._surplus: set[str] = set()  # letters past the limit
        self._words_with_surplus = 0

    def next_list(self, *, notes_yield: bool = False) -> None:
        super().next_list(notes_yield=notes_yield)
        self._before_list = self.entries.dotless, self.added

    def check_dotless(self, name: str) -> str:
        """Refuse the latest list if it looks Turkish. Otherwise return a remark, or ""."""
        dotless = self.entries.dotless - self._before_list[0]
        if not dotless or self.normalize(DOTLESS) != self.normalize("i"):
            return ""
        return check_dotless(name, dotless, self.added - self._before_list[1], self._may_merge)

    def add(
        self,
        entry: str,
        note: str | None = None,
        weight: float | None = None,
        spelling: str | None = None,
    ) -> str:
        """With `keep_spelling` the entry is kept as `spelling`, or else as it stands."""
        spelling = (spelling or entry) if self._keep_spelling else None
        return self._add(entry, note, weight, spelling)

    def _add(self, entry: str, note: str | None, weight: float | None, spelling: str | None) -> str:
        if (reason := self.entries.add(entry, note, weight, spelling)) is not None:
            return reason
        if len(entry) > MAX_SPELLING:
            limit = f"{MAX_SPELLING:,} characters" if self._filing else f"{MAX_WORD} tiles"
            message = f"{quoted(entry)} is longer than the limit of {limit}"
            raise WordError(message, entry, "too long")
        word = self._filing(entry) if self._filing else entry
        if entry and not word:
            raise WordError(f"{quoted(entry)} has no letters", entry, "not letters")
        if (length := word_length(word, self._tiles, widen=self._widen)) not in self._lengths:
            return "too short" if length < self._lengths.start else "too long"
        self._add_tiles_for(word)
        return self.entries.add(entry, note, weight, spelling) or ""

    def copy(self, contents: Contents, wanted: bytes | None = None) -> None:
        """Add the words of contents with the builder's own tiles, or those marked by rank."""
        same = bytes(range(1, len(contents.tiles.alphabet) + 1))
        self.entries.add_rows(_rows(contents, same), wanted, False, None)

    def refile(self, contents: Contents, *, skip_invalid: bool = False) -> int:
        """Add the words of any contents, each spelling filed afresh. Return how many were lost."""

        def attend(text: str, note: str, weight: float | None, is_spelling: bool) -> None:
            differs = self.normalize(text) != self._tiles.normalize(text)
            self._add(text, note, weight, text if is_spelling or differs else None)

        rows = _rows(contents, tile_numbers(contents.tiles, self._tiles, self._tiles.codec))
        return self.entries.add_rows(rows, None, True, None if skip_invalid else attend)

    def finish(self) -> Contents:
        """Minimize the words. The builder is spent afterwards."""
        if self._surplus:
            raise too_many_letters(self._tiles, self._surplus)
        tiles = self._in_order() if self._widen else self._tiles
        graph, sections = self.minimized(len(tiles.alphabet))
        return Contents(
            Graph(graph, len(tiles.alphabet)), tiles, inferred=self._widen, sections=sections
        )

    def finish_words(self) -> Contents:
        """Like `finish`, after words given in Python, which have no summary to hold a remark."""
        remark = "" if self._may_merge else self.check_dotless("the list")
        contents = self.finish()
        if remark and self.added > len(contents.graph):
            warn(remark, SkippedWordsWarning)
        return contents

    def _add_tiles_for(self, word: str) -> None:
        """Number the word's new letters as they come. `_in_order` puts that right at the end."""
        letters = set(letters_of(word, self._tiles)).difference(self._tiles.alphabet)
        if len(self._tiles.alphabet) + len(letters) <= MAX_TILES:
            self._tiles = widened(self._tiles, sorted(letters))
            self.entries.widen(self._tiles.codec)
            return
        self._surplus |= letters
        self._words_with_surplus += 1
        if self._words_with_surplus > _PATIENCE:
            raise too_many_letters(self._tiles, self._surplus, "at least ")

    def _in_order(self) -> TileSet:
        """The tile set with the letters beyond English in code-point order."""
        english, rows = TileSet.load("english").alphabet, self._tiles.rows
        ordered = (*rows[: len(english)], *sorted(rows[len(english) :]))
        if self._tiles.alphabet[: len(english)] != english or ordered == rows:
            return self._tiles
        tiles = TileSet(ordered, **self._tiles.options())
        self.entries.words.renumber(bytes(tiles.codec.numbers[row[0]] for row in rows))
        return tiles


def tile_numbers(source: TileSet, target: TileSet, codec: Codec) -> bytes:
    """For each tile of `source`, the tile of `target` that it is in every word, or else 0."""
    bound = {run[0] for run in target.runs}  # which may join what follows them
    free = {tile: number for tile, number in codec.numbers.items() if tile not in bound}
    return bytes(
        0 if joins_leftward(tile[0]) else free.get(codec.normalize(tile), 0)
        for tile in source.alphabet
    )


def _rows(contents: Contents, numbers: bytes) -> Rows:
    stored = contents.stored
    notes, weights, spellings = map(stored.checked, (NOTES, WEIGHTS, SPELLINGS))
    codec, lighter = contents.tiles.codec, stored.spelling_weights
    return Rows(contents.graph, codec, numbers, notes, weights, spellings, spelling_weights=lighter)


def _in_batches(words: Iterable[str]) -> Iterable[list[str]]:
    if type(words) is list:
        return [words]
    remaining = iter(words)
    return iter(lambda: list(islice(remaining, _BATCH)), [])


def _checked_mapping(name: str, mapping: Mapping[str, _Value] | None) -> Mapping[str, _Value]:
    if mapping is None:
        return {}
    if not hasattr(mapping, "keys"):
        raise TypeError(f"{name} must be a mapping by entry, not {type(mapping).__name__}")
    return mapping if isinstance(mapping, Mapping) else dict(mapping)


def checked_iterable(words: Iterable[str]) -> Iterable[str]:
    """Refuse a lone string, whose letters would otherwise pass for words."""
    if isinstance(words, str | bytes):
        raise TypeError("expected an iterable of words, not one string; put it in a list")
    return words
