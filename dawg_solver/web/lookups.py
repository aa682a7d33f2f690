"""The answers about words. Each is the record that the command of its name prints with --json."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from dawg_solver._core.search.clues import split_clue
from dawg_solver.cli.selection import FILTERS
from dawg_solver.cli.views.ranked import suggestions_record
from dawg_solver.cli.views.words import JsonWords, check_record, hooks_record, verdict_records
from dawg_solver.errors import LimitError
from dawg_solver.lexicon import Lexicon, load
from dawg_solver.web import questions

MOST_LISTED = 100_000  # words or moves in one answer
_LONGEST_WORD = 63
_SHOWN = {"alphagrams", "by_tile", "hooks", "rank", "notes", "spelled", "sort", "bag_blanks"}

Record = dict[str, Any]


@cache
def bundled(name: questions.BundledLexicon) -> Lexicon:
    return load(name)


def words(lexicon: Lexicon, asked: questions.Words) -> Record:
    """Every word that a rack can make, highest score first."""
    return _listed(lexicon, asked, lexicon.scored, asked.rack)


def best(lexicon: Lexicon, asked: questions.Words) -> Record:
    """The highest-scoring words of a rack."""
    return _listed(lexicon, asked, lexicon.best, asked.rack)


def anagram(lexicon: Lexicon, asked: questions.Anagram) -> Record:
    """The words that use every tile of a rack."""
    return _listed(lexicon, asked, lexicon.anagrams, asked.rack)


def bingo(lexicon: Lexicon, asked: questions.Bingo) -> Record:
    """The words of a given length that hold a whole rack."""
    query = lexicon.bingos_by_tile if asked.by_tile else lexicon.bingos
    return _listed(lexicon, asked, query, asked.rack, play={"through": asked.through})


def prefix(lexicon: Lexicon, asked: questions.Prefix) -> Record:
    """The words that start with some letters."""
    return _listed(lexicon, asked, lexicon.with_prefix, asked.prefix, "prefix")


def search(lexicon: Lexicon, asked: questions.Search) -> Record:
    """The words that match a pattern or filters."""
    ends = asked.vowels.split("-") if asked.vowels else []
    own = {
        "shape": asked.shape,
        "vowels": (int(ends[0]), int(ends[-1])) if ends else None,
        "clues": [split_clue(clue) for clues in asked.clue for clue in clues.split(",")] or None,
    }
    play = {"rack": asked.rack}
    return _listed(lexicon, asked, lexicon.search, asked.pattern, "pattern", play, own)


def draw(lexicon: Lexicon, asked: questions.Draw) -> Record:
    """A random rack, and its best words."""
    rack = lexicon.tiles.join(lexicon.tiles.draw(asked.count, seed=asked.seed))
    return _listed(lexicon, asked, lexicon.scored if asked.all else lexicon.best, rack)


def check(lexicon: Lexicon, asked: questions.Check) -> Record:
    """Whether a word is in the lexicon, or several with commas between."""
    verdicts = verdict_records(lexicon, asked.word, notes=asked.notes)
    return verdicts[0] if len(verdicts) == 1 else check_record(verdicts)


def hooks(lexicon: Lexicon, asked: questions.Word) -> Record:
    """The tiles that go before or after a word."""
    return hooks_record(lexicon, asked.word)


def complete(lexicon: Lexicon, asked: questions.Complete) -> Record:
    """The likeliest words that start with some letters."""
    found = lexicon.complete(asked.text, distance=asked.distance, **_keywords(asked))
    return suggestions_record("text", asked.text, within_limit(found))


def similar(lexicon: Lexicon, asked: questions.Similar) -> Record:
    """The words that are nearly like a word."""
    found = lexicon.similar(asked.word, distance=asked.distance, **_keywords(asked))
    return suggestions_record("word", asked.word, within_limit(found))


def browse(lexicon: Lexicon, asked: questions.Browse) -> Record:
    """The words of a rack, a pattern or both, in `groups` by length, the longest first.

    Each group has its `count` and a window of its words, each with its `tiles` and `blank_places`.
    """
    rack = asked.rack.strip() or None
    pattern = asked.pattern.strip() or (None if rack else "*")
    query: Callable[..., Any] = lexicon.search if pattern else lexicon.words
    text, filters = pattern or rack or "", _filters(asked) | ({"rack": rack} if pattern else {})
    total = left = lexicon.count_results(query, text, **filters)
    order = {"sort": asked.sort or "score", "bag_blanks": asked.bag_blanks}
    view = JsonWords(
        lexicon, "pattern" if pattern else "rack", play={"rack": rack}, hooks=asked.hooks
    )
    groups = []
    for length in range(asked.length or asked.min_length or 1, _LONGEST_WORD + 1):
        if not left:
            break
        filters |= {"length": length, "min_length": None, "max_length": None}
        if count := lexicon.count_results(query, text, **filters):
            found = query(text, skip=asked.skip, limit=asked.top, **filters, **order)
            records: Any = view.record(text, found)["words"]
            places = lexicon.blank_places(found, **view.play(text))
            for record, word, blanks in zip(records, found, places, strict=True):
                record |= {"tiles": lexicon.tiles.split(word), "blank_places": blanks}
            groups.append({"length": length, "count": count, "words": records})
            left -= count
    return {"rack": lexicon.split_rack(rack or ""), "count": total, "groups": groups[::-1]}


def within_limit(found: Any) -> Any:
    """A list or groups of results, unless they are too many for one answer."""
    if (sum(map(len, found.values())) if isinstance(found, dict) else len(found)) > MOST_LISTED:
        raise LimitError(f"an answer lists at most {MOST_LISTED:,}; ask for fewer with `top=`")
    return found


def _filters(asked: questions.Filtered) -> Record:
    given = {name: value for name in FILTERS if (value := getattr(asked, name, None)) is not None}
    others = {name: given.pop(name) for name in ("in_", "not_in")}
    return given | {name: list(map(bundled, names)) for name, names in others.items() if names}


def _keywords(asked: questions.Filtered) -> Record:
    """With a limit that is just enough to tell an answer that would be too long."""
    limit = MOST_LISTED + 1 if asked.top is None else min(asked.top, MOST_LISTED + 1)
    return _filters(asked) | {"skip": asked.skip, "limit": limit}


def _listed(
    lexicon: Lexicon,
    asked: questions.Listing,
    query: Callable[..., Any],
    text: str,
    key: str = "rack",
    play: Record | None = None,
    own: Record | None = None,
) -> Record:
    """`play` holds the keywords that also bear on how the words are scored, and `own` the rest."""
    options = _keywords(asked) | (play or {}) | (own or {})
    options |= {"sort": asked.sort, "bag_blanks": asked.bag_blanks}
    options |= {"alphagrams": True} if asked.alphagrams else {}
    names: dict[str, Callable[[str], str]]
    names = {"rack": lexicon.join_rack, "prefix": lexicon.tiles.normalize, "pattern": str}
    if isinstance(asked, questions.Counted) and asked.count:
        count = lexicon.count_results(query, text, **options | {"limit": asked.top})
        return {key: names[key](text), "count": count}
    found = within_limit(query(text, **options))
    weights = asked.sort == "weight" or asked.min_weight is not None or asked.max_weight is not None
    shown = {name: value for name, value in vars(asked).items() if name in _SHOWN}
    view = JsonWords(lexicon, key, play=play, weights=weights, skip=asked.skip, **shown)
    return view.record(names[key](text), found)
