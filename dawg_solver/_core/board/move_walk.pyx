"""Finds the legal moves on a board.

From each square where a word could start, the walk knows the squares where it could end. The tiles
laid before the first one on the board are a left part, picked from the rack's table; from there on
it follows the DAWG, and leaves any arc with no word of a wanted length below it. When only the best
move is asked for, an end is wanted only if a bound on its score reaches the best so far.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..graph.graph cimport WIDE, Arc, child
from .left_parts cimport (
    MAX_PARTS, Hand, LeftParts, Level, Part, keep_fitting, next_option, playable, reach, spend
)
from .move_list cimport MAX_MOVES, MoveList
from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..base.platform cimport lowest_bit
from .survey cimport MAX_SIDE, Line, Square, Survey, span_bits

from ...errors import LimitError


def find_moves(
    Survey survey not None, bint best_only, int least_tiles=1, int row=-1, int column=-1,
    bint across=True, bint down=True
):
    """The moves that place `least_tiles` or more, and cover the square given, if one is."""
    cdef Walk walk = Walk(survey, best_only)
    if row >= survey.scoring.rows or column >= survey.scoring.columns or (row < 0) != (column < 0):
        raise ValueError("the square is off the board")
    walk.least_tiles = max(least_tiles, 1)
    walk.found.begin(walk.parts, &walk.pace)
    start_pace(&walk.pace)
    walk.run(row, column, across, down)
    end_pace(&walk.pace)
    if walk.parts.total > MAX_PARTS:
        raise LimitError(f"this rack begins more than {MAX_PARTS:,} words; use fewer blanks")
    if walk.found.overflowed:
        raise LimitError(
            f"this rack has more than {MAX_MOVES:,} moves; use fewer blanks, "
            "or ask only for the best move"
        )
    return walk.found


@cython.final
@cython.internal
cdef class Walk:
    cdef Survey survey
    cdef LeftParts parts
    cdef MoveList found
    cdef Pace pace
    cdef const Arc* arcs
    cdef const uint64_t* units
    cdef int least_tiles
    cdef bint wide  # some tiles share a bit
    cdef bint stopped
    # Where the walk is now:
    cdef int number
    cdef const Line* line
    cdef int start
    cdef uint32_t ends  # bit n: the word may stop just before square n
    cdef uint8_t word[MAX_SIDE + 32]  # by square, with room to copy whole parts and placements

    def __cinit__(self, Survey survey not None, bint best_only):
        self.survey = survey
        self.parts = LeftParts(survey)
        self.found = MoveList(survey, best_only)
        self.arcs, self.units = survey.graph.arcs, self.parts.units
        self.wide = survey.graph.tile_count >= WIDE

    cdef void run(self, int row, int column, bint across, bint down) noexcept nogil:
        cdef int i
        if self.survey.size < self.least_tiles or not self.parts.grow(self.survey, &self.pace):
            return
        for i in range(self.survey.scoring.rows if across else 0):
            if row < 0 or row == i:
                self.search_line(i, column)
        for i in range(self.survey.scoring.columns if down else 0):
            if column < 0 or column == i:
                self.search_line(MAX_SIDE + i, row)
        if not self.stopped:
            self.found.finish()

    cdef void search_line(self, int number, int through) noexcept nogil:
        cdef const Line* line = self.survey.lines + number
        cdef uint32_t starts = 0
        cdef int i
        if not line.touching:
            return
        self.survey.examine(number)
        self.number, self.line = number, line
        for i in range(self.survey.size + 1):
            starts |= line.touching >> i
        starts &= ~(line.filled << 1 | line.dead)
        if through >= 0:
            starts &= span_bits(0, through + 1)
        while starts and not self.stopped:
            self.start = lowest_bit(starts)
            starts &= starts - 1
            self.ends = self.legal_ends() & ~span_bits(0, through + 1)
            if self.ends and self.found.floor:
                self.ends = self.promising_ends()
            if self.ends:
                self.search_start()

    cdef inline uint32_t legal_ends(self) noexcept nogil:
        """Where a word from the start square may end, going by the shape of the board alone."""
        cdef const Line* line = self.line
        cdef uint32_t ahead = ~span_bits(0, self.start)
        cdef uint32_t empty = ~line.filled & ahead
        cdef uint32_t ends = empty & (empty - 1)  # before the second empty square, or later ones
        cdef uint32_t beyond = ends
        cdef int _tile
        if self.number >= MAX_SIDE and line.crossed & empty & ~ends:
            ends &= ends - 1  # one tile that makes a word both ways counts as across
        for _tile in range(1, self.survey.size + 1):
            if _tile < self.least_tiles:
                ends &= beyond - 1 & beyond
            beyond &= beyond - 1
        return ends & ~beyond & span_bits(
            0, lowest_bit(line.dead & ahead) + 1
        ) & ~span_bits(0, max(lowest_bit(line.touching & ahead), self.start + 1) + 1)

    cdef inline uint32_t promising_ends(self) noexcept nogil:
        """Those of the ends where a word might score as much as the best move so far."""
        cdef const Square* square
        cdef int64_t multiplier = 1, crosses = 0, dearest = 0, extras = 0, bound
        cdef uint32_t promising = 0
        cdef int at = self.start, placed = 0
        while self.ends >> at > 1:
            square = self.line.squares + at
            at += 1
            placed += square.tile == 0
            multiplier *= square.word
            dearest += square.dearest
            extras += square.lying + square.dearest * (square.letter - 1)
            crosses += (square.beside + square.dearest * square.letter) * square.cross
            bound = (min(dearest, self.survey.top_sums[placed]) + extras) * multiplier + crosses
            bound += self.survey.scoring.bonus * (placed == self.survey.scoring.rack_size)
            promising |= <uint32_t>(bound >= self.found.floor) << at
        return self.ends & promising

    cdef void search_start(self) noexcept nogil:
        cdef uint32_t filled = self.line.filled >> self.start
        cdef int gap = lowest_bit(filled) if filled else MAX_SIDE + 1
        cdef uint32_t short_of_tiles = self.ends >> self.start & span_bits(0, gap)
        cdef bint reaches_tile = self.ends >> self.start != short_of_tiles
        while short_of_tiles:
            self.lay_parts(lowest_bit(short_of_tiles), 0)
            short_of_tiles &= short_of_tiles - 1
        if reaches_tile:
            self.lay_parts(gap, self.line.squares[self.start + gap].tile)

    cdef inline void lay_parts(self, int length, int next_tile) noexcept nogil:
        """Lay the left parts that lead on to a tile on the board, or with none, are whole words."""
        cdef const Level* level = self.parts.levels + length
        cdef const uint64_t* rows = level.rows
        cdef uint32_t crossed = self.line.crossed >> self.start & span_bits(0, length)
        cdef int end = self.start + length, first = 0
        cdef const Part* part
        cdef uint64_t chosen
        while first < level.count and not self.stopped:
            chosen = keep_fitting(
                rows[min(next_tile, <int>WIDE)], rows, self.parts.kinds,
                self.line.squares + self.start, crossed
            )
            while chosen:
                part = level.parts + first + lowest_bit(chosen)
                chosen &= chosen - 1
                memcpy(self.word + self.start, part.tiles, sizeof(part.tiles))
                if not next_tile:
                    self.record(end)
                elif reach(&part.arc) & self.ends >> end:
                    self.extend(&part.arc, end, part.hand)
            rows += level.stride
            first += 64
            if tick(&self.pace, 1):
                self.stopped = True

    cdef void extend(self, const Arc* arc, int at, Hand hand) noexcept nogil:
        """Go on from square `at`, through the tiles lying there and then with the hand's."""
        cdef const Square* square = self.line.squares + at
        cdef const Arc* step = NULL
        cdef uint64_t options
        cdef uint32_t lengths
        cdef Hand rest
        self.pace.steps += 2
        while square.tile:
            arc = child(self.arcs, arc, square.tile)
            if arc == NULL:
                return
            self.word[at] = square.tile
            at += 1
            square += 1
        lengths = reach(arc) & self.ends >> at
        if lengths & 1:
            self.record(at)
        options = arc.mask & square.fits & playable(hand) if lengths > 1 else 0
        while options and not self.stopped:
            step = next_option(self.arcs, arc, &options, step)
            lengths = reach(step) & self.ends >> (at + 1)
            if not lengths:
                continue
            rest = hand
            if spend(&rest, step.tile, self.units[step.tile]):
                self.word[at] = step.tile
                self.extend(step, at + 1, rest)

    cdef void record(self, int end) noexcept nogil:
        cdef int at
        if self.stopped:
            return
        for at in range(self.start, end if self.wide else 0):
            if self.word[at] >= WIDE and self.line.crossed >> at & 1:
                if not self.survey.allows(self.number, at, self.word[at]):
                    return
        self.stopped = tick(&self.pace, 8) or not self.found.add(
            self.number, self.start, end - self.start, self.word + self.start
        )
