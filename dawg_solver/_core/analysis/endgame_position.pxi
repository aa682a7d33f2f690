# What an endgame's search works on: the board with its keys, the two racks, and the tables.
#
# The later parts take a `Search`. They change its board only by `put_down` and `take_back`, and
# unwind once `search.stop` is set, after which no value that they return means anything.
# Needs no other part.

from cpython.time cimport monotonic
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy, memset

from ..base.pace cimport Pace, tick
from ..base.platform cimport count_bits, lowest_bit
from ..board.engine cimport (
    MAX_CHANGES, MAX_HAND, MAX_SIDE, PLACEMENT, BoardRules, Play, Position, SortedRack, Square,
    Undo, cell_index, crossing_line, crossing_place, line_size, make, run_end, run_start, span_bits,
    squares_of, tile_of, unmake,
)
from ..graph.graph cimport WIDE, tile_bit


cdef enum:
    MAX_LINES = 2 * MAX_SIDE
    MAX_SQUARES = MAX_LINES * (MAX_SIDE + 1)
    MAX_PLIES = 2 * MAX_HAND + 2  # each tile played alone; of the passes only the first counts
    LARGEST_SCORE = 10_000_000  # of a move, so that any spread fits 31 bits
    PASS_TAG = 255  # see `tag_of`
    UNBOUNDED = 1_000_000_000
    STEPS_A_POSITION = 512  # as `Pace` counts
    STEPS_BETWEEN_LOOKS = 1 << 17  # at the clock
    MOST_OPTIONS = 1 << 22  # moves held at once

cdef enum Stop:  # why a search must unwind
    RUNNING
    BUDGET_SPENT
    INTERRUPTED
    NO_MEMORY
    SCORE_TOO_LARGE
    TOO_MANY_OPTIONS

# A part of a player's tiles is a number, with a digit for how many it holds of each kind of tile.
# So a leave is the rack less the part played, and tables can be indexed by either.
ctypedef struct Hand:
    int rack  # the part still held
    int kinds
    uint8_t tiles[MAX_HAND]  # of each kind; 0 is the blank
    uint8_t counts[MAX_HAND]
    int units[256]  # by tile: what one of them adds to a part
    uint64_t playable  # the bits of the tiles that it can put down
    int32_t* points  # by part
    uint16_t* bits  # by part: one bit a tile, so that a part within another is a subset

ctypedef struct Option:  # a placement, on a line that the list that holds it knows
    uint64_t key  # what it changes in the key of the board
    int32_t score
    uint32_t placed  # bit n: it covers square n of the line
    uint16_t blanks  # bit n: tiles[n] is a blank
    uint16_t part  # of the rack, that it plays
    uint8_t line
    uint8_t tiles[MAX_HAND]  # those placed, in reading order
    int32_t gain  # the score, and twice the points of the tiles that it sheds

cdef Option THE_PASS  # all zeros

ctypedef struct LineOptions:  # all that one rack can place on one line
    uint64_t key
    uint32_t first  # in `Search.options`
    uint32_t count  # of those that keep a tile, which come first, by falling gain
    uint32_t outs  # of those that go out, which follow, by falling score
    int32_t best_gain  # of the first kind
    int32_t best_out  # the top score of the second
    uint16_t line, rack

ctypedef struct Options:  # all that one rack can place
    int count
    LineOptions lines[MAX_LINES]  # those that have any

ctypedef struct Entry:  # what is known of the value of a position
    uint64_t key
    int32_t lower, upper  # proven
    int32_t guess  # a bound that rests on estimates at the horizon
    uint32_t proof  # the tag of the move that proves `lower`
    uint32_t favourite  # the tag of the move that last reached a goal
    uint8_t depth  # of the guess
    uint8_t guess_is  # a `Bound`
    uint8_t effort  # the bit width of the work that it took

ctypedef struct Transpositions:
    Entry* entries
    size_t size  # a power of two
    size_t filled
    size_t full_size  # past which it does not grow

ctypedef struct Candidate:
    Option option  # with no square placed, the pass
    int32_t promise  # what it may be worth

ctypedef struct Prospect:  # what one part of a rack can do next; the pass stands for no move
    const Option* best  # of the moves that play just these tiles
    const Option* second  # on another line
    int32_t within  # see `gain_within`

ctypedef struct Ply:
    Undo undo
    uint64_t old_keys[MAX_CHANGES][2]  # of the squares in `undo`

