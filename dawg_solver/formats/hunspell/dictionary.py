"""Reads a .aff and a .dic file through spylls, and lists the words that they stand for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import Any

from dawg_solver.errors import DawgSolverError, LimitError, WordListError
from dawg_solver.formats.hunspell import read_affix_file
from dawg_solver.formats.hunspell.affixes import AffixClass, Affixes, Flags, Rule, Traits

try:
    from spylls.hunspell.data.aff import Aff
    from spylls.hunspell.readers.aff import Context, read_directive
    from spylls.hunspell.readers.dic import read_dic
except ImportError:
    Aff = None

MAX_FORMS = 200_000_000  # made, whether or not they are stored

_NEEDED = re.compile(
    r"(?:[PS]FX|AF|FLAG|IGNORE|OCONV|NEEDAFFIX|PSEUDOROOT|FORBIDDENWORD|ONLYINCOMPOUND|CIRCUMFIX"
    r"|COMPLEXPREFIXES|FULLSTRIP|WARN|FORBIDWARN)(?:\s|$)"
)
_MARKS = ("NEEDAFFIX", "FORBIDDENWORD", "ONLYINCOMPOUND", "CIRCUMFIX", "WARN")  # each names a flag
_IN_CONTEXT = {"FLAG": "flag_format", "AF": "flag_synonyms", "IGNORE": "ignore"}
_CHARACTER = re.compile(r"\[(\^?)([^\]]+)\]|.")
_COMMENT_STARTS = ("#", "/", "\t")
_STEMS_AT_ONCE = 4096

_Stem = tuple[int, str, Flags]  # after its line's number


class Dictionary:
    """`lines` are those of the .dic file, each after its number."""

    def __init__(self, affix_file: str, lines: Sequence[tuple[int, str]]) -> None:
        if Aff is None:
            raise DawgSolverError(
                'a Hunspell dictionary needs an extra: pip install ".[hunspell]" in the clone'
            )
        self._name, self._context = affix_file, Context()
        self._settings: dict[str, Any] = {}
        self._rules: dict[str, dict[str, list[Any]]] = {"PFX": {}, "SFX": {}}
        self._barred = ["FORBIDDENWORD", "ONLYINCOMPOUND"]  # a stem so marked gives no word
        self._read_affixes()
        # Where prefixes come in twos, and suffixes singly, words are built backwards.
        self._step = -1 if "COMPLEXPREFIXES" in self._settings else 1
        front, back = ("PFX", "SFX")[:: self._step]
        self._affixes = Affixes(
            self._classes(front, suffix=False), self._classes(back, suffix=True)
        )
        self._stems = list(self._read_stems(lines))
        self._made = 0

    def forms(self, least: int) -> Iterator[tuple[list[int], list[str]]]:
        """Yield the words in lists of at least so many, after the line that gives each."""
        banned = self._banned()
        numbers: list[int] = []
        words: list[str] = []
        for number, stem, flags in self._stems:
            if any(self._has(mark, flags) for mark in self._barred):
                continue
            for forms in self._forms_of(stem, flags):
                words += filterfalse(banned.__contains__, forms) if banned else forms
                numbers += [number] * (len(words) - len(numbers))
                if len(words) >= least:
                    yield numbers, self._converted(words)
                    numbers, words = [], []
        if words:
            yield numbers, self._converted(words)

    def _converted(self, words: list[str]) -> list[str]:
        """Apply OCONV to many words at once: at each place, the longest pattern that matches."""
        if not (table := self._settings.get("OCONV")):
            return words
        rules = sorted(table.pairs, key=lambda pair: -len(pair[0].replace("_", "")))
        patterns = [
            "^" * (old[0] == "_") + re.escape(old.replace("_", "")) + "$" * (old[-1] == "_")
            for old, _ in rules
        ]
        text, news = "\n".join(words), [new.replace("_", " ") for _, new in rules]
        if len(rules) == 1:  # as in French, which converts the apostrophes of most forms
            return re.sub("(?m)" + patterns[0], news[0].replace("\\", r"\\"), text).split("\n")
        either = "(?m)" + "|".join(f"({pattern})" for pattern in patterns)
        return re.sub(either, lambda match: news[(match.lastindex or 1) - 1], text).split("\n")

    def _forms_of(self, stem: str, flags: Flags) -> Iterator[list[str]]:
        if not self._has("NEEDAFFIX", flags):
            yield [stem]
        for words in self._affixes.forms(stem[:: self._step], flags):
            self._made += len(words)
            if self._made > MAX_FORMS:
                raise LimitError(f"{self._name} gives more than the limit of {MAX_FORMS:,} forms")
            yield words if self._step == 1 else [word[::-1] for word in words]

    def _banned(self) -> set[str]:
        """The forbidden stems with their forms. Of two entries for one word the first decides."""
        forbidden = [stem for stem in self._stems if self._has("FORBIDDENWORD", stem[2])]
        banned = {stem for _, stem, _ in forbidden}
        for _, stem, flags in forbidden:
            banned.update(*self._forms_of(stem, flags))
        firsts = {stem: flags for _, stem, flags in reversed(self._stems) if stem in banned}
        marks = ("FORBIDDENWORD", "ONLYINCOMPOUND", "NEEDAFFIX")
        return banned - {
            stem for stem, flags in firsts.items() if not any(self._has(m, flags) for m in marks)
        }

    def _has(self, setting: str, flags: Flags) -> bool:
        return self._settings.get(setting) in flags

    def _read_affixes(self) -> None:
        """Only what bears on the forms is parsed, so a fault elsewhere in the file is no matter."""
        data, encoding = read_affix_file(self._name)
        lines = data.removeprefix(b"\xef\xbb\xbf").splitlines()
        texts = (line.decode(encoding, "surrogateescape").strip() for line in lines)
        needed = [(n, text) for n, text in enumerate(texts, 1) if _NEEDED.match(text)]
        # How flags are written holds for the whole file, wherever it says so.
        source = iter(sorted(needed, key=lambda line: not line[1].startswith("FLAG")))
        for number, text in source:
            if text.startswith("FORBIDWARN"):  # which spylls does not read
                self._barred.append("WARN")
                continue
            try:
                self._apply(text, read_directive(source, text, context=self._context))
            except (ValueError, TypeError, LookupError, re.error):
                raise WordListError(
                    f"{self._name}, line {number}: cannot read the rule {text[:40]!r}, or one of "
                    "those that it counts; mend it"
                ) from None

    def _apply(self, text: str, directive: tuple[str, Any]) -> None:
        name, value = directive
        if name in self._rules:
            if len(value) != int(text.split()[3]) or text.split()[2] not in ("Y", "N"):
                raise ValueError(text)
            for affix in value:
                self._rules[name].setdefault(self._flag(affix.flag), []).append(affix)
            return
        self._settings[name] = self._flag(value) if name in _MARKS else value
        if name in _IN_CONTEXT:
            setattr(self._context, _IN_CONTEXT[name], value)

    def _flag(self, text: str) -> str:
        if self._context.flag_format == "num":
            return text.lstrip("0")
        return text if self._context.flag_format == "long" else text[0]

    def _flags(self, texts: Iterable[str]) -> Flags:
        return frozenset(map(self._flag, texts) if self._context.flag_format == "num" else texts)

    def _classes(self, kind: str, *, suffix: bool) -> dict[str, AffixClass]:
        return {
            flag: AffixClass(
                [self._rule(affix) for affix in affixes if not self._only_joins(affix)],
                suffix=suffix,
                full_strip="FULLSTRIP" in self._settings,
            )
            for flag, affixes in self._rules[kind].items()
        }

    def _only_joins(self, affix: Any) -> bool:
        return self._has("ONLYINCOMPOUND", self._flags(affix.flags))

    def _rule(self, affix: Any) -> Rule:
        flags, step = self._flags(affix.flags), self._step
        condition = () if affix.condition == "." else _CHARACTER.finditer(affix.condition)
        return Rule(
            affix.strip[::step],
            affix.add[::step],
            tuple(map(_character_pattern, condition))[::step],
            Traits(
                frozenset(f for f in flags if any(f in rules for rules in self._rules.values())),
                affix.crossproduct,
                self._has("NEEDAFFIX", flags),
                self._has("CIRCUMFIX", flags),
            ),
        )

    def _read_stems(self, lines: Sequence[tuple[int, str]]) -> Iterator[_Stem]:
        filled = [(n, text) for n, text in lines if text.strip()]
        if filled and filled[0][1].split()[0].isdecimal():
            del filled[0]  # the number of stems
        entries = [(n, text.strip()) for n, text in filled if not text.startswith(_COMMENT_STARTS)]
        for start in range(0, len(entries), _STEMS_AT_ONCE):
            some = entries[start : start + _STEMS_AT_ONCE]
            try:
                words = read_dic(((0, text) for _, text in some), aff=Aff(), context=self._context)
            except (ValueError, LookupError, re.error) as error:
                raise WordListError(
                    f"the dictionary does not go with {self._name}: it cannot use {error}"
                ) from None
            for (number, _), word in zip(some, words.words, strict=True):
                yield number, word.stem.strip(), self._flags(word.flags)


def _character_pattern(match: re.Match[str]) -> str:
    """In a condition only the dot and the brackets are special."""
    if match[2]:
        return f"[{match[1]}{re.escape(match[2])}]"
    return "." if match[0] == "." else re.escape(match[0])
