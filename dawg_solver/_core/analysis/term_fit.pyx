"""Fits a model's terms to probes by least squares, with a pull of each term towards 0.

Only differences within a probe count, so whatever its leaves shared (the board, the bag, the stage
of the game) drops out. The sums are taken in one fixed order, so a fit can be repeated exactly.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..board.engine cimport MAX_HAND, SortedRack
from ..board.leave_values cimport LEAVE_ROOM, POINT
from .probes cimport PROBE_LEAVES, Probe

cdef enum:
    COPY_LAYERS = 4
    SHAPE_LAYERS = 3
    MOST_USES = MAX_HAND * (COPY_LAYERS + MAX_HAND) + SHAPE_LAYERS  # of terms, by one leave
    NO_TERM = -1

COPY_TERMS = COPY_LAYERS
SHAPE_TERMS = SHAPE_LAYERS


@cython.final
cdef class TermFit:
    cdef int _size, _width
    cdef bytes _vowels
    cdef int32_t* _copies  # term numbers: [tile][layer]
    cdef int32_t* _pairs  # [tile][lower tile]
    cdef int32_t* _shapes  # [layer][vowels][consonants]
    cdef double* _products  # of the uses of each two terms, in the lower triangle
    cdef double* _gains  # the uses of each term times the equity

    def __cinit__(self, int tile_count, bytes vowels not None, terms):
        cdef int width = tile_count + 1, number, one, two, three
        cdef int numbers = width * (COPY_LAYERS + width) + SHAPE_LAYERS * LEAVE_ROOM * LEAVE_ROOM
        if not 0 < tile_count < 256 or not 0 < len(terms) < 10_000:
            raise ValueError("too few or too many tiles or terms")
        self._size, self._width = len(terms), width
        self._vowels = bytes([tile in vowels for tile in range(256)])
        self._copies = <int32_t*>calloc(numbers, sizeof(int32_t))
        self._products = <double*>calloc(self._size * (self._size + 1), sizeof(double))
        if self._copies == NULL or self._products == NULL:
            raise MemoryError()
        self._pairs = self._copies + width * COPY_LAYERS
        self._shapes = self._pairs + width * width
        self._gains = self._products + self._size * self._size
        for number in range(numbers):
            self._copies[number] = NO_TERM
        for number, (kind, one, two, three) in enumerate(terms[:self._size]):
            self._place_of(kind, one, two, three)[0] = number

    def __dealloc__(self):
        free(self._copies)
        free(self._products)

    cdef int32_t* _place_of(self, str kind, int one, int two, int three) except NULL:
        if kind == "copy" and 0 <= one < self._width and 0 <= two < COPY_LAYERS:
            return self._copies + one * COPY_LAYERS + two
        if kind == "pair" and 0 <= one < two < self._width:
            return self._pairs + two * self._width + one
        if kind == "shape" and 0 <= one < SHAPE_LAYERS and 0 <= two | three < LEAVE_ROOM:
            return self._shapes + (one * LEAVE_ROOM + two) * LEAVE_ROOM + three
        raise ValueError(f"there is no term {kind} {one} {two} {three}")

    cdef int _list_uses(self, const SortedRack* leave, int* uses) except -1:
        """The terms of a leave, each as often as it counts. Returns how many that is."""
        cdef const char* is_vowel = self._vowels
        cdef int place, other, layer, tile, count = 0, first = 0, blanks = 0, vowels = 0
        if not 0 <= leave.size < MAX_HAND:
            raise ValueError("a probe is damaged")
        for place in range(leave.size):
            tile = leave.tiles[place]
            if tile >= self._width:
                raise ValueError("a probe is damaged")
            first = first if tile == leave.tiles[first] else place
            blanks, vowels = blanks + (tile == 0), vowels + (tile and is_vowel[tile])
            for layer in range(min(place - first + 1, <int>COPY_LAYERS)):
                count = _use(uses, count, self._copies[tile * COPY_LAYERS + layer])
            for other in range(place if place == first else 0):
                if leave.tiles[other] != leave.tiles[other + 1]:
                    count = _use(uses, count, self._pairs[tile * self._width + leave.tiles[other]])
        place = vowels * LEAVE_ROOM + leave.size - blanks - vowels
        for layer in range(min(blanks + 1, <int>SHAPE_LAYERS)):
            count = _use(uses, count, self._shapes[layer * LEAVE_ROOM * LEAVE_ROOM + place])
        return count

    cdef void _add_products(self, const int* uses, int count, double weight) noexcept:
        cdef int i, j
        for i in range(count):
            for j in range(count):
                if uses[j] <= uses[i]:
                    self._products[uses[i] * self._size + uses[j]] += weight

    cdef int _add_probe(self, const Probe* probe) except -1:
        cdef int[PROBE_LEAVES * MOST_USES] uses
        cdef int leave, i, count, total = 0
        cdef double mean = 0
        if not 0 < probe.count <= PROBE_LEAVES:
            raise ValueError("a probe is damaged")
        for leave in range(probe.count):
            mean += <double>probe.equities[leave] / probe.count
        for leave in range(probe.count):
            count = self._list_uses(&probe.leaves[leave], uses + total)
            self._add_products(uses + total, count, 1)
            for i in range(total, total + count):
                self._gains[uses[i]] += (probe.equities[leave] - mean) / <int>POINT
            total += count
        self._add_products(uses, total, -1.0 / probe.count)
        return 0

    def add(self, bytes probes not None):
        cdef Py_ssize_t i, count = len(probes) // sizeof(Probe)
        cdef Probe probe
        for i in range(count):
            memcpy(&probe, <const char*>probes + i * sizeof(Probe), sizeof(Probe))
            self._add_probe(&probe)
        return count

    def fade(self, double factor):
        cdef int i
        for i in range(self._size * (self._size + 1)):
            self._products[i] *= factor

    def solve(self, pulls):
        cdef int i, size = self._size
        cdef bytearray room = bytearray((<char*>self._products)[:8 * size * (size + 1)])
        cdef double* matrix = <double*><char*>room
        cdef Pace pace
        for i in range(size):
            matrix[i * size + i] += <double>pulls[i]
        start_pace(&pace)
        _solve_in_place(matrix, matrix + size * size, size, &pace)
        end_pace(&pace)
        return [matrix[size * size + i] for i in range(size)]


cdef inline int _use(int* uses, int count, int term) noexcept:
    uses[count] = term
    return count + (term != NO_TERM)


cdef inline double _dot(const double* one, const double* other, int size) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(size):
        total += one[i] * other[i]
    return total


cdef void _solve_in_place(double* matrix, double* values, int size, Pace* pace) noexcept nogil:
    """By Cholesky's method, for a positive definite matrix given by its lower triangle."""
    cdef int i, j
    cdef double* row
    for i in range(size):
        row = matrix + i * size
        for j in range(i):
            row[j] = (row[j] - _dot(row, matrix + j * size, j)) / matrix[j * size + j]
        row[i] = sqrt(row[i] - _dot(row, row, i))
        values[i] = (values[i] - _dot(row, values, i)) / row[i]
        if tick(pace, i * i // 4):
            return
    for i in range(size - 1, -1, -1):
        values[i] /= matrix[i * size + i]
        for j in range(i):
            values[j] -= matrix[i * size + j] * values[i]
