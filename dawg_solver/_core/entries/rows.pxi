# Reads a lexicon's words in order, as tile numbers, each with what the columns hold for it.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, strlen

from ..base.codec cimport Codec, as_text
from ..base.key_tiles cimport MAX_KEY
from ..base.pace cimport breathe
from ..base.platform cimport read_64
from ..graph.graph cimport MAX_WORD, Arc, Graph, bit_width, ends_word, follow


@cython.final
cdef class Rows:
    """One pass over a lexicon, given the sections of its columns, each checked or empty.

    `numbers` has, for each of its tiles, that tile's number among the tiles of the lexicon to be,
    or 0 if a word that holds it has to be spelled afresh. Keys need no codec.
    """

    cdef Graph _graph
    cdef Codec _codec
    cdef bytes _notes, _weights, _spellings
    cdef dict _lighter  # as `Columns.spelling_weights`
    cdef const uint8_t* _values  # the three parts of `_weights`
    cdef const uint8_t* _present
    cdef const uint8_t* _places
    cdef size_t _bit  # the next to read in `_places`
    cdef int _width  # of a place
    cdef uint8_t _numbers[256]
    cdef const Arc* _path[MAX_KEY + 1]
    cdef uint8_t _word[MAX_KEY]
    cdef int _length
    cdef Py_ssize_t rank
    cdef double weight  # or -INFINITY
    cdef const char* note
    cdef const char* spellings

    def __cinit__(
        self,
        Graph graph not None,
        Codec codec,
        bytes numbers not None,
        bytes notes not None = b"",
        bytes weights not None = b"",
        bytes spellings not None = b"",
        *,
        dict spelling_weights = None,
    ):
        cdef size_t distinct = int.from_bytes(weights[:4], "little")
        cdef int tile
        self._graph, self._codec, self._path[0], self.rank = graph, codec, &graph.root, -1
        self._notes, self._weights, self._spellings = notes, weights + bytes(8), spellings
        self._lighter = spelling_weights or {}
        self.note, self.spellings = self._notes, self._spellings
        if weights:
            self._values, self._width = <const uint8_t*>self._weights + 4, bit_width(distinct - 1)
            self._present = self._values + 8 * distinct
            self._places = self._present + (graph.words + 7) // 8
        for tile, number in enumerate(numbers[:255], 1):
            self._numbers[tile] = number

    cdef inline int advance(self) except -1:
        """Step to the next word, and say whether there is one."""
        cdef const Arc* arcs = self._graph.arcs
        cdef const Arc** path = self._path
        cdef int depth = self._length
        if self.rank + 1 == self._graph.words:
            return False
        self.rank += 1
        breathe(self.rank)
        if self.rank and len(self._notes):
            self.note += strlen(self.note) + 1
        if self.rank and len(self._spellings):
            self.spellings += strlen(self.spellings) + 1
        self._read_weight()
        if not path[depth].degree:
            while path[depth] + 1 == arcs + path[depth - 1].first + path[depth - 1].degree:
                depth -= 1
            path[depth] += 1
        else:
            path[depth + 1] = arcs + path[depth].first
            depth += 1
        while True:
            self._word[depth - 1] = path[depth].tile
            if ends_word(path[depth]):
                self._length = depth
                return True
            path[depth + 1] = arcs + path[depth].first
            depth += 1

    cdef inline void _read_weight(self) noexcept:
        cdef uint64_t bits
        self.weight = -INFINITY
        if self._present != NULL and self._present[self.rank >> 3] >> (self.rank & 7) & 1:
            bits = read_64(self._places + (self._bit >> 3)) >> (self._bit & 7)
            bits = read_64(self._values + 8 * (bits & (<uint64_t>1 << self._width) - 1))
            memcpy(&self.weight, &bits, sizeof(bits))
            self._bit += self._width

    cdef list spelled(self):
        """The word's spellings, each with its weight. Without one of its own it has the word's."""
        spellings = self.spellings.decode("utf-8").split("\t")
        weights = self._lighter.get(self.rank) or [self.weight] * (len(spellings) - 1)
        return [(s, min(w, self.weight)) for s, w in zip(spellings, (self.weight, *weights))]

    cdef inline str text(self):
        return self._codec.decode(self._word, self._length)

    cdef inline int encode(self, Codec codec, uint8_t* tiles) except -1:
        """Like `codec.encode` of the word's text, which is made only if `numbers` will not do."""
        cdef int i, length = self._length
        for i in range(length):
            if not self._numbers[self._word[i]]:
                return codec.encode(self.text(), tiles, MAX_WORD)
            tiles[i] = self._numbers[self._word[i]]
        return length


def marked(Graph graph not None, Codec codec not None, words):
    """For each word of the graph by rank, 1 if it is among the texts or the Rows given, else 0."""
    cdef bytearray marks = bytearray(graph.words)
    cdef uint8_t[MAX_WORD] tiles
    cdef Py_ssize_t done = 0
    if isinstance(words, Rows):
        while (<Rows>words).advance():
            _mark(graph, tiles, (<Rows>words).encode(codec, tiles), marks)
    else:
        for word in words:
            done += 1
            breathe(done)
            _mark(graph, tiles, codec.encode(as_text(word), tiles, MAX_WORD), marks)
    return bytes(marks)


cdef inline int _mark(Graph graph, const uint8_t* tiles, int length, char* marks) except -1:
    cdef const Arc* arc = follow(graph.arcs, &graph.root, tiles, length) if length > 0 else NULL
    if arc != NULL and ends_word(arc):
        marks[graph.rank(tiles, length)] = 1
    return 0
