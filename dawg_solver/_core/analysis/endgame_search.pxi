# Whether a position reaches a goal: alpha-beta with a null window, which returns a bound on the
# value. That is at least the goal if it is reached, and else below it.
#
# `bound_of` gives it, and sets `search.guessed` unless it is proven.
# Needs endgame_position.pxi, endgame_moves.pxi and endgame_order.pxi.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.platform cimport allocate_table, highest_bit, prefetch


# The transposition table. It keeps what is proven apart from what rests on an estimate, so a
# proof serves every later depth. It starts small, and grows to its full size as it fills.

cdef enum:
    FIRST_TABLE_SIZE = 1 << 10
    FULL_TABLE_SIZE = 1 << 21  # entries, of 32 bytes
    BUCKET = 2  # entries that a key may take

cdef enum Bound:
    NO_BOUND
    AT_LEAST
    AT_MOST


cdef inline Entry* bucket_of(const Transpositions* table, uint64_t key) noexcept nogil:
    return table.entries + (key & (table.size - BUCKET))


cdef inline const Entry* look_up(const Transpositions* table, uint64_t key) noexcept nogil:
    cdef const Entry* entry = bucket_of(table, key)
    return entry if entry.key == key else entry + 1 if entry[1].key == key else NULL


cdef inline Entry* place_for(Transpositions* table, uint64_t key) noexcept nogil:
    """The entry of a key. A new one ousts the one of its bucket that took less work."""
    cdef Entry* entry = <Entry*>look_up(table, key)
    if entry == NULL:
        entry = bucket_of(table, key)
        entry += entry[1].effort < entry.effort
        table.filled += entry.effort == 0
        entry[0] = Entry(key, -UNBOUNDED, UNBOUNDED, 0, 0, 0, 0, NO_BOUND, 1)
    return entry


cdef bint resize_table(Transpositions* table, size_t size) noexcept nogil:
    cdef Transpositions old = table[0]
    cdef Entry* entries = <Entry*>allocate_table(size * sizeof(Entry))
    cdef size_t i
    if entries == NULL:
        return False
    memset(entries, 0, size * sizeof(Entry))
    table[0] = Transpositions(entries, size, 0, old.full_size)
    for i in range(old.size):
        if old.entries[i].effort:
            place_for(table, old.entries[i].key)[0] = old.entries[i]
    free(old.entries)
    return True


cdef inline bint recall(
    Search* search, const Entry* entry, int depth, int32_t goal, int32_t* value
) noexcept nogil:
    """Give the bound that says whether a position reaches the goal, if the entry has one."""
    if entry.lower >= goal or entry.upper < goal:
        value[0] = entry.lower if entry.lower >= goal else entry.upper
        search.guessed = False
        return True
    if entry.depth >= depth and entry.guess_is == (AT_LEAST if entry.guess >= goal else AT_MOST):
        value[0] = min(max(entry.guess, entry.lower), entry.upper)
        search.guessed = True
        return True
    return False


cdef inline void remember(
    Search* search, uint64_t key, int depth, int32_t goal, int32_t value, uint32_t tag, int64_t work
) noexcept nogil:
    """Store what a search returned, and the move that reached the goal if one did."""
    cdef Transpositions* table = &search.table
    cdef Entry* entry
    if table.filled > table.size // 4 and table.size < table.full_size:
        if not resize_table(table, min(table.size * 8, table.full_size)):
            search.stop = NO_MEMORY
    entry = place_for(table, key)
    entry.effort = max(<int>entry.effort, highest_bit(work) + 1)
    if value >= goal:
        entry.favourite = tag
    if search.guessed:
        entry.guess, entry.depth = value, depth
        entry.guess_is = AT_LEAST if value >= goal else AT_MOST
    elif value < goal:
        entry.upper = min(value, entry.upper)
    elif value > entry.lower:
        entry.lower, entry.proof = value, tag


# The search itself.

cdef enum:
    TO_THE_END = 255  # as a depth: with no horizon, so that all that is found is proven
    NONE_TRIED = 1

ctypedef struct Node:  # a position being searched
    int side, ply, depth
    int left  # so many more scoreless turns end the game
    int left_after_pass  # once the pass is a candidate
    int32_t goal
    int32_t best  # of the moves tried so far
    uint32_t best_tag
    bint guessed  # some of their values rest on estimates
    uint64_t tried  # the key of the move that was tried before the others were listed


