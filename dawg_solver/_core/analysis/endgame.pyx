"""Solves endgames: iterative deepening over a search that tests one goal at a time (MTD(f))."""

cimport cython
from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc

from ..base.pace cimport end_pace, start_pace
from ..base.platform cimport count_bits, highest_bit
from ..board.engine cimport (
    BLANK_FLAG, MAX_HAND, BoardState, Play, SortedRack, add_tile, copy_position, line_count,
)

from ...errors import LimitError

include "endgame_position.pxi"
include "endgame_moves.pxi"
include "endgame_order.pxi"
include "endgame_search.pxi"

cdef enum:
    FIRST_PROOF = 5  # the depth of the estimate after which a proof is first tried
    PROOF_SHARE = 24  # a try takes this many times the work of the estimate before it
    MOST_SHARES = 32  # of the tables' memory

MOST_TILES = MAX_HAND

ctypedef struct Verdict:  # on the position at the first ply
    int32_t value  # the best estimate
    uint32_t tag  # of the move that goes with it
    int32_t lower, upper  # proven
    uint32_t proof  # the tag of the move that proves `lower`


cdef void search_to(Search* search, int side, int left, int depth, Verdict* verdict) noexcept nogil:
    """Close in on the value at one depth. If that is cut short, keep only what is a gain."""
    cdef int32_t lower = verdict.lower, upper = verdict.upper, value = verdict.value, goal
    cdef uint32_t tag = verdict.proof
    cdef const Entry* entry
    while lower < upper:
        goal = min(max(value, lower + 1), upper)
        entry = look_up(&search.table, position_key(search, side, 0, left))
        value = bound_of(
            search, side, 0, depth, left, goal,
            0 if entry == NULL else entry.proof if entry.lower >= goal else entry.favourite,
        )
        if search.stop:
            break
        if value >= goal:
            lower, tag = value, search.chosen
            if not search.guessed:
                verdict.lower, verdict.proof = lower, tag
        else:
            upper = value
            if not search.guessed:
                verdict.upper = upper
    if not search.stop or lower >= verdict.value:
        verdict.value, verdict.tag = min(lower, verdict.upper), tag


cdef void try_to_prove(
    Search* search, int side, int left, int64_t work, Verdict* verdict
) noexcept nogil:
    """Search to the end for a while. The table keeps what is proven for the next try."""
    cdef int64_t most_work = search.most_work
    search.most_work = min(most_work, search.work + work)
    search_to(search, side, left, TO_THE_END, verdict)
    search.most_work, search.next_look = most_work, 0
    if search.stop == BUDGET_SPENT:  # if the whole is spent, the next position says so again
        search.stop = RUNNING


