# A board as one rack sees it: its rows and columns, and what may be played on each square.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ..graph.graph cimport Graph

cdef enum:
    MAX_SIDE = 26  # squares along a board, one for each of the letters that name columns
    MAX_HAND = 15  # tiles on a rack at a board, so that a count fits four bits
    BLANK_FLAG = 256  # added to a tile's number in a board's cells when a blank stands for it

ctypedef struct Square:
    uint64_t fits  # tile bits: of the tile lying here, or of those that the rack may put here
    int lying  # the points of the tile lying here
    int beside  # the points of the tiles that a cross-word here would hold
    int dearest  # the highest value among the rack's tiles that fit
    uint8_t tile  # 0 if empty
    uint8_t letter  # the premiums as multipliers; under a tile they are 0 and 1
    uint8_t word
    uint8_t cross  # the multiplier of the cross-word, or 0 if a tile here would form none

ctypedef struct Line:
    int size
    uint32_t filled  # bit n stands for square n
    uint32_t crossed  # empty, and a tile here would form a cross-word
    uint32_t touching  # a move must cover one of these
    uint32_t dead  # empty and nothing fits, or past the edge
    Square squares[MAX_SIDE + 1]


@cython.final
cdef class Scoring:
    cdef int rows, columns, rack_size, bonus
    cdef int start[2]  # row and column
    cdef bint symmetric  # about the diagonal, so that opening down gains nothing
    cdef int values[256]
    cdef uint8_t letter[MAX_SIDE * MAX_SIDE]
    cdef uint8_t word[MAX_SIDE * MAX_SIDE]


@cython.final
cdef class Survey:
    cdef Graph graph
    cdef Scoring scoring
    cdef Line* lines  # the rows from 0, and the columns from MAX_SIDE
    cdef int cells[MAX_SIDE * MAX_SIDE]
    cdef int size  # of the rack
    cdef int real  # how many of its tiles are not blanks
    cdef uint8_t tiles[MAX_HAND]  # those, dearest first
    cdef uint64_t playable  # the bits of every tile that the rack can supply
    cdef int64_t top_sums[MAX_HAND + 1]  # the most that n of its tiles are worth

    cdef int _read_cells(self, str cells) except -1
    cdef int _read_rack(self, const uint8_t* tiles, int real, int size) except -1
    cdef void _find_contacts(self) noexcept nogil
    cdef void examine(self, int number) noexcept nogil
    cdef void _check_cross(self, int number, int at, Square* square) noexcept nogil
    cdef int _cross_word(self, int number, int at, uint8_t* word, int* gap) noexcept nogil
    cdef bint allows(self, int number, int at, int tile) noexcept nogil


cdef inline uint32_t span_bits(int start, int end) noexcept nogil:
    """The bits of the squares from `start` up to, but not including, `end`."""
    return (1u << end) - (1u << start)
