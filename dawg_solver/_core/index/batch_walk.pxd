# The depth-first walk for racks of up to eight tiles, taking a batch of nodes at a time.
#
# A plain walk spends most of its time on branches that the processor cannot foresee, and on
# waiting for one arc before it can fetch the next. Here one loop, with no such branch, tries every
# choice of many nodes of the same depth, and descends whenever their children fill a batch.
#
# A word is a 64-bit number, first tile highest, so numbers sort as words do. A hand has a bit for
# each tile still on the rack, blanks highest, so the lowest bit that fits is a real tile if any is.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from ..base.codec cimport Rack
from ..graph.found cimport Found, keep_packed
from ..graph.graph cimport WIDE, Arc, length_bits
from ..base.pace cimport tick
from ..base.platform cimport count_bits, prefetch

cdef enum:
    SHORT_RACK = 8
    BATCH = 96

ctypedef struct Place:  # a node that the walk has reached and will go on from
    uint64_t word
    uint64_t choices  # the mask bits of its children that the hand can pay for; never 0
    uint64_t mask
    uint32_t first
    uint32_t hand

ctypedef struct BatchWalk:
    const Arc* arcs
    Found* found
    uint64_t* words  # found so far, in order
    size_t count, capacity
    int least, most
    uint8_t pays_for[WIDE + 1]  # by tile, the bits of a hand that can be spent on it
    uint64_t playable[1 << SHORT_RACK]  # by hand, the mask bits of the tiles it can pay for


cdef inline bint _merge(
    BatchWalk* w, size_t start, const uint64_t* shorter, size_t count
) noexcept nogil:
    """Merge words into `w.words[start:]`, from the back. Says whether memory ran out."""
    cdef size_t longer = w.count
    cdef uint64_t* words = w.words
    cdef uint64_t ours, theirs
    if w.count + count > w.capacity:
        w.capacity = 2 * w.capacity + BATCH
        if (words := <uint64_t*>realloc(words, w.capacity * sizeof(uint64_t))) == NULL:
            w.found.pace.out_of_memory = True
            return True
        w.words = words
    w.count += count
    while count and longer > start:
        ours, theirs = shorter[count - 1], words[longer - 1]
        words[longer + count - 1] = max(ours, theirs)
        count -= ours > theirs
        longer -= ours < theirs
    while count:
        count -= 1
        words[start + count] = shorter[count]
    return False


cdef inline bint _descend(BatchWalk* w, const Place* place, size_t count, int depth) noexcept nogil:
    """Find the words below some places, which one more follows. Says whether to stop."""
    cdef Place[BATCH + 1] below
    cdef uint64_t[BATCH] words
    cdef const Place* end = place + count
    cdef const Arc* arcs = w.arcs
    cdef const Arc* step
    cdef uint32_t wanted = length_bits(w.least - depth - 1, w.most - depth - 1), ahead, hand, spent
    cdef uint64_t word, onward, finished, choices = place.choices
    cdef size_t reached, ended, start, steps
    cdef int shift = 56 - 8 * depth
    while place < end:
        reached = ended = steps = 0
        while (place < end) & (reached < BATCH) & (ended < BATCH):
            step = arcs + place.first + count_bits(place.mask & (choices - 1) & ~choices)
            word = place.word | <uint64_t>step.tile << shift
            spent = place.hand & w.pays_for[step.tile]
            hand = place.hand ^ (spent & -spent)
            ahead, onward = step.lengths & wanted, step.mask & w.playable[hand]
            prefetch(arcs + step.first)
            words[ended] = word
            ended += ahead & 1
            below[reached] = Place(word, onward, step.mask, step.first, hand)
            reached += (ahead > 1) & (onward != 0)
            choices &= choices - 1
            finished = choices == 0
            choices |= place[1].choices & -finished
            place += finished
            steps += 1
        start, below[reached].choices = w.count, 0
        if tick(&w.found.pace, steps) or reached and _descend(w, below, reached, depth + 1):
            return True
        if _merge(w, start, words, ended):
            return True
    return False


cdef inline void walk_in_batches(
    const Arc* arcs, const Arc* root, const Rack* rack, int least, int most, Found* found
) noexcept nogil:
    """Like `walk_rack`, for at most SHORT_RACK tiles, in a graph that has no WIDE ones."""
    cdef int i, hand, real = rack.size - rack.blanks, full = (1 << rack.size) - 1
    cdef uint64_t tiles
    cdef Place[2] start
    cdef BatchWalk w
    w.arcs, w.found, w.least, w.most = arcs, found, least, most
    w.words, w.count, w.capacity = NULL, 0, 0
    memset(w.pays_for, full >> real << real, sizeof(w.pays_for))
    w.playable[0] = 0
    for i in range(rack.size):
        tiles = ~<uint64_t>0
        if i < real:
            tiles = <uint64_t>1 << rack.tiles[i]
            w.pays_for[rack.tiles[i]] |= 1 << i
        for hand in range(1 << i):
            w.playable[(1 << i) + hand] = w.playable[hand] | tiles
    start[0] = start[1] = Place(0, root.mask & w.playable[full], root.mask, root.first, full)
    if start[0].choices and not _descend(&w, start, 1, 0):
        keep_packed(found, w.words, w.count)
    free(w.words)
