"""The base class of Lexicon: the queries for which a Python call would cost more than the work."""

from cpython.number cimport PyNumber_AsSsize_t
from libc.stdint cimport uint8_t

from ..base.codec cimport TOO_LONG, Codec, Rack, as_text
from ..graph.graph cimport MAX_RACK, MAX_WORD, MAX_WORDS, Arc, Graph, ends_word, follow
from ..index.index cimport Index
from ..base.pace cimport breathe

from ...errors import DawgSolverError, RackError, WordError
from ..base.codec import quoted
from ..graph.graph import Node, WordIterator

include "scoring.pxi"


cdef extern from "Python.h":
    Py_ssize_t clipped "PyNumber_AsSsize_t"(object number, void* no_exception) except? -1

cdef enum:
    FULL_RACK = 7  # the least length of a bingo, unless one is given


cpdef Py_ssize_t count_option(name, value, Py_ssize_t default, Py_ssize_t most) except -1:
    """An option that counts something: None for the default, and no more than `most`."""
    if value is None:
        return default
    cdef Py_ssize_t count = clipped(value, NULL)
    if count < 0:
        raise DawgSolverError(f"{name} must not be negative, but is {count}")
    return min(count, most)


cdef class Searcher:
    cdef readonly Graph _graph
    cdef readonly Codec _codec
    cdef readonly Index _index
    cdef int _values[256]  # by tile number

    def __cinit__(self, Graph graph not None, Codec codec not None, tuple values not None, index):
        self._graph, self._codec, self._index = graph, codec, Index(graph, codec, index)
        for number in range(len(codec.alphabet)):
            self._values[number + 1] = values[number]

    cdef inline const Arc* _arc_of(self, str text, uint8_t* tiles, int* length) except? NULL:
        """Where the path of `text` ends, or NULL."""
        length[0] = self._codec.encode(text, tiles, MAX_WORD)
        if length[0] < 0:
            return NULL
        return follow(self._graph.arcs, &self._graph.root, tiles, length[0])

    def __contains__(self, word):
        return isinstance(word, str) and self._index.holds(as_text(word))

    def __len__(self):
        return self._graph.words

    def __iter__(self):
        return WordIterator(self._graph, self._codec)

    def __getitem__(self, rank):
        cdef uint8_t[MAX_WORD] word
        if isinstance(rank, slice):
            return self._words_at(range(self._graph.words)[rank])
        cdef Py_ssize_t place = PyNumber_AsSsize_t(rank, IndexError)
        if place < 0:
            place += self._graph.words
        if not 0 <= place < self._graph.words:
            raise IndexError(f"no word has rank {rank} in a lexicon of {self._graph.words}")
        return self._codec.decode(word, self._graph.word_at(place, word))

    cdef list _words_at(self, ranks):
        cdef uint8_t[MAX_WORD] word
        cdef list words = []
        for rank in ranks:
            breathe(len(words))
            words.append(self._codec.decode(word, self._graph.word_at(rank, word)))
        return words

    cpdef Py_ssize_t _rank(self, word) except -2:
        """A word's rank, or -1."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length
        cdef const Arc* arc = self._arc_of(as_text(word), tiles, &length)
        return self._graph.rank(tiles, length) if arc != NULL and ends_word(arc) else -1

    def index(self, word):
        """A word's rank in alphabet order, from 0. Raises WordError if it is not here."""
        cdef Py_ssize_t rank = self._rank(word)
        if rank < 0:
            raise WordError(f"{quoted(word)} is not in the lexicon", word, "not found")
        return rank

    @property
    def root(self):
        """The node of the empty prefix, for walks of your own."""
        return Node(self._graph, self._codec)

    def has_prefix(self, prefix):
        """Whether any word starts with these tiles."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length
        cdef const Arc* arc = self._arc_of(as_text(prefix), tiles, &length)
        return arc != NULL and arc.lengths != 0

    def with_prefix(self, prefix, *, limit=None):
        """The words that start with these tiles, or the first `limit` of them."""
        cdef uint8_t[MAX_WORD + 1] tiles
        cdef int length
        cdef Py_ssize_t most = count_option("limit", limit, MAX_WORDS, MAX_WORDS)
        cdef const Arc* arc = self._arc_of(as_text(prefix), tiles, &length)
        if length < 0 and length != TOO_LONG:
            self._codec.word_numbers(prefix)  # raises, naming the character
        return [] if arc == NULL else self._index.below(arc, tiles, length, most)

    cdef inline list _words(self, rack, Rack* tiles, min_length, max_length):
        cdef int least = count_option("min_length", min_length, 1, MAX_RACK)
        cdef int most = count_option("max_length", max_length, MAX_RACK, MAX_RACK)
        self._codec.encode_rack(rack, tiles)
        return self._index.find(tiles, least, most)

    def words(self, rack, *, min_length=None, max_length=None):
        """Every word that the rack can make, in alphabet order."""
        cdef Rack tiles
        return self._words(rack, &tiles, min_length, max_length)

    def scored(self, rack, *, min_length=None, max_length=None):
        """Every word that the rack can make, with its face value, highest first."""
        cdef Rack tiles
        words = self._words(rack, &tiles, min_length, max_length)
        return score_words(self._codec, self._values, &tiles, words, False)

    def best(self, rack, *, min_length=None, max_length=None):
        """The scored words that tie for the highest face value."""
        cdef Rack tiles
        words = self._words(rack, &tiles, min_length, max_length)
        return score_words(self._codec, self._values, &tiles, words, True)

    def anagrams(self, rack):
        """The words that use every tile of the rack."""
        cdef Rack tiles
        self._codec.encode_rack(rack, &tiles)
        return self._index.find(&tiles, tiles.size, tiles.size)

    def bingos(self, rack, length=None, *, through=None):
        """The words of `length` tiles that hold the whole rack, and one tile of `through`.

        The other tiles are free. The length defaults to the tiles given, and at least 7.
        """
        cdef Rack tiles
        self._codec.encode_rack(rack, &tiles)
        cdef bytes board = b"" if through is None else self._codec.rack_numbers(through)
        cdef int given = tiles.size + (len(board) > 0)
        cdef int size = count_option("length", length, max(given, <int>FULL_RACK), 2 * MAX_RACK)
        cdef int real = tiles.size - tiles.blanks
        if size < given:
            raise RackError(
                f"the length {size} is shorter than the {given} letters given; "
                f"a bingo uses them all, so ask for {given} or more"
            )
        if size > MAX_WORD:
            return []
        tiles.size, tiles.blanks = size, size - real
        if not board or 0 in board:
            return self._index.find(&tiles, size, size)
        tiles.blanks -= 1
        cdef dict by_tiles = {}
        cdef Py_ssize_t done
        for tiles.tiles[real] in set(board):
            for done, word in enumerate(self._index.find(&tiles, size, size)):
                breathe(done)
                by_tiles[self._codec.word_numbers(word)] = word
        cdef list words = sorted(by_tiles)
        for done in range(len(words)):
            breathe(done)
            words[done] = by_tiles[words[done]]
        return words

    def _score(self, rack, list words not None):
        """Score words as `scored` does. Tiles that the rack lacks count as blanks."""
        cdef Rack tiles
        self._codec.encode_rack(rack, &tiles)
        return score_words(self._codec, self._values, &tiles, words, False)
