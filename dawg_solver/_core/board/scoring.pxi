# What a play is worth. `score_play` is the one place where a move is scored.
#
# A finder puts a placement in `search.play` and calls `score_placement`, which chooses the blanks
# and offers the plays. For a listing it calls `next_placement`, and `finish_listing` scores them.
# Needs search.pxi.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

from ..base.platform cimport count_bits, highest_bit, lowest_bit
from .leave_values cimport POINT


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


cdef inline int64_t weight_of_tile(
    const Position* position, const Play* play, int i, int64_t multiplier
) noexcept nogil:
    """How many times over the value of tile `i` of the word counts, in all the words formed."""
    cdef int at = play.start + i
    cdef const Square* square = squares_of(position, play.line) + at
    cdef int cross = square.word * <int>(position.lines[play.line].crossed >> at & 1)
    return (multiplier + cross) * square.letter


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
            weight_of_tile(search.position, play, i, multiplier)
            * search.position.rules.values[play.tiles[i]],
            search.copies[play.tiles[i]], 1u << i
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
    offer(search, play)
    play.variant += 1


cdef void choose_blanks(
    Search* search, int next, uint32_t leave, uint32_t blanks, int64_t score
) noexcept nogil:
    """Keep each way to make blanks of the candidates from `next` on. Those before are settled."""
    cdef const Candidate* tile
    cdef uint32_t rest = leave, missing = 0, held
    cdef int i, used = count_bits(blanks)
    if score < search.ranker.floor or halted(search, 4):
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
    if play.key >= search.ranker.floor:
        offer(search, play)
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
    if score * search.scale + search.best_leaves[placed] < search.ranker.floor:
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


# Equity: what a play's key holds beside its score.

cdef enum:
    EXPOSED_VOWEL = 350  # in POINTs, for each step of a premium beside a vowel of the opening move
    NOT_GOING_OUT = 10  # points lost by keeping tiles when the bag is empty


cdef inline uint32_t later_copies(const Search* search) noexcept nogil:
    """The mask of the rack's tiles that are like the one before."""
    cdef uint32_t later = 0
    cdef int i
    for i in range(1, search.rack.size):
        later |= <uint32_t>(search.rack.tiles[i] == search.rack.tiles[i - 1]) << i
    return later


cdef inline bint spends_in_order(uint32_t spent, uint32_t later) noexcept nogil:
    """Whether, of equal tiles, the first are spent. Just one mask does so for each leave."""
    return spent & later & ~(spent << 1) == 0


cdef int64_t points_of(const Search* search, uint32_t tiles) noexcept nogil:
    cdef int64_t points = 0
    while tiles:
        points += search.rules.values[search.rack.tiles[lowest_bit(tiles)]]
        tiles = without_lowest(tiles)
    return points


cdef inline int64_t value_kept(const Search* search, uint32_t leave) noexcept nogil:
    """What it is worth to keep these tiles."""
    cdef const Equity* equity = search.equity
    if not equity.bag_is_empty:
        return equity.leaves[leave] if equity.leaves != NULL else 0
    if not leave and search.whole:
        return 2 * equity.opponent_points * POINT
    return -(NOT_GOING_OUT + 2 * points_of(search, leave)) * POINT


cdef void value_all_leaves(Search* search) noexcept nogil:
    """Fill `leave_keys` and `best_leaves`."""
    cdef const int32_t* adjustments = search.equity.adjustments
    cdef uint32_t leave
    cdef int64_t key
    cdef int placed
    for placed in range(search.rack.size + 1):
        search.best_leaves[placed] = NEVER
    for leave in range(search.whole):
        placed = search.rack.size - count_bits(leave)
        key = value_kept(search, leave) + (adjustments[placed] if adjustments != NULL else 0)
        search.leave_keys[leave] = key
        search.best_leaves[placed] = max(search.best_leaves[placed], key)


cdef inline int premium_steps(const Square* square) noexcept nogil:
    return square.letter + square.word - 2


