"""Notes, weights and spellings: how they come in, and that they stay with their words."""

import pickle
import random
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import naive
import pytest

import dawg_solver
from dawg_solver import DawgSolverError, Lexicon, SkippedWordsWarning, TileSet, WordError

LARGEST = int(sys.float_info.max)
WEIGHTS = {"don't": 90, "Paris": 2**40 + 1, "polish": 7.25, "Polish": 8, "café": -1.5, "zzz": None}
NOTES = {"Paris": 'a city, "the" city', "café": "serves coffee"}
ROWS = {
    "CAFE": ("serves coffee", -1.5, ("café",)),
    "DONT": (None, 90, ("don't",)),
    "PARIS": ('a city, "the" city', 2**40 + 1, ("Paris",)),
    "POLISH": (None, 8, ("Polish", "polish")),
    "ZZZ": (None, None, ("zzz",)),
}


@pytest.fixture(scope="module")
def full():
    return Lexicon.from_words(WEIGHTS, weights=WEIGHTS, notes=NOTES, keep_spelling=True)


def rows(lexicon):
    return {w: (lexicon.note(w), lexicon.weight(w), lexicon.spellings(w)) for w in lexicon}


def weighted(weights, **options):
    return Lexicon.from_words(weights, weights=weights, **options)


def test_columns_from_mappings(full):
    assert rows(full) == ROWS
    assert full.columns == ("notes", "weights", "spellings")
    assert type(full.weight("dont")) is float
    assert (full.note("nope"), full.weight("nope"), full.spellings("nope")) == (None, None, ())


def test_a_lexicon_without_columns():
    plain = Lexicon.from_words(["at"])
    assert (rows(plain), plain.columns) == ({"AT": (None, None, ())}, ())
    empty = Lexicon.from_words(["at"], weights={"at": None, "ox": 1}, notes={"at": ""})
    assert empty.to_bytes() == plain.to_bytes()


def test_a_key_in_another_case_serves_only_a_word_that_has_nothing():
    lexicon = Lexicon.from_words(["at", "ox"], weights={"AT": 9, "at": 1, "Ox": 2, "zoo": 3})
    assert {word: lexicon.weight(word) for word in lexicon} == {"AT": 1, "OX": 2}


def test_any_kind_of_number_and_mapping():
    weights = {"a": Decimal("0.5"), "b": Fraction(3, 4), "c": 1}
    assert [each.weight for each in weighted(weights).complete("")] == [1, 0.75, 0.5]
    lexicon = Lexicon.from_words(iter(["at", "ox"]), weights=Counter(["ox", "ox"]))
    assert (lexicon.weight("at"), lexicon.weight("ox")) == (None, 2)


@pytest.mark.parametrize(
    "base",
    [2**24, 2**32, 2**53, 2**64, -(2**64), LARGEST - 4, -LARGEST],
    ids=lambda base: f"{base:.0e}",
)
def test_large_counts_keep_their_order(base):
    lexicon = weighted({word: base + at for at, word in enumerate("abcde")})
    for copy in (lexicon, Lexicon.from_bytes(lexicon.to_bytes()), lexicon - ["z"]):
        assert [each.word for each in copy.complete("")] == list("EDCBA")
    assert lexicon.weight("b") == (base + 1 if abs(base) < 2**53 else pytest.approx(base))


@pytest.mark.parametrize("weight", [float("nan"), float("-inf"), Decimal("sNaN"), 10**400])
def test_a_weight_must_be_finite(weight):
    with pytest.raises(DawgSolverError, match="weight of 'AT' must be a finite number"):
        weighted({"at": weight})


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        *[({"weights": {"at": bad}}, "must be a number") for bad in ("5", b"5", True, 1j, [1])],
        ({"weights": [1]}, "must be a mapping"),
        ({"weights": {1: 1}}, "go by text"),
        ({"notes": {"at": 1}}, "must be text"),
    ],
)
def test_wrong_types(options, complaint):
    with pytest.raises(TypeError, match=complaint):
        Lexicon.from_words(["at"], **options)


def test_typed_text_is_read_as_entries_are_filed(full):
    assert [each.spelling for each in full.complete("don'")] == ["don't"]
    assert [each.spelling for each in full.complete("cafe")] == ["café"]
    assert [(each.word, each.distance) for each in full.similar("Don’t")] == [("DONT", 0)]
    assert all(text in full for text in ("don't", "dont", "cafe\u0301", "CAFE"))
    assert "don't" not in Lexicon.from_words(["dont"])


def test_an_entry_without_letters():
    with pytest.raises(WordError, match="has no letters"):
        Lexicon.from_words(["--"], keep_spelling=True)
    assert list(weighted({"--": 1, "a-b": 2}, keep_spelling=True, skip_invalid=True)) == ["AB"]


def test_the_heaviest_entry_of_a_list_wins_and_then_the_later_list(tmp_path):
    first, second = tmp_path / "first.txt", tmp_path / "second.txt"
    first.write_text("cat;10\nCat;50\ncat;20\ndog;60\nemu;30\n")
    second.write_text("dog;5\ndog;2\nfox;40\n")
    expected = {"CAT": 50, "DOG": 5, "EMU": 30, "FOX": 40}
    one, other = (Lexicon.from_file(path, keep_weights=True) for path in (first, second))
    for both in (Lexicon.from_file(first, second, keep_weights=True), one | other):
        assert {word: both.weight(word) for word in both} == expected
    assert (other | one).weight("dog") == (one | ["dog"]).weight("dog") == 60


