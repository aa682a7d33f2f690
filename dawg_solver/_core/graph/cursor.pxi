# Moving through the DAWG from Python: a node at a time, or a word at a time.

cimport cython
from libc.stdint cimport uint8_t

from ..base.codec cimport Codec, as_text
from ..base.pace cimport breathe


@cython.final
cdef class Node:
    """A place in a lexicon, reached by some prefix. Start from `lexicon.root`."""

    cdef Graph _graph
    cdef Codec _codec
    cdef const Arc* _arc

    def __cinit__(self, Graph graph not None, Codec codec not None):
        self._graph, self._codec, self._arc = graph, codec, &graph.root

    cdef Node _at(self, const Arc* arc):
        cdef Node node = Node.__new__(Node, self._graph, self._codec)
        node._arc = arc
        return node

    @property
    def is_word(self):
        """Whether the prefix is itself a word."""
        return ends_word(self._arc)

    @property
    def children(self):
        """A new dict from each tile that can follow to its node, in alphabet order."""
        cdef const Arc* arcs = self._graph.arcs + self._arc.first
        cdef tuple alphabet = self._codec.alphabet
        return {alphabet[arcs[i].tile - 1]: self._at(arcs + i) for i in range(self._arc.degree)}

    def child(self, tile):
        """The node after this tile (or several, as on Boggle's QU), or None if no word goes on."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length = self._codec.encode(as_text(tile), tiles, MAX_WORD)
        if length <= 0:
            return None
        cdef const Arc* arc = follow(self._graph.arcs, self._arc, tiles, length)
        return None if arc == NULL else self._at(arc)

    @property
    def state(self):
        """A number that two nodes share just if they are the same state of the DAWG."""
        return self._arc.first + 1 if self._arc.degree else 0

    def __repr__(self):
        return f"<Node is_word={self.is_word} children={list(self.children)}>"


@cython.final
cdef class WordIterator:
    """Every word of a graph, in alphabet order."""

    cdef Graph _graph
    cdef Codec _codec
    cdef int _depth  # of the word last given, or -1 after the end
    cdef Py_ssize_t _calls
    cdef const Arc* _path[MAX_WORD + 1]
    cdef uint8_t _word[MAX_WORD]

    def __cinit__(self, Graph graph not None, Codec codec not None):
        self._graph, self._codec, self._path[0] = graph, codec, &graph.root

    def __iter__(self):
        return self

    def __next__(self):
        self._calls += 1
        breathe(self._calls)  # `list` and its like never look for signals
        while self._advance():
            self._word[self._depth - 1] = self._path[self._depth].tile
            if ends_word(self._path[self._depth]):
                return self._codec.decode(self._word, self._depth)
        raise StopIteration

    cdef inline bint _advance(self) noexcept:
        """Step to the next arc in depth-first order, and say whether there is one."""
        cdef const Arc* arcs = self._graph.arcs
        cdef const Arc* parent
        if self._depth >= 0 and self._path[self._depth].degree:
            self._path[self._depth + 1] = arcs + self._path[self._depth].first
            self._depth += 1
            return True
        while self._depth > 0:
            parent = self._path[self._depth - 1]
            self._path[self._depth] += 1
            if self._path[self._depth] < arcs + parent.first + parent.degree:
                return True
            self._depth -= 1
        self._depth = -1
        return False
