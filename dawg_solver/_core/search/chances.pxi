# The chance of drawing a word, in floating point. Where rounding could change the order of two
# words, `is_in_doubt` says so, and whole numbers settle it.

cimport cython
from libc.math cimport fabs
from libc.stdint cimport uint8_t

from ..base.limits cimport MAX_TILES, MAX_WORD

cdef double ROUNDING = 1e-11  # more than the relative error of any chance
cdef double EXACT_COUNT = 2.0 ** 45  # up to this, draws are counted without rounding


@cython.final
@cython.internal
cdef class Chances:
    """For a bag with these `counts` of each tile and `blanks`, of which a draw may use `usable`."""

    cdef int _usable, _blanks, _size
    cdef int _counts[MAX_TILES + 1]  # by tile number
    cdef double _blank_draws[MAX_WORD + 1]  # by how many blanks are drawn
    cdef double _all_draws[MAX_WORD + 1]  # by how many tiles are drawn
    cdef double _ways[MAX_TILES + 1][MAX_WORD + 1]  # by tile number, and how many of it are drawn

    def __cinit__(self, list counts, int blanks, int usable):
        cdef int tile, drawn, bag = sum(counts) + blanks
        self._usable, self._blanks, self._size = usable, blanks, bag
        for drawn in range(MAX_WORD + 1):
            self._blank_draws[drawn] = _choose(blanks, drawn)
            self._all_draws[drawn] = max(_choose(bag, drawn), 1)
        for tile in range(1, min(len(counts), MAX_TILES) + 1):
            self._counts[tile] = counts[tile - 1]
            for drawn in range(min(self._counts[tile], <int>MAX_WORD) + 1):
                self._ways[tile][drawn] = _choose(self._counts[tile], drawn)

    cdef double of(self, const uint8_t* word, int length) noexcept nogil:
        cdef uint8_t[MAX_TILES + 1] copies
        cdef double[MAX_WORD + 1] short_by  # draws of real tiles that lack so many of the word's
        cdef double draws = 0
        cdef int i, usable = min(self._usable, length)
        for i in range(length):
            copies[word[i]] = 0
        for i in range(length):
            copies[word[i]] += 1
        for i in range(usable + 1):
            short_by[i] = i == 0
        for i in range(length):
            if copies[word[i]]:
                _draw_copies(short_by, usable, self._ways[word[i]], copies[word[i]])
                copies[word[i]] = 0
        for i in range(usable + 1):
            draws += short_by[i] * self._blank_draws[i]
        return draws / self._all_draws[length]

    cdef inline bint is_in_doubt(
        self, double chance, int length, double other, int other_length
    ) noexcept nogil:
        if fabs(chance - other) >= ROUNDING * chance:
            return False
        return length != other_length or chance * self._all_draws[length] > EXACT_COUNT

    cdef object draws(self, bytes word):
        """Exactly how many draws spell a word."""
        from math import comb
        cdef list short_by = [1] + [0] * min(self._usable, len(word))
        for tile in set(word):
            copies, in_bag = word.count(tile), self._counts[<int>tile]
            for total in reversed(range(len(short_by))):
                short_by[total] = sum([
                    comb(in_bag, copies - missing) * short_by[total - missing]
                    for missing in range(min(copies, total) + 1)
                ])
        return sum([draws * comb(self._blanks, short) for short, draws in enumerate(short_by)])

    cdef int compare_exactly(self, const uint8_t* word, const uint8_t* other) except -2:
        """-1, 0 or 1, as the first is likelier, just as likely, or less so."""
        from math import comb
        ours = self.draws((<char*>word)[1:1 + word[0]]) * comb(self._size, other[0])
        theirs = self.draws((<char*>other)[1:1 + other[0]]) * comb(self._size, word[0])
        return (ours < theirs) - (ours > theirs)


cdef inline void _draw_copies(
    double* short_by, int most, const double* ways, int copies
) noexcept nogil:
    """Extend the draws by a tile of which the word has so many copies."""
    cdef int total, missing
    cdef double draws
    for total in range(most, -1, -1):
        draws = 0
        for missing in range(min(copies, total) + 1):
            draws += ways[copies - missing] * short_by[total - missing]
        short_by[total] = draws


cdef double _choose(int things, int taken) noexcept:
    cdef double ways = taken <= things
    cdef int i
    for i in range(min(taken, things - taken)):
        ways = ways * (things - i) / (i + 1)
    return ways
