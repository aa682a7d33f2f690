# The questions by equity that Python asks.

cdef enum:
    MAX_OPPONENT_POINTS = 1000 * MAX_VALUE


cdef Search* ask_by_equity(
    BoardState state, Generator generator, Equity* equity, rack, LeaveValues leaves, tuple outlook,
    size_t limit
) except NULL:
    """Begin a search. `outlook` is (tiles in the bag, may exchange, the other racks' points)."""
    cdef SortedRack tiles
    bag_size, can_exchange, opponent_points = outlook
    check_fits_equity(state.scoring)
    if leaves is not None and leaves.table.width != state.graph.tile_count + 1:
        raise ValueError("the leave values are for another alphabet")
    if not 0 <= opponent_points <= MAX_OPPONENT_POINTS:
        raise LimitError("the other racks hold too many tiles")
    state.read_rack(rack, &tiles)
    cdef Search* search = generator.begin(state.position, &tiles, equity, limit)
    cdef int most_exchanged = min(bag_size, <object>MAX_HAND) if can_exchange else 0
    equity[0] = Equity(NULL, NULL, most_exchanged, bag_size == 0, opponent_points)
    if leaves is not None and bag_size:
        value_leaves(&leaves.table, tiles.tiles, tiles.size, search.leave_values)
        equity.leaves = search.leave_values
    return search


cdef tuple advice_of(BoardState state, const Search* search, const Play* play):
    move = move_of(state, play) if play.kind == PLACEMENT else None
    exchanged = search.whole ^ play.leave if play.kind == EXCHANGE else 0
    return (
        move, tiles_of(state, &search.rack, exchanged), tiles_of(state, &search.rack, play.leave),
        <double>play.key / POINT
    )


def best_plays(BoardState state not None, rack, LeaveValues leaves, tuple outlook not None, top):
    cdef Generator generator = take_generator()
    cdef Equity equity
    cdef size_t i, limit = SIZE_MAX if top is None else max(1, min(top, <object>MAX_MOVES + 1))
    cdef Search* search = ask_by_equity(state, generator, &equity, rack, leaves, outlook, limit)
    use_word_map(state, suits_word_map(search))
    generator.run()
    plays = []
    for i in range(generator.collector.count):
        breathe(i)
        plays.append(advice_of(state, search, generator.collector.plays + i))
    generator.put_away()
    return plays


def best_choice(BoardState state not None, rack, LeaveValues leaves, tuple outlook not None):
    cdef Generator generator = take_generator()
    cdef Equity equity
    cdef Search* search = ask_by_equity(state, generator, &equity, rack, leaves, outlook, 1)
    use_word_map(state, suits_word_map(search))
    generator.run()
    cdef const Play* play = generator.collector.plays
    if play.kind == PLACEMENT:
        choice = move_of(state, play)
    else:
        choice = tiles_of(state, &search.rack, search.whole ^ play.leave)
    generator.put_away()
    return choice


def appraise_play(
    BoardState state not None, rack, LeaveValues leaves, tuple outlook not None, move, kept
):
    cdef Generator generator = take_generator()
    cdef Equity equity
    cdef SortedRack staying
    cdef Play play
    cdef Search* search = ask_by_equity(state, generator, &equity, rack, leaves, outlook, 1)
    state.read_rack(kept, &staying)
    cdef uint32_t held, leave = 0
    cdef int i
    for i in range(staying.size):
        held = search.copies[staying.tiles[i]] & ~leave
        if not held:
            raise ValueError("the leave is not on the rack")
        leave |= 1u << highest_bit(held)
    cdef int64_t key = value_kept(search, leave)
    if move is not None:
        if not state.read_move(move, &play):
            raise ValueError("the move does not fit the board")
        key = placement_key(search, &play, key)
    generator.put_away()
    return <double>key / POINT
