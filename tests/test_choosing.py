"""Choosing, ordering and cutting lists of words, against a version that lists all and sorts."""

import inspect
import json
import pickle
import random
import tracemalloc
import weakref
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice, product
from math import comb

import pytest

import dawg_solver
from dawg_solver import (
    DawgSolverError,
    GridWord,
    Hooks,
    KeySet,
    Lexicon,
    RackError,
    ScoredWord,
    Suggestion,
    TileSet,
    Trie,
    WordError,
)

ORDERS = (None, "alpha", "length", "score", "probability", "weight")


class Case:
    """A random lexicon over a few tiles, with weights, and two others to compare it with."""

    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        most = rng.choice([3, 12, 999])
        rows = [(tile, rng.randint(0, most), rng.randint(0, 4)) for tile in ("E", "A", "CH", "B")]
        self.tiles = TileSet(rows, blanks=rng.randint(0, 3), vowels="AE")
        self.words = self._some_words(400)
        self.weights = {word: rng.choice([None, -1, 0, 2.5, 2**40]) for word in self.words}
        self.weights[self.words[0]] = 1
        mode = ("never", "now", "auto")[seed % 3]
        self.lexicon = Lexicon.from_words(self.words, self.tiles, weights=self.weights, index=mode)
        self.alike = Lexicon.from_words(self.words[::2], self.tiles)
        self.foreign = Lexicon.from_words(self.words[::3])

    def _some_words(self, count):
        sizes = self.rng.choices([1, 2, 3, 4, 5, 6, 10], k=count)
        words = {"".join(self.rng.choices(self.tiles.alphabet, k=size)) for size in sizes}
        return sorted(words, key=self.numbers)

    def numbers(self, word):
        return [self.tiles.alphabet.index(tile) for tile in self.tiles.split(word)]

    def rack(self):
        """Its text, and its real tiles, classes and blanks."""
        rng, alphabet = self.rng, self.tiles.alphabet
        real = rng.choices(alphabet, k=rng.randint(0, 4))
        classes = [rng.sample(alphabet, 2) for _ in range(rng.choice([0, 0, 1, 2, 3]))]
        blanks = rng.choice([0, 1, 2, 7])
        text = " ".join([*real, *[f"[{' '.join(tiles)}]" for tiles in classes], "?" * blanks])
        return text, real, classes, blanks

    def ways(self, word, real, classes):
        """The tiles left for blanks, for each choice of a tile from every class."""
        tiles = Counter(self.tiles.split(word))
        return [[*(tiles - Counter([*real, *picked])).elements()] for picked in product(*classes)]

    def score(self, word, real, classes):
        lacking = min((len(way), self.tiles.score(way)) for way in self.ways(word, real, classes))
        return self.tiles.score(word) - lacking[1]

    def choices(self, lengths=True):
        rng, alphabet = self.rng, self.tiles.alphabet
        some = [word.lower() for word in rng.sample(self.words, 150)]
        others = [self.alike, self.foreign, some, set(some), frozenset(some), dict.fromkeys(some)]
        every = {
            "sort": rng.choice(ORDERS),
            "limit": rng.choice([0, 1, 2, 7, 33, 50]),
            "skip": rng.choice([1, 5]),
            "alphagrams": True,
            "bag_blanks": rng.randint(0, 3),
            "min_weight": rng.choice([-5, 0, 3]),
            "max_weight": rng.choice([-5, 0, 2.5]),
            "in_": rng.choice([*others, rng.sample(others, 2)]),
            "not_in": rng.choice(others),
            "contains": rng.choices(alphabet, k=rng.randint(1, 2)),
            "without": rng.sample(alphabet, 1),
            "only": rng.sample(alphabet, 3),
        }
        if lengths:
            every |= rng.choice([{"length": 4}, {"min_length": 3, "max_length": 5}])
        odds = {"sort": 0.8, "limit": 0.6, "bag_blanks": 0.5, "alphagrams": 0.3}
        return {name: every[name] for name in every if rng.random() < odds.get(name, 0.12)}

    def passes(self, word, in_=None, not_in=(), contains=(), without=(), only=None, **more):
        weight = -99 if self.weights[word] is None else self.weights[word]
        tiles = self.tiles.split(word)
        wanted = [] if in_ is None else in_ if isinstance(in_, list) and len(in_) == 2 else [in_]
        return (
            more.get("min_weight", weight) <= weight <= more.get("max_weight", weight)
            and more.get("min_length", 1) <= len(tiles) <= more.get("max_length", 99)
            and more.get("length", len(tiles)) == len(tiles)
            and Counter(contains) <= Counter(tiles)
            and set(tiles) <= set(only or tiles) - set(without)
            and all(word.lower() in other for other in wanted)
            and word.lower() not in not_in
        )

    def choose(self, words, score, *, default="alpha", only_best=False, **choices):
        """The sets of anagrams that are chosen, or else each word in a list of its own."""
        words = [word for word in words if self.passes(word, **choices)]
        if only_best:
            best = max(map(score, words), default=0)
            words = [word for word in words if score(word) == best]
        order = choices.get("sort") or default
        merit = {
            word: self.merit(word, order, score, choices.get("bag_blanks", 2)) for word in words
        }
        words.sort(key=merit.get, reverse=True)
        sets = {}
        for word in words:
            key = sorted(self.numbers(word)) if choices.get("alphagrams") else self.numbers(word)
            sets.setdefault(tuple(key), []).append(word)
        ties = (lambda key: (sorted(key), key)) if order == "probability" else (lambda key: key)
        ranked = sorted(sets, key=lambda key: (-merit[sets[key][0]], ties(key)))
        return [sets[key] for key in ranked][choices.get("skip", 0) :][: choices.get("limit")]

    def merit(self, word, order, score, blanks):
        size = len(self.tiles.split(word))
        if order == "probability":
            draws = comb(len(self.tiles.bag), size) or 1
            return Fraction(self.tiles.combinations(word, blanks=blanks), draws)
        if order == "weight":
            return -99 if self.weights[word] is None else self.weights[word]
        return score(word) if order == "score" else size * (order == "length")

    def check(self, query, arguments, words, score, **rules):
        for _ in range(4):
            self.check_once(query, arguments, words, cache(score), **rules)

    def check_once(self, query, arguments, words, score, **rules):
        choices = self.choices(lengths=query.__name__ not in ("anagrams", "bingos"))
        own = {name: rules.pop(name) for name in ("rack", "through") if name in rules}
        expected = self.choose(words, score, **rules, **choices)
        found = query(*arguments, **own, **choices)
        flat = [word for alike in expected for word in alike]
        if rules:
            assert [(each.word, each.score) for each in found] == [(w, score(w)) for w in flat]
        else:
            assert found == flat
        assert self.lexicon.count_results(query, *arguments, **own, **choices) == len(expected)