cdef inline int after_pass(Search* search, int left) noexcept nogil:
    """The scoreless turns then left. If only passes can fill them, a second is as good as all."""
    return left - 1 if left <= 2 or can_stall(search, 0) or can_stall(search, 1) else 1


cdef inline int left_after(
    const Search* search, const Node* node, const Option* option
) noexcept nogil:
    if option.score:
        return search.turns
    return node.left - 1 if option.placed else node.left_after_pass


cdef inline uint64_t turn_key(
    const Search* search, uint64_t rack, int other, int side, int left
) noexcept nogil:
    cdef uint64_t turn = 1 if left == 1 else <uint64_t>(search.turns - left) << 40
    return mixed(~(rack << 18 | other << 2 | side << 1 | turn))


cdef inline uint64_t position_key(const Search* search, int side, int ply, int left) noexcept nogil:
    cdef uint64_t key = search.board_key ^ turn_key(
        search, search.hands[side].rack, search.hands[1 - side].rack, side, left
    )
    return key if ply else key ^ search.barred_key


cdef inline uint64_t key_after(
    const Search* search, const Node* node, const Option* option
) noexcept nogil:
    cdef int rival = 1 - node.side, leave = search.hands[node.side].rack - option.part
    return search.board_key ^ option.key ^ turn_key(
        search, search.hands[rival].rack, leave, rival, left_after(search, node, option)
    )


cdef inline int next_depth(const Node* node) noexcept nogil:
    return node.depth - (node.depth != TO_THE_END)


cdef int32_t value_after(
    Search* search, const Node* node, const Option* option, int depth
) noexcept nogil:
    """A bound on what a move that keeps a tile is worth, or a pass that does not end the game."""
    cdef Hand* hand = &search.hands[node.side]
    cdef Ply* ply = &search.plies[node.ply]
    cdef bint passes = not option.placed
    cdef int next_ply = max(node.ply + (not passes), 1)
    cdef int32_t goal = option.score - node.goal + 1, value = 0
    cdef const Entry* entry = look_up(&search.table, key_after(search, node, option))
    hand.rack -= option.part
    search.board_key ^= option.key
    if entry == NULL or not recall(search, entry, depth, goal, &value):
        if not passes:
            put_down(search, option, ply)
        value = bound_of(
            search, 1 - node.side, next_ply, depth, left_after(search, node, option), goal,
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
    Search* search, Node* node, const Option* option, int depth, int reduction
) noexcept nogil:
    """Search a move, and say whether there is no call to try another."""
    cdef int32_t value = value_after(search, node, option, depth - reduction)
    if reduction and value >= node.goal and search.guessed and not search.stop:
        value = value_after(search, node, option, depth)
    return reaches_goal(node, value, tag_of(option), search.guessed) or search.stop != RUNNING


cdef bint favourite_settles(Search* search, Node* node, uint32_t tag) noexcept nogil:
    """Try the move that last reached a goal here."""
    cdef Option option
    if tag in (0, PASS_TAG) or not find_option(search, node.side, tag, node.ply == 0, &option):
        return False
    if option.part == search.hands[node.side].rack:
        return False
    node.tried = option.key
    return settles(search, node, &option, next_depth(node), 0)


cdef inline int32_t stalemate(const Search* search, int side) noexcept nogil:
    cdef const Hand* hand = &search.hands[side]
    cdef const Hand* rival = &search.hands[1 - side]
    return rival.points[rival.rack] - hand.points[hand.rack]


cdef bint ending_settles(Search* search, Node* node, const Options* own) noexcept nogil:
    """Try the moves that end the game: the best out, and perhaps the pass."""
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
    return node.left == 1 and may_pass(search, node) and reaches_goal(
        node, stalemate(search, node.side), PASS_TAG, False
    )


cdef inline bint may_pass(const Search* search, const Node* node) noexcept nogil:
    return node.ply or not search.barred_count or not is_barred(search, &THE_PASS)


