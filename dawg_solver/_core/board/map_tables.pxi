# What a search of the word map works out for its rack and its position.

cdef enum:
    MAPPED_RACK = 7  # the largest rack that the word map serves
    MAPPED_BLANKS = 2
    MAPPED_LETTERS = 32  # the largest alphabet, so that a set of letters fits 32 bits
    SUBSETS = 1 << MAPPED_RACK
    TABLED_MULTIPLIERS = 3  # word multipliers up to this have a bound of their own
    MAX_SPANS = 2 * MAX_SIDE * MAX_SIDE * MAPPED_RACK + 1
    # The tiles that a word plays through have a code, to which each adds ONE_TILE and its number.
    # So it is 0 for none, tells the letter if there is one, and reaches SEVERAL_TILES otherwise.
    ONE_TILE = MAPPED_LETTERS
    SEVERAL_TILES = 2 * ONE_TILE + 1

ctypedef struct SubsetBits:  # a set of subsets; see subsets.pxi
    uint64_t halves[2]

ctypedef struct Subsets:  # of the rack: the tiles that a play may spend. Points are scaled as keys
    uint64_t hashes[SUBSETS]  # of the real tiles
    int64_t points[SUBSETS]
    int64_t leave_keys[SUBSETS]  # what the tiles that stay add to the play's key
    int64_t dearest[SUBSETS]  # by mask, not by number: the points of the dearest tile
    uint32_t letters[MAPPED_RACK]  # for each tile of the rack, those that it can be
    SubsetBits spelling[SEVERAL_TILES + 1]  # those that may make a word, by the code played through
    SubsetBits with_blanks
    # The most that the tiles and the leave come to: [plays through][size][multiplier].
    int64_t best[2][MAPPED_RACK + 1][TABLED_MULTIPLIERS + 1]
    int64_t top_sums[MAPPED_RACK + 1]  # by size, as are the bonuses
    int64_t bonuses[MAPPED_RACK + 1]

ctypedef struct Slot:  # an empty square of a line, with the run of tiles just before it
    SubsetBits fitting  # the subsets that hold a tile that may lie here
    int64_t run_points  # scaled, as are the next two
    int64_t premium  # what its letter premium adds to the dearest tile that fits
    int64_t cross_score  # of its cross-word, with that tile
    uint64_t hash  # of the run
    uint32_t letters  # that may lie here
    uint32_t run_code
    uint8_t at
    uint8_t word  # the premium
    uint8_t tiles  # the mask of the rack's tiles that fit

ctypedef struct Slots:  # those of a line, then the edge, then padding for loops of a fixed length
    Slot slots[MAX_SIDE + 1 + MAPPED_RACK]

ctypedef struct Span:  # the squares that a word would cover
    int64_t bound  # on the key of a play there
    int64_t base  # the part of it that is the same for every subset
    uint64_t subsets  # the half that holds those that might fill it
    uint16_t next  # in its bucket
    uint16_t multiplier
    uint8_t line
    uint8_t first  # slot
    uint8_t size  # in slots