@pytest.mark.parametrize("seed", range(30))
def test_prefixes_and_patterns(seed):
    case = Case(seed)
    for prefix in ("", "", "A", "CHE"):
        words = [word for word in case.words if word.startswith(prefix)]
        case.check(case.lexicon.with_prefix, [prefix], words, case.tiles.score)
        case.check(case.lexicon.search, [f"{prefix}*"], words, case.tiles.score)
    some = case.rng.choices(case.words, k=60)
    words = sorted(set(some), key=case.numbers)
    case.check(case.lexicon.choose, [[word.lower() for word in some]], words, case.tiles.score)


@pytest.mark.parametrize("seed", range(60))
def test_racks_with_classes(seed):
    case = Case(seed)
    lexicon, (rack, real, classes, blanks) = case.lexicon, case.rack()
    size = len(real) + len(classes) + blanks

    def made(real, classes, blanks, length=None):
        words = [w for w in case.words if length in (None, len(case.numbers(w)))]
        return [w for w in words if min(map(len, case.ways(w, real, classes))) <= blanks]

    def scorer(real, classes):
        return lambda word: case.score(word, real, classes)

    words, score = made(real, classes, blanks), scorer(real, classes)
    assert lexicon.words(rack) == lexicon.words(lexicon.join_rack(rack)) == words
    assert lexicon.words(lexicon.split_rack(rack)) == words
    case.check(lexicon.words, [rack], words, score)
    case.check(lexicon.scored, [rack], words, score, default="score")
    case.check(lexicon.best, [rack], words, score, default="score", only_best=True)
    case.check(lexicon.anagrams, [rack], made(real, classes, blanks, size), score)
    case.check(lexicon.bingos, [rack, size + 1], made(real, classes, blanks + 1, size + 1), score)

    wider = [*classes, ["A", "B"]]
    bingos = made(real, wider, blanks + 1, size + 2)
    assert lexicon.bingos(rack, size + 2, through="ab") == bingos
    case.check(lexicon.bingos, [rack, size + 2], bingos, scorer(real, wider), through="ab")

    through_a = [word for word in made([*real, "A"], classes, blanks) if word.endswith("A")]
    case.check(lexicon.search, ["*a"], through_a, scorer([*real, "A"], classes), rack=rack)
    scored = lexicon.score_words(through_a, rack, pattern="*a")
    assert [each.score for each in scored] == list(map(scorer([*real, "A"], classes), through_a))


