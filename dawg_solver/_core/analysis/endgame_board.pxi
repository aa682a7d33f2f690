# Making and unmaking moves, while keeping a key for the board and for each of its lines.
#
# A line's key covers all that decides what a hand can place there, and no more. So a line that a
# move left alone keeps its key, and so does one whose new cross-checks make no odds to that hand.

cdef inline uint64_t tile_key(const Search* search, int line, int at, int cell) noexcept nogil:
    return mixed(<uint64_t>cell_index(search.position.rules, line, at) << 16 | cell)


cdef uint64_t cross_word_key(const Search* search, int line, int at) noexcept nogil:
    """The tiles beside a square, which matter where several tiles share a cross-check's bit."""
    cdef int other = crossing_line(search.position.rules, line, at)
    cdef const Square* squares = squares_of(&search.position, other)
    cdef uint32_t run = run_around(
        search.position.lines[other].filled, crossing_place(search.position.rules, line)
    )
    cdef uint64_t key = 0
    while run:
        key ^= tile_key(search, other, lowest_bit(run), squares[lowest_bit(run)].cell)
        run &= run - 1
    return key


cdef inline void set_keys(Search* search, int place, const uint64_t* keys) noexcept nogil:
    cdef int side, line = search.line_at[place]
    for side in range(2):
        search.line_keys[line][side] ^= search.square_keys[place][side] ^ keys[side]
        search.square_keys[place][side] = keys[side]


cdef inline void renew_keys(Search* search, int place) noexcept nogil:
    """Key a square afresh. One that is empty and has no neighbour across the line counts for 0."""
    cdef int side, line = search.line_at[place], at = place - line * search.position.stride
    cdef const Square* square = &search.position.squares[place]
    cdef uint64_t allowed, scored, where = <uint64_t>(place + 1) << 48
    cdef uint64_t keys[2]
    keys[0] = keys[1] = mixed(where | square.cell) if square.cell else 0
    if search.position.lines[line].crossed >> at & 1:
        scored = mixed(where | <uint64_t><uint32_t>square.points << 16)
        if search.position.tile_count >= WIDE:
            scored ^= cross_word_key(search, line, at)
        for side in range(2):
            allowed = square.cross_check & search.hands[side].playable
            keys[side] = mixed(scored ^ allowed if allowed else ~where)
    set_keys(search, place, keys)


cdef void key_board(Search* search) noexcept nogil:
    cdef int line, at
    for line in range(search.line_count):
        for at in range(line_size(search.position.rules, line)):
            search.line_at[line * search.position.stride + at] = line
            renew_keys(search, line * search.position.stride + at)


cdef void spell_out(const Search* search, const Option* option, Play* play) noexcept nogil:
    """The move as the rest of the engine knows it."""
    cdef const Square* squares = squares_of(&search.position, option.line)
    cdef uint32_t word = run_around(
        search.position.lines[option.line].filled | option.placed, lowest_bit(option.placed)
    )
    cdef int i, taken = 0
    memset(play, 0, sizeof(Play))
    play.kind, play.line, play.score = PLACEMENT, option.line, option.score
    play.start, play.length = lowest_bit(word), count_bits(word)
    play.placed = option.placed >> play.start
    for i in range(play.length):
        if play.placed >> i & 1:
            play.tiles[i] = option.tiles[taken]
            play.blanks |= <uint32_t>(option.blanks >> taken & 1) << i
            taken += 1
        else:
            play.tiles[i] = tile_of(squares[play.start + i].cell)


cdef void put_down(Search* search, const Option* option, Ply* ply) noexcept nogil:
    cdef Play play
    cdef int i, place
    spell_out(search, option, &play)
    make(&search.position, &play, &ply.undo)
    for i in range(ply.undo.count):
        place = ply.undo.places[i]
        memcpy(ply.old_keys[i], search.square_keys[place], sizeof(ply.old_keys[i]))
        renew_keys(search, place)


cdef void take_back(Search* search, const Ply* ply) noexcept nogil:
    cdef int i
    for i in range(ply.undo.count - 1, -1, -1):
        set_keys(search, ply.undo.places[i], ply.old_keys[i])
    unmake(&search.position, &ply.undo)
