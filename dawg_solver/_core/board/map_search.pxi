# The finder that uses the word map.
#
# It bounds the key of every span, and visits them from the highest bound down until the collector's
# floor is above the rest. In a span it tries each subset of the rack that could reach the floor,
# and asks the map for the words of those tiles and the ones played through.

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
    cdef size_t limit = search.collector.limit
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
    if bound < search.collector.floor:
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
        high_enough |= <uint64_t>(subset_bound(search, span, number) >= search.collector.floor) << i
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
        if top - (<int64_t>bucket << shift) < search.collector.floor or halted(search, 64):
            return
        i = buckets[bucket]
        while i:
            span = search.spans + i - 1
            i = span.next
            if span.bound >= search.collector.floor:
                fill_span(search, span)
