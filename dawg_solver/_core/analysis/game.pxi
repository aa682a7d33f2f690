# A game between two players who choose by equity.
#
# The players draw from opposite ends of the bag. So in two games from one shuffle, each gets the
# same tiles in the same order, however many the other has used.
#
# A subclass of `Playouts` calls `begin`, `deal`, then turns until the game is over, and `end`.
# Needs no other part.

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..base.platform cimport read_flag
from ..board.engine cimport (
    EXCHANGE, FINISHED, PASS, PLACEMENT, STOPPED, BoardState, Equity, Outcome, Play, Position,
    Ranker, SortedRack, Workspace, add_tile, check_outcome, copy_position, free_ranker,
    free_workspace, generate, keep_leave, make,
)
from ..board.leave_values cimport POINT, LeaveValues, value_leave, value_leaves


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


cdef extern from "Python.h" nogil:
    char* PyBytes_AS_STRING(PyObject* data)


# The game.

ctypedef struct Game:
    SortedRack racks[2]
    int32_t kept[2]  # the value of each player's last leave
    double spread  # player 0's
    int mover
    int scoreless  # turns in a row
    bint over
    uint8_t* bag  # its tiles are those from `first` up to `end`
    int first, end
    uint64_t chance
    Position position


cdef inline int bag_size(const Game* game) noexcept nogil:
    return game.end - game.first


cdef inline uint8_t* next_tile(const Game* game, int player, int skipped) noexcept nogil:
    return game.bag + (game.end - 1 - skipped if player else game.first + skipped)


cdef inline void take_from_bag(Game* game, int player, int count) noexcept nogil:
    if player:
        game.end -= count
    else:
        game.first += count


cdef inline int fill(const Game* game, int player, SortedRack* rack) noexcept nogil:
    """Add what the player would draw, and say how many that is. The bag keeps them."""
    cdef int i, count = min(game.position.rules.rack_size - rack.size, bag_size(game))
    for i in range(count):
        add_tile(rack, next_tile(game, player, i)[0])
    return count


cdef inline void draw(Game* game, int player) noexcept nogil:
    take_from_bag(game, player, fill(game, player, &game.racks[player]))


cdef void put_back(Game* game, int player, const SortedRack* tiles) noexcept nogil:
    """Mix tiles into the bag, from which the player has just drawn at least as many."""
    cdef int i
    cdef uint8_t* other
    for i in range(tiles.size):
        take_from_bag(game, player, -1)
        other = next_tile(game, player, below(&game.chance, bag_size(game)))
        next_tile(game, player, 0)[0] = other[0]
        other[0] = tiles.tiles[i]


cdef inline int points_on(const Game* game, int player) noexcept nogil:
    cdef int i, points = 0
    for i in range(game.racks[player].size):
        points += game.position.rules.values[game.racks[player].tiles[i]]
    return points


cdef inline void finish(Game* game) noexcept nogil:
    """Each loses what is left on the rack, and one who went out gains it."""
    cdef int times = 1 if game.racks[0].size and game.racks[1].size else 2
    game.spread += times * (points_on(game, 1) - points_on(game, 0))
    game.over = True


cdef inline double mover_lead(const Game* game) noexcept nogil:
    """The spread of the side to move, with the value of both leaves."""
    cdef double lead = game.spread + <double>(game.kept[0] - game.kept[1]) / <int>POINT
    return -lead if game.mover else lead


@cython.final
cdef class Stop:
    cdef int flag

    def set(self):
        self.flag = 1

    def is_set(self):
        return self.flag != 0


