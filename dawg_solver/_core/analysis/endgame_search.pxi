# Whether a position reaches a goal: alpha-beta with a null window, which returns a bound on the
# value. That is at least the goal if it is reached, and else below it.

cdef enum:
    PASS_TAG = 255

ctypedef struct Node:  # a position being searched
    int side, ply, depth
    bint pass_ends  # a pass here ends the game
    int32_t goal
    int32_t best  # of the moves tried so far
    uint32_t best_tag
    bint guessed  # some of their values rest on estimates
    int tried_count
    uint64_t tried[3]  # the keys of those that were tried before the others were listed


cdef inline uint64_t position_key(
    const Search* search, int side, int ply, bint pass_ends
) noexcept nogil:
    cdef uint64_t racks = <uint64_t>search.hands[0].rack << 16 | search.hands[1].rack
    cdef uint64_t key = search.board_key ^ mixed(~(racks << 2 | side << 1 | pass_ends))
    return key if ply else key ^ search.barred_key


cdef int32_t value_after(
    Search* search, const Node* node, const Option* option, int depth
) noexcept nogil:
    """A bound on what a move that keeps a tile is worth, or a pass that does not end the game."""
    cdef Hand* hand = &search.hands[node.side]
    cdef Ply* ply = &search.plies[node.ply]
    cdef bint passes = not option.placed
    cdef int32_t goal = option.score - node.goal + 1, value = 0
    cdef const Entry* entry
    hand.rack -= option.part
    search.board_key ^= option.key
    entry = look_up(&search.table, position_key(search, 1 - node.side, node.ply + 1, passes))
    if entry == NULL or not recall(search, entry, depth, goal, &value):
        if not passes:
            put_down(search, option, ply)
        value = bound_of(
            search, 1 - node.side, node.ply + 1, depth, passes, goal,
            entry.favourite if entry != NULL else 0,
        )
        if not passes:
            take_back(search, ply)
    search.board_key ^= option.key
    hand.rack += option.part
    return option.score - value


cdef inline bint reaches_goal(Node* node, int32_t value, uint32_t tag, bint guessed) noexcept nogil:
    """Take note of what a move is worth."""
    if value > node.best:
        node.best, node.best_tag = value, tag
    node.guessed = guessed if value >= node.goal else node.guessed or guessed
    return value >= node.goal


cdef inline bint settles(
    Search* search, Node* node, const Option* option, int depth
) noexcept nogil:
    """Search a move, and say whether there is no call to try another."""
    cdef int32_t value = value_after(search, node, option, depth)
    cdef uint32_t tag = tag_of(option) if option.placed else PASS_TAG
    return reaches_goal(node, value, tag, search.guessed) or search.stop != RUNNING


cdef inline bint was_tried(const Node* node, const Option* option) noexcept nogil:
    cdef int i
    for i in range(node.tried_count):
        if node.tried[i] == option.key:
            return True
    return False


cdef bint hint_settles(Search* search, Node* node, uint32_t tag) noexcept nogil:
    """Try a move that did well here before, or in a position like this one."""
    cdef Option option
    if tag in (0, PASS_TAG) or not find_option(search, node.side, tag, node.ply == 0, &option):
        return False
    if option.part == search.hands[node.side].rack or was_tried(node, &option):
        return False
    node.tried[node.tried_count] = option.key
    node.tried_count += 1
    return settles(search, node, &option, node.depth - 1)


cdef bint ending_settles(Search* search, Node* node, const Options* own) noexcept nogil:
    """Try the moves that end the game: the best out, and perhaps the pass."""
    cdef const Hand* hand = &search.hands[node.side]
    cdef const Hand* rival = &search.hands[1 - node.side]
    cdef int32_t left = rival.points[rival.rack]
    cdef const LineOptions* best = NULL
    cdef int line
    for line in range(own.count):
        if own.lines[line].outs and (best == NULL or own.lines[line].best_out > best.best_out):
            best = &own.lines[line]
    if best != NULL and reaches_goal(
        node, best.best_out + 2 * left, tag_of(search.options + best.first + best.count), False
    ):
        return True
    return node.pass_ends and may_pass(search, node) and reaches_goal(
        node, left - hand.points[hand.rack], PASS_TAG, False
    )


cdef inline bint may_pass(const Search* search, const Node* node) noexcept nogil:
    return node.ply or not search.barred_count or not is_barred(search, &THE_PASS)


cdef void push_candidates(Search* search, Node* node, const Options* own) noexcept nogil:
    cdef const Hand* hand = &search.hands[node.side]
    cdef size_t first = search.candidate_count
    cdef Options other
    cdef Threats threats
    cdef int32_t bound
    gather(search, 1 - node.side, False, &other)
    list_threats(search, &other, &threats)
    reaches_goal(node, push_unrefuted(search, hand, own, &threats, node.goal), 0, False)
    if not node.pass_ends and may_pass(search, node):
        bound = -2 * hand.points[hand.rack] - threats.scores[0] if threats.count else NOT_RATED
        if threats.count and bound < node.goal:
            reaches_goal(node, bound, 0, False)
        else:
            push(search, &THE_PASS, bound)
    if search.candidate_count > first:
        rate(search, node.side, own, &other, first)


cdef void try_candidates(Search* search, Node* node, size_t first) noexcept nogil:
    cdef size_t i, end = search.candidate_count
    cdef Option option
    for i in range(first, end):
        if i - first < PICKS_IN_ORDER:
            bring_best_forward(search.candidates + i, end - i)
        option = search.candidates[i].option
        if node.depth == 0:
            reaches_goal(
                node, search.candidates[i].promise, tag_of(&option) if option.placed else PASS_TAG,
                True,
            )
            return
        if not was_tried(node, &option) and settles(
            search, node, &option, node.depth - (end - first > 1)
        ):
            return


cdef void try_moves(Search* search, Node* node, uint32_t favourite) noexcept nogil:
    cdef const uint32_t* killers = search.plies[node.ply].killers
    cdef size_t first = search.candidate_count
    cdef Options own
    cdef uint64_t era = search.era
    gather(search, node.side, node.ply == 0, &own)
    if ending_settles(search, node, &own):
        return
    if node.depth > 0 and (
        hint_settles(search, node, favourite)
        or hint_settles(search, node, killers[0])
        or hint_settles(search, node, killers[1])
    ):
        return
    if search.era != era:
        gather(search, node.side, node.ply == 0, &own)
    push_candidates(search, node, &own)
    if not search.stop:
        try_candidates(search, node, first)
    search.candidate_count = first


cdef int32_t bound_of(
    Search* search, int side, int ply, int depth, bint pass_ends, int32_t goal, uint32_t favourite
) noexcept nogil:
    """A bound on the value of the position, which means nothing if the search has stopped."""
    cdef uint32_t* killers = search.plies[ply].killers
    cdef int64_t work = search.work
    cdef Node node
    node.side, node.ply, node.depth, node.pass_ends, node.goal = side, ply, depth, pass_ends, goal
    node.best, node.best_tag, node.guessed, node.tried_count = -UNBOUNDED, 0, False, 0
    if is_spent(search):
        return 0
    make_room_for_options(search)
    try_moves(search, &node, favourite)
    if search.stop:
        return 0
    if node.best >= goal and depth and node.best_tag != killers[0]:
        killers[0], killers[1] = node.best_tag, killers[0]
    search.guessed = node.guessed
    remember(
        search, position_key(search, side, ply, pass_ends), depth, goal, node.best, node.best_tag,
        search.work - work,
    )
    if not ply:
        search.chosen = node.best_tag
    return node.best
