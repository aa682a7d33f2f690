# Builds the minimal DAWG of sorted words, minimizing the trie as it grows.
#
# Only the path of the latest word exists as a trie. When the next word leaves that path, the states
# left behind can never change, so each is replaced by an equal one seen before, or is registered
# and written out (Daciuk, Mihov, Watson and Watson, 2000). States are numbered in that order, which
# depends on the words alone, so the same words always give the same bytes.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc

from .graph cimport MAX_ARCS, MAX_TILES, bit_width
from ..base.pace cimport Pace, end_pace, start_pace, tick

from ...errors import LimitError

ctypedef struct Open:  # a state on the latest word's path
    uint32_t degree
    uint32_t final
    uint64_t arcs[MAX_TILES]  # each is target << 8 | tile

ctypedef struct Slot:
    uint32_t hash
    uint32_t record  # where the state lies in `records`, or 0 if the slot is free

ctypedef struct Minimizer:
    Open* path  # a state for each tile of the longest word, and one more
    uint64_t* records  # each state is number << 16 | degree << 1 | final, then its arcs
    size_t records_size, records_capacity
    # Most states have one arc, and most of those are the only such state to lead to their target.
    # By target, the first of them, as number << 9 | tile << 1 | final. It needs no slot or record.
    uint64_t* lone_parents
    size_t lone_capacity
    Slot* slots  # open addressing, at most half full
    size_t slot_count, slots_used
    uint8_t* stream
    size_t stream_size, stream_capacity
    uint64_t pending  # bits not yet in `stream`
    int pending_bits, tile_width, target_width
    uint32_t words, states, arcs
    Pace pace


cdef inline void _write(Minimizer* m, uint64_t bits, int width) noexcept nogil:
    cdef uint64_t pending = m.pending | bits << m.pending_bits
    cdef uint8_t* end = m.stream + m.stream_size
    cdef int i
    width += m.pending_bits
    for i in range(8):
        end[i] = <uint8_t>(pending >> 8 * i)
    m.stream_size += width >> 3
    m.pending, m.pending_bits = pending >> (width & ~7), width & 7


cdef void _write_state(Minimizer* m, const Open* state) noexcept nogil:
    cdef uint64_t target, bits, far
    cdef uint32_t i
    m.target_width += (m.states - 1) >> m.target_width
    _write(m, state.final, 1)
    for i in range(state.degree):
        target = state.arcs[i] >> 8
        far = target != m.states - 1
        bits = (target * far << m.tile_width | state.arcs[i] & 255) << 2 | far << 1
        _write(m, bits | (i + 1 == state.degree), 2 + m.tile_width + far * m.target_width)


cdef bint _grow_slots(Minimizer* m) noexcept nogil:
    cdef size_t i, place, count = max(2 * m.slot_count, <size_t>1024)
    cdef Slot* slots = <Slot*>calloc(count, sizeof(Slot))
    if slots == NULL:
        return False
    for i in range(m.slot_count):
        if m.slots[i].record:
            place = m.slots[i].hash & (count - 1)
            while slots[place].record:
                place = (place + 1) & (count - 1)
            slots[place] = m.slots[i]
    free(m.slots)
    m.slots, m.slot_count = slots, count
    return True


cdef bint _make_room(Minimizer* m) noexcept nogil:
    """Make sure that one more state of any size fits, and say whether it does."""
    cdef void* grown
    if m.records_size + MAX_TILES + 1 > m.records_capacity:
        m.records_capacity = 2 * m.records_capacity + 1024
        if (grown := realloc(m.records, m.records_capacity * sizeof(uint64_t))) == NULL:
            return False
        m.records = <uint64_t*>grown
    if m.stream_size + 8 * (MAX_TILES + 2) > m.stream_capacity:
        m.stream_capacity = 2 * m.stream_capacity + 4096
        if (grown := realloc(m.stream, m.stream_capacity)) == NULL:
            return False
        m.stream = <uint8_t*>grown
    if m.states >= m.lone_capacity:
        m.lone_capacity = 2 * m.lone_capacity + 1024
        if (grown := realloc(m.lone_parents, m.lone_capacity * sizeof(uint64_t))) == NULL:
            return False
        m.lone_parents = <uint64_t*>grown
    m.lone_parents[m.states - 1] = 0
    return 2 * m.slots_used < m.slot_count or _grow_slots(m)


