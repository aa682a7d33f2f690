"""`lexicon.many` beside a loop of single calls. Our time includes reading the racks."""

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator

from benchmarks.measure import Row, least_times
from benchmarks.racks import draw_racks
from dawg_solver import Lexicon

_BLANKS = ["no blank", "1 blank", "2 blanks"]
_FOR_WORDS = [(1.3, 4), (8, 20), (30, 60)]  # the must and the aim, by blanks
_FOR_ANAGRAMS = [(2, 4), (3, 8), (4, 10)]
# Each question, the query of the loop, the answer for one rack, and the targets.
_QUESTIONS = [
    ("count_words", "words", lambda lexicon, rack: len(lexicon.words(rack)), _FOR_WORDS),
    ("best_scores", "words", lambda lexicon, rack: _best_score(lexicon, rack), _FOR_WORDS),
    ("count_anagrams", "anagrams", lambda lexicon, r: len(lexicon.anagrams(r)), _FOR_ANAGRAMS),
]


def rows(options: Namespace) -> Iterator[Row]:
    lexicon = Lexicon.from_words(options.word_list, index="now")
    columns = [draw_racks(50 if options.quick else 20_000, 7, blanks) for blanks in range(3)]
    for question, query, single, targets in _QUESTIONS:
        for racks, blanks, target in zip(columns, _BLANKS, targets, strict=True):
            answers = getattr(lexicon.many(racks), question)()
            if answers[:200] != [single(lexicon, rack) for rack in racks[:200]]:
                raise SystemExit(f"the answers of {question} disagree")
            work = f"`many`: `{question}`, 7 tiles, {blanks}"
            yield _compare(work, racks, lambda: lexicon, question, query, *target)

    mixed = [lexicon.tiles.draw(seed=seed) for seed in range(100 if options.quick else 200_000)]
    data = lexicon.to_bytes()
    work = f"`many`: `best_words` of {len(mixed):,} drawn racks, load and tables included"
    yield _compare(work, mixed, lambda: Lexicon.from_bytes(data), "best_words", "best")


def _best_score(lexicon: Lexicon, rack: str) -> int:
    return max((best.score for best in lexicon.best(rack)), default=0)


def _compare(
    work: str,
    racks: list[str],
    lexicon: Callable[[], Lexicon],
    question: str,
    query: str,
    *targets: float,
) -> Row:
    ours, theirs = least_times(
        lambda: getattr(lexicon().many(racks), question)(),
        lambda: deque(map(getattr(lexicon(), query), racks), 0),
    )
    return Row(work, ours / len(racks), f"a loop of `{query}`", theirs / len(racks), *targets)