@pytest.mark.parametrize("seed", range(30))
def test_suggestions_and_grids_take_the_same_filters(seed):
    case = Case(seed)
    lexicon = case.lexicon
    for suggest, text in [
        (lexicon.complete, ""),
        (lexicon.complete, "a"),
        (lexicon.similar, "bea"),
    ]:
        choices = case.choices()
        for name in ("sort", "bag_blanks", "alphagrams"):
            choices.pop(name, None)
        skip, limit = choices.get("skip", 0), choices.setdefault("limit", None)
        passing = [each for each in suggest(text, limit=None) if case.passes(each.word, **choices)]
        assert suggest(text, **choices) == passing[skip:][:limit]
    words = lexicon.grid_words("eab/b?e", min_length=1)
    choices = case.choices(lengths=False)
    expected = [word for alike in case.choose(words, case.tiles.score, **choices) for word in alike]
    assert lexicon.grid_words("eab/b?e", min_length=1, **choices) == expected
    assert [w.word for w in lexicon.grid_paths("eab/b?e", min_length=1, **choices)] == expected


@pytest.mark.parametrize("mode", ["never", "now"])
def test_long_lists_are_cut_and_sorted_as_short_ones(mode):
    """Enough words to fill every pile, to scan in several stretches, and to prune by score."""
    lexicon, rng = dawg_solver.load("common", index=mode), random.Random(1)
    for _ in range(25):
        rack = [*lexicon.tiles.draw(rng.randint(4, 9), seed=rng), *"?" * rng.randint(0, 3)]
        scored = sorted(lexicon.score_words(lexicon.words(rack), rack), key=lambda w: -w.score)
        limit = rng.choice([1, 10, 40, 300])
        assert lexicon.scored(rack) == scored
        assert lexicon.scored(rack, limit=limit) == scored[:limit]
        assert lexicon.best(rack) == [each for each in scored if each.score == scored[0].score]
    keys = {
        "weight": lambda w: lexicon.weight(w) or -9,
        "score": lexicon.tiles.score,
        "length": len,
    }
    for sort, key in keys.items():
        ordered = sorted(lexicon, key=key, reverse=True)
        for skip, limit in [(0, None), (0, 5), (100, 1000)]:
            assert lexicon.search(sort=sort, skip=skip, limit=limit) == ordered[skip:][:limit]
            assert (
                lexicon.with_prefix("", sort=sort, skip=skip, limit=limit) == ordered[skip:][:limit]
            )
    assert lexicon.search(sort="probability") == lexicon.tiles.sort_words(lexicon, by="probability")


