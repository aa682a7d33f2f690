"""A KeySet against plain sets and sorted lists, and its file against damage."""

import pickle
import random
import threading
from collections.abc import Sequence
from pathlib import Path

import pytest
from dawg_files import dawg_file, sections_of
from fuzzing import SCALE, damage
from naive_ranking import edit_distance, heaviest_first

import dawg_solver
from dawg_solver import DawgSolverError, KeySet, Lexicon, LexiconFileError, LimitError, WordError

SAMPLE = Path(__file__).parent / "data/version-1-keys.dawg"
ALPHABETS = [
    "ab",
    "aAbB #1",
    "abcdefghijklmnopqrstuvwxyz",
    "a\0\x7f\x80é\u07ff\u0800学学校\ud800\uffff😀\U0010ffff",
]
SHOP = {"C": 1, "C#": 7, "iPhone 15": 9.5, "学校": None, "😀": -2}


def random_keys(rng):
    alphabet = rng.choice(ALPHABETS)

    def text(longest=6):
        return "".join(rng.choices(alphabet, k=rng.randint(0, longest)))

    keys = [key for _ in range(rng.choice([0, 1, 8, 120])) if (key := text())]
    weights = {key: rng.randrange(6) for key in keys if rng.random() < 0.8}
    return keys, weights if rng.random() < 0.7 else {}, text


@pytest.mark.parametrize("seed", range(40))
def test_it_is_a_sorted_list_of_exact_keys(seed):
    given, weights, text = random_keys(random.Random(seed))
    notes = {key: ascii(key) for key in given[::2]}
    keys, ordered = KeySet(iter(given), weights=weights, notes=notes), sorted(set(given))
    assert list(keys) == keys[:] == list(reversed(keys))[::-1] == ordered
    assert list(map(keys.index, ordered)) == list(range(len(keys)))
    for asked in [*ordered, *(text() for _ in range(40)), ""]:
        starting = [key for key in ordered if key.startswith(asked)]
        starts = [key for key in ordered if asked.startswith(key)]
        assert (asked in keys, keys.has_prefix(asked)) == (asked in ordered, bool(starting))
        assert (keys.weight(asked), keys.note(asked)) == (weights.get(asked), notes.get(asked))
        assert keys.with_prefix(asked) == starting
        assert keys.with_prefix(asked, skip=1, limit=2) == starting[1:3]
        assert keys.with_prefix(asked, sort="weight") == heaviest_first(starting, weights)
        assert keys.prefixes(asked) == starts
        assert keys.longest_prefix(asked) == (starts[-1] if starts else None)
    assert KeySet(ordered, weights=weights, notes=notes).to_bytes() == keys.to_bytes()


@pytest.mark.parametrize("seed", range(40))
def test_suggestions_count_characters(seed):
    rng = random.Random(seed)
    given, weights, text = random_keys(rng)
    keys, ranked = KeySet(given, weights=weights), heaviest_first(sorted(set(given)), weights)
    for _ in range(6):
        typed, furthest, limit = text(), rng.randrange(4), rng.choice([None, 1, 3, 10])
        whole = {key: edit_distance(typed, key) for key in ranked}
        start = {k: min(edit_distance(typed, k[:n]) for n in range(len(k) + 1)) for k in ranked}
        options, passing = {}, ranked
        if weights and rng.random() < 0.3:
            options = {"min_weight": 1, "max_weight": 4, "min_length": 2, "not_in": given[:5]}
            passing = [
                k for k in ranked if 1 <= weights.get(k, 0) <= 4 and k[1:] and k not in given[:5]
            ]
        for query, distances in ((keys.similar, whole), (keys.complete, start)):
            near = sorted((k for k in passing if distances[k] <= furthest), key=distances.get)
            found = query(typed, distance=furthest, limit=limit, **options)
            assert [tuple(each) for each in found] == [
                (key, key, weights.get(key), distances[key]) for key in near[:limit]
            ]


def test_set_operations_keep_the_columns():
    left = KeySet(["a", "B", "c"], weights={"a": 1, "B": 2}, notes={"a": "left", "c": "see"})
    right = KeySet(["a", "b"], weights={"a": 5}, notes={"a": "right", "b": "bee"})
    both = left | right
    assert [(key, both.weight(key), both.note(key)) for key in both] == [
        ("B", 2, None), ("a", 5, "left"), ("b", None, "bee"), ("c", None, "see"),
    ]  # fmt: skip
    assert (list(left & right), (left & right).weight("a")) == (["a"], 1)
    assert (list(left - ["a", "b", ""]), (left - right).note("c")) == (["B", "c"], "see")
    assert left | ["C++"] == KeySet(["C++", *left]) != left
    assert list(left & Lexicon.from_words(["b"])) == ["B"]
    assert both.complete("b")[0].note == "bee"


