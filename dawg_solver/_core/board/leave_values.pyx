"""Values the leaves of a rack, all at once, from a model's terms or from a table."""

cimport cython
from libc.math cimport lrint
from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy

from ..base.platform cimport count_bits, lowest_bit

UNITS_IN_A_POINT = POINT
LARGEST_VALUE = LARGEST_TERM // POINT
LONGEST_LEAVE = LEAVE_ROOM - 2
ROOM = LEAVE_ROOM

cdef enum:
    LOW_TILES = 7
    CONSONANT_STRIDE = 1
    VOWEL_STRIDE = LEAVE_ROOM
    BLANK_STRIDE = LEAVE_ROOM * LEAVE_ROOM


cdef inline void _add_new_kind(
    const LeaveTable* table, const uint8_t* rack, const int* firsts, int place, int32_t* values
) noexcept nogil:
    """Value the leaves whose last tile is `rack[place]`, the first of its kind."""
    cdef const int32_t* pairs = table.pairs + rack[place] * table.width
    cdef int32_t* added = values + (1 << place)
    cdef int other, kept, without
    cdef int32_t pair
    added[0] = table.copies[rack[place] * LEAVE_ROOM]
    for other in range(place):
        pair, without = pairs[rack[other]], 1 << firsts[other]
        for kept in range(without):
            added[(1 << other) + kept] = added[kept] + pair
        for kept in range(without, 1 << other):  # the pair is counted already
            added[(1 << other) + kept] = added[kept]
    for kept in range(1 << place):
        added[kept] += values[kept]


cdef inline void _add_copy(
    const LeaveTable* table, int tile, int first, int place, int32_t* values
) noexcept nogil:
    """Value the leaves whose last tile is at `place`, and is of the kind that starts at `first`."""
    cdef const int32_t* copies = table.copies + tile * LEAVE_ROOM
    cdef int32_t* added = values + (1 << place)
    cdef int kept
    memcpy(added, values + (1 << first), sizeof(int32_t) << first)
    for kept in range(1 << first, 1 << place):
        added[kept] = values[kept] + copies[count_bits(kept >> first)]


cdef inline void _list_shapes(
    const LeaveTable* table, const uint8_t* rack, int size, uint16_t* shapes
) noexcept nogil:
    cdef int place, kept
    shapes[0] = 0
    for place in range(size):
        for kept in range(1 << place):
            shapes[(1 << place) + kept] = shapes[kept] + table.strides[rack[place]]


cdef void _value_by_model(
    const LeaveTable* table, const uint8_t* rack, int size, int32_t* values
) noexcept nogil:
    cdef int[LEAVE_ROOM] firsts
    cdef uint16_t[256] low_shapes, high_shapes
    cdef int place, low, high, low_tiles = min(size, <int>LOW_TILES)
    cdef const int32_t* shapes
    for place in range(size):
        if place and rack[place] == rack[place - 1]:
            firsts[place] = firsts[place - 1]
            _add_copy(table, rack[place], firsts[place], place, values)
        else:
            firsts[place] = place
            _add_new_kind(table, rack, firsts, place, values)
    _list_shapes(table, rack, low_tiles, low_shapes)
    _list_shapes(table, rack + low_tiles, size - low_tiles, high_shapes)
    for high in range(1 << (size - low_tiles)):
        shapes = table.shapes + high_shapes[high]
        for low in range(1 << low_tiles):
            values[(high << low_tiles) + low] += shapes[low_shapes[low]]


cdef inline int32_t _sum_singles(
    const LeaveTable* table, const uint8_t* rack, int kept
) noexcept nogil:
    cdef int32_t value = 0
    while kept:
        value += table.singles[rack[lowest_bit(kept)]]
        kept &= kept - 1
    return value


cdef void _value_by_table(
    const LeaveTable* table, const uint8_t* rack, int size, int32_t* values,
    int start, int kept, int row, int rank,
) noexcept nogil:
    """Value the leaves that add tiles from `start` on to `kept`, which leads to `row`."""
    cdef int place, more, reached
    cdef LeaveArc arc
    for place in range(start, size):
        arc, more = table.arcs[row + rack[place]], kept | 1 << place
        reached = rank + (arc.skipped >> 1)
        values[more] = table.values[reached] if arc.skipped & 1 else _sum_singles(table, rack, more)
        if place + 1 < size:
            reached += arc.skipped & 1
            _value_by_table(table, rack, size, values, place + 1, more, arc.row, reached)


cdef void value_leaves(
    const LeaveTable* table, const uint8_t* rack, int size, int32_t* values
) noexcept nogil:
    values[0] = 0
    if table.arcs == NULL:
        _value_by_model(table, rack, size, values)
    else:
        _value_by_table(table, rack, size, values, 0, 0, table.width, 0)


cdef int _rank(const LeaveTable* table, const uint8_t* leave, int size) noexcept nogil:
    """A leave's place in a table, or -1."""
    cdef LeaveArc arc = LeaveArc(table.width, 0)
    cdef int place, rank = 0
    for place in range(size):
        rank += arc.skipped & 1
        arc = table.arcs[arc.row + leave[place]]
        rank += arc.skipped >> 1
    return rank if arc.skipped & 1 else -1


