# Turns a node array into words. Nothing in the file vouches for it, so the whole DAWG is checked
# and counted before any word is listed.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from .builder cimport WordBuffer
from .graph cimport MAX_WORD, MAX_WORDS, Graph
from ..base.pace cimport breathe

from ...errors import LexiconFileError

ctypedef struct Siblings:  # what is known of the list that starts at a node
    uint32_t words  # 0 until it has been checked
    uint8_t height
    bint entered


cdef class _Reader:
    cdef const uint8_t* _data
    cdef Siblings* _lists
    cdef Py_ssize_t _size, _visits
    cdef int _tile_count
    cdef uint8_t _word[MAX_WORD]

    def __dealloc__(self):
        free(self._lists)

    cdef inline uint32_t node(self, Py_ssize_t place) noexcept:
        cdef const uint8_t* data = self._data + 4 * place
        return data[0] | data[1] << 8 | data[2] << 16 | <uint32_t>data[3] << 24

    cdef int check_bounds(self) except -1:
        """Check every node, the GADDAG's too: that is what shows a truncated file."""
        cdef Py_ssize_t place
        for place in range(self._size):
            if self.node(place) & CHILD >= self._size:
                raise LexiconFileError("a node points past the end of the file")
        if not self.node(self._size - 1) & LAST:
            raise LexiconFileError("its last list of nodes does not end")
        if self.node(0) & ~CHILD != LAST:
            raise LexiconFileError("it does not start as a KWG file does")
        return 0

    cdef int check_list(self, uint32_t start, int depth) except -1:
        cdef Siblings* known = self._lists + start
        cdef uint8_t[256] seen
        cdef uint64_t words = 0
        cdef uint32_t node = 0, below, tile, place = start
        cdef int height = 0
        if depth + max(<int>known.height, 1) > MAX_WORD:
            raise LexiconFileError(f"a word is longer than the limit of {MAX_WORD} tiles")
        if known.words:
            return 0
        if known.entered:
            raise LexiconFileError("its graph loops")
        known.entered = True
        memset(seen, 0, sizeof(seen))
        while not node & LAST:
            node = self.node(place)
            tile, below = node >> 24, node & CHILD
            if tile > <uint32_t>self._tile_count:
                raise LexiconFileError(
                    f"it uses tile {tile}, and the tile set has {self._tile_count}; "
                    "name the one it was built with by `tiles=`"
                )
            if tile == 0 or seen[tile]:
                raise LexiconFileError("a tile is missing or repeated among siblings")
            if not (below or node & ENDS_WORD):
                raise LexiconFileError("a path ends without a word")
            if below:
                self.check_list(below, depth + 1)
            seen[tile] = True
            words += self._lists[below].words + (node & ENDS_WORD != 0)
            height = max(height, <int>self._lists[below].height)
            place += 1
            self._visits += 1
            breathe(self._visits)
        if words > MAX_WORDS:
            raise LexiconFileError(f"it holds more than the limit of {MAX_WORDS:,} words")
        known.words, known.height = words, height + 1
        return 0

    cdef int list_words(self, uint32_t place, int depth, WordBuffer words) except -1:
        cdef uint32_t node = 0
        while not node & LAST:
            node = self.node(place)
            self._word[depth] = node >> 24
            if node & ENDS_WORD:
                breathe(words.added)
                memcpy(words.next_word(), self._word, depth + 1)
                words.commit(depth + 1)
            if node & CHILD:
                self.list_words(node & CHILD, depth + 1, words)
            place += 1
        return 0


def read_nodes(bytes data not None, int tile_count):
    """The graph of the words in a KWG node array. Raises LexiconFileError."""
    cdef _Reader reader = _Reader()
    cdef WordBuffer words = WordBuffer()
    if len(data) < 8 or len(data) % 4:
        raise LexiconFileError("it is not a whole number of nodes, or has fewer than two")
    reader._data, reader._size, reader._tile_count = data, len(data) // 4, tile_count
    reader.check_bounds()
    cdef uint32_t root = reader.node(0) & CHILD
    if root:
        reader._lists = <Siblings*>calloc(reader._size, sizeof(Siblings))
        if reader._lists == NULL:
            raise MemoryError()
        reader.check_list(root, 0)
        reader.list_words(root, 0, words)
    elif reader._size > 2:
        raise LexiconFileError("it has no DAWG part; rebuild it with one beside the GADDAG")
    return Graph(words.minimize(tile_count), tile_count)
