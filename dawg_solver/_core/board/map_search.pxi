# The finder that uses the word map.
#
# It bounds the key of every span, and visits them from the highest bound down until the collector's
# floor is above the rest. In a span it tries each subset of the rack that could reach the floor,
# and asks the map for the words of those tiles and the ones played through.

cdef enum:
    BUCKETS = 64  # of spans, by bound
    POINTS_A_BUCKET = 2


cdef inline bint suits_word_map(const Search* search) noexcept nogil:
    """By score it may propose a placement twice, which is harmless only if one play is kept."""
    cdef size_t limit = search.collector.limit
    return (
        search.rack.size <= MAPPED_RACK and search.blanks <= MAPPED_BLANKS
        and (limit == 1 or limit != KEEP_ALL and search.equity != NULL)
        and search.least_tiles == 1 and search.through[0] < 0
    )


cdef inline const WordsOfLength* words_of_length(const Search* search, int length) noexcept nogil:
    return <const WordsOfLength*>search.position.word_map + length


cdef int list_subsets(const Search* search, Subset* subsets) noexcept nogil:
    """Each leave's subset, the empty one first. Gives their number."""
    cdef int i, n, tile, count = 1, first = 0, end = 0
    cdef int64_t points
    cdef Subset* subset
    subsets[0] = Subset(0, 0, 0, 0, 0, 0, 0, 0)
    for i in range(search.rack.size):
        tile = search.rack.tiles[i]
        points = search.rules.values[tile] * search.scale
        first = end if i and tile == search.rack.tiles[i - 1] else 0  # a copy follows the last
        end = count
        for n in range(first, end):
            subset = subsets + count
            subset.hash = subsets[n].hash + TILE_HASHES[tile]
            subset.points = subsets[n].points + points
            subset.dearest = max(subsets[n].dearest, points)
            subset.spent = subsets[n].spent | 1u << i
            subset.size = subsets[n].size + 1
            subset.blanks = subsets[n].blanks + (tile == 0)
            count += 1
    return count


cdef inline void add_subset(Subsets* group, const Subset* subset, bint wanted) noexcept nogil:
    group.subsets[group.count] = subset[0]
    group.count += wanted


cdef inline bint may_spell(const Search* search, const Subset* subset) noexcept nogil:
    cdef const WordsOfLength* table = words_of_length(search, subset.size)
    if subset.blanks == 0:
        return may_be_word(table, subset.hash)
    return subset.blanks > 1 or partners_of(table, subset.hash) != 0


cdef void group_subsets(Search* search) noexcept nogil:
    cdef Subset subsets[1 << MAPPED_RACK]
    cdef Subset* subset
    cdef int i, size, through, count = list_subsets(search, subsets)
    for size in range(1, search.rack.size + 1):
        search.partners[size] = 0
        for through in range(3):
            search.subsets[through][size].count = 0
    for i in range(1, count):
        subset = subsets + i
        size = subset.size
        subset.leave_key = 0
        if search.equity != NULL:
            subset.leave_key = search.leave_keys[search.whole ^ subset.spent]
        subset.partners = ~0u
        if not subset.blanks:
            subset.partners = partners_of(words_of_length(search, size + 1), subset.hash)
        search.partners[size] |= subset.partners
        add_subset(&search.subsets[<int>NO_TILE][size], subset, may_spell(search, subset))
        add_subset(&search.subsets[<int>ONE_TILE][size], subset, subset.partners != 0)
        add_subset(&search.subsets[<int>MORE_TILES][size], subset, True)
    for through in range(3):
        for size in range(1, search.rack.size + 1):
            bound_group(&search.subsets[through][size])


cdef inline void bound_group(Subsets* group) noexcept nogil:
    cdef int64_t best[MAPPED_MULTIPLIERS]
    cdef int i, times
    for times in range(1, MAPPED_MULTIPLIERS):
        best[times] = NEVER
    for i in range(group.count):
        for times in range(1, MAPPED_MULTIPLIERS):
            best[times] = max(
                best[times], group.subsets[i].points * times + group.subsets[i].leave_key
            )
    for times in range(1, MAPPED_MULTIPLIERS):
        group.best[times] = best[times]


