# From a placement to plays: its score, and the choice of which tiles are blanks.

cdef uint8_t ONES_THEN_ZEROS[2 * PLACEMENT_BYTES]
memset(ONES_THEN_ZEROS, 255, PLACEMENT_BYTES)


cdef inline void set_placement(
    Placement* word, int line, int start, int length, const uint8_t* tiles
) noexcept nogil:
    """`tiles` must be readable for as many bytes as a Placement has."""
    cdef const uint8_t* within_word = ONES_THEN_ZEROS + PLACEMENT_BYTES - length
    cdef uint8_t padded[PLACEMENT_BYTES]
    cdef int i
    for i in range(PLACEMENT_BYTES):  # of a fixed length, so a few wide instructions
        padded[i] = tiles[i] & within_word[i]
    memcpy(word, padded, sizeof(Placement))
    word.line, word.start, word.length = line, start, length


cdef inline int where(uint32_t bits, int i) noexcept nogil:
    """All ones if bit `i` is set, and else 0: a mask in place of a branch."""
    return -<int>(bits >> i & 1)


cdef inline int64_t score_play(
    const Position* position, Play* play, int64_t* multiplier_out
) noexcept nogil:
    """Set `play.placed`, and give the score with the blanks of `play.blanks`."""
    cdef const Square* squares = squares_of(position, play.line) + play.start
    cdef const Line* line = position.lines + play.line
    cdef uint32_t filled = line.filled >> play.start, crossed = line.crossed >> play.start
    cdef uint32_t real = ~play.blanks
    cdef int64_t multiplier = 1, score = 0, crosses = 0
    cdef int i, points
    for i in range(play.length):
        points = squares[i].letter * position.rules.values[play.tiles[i]] & where(real, i)
        score += points + (squares[i].points & where(filled, i))
        crosses += (points + squares[i].points) * squares[i].word & where(crossed, i)
        multiplier *= squares[i].word
    play.placed = ~filled & span_bits(0, play.length)
    multiplier_out[0] = multiplier
    crosses += position.rules.bonus * (count_bits(play.placed) == position.rules.rack_size)
    return score * multiplier + crosses


cdef inline int64_t worth_of_tile(
    const Position* position, const Play* play, int i, int64_t multiplier
) noexcept nogil:
    """The points that tile `i` of the word earns if it is real."""
    cdef int at = play.start + i
    cdef const Square* square = squares_of(position, play.line) + at
    cdef int cross = square.word * <int>(position.lines[play.line].crossed >> at & 1)
    return (multiplier + cross) * square.letter * position.rules.values[play.tiles[i]]


cdef inline uint32_t forced_blanks(const Search* search) noexcept nogil:
    """The tiles placed that the rack lacks altogether."""
    cdef const Play* play = &search.play
    cdef uint32_t lacking = 0
    cdef int i
    for i in range(play.length):
        lacking |= <uint32_t>(search.copies[play.tiles[i]] == 0) << i
    return lacking & ~(search.position.lines[play.line].filled >> play.start)


cdef inline void find_candidates(Search* search, int64_t multiplier) noexcept nogil:
    cdef const Play* play = &search.play
    cdef uint32_t held = play.placed ^ play.blanks
    cdef int i
    while held:
        i = lowest_bit(held)
        held = without_lowest(held)
        search.candidates[search.candidate_count] = Candidate(
            worth_of_tile(search.position, play, i, multiplier), search.copies[play.tiles[i]],
            1u << i
        )
        search.candidate_count += 1


cdef inline uint32_t spend_blanks(const Search* search, uint32_t leave, int count) noexcept nogil:
    return leave & ~span_bits(0, count)


cdef inline uint32_t spend_real(const Search* search) noexcept nogil:
    """What stays of the rack when the placement takes all the real tiles that it can."""
    cdef const Play* play = &search.play
    cdef uint32_t leave = search.whole, placed = play.placed
    while placed:
        leave ^= only_lowest(leave & search.copies[play.tiles[lowest_bit(placed)]])
        placed = without_lowest(placed)
    return leave


