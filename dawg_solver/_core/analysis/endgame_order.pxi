# Which moves of a position must be searched, and in what order.
#
# `push_unrefuted` leaves out only moves that are proven to miss the goal. `rate` orders the rest.
# Needs endgame_position.pxi.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from ..base.platform cimport count_bits, lowest_bit
from ..board.engine cimport BoardRules, crossing_line, crossing_place, is_down, line_size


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
    cdef const BoardRules* rules = search.position.rules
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


# Estimates what moves are worth, from the moves that both racks have now. It orders the search,
# and stands in for it at the horizon. Nothing that is proven depends on it.

cdef enum:
    REPLIES = 4  # the opponent's best moves, each on a line of its own
    FOR_A_TILE = 3  # points by which the order favours a move, for each tile that it places
    FOR_AN_OUT = 18  # and for each of two lines where its leave can go out

ctypedef struct Replies:  # by falling gain
    int count
    const Option* options[REPLIES + 1]


cdef inline bint clash(
    const BoardRules* rules, const Option* one, const Option* other
) noexcept nogil:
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
    const BoardRules* rules, const Replies* replies, const Option* option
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
    cdef const BoardRules* rules = search.position.rules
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
