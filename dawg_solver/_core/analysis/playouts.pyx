"""Games played by equity without the GIL: to train leaves, to fit chances, and to simulate."""

cimport cython
from libc.math cimport exp
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memset

from ..base.platform cimport count_bits
from ..board.engine cimport EXCHANGE, PASS, Play, Ranker, SortedRack, keep_leave
from .probes cimport PROBE_LEAVES, Probe

include "game.pxi"


# Self-play for training: see probes.pxd.

cdef enum:
    CONTENDERS = 8  # the plays among whose leaves a probe chooses

ctypedef struct Pending:  # a probe that waits for its player's next turn
    Probe probe
    SortedRack racks[PROBE_LEAVES]


cdef void add_leave(Pending* pending, const Game* game, uint32_t mask) noexcept nogil:
    cdef Probe* probe = &pending.probe
    cdef SortedRack leave = game.racks[game.mover]
    cdef int i
    keep_leave(&leave, mask)
    if probe.count == PROBE_LEAVES or leave.size == game.racks[game.mover].size:
        return
    memset(leave.tiles + leave.size, 0, sizeof(leave.tiles) - leave.size)
    for i in range(probe.count):
        if memcmp(&probe.leaves[i], &leave, sizeof(leave)) == 0:
            return
    probe.leaves[probe.count] = pending.racks[probe.count] = leave
    fill(game, game.mover, &pending.racks[probe.count])
    probe.count += 1


cdef uint32_t any_leave(int rack_size, uint64_t* chance) noexcept nogil:
    """A mask, with each size of leave as likely as another."""
    cdef uint32_t mask = 0
    cdef int size = below(chance, rack_size)
    while count_bits(mask) < size:
        mask |= 1 << below(chance, rack_size)
    return mask


cdef void choose_leaves(Pending* pending, Game* game, const Ranker* ranked) noexcept nogil:
    """Mostly leaves that a player would weigh, and some at random so that none goes untried."""
    cdef uint8_t[CONTENDERS] order
    cdef int i, count = ranked.count
    add_leave(pending, game, ranked.plays[0].leave)
    if below(&game.chance, 2):
        add_leave(pending, game, any_leave(game.racks[game.mover].size, &game.chance))
    for i in range(count):
        order[i] = i
    shuffle(order, count, &game.chance)
    for i in range(count):
        add_leave(pending, game, ranked.plays[order[i]].leave)
    add_leave(pending, game, any_leave(game.racks[game.mover].size, &game.chance))


@cython.final
cdef class Probing(Playouts):
    cdef Pending _pending[2]

    cdef bint probe_turn(self, Probe* done) noexcept nogil:
        """Take a turn, and say whether it completed a probe."""
        cdef Game* game = &self.game
        cdef Pending* pending = &self._pending[game.mover]
        cdef SortedRack* rack = &game.racks[game.mover]
        cdef const Play* plays = self.best_plays(rack, CONTENDERS)
        if plays == NULL:
            return False
        cdef Play best = plays[0]
        cdef Pending waiting = pending[0]
        cdef int i
        memset(pending, 0, sizeof(Pending))
        if bag_size(game) >= game.position.rules.rack_size:
            choose_leaves(pending, game, &self._ranker)
        done[0] = waiting.probe
        for i in range(done.count):
            plays = &best
            if memcmp(waiting.racks[i].tiles, rack.tiles, rack.size):
                plays = self.best_plays(&waiting.racks[i], 1)
            if plays == NULL:
                return False
            done.equities[i] = plays.key
        self.take_turn(&best, False)
        return done.count > 1

    def probe_game(self, uint64_t seed, uint64_t deal):
        cdef bytearray probes = bytearray()
        cdef Probe[32] found
        cdef int count
        self.begin()
        memset(self._pending, 0, sizeof(self._pending))
        self.deal(self.shuffle_tiles(seed, deal), NULL)
        while not self.game.over:
            count = 0
            with nogil:
                while count < 32 and not self.game.over:
                    count += self.probe_turn(found + count)
            probes += (<char*>found)[:count * sizeof(Probe)]
        return bytes(probes) if self.end() else b""


# The chance of winning, by a table of how far the spread swings in the rest of a game.

@cython.final
cdef class Recording(Playouts):
    def record_game(self, uint64_t seed, uint64_t deal):
        cdef Game* game = &self.game
        cdef list turns = []
        self.begin()
        self.deal(self.shuffle_tiles(seed, deal), NULL)
        while not game.over:
            if bag_size(game):
                turns.append((bag_size(game), mover_lead(game), game.mover))
            with nogil:
                self.take_best_turn(False)
        if not self.end():
            return []
        return [(left, lead, -game.spread if seat else game.spread) for left, lead, seat in turns]


