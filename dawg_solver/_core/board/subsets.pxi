# The subsets of a rack, numbered from the smallest up. Of seven tiles, 64 subsets have at most
# three and 64 have more, so a set of subsets is two numbers, and those of one size lie in just one.

cdef uint8_t SUBSET_MASKS[SUBSETS]  # by number
cdef uint8_t SUBSET_NUMBERS[SUBSETS]  # by mask
cdef uint64_t OF_SIZE[MAPPED_RACK + 1]  # within their half
cdef SubsetBits HOLDING_ANY[SUBSETS]  # by mask: the subsets that hold any of those tiles


cdef inline int half_for(int size) noexcept nogil:
    return size > MAPPED_RACK // 2


cdef void number_subsets() noexcept nogil:
    cdef int size, mask, tiles, number = 0
    cdef uint64_t bit
    for size in range(MAPPED_RACK + 1):
        for mask in range(SUBSETS):
            if count_bits(mask) == size:
                SUBSET_MASKS[number], SUBSET_NUMBERS[mask] = mask, number
                bit = <uint64_t>1 << number % 64
                OF_SIZE[size] |= bit
                for tiles in range(SUBSETS):
                    HOLDING_ANY[tiles].halves[half_for(size)] |= bit * (mask & tiles != 0)
                number += 1


number_subsets()


cdef inline const WordsOfLength* words_of_length(const Search* search, int length) noexcept nogil:
    return &(<const MapTables*>search.position.word_map).lengths[length]


cdef inline SubsetBits distinct_subsets(const Search* search) noexcept nogil:
    """Those that the rack has, and that of equal tiles spend the first."""
    cdef SubsetBits distinct
    cdef uint32_t later, absent = (SUBSETS - 1) ^ search.whole
    cdef uint64_t skipping
    cdef int half
    for half in range(2):
        distinct.halves[half] = HOLDING_ANY[search.whole].halves[half]
        distinct.halves[half] &= ~HOLDING_ANY[absent].halves[half]
    later = later_copies(search)
    while later:
        for half in range(2):
            skipping = HOLDING_ANY[only_lowest(later)].halves[half]
            skipping &= ~HOLDING_ANY[only_lowest(later) >> 1].halves[half]
            distinct.halves[half] &= ~skipping
        later = without_lowest(later)
    return distinct


cdef void sum_subsets(Search* search) noexcept nogil:
    cdef Subsets* subsets = &search.subsets
    cdef uint64_t hashes[SUBSETS]
    cdef int64_t points[SUBSETS]
    cdef int64_t value
    cdef int i, tile, mask, number
    hashes[0] = points[0] = 0
    for i in range(MAPPED_RACK):
        tile = search.rack.tiles[i] if i < search.rack.size else 0
        value = search.rules.values[tile] * search.scale
        subsets.letters[i] = letter_bit(tile) if tile else ~0u * (i < search.rack.size)
        subsets.top_sums[i + 1] = search.top_sums[min(i + 1, search.rack.size)] * search.scale
        subsets.bonuses[i + 1] = bonus_for(search, i + 1) * search.scale
        for mask in range(1 << i):
            hashes[(1 << i) + mask] = hashes[mask] + TILE_HASHES[tile]
            points[(1 << i) + mask] = points[mask] + value
            subsets.dearest[(1 << i) + mask] = max(subsets.dearest[mask], value)
    for number in range(SUBSETS):
        mask = SUBSET_MASKS[number]
        subsets.hashes[number], subsets.points[number] = hashes[mask], points[mask]
        subsets.leave_keys[number] = (
            search.leave_keys[search.whole & ~mask] if search.equity != NULL else 0
        )


cdef inline bint makes_word_with_blank(const WordsOfLength* table, uint64_t hash) noexcept nogil:
    cdef uint32_t letters = partners_of(table, hash)
    while letters and not may_be_word(table, hash + TILE_HASHES[lowest_bit(letters) + 1]):
        letters = without_lowest(letters)
    return letters != 0


cdef void find_spelling_subsets(Search* search) noexcept nogil:
    """Ask the map which subsets may be words, alone or with each letter."""
    cdef Subsets* subsets = &search.subsets
    cdef SubsetBits distinct = distinct_subsets(search)
    cdef const WordsOfLength* table
    cdef uint64_t partners[64]  # a row for each pair of subsets, and once transposed, by letter
    cdef uint64_t hash, alone, blanked
    cdef int size, half, i, tile
    memset(partners, 0, sizeof(partners))
    subsets.with_blanks = HOLDING_ANY[search.copies[0]]
    subsets.spelling[0].halves[0] = subsets.spelling[0].halves[1] = 0
    for size in range(1, search.rack.size + 1):
        half, table, alone = half_for(size), words_of_length(search, size), 0
        for i in range(lowest_bit(OF_SIZE[size]), highest_bit(OF_SIZE[size]) + 1):
            hash = subsets.hashes[64 * half + i]
            alone |= <uint64_t>may_be_word(table, hash) << i
            partners[i] |= <uint64_t>partners_of(table + 1, hash) << MAPPED_LETTERS * half
        blanked = subsets.with_blanks.halves[half] & OF_SIZE[size] & distinct.halves[half]
        alone |= blanked
        while blanked and size > MAPPED_RACK // 2 and search.blanks == 1:
            i = lowest_bit(blanked)
            blanked &= blanked - 1
            alone ^= <uint64_t>(not makes_word_with_blank(table, subsets.hashes[64 + i])) << i
        subsets.spelling[0].halves[half] |= alone & distinct.halves[half] if size > 1 else 0
    transpose(partners)
    for tile in range(1, MAPPED_LETTERS + 1):
        for half in range(2):
            subsets.spelling[ONE_TILE + tile].halves[half] = distinct.halves[half] & (
                partners[MAPPED_LETTERS * half + tile - 1] | subsets.with_blanks.halves[half]
            )
    subsets.spelling[<int>SEVERAL_TILES] = distinct


cdef inline void bound_subsets(Search* search, bint plays_through, int size) noexcept nogil:
    cdef Subsets* subsets = &search.subsets
    cdef int half = half_for(size), code = SEVERAL_TILES if plays_through else 0, number, times
    cdef uint64_t chosen = subsets.spelling[code].halves[half] & OF_SIZE[size]
    cdef int64_t best[TABLED_MULTIPLIERS + 1]
    for times in range(1, TABLED_MULTIPLIERS + 1):
        best[times] = NEVER
    while chosen:
        number = 64 * half + lowest_bit(chosen)
        chosen &= chosen - 1
        for times in range(1, TABLED_MULTIPLIERS + 1):
            best[times] = max(
                best[times], subsets.points[number] * times + subsets.leave_keys[number]
            )
    for times in range(1, TABLED_MULTIPLIERS + 1):
        subsets.best[plays_through][size][times] = best[times]


cdef void study_rack(Search* search) noexcept nogil:
    cdef int size
    sum_subsets(search)
    find_spelling_subsets(search)
    for size in range(1, MAPPED_RACK + 1):
        bound_subsets(search, False, size)
        bound_subsets(search, True, size)
