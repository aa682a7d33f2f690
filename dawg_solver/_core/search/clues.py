"""Wordle's clues: what the colours of some guesses say of the hidden word.

Wordle marks the tiles in place green. Then, from the left, it marks a tile yellow while the word
has a copy that no mark has claimed. So a black tile means "no more of it", not always "none".
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from dawg_solver._core.base.codec import Codec, quoted
from dawg_solver.errors import LimitError, PatternError, WordError

Clues: TypeAlias = Mapping[str, str] | Iterable[tuple[str, str]]

MAX_CLUES = 100
_FORM = 'clues map each guess to its colours, both text, as in {"crane": "byybg"}'
_SQUARES = str.maketrans("🟩🟧🟨🟦⬛⬜", "ggyybb", "\ufe0f")  # as the game shares them


class Knowledge(NamedTuple):
    """All that some clues say, in tile numbers."""

    places: list[set[int]]  # the tiles that may stand at each
    least: Counter[int]  # copies of each tile
    most: dict[int, int]  # for the tiles whose count is known
    greens: dict[int, int]  # by place. One may also be left with a single tile by elimination


class _Clue(NamedTuple):
    name: str  # for messages
    tiles: bytes
    colours: str


class _Contradiction(Exception):
    """No word could give these clues."""


def split_clue(text: str) -> tuple[str, str]:
    """The guess and the colours of a clue written as "crane:byybg"."""
    guess, colon, colours = map(str.strip, text.partition(":"))
    if not colon:
        raise PatternError(f"the clue {quoted(text)} has no colours; write it as crane:byybg")
    return guess, colours


def read_clues(codec: Codec, clues: Clues) -> Knowledge | None:
    """What the clues say, or None if there are none. Raises PatternError if they contradict."""
    if isinstance(clues, str) or not isinstance(clues, Iterable):
        raise TypeError(_FORM)
    read: list[_Clue] = []
    for clue in clues.items() if isinstance(clues, Mapping) else clues:
        if len(read) == MAX_CLUES:
            raise LimitError(f"a search takes at most {MAX_CLUES} clues")
        read.append(_read_clue(codec, *_pair(clue)))
    try:
        return _combine(codec, read) if read else None
    except _Contradiction as contradiction:
        raise _name_culprits(codec, read, contradiction) from None


def _pair(clue: object) -> tuple[str, str]:
    match clue:
        case str(guess), str(colours):
            return guess, colours
    raise TypeError(_FORM)


def _read_clue(codec: Codec, guess: str, colours: str) -> _Clue:
    name = quoted(f"{guess}:{colours}")
    try:
        numbers = codec.word_numbers(guess)
    except WordError as error:
        raise PatternError(f"in the clue {name}, {error}") from None
    colours = colours.lower().translate(_SQUARES)
    if not colours or not set(colours) <= set("gyb"):
        raise PatternError(
            f"the colours of the clue {name} must be g (in place), y (elsewhere) or b (no more)"
        )
    if len(colours) != len(numbers):
        raise PatternError(f"the clue {name} has {len(numbers)} tiles but {len(colours)} colours")
    return _Clue(name, numbers, colours)


def _combine(codec: Codec, clues: list[_Clue]) -> Knowledge:
    names = ("", *codec.alphabet)
    if len({len(clue.tiles) for clue in clues}) > 1:
        raise _Contradiction("their lengths differ")
    known = Knowledge([set(range(1, len(names))) for _ in clues[0].tiles], Counter(), {}, {})
    for clue in clues:
        _learn(known, clue, names)
    for tile, most in known.most.items():
        if known.least[tile] > most:
            raise _Contradiction(
                f"the word would hold {names[tile]} at least {_times(known.least[tile])}, "
                + (f"and only {_times(most)}" if most else "and not at all")
            )
    if set() in known.places:
        raise _Contradiction(f"no tile fits place {known.places.index(set()) + 1}")
    _check_room(known, names)
    return known


def _learn(known: Knowledge, clue: _Clue, names: tuple[str, ...]) -> None:
    marked = Counter(tile for tile, colour in zip(*clue[1:], strict=True) if colour != "b")
    spent: set[int] = set()  # tiles of which a copy was black
    for fitting, tile, colour in zip(known.places, clue.tiles, clue.colours, strict=True):
        if colour == "g":
            fitting.intersection_update([tile])
        else:
            fitting.discard(tile)
        if colour == "y" and tile in spent:
            raise _Contradiction(f"of two {names[tile]}s out of place, the first is the yellow one")
        if colour == "b":
            spent.add(tile)
            known.most[tile] = min(marked[tile], known.most.get(tile, marked[tile]))
    known.greens.update({i: tile for i, tile in enumerate(clue.tiles) if clue.colours[i] == "g"})
    known.least.update(marked - known.least)


def _check_room(known: Knowledge, names: tuple[str, ...]) -> None:
    """Find a place of its own for every tile that the word must hold, by augmenting paths."""
    holders: dict[int, int] = {}

    def seat(tile: int, tried: set[int]) -> bool:
        for place, fitting in enumerate(known.places):
            if tile in fitting and place not in tried:
                tried.add(place)
                if place not in holders or seat(holders[place], tried):
                    holders[place] = tile
                    return True
        return False

    for tile in known.least.elements():
        if not seat(tile, set()):
            raise _Contradiction(f"no place is left for {names[tile]}")
    greens = Counter(min(fitting) for fitting in known.places if len(fitting) == 1)
    for tile, most in known.most.items():
        if greens[tile] > most:
            raise _Contradiction(f"{names[tile]} would stand in more places than it has copies")


def _name_culprits(codec: Codec, clues: list[_Clue], cause: _Contradiction) -> PatternError:
    """Leave out each clue without which the rest still contradict, and name those that remain."""
    for place in reversed(range(len(clues))):
        try:
            if len(others := clues[:place] + clues[place + 1 :]):
                _combine(codec, others)
        except _Contradiction as contradiction:
            clues, cause = others, contradiction
    *first, last = [clue.name for clue in clues]
    if not first:
        return PatternError(f"no word gives the clue {last}: {cause}")
    return PatternError(f"the clues {', '.join(first)} and {last} contradict each other: {cause}")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
