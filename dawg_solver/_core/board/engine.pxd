# The contract of the move generator: a position, a rack, a workspace and a ranker.
#
# Nothing here needs the GIL but `BoardState`. A position may be read by many threads at once; a
# workspace and a ranker belong to one. Tiles are numbered from 1, and on a rack 0 is a blank.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..base.codec cimport Codec
from ..base.platform cimport highest_bit, lowest_bit
from ..graph.graph cimport Arc, Graph
from ..index.index cimport Index
from .leave_values cimport POINT

cdef enum:
    MAX_SIDE = 26  # squares along a board, one for each of the letters that name columns
    MAX_HAND = 15  # tiles on a rack at a board
    BLANK_FLAG = 256  # a cell is 0, or a tile's number, plus this if a blank stands for it
    KEEP_ALL = 0  # as a ranker's limit
    MAX_CHANGES = 4 * MAX_HAND + 2  # squares that one move alters, counted in both directions

ctypedef struct BoardRules:  # a layout and the values of the tiles
    int rows, columns, rack_size, bonus
    int start[2]  # row and column
    bint symmetric  # about the diagonal, so that opening down gains nothing
    int values[256]  # by tile; values[0], the blank's, is 0
    bint vowels[256]
    uint8_t letter[MAX_SIDE * MAX_SIDE]  # the premiums as multipliers, row by row
    uint8_t word[MAX_SIDE * MAX_SIDE]

ctypedef struct Square:  # as a move along one line sees it
    uint64_t cross_check  # the bits of the tiles that may lie here
    int32_t points  # of the tile lying here, or else of those that a cross-word here would hold
    uint16_t cell
    uint8_t letter  # the premiums; under a tile they are 0 and 1
    uint8_t word

ctypedef struct Line:  # a row or a column; bit n stands for its square n
    uint32_t filled
    uint32_t anchors  # empty and beside a tile, or the start square: a move must cover one
    uint32_t crossed  # empty, and a tile here would form a cross-word
    uint32_t dead  # empty and no tile may lie here, or just past the edge

ctypedef struct Position:  # copy it with `copy_position`: a board's own is cut short
    const BoardRules* rules
    const Arc* arcs
    const Arc* root
    const void* word_map  # see `BoardState.prepare`
    int tile_count  # in the alphabet
    int placed  # tiles on the board
    int stride  # squares from one line to the next
    Line lines[2 * MAX_SIDE]  # the rows from 0, and the columns from `rules.rows`
    Square squares[2 * MAX_SIDE * (MAX_SIDE + 1)]  # see `squares_of`

ctypedef struct SortedRack:  # a set of its tiles, such as a leave, is a mask: bit i is tiles[i]
    int size
    uint8_t tiles[MAX_HAND + 1]  # ascending, so blanks come first

cdef enum PlayKind:
    PLACEMENT
    EXCHANGE
    PASS

ctypedef struct Play:  # a move, an exchange or a pass
    int64_t key  # what it is ranked by: its score, or its equity in POINTs
    int64_t score
    uint32_t placed  # bit n: tile n of the word comes from the rack
    uint32_t blanks  # bit n: and it is a blank
    uint16_t leave  # the mask of the rack's tiles that stay; of equal tiles, the last stay
    uint8_t kind
    uint8_t tiles[MAX_SIDE + 3]  # the whole word, padded with 0
    uint8_t line  # an index into `Position.lines`
    uint8_t start
    uint8_t length
    uint16_t variant  # ranks the plays of one word on one square, if their keys are equal

ctypedef struct Placement:  # as in a `Play`, and in an order that lets memcmp rank them
    uint8_t tiles[MAX_SIDE + 3]
    uint8_t line
    uint8_t start
    uint8_t length

ctypedef struct Undo:  # what `make` overwrote
    int count
    int placed
    uint16_t places[MAX_CHANGES]
    Square squares[MAX_CHANGES]
    Line lines[2 * MAX_SIDE]

ctypedef struct Equity:  # what a ranking by equity must know
    const int32_t* leaves  # in POINTs, for each of the 1 << rack.size masks; NULL for all 0
    const int32_t* adjustments  # in POINTs, by the number of tiles placed; or NULL
    int most_exchanged  # 0 where the rules allow no exchange, and no more than the bag holds
    bint bag_is_empty  # then `leaves` is not read
    int64_t opponent_points  # the value of the other racks; read only if the bag is empty

ctypedef struct Ranker:  # all zeros keeps all; end with `free_ranker`
    size_t limit  # keep this many, the best first; or KEEP_ALL, which keeps them as they come
    size_t count
    Play* plays  # grows as it must, and is reused by the next search
    size_t room
    int64_t floor  # the bound to prune by: a play with a lower key would not be kept

ctypedef struct Workspace:  # all zeros is ready; end with `free_workspace`
    const int* stop  # a search ends soon after another thread sets this flag; or NULL
    void* search  # the generator's own tables, which grow as they must and are then reused

cdef enum Outcome:
    FINISHED
    STOPPED
    OUT_OF_MEMORY
    TOO_MANY_LEFT_PARTS
    TOO_MANY_MOVES


