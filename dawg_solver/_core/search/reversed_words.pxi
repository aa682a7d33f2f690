# An aid to near misses: the DAWG of the words spelled backwards.

cimport cython
from libc.stdint cimport uint8_t

from ..base.limits cimport MAX_WORD
from ..base.pace cimport breathe
from ..graph.builder cimport WordBuffer
from ..graph.graph cimport Arc, Graph, ends_word
from ..index.index cimport Account, Aid, Index

cdef enum:
    REVERSING_STEPS = 100  # for each word
    SORTING_BYTES = 10  # for each word while it is built, besides the word's tiles


@cython.final
@cython.internal
cdef class ReversedWords(Aid):
    cdef Graph graph

    cdef int plan(self, Index index) except -1:
        self.memory = 3 * _bytes_of(index.graph) // 2
        self.build_steps = REVERSING_STEPS * index.graph.words
        return 0

    cdef long long steps_for(self, const Account* account) noexcept:
        return account.steps // 3

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef uint8_t[MAX_WORD] word
        cdef WordBuffer buffer = WordBuffer()
        cdef Graph graph = index.graph
        lengths = range(1, graph.longest + 1)
        if sum([index.count(length) * (length + SORTING_BYTES) for length in lengths]) > budget:
            return False
        _add_reversed(buffer, graph.arcs, &graph.root, word + MAX_WORD, 0)
        self.graph = Graph(buffer.minimize(graph.tile_count), graph.tile_count)
        self.memory = _bytes_of(self.graph)
        return self.memory <= budget


cdef size_t _bytes_of(Graph graph):
    return graph.transitions * sizeof(Arc) + len(graph.packed)


cdef int _add_reversed(
    WordBuffer buffer, const Arc* arcs, const Arc* arc, uint8_t* word, int length
) except -1:
    """Add the words that run through `arc`. Their tiles so far lie backwards from `word` on."""
    cdef uint8_t* room
    cdef int i
    if ends_word(arc):
        breathe(buffer.added)
        room = buffer.next_word()
        for i in range(length):
            room[i] = word[i]
        buffer.commit(length)
    for i in range(arc.degree):
        (word - 1)[0] = arcs[arc.first + i].tile
        _add_reversed(buffer, arcs, arcs + arc.first + i, word - 1, length + 1)
    return 0
