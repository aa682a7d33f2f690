# Builds the word map.

cdef inline int shift_for(size_t places) noexcept nogil:
    """The shift for the smallest table with more than half as many places."""
    return 64 - highest_bit(max(places, <size_t>2))


cdef inline size_t places_for(int shift) noexcept nogil:
    return <size_t>1 << (64 - shift)


cdef size_t plan_tables(WordsOfLength* table, int length) noexcept nogil:
    """Size the tables for `table.count` words, and give their bytes."""
    table.sieve_shift = shift_for(table.count // 2 + 16)
    table.partner_shift = shift_for(table.count * (16 if length <= MAPPED_RACK + 2 else 8) + 64)
    table.first_shift = shift_for(table.count * 2)
    return (
        places_for(table.sieve_shift) * sizeof(uint64_t)
        + (places_for(table.partner_shift) + places_for(table.first_shift) + 2) * sizeof(uint32_t)
        + (table.count * length + sizeof(Placement) + 7) // 8 * 8  # a placement reads past a word
    )


cdef void place_tables(WordsOfLength* table, uint8_t* memory) noexcept nogil:
    table.sieve = <uint64_t*>memory
    table.partners = <uint32_t*>(table.sieve + places_for(table.sieve_shift))
    table.firsts = table.partners + places_for(table.partner_shift)
    table.words = <uint8_t*>(table.firsts + places_for(table.first_shift) + 2)


ctypedef struct WordLister:
    const Arc* arcs
    Pace* pace
    uint8_t word[MAX_SIDE]
    uint8_t* lists[MAX_SIDE + 1]  # where the next word of each length goes


cdef void list_words(WordLister* lister, const Arc* arc, int depth) noexcept nogil:
    cdef int i
    if ends_word(arc):
        memcpy(lister.lists[depth], lister.word, depth)
        lister.lists[depth] += depth
    if depth == MAX_SIDE or tick(lister.pace, 2):
        return
    for i in range(arc.degree):
        lister.word[depth] = lister.arcs[arc.first + i].tile
        list_words(lister, lister.arcs + arc.first + i, depth + 1)


cdef void fill_tables(WordsOfLength* table, int length, uint8_t* spare) noexcept nogil:
    """Index `table.words`, and sort them by hash. `spare` has room for a copy of them."""
    cdef const uint8_t* word
    cdef uint32_t* place
    cdef uint64_t hash, shorter
    cdef size_t n
    cdef int i
    memcpy(spare, table.words, table.count * length)
    for n in range(table.count):
        word = spare + n * length
        hash = hash_of(word, length)
        table.sieve[hash >> table.sieve_shift] |= sieve_bits(hash)
        table.firsts[(hash >> table.first_shift) + 2] += 1
        for i in range(length):
            shorter = hash - TILE_HASHES[word[i]]
            table.partners[shorter >> table.partner_shift] |= letter_bit(word[i])
    for n in range(places_for(table.first_shift)):
        table.firsts[n + 2] += table.firsts[n + 1]
    for n in range(table.count):
        word = spare + n * length
        place = table.firsts + (hash_of(word, length) >> table.first_shift) + 1
        memcpy(table.words + <size_t>place[0] * length, word, length)
        place[0] += 1


ctypedef struct Infix:  # the end of a prefix, which is itself the start of a word
    const Arc* arc
    uint64_t hash
    uint32_t before  # the letter


cdef void find_neighbours(
    MapTables* tables, const Arc* arcs, const Arc* root, const Arc* arc, const Infix* infixes,
    int count, int depth, Pace* pace
) noexcept nogil:
    """Walk every prefix below `arc`, and note the letters beside each word that one ends with."""
    cdef Infix longer[MAX_SIDE + 1]
    cdef Neighbours* found
    cdef const Arc* step
    cdef int i, n, alive
    if depth == MAX_SIDE or tick(pace, 2 * count):
        return
    for i in range(arc.degree):
        step, alive = arcs + arc.first + i, 0
        for n in range(count):
            longer[alive] = Infix(
                child(arcs, infixes[n].arc, step.tile), sequence_hash(infixes[n].hash, step.tile),
                infixes[n].before
            )
            if longer[alive].arc == NULL:
                continue
            if ends_word(longer[alive].arc):
                found = tables.neighbours + (longer[alive].hash >> tables.neighbour_shift)
                found.before |= infixes[n].before
                found.after |= letters_of(step.mask)
            alive += 1
        longer[alive] = Infix(root, 0, letter_bit(step.tile))
        find_neighbours(tables, arcs, root, step, longer, alive + 1, depth + 1, pace)


cdef void note_two_tile_words(MapTables* tables) noexcept nogil:
    cdef const uint8_t* word
    cdef size_t n
    for n in range(tables.lengths[2].count):
        word = tables.lengths[2].words + 2 * n
        tables.after_lone[word[0]] |= tile_bit(word[1])
        tables.before_lone[word[1]] |= tile_bit(word[0])


cdef void fill_map(
    MapTables* tables, const Arc* arcs, const Arc* root, uint8_t* spare, Pace* pace
) noexcept nogil:
    """Fill tables that are placed and zeroed. `spare` has room for the words of any one length."""
    cdef Infix nothing = Infix(root, 0, 0)
    cdef WordLister lister
    cdef int length
    lister.arcs, lister.pace = arcs, pace
    for length in range(MAX_SIDE + 1):
        lister.lists[length] = tables.lengths[length].words
    list_words(&lister, root, 0)
    for length in range(MAX_SIDE + 1):
        if not tick(pace, <int>tables.lengths[length].count * length):
            fill_tables(tables.lengths + length, length, spare)
    note_two_tile_words(tables)
    find_neighbours(tables, arcs, root, root, &nothing, 1, 0, pace)
