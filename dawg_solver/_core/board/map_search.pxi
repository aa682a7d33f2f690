# The finder that uses the word map: `search_word_map`, for a question that `suits_word_map`.
#
# It bounds the key of every span, and visits them from the highest bound down until the ranker's
# floor is above the rest. In a span it tries each subset of the rack that could reach the floor,
# and asks the map for the words of those tiles and the ones played through.
#
# Needs word_map.pxi, search.pxi, scoring.pxi and walk.pxi.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from ..base.platform cimport count_bits, highest_bit, lowest_bit
from ..graph.graph cimport Arc, child, ends_word


# The subsets of a rack, numbered from the smallest up. Of seven tiles, 64 subsets have at most
# three and 64 have more, so a set of subsets is two numbers, and those of one size lie in just one.

cdef uint8_t SUBSET_MASKS[SUBSETS]  # by number
cdef uint8_t SUBSET_NUMBERS[SUBSETS]  # by mask
cdef uint64_t OF_SIZE[MAPPED_RACK + 1]  # within their half
cdef SubsetBits HOLDING_ANY[SUBSETS]  # by mask: the subsets that hold any of those tiles


cdef inline int half_for(int size) noexcept nogil:
    return size > MAPPED_RACK // 2


cdef void number_subsets() noexcept nogil:
    cdef int size, mask, tiles, number = 0
    cdef uint64_t bit
    for size in range(MAPPED_RACK + 1):
        for mask in range(SUBSETS):
            if count_bits(mask) == size:
                SUBSET_MASKS[number], SUBSET_NUMBERS[mask] = mask, number
                bit = <uint64_t>1 << number % 64
                OF_SIZE[size] |= bit
                for tiles in range(SUBSETS):
                    HOLDING_ANY[tiles].halves[half_for(size)] |= bit * (mask & tiles != 0)
                number += 1


number_subsets()


cdef inline const WordsOfLength* words_of_length(const Search* search, int length) noexcept nogil:
    return &(<const MapTables*>search.position.word_map).lengths[length]


cdef inline SubsetBits distinct_subsets(const Search* search) noexcept nogil:
    """Those that the rack has, and that of equal tiles spend the first."""
    cdef SubsetBits distinct
    cdef uint32_t later, absent = (SUBSETS - 1) ^ search.whole
    cdef uint64_t skipping
    cdef int half
    for half in range(2):
        distinct.halves[half] = HOLDING_ANY[search.whole].halves[half]
        distinct.halves[half] &= ~HOLDING_ANY[absent].halves[half]
    later = later_copies(search)
    while later:
        for half in range(2):
            skipping = HOLDING_ANY[only_lowest(later)].halves[half]
            skipping &= ~HOLDING_ANY[only_lowest(later) >> 1].halves[half]
            distinct.halves[half] &= ~skipping
        later = without_lowest(later)
    return distinct


cdef void sum_subsets(Search* search) noexcept nogil:
    cdef Subsets* subsets = &search.subsets
    cdef uint64_t hashes[SUBSETS]
    cdef int64_t points[SUBSETS]
    cdef int64_t value
    cdef int i, tile, mask, number
    hashes[0] = points[0] = 0
    for i in range(MAPPED_RACK):
        tile = search.rack.tiles[i] if i < search.rack.size else 0
        value = search.rules.values[tile] * search.scale
        subsets.letters[i] = letter_bit(tile) if tile else ~0u * (i < search.rack.size)
        subsets.top_sums[i + 1] = search.top_sums[min(i + 1, search.rack.size)] * search.scale
        subsets.bonuses[i + 1] = bonus_for(search, i + 1) * search.scale
        for mask in range(1 << i):
            hashes[(1 << i) + mask] = hashes[mask] + TILE_HASHES[tile]
            points[(1 << i) + mask] = points[mask] + value
            subsets.dearest[(1 << i) + mask] = max(subsets.dearest[mask], value)
    for number in range(SUBSETS):
        mask = SUBSET_MASKS[number]
        subsets.hashes[number], subsets.points[number] = hashes[mask], points[mask]
        subsets.leave_keys[number] = (
            search.leave_keys[search.whole & ~mask] if search.equity != NULL else 0
        )


cdef inline bint makes_word_with_blank(const WordsOfLength* table, uint64_t hash) noexcept nogil:
    cdef uint32_t letters = partners_of(table, hash)
    while letters and not may_be_word(table, hash + TILE_HASHES[lowest_bit(letters) + 1]):
        letters = without_lowest(letters)
    return letters != 0


