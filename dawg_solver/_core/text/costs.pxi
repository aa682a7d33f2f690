# What each word costs as a piece of a text: minus the logarithm of its share of all uses.

cimport cython
from libc.math cimport floor, log10, pow
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport free, malloc

cdef enum:
    TENFOLD = 256  # the cost of being ten times as rare
    ZIPF_CUT = 3 * TENFOLD // 4  # Zipf values of speech overrate short words: with|in, in|put
    DEAREST = 64 * TENFOLD
    TOP_LOGARITHM = 10  # Zipf values stay below this
    FEWEST_PLACES = 100  # in a ranking; fewer might well be counts


@cython.final
@cython.internal
cdef class Costs:
    cdef uint16_t* by_rank

    def __cinit__(self, Py_ssize_t words, Weights weights):
        cdef uint32_t level, top = 0 if weights is None else weights.heaviest
        cdef double* uses = <double*>malloc((top + 1) * sizeof(double))  # by level
        cdef double total = 0
        cdef int cut = 1
        cdef Py_ssize_t rank
        try:
            self.by_rank = <uint16_t*>malloc((words + 1) * sizeof(uint16_t))
            if uses == NULL or self.by_rank == NULL:
                raise MemoryError()
            uses[0] = 1
            if top and _relative_uses(weights, uses):
                cut = ZIPF_CUT
            for rank in range(words):
                total += uses[weights.levels[rank] if top else 0]
            for level in range(top + 1):
                uses[level] = min(cut - TENFOLD * log10(uses[level] / total), <double>DEAREST)
            for rank in range(words):
                self.by_rank[rank] = <uint16_t>max(uses[weights.levels[rank] if top else 0], 1.0)
        finally:
            free(uses)

    def __dealloc__(self):
        free(self.by_rank)


cdef bint _relative_uses(Weights weights, double* uses) noexcept:
    """Weights may be counts or shares, logarithms such as Zipf values, or places in a ranking.

    Says whether they are Zipf values.
    """
    cdef const double* values = weights.values
    cdef uint32_t level, top = weights.heaviest
    cdef double most = values[top], rarest = 1
    cdef bint whole = True, logarithms, places
    for level in range(1, top + 1):
        whole &= values[level] == floor(values[level])
    logarithms = values[1] < 0 or not whole and 1 < most < TOP_LOGARITHM
    places = whole and FEWEST_PLACES <= top == weights.weighted and most - values[1] < 2.0 * top
    for level in range(top, 0, -1):
        if places:
            uses[level] = 1 / (most - values[level] + 1)  # Zipf's law
        elif logarithms:
            uses[level] = pow(10, max(values[level] - most, -60.0))
        else:
            uses[level] = values[level] / most if values[level] else rarest / 4
        rarest = uses[level] = max(uses[level], 1e-60)
    uses[0] = rarest / 4
    return logarithms and most > 0
