# The collector. While it has a limit its plays are a heap, with the one to drop next on top.

cdef inline bint outranks(const Play* one, const Play* other) noexcept nogil:
    """Plays rank by key, then score, then word, across before down, square and variant."""
    cdef int order
    if one.key != other.key:
        return one.key > other.key
    if one.score != other.score:
        return one.score > other.score
    if one.kind != other.kind:
        return one.kind < other.kind
    order = memcmp(placement_of(one), placement_of(other), sizeof(Placement))
    return order < 0 if order else one.variant < other.variant


cdef inline Placement* placement_of(const Play* play) noexcept nogil:
    return <Placement*>&play.tiles[0]


cdef inline void sink(Play* heap, size_t count, const Play* play) noexcept nogil:
    """Put a play in the place of the top one."""
    cdef size_t at = 0, below
    while 2 * at + 1 < count:
        below = 2 * at + 1
        below += below + 1 < count and outranks(heap + below, heap + below + 1)
        if not outranks(play, heap + below):
            break
        heap[at] = heap[below]
        at = below
    heap[at] = play[0]


cdef inline bint append_play(Search* search, const Play* play) noexcept nogil:
    cdef Collector* collector = search.collector
    if collector.count == collector.room and not room_for_more_moves(
        search, <void**>&collector.plays, &collector.room, sizeof(Play), 16
    ):
        return False
    collector.plays[collector.count] = play[0]
    collector.count += 1
    return True


cdef void collect(Search* search, const Play* play) noexcept nogil:
    cdef Collector* collector = search.collector
    cdef size_t at = collector.count
    if collector.limit == KEEP_ALL:
        append_play(search, play)
        return
    if at < collector.limit:
        if not append_play(search, play):
            return
        while at and outranks(collector.plays + (at - 1) // 2, play):
            collector.plays[at] = collector.plays[(at - 1) // 2]
            at = (at - 1) // 2
        collector.plays[at] = play[0]
    elif outranks(play, collector.plays):
        sink(collector.plays, collector.count, play)
    if collector.count == collector.limit:
        collector.floor = collector.plays.key


cdef void put_best_first(Search* search) noexcept nogil:
    cdef Play* heap = search.collector.plays
    cdef size_t count = search.collector.count
    cdef Play last
    while count > 1 and not halted(search, 64):
        count -= 1
        last, heap[count] = heap[count], heap[0]
        sink(heap, count, &last)


cdef void free_collector(Collector* collector) noexcept nogil:
    free(collector.plays)
    collector.plays, collector.count, collector.room = NULL, 0, 0