cdef void find_spelling_subsets(Search* search) noexcept nogil:
    """Ask the map which subsets may be words, alone or with each letter."""
    cdef Subsets* subsets = &search.subsets
    cdef SubsetBits distinct = distinct_subsets(search)
    cdef const WordsOfLength* table
    cdef uint64_t partners[64]  # a row for each pair of subsets, and once transposed, by letter
    cdef uint64_t hash, alone, blanked
    cdef int size, half, i, tile
    memset(partners, 0, sizeof(partners))
    subsets.with_blanks = HOLDING_ANY[search.copies[0]]
    subsets.spelling[0].halves[0] = subsets.spelling[0].halves[1] = 0
    for size in range(1, search.rack.size + 1):
        half, table, alone = half_for(size), words_of_length(search, size), 0
        for i in range(lowest_bit(OF_SIZE[size]), highest_bit(OF_SIZE[size]) + 1):
            hash = subsets.hashes[64 * half + i]
            alone |= <uint64_t>may_be_word(table, hash) << i
            partners[i] |= <uint64_t>partners_of(table + 1, hash) << MAPPED_LETTERS * half
        blanked = subsets.with_blanks.halves[half] & OF_SIZE[size] & distinct.halves[half]
        alone |= blanked
        while blanked and size > MAPPED_RACK // 2 and search.blanks == 1:
            i = lowest_bit(blanked)
            blanked &= blanked - 1
            alone ^= <uint64_t>(not makes_word_with_blank(table, subsets.hashes[64 + i])) << i
        subsets.spelling[0].halves[half] |= alone & distinct.halves[half] if size > 1 else 0
    transpose(partners)
    for tile in range(1, MAPPED_LETTERS + 1):
        for half in range(2):
            subsets.spelling[ONE_TILE + tile].halves[half] = distinct.halves[half] & (
                partners[MAPPED_LETTERS * half + tile - 1] | subsets.with_blanks.halves[half]
            )
    subsets.spelling[<int>SEVERAL_TILES] = distinct


cdef inline void bound_subsets(Search* search, bint plays_through, int size) noexcept nogil:
    cdef Subsets* subsets = &search.subsets
    cdef int half = half_for(size), code = SEVERAL_TILES if plays_through else 0, number, times
    cdef uint64_t chosen = subsets.spelling[code].halves[half] & OF_SIZE[size]
    cdef int64_t best[TABLED_MULTIPLIERS + 1]
    for times in range(1, TABLED_MULTIPLIERS + 1):
        best[times] = NEVER
    while chosen:
        number = 64 * half + lowest_bit(chosen)
        chosen &= chosen - 1
        for times in range(1, TABLED_MULTIPLIERS + 1):
            best[times] = max(
                best[times], subsets.points[number] * times + subsets.leave_keys[number]
            )
    for times in range(1, TABLED_MULTIPLIERS + 1):
        subsets.best[plays_through][size][times] = best[times]


cdef void study_rack(Search* search) noexcept nogil:
    cdef int size
    sum_subsets(search)
    find_spelling_subsets(search)
    for size in range(1, MAPPED_RACK + 1):
        bound_subsets(search, False, size)
        bound_subsets(search, True, size)


# Lists the spans that a rack might fill, each with a bound on its key.
#
# A span is some slots in a row, with the runs of tiles before, between and after them. The loops
# here have few branches, since none of them could be predicted.

cdef inline Neighbours neighbours_of(
    const Position* position, const Square* first, const Square* end
) noexcept nogil:
    """The letters that may stand before and after a run. The map knows this only of words."""
    cdef const MapTables* tables = <const MapTables*>position.word_map
    cdef const Arc* arc = position.root
    cdef uint64_t hash = 0
    while first < end and arc != NULL:
        hash = sequence_hash(hash, tile_of(first.cell))
        arc = child(position.arcs, arc, tile_of(first.cell))
        first += 1
    if arc == NULL or not ends_word(arc):
        return Neighbours(~0u, ~0u)
    return tables.neighbours[hash >> tables.neighbour_shift]


cdef inline int slot_of(const Line* marks, int at) noexcept nogil:
    return count_bits(~marks.filled & span_bits(0, at))


