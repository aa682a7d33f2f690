"""The base class of Lexicon: the queries for which a Python call would cost more than the work."""

from cpython.exc cimport PyErr_Clear, PyErr_ExceptionMatches
from cpython.number cimport PyIndex_Check, PyNumber_AsSsize_t
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport uint8_t, uint32_t

from ..base.codec cimport TOO_LONG, Codec, Rack, as_text, known_tile
from ..graph.graph cimport MAX_RACK, MAX_WORD, MAX_WORDS, Arc, Graph, ends_word, follow
from ..index.index cimport Index
from ..base.pace cimport breathe

from ...errors import DawgSolverError, RackError, WordError
from ..base.codec import quoted
from ..graph.graph import Node, WordIterator

include "scoring.pxi"
include "score_lines.pxi"


cdef extern from "Python.h":
    Py_ssize_t clipped "PyNumber_AsSsize_t"(object number, void* no_exception) except? -1

cdef enum:
    FULL_RACK = 7  # the least length of a bingo, unless one is given


cpdef Py_ssize_t count_option(name, value, Py_ssize_t default, Py_ssize_t most) except -1:
    """An option that counts something: None for the default, and no more than `most`."""
    if value is None:
        return default
    if type(value) is not int and not PyIndex_Check(value):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    cdef Py_ssize_t count = clipped(value, NULL)
    if count < 0:
        raise DawgSolverError(f"{name} must not be negative, but is {count}")
    return min(count, most)


cpdef int bingo_length(length, int given) except -1:
    """The tiles in a bingo that holds so many given ones."""
    cdef int size = count_option("length", length, max(given, <int>FULL_RACK), 2 * MAX_RACK)
    if size < given:
        raise RackError(
            f"the length {size} is shorter than the {given} letters given; "
            f"a bingo uses them all, so ask for {given} or more"
        )
    return size


cdef inline bint _asks_more(dict choices, first, second, third=None) noexcept:
    return len(choices) or first is not None or second is not None or third is not None


ctypedef int (*Unchecked)(Codec, object, Rack*) noexcept  # gives -1, with the exception pending


cdef inline int _encode_rack(Codec codec, rack, Rack* tiles) except -1:
    return codec.encode_rack(rack, tiles)


cdef inline bint _can_be_read_again(rack) noexcept:
    return isinstance(rack, (str, list, tuple))


