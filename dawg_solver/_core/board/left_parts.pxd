# Every beginning of a word that a rack can spell, found once and shared by all places on the board.
#
# The parts of each length lie in blocks of 64. Beside each block are rows of bits, one bit a part,
# so that a few ANDs and ORs pick the parts that suit a place: see `Level`.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..graph.graph cimport WIDE, Arc, child_at_bit, tile_bit
from ..base.pace cimport Pace
from ..base.platform cimport lowest_bit
from .survey cimport MAX_HAND, Square, Survey

cdef enum:
    MAX_PARTS = 2000000
    BLANKS_SHIFT = 60  # where `Hand.counts` keeps the blanks

ctypedef struct Hand:
    uint64_t counts  # four bits for each kind of tile on the rack
    uint64_t tiles  # the bits of the real tiles left; the shared bit is never cleared

ctypedef struct Part:
    Arc arc  # where it leads
    Hand hand  # what is left of the rack, real tiles being spent first
    uint8_t tiles[MAX_HAND + 1]

ctypedef struct Level:
    int count
    int stride  # rows for each block
    Part* parts
    # Row 0: the part is a word. Row t up to 63: tile bit t can follow it.
    # Row 64 + i * kinds + t: its tile i has bit t.
    uint64_t* rows


@cython.final
cdef class LeftParts:
    cdef const Arc* arcs
    cdef int kinds  # how many tile bits are in use
    cdef int total
    cdef Hand whole  # the full rack
    cdef uint64_t units[256]  # 1 in the place of each tile's count, or 0 if the rack lacks it
    cdef Level levels[MAX_HAND + 1]  # by length

    cdef bint grow(self, Survey survey, Pace* pace) noexcept nogil
    cdef bint _lengthen(self, int length, Pace* pace) noexcept nogil
    cdef bint _index(self, int length) noexcept nogil


cdef inline uint64_t playable(Hand hand) noexcept nogil:
    return hand.tiles | (<uint64_t>0 - (hand.counts >> BLANKS_SHIFT != 0))


cdef inline bint spend(Hand* hand, int tile, uint64_t unit) noexcept nogil:
    """Take the tile from the hand, or else a blank, and say whether either was there."""
    if hand.counts & unit * 15:
        hand.counts -= unit
        hand.tiles ^= tile_bit(tile) * ((hand.counts & unit * 15 == 0) & (tile < WIDE))
        return True
    if hand.counts >> BLANKS_SHIFT == 0:
        return False
    hand.counts -= <uint64_t>1 << BLANKS_SHIFT
    return True


cdef inline uint32_t reach(const Arc* arc) noexcept nogil:
    """`Arc.lengths`, with the bit of the long words repeated for all greater lengths."""
    return arc.lengths | (0u - (arc.lengths & 0x8000u))


cdef inline const Arc* next_option(
    const Arc* arcs, const Arc* arc, uint64_t* options, const Arc* previous
) noexcept nogil:
    """The next arc after `arc` whose bit is in `options`, which loses the bits that are done."""
    cdef uint64_t bit = options[0] & (~options[0] + 1)
    cdef const Arc* found = child_at_bit(arcs, arc, bit)
    if bit == tile_bit(WIDE):
        if previous != NULL and previous >= found:
            found = previous + 1
        if found + 1 < arcs + arc.first + arc.degree:
            return found
    options[0] ^= bit
    return found


cdef inline uint64_t keep_fitting(
    uint64_t parts, const uint64_t* rows, int kinds, const Square* squares, uint32_t crossed
) noexcept nogil:
    """Those `parts` of a block that make valid cross-words when laid from `squares` on."""
    cdef const uint64_t* holding
    cdef uint64_t fits, allowed
    cdef int at
    while crossed and parts:
        at = lowest_bit(crossed)
        crossed &= crossed - 1
        holding = rows + 64 + at * kinds
        fits = squares[at].fits
        allowed = 0
        while fits:
            allowed |= holding[lowest_bit(fits)]
            fits &= fits - 1
        parts &= allowed
    return parts
