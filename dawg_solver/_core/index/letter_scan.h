/* The inner loop of the letter index. It is C so that it can be compiled twice, with and without
 * AVX2, and chosen at run time.
 *
 * A row has one bit a word, 64 words to a lane. A number is spread over several rows, one for each
 * of its binary digits, so that one instruction does a step of arithmetic for 256 words.
 */
#ifndef DAWG_LETTER_SCAN_H
#define DAWG_LETTER_SCAN_H

#include <stddef.h>

#include "platform.h"

#ifdef DAWG_GNU
#define DAWG_LANES 4
typedef uint64_t DawgBits __attribute__((vector_size(32), aligned(8), may_alias));
#else
#define DAWG_LANES 1
typedef uint64_t DawgBits;
#endif

typedef struct {
    const uint64_t *lengths; /* `digits` rows: each word's length, lowest digit first */
    const uint64_t *rows[255]; /* for each real tile on the rack, the words that can use it.
                                * Empty rows fill them up to seven */
    size_t lanes; /* in a row */
    const uint32_t *blocks; /* the first lane of each block of four that is worth a look */
    size_t block_count;
    int digits, row_count;
    int blanks; /* less than 2 ** digits */
    int too_short; /* words of this length and less are not wanted; 0 if all are */
    uint64_t *hits; /* out: the lanes of the answer that are not empty... */
    uint32_t *hit_lanes; /* ...and which lanes they are */
} DawgScan;

/* Sets `out` to the words whose number is at most `limit`. */
#define DAWG_AT_MOST(out, number, limit)                      \
    do {                                                      \
        out = number[0] | ~number[0];                         \
        for (int d = 0; d < digits; d++) {                    \
            uint64_t set = 0 - (uint64_t)((limit) >> d & 1);  \
            out = (out & ~number[d]) | ((out | ~number[d]) & set); \
        }                                                     \
    } while (0)

/* Adds three bits of one weight, which leaves their sum in `a` and the carry in `b`. */
#define DAWG_ADD(a, b, c)                  \
    do {                                   \
        DawgBits odd = a ^ b;              \
        b = (a & b) | (odd & c), a = odd ^ c; \
    } while (0)

#define DAWG_ROW(r) (*(const DawgBits *)(rows[r] + lane))

/* With `seven`, the rows are that many, and are added up at once before they are subtracted. */
DAWG_INLINE size_t dawg_scan_digits(
    const DawgScan *scan, const int digits, const int seven, const int blanks) {
    const size_t lanes = scan->lanes;
    const int row_count = scan->row_count, too_short = scan->too_short;
    const uint64_t *const *rows = scan->rows;
    uint64_t *__restrict hits = scan->hits;
    uint32_t *__restrict hit_lanes = scan->hit_lanes;
    size_t count = 0;
    const size_t steps = 4 * scan->block_count;
    /* No address of a store waits on a row, so that reads of the next rows need not wait on it. */
    union { DawgBits all[64 / DAWG_LANES]; uint64_t lane[64]; } found;
    union { DawgBits all; uint64_t lane[DAWG_LANES]; } first_bits, any;
    for (int i = 0; i < DAWG_LANES; i++) first_bits.lane[i] = (uint64_t)1 << i, any.lane[i] = 0;
    DawgBits bits = first_bits.all;
    for (size_t step = 0; step < steps; step += DAWG_LANES) {
        const size_t lane = scan->blocks[step / 4] + step % 4;
        DawgBits lacking[6], made, unwanted = {0};
        for (int d = 0; d < digits; d++)
            lacking[d] = *(const DawgBits *)(scan->lengths + d * lanes + lane);
        if (too_short) DAWG_AT_MOST(unwanted, lacking, too_short);
        if (seven) {
            DawgBits one = DAWG_ROW(0), two = DAWG_ROW(1), other = DAWG_ROW(3), four = DAWG_ROW(4);
            DAWG_ADD(one, two, DAWG_ROW(2));
            DAWG_ADD(other, four, DAWG_ROW(5));
            DAWG_ADD(one, other, DAWG_ROW(6));
            DAWG_ADD(two, four, other);
            DawgBits borrow = one & ~lacking[0];
            if (blanks) four ^= (two & ~lacking[1]) | (borrow & ~(two ^ lacking[1])), two ^= borrow;
            lacking[0] ^= one, lacking[1] ^= two, lacking[2] ^= four;
        }
        for (int r = 0; r < (seven ? 0 : row_count); r++) {
            DawgBits borrow = DAWG_ROW(r);
            for (int d = 0; d < digits; d++) {
                lacking[d] ^= borrow;
                borrow &= lacking[d];
            }
        }
        DAWG_AT_MOST(made, lacking, blanks);
        found.all[step % 64 / DAWG_LANES] = made &= ~unwanted;
        any.all |= bits & (0 - ((made | (0 - made)) >> 63));
        bits <<= DAWG_LANES;
        if ((step + DAWG_LANES) % 64 && step + DAWG_LANES < steps) continue;
        uint64_t left = 0;
        for (int i = 0; i < DAWG_LANES; i++) left |= any.lane[i];
        for (; left; left &= left - 1, count++) {
            const size_t at = (size_t)dawg_lowest_bit(left);
            hits[count] = found.lane[at];
            hit_lanes[count] = scan->blocks[step / 64 * 16 + at / 4] + at % 4;
        }
        any.all ^= any.all, bits = first_bits.all;
    }
    return count;
}

/* Constants let the compiler keep the digits in registers, and drop the steps that do nothing. */
DAWG_INLINE size_t dawg_scan_any(const DawgScan *scan) {
    if (scan->digits == 3 && scan->row_count <= 7) {
        if (scan->blanks == 0) return dawg_scan_digits(scan, 3, 1, 0);
        if (scan->blanks == 1) return dawg_scan_digits(scan, 3, 1, 1);
        if (scan->blanks == 2) return dawg_scan_digits(scan, 3, 1, 2);
    }
    if (scan->digits == 3) return dawg_scan_digits(scan, 3, 0, scan->blanks);
    if (scan->digits == 4) return dawg_scan_digits(scan, 4, 0, scan->blanks);
    return dawg_scan_digits(scan, 6, 0, scan->blanks);
}

#ifdef DAWG_X86
__attribute__((target("avx2"))) static size_t dawg_scan_avx2(const DawgScan *scan) {
    return dawg_scan_any(scan);
}
#endif

/* Finds the words that lack at most `blanks` tiles, and returns the number of hits. */
static size_t dawg_scan(const DawgScan *scan) {
#ifdef DAWG_X86
    if (dawg_has_avx2) return dawg_scan_avx2(scan);
#endif
    return dawg_scan_any(scan);
}

#endif
