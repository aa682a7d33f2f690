# A heap of words that may be suggested, which gives the one that comes first.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

cdef enum:
    FEW_CANDIDATES = 128
    NEARNESS = 62  # where a key holds its distance, inverted, above a word's precedence

ctypedef struct Candidate:
    uint64_t key  # greater comes first
    uint32_t first, stop  # in a completion, the ranks among which this word is the heaviest

ctypedef struct Candidates:
    Candidate* heap  # `few`, until they are outgrown
    size_t count, capacity
    Candidate few[FEW_CANDIDATES]


cdef inline uint64_t precedence(uint32_t level, uint32_t rank) noexcept nogil:
    """Greater for the word that comes first: the heavier, then the earlier in alphabet order."""
    return <uint64_t>level << 32 | <uint32_t>~rank


cdef inline uint32_t rank_of(uint64_t precedence) noexcept nogil:
    return <uint32_t>~precedence


cdef inline uint64_t key_of(int distance, uint64_t precedence) noexcept nogil:
    return ~<uint64_t>distance << NEARNESS | precedence


cdef inline int distance_of(uint64_t key) noexcept nogil:
    return ~key >> NEARNESS


cdef inline uint32_t level_of(uint64_t key) noexcept nogil:
    return (key & (<uint64_t>1 << NEARNESS) - 1) >> 32


cdef inline void start_candidates(Candidates* candidates) noexcept nogil:
    candidates.heap, candidates.count, candidates.capacity = candidates.few, 0, FEW_CANDIDATES


cdef inline void free_candidates(Candidates* candidates) noexcept nogil:
    if candidates.heap != candidates.few:
        free(candidates.heap)


cdef bint _grow_candidates(Candidates* candidates) noexcept nogil:
    cdef Candidate* heap = <Candidate*>malloc(2 * candidates.capacity * sizeof(Candidate))
    if heap == NULL:
        return False
    memcpy(heap, candidates.heap, candidates.count * sizeof(Candidate))
    free_candidates(candidates)
    candidates.heap, candidates.capacity = heap, 2 * candidates.capacity
    return True


cdef inline void _rise(Candidate* heap, size_t at, Candidate candidate) noexcept nogil:
    while at and heap[(at - 1) // 2].key < candidate.key:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = candidate


cdef inline bint push(Candidates* candidates, Candidate candidate) noexcept nogil:
    """Add a candidate, and say whether there was memory for it."""
    if candidates.count == candidates.capacity and not _grow_candidates(candidates):
        return False
    _rise(candidates.heap, candidates.count, candidate)
    candidates.count += 1
    return True


cdef inline Candidate pop(Candidates* candidates) noexcept nogil:
    """Take the first candidate. Its gap sinks to a leaf, which needs no unpredictable branch."""
    cdef Candidate* heap = candidates.heap
    cdef Candidate first = heap[0]
    cdef size_t gap = 0, below = 1, last = candidates.count - 1
    while below < last:
        below += heap[below + 1].key > heap[below].key
        heap[gap] = heap[below]
        gap, below = below, 2 * below + 1
    _rise(heap, gap, heap[last])
    candidates.count = last
    return first