def test_a_limit_on_sets_of_a_long_list(english):
    sets = english.by_alphagram(english.search(sort="score", alphagrams=True))
    first = [word for alike in islice(sets.values(), 2, 6) for word in alike]
    assert english.search(sort="score", alphagrams=True, skip=2, limit=4) == first


@pytest.mark.parametrize("seed", range(12))
def test_shapes(seed):
    case = Case(seed)

    def shape_of(tiles):
        return [tiles.index(tile) for tile in tiles]

    for shape in ("A", "xx", "ABBC", "12121", "ABCDE"):
        alike = [word for word in case.words if shape_of(case.numbers(word)) == shape_of(shape)]
        assert case.lexicon.search(shape=shape) == alike
        assert case.lexicon.search("b*", shape=shape) == [w for w in alike if w.startswith("B")]


def test_a_blank_in_a_shape_is_any_tile():
    lexicon = Lexicon.from_words(["noon", "neon", "nnnn", "moon"])
    assert lexicon.search(shape="a??A") == ["NEON", "NNNN", "NOON"]
    for shape in ("1221", "10 2 2 10", "10,21,21,10", "[ch]oo[CH]", "AB BA", " 1221 "):
        assert lexicon.search(shape=shape) == ["NOON"]


def test_a_subclass_that_overrides_a_query_can_count_it():
    class Longer(Lexicon):
        def scored(self, rack, **options):
            return super().scored(rack, min_length=3, **options)

    lexicon = Longer.from_words(["act", "at", "cat", "cats"])
    assert lexicon.count_results(lexicon.scored, "cats") == 3
    assert lexicon.count_results(query=lexicon.scored, rack="cats") == 3
    assert lexicon.count_results(lexicon.scored, "cats", alphagrams=True) == 2
    for other in (lexicon.phrases, lexicon.hooks, Longer.from_words(["at"]).scored):
        with pytest.raises(TypeError, match="a method of this lexicon that lists words"):
            lexicon.count_results(other, "cats")


def test_a_dict_or_an_arrow_column_is_a_collection_of_words():
    import pyarrow

    lexicon = Lexicon.from_words(["act", "at", "cat"])
    seen = Counter(["cat", "dog"])
    assert lexicon.words("cat", not_in=seen) == ["ACT", "AT"]
    seen["at"] = seen.pop("cat")
    assert lexicon.words("cat", not_in=seen) == ["ACT", "CAT"]
    assert lexicon.words("cat", in_=seen.keys()) == ["AT"]
    assert lexicon.words("cat", in_=pyarrow.array(["act"])) == ["ACT"]


def test_a_collection_is_read_again_once_it_has_changed(english):
    for played in ({"braze"}, ["braze"]):
        assert english.anagrams("zebra", not_in=played) == ["ZEBRA"]
        played.clear()
        assert english.anagrams("zebra", not_in=played) == ["BRAZE", "ZEBRA"]
        assert english.anagrams("zebra", in_=played) == []
        (played.add if isinstance(played, set) else played.append)("Zebra")
        assert english.anagrams("zebra", not_in=played) == ["BRAZE"]
    assert english.anagrams("zebra", in_=(word for word in ["zebra", "no such"])) == ["ZEBRA"]
    assert english.anagrams("zebra", in_=Trie(["zebra"])) == ["ZEBRA"]


def test_a_comparison_keeps_no_lexicon_alive(english):
    other = Lexicon.from_words(["zebra"])
    assert english.anagrams("zebra", in_=other) == ["ZEBRA"]
    gone = weakref.ref(other)
    del other
    assert gone() is None


def test_records_unpack_and_make_a_table(english):
    pandas = pytest.importorskip("pandas")
    (word, score, blanks), *_ = english.best("qi?", skip=1)
    assert (word, score, blanks) == ("QIN", 11, ("N",))
    for records, columns in [
        (english.scored("qi?"), ["word", "score", "blanks"]),
        (english.complete("zeb"), ["word", "spelling", "weight", "distance"]),
        (english.grid_paths("qu/it"), ["word", "points", "path"]),
    ]:
        table = pandas.DataFrame(records)
        assert (list(table), list(table["word"])) == (columns, [each.word for each in records])


