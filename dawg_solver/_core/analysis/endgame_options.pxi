# What a rack can place, found one line at a time and remembered.
#
# Most of a player's moves are still legal two plies later, since a move changes few lines. So the
# options of a rack on a line are kept under the line's key, and a position only looks them up.
# Those of a smaller rack are picked from those of the widest rack that has walked the line.

cdef enum:
    KNOWN_LINES = 1 << 18  # a power of two
    RECENT_RACKS = 256  # likewise; for both sides together
    OPTIONS_KEPT = 1 << 19  # past so many, all are dropped before the next position

ctypedef struct Viewpoint:  # of one side, with the rack that it holds now
    uint64_t key
    LineOptions* recent  # by line: what was last looked up for this rack
    int side
    bint barring  # the barred moves are left out


cdef uint64_t shape(const Option* option) noexcept nogil:
    """A key that moves share if they differ only in where a blank lies."""
    cdef uint64_t key = mixed(<uint64_t>option.placed << 32 | option.part << 8 | option.line)
    cdef int i
    for i in range(count_bits(option.placed)):
        key = mixed(key ^ option.tiles[i])
    return key if option.placed else 0


cdef bint is_barred(const Search* search, const Option* option) noexcept nogil:
    cdef uint64_t key = shape(option)
    cdef int i
    for i in range(search.barred_count):
        if search.barred[i] == key:
            return True
    return False


cdef int by_falling_gain(const void* one, const void* other) noexcept nogil:
    cdef const Option* a = <const Option*>one
    cdef const Option* b = <const Option*>other
    if a.gain != b.gain:
        return -1 if a.gain > b.gain else 1
    return (a.key > b.key) - (a.key < b.key)


cdef void sort_options(Option* options, size_t count) noexcept nogil:
    cdef Option moved
    cdef size_t i, at
    if count > 32:
        qsort(options, count, sizeof(Option), by_falling_gain)
        return
    for i in range(1, count):
        moved, at = options[i], i
        while at and options[at - 1].gain < moved.gain:
            options[at] = options[at - 1]
            at -= 1
        options[at] = moved


cdef inline void sum_up(
    const Search* search, size_t first, size_t kept, LineOptions* found
) noexcept nogil:
    """Describe the options from `first` on, of which `kept` keep a tile."""
    found.first, found.count, found.outs = first, kept, search.option_count - first - kept
    found.best_gain = search.options[first].gain if kept else 0
    found.best_out = search.options[first + kept].score if found.outs else -1


cdef void list_line(Search* search, const Hand* hand, LineOptions* found) noexcept nogil:
    """Walk the line that `found` names, with its rack."""
    cdef size_t first = search.option_count, i, kept = first
    walk_line(search, hand, found.rack, found.line)
    for i in range(first, search.option_count):
        if search.options[i].part != found.rack:
            search.options[kept], search.options[i] = search.options[i], search.options[kept]
            kept += 1
    if search.option_count > first + 1:
        sort_options(search.options + first, kept - first)
        sort_options(search.options + kept, search.option_count - kept)
    sum_up(search, first, kept - first, found)


cdef void narrow(Search* search, const Hand* hand, bint barring, LineOptions* found) noexcept nogil:
    """Copy, of the options of a rack as wide or wider, those that the hand has."""
    cdef uint32_t lacking = ~hand.bits[hand.rack], i, end = found.first + found.count
    cdef size_t first = search.option_count, kept
    cdef const Option* option
    if found.rack == hand.rack:
        end += found.outs
    if not has_room_for(search, end - found.first):
        end = found.first
    for i in range(found.first, end):
        option = search.options + i
        if not hand.bits[option.part] & lacking and option.part != hand.rack:
            keep(search, option, barring)
    kept = search.option_count - first
    for i in range(found.first, end):
        if search.options[i].part == hand.rack:
            keep(search, search.options + i, barring)
    found.rack = hand.rack
    sum_up(search, first, kept, found)


cdef inline void keep(Search* search, const Option* option, bint barring) noexcept nogil:
    if not (barring and is_barred(search, option)):
        search.options[search.option_count] = option[0]
        search.option_count += 1