cdef int64_t opening_penalty(const Position* position, const Play* play) noexcept nogil:
    """What an opening move loses by laying vowels beside premiums: 0.7 between two 2L squares."""
    cdef const BoardRules* rules = position.rules
    cdef const Square* squares
    cdef int i, other, steps = 0, here = crossing_place(rules, play.line)
    for i in range(play.length):
        if rules.vowels[play.tiles[i]]:
            other = crossing_line(rules, play.line, play.start + i)
            squares = squares_of(position, other)
            steps += premium_steps(squares + here - 1) if here else 0
            steps += premium_steps(squares + here + 1)  # past the edge there is no premium
    return steps * EXPOSED_VOWEL


cdef inline int64_t placement_key(
    const Search* search, const Play* play, int64_t leave_key
) noexcept nogil:
    cdef int64_t key = play.score * POINT + leave_key
    return key if search.position.placed else key - opening_penalty(search.position, play)


cdef inline void set_scoreless(
    const Search* search, Play* play, PlayKind kind, uint32_t leave
) noexcept nogil:
    memset(play, 0, sizeof(Play))
    play.kind, play.key = kind, value_kept(search, leave)
    play.leave = play.variant = leave


cdef void offer_exchanges(Search* search) noexcept nogil:
    cdef uint32_t spent, later = later_copies(search)
    cdef Play play
    for spent in range(1, search.whole + 1):
        if (
            value_kept(search, search.whole ^ spent) >= search.ranker.floor
            and spends_in_order(spent, later)
            and count_bits(spent) <= search.equity.most_exchanged
        ):
            set_scoreless(search, &play, EXCHANGE, search.whole ^ spent)
            offer(search, &play)


cdef void offer_pass(Search* search) noexcept nogil:
    """A pass comes last, whatever its key."""
    cdef Play play
    if search.ranker.limit == KEEP_ALL or search.ranker.count < search.ranker.limit:
        set_scoreless(search, &play, PASS, search.whole)
        append_play(search, &play)


# A listing of every move, ranked by score. The placements are sorted by word and then scored, so
# a stable sort by score finishes the job. Each sort needs `spare` room for as many entries again.

cdef enum:
    FEW = 12  # entries, for which insertion is quicker than another pass


cdef inline uint64_t first_eight(const uint8_t* tiles) noexcept nogil:
    """As one number, the first highest. Written out, it compiles to one load."""
    return (
        <uint64_t>tiles[0] << 56 | <uint64_t>tiles[1] << 48 | <uint64_t>tiles[2] << 40
        | <uint64_t>tiles[3] << 32 | <uint64_t>tiles[4] << 24 | <uint64_t>tiles[5] << 16
        | <uint64_t>tiles[6] << 8 | tiles[7]
    )


cdef inline void sort_by_word(
    const Placement* placements, size_t count, int tile_count, Entry* entries, Entry* spare
) noexcept nogil:
    """Number the placements in alphabet order. An entry's key is the word's first eight tiles."""
    cdef size_t i
    for i in range(count):
        entries[i] = Entry(first_eight(placements[i].tiles), <uint32_t>i, 0)
    sort_from_tile(placements, count, tile_count, entries, spare, 0)


cdef inline void sort_from_tile(
    const Placement* placements, size_t count, int tile_count, Entry* entries, Entry* spare, int at
) noexcept nogil:
    """Sort words that agree before tile `at`: by that tile, and then each group by the rest."""
    cdef uint32_t ends[256]
    cdef uint32_t place = 0
    cdef size_t i
    cdef int tile
    memset(ends, 0, (tile_count + 1) * sizeof(uint32_t))
    for i in range(count):
        ends[placements[entries[i].placement].tiles[at]] += 1
    for tile in range(tile_count + 1):
        place, ends[tile] = place + ends[tile], place
    for i in range(count):
        tile = placements[entries[i].placement].tiles[at]
        spare[ends[tile]] = entries[i]
        ends[tile] += 1
    memcpy(entries, spare, count * sizeof(Entry))
    for tile in range(tile_count):  # the words that have ended are equal, and in square order
        place = ends[tile]
        count = ends[tile + 1] - place
        if count > FEW:
            sort_from_tile(placements, count, tile_count, entries + place, spare, at + 1)
        elif count > 1:
            sort_by_insertion(placements, count, entries + place)


