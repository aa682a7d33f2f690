# The word map: from a set of tiles to the words that they spell.
#
# A set's hash is the sum of its tiles' hashes, so that a rack's subsets and the tiles on the board
# combine by addition. Each length has three tables, all indexed by the high bits of a hash. None
# holds the hashes, so each may answer for another set as well, and what it gives must be checked.
#
#     sieve      whether a set may be a word: two bits of one number
#     partners   for a set that is one tile short, the letters that may complete it
#     firsts     where in `words` the set's anagrams begin

cdef enum:
    MAPPED_LETTERS = 32  # the largest alphabet, with one bit of `partners` for each letter
    MAPPED_BYTES = 32000000  # the most memory that a map may take
    SEARCHES_FOR_A_MAP = 400  # by then the walk has cost about as much as a map does

ctypedef struct WordsOfLength:
    uint64_t* sieve
    uint32_t* partners
    uint32_t* firsts
    uint8_t* words  # tile after tile
    int sieve_shift, partner_shift, first_shift  # from a hash to its place
    size_t count

cdef uint64_t TILE_HASHES[MAPPED_LETTERS + 1]  # the blank's is 0


cdef void draw_tile_hashes() noexcept nogil:
    """SplitMix64."""
    cdef uint64_t mixed
    cdef int tile
    for tile in range(1, MAPPED_LETTERS + 1):
        mixed = tile * 0x9E3779B97F4A7C15ULL
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
        TILE_HASHES[tile] = mixed ^ mixed >> 31


draw_tile_hashes()


cdef inline uint32_t letter_bit(int tile) noexcept nogil:
    return 1u << (tile - 1)


cdef inline uint64_t sieve_bits(uint64_t hash) noexcept nogil:
    return <uint64_t>1 << (hash & 63) | <uint64_t>1 << (hash >> 6 & 63)


cdef inline bint may_be_word(const WordsOfLength* table, uint64_t hash) noexcept nogil:
    return sieve_bits(hash) & ~table.sieve[hash >> table.sieve_shift] == 0


cdef inline uint32_t partners_of(const WordsOfLength* table, uint64_t hash) noexcept nogil:
    return table.partners[hash >> table.partner_shift]


cdef inline uint64_t hash_of(const uint8_t* word, int length) noexcept nogil:
    cdef uint64_t hash = 0
    cdef int i
    for i in range(length):
        hash += TILE_HASHES[word[i]]
    return hash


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


@cython.final
@cython.internal
cdef class WordMap:
    """What a graph keeps for the generator: its map, once that has paid, if it can have one."""

    cdef WordsOfLength tables[MAX_SIDE + 1]  # by length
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
        cdef size_t most_tiles = 0
        cdef int length
        self.considered = True
        if graph.tile_count > MAPPED_LETTERS or graph.words > MAPPED_BYTES // 32:
            return 0
        memset(&lister, 0, sizeof(lister))
        lister.arcs = graph.arcs
        list_words(&lister, &graph.root, 0)
        offsets[0] = 0
        for length in range(MAX_SIDE + 1):
            self.tables[length].count = lister.counts[length]
            offsets[length + 1] = offsets[length] + plan_tables(self.tables + length, length)
            most_tiles = max(most_tiles, lister.counts[length] * length)
        cdef size_t size = offsets[MAX_SIDE + 1]
        if size > MAPPED_BYTES:
            return 0
        cdef uint8_t* memory = <uint8_t*>allocate_table(size + most_tiles)
        if memory == NULL:
            return 0  # the walk needs no map
        memset(memory, 0, size)
        for length in range(MAX_SIDE + 1):
            place_tables(self.tables + length, memory + offsets[length])
            lister.lists[length] = self.tables[length].words
        list_words(&lister, &graph.root, 0)
        for length in range(MAX_SIDE + 1):
            fill_tables(self.tables + length, length, memory + size)
        self.memory, self.size = memory, size + most_tiles
        return 0


cdef inline WordMap word_map_of(Graph graph):
    if graph.word_map is None:
        graph.word_map = WordMap.__new__(WordMap)
    return <WordMap>graph.word_map
