# The rules of a game, as Python holds them.

@cython.final
cdef class Scoring:
    """A layout and the tiles, in the form that the move generator reads."""

    def __cinit__(
        self, int rows, int columns, tuple premiums not None, tuple start not None, int rack_size,
        int bonus, bint symmetric, tuple values not None, tuple vowels not None,
        dict spellings not None, type move_class not None
    ):
        cdef Rules* rules = &self.rules
        cdef int i
        if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE and 0 < rack_size <= MAX_HAND):
            raise LimitError("the board or the rack is too large")
        if len(values) > 255 or not all([0 <= value <= MAX_VALUE for value in values]):
            raise LimitError(f"on a board, tiles must be worth 0 to {MAX_VALUE} points")
        rules.rows, rules.columns = rows, columns
        rules.start[0], rules.start[1] = start
        rules.rack_size, rules.bonus, rules.symmetric = rack_size, bonus, symmetric
        for i, (letter, word) in enumerate(premiums[:rows * columns]):
            rules.letter[i], rules.word[i] = letter, word
        for i, value in enumerate(values):
            rules.values[i + 1], rules.vowels[i + 1] = value, vowels[i]
        self._spellings, self._move_class = spellings, move_class
        self._fits_equity = highest_score(rules, max(values, default=0)) * POINT < INT64_MAX // 16


cdef double highest_score(const Rules* rules, int dearest) noexcept:
    """A generous bound on what one move can score."""
    cdef double multiplier, most = 1
    cdef int line, at
    for line in range(line_count(rules)):
        multiplier = 1
        for at in range(line_size(rules, line)):
            multiplier *= rules.word[cell_index(rules, line, at)]
        most = max(most, multiplier)
    return (most + MAX_PREMIUM * MAX_HAND) * MAX_SIDE * MAX_PREMIUM * dearest + rules.bonus


cdef int check_fits_equity(Scoring scoring) except -1:
    if not scoring._fits_equity:
        raise LimitError("these tiles and premiums score too much to be ranked by equity")
    return 0
