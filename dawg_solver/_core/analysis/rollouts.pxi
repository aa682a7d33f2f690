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
        Swings swings,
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
        for move, leave in candidates:
            memset(&play, 0, sizeof(play))
            self._state.read_rack(leave, &kept)
            if move is None:
                play.kind = PASS if kept.size == self._rack.size else EXCHANGE
                if self._rack.size - kept.size > self._tile_count - self._rack.size:
                    raise ValueError("the bag is too small for the exchange")
            elif not self._state.read_move(move, &play):
                raise ValueError(f"{move} is not a move on this board")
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
