"""Rules words out of a phrase by weighing tiles, which tames texts that are full of awkward ones.

Give each tile any weight. A phrase weighs what its text does, so a word is of no use if it falls
short even beside copies of the heaviest word. The weights that rule out most are the dual solution
of "spell the text with the fewest words, fractions allowed", and the simplex method finds them.
Words are then judged in whole numbers, so rounding can cost time but never a phrase.
"""

from libc.math cimport fabs
from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memset

from ..base.pace cimport Pace, tick
from .stock cimport MAX_KINDS, Counts, Words, count_in, row_of
from .word_list cimport WordList

cdef enum:
    UNIT = 2048  # the weight of one word, unless that must be scaled down
    GRAIN = 10  # units to each of `Scales`, in which words are rounded up and texts down
    BATCH = 128  # words priced for each pivot, or more if that would make too many batches
    BATCHES = 64

cdef double USELESS = 1.6  # with this many words to spare, weights rule out next to nothing

ctypedef struct Simplex:
    int size  # kinds of tile
    double inverse[MAX_KINDS][MAX_KINDS]  # of the basis
    double amounts[MAX_KINDS]  # of each word in the basis
    double duals[MAX_KINDS]
    double total  # words in all
    int16_t weights[MAX_KINDS]  # the duals, in whole numbers
    int unit  # the weight of one word


cdef inline int _weigh(const Words* words, const int16_t* weights, uint32_t word) noexcept nogil:
    cdef const uint8_t* row = row_of(words, word)
    cdef int kind, weight = 0
    for kind in range(words.row_size & ~31):  # said so that the compiler uses vectors throughout
        weight += weights[kind] * <int16_t>row[kind]
    return weight


cdef void _start(Simplex* s, const Words* words, const Counts* rest, int left) noexcept nogil:
    """Begin with each tile as a word of its own, at a price that no phrase could pay."""
    cdef int kind
    s.size, s.total = words.kinds, 0
    memset(s.weights, 0, sizeof(s.weights))
    for kind in range(s.size):
        memset(s.inverse[kind], 0, s.size * sizeof(double))
        s.inverse[kind][kind], s.amounts[kind] = 1, count_in(words, rest, kind)
        s.duals[kind] = left
        s.total += s.duals[kind] * s.amounts[kind]
    _round_weights(s)


cdef void _round_weights(Simplex* s) noexcept nogil:
    cdef double weight, largest = 15  # a larger dual would not fit, so all are scaled down
    cdef int kind
    for kind in range(s.size):
        largest = max(largest, fabs(s.duals[kind]))
    s.unit = <int>(15 * UNIT / largest)
    for kind in range(s.size):
        weight = s.unit * s.duals[kind]
        s.weights[kind] = <int16_t>weight if fabs(weight) < 32767 else 0  # the test fails for NaN


cdef bint _pivot(Simplex* s, const uint8_t* row) noexcept nogil:
    """Bring a word into the basis, and say whether that could be done."""
    cdef double[MAX_KINDS] column
    cdef double gain = -1, ratio, least = 0
    cdef int i, j, out = -1
    memset(column, 0, sizeof(column))
    for j in range(s.size):
        if row[j]:
            gain += row[j] * s.duals[j]
            for i in range(s.size):
                column[i] += row[j] * s.inverse[i][j]
    for i in range(s.size):
        if column[i] > 1e-6:
            ratio = (s.amounts[i] + 1e-7) / column[i]  # a tie goes to the largest pivot
            if out < 0 or ratio < least:
                out, least = i, ratio
    if out < 0:
        return False
    s.amounts[out] /= column[out]
    s.total -= gain * s.amounts[out]
    ratio = 1 / column[out]
    for j in range(s.size):
        s.inverse[out][j] *= ratio
        s.duals[j] -= gain * s.inverse[out][j]
    for i in range(s.size):
        if i != out and column[i] != 0:
            s.amounts[i] -= column[i] * s.amounts[out]
            for j in range(s.size):
                s.inverse[i][j] -= column[i] * s.inverse[out][j]
    _round_weights(s)
    return True


cdef bint _solve(
    Simplex* s, const Words* words, int left, const uint32_t* choices, uint32_t count, Pace* pace
) noexcept nogil:
    """Improve the weights for a bounded time, and say whether they may be of use."""
    cdef uint32_t batches = 1 + count // max(<uint32_t>BATCH, count // BATCHES)
    cdef uint32_t i, best = 0, batch = 0, settled = 0  # batches priced since the last pivot
    cdef int weight, heaviest, pivots = 0
    while settled < batches and pivots < 20 * s.size:
        heaviest, settled = s.unit + s.unit // 64, settled + 1
        i = batch = (batch + 1) % batches
        while i < count:  # spread out, since neighbours are much alike
            weight = _weigh(words, s.weights, choices[i])
            if weight > heaviest:
                best, heaviest, settled = choices[i], weight, 0
            i += batches
        if not settled:
            pivots += 1
            if not _pivot(s, row_of(words, best)) or s.total < left - USELESS:
                return False
        if tick(pace, 2 * count // batches):
            return False
    return True


cdef void weigh_choices(
    const Words* words, const Counts* rest, int left, WordList* choices, uint8_t* room,
    Scales* scales, Pace* pace,
) noexcept nogil:
    cdef Simplex s
    cdef uint32_t i, word, kept = 0
    cdef int kind, weight, needed = 0, heaviest = 0
    if words.rows == NULL:
        return
    _start(&s, words, rest, left)
    if not _solve(&s, words, left, choices.items, choices.count, pace):
        return
    for i in range(choices.count):
        weight = max(_weigh(words, s.weights, choices.items[i]) + GRAIN - 1, 0) // GRAIN
        room[choices.items[i]] = weight
        heaviest = max(heaviest, weight)
    if heaviest > 255:
        return
    for kind in range(s.size):
        needed += s.weights[kind] * count_in(words, rest, kind)
    scales[0] = Scales(room, heaviest, max(needed, 0) // GRAIN)
    for i in range(choices.count):
        word = choices.items[kept] = choices.items[i]
        kept += room[word] + (left - 1) * heaviest >= scales.needed
    choices.count = kept
