# Lists of the words of a text, by number and in order.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ..base.pace cimport Pace
from .packed_words cimport Counts, Words

ctypedef struct WordList:  # starts zeroed, and its owner frees `items`
    uint32_t* items
    uint32_t count, room


cdef inline bint stopped(const Pace* pace) noexcept nogil:
    return pace.interrupted or pace.out_of_memory


cdef inline bint make_room(WordList* words, uint32_t count, Pace* pace) noexcept nogil:
    """Empty a list, and say whether it can now take this many words."""
    words.count = 0
    if count >= words.room:
        free(words.items)
        words.items = <uint32_t*>malloc((<size_t>count + 1) * sizeof(uint32_t))
        words.room = count + 1 if words.items != NULL else 0
        pace.out_of_memory |= words.items == NULL
    return words.items != NULL


cdef inline uint32_t _sift_lanes(
    const Words* words, const Counts* rest, const uint32_t* items, uint32_t count, uint32_t* out,
    int lanes,
) noexcept nogil:
    cdef const uint64_t* counts = words.counts
    cdef uint64_t borrows, difference
    cdef uint32_t i, word, kept = 0
    cdef int lane
    for i in range(count):
        word = out[kept] = items[i]
        borrows = 0
        for lane in range(lanes):
            difference = rest.lanes[lane] - counts[<size_t>word * lanes + lane]
            borrows |= difference & words.guards.lanes[lane]
        kept += borrows == 0
    return kept


cdef inline void sift(
    const Words* words, const Counts* rest, const WordList* source, uint32_t start, uint32_t end,
    WordList* target,
) noexcept nogil:
    """Add to `target` the words of `source`, from `start` to `end`, that `rest` can make."""
    if start >= end:
        return
    cdef const uint32_t* items = source.items + start
    cdef uint32_t* out = target.items + target.count
    if words.lanes == 1:  # a constant lets the compiler unroll the loop
        target.count += _sift_lanes(words, rest, items, end - start, out, 1)
    elif words.lanes == 2:
        target.count += _sift_lanes(words, rest, items, end - start, out, 2)
    else:
        target.count += _sift_lanes(words, rest, items, end - start, out, words.lanes)
