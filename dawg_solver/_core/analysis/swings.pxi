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
