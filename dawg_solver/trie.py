"""An editable prefix trie: the readable form of what the compiled lexicon does fast."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from typing import Any, Self, TypeAlias
from unicodedata import combining

import pygtrie

from dawg_solver._core.base.options import count_option
from dawg_solver._core.graph.builder import WordBuffer
from dawg_solver._core.graph.graph import Graph
from dawg_solver.errors import SkippedWordsWarning, WordError, warn
from dawg_solver.formats.builder import checked_iterable
from dawg_solver.formats.contents import Contents
from dawg_solver.lexicon import Lexicon
from dawg_solver.lexicon.dot import to_dot
from dawg_solver.tiles import BLANK, MAX_TILES, Tiles, TileSet
from dawg_solver.tiles.inference import (
    check_dotless,
    letters_of,
    too_many_letters,
    widened,
    word_length,
)
from dawg_solver.tiles.spelling import DOTLESS
from dawg_solver.type_aliases import Rack

__all__ = ["Trie"]

_Path = tuple[str, ...]
# pygtrie's public walks make a tuple for every word and know no alphabet order, so its nodes are
# read directly. They are private to it, which is why pyproject.toml bounds its version.
_Node: TypeAlias = Any


class Trie:
    """A set of words that can be edited and searched, then compiled to a Lexicon.

    With `tiles` it holds only words that they can spell; without, words of any letters.
    Threads that share one need a lock while any of them edits it.
    """

    _dotless = 0  # how many entries had a dotless i that became I

    def __init__(self, words: Iterable[str] = (), tiles: Tiles | None = None) -> None:
        self._inferred = tiles is None
        self._tiles = TileSet.load("english" if tiles is None else tiles)
        self._trie = pygtrie.Trie()
        self._size = 0  # pygtrie would count on every call
        self._uses: Counter[str] = Counter()  # of each tile
        entries = 0
        for word in checked_iterable(words):
            self._insert(self._path(word))
            self._dotless += self._inferred and DOTLESS in word
            entries += 1
        remark = self._dotless and check_dotless("the list", self._dotless, entries)
        if remark and entries > self._size:
            warn(remark, SkippedWordsWarning)

    def add(self, word: str) -> None:
        """Add a word. Raises WordError if it cannot be held."""
        path = self._path(word)
        if self._inferred and DOTLESS in word:
            remark = check_dotless(repr(word), self._dotless + 1, self._size + 1)
            warn(remark, SkippedWordsWarning)
            self._dotless += 1
        self._insert(path)

    def _insert(self, path: _Path) -> None:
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

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._inferred and any(combining(tile[0]) for tile in self._uses):
            Trie.__init__(self, list(self))  # release 1.0 gave a lone accent a step of its own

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
        most = count_option("limit", limit, len(self), len(self))
        return list(islice(self._words_below(path), most))

    def words(self, rack: Rack) -> list[str]:
        """Every word that the rack can make, in alphabet order."""
        held, alphabet = (
            Counter(self._tiles_in_use().split(rack)),
            sorted(self._uses, key=self._place),
        )
        return ["".join(path) for path in self._extend((), held, alphabet)]

    def _extend(self, prefix: _Path, rack: Counter[str], alphabet: list[str]) -> Iterator[_Path]:
        """Extend a prefix tile by tile, and give up on one that no word starts with."""
        if prefix in self._trie:
            yield prefix
        for tile in alphabet:
            spent = tile if rack[tile] else BLANK
            if rack[spent] and self._trie.has_node((*prefix, tile)):
                yield from self._extend((*prefix, tile), rack - Counter([spent]), alphabet)

    def compile(self) -> Lexicon:
        """The minimal DAWG of these words, byte for byte as `Lexicon.from_words` builds it."""
        tiles, words = self._tiles_in_use(), WordBuffer()
        words.add_trie(self._trie._root, tiles.codec, pygtrie._NO_CHILDREN)
        graph = Graph(words.minimize(len(tiles.alphabet)), len(tiles.alphabet))
        return Lexicon.from_contents(Contents(graph, tiles, inferred=self._inferred), "auto")

    def to_dot(self) -> str:
        """The trie as a graph for Graphviz. Raises LimitError past 5,000 transitions."""
        return to_dot(
            "trie",
            self._trie._root,
            children=self._children,
            is_word=lambda node: node.value is True,
            identity=id,
        )

    def _path(self, word: str) -> _Path:
        word_length(word, self._tiles, widen=self._inferred)
        return tuple(letters_of(word, self._tiles)) if self._inferred else self._tiles.split(word)

    def _tiles_in_use(self) -> TileSet:
        """The tile set, and after it any other letters of the words."""
        extra = sorted(self._uses.keys() - set(self._tiles.alphabet))
        if len(self._tiles.alphabet) + len(extra) > MAX_TILES:
            raise too_many_letters(self._tiles, set(extra))
        return widened(self._tiles, extra) if extra else self._tiles

    def _place(self, tile: str) -> tuple[int, str]:
        """Sorts tiles. Letters beyond the tile set come after it, in code-point order."""
        return self._tiles.codec.numbers.get(tile, MAX_TILES + 1), tile

    def _children(self, node: _Node) -> list[tuple[str, _Node]]:
        return sorted(node.children.items(), key=lambda child: self._place(child[0]))

    def _words_below(self, path: _Path) -> Iterator[str]:
        """The words that start so, in alphabet order, each found only when it is asked for."""
        if not self._trie.has_node(path):
            return
        node = reduce(lambda node, tile: node.children.get(tile), path, self._trie._root)
        waiting = [("".join(path), node)]
        while waiting:
            word, node = waiting.pop()
            if node.value is True:
                yield word
            waiting += [(word + tile, child) for tile, child in reversed(self._children(node))]
