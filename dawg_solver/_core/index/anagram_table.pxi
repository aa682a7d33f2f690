# A hash table from a rack to its exact anagrams, for one length and one number of blanks.
#
# Each tile has a prime, and a key is the product of the primes of a rack's real tiles. That names
# the multiset exactly, in any order, with no collisions to check. A word is filed under every rack
# that makes it. Common tiles get the small primes; if some word's product still needs more than 64
# bits the table is not built, and the letter index answers.

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..base.codec cimport Rack
from ..base.limits cimport MAX_WORD
from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..base.platform cimport allocate_table, multiply
from ..graph.found cimport Found, added, only_lists, room_for
from ..graph.selection cimport word_at

cdef enum:
    MAX_KEYS = MAX_WORD * MAX_WORD // 2  # for one word
    ENTRY_STEPS = 8  # to file a word under one key
    ENTRY_BYTES = 12

ctypedef struct Slot:
    uint64_t key  # 0 if the slot is free
    uint32_t start, count  # of its words in `_filed`


cdef uint32_t _prime_after(uint32_t number) noexcept:
    cdef uint32_t divisor = 2
    number += 1
    while divisor * divisor <= number:
        if number % divisor:
            divisor += 1
        else:
            number, divisor = number + 1, 2
    return number


cdef inline size_t _hash(uint64_t key, int width) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL >> (64 - width)


cdef inline Slot* _slot(Slot* slots, int width, uint64_t key) noexcept nogil:
    """The slot that holds this key, or the free one where it belongs."""
    cdef size_t place = _hash(key, width)
    while slots[place].key != key and slots[place].key:
        place = (place + 1) & ((<size_t>1 << width) - 1)
    return slots + place