ctypedef struct Search:
    Position position
    int line_count
    Hand hands[2]  # the side that moves first, then the other
    int free_tiles  # in the hands at the start, that are worth nothing
    int turns  # so many in a row that score nothing end the game
    uint64_t board_key
    uint64_t square_keys[MAX_SQUARES][2]  # each as either hand sees it
    uint64_t line_keys[MAX_LINES][2]  # those of its squares together
    uint8_t line_at[MAX_SQUARES]
    Ply plies[MAX_PLIES]

    LineOptions* known_lines  # see endgame_moves.pxi
    size_t known_line_count  # a power of two
    LineOptions* recent_lines  # a small table in front of that one
    uint64_t era  # changes the keys of `known_lines`, when their options are dropped
    int64_t era_start  # the work done by then
    size_t options_kept  # past so many, all are dropped before the next position
    Option* options
    size_t option_count, option_room
    Candidate* candidates  # a stack, with a run for each ply
    size_t candidate_count, candidate_room
    int32_t* part_tables  # the memory of the hands' `points` and `bits`
    Prospect* prospects  # by part
    Transpositions table

    uint64_t* barred  # ascending: the `shape`s of the moves that the first ply must not choose
    int barred_count
    uint64_t barred_key  # sets that position apart from the same one with all its moves

    bint guessed  # the value just returned rests on an estimate
    uint32_t chosen  # the tag of the move that reached the goal at the first ply
    int64_t work, most_work  # in positions searched
    double deadline  # on the monotonic clock
    const char* halt  # a flag by which another thread ends the budget, or NULL
    long long next_look  # at the clock, in the steps of `pace`
    Stop stop
    Pace pace


cdef inline uint64_t mixed(uint64_t bits) noexcept nogil:
    """Scatter the bits, one to one."""
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL
    return bits ^ bits >> 32


cdef inline uint32_t tag_of(const Option* option) noexcept nogil:
    """A short name for a move, which is never 0 and ends in its line."""
    return (<uint32_t>option.key | 256u) & ~255u | option.line if option.placed else PASS_TAG


cdef inline uint32_t widened(uint32_t squares) noexcept nogil:
    return squares | squares << 1 | squares >> 1


cdef inline uint32_t run_around(uint32_t filled, int at) noexcept nogil:
    """The squares of the unbroken run that a tile at `at` would be part of."""
    return span_bits(run_start(filled, at), run_end(filled, at + 1))


cdef inline bint must_stop(Search* search, int steps) noexcept nogil:
    """Count some steps, and look for Ctrl-C and at the clock now and then."""
    if tick(&search.pace, steps):
        search.stop = INTERRUPTED
    elif search.pace.steps >= search.next_look:
        search.next_look = search.pace.steps + STEPS_BETWEEN_LOOKS
        if not search.stop and (
            monotonic() >= search.deadline or search.halt != NULL and search.halt[0]
        ):
            search.stop = BUDGET_SPENT
    return search.stop != RUNNING


cdef inline bint is_spent(Search* search) noexcept nogil:
    """Count a position, and say whether the search must stop."""
    search.work += 1
    if search.work > search.most_work and not search.stop:
        search.stop = BUDGET_SPENT
    return must_stop(search, STEPS_A_POSITION)


cdef bint enlarge(Search* search, void** items, size_t* room, size_t item_size) noexcept nogil:
    """Double an array, or stop the search."""
    cdef size_t wanted = max(2 * room[0], <size_t>1024)
    cdef void* moved = realloc(items[0], wanted * item_size) if wanted <= MOST_OPTIONS else NULL
    if moved == NULL:
        search.stop = NO_MEMORY if wanted <= MOST_OPTIONS else TOO_MANY_OPTIONS
        return False
    items[0], room[0] = moved, wanted
    return True


cdef int deal(Hand* hand, const SortedRack* rack) noexcept nogil:
    """Number the parts of a rack, and give how many there are."""
    cdef int i, tile, parts = 1
    for i in range(rack.size):
        tile = rack.tiles[i]
        if not hand.units[tile]:
            hand.units[tile] = parts
            hand.tiles[hand.kinds] = tile
            hand.kinds += 1
            hand.playable |= tile_bit(tile) if tile else ~(<uint64_t>0)
        hand.counts[hand.kinds - 1] += 1
        parts += hand.units[tile]
    hand.rack = parts - 1
    return parts


cdef inline int count_in(const Hand* hand, int part, int kind) noexcept nogil:
    return part // hand.units[hand.tiles[kind]] % (hand.counts[kind] + 1)


cdef int joined(const Hand* hand, int one, int other) noexcept nogil:
    """The smallest part that holds both of these."""
    cdef int kind, part = 0
    for kind in range(hand.kinds):
        part += hand.units[hand.tiles[kind]] * max(
            count_in(hand, one, kind), count_in(hand, other, kind)
        )
    return part


