# An automaton that accepts the words within three edits of a text, by optimal string alignment.
#
# After `depth` tiles of a word, a state is a set of ways to align them with a start of the text.
# A way is a bit: its byte is the edits spent, and its place in the byte is its *drift*, the tiles
# of the text that it has passed less `depth`, counted from the middle. One step moves all at once.
#
# A *guard* allows fewer edits in the first tiles of the text, which is where a walk branches most.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..base.limits cimport MAX_WORD
from ..base.platform cimport lowest_bit
from ..graph.graph cimport length_bits, tile_bit

cdef enum:
    MAX_DISTANCE = 3
    MAX_TEXT = MAX_WORD + MAX_DISTANCE  # tiles; no word is near a longer text
    MIDDLE = 3  # the place of no drift
    DRIFTS = 7
    FURTHEST = MAX_TEXT + 8  # more than any drift that a stage asks about
    EVERY_BYTE = 0x01010101
    REPLACED = 8  # how far each edit shifts a way: one byte on, and perhaps a drift
    INSERTED = 7
    DROPPED = 9

ctypedef struct Guard:
    int edits  # the most that a way may spend
    int tiles  # until it has passed more than this many tiles of the text
    bint open_end  # whether tiles may be inserted freely right after those

ctypedef struct Stage:  # all about one depth
    uint32_t allowed  # the ways that are within the text, the distance and the guard
    uint32_t allowed_by_insertion
    uint32_t whole  # the ways that have passed the whole text
    uint32_t lengths  # as in `Arc.lengths`, where a near word may end
    uint8_t matches[256]  # by tile, the drifts at which the text has it next

ctypedef struct Automaton:
    int length, distance
    uint8_t text[MAX_TEXT]  # 0 stands for a letter that the tiles lack
    uint64_t bits[MIDDLE + MAX_TEXT + DRIFTS]  # the tile_bit of each, from place MIDDLE on
    Stage stages[MAX_WORD + 3]

ctypedef struct State:
    uint32_t ways
    uint32_t swaps  # ways in the middle of a swap, which has been paid for


# Setting up is a third of a short search, so what a stage needs is read from these two tables.
cdef uint32_t _drifts[2 * FURTHEST]  # from a drift of -FURTHEST on
cdef uint32_t _near_lengths[MAX_DISTANCE + 1][2 * FURTHEST]  # by distance and tiles left, likewise


cdef void _fill_tables() noexcept:
    cdef int at, distance, rest
    for at in range(2 * FURTHEST):
        rest = at - FURTHEST
        _drifts[at] = ((1u << min(max(MIDDLE + rest + 1, 0), <int>DRIFTS)) - 1) * EVERY_BYTE
        for distance in range(MAX_DISTANCE + 1):
            _near_lengths[distance][at] = length_bits(rest - distance, rest + distance)


_fill_tables()


cdef inline uint32_t _drifts_up_to(int drift) noexcept nogil:
    """The ways that have drifted no further than this."""
    return _drifts[FURTHEST + drift]


cdef inline uint32_t edits_up_to(int edits) noexcept nogil:
    """The ways that have spent no more than this."""
    return <uint32_t>((<uint64_t>1 << 8 * (edits + 1)) - 1)


cdef void prepare(Automaton* automaton, int distance, Guard guard, int tile_count) noexcept nogil:
    """Fill in an automaton whose text and length are set."""
    cdef int at, depth, rest, length = automaton.length
    cdef uint32_t within, costly = ~edits_up_to(guard.edits)
    cdef uint8_t window = 0xFF << (MIDDLE - distance) & 0xFF
    cdef Stage* stage
    automaton.distance = distance
    memset(automaton.bits, 0, (MIDDLE + length + DRIFTS) * sizeof(uint64_t))
    for at in range(length):
        automaton.bits[MIDDLE + at] = tile_bit(automaton.text[at])
    for depth in range(min(length + distance, <int>MAX_WORD) + 3):
        stage, rest = automaton.stages + depth, length - depth
        within = _drifts_up_to(rest) & edits_up_to(distance)
        stage.allowed = within & ~(costly & _drifts_up_to(guard.tiles - depth))
        stage.allowed_by_insertion = within & ~(
            costly & _drifts_up_to(guard.tiles - guard.open_end - depth)
        )
        stage.whole = within & ~_drifts_up_to(rest - 1)
        stage.lengths = _near_lengths[distance][FURTHEST + rest]
        if depth == 0:
            memset(stage.matches, 0, sizeof(stage.matches))
            for at in range(min(distance, length)):
                stage.matches[automaton.text[at]] |= 1 << (MIDDLE + at)
        elif tile_count < 32:  # a fixed size is far quicker
            _slide(stage, 32, window)
        else:
            _slide(stage, 256, window)
        if depth + distance < length:
            stage.matches[automaton.text[depth + distance]] |= 1 << (MIDDLE + distance)


cdef inline void _slide(Stage* stage, int tiles, uint8_t window) noexcept nogil:
    """Carry the matches over from the stage before, each one drift back."""
    cdef int tile
    for tile in range(tiles):
        stage.matches[tile] = (stage - 1).matches[tile] >> 1 & window


cdef inline uint32_t _with_drops(uint32_t ways, const Stage* stage) noexcept nogil:
    cdef uint32_t dropped = ways << DROPPED | ways << 2 * DROPPED | ways << 3 * DROPPED
    return ways | dropped & stage.allowed


cdef inline State start_state(const Automaton* automaton) noexcept nogil:
    return State(_with_drops(1u << MIDDLE, automaton.stages), 0)


cdef inline State advance(State state, const Stage* stage, uint32_t drifts) noexcept nogil:
    """The state after a tile that the text has next at these drifts."""
    cdef uint32_t matches = drifts * EVERY_BYTE
    cdef uint32_t passed = state.ways & matches | state.ways << REPLACED
    cdef uint32_t swapped = state.swaps & matches << 1
    cdef uint32_t inserted = state.ways << INSERTED & stage[1].allowed_by_insertion
    cdef uint32_t ways = (passed | swapped) & stage[1].allowed | inserted
    cdef uint32_t swaps = (state.ways & matches >> 1) << REPLACED & stage[2].allowed
    return State(_with_drops(ways, stage + 1), swaps)


cdef inline uint32_t telling_drifts(State state, const Stage* stage) noexcept nogil:
    """The drifts at which a matching tile leads to another state than any other tile does."""
    cdef uint32_t may_swap = state.ways & stage[2].allowed >> REPLACED
    cdef uint32_t ways = state.ways | may_swap << 1 | state.swaps >> 1
    ways |= ways >> 16
    return (ways | ways >> 8) & ((1u << DRIFTS) - 1)


cdef inline uint64_t tiles_at(
    const Automaton* automaton, int depth, uint32_t drifts
) noexcept nogil:
    """A mask of the tiles that the text has next at these drifts."""
    cdef uint64_t tiles = 0
    while drifts:
        tiles |= automaton.bits[depth + lowest_bit(drifts)]
        drifts &= drifts - 1
    return tiles
