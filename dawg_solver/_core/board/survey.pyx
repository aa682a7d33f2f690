"""Works out, for one board and one rack, which tiles fit on each square and what they earn."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ..base.codec cimport Codec, Rack
from ..graph.graph cimport WIDE, Arc, Graph, child, child_at_bit, ends_word, follow, tile_bit
from ..base.platform cimport lowest_bit

from ...errors import LimitError, RackError

cdef enum:
    MAX_VALUE = 1000000  # with premiums of at most MAX_PREMIUM, any score then fits 63 bits
    MAX_PREMIUM = 4

LONGEST_SIDE = MAX_SIDE
LARGEST_RACK = MAX_HAND
LARGEST_PREMIUM = MAX_PREMIUM
LARGEST_BONUS = MAX_VALUE
BLANK = BLANK_FLAG


@cython.final
cdef class Scoring:
    """A layout and the values of the tiles, in the form that the move generator reads."""

    def __cinit__(
        self, int rows, int columns, tuple premiums not None, tuple start not None, int rack_size,
        int bonus, bint symmetric, tuple values not None
    ):
        cdef int i
        if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE and 0 < rack_size <= MAX_HAND):
            raise LimitError("the board or the rack is too large")
        if len(values) > 255 or not all([0 <= value <= MAX_VALUE for value in values]):
            raise LimitError(f"on a board, tiles must be worth 0 to {MAX_VALUE} points")
        self.rows, self.columns = rows, columns
        self.start[0], self.start[1] = start
        self.rack_size, self.bonus, self.symmetric = rack_size, bonus, symmetric
        for i, (letter, word) in enumerate(premiums[:rows * columns]):
            self.letter[i], self.word[i] = letter, word
        for i, value in enumerate(values):
            self.values[i + 1] = value


cdef inline int cell_at(int columns, int number, int at) noexcept nogil:
    return number * columns + at if number < MAX_SIDE else at * columns + number - MAX_SIDE


@cython.final
cdef class Survey:
    """`cells` holds one character a square, row by row: 0, or a tile's number and blank flag."""

    def __cinit__(
        self, Graph graph not None, Codec codec not None, Scoring scoring not None,
        str cells not None, rack
    ):
        cdef Rack held
        self.graph, self.scoring = graph, scoring
        self.lines = <Line*>malloc(2 * MAX_SIDE * sizeof(Line))
        if self.lines == NULL:
            raise MemoryError()
        codec.encode_rack(rack, &held)
        self._read_rack(held.tiles, held.size - held.blanks, held.size)
        self._read_cells(cells)
        self._find_contacts()

    def __dealloc__(self):
        free(self.lines)

    cdef int _read_rack(self, const uint8_t* tiles, int real, int size) except -1:
        cdef const int* values = self.scoring.values
        cdef int i, at
        if size > self.scoring.rack_size:
            raise RackError(
                f"the rack has {size} tiles, but a rack on this board holds at most "
                f"{self.scoring.rack_size}"
            )
        self.real, self.size = real, size
        self.playable = ~<uint64_t>0 if real < size else 0
        for i in range(real):
            self.playable |= tile_bit(tiles[i])
            at = i
            while at and values[self.tiles[at - 1]] < values[tiles[i]]:
                self.tiles[at] = self.tiles[at - 1]
                at -= 1
            self.tiles[at] = tiles[i]
        for i in range(size):
            self.top_sums[i + 1] = self.top_sums[i] + values[self.tiles[i]]
        return 0

    cdef int _read_cells(self, str cells) except -1:
        cdef int rows = self.scoring.rows, columns = self.scoring.columns
        cdef int row, column, number, cell
        cdef uint32_t filled
        if len(cells) != rows * columns:
            raise ValueError("the cells do not match the layout")
        for number in range(2 * MAX_SIDE):
            self.lines[number].filled = self.lines[number].touching = 0
        for row in range(rows):
            for column in range(columns):
                cell = <Py_UCS4>cells[row * columns + column]
                self.cells[row * columns + column] = cell
                filled = cell & 255 != 0
                self.lines[row].filled |= filled << column
                self.lines[MAX_SIDE + column].filled |= filled << row
        return 0

    cdef void _find_contacts(self) noexcept nogil:
        """Mark where a move would touch the tiles, or on an empty board the start square."""
        cdef int sides[2]
        cdef int down, i
        cdef uint32_t beside, occupied = 0
        cdef Line* line
        sides[0], sides[1] = self.scoring.rows, self.scoring.columns
        for down in range(2):
            for i in range(sides[down]):
                line = self.lines + down * MAX_SIDE + i
                beside = (line - 1).filled if i else 0
                beside |= (line + 1).filled if i + 1 < sides[down] else 0
                line.size = sides[1 - down]
                line.crossed = beside & ~line.filled
                line.touching = beside | line.filled
                occupied |= line.filled
        if not occupied:
            for down in range(1 if self.scoring.symmetric else 2):
                line = self.lines + down * MAX_SIDE + self.scoring.start[down]
                line.touching = 1u << self.scoring.start[1 - down]

    cdef void examine(self, int number) noexcept nogil:
        """Fill in the squares of one line."""
        cdef Line* line = self.lines + number
        cdef Square* square = line.squares
        cdef int at, cell, points
        cdef int place = cell_at(self.scoring.columns, number, 0)
        cdef int step = 1 if number < MAX_SIDE else self.scoring.columns
        cdef uint32_t rest
        for at in range(line.size):
            square[at] = Square(
                self.playable, 0, 0, <int>self.top_sums[1], 0,
                self.scoring.letter[place + at * step], self.scoring.word[place + at * step], 0
            )
        square[line.size] = Square(0, 0, 0, 0, 0, 1, 1, 0)
        line.dead = 1u << line.size
        rest = line.filled
        while rest:
            at = lowest_bit(rest)
            rest &= rest - 1
            cell = self.cells[place + at * step]
            points = self.scoring.values[cell] if cell < BLANK_FLAG else 0
            square[at] = Square(tile_bit(cell & 255), points, 0, 0, cell & 255, 0, 1, 0)
        rest = line.crossed
        while rest:
            at = lowest_bit(rest)
            rest &= rest - 1
            self._check_cross(number, at, square + at)
            line.dead |= <uint32_t>(square[at].fits == 0) << at

    cdef int _cross_word(self, int number, int at, uint8_t* word, int* gap) noexcept nogil:
        """Spell the cross-word at an empty square, ended by 0, and give its tiles' points."""
        cdef int other = at + MAX_SIDE if number < MAX_SIDE else at
        cdef int here = number if number < MAX_SIDE else number - MAX_SIDE
        cdef uint32_t filled = self.lines[other].filled | 1u << here
        cdef int first = here, i, cell, points = 0
        while first and filled >> (first - 1) & 1:
            first -= 1
        i = first
        while filled >> i & 1:
            cell = self.cells[cell_at(self.scoring.columns, other, i)]
            word[i - first] = cell & 255
            points += self.scoring.values[cell] if cell < BLANK_FLAG else 0
            i += 1
        word[i - first] = 0
        gap[0] = here - first
        return points

    cdef void _check_cross(self, int number, int at, Square* square) noexcept nogil:
        """Keep the tiles that make a cross-word. The shared bit is left for `allows` to judge."""
        cdef uint8_t word[MAX_SIDE + 1]
        cdef const Arc* arcs = self.graph.arcs
        cdef const Arc* before
        cdef uint64_t options, bit
        cdef int gap, i
        square.beside = self._cross_word(number, at, word, &gap)
        square.cross = square.word
        square.dearest = 0
        before = follow(arcs, &self.graph.root, word, gap)
        options = before.mask & square.fits if before != NULL else 0
        square.fits = options & tile_bit(WIDE)
        options ^= square.fits
        while options:
            bit = options & (~options + 1)
            options ^= bit
            if completes(arcs, child_at_bit(arcs, before, bit), word + gap + 1):
                square.fits |= bit
        for i in range(self.real if square.fits else 0):
            if square.fits & tile_bit(self.tiles[i]):
                square.dearest = self.scoring.values[self.tiles[i]]
                break

    cdef bint allows(self, int number, int at, int tile) noexcept nogil:
        """Whether this very tile makes a valid cross-word on a crossed square."""
        cdef uint8_t word[MAX_SIDE + 1]
        cdef int gap
        self._cross_word(number, at, word, &gap)
        word[gap] = tile
        return completes(self.graph.arcs, &self.graph.root, word)


cdef inline bint completes(const Arc* arcs, const Arc* arc, const uint8_t* rest) noexcept nogil:
    """Whether the tiles of `rest`, up to a 0, lead from `arc` to the end of a word."""
    while rest[0]:
        arc = child(arcs, arc, rest[0])
        if arc == NULL:
            return False
        rest += 1
    return ends_word(arc)
