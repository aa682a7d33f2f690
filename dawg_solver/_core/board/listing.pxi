# A listing of every move, ranked by score. The placements are sorted by word and then scored, so
# a stable sort by score finishes the job. Each sort needs `spare` room for as many entries again.

cdef enum:
    FEW = 12  # entries, for which insertion is quicker than another pass


cdef inline uint64_t first_eight(const uint8_t* tiles) noexcept nogil:
    """As one number, the first highest. Written out, it compiles to one load."""
    return (
        <uint64_t>tiles[0] << 56 | <uint64_t>tiles[1] << 48 | <uint64_t>tiles[2] << 40
        | <uint64_t>tiles[3] << 32 | <uint64_t>tiles[4] << 24 | <uint64_t>tiles[5] << 16
        | <uint64_t>tiles[6] << 8 | tiles[7]
    )


cdef inline void sort_by_word(
    const Placement* placements, size_t count, int tile_count, Entry* entries, Entry* spare
) noexcept nogil:
    """Number the placements in alphabet order. An entry's key is the word's first eight tiles."""
    cdef size_t i
    for i in range(count):
        entries[i] = Entry(first_eight(placements[i].tiles), <uint32_t>i, 0)
    sort_from_tile(placements, count, tile_count, entries, spare, 0)


cdef inline void sort_from_tile(
    const Placement* placements, size_t count, int tile_count, Entry* entries, Entry* spare, int at
) noexcept nogil:
    """Sort words that agree before tile `at`: by that tile, and then each group by the rest."""
    cdef uint32_t ends[256]
    cdef uint32_t place = 0
    cdef size_t i
    cdef int tile
    memset(ends, 0, (tile_count + 1) * sizeof(uint32_t))
    for i in range(count):
        ends[placements[entries[i].placement].tiles[at]] += 1
    for tile in range(tile_count + 1):
        place, ends[tile] = place + ends[tile], place
    for i in range(count):
        tile = placements[entries[i].placement].tiles[at]
        spare[ends[tile]] = entries[i]
        ends[tile] += 1
    memcpy(entries, spare, count * sizeof(Entry))
    for tile in range(tile_count):  # the words that have ended are equal, and in square order
        place = ends[tile]
        count = ends[tile + 1] - place
        if count > FEW:
            sort_from_tile(placements, count, tile_count, entries + place, spare, at + 1)
        elif count > 1:
            sort_by_insertion(placements, count, entries + place)


cdef inline void sort_by_insertion(
    const Placement* placements, size_t count, Entry* entries
) noexcept nogil:
    cdef Entry entry
    cdef size_t done, i
    for done in range(1, count):
        entry, i = entries[done], done
        while i and precedes(placements, &entry, entries + i - 1):
            entries[i] = entries[i - 1]
            i -= 1
        entries[i] = entry


cdef inline bint precedes(const Placement* placements, Entry* one, Entry* other) noexcept nogil:
    if one.key & 255 and one.key == other.key:  # the words are longer than their keys
        return memcmp(
            placements + one.placement, placements + other.placement, sizeof(Placement)
        ) < 0
    return one.key < other.key


cdef inline Entry* sort_by_score(size_t count, Entry* moves, Entry* spare) noexcept nogil:
    """Put the highest score first, in one pass if it is below 256. Gives the array used."""
    cdef uint32_t places[256]
    cdef uint32_t place
    cdef uint64_t every = 0
    cdef size_t i
    cdef int digit, shift = 0
    for i in range(count):
        every |= moves[i].key
    while shift < 64 and every >> shift:
        memset(places, 0, sizeof(places))
        for i in range(count):
            places[moves[i].key >> shift & 255] += 1
        place = 0
        for digit in range(255, -1, -1):
            place, places[digit] = place + places[digit], place
        for i in range(count):
            digit = moves[i].key >> shift & 255
            spare[places[digit]] = moves[i]
            places[digit] += 1
        moves, spare = spare, moves
        shift += 8
    return moves


cdef inline Placement* next_placement(Search* search) noexcept nogil:
    """Room for one more, or NULL. They must come in square order."""
    cdef Listing* listing = search.listing
    if listing.placement_count == listing.placement_room and not room_for_more_moves(
        search, <void**>&listing.placements, &listing.placement_room, sizeof(Placement), 512
    ):
        return NULL
    listing.placement_count += 1
    return listing.placements + listing.placement_count - 1


cdef inline void list_move(Search* search, uint32_t blanks, int64_t score) noexcept nogil:
    cdef Listing* listing = search.listing
    if listing.count == listing.room and not room_for_more_moves(
        search, <void**>&listing.moves, &listing.room, sizeof(Entry), 512
    ):
        return
    listing.moves[listing.count] = Entry(score, search.listed, blanks)
    listing.count += 1


cdef Entry* room_to_sort(Search* search, size_t count) noexcept nogil:
    """The sort is counted as work now, so that a long one runs without the GIL."""
    cdef Entry* entries
    if halted(search, <int>count):
        return NULL
    entries = <Entry*>malloc(count * sizeof(Entry))
    if entries == NULL:
        search.outcome = OUT_OF_MEMORY
    return entries


cdef void finish_listing(Search* search) noexcept nogil:
    """Turn the placements into moves, in their final order."""
    cdef Listing* listing = search.listing
    cdef size_t i, count = listing.placement_count
    cdef Entry* spare = room_to_sort(search, 2 * count) if count else NULL
    if spare == NULL:
        return
    sort_by_word(listing.placements, count, search.position.tile_count, spare, spare + count)
    for i in range(count):
        if halted(search, 8):
            break
        search.listed = spare[i].placement
        placement_of(&search.play)[0] = listing.placements[search.listed]
        score_placement(search, -1)
    free(spare)
    spare = room_to_sort(search, listing.count)
    if spare != NULL and sort_by_score(listing.count, listing.moves, spare) == spare:
        listing.moves, spare = spare, listing.moves
    free(spare)
