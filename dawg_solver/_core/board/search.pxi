# What a workspace holds: the question being answered, and the tables that are reused.

cdef enum:
    PLACEMENT_BYTES = MAX_SIDE + 6

cdef int64_t NO_FLOOR = INT64_MIN
cdef int64_t NEVER = INT64_MIN // 4  # a bound for what cannot be, with room to add to it

ctypedef struct Placement:  # as in a `Play`, and in an order that lets memcmp rank them
    uint8_t tiles[MAX_SIDE + 3]
    uint8_t line
    uint8_t start
    uint8_t length

ctypedef struct Entry:  # a move in a listing
    uint64_t key  # what is being sorted on; in a finished move, its score
    uint32_t placement
    uint32_t blanks

ctypedef struct Listing:  # every move, in a quarter of the room that a collector would take
    Placement* placements
    Entry* moves
    size_t placement_count, placement_room, count, room

ctypedef struct Remaining:  # of the rack, as a walk spends it: real tiles first, then blanks
    uint64_t tiles  # the bits of the real tiles; the shared bit is never cleared
    uint32_t real  # their mask
    uint32_t blanks  # how many

ctypedef struct LeftPart:
    Arc arc  # where it leads
    Remaining remaining
    uint8_t tiles[MAX_HAND + 1]

ctypedef struct LeftParts:  # those of one length; see left_parts.pxi
    int count
    int stride  # rows for each block
    LeftPart* parts
    uint64_t* rows
    size_t part_room, row_room

ctypedef struct Candidate:  # a tile of a placement that may be a blank, though the rack has it
    int64_t worth  # the points that it earns if it is real
    uint32_t copies  # the mask of the rack's tiles like it
    uint32_t bit  # for `Play.blanks`

ctypedef struct Search:
    # The question:
    const Position* position
    const Rules* rules
    const Equity* equity  # or NULL, to rank by score
    int64_t scale  # of a score in a key
    int least_tiles  # that a move must place
    int through[2]  # the row and column of a square that it must cover, or -1
    bint directions[2]  # across and down
    Collector* collector
    Listing* listing  # takes the moves in the collector's place, unless it is NULL
    const int* stop
    Pace* pace  # in place of `stop`, for a caller that holds the GIL
    Outcome outcome

    # The rack:
    SortedRack rack
    int blanks
    uint32_t whole  # the mask of all its tiles
    uint64_t playable  # the bits of every tile that it can supply
    uint16_t copies[256]  # by tile, the mask of those that it holds
    int64_t top_sums[MAX_HAND + 1]  # the most that n of its tiles are worth
    int64_t best_leaves[MAX_HAND + 1]  # the most that the leave adds to a key, after n tiles

    # The placement being scored:
    Play play
    uint32_t listed  # its number in the listing
    Candidate candidates[MAX_HAND]
    int candidate_count

    # The walk:
    int line, start
    const Square* squares
    uint32_t ends  # bit n: the word may stop just before square n
    uint8_t word[MAX_SIDE + 32]  # by square, with room to copy whole parts and placements
    int tile_bits  # how many are in use
    LeftParts left_parts[MAX_HAND + 1]  # by length
    size_t left_part_total

    # The search of the word map:
    Subsets subsets
    Slots slots[2 * MAX_SIDE]  # by line
    int span_count
    Span spans[MAX_SPANS]

    # By the mask of a leave. Small racks touch only the start of each.
    int64_t leave_keys[1 << MAX_HAND]
    int32_t leave_values[1 << MAX_HAND]


cdef inline bint halted(Search* search, int steps) noexcept nogil:
    """Count work done, and say whether the search must end."""
    if search.pace != NULL:
        if tick(search.pace, steps):
            search.outcome = STOPPED
    elif search.stop != NULL and read_flag(search.stop):
        search.outcome = STOPPED
    return search.outcome != FINISHED


cdef bint make_room(
    Search* search, void** items, size_t* room, size_t wanted, size_t size
) noexcept nogil:
    """Grow a table, if it must, to hold `wanted` items and one to spare."""
    cdef void* moved
    if wanted <= room[0] and items[0] != NULL:
        return True
    moved = realloc(items[0], (wanted + 1) * size)
    if moved == NULL:
        search.outcome = OUT_OF_MEMORY
        return False
    items[0], room[0] = moved, wanted
    return True


cdef bint room_for_more_moves(
    Search* search, void** items, size_t* room, size_t size, size_t at_first
) noexcept nogil:
    if room[0] >= MAX_MOVES:
        search.outcome = TOO_MANY_MOVES
        return False
    return make_room(search, items, room, min(max(4 * room[0], at_first), <size_t>MAX_MOVES), size)


cdef void take_rack(Search* search, const SortedRack* rack) noexcept nogil:
    cdef int64_t values[MAX_HAND]
    cdef int i, j, tile, dearer
    for i in range(search.rack.size):
        search.copies[search.rack.tiles[i]] = 0
    search.rack, search.whole, search.playable = rack[0], span_bits(0, rack.size), 0
    for i in range(rack.size):
        tile = rack.tiles[i]
        search.copies[tile] |= 1u << i
        search.playable |= tile_bit(tile) if tile else ~<uint64_t>0
        values[i] = <int64_t>search.rules.values[tile] * MAX_HAND + i  # no two are equal
    search.blanks = count_bits(search.copies[0])
    for i in range(rack.size):
        dearer = 0
        for j in range(rack.size):
            dearer += values[j] > values[i]
        search.top_sums[dearer + 1] = search.rules.values[rack.tiles[i]]
    for i in range(rack.size):
        search.top_sums[i + 1] += search.top_sums[i]


cdef void free_left_parts(Search* search) noexcept nogil:
    cdef int length
    for length in range(MAX_HAND + 1):
        free(search.left_parts[length].parts)
        free(search.left_parts[length].rows)
    memset(search.left_parts, 0, sizeof(search.left_parts))


cdef void free_workspace(Workspace* workspace) noexcept nogil:
    if workspace.search != NULL:
        free_left_parts(<Search*>workspace.search)
    free(workspace.search)
    workspace.search = NULL
