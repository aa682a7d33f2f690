# Packs the words that a text can make, for the phrase search. packed_words.pxd has the layout.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..base.codec cimport Codec, as_text
from ..base.limits cimport MAX_RACK, MAX_WORD, MAX_WORDS
from ..base.pace cimport breathe
from ..graph.graph cimport bit_width
from .packed_words cimport MAX_KINDS, NO_WORD, Words, counts_of, row_of, slot_of


@cython.final
cdef class PackedWords:
    """`text` holds tile numbers. `words` are in alphabet order, and the text can make each."""

    cdef Words words
    cdef list texts  # by word number

    def __cinit__(self, Codec codec not None, bytes text not None, list words not None):
        cdef long long[256] uses
        cdef uint8_t tile
        if len(text) > MAX_RACK or len(words) > MAX_WORDS:
            raise ValueError("the text or the list of words is too long")
        memset(uses, 0, sizeof(uses))
        self._sort(codec, words, uses)
        tiles = [pair[1] for pair in sorted([(uses[tile], tile) for tile in set(text)])]
        self._lay_out(tiles, text)
        kinds = bytes([tiles.index(n) if n in tiles else 0 for n in range(256)])
        self._pack(codec, kinds)

    def __dealloc__(self):
        free(self.words.counts)
        free(self.words.lengths)
        free(self.words.next_alike)
        free(self.words.slots)
        free(self.words.rows)

    cdef int _sort(self, Codec codec, list texts, long long* uses) except -1:
        """Number the words, and count how often they use each tile."""
        cdef list by_length = [[] for _ in range(MAX_WORD + 1)]
        cdef uint8_t[MAX_WORD] tiles
        cdef Py_ssize_t done
        cdef int i, length
        for done, text in enumerate(texts):
            breathe(done)
            length = codec.encode(as_text(text), tiles, MAX_WORD)
            if length < 1:
                raise ValueError("a word is not of these tiles")
            by_length[length].append(text)
            for i in range(length):
                uses[tiles[i]] += 1
        self.texts, self.words.shortest = [], 1
        for length in range(MAX_WORD, -1, -1):
            if by_length[length]:
                self.words.shortest = length
            self.texts += by_length[length]
            self.words.count = self.words.at_least[length] = len(self.texts)
        return 0

    cdef int _lay_out(self, list tiles, bytes text) except -1:
        """Give each tile a field."""
        cdef int kind, tile, width, lane = 0, bit = 0
        cdef uint64_t count
        for kind, tile in enumerate(tiles):
            count = text.count(tile)
            width = bit_width(count)
            if bit + width >= 64:
                lane, bit = lane + 1, 0
            self.words.places[kind], self.words.masks[kind] = 64 * lane + bit, (1 << width) - 1
            self.words.text.lanes[lane] |= count << bit
            self.words.ones.lanes[lane] |= (<uint64_t>1) << bit
            self.words.guards.lanes[lane] |= (<uint64_t>1) << (bit + width)
            bit += width + 1
        self.words.lanes, self.words.size, self.words.kinds = lane + 1, len(text), len(tiles)
        return 0

    cdef int _pack(self, Codec codec, const uint8_t* kinds) except -1:
        cdef Words* words = &self.words
        cdef size_t slot, room = words.count + 1
        cdef int i, place, slot_bits = bit_width(room) + 2  # mostly empty, since most searches miss
        cdef uint8_t[MAX_WORD] tiles
        cdef uint64_t* counts
        cdef Py_ssize_t word
        words.counts = <uint64_t*>calloc(room, words.lanes * sizeof(uint64_t))
        words.lengths = <uint8_t*>calloc(room, 1)
        words.next_alike = <uint32_t*>calloc(room, sizeof(uint32_t))
        words.slots = <uint32_t*>calloc((<size_t>1) << slot_bits, sizeof(uint32_t))
        if not (words.counts and words.lengths and words.next_alike and words.slots):
            raise MemoryError()
        if words.kinds <= MAX_KINDS:  # the search can do without them
            words.row_size = 32 if words.kinds <= 32 else MAX_KINDS
            words.rows = <uint8_t*>calloc(room, words.row_size)
        words.slot_shift = 64 - slot_bits
        for slot in range((<size_t>1) << slot_bits):
            words.slots[slot] = NO_WORD
        for word in range(<Py_ssize_t>words.count - 1, -1, -1):
            breathe(word)
            counts = counts_of(words, word)
            words.lengths[word] = codec.encode(as_text(self.texts[word]), tiles, MAX_WORD)
            for i in range(words.lengths[word]):
                place = words.places[kinds[tiles[i]]]
                counts[place >> 6] += (<uint64_t>1) << (place & 63)
                if words.rows != NULL:
                    row_of(words, word)[kinds[tiles[i]]] += 1
            slot = slot_of(words, counts)
            words.next_alike[word] = words.slots[slot]
            words.slots[slot] = word
        return 0
