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
