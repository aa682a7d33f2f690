"""Wordle: the colours of a guess, the answers that remain, and the guesses that tell most."""

import heapq
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from dawg_solver._core.base.options import count_option
from dawg_solver._core.search.clues import Clues, Knowledge, read_clues
from dawg_solver._core.search.information import bits_of
from dawg_solver.errors import LimitError, PuzzleError
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles, TileSet

__all__ = ["Guess", "best_guesses", "clue", "remaining_answers"]

MAX_PAIRS = 10**10  # of a guess and an answer
_USUAL_LENGTH = 5
_DIGITS = 9  # of bits that count. Guesses that differ only beyond them tie


class Guess(NamedTuple):
    """A guess, the information that it gives on average, and whether it could be the answer."""

    word: str
    bits: float
    possible: bool

    def to_dict(self) -> dict[str, object]:
        """The fields as a plain dict, ready for JSON."""
        return self._asdict()


def clue(guess: str, answer: str, *, tiles: Tiles | None = None) -> str:
    """The colours of a guess: g in place, y elsewhere, b no more. One a letter, or one a tile.

    >>> clue("speed", "abide")
    'bbyby'
    """
    tile_set = None if tiles is None else TileSet.load(tiles)
    guessed, hidden = _split(guess, tile_set), _split(answer, tile_set)
    if len(guessed) != len(hidden):
        raise PuzzleError(
            f"the guess {guess!r:.70} has {len(guessed)} tiles, but the answer has {len(hidden)}"
        )
    spare = Counter(tile for tile, tried in zip(hidden, guessed, strict=True) if tile != tried)
    colours = []
    for tile, tried in zip(hidden, guessed, strict=True):
        spare[tried] -= tile != tried
        colours.append("g" if tile == tried else "y" if spare[tried] >= 0 else "b")
    return "".join(colours)


def _split(word: str, tiles: TileSet | None) -> Sequence[object]:
    if tiles is not None:
        return tiles.codec.word_numbers(word)
    if not isinstance(word, str):
        raise TypeError(f"expected text, not {type(word).__name__}")
    return [letter.casefold() for letter in unicodedata.normalize("NFC", word.strip())]


def remaining_answers(
    lexicon: Lexicon,
    clues: Clues | None = None,
    *,
    length: int | None = None,
    answers: Iterable[str] | None = None,
) -> list[str]:
    """The answers that fit the clues, heaviest first. See `best_guesses` for the options."""
    return _Puzzle(lexicon, clues, length, answers).remaining


def best_guesses(
    lexicon: Lexicon,
    clues: Clues | None = None,
    *,
    length: int | None = None,
    answers: Iterable[str] | None = None,
    hard: bool = False,
    top: int | None = 10,
) -> list[Guess]:
    """The guesses that give the most information, if every remaining answer is equally likely.

    A tie goes to a possible answer, and then to the heavier word. `clues` are as for `search`.
    `answers` are the words that may be hidden, by default the lexicon's. They may be guessed too.
    `length` is that of the clues, else the one that all the answers have, else 5. With `hard`, a
    guess keeps every green tile in its place and uses every yellow one.
    """
    top = count_option("top", top, MAX_PAIRS, MAX_PAIRS)
    puzzle = _Puzzle(lexicon, clues, length, answers)
    if not (puzzle.remaining and top):
        return []
    numbers = lexicon.tiles.codec.word_numbers
    words = list(dict.fromkeys(puzzle.remaining + puzzle.allowed(hard)))  # the order settles ties
    if len(words) * len(puzzle.remaining) > MAX_PAIRS:
        raise LimitError(
            f"{len(words):,} guesses for {len(puzzle.remaining):,} answers are over the limit of "
            f"{MAX_PAIRS:,} pairs; give a clue, or fewer `answers=`"
        )
    guesses = b"".join(map(numbers, words))
    bits = bits_of(guesses, guesses[: len(puzzle.remaining) * puzzle.length], puzzle.length)
    least = heapq.nlargest(top, bits)[-1] - 10.0**-_DIGITS
    places = [place for place, each in enumerate(bits) if each >= least]
    places.sort(key=lambda place: -round(bits[place], _DIGITS))
    return [Guess(words[i], bits[i], i < len(puzzle.remaining)) for i in places[:top]]


class _Puzzle:
    """What is known of the hidden word."""

    def __init__(
        self,
        lexicon: Lexicon,
        clues: Clues | None,
        length: int | None,
        answers: Iterable[str] | None,
    ) -> None:
        if not isinstance(lexicon, Lexicon):
            raise TypeError(f"expected a Lexicon, as from load, not {type(lexicon).__name__}")
        if isinstance(clues, Iterable) and not isinstance(clues, Mapping | str):
            clues = list(clues)
        self._lexicon = lexicon
        self._known = None if clues is None else read_clues(lexicon.tiles.codec, clues)
        self._hidden = _as_lexicon(lexicon if answers is None else answers, lexicon.tiles)
        self.length = _length(length, self._known, self._hidden)
        self.remaining = self._hidden.search(clues=clues, length=self.length, sort="weight")
        if "weights" not in self._hidden.columns and "weights" in lexicon.columns:
            weights = {word: lexicon.weight(word) for word in self.remaining}
            self.remaining.sort(key=lambda word: (weights[word] is None, -(weights[word] or 0)))

    def allowed(self, hard: bool) -> list[str]:
        """The lexicon's guesses, heaviest first, and then the answers that it lacks."""
        pattern, rules = "*", dict[str, Any](length=self.length, sort="weight")
        if hard and (known := self._known):
            names = ("?", *self._lexicon.tiles.alphabet)
            pattern = " ".join(names[known.greens.get(i, 0)] for i in range(self.length))
            rules["contains"] = [names[tile] for tile in known.least.elements()]
        words = self._lexicon.search(pattern, **rules)
        if self._hidden is not self._lexicon:
            words += self._hidden.search(pattern, not_in=self._lexicon, **rules)
        return words


def _as_lexicon(words: Iterable[str], tiles: TileSet) -> Lexicon:
    if not isinstance(words, Lexicon):
        return Lexicon.from_words(words, tiles)
    return words if words.tiles.alphabet == tiles.alphabet else words.with_tiles(tiles)


def _length(given: int | None, known: Knowledge | None, answers: Lexicon) -> int:
    if given is None and known is not None:
        return len(known.places)
    if given is None:
        first = len(answers.tiles.split(answers[0])) if len(answers) else _USUAL_LENGTH
        alike = answers.count_results(answers.search, length=first) == len(answers)
        return first if alike else _USUAL_LENGTH
    length = count_option("length", given, 0, MAX_PAIRS, least=1)
    if known is not None and length != len(known.places):
        raise PuzzleError(f"`length={length}` does not fit clues of {len(known.places)} tiles")
    return length
