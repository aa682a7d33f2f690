"""Applies prefixes and suffixes to a stem, in the combinations that Hunspell accepts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from dawg_solver.errors import LimitError

MAX_STEM_FORMS = 5_000_000  # with suffixes alone

Flags = frozenset[str]


class Traits(NamedTuple):
    """What a form's affixes say about further ones."""

    flags: Flags  # of the affixes that may be added
    crosses: bool  # it may take an affix at its other end
    incomplete: bool  # it is no word without another affix
    circumfix: bool  # it needs its other half, at the other end


class Rule(NamedTuple):
    strip: str
    add: str
    condition: tuple[str, ...]  # a regular expression for each character
    traits: Traits


_Edits = dict[Traits, list[tuple[int, str]]]  # how many characters to strip, and what to add
_Group = tuple[Traits, list[str]]


class AffixClass:
    """The rules of one flag. Which of them apply depends only on a word's last or first letters."""

    def __init__(self, rules: list[Rule], *, suffix: bool, full_strip: bool) -> None:
        self._rules = [(rule, re.compile("".join(rule.condition)).fullmatch) for rule in rules]
        self._suffix, self._least_left = suffix, 0 if full_strip else 1
        self.reach = max((max(len(r.condition), len(r.strip) + 1) for r in rules), default=1)
        self._edits: dict[str, _Edits] = {}

    def edits(self, word: str) -> _Edits:
        end = word[-self.reach :] if self._suffix else word[: self.reach]
        if (edits := self._edits.get(end)) is None:
            edits = self._edits[end] = {}
            for rule, fits in self._rules:
                stripped, tested = (self._end(end, len(p)) for p in (rule.strip, rule.condition))
                left = len(end) - len(rule.strip)
                if stripped == rule.strip and fits(tested) and left >= self._least_left:
                    edits.setdefault(rule.traits, []).append((len(rule.strip), rule.add))
        return edits

    def _end(self, word: str, length: int) -> str:
        return word[max(0, len(word) - length) :] if self._suffix else word[:length]


class Affixes:
    """A word takes at most one prefix and two suffixes."""

    def __init__(
        self, prefixes: Mapping[str, AffixClass], suffixes: Mapping[str, AffixClass]
    ) -> None:
        self._prefixes, self._suffixes = prefixes, suffixes

    def forms(self, stem: str, flags: Flags) -> Iterator[list[str]]:
        """Yield the stem's affixed forms, in lists."""
        bare = Traits(frozenset(), crosses=True, incomplete=True, circumfix=False)
        groups = self._suffixed(stem, flags)
        for traits, words in groups:
            if not (traits.incomplete or traits.circumfix):
                yield words
        for body, words in [(bare, [stem]), *groups]:
            for prefixes in _classes(self._prefixes, flags | body.flags):
                yield from _prefixed(prefixes, body, words, alone=body is bare)
        for prefixes in _classes(self._prefixes, flags):
            for prefix in prefixes.edits(stem):  # it may allow suffixes that the stem does not
                for body, words in self._suffixed(stem, prefix.flags - flags):
                    yield from _prefixed(prefixes, body, words, only=prefix)

    def _suffixed(self, stem: str, flags: Flags) -> list[_Group]:
        groups = list(self._with_suffix(stem, flags))
        count = 0
        for inner, words in [group for group in groups if group[0].flags]:
            for word in words:
                for outer, more in self._with_suffix(word, inner.flags):
                    both = Traits(
                        inner.flags | outer.flags,
                        inner.crosses and outer.crosses,
                        inner.incomplete and outer.incomplete,
                        inner.circumfix or outer.circumfix,
                    )
                    groups.append((both, more))
                    count += len(more)
                if count > MAX_STEM_FORMS:
                    raise LimitError(
                        f"the stem {stem[:40]!r} has more than the limit of "
                        f"{MAX_STEM_FORMS:,} forms with suffixes"
                    )
        return _merged(groups) if len(groups) > 1 else groups

    def _with_suffix(self, word: str, flags: Flags) -> Iterator[_Group]:
        length = len(word)
        for suffixes in _classes(self._suffixes, flags):
            for traits, edits in suffixes.edits(word).items():
                yield traits, [word[: length - cut] + add for cut, add in edits]


def _classes(table: Mapping[str, AffixClass], flags: Flags) -> list[AffixClass]:
    return [table[flag] for flag in sorted(flags) if flag in table]


def _merged(groups: Iterable[_Group]) -> list[_Group]:
    merged: dict[Traits, list[str]] = {}
    for traits, words in groups:
        merged.setdefault(traits, []).extend(words)
    return list(merged.items())


def _prefixed(
    prefixes: AffixClass,
    body: Traits,
    words: list[str],
    *,
    alone: bool = False,
    only: Traits | None = None,
) -> Iterator[list[str]]:
    """Yield the words with each prefix that goes with their suffixes. `alone` if they have none."""
    if not body.crosses:
        return
    starts: dict[str, list[str]] = {}
    for word in words:
        starts.setdefault(word[: prefixes.reach], []).append(word)
    for start, alike in starts.items():
        for prefix, edits in prefixes.edits(start).items():
            complete = not (prefix.incomplete and body.incomplete)
            paired = prefix.circumfix == body.circumfix
            if (alone or prefix.crosses) and complete and paired and only in (None, prefix):
                step = max(1, MAX_STEM_FORMS // len(alike))
                for at in range(0, len(edits), step):
                    yield [add + word[cut:] for cut, add in edits[at : at + step] for word in alike]