@cython.final
cdef class Swings:
    cdef double* _cells  # for each size of the bag from 1: the mean swing, then the quantiles
    cdef int _rows, _knots
    cdef double _step  # in log-odds, from one quantile to the next

    def __cinit__(self, rows, double step):
        self._rows, self._knots, self._step = len(rows), len(rows[0]) - 1, step
        self._cells = <double*>malloc(sizeof(double) * self._rows * (self._knots + 1))
        if self._cells == NULL:
            raise MemoryError()
        cdef int row, cell
        if self._knots < 2:
            raise ValueError("a row needs a mean and at least two quantiles")
        for row in range(self._rows):
            for cell in range(self._knots + 1):
                self._cells[row * (self._knots + 1) + cell] = rows[row][cell]

    def __dealloc__(self):
        free(self._cells)

    cdef inline const double* row(self, int left) noexcept nogil:
        return self._cells + (min(max(left, 1), self._rows) - 1) * (self._knots + 1)

    cdef double chance(self, int left, double lead) noexcept nogil:
        """The log-odds run straight between quantiles, and past the last at their mean slope."""
        cdef const double* swings = self.row(left) + 1
        cdef int knot = 0, last = self._knots - 1
        cdef double place, level = -lead  # the swing that would level the scores
        cdef double mean_gap = max(swings[last] - swings[0], 1.0) / last
        if level <= swings[0]:
            place = (level - swings[0]) / mean_gap
        elif level >= swings[last]:
            place = last + (level - swings[last]) / mean_gap
        else:
            while swings[knot + 1] < level:
                knot += 1
            place = knot + (level - swings[knot]) / (swings[knot + 1] - swings[knot])
        return 1 / (1 + exp(min((place - last / 2.0) * self._step, 700.0)))

    def win_chance(self, int left, double lead):
        return self.chance(left, lead)


# Rollouts: candidates played on against racks drawn from the unseen tiles.

@cython.final
cdef class Rollouts(Playouts):
    cdef Swings _swings
    cdef SortedRack _rack
    cdef bytearray _candidates  # of Plays
    cdef double _spread
    cdef int _scoreless, _plies

    def set_turn(
        self, rack, list candidates not None, double spread, int scoreless, int plies,
        Swings swings, int known=0,
    ):
        cdef SortedRack kept
        cdef Play play
        cdef bytearray plays = bytearray()
        if self._busy:
            raise RuntimeError("each thread needs playouts of its own")
        self._candidates = None
        self._state.read_rack(rack, &self._rack)
        if self._rack.size != self._state.position.rules.rack_size:
            raise ValueError("while the bag has tiles a rack is full")
        if not 0 <= known <= self._rack.size:
            raise ValueError("no more tiles can be known than a rack holds")
        self._known = known
        for move, leave in candidates:
            memset(&play, 0, sizeof(play))
            self._state.read_rack(leave, &kept)
            if move is None:
                play.kind = PASS if kept.size == self._rack.size else EXCHANGE
                if self._rack.size - kept.size > self._tile_count - self._rack.size:
                    raise ValueError("the bag is too small for the exchange")
            else:
                self._state.read_move(move, &play)
            play.leave = mask_of(&kept, &self._rack)
            plays += (<char*>&play)[:sizeof(play)]
        self._candidates, self._swings = plays, swings
        self._spread, self._scoreless, self._plies = spread, scoreless, plies

    cdef void roll_out(self, const Play* candidate, uint64_t chance, double* result) noexcept nogil:
        """Set the result to player 0's chance of winning and expected final spread."""
        cdef Game* game = &self.game
        cdef bint to_the_end = self._swings is None
        cdef int ply = 0
        self.deal(chance, &self._rack)
        game.spread, game.scoreless = self._spread, self._scoreless
        self.take_turn(candidate, False)
        while not game.over and (ply < self._plies or to_the_end or bag_size(game) == 0):
            ply += 1
            self.take_best_turn(ply == self._plies and not to_the_end)
        if game.over:
            result[0] = 0.5 if game.spread == 0 else <double>(game.spread > 0)
            result[1] = game.spread
            return
        result[0] = self._swings.chance(bag_size(game), mover_lead(game))
        result[1] = mover_lead(game) + self._swings.row(bag_size(game))[0]
        if game.mover:
            result[0], result[1] = 1 - result[0], -result[1]

    def iterate(self, uint64_t seed, uint64_t deal, tuple chosen not None):
        cdef const Play* plays = <const Play*><char*>self._candidates
        cdef Py_ssize_t i, count = len(chosen), total = len(self._candidates) // sizeof(Play)
        cdef bytearray room = bytearray(2 * sizeof(double) * count)
        cdef double* results = <double*><char*>room
        cdef uint64_t chance
        for i in range(count):
            if not 0 <= chosen[i] < total:
                raise IndexError("there is no such candidate")
            results[2 * i] = chosen[i]  # each result takes the place of its candidate's number
        self.begin()
        with nogil:
            chance = self.shuffle_tiles(seed, deal)
            for i in range(count):
                self.roll_out(plays + <Py_ssize_t>results[2 * i], chance, results + 2 * i)
        return memoryview(room).cast("d").tolist() if self.end() else None


cdef int mask_of(const SortedRack* kept, const SortedRack* rack) except -1:
    cdef int place, mask = 0, left = kept.size
    for place in range(rack.size - 1, -1, -1):
        if left and kept.tiles[left - 1] == rack.tiles[place]:
            mask |= 1 << place
            left -= 1
    if left:
        raise ValueError("a leave must come from the rack")
    return mask


def add_products(bytearray sums not None, int size, tuple running not None, list columns not None):
    """For each two runners, add the product of their columns to a square table of doubles."""
    cdef Py_ssize_t place, beside, i, one, count = len(running), length = len(columns[0])
    cdef bytearray room = bytearray(sizeof(double) * count * length)
    cdef double* results = <double*><char*>room
    cdef double* products = <double*><char*>sums
    cdef double total
    if len(sums) != <Py_ssize_t>sizeof(double) * size * size:
        raise ValueError("the table has another size")
    if min(running) < 0 or max(running) >= size:
        raise IndexError("there is no such candidate")
    for place in range(count):
        for i in range(length):
            results[place * length + i] = columns[place][i]
    for place in range(count):
        one = running[place]
        for beside in range(place + 1):
            total = 0
            for i in range(length):
                total += results[place * length + i] * results[beside * length + i]
            products[one * size + <Py_ssize_t>running[beside]] += total
