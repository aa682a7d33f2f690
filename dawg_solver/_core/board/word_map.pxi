# The word map: from a set of tiles to the words that they spell.
#
# A set's hash is the sum of its tiles' hashes, so that a rack's subsets and the tiles on the board
# combine by addition. Each length has three tables, all indexed by the high bits of a hash. None
# holds the hashes, so each may answer for another set as well, and what it gives must be checked.
#
#     sieve      whether a set may be a word: two bits of one number
#     partners   for a set that is one tile short, the letters that may complete it
#     firsts     where in `words` the set's anagrams begin
#
# One more table has, for each word, the letters that stand beside it inside longer words. And the
# words of two tiles are kept as cross-checks, since most of a board's are beside a lone tile.
#
# `use_word_map` gives a position the map, once the index's policy has built it.
# Needs no other part.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..base.pace cimport Pace, end_pace, start_pace, tick
from ..base.platform cimport allocate_table, highest_bit
from ..graph.graph cimport Arc, Graph, child, ends_word, tile_bit
from ..index.index cimport Account, Aid, Index, consider, is_due, open_account


cdef enum:
    MAPPED_LETTERS = 32  # the largest alphabet, so that a set of letters fits 32 bits

ctypedef struct WordsOfLength:
    uint64_t* sieve
    uint32_t* partners
    uint32_t* firsts
    uint8_t* words  # tile after tile
    int sieve_shift, partner_shift, first_shift  # from a hash to its place
    size_t count

ctypedef struct Neighbours:
    uint32_t before, after  # letters

ctypedef struct MapTables:
    WordsOfLength lengths[MAX_SIDE + 1]
    Neighbours* neighbours  # by `sequence_hash`
    int neighbour_shift
    uint64_t before_lone[MAPPED_LETTERS + 1]  # by tile, the cross-checks beside it if it lies alone
    uint64_t after_lone[MAPPED_LETTERS + 1]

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


cdef inline uint64_t sequence_hash(uint64_t hash, int tile) noexcept nogil:
    """The hash of tiles in order, from that of all but the last."""
    return (hash ^ hash >> 29 ^ TILE_HASHES[tile]) * 0x9E3779B97F4A7C15ULL


cdef inline uint32_t letters_of(uint64_t tile_bits) noexcept nogil:
    return <uint32_t>(tile_bits >> 1)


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


# The word map as an aid of the lexicon's index, whose policy says when to build it.

cdef enum:  # costs, in the policy's steps
    WALK_STEPS = 12000  # of a walk for the best plays, on a lexicon of the usual size
    MAP_STEPS = 3000  # of the same search with the map
    BUILD_STEPS = 70  # for each word
    MANY_SEARCHES = 10000  # what `prepare` expects


@cython.final
@cython.internal
cdef class WordMap(Aid):
    cdef MapTables tables
    cdef size_t offsets[MAX_SIDE + 2]  # of each length's tables in `block`, and then its size
    cdef size_t spare_bytes  # wanted only while it is built
    cdef uint8_t* block

    def __dealloc__(self):
        free(self.block)

    cdef int plan(self, Index index) except -1:
        cdef WordsOfLength* table
        cdef int length
        self.tables.neighbour_shift = shift_for(2 * index.graph.words)
        self.offsets[0] = places_for(self.tables.neighbour_shift) * sizeof(Neighbours)
        for length in range(MAX_SIDE + 1):
            table = self.tables.lengths + length
            table.count = index.count(length)
            self.offsets[length + 1] = self.offsets[length] + plan_tables(table, length)
            self.spare_bytes = max(self.spare_bytes, table.count * length)
        self.memory = self.offsets[MAX_SIDE + 1] + self.spare_bytes
        self.build_steps, self.query_steps = index.graph.words * BUILD_STEPS, MAP_STEPS
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef size_t size = self.offsets[MAX_SIDE + 1]
        cdef Graph graph = index.graph
        cdef Pace pace
        cdef int length
        self.block = <uint8_t*>allocate_table(self.memory)
        if self.block == NULL:
            return False
        memset(self.block, 0, size)
        self.tables.neighbours = <Neighbours*>self.block
        for length in range(MAX_SIDE + 1):
            place_tables(self.tables.lengths + length, self.block + self.offsets[length])
        start_pace(&pace)
        fill_map(&self.tables, graph.arcs, &graph.root, self.block + size, &pace)
        end_pace(&pace)
        return True


@cython.final
@cython.internal
cdef class MapAccount:
    """What a graph keeps for the generator: the searches made without a map, and then the map."""

    cdef Account account
    cdef WordMap word_map


cdef int use_word_map(BoardState state, int searches) except -1:
    """Charge searches that suit the word map, and let the position use it once it is built."""
    if state.position.word_map != NULL or state.graph.tile_count > MAPPED_LETTERS:
        return 0
    cdef MapAccount kept = <MapAccount>state.graph.word_map
    if kept is None:
        kept = state.graph.word_map = MapAccount()
        open_account(state.index, &kept.account)
    if searches and kept.word_map is None:
        kept.account.steps += <long long>searches * WALK_STEPS
        kept.account.queries += searches
        if is_due(&kept.account):
            consider(state.index, &kept.account, WordMap())
        if kept.account.aid != NULL:
            kept.word_map = <WordMap>kept.account.aid
    if kept.word_map is not None:
        state.position.word_map = &kept.word_map.tables
    return 0
