# A quicker way to the words of an everyday grid: a small one, whose tiles are single letters.
#
# A walk spends most of its time on branches that cannot be foreseen. The sweep instead lengthens
# every path by one tile, and then again, in a loop that has no such branch. A word comes once for
# each of its paths, so the words are sorted at the end. Room is fixed, and if a grid needs more,
# the sweep gives up and leaves it to grid_walk.pxi.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from ..base.limits cimport MAX_WORD
from ..base.platform cimport count_bits, lowest_bit, prefetch
from ..graph.found cimport keep
from ..graph.graph cimport WIDE, Arc, child_at_bit, ends_word, tile_bit

# A word is held as a *key*, which sorts as it does: its tiles' codes from the highest bits down.
# The codes count the grid's own tiles from 1, in alphabet order.
cdef enum:
    CODE_BITS = 5
    MAX_CODE = 31
    KEY_TILES = 12
    PAIRS = 1024  # of codes
    SWEEP_ROOM = 8192  # for the paths of one length, and for words; a power of two

ctypedef struct Path:
    const Arc* arc
    uint64_t key
    uint64_t used  # a set of spots
    uint64_t onward  # the spots on which a word goes on; never none

ctypedef struct Target:  # a spot, as a path that steps on it sees it
    uint64_t tile_bit, code, next_spots, is_last

ctypedef struct Sweep:
    Target targets[64]
    uint8_t tiles[MAX_CODE + 1]  # by code
    int codes
    bint wide  # whether a tile's bit lies past the first four bytes of a mask
    uint64_t holding[8][256]  # by the place and value of a mask's byte, the spots with those tiles
    Py_ssize_t words
    uint64_t keys[SWEEP_ROOM]
    uint64_t spare_keys[SWEEP_ROOM]
    Path paths[2][SWEEP_ROOM + 1]  # of even and of odd length


