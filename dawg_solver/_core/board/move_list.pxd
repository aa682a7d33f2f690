# The moves found, as compact records.
#
# The walk reports placements: a word and where it lies. Each becomes one move for every choice of
# which tiles are blanks. Moves rank by score, then word, then across before down, then square.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from .left_parts cimport LeftParts
from ..base.pace cimport Pace
from .survey cimport MAX_HAND, MAX_SIDE, Square, Survey

cdef enum:
    MAX_MOVES = 4000000

ctypedef struct Placement:  # in an order that lets memcmp rank them
    uint8_t tiles[MAX_SIDE + 3]  # padded with 0
    uint8_t line
    uint8_t start
    uint8_t length

ctypedef struct Entry:
    uint64_t key  # what is being sorted on; in a finished move, its score
    uint32_t placement
    uint32_t blanks  # bit n: tile n of the word is a blank from the rack

ctypedef struct Candidate:  # a tile of a placement that might be a blank, though the rack has it
    int64_t worth  # the points that it earns if it is real
    uint64_t unit  # see `LeftParts.units`
    uint32_t bit  # for `Entry.blanks`


@cython.final
cdef class MoveList:
    cdef Survey survey
    cdef bint best_only
    cdef bint overflowed
    cdef int64_t floor  # a move that scores less is not wanted
    cdef Placement* placements
    cdef Entry* moves
    cdef size_t placement_count, placement_room, count, room
    # Only while moves are being found:
    cdef Pace* pace
    cdef const uint64_t* units
    cdef uint64_t held
    cdef Candidate candidates[MAX_HAND]
    cdef int candidate_count
    cdef uint32_t current  # the placement being turned into moves

    cdef void begin(self, LeftParts parts, Pace* pace) noexcept
    cdef bint add(self, int line, int start, int length, const uint8_t* tiles) noexcept nogil
    cdef bint finish(self) noexcept nogil
    cdef bint _make_room(self, void** items, size_t* room, size_t size) noexcept nogil
    cdef bint _challenge(self) noexcept nogil
    cdef bint _expand(self, uint32_t placement) noexcept nogil
    cdef bint _place_blanks(
        self, const Placement* word, const Square* squares, int64_t multiplier, int64_t score
    ) noexcept nogil
    cdef bint _choose_blanks(
        self, int first, int spare, uint64_t lacking, uint32_t blanks, int64_t score
    ) noexcept nogil
    cdef bint _keep(self, uint32_t blanks, int64_t score) noexcept nogil