cdef void push_candidates(Search* search, Node* node, const Options* own) noexcept nogil:
    cdef const Hand* hand = &search.hands[node.side]
    cdef size_t first = search.candidate_count
    cdef Options other
    cdef Threats threats
    cdef int32_t bound
    gather(search, 1 - node.side, False, UNBOUNDED, &other)
    list_threats(search, &other, &threats)
    if node.left == 1 and not may_pass(search, node):  # a move for nothing ends it before any reply
        threats.count = 0
    reaches_goal(node, push_unrefuted(search, hand, own, &threats, node.goal), 0, False)
    if node.left > 1 and may_pass(search, node):
        bound = -2 * hand.points[hand.rack] - threats.scores[0] if threats.count else NOT_RATED
        if threats.count and bound < node.goal:
            reaches_goal(node, bound, 0, False)
        else:
            node.left_after_pass = after_pass(search, node.left)
            push(search, &THE_PASS, bound)
    if search.candidate_count > first + (node.depth > 0):
        rate(search, node.side, own, &other, first, node.depth > 0)


cdef bint table_settles(Search* search, Node* node, size_t first) noexcept nogil:
    """Look for a move into a position that is already proven good enough."""
    cdef const Option* option
    cdef const Entry* entry
    cdef size_t i
    for i in range(first, search.candidate_count):
        prefetch(bucket_of(&search.table, key_after(search, node, &search.candidates[i].option)))
    for i in range(first, search.candidate_count):
        option = &search.candidates[i].option
        entry = look_up(&search.table, key_after(search, node, option))
        if entry != NULL and option.score - entry.upper >= node.goal:
            return reaches_goal(node, option.score - entry.upper, tag_of(option), False)
    return False


cdef void try_candidates(Search* search, Node* node, size_t first) noexcept nogil:
    """Short of a proof, each doubling of a move's place in the order costs it a ply of depth."""
    cdef size_t i, end = search.candidate_count
    cdef int depth = next_depth(node) if end - first > 1 else node.depth, reduction
    cdef Option option
    for i in range(first, end):
        reduction = 0 if depth == TO_THE_END else highest_bit(i - first + 1)
        if reduction > depth:
            node.guessed = True
            return
        if i - first < PICKS_IN_ORDER:
            bring_best_forward(search.candidates + i, end - i)
        option = search.candidates[i].option
        if option.key != node.tried and settles(search, node, &option, depth, reduction):
            return


cdef void try_moves(Search* search, Node* node, uint32_t favourite) noexcept nogil:
    cdef const Hand* rival = &search.hands[1 - node.side]
    cdef int32_t enough = max(node.goal - 2 * rival.points[rival.rack], 0)
    cdef size_t first = search.candidate_count
    cdef Candidate* best
    cdef Options own
    cdef uint64_t era = search.era
    gather(search, node.side, node.ply == 0, enough, &own)
    if ending_settles(search, node, &own):
        return
    if node.depth and favourite_settles(search, node, favourite):
        return
    if search.era != era:
        gather(search, node.side, node.ply == 0, UNBOUNDED, &own)
    push_candidates(search, node, &own)
    if search.stop or search.candidate_count == first:
        pass
    elif not node.depth:
        best = search.candidates + first
        bring_best_forward(best, search.candidate_count - first)
        reaches_goal(node, best.promise, tag_of(&best.option), True)
    elif not table_settles(search, node, first):
        try_candidates(search, node, first)
    search.candidate_count = first


cdef int32_t bound_of(
    Search* search, int side, int ply, int depth, int left, int32_t goal, uint32_t favourite
) noexcept nogil:
    """A bound on the value of the position, which means nothing if the search has stopped."""
    cdef int64_t work = search.work
    cdef Node node
    node.side, node.ply, node.depth, node.left, node.goal = side, ply, depth, left, goal
    node.best, node.best_tag, node.guessed, node.tried = -UNBOUNDED, 0, False, NONE_TRIED
    if is_spent(search):
        return 0
    make_room_for_options(search)
    if left:
        try_moves(search, &node, favourite)
    else:
        node.best, node.best_tag = stalemate(search, side), PASS_TAG
    if search.stop:
        return 0
    search.guessed = node.guessed
    remember(
        search, position_key(search, side, ply, left), depth, goal, node.best, node.best_tag,
        search.work - work,
    )
    if not ply:
        search.chosen = node.best_tag
    return node.best
