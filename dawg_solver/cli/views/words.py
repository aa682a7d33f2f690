"""The views of a list of words: tab-separated lines, and JSON. `words_screen` has the third."""

from __future__ import annotations

import sys

from dawg_solver.cli.streams import print_json, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeAlias

    from dawg_solver import KeySet, Lexicon, ScoredWord, TileSet
    from dawg_solver._core.search.hooks import Hooks

    # What a query finds: words, scored words, or words under headings.
    Found: TypeAlias = Any
    Sets: TypeAlias = dict[str, list[str]]

_LINES_A_WRITE = 1 << 16
_LONGER_THAN_ANY_WORD = 4096  # characters; normalizing a long run of accents is slow


class WordsView:
    """Shows what queries find, with what the options of the same names add to each word.

    `key` says what is asked: "rack", "pattern" or "prefix". `play` holds the other arguments of
    `Lexicon.score_words`. A `labelled` view names the question with each answer.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        key: str = "rack",
        *,
        play: dict[str, Any] | None = None,
        labelled: bool = False,
        alphagrams: bool = False,
        by_tile: bool = False,
        hooks: bool = False,
        rank: bool = False,
        notes: bool = False,
        spelled: bool = False,
        sort: str | None = None,
        weights: bool = False,
        skip: int = 0,
        bag_blanks: int = 2,
    ) -> None:
        self.lexicon, self.key, self._play, self.labelled = lexicon, key, play or {}, labelled
        self.alphagrams, self.by_tile, self.hooks, self.rank = alphagrams, by_tile, hooks, rank
        self.notes, self.spelled, self.sort, self.skip = notes, spelled, sort, skip
        self.weights, self.bag_blanks = weights, bag_blanks
        self.is_bare = not (alphagrams or by_tile or hooks or rank or notes or spelled)

    def show(self, question: str, found: Found) -> None:
        raise NotImplementedError

    def play(self, question: str) -> dict[str, Any]:
        """How the words of this question are made."""
        return self._play if self.key == "prefix" else {**self._play, self.key: question}

    def unpack(self, found: Found) -> tuple[list[str], list[ScoredWord] | None, Sets | None]:
        """The words in their order, their scores if the query gave any, and their sets."""
        if isinstance(found, dict):
            return [word for alike in found.values() for word in alike], None, found
        scored = found if found and type(found[0]) is not str else None
        words = [each.word for each in scored] if scored else found
        return words, scored, self.lexicon.by_alphagram(words) if self.alphagrams else None

    def score(self, question: str, words: list[str]) -> list[ScoredWord]:
        return self.lexicon.score_words(words, **self.play(question)) if words else []

    def ranks(self, words: list[str], sets: Sets | None) -> list[int]:
        """Each word's place in the whole list, from 1. The words of a set share one."""
        if sets is None:
            return list(range(self.skip + 1, self.skip + 1 + len(words)))
        return [rank for rank, alike in enumerate(sets.values(), self.skip + 1) for _ in alike]


class PipedWords(WordsView):
    """A line for each word, or for each set."""

    def show(self, question: str, found: Found) -> None:
        label = printable(question) + "\t" if self.labelled else ""
        _print_rows(found if self.is_bare else self._lines(found), label)

    def _lines(self, found: Found) -> list[str]:
        lexicon, (words, scored, sets) = self.lexicon, self.unpack(found)
        shown = list(map(printable, spellings(lexicon, words))) if self.spelled else words
        after = [[str(each.score) for each in scored]] if scored else []
        if self.rank:
            after.append(list(map(str, self.ranks(words, sets))))
        if sets is not None and not (self.hooks or self.notes):
            # The words of a set share one field, unless a spelling holds a space, and its numbers.
            gap = "\t" if any(" " in word for word in shown) else " "
            return [
                "\t".join([heading, gap.join(shown[part]), *[each[part.start] for each in after]])
                for heading, part in parts_of(sets)
            ]
        if self.hooks:
            shown = hooks_lines(lexicon.tiles, map(lexicon.hooks, words), shown)
        if self.notes:
            after.append([printable(lexicon.note(word)) for word in words])
        lines = list(map("\t".join, zip(shown, *after, strict=True))) if after else shown
        if sets is None:
            return lines
        return ["\t".join([heading, *lines[part]]) for heading, part in parts_of(sets)]


