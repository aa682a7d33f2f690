import itertools
import random

import naive
import pytest

from dawg_solver import Lexicon, Trie


@pytest.mark.parametrize("seed", range(60))
def test_graph_is_minimal_and_the_same_by_every_route(seed):
    rng = random.Random(seed)
    tiles, _, words = naive.random_case(rng)
    texts = naive.texts(words)
    lexicon = Lexicon.from_words(texts, tiles)
    assert list(lexicon) == texts
    assert (lexicon.graph.states, lexicon.graph.transitions) == naive.minimal_size(words)
    muddled = [rng.choice([str.lower, str])(text) for text in rng.sample(texts * 2, 2 * len(texts))]
    assert Lexicon.from_words(iter(muddled), tiles).to_bytes() == lexicon.to_bytes()
    assert Trie(muddled, tiles).compile().to_bytes() == lexicon.to_bytes()


def test_bundled_english_has_its_known_size(english):
    assert (len(english), english.graph.states, english.graph.transitions) == (
        274_928,
        80_055,
        189_577,
    )


def test_longest_words_and_widest_states():
    letters = [*naive.WIDE, *map(chr, range(0x5000, 0x5000 + 55))]
    words = [letter * 63 for letter in letters] + [a + b for a in letters[-3:] for b in letters]
    lexicon = Lexicon.from_words(reversed(words))
    assert len(lexicon.tiles.alphabet) == 255
    assert list(lexicon) == lexicon.words("?" * 255) == sorted(words)
    assert lexicon.anagrams(letters[-1] * 62 + "?") == [letters[-1] * 63]


def test_endless_repeats_are_squeezed_out():
    repeats = itertools.islice(itertools.cycle(["B", "A", "AB"]), 16_100_000)
    assert list(Lexicon.from_words(itertools.chain(repeats, ["C"]))) == ["A", "AB", "B", "C"]