cdef inline uint32_t fill_slots(Search* search, int line) noexcept nogil:
    """Set up a line's slots as if no tile lay beside them, and give the bits of its anchors."""
    cdef const Square* squares = squares_of(search.position, line)
    cdef const Line* marks = search.position.lines + line
    cdef Slot* slots = search.slots[line].slots
    cdef int size = line_size(search.rules, line), count = 0, at, tile
    cdef uint32_t empty = ~marks.filled & span_bits(0, size + 1), filled = marks.filled, anchors = 0
    cdef int64_t dearest = search.subsets.dearest[search.whole]
    cdef SubsetBits any_tile = HOLDING_ANY[search.whole]
    cdef Slot* slot
    while empty:
        at = lowest_bit(empty)
        empty = without_lowest(empty)
        slots[count] = Slot(
            any_tile, 0, dearest * (squares[at].letter - 1), 0, 0,
            letters_of(squares[at].cross_check), 0, at, squares[at].word, search.whole
        )
        anchors |= (marks.anchors >> at & 1) << count
        count += 1
    count = 0
    while filled:
        at = lowest_bit(filled)
        filled = without_lowest(filled)
        slot, tile = slots + at - count, tile_of(squares[at].cell)
        slot.run_points += squares[at].points * search.scale
        slot.run_code += ONE_TILE + tile
        slot.hash += TILE_HASHES[tile]
        count += 1
    return anchors


cdef inline uint32_t narrow_beside_runs(Search* search, int line) noexcept nogil:
    """Narrow the letters on each side of every run of several tiles, and give those squares."""
    cdef const Square* squares = squares_of(search.position, line)
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t starts = marks.filled & marks.filled >> 1 & ~(marks.filled << 1), narrowed = 0
    cdef Neighbours beside
    cdef Slot* after
    cdef int start, end
    while starts:
        start = lowest_bit(starts)
        starts = without_lowest(starts)
        end = run_end(marks.filled, start)
        beside = neighbours_of(search.position, squares + start, squares + end)
        after = search.slots[line].slots + slot_of(marks, end)
        after.letters &= beside.after
        if start:
            (after - 1).letters &= beside.before
        narrowed |= 1u << end | 1u << start >> 1
    return narrowed


cdef inline uint32_t fit_rack(Search* search, int line, uint32_t narrowed) noexcept nogil:
    """Find which tiles fit the squares that not every letter may lie on. Gives the dead slots."""
    cdef const Line* marks = search.position.lines + line
    cdef const Square* square
    cdef Slot* slot
    cdef uint32_t tiles, dead = 0
    cdef int64_t dearest
    cdef int i, at, number
    while narrowed:
        at = lowest_bit(narrowed)
        narrowed = without_lowest(narrowed)
        number, square = slot_of(marks, at), squares_of(search.position, line) + at
        slot, tiles = search.slots[line].slots + number, 0
        for i in range(MAPPED_RACK):
            tiles |= <uint32_t>(slot.letters & search.subsets.letters[i] != 0) << i
        dearest = search.subsets.dearest[tiles]
        slot.tiles, slot.fitting = tiles, HOLDING_ANY[tiles]
        slot.premium = dearest * (square.letter - 1)
        slot.cross_score = square.points * search.scale + dearest * square.letter
        slot.cross_score *= square.word * <int>(marks.crossed >> at & 1)
        dead |= <uint32_t>(tiles == 0) << number
    return dead