cdef void describe_parts(Hand* hand, const BoardRules* rules) noexcept nogil:
    cdef int part, kind, count, shift
    for part in range(hand.rack + 1):
        shift = 0
        for kind in range(hand.kinds):
            count = count_in(hand, part, kind)
            hand.points[part] += count * rules.values[hand.tiles[kind]]
            hand.bits[part] |= ((1 << count) - 1) << shift
            shift += hand.counts[kind]


# Making and unmaking moves, while keeping a key for the board and for each of its lines.
#
# A line's key covers all that decides what a hand can place there, and no more. So a line that a
# move left alone keeps its key, and so does one whose new cross-checks make no odds to that hand.

cdef inline uint64_t tile_key(const Search* search, int line, int at, int cell) noexcept nogil:
    return mixed(<uint64_t>cell_index(search.position.rules, line, at) << 16 | cell)


cdef uint64_t cross_word_key(const Search* search, int line, int at) noexcept nogil:
    """The tiles beside a square, which matter where several tiles share a cross-check's bit."""
    cdef int other = crossing_line(search.position.rules, line, at)
    cdef const Square* squares = squares_of(&search.position, other)
    cdef uint32_t run = run_around(
        search.position.lines[other].filled, crossing_place(search.position.rules, line)
    )
    cdef uint64_t key = 0
    while run:
        key ^= tile_key(search, other, lowest_bit(run), squares[lowest_bit(run)].cell)
        run &= run - 1
    return key


cdef inline void set_keys(Search* search, int place, const uint64_t* keys) noexcept nogil:
    cdef int side, line = search.line_at[place]
    for side in range(2):
        search.line_keys[line][side] ^= search.square_keys[place][side] ^ keys[side]
        search.square_keys[place][side] = keys[side]


cdef inline void renew_keys(Search* search, int place) noexcept nogil:
    """Key a square afresh. One that is empty and has no neighbour across the line counts for 0."""
    cdef int side, line = search.line_at[place], at = place - line * search.position.stride
    cdef const Square* square = &search.position.squares[place]
    cdef uint64_t allowed, scored, where = <uint64_t>(place + 1) << 48
    cdef uint64_t keys[2]
    keys[0] = keys[1] = mixed(where | square.cell) if square.cell else 0
    if search.position.lines[line].crossed >> at & 1:
        scored = mixed(where | <uint64_t><uint32_t>square.points << 16)
        if search.position.tile_count >= WIDE:
            scored ^= cross_word_key(search, line, at)
        for side in range(2):
            allowed = square.cross_check & search.hands[side].playable
            keys[side] = mixed(scored ^ allowed if allowed else ~where)
    set_keys(search, place, keys)


cdef void key_board(Search* search) noexcept nogil:
    cdef int line, at
    for line in range(search.line_count):
        for at in range(line_size(search.position.rules, line)):
            search.line_at[line * search.position.stride + at] = line
            renew_keys(search, line * search.position.stride + at)


cdef void spell_out(const Search* search, const Option* option, Play* play) noexcept nogil:
    """The move as the rest of the engine knows it."""
    cdef const Square* squares = squares_of(&search.position, option.line)
    cdef uint32_t word = run_around(
        search.position.lines[option.line].filled | option.placed, lowest_bit(option.placed)
    )
    cdef int i, taken = 0
    memset(play, 0, sizeof(Play))
    play.kind, play.line, play.score = PLACEMENT, option.line, option.score
    play.start, play.length = lowest_bit(word), count_bits(word)
    play.placed = option.placed >> play.start
    for i in range(play.length):
        if play.placed >> i & 1:
            play.tiles[i] = option.tiles[taken]
            play.blanks |= <uint32_t>(option.blanks >> taken & 1) << i
            taken += 1
        else:
            play.tiles[i] = tile_of(squares[play.start + i].cell)


cdef void put_down(Search* search, const Option* option, Ply* ply) noexcept nogil:
    cdef Play play
    cdef int i, place
    spell_out(search, option, &play)
    make(&search.position, &play, &ply.undo)
    for i in range(ply.undo.count):
        place = ply.undo.places[i]
        memcpy(ply.old_keys[i], search.square_keys[place], sizeof(ply.old_keys[i]))
        renew_keys(search, place)


cdef void take_back(Search* search, const Ply* ply) noexcept nogil:
    cdef int i
    for i in range(ply.undo.count - 1, -1, -1):
        set_keys(search, ply.undo.places[i], ply.old_keys[i])
    unmake(&search.position, &ply.undo)
