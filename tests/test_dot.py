import re
import shutil
import subprocess

import pytest

from dawg_solver import LimitError, Trie

WORDS = ["TAP", "TAPS", "TOP", "TOPS", "ÉTÉ"]


def read_dot(text):
    """The words on the paths from state 0, and the number of states."""
    arcs = re.findall(r'(\d+) -> (\d+) \[label="(.+)"\]', text)
    final = re.findall(r"(\d+) \[shape=doublecircle\]", text)

    def below(state):
        longer = [t + rest for source, to, t in arcs if source == state for rest in below(to)]
        return [""] * (state in final) + longer

    return below("0"), len({"0", *(target for _, target, _ in arcs)})


def test_the_graphs_spell_the_words():
    assert read_dot(Trie(WORDS).to_dot()) == (WORDS, 11)
    assert read_dot(Trie(WORDS).compile().to_dot()) == (WORDS, 7)
    assert read_dot(Trie().to_dot()) == read_dot(Trie().compile().to_dot()) == ([], 1)


def test_a_large_graph_is_refused(english):
    for graph in (english, Trie(english[:5000])):
        with pytest.raises(LimitError, match="5,000 transitions"):
            graph.to_dot()


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_it():
    text = Trie(["col·legi", "anys"], "catalan").compile().to_dot()
    drawn = subprocess.run(["dot", "-Tsvg"], input=text, capture_output=True, encoding="utf-8")
    assert (drawn.returncode, drawn.stderr) == (0, "")
    assert ">L·L<" in drawn.stdout