@cython.final
cdef class Scoring:
    cdef BoardRules rules
    cdef bint _fits_equity  # every score still fits 63 bits when counted in POINTs
    cdef dict _spellings  # by cell
    cdef object _write_rack, _move_class


@cython.final
cdef class BoardState:  # what a `Board` carries, as `state`. Its tiles never change
    cdef Position* position  # valid, with all its copies, while this object lives
    cdef Index index  # the lexicon's, which decides on the word map
    cdef Graph graph
    cdef Codec codec
    cdef Scoring scoring

    # Before thousands of searches, and before copying the position: build the word map, if they
    # would pay for it, and refuse a board whose scores are too large to rank by equity.
    cpdef prepare(self)
    cdef int read_rack(self, object rack, SortedRack* out) except -1  # from text or tiles
    cdef int read_move(self, object move, Play* out) except -1  # it must fit, valid or not
    cdef object write_move(self, const Position* position, const Play* play)  # as a Move


cdef void copy_position(Position* target, const Position* source) noexcept nogil
# Put down a placement that was generated for this position. `undo` may be NULL.
cdef void make(Position* position, const Play* play, Undo* undo) noexcept nogil
cdef void unmake(Position* position, const Undo* undo) noexcept nogil
# Whether this very tile makes a valid cross-word on a crossed square. From tile WIDE up, a
# cross-check cannot tell.
cdef bint fills_gap(const Position* position, int line, int at, int tile) noexcept nogil

# Empty the ranker and hand it the plays of a rack. With `equity` NULL these are all the
# placements, keyed by score. Otherwise they are the placements, the exchanges and, last, the pass,
# keyed by equity; of those that differ only in where a blank lies, just the best.
cdef Outcome generate(
    const Position* position, const SortedRack* rack, const Equity* equity, Workspace* workspace,
    Ranker* ranker
) noexcept nogil
cdef int check_outcome(Outcome outcome) except -1  # raises for all but FINISHED and STOPPED
cdef void free_workspace(Workspace* workspace) noexcept nogil
cdef void free_ranker(Ranker* ranker) noexcept nogil


cdef inline uint32_t span_bits(int start, int end) noexcept nogil:
    """The bits of the squares from `start` up to, but not including, `end`."""
    return (1u << end) - (1u << start)


cdef inline uint32_t without_lowest(uint32_t bits) noexcept nogil:
    return bits & (bits - 1)


cdef inline uint32_t only_lowest(uint32_t bits) noexcept nogil:
    return bits & (~bits + 1)


cdef inline int tile_of(int cell) noexcept nogil:
    return cell & (BLANK_FLAG - 1)


cdef inline bint is_down(const BoardRules* rules, int line) noexcept nogil:
    return line >= rules.rows


cdef inline int line_count(const BoardRules* rules) noexcept nogil:
    return rules.rows + rules.columns


cdef inline int line_size(const BoardRules* rules, int line) noexcept nogil:
    return rules.rows if is_down(rules, line) else rules.columns


cdef inline int crossing_line(const BoardRules* rules, int line, int at) noexcept nogil:
    """The other line through square `at` of a line."""
    return at if is_down(rules, line) else rules.rows + at


cdef inline int crossing_place(const BoardRules* rules, int line) noexcept nogil:
    """Where a line meets each of the lines that cross it."""
    return line - rules.rows if is_down(rules, line) else line


cdef inline int cell_index(const BoardRules* rules, int line, int at) noexcept nogil:
    """The number of a square, counted row by row."""
    if is_down(rules, line):
        return at * rules.columns + line - rules.rows
    return line * rules.columns + at


cdef inline int run_start(uint32_t filled, int at) noexcept nogil:
    """Where the tiles begin that lie just before square `at`; `at` itself if there are none."""
    cdef uint32_t empty_before = ~filled & span_bits(0, at)
    return highest_bit(empty_before << 1 | 1)


cdef inline int run_end(uint32_t filled, int at) noexcept nogil:
    """The first empty square from `at` on, which may be the one past the edge."""
    return at + lowest_bit(~filled >> at)


cdef inline uint32_t lengths_below(const Arc* arc) noexcept nogil:
    """`Arc.lengths`, with the bit of the long words repeated for all greater lengths."""
    return arc.lengths | (0u - (arc.lengths & 0x8000u))


cdef inline Square* squares_of(const Position* position, int line) noexcept nogil:
    return <Square*>position.squares + line * position.stride


cdef inline void add_tile(SortedRack* rack, int tile) noexcept nogil:
    cdef int at = rack.size
    while at and rack.tiles[at - 1] > tile:
        rack.tiles[at] = rack.tiles[at - 1]
        at -= 1
    rack.tiles[at] = tile
    rack.size += 1


cdef inline void keep_leave(SortedRack* rack, uint32_t leave) noexcept nogil:
    """Take from the rack all but the tiles of this mask."""
    cdef int i, size = 0
    for i in range(rack.size):
        rack.tiles[size] = rack.tiles[i]
        size += leave >> i & 1
    rack.size = size
