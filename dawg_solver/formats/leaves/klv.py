"""KLV2, the leave tables of Woogles, Macondo and MAGPIE. It does not name its tile set.

All is little-endian: a count and that many KWG nodes, which spell the leaves, then a count and
that many floats, in the leaves' order.
"""

from __future__ import annotations

import sys
from array import array
from itertools import accumulate
from typing import TypeVar

from dawg_solver._core.board.leave_values import (
    LARGEST_VALUE,
    LONGEST_LEAVE,
    UNITS_IN_A_POINT,
    thousandths,
)
from dawg_solver.errors import LeavesError
from dawg_solver.formats.leaves.listed import MAX_LEAVES, Arc, Automaton, ListedLeaves

_ENDS = 1 << 23
_LAST = 1 << 22
_CHILD = _LAST - 1
_MAX_NODES = _CHILD + 1
MAX_SIZE = 4 * (2 + _MAX_NODES + MAX_LEAVES)

_Number = TypeVar("_Number", int, float)


def unpack(data: bytes) -> ListedLeaves:
    node_count = int.from_bytes(data[:4], "little")
    nodes_end = 4 + 4 * node_count
    value_count = int.from_bytes(data[nodes_end : nodes_end + 4], "little")
    if not node_count or len(data) != nodes_end + 4 + 4 * value_count:
        raise LeavesError("its length does not match its counts; it is cut short, or is not KLV2")
    if node_count > _MAX_NODES or value_count > MAX_LEAVES:
        raise LeavesError(f"it is over the limit of {_MAX_NODES:,} nodes or {MAX_LEAVES:,} leaves")
    leaves = _read_nodes(_little_endian(array("I", data[4:nodes_end])))
    if leaves.size != value_count:
        raise LeavesError(f"it has {leaves.size:,} leaves but {value_count:,} values")
    values = thousandths(_little_endian(array("f", data[nodes_end + 4 :])).tobytes())
    if values is None:
        raise LeavesError(f"a value is not a number from -{LARGEST_VALUE:,} to {LARGEST_VALUE:,}")
    return ListedLeaves(leaves, array("i", values))


def _read_nodes(nodes: array[int]) -> Automaton:
    leaves = Automaton()
    states = {0: 0}  # by the node that starts a list of siblings
    budget = 2 * _MAX_NODES  # lists may share tails, so that a node is read more than once

    def read_state(start: int, depth: int) -> int:
        nonlocal budget
        if depth + (leaves.heights[states[start]] if start in states else 1) > LONGEST_LEAVE:
            raise LeavesError(f"its graph loops, or a leave has over {LONGEST_LEAVE} tiles")
        if start not in states:
            arcs: list[Arc] = []
            for place in range(start, len(nodes)):
                arcs.append(read_arc(nodes[place], arcs[-1][0] if arcs else -1, depth))
                if nodes[place] & _LAST:
                    break
            else:
                raise LeavesError("its graph runs past the end of its nodes")
            if (budget := budget - len(arcs)) < 0:
                raise LeavesError(f"its graph is over the limit of {2 * _MAX_NODES:,} arcs")
            states[start] = leaves.add(tuple(arcs))
        return states[start]

    def read_arc(node: int, previous: int, depth: int) -> Arc:
        tile, ends, below = node >> 24, bool(node & _ENDS), read_state(node & _CHILD, depth + 1)
        if tile <= previous or (below and leaves.states[below][0][0] < tile):
            raise LeavesError("its tiles are not in ascending order")
        if not (ends or below):
            raise LeavesError("a path ends without a leave")
        return tile, ends, below

    if not read_state(nodes[0] & _CHILD, 0):
        raise LeavesError("it holds no leaves")
    return leaves


def pack(table: ListedLeaves) -> bytes:
    states = table.leaves.states
    # The start comes first, after the two nodes with which every KWG opens.
    *places, node_count = accumulate((len(state) for state in states[:0:-1]), initial=2)
    if node_count > _MAX_NODES:
        raise LeavesError(f"KLV2 holds at most {_MAX_NODES:,} nodes; save the table as .csv")
    starts = [0, *reversed(places)]
    words = array("I", [node_count, _LAST | starts[-1], _LAST])
    for state in states[:0:-1]:
        words.extend(tile << 24 | ends * _ENDS | starts[below] for tile, ends, below in state)
        words[-1] |= _LAST
    words.append(len(table.values))
    floats = array("f", (value / UNITS_IN_A_POINT for value in table.values))
    return _little_endian(words).tobytes() + _little_endian(floats).tobytes()


def _little_endian(numbers: array[_Number]) -> array[_Number]:
    """Swaps between the file's order of bytes and this machine's."""
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
