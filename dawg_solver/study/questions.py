"""The kinds of question: how each is put, what answers it, and how a reply is read."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Literal, TypeAlias

from dawg_solver._core.base.options import count_option
from dawg_solver.errors import (
    DawgSolverError,
    LimitError,
    RackError,
    SkippedWordsWarning,
    WordError,
    warn,
)
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles.inference import MAX_WORD
from dawg_solver.tiles.tile_set import BLANK

Kind: TypeAlias = Literal["anagrams", "hooks"]
KINDS: tuple[Kind, ...] = ("anagrams", "hooks")

MAX_CARDS = 1_000_000  # in a cardbox, and so words in a list
MAX_BLANKS = 2
MAX_TEXT = 10_000  # characters in a reply, or in a play to be judged
HIDDEN = "_"  # a tile that a hint holds back

_WORD = re.compile(r"[^\s,]+")


class Questions:
    """The questions of one kind that a lexicon answers."""

    kind: Kind

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._tiles = lexicon, lexicon.tiles

    def question(self, word: str) -> str | None:
        """The question that a word belongs to, or None if the tiles cannot spell it."""
        raise NotImplementedError

    def answers(self, question: str) -> tuple[str, ...]:
        """The answers in alphabet order. A question in other tiles has none."""
        raise NotImplementedError

    def fits(self, question: str, word: str) -> bool:
        """Whether this would be an answer if it were a word."""
        raise NotImplementedError

    def hint(self, question: str, answer: str, level: int) -> str:
        """Part of an answer. Level 1 tells the least, and no level tells all."""
        raise NotImplementedError

    def read(self, question: str, text: str) -> list[str]:
        """The words that one item of a reply stands for."""
        return [self._tiles.normalize(text)]

    def of_words(self, words: Iterable[str]) -> list[str]:
        """The questions of some words, each once and in their order. Warns of unknown words."""
        questions: dict[str, None] = {}
        unknown = []
        for word in listed(words):
            if (question := self.question(word)) and (
                question in questions or self._is_known(question)
            ):
                questions[question] = None
            else:
                unknown.append(word)
        if unknown:
            where = self._lexicon.name or "the lexicon"
            message = f"skipped {len(unknown):,} (not in {where}), such as {unknown[0]!r:.40}"
            warn(message, SkippedWordsWarning)
        return list(questions)

    def _is_known(self, question: str) -> bool:
        return bool(self.answers(question))

    def _split(self, word: str) -> tuple[str, ...]:
        """The tiles of a word, or none if it cannot be one."""
        with suppress(RackError, LimitError):
            if len(tiles := self._tiles.split(word)) <= MAX_WORD:
                return tiles
        return ()


class Anagrams(Questions):
    """An alphagram, perhaps with blanks, is answered by the words that use all its tiles."""

    kind = "anagrams"

    def question(self, word: str) -> str | None:
        tiles = self._split(word)
        return self._tiles.alphagram(tiles) if tiles and tiles.count(BLANK) <= MAX_BLANKS else None

    def answers(self, question: str) -> tuple[str, ...]:
        try:
            return tuple(self._lexicon.anagrams(question))
        except (RackError, LimitError):
            return ()

    def fits(self, question: str, word: str) -> bool:
        rack = list(self._split(question))
        for tile in self._split(word):
            if tile == BLANK or (tile not in rack and BLANK not in rack):
                return False
            rack.remove(tile if tile in rack else BLANK)
        return not rack

    def hint(self, question: str, answer: str, level: int) -> str:
        tiles = self._split(answer)
        shown = min(level, len(tiles) // 2)
        return "".join(tiles[:shown]) + HIDDEN * (len(tiles) - shown)


class Hooks(Questions):
    """A word is answered by the words that one more tile makes of it, in front or behind."""

    kind = "hooks"

    def question(self, word: str) -> str | None:
        tiles = self._split(word)
        return "".join(tiles) if tiles and BLANK not in tiles else None

    def answers(self, question: str) -> tuple[str, ...]:
        try:
            front, back = self._lexicon.hooks(question)
        except (RackError, WordError, LimitError):
            return ()
        words = {*(tile + question for tile in front), *(question + tile for tile in back)}
        return tuple(sorted(words, key=self._lexicon.index))

    def fits(self, question: str, word: str) -> bool:
        tiles = self._split(word)
        return BLANK not in tiles and self._split(question) in (tiles[1:], tiles[:-1])

    def hint(self, question: str, answer: str, level: int) -> str:
        return question + HIDDEN if answer.startswith(question) else HIDDEN + question

    def read(self, question: str, text: str) -> list[str]:
        """Beside whole words: "bc-" for front hooks, "-ds" for back hooks, "s" for either side."""
        tiles = self._split(text.strip("-"))
        front, back = [tile + question for tile in tiles], [question + tile for tile in tiles]
        if tiles and text.startswith("-") != text.endswith("-"):
            return back if text.startswith("-") else front
        if len(tiles) == 1:
            return [word for word in dict.fromkeys(front + back) if word in self._lexicon] or back
        return super().read(question, text)

    def _is_known(self, question: str) -> bool:
        return question in self._lexicon  # a later edition may give it the hooks that it lacks


def questions_of(kind: str, lexicon: Lexicon) -> Questions:
    check_options(kind)
    return Hooks(lexicon) if kind == "hooks" else Anagrams(lexicon)


def check_options(kind: str | None, **counts: int | None) -> None:
    if kind is not None and kind not in KINDS:
        raise DawgSolverError(f"a card's kind is {' or '.join(KINDS)}, not {kind!r:.40}")
    for name, value in counts.items():
        if count_option(name, value, 0, sys.maxsize + 1) > sys.maxsize:
            raise DawgSolverError(f"{name} is too large a count")


def listed(words: Iterable[str]) -> list[str]:
    """Refuse a lone string, whose letters would pass for words, and more than a cardbox holds."""
    if isinstance(words, str):
        raise TypeError("expected several words, not one str; put it in a list")
    if len(words := list(islice(words, MAX_CARDS + 1))) > MAX_CARDS:
        raise LimitError(f"a list may hold at most {MAX_CARDS:,} words, as a cardbox does cards")
    return words


def split_words(texts: str | Iterable[str]) -> list[str]:
    """The items of one text or several, which spaces or commas part."""
    words = []
    for text in [texts] if isinstance(texts, str) else texts:
        if len(text) > MAX_TEXT:
            raise LimitError(f"a line of words is over the limit of {MAX_TEXT:,} characters")
        words += _WORD.findall(text)
    return words
