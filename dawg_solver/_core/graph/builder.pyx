"""Gathers words as packed tile numbers, in any order, and sorts them for the minimizer."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset, strcmp, strlen

from ..base.codec cimport Codec, as_text
from .graph cimport MAX_WORD, MAX_WORDS
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick

from ...errors import LimitError

include "minimizer.pxi"
include "trie_walk.pxi"

cdef enum:
    FEW = 24  # words that insertion sorts faster than another radix pass
    SLACK = 8  # readable bytes after the last word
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
    """Sort words that share `depth` tiles, and say whether the sort was interrupted."""
    cdef uint32_t[256] ends
    cdef const uint8_t* text = s.text + depth
    cdef uint8_t* tiles = s.tiles
    cdef uint32_t* spare = s.spare
    cdef size_t i, total = 0
    cdef int tile, highest = 0
    if count <= FEW:
        _insertion_sort(text, starts, count)
        return False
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
    for tile in range(1, highest + 1):  # the words under 0 have ended, and are equal
        count = ends[tile] - ends[tile - 1]
        if count > 1 and _radix_sort(s, starts + ends[tile - 1], count, depth + 1):
            return True
    return False


cdef bint _list_starts(const uint8_t* text, uint32_t* starts, size_t count) noexcept nogil:
    """Find where each word starts, and say whether they are in order already."""
    cdef bint ordered = True
    cdef size_t i, at = 0
    for i in range(count):
        starts[i] = at
        if ordered and i:
            ordered = strcmp(<const char*>text + starts[i - 1], <const char*>text + at) <= 0
        at += strlen(<const char*>text + at) + 1
    return ordered


cdef _too_many():
    return LimitError(f"a lexicon may hold at most {MAX_WORDS:,} words; split the list")


@cython.final
cdef class WordBuffer:
    """Words on their way to a graph. Not to be shared between threads."""

    def __cinit__(self):
        self._squeeze_at = FIRST_SQUEEZE

    def __dealloc__(self):
        free(self._text)

    cdef uint8_t* next_word(self) except NULL:
        cdef size_t capacity
        cdef uint8_t* text
        if self._count >= self._squeeze_at:
            self._squeeze()
        if self._size + MAX_WORD + 1 + SLACK > self._capacity:
            capacity = self._capacity + self._capacity // 2 + 4096
            if (text := <uint8_t*>realloc(self._text, capacity)) == NULL:
                raise MemoryError()
            self._text, self._capacity = text, capacity
        return self._text + self._size

    cdef void commit(self, int length) noexcept:
        self._text[self._size + length] = 0
        self._size += length + 1
        self._count += 1
        self.added += 1

    def add_run(
        self, Codec codec not None, list words not None, Py_ssize_t start, int least, int most
    ):
        """Add `words[start:]`, and return the index of the first that will not go, or the end."""
        cdef Py_ssize_t i = max(start, 0)
        cdef int length
        while i < len(words):
            breathe(i)
            length = codec.encode(as_text(words[i]), self.next_word(), MAX_WORD)
            if not max(least, 1) <= length <= most:
                break
            self.commit(length)
            i += 1
        return i

    def add_trie(self, root, Codec codec not None, no_children):
        """Add the words of a pygtrie trie whose steps are the codec's tiles."""
        cdef uint8_t[MAX_WORD] word
        add_trie_words(self, root, codec.numbers, no_children, word, 0)

    def clear(self):
        """Give the memory back."""
        free(self._text)
        self._text = NULL
        self._size = self._capacity = self._count = 0

    def renumber(self, bytes numbers not None):
        """Give tile n the number `numbers[n - 1]`."""
        cdef bytes table = (b"\0" + numbers).ljust(256, b"\0")
        cdef size_t i
        for i in range(self._size):
            self._text[i] = (<const uint8_t*>table)[self._text[i]]

    def minimize(self, int tile_count):
        """The packed minimal DAWG of the words."""
        cdef uint32_t* starts = self._sorted_starts()
        try:
            packed = minimize(self._text, starts, self._count, tile_count)
        finally:
            free(starts)
        if int.from_bytes(packed[:4], "little") > MAX_WORDS:
            raise _too_many()
        return packed

    cdef uint32_t* _sorted_starts(self) except NULL:
        cdef size_t room = self._count + 1
        cdef uint32_t* starts = <uint32_t*>malloc(room * sizeof(uint32_t))
        cdef Sorter s
        s.text = self._text
        s.spare, s.tiles = <uint32_t*>malloc(room * sizeof(uint32_t)), <uint8_t*>malloc(room)
        start_pace(&s.pace)
        s.pace.out_of_memory = starts == NULL or s.spare == NULL or s.tiles == NULL
        if not (s.pace.out_of_memory or tick(&s.pace, self._count)):
            if not _list_starts(s.text, starts, self._count):
                _radix_sort(&s, starts, self._count, 0)
        free(s.spare)
        free(s.tiles)
        if s.pace.out_of_memory or s.pace.interrupted:
            free(starts)
        end_pace(&s.pace)
        return starts

    cdef int _squeeze(self) except -1:
        """Remove repeats, so that endless input needs bounded memory and meets the limit."""
        cdef uint32_t* starts = self._sorted_starts()
        cdef uint8_t* text = <uint8_t*>malloc(self._size + SLACK)
        cdef const char* previous = b""
        cdef const char* word
        cdef size_t i, length, size = 0, count = 0
        if text == NULL:
            free(starts)
            raise MemoryError()
        with nogil:
            for i in range(self._count):
                word = <const char*>self._text + starts[i]
                if strcmp(word, previous):
                    length = strlen(word) + 1
                    memcpy(text + size, word, length)
                    previous, size, count = word, size + length, count + 1
        free(starts)
        free(self._text)
        self._text, self._capacity, self._size, self._count = text, self._size, size, count
        if count > MAX_WORDS:
            raise _too_many()
        self._squeeze_at = min(max(self._squeeze_at, 4 * count), <size_t>LAST_SQUEEZE)
        return 0