def test_the_longest_keys_need_little_stack():
    given = ["😀" * 1024, *("x" * n + "y" for n in range(3000, 4096, 9))]
    found = []

    def work():
        keys = KeySet(given[::-1]) | ["z"]
        found.extend([list(keys), keys.similar("😀" * 1023, distance=1)[0].word])

    previous = threading.stack_size(256 << 10)
    try:
        (thread := threading.Thread(target=work)).start()
        thread.join()
    finally:
        threading.stack_size(previous)
    assert found == [sorted([*given, "z"]), given[0]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: KeySet([""]), WordError, "empty"),
        (lambda: KeySet(["é" * 2049]), WordError, "4,096 bytes"),
        (lambda: KeySet("abc"), TypeError, "not one string"),
        (lambda: KeySet([b"abc"]), TypeError, "expected text"),
        (lambda: KeySet(["a"], weights={"a": "1"}), TypeError, "weight of 'a'"),
        (lambda: KeySet(["a"]) & "a", TypeError, "not one string"),
        (lambda: KeySet(["a"]).index("A"), ValueError, "not in the key set"),
        (lambda: KeySet(["a"])[1], IndexError, "rank 1"),
        (lambda: KeySet(["a"]).similar("a", distance=4), LimitError, "at most 3"),
        (lambda: KeySet(["a"]).complete("a", limit=-1), DawgSolverError, "negative"),
        (lambda: KeySet(["a"]).complete("a", min_weight=1), DawgSolverError, "no weights"),
        (lambda: KeySet(["a"]).save("a.kwg"), LexiconFileError, "KWG"),
        (lambda: dawg_solver.load(SAMPLE), LexiconFileError, r"KeySet\.load"),
        (lambda: KeySet.load(SAMPLE.with_name("version-1.dawg")), LexiconFileError, "a lexicon"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_stored_file_opens_and_is_written_alike(tmp_path):
    keys = KeySet.load(SAMPLE)
    assert {key: keys.weight(key) for key in keys} == SHOP
    assert (keys.note("学校"), keys.name, keys.columns) == (
        "school",
        SAMPLE.stem,
        ("notes", "weights"),
    )
    KeySet(SHOP, weights=SHOP, notes={"学校": "school"}).save(tmp_path / "shop.dawg")
    assert (tmp_path / "shop.dawg").read_bytes() == SAMPLE.read_bytes()
    assert next(iter(sections_of(keys.to_bytes()))) == b"KEYS"  # required, so older releases refuse
    copy = pickle.loads(pickle.dumps(keys))
    assert (copy.to_bytes(), copy.name, hash(copy)) == (keys.to_bytes(), keys.name, hash(keys))
    assert isinstance(keys, Sequence)


def chain_file(data):
    """A file with one key of these bytes, whether or not they are UTF-8."""
    bits = "".join(f"010{f'{byte + 1:08b}'[::-1]}" for byte in reversed(data))
    counts = b"".join(n.to_bytes(4, "little") for n in (1, len(data) + 1, len(data)))
    return dawg_file({b"KEYS": counts + int(bits[::-1], 2).to_bytes(-(-len(bits) // 8), "little")})


def test_a_file_holds_only_utf_8_within_the_limit():
    rng, edges = (
        random.Random(0),
        b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5",
    )
    for data in [bytes(rng.choices(edges, k=rng.randint(1, 4))) for _ in range(4000)]:
        try:
            key = data.decode(errors="surrogatepass")
        except UnicodeDecodeError:
            with pytest.raises(LexiconFileError):
                KeySet.from_bytes(chain_file(data))
        else:
            assert list(KeySet.from_bytes(chain_file(data))) == [key]
    assert KeySet.from_bytes(chain_file(b"a" * 4096))[0] == "a" * 4096
    with pytest.raises(LexiconFileError, match="4,096 bytes"):
        KeySet.from_bytes(chain_file(b"a" * 4097))


def test_fuzz_with_the_checksum_mended():
    rng, opened = random.Random(0), 0
    cases = [random_keys(rng) for _ in range(16)]
    files = [SAMPLE.read_bytes(), *(KeySet(k[:30], weights=w).to_bytes() for k, w, _ in cases)]
    for _ in range(4000 * SCALE):
        sections = sections_of(rng.choice(files))
        tag = rng.choice([b"KEYS"] * 4 + list(sections))
        sections[tag] = damage(rng, sections[tag])
        try:
            keys = KeySet.from_bytes(dawg_file(sections))
            suggested = keys.complete("", limit=None)
        except LexiconFileError:
            continue
        opened += 1
        listed = list(keys)
        assert listed == sorted(each.word for each in suggested) == list(keys | [])
        assert list(map(keys.index, listed)) == list(range(len(keys)))
        for key in listed[:2]:
            assert keys.similar(key)[0].word == key == keys.find_all(key, longest=True)[0].word
            assert "".join(keys.segment(key + "?")) == key + "?"
    assert opened > 100


@pytest.mark.parametrize("note", ["a\0b", "\udc80"])
def test_a_note_is_never_changed(note):
    assert KeySet(["a"], notes={"a": " \t\n\x01😀"}).note("a") == " \t\n\x01😀"
    with pytest.raises(DawgSolverError, match="the note of 'a'"):
        KeySet(["a"], notes={"a": note})
