# Which moves of a position must be searched.

cdef enum:
    NOT_RATED = -UNBOUNDED
    PICKS_IN_ORDER = 16  # after so many have failed, the rest are likely to fail in any order


cdef inline void push(Search* search, const Option* option, int32_t promise) noexcept nogil:
    if search.candidate_count < search.candidate_room or enlarge(
        search, <void**>&search.candidates, &search.candidate_room, sizeof(Candidate)
    ):
        search.candidates[search.candidate_count].option = option[0]
        search.candidates[search.candidate_count].promise = promise
        search.candidate_count += 1


cdef int32_t push_unrefuted(
    Search* search, const Hand* hand, const Options* options, Threats* threats, int32_t goal
) noexcept nogil:
    """Push the moves that keep a tile and may reach the goal. Give the most the rest are worth."""
    cdef int32_t stake = 2 * hand.points[hand.rack], most = -UNBOUNDED, threat, sure_threat, bound
    cdef const LineOptions* found
    cdef const Option* option
    cdef int line
    cdef uint32_t i
    for line in range(options.count):
        found = &options.lines[line]
        option = search.options + found.first
        sure_threat = standing_threat(search, threats, found.line, ~0u)
        for i in range(found.count):
            bound = (option[i].gain if i else found.best_gain) - stake
            if sure_threat != NO_THREAT and bound - sure_threat < goal:
                most = max(most, bound - sure_threat)
                break
            threat = standing_threat(search, threats, found.line, option[i].placed)
            if threat == NO_THREAT:
                push(search, option + i, NOT_RATED)
            elif bound - threat >= goal:
                push(search, option + i, bound - threat)
            else:
                most = max(most, bound - threat)
    return most


cdef inline void bring_best_forward(Candidate* candidates, size_t count) noexcept nogil:
    cdef size_t i, best = 0
    for i in range(1, count):
        if candidates[i].promise > candidates[best].promise:
            best = i
    if best:
        candidates[0], candidates[best] = candidates[best], candidates[0]
