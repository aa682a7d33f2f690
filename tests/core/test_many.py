"""`lexicon.many` against naive code, and with the columns that people hold racks in."""

import pickle
import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from naive import in_order, lacking, makeable, random_case, texts

import dawg_solver
from dawg_solver import DawgSolverError, Lexicon, RackError, TileSet

RACKS = ["retains", "quiz?", "vv", "", "Z[AEIOU]?", "a e, r t", "abcdefghijkl"]


def small_case(rng):
    """An alphabet so short that racks of every shape get tables."""
    letters = list("ABCDEFÉ"[: rng.randint(1, 7)])
    tiles = TileSet([(tile, 2, rng.choice([0, 1, 1, 4, 999])) for tile in letters], blanks=2)
    words = {tuple(rng.choices(letters, k=rng.randint(1, 11))) for _ in range(200)}
    return tiles, letters, in_order(words, tiles)


def naive_best(words, rack, values):
    def score(word):
        return sum(map(values.get, word)) - sum(map(values.get, lacking(word, rack)))

    best = max(words, key=score, default=None)
    return (0, None) if best is None else (score(best), "".join(best))


def tables_of(lexicon):
    return [name for name, _ in lexicon.aids.built if name == "RackTable"]


@pytest.mark.parametrize("seed", range(40))
def test_every_mode_agrees_with_naive_code(seed):
    rng = random.Random(seed)
    tiles, letters, words = random_case(rng) if seed % 2 else small_case(rng)
    sizes = [0, 1, 2, 3, 4, 5, 9, 14] if seed % 2 else range(11)
    racks = [
        rng.choices(letters, k=rng.choice(sizes)) + ["?"] * rng.choice([0, 0, 1, 2, 3, 8, 9])
        for _ in range(70)
    ]
    for rack in racks:
        rng.shuffle(rack)
    typed = [rng.choice([rack, tiles.join(rack)]) for rack in racks]
    least, most = rng.choice([(None, None), (3, None), (None, 4), (2, 6), (5, 5)])
    lengths = {"min_length": least, "max_length": most}
    made = [makeable(words, rack) for rack in racks]
    kept = [[w for w in each if (least or 0) <= len(w) <= (most or 99)] for each in made]
    best = [naive_best(*pair, tiles.values) for pair in zip(kept, racks, strict=True)]
    anagrams = [sum(len(w) == len(r) for w in each) for each, r in zip(made, racks, strict=True)]
    length = rng.choice([None, 3, 5, 12] if seed % 2 else [3, 7, 9])
    stems = [rack for rack in racks if len(rack) <= (length or 0)]
    filled = [stem + ["?"] * (length - len(stem)) for stem in stems if length]
    bingos = [sum(len(w) == length for w in makeable(words, rack)) for rack in filled]
    for mode in ("now", "auto", "never"):
        lexicon = Lexicon.from_words(texts(words), tiles, index=mode)
        many = lexicon.many(typed)
        assert many.count_words(**lengths) == [len(each) for each in kept]
        assert many.count_words() == [len(each) for each in made]
        assert many.count_anagrams() == anagrams
        assert (
            list(zip(many.best_scores(**lengths), many.best_words(**lengths), strict=True)) == best
        )
        if length is not None:
            assert lexicon.many(stems).count_bingos(length) == bingos
        assert mode == "auto" or bool(tables_of(lexicon)) == (mode == "now")


@pytest.mark.parametrize("mode", ["now", "auto", "never"])
def test_filters_agree_with_single_calls_and_leave_no_table(mode):
    rng, common = random.Random(mode), dawg_solver.load("common")
    lexicon = dawg_solver.load(index=mode)
    racks = [(*lexicon.tiles.draw(3, seed=seed), "?", "?") for seed in range(20)] + RACKS
    copies = 1 if mode == "never" else 150
    many = lexicon.many(racks[:20] * copies + RACKS)
    choices = {"contains": "e", "without": "st", "only": "aeinrstqz", "min_weight": 3}
    choices |= {"max_weight": 4, "in_": common, "not_in": set(common[::2])}

    def each(answer):
        answers = list(map(answer, racks))
        return answers[:20] * copies + answers[20:]

    for names in [*([name] for name in choices), *(rng.sample(list(choices), 3) for _ in range(3))]:
        f = {name: choices[name] for name in names}
        assert many.count_anagrams(**f) == each(lambda r, f=f: len(lexicon.anagrams(r, **f)))
        f["min_length"] = 3
        assert many.count_words(**f) == each(lambda r, f=f: len(lexicon.words(r, **f)))
        best = each(lambda r, f=f: [*lexicon.best(r, **f), (None, 0, ())][0])
        assert many.best_words(**f) == [word for word, _, _ in best]
        assert many.best_scores(**f) == [score for _, score, _ in best]
    assert not tables_of(lexicon)
    assert many.count_words(in_=iter(["za", "ae"])) == many.count_words(in_=["za", "ae"])


def test_bingos(english):
    assert english.many(RACKS).count_bingos() == [len(english.bingos(rack)) for rack in RACKS]
    with pytest.raises(RackError, match=r"racks\[1\]: the length 3 is shorter"):
        english.many(["ab", "abcd"]).count_bingos(3)


