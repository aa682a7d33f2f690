# Where in a line a word may lie, and the most that it could earn there.

ctypedef struct LineView:  # a line as one rack sees it
    uint32_t dead  # no tile of the rack may lie here
    int32_t dearest[MAX_SIDE + 1]  # the highest value among those that may


cdef inline void view_line(const Search* search, int line, LineView* view) noexcept nogil:
    cdef const Line* marks = search.position.lines + line
    cdef const Square* squares = squares_of(search.position, line)
    cdef uint64_t cross_check
    cdef uint32_t crossed = marks.crossed & ~marks.dead
    cdef int i, at, tile, dearest
    view.dead = marks.dead
    for at in range(MAX_SIDE + 1):
        view.dearest[at] = <int32_t>search.top_sums[1]
    while crossed:
        at = lowest_bit(crossed)
        crossed = without_lowest(crossed)
        cross_check, dearest = squares[at].cross_check, 0
        for i in range(search.blanks, search.rack.size):
            tile = search.rack.tiles[i]
            dearest = max(dearest, search.rules.values[tile] * (cross_check & tile_bit(tile) != 0))
        view.dearest[at] = dearest
        view.dead |= <uint32_t>(cross_check & search.playable == 0) << at


cdef inline uint32_t legal_starts(const Search* search, int line, uint32_t dead) noexcept nogil:
    """Where a word may start and still reach an anchor."""
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t after_a_tile = marks.filled << 1, within_reach = marks.filled
    cdef int distance
    for distance in range(search.rack.size):
        within_reach |= marks.anchors >> distance
    return within_reach & ~after_a_tile & ~dead


cdef inline uint32_t legal_ends(
    const Search* search, int line, int start, uint32_t dead
) noexcept nogil:
    """Where a word from `start` may stop, going by the shape of the board alone. Bit n stands for
    stopping just before square n, which must be empty: the k-th empty square follows k - 1 tiles.
    """
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t ahead = ~span_bits(0, start), empty = ~marks.filled & ahead
    cdef uint32_t enough_tiles = without_lowest(empty), too_many_tiles = enough_tiles
    cdef int _tile
    for _tile in range(search.rack.size):
        too_many_tiles = without_lowest(too_many_tiles)
    for _tile in range(1, search.least_tiles):
        enough_tiles = without_lowest(enough_tiles)
    cdef int first_dead = lowest_bit(dead & ahead)
    cdef int first_anchor = lowest_bit((marks.anchors | dead) & ahead)
    cdef uint32_t short_of_dead = span_bits(0, first_dead + 1)
    cdef uint32_t past_an_anchor = ~span_bits(0, first_anchor + 1)
    cdef uint32_t two_letters = ~span_bits(0, start + 2)
    cdef uint32_t ends = enough_tiles & ~too_many_tiles & short_of_dead
    if is_down(search.rules, line) and marks.crossed & only_lowest(empty):
        ends &= ~only_lowest(without_lowest(empty))  # a lone tile counts as across, if it can
    return ends & past_an_anchor & two_letters


ctypedef struct Tally:  # of the squares of a span, with the dearest tile that fits on each
    int placed
    int64_t multiplier  # of the word
    int64_t lying  # the points of the tiles played through
    int64_t dearest  # those of the tiles placed
    int64_t premiums  # what letter premiums add to these
    int64_t crosses  # the cross-words' scores


cdef inline void add_square(
    Tally* tally, const Square* square, int64_t dearest, bint crossed
) noexcept nogil:
    if square.cell:
        tally.lying += square.points
        return
    tally.placed += 1
    tally.multiplier *= square.word
    tally.dearest += dearest
    tally.premiums += dearest * (square.letter - 1)
    tally.crosses += (square.points + dearest * square.letter) * square.word * crossed


cdef inline int64_t bonus_for(const Search* search, int placed) noexcept nogil:
    return search.rules.bonus * (placed == search.rules.rack_size)


cdef inline int64_t bound_on_key(const Search* search, const Tally* tally) noexcept nogil:
    cdef int64_t tiles = min(tally.dearest, search.top_sums[tally.placed])
    cdef int64_t score = (tiles + tally.premiums + tally.lying) * tally.multiplier + tally.crosses
    score += bonus_for(search, tally.placed)
    return score * search.scale + search.best_leaves[tally.placed]
