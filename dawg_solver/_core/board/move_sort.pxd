# The two stable sorts that rank moves. Each needs `spare` room for as many entries again.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from .move_list cimport Entry, Placement

cdef enum:
    FEW = 12  # entries, for which insertion is quicker than another pass


cdef inline void sort_by_word(
    const Placement* placements, size_t count, int tile_count, Entry* entries, Entry* spare
) noexcept nogil:
    """Number the placements in alphabet order. An entry's key is the word's first eight tiles."""
    cdef uint64_t key
    cdef size_t i
    cdef int at
    for i in range(count):
        key = 0
        for at in range(8):
            key = key << 8 | placements[i].tiles[at]
        entries[i] = Entry(key, <uint32_t>i, 0)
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