cdef inline uint64_t rack_key(const Search* search, int side, int rack) noexcept nogil:
    return mixed(search.era << 32 | rack << 1 | side)


cdef inline uint64_t line_key(
    const Search* search, int side, int line, uint64_t rack
) noexcept nogil:
    """`rack` is a `rack_key`."""
    return search.line_keys[line][side] ^ rack * (2 * line + 1)


cdef inline LineOptions* known_line(const Search* search, uint64_t key) noexcept nogil:
    return search.known_lines + (key >> 32 & KNOWN_LINES - 1)


cdef void find_line(
    Search* search, int side, int line, uint64_t key, bint barring, LineOptions* found
) noexcept nogil:
    """Take the options from the widest rack, which first grows to hold this one if it must."""
    cdef const Hand* hand = &search.hands[side]
    cdef uint64_t widest_key = line_key(search, side, line, rack_key(search, side, 0))
    cdef LineOptions* widest = known_line(search, widest_key)
    if widest.key != widest_key or hand.bits[hand.rack] & ~hand.bits[widest.rack]:
        widest.rack = joined(hand, hand.rack, widest.rack if widest.key == widest_key else 0)
        widest.line = line
        list_line(search, hand, widest)
        widest.key = 0 if search.stop else widest_key
    found[0] = widest[0]
    if found.count | found.outs and (found.rack != hand.rack or barring):
        narrow(search, hand, barring, found)
    found.key = 0 if search.stop else key


cdef inline Viewpoint viewpoint(const Search* search, int side, bint is_first_ply) noexcept nogil:
    cdef int rack = search.hands[side].rack
    cdef bint barring = is_first_ply and search.barred_count
    return Viewpoint(
        rack_key(search, side, rack) ^ (search.barred_key if barring else 0),
        search.recent_lines + ((2 * rack + side) & (RECENT_RACKS - 1)) * search.line_count,
        side, barring,
    )


cdef inline const LineOptions* line_options(
    Search* search, const Viewpoint* view, int line
) noexcept nogil:
    """The options on a line, valid until the next call."""
    cdef uint64_t key = line_key(search, view.side, line, view.key)
    cdef LineOptions* found = view.recent + line
    cdef LineOptions* known
    if found.key != key:
        known = known_line(search, key)
        if known.key == key:
            found[0] = known[0]
        else:
            find_line(search, view.side, line, key, view.barring, found)
            if found.count:  # else it is as quickly found again
                known[0] = found[0]
    return found


cdef void gather(
    Search* search, int side, bint is_first_ply, int32_t enough, Options* options
) noexcept nogil:
    """List the lines that have options, or only as far as an out that scores `enough`."""
    cdef Viewpoint view = viewpoint(search, side, is_first_ply)
    cdef const LineOptions* found
    cdef uint64_t changed = 0, key
    cdef int line
    options.count = 0
    for line in range(search.line_count):
        found, key = view.recent + line, line_key(search, side, line, view.key)
        if found.key == key:
            options.lines[options.count] = found[0]
            options.count += found.count | found.outs != 0
        else:
            changed |= 1ULL << line
            prefetch(known_line(search, key))
            prefetch(known_line(search, line_key(search, side, line, rack_key(search, side, 0))))
    for line in range(options.count):
        if options.lines[line].best_out >= enough:
            return
    while changed:
        found = line_options(search, &view, lowest_bit(changed))
        changed &= changed - 1
        options.lines[options.count] = found[0]
        options.count += found.count | found.outs != 0
        if found.best_out >= enough:
            return


cdef inline void make_room_for_options(Search* search) noexcept nogil:
    """Call this only while no `Options` are in use."""
    if search.option_count > OPTIONS_KEPT:
        search.option_count = 0
        search.era += 1


cdef bint find_option(
    Search* search, int side, uint32_t tag, bint is_first_ply, Option* out
) noexcept nogil:
    """Copy the legal move that has this tag, if there is one."""
    cdef Viewpoint view = viewpoint(search, side, is_first_ply)
    cdef const LineOptions* found = line_options(search, &view, tag & 255)
    cdef uint32_t i
    for i in range(found.first, found.first + found.count + found.outs):
        if tag_of(search.options + i) == tag:
            out[0] = search.options[i]
            return True
    return False