cdef class Searcher:
    cdef readonly Graph _graph
    cdef readonly Codec _codec
    cdef readonly Index _index
    cdef readonly tuple _tile_values  # in alphabet order
    cdef int _values[256]  # the same, by tile number

    def __cinit__(self, Graph graph not None, Codec codec not None, tuple values not None, index):
        self._graph, self._codec, self._index = graph, codec, Index(graph, codec, index)
        self._tile_values = values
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

    def index(self, word, start=0, stop=None):
        """A word's rank in alphabet order, from 0. Raises WordError if it is not here.

        As for any sequence, only the ranks in `[start:stop]` count, and the error is a ValueError.
        """
        cdef Py_ssize_t rank = self._rank(word)
        if rank < 0:
            raise WordError(f"{quoted(word)} is not in the lexicon", word, "not found")
        if (start != 0 or stop is not None) and rank not in range(len(self))[slice(start, stop)]:
            message = f"{quoted(word)} has rank {rank}, which is outside the ranks given"
            raise WordError(message, word, "not found")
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

    # A query that asks for more than the plain list, or whose rack has classes, goes to `_chosen`.

    def with_prefix(
        self, prefix, *, length=None, min_length=None, max_length=None, sort=None, limit=None,
        **choices
    ):
        """The words that start with these tiles, in alphabet order. See `words` for the options."""
        cdef uint8_t[MAX_WORD + 1] tiles
        cdef int size
        cdef const Arc* arc = self._arc_of(as_text(prefix), tiles, &size)
        if size < 0 and size != TOO_LONG:
            self._codec.word_numbers(prefix)  # raises, naming the character
        if _asks_more(choices, length, sort) or min_length is not None or max_length is not None:
            lengths = length, min_length, max_length
            numbers = None if arc == NULL else (<char*>tiles)[:size]
            return self._chosen("with_prefix", numbers, lengths, sort, limit, choices)
        cdef Py_ssize_t most = count_option("limit", limit, MAX_WORDS, MAX_WORDS)
        return [] if arc == NULL else self._index.below(arc, tiles, size, most)

    cdef inline bint _read_plain(self, rack, Rack* tiles) except -1:
        """Read a rack, unless it may have classes, and say whether it was read."""
        # A `try` would cost a twentieth of the quickest queries.
        if (<Unchecked>_encode_rack)(self._codec, rack, tiles) == 0:
            return True
        if not (PyErr_ExceptionMatches(RackError) and _can_be_read_again(rack)):
            return -1
        PyErr_Clear()
        return False

    def _plain_text(self, rack):
        """A rack's normal text, if each character is known to be a blank or a tile, else None."""
        cdef uint32_t[MAX_RACK] normal
        cdef Py_ssize_t size = 0
        cdef Py_UCS4 character
        cdef int tile
        if type(rack) is not str or len(<str>rack) > MAX_RACK:
            return None
        for character in <str>rack:
            if character in "?._":
                normal[size] = ord("?")
            elif tile := known_tile(self._codec, character):
                normal[size] = self._codec._characters[tile][0]
            else:
                return None
            size += 1
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, normal, size)

    cdef inline list _words(self, const Rack* tiles, min_length, max_length):
        cdef int least = count_option("min_length", min_length, 1, MAX_RACK)
        cdef int most = count_option("max_length", max_length, MAX_RACK, MAX_RACK)
        return self._index.find(tiles, least, most)

    def words(
        self, rack, *, length=None, min_length=None, max_length=None, sort=None, limit=None,
        **choices
    ):
        """Every word that the rack can make, in alphabet order.

        A rack may hold blanks and classes, as in "Z?[AEIOU]". `sort` is "alpha", or greatest first
        by "length", "score", "probability" or "weight", and `limit` keeps the first so many.
        Every query that lists words also takes these choices:

        skip: leave out the first so many.
        alphagrams: put anagrams together. `skip` and `limit` then count sets.
        bag_blanks: the most blanks that a draw may use, for probability (2).
        min_weight: keep the words that weigh this much or more.
        in_, not_in: a Lexicon, or several, that must hold each word; that must not.
        spelled: give each word as its list wrote it.
        """
        cdef Rack tiles
        if not _asks_more(choices, sort, limit, length) and self._read_plain(rack, &tiles):
            return self._words(&tiles, min_length, max_length)
        return self._chosen("words", rack, (length, min_length, max_length), sort, limit, choices)

    def scored(
        self, rack, *, length=None, min_length=None, max_length=None, sort=None, limit=None,
        **choices
    ):
        """As `words`, each with its face value, and highest first unless `sort` is given."""
        cdef Rack tiles
        if not _asks_more(choices, sort, limit, length) and self._read_plain(rack, &tiles):
            words = self._words(&tiles, min_length, max_length)
            return score_words(self._codec, self._values, &tiles, words, False)
        return self._chosen("scored", rack, (length, min_length, max_length), sort, limit, choices)

    def _score_lines(self, rack, str label not None, min_length=None, max_length=None):
        """What `scored` gives, as a line of `label`, word, tab and score for each word.

        None if the rack may have classes.
        """
        cdef Rack tiles
        if not self._read_plain(rack, &tiles):
            return None
        words = self._words(&tiles, min_length, max_length)
        return score_lines(self._codec, self._values, &tiles, words, label)

    def best(
        self, rack, *, length=None, min_length=None, max_length=None, sort=None, limit=None,
        **choices
    ):
        """The scored words that tie for the highest face value, of those that pass the filters."""
        cdef Rack tiles
        if not _asks_more(choices, sort, limit, length) and self._read_plain(rack, &tiles):
            words = self._words(&tiles, min_length, max_length)
            return score_words(self._codec, self._values, &tiles, words, True)
        return self._chosen("best", rack, (length, min_length, max_length), sort, limit, choices)

    def anagrams(self, rack, *, sort=None, limit=None, **choices):
        """The words that use every tile of the rack. See `words` for the options."""
        if not _asks_more(choices, sort, limit):
            return self._anagrams(rack)
        return self._chosen("anagrams", rack, sort, limit, choices)

    cdef inline _anagrams(self, rack):
        cdef Rack tiles
        if self._read_plain(rack, &tiles):
            return self._index.find(&tiles, tiles.size, tiles.size)
        return self._chosen("anagrams", rack, None, None, {})

    def bingos(self, rack, length=None, *, through=None, sort=None, limit=None, **choices):
        """The words of `length` tiles that hold the whole rack, and one tile of `through`.

        The other tiles are free. The length defaults to the tiles given, and at least 7.
        See `words` for the options.
        """
        if not _asks_more(choices, sort, limit):
            return self._bingos(rack, length, through)
        return self._chosen("bingos", rack, length, through, sort, limit, choices)

    cdef inline _bingos(self, rack, length, through):
        cdef Rack tiles
        if not self._read_plain(rack, &tiles):
            return self._chosen("bingos", rack, length, through, None, None, {})
        cdef bytes board = b"" if through is None else self._codec.rack_numbers(through)
        cdef int size = bingo_length(length, tiles.size + (len(board) > 0))
        if size > MAX_WORD:
            return []
        tiles.size, tiles.blanks = size, tiles.blanks + size - tiles.size
        if not board or 0 in board:
            return self._index.find(&tiles, size, size)
        return self._with_one_of(board, &tiles)

    cdef list _with_one_of(self, bytes board, Rack* tiles):
        """The anagrams of a rack in which one of these tiles has taken the place of a blank."""
        cdef dict by_tiles = {}
        cdef Py_ssize_t done
        cdef int spare = tiles.size - tiles.blanks
        tiles.blanks -= 1
        for tiles.tiles[spare] in set(board):
            for done, word in enumerate(self._index.find(tiles, tiles.size, tiles.size)):
                breathe(done)
                by_tiles[self._codec.word_numbers(word)] = word
        cdef list words = sorted(by_tiles)
        for done in range(len(words)):
            breathe(done)
            words[done] = by_tiles[words[done]]
        return words


include "shortcuts.pxi"
