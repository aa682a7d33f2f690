# The opponent's ways to go out. A move that leaves one of them standing is worth no more than that
# reply allows, which is proven without making the move. Most moves of most positions end there.

cdef enum:
    MOST_THREATS = 12
    THREATS_ON_A_LINE = 3
    NO_THREAT = -1

ctypedef struct Threats:  # by falling score
    int count
    int32_t scores[MOST_THREATS]
    const Option* options[MOST_THREATS]
    int mapped  # so many have their `zones`; the others have not been needed yet
    uint32_t zones[MOST_THREATS][MAX_LINES]  # the squares where a new tile may spoil it


cdef void list_threats(
    const Search* search, const Options* options, Threats* threats
) noexcept nogil:
    """Choose the best outs that lie on different squares."""
    cdef const LineOptions* found
    cdef const Option* outs
    cdef uint32_t chosen[THREATS_ON_A_LINE]
    cdef int line, taken, i
    cdef uint32_t at
    threats.count = threats.mapped = 0
    for line in range(options.count):
        found, taken = &options.lines[line], 0
        outs = search.options + found.first + found.count
        for at in range(found.outs):
            i = 0
            while i < taken and chosen[i] & ~outs[at].placed:
                i += 1
            if i == taken:
                add_threat(threats, outs + at, outs[at].score)
                chosen[taken] = outs[at].placed
                taken += 1
                if taken == THREATS_ON_A_LINE:
                    break


cdef inline void add_threat(Threats* threats, const Option* option, int32_t score) noexcept nogil:
    cdef int at = threats.count
    threats.count = min(at + 1, <int>MOST_THREATS)
    while at and threats.scores[at - 1] < score:
        if at < MOST_THREATS:
            threats.scores[at] = threats.scores[at - 1]
            threats.options[at] = threats.options[at - 1]
        at -= 1
    if at < MOST_THREATS:
        threats.scores[at], threats.options[at] = score, option


cdef inline void mark_run(
    const Search* search, uint32_t* zone, int line, uint32_t placed
) noexcept nogil:
    """Mark, in both directions, the squares placed on a line and those just past their word."""
    cdef uint32_t filled = search.position.lines[line].filled
    cdef uint32_t word = run_around(filled | placed, lowest_bit(placed))
    cdef uint32_t on_board = (1u << line_size(search.position.rules, line)) - 1
    cdef uint32_t squares = widened(word) & ~filled & on_board
    cdef uint32_t here = 1u << crossing_place(search.position.rules, line)
    zone[line] |= squares
    while squares:
        zone[crossing_line(search.position.rules, line, lowest_bit(squares))] |= here
        squares &= squares - 1


cdef void map_zone(const Search* search, const Option* option, uint32_t* zone) noexcept nogil:
    cdef const Rules* rules = search.position.rules
    cdef uint32_t placed = option.placed, here = 1u << crossing_place(rules, option.line)
    memset(zone, 0, search.line_count * sizeof(uint32_t))
    mark_run(search, zone, option.line, placed)
    while placed:
        mark_run(search, zone, crossing_line(rules, option.line, lowest_bit(placed)), here)
        placed &= placed - 1


cdef inline int32_t standing_threat(
    const Search* search, Threats* threats, int line, uint32_t placed
) noexcept nogil:
    """The score of the best threat that tiles on these squares leave as it is, or NO_THREAT."""
    cdef int i
    for i in range(threats.count):
        if i == threats.mapped:
            map_zone(search, threats.options[i], threats.zones[i])
            threats.mapped += 1
        if not threats.zones[i][line] & placed:
            return threats.scores[i]
    return NO_THREAT