@pytest.mark.parametrize("name", ["english", "spanish", "catalan", "german", "turkish", "russian"])
def test_racks_are_read_as_the_tile_set_splits_them(name):
    rng, tiles = random.Random(name), TileSet.load(name)
    pieces = [*tiles.alphabet, *map(tiles.lower, tiles.alphabet), *"??._,  \nchlßé·-\u0301"]
    for _ in range(60):
        rack = rng.choices(pieces, k=rng.randint(1, 6))
        for typed in ("".join(rack), tuple(rack)):
            try:
                split = tiles.split(typed)
            except RackError:
                with pytest.raises(RackError):
                    Lexicon.from_words([], tiles).many([typed])
                continue
            lexicon = Lexicon.from_words(tiles.alphabet, tiles)
            many = lexicon.many([typed, typed])
            assert many.count_words() == [len(lexicon) if "?" in split else len(set(split))] * 2
            assert many.best_scores() == [max(tiles.values.get(t, 0) for t in (*split, "?"))] * 2


def test_full_racks_agree_with_single_calls_and_tables_come_when_they_pay():
    lexicon = dawg_solver.load()
    racks = [lexicon.tiles.draw(seed=seed) for seed in range(300)] + RACKS
    lexicon.many(racks[:20]).count_words()
    assert not tables_of(lexicon)
    many, best = lexicon.many(racks * 400), [lexicon.best(rack) for rack in racks]
    assert many.count_words(length=4) == [len(lexicon.words(r, length=4)) for r in racks] * 400
    assert many.count_anagrams() == [len(lexicon.anagrams(rack)) for rack in racks] * 400
    assert many.best_scores() == [each[0].score if each else 0 for each in best] * 400
    assert many.best_words() == [each[0].word if each else None for each in best] * 400
    assert len(tables_of(lexicon)) >= 6


COLUMNS = {
    "list": list,
    "tuple": tuple,
    "generator": lambda racks: (rack for rack in racks),
    "objects": lambda racks: np.array(racks, dtype=object),
    "series": lambda racks: pd.Series(racks, index=range(len(racks), 0, -1)),
    "strings": lambda racks: pd.Series(racks, dtype="string"),
    "categories": lambda racks: pd.Series(racks, dtype="category"),
    "arrow": pa.array,
    "chunks": lambda racks: pa.chunked_array([racks[:2], racks[2:]]),
    "dictionary": lambda racks: pa.array(racks).dictionary_encode(),
}


@pytest.mark.parametrize("column", [*COLUMNS.values(), np.array], ids=[*COLUMNS, "numpy"])
def test_any_column_will_do(english, column):
    assert english.many(column(RACKS)).count_words() == [len(english.words(r)) for r in RACKS]


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_a_bad_rack_is_named_by_its_place(english, column):
    with pytest.raises(RackError, match=r"racks\[70001\]: '3' is not one of"):
        english.many(column(["[AB]", *["ab"] * 70000, "a3", "4"]))
    with pytest.raises(TypeError, match=r"racks\[2\]: a rack is text"):
        english.many(column(["ab", "cd", None]))


def test_other_slips(english):
    with pytest.raises(TypeError, match=r"racks\[1\].*float"):
        english.many(["ab", float("nan")])
    with pytest.raises(RackError, match=r"racks\[0\].*at most 255"):
        english.many(["a" * 256])
    with pytest.raises(RackError, match=r"racks\[0\]"):
        english.many([iter("a3")])
    with pytest.raises(RackError, match=r"racks\[0\]"):
        english.many(pd.DataFrame({"rack": ["retains"]}))  # not the words of "rack"
    with pytest.raises(TypeError, match="collection of racks"):
        english.many("retains")
    with pytest.raises(DawgSolverError, match="min_length"):
        english.many([]).count_words(min_length=-1)
    assert english.many([]).best_words() == english.many([]).best_scores() == []


def test_results_are_shared_and_behave_as_lists(english):
    counts = english.many(["zebra", "vv", "ab"]).count_anagrams()
    assert (counts, counts[:2], repr(counts)) == ([2, 0, 2], [2, 0], "[2, 0, 2]")
    assert counts != [2, 0]
    assert pickle.loads(pickle.dumps(counts)) == [2, 0, 2]
    assert np.asarray(counts).dtype == np.int64
    assert np.shares_memory(np.asarray(counts), pd.Series(counts, copy=False).to_numpy())
    assert (counts == np.array([2, 0, 1])).tolist() == [True, True, False]
    assert repr(english.many(["vv"] * 2000).count_words()) == "[0, 0, 0, ..., 0, 0, 0]"


def test_threads_share_a_column_while_its_tables_are_built():
    lexicon = dawg_solver.load(index="now")
    racks = [lexicon.tiles.draw(seed=seed) for seed in range(500)]
    many = lexicon.many(racks)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: many.count_words(), range(8)))
    assert answers == [[len(lexicon.words(rack)) for rack in racks]] * 8


@pytest.mark.parametrize(("mode", "copies"), [("never", 2000), ("now", 20_000)])
def test_other_threads_run_meanwhile(mode, copies):
    many = dawg_solver.load(index=mode).many(["retainsab?"] * copies)
    interval, worker = sys.getswitchinterval(), threading.Thread(target=many.count_words)
    sys.setswitchinterval(1000)  # so that only the worker itself can give up the GIL
    try:
        worker.start()
        assert worker.is_alive()
    finally:
        sys.setswitchinterval(interval)
        worker.join()


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="needs a timer that signals")
def test_ctrl_c_ends_a_long_column(english):
    many = english.many(["?" * 15] * 200_000)  # minutes of work
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            many.count_words()
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_an_iterator_among_several_collections_serves_every_rack():
    many = Lexicon.from_words(["act", "at", "cat"]).many(["cat", "[ct]a[ct]"])
    assert many.count_words(in_=[iter(["cat", "at"]), {"cat"}]) == [1, 1]


def test_a_column_says_what_to_send_to_another_process():
    with pytest.raises(TypeError, match="send the racks"):
        pickle.dumps(Lexicon.from_words(["at"]).many(["at"]))
