/* What differs between compilers and processors, each with a portable fall-back.
 *
 * Wider instructions are chosen at run time, so one build runs on any processor of its family.
 * Setting DAWG_SOLVER_PORTABLE in the environment turns them off, which is how they are tested.
 */
#ifndef DAWG_PLATFORM_H
#define DAWG_PLATFORM_H

#include <stdint.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#if defined(__GNUC__) && !defined(DAWG_PLAIN_C)
#define DAWG_GNU 1
#define DAWG_INLINE static inline __attribute__((always_inline))
#define dawg_prefetch(address) __builtin_prefetch(address)
#else
#define DAWG_INLINE static inline
#define dawg_prefetch(address) ((void)(address))
#endif

#if defined(DAWG_GNU) && defined(__x86_64__)
#define DAWG_X86 1
static int dawg_has_popcnt, dawg_has_avx2;

__attribute__((constructor)) static void dawg_detect_processor(void) {
    const char *portable = getenv("DAWG_SOLVER_PORTABLE");
    if (portable && *portable) return;
    __builtin_cpu_init();
    dawg_has_popcnt = __builtin_cpu_supports("popcnt");
    dawg_has_avx2 = dawg_has_popcnt && __builtin_cpu_supports("avx2");
}
#endif

DAWG_INLINE int dawg_count_bits(uint64_t bits) {
#ifdef DAWG_X86
    /* Assembly, because the builtin becomes a library call unless the whole build assumes POPCNT.
     * Volatile keeps the compiler from moving it above the test. */
    if (__builtin_expect(dawg_has_popcnt, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    bits -= (bits >> 1) & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + ((bits >> 2) & 0x3333333333333333u);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u) >> 56);
}

/* The place of the lowest set bit. `bits` must not be 0. */
DAWG_INLINE int dawg_lowest_bit(uint64_t bits) {
#ifdef DAWG_GNU
    return __builtin_ctzll(bits);
#else
    return dawg_count_bits(~bits & (bits - 1));
#endif
}

/* The place of the highest set bit. `bits` must not be 0. */
DAWG_INLINE int dawg_highest_bit(uint64_t bits) {
#ifdef DAWG_GNU
    return 63 - __builtin_clzll(bits);
#else
    for (int shift = 1; shift < 64; shift *= 2) bits |= bits >> shift;
    return dawg_count_bits(bits) - 1;
#endif
}

/* Reads a flag that another thread may set at any time. */
DAWG_INLINE int dawg_read_flag(const int *flag) {
#ifdef DAWG_GNU
    return __atomic_load_n(flag, __ATOMIC_RELAXED);
#else
    return *(const volatile int *)flag;
#endif
}

/* Multiplies in place, and says whether the product still fits. `factor` must not be 0. */
DAWG_INLINE int dawg_multiply(uint64_t *product, uint64_t factor) {
#ifdef DAWG_GNU
    return !__builtin_mul_overflow(*product, factor, product);
#else
    int fits = *product <= UINT64_MAX / factor;
    *product *= factor;
    return fits;
#endif
}

/* Like malloc, for a table that is filled at once. On huge pages it costs one page fault in place
 * of 512, and those are a third of the time that a new process takes to load a lexicon. */
static inline void *dawg_allocate_table(size_t size) {
#if defined(MADV_HUGEPAGE) && defined(DAWG_GNU) && !defined(__SANITIZE_ADDRESS__)
    const size_t page = (size_t)2 << 20, rounded = (size + page - 1) & ~(page - 1);
    void *table;
    if (size >= page / 2 && rounded >= size && posix_memalign(&table, page, rounded) == 0) {
        madvise(table, rounded, MADV_HUGEPAGE); /* only advice, so failure is harmless */
        return table;
    }
#endif
    return malloc(size);
}

/* Eight bytes as a little-endian number. Compilers make this one load where they can. */
DAWG_INLINE uint64_t dawg_read_64(const uint8_t *p) {
    return (uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 |
           (uint64_t)p[4] << 32 | (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 |
           (uint64_t)p[7] << 56;
}

#endif
