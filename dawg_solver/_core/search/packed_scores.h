/* Scores many words of a rack that has blanks. It is C so that it can be compiled twice, with and
 * without AVX2, and chosen at run time.
 *
 * A packed word or rack is a number with a tile below 128 in each byte, and 0 in the rest.
 */
#ifndef DAWG_PACKED_SCORES_H
#define DAWG_PACKED_SCORES_H

#include <stddef.h>

#include "platform.h"

#define DAWG_ONES 0x0101010101010101u
#define DAWG_TOPS 0x8080808080808080u
#define DAWG_SIDE_BY_SIDE 8

/* The top bit of the first byte that holds this tile, among those whose top bit is in `unpaid`. */
DAWG_INLINE uint64_t dawg_first_copy(uint64_t word, uint64_t unpaid, uint8_t tile) {
    uint64_t copies = unpaid & (DAWG_TOPS - (word ^ tile * DAWG_ONES));
    return copies & (0 - copies);
}

DAWG_INLINE void dawg_score_any(uint64_t *words, size_t count, uint64_t real, const int *values) {
    for (size_t start = 0; start < count; start += DAWG_SIDE_BY_SIDE) {
        uint64_t unpaid[DAWG_SIDE_BY_SIDE], score[DAWG_SIDE_BY_SIDE];
        for (int i = 0; i < DAWG_SIDE_BY_SIDE; i++) unpaid[i] = DAWG_TOPS, score[i] = 0;
        for (uint64_t left = real; left; left >>= 8) {
            const uint64_t value = (uint64_t)values[(uint8_t)left];
            for (int i = 0; i < DAWG_SIDE_BY_SIDE; i++) {
                uint64_t paid = dawg_first_copy(words[start + i], unpaid[i], (uint8_t)left);
                unpaid[i] ^= paid;
                score[i] += value & (0 - ((0 - paid) >> 63));
            }
        }
        for (int i = 0; i < DAWG_SIDE_BY_SIDE; i++) words[start + i] = score[i];
    }
}

#ifdef DAWG_X86
__attribute__((target("avx2"))) static void dawg_score_avx2(
    uint64_t *words, size_t count, uint64_t real, const int *values) {
    dawg_score_any(words, count, real, values);
}
#endif

/* Replaces each word by what the real tiles score in it. There must be room for whole eights. */
static void dawg_score(uint64_t *words, size_t count, uint64_t real, const int *values) {
#ifdef DAWG_X86
    if (dawg_has_avx2) {
        dawg_score_avx2(words, count, real, values);
        return;
    }
#endif
    dawg_score_any(words, count, real, values);
}

#endif
