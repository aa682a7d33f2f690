# What each leave of a rack is worth, from a model's terms or from a table that lists leaves.
#
# Tiles are numbered as in the codec, with 0 for a blank. Values are in thousandths of a point.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t

cdef enum:
    POINT = 1000
    LEAVE_ROOM = 16  # more than the tiles of any rack
    LARGEST_TERM = 5000 * POINT  # so that no sum of terms reaches 2**30
    SHAPES = LEAVE_ROOM * LEAVE_ROOM * LEAVE_ROOM

# An arc of the automaton of a table's leaves. State 0 has no arcs, and state 1 is the start.
ctypedef struct LeaveArc:
    int32_t row  # where the next state's arcs begin
    int32_t skipped  # twice the leaves that sort before this arc's, plus 1 if one ends here

ctypedef struct LeaveTable:
    int width  # the tiles of the alphabet, and the blank

    # A table. `arcs` is NULL in a model.
    const LeaveArc* arcs  # [state][tile]
    const int32_t* values  # by the leaves' rank
    int32_t singles[256]  # by tile: its value as a leave of its own, or 0 if that is not listed

    # A model.
    const int32_t* copies  # [tile][n]: what a tile adds to n others of its kind
    const int32_t* pairs  # [tile][tile]: what two kinds of tile add by being there together
    const int32_t* shapes  # [blanks][vowels][consonants]
    uint16_t strides[256]  # how far a tile moves a leave in `shapes`


@cython.final
cdef class LeaveValues:
    cdef LeaveTable table  # good for as long as this object lives, and never changed
    cdef tuple _source  # the arguments that make it again, which own the table's memory


# Sets `values[kept]` for each `kept` below 2**size, whose bit i says that `rack[i]` stays.
# `rack` is sorted, so blanks come first. Which of two like tiles stays makes no difference.
cdef void value_leaves(
    const LeaveTable* table, const uint8_t* rack, int size, int32_t* values
) noexcept nogil

# One leave, sorted likewise. The empty leave is worth 0, and one that a table lacks is worth the
# sum of its `singles`.
cdef int32_t value_leave(const LeaveTable* table, const uint8_t* leave, int size) noexcept nogil
