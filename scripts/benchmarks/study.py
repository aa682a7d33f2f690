"""Pattern search against `re`, and phrases against Debian's `wordplay`."""

import random
import re
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import measure
from benchmarks.measure import Row, check_agreement, least_times, process_costs, run, times_each
from dawg_solver import Lexicon

_TEXT, _MOST_WORDS = "williamshakespeare", 3
_NO_WORDPLAY = "`phrases` is left out, since its rival `wordplay` is not installed."


class Scanner:
    """Regular expressions, compiled in advance, over the words joined, by length if it is fixed."""

    def __init__(self, words: list[str], patterns: list[str]) -> None:
        lengths = {len(pattern) for pattern in patterns}
        joined = {n: self._joined([word for word in words if len(word) == n]) for n in lengths}
        everything = self._joined(words)
        self._jobs = {
            pattern: (
                self._compiled(pattern),
                everything if "*" in pattern else joined[len(pattern)],
            )
            for pattern in patterns
        }

    @staticmethod
    def _joined(words: list[str]) -> str:
        return "\n".join(["", *words, ""])

    @staticmethod
    def _compiled(pattern: str) -> re.Pattern[str]:
        body = pattern.upper().replace("?", ".").replace("*", ".*")
        return re.compile(f"^{body}$", re.MULTILINE)

    def search(self, pattern: str) -> list[str]:
        expression, text = self._jobs[pattern]
        return expression.findall(text)


def _like(words: list[str], count: int, make: Callable[[str], str]) -> list[str]:
    """Distinct seeded patterns, each made from a word."""
    patterns = sorted(set(map(make, words)))
    return random.Random(4).sample(patterns, min(count, len(patterns)))


def rows(options: Namespace) -> Iterator[Row]:
    words, count = options.word_list, 2 if options.quick else 40
    lexicon = Lexicon.from_words(words, index="now")
    fives, longer = [w for w in words if len(w) == 5], [w for w in words if len(w) >= 6]
    program = shutil.which("wordplay") or shutil.which("wordplay", path="/usr/games")
    searches = [
        ('`search("a???e")`', ["a???e"] * 10 * count, 10, 50),
        (
            "`search`, others like it",
            _like(fives, 10 * count, lambda w: f"{w[0]}???{w[4]}"),
            10,
            50,
        ),
        ("`search`, endings", _like(longer, count, lambda w: "?" * len(w[3:]) + w[-3:]), 10, 50),
        ('`search("*zz*")`', ["*zz*"] * (count // 2), 2, 10),
        ("`search`, other pairs", _like(longer, count, lambda w: f"*{w[2:4]}*"), 2, 10),
    ]
    for work, patterns, *targets in searches:
        rival = Scanner(words, patterns)
        check_agreement(set(patterns), lexicon.search, rival.search)
        ours, theirs = times_each(patterns, lexicon.search, rival.search)
        remark = "" if program or work != searches[-1][0] else _NO_WORDPLAY
        yield Row(work, ours, "`re`", theirs, *targets, remark=remark)
    patterns, walked = searches[1][1], Lexicon.from_words(words, index="never")
    ours, theirs = times_each(patterns, walked.search, Scanner(words, patterns).search)
    yield Row("`search`, those like `a???e`, walk alone", ours, "`re`", theirs)
    if program:
        yield _phrases(lexicon, words, program)


def _phrases(lexicon: Lexicon, words: list[str], program: str) -> Row:
    """The rival must read its list on every run, so our time includes loading the lexicon."""
    data = lexicon.to_bytes()

    def ours() -> list[tuple[str, ...]]:
        return list(Lexicon.from_bytes(data).phrases(_TEXT, max_words=_MOST_WORDS))

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("\n".join([*words, ""]), encoding="ascii")
        command = [program, _TEXT, f"-saivd{_MOST_WORDS}", "-f", str(path)]
        printed = run(*command).splitlines()
        theirs = {tuple(sorted(line.split())) for line in printed}
        check_agreement([_TEXT], lambda _: map(tuple, map(sorted, ours())), lambda _: theirs)
        ((their_time, _),) = process_costs(measure.passes, command)
    (our_time,) = least_times(ours)
    work = f"`phrases`, at most {_MOST_WORDS} words, load included"
    return Row(work, our_time, "`wordplay`", their_time, 10, 50)
