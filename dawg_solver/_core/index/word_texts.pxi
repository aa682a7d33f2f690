# The words of some lengths, ready as strings, tiles and ranks. That is most of what an aid saves,
# and most of its memory.

from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec
from ..base.limits cimport MAX_WORD
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick
from ..base.platform cimport count_bits, lowest_bit
from ..graph.found cimport (
    Found, Lane, added, items_of, only_counts, only_lists, room_for, room_for_lanes,
)
from ..graph.graph cimport Arc, Ranks, ends_word, length_bits
from ..graph.selection cimport Words, word_at

cdef enum:
    WORD_STEPS = 24  # to list a word and make its string
    TEXT_BYTES = 104  # about the most that a kept str takes, besides two bytes a tile

ctypedef struct Lister:
    Ranks graph
    int shortest, longest
    uint8_t* tiles  # where the next word goes
    uint32_t* rank
    size_t stride
    uint8_t word[MAX_WORD + 1]  # its length, then its tiles
    Pace pace


cdef class WordTexts(Aid):
    """By itself it lists the words under a prefix. Subclasses can also search them."""

    def __cinit__(self, int shortest, int longest, *_):
        self.shortest, self.longest = shortest, longest

    def __dealloc__(self):
        free(<void*>self.words.tiles)
        free(<void*>self.words.ranks)

    cdef int plan(self, Index index) except -1:
        self.count = sum([index.count(n) for n in range(self.shortest, self.longest + 1)])
        self.words.stride = min(self.longest, index.graph.longest) // 8 * 8 + 8
        self.memory = _bytes_for(self, index)
        self.build_steps, self.query_steps = self.count * WORD_STEPS, 16
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef size_t word_bytes = _bytes_for(self, index)
        cdef Py_ssize_t own_bytes
        cdef Lister lister
        lister.shortest, lister.longest = self.shortest, self.longest
        lister.graph, lister.stride = index.graph.ranks(), self.words.stride
        self.words.tiles = lister.tiles = <uint8_t*>calloc(self.count + 2, lister.stride)
        self.words.ranks = lister.rank = <uint32_t*>calloc(self.count + 1, sizeof(uint32_t))
        if lister.tiles == NULL or lister.rank == NULL:
            raise MemoryError()
        start_pace(&lister.pace)
        _list_words(&lister, lister.graph.root, 0, 0)
        end_pace(&lister.pace)
        if (own_bytes := self.fill(budget - word_bytes)) < 0:
            return False
        if index._texts is not None:
            self.texts = _shared_texts(index._texts, index.codec, &self.words, self.count)
            self.words.texts = items_of(self.texts)
        self.memory = word_bytes + own_bytes
        return True

    cdef Py_ssize_t fill(self, size_t budget) except -2:
        return 0


cdef bint _list_words(Lister* lister, const Arc* arc, int depth, uint32_t rank) noexcept nogil:
    """List the words that run through `arc`, the first of which has this rank."""
    cdef const Arc* steps = lister.graph.arcs + arc.first
    cdef const uint32_t* before = lister.graph.before + arc.first
    cdef uint32_t wanted = length_bits(lister.shortest - depth - 1, lister.longest - depth - 1)
    cdef int i
    if ends_word(arc) and depth >= lister.shortest:
        lister.word[0], lister.rank[0] = depth, rank
        memcpy(lister.tiles, lister.word, depth + 1)
        lister.tiles += lister.stride
        lister.rank += 1
    rank += ends_word(arc) - before[0]
    for i in range(arc.degree):
        if steps[i].lengths & wanted:
            lister.word[depth + 1] = steps[i].tile
            if _list_words(lister, steps + i, depth + 1, rank + before[i]):
                return True
    return tick(&lister.pace, 2 * arc.degree)


cdef Py_ssize_t _bytes_for(WordTexts aid, Index index) except -1:
    """What one more aid needs for its words, given the strings that other aids have made."""
    cdef Py_ssize_t total = aid.count * (sizeof(uint32_t) + aid.words.stride)
    cdef dict made = index._texts
    if made is None:
        return total
    total += aid.count * sizeof(PyObject*)
    for length in range(aid.shortest, aid.longest + 1):
        if length not in made:
            total += index.count(length) * (TEXT_BYTES + 2 * length)
    return total


cdef list _shared_texts(dict made, Codec codec, const Words* words, Py_ssize_t count):
    """The text of these words, which are all the lexicon's words of some lengths."""
    cdef list known = [made.get(length, []) for length in range(MAX_WORD + 1)]
    cdef Py_ssize_t[MAX_WORD + 1] used
    cdef list alike, texts = []
    cdef const uint8_t* word
    cdef Py_ssize_t place
    memset(used, 0, sizeof(used))
    for place in range(count):
        breathe(place)
        word = word_at(words, place)
        alike = known[word[0]]
        if used[word[0]] == len(alike):
            alike.append(codec.decode(word + 1, word[0]))
        texts.append(alike[used[word[0]]])
        used[word[0]] += 1
    made.update({length: alike for length, alike in enumerate(known) if alike})
    return texts


cdef void feed_range(const Words* words, uint32_t first, size_t count, Found* found) noexcept nogil:
    """Feed so many neighbouring places."""
    cdef uint32_t* places
    cdef size_t i, batch
    found.words = words[0]
    if only_counts(found):
        found.counted += count
        return
    if only_lists(found):
        found.ready, found.count = words.texts + first, count
        return
    while count:
        batch = min(count, max(found.due - found.count, <size_t>1))
        if (places := room_for(found, batch)) == NULL:
            return
        for i in range(batch):
            places[i] = first + i
        if added(found, batch) or tick(&found.pace, batch // 4):
            return
        first, count = first + batch, count - batch


cdef bint feed_hits(
    const uint64_t* hits, const uint32_t* lanes, size_t count, Found* found
) noexcept nogil:
    """Places go four at a time, with padding, so that the loop is easy to foresee."""
    cdef size_t i, total = 0
    cdef uint32_t* places
    cdef uint32_t* four
    cdef uint32_t first, j
    cdef uint64_t bits
    cdef Lane* kept
    if only_lists(found):
        if (kept := room_for_lanes(found, count)) == NULL:
            return True
        for i in range(count):
            kept[i] = Lane(found.words.texts + (lanes[i] << 6), hits[i])
            total += count_bits(hits[i])
        found.lane_count += count
        return added(found, total)
    for i in range(count):
        total += count_bits(hits[i])
    if only_counts(found):
        found.counted += total
        return False
    if (places := room_for(found, total + 4)) == NULL:
        return True
    for i in range(count):
        bits, first, four = hits[i], lanes[i] << 6, places
        places += count_bits(bits)
        while True:
            for j in range(4):
                four[j] = first + lowest_bit(bits | <uint64_t>1 << 63)
                bits &= bits - 1
            if not bits:
                break
            four += 4
    return added(found, total)