def test_help_shows_every_keyword_and_errors_name_the_lexicon(english):
    for query in (english.words, english.anagrams, english.search, english.grid_paths):
        keywords = inspect.signature(query).parameters
        assert {"contains", "max_weight", "not_in", "sort", "limit", "spelled"} <= {*keywords}
    assert english.words(rack="qi", **{"".join(["lim", "it"]): 1}) == ["QI"]
    for call, cause in [
        (lambda: english.words(), "Lexicon.words.. is missing its argument 'rack'"),
        (lambda: english.words("qi", 2), "at most 1 by position"),
        (lambda: english.words("qi", rack="qi"), "multiple values for argument 'rack'"),
        (lambda: english.anagrams("qi", length=2), "unexpected keyword argument 'length'"),
    ]:
        with pytest.raises(TypeError, match=cause):
            call()


@pytest.mark.parametrize("kind", [Lexicon, KeySet])
def test_compiled_methods_belong_to_the_public_class(kind):
    for method in (kind.with_prefix, kind.index):
        assert method.__objclass__ is kind
        assert pickle.loads(pickle.dumps(method)) is method
        with pytest.raises(TypeError, match=f"for '{kind.__name__}' objects"):
            method(3, "a")


@pytest.mark.parametrize("seed", range(20))
def test_lines_of_scores_are_the_scored_words_written_out(seed):
    case = Case(seed)
    rng, lexicon = case.rng, case.lexicon
    for label in ("", "Ñ\t"):
        rack = rng.choices([*case.tiles.alphabet, "?"], k=rng.randint(0, 12))
        least = rng.choice([None, 3])
        lines = [f"{label}{w.word}\t{w.score}\n" for w in lexicon.scored(rack, min_length=least)]
        assert lexicon.score_lines(rack, label, min_length=least) == "".join(lines)


def test_chances_too_close_for_floating_point():
    tiles = TileSet([("A", 999, 1), ("B", 999, 1), ("C", 998, 1)])
    words = ["A" * a + "B" * b + "C" * (40 - a - b) for a in range(10, 16) for b in range(10, 16)]
    likeliest = sorted(words, key=lambda word: (-tiles.combinations(word), word))
    assert Lexicon.from_words(words, tiles).search(sort="probability") == likeliest


def test_words_of_two_lengths_that_are_equally_likely_go_by_alphagram():
    tiles = TileSet([("A", 3, 1), ("B", 4, 1), ("C", 4, 1), ("D", 4, 1)])
    assert Fraction(tiles.combinations("a"), 15) != Fraction(tiles.combinations("b"), 15)
    lexicon = Lexicon.from_words(map("".join, product("ABCD", repeat=2)), tiles) | ["A", "AAA"]
    chance = {w: Fraction(tiles.combinations(w), comb(15, len(w))) for w in lexicon}
    expected = sorted(lexicon, key=lambda word: (-chance[word], sorted(word)))
    assert lexicon.search(sort="probability") == expected


