"""How much each Wordle guess tells: the entropy of its colours over the answers.

The answers lie in rows of a byte each, so one guess is coloured against all of them by loops that
compilers turn into vector instructions. Five colours make one byte, as a number in base three.
"""

from libc.math cimport log2
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..base.limits cimport MAX_WORD
from ..base.pace cimport Pace, end_pace, start_pace, tick

cdef enum:
    PLACES = 5  # in a code
    CODES = 243
    MANY_ANSWERS = 512  # from which it pays to visit every code
    MAX_ANSWERS = 1 << 24  # so that a group and a code fit 32 bits

cdef uint8_t[PLACES] POWERS = [1, 3, 9, 27, 81]

ctypedef struct Rows:  # each has an item for every answer
    size_t answers
    int length
    uint8_t* tiles  # a row for each place
    uint8_t* copies  # for each tile number
    uint8_t* codes  # for each five places
    uint8_t* spare  # copies of one tile that no mark has claimed
    uint32_t* groups  # equal where the colours are
    uint32_t* table  # by group, and all 0 between uses
    double* costs  # by the size n of a group, n * log2(n)


cdef void _colour(const Rows* rows, const uint8_t* guess) noexcept nogil:
    cdef size_t i, count = rows.answers
    cdef uint8_t* spare = rows.spare
    cdef uint8_t* codes
    cdef const uint8_t* tiles
    cdef const uint8_t* copies
    cdef uint8_t tile, power, green, yellow
    cdef uint64_t places, done = 0
    cdef int first, place
    memset(rows.codes, 0, count * ((rows.length + PLACES - 1) // PLACES))
    for first in range(rows.length):
        if done >> first & 1:
            continue
        tile, places = guess[first], 0
        copies = rows.copies + tile * count
        for place in range(first, rows.length):
            places |= <uint64_t>(guess[place] == tile) << place
        done |= places
        if places & (places - 1) == 0:
            tiles, codes = rows.tiles + first * count, rows.codes + first // PLACES * count
            power = POWERS[first % PLACES]
            for i in range(count):
                codes[i] += (power if tiles[i] == tile else 0) + (power if copies[i] else 0)
            continue
        memcpy(spare, copies, count)
        for place in range(first, rows.length):
            tiles = rows.tiles + place * count
            for i in range(count if places >> place & 1 else 0):
                spare[i] -= tiles[i] == tile
        for place in range(first, rows.length):
            tiles, codes = rows.tiles + place * count, rows.codes + place // PLACES * count
            power = POWERS[place % PLACES]
            for i in range(count if places >> place & 1 else 0):
                green = 255 if tiles[i] == tile else 0
                yellow = ~green & (255 if spare[i] else 0)
                spare[i] += yellow
                codes[i] += (green & <uint8_t>(2 * power)) | (yellow & power)


cdef double _cost_by_codes(const Rows* rows) noexcept nogil:
    """Four tallies, so that equal neighbours need not wait for each other."""
    cdef uint32_t[4][CODES] sizes
    cdef const uint8_t* codes = rows.codes
    cdef size_t i, j, fours = rows.answers // 4
    cdef double cost = 0
    memset(sizes, 0, sizeof(sizes))
    for i in range(fours):
        for j in range(4):
            sizes[j][codes[4 * i + j]] += 1
    for i in range(4 * fours, rows.answers):
        sizes[0][codes[i]] += 1
    for i in range(CODES):
        cost += rows.costs[sizes[0][i] + sizes[1][i] + sizes[2][i] + sizes[3][i]]
    return cost


cdef double _cost_by_groups(const Rows* rows) noexcept nogil:
    cdef size_t i, row, count = rows.answers
    cdef uint32_t* groups = rows.groups
    cdef uint32_t* table = rows.table
    cdef uint32_t* names = groups + count
    cdef double cost = 0
    for i in range(count):
        groups[i] = rows.codes[i]
    for row in range(1, <size_t>(rows.length + PLACES - 1) // PLACES):
        if row > 1:  # name each group by one of its answers, which keeps the numbers small
            for i in range(count):
                table[groups[i]] = i
            for i in range(count):
                names[i] = table[groups[i]]
            for i in range(count):
                table[groups[i]], groups[i] = 0, names[i]
        for i in range(count):
            groups[i] = groups[i] * CODES + rows.codes[row * count + i]
    for i in range(count):
        table[groups[i]] += 1
    for i in range(count):
        cost += rows.costs[table[groups[i]]]
        table[groups[i]] = 0
    return cost


def bits_of(bytes guesses not None, bytes answers not None, int length):
    """The bits that each guess gives. Both hold the tile numbers of words, end to end."""
    if not 0 < length <= MAX_WORD or not 0 < len(answers) // length <= MAX_ANSWERS:
        raise ValueError("the length or the number of answers is out of range")
    cdef size_t i, count = len(answers) // length, guess_count = len(guesses) // length
    cdef size_t table = CODES * (max(count, <size_t>CODES) if length > 2 * PLACES else CODES)
    cdef const uint8_t* answer = answers
    cdef const uint8_t* guess = guesses
    cdef double* bits = <double*>calloc(guess_count + count + 1, sizeof(double))
    cdef bint by_codes = length <= PLACES and count >= MANY_ANSWERS
    cdef Rows rows
    cdef Pace pace
    cdef int place
    rows.answers, rows.length = count, length
    rows.tiles = <uint8_t*>calloc(2 * length + 257, count)
    rows.groups = <uint32_t*>calloc(2 * count + table, sizeof(uint32_t))
    try:
        if bits == NULL or rows.tiles == NULL or rows.groups == NULL:
            raise MemoryError()
        rows.codes, rows.spare = rows.tiles + length * count, rows.tiles + 2 * length * count
        rows.copies, rows.table = rows.spare + count, rows.groups + 2 * count
        rows.costs = bits + guess_count
        for i in range(count):
            rows.costs[i + 1] = (i + 1) * log2(i + 1)
            for place in range(length):
                rows.tiles[place * count + i] = answer[i * length + place]
                rows.copies[answer[i * length + place] * count + i] += 1
        start_pace(&pace)
        for i in range(guess_count):
            _colour(&rows, guess + i * length)
            bits[i] = _cost_by_codes(&rows) if by_codes else _cost_by_groups(&rows)
            if tick(&pace, length + count // 2):
                break
        end_pace(&pace)
        return [(rows.costs[count] - bits[i]) / count for i in range(guess_count)]
    finally:
        free(bits)
        free(rows.tiles)
        free(rows.groups)
