# Every beginning of a word that a rack can spell, found once and shared by all places on the board.
#
# The parts of each length lie in blocks of 64. Beside each block are rows of bits, one bit a part,
# so that a few ANDs and ORs pick the parts that suit a place.
#
#     row 0                        the part is a word
#     row t, up to 63              tile bit t can follow it
#     row 64 + i * tile_bits + t   its tile i has bit t

cdef inline uint64_t playable(Remaining remaining) noexcept nogil:
    return remaining.tiles | (<uint64_t>0 - (remaining.blanks != 0))


cdef inline bint spend(Remaining* remaining, int tile, uint32_t copies) noexcept nogil:
    """Take the tile, or else a blank, and say whether either was there."""
    cdef uint32_t held = remaining.real & copies
    cdef bint was_last = without_lowest(held) == 0
    if held:
        remaining.real ^= only_lowest(held)
        remaining.tiles ^= tile_bit(tile) * (was_last & (tile < WIDE))
        return True
    if not remaining.blanks:
        return False
    remaining.blanks -= 1
    return True


cdef inline const Arc* next_option(
    const Arc* arcs, const Arc* arc, uint64_t* options, const Arc* previous
) noexcept nogil:
    """The next arc after `arc` whose bit is in `options`, which loses the bits that are done."""
    cdef uint64_t bit = options[0] & (~options[0] + 1)
    cdef const Arc* found = child_at_bit(arcs, arc, bit)
    if bit == tile_bit(WIDE):
        if previous != NULL and previous >= found:
            found = previous + 1
        if found + 1 < arcs + arc.first + arc.degree:
            return found
    options[0] ^= bit
    return found


cdef inline uint64_t keep_fitting(
    const Search* search, uint64_t parts, const uint64_t* rows, uint32_t crossed
) noexcept nogil:
    """Those `parts` of a block that make valid cross-words when laid from the start square."""
    cdef const uint64_t* holding
    cdef uint64_t fits, allowed
    cdef int at
    while crossed and parts:
        at = lowest_bit(crossed)
        crossed = without_lowest(crossed)
        holding = rows + 64 + at * search.tile_bits
        fits = search.squares[search.start + at].cross_check & search.playable
        allowed = 0
        while fits:
            allowed |= holding[lowest_bit(fits)]
            fits &= fits - 1
        parts &= allowed
    return parts


cdef bint find_left_parts(Search* search) noexcept nogil:
    cdef LeftParts* empty = search.left_parts
    cdef Remaining rack = Remaining(0, search.whole ^ search.copies[0], search.blanks)
    cdef int i, length
    for i in range(search.blanks, search.rack.size):
        rack.tiles |= tile_bit(search.rack.tiles[i])
    if not make_room(search, <void**>&empty.parts, &empty.part_room, 1, sizeof(LeftPart)):
        return False
    memset(empty.parts, 0, sizeof(LeftPart))
    empty.parts.arc, empty.parts.remaining, empty.count = search.position.root[0], rack, 1
    search.tile_bits = min(search.position.tile_count, <int>WIDE) + 1
    search.left_part_total = 0
    for length in range(search.rack.size + 1):
        if length and not lengthen_parts(search, length) or not index_parts(search, length):
            return False
    return True


cdef bint lengthen_parts(Search* search, int length) noexcept nogil:
    """Make the parts of this length from those one tile shorter."""
    cdef const LeftParts* shorter = search.left_parts + length - 1
    cdef LeftParts* longer = search.left_parts + length
    cdef const Arc* arcs = search.position.arcs
    cdef const LeftPart* stem
    cdef const Arc* arc
    cdef LeftPart* part
    cdef uint64_t options
    cdef size_t room = 1
    cdef int i
    for i in range(shorter.count):
        room += most_followers(shorter.parts + i)
    search.left_part_total += room
    if search.left_part_total > MAX_LEFT_PARTS:
        search.outcome = TOO_MANY_LEFT_PARTS
    if halted(search, <int>min(room, <size_t>MAX_LEFT_PARTS)) or not make_room(
        search, <void**>&longer.parts, &longer.part_room, room, sizeof(LeftPart)
    ):
        return False
    part = longer.parts
    for i in range(shorter.count):
        stem = shorter.parts + i
        options = stem.arc.mask & playable(stem.remaining)
        arc = NULL
        while options:
            arc = next_option(arcs, &stem.arc, &options, arc)
            part[0] = stem[0]
            part.arc = arc[0]
            part.tiles[length - 1] = arc.tile
            part += spend(&part.remaining, arc.tile, search.copies[arc.tile])
    longer.count = <int>(part - longer.parts)
    return True


cdef inline int most_followers(const LeftPart* part) noexcept nogil:
    cdef uint64_t options = part.arc.mask & playable(part.remaining)
    return part.arc.degree if options & tile_bit(WIDE) else count_bits(options)


cdef bint index_parts(Search* search, int length) noexcept nogil:
    cdef LeftParts* table = search.left_parts + length
    cdef int block, blocks = (table.count + 63) // 64
    table.stride = 64 + length * search.tile_bits
    cdef size_t rows = <size_t>blocks * table.stride
    if not make_room(search, <void**>&table.rows, &table.row_room, rows, sizeof(uint64_t)):
        return False
    memset(table.rows, 0, rows * sizeof(uint64_t))
    for block in range(blocks):
        index_block(
            table.parts + 64 * block, min(64, table.count - 64 * block), length, search.tile_bits,
            table.rows + <size_t>block * table.stride
        )
    return True


cdef void index_block(
    const LeftPart* parts, int count, int length, int tile_bits, uint64_t* rows
) noexcept nogil:
    cdef uint64_t* holding
    cdef int i, at
    for i in range(count):
        rows[i] = parts[i].arc.mask | ends_word(&parts[i].arc)
    transpose(rows)
    for at in range(length):
        holding = rows + 64 + at * tile_bits
        for i in range(count):
            holding[min(<int>parts[i].tiles[at], <int>WIDE)] |= <uint64_t>1 << i
