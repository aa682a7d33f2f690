# Equity: what a play's key holds beside its score.

cdef enum:
    EXPOSED_VOWEL = 350  # in POINTs, for each step of a premium beside a vowel of the opening move
    NOT_GOING_OUT = 10  # points lost by keeping tiles when the bag is empty


cdef inline uint32_t later_copies(const Search* search) noexcept nogil:
    """The mask of the rack's tiles that are like the one before."""
    cdef uint32_t later = 0
    cdef int i
    for i in range(1, search.rack.size):
        later |= <uint32_t>(search.rack.tiles[i] == search.rack.tiles[i - 1]) << i
    return later


cdef inline bint spends_in_order(uint32_t spent, uint32_t later) noexcept nogil:
    """Whether, of equal tiles, the first are spent. Just one mask does so for each leave."""
    return spent & later & ~(spent << 1) == 0


cdef int64_t points_of(const Search* search, uint32_t tiles) noexcept nogil:
    cdef int64_t points = 0
    while tiles:
        points += search.rules.values[search.rack.tiles[lowest_bit(tiles)]]
        tiles = without_lowest(tiles)
    return points


cdef inline int64_t value_kept(const Search* search, uint32_t leave) noexcept nogil:
    """What it is worth to keep these tiles."""
    cdef const Equity* equity = search.equity
    if not equity.bag_is_empty:
        return equity.leaves[leave] if equity.leaves != NULL else 0
    if not leave and search.whole:
        return 2 * equity.opponent_points * POINT
    return -(NOT_GOING_OUT + 2 * points_of(search, leave)) * POINT


cdef void value_all_leaves(Search* search) noexcept nogil:
    """Fill `leave_keys` and `best_leaves`."""
    cdef const int32_t* adjustments = search.equity.adjustments
    cdef uint32_t leave
    cdef int64_t key
    cdef int placed
    for placed in range(search.rack.size + 1):
        search.best_leaves[placed] = NEVER
    for leave in range(search.whole):
        placed = search.rack.size - count_bits(leave)
        key = value_kept(search, leave) + (adjustments[placed] if adjustments != NULL else 0)
        search.leave_keys[leave] = key
        search.best_leaves[placed] = max(search.best_leaves[placed], key)


cdef inline int premium_steps(const Square* square) noexcept nogil:
    return square.letter + square.word - 2


cdef int64_t opening_penalty(const Position* position, const Play* play) noexcept nogil:
    """What an opening move loses by laying vowels beside premiums: 0.7 between two 2L squares."""
    cdef const Rules* rules = position.rules
    cdef const Square* squares
    cdef int i, other, steps = 0, here = crossing_place(rules, play.line)
    for i in range(play.length):
        if rules.vowels[play.tiles[i]]:
            other = crossing_line(rules, play.line, play.start + i)
            squares = squares_of(position, other)
            steps += premium_steps(squares + here - 1) if here else 0
            steps += premium_steps(squares + here + 1)  # past the edge there is no premium
    return steps * EXPOSED_VOWEL


cdef inline int64_t placement_key(
    const Search* search, const Play* play, int64_t leave_key
) noexcept nogil:
    cdef int64_t key = play.score * POINT + leave_key
    return key if search.position.placed else key - opening_penalty(search.position, play)


cdef inline void set_scoreless(
    const Search* search, Play* play, PlayKind kind, uint32_t leave
) noexcept nogil:
    memset(play, 0, sizeof(Play))
    play.kind, play.key = kind, value_kept(search, leave)
    play.leave = play.variant = leave


cdef void collect_exchanges(Search* search) noexcept nogil:
    cdef uint32_t spent, later = later_copies(search)
    cdef Play play
    for spent in range(1, search.whole + 1):
        if (
            value_kept(search, search.whole ^ spent) >= search.collector.floor
            and spends_in_order(spent, later)
            and count_bits(spent) <= search.equity.most_exchanged
        ):
            set_scoreless(search, &play, EXCHANGE, search.whole ^ spent)
            collect(search, &play)


cdef void collect_pass(Search* search) noexcept nogil:
    """A pass comes last, whatever its key."""
    cdef Play play
    if search.collector.limit == KEEP_ALL or search.collector.count < search.collector.limit:
        set_scoreless(search, &play, PASS, search.whole)
        append_play(search, &play)