cdef int32_t value_leave(const LeaveTable* table, const uint8_t* leave, int size) noexcept nogil:
    cdef int place, other, rank, first = 0, shape = 0
    cdef int32_t value = 0
    if table.arcs != NULL:
        rank = _rank(table, leave, size)
        return table.values[rank] if rank >= 0 else _sum_singles(table, leave, (1 << size) - 1)
    for place in range(size):
        if leave[place] != leave[first]:
            first = place
        value += table.copies[leave[place] * LEAVE_ROOM + place - first]
        shape += table.strides[leave[place]]
        for other in range(place if place == first else 0):
            if other == 0 or leave[other] != leave[other - 1]:
                value += table.pairs[leave[place] * table.width + leave[other]]
    return value + table.shapes[shape]


def thousandths(bytes floats not None):
    cdef const float* points = <const float*><const char*>floats
    cdef bytearray result = bytearray(len(floats))
    cdef int32_t* values = <int32_t*><char*>result
    cdef Py_ssize_t i
    cdef double units
    for i in range(len(floats) // 4):
        units = <double>points[i] * <int>POINT
        if not -LARGEST_TERM <= units <= LARGEST_TERM:
            return None
        values[i] = lrint(units)
    return bytes(result)


cdef const int32_t* _checked_values(bytes data, Py_ssize_t count) except NULL:
    cdef const int32_t* values = <const int32_t*><const char*>data
    cdef Py_ssize_t i
    if len(data) != 4 * count:
        raise ValueError(f"expected {count} values of four bytes")
    for i in range(count):
        if not -LARGEST_TERM <= values[i] <= LARGEST_TERM:
            raise ValueError("a value is out of range")
    return values


cdef const LeaveArc* _checked_arcs(bytes data, int width, Py_ssize_t leaves) except NULL:
    """Arcs lead to later states, so one pass from the end shows that every rank is in range."""
    cdef const LeaveArc* arcs = <const LeaveArc*><const char*>data
    cdef Py_ssize_t state, below, states = len(data) // (width * sizeof(LeaveArc))
    cdef LeaveArc arc
    cdef list counts = [0] * states
    cdef int tile
    for state in range(states - 1, -1, -1):
        below = 0
        for tile in range(width):
            arc = arcs[state * width + tile]
            if arc.row == 0 and arc.skipped == 0:
                continue
            onward = arc.row == 0 or state < arc.row // width < states and arc.row % width == 0
            if not (state and onward and arc.skipped >> 1 == below <= leaves):
                raise ValueError("the automaton of the leaves is unsound")
            below += (arc.skipped & 1) + <Py_ssize_t>counts[arc.row // width]
        counts[state] = below
    if states < 2 or counts[1] != leaves:
        raise ValueError("the leaves and their values differ in number")
    return arcs


cdef int _checked_width(int tile_count) except -1:
    if not 0 < tile_count < 256:
        raise ValueError("an alphabet has 1 to 255 tiles")
    return tile_count + 1


def _restore(*source):
    return (LeaveValues.of_model if len(source) == 5 else LeaveValues.of_table)(*source)


@cython.final
cdef class LeaveValues:
    def __init__(self):
        raise TypeError("use LeaveValues.of_model or LeaveValues.of_table")

    @staticmethod
    def of_model(
        int tile_count, bytes vowels not None,
        bytes copies not None, bytes pairs not None, bytes shapes not None,
    ):
        cdef LeaveValues self = LeaveValues.__new__(LeaveValues)
        cdef int tile, width = _checked_width(tile_count)
        self.table.width = width
        self._source = (tile_count, vowels, copies, pairs, shapes)
        self.table.copies = _checked_values(copies, width * LEAVE_ROOM)
        self.table.pairs = _checked_values(pairs, width * width)
        self.table.shapes = _checked_values(shapes, SHAPES)
        self.table.strides[0] = BLANK_STRIDE
        for tile in range(1, width):
            self.table.strides[tile] = VOWEL_STRIDE if tile in vowels else CONSONANT_STRIDE
        return self

    @staticmethod
    def of_table(int tile_count, bytes arcs not None, bytes values not None):
        cdef LeaveValues self = LeaveValues.__new__(LeaveValues)
        cdef int rank, number, width = _checked_width(tile_count)
        cdef uint8_t tile
        self.table.width = width
        self._source = (tile_count, arcs, values)
        self.table.values = _checked_values(values, len(values) // 4)
        self.table.arcs = _checked_arcs(arcs, width, len(values) // 4)
        for number in range(width):
            tile = number
            rank = _rank(&self.table, &tile, 1)
            self.table.singles[tile] = self.table.values[rank] if rank >= 0 else 0
        return self

    @property
    def tile_count(self):
        return self.table.width - 1

    def _sorted(self, bytes tiles not None):
        if len(tiles) >= LEAVE_ROOM or max(tiles, default=0) >= self.table.width:
            raise ValueError("too many tiles, or one that is not in the alphabet")
        return bytes(sorted(tiles))

    def value(self, bytes leave not None):
        cdef bytes tiles = self._sorted(leave)
        return value_leave(&self.table, tiles, len(tiles))

    def lists(self, bytes leave not None):
        cdef bytes tiles = self._sorted(leave)
        return self.table.arcs == NULL or _rank(&self.table, tiles, len(tiles)) >= 0

    def value_all(self, bytes rack not None):
        cdef bytes tiles = self._sorted(rack)
        cdef bytearray values = bytearray(4 << len(tiles))
        value_leaves(&self.table, tiles, len(tiles), <int32_t*><char*>values)
        return memoryview(values).cast("i").tolist()

    def __reduce__(self):
        return _restore, self._source