@pytest.mark.parametrize("sort", ORDERS)
def test_a_limit_makes_no_list_of_everything(english, sort):
    english.with_prefix("zeb", sort=sort, limit=1)
    tracemalloc.start()
    words = english.with_prefix("", sort=sort, limit=2, skip=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(words) == 2
    assert peak < len(english) * 2  # a list alone takes 8 bytes a word


def test_lengths(english):
    assert english.words("zebra", length=5) == ["BRAZE", "ZEBRA"]
    assert english.with_prefix("zebu", length=5) == ["ZEBUB", "ZEBUS"]
    assert english.with_prefix("zebu", min_length=6) == english.search("zebu*", length=6)
    assert english.best("zebra", length=2) == english.scored("zebra", max_length=2, limit=1)
    assert english.with_prefix("zzzzz", sort="score") == english.words("qi", length=999) == []


def test_spellings_are_given_for_the_words():
    lexicon = Lexicon.from_words(["don't", "Paris", "pairs", "PAIRS"], keep_spelling=True)
    assert lexicon.anagrams("sirap", spelled=True, skip=1) == ["Paris"]
    assert lexicon.scored("don?", spelled=True) == [ScoredWord("don't", 4, ["T"])]
    assert lexicon.bingos_by_tile("don", 4, spelled=True) == {"T": ["don't"]}
    assert Lexicon.from_words(["qi"]).search("*", spelled=True) == ["QI"]


def test_a_stem_by_the_tile_added():
    lexicon = Lexicon.from_words(["tea", "eat", "bat", "tab", "teas", "tat", "at"])
    assert [*lexicon.bingos_by_tile("at", 3).items()] == [
        ("B", ["BAT", "TAB"]),
        ("E", ["EAT", "TEA"]),
        ("T", ["TAT"]),
    ]
    assert lexicon.bingos_by_tile("at", 4) == {"ES": ["TEAS"]}
    assert lexicon.bingos_by_tile("at", 3, through="et", limit=1) == {"E": ["EAT", "TEA"]}
    assert lexicon.count_results(lexicon.bingos_by_tile, "a?", 3) == 3
    with pytest.raises(RackError, match="adds no tile"):
        lexicon.bingos_by_tile("tea", 3)


def test_a_full_rack_as_a_stem_gets_one_tile_more(english):
    assert english.bingos_by_tile("quizzer")["S"] == ["QUIZZERS"]


def test_where_blanks_stand(english):
    assert english.blank_places(["AREA", "ERA"], "are?") == [(3,), ()]
    assert english.blank_places(["AREA"], "re?", pattern="???a") == [(0,)]
    assert english.score_words(["QUIZ"], "ui?", through="qz") == [ScoredWord("QUIZ", 12, ["Z"])]
    assert english.score_words(["QI"]) == [ScoredWord("QI", 11)]


def test_a_bracket_that_names_one_tile_is_no_class():
    lexicon = Lexicon.from_words(["cha", "ca", "ha"], "spanish")
    assert lexicon.anagrams("[ch]a") == ["CHA"]
    assert lexicon.anagrams("[c h]a") == ["CA", "HA"]
    assert lexicon.anagrams("[^c]a") == ["CHA", "HA"]
    assert lexicon.join_rack("c h[@l-p]._") == "C H[@L-P]??"


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"sort": "luck"}, DawgSolverError, "'weight', not 'luck'"),
        ({"sort": 1}, TypeError, "sort must be text"),
        ({"limit": "3"}, TypeError, "limit must be a whole number"),
        ({"skip": -1}, DawgSolverError, "skip must not be negative"),
        ({"length": 3, "min_length": 2}, DawgSolverError, "either"),
        ({"min_weight": "5"}, TypeError, "min_weight must be a number"),
        ({"min_weight": float("nan")}, DawgSolverError, "NaN"),
        ({"min_weight": 1}, DawgSolverError, "no weights"),
        ({"not_in": "moby"}, TypeError, "takes a Lexicon"),
        ({"not_in": ["qi", 3]}, TypeError, "words of not_in must be text"),
        ({"max_weight": 1}, DawgSolverError, "no weights"),
        ({"contains": "q?"}, RackError, "contains takes real tiles"),
        ({"top": 3}, TypeError, r"\(\) got an unexpected keyword argument 'top'"),
    ],
)
def test_bad_options(options, error, cause):
    lexicon = Lexicon.from_words(["qi"])
    for query in (lexicon.words, lexicon.best, lexicon.with_prefix, lexicon.search):
        with pytest.raises(error, match=cause):
            query("qi", **options)


def test_bad_racks_and_queries(english):
    with pytest.raises(RackError, match="at most 62 classes"):
        english.words("[ab]" * 63)
    with pytest.raises(RackError, match="at most 255"):
        english.words("a" * 255 + "[ab]")
    with pytest.raises(TypeError, match="method of this lexicon"):
        english.count_results(english.hooks, "qi")
    with pytest.raises(WordError, match="not in the lexicon"):
        english.choose(["qi", "qo"])
    with pytest.raises(TypeError, match="collection of words"):
        english.choose("qi")
    for call in (english.anagrams, english.bingos, lambda: english.anagrams("a", "b")):
        with pytest.raises(TypeError):
            call()


