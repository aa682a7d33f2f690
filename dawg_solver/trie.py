"""An editable prefix trie: the readable form of what the compiled lexicon does fast."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Self

import pygtrie

from dawg_solver._core.search.searcher import count_option
from dawg_solver.errors import WordError
from dawg_solver.formats.builder import checked_iterable, widened, word_length
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import BLANK, TileSet

if TYPE_CHECKING:
    from dawg_solver.tiles import Rack, Tiles

__all__ = ["Trie"]

_Path = tuple[str, ...]


class Trie:
    """A set of words that can be edited and searched, then compiled to a Lexicon.

    With `tiles` it holds only words that they can spell; without, words of any letters.
    Threads that share one need a lock while any of them edits it.
    """

    def __init__(self, words: Iterable[str] = (), tiles: Tiles | None = None) -> None:
        self._inferred = tiles is None
        self._tiles = TileSet.load("english" if tiles is None else tiles)
        self._trie = pygtrie.Trie()
        self._size = 0  # pygtrie would count on every call
        self._uses: Counter[str] = Counter()  # of each tile
        for word in checked_iterable(words):
            self.add(word)

    def add(self, word: str) -> None:
        """Add a word. Raises WordError if it cannot be held."""
        path = self._path(word)
        if path not in self._trie:
            self._trie[path] = True
            self._size += 1
            self._uses.update(path)

    def discard(self, word: str) -> None:
        """Remove a word, if it is here."""
        if word in self:
            path = self._path(word)
            del self._trie[path]
            self._size -= 1
            self._uses -= Counter(path)

    def __contains__(self, word: object) -> bool:
        try:
            return isinstance(word, str) and self._path(word) in self._trie
        except WordError:
            return False

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        return iter(self.with_prefix(""))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Trie):
            return NotImplemented
        return len(self) == len(other) and set(self) == set(other)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _trie=self._trie.copy(), _uses=self._uses.copy())
        return twin

    def __repr__(self) -> str:
        return f"<Trie: {self._size:,} words>"

    def has_prefix(self, prefix: str) -> bool:
        """Whether any word starts with these tiles."""
        try:
            return bool(self._trie.has_node(self._path(prefix) if prefix != "" else ()))
        except WordError:
            return False

    def with_prefix(self, prefix: str, *, limit: int | None = None) -> list[str]:
        """The words that start with these tiles in alphabet order, or the first `limit`."""
        try:
            path = self._path(prefix) if prefix != "" else ()
        except WordError as error:
            if error.reason != "too long":
                raise
            return []
        found = self._trie.iterkeys(path) if self._trie.has_node(path) else ()
        return list(
            islice(self._in_order(found), count_option("limit", limit, len(self), len(self)))
        )

    def words(self, rack: Rack) -> list[str]:
        """Every word that the rack can make, in alphabet order."""
        return list(self._in_order(self._extend((), Counter(self._split_rack(rack)))))

    def _extend(self, prefix: _Path, rack: Counter[str]) -> Iterator[_Path]:
        """Extend a prefix tile by tile, and give up on one that no word starts with."""
        if prefix in self._trie:
            yield prefix
        for tile in self._uses:
            spent = tile if rack[tile] else BLANK
            if rack[spent] and self._trie.has_node((*prefix, tile)):
                yield from self._extend((*prefix, tile), rack - Counter([spent]))

    def compile(self) -> Lexicon:
        """The minimal DAWG of these words, byte for byte as `Lexicon.from_words` builds it."""
        words = map("".join, self._trie.iterkeys())
        return Lexicon.from_words(words, None if self._inferred else self._tiles)

    def _path(self, word: str) -> _Path:
        word_length(word, self._tiles, widen=self._inferred)
        return tuple(self._tiles.normalize(word)) if self._inferred else self._tiles.split(word)

    def _split_rack(self, rack: Rack) -> _Path:
        extra = sorted(self._uses.keys() - set(self._tiles.alphabet))
        return (widened(self._tiles, extra) if extra else self._tiles).split(rack)

    def _in_order(self, paths: Iterable[_Path]) -> Iterator[str]:
        """Letters beyond the tile set come after it, in code-point order."""
        number, last = self._tiles._codec.numbers.get, len(self._tiles.alphabet)
        ordered = sorted(paths, key=lambda path: [number(t) or last + ord(t) for t in path])
        return map("".join, ordered)
