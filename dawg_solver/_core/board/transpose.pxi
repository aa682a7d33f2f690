# Turns a row of bits for each of 64 things into a row of things for each of 64 bits.

cdef inline void swap_corners(uint64_t* rows, int side, uint64_t low) noexcept nogil:
    cdef uint64_t change
    cdef int pair, i
    for pair in range(32 // side):
        for i in range(2 * side * pair, 2 * side * pair + side):
            change = (rows[i] >> side ^ rows[i + side]) & low
            rows[i] ^= change << side
            rows[i + side] ^= change


cdef void transpose(uint64_t* rows) noexcept nogil:
    """Mirror 64 by 64 bits about the diagonal, by swapping the corners of ever smaller squares."""
    swap_corners(rows, 32, 0x00000000FFFFFFFFULL)
    swap_corners(rows, 16, 0x0000FFFF0000FFFFULL)
    swap_corners(rows, 8, 0x00FF00FF00FF00FFULL)
    swap_corners(rows, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_corners(rows, 2, 0x3333333333333333ULL)
    swap_corners(rows, 1, 0x5555555555555555ULL)
