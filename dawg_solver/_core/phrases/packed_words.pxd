# The words that a text can make, as counts of tiles packed so that a subtraction compares them all.
#
# Each distinct tile of the text has a field just wide enough for its count, topped by a guard bit
# that absorbs a borrow. Fields fill 64-bit lanes from the bottom, rarest tile first. Words are
# numbered longest first, then in alphabet order.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.limits cimport MAX_WORD

cdef enum:
    MAX_LANES = 10  # 255 tiles need at most 510 bits, and a lane wastes at most 8
    MAX_KINDS = 64  # of tile in a text, for `Words.rows`
    NO_WORD = 0x7FFFFFFF

ctypedef struct Counts:
    uint64_t lanes[MAX_LANES]

ctypedef struct Words:
    uint32_t count
    int lanes
    int size, shortest  # tiles in the text, and in its shortest word
    Counts text, guards, ones  # `ones` has a count of one in every field
    uint64_t* counts  # `lanes` for each word
    uint8_t* lengths
    uint32_t at_least[MAX_WORD + 2]  # by length, how many words are that long or longer
    uint32_t* next_alike  # for each word, a later one in the same slot, or NO_WORD
    uint32_t* slots  # by hash of the counts, the first word, or NO_WORD
    int slot_shift
    int kinds  # distinct tiles in the text, numbered in the order of their fields
    int places[256]  # by kind, the bit at which its field starts, counted through the lanes
    uint8_t masks[256]  # by kind, the bits of its field, shifted down
    uint8_t* rows  # the counts again, as a byte for each kind; NULL if there are too many kinds
    int row_size  # 32 or MAX_KINDS


cdef inline uint64_t* counts_of(const Words* words, size_t word) noexcept nogil:
    return words.counts + word * words.lanes


cdef inline uint8_t* row_of(const Words* words, size_t word) noexcept nogil:
    return words.rows + word * words.row_size


cdef inline int count_in(const Words* words, const Counts* counts, int kind) noexcept nogil:
    return (counts.lanes[words.places[kind] >> 6] >> (words.places[kind] & 63)) & words.masks[kind]


cdef inline uint64_t field_of(const Words* words, int kind) noexcept nogil:
    """The bits of a kind's field, in its lane."""
    return <uint64_t>words.masks[kind] << (words.places[kind] & 63)


cdef inline int rarest_kind(const Words* words, const Counts* counts) noexcept nogil:
    """The first kind among some tiles. There must be one."""
    cdef int kind = 0
    while not count_in(words, counts, kind):
        kind += 1
    return kind


cdef inline void subtract(
    const Words* words, const Counts* counts, uint32_t word, Counts* rest
) noexcept nogil:
    cdef int lane
    for lane in range(words.lanes):
        rest.lanes[lane] = counts.lanes[lane] - counts_of(words, word)[lane]


cdef inline size_t slot_of(const Words* words, const uint64_t* counts) noexcept nogil:
    cdef uint64_t mixed = 0
    cdef int lane
    for lane in range(words.lanes):
        mixed = (mixed ^ (mixed >> 32) ^ counts[lane]) * 0x9E3779B97F4A7C15ULL
    return mixed >> words.slot_shift


cdef inline uint32_t word_with(
    const Words* words, const Counts* counts, uint32_t start
) noexcept nogil:
    """The first word from number `start` on that has exactly these tiles, or NO_WORD."""
    cdef uint32_t word = words.slots[slot_of(words, counts.lanes)]
    cdef uint64_t differences
    cdef int lane
    while word != NO_WORD:
        differences = word < start
        for lane in range(words.lanes):
            differences |= counts.lanes[lane] ^ counts_of(words, word)[lane]
        if not differences:
            break
        word = words.next_alike[word]
    return word


cdef inline uint64_t tiles_in(const Words* words, uint64_t counts, int lane) noexcept nogil:
    """The guard bit of each tile whose count in this lane is not 0."""
    return ((counts | words.guards.lanes[lane]) - words.ones.lanes[lane]) & words.guards.lanes[lane]