def test_index_takes_bounds_as_a_list_does():
    lexicon = Lexicon.from_words(["a", "b", "c", "d"])
    for word, start, stop in product("AC", range(-5, 6), range(-5, 6)):
        if word in "ABCD"[start:stop]:
            assert lexicon.index(word, start, stop) == list(lexicon).index(word, start, stop)
        else:
            with pytest.raises(WordError):
                lexicon.index(word, start, stop)


@pytest.mark.parametrize(
    ("record", "fields"),
    [
        (ScoredWord("QI", 1, "Q"), {"word": "QI", "score": 1, "blanks": ["Q"]}),
        (Hooks(("S",), ()), {"front": ["S"], "back": []}),
    ],
)
def test_records_become_dicts_and_pickle_under_their_public_names(record, fields):
    assert record.to_dict() == json.loads(json.dumps(record._asdict())) == fields
    stored = pickle.dumps(record, 0)
    assert f"dawg_solver\n{type(record).__name__}\n".encode() in stored
    assert pickle.loads(stored) == record


@pytest.mark.parametrize("record", [Suggestion("QI", "qi", 1.5, 1), GridWord("QI", 0, ((0, 0),))])
def test_ranked_records_pickle_under_their_public_names(record):
    stored = pickle.dumps(record, 2)
    assert f"dawg_solver\n{type(record).__name__}\n".encode() in stored
    assert pickle.loads(stored) == record


def test_index_takes_bounds_of_any_size(english):
    assert english.index("aah", -(10**30), 10**30) == 1


def test_kept_spellings_do_not_make_punctuation_of_a_racks_signs():
    lexicon = Lexicon.from_words(
        ["cha", "ca", "ha", "da", "ya", "aa"], "spanish", keep_spelling=True
    )
    assert lexicon.anagrams("[c h]a") == lexicon.anagrams("[c,h]a") == ["CA", "HA"]
    assert lexicon.anagrams("[c-h]a") == ["CA", "CHA", "DA", "HA"]
    assert lexicon.anagrams("[@y]a") == ["AA", "YA"]
    assert lexicon.anagrams("c'a") == ["CA"]
    for rack in ("ca*", "c@", "a#", "[c?]a", "ca]"):
        with pytest.raises(RackError):
            lexicon.anagrams(rack)


@pytest.mark.parametrize("limit", [0, 1, 3, 40, None])
def test_suggestions_among_the_words_of_another_lexicon(english, limit):
    other = Lexicon.from_words(english.with_prefix("ca")[::40])
    for suggest, text in [(english.complete, "ca"), (english.similar, "cart")]:
        every = suggest(text, limit=None)
        assert (
            suggest(text, limit=limit, in_=other) == [s for s in every if s.word in other][:limit]
        )
        outside = [s for s in every if s.word not in other]
        assert suggest(text, limit=limit, not_in=[other]) == outside[:limit]


def test_phrases_take_the_filters_of_words():
    weights = {"it's": 5, "sit": 1, "a": 9, "Tisa": 3}
    lexicon = Lexicon.from_words(weights, weights=weights, keep_spelling=True)
    assert list(lexicon.phrases("tisa", min_weight=4, spelled=True)) == [("it's", "a")]
    assert list(lexicon.phrases("tisa", not_in=Lexicon.from_words(["a"]))) == [("TISA",)]
    assert next(lexicon.phrases("tisabo", include="bo", spelled=True)) == ("Tisa", "BO")


@pytest.mark.parametrize("clues", [["ab"], ["crane:byybg"], 5, [("crane",)], {"crane": 1}])
def test_clues_of_the_wrong_form(english, clues):
    with pytest.raises(TypeError, match="clues map each guess"):
        english.search(clues=clues)
