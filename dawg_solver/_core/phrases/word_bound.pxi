# Rules words out of a phrase by pricing tiles, which tames texts that are full of awkward ones.
#
# Give each tile any price. A phrase costs what its text does, so a word is of no use if it falls
# short even beside copies of the dearest word. The prices that rule out most are the dual
# solution of "spell the text with the fewest words, fractions allowed", and the simplex method
# finds them. Words are then judged in whole numbers, so rounding can cost time but never a phrase.

from libc.math cimport fabs
from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memset

from ..base.pace cimport Pace, tick
from .packed_words cimport MAX_KINDS, Counts, Words, count_in, row_of
from .word_list cimport WordList

cdef enum:
    UNIT = 2048  # the price of one word, unless that must be scaled down
    GRAIN = 10  # units to each of `Prices`, in which words are rounded up and texts down
    BATCH = 128  # words priced for each pivot, or more if that would make too many batches
    BATCHES = 64

cdef double USELESS = 1.6  # with this many words to spare, prices rule out next to nothing

ctypedef struct Prices:
    const uint8_t* by_word
    int dearest  # of the choices
    int needed  # a phrase of them costs at least this much

ctypedef struct Simplex:
    int size  # kinds of tile
    double inverse[MAX_KINDS][MAX_KINDS]  # of the basis
    double amounts[MAX_KINDS]  # of each word in the basis
    double duals[MAX_KINDS]
    double total  # words in all
    int16_t prices[MAX_KINDS]  # the duals, in whole numbers
    int unit  # the price of one word


cdef inline int _price_of(const Words* words, const int16_t* prices, uint32_t word) noexcept nogil:
    cdef const uint8_t* row = row_of(words, word)
    cdef int kind, price = 0
    for kind in range(words.row_size & ~31):  # said so that the compiler uses vectors throughout
        price += prices[kind] * <int16_t>row[kind]
    return price


cdef void _start(Simplex* s, const Words* words, const Counts* rest, int left) noexcept nogil:
    """Begin with each tile as a word of its own, at a price that no phrase could pay."""
    cdef int kind
    s.size, s.total = words.kinds, 0
    memset(s.prices, 0, sizeof(s.prices))
    for kind in range(s.size):
        memset(s.inverse[kind], 0, s.size * sizeof(double))
        s.inverse[kind][kind], s.amounts[kind] = 1, count_in(words, rest, kind)
        s.duals[kind] = left
        s.total += s.duals[kind] * s.amounts[kind]
    _round_prices(s)


cdef void _round_prices(Simplex* s) noexcept nogil:
    cdef double price, largest = 15  # a larger dual would not fit, so all are scaled down
    cdef int kind
    for kind in range(s.size):
        largest = max(largest, fabs(s.duals[kind]))
    s.unit = <int>(15 * UNIT / largest)
    for kind in range(s.size):
        price = s.unit * s.duals[kind]
        s.prices[kind] = <int16_t>price if fabs(price) < 32767 else 0  # the test fails for NaN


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
    _round_prices(s)
    return True


cdef bint _solve(
    Simplex* s, const Words* words, int left, const uint32_t* choices, uint32_t count, Pace* pace
) noexcept nogil:
    """Improve the prices for a bounded time, and say whether they may be of use."""
    cdef uint32_t batches = 1 + count // max(<uint32_t>BATCH, count // BATCHES)
    cdef uint32_t i, best = 0, batch = 0, settled = 0  # batches priced since the last pivot
    cdef int price, dearest, pivots = 0
    while settled < batches and pivots < 20 * s.size:
        dearest, settled = s.unit + s.unit // 64, settled + 1
        i = batch = (batch + 1) % batches
        while i < count:  # spread out, since neighbours are much alike
            price = _price_of(words, s.prices, choices[i])
            if price > dearest:
                best, dearest, settled = choices[i], price, 0
            i += batches
        if not settled:
            pivots += 1
            if not _pivot(s, row_of(words, best)) or s.total < left - USELESS:
                return False
        if tick(pace, 2 * count // batches):
            return False
    return True


cdef void price_choices(
    const Words* words, const Counts* rest, int left, WordList* choices, uint8_t* room,
    Prices* priced, Pace* pace,
) noexcept nogil:
    """Price the choices for a phrase of `left` of them that uses up `rest`, and drop the too cheap.

    `room` has a byte for each word. Changes nothing if it finds no prices of use.
    """
    cdef Simplex s
    cdef uint32_t i, word, kept = 0
    cdef int kind, price, needed = 0, dearest = 0
    if words.rows == NULL:
        return
    _start(&s, words, rest, left)
    if not _solve(&s, words, left, choices.items, choices.count, pace):
        return
    for i in range(choices.count):
        price = max(_price_of(words, s.prices, choices.items[i]) + GRAIN - 1, 0) // GRAIN
        room[choices.items[i]] = price
        dearest = max(dearest, price)
    if dearest > 255:
        return
    for kind in range(s.size):
        needed += s.prices[kind] * count_in(words, rest, kind)
    priced[0] = Prices(room, dearest, max(needed, 0) // GRAIN)
    for i in range(choices.count):
        word = choices.items[kept] = choices.items[i]
        kept += room[word] + (left - 1) * dearest >= priced.needed
    choices.count = kept
