"""A trie or a DAWG in DOT, the language of Graphviz."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from dawg_solver._core.graph.graph import Node
from dawg_solver.errors import LimitError

MAX_TRANSITIONS = 5000  # Graphviz takes minutes over more, and nobody could read the result

_State = TypeVar("_State")
_STYLE = [
    "rankdir=LR; nodesep=0.2; ranksep=0.3",
    'node [shape=circle, label="", width=0.22]',
    'edge [fontname="sans-serif", arrowsize=0.6]',
]


def dawg_to_dot(root: Node) -> str:
    return to_dot(
        "dawg",
        root,
        children=lambda node: node.children.items(),
        is_word=lambda node: node.is_word,
        identity=lambda node: node.state,
    )


def to_dot(
    name: str,
    root: _State,
    *,
    children: Callable[[_State], Iterable[tuple[str, _State]]],
    is_word: Callable[[_State], bool],
    identity: Callable[[_State], Hashable],
) -> str:
    """States are numbered breadth first from 0, and those that end a word are double circles."""
    states, numbers, arcs = [root], {identity(root): 0}, []
    for source, state in enumerate(states):
        for tile, child in children(state):
            target = numbers.setdefault(identity(child), len(states))
            if target == len(states):
                states.append(child)
            arcs.append(f'{source} -> {target} [label="{tile}"]')  # tiles hold no quotes
        if len(arcs) > MAX_TRANSITIONS:
            raise LimitError(
                f"the graph has more than {MAX_TRANSITIONS:,} transitions, the limit for a "
                "drawing; draw fewer words"
            )
    nodes = [f"{n} [shape=doublecircle]" if is_word(s) else f"{n}" for n, s in enumerate(states)]
    body = "".join(f"  {line};\n" for line in (*_STYLE, *nodes, *arcs))
    return f"digraph {name} {{\n{body}}}\n"