def test_columns_survive_copying(full, tmp_path):
    full.save(tmp_path / "full.dawg")
    for copy in (
        pickle.loads(pickle.dumps(full)),
        dawg_solver.load(tmp_path / "full.dawg"),
        *(full.with_tiles(tiles) for tiles in ("wwf", "spanish", "french")),
    ):
        assert rows(copy) == ROWS
        assert "don't" in copy


def test_set_operations_read_words_as_entries_are_filed(full):
    assert rows(full & ["don't", "CAFÉ", "x"]) == {word: ROWS[word] for word in ("CAFE", "DONT")}
    assert rows(full - ["don't"]) == {word: ROWS[word] for word in ROWS if word != "DONT"}
    assert rows(full | ["O'Hare"]) == ROWS | {"OHARE": (None, None, ("O'Hare",))}
    assert rows(Lexicon.from_words(["zzz"]) | full) == ROWS
    assert (full - full).columns == ()


def test_other_tiles_file_the_spellings_afresh():
    lexicon = weighted({"niño": 3, "kiwi": 2, "chico": 1, "cuna": 4}, keep_spelling=True)
    with pytest.warns(SkippedWordsWarning, match="left out 1 of the words"):
        spanish = lexicon.with_tiles("spanish")
    assert [(w, spanish.weight(w)) for w in spanish] == [("CUNA", 4), ("CHICO", 1), ("NIÑO", 3)]


def test_every_spelling_still_leads_to_its_word_among_other_tiles():
    spelled = weighted({"café": 1, "niño": 2, "über": 3}, keep_spelling=True)
    accented, spanish = Lexicon.from_words(["été", "ox"]), Lexicon.from_words(["año"], "spanish")
    folding = TileSet(spelled.tiles.rows, name="folding", fold={"Ü": "UE"})
    results = [spelled | accented, accented | spelled, spelled | spanish, spanish | spelled]
    for result in [*results, spelled.with_tiles(folding)]:
        assert [result.weight(text) for text in ("café", "niño", "über")] == [1, 2, 3]
    assert [rows(results[0])[word][2] for word in ("ETE", "OX")] == [("ÉTÉ",), ()]
    assert list(results[1]) == ["CAFÉ", "NINO", "OX", "UBER", "ÉTÉ"]


def random_lexicon(rng, tiles, words):
    words = rng.sample(words, rng.randint(0, min(len(words), 40)))
    weights = {word: rng.randint(-3, 3) / 2 for word in words if rng.random() < 0.6}
    notes = {word: f"note {rng.random()}" for word in words if rng.random() < 0.4}
    lexicon = Lexicon.from_words(words, tiles, weights=weights, notes=notes)
    return lexicon, set(words), notes, weights


@pytest.mark.parametrize("seed", range(25))
def test_set_operations_agree_with_those_of_dicts(seed):
    rng = random.Random(seed)
    tiles, _, words = naive.random_case(rng, longest=4)
    pool = naive.texts(words[:60])
    left, ours, our_notes, our_weights = random_lexicon(rng, tiles, pool)
    right, theirs, their_notes, their_weights = random_lexicon(rng, tiles, pool)
    for result, kept, notes, weights in [
        (left | right, ours | theirs, their_notes | our_notes, our_weights | their_weights),
        (left & right, ours & theirs, our_notes, our_weights),
        (left - right, ours - theirs, our_notes, our_weights),
    ]:
        assert rows(result) == {word: (notes.get(word), weights.get(word), ()) for word in kept}


@pytest.mark.parametrize("name", ["list.txt", "list.csv", "list.csv.gz", "list.jsonl"])
def test_export_then_build_gives_the_same_file(cli, full, tmp_path, name):
    before, listed, after = tmp_path / "before.dawg", tmp_path / name, tmp_path / "after.dawg"
    full.save(before)
    options = ["--notes", "--weights", "--spelled", *["--json"] * name.endswith("jsonl")]
    assert cli("export", before, *options, "-o", listed).status == 0
    built = cli("build", listed, "--keep-notes", "--keep-weights", "--keep-spelling", "-o", after)
    assert built.status == 0, built.err
    assert rows(dawg_solver.load(after)) == ROWS
    assert after.read_bytes() == before.read_bytes()


def test_a_kwg_file_owns_up_to_the_columns_that_it_loses(full, tmp_path, recwarn):
    dawg_solver.load("common").save(tmp_path / "common.kwg")  # its weights are not the user's
    assert not recwarn
    with pytest.warns(SkippedWordsWarning, match="no place for notes or weights or spellings"):
        full.save(tmp_path / "full.kwg")


@pytest.mark.parametrize("name", ["english", "moby", "common"])
def test_the_bundled_lexicons_have_weights(name):
    lexicon = dawg_solver.load(name)
    assert lexicon.columns == ("weights",)
    assert lexicon.similar("recieve")[0].word == "RECEIVE"
    assert lexicon.complete("", limit=1)[0].word == "YOU"