cdef class Playouts:
    cdef Game game
    cdef BoardState _state
    cdef LeaveValues _leaves
    cdef Stop _stop
    cdef bytes _tiles  # those to deal from, which `_shuffled` has in the order of the last deal
    cdef uint8_t* _shuffled
    cdef int _known  # so many of the last tiles are not shuffled, so player 1 draws them first
    cdef int _tile_count, _scoreless_limit, _exchange_minimum
    cdef int32_t* _values  # of the leaves of the rack that was last ranked
    cdef Workspace _workspace
    cdef Ranker _ranker
    cdef Outcome _outcome  # once this is not FINISHED, all play ends and nothing more is valid
    cdef bint _busy

    def __cinit__(
        self, BoardState state not None, LeaveValues leaves not None, bytes tiles not None,
        int scoreless_limit, int exchange_minimum, Stop stop not None,
    ):
        state.prepare()
        cdef int alphabet = state.position.tile_count
        if leaves.table.width != alphabet + 1 or max(tiles, default=0) > alphabet:
            raise ValueError("the board, the leaves and the tiles must share an alphabet")
        if not state.position.rules.rack_size < len(tiles) < 1 << 30:
            raise ValueError("there must be more tiles than fill a rack")
        self._state, self._leaves, self._stop, self._tiles = state, leaves, stop, tiles
        self._tile_count = len(tiles)
        self._scoreless_limit, self._exchange_minimum = scoreless_limit, exchange_minimum
        self._workspace.stop = &stop.flag
        self._shuffled = <uint8_t*>malloc(2 * len(tiles))
        self._values = <int32_t*>malloc(sizeof(int32_t) << state.position.rules.rack_size)
        if self._shuffled == NULL or self._values == NULL:
            raise MemoryError()
        self.game.bag = self._shuffled + len(tiles)

    def __dealloc__(self):
        free(self._shuffled)
        free(self._values)
        free_workspace(&self._workspace)
        free_ranker(&self._ranker)

    @cython.final
    cdef int begin(self) except -1:
        """Every public method starts so, and ends with `end`."""
        if self._busy:
            raise RuntimeError("each thread needs playouts of its own")
        self._busy, self._outcome = True, FINISHED
        return 0

    @cython.final
    cdef bint end(self) except -1:
        """Whether the work was done in full."""
        self._busy = False
        check_outcome(self._outcome)
        return self._outcome == FINISHED

    @cython.final
    cdef uint64_t shuffle_tiles(self, uint64_t seed, uint64_t deal) noexcept nogil:
        """Returns what is left of the deal's chance."""
        cdef uint64_t chance = chance_for(seed, deal)
        memcpy(self._shuffled, PyBytes_AS_STRING(<PyObject*>self._tiles), self._tile_count)
        shuffle(self._shuffled, self._tile_count - self._known, &chance)
        return chance

    @cython.final
    cdef void deal(self, uint64_t chance, const SortedRack* rack) noexcept nogil:
        """Start from the board and the last shuffle. Player 0 holds `rack`, or if NULL draws."""
        cdef Game* game = &self.game
        memset(game.racks, 0, sizeof(game.racks))
        copy_position(&game.position, self._state.position)
        memcpy(game.bag, self._shuffled, self._tile_count)
        game.first, game.end, game.chance = 0, self._tile_count, chance
        game.spread = game.kept[0] = game.kept[1] = game.mover = game.scoreless = game.over = 0
        draw(game, 1)
        if rack == NULL:
            draw(game, 0)
        else:
            game.racks[0] = rack[0]

    @cython.final
    cdef const Play* best_plays(self, const SortedRack* rack, int limit) noexcept nogil:
        """Rank what the mover could do with a rack. NULL if that failed, which ends the game."""
        cdef Game* game = &self.game
        cdef int left = bag_size(game)
        cdef Equity equity
        memset(&equity, 0, sizeof(equity))
        equity.most_exchanged = left if left >= self._exchange_minimum else 0
        if left:
            value_leaves(&self._leaves.table, rack.tiles, rack.size, self._values)
            equity.leaves = self._values
        else:
            equity.bag_is_empty, equity.opponent_points = True, points_on(game, 1 - game.mover)
        self._ranker.limit = limit
        if self._outcome == FINISHED and read_flag(self._workspace.stop):
            self._outcome = STOPPED
        if self._outcome == FINISHED:
            self._outcome = generate(
                &game.position, rack, &equity, &self._workspace, &self._ranker
            )
        game.over |= self._outcome != FINISHED
        return self._ranker.plays if self._outcome == FINISHED else NULL

    @cython.final
    cdef void take_turn(self, const Play* play, bint last) noexcept nogil:
        """After the `last` turn that matters, the board need not be brought up to date."""
        cdef Game* game = &self.game
        cdef int mover = game.mover
        cdef SortedRack* rack = &game.racks[mover]
        cdef SortedRack spent = rack[0]
        if play.kind == PLACEMENT and not last:
            make(&game.position, play, NULL)
        game.kept[mover] = 0
        if play.kind != PASS:
            keep_leave(rack, play.leave)
            game.kept[mover] = value_leave(&self._leaves.table, rack.tiles, rack.size)
            draw(game, mover)
        if play.kind == EXCHANGE:
            keep_leave(&spent, ~<uint32_t>play.leave)
            put_back(game, mover, &spent)
        game.spread += -play.score if mover else play.score
        game.scoreless = 0 if play.score else game.scoreless + 1
        game.mover = 1 - mover
        if rack.size == 0 or game.scoreless >= self._scoreless_limit:
            finish(game)

    @cython.final
    cdef void take_best_turn(self, bint last) noexcept nogil:
        cdef const Play* best = self.best_plays(&self.game.racks[self.game.mover], 1)
        if best != NULL:
            # A turn that may empty the bag is not the last: such a game is played out.
            self.take_turn(best, last and bag_size(&self.game) > self.game.position.rules.rack_size)
