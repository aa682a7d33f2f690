"""Gathers words and their columns into a lexicon's contents, inferring the tile set if need be."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from dawg_solver._core.graph.builder import WordBuffer
from dawg_solver._core.graph.graph import Graph, WordIterator
from dawg_solver.errors import LimitError, WordError
from dawg_solver.formats.columns import ColumnBuilder
from dawg_solver.formats.contents import Contents
from dawg_solver.formats.filing import MAX_SPELLING, Filing
from dawg_solver.tiles import MAX_TILES, TileSet
from dawg_solver.tiles.inference import MAX_WORD as MAX_WORD
from dawg_solver.tiles.inference import letters_of
from dawg_solver.tiles.inference import widened as widened
from dawg_solver.tiles.inference import word_length as word_length

_BATCH = 4096
_PATIENCE = 20_000  # words read past the limit on tiles, so that the refusal can count the letters
_TOO_MANY = {  # by the first word of a letter's name in Unicode
    "HANGUL": "Korean syllables are too many to be tiles",
    "CJK": "Chinese characters are too many to be tiles",
}


class ContentsBuilder:
    """Takes entries in any order, case and Unicode form. Not to be shared between threads.

    Without `tiles` it starts from English. Then, or with `widen`, any new letter becomes a tile.
    With `keep_spelling` an entry is filed under its letters, and kept as a spelling of that word.
    """

    def __init__(
        self, tiles: TileSet | None = None, *, widen: bool = False, keep_spelling: bool = False
    ) -> None:
        self._tiles = tiles or TileSet.load("english")
        self._widen = widen or tiles is None
        self._filing = Filing(self._tiles) if keep_spelling else None
        self._buffer = WordBuffer()
        self._columns = ColumnBuilder()
        self._surplus: set[str] = set()  # letters past the limit
        self._words_with_surplus = 0

    @property
    def added(self) -> int:
        """How many words were taken, repeats included."""
        return self._buffer.added

    def normalize(self, entry: str) -> str:
        """The word that an entry stands for."""
        return self._filing.letters(entry) if self._filing else self._tiles.normalize(entry)

    def length(self, entry: str) -> int:
        """How many tiles the entry would take. Raises WordError if it cannot be added."""
        word = self._filing.word(entry) if self._filing else entry
        return word_length(word, self._tiles, widen=self._widen)

    def next_list(self) -> None:
        """Begin another list, whose weights replace those that earlier lists gave its words."""
        self._columns.next_list()

    def add_run(
        self, words: list[str], start: int, min_length: int = 1, max_length: int = MAX_WORD
    ) -> int:
        """Add bare entries from `start` on, and return the index of the first that needs `add`."""
        if self._filing:
            return start
        least, most = min(min_length, MAX_WORD + 1), min(max_length, MAX_WORD)
        return self._buffer.add_run(self._tiles.codec, words, start, least, most)

    def add(self, entry: str, note: str | None = None, weight: float | None = None) -> None:
        """Add one entry. Raises WordError if it cannot be held."""
        if self._filing:
            self.add_word(self._filing.word(entry), note, weight, [entry])
        else:
            self.add_word(entry, note, weight)

    def add_word(
        self, word: str, note: str | None, weight: float | None, spellings: Sequence[str] = ()
    ) -> None:
        """Add a word that is filed already, with its spellings in order."""
        if not self._buffer.add_run(self._tiles.codec, [word], 0, 1, MAX_WORD):
            word_length(word, self._tiles, widen=self._widen)
            self._add_tiles_for(word)
            self._buffer.add_run(self._tiles.codec, [word], 0, 1, MAX_WORD)
        if note is not None or weight is not None or spellings:
            self._columns.add(self._tiles.normalize(word), note, weight, spellings)

    def add_all(self, words: Iterable[str], *, skip_invalid: bool = False) -> None:
        for batch in _batches(checked_iterable(words)):
            at = 0
            while (at := self.add_run(batch, at)) < len(batch):
                try:
                    self.add(batch[at])
                except WordError:
                    if not skip_invalid:
                        raise
                at += 1

    def add_described(
        self,
        entries: Iterable[str],
        notes: Mapping[str, str | None],
        weights: Mapping[str, float | None],
        *,
        skip_invalid: bool = False,
    ) -> None:
        """Add entries with what the mappings say of them.

        A key that is no entry, such as one in another case, serves its word if no entry does.
        """
        strays = dict.fromkeys([*notes, *weights])
        for entry in checked_iterable(entries):
            try:
                self.add(entry, notes.get(entry), weights.get(entry))
            except WordError:
                if not skip_invalid:
                    raise
            strays.pop(entry, None)
        for key in strays:
            if not isinstance(key, str):
                raise TypeError(f"notes and weights go by text, not by {type(key).__name__}")
            if len(key) <= MAX_SPELLING:
                self._columns.add_default(self.normalize(key), notes.get(key), weights.get(key))

    def finish(self) -> Contents:
        """Minimize the words. The builder is spent afterwards."""
        if self._surplus:
            raise self._too_many_letters("")
        tiles = self._in_order() if self._widen else self._tiles
        graph = Graph(self._buffer.minimize(len(tiles.alphabet)), len(tiles.alphabet))
        self._buffer.clear()
        sections = self._columns.sections(lambda: WordIterator(graph, tiles.codec))
        return Contents(graph, tiles, inferred=self._widen, sections=sections)

    def _add_tiles_for(self, word: str) -> None:
        """Number the word's new letters as they come. `_in_order` puts that right at the end."""
        letters = set(letters_of(word, self._tiles)).difference(self._tiles.alphabet)
        if len(self._tiles.alphabet) + len(letters) <= MAX_TILES:
            self._tiles = widened(self._tiles, sorted(letters))
            return
        self._surplus |= letters
        self._words_with_surplus += 1
        if self._words_with_surplus > _PATIENCE:
            raise self._too_many_letters("at least ")

    def _in_order(self) -> TileSet:
        """The tile set with the letters beyond English in code-point order."""
        english, alphabet = TileSet.load("english").alphabet, self._tiles.alphabet
        if alphabet[: len(english)] != english or len(alphabet) == len(english):
            return self._tiles
        rows = self._tiles.rows
        tiles = TileSet(
            (*rows[: len(english)], *sorted(rows[len(english) :])), **self._tiles.options()
        )
        self._buffer.renumber(bytes(tiles.codec.numbers[tile] for tile in alphabet))
        return tiles

    def _too_many_letters(self, at_least: str) -> LimitError:
        total = len(self._surplus.union(self._tiles.alphabet))
        scripts = Counter(unicodedata.name(letter[0], "?").split()[0] for letter in self._surplus)
        cure = _TOO_MANY.get(max(scripts, key=scripts.__getitem__))
        return LimitError(
            f"the words use {at_least}{total - 26} distinct letters besides the 26 of English, "
            f"over the limit of {MAX_TILES} in all; "
            + (cure or "keep to one alphabet, or name a tile set")
        )


def _batches(words: Iterable[str]) -> Iterable[list[str]]:
    if type(words) is list:
        return [words]
    remaining = iter(words)
    return iter(lambda: list(islice(remaining, _BATCH)), [])


def checked_iterable(words: Iterable[str]) -> Iterable[str]:
    """Refuse a lone string, whose letters would otherwise pass for words."""
    if isinstance(words, str | bytes):
        raise TypeError("expected an iterable of words, not one string; put it in a list")
    return words
