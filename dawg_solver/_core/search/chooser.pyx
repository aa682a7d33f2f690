"""Chooses among the words of a walk as they come: filters them, orders them, and keeps the first.

With a limit it holds about twice that many words, however many the walk finds. A query that asks
for no choice never imports this.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals, PyErr_Occurred
from cpython.object cimport PyObject
from libc.math cimport fabs
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset

from ..base.codec cimport Codec, Rack, as_text
from ..base.pace cimport breathe
from ..base.platform cimport count_bits, lowest_bit
from ..graph.graph cimport (
    MAX_RACK, MAX_TILES, MAX_WORD, Arc, Collector, Graph, child, ends_word, follow,
)
from ..index.index cimport Index
from .scoring cimport face_value, lacking_places, tiles_at
from .weights cimport Weights

from .searcher import ScoredWord

include "asker.pxi"
include "hand.pxi"
include "chances.pxi"
include "sieve.pxi"
include "shortlist.pxi"

cdef enum Order:
    ALPHA, LENGTH, SCORE, PROBABILITY, WEIGHT

ORDERS = ("alpha", "length", "score", "probability", "weight")

cdef enum:  # a rack within these makes so few words that the index may list them all
    SMALL_RACK = 9
    FEW_BLANKS = 2


@cython.final
cdef class Chooser(Shortlist):
    """Feed it words in alphabet order, then ask once for `words`, `numbers` or `count`.

    `hand` scores the words. With `only_best` just those that tie for the highest score are left
    to choose from. `skip` and `limit` count words, or with `in_sets` sets of anagrams.
    """

    cdef Codec _codec
    cdef Order _order
    cdef Hand _hand
    cdef Sieve _sieve
    cdef bint _only_best, _counting
    cdef int _best
    cdef Py_ssize_t _skip, _passed  # words that were counted and not kept

    def __init__(
        self, Codec codec not None, order, Hand hand not None, *, Sieve sieve=None,
        Chances chances=None, bint only_best=False, bint in_sets=False, bint counting=False,
        Py_ssize_t skip=0, Py_ssize_t limit=NO_LIMIT,
    ):
        self._codec, self._hand, self._sieve, self._chances = codec, hand, sieve, chances
        self._order = ALPHA if counting else ORDERS.index(order)
        if (self._order == PROBABILITY) != (chances is not None):
            raise ValueError("chances go with probability order")
        if self._order == WEIGHT and (sieve is None or sieve._weights is None):
            self._order = ALPHA  # every word lacks a weight, so all tie
        self._only_best, self._in_sets, self._counting = only_best, in_sets, counting
        self._by_alphagram = in_sets or self._order == PROBABILITY
        self._uneven_sets = in_sets and self._order == WEIGHT
        self._skip = max(0, min(skip, <Py_ssize_t>NO_LIMIT))
        self._wanted = self._skip + min(limit, <Py_ssize_t>NO_LIMIT) if limit > 0 else 0

    cdef inline bint _in_order(self) noexcept nogil:
        """Whether the words come in the order wanted, so that the first are the ones to keep."""
        return self._order == ALPHA and not (self._in_sets or self._only_best)

    cdef bint take(self, const uint8_t* word, int length) noexcept nogil:
        if self._is_sated():
            return True
        if self._sieve is not None and not self._sieve.passes(word, length, self):
            return self._failed
        if self._only_best and not self._ties_for_best(word, length):
            return False
        if self._in_order() and (self._counting or self._passed < self._skip):
            self._passed += 1
        else:
            self.offer(word, length, self._merit(word, length))
        return self._is_sated()

    cdef inline bint _is_sated(self) noexcept nogil:
        if self._failed or self._wanted == 0:
            return True
        return self._in_order() and self._passed + self._count >= self._wanted

    cdef inline bint _ties_for_best(self, const uint8_t* word, int length) noexcept nogil:
        cdef int score = self._hand.score(word, length)
        if score > self._best:
            self._best = score
            self.clear()
        return score == self._best

    cdef inline double _merit(self, const uint8_t* word, int length) noexcept nogil:
        if self._order == LENGTH:
            return length
        if self._order == SCORE:
            return self._hand.score(word, length)
        if self._order == PROBABILITY:
            return self._chances.of(word, length)
        if self._order == WEIGHT:
            return self._sieve.level(word, length)
        return 0

    def feed_rack(self, Index index not None, bytes real not None, int size, int least, int most):
        """Take the words that these tile numbers make, with blanks up to `size`."""
        cdef Rack tiles
        if not len(real) <= size <= MAX_RACK or max(real, default=0) > len(self._codec.alphabet):
            raise ValueError("these are not the tiles of a rack")
        tiles.size, tiles.blanks = size, size - len(real)
        memcpy(tiles.tiles, <char*>real, len(real))
        if tiles.size <= SMALL_RACK and tiles.blanks <= FEW_BLANKS:
            self.feed_words(index.find(&tiles, least, most))
        else:
            index.feed_rack(&tiles, least, most, self)

    def feed_prefix(self, Index index not None, bytes prefix not None, int least, int most):
        """Take the words that start with these tile numbers."""
        if len(prefix) <= MAX_WORD and 0 not in prefix and not self._is_sated():
            index.feed_prefix(prefix, len(prefix), least, most, self)

    def feed_words(self, words):
        cdef uint8_t[MAX_WORD] tiles
        cdef Py_ssize_t done
        for done, word in enumerate(words):
            breathe(done)
            if self.take(tiles, _read_word(self._codec, word, tiles)):
                break

    cdef Py_ssize_t _finish(self) except -1:
        """Put the words in order, and return the place of the first that is not skipped."""
        if not self._in_order():
            with nogil:
                self.cut()
        self.check()
        return self.end_of(max(0, self._skip - self._passed))

    def words(self):
        """The words chosen."""
        cdef Py_ssize_t i, first = self._finish()
        cdef list words = []
        for i in range(first, self._count):
            breathe(i)
            words.append(self._codec.decode(self.tiles(self._entries + i), self._entries[i].length))
        return words

    def scored(self):
        """The words chosen, with their scores."""
        cdef list words = self.words()
        cdef Py_ssize_t i
        for i in range(len(words)):
            breathe(i)
            words[i] = self._hand.scored(words[i])
        return words

    def numbers(self):
        """The tile numbers of the words chosen."""
        cdef Py_ssize_t i, first = self._finish()
        cdef list words = []
        for i in range(first, self._count):
            breathe(i)
            words.append((<char*>self.tiles(self._entries + i))[:self._entries[i].length])
        return words

    def count(self):
        """How many words, or sets, were chosen."""
        cdef Py_ssize_t i, first = self._finish(), count = max(0, self._passed - self._skip)
        for i in range(first, self._count):
            count += self.starts_item(i)
        return count
