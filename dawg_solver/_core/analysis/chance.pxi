# Seeded chance (SplitMix64), which gives the same draws on every machine.

cdef inline uint64_t next_bits(uint64_t* chance) noexcept nogil:
    chance[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = chance[0]
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline uint64_t chance_for(uint64_t seed, uint64_t deal) noexcept nogil:
    """Each deal has a stream of its own, so it does not matter who plays it, or when."""
    cdef uint64_t chance = next_bits(&seed) + deal
    return next_bits(&chance)


cdef inline int below(uint64_t* chance, int limit) noexcept nogil:
    return <int>((next_bits(chance) >> 32) * <uint64_t>limit >> 32)


cdef inline void shuffle(uint8_t* tiles, int size, uint64_t* chance) noexcept nogil:
    cdef int i, other
    for i in range(size - 1, 0, -1):
        other = below(chance, i + 1)
        tiles[i], tiles[other] = tiles[other], tiles[i]