cdef inline long long _close(Minimizer* m, const Open* state) noexcept nogil:
    """The number of the registered state equal to this one, or -1 if the build must stop."""
    cdef uint64_t shape = state.degree << 1 | state.final, mixed = shape
    cdef uint64_t* record
    cdef uint64_t* lone
    cdef uint64_t label
    cdef uint32_t i, hashed
    cdef size_t place
    if state.degree == 0:
        return 0
    if state.degree == 1:
        lone = m.lone_parents + (state.arcs[0] >> 8)
        label = (state.arcs[0] & 255) << 1 | state.final
        if lone[0] & 511 == label:
            return lone[0] >> 9
        if not lone[0]:
            lone[0] = <uint64_t>m.states << 9 | label
            return _register(m, state)
    for i in range(state.degree):
        mixed = (mixed ^ mixed >> 29 ^ state.arcs[i] << 9) * 0x9E3779B97F4A7C15ULL
    hashed = mixed >> 32
    place = hashed & (m.slot_count - 1)
    while m.slots[place].record:
        if m.slots[place].hash == hashed:
            record = m.records + m.slots[place].record
            if record[0] & 0xFFFF == shape:
                for i in range(state.degree):
                    if record[1 + i] != state.arcs[i]:
                        break
                else:
                    return record[0] >> 16
        place = (place + 1) & (m.slot_count - 1)
    m.slots[place] = Slot(hashed, m.records_size)
    m.slots_used += 1
    record = m.records + m.records_size
    record[0] = <uint64_t>m.states << 16 | shape
    for i in range(state.degree):
        record[1 + i] = state.arcs[i]
    m.records_size += 1 + state.degree
    return _register(m, state)


cdef long long _register(Minimizer* m, const Open* state) noexcept nogil:
    """Give a new state its number, and write it out."""
    _write_state(m, state)
    m.arcs += state.degree
    m.states += 1
    m.pace.out_of_memory = not _make_room(m)
    return -1 if m.pace.out_of_memory or m.arcs > MAX_ARCS else <long long>m.states - 1


cdef inline bint _retreat(Minimizer* m, const uint8_t* word, int depth, int kept) noexcept nogil:
    """Close the path of `word` from `depth` back to `kept`, and say whether to stop."""
    cdef long long number = 0  # the word's last state has no arcs
    cdef Open* state = m.path + depth
    while depth > kept:
        state.degree = state.final = 0
        depth -= 1
        state -= 1
        state.arcs[state.degree] = <uint64_t>number << 8 | word[depth]
        state.degree += 1
        if depth > kept and (number := _close(m, state)) < 0:
            return True
    return False


cdef void _add_words(
    Minimizer* m, const uint8_t* text, const uint32_t* starts, size_t count
) noexcept nogil:
    cdef const uint8_t* previous = b"\0\0\0\0\0\0\0\0"
    cdef const uint8_t* word
    cdef int shared, length = 0
    cdef size_t i
    for i in range(count):
        word = text + starts[i]
        shared = shared_length(word, previous)
        if _retreat(m, previous, length, shared) or tick(&m.pace, 8):
            return
        previous, length = word, word_length(word)
        m.words += not m.path[length].final
        m.path[length].final = True
    if not _retreat(m, previous, length, 0):
        _close(m, m.path)


cdef bytes minimize(
    const uint8_t* text, const uint32_t* starts, size_t count, int tile_count, int longest
):
    cdef Minimizer* m = <Minimizer*>calloc(1, sizeof(Minimizer))
    if m == NULL:
        raise MemoryError()
    try:
        m.states = m.records_size = 1  # state 0, which has no arcs, is never written
        m.tile_width = bit_width(tile_count)
        m.path = <Open*>calloc(longest + 1, sizeof(Open))
        if m.path == NULL or not _make_room(m):
            raise MemoryError()
        start_pace(&m.pace)
        _add_words(m, text, starts, count)
        end_pace(&m.pace)
        if m.arcs > MAX_ARCS:
            raise LimitError(f"the lexicon needs more than the limit of {MAX_ARCS:,} transitions")
        _write(m, 0, -m.pending_bits & 7)
        header = [int(total).to_bytes(4, "little") for total in (m.words, m.states, m.arcs)]
        return b"".join([*header, (<char*>m.stream)[:m.stream_size]])
    finally:
        free(m.path)
        free(m.records)
        free(m.lone_parents)
        free(m.slots)
        free(m.stream)
        free(m)