cdef bint _start_sweep(Sweep* sweep, const Cells* cells, const GridWalk* walk) noexcept:
    """Fill in the tables, and say whether the grid suits a sweep."""
    cdef int spot, tile, code, spots = cells.starts[cells.count]
    cdef uint64_t tiles = 0
    for spot in range(spots):
        if not (tile := cells.tiles[spot]) or tile >= WIDE or walk.letters[tile] != 1:
            return False
        tiles |= tile_bit(tile)
    sweep.codes = count_bits(tiles)
    if sweep.codes > MAX_CODE:
        return False
    for spot in range(spots):
        tile = cells.tiles[spot]
        code = 1 + count_bits(tiles & (tile_bit(tile) - 1))
        sweep.tiles[code] = tile
        sweep.targets[spot] = Target(
            tile_bit(tile), code, walk.spots[spot].next_spots, has_spot(walk.lasts, spot)
        )
    sweep.wide, sweep.words = tiles >> 32 != 0, 0
    for tile in range(0, 64 if sweep.wide else 32, 8):
        _fill_holding(sweep.holding[tile // 8], <uint8_t>(tiles >> tile), walk.holding + tile)
    return True


cdef inline void _fill_holding(uint64_t* table, int present, const uint64_t* by_tile) noexcept:
    """Fill the table for eight tiles, of which `present` has a bit for those in the grid."""
    cdef uint64_t spots
    cdef size_t bit, lower
    table[0] = 0
    for bit in range(8):
        spots = by_tile[bit] if present >> bit & 1 else 0
        for lower in range(<size_t>1 << bit):
            table[(<size_t>1 << bit) + lower] = table[lower] | spots


cdef inline uint64_t _spots_holding(const Sweep* sweep, uint64_t tiles) noexcept:
    cdef uint64_t spots = 0
    cdef int byte
    for byte in range(4):
        spots |= sweep.holding[byte][<uint8_t>(tiles >> 8 * byte)]
    if sweep.wide:
        for byte in range(4, 8):
            spots |= sweep.holding[byte][<uint8_t>(tiles >> 8 * byte)]
    return spots


cdef Py_ssize_t _lengthen(
    Sweep* sweep, const Arc* arcs, int length, Py_ssize_t count, uint64_t may_end
) noexcept:
    """Put a tile on each onward spot of the `count` paths of this length, and note the words.

    Returns how many of the longer paths can go on, or -1 if there is no room.
    """
    cdef const Path* path = sweep.paths[length & 1]
    cdef const Path* end = path + count
    cdef Path* longer = sweep.paths[~length & 1]
    cdef Py_ssize_t made = 0, words = sweep.words
    cdef int shift = 64 - CODE_BITS * (length + 1)
    cdef uint64_t key, used, onward, spent, todo = path.onward
    cdef const Target* target
    cdef const Arc* arc
    while path < end:
        if made | words >= SWEEP_ROOM:
            return -1
        target = sweep.targets + lowest_bit(todo)
        arc = child_at_bit(arcs, path.arc, target.tile_bit)
        key, used = path.key | target.code << shift, path.used | todo & -todo
        onward = _spots_holding(sweep, arc.mask) & target.next_spots & ~used
        prefetch(arcs + arc.first)
        # Both are written in any case, and kept by counting them.
        longer[made], sweep.keys[words] = Path(arc, key, used, onward), key
        made += onward != 0
        words += ends_word(arc) & target.is_last & may_end
        todo &= todo - 1
        spent = todo == 0
        todo |= path[1].onward & -spent
        path += spent
    sweep.words = words
    return made


cdef void _deal(const Sweep* sweep, const uint64_t* keys, uint64_t* dealt, int tiles) noexcept:
    """Sort the keys by the two codes that follow their first `tiles`. Equals keep their order."""
    cdef uint16_t[PAIRS] places
    cdef int shift = 64 - CODE_BITS * (tiles + 2), pairs = (sweep.codes + 1) << CODE_BITS
    cdef Py_ssize_t i, pair, total = 0
    memset(places, 0, pairs * sizeof(uint16_t))
    for i in range(sweep.words):
        places[keys[i] >> shift & PAIRS - 1] += 1
    for pair in range(pairs):
        places[pair], total = total, total + places[pair]
    for i in range(sweep.words):
        pair = keys[i] >> shift & PAIRS - 1
        dealt[places[pair]] = keys[i]
        places[pair] += 1


cdef void _sort_keys(Sweep* sweep) noexcept:
    """Sort the keys and drop repeats. Dealing by four tiles leaves little to do by insertion."""
    cdef uint64_t* keys = sweep.keys
    cdef uint64_t key, previous = 0
    cdef Py_ssize_t i, at, distinct = 0
    _deal(sweep, keys, sweep.spare_keys, 2)
    _deal(sweep, sweep.spare_keys, keys, 0)
    for i in range(1, sweep.words):
        key, at = keys[i], i
        while at and keys[at - 1] > key:
            keys[at], at = keys[at - 1], at - 1
        keys[at] = key
    for i in range(sweep.words):
        key = keys[distinct] = keys[i]
        distinct, previous = distinct + (key != previous), key
    sweep.words = distinct


cdef void _keep_keys(const Sweep* sweep, GridWalk* walk) noexcept:
    cdef uint8_t[MAX_WORD + 1] word
    cdef uint64_t key
    cdef Py_ssize_t i
    cdef int at
    memset(word, 0, sizeof(word))
    for i in range(sweep.words):
        key = sweep.keys[i]
        for at in range(KEY_TILES):
            word[at] = sweep.tiles[key >> (64 - CODE_BITS * (at + 1)) & MAX_CODE]
        if keep(walk.found, word, (63 - lowest_bit(key)) // CODE_BITS + 1):
            return


cdef bint sweep_grid(Sweep* sweep, const Cells* cells, GridWalk* walk, const Arc* root) noexcept:
    """Find the words, or say that it cannot. The grid has at most 64 spots."""
    if not _start_sweep(sweep, cells, walk):
        return False
    cdef uint64_t firsts = walk.reach[0] & _spots_holding(sweep, root.mask)
    cdef Py_ssize_t count = firsts != 0
    cdef int length = 0
    sweep.paths[0][0] = Path(root, 0, 0, firsts)
    while count > 0 and length < KEY_TILES:
        count = _lengthen(sweep, walk.arcs, length, count, length + 1 >= walk.least_letters)
        length += 1
    if count:
        return False
    _sort_keys(sweep)
    _keep_keys(sweep, walk)
    return True
