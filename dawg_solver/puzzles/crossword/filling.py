"""The search for a fill: depth first over consistent slots, and started again when it is stuck.

It takes the slot with the fewest words for the failures at its crossings, and in it the word that
is heaviest and leaves most to the crossing slots. The first starts keep to heavy words. Each
later one may fail more often and cares less for weight, so in the end one of them tries everything.
"""

import math
import random
import time
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from operator import index
from typing import Any

from dawg_solver._core.base.options import seconds_option
from dawg_solver._core.search.slots import Slots
from dawg_solver.errors import LimitError, PuzzleError
from dawg_solver.lexicon import Lexicon
from dawg_solver.puzzles.crossword.grid import OPEN, Grid, Slot, Typed

FILTERS = ("min_weight", "max_weight", "in_", "not_in", "contains", "without", "only")

_SAMPLE = 48  # about how many weights a word's is compared with
_TIERS = (150, 110)  # the least grades, out of 255, that the first starts are confined to
_TIER_FAILURES = 200
_TASTE, _FADING = 12.0, 0.6  # the heaviest word is worth e to this power times the lightest
_FAILURES, _GROWTH = (
    1000,
    1.1,
)  # allowed to a start with all the words, and its factor
_NOISE = 3.0


@dataclass(frozen=True)
class Fill(Grid):
    """A grid with no open square, the seed that gives it again, and the work that it took."""

    seed: int
    tries: int  # words placed
    restarts: int

    def to_dict(self) -> dict[str, object]:
        """The rows, the seed and the slots, ready for JSON."""
        return {"rows": self.rows, "seed": self.seed, "slots": [s.to_dict() for s in self.slots]}


def fill(
    grid: Typed | Grid,
    lexicon: Lexicon,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    min_weight: float | None = None,
    progress: Callable[[float], object] | None = None,
    **filters: Any,
) -> Fill | None:
    """Fill the open squares with words, none of them twice, and heavy ones for choice.

    Returns None if there is provably no fill, and raises LimitError if `seconds` run out. A slot
    with no open square need not hold a word. The `filters` are those of `Lexicon.search` by weight,
    by tiles and by other lexicons, such as `not_in`. `progress` is called with the greatest share
    of the slots that has been filled at once.

    >>> fill("ca./.#./...", Lexicon.from_words(["cat", "cow", "toe", "wee"])).rows
    ['CAT', 'O#O', 'WEE']
    """
    filler = Filler(grid, lexicon, min_weight=min_weight, **filters)
    return filler.fill(seed=seed, seconds=seconds, progress=progress)


def candidates(grid: Typed | Grid, lexicon: Lexicon, slot: str, **filters: Any) -> list[str]:
    """The words that fit a slot, such as "17A", and leave every other some word. Heaviest first.

    A word that is listed may still be part of no fill. One that is not listed is part of none.
    """
    return Filler(grid, lexicon, **filters).candidates(slot)