cdef inline void keep_by_score(
    Search* search, uint32_t blanks, uint32_t leave, int64_t score
) noexcept nogil:
    cdef Play* play = &search.play
    if search.listing != NULL:
        list_move(search, blanks, score)
        return
    play.key = play.score = score
    play.blanks, play.leave = blanks, leave
    collect(search, play)
    play.variant += 1


cdef void choose_blanks(
    Search* search, int next, uint32_t leave, uint32_t blanks, int64_t score
) noexcept nogil:
    """Keep each way to make blanks of the candidates from `next` on. Those before are settled."""
    cdef const Candidate* tile
    cdef uint32_t rest = leave, missing = 0, held
    cdef int i, used = count_bits(blanks)
    if score < search.collector.floor or halted(search, 4):
        return
    for i in range(next, search.candidate_count):
        held = rest & search.candidates[i].copies
        rest ^= only_lowest(held)
        missing += held == 0
    if not missing:
        keep_by_score(search, blanks, spend_blanks(search, rest, used), score)
    if used + max(<int>missing, 1) > search.blanks:
        return
    for i in range(next, search.candidate_count):
        tile = search.candidates + i
        choose_blanks(search, i + 1, leave, blanks | tile.bit, score - tile.worth)
        if not leave & tile.copies:
            return
        leave ^= only_lowest(leave & tile.copies)


cdef void keep_by_equity(Search* search, uint32_t leave, int64_t score) noexcept nogil:
    """Keep the best play of the placement that has this leave: its real tiles go where they
    earn most, and on a tie the blanks come first."""
    cdef Play* play = &search.play
    cdef uint32_t forced = play.blanks, spent = search.whole ^ leave
    cdef const Candidate* tile
    cdef const Candidate* other
    cdef int i, j, before
    for i in range(search.candidate_count if spent & search.copies[0] else 0):
        tile, before = search.candidates + i, 0
        for j in range(search.candidate_count):
            other = search.candidates + j
            before += (other.copies == tile.copies) & (other.worth + (j > i) > tile.worth)
        if before >= count_bits(spent & tile.copies):
            play.blanks |= tile.bit
            score -= tile.worth
    play.score = score
    play.leave = play.variant = leave
    play.key = placement_key(search, play, search.leave_keys[leave])
    if play.key >= search.collector.floor:
        collect(search, play)
    play.blanks = forced


cdef void choose_leaves(
    Search* search, uint32_t leave, uint32_t savable, int64_t score
) noexcept nogil:
    """Keep the play with this leave, and those that spend a further blank to save a tile."""
    cdef uint32_t spare = leave & search.copies[0], saved, kind
    keep_by_equity(search, leave, score)
    while spare and savable and not halted(search, 16):
        saved = 1u << highest_bit(savable)
        kind = search.copies[search.rack.tiles[highest_bit(savable)]]
        choose_leaves(search, leave ^ only_lowest(spare) | saved, savable ^ saved, score)
        savable &= ~kind


cdef void score_placement(Search* search, int leave) noexcept nogil:
    """Hand over the plays of the placement in `search.play`. By equity, that is only the one with
    this leave, unless it is -1."""
    cdef Play* play = &search.play
    cdef int64_t multiplier
    play.blanks = forced_blanks(search) if search.blanks else 0
    cdef int64_t score = score_play(search.position, play, &multiplier)
    cdef int placed = count_bits(play.placed)
    cdef uint32_t kept, real_spent
    if score * search.scale + search.best_leaves[placed] < search.collector.floor:
        return
    cdef bint has_spare_blank = count_bits(play.blanks) < search.blanks
    play.kind = PLACEMENT
    play.variant = search.candidate_count = 0
    if has_spare_blank:
        find_candidates(search, multiplier)
    if search.equity == NULL and has_spare_blank:
        choose_blanks(search, 0, search.whole, play.blanks, score)
    elif search.equity == NULL:
        kept = spend_real(search) ^ search.copies[0] if search.listing == NULL else 0
        keep_by_score(search, play.blanks, kept, score)
    elif leave >= 0:
        keep_by_equity(search, leave, score)
    else:
        kept = spend_real(search)
        real_spent = search.whole ^ kept
        kept = spend_blanks(search, kept, placed - count_bits(real_spent))
        choose_leaves(search, kept, real_spent, score)