cdef inline void sort_by_insertion(
    const Placement* placements, size_t count, Entry* entries
) noexcept nogil:
    cdef Entry entry
    cdef size_t done, i
    for done in range(1, count):
        entry, i = entries[done], done
        while i and precedes(placements, &entry, entries + i - 1):
            entries[i] = entries[i - 1]
            i -= 1
        entries[i] = entry


cdef inline bint precedes(const Placement* placements, Entry* one, Entry* other) noexcept nogil:
    if one.key & 255 and one.key == other.key:  # the words are longer than their keys
        return memcmp(
            placements + one.placement, placements + other.placement, sizeof(Placement)
        ) < 0
    return one.key < other.key


cdef inline Entry* sort_by_score(size_t count, Entry* moves, Entry* spare) noexcept nogil:
    """Put the highest score first, in one pass if it is below 256. Gives the array used."""
    cdef uint32_t places[256]
    cdef uint32_t place
    cdef uint64_t every = 0
    cdef size_t i
    cdef int digit, shift = 0
    for i in range(count):
        every |= moves[i].key
    while shift < 64 and every >> shift:
        memset(places, 0, sizeof(places))
        for i in range(count):
            places[moves[i].key >> shift & 255] += 1
        place = 0
        for digit in range(255, -1, -1):
            place, places[digit] = place + places[digit], place
        for i in range(count):
            digit = moves[i].key >> shift & 255
            spare[places[digit]] = moves[i]
            places[digit] += 1
        moves, spare = spare, moves
        shift += 8
    return moves


cdef inline Placement* next_placement(Search* search) noexcept nogil:
    """Room for one more, or NULL. They must come in square order."""
    cdef ListedMoves* listing = search.listing
    if listing.placement_count == listing.placement_room and not room_for_more_moves(
        search, <void**>&listing.placements, &listing.placement_room, sizeof(Placement), 512
    ):
        return NULL
    listing.placement_count += 1
    return listing.placements + listing.placement_count - 1


cdef inline void list_move(Search* search, uint32_t blanks, int64_t score) noexcept nogil:
    cdef ListedMoves* listing = search.listing
    if listing.count == listing.room and not room_for_more_moves(
        search, <void**>&listing.moves, &listing.room, sizeof(Entry), 512
    ):
        return
    listing.moves[listing.count] = Entry(score, search.listed, blanks)
    listing.count += 1


cdef Entry* room_to_sort(Search* search, size_t count) noexcept nogil:
    """The sort is counted as work now, so that a long one runs without the GIL."""
    cdef Entry* entries
    if halted(search, <int>count):
        return NULL
    entries = <Entry*>malloc(count * sizeof(Entry))
    if entries == NULL:
        search.outcome = OUT_OF_MEMORY
    return entries


cdef void finish_listing(Search* search) noexcept nogil:
    """Turn the placements into moves, in their final order."""
    cdef ListedMoves* listing = search.listing
    cdef size_t i, count = listing.placement_count
    cdef Entry* spare = room_to_sort(search, 2 * count) if count else NULL
    if spare == NULL:
        return
    sort_by_word(listing.placements, count, search.position.tile_count, spare, spare + count)
    for i in range(count):
        if halted(search, 8):
            break
        search.listed = spare[i].placement
        placement_of(&search.play)[0] = listing.placements[search.listed]
        score_placement(search, -1)
    free(spare)
    spare = room_to_sort(search, listing.count)
    if spare != NULL and sort_by_score(listing.count, listing.moves, spare) == spare:
        listing.moves, spare = spare, listing.moves
    free(spare)
