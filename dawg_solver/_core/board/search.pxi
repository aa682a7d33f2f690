# What one search works on: the question, the tables that are reused, and the ranker.
#
# The later parts take a `Search`. They call `halted` as they work, unwind once it says so, and hand
# each play to `offer`. A failure is left in `search.outcome`.
# Needs no other part.

from libc.stdint cimport INT64_MIN, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcmp, memset

from ..base.pace cimport Pace, tick
from ..base.platform cimport count_bits, read_flag
from ..graph.graph cimport Arc, tile_bit


# What a search of the word map works out for its rack and its position.

cdef enum:
    MAPPED_RACK = 7  # the largest rack that the word map serves
    MAPPED_BLANKS = 2
    SUBSETS = 1 << MAPPED_RACK
    TABLED_MULTIPLIERS = 3  # word multipliers up to this have a bound of their own
    MAX_SPANS = 2 * MAX_SIDE * MAX_SIDE * MAPPED_RACK + 1
    # The tiles that a word plays through have a code, to which each adds ONE_TILE and its number.
    # So it is 0 for none, tells the letter if there is one, and reaches SEVERAL_TILES otherwise.
    ONE_TILE = MAPPED_LETTERS
    SEVERAL_TILES = 2 * ONE_TILE + 1

ctypedef struct SubsetBits:  # a set of subsets; see map_search.pxi
    uint64_t halves[2]

ctypedef struct Subsets:  # of the rack: the tiles that a play may spend. Points are scaled as keys
    uint64_t hashes[SUBSETS]  # of the real tiles
    int64_t points[SUBSETS]
    int64_t leave_keys[SUBSETS]  # what the tiles that stay add to the play's key
    int64_t dearest[SUBSETS]  # by mask, not by number: the points of the dearest tile
    uint32_t letters[MAPPED_RACK]  # for each tile of the rack, those that it can be
    SubsetBits spelling[SEVERAL_TILES + 1]  # those that may make a word, by the code played through
    SubsetBits with_blanks
    # The most that the tiles and the leave come to: [plays through][size][multiplier].
    int64_t best[2][MAPPED_RACK + 1][TABLED_MULTIPLIERS + 1]
    int64_t top_sums[MAPPED_RACK + 1]  # by size, as are the bonuses
    int64_t bonuses[MAPPED_RACK + 1]

ctypedef struct Slot:  # an empty square of a line, with the run of tiles just before it
    SubsetBits fitting  # the subsets that hold a tile that may lie here
    int64_t run_points  # scaled, as are the next two
    int64_t premium  # what its letter premium adds to the dearest tile that fits
    int64_t cross_score  # of its cross-word, with that tile
    uint64_t hash  # of the run
    uint32_t letters  # that may lie here
    uint32_t run_code
    uint8_t at
    uint8_t word  # the premium
    uint8_t tiles  # the mask of the rack's tiles that fit

ctypedef struct Slots:  # those of a line, then the edge, then padding for loops of a fixed length
    Slot slots[MAX_SIDE + 1 + MAPPED_RACK]

ctypedef struct Span:  # the squares that a word would cover
    int64_t bound  # on the key of a play there
    int64_t base  # the part of it that is the same for every subset
    uint64_t subsets  # the half that holds those that might fill it
    uint16_t next  # in its bucket
    uint16_t multiplier
    uint8_t line
    uint8_t first  # slot
    uint8_t size  # in slots


# What a workspace holds: the question being answered, and the tables that are reused.

cdef enum:
    PLACEMENT_BYTES = MAX_SIDE + 6
    MAX_LEFT_PARTS = 2000000
    MAX_MOVES = 4000000

cdef int64_t NO_FLOOR = INT64_MIN
cdef int64_t NEVER = INT64_MIN // 4  # a bound for what cannot be, with room to add to it

ctypedef struct Entry:  # a move in a listing
    uint64_t key  # what is being sorted on; in a finished move, its score
    uint32_t placement
    uint32_t blanks

ctypedef struct ListedMoves:  # every move, in a quarter of the room that a ranker would take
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

ctypedef struct LeftParts:  # those of one length; see walk.pxi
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
    const BoardRules* rules
    const Equity* equity  # or NULL, to rank by score
    int64_t scale  # of a score in a key
    int least_tiles  # that a move must place
    int through[2]  # the row and column of a square that it must cover, or -1
    bint directions[2]  # across and down
    Ranker* ranker
    ListedMoves* listing  # takes the moves in the ranker's place, unless it is NULL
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


# The ranker. While it has a limit its plays are a heap, with the one to drop next on top.

cdef inline bint outranks(const Play* one, const Play* other) noexcept nogil:
    """Plays rank by key, then score, then word, across before down, square and variant."""
    cdef int order
    if one.key != other.key:
        return one.key > other.key
    if one.score != other.score:
        return one.score > other.score
    if one.kind != other.kind:
        return one.kind < other.kind
    order = memcmp(placement_of(one), placement_of(other), sizeof(Placement))
    return order < 0 if order else one.variant < other.variant


cdef inline Placement* placement_of(const Play* play) noexcept nogil:
    return <Placement*>&play.tiles[0]


cdef inline void sink(Play* heap, size_t count, const Play* play) noexcept nogil:
    """Put a play in the place of the top one."""
    cdef size_t at = 0, below
    while 2 * at + 1 < count:
        below = 2 * at + 1
        below += below + 1 < count and outranks(heap + below, heap + below + 1)
        if not outranks(play, heap + below):
            break
        heap[at] = heap[below]
        at = below
    heap[at] = play[0]


cdef inline bint append_play(Search* search, const Play* play) noexcept nogil:
    cdef Ranker* ranker = search.ranker
    if ranker.count == ranker.room and not room_for_more_moves(
        search, <void**>&ranker.plays, &ranker.room, sizeof(Play), 16
    ):
        return False
    ranker.plays[ranker.count] = play[0]
    ranker.count += 1
    return True


cdef void offer(Search* search, const Play* play) noexcept nogil:
    cdef Ranker* ranker = search.ranker
    cdef size_t at = ranker.count
    if ranker.limit == KEEP_ALL:
        append_play(search, play)
        return
    if at < ranker.limit:
        if not append_play(search, play):
            return
        while at and outranks(ranker.plays + (at - 1) // 2, play):
            ranker.plays[at] = ranker.plays[(at - 1) // 2]
            at = (at - 1) // 2
        ranker.plays[at] = play[0]
    elif outranks(play, ranker.plays):
        sink(ranker.plays, ranker.count, play)
    if ranker.count == ranker.limit:
        ranker.floor = ranker.plays.key


cdef void put_best_first(Search* search) noexcept nogil:
    cdef Play* heap = search.ranker.plays
    cdef size_t count = search.ranker.count
    cdef Play last
    while count > 1 and not halted(search, 64):
        count -= 1
        last, heap[count] = heap[count], heap[0]
        sink(heap, count, &last)


cdef void free_ranker(Ranker* ranker) noexcept nogil:
    free(ranker.plays)
    ranker.plays, ranker.count, ranker.room = NULL, 0, 0
