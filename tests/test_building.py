"""The core's bulk path and set operations, against the same rules applied an entry at a time."""

import math
import random
from collections import defaultdict

import pytest

from dawg_solver import Lexicon, TileSet, WordError
from dawg_solver.formats import dawg
from dawg_solver.formats.builder import ContentsBuilder
from dawg_solver.tiles.filing import Filing
from dawg_solver.tiles.inference import word_length

pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.SkippedWordsWarning")

SCRIPTS = ["abAB", "aehclr", "abéÉñ'- ", "жукёйЖ-", "σςάΐ", "aß.ﬁœ", "l·ay", "ae\u0301", "a1学 \t’"]
TILES = [None, None, "english", "spanish", "french", "catalan", "german"]
WEIGHTS = [None, None, 0, 1, 2, -3.5, 0.25, 1e300]


def random_entries(rng, script):
    texts = ["".join(rng.choices(script, k=rng.randint(1, 4))) for _ in range(rng.choice([3, 80]))]
    return [(text, rng.choice([None, "", "x", "é"]), rng.choice(WEIGHTS)) for text in texts]


def rows_of(lexicon):
    return {w: (lexicon.note(w), lexicon.weight(w), lexicon.spellings(w)) for w in lexicon}


def naive_word(text, weight, tiles, options):
    """The word that an entry gives, or None."""
    base = tiles or TileSet.load("english")
    rules = {name: options[name] for name in ("letters_only", "strip_accents")}
    word = Filing(base, spelled=options["keep_spelling"], **rules).letters(text)
    try:
        length = word_length(word, base, widen=tiles is None)
    except WordError:
        return None
    wanted = options["min_length"] <= length <= options["max_length"]
    wanted &= word not in options["excluded"]
    wanted &= not (options["skip_capitalized"] and text != text.lower())
    if options["min_weight"] is not None:
        wanted &= weight is not None and weight >= options["min_weight"]
    return word if wanted else None


def naive_row(claims, keep_spelling):
    """Of one word's (list, text, note, weight), in the order in which they came."""
    notes = dict.fromkeys(note for _, _, note, _ in claims if note)
    none, own, shared = (-1, -math.inf), {}, {}
    for number, text, _, weight in claims:
        claim = none if weight is None else (number, weight)
        spelling = " ".join(text.split()) if keep_spelling else ""
        own[spelling] = max(own.get(spelling, none), claim)
        shared[spelling.lower()] = max(shared.get(spelling.lower(), none), claim)
    weights = {s: min(own[s][1], shared[s.lower()][1]) for s in own}
    order = sorted(own, key=lambda s: (-weights[s], weights[s] != own[s][1]))
    heaviest = weights[order[0]] if weights[order[0]] > -math.inf else None
    return " / ".join(notes) or None, heaviest, tuple(filter(None, order))


def add_in_bulk(builder, entries):
    """Return the places of the entries that were left out."""
    left_out = []

    def attend(place):
        try:
            if builder.add(*entries[place]):
                left_out.append(place)
        except WordError:
            left_out.append(place)

    texts, notes, weights = (list(part) for part in zip(*entries, strict=True))
    columns = {"notes": notes, "weights": weights} if {*notes, *weights} != {None} else {}
    skipped = builder.add_batch(texts, attend, **columns)
    return sorted([*left_out, *(place for places in skipped.values() for place in places)])


@pytest.mark.parametrize("seed", range(200))
def test_batches_with_any_options_agree_with_single_entries(seed):
    rng = random.Random(seed)
    script, name = rng.choice(SCRIPTS), rng.choice(TILES)
    tiles = name and TileSet.load(name)
    flags = ("keep_spelling", "letters_only", "strip_accents", "skip_capitalized")
    options = {flag: rng.random() < 0.3 for flag in flags} | {
        "min_length": rng.choice([0, 1, 2]),
        "max_length": rng.choice([3, 63, 99]),
        "min_weight": rng.choice([None, None, None, 0.25]),
        "excluded": rng.choice([set(), {"A", "AB", "Ж", "LA"}]),
    }
    builder, claims = ContentsBuilder(tiles, **options), defaultdict(list)
    for number in range(3):
        entries = random_entries(rng, script)
        if rng.random() < 0.5:
            entries = [(text, None, None) for text, _, _ in sorted(entries, key=str)]
        words = [naive_word(text, weight, tiles, options) for text, _, weight in entries]
        builder.next_list()
        assert add_in_bulk(builder, entries) == [at for at, word in enumerate(words) if not word]
        for word, entry in zip(words, entries, strict=True):
            claims[word].append((number, *entry))
    expected = {word: naive_row(claims[word], options["keep_spelling"]) for word in claims if word}
    assert rows_of(Lexicon.from_bytes(dawg.pack(builder.finish()))) == expected


def test_a_batch_names_its_reasons_and_hands_over_only_what_is_unclean():
    builder = ContentsBuilder(
        TileSet.load("english"), skip_capitalized=True, min_length=2, max_length=4, excluded={"NO"}
    )
    entries = ["cat", "Rome", "a", "horse", "no", "it's", "é", " cat", "", "qi#", "a b", "a-", "ox"]
    attended = []
    reasons = ["capitalized", "too short", "too long", "excluded", "not letters", "no such tile"]
    assert builder.add_batch(entries, attended.append) == {r: [n] for n, r in enumerate(reasons, 1)}
    assert (attended, builder.added) == ([7, 8, 9, 10, 11], 2)


def test_other_scripts_need_attention_only_for_new_letters():
    builder, attended = ContentsBuilder(keep_spelling=True), []
    entries = ["ёж", "Ёж", "ж-ё", "naïve", "don't", "ice cream", "λόγος", "Λόγος"]

    def attend(place):
        attended.append(entries[place])
        builder.add(entries[place], weight=1)

    assert builder.add_batch(entries, attend, weights=[1] * len(entries)) == {}
    assert (attended, builder.weighted) == (["ёж", "λόγος"], len(entries))


def random_lexicon(rng, script):
    entries = random_entries(rng, script)
    return Lexicon.from_words(
        [text for text, _, _ in entries],
        rng.choice(TILES),
        notes=rng.choice([None, {text: note for text, note, _ in entries}]),
        weights=rng.choice([None, {text: weight for text, _, weight in entries}]),
        skip_invalid=True,
    )


@pytest.mark.parametrize("seed", range(100))
def test_set_operations_and_new_tiles_agree_with_dictionaries(seed):
    rng = random.Random(seed)
    script = rng.choice(["abc", "aehclr", "lrnñ", "abжё"])
    left, right = random_lexicon(rng, script), random_lexicon(rng, script)
    ours, shared = rows_of(left), {left.tiles.normalize(word) for word in right}
    for other in (right, list(right)):
        assert rows_of(left & other) == {w: row for w, row in ours.items() if w in shared}
        assert rows_of(left - other) == {w: row for w, row in ours.items() if w not in shared}

    moved = right.with_tiles(left.tiles)
    spellable = Lexicon.from_words(right, left.tiles, skip_invalid=True)
    assert list(moved) == list(spellable)
    expected = dict(ours)
    for word, (note, weight, _) in rows_of(moved).items():
        our_note, our_weight, _ = ours.get(word, (None, None, ()))
        expected[word] = (our_note or note, our_weight if weight is None else weight, ())
    assert rows_of(left | moved) == expected
