"""Each query that lists words, when it is asked to choose among them: its walk feeds a chooser."""

from __future__ import annotations

from dawg_solver._core.search.chooser import Hand
from dawg_solver._core.search.searcher import ScoredWord, Searcher, bingo_length, count_option
from dawg_solver.errors import RackError
from dawg_solver.lexicon.choice import ALL, KEYWORDS, Choice, length_range
from dawg_solver.lexicon.racks import ClassedRack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeAlias

    from dawg_solver._core.search.chooser import Chooser
    from dawg_solver._core.search.matcher import Matcher
    from dawg_solver._core.search.suggestions import Suggestion
    from dawg_solver.formats.contents import Contents
    from dawg_solver.lexicon.choice import Others
    from dawg_solver.tiles import Rack

    _Lengths: TypeAlias = tuple[int | None, int | None, int | None]  # exact, least and most


class Choosing:
    """A lexicon's queries with a `Choice`. One that only counts gives a number."""

    def __init__(
        self, lexicon: Searcher, contents: Contents, matcher: Callable[[], Matcher]
    ) -> None:
        self._lexicon, self._contents, self._matcher = lexicon, contents, matcher

    def choice(self, query: str, sort: Any, limit: Any, choices: dict[str, Any]) -> Choice:
        for keyword in choices:
            if keyword not in (*KEYWORDS, "_counting"):
                raise TypeError(f"{query}() got an unexpected keyword argument {keyword!r}")
        return Choice(self._lexicon, self._contents, sort, limit, **choices)

    def read(self, rack: Rack) -> ClassedRack:
        return ClassedRack(rack, self._contents.tiles, self._lexicon, self._matcher)

    def words(self, choice: Choice, rack: Rack, lengths: _Lengths) -> list[str] | int:
        return choice.words(self._from_rack(choice, self.read(rack), length_range(*lengths)))

    def scored(
        self, choice: Choice, rack: Rack, lengths: _Lengths, *, only_best: bool = False
    ) -> list[ScoredWord] | int:
        held = self.read(rack)
        choice.sort = choice.sort or "score"
        chooser = self._from_rack(choice, held, length_range(*lengths), only_best=only_best)
        return choice.scored(chooser)

    def best(self, choice: Choice, rack: Rack, lengths: _Lengths) -> list[ScoredWord] | int:
        return self.scored(choice, rack, lengths, only_best=True)

    def anagrams(self, choice: Choice, rack: Rack) -> list[str] | int:
        held = self.read(rack)
        return choice.words(self._from_rack(choice, held, (len(held.pieces), len(held.pieces))))

    def _from_rack(
        self, choice: Choice, held: ClassedRack, lengths: tuple[int, int], only_best: bool = False
    ) -> Chooser:
        hand = held.hand()
        chooser = choice.chooser(hand, made_by=hand if held.classes else None, only_best=only_best)
        chooser.feed_rack(self._lexicon._index, held.real, len(held.pieces), *lengths)
        return chooser

    def bingos(
        self, choice: Choice, rack: Rack, length: int | None, through: Rack | None
    ) -> list[str] | int:
        held, board = self.read(rack), self._board(through)
        size = bingo_length(length, len(held.pieces) + bool(board))
        needed = b"" if 0 in board else board  # a blank on the board can be any tile
        made_by = None
        if held.classes or needed:
            made_by = held.hand(one_of=needed, free=size - len(held.pieces) - bool(needed))
        chooser = choice.chooser(held.hand(one_of=board), made_by=made_by)
        if size <= self._lexicon._graph.longest:
            chooser.feed_rack(self._lexicon._index, held.real, size, size, size)
        return choice.words(chooser)

    def _board(self, through: Rack | None) -> bytes:
        return b"" if through is None else self._lexicon._codec.rack_numbers(through)

    def with_prefix(
        self, choice: Choice, prefix: bytes | None, lengths: _Lengths
    ) -> list[str] | int:
        """`prefix` is tile numbers, or None if no word starts so."""
        least, most = length_range(*lengths)
        walks = [(least, most)]
        longest_first = choice.sort == "length" and choice.limit < ALL and not choice.in_sets
        if longest_first:  # they then come in order, and the walks end when there are enough
            most = min(most, self._lexicon._graph.longest)
            walks = [(length, length) for length in range(most, least - 1, -1)]
        chooser = choice.chooser(order="alpha" if longest_first else None)
        if prefix is not None:
            for walk in walks:
                chooser.feed_prefix(self._lexicon._index, prefix, *walk)
        return choice.words(chooser)

    def search(
        self,
        choice: Choice,
        pattern: str | None,
        rack: Rack | None,
        walk: Callable[[Rack | None, Chooser], object],
    ) -> list[str] | int:
        """`walk` feeds a chooser with the matches that a plain rack can complete."""
        if rack is None:
            walk(None, chooser := choice.chooser())
            return choice.words(chooser)
        held = self.read(rack)
        hand = held.hand(given=self._matcher().literals(pattern))
        chooser = choice.chooser(hand, made_by=hand if held.classes else None)
        walk(held.widened(), chooser)
        return choice.words(chooser)

    def choose(self, choice: Choice, words: Iterable[str]) -> list[str] | int:
        by_rank = {self._lexicon.index(word): word for word in _several(words)}
        chooser = choice.chooser()
        chooser.feed_words(by_rank[rank] for rank in sorted(by_rank))
        return choice.words(chooser)

    def suggestions(
        self,
        suggest: Callable[..., list[Suggestion]],
        question: tuple[object, ...],
        least_level: int,
        limit: int | None,
        in_: Others,
        not_in: Others,
    ) -> list[Suggestion]:
        """The first suggestions that other lexicons let through. It may have to ask again."""
        choice = Choice(self._lexicon, self._contents, None, None, in_=in_, not_in=not_in)
        asked = wanted = count_option("limit", limit, ALL, ALL)
        while True:
            found = suggest(*question, None if asked >= ALL else asked, least_level)
            chooser = choice.chooser()
            chooser.feed_words(each.word for each in found)
            passing = set(chooser.words())
            if len(passing) >= wanted or len(found) < asked:
                return [each for each in found if each.word in passing][:wanted]
            asked *= 4

    def bingos_by_tile(
        self, choice: Choice, rack: Rack, length: int | None, through: Rack | None
    ) -> dict[str, list[str]] | int:
        held, board = self.read(rack), self._board(through)
        given = len(held.pieces) + bool(board)
        size = bingo_length(length, max(given, len(held.real) + 1) if length is None else given)
        if size == len(held.real):
            raise RackError(f"the length {size} adds no tile to the rack; ask for {size + 1}")
        spelled, choice.spelled, choice.in_sets = choice.spelled, False, True
        through = [held.tile(number) for number in board]
        words = self.bingos(choice, held.pieces, size, through)
        if isinstance(words, int):
            return words
        groups = self.by_alphagram(words, held.real)
        return {k: list(map(choice.spelling, v)) for k, v in groups.items()} if spelled else groups

    def by_alphagram(self, words: Iterable[str], stem: bytes = b"") -> dict[str, list[str]]:
        """Gather words by their tiles in order, less those of a stem that they all hold."""
        tiles, word_numbers = self._contents.tiles, self._lexicon._codec.word_numbers
        sets: dict[bytes, list[str]] = {}
        for word in _several(words):
            sets.setdefault(bytes(sorted(word_numbers(word))), []).append(word)
        spell = ("", *tiles.alphabet).__getitem__
        join = tiles.join if tiles.runs else "".join
        return {join(list(map(spell, _less(key, stem)))): alike for key, alike in sets.items()}

    def played(
        self, words: Iterable[str], rack: Rack | None, through: Rack | None, pattern: str | None
    ) -> tuple[Hand, list[str], list[list[int]] | list[tuple[()]]]:
        """The hand that plays some words, the words, and for each its places on the board."""
        words = list(_several(words))
        if rack is None:
            return Hand(self._lexicon._codec, self._lexicon._tile_values), words, [()] * len(words)
        hand = self.read(rack).hand(one_of=self._board(through))
        if pattern is None:
            return hand, words, [()] * len(words)
        return hand, words, self._matcher().board_places(pattern, words)


def _several(words: Iterable[str]) -> Iterable[str]:
    if isinstance(words, str):
        raise TypeError("expected a collection of words, not one text")
    return words


def _less(tiles: bytes, stem: bytes) -> bytes:
    for tile in stem:
        tiles = tiles.replace(bytes([tile]), b"", 1)
    return tiles