cdef inline Span* list_spans_from(
    const Search* search, Span* span, int line, int first, int shortest, int longest
) noexcept nogil:
    """Add the spans of `shortest` to `longest` slots from here, and give where the next goes."""
    cdef const Subsets* subsets = &search.subsets
    cdef const Slot* slot = search.slots[line].slots + first
    cdef int64_t floor = max(search.ranker.floor, NEVER // 2)
    cdef int64_t in_word = slot.run_points, crosses = 0, multiplier = 1, times, base, bound
    cdef uint64_t fitting[2]
    cdef uint64_t chosen
    cdef uint32_t code = slot.run_code
    cdef int size, half
    fitting[0] = fitting[1] = ~<uint64_t>0
    for size in range(1, longest + 1):
        fitting[0] &= slot.fitting.halves[0]
        fitting[1] &= slot.fitting.halves[1]
        multiplier *= slot.word
        crosses += slot.cross_score
        in_word += slot.premium
        slot += 1
        in_word += slot.run_points
        code += slot.run_code
        if size < shortest:
            continue
        half = half_for(size)
        chosen = subsets.spelling[min(code, <uint32_t>SEVERAL_TILES)].halves[half]
        chosen &= fitting[half] & OF_SIZE[size]
        times = min(multiplier, <int64_t>TABLED_MULTIPLIERS)
        base = in_word * multiplier + crosses + subsets.bonuses[size]
        bound = base + subsets.best[code != 0][size][times]
        bound += (multiplier - times) * subsets.top_sums[size]
        span[0] = Span(bound, base, chosen, 0, multiplier, line, first, size)
        span += (chosen != 0) & (bound >= floor)
    return span


cdef void list_spans(Search* search, int line) noexcept nogil:
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t anchors = fill_slots(search, line)
    cdef uint32_t dead = fit_rack(search, line, marks.crossed | narrow_beside_runs(search, line))
    cdef uint32_t firsts = anchors & ~dead, lone_tile_is_across
    cdef uint32_t stops = dead | 1u << slot_of(marks, line_size(search.rules, line))
    cdef uint32_t across_too = marks.crossed * is_down(search.rules, line)
    cdef Span* span = search.spans + search.span_count
    cdef int first, shortest, longest, _step
    for _step in range(1, search.rack.size):
        firsts |= firsts >> 1 & ~dead
    while firsts:
        first = lowest_bit(firsts)
        firsts = without_lowest(firsts)
        lone_tile_is_across = across_too >> search.slots[line].slots[first].at & 1
        shortest = lowest_bit(anchors >> first) + 1 + lone_tile_is_across
        longest = min(lowest_bit(stops >> first), search.rack.size)
        span = list_spans_from(search, span, line, first, shortest, longest)
    search.span_count = <int>(span - search.spans)


# The search itself.

cdef enum:
    BUCKETS = 64  # of spans, by bound
    POINTS_A_BUCKET = 2

ctypedef struct Attempt:  # to fill a span with one subset
    const Span* span
    const Slot* slots  # the span's
    const WordsOfLength* table
    int start, length  # of the word
    uint32_t spent  # the subset's mask
    int blanks  # in it


cdef inline bint suits_word_map(const Search* search) noexcept nogil:
    """By score it may propose a placement twice, which is harmless only if one play is kept."""
    cdef size_t limit = search.ranker.limit
    return (
        search.rack.size <= MAPPED_RACK and search.blanks <= MAPPED_BLANKS
        and (limit == 1 or limit != KEEP_ALL and search.equity != NULL)
        and search.least_tiles == 1 and search.through[0] < 0
    )


cdef inline bint spends_subset(
    const Search* search, const Attempt* attempt, const uint8_t* word
) noexcept nogil:
    cdef uint32_t held, unspent = attempt.spent
    cdef int i, blanks = 0
    for i in range(attempt.span.size):
        held = unspent & search.copies[word[attempt.slots[i].at - attempt.start]]
        unspent ^= only_lowest(held)
        blanks += held == 0
    return blanks == attempt.blanks


cdef void try_words(Search* search, const Attempt* attempt, uint64_t hash) noexcept nogil:
    """Propose the words with this hash that suit the span and spend just these tiles."""
    cdef const WordsOfLength* table = attempt.table
    cdef const uint32_t* first = table.firsts + (hash >> table.first_shift)
    cdef int i, line = attempt.span.line, length = attempt.length
    cdef const Square* squares = squares_of(search.position, line) + attempt.start
    cdef const Line* marks = search.position.lines + line
    cdef uint32_t n, rest, checked = (marks.filled | marks.crossed) >> attempt.start
    cdef const uint8_t* word
    cdef uint64_t fits
    for n in range(first[0], first[1]):
        word, rest, fits = table.words + <size_t>n * length, checked & span_bits(0, length), 1
        while rest:
            i = lowest_bit(rest)
            rest = without_lowest(rest)
            fits &= squares[i].cross_check >> word[i]
        if fits and spends_subset(search, attempt, word) and hash_of(word, length) == hash:
            set_placement(placement_of(&search.play), line, attempt.start, length, word)
            score_placement(search, search.whole ^ attempt.spent)


cdef inline void try_blank(
    Search* search, const Attempt* attempt, uint64_t hash, uint32_t letters
) noexcept nogil:
    cdef uint64_t whole
    letters &= partners_of(attempt.table, hash)
    while letters:
        whole = hash + TILE_HASHES[lowest_bit(letters) + 1]
        letters = without_lowest(letters)
        if may_be_word(attempt.table, whole):
            try_words(search, attempt, whole)


cdef inline uint32_t letters_for_blank(const Search* search, const Attempt* attempt) noexcept nogil:
    """A lone blank must go on any square where no other tile fits."""
    cdef uint32_t letters = ~0u, real = attempt.spent & ~search.copies[0]
    cdef int i
    for i in range(attempt.span.size):
        letters &= attempt.slots[i].letters | (0u - (attempt.slots[i].tiles & real != 0))
    return letters


cdef inline int64_t overcounted(const Search* search, const Attempt* attempt) noexcept nogil:
    """What the span's bound counts on premiums and cross-words for tiles that the subset lacks."""
    cdef const Square* squares = squares_of(search.position, attempt.span.line)
    cdef uint32_t crossed = search.position.lines[attempt.span.line].crossed
    cdef const Slot* slot
    cdef int64_t total = 0, times
    cdef int i, letter
    for i in range(attempt.span.size):
        slot = attempt.slots + i
        letter = squares[slot.at].letter
        times = (letter - 1) * attempt.span.multiplier
        times += letter * slot.word * <int>(crossed >> slot.at & 1)
        total += times * (
            search.subsets.dearest[slot.tiles] - search.subsets.dearest[slot.tiles & attempt.spent]
        )
    return total


cdef inline int64_t subset_bound(const Search* search, const Span* span, int number) noexcept nogil:
    cdef const Subsets* subsets = &search.subsets
    return span.base + subsets.points[number] * span.multiplier + subsets.leave_keys[number]


cdef void try_subset(Search* search, Attempt* attempt, int number, uint64_t hash) noexcept nogil:
    cdef int tile
    attempt.spent = SUBSET_MASKS[number]
    attempt.blanks = count_bits(attempt.spent & search.copies[0])
    cdef int64_t bound = subset_bound(search, attempt.span, number) - overcounted(search, attempt)
    if bound < search.ranker.floor:
        return
    if attempt.blanks == 0:
        try_words(search, attempt, hash)
    elif attempt.blanks == 1:
        try_blank(search, attempt, hash, letters_for_blank(search, attempt))
    else:
        for tile in range(1, search.position.tile_count + 1):
            try_blank(search, attempt, hash + TILE_HASHES[tile], ~(letter_bit(tile) - 1))


cdef void fill_span(Search* search, const Span* span) noexcept nogil:
    cdef const Subsets* subsets = &search.subsets
    cdef const Slot* slots = search.slots[span.line].slots + span.first
    cdef int i, number, half = half_for(span.size)
    cdef int start = (slots - 1).at + 1 if span.first else 0
    cdef int length = slots[span.size].at - start
    cdef const WordsOfLength* table = words_of_length(search, length)
    cdef Attempt attempt = Attempt(span, slots, table, start, length, 0, 0)
    cdef uint64_t hash = 0, rest = span.subsets, high_enough = 0, words = 0
    for i in range(MAPPED_RACK + 1):
        hash += slots[i].hash * (i <= span.size)
    while rest:
        i = lowest_bit(rest)
        rest &= rest - 1
        number = 64 * half + i
        high_enough |= <uint64_t>(subset_bound(search, span, number) >= search.ranker.floor) << i
        words |= <uint64_t>may_be_word(table, hash + subsets.hashes[number]) << i
    rest = high_enough & (words | subsets.with_blanks.halves[half])
    while rest:
        number = 64 * half + lowest_bit(rest)
        rest &= rest - 1
        try_subset(search, &attempt, number, hash + subsets.hashes[number])


cdef void search_word_map(Search* search) noexcept nogil:
    cdef uint16_t buckets[BUCKETS]  # the first span of each, counted from 1
    cdef int64_t top = NEVER, width = POINTS_A_BUCKET * search.scale
    cdef int line, i, bucket, shift = highest_bit(width - 1) + 1
    cdef Span* span
    study_rack(search)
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
        if top - (<int64_t>bucket << shift) < search.ranker.floor or halted(search, 64):
            return
        i = buckets[bucket]
        while i:
            span = search.spans + i - 1
            i = span.next
            if span.bound >= search.ranker.floor:
                fill_span(search, span)
