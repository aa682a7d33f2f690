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
    uint8_t word[MAX_SIDE]
    size_t counts[MAX_SIDE + 1]  # by length
    uint8_t* lists[MAX_SIDE + 1]  # where the next word of each length goes, or NULL just to count


cdef void list_words(WordLister* lister, const Arc* arc, int depth) noexcept nogil:
    cdef int i
    if ends_word(arc):
        lister.counts[depth] += 1
        if lister.lists[depth] != NULL:
            memcpy(lister.lists[depth], lister.word, depth)
            lister.lists[depth] += depth
    for i in range(arc.degree if depth < MAX_SIDE else 0):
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
    int count, int depth
) noexcept nogil:
    """Walk every prefix below `arc`, and note the letters beside each word that one ends with."""
    cdef Infix longer[MAX_SIDE + 1]
    cdef Neighbours* found
    cdef const Arc* step
    cdef int i, n, alive
    for i in range(arc.degree if depth < MAX_SIDE else 0):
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
        find_neighbours(tables, arcs, root, step, longer, alive + 1, depth + 1)


@cython.final
@cython.internal
cdef class WordMap:
    """What a graph keeps for the generator: its map, once that has paid, if it can have one."""

    cdef MapTables tables
    cdef uint8_t* memory  # NULL until it is built
    cdef size_t size
    cdef int searches  # that would have used it
    cdef bint considered

    def __dealloc__(self):
        free(self.memory)

    cdef int build(self, Graph graph) except -1:
        """It takes some hundredths of a second at most, so it keeps the GIL and needs no lock."""
        cdef WordLister lister
        cdef size_t offsets[MAX_SIDE + 2]
        cdef size_t size, most_tiles = 0
        cdef int length
        self.considered = True
        if graph.tile_count > MAPPED_LETTERS or graph.words > MAPPED_BYTES // 32:
            return 0
        memset(&lister, 0, sizeof(lister))
        lister.arcs = graph.arcs
        list_words(&lister, &graph.root, 0)
        self.tables.neighbour_shift = shift_for(2 * graph.words)
        offsets[0] = places_for(self.tables.neighbour_shift) * sizeof(Neighbours)
        for length in range(MAX_SIDE + 1):
            self.tables.lengths[length].count = lister.counts[length]
            size = plan_tables(self.tables.lengths + length, length)
            offsets[length + 1] = offsets[length] + size
            most_tiles = max(most_tiles, lister.counts[length] * length)
        size = offsets[MAX_SIDE + 1]
        if size > MAPPED_BYTES:
            return 0
        cdef uint8_t* memory = <uint8_t*>allocate_table(size + most_tiles)
        if memory == NULL:
            return 0  # the walk needs no map
        memset(memory, 0, size)
        for length in range(MAX_SIDE + 1):
            place_tables(self.tables.lengths + length, memory + offsets[length])
            lister.lists[length] = self.tables.lengths[length].words
        list_words(&lister, &graph.root, 0)
        for length in range(MAX_SIDE + 1):
            fill_tables(self.tables.lengths + length, length, memory + size)
        self.tables.neighbours = <Neighbours*>memory
        cdef Infix nothing = Infix(&graph.root, 0, 0)
        find_neighbours(&self.tables, graph.arcs, &graph.root, &graph.root, &nothing, 1, 0)
        self.memory, self.size = memory, size + most_tiles
        return 0


cdef inline WordMap word_map_of(Graph graph):
    if graph.word_map is None:
        graph.word_map = WordMap.__new__(WordMap)
    return <WordMap>graph.word_map
