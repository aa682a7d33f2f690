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


cdef void choose_leaves(Pending* pending, Game* game, const Collector* ranked) noexcept nogil:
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
            choose_leaves(pending, game, &self._collector)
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
