"""Gathers words as packed tile numbers, in any order, and sorts them for the minimizer."""

cimport cython
from libc.stdint cimport SIZE_MAX, UINT32_MAX, uint8_t, uint32_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec
from .graph cimport MAX_WORD, MAX_WORDS
from ..base.pace cimport Pace, end_pace, start_pace, tick

from ...errors import LimitError

include "minimizer.pxi"
include "trie_walk.pxi"

cdef enum:
    FEW = 24  # words that insertion sorts faster than another radix pass
    SLACK = 13  # bytes after a word: its 0, its tag, and 8 that may be read
    FIRST_SQUEEZE = 16000000
    LAST_SQUEEZE = 60000000  # words of 64 bytes that 32-bit offsets still reach

ctypedef struct Sorter:
    const uint8_t* text
    uint32_t* spare  # as long as the array being sorted
    uint8_t* tiles  # likewise
    Pace pace


cdef inline bint _before(const uint8_t* word, const uint8_t* other) noexcept nogil:
    while word[0] and word[0] == other[0]:
        word, other = word + 1, other + 1
    return word[0] < other[0]


cdef void _insertion_sort(const uint8_t* text, uint32_t* starts, size_t count) noexcept nogil:
    cdef size_t i, j
    cdef uint32_t start
    for i in range(1, count):
        start, j = starts[i], i
        while j and _before(text + start, text + starts[j - 1]):
            starts[j] = starts[j - 1]
            j -= 1
        starts[j] = start


cdef bint _radix_sort(Sorter* s, uint32_t* starts, size_t count, int depth) noexcept nogil:
    """Sort words that share `depth` tiles, and say whether the sort was interrupted.

    The largest part is sorted by the loop, so that long words need no deep recursion.
    """
    cdef uint32_t[256] ends
    cdef uint8_t* tiles = s.tiles
    cdef uint32_t* spare = s.spare
    cdef const uint8_t* text
    cdef size_t i, total, part
    cdef int tile, highest, largest
    while count > FEW:
        text, depth, total, highest = s.text + depth, depth + 1, 0, 0
        memset(ends, 0, sizeof(ends))
        for i in range(count):
            tile = tiles[i] = text[starts[i]]
            ends[tile] += 1
            highest = max(highest, tile)
        for tile in range(highest + 1):
            ends[tile], total = total, total + ends[tile]
        for i in range(count):
            spare[ends[tiles[i]]] = starts[i]
            ends[tiles[i]] += 1
        memcpy(starts, spare, count * sizeof(uint32_t))
        if tick(&s.pace, count):
            return True
        largest = 0
        for tile in range(1, highest + 1):  # the words under 0 have ended, and are equal
            part = ends[tile] - ends[tile - 1]
            if 2 * part > count:
                largest = tile
            elif part > 1 and _radix_sort(s, starts + ends[tile - 1], part, depth):
                return True
        if not largest:
            return False
        starts, count = starts + ends[largest - 1], ends[largest] - ends[largest - 1]
    _insertion_sort(s.text + depth, starts, count)
    return False


cdef bint _sort(Sorter* s, uint32_t* starts, size_t count) noexcept nogil:
    """Like `_radix_sort`. Many words in order at the start are only merged with the others."""
    cdef size_t ordered = 1, rest
    while ordered < count:
        if compare_words(s.text + starts[ordered - 1], s.text + starts[ordered]) > 0:
            break
        ordered += 1
    if ordered >= count:
        return False
    if 4 * ordered < count:
        return _radix_sort(s, starts, count, 0)
    rest = count - ordered
    if _sort(s, starts + ordered, rest):
        return True
    memcpy(s.spare, starts + ordered, rest * sizeof(uint32_t))
    while rest:
        if ordered and compare_words(s.text + starts[ordered - 1], s.text + s.spare[rest - 1]) > 0:
            ordered -= 1
            starts[ordered + rest] = starts[ordered]
        else:
            rest -= 1
            starts[ordered + rest] = s.spare[rest]
    return tick(&s.pace, count)


cdef _too_many():
    return LimitError(f"a lexicon may hold at most {MAX_WORDS:,} words; split the list")


