import copy
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dawg_solver import Lexicon, LimitError, RackError, Trie, WordError


@given(st.lists(st.tuples(st.booleans(), st.text("abé", min_size=1, max_size=3))))
def test_behaves_as_a_set(edits):
    trie, model = Trie(), set()
    for adding, word in edits:
        (trie.add if adding else trie.discard)(word)
        (model.add if adding else model.discard)(word.upper())
        assert (word in trie) == adding
    assert (len(trie), list(trie)) == (len(model), sorted(model))
    assert trie.words("???") == sorted(model)
    for prefix in ("", "A", "AÉ"):
        starting = sorted(word for word in model if word.startswith(prefix))
        assert trie.has_prefix(prefix) == bool(starting)
        assert trie.with_prefix(prefix) == starting
        assert trie.with_prefix(prefix, limit=1) == starting[:1]
    assert trie.compile().to_bytes() == Lexicon.from_words(model).to_bytes()


def test_tiles_of_several_characters():
    trie = Trie(["chal", "cal", "col"], tiles="spanish")
    assert list(trie) == ["CAL", "COL", "CHAL"]
    assert (trie.words("C H A L"), trie.words("chal")) == (["CAL"], ["CHAL"])
    assert list(pickle.loads(pickle.dumps(trie))) == list(trie)


def test_bad_input():
    trie = Trie(["café"])
    assert trie.words("éfac") == ["CAFÉ"]
    assert "x-ray" not in trie
    assert not trie.has_prefix("1")
    for word in ("", "x-ray", "a?", "a" * 64, "é" * 64):
        with pytest.raises(WordError):
            trie.add(word)
    with pytest.raises(RackError):
        trie.words("a1")
    with pytest.raises(WordError, match="english tiles lack"):
        Trie(["café"], tiles="english")
    assert list(trie) == ["CAFÉ"]


def test_a_copy_is_equal_until_one_changes():
    trie = Trie(["zen", "café"])
    twin = copy.copy(trie)
    assert twin == trie
    twin.add("zed")
    twin.discard("café")
    assert twin != trie
    assert (list(trie), trie.words("caf?")) == (["CAFÉ", "ZEN"], ["CAFÉ"])
    assert list(twin) == ["ZED", "ZEN"]


def test_no_word_has_an_overlong_prefix():
    trie = Trie(["a" * 63])
    assert trie.with_prefix("a" * 64) == trie.compile().with_prefix("a" * 64) == []


@pytest.mark.parametrize("tiles", [None, "spanish"])
def test_compiles_to_the_bytes_of_its_words_in_any_order(tiles):
    rng = random.Random(1)
    words = ["".join(rng.choices("achlñr", k=rng.randint(1, 9))) for _ in range(3000)]
    trie, lexicon = Trie([*words, "a" * 63], tiles), Lexicon.from_words([*words, "a" * 63], tiles)
    assert trie.compile().to_bytes() == lexicon.to_bytes()
    assert list(trie) == list(lexicon)
    assert trie.words("chalñ?") == lexicon.words("chalñ?")


def test_a_limit_bounds_the_nodes_visited(monkeypatch):
    trie, visited = Trie(a + b + c for a in "abc" for b in "abc" for c in "abc"), []
    children = trie._children
    monkeypatch.setattr(trie, "_children", lambda node: visited.append(node) or children(node))
    assert trie.with_prefix("", limit=1) == ["AAA"]
    assert len(visited) == 3


def test_too_many_letters_to_compile():
    with pytest.raises(LimitError, match="300 distinct letters"):
        Trie(chr(0x4E00 + n) for n in range(300)).compile()
