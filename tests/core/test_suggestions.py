import json
import pickle
import random

import naive
import pytest
from naive_ranking import edit_distance, heaviest_first, prefix_distance

from dawg_solver import DawgSolverError, Lexicon, LimitError
from dawg_solver._core.search.suggestions import Suggestion


def weighted_case(rng, longest):
    tiles, letters, words = naive.random_case(rng, longest)
    share, spread = rng.choice([0, 0.3, 1]), rng.choice([2, 50, 2**50])
    weights = {word: rng.randint(-spread, spread) for word in words if rng.random() < share}
    return tiles, letters, words, weights


def compiled(tiles, words, weights, index="auto"):
    by_text = {"".join(word): weight for word, weight in weights.items()}
    return Lexicon.from_words(naive.texts(words), tiles, weights=by_text, index=index)


def mistyped(rng, word, letters):
    word = list(word)
    for _ in range(rng.randint(0, 4)):
        at = rng.randint(0, len(word))
        before, letter = word[at : at + 2], rng.choice(letters)
        after = [before[::-1], before[1:], [letter, *before], [letter, *before[1:]]]
        word[at : at + 2] = rng.choice(after)
    return "".join(word)


def weighing_at_least(least, suggestions):
    return [each for each in suggestions if each.weight is not None and each.weight >= least]


def tiles_of(text, tiles):
    """A 7, which no tile set has, stands as a tile of its own."""
    return [tile for piece in text.split("7") for tile in (*tiles.split(piece), "7")][:-1]


@pytest.mark.parametrize("seed", range(30))
def test_completion_agrees_with_sorting(seed):
    rng = random.Random(seed)
    tiles, letters, words, weights = weighted_case(rng, 7)
    lexicon = compiled(tiles, words, weights)
    for _ in range(12):
        prefix = tiles.split("".join(rng.choices(letters, k=rng.randint(0, 3))))
        limit = rng.choice([0, 1, 3, 10, 200, None])
        below = heaviest_first([w for w in words if w[: len(prefix)] == prefix], weights)
        found = lexicon.complete("".join(prefix), limit=limit)
        assert found == [Suggestion("".join(w), None, weights.get(w)) for w in below[:limit]]
        if weights:
            least = rng.choice(list(weights.values()))
            heavy = lexicon.complete("".join(prefix), limit=limit, min_weight=least)
            assert heavy == weighing_at_least(least, found)