@cython.final
cdef class WordBuffer:
    """Words of at most `longest` tiles. Not to be shared between threads."""

    def __cinit__(self, int longest=MAX_WORD):
        self._longest, self._squeeze_at, self.tagged_from = longest, FIRST_SQUEEZE, SIZE_MAX

    def __dealloc__(self):
        free(self.text)
        free(self.starts)

    cdef uint8_t* next_word(self) except NULL:
        if self.count >= self._grow_at or self._size + self._longest + SLACK > self._capacity:
            self._grow()
        return self.text + self._size

    cdef void commit(self, int length) noexcept:
        self.starts[self.count] = self._size
        self.text[self._size + length] = 0
        self._size += length + 1
        self.count += 1
        self.added += 1

    cdef void commit_tagged(self, int length, uint32_t tag) noexcept:
        self.tagged_from = min(self.tagged_from, self._size)
        self.commit(length)
        memcpy(self.text + self._size, &tag, sizeof(tag))
        self._size += sizeof(tag)

    cdef int _grow(self) except -1:
        cdef size_t room
        cdef void* grown
        if self.count >= self._squeeze_at:
            self._squeeze()
        if self.count >= self._grow_at:
            room = min(2 * self.count + 1024, self._squeeze_at)
            if (grown := realloc(self.starts, room * sizeof(uint32_t))) == NULL:
                raise MemoryError()
            self.starts, self._grow_at = <uint32_t*>grown, room
        if self._size + self._longest + SLACK > self._capacity:
            room = min(self._size + self._size // 2 + self._longest + 4096, <size_t>UINT32_MAX)
            if self._size + self._longest + SLACK > room:
                raise LimitError("the words take more than the limit of 4 GiB; split the list")
            if (grown := realloc(self.text, room)) == NULL:
                raise MemoryError()
            self.text, self._capacity = <uint8_t*>grown, room
        return 0

    def add_trie(self, root, Codec codec not None, no_children):
        """Add the words of a pygtrie trie whose steps are the codec's tiles."""
        cdef uint8_t[MAX_WORD] word
        add_trie_words(self, root, codec.numbers, no_children, word, 0)

    def renumber(self, bytes numbers not None):
        """Give tile n the number `numbers[n - 1]`."""
        cdef bytes table = (b"\0" + numbers).ljust(256, b"\0")
        cdef const uint8_t* new = table
        cdef uint8_t* tile
        cdef size_t i
        for i in range(self.count):
            tile = self.text + self.starts[i]
            while tile[0]:
                tile[0] = new[tile[0]]
                tile += 1

    def minimize(self, int tile_count):
        """The packed minimal DAWG of the words."""
        cdef int longest = min(self._longest, <int>MAX_WORD)
        cdef size_t i
        for i in range(self.count if self._longest > MAX_WORD else 0):  # each tile costs 2 KB
            longest = max(longest, word_length(self.text + self.starts[i]))
        self.sort()
        packed = minimize(self.text, self.starts, self.count, tile_count, longest)
        if int.from_bytes(packed[:4], "little") > MAX_WORDS:
            raise _too_many()
        return packed

    cdef int sort(self) except -1:
        cdef size_t room = self.count + 1
        cdef Sorter s
        s.text = self.text
        s.spare, s.tiles = <uint32_t*>malloc(room * sizeof(uint32_t)), <uint8_t*>malloc(room)
        start_pace(&s.pace)
        s.pace.out_of_memory = s.spare == NULL or s.tiles == NULL
        if not (s.pace.out_of_memory or tick(&s.pace, self.count)):
            _sort(&s, self.starts, self.count)
        free(s.spare)
        free(s.tiles)
        return end_pace(&s.pace)

    cdef int _squeeze(self) except -1:
        """Remove repeats, so that endless input needs bounded memory and meets the limit."""
        cdef const uint8_t* previous = b"\0\0\0\0\0\0\0\0"
        cdef const uint8_t* word
        cdef uint8_t* text
        cdef size_t i, length, size = 0, count = 0
        if self.tagged_from != SIZE_MAX:  # each repeat may have something to say
            if self.count >= LAST_SQUEEZE:
                raise LimitError(
                    f"a lexicon with notes, weights or spellings is built from at most "
                    f"{LAST_SQUEEZE:,} entries, repeats included; split the list"
                )
            self._squeeze_at = LAST_SQUEEZE
            return 0
        self.sort()
        if (text := <uint8_t*>malloc(self._capacity)) == NULL:
            raise MemoryError()
        with nogil:
            for i in range(self.count):
                word = self.text + self.starts[i]
                if compare_words(word, previous):
                    length = word_length(word) + 1
                    memcpy(text + size, word, length)
                    self.starts[count] = size
                    previous, size, count = word, size + length, count + 1
        free(self.text)
        self.text, self._size, self.count = text, size, count
        if count > MAX_WORDS:
            raise _too_many()
        self._squeeze_at = min(max(self._squeeze_at, 4 * count), <size_t>LAST_SQUEEZE)
        return 0