class JsonWords(WordsView):
    """An object for each question, which `record` gives without printing it."""

    def show(self, question: str, found: Found) -> None:
        print_json(self.record(question, found))

    def record(self, question: str, found: Found) -> dict[str, object]:
        lexicon = self.lexicon
        if self.is_bare and not self.weights and self.sort != "probability":
            if found and type(found[0]) is str:
                found = self.score(question, found)
            return {self.key: question, "words": [each.to_dict() for each in found]}
        words, scored, sets = self.unpack(found)
        columns: dict[str, Iterable[object]] = {}
        if self.alphagrams:
            columns["alphagram"] = map(lexicon.tiles.alphagram, words)
        if self.by_tile and sets:
            columns["added"] = [added for added, alike in sets.items() for _ in alike]
        if self.sort == "probability":
            combinations = lexicon.tiles.combinations
            columns["combinations"] = [combinations(w, blanks=self.bag_blanks) for w in words]
        if self.rank:
            columns["rank"] = self.ranks(words, sets)
        columns |= stored_columns(lexicon, words, weights=self.weights, spelled=self.spelled)
        if self.hooks:
            hooks = list(map(lexicon.hooks, words))
            columns["front"], columns["back"] = [h.front for h in hooks], [h.back for h in hooks]
        if self.notes:
            columns["note"] = map(lexicon.note, words)
        return {
            self.key: question,
            "words": records(scored or self.score(question, words), columns),
        }


def records(found: list[Any], columns: dict[str, Iterable[object]]) -> list[dict[str, object]]:
    """The `to_dict` of each result, with its value from each column."""
    objects = [each.to_dict() for each in found]
    for key, column in columns.items():
        for record, value in zip(objects, column, strict=True):
            record[key] = value
    return objects


def stored_columns(
    lexicon: Lexicon, words: list[str], *, weights: bool, spelled: bool
) -> dict[str, Iterable[object]]:
    columns: dict[str, Iterable[object]] = {"weight": map(lexicon.weight, words)} if weights else {}
    return columns | {"spelling": spellings(lexicon, words)} if spelled else columns


def spellings(lexicon: Lexicon, words: list[str]) -> list[str]:
    return list(map(lexicon.spelling, words))


def parts_of(sets: Sets) -> Iterator[tuple[str, slice]]:
    """Each set's heading, and where its words stand among those of all."""
    start = 0
    for heading, alike in sets.items():
        yield heading, slice(start, start := start + len(alike))


def check_record(verdicts: list[dict[str, Any]]) -> dict[str, Any]:
    """One object for the verdicts on several words."""
    words = ",".join([verdict["word"] for verdict in verdicts])
    return {"word": words, "valid": all(each["valid"] for each in verdicts), "words": verdicts}


def verdict_records(lexicon: Lexicon | KeySet, text: str, *, notes: bool) -> list[dict[str, Any]]:
    """An object for each word of a text, in which commas part them. A key is the whole text."""
    tiles = getattr(lexicon, "tiles", None)
    words = list(filter(None, map(str.strip, text.split(",")))) if tiles and "," in text else []
    verdicts = []
    for word in words or [text]:
        shown = tiles.normalize(word) if tiles and len(word) < _LONGER_THAN_ANY_WORD else word
        note = {"note": lexicon.note(word)} if notes else {}
        verdicts.append({"word": shown, "valid": word in lexicon, **note})
    return verdicts


def hooks_record(lexicon: Lexicon, word: str) -> dict[str, object]:
    front, back = lexicon.hooks(word)
    word = lexicon.tiles.normalize(word)
    return {"word": word, "valid": word in lexicon, "front": front, "back": back}


def hooks_lines(tiles: TileSet, hooks: Iterable[Hooks], shown: list[str]) -> list[str]:
    """For each word: its front hooks, its text in `shown`, and its back hooks."""
    join = "".join if len("".join(tiles.alphabet)) == len(tiles.alphabet) else tiles.join
    return [
        f"{join(front)}\t{text}\t{join(back)}"
        for text, (front, back) in zip(shown, hooks, strict=True)
    ]


def _print_rows(rows: list[Any], label: str) -> None:
    """Print lines or scored words, each after the label."""
    if len(rows) > _LINES_A_WRITE:
        for start in range(0, len(rows), _LINES_A_WRITE):
            _print_rows(rows[start : start + _LINES_A_WRITE], label)
    elif rows and type(rows[0]) is str:
        sys.stdout.write(label + f"\n{label}".join(rows) + "\n")
    elif rows:
        sys.stdout.write("".join([f"{label}{each.word}\t{each.score}\n" for each in rows]))
