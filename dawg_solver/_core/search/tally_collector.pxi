# The collector that boils a rack's words down to one number, or hands a table its words.

cdef enum Tally:
    WORDS, ANAGRAMS, BEST

cdef enum:
    FIRST_FEW = 32  # words to score before the best so far is used to pass over others

cdef struct Counter:
    Found found  # first, so that the source's pointer to it leads here
    Tally tally
    PyObject* table  # a RackTable that takes each word, or NULL
    Ranks ranks
    const int* values  # by tile number
    Rack rack, needed
    int best  # the highest score so far, or -1
    uint32_t best_rank
    int held[MAX_TILES + 1]  # the rack's tiles, while it is being scored


cdef inline int64_t merit(int score, uint32_t rank, int rank_bits) noexcept nogil:
    """A result of BEST: greater for the word that `best` lists first, and never 0."""
    return (<int64_t>(score + 1) << rank_bits) - 1 - rank


cdef inline void start_rack(Counter* c) noexcept nogil:
    """Get ready for the words of `c.rack`, with the memory that the last one used."""
    cdef Found* found = &c.found
    cdef int i
    found.checks, found.sift, found.needed = found.selection.checks, _sift, NULL
    found.counting = c.tally != BEST and c.table == NULL
    found.count = found.total = found.counted = found.size = 0
    found.words = Words(found.walked, 1, NULL, NULL)
    found.due = FIRST_FEW if c.tally == BEST and c.rack.blanks else BATCH_OF_WORDS
    if c.tally == BEST:
        c.best = -1
        memset(c.held, 0, sizeof(c.held))
        for i in range(c.rack.size - c.rack.blanks):
            c.held[c.rack.tiles[i]] += 1


cdef inline int64_t end_rack(Counter* c, int rank_bits) noexcept nogil:
    _sift(&c.found)
    if c.tally != BEST:
        return c.found.counted
    return 0 if c.best < 0 else merit(c.best, c.best_rank, rank_bits)


cdef bint _sift(Found* found) noexcept nogil:
    """Use up the places that have come. Says whether no more are wanted."""
    cdef Counter* c = <Counter*>found
    cdef size_t i, count = found.count
    cdef uint32_t rank = 0
    if found.checks:
        count = passing(found.selection, found.checks, &found.words, found.places, count)
    found.count = found.size = 0
    found.counted += count
    if c.table == NULL:
        return c.tally == BEST and _keep_best(c, count)
    for i in range(count):
        if c.tally == BEST:
            rank = rank_at(&found.words, found.places[i], &c.ranks)
        (<RackTable>c.table).add_word(word_at(&found.words, found.places[i]), rank)
    return tick(&found.pace, count * WORD_STEPS)


cdef bint _keep_best(Counter* c, size_t count) noexcept nogil:
    """Note the first word to score highest, and which tiles it would take to beat that."""
    cdef const uint8_t* word
    cdef int at, score, spare, real = c.rack.size - c.rack.blanks
    cdef size_t i
    for i in range(count):
        word, score = word_at(&c.found.words, c.found.places[i]), 0
        for at in range(1, word[0] + 1):
            c.held[word[at]] -= 1
            score += c.values[word[at]] & -<int>(c.held[word[at]] >= 0)
        for at in range(1, word[0] + 1):
            c.held[word[at]] += 1
        if score > c.best:
            c.best, c.best_rank = score, rank_at(&c.found.words, c.found.places[i], &c.ranks)
    spare = -1 - c.best
    for at in range(real):
        spare += c.values[c.rack.tiles[at]]
    c.needed.size = c.needed.blanks = 0
    for at in range(real):
        c.needed.tiles[c.needed.size] = c.rack.tiles[at]
        c.needed.size += c.values[c.rack.tiles[at]] > spare
    c.found.needed = &c.needed
    c.found.pace.steps += 2 * count
    return spare < 0
