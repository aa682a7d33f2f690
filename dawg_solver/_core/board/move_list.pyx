"""Scores placements, chooses their blanks, and keeps either all the moves or the best."""

cimport cython
from cpython.unicode cimport PyUnicode_2BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset

from .left_parts cimport BLANKS_SHIFT, LeftParts
from .move_sort cimport sort_by_score, sort_by_word
from ..base.pace cimport Pace, tick
from ..base.platform cimport lowest_bit
from .survey cimport BLANK_FLAG, MAX_SIDE, Line, Square, Survey, span_bits


@cython.final
cdef class MoveList:
    """The result of a search, highest score first. It never changes once it is finished."""

    def __cinit__(self, Survey survey not None, bint best_only):
        self.survey, self.best_only = survey, best_only

    def __dealloc__(self):
        free(self.placements)
        free(self.moves)

    def __len__(self):
        return self.count

    def read(self, size_t index):
        """One move as (row, column, down, the cells of its word, bits of tiles placed, score)."""
        cdef uint16_t cells[MAX_SIDE]
        cdef int i, row, column, columns = self.survey.scoring.columns
        if index >= self.count:
            raise IndexError("move index out of range")
        cdef Entry move = self.moves[index]
        cdef const Placement* word = self.placements + move.placement
        cdef bint down = word.line >= MAX_SIDE
        cdef uint32_t placed = 0
        row = word.start if down else word.line
        column = word.line - MAX_SIDE if down else word.start
        for i in range(word.length):
            cells[i] = self.survey.cells[row * columns + column + i * (columns if down else 1)]
            if not cells[i]:
                placed |= 1u << i
                cells[i] = word.tiles[i] + BLANK_FLAG * (move.blanks >> i & 1)
        text = PyUnicode_FromKindAndData(PyUnicode_2BYTE_KIND, cells, word.length)
        return row, column, down, text, placed, move.key

    cdef void begin(self, LeftParts parts, Pace* pace) noexcept:
        self.units, self.held, self.pace = parts.units, parts.whole.counts, pace

    cdef bint _make_room(self, void** items, size_t* room, size_t size) noexcept nogil:
        cdef size_t larger = min(max(4 * room[0], <size_t>512), <size_t>MAX_MOVES)
        cdef void* moved
        if larger == room[0]:
            self.overflowed = True
            return False
        moved = realloc(items[0], (larger + 1) * size)  # one to spare: see `add`
        if moved == NULL:
            self.pace.out_of_memory = True
            return False
        items[0], room[0] = moved, larger
        return True

    cdef bint add(self, int line, int start, int length, const uint8_t* tiles) noexcept nogil:
        """Take a placement, and say whether the search may go on. They come in square order.

        `tiles` must be readable for as many bytes as a Placement has.
        """
        cdef Placement* word
        if self.placement_count == self.placement_room and not self._make_room(
            <void**>&self.placements, &self.placement_room, sizeof(Placement)
        ):
            return False
        word = self.placements + self.placement_count
        memcpy(word, tiles, sizeof(Placement))  # fixed sizes are quick; the zeros run over
        memset(<uint8_t*>word + length, 0, sizeof(Placement))
        word.line, word.start, word.length = line, start, length
        if self.best_only:
            return self._challenge()
        self.placement_count += 1
        return True

    cdef bint _challenge(self) noexcept nogil:
        """Let the newest placement take the place of the best so far, which is number 0."""
        cdef uint32_t newest = <uint32_t>self.placement_count
        if self.count:  # on a tie, the earlier word stays
            self.floor += memcmp(self.placements, self.placements + 1, sizeof(Placement)) < 0
        if not self._expand(newest):
            return False
        if self.count:
            self.placements[0] = self.placements[self.moves.placement]
            self.moves.placement, self.placement_count, self.floor = 0, 1, self.moves.key
        return True

    cdef bint _expand(self, uint32_t placement) noexcept nogil:
        """Score a placement as if no tile were a blank, and keep each way of playing it."""
        cdef const Placement* word = self.placements + placement
        cdef const Square* squares = self.survey.lines[word.line].squares + word.start
        cdef const int* values = self.survey.scoring.values
        cdef int64_t multiplier = 1, score = 0, crosses = 0
        cdef int i, points, placed = 0
        for i in range(word.length):
            points = squares[i].letter * values[word.tiles[i]]
            score += points + squares[i].lying
            crosses += (points + squares[i].beside) * squares[i].cross
            multiplier *= squares[i].word
            placed += squares[i].tile == 0
        score = score * multiplier + crosses
        if placed == self.survey.scoring.rack_size:
            score += self.survey.scoring.bonus
        self.current = placement
        if score < self.floor:
            return True
        if self.held >> BLANKS_SHIFT:
            return self._place_blanks(word, squares, multiplier, score)
        return self._keep(0, score)

    cdef bint _place_blanks(
        self, const Placement* word, const Square* squares, int64_t multiplier, int64_t score
    ) noexcept nogil:
        """Make blanks of the tiles that the rack lacks altogether, and choose among the others."""
        cdef const int* values = self.survey.scoring.values
        cdef const Line* line = self.survey.lines + word.line
        cdef uint32_t placed = ~line.filled >> word.start & span_bits(0, word.length), blanks = 0
        cdef uint64_t unit, held, left = self.held, lacking = 0
        cdef int i, count = 0, spare = <int>(self.held >> BLANKS_SHIFT)
        cdef int64_t worth
        while placed:  # without branches, which could not be predicted
            i = lowest_bit(placed)
            placed &= placed - 1
            worth = (multiplier + squares[i].cross) * squares[i].letter * values[word.tiles[i]]
            unit = self.units[word.tiles[i]]
            held = left & unit * 15 != 0
            left -= unit * held
            lacking += unit * (1 - held)
            spare -= <int>(1 - held)
            blanks |= <uint32_t>(unit == 0) << i
            score -= worth * (unit == 0)
            self.candidates[count] = Candidate(worth, unit, 1u << i)
            count += unit != 0
        self.candidate_count = count
        return self._choose_blanks(0, spare, lacking, blanks, score)

    cdef bint _choose_blanks(
        self, int first, int spare, uint64_t lacking, uint32_t blanks, int64_t score
    ) noexcept nogil:
        """Make blanks of the candidates from `first` on: all that are `lacking`, and any spare."""
        cdef const Candidate* tile
        cdef bint needed
        cdef int i
        if score < self.floor:
            return True
        if not lacking and not self._keep(blanks, score):
            return False
        if not lacking and not spare:
            return True
        for i in range(first, self.candidate_count):
            tile = self.candidates + i
            needed = lacking & tile.unit * 15 != 0
            if (needed or spare) and not self._choose_blanks(
                i + 1, spare - (not needed), lacking - tile.unit * needed, blanks | tile.bit,
                score - tile.worth
            ):
                return False
        return not tick(self.pace, 4)

    cdef bint _keep(self, uint32_t blanks, int64_t score) noexcept nogil:
        if self.best_only:
            self.count, self.floor = 0, score + 1
        if self.count == self.room and not self._make_room(
            <void**>&self.moves, &self.room, sizeof(Entry)
        ):
            return False
        self.moves[self.count] = Entry(score, self.current, blanks)
        self.count += 1
        return True

    cdef bint finish(self) noexcept nogil:
        """Turn the placements into moves, in their final order."""
        cdef size_t i, count = self.placement_count
        cdef Entry* scratch
        if self.best_only or not count:
            return True
        scratch = allocate(2 * count, self.pace)
        if scratch == NULL:
            return False
        sort_by_word(self.placements, count, self.survey.graph.tile_count, scratch, scratch + count)
        for i in range(count):
            if not self._expand(scratch[i].placement):
                free(scratch)
                return False
        free(scratch)
        scratch = allocate(self.count, self.pace)
        if scratch == NULL:
            return False
        if sort_by_score(self.count, self.moves, scratch) == scratch:
            self.moves, scratch = scratch, self.moves
        free(scratch)
        return True


cdef Entry* allocate(size_t count, Pace* pace) noexcept nogil:
    """Room to sort in. The sort is counted as work now, so a long one runs without the GIL."""
    cdef Entry* entries
    if tick(pace, <int>count):
        return NULL
    entries = <Entry*>malloc(count * sizeof(Entry))
    pace.out_of_memory = entries == NULL
    return entries