@pytest.mark.parametrize("seed", range(40))
def test_completion_with_typos_agrees_with_the_table_of_distances(seed):
    rng = random.Random(seed)
    tiles, letters, words, weights = weighted_case(rng, rng.choice([4, 6, 9]))
    words = words[:: 1 + len(words) // 120]
    lexicon = compiled(tiles, words, weights, rng.choice(["never", "now"]))
    for _ in range(5):
        text = mistyped(rng, rng.choice(words or [()])[: rng.randint(1, 7)], [*letters, "7"])
        distances = {word: prefix_distance(tiles_of(text, tiles), word) for word in words}
        ranked = sorted(heaviest_first(distances, weights), key=distances.get)
        expected = [Suggestion("".join(w), None, weights.get(w), distances[w]) for w in ranked]
        for distance in range(4):
            near = [found for found in expected if found.distance <= distance]
            for limit in (None, 0, 1, 5):
                assert lexicon.complete(text, distance=distance, limit=limit) == near[:limit]
        banned = [each.word for each in near[::3]]
        kept = [e for e in near if e.word not in banned and len(tiles.split(e.word)) >= 3]
        assert lexicon.complete(text, distance=3, not_in=banned, min_length=3, skip=2) == kept[2:12]
        if "weights" in lexicon.columns:
            least = rng.choice(list(weights.values()))
            heavy = lexicon.complete(text, distance=3, min_weight=least)
            assert heavy == weighing_at_least(least, near)[:10]


def test_the_command_forgives_a_typo(cli):
    assert cli("complete", "resturan").status == 1
    assert cli("complete", "resturan", "--distance", "1").out.startswith("RESTAURANT\t")


@pytest.mark.parametrize("seed", range(40))
def test_near_misses_agree_with_the_table_of_distances(seed):
    rng = random.Random(seed)
    tiles, letters, words, weights = weighted_case(rng, rng.choice([4, 6, 9]))
    words = words[:: 1 + len(words) // 200]
    lexicons = [compiled(tiles, words, weights, index) for index in ("never", "now")]
    for _ in range(6):
        text = mistyped(rng, rng.choice(words or [()]), [*letters, "7"])
        typed = tiles_of(text, tiles)
        distances = {w: edit_distance(typed, w) for w in words if abs(len(w) - len(typed)) < 4}
        ranked = sorted(heaviest_first(distances, weights), key=distances.get)
        expected = [Suggestion("".join(w), None, weights.get(w), distances[w]) for w in ranked]
        for distance in range(4):
            near = [found for found in expected if found.distance <= distance]
            for lexicon in lexicons:
                for limit in (None, 0, 1, 5):
                    assert lexicon.similar(text, distance=distance, limit=limit) == near[:limit]
        if "weights" in lexicon.columns:
            least = rng.choice(list(weights.values()))
            heavy = lexicon.similar(text, distance=3, limit=4, min_weight=least)
            assert heavy == weighing_at_least(least, near)[:4]


@pytest.mark.parametrize("index", ["never", "now"])
def test_the_longest_words_are_found_from_longer_texts(index):
    rng = random.Random(1)
    word = "".join(rng.choices("ABC", k=63))
    lexicon = Lexicon.from_words([word, word[:-1], word[2:]], index=index)
    texts = [word + "A" * extra for extra in range(5)] + ["777" + word, "7777" + word]
    for text in texts + [mistyped(rng, word, "ABC") for _ in range(15)]:
        distances = {each: edit_distance(text, each) for each in lexicon}
        found = {near.word: near.distance for near in lexicon.similar(text, distance=3)}
        assert found == {each: far for each, far in distances.items() if far <= 3}
        distances = {each: prefix_distance(text, each) for each in lexicon} if text in texts else {}
        found = {near.word: near.distance for near in lexicon.complete(text, distance=3)}
        assert not distances or found == {w: far for w, far in distances.items() if far <= 3}


def test_the_reversed_words_are_built_only_once_they_have_paid():
    rng = random.Random(2)
    words = ["".join(rng.choices("ABCDEFGH", k=7)) for _ in range(3000)]
    lexicon = Lexicon.from_words(words)
    first = lexicon.similar(words[0])
    assert lexicon.aids.memory == 0
    for word in words[:1000]:
        lexicon.similar(word)
    assert lexicon.aids.memory > 0
    assert lexicon.similar(words[0]) == first


def test_any_text_may_be_typed():
    lexicon = Lexicon.from_words(["at", "cafe"])
    for text in ("c4t", "\0\0\0\0\0\0\0\0", "a" * 10**6, "e" + "\u0301" * 10**6, "\ud800" * 9):
        assert lexicon.complete(text) == lexicon.similar(text, distance=1) == []
        assert lexicon.complete(text + "77", distance=1) == []
    assert [near.word for near in lexicon.similar("")] == ["AT"]
    assert lexicon.similar("cafe\u0301") == [Suggestion("CAFE", distance=1)]


def test_bad_options():
    lexicon = Lexicon.from_words(["at"])
    for ask in (lexicon.similar, lexicon.complete):
        with pytest.raises(LimitError, match="at most 3, not 4"):
            ask("at", distance=4)
        with pytest.raises(DawgSolverError, match="must not be negative"):
            ask("at", limit=-1)
        with pytest.raises(TypeError):
            ask("at", limit=1.0)
        with pytest.raises(TypeError):
            ask(b"at")
        with pytest.raises(DawgSolverError, match="has no weights"):
            ask("at", min_weight=1)
        assert len(ask("at", limit=10**30)) == 1


def test_a_suggestion_gives_its_note():
    found = Lexicon.from_words(["cab", "cat"], notes={"cat": "purrs"}).complete("ca")
    for each in (found, pickle.loads(pickle.dumps(found))):
        assert [(len(one), one.note) for one in each] == [(4, None), (4, "purrs")]


def test_a_suggestion_is_a_record():
    lexicon = Lexicon.from_words(["don't"], weights={"don't": 2}, keep_spelling=True)
    (found,) = lexicon.similar("dnot")
    fields = {"word": "DONT", "spelling": "don't", "weight": 2.0, "distance": 1}
    assert json.loads(json.dumps(found.to_dict())) == fields
    assert {pickle.loads(pickle.dumps(found))} == {Suggestion(**fields)}
    with pytest.raises(AttributeError):
        found.weight = 3
    with pytest.raises(AttributeError):
        found.__init__("other")