cdef void list_spans(Search* search, int line) noexcept nogil:
    cdef LineView* view = search.views + line
    cdef const Square* squares = squares_of(search.position, line)
    cdef uint32_t crossed = search.position.lines[line].crossed, ends, letter
    cdef int64_t bound, floor = max(search.collector.floor, NEVER // 2)
    cdef int start, at, lying, times
    cdef Tally tally
    cdef Span* span = search.spans + search.span_count
    view_line(search, line, view)
    cdef uint32_t starts = legal_starts(search, line, view.dead)
    while starts:
        start = at = lowest_bit(starts)
        starts = without_lowest(starts)
        ends = legal_ends(search, line, start, view.dead)
        tally, letter = Tally(0, 1, 0, 0, 0, 0), 0
        while ends >> at > 1:
            add_square(&tally, squares + at, view.dearest[at], crossed >> at & 1)
            letter = <uint32_t>(squares[at].cross_check >> 1) if squares[at].cell else letter
            at += 1
            if not ends >> at & 1:
                continue
            lying = min(at - start - tally.placed, <int>MORE_TILES)
            times = <int>min(tally.multiplier, <int64_t>MAPPED_MULTIPLIERS - 1)
            bound = (tally.premiums + tally.lying) * tally.multiplier + tally.crosses
            bound += (tally.multiplier - times) * search.top_sums[tally.placed]
            bound = (bound + bonus_for(search, tally.placed)) * search.scale
            bound += search.subsets[lying][tally.placed].best[times]
            span.bound, span.line, span.start, span.end = bound, line, start, at
            span += (bound >= floor) & (
                (lying != ONE_TILE) | (search.partners[tally.placed] & letter != 0)
            )
    search.span_count = <int>(span - search.spans)


ctypedef struct Fitting:  # a span that is being filled
    int line, start, length
    const Square* squares  # from its start
    const WordsOfLength* table
    uint32_t checked  # its filled and crossed squares
    uint32_t placed  # its empty ones


cdef void try_words(
    Search* search, const Fitting* span, const Subset* subset, uint64_t hash
) noexcept nogil:
    """Propose the words with this hash that suit the span and spend just these tiles."""
    cdef const uint32_t* first = span.table.firsts + (hash >> span.table.first_shift)
    cdef const uint8_t* word
    cdef uint32_t n, squares, unspent, held
    cdef uint64_t fits
    cdef int i, blanks
    for n in range(first[0], first[1]):
        word, squares, fits = span.table.words + <size_t>n * span.length, span.checked, 1
        while squares:
            i = lowest_bit(squares)
            squares = without_lowest(squares)
            fits &= span.squares[i].cross_check >> word[i]
        if not fits:
            continue
        squares, unspent, blanks = span.placed, subset.spent, 0
        while squares:
            held = unspent & search.copies[word[lowest_bit(squares)]]
            squares = without_lowest(squares)
            unspent ^= only_lowest(held)
            blanks += held == 0
        if blanks == subset.blanks and hash_of(word, span.length) == hash:
            set_placement(placement_of(&search.play), span.line, span.start, span.length, word)
            score_placement(search, search.whole ^ subset.spent)


cdef inline void try_blank(
    Search* search, const Fitting* span, const Subset* subset, uint64_t hash, uint32_t letters
) noexcept nogil:
    cdef uint64_t whole
    letters &= partners_of(span.table, hash)
    while letters:
        whole = hash + TILE_HASHES[lowest_bit(letters) + 1]
        letters = without_lowest(letters)
        if may_be_word(span.table, whole):
            try_words(search, span, subset, whole)


cdef inline void try_subset(
    Search* search, const Fitting* span, const Subset* subset, uint64_t hash
) noexcept nogil:
    cdef int tile
    if subset.blanks == 0:
        if may_be_word(span.table, hash):
            try_words(search, span, subset, hash)
    elif subset.blanks == 1:
        try_blank(search, span, subset, hash, ~0u)
    else:
        for tile in range(1, search.position.tile_count + 1):
            try_blank(search, span, subset, hash + TILE_HASHES[tile], ~(letter_bit(tile) - 1))


cdef void fill_span(Search* search, const Span* span) noexcept nogil:
    cdef const Line* marks = search.position.lines + span.line
    cdef const LineView* view = search.views + span.line
    cdef const Square* square
    cdef const Subset* subset
    cdef Fitting fitting
    cdef Tally tally = Tally(0, 1, 0, 0, 0, 0)
    cdef uint64_t hash = 0, chosen = 0
    cdef uint32_t letter = ~0u, squares, covered = span_bits(span.start, span.end)
    cdef int64_t beside = 0, steps = 0, cross_steps = 0, extras, weight, fixed, needed, bound
    cdef int at, i, lying
    cdef bint crossed
    fitting.line, fitting.start, fitting.length = span.line, span.start, span.end - span.start
    fitting.squares = squares_of(search.position, span.line) + span.start
    fitting.table = words_of_length(search, fitting.length)
    fitting.checked = ((marks.filled | marks.crossed) & covered) >> span.start
    fitting.placed = (~marks.filled & covered) >> span.start
    for at in range(span.start, span.end):
        square, crossed = fitting.squares + at - span.start, marks.crossed >> at & 1
        add_square(&tally, square, view.dearest[at], crossed)
        hash += TILE_HASHES[tile_of(square.cell)]
        beside += square.points * square.word * crossed
        steps += square.letter - (square.cell == 0)
        cross_steps += square.letter * square.word * crossed
    lying = min(fitting.length - tally.placed, <int>MORE_TILES)
    if lying == ONE_TILE:
        letter = <uint32_t>(
            fitting.squares[lowest_bit(marks.filled >> span.start)].cross_check >> 1
        )
    cdef const Subsets* group = &search.subsets[lying][tally.placed]
    fixed = (tally.lying * tally.multiplier + beside + bonus_for(search, tally.placed))
    extras = (tally.premiums * tally.multiplier + tally.crosses - beside) * search.scale
    weight = steps * tally.multiplier + cross_steps
    needed = max(search.collector.floor, NEVER) - fixed * search.scale
    for i in range(group.count):
        subset = group.subsets + i
        bound = subset.points * tally.multiplier + subset.leave_key
        bound += min(extras, weight * subset.dearest)
        chosen |= <uint64_t>((bound >= needed) & ((lying != ONE_TILE) | (subset.partners & letter != 0))) << i
    while chosen:
        subset = group.subsets + lowest_bit(chosen)
        chosen &= chosen - 1
        squares, crossed = marks.crossed & covered, True
        while squares:
            crossed &= view.fitting[lowest_bit(squares)] & subset.spent != 0
            squares = without_lowest(squares)
        if crossed:
            try_subset(search, &fitting, subset, hash + subset.hash)


cdef void search_word_map(Search* search) noexcept nogil:
    cdef uint16_t buckets[BUCKETS]  # the first span of each, counted from 1
    cdef int64_t top = NEVER, width = POINTS_A_BUCKET * search.scale
    cdef int line, i, bucket, shift = highest_bit(width - 1) + 1
    cdef Span* span
    group_subsets(search)
    search.span_count = 0
    for line in range(line_count(search.rules)):
        if search.position.lines[line].anchors:
            list_spans(search, line)
    memset(buckets, 0, sizeof(buckets))
    for i in range(search.span_count):
        top = max(top, search.spans[i].bound)
    for i in range(search.span_count):
        bucket = <int>min((top - search.spans[i].bound) >> shift, <int64_t>BUCKETS - 1)
        search.spans[i].next, buckets[bucket] = buckets[bucket], i + 1
    for bucket in range(BUCKETS):
        if top - (<int64_t>bucket << shift) < search.collector.floor or halted(search, 64):
            return
        i = buckets[bucket]
        while i:
            span = search.spans + i - 1
            i = span.next
            if span.bound >= search.collector.floor:
                fill_span(search, span)
