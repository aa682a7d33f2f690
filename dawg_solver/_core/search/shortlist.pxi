# The best words so far. Newcomers pile up behind those kept, until a sort cuts the list back;
# after that the last one kept is the bar that a newcomer must clear.

cdef enum:
    NO_LIMIT = 1000000000  # more than any lexicon's words
    LEAST_PILE = 64  # words between two cuts
    WORDS_BETWEEN_SIGNALS = 65536  # in a merge

ctypedef struct Entry:
    double merit  # greater comes first
    uint64_t head  # the first eight tiles of the alphagram, as a number that sorts like them
    uint32_t block  # where in `_text` the word lies, in eights of bytes; its alphagram follows
    uint32_t length


cdef class Shortlist(Asker):
    """Words by merit, then perhaps by alphagram, then as they came. An item is a word or a set."""

    cdef Entry* _entries
    cdef uint64_t* _text
    cdef Py_ssize_t _count, _room, _blocks, _block_room  # of each, how many are used and there are
    cdef Py_ssize_t _wanted  # items
    cdef Py_ssize_t _kept  # the words of that many items, or 0 until there have been so many
    cdef Py_ssize_t _sorted  # the words left by the last cut
    cdef bint _in_sets, _by_alphagram
    cdef bint _uneven_sets  # anagrams differ in merit, and a set has that of its best
    cdef bint _alphagrams_only  # merit is left aside
    cdef Chances _chances

    def __dealloc__(self):
        free(self._entries)
        free(self._text)

    cdef inline const uint8_t* tiles(self, const Entry* entry) noexcept nogil:
        return <const uint8_t*>(self._text + entry.block)

    cdef inline int _blocks_for(self, int length) noexcept nogil:
        return ((length << self._by_alphagram) + 7) // 8

    cdef void clear(self) noexcept nogil:
        self._count = self._blocks = self._kept = self._sorted = 0

    cdef void offer(self, const uint8_t* word, int length, double merit) noexcept nogil:
        cdef Entry* entry
        if self._kept and merit < self._entries[self._kept - 1].merit * (1 - ROUNDING):
            return
        if (entry := self._write(word, length, merit)) == NULL:
            self._failed = True
            return
        if self._kept and self._compare(entry, self._entries + self._kept - 1) >= self._in_sets:
            return
        self._count += 1
        self._blocks += self._blocks_for(length)
        if self._count >= 2 * max(self._wanted, self._sorted) + LEAST_PILE:
            if not self._uneven_sets:
                self.cut()
                self._drop_unused_text()

    cdef Entry* _write(self, const uint8_t* word, int length, double merit) noexcept nogil:
        """Put a word after the last, without counting it yet. NULL if there is no memory."""
        if not _reserve(<void**>&self._entries, &self._room, self._count + 1, sizeof(Entry)):
            return NULL
        if not _reserve(<void**>&self._text, &self._block_room, self._blocks + 16, 8):
            return NULL
        cdef Entry* entry = self._entries + self._count
        cdef uint8_t* tiles = <uint8_t*>(self._text + self._blocks)
        entry[0] = Entry(merit, 0, self._blocks, length)
        memcpy(tiles, word, length)
        if self._by_alphagram:
            entry.head = _write_alphagram(word, length, tiles + length)
        return entry

    cdef inline int _compare(self, const Entry* a, const Entry* b) noexcept nogil:
        """Negative if `a` comes first, positive if `b` does, and 0 if they tie."""
        if self._chances is not None:
            if self._chances.is_in_doubt(a.merit, a.length, b.merit, b.length):
                return self._compare_exactly(a, b)
        if a.merit != b.merit and not self._alphagrams_only:
            return -1 if a.merit > b.merit else 1
        return self._compare_alphagrams(a, b) if self._by_alphagram else 0

    cdef inline int _compare_alphagrams(self, const Entry* a, const Entry* b) noexcept nogil:
        if a.head != b.head:
            return -1 if a.head < b.head else 1
        cdef int shared = min(a.length, b.length)
        cdef int order = memcmp(self.tiles(a) + a.length, self.tiles(b) + b.length, shared)
        return order or <int>a.length - <int>b.length

    cdef int _compare_exactly(self, const Entry* a, const Entry* b) noexcept nogil:
        cdef int order = self._compare_alphagrams(a, b)
        cdef const uint8_t* first = self.tiles(a) + a.length
        cdef const uint8_t* second = self.tiles(b) + b.length
        if order == 0:
            return 0
        cdef PyObject* compare = <PyObject*>self._chances.compare
        return self.ask(compare, second, b.length, first, a.length) or order

    cdef inline bint starts_item(self, Py_ssize_t place) noexcept nogil:
        cdef const Entry* entry = self._entries + place
        return not self._in_sets or place == 0 or self._compare_alphagrams(entry - 1, entry) != 0

    cdef Py_ssize_t end_of(self, Py_ssize_t items) noexcept nogil:
        """How many words the first so many items hold, once sorted."""
        cdef Py_ssize_t place
        for place in range(self._count):
            items -= self.starts_item(place)
            if items < 0:
                return place
        return self._count

    cdef void cut(self) noexcept nogil:
        """Sort the words, and keep the items wanted."""
        if self._uneven_sets:
            self._even_out_sets()
        self._sort()
        self._count = self._sorted = self.end_of(self._wanted)
        self._kept = self._count if self.end_of(self._wanted - 1) < self._count else 0

    cdef void _even_out_sets(self) noexcept nogil:
        """Give each word the merit of its set, and put the words of a set in order of their own."""
        cdef Py_ssize_t place
        self._sort()
        self._alphagrams_only = True
        self._sort()
        self._alphagrams_only = False
        for place in range(self._count):
            if not self.starts_item(place):
                self._entries[place].merit = self._entries[place - 1].merit

    cdef void _drop_unused_text(self) noexcept nogil:
        cdef uint64_t* text = <uint64_t*>malloc(8 * self._block_room)
        cdef Entry* entry = self._entries
        if text == NULL:
            self._failed = True
            return
        self._blocks = 0
        while entry < self._entries + self._count:
            memcpy(text + self._blocks, self.tiles(entry), 8 * self._blocks_for(entry.length))
            entry.block = self._blocks
            self._blocks += self._blocks_for(entry.length)
            entry += 1
        free(self._text)
        self._text = text

    cdef void _sort(self) noexcept nogil:
        cdef Entry* spare = <Entry*>malloc((self._count // 2 + 1) * sizeof(Entry))
        if spare == NULL:
            self._failed = True
        self._merge_sort(self._entries, self._count, spare)
        free(spare)

    cdef void _merge_sort(self, Entry* entries, Py_ssize_t count, Entry* spare) noexcept nogil:
        """A stable sort, which gives up when anything fails. `spare` has room for half."""
        cdef Py_ssize_t half = count // 2
        cdef Entry* left = spare
        cdef Entry* right = entries + half
        cdef Entry* end = entries + count
        if count < 2 or self._failed:
            return
        self._merge_sort(entries, half, spare)
        self._merge_sort(right, count - half, spare)
        if count >= WORDS_BETWEEN_SIGNALS:
            self.look_for_signals()
        if self._failed or self._compare(right - 1, right) <= 0:
            return
        memcpy(spare, entries, half * sizeof(Entry))
        while left < spare + half:
            if right < end and self._compare(right, left) < 0:
                entries[0] = right[0]
                right += 1
            else:
                entries[0] = left[0]
                left += 1
            entries += 1


cdef inline bint _reserve(
    void** data, Py_ssize_t* room, Py_ssize_t needed, size_t size
) noexcept nogil:
    """See that an array has room for so many things of this size, and say whether it has."""
    cdef void* larger
    if needed <= room[0]:
        return True
    if (larger := realloc(data[0], 2 * needed * size)) == NULL:
        return False
    data[0], room[0] = larger, 2 * needed
    return True


cdef inline uint64_t _write_alphagram(const uint8_t* word, int length, uint8_t* out) noexcept nogil:
    """Write a word's tiles in order, and return the `head` of an entry."""
    cdef uint64_t head = 0
    cdef int i, place
    for i in range(length):
        place = i
        while place and out[place - 1] > word[i]:
            out[place] = out[place - 1]
            place -= 1
        out[place] = word[i]
    for i in range(min(length, 8)):
        head |= <uint64_t>out[i] << (56 - 8 * i)
    return head
