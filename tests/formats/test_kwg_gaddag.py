import itertools
import random
import struct

import naive
import pytest

import dawg_solver
from dawg_solver import Lexicon, LexiconFileError, SkippedWordsWarning
from dawg_solver._core.graph.kwg import read_nodes, write_nodes
from dawg_solver.formats import kwg

WORD, LAST = 1 << 23, 1 << 22


def nodes_of(lexicon):
    data = kwg.pack(lexicon.contents)
    return struct.unpack(f"<{len(data) // 4}I", data)


def paths(nodes, place, prefix=()):
    """The strings of tile numbers below a list of siblings, in the order stored."""
    while place:
        path = (*prefix, nodes[place] >> 24)
        assert nodes[place] & (WORD | LAST - 1), "a dead end"
        yield from [path] * bool(nodes[place] & WORD)
        yield from paths(nodes, nodes[place] & LAST - 1, path)
        place = 0 if nodes[place] & LAST else place + 1


def naive_gaddag(words):
    turned = [(*w[:cut][::-1], 0, *w[cut:]) for w in words for cut in range(1, len(w))]
    return sorted(turned + [word[::-1] for word in words])


def fewest_nodes(*graphs):
    """Two roots, and once each list of siblings that is not the tail of another."""
    lists = set()

    def siblings(strings):
        groups = itertools.groupby(filter(None, strings), key=lambda string: string[0])
        rests = [(tile, [string[1:] for string in alike]) for tile, alike in groups]
        lists.add(found := tuple((tile, () in rest, siblings(rest)) for tile, rest in rests))
        return found

    for strings in graphs:
        siblings(strings)
    tails = {arcs[start:] for arcs in lists for start in range(1, len(arcs))}
    return 2 + sum(map(len, lists - tails))


@pytest.mark.parametrize("seed", range(40))
def test_against_a_naive_gaddag(seed):
    tiles, _, words = naive.random_case(random.Random(seed))
    lexicon = Lexicon.from_words(naive.texts(words[:150]), tiles)
    numbered = sorted(tuple(tiles.codec.word_numbers(word)) for word in lexicon)
    nodes, gaddag = nodes_of(lexicon), naive_gaddag(numbered)
    assert list(paths(nodes, nodes[0] ^ LAST)) == numbered
    assert list(paths(nodes, nodes[1] ^ LAST)) == gaddag
    assert len(nodes) == fewest_nodes(numbered, gaddag)


def test_the_shortest_and_longest():
    assert nodes_of(Lexicon.from_words([])) == (LAST, LAST)
    assert nodes_of(Lexicon.from_words(["a"])) == (LAST | 2, LAST | 2, 1 << 24 | WORD | LAST)
    nodes = nodes_of(Lexicon.from_words(["ab" * 31 + "c"]))
    assert list(paths(nodes, nodes[1] ^ LAST)) == naive_gaddag([(1, 2) * 31 + (3,)])


def test_the_largest_bundled_lexicon_fits(english):
    nodes = nodes_of(english)
    assert nodes[1] != LAST
    assert len(nodes) < 1_500_000


def test_every_limit_gives_both_parts_or_the_dawg_or_a_refusal():
    graph = Lexicon.from_words(["care", "cares", "bare", "bar", "scar", "zebra"]).contents.graph
    outcomes = []
    for limit in range(2, 80):
        try:
            data, has_gaddag = write_nodes(graph, limit)
        except LexiconFileError:
            continue
        assert read_nodes(data, 26).packed == graph.packed
        assert has_gaddag == (data[4:8] != struct.pack("<I", LAST))
        if has_gaddag not in outcomes:
            assert len(data) == 4 * limit  # as soon as it fits
            outcomes.append(has_gaddag)
    assert outcomes == [False, True]


def test_a_gaddag_that_does_not_fit_is_left_out_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(kwg, "write_nodes", lambda graph: write_nodes(graph, 10))
    with pytest.warns(SkippedWordsWarning, match="DAWG alone") as caught:
        Lexicon.from_words(["zebra"]).save(tmp_path / "x.kwg")
    assert caught[0].filename == __file__
    assert list(dawg_solver.load(tmp_path / "x.kwg")) == ["ZEBRA"]