class Filler:
    """A grid and the words for it. When a question finds nothing, it says why.

    Then `obstacle` is a sentence, and `stuck` is the slot that cannot be filled, if one is known.
    """

    def __init__(self, grid: Typed | Grid, lexicon: Lexicon, **filters: Any) -> None:
        if not isinstance(lexicon, Lexicon):
            raise TypeError(f"expected a Lexicon, as from load, not {type(lexicon).__name__}")
        if unknown := filters.keys() - FILTERS:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self.grid = Grid.parse(grid, lexicon.tiles)
        self.obstacle: str | None = None
        self.stuck: Slot | None = None
        self._lexicon, self._filters = lexicon, filters
        self._open = [slot for slot in self.grid.slots if OPEN in self._tiles(slot)]
        self._given = [slot for slot in self.grid.slots if OPEN not in self._tiles(slot)]
        self._refuse_lone_squares()
        for keyword in ("in_", "not_in"):
            if isinstance(filters.get(keyword), Iterator):  # it serves for several lengths
                filters[keyword] = list(filters[keyword])
        self._words = {n: self._words_of(n) for n in {len(slot.squares) for slot in self._open}}

    def _tiles(self, slot: Slot) -> list[str]:
        return [self.grid.cells[row][column] for row, column in slot.squares]

    def _refuse_lone_squares(self) -> None:
        covered = {square for slot in self._open for square in slot.squares}
        for y, row in enumerate(self.grid.cells):
            for x, tile in enumerate(row):
                if tile == OPEN and (y, x) not in covered:
                    where = f"row {y + 1}, column {x + 1}"
                    raise PuzzleError(f"{where} is open but in no slot; make it a block, #")

    def _words_of(self, length: int) -> list[str]:
        """Heaviest first, and without those that the grid has already."""
        words = self._lexicon.search("?" * length, sort="weight", **self._filters)
        ranks = (self._lexicon.rank_of(slot.word) for slot in self._given)
        used = {self._lexicon[rank] for rank in ranks if rank >= 0}
        return [word for word in words if word not in used] if used else words

    def _numbers_of(self, length: int) -> bytes:
        """The words' tile numbers, end to end. In one step, if each tile in them is one letter."""
        codec, words = self._lexicon.tiles.codec, self._words[length]
        if len(text := "".join(words)) != length * len(words):
            return b"".join(map(codec.word_numbers, words))
        letters = {ord(tile): number for tile, number in codec.numbers.items() if not tile[1:]}
        return text.translate(letters).encode("latin-1")

    def _slots(self) -> Slots | None:
        """The consistent slots, unless that shows that there is no fill."""
        self.obstacle = self.stuck = None
        first: dict[str, Slot] = {}
        for slot in self._given:
            if (other := first.setdefault(slot.word, slot)) is not slot:
                self._blame(slot, f"repeats {other.name}")
                return None
        tables = {
            length: (self._numbers_of(length), self._grades[length]) for length in self._words
        }
        numbers = self._lexicon.tiles.codec.numbers | {OPEN: 0}
        for slot in self._open:
            if foreign := set(self._tiles(slot)) - numbers.keys():
                self._blame(slot, f"has {min(foreign)}, which is in no word")
                return None
        patterns = [bytes(map(numbers.__getitem__, self._tiles(slot))) for slot in self._open]
        places: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, slot in enumerate(self._open):
            for place, square in enumerate(slot.squares):
                places[square] += number, place
        crossings = [(p[0], p[1], p[2], p[3]) for p in places.values() if len(p) == 4]
        slots = Slots(tables, patterns, crossings)
        if slots.settle():
            return slots
        alone = Slots(tables, patterns, [])
        for number, slot in enumerate(self._open):
            if not alone.words(number, 1):
                self._blame(slot, "matches no word" + " that is still unused" * bool(self._given))
                return None
        self._blame(self._open[slots.emptied], "has no word that the other slots allow")
        return None

    def _blame(self, slot: Slot, fault: str) -> None:
        self.stuck, self.obstacle = slot, f"{slot.name}, {slot.word}, {fault}"

    @cached_property
    def _grades(self) -> dict[int, bytes]:
        """How heavy each word is among all, from 0 to 255, so that weights may have any scale."""

        def lightness(word: str) -> float:
            weight = self._lexicon.weight(word)
            return math.inf if weight is None else -weight

        def place(word: str) -> int:
            light = lightness(word)
            return bisect_left(sample, light) + bisect_right(sample, light)

        sample = sorted(
            lightness(word)
            for words in self._words.values()
            for word in words[:: 1 + len(words) * len(self._words) // _SAMPLE] + words[-1:]
        )
        grades = {length: bytearray() for length in self._words}
        for length, words in self._words.items():
            while (start := len(grades[length])) < len(words):
                end = bisect_right(words, first := place(words[start]), start, key=place)
                grades[length] += bytes([255 - 255 * first // (2 * len(sample))]) * (end - start)
        return {length: bytes(each) for length, each in grades.items()}

    def candidates(self, slot: str) -> list[str]:
        """As the function of this name."""
        wanted, slots = self.grid.slot(slot), self._slots()
        if slots is None:
            return []
        if wanted in self._given:
            return [wanted.word]
        words = self._words[len(wanted.squares)]
        return [words[word] for word in slots.words(self._open.index(wanted))]

    def fill(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Fill | None:
        """As the function of this name."""
        deadline = time.monotonic() + seconds_option(seconds)
        seed = random.randrange(10**6) if seed is None else index(seed)
        if (slots := self._slots()) is None or self._has_too_few_words(slots):
            return None
        report, count = progress or (lambda share: None), len(self._open)
        search = _Search(slots, seed, deadline, lambda filled: report(filled / count))
        graded = self._grades.values()
        verdict = search.run({n for n in range(256) if any(n in grades for grades in graded)})
        if verdict is _Verdict.FILLED:
            return Fill(self._cells(slots), seed, search.tries, search.restarts)
        worst = [self._open[number].name for number, _ in search.failures.most_common(1)]
        if verdict is _Verdict.OUT_OF_TIME:
            where = "".join(f", stuck most often at {name}" for name in worst)
            raise LimitError(f"time ran out{where}; there may be a fill, so allow more `seconds=`")
        self.obstacle = f"every choice of words fails, most often at {worst[0]}"
        return None

    def _has_too_few_words(self, slots: Slots) -> bool:
        """Find each slot a word of its own, by augmenting paths. A search would try every order."""
        lengths = [len(slot.squares) for slot in self._open]
        holders: dict[tuple[int, int], int] = {}

        def seat(number: int, tried: set[tuple[int, int]]) -> bool:
            length = lengths[number]
            words = [(length, word) for word in slots.words(number, lengths.count(length))]
            for word in sorted(words, key=holders.__contains__):
                if word not in tried:
                    tried.add(word)
                    if word not in holders or seat(holders[word], tried):
                        holders[word] = number
                        return True
            return False

        for number, slot in enumerate(self._open):
            if not seat(number, tried := set[tuple[int, int]]()):
                fault = f"is one of {len(tried) + 1} slots that have {len(tried)} words to share"
                self._blame(slot, fault)
                return True
        return False

    def _cells(self, slots: Slots) -> tuple[tuple[str, ...], ...]:
        cells = [list(row) for row in self.grid.cells]
        for number, slot in enumerate(self._open):
            word = self._words[len(slot.squares)][slots.words(number)[0]]
            for (y, x), tile in zip(slot.squares, self._lexicon.tiles.split(word), strict=True):
                cells[y][x] = tile
        return tuple(map(tuple, cells))


class _Verdict(Enum):
    FILLED = auto()
    IMPOSSIBLE = auto()
    STUCK = auto()
    OUT_OF_TIME = auto()


class _Search:
    """Only the deadline looks at the clock, so a seed gives the same fill on a slow machine."""

    def __init__(
        self, slots: Slots, seed: int, deadline: float, report: Callable[[int], object]
    ) -> None:
        self._slots, self._deadline, self._report = slots, deadline, report
        self._salts = random.Random(seed)
        self.tries = self.restarts = self._most_filled = 0
        self.failures: Counter[int] = Counter()  # by the slot that was emptied

    def run(self, grades: set[int]) -> _Verdict:
        tiers = {min((grade for grade in grades if grade >= tier), default=0) for tier in _TIERS}
        for grade in sorted(tiers - {0, min(grades, default=0)}, reverse=True):
            self._slots.restart(_worths(_TASTE))
            if self._slots.confine(grade) and self._descend(_TIER_FAILURES) is _Verdict.FILLED:
                return _Verdict.FILLED
            self.restarts += 1  # what fails among these words may not fail among all
        taste, allowed = _TASTE, float(_FAILURES)
        while True:
            self._slots.restart(_worths(taste))
            if (verdict := self._descend(allowed)) is not _Verdict.STUCK:
                return verdict
            taste, allowed, self.restarts = taste * _FADING, allowed * _GROWTH, self.restarts + 1

    def _descend(self, allowed: float) -> _Verdict:
        """Place words, and strike each that fails, until so many have failed."""
        slots = self._slots
        placed: list[tuple[int, int]] = []
        while (slot := slots.tightest()) >= 0:
            if allowed <= 0:
                return _Verdict.STUCK
            if time.monotonic() >= self._deadline:
                return _Verdict.OUT_OF_TIME
            word = slots.likeliest(slot, self._salts.getrandbits(64), _NOISE)
            placed.append((slot, word))
            self.tries += 1
            fits = slots.place(slot, word)
            while not fits:
                self.failures[slots.emptied] += 1
                allowed -= 1
                if not placed:
                    return _Verdict.IMPOSSIBLE
                slots.undo()
                fits = slots.strike(*placed.pop())
            if slots.decided > self._most_filled:
                self._most_filled = slots.decided
                self._report(slots.decided)
        return _Verdict.FILLED


def _worths(taste: float) -> list[float]:
    return [math.exp(taste * (grade / 255 - 1)) for grade in range(256)]
