# Lists of sibling nodes, as linked cells of which no two are alike.
#
# A list is the number of its first cell, or 0 if it is empty. Equal lists therefore have equal
# numbers, which makes a graph minimal as it is built, and lists that end alike share their tails.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from ..base.pace cimport breathe

ctypedef uint32_t Target  # what an arc leads to: a list << 1 | whether a word ends there

ctypedef struct Cell:
    uint32_t arc  # tile << 24 | Target
    uint32_t rest  # the list of its later siblings


class _DoesNotFit(Exception):
    pass


cdef void* _zeroed(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count or 1, size)
    if memory == NULL:
        raise MemoryError()
    return memory


cdef inline void _put(uint8_t* data, Py_ssize_t place, uint32_t bits) noexcept:
    cdef int i
    for i in range(4):
        data[4 * place + i] = <uint8_t>(bits >> 8 * i)


@cython.final
cdef class _Lists:
    cdef Cell* _cells
    cdef uint32_t* _slots  # of cells, by open addressing; at most half full
    cdef uint32_t _capacity  # of `_cells`, a power of two
    cdef uint32_t _limit  # on nodes
    cdef uint32_t count  # cells, with the unused cell 0

    def __cinit__(self, uint32_t limit):
        self._limit, self.count = limit, 1
        self._grow(64)

    def __dealloc__(self):
        free(self._cells)
        free(self._slots)

    cdef int _grow(self, uint32_t capacity) except -1:
        cdef Cell* cells = <Cell*>_zeroed(capacity, sizeof(Cell))
        cdef uint32_t number
        for number in range(1, self.count):
            cells[number] = self._cells[number]
        free(self._cells)
        free(self._slots)
        self._cells, self._slots, self._capacity = cells, NULL, capacity
        self._slots = <uint32_t*>_zeroed(2 * capacity, sizeof(uint32_t))
        for number in range(1, self.count):
            self._slot(cells[number])[0] = number
        return 0

    cdef inline uint32_t* _slot(self, Cell cell) noexcept:
        """Where this cell's number is, or belongs."""
        cdef uint64_t mixed = (<uint64_t>cell.arc << 23 ^ cell.rest) * 0x9E3779B97F4A7C15ULL
        cdef uint32_t number, last = 2 * self._capacity - 1, place = mixed >> 40 & last
        while number := self._slots[place]:
            if self._cells[number].arc == cell.arc and self._cells[number].rest == cell.rest:
                break
            place = (place + 1) & last
        return self._slots + place

    cdef uint32_t prepend(self, uint32_t tile, Target target, uint32_t rest) except 0:
        """The list of this arc and then `rest`."""
        cdef Cell cell = Cell(tile << 24 | target, rest)
        cdef uint32_t* slot = self._slot(cell)
        if slot[0]:
            return slot[0]
        if self.count >= self._limit:  # every cell takes at least one node
            raise _DoesNotFit
        if self.count == self._capacity:
            self._grow(2 * self._capacity)
            slot = self._slot(cell)
        self._cells[self.count], slot[0] = cell, self.count
        self.count += 1
        return slot[0]

    cdef bytes nodes(self, uint32_t count, uint32_t dawg, uint32_t gaddag):
        """The node array of the first `count` cells. A list that is a tail takes no room."""
        cdef uint32_t* places = <uint32_t*>_zeroed(count, sizeof(uint32_t))  # of each list
        cdef uint32_t* order = NULL  # the cell at each place
        try:
            order = <uint32_t*>_zeroed(self._limit, sizeof(uint32_t))
            return self._write(order, self._lay_out(count, places, order), places, dawg, gaddag)
        finally:
            free(places)
            free(order)

    cdef uint32_t _lay_out(self, uint32_t count, uint32_t* places, uint32_t* order) except 0:
        """Give each cell a place, and return how many nodes that takes.

        A cell is younger than its tail, so going from the youngest places the longest lists first.
        """
        cdef uint32_t first, number, size = 2
        for first in range(count - 1, 0, -1):
            breathe(first)
            number = 0 if places[first] else first
            while number:
                if size >= self._limit:
                    raise _DoesNotFit
                order[size], places[number] = number, size
                number = self._cells[number].rest
                size += 1
        return size

    cdef bytes _write(
        self, uint32_t* order, uint32_t size, uint32_t* places, uint32_t dawg, uint32_t gaddag
    ):
        cdef bytearray nodes = bytearray(4 * size)
        cdef uint8_t* data = nodes
        cdef uint32_t place, flags
        cdef Cell cell
        _put(data, 0, LAST | places[dawg])
        _put(data, 1, LAST | places[gaddag])
        for place in range(2, size):
            cell = self._cells[order[place]]
            flags = (cell.arc & 1) * ENDS_WORD | (cell.rest == 0) * LAST
            _put(data, place, cell.arc >> 24 << 24 | flags | places[cell.arc >> 1 & CHILD])
        return bytes(nodes)