cdef void deepen(
    Search* search, int side, int left, int64_t most_work, double deadline, Verdict* verdict
) noexcept nogil:
    """Take turns at ever deeper estimates, which find the value, and at proving it.

    The first estimate is outside the budget, so there is always a move to give.
    """
    cdef int depth = 1
    cdef int64_t work
    search.most_work, search.deadline, search.stop = INT64_MAX, INFINITY, RUNNING
    search_to(search, side, left, 0, verdict)
    search.most_work, search.deadline, search.next_look = most_work, deadline, 0
    while verdict.lower < verdict.upper and not search.stop:
        work = search.work
        search_to(search, side, left, depth, verdict)
        if depth >= FIRST_PROOF and not search.stop:
            work = max(PROOF_SHARE * (search.work - work), search.work // 2)
            try_to_prove(search, side, left, work, verdict)
        depth = min(depth + 1, TO_THE_END - 1)
    if verdict.lower >= verdict.value:
        verdict.value, verdict.tag = verdict.lower, verdict.proof
    verdict.value = min(verdict.value, verdict.upper)
    if verdict.lower == verdict.upper:
        verdict.tag = verdict.proof


cdef int shortened(const Search* search, int turns) noexcept:
    """Past two scoreless turns for each tile that can be played for nothing, only parity counts."""
    return min(turns, 2 * search.free_tiles + 6 - turns % 2)


@cython.final
cdef class Solver:
    cdef Search* search
    cdef BoardState state
    cdef int racks[2]  # as they are at the start
    cdef int bags[2]  # the part that the bag would add to each
    cdef int side
    cdef int left, first_left  # so many more scoreless turns end the game
    cdef Option best  # as last found
    cdef int barred_count
    cdef object halt

    def __cinit__(
        self, BoardState state not None, rack, other, int turns, int left, bag=(), int shares=1
    ):
        cdef int shift = highest_bit(min(max(shares, 1), <int>MOST_SHARES))
        if not 1 <= left <= turns:
            raise ValueError("the game is over")
        self.state = state
        self.search = <Search*>calloc(1, sizeof(Search))
        if self.search == NULL:
            raise MemoryError()
        self.search.line_count = line_count(state.position.rules)
        self.search.era = 1
        self.search.table.full_size = FULL_TABLE_SIZE >> shift
        self.search.options_kept = OPTIONS_KEPT >> shift
        self.search.known_line_count = KNOWN_LINES >> shift
        self.search.known_lines = <LineOptions*>calloc(KNOWN_LINES >> shift, sizeof(LineOptions))
        self.search.recent_lines = <LineOptions*>calloc(
            RECENT_RACKS * self.search.line_count, sizeof(LineOptions)
        )
        resize_table(&self.search.table, FIRST_TABLE_SIZE)
        if not (self.search.known_lines and self.search.recent_lines and self.search.table.entries):
            raise MemoryError()
        self._deal((rack, other), bag)
        self.search.turns = shortened(self.search, turns)
        self.first_left = shortened(self.search, left)
        self.rewind()

    def __dealloc__(self):
        if self.search != NULL:
            free(self.search.known_lines)
            free(self.search.recent_lines)
            free(self.search.options)
            free(self.search.candidates)
            free(self.search.part_tables)
            free(self.search.prospects)
            free(self.search.table.entries)
            free(self.search.barred)
            free(self.search)

    cdef int _deal(self, tuple racks, bag) except -1:
        """Each hand has room for the bag's tiles, and starts without them."""
        cdef Search* search = self.search
        cdef SortedRack rack, drawn
        cdef Hand* hand
        cdef int side, i, parts = 0
        self.state.read_rack(bag, &drawn)
        for side in range(2):
            self.state.read_rack(racks[side], &rack)
            if not rack.size:
                raise ValueError("the game is over")
            if rack.size + drawn.size > MAX_HAND:
                raise ValueError("the rack and the bag have too many tiles")
            for i in range(drawn.size):
                add_tile(&rack, drawn.tiles[i])
            for i in range(rack.size):
                search.free_tiles += not self.state.position.rules.values[rack.tiles[i]]
            parts = max(parts, deal(&search.hands[side], &rack))
        search.part_tables = <int32_t*>calloc(4 * parts, sizeof(int32_t))
        search.prospects = <Prospect*>calloc(parts, sizeof(Prospect))
        if search.part_tables == NULL or search.prospects == NULL:
            raise MemoryError()
        for side in range(2):
            hand = &search.hands[side]
            hand.points = search.part_tables + side * parts
            hand.bits = <uint16_t*>(search.part_tables + (2 + side) * parts)
            describe_parts(hand, self.state.position.rules)
            for i in range(drawn.size):
                self.bags[side] += hand.units[drawn.tiles[i]]
            self.racks[side] = hand.rack - self.bags[side]
        return 0

    @property
    def work(self):
        return self.search.work

    @property
    def effort(self):
        return self.search.pace.steps // STEPS_A_POSITION

    def left_after_pass(self):
        cdef Search* search = self.search
        search.deadline, search.stop = INFINITY, RUNNING
        self._start()
        cdef int left = after_pass(search, self.left)
        end_pace(&search.pace)
        check_stop(search.stop)
        return left

    def rewind(self):
        cdef Search* search = self.search
        cdef int i
        copy_position(&search.position, self.state.position)
        search.hands[0].rack, search.hands[1].rack = self.racks[0], self.racks[1]
        search.board_key, search.barred_key, search.barred_count = 0, 0, self.barred_count
        for i in range(self.barred_count):
            search.barred_key ^= mixed(~search.barred[i])
        key_board(search)
        self.side, self.left = 0, self.first_left

    def follow(self, move, bint by_other):
        cdef Search* search = self.search
        cdef Hand* hand = &search.hands[by_other]
        cdef Option option = THE_PASS
        cdef Play play
        cdef int i, blank, unit, count = 0
        self.rewind()
        self.state.read_move(move, &play)
        if not self.bags[by_other] or count_bits(play.placed) > MAX_HAND:
            raise ValueError("the move must draw the bag")
        option.line, option.placed = play.line, play.placed << play.start
        for i in range(play.length):
            if play.placed >> i & 1:
                blank = play.blanks >> i & 1
                unit = hand.units[0 if blank else play.tiles[i]]
                if not 0 < unit <= hand.rack:
                    raise ValueError("the rack lacks a tile of the move")
                hand.rack -= unit
                option.tiles[count] = play.tiles[i]
                option.blanks |= blank << count
                search.board_key ^= tile_key(
                    search, play.line, play.start + i, play.tiles[i] + BLANK_FLAG * blank
                )
                count += 1
        hand.rack += self.bags[by_other]
        put_down(search, &option, search.plies)
        self.side = not by_other
        self.left = search.turns if play.score else max(self.left - 1 - by_other, 0)

    cdef void _start(self) noexcept:
        start_pace(&self.search.pace)
        self.search.next_look = 0
        if self.search.halt != NULL:  # other threads have many short searches to make
            self.search.pace.next_pause = 0

    def find_best(self, double seconds, int64_t work, known=None):
        cdef Search* search = self.search
        cdef Verdict verdict = Verdict(0, 0, -UNBOUNDED, UNBOUNDED, 0)
        cdef int64_t most_work = search.work + min(work, INT64_MAX - search.work)
        cdef Play play
        if known is not None:
            verdict.value = verdict.upper = known
        self._start()
        deepen(search, self.side, self.left, most_work, monotonic() + seconds, &verdict)
        self.best = THE_PASS
        if search.stop <= BUDGET_SPENT and verdict.tag and verdict.tag != PASS_TAG:
            search.stop, search.deadline = RUNNING, INFINITY
            find_option(search, self.side, verdict.tag, True, &self.best)
        end_pace(&search.pace)
        check_stop(search.stop)
        if not verdict.tag:
            return None
        move = None
        if self.best.placed:
            spell_out(search, &self.best, &play)
            move = self.state.write_move(&search.position, &play)
        return verdict.value, verdict.lower == verdict.upper, move

    def bound(self, int32_t goal, double seconds, int64_t work):
        cdef Search* search = self.search
        search.most_work = search.work + min(work, INT64_MAX - search.work)
        search.deadline, search.stop = monotonic() + seconds, RUNNING
        self._start()
        cdef int32_t value = bound_of(search, self.side, 0, TO_THE_END, self.left, goal, 0)
        end_pace(&search.pace)
        check_stop(search.stop)
        return None if search.stop or search.guessed else value

    def watch(self, bytearray halt not None):
        self.halt = memoryview(halt)  # so that it cannot be resized
        self.search.halt = halt

    def bar_best(self):
        cdef Search* search = self.search
        cdef uint64_t key = shape(&self.best)
        cdef int at = self.barred_count
        cdef void* moved = realloc(search.barred, (self.barred_count + 1) * sizeof(uint64_t))
        if moved == NULL:
            raise MemoryError()
        search.barred = <uint64_t*>moved
        while at and search.barred[at - 1] > key:
            search.barred[at] = search.barred[at - 1]
            at -= 1
        search.barred[at] = key
        self.barred_count += 1

    def play_best(self):
        cdef Search* search = self.search
        cdef Hand* hand = &search.hands[self.side]
        cdef bint passes = not self.best.placed
        cdef int left = self.left_after_pass() if passes else self.left - 1
        if self.best.score:
            left = search.turns
        if left <= 0 or self.best.part == hand.rack:
            return False
        if not passes:
            put_down(search, &self.best, search.plies)
        hand.rack -= self.best.part
        search.board_key ^= self.best.key
        search.barred_key, search.barred_count = 0, 0
        self.side, self.left, self.best = 1 - self.side, left, THE_PASS
        return True


cdef int check_stop(Stop stop) except -1:
    if stop == NO_MEMORY:
        raise MemoryError()
    if stop == SCORE_TOO_LARGE:
        raise LimitError(f"an endgame is solved only if no move scores over {LARGEST_SCORE:,}")
    if stop == TOO_MANY_OPTIONS:
        raise LimitError(f"this endgame has too many moves to solve: over {MOST_OPTIONS:,} at once")
    return 0