@cython.final
@cython.internal
cdef class AnagramTable(WordTexts):
    cdef Slot* _slots  # 2 ** _width of them, at most half full
    cdef uint32_t* _filed  # places
    cdef PyObject** _strings  # the same words, which spares a query a read from memory for each
    cdef bint _may_overflow  # whether some rack of this length has no key
    # Without blanks most racks make no word. A bit for each longer hash, set if a key has it, says
    # so from a sixteenth of the memory.
    cdef uint8_t* _hashes
    cdef size_t _key_count, _entries, _bytes
    cdef int _width, _length, _blanks, _tile_count
    cdef uint32_t _primes[256]

    def __cinit__(self, int shortest, int longest, int blanks):
        self._length, self._blanks, self._width = longest, blanks, 1

    def __dealloc__(self):
        free(self._slots)
        free(self._filed)
        free(self._strings)
        free(self._hashes)

    cdef int plan(self, Index index) except -1:
        cdef int keys = (1, self._length, self._length * (self._length - 1) // 2)[self._blanks]
        WordTexts.plan(self, index)
        self._tile_count = index.graph.tile_count
        self.build_steps += self.count * keys * ENTRY_STEPS
        self.memory += self.count * (2 * sizeof(Slot) + keys * ENTRY_BYTES)
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef size_t i
        if not WordTexts.build(self, index, budget):
            return False
        if self.words.texts == NULL:
            return True
        self._strings = <PyObject**>allocate_table((self._entries + 1) * sizeof(PyObject*))
        if self._strings == NULL:
            raise MemoryError()
        for i in range(self._entries):
            self._strings[i] = self.words.texts[self._filed[i]]
        return True

    cdef Py_ssize_t fill(self, size_t budget) except -2:
        cdef Pace pace
        cdef bint fits
        self._choose_primes()
        start_pace(&pace)
        fits = self._count_keys(budget, &pace)
        if fits:
            self._file_words(&pace)
        if fits and self._blanks == 0:
            self._note_hashes(&pace)
        end_pace(&pace)
        return <Py_ssize_t>self._bytes if fits else -1

    cdef int _choose_primes(self) except -1:
        cdef Py_ssize_t[256] uses = [0] * 256
        cdef Py_ssize_t place
        cdef uint32_t prime = 1
        cdef int i
        for place in range(self.count):
            for i in range(self._length):
                uses[word_at(&self.words, place)[1 + i]] += 1
        for _, i in sorted([(-uses[i], i) for i in range(1, self._tile_count + 1)]):
            self._primes[i] = prime = _prime_after(prime)
        self._may_overflow = (<object>prime) ** (self._length - self._blanks) >> 64 != 0
        return 0

    cdef int _keys_of(self, const uint8_t* word, uint64_t* keys) noexcept nogil:
        """Write the keys of the distinct racks that make a word, and return how many, or 0."""
        cdef uint32_t[MAX_WORD] primes  # sorted, so that equal tiles lie together
        cdef uint64_t product = 1, rest
        cdef int i, j, count = 0
        for i in range(self._length):
            if not multiply(&product, self._primes[word[i]]):
                return 0
            j = i
            while j and primes[j - 1] > self._primes[word[i]]:
                primes[j] = primes[j - 1]
                j -= 1
            primes[j] = self._primes[word[i]]
        if self._blanks == 0:
            keys[0] = product
            return 1
        for i in range(self._length):
            if i and primes[i] == primes[i - 1]:
                continue
            rest = product // primes[i]
            if self._blanks == 1:
                keys[count] = rest
                count += 1
                continue
            for j in range(i + 1, self._length):
                keys[count] = rest // primes[j]
                count += j == i + 1 or primes[j] != primes[j - 1]
        return count

    cdef bint _count_keys(self, size_t budget, Pace* pace) noexcept nogil:
        """Give every key a slot and count its words. Says whether the table can be had."""
        cdef uint64_t[MAX_KEYS] keys
        cdef Py_ssize_t place
        cdef Slot* slot
        cdef int i, key_count
        cdef size_t slot_bytes = sizeof(Slot) + (self._blanks == 0)  # with its byte of `_hashes`
        if not self._grow(pace):
            return False
        for place in range(self.count):
            key_count = self._keys_of(word_at(&self.words, place) + 1, keys)
            while 2 * (self._key_count + key_count) > <size_t>1 << self._width:
                if sizeof(Slot) << (self._width + 1) > budget or not self._grow(pace):
                    return False
            for i in range(key_count):
                slot = _slot(self._slots, self._width, keys[i])
                self._key_count += slot.key == 0
                slot.key = keys[i]
                slot.count += 1
            self._entries += key_count
            self._bytes = (slot_bytes << self._width) + self._entries * ENTRY_BYTES
            if key_count == 0 or self._bytes > budget or tick(pace, 4 * key_count):
                return False
        return True

    cdef bint _grow(self, Pace* pace) noexcept nogil:
        cdef Slot* slots = <Slot*>allocate_table(sizeof(Slot) << (self._width + 1))
        cdef size_t i
        if slots == NULL:
            pace.out_of_memory = True
            return False
        memset(slots, 0, sizeof(Slot) << (self._width + 1))
        for i in range(<size_t>(self._slots != NULL) << self._width):
            if self._slots[i].key:
                _slot(slots, self._width + 1, self._slots[i].key)[0] = self._slots[i]
        free(self._slots)
        self._slots = slots
        self._width += 1
        return True

    cdef void _file_words(self, Pace* pace) noexcept nogil:
        """Fill each slot's share of `_filed` from its end, last word first."""
        cdef uint64_t[MAX_KEYS] keys
        cdef size_t i, end = 0
        cdef Py_ssize_t place
        cdef Slot* slot
        self._filed = <uint32_t*>allocate_table((self._entries + 1) * sizeof(uint32_t))
        if self._filed == NULL:
            pace.out_of_memory = True
            return
        for i in range(<size_t>1 << self._width):
            end += self._slots[i].count
            self._slots[i].start = end
        for place in range(self.count - 1, -1, -1):
            for i in range(<size_t>self._keys_of(word_at(&self.words, place) + 1, keys)):
                slot = _slot(self._slots, self._width, keys[i])
                slot.start -= 1
                self._filed[slot.start] = place
            if tick(pace, 64):
                return

    cdef void _note_hashes(self, Pace* pace) noexcept nogil:
        cdef size_t i, bit
        self._hashes = <uint8_t*>calloc(<size_t>1 << self._width, 1)
        if self._hashes == NULL:
            pace.out_of_memory = True
            return
        for i in range(<size_t>1 << self._width):
            bit = _hash(self._slots[i].key, self._width + 3)
            self._hashes[bit >> 3] |= 1 << (bit & 7)

    cdef inline void feed(self, const Rack* rack, Found* found) noexcept nogil:
        cdef uint64_t key = 1
        cdef uint32_t* places
        cdef size_t i
        cdef size_t real = rack.size - rack.blanks
        if self._may_overflow:
            for i in range(real):
                if not multiply(&key, self._primes[rack.tiles[i]]):
                    return
        else:  # in pairs, which halves the wait for the product
            key = self._primes[rack.tiles[0]] if real & 1 else 1
            for i in range(real & 1, real, 2):
                key *= <uint64_t>self._primes[rack.tiles[i]] * self._primes[rack.tiles[i + 1]]
        cdef size_t bit = _hash(key, self._width + 3)
        if self._hashes != NULL and not self._hashes[bit >> 3] >> (bit & 7) & 1:
            return
        cdef Slot slot = _slot(self._slots, self._width, key)[0]
        found.words = self.words
        if only_lists(found):
            found.ready, found.count = self._strings + slot.start, slot.count
        elif (places := room_for(found, slot.count)) != NULL:
            memcpy(places, self._filed + slot.start, slot.count * sizeof(uint32_t))
            added(found, slot.count)
