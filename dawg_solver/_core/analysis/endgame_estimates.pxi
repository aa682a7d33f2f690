# Estimates what moves are worth, from the moves that both racks have now. It orders the search,
# and stands in for it at the horizon. Nothing that is proven depends on it.

cdef enum:
    REPLIES = 4  # the opponent's best moves, each on a line of its own
    FOR_A_TILE = 3  # points by which the order favours a move, for each tile that it places
    FOR_AN_OUT = 18  # and for each of two lines where its leave can go out

ctypedef struct Replies:  # by falling gain
    int count
    const Option* options[REPLIES + 1]


cdef inline bint clash(const Rules* rules, const Option* one, const Option* other) noexcept nogil:
    """Whether the tiles of two moves meet or lie side by side, so that one may spoil the other."""
    if is_down(rules, one.line) != is_down(rules, other.line):
        return (
            widened(one.placed) >> crossing_place(rules, other.line)
            & widened(other.placed) >> crossing_place(rules, one.line) & 1
        )
    if one.line == other.line:
        return widened(one.placed) & other.placed != 0
    return one.line - other.line in (-1, 1) and one.placed & other.placed != 0


cdef void list_replies(const Search* search, const Options* other, Replies* replies) noexcept nogil:
    cdef const Option* option
    cdef int line, at
    replies.count = 0
    for line in range(other.count):
        option, at = search.options + other.lines[line].first, replies.count
        if not other.lines[line].count:
            continue
        while at and replies.options[at - 1].gain < other.lines[line].best_gain:
            replies.options[at] = replies.options[at - 1]
            at -= 1
        replies.options[at] = option
        replies.count += replies.count < REPLIES


cdef inline int32_t reply_to(
    const Rules* rules, const Replies* replies, const Option* option
) noexcept nogil:
    """The gain of the best reply that a move leaves standing. Some reply is always left."""
    cdef int i
    for i in range(replies.count):
        if not clash(rules, option, replies.options[i]):
            return replies.options[i].gain
    return replies.options[replies.count - 1].gain // 2 if replies.count else 0


cdef void list_prospects(Search* search, const Hand* hand, const Options* own) noexcept nogil:
    cdef const Option* option
    cdef Prospect* prospect
    cdef int line, part
    cdef uint32_t i
    for part in range(hand.rack + 1):
        search.prospects[part] = Prospect(&THE_PASS, &THE_PASS, NOT_RATED)
    for line in range(own.count):
        for i in range(own.lines[line].count):
            option = search.options + own.lines[line].first + i
            prospect = search.prospects + option.part
            if option.gain > prospect.best.gain:
                prospect.best, prospect.second = option, prospect.best
            elif option.gain > prospect.second.gain and option.line != prospect.best.line:
                prospect.second = option


cdef inline int32_t gain_within(Search* search, const Hand* hand, int leave) noexcept nogil:
    """The most that some of the tiles of a leave gain in one move."""
    cdef Prospect* prospects = search.prospects
    cdef int32_t best = 0
    cdef int part
    if prospects[leave].within == NOT_RATED:
        for part in range(1, leave + 1):
            if not hand.bits[part] & ~hand.bits[leave]:
                best = max(best, prospects[part].best.gain)
        prospects[leave].within = best
    return prospects[leave].within


cdef void rate(
    Search* search, int side, const Options* own, const Options* other, size_t first, bint ordering
) noexcept nogil:
    """Give each candidate its promise: its score, less the reply, and what its leave does next.

    In `ordering` them, it also counts that a move brings the end near, which makes a proof short.
    """
    cdef const Rules* rules = search.position.rules
    cdef const Hand* hand = &search.hands[side]
    cdef int32_t left = search.hands[1 - side].points[search.hands[1 - side].rack], outlook
    cdef const Prospect* prospect
    cdef const Option* option
    cdef Candidate* candidate
    cdef Replies replies
    cdef int leave, outs
    cdef size_t i
    list_replies(search, other, &replies)
    list_prospects(search, hand, own)
    for i in range(first, search.candidate_count):
        candidate = search.candidates + i
        option, leave, outs = &candidate.option, hand.rack - candidate.option.part, 0
        if candidate.promise == NOT_RATED:
            prospect, outlook = search.prospects + leave, gain_within(search, hand, leave) + left
            outs = (prospect.best.placed != 0) + (prospect.second.placed != 0)
            if outs:
                outlook = max(outlook, prospect.best.gain + 2 * left)
            outlook -= reply_to(rules, &replies, option) + 2 * hand.points[leave]
            candidate.promise = option.score + outlook
        if ordering:
            candidate.promise += FOR_A_TILE * count_bits(option.placed) + FOR_AN_OUT * outs
