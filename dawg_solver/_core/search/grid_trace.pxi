# Traces a word's path back from its last tile, through the spots on which each tile may lie.
#
# Blanks allow countless ways. So a way is dropped once too few blanks are left for the tiles before
# it, and a run of blanks that has led nowhere is not tried again in another order.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..base.limits cimport MAX_WORD
from ..base.platform cimport count_bits, lowest_bit

cdef enum:
    MAX_TRACING = 50000000  # steps for one grid

ctypedef struct DeadEnd:  # of ways that have taken one set of blanks
    uint32_t run  # of blanks: the ways of a run share all that they took before it
    uint16_t blanks  # those on which such a way has stood, and failed

ctypedef struct Tracer:
    const Spot* spots
    const uint64_t* ends  # this and the next are the walk's
    const uint64_t* lasts
    uint64_t* traced  # the set of the spots on the path
    DeadEnd* dead_ends  # by the set of blanks
    uint8_t* fewest  # by depth and spot, the blanks that any way there must cross
    int width, spot_count, blank_count
    int bounded  # how many depths of `fewest` are up to date
    uint32_t runs
    long long steps_left
    uint8_t blanks_left[MAX_WORD]  # by depth, at most, once the tiles up to there have theirs
    uint16_t path[MAX_WORD]
    uint16_t last_paths[MAX_WORD + 1][MAX_WORD]  # by length, the last that was traced
    uint64_t traced_lengths  # a bit for each of `last_paths` that is filled in


cdef inline size_t tracer_size(const Cells* cells, int depths) noexcept:
    """The bytes that a tracer needs for its tables."""
    if not cells.blanks:
        return 0
    return (sizeof(DeadEnd) << cells.blanks) + depths * cells.starts[cells.count]


cdef void start_tracer(Tracer* tracer, const Cells* cells, void* zeros) noexcept:
    """Set all but the spots and the sets. `zeros` is room for the tables."""
    tracer.spot_count, tracer.blank_count = cells.starts[cells.count], cells.blanks
    tracer.dead_ends = <DeadEnd*>zeros
    tracer.fewest = <uint8_t*>zeros + tracer_size(cells, 0)
    tracer.bounded = tracer.runs = tracer.traced_lengths = 0
    tracer.steps_left = MAX_TRACING


cdef void _bound(Tracer* tracer, int depth) noexcept nogil:
    """Fill in `fewest` at one depth, by ways that may use a spot twice."""
    cdef uint8_t* fewest = tracer.fewest + depth * tracer.spot_count
    cdef const uint8_t* earlier = fewest - tracer.spot_count * (depth > 0)
    cdef uint64_t ends
    cdef int i, j, spot, least
    memset(fewest, MAX_BLANKS + 1, tracer.spot_count)  # too many: there is no way
    for i in range(tracer.width):
        ends = tracer.ends[depth * tracer.width + i]
        while ends:
            spot, least = 64 * i + lowest_bit(ends), MAX_BLANKS + 1 if depth else 0
            for j in range(tracer.spots[spot].befores):
                least = min(least, earlier[tracer.spots[spot].before[j]])
            fewest[spot] = least + (tracer.spots[spot].blank != 0)
            ends &= ends - 1


cdef inline bint _lacks_blanks(
    const Tracer* tracer, int depth, int spot, int taken
) noexcept nogil:
    """Whether the tiles up to `depth`, the last on `spot`, need more blanks than are not taken."""
    cdef int spent = count_bits(taken)
    if spent + tracer.fewest[depth * tracer.spot_count + spot] > tracer.blank_count:
        return True
    return spent + (tracer.spots[spot].blank != 0) > tracer.blanks_left[depth - 1]


cdef bint _trace_from(Tracer* tracer, int depth, int spot, int taken, uint32_t run) noexcept nogil:
    """Whether a path can put the word's tile at `depth` on `spot`, and those before it likewise.

    `taken` is the set of the blanks that the tiles after it lie on.
    """
    cdef int blank = tracer.spots[spot].blank
    cdef DeadEnd* dead_end
    tracer.path[depth] = spot
    tracer.steps_left -= 1
    if depth == 0 or tracer.steps_left < 0:
        return True
    if tracer.blank_count and _lacks_blanks(tracer, depth, spot, taken):
        return False
    if not blank:
        tracer.runs += 1
        return _trace_before(tracer, depth, spot, taken, tracer.runs)
    dead_end = tracer.dead_ends + (taken | blank)
    if dead_end.run != run:
        dead_end[0] = DeadEnd(run, 0)
    if dead_end.blanks & blank:
        return False
    dead_end.blanks |= blank  # if it does not fail, the run is over
    return _trace_before(tracer, depth, spot, taken | blank, run)


cdef inline bint _trace_before(
    Tracer* tracer, int depth, int spot, int taken, uint32_t run
) noexcept nogil:
    """Take the spot, and try each one that may come before it."""
    cdef const uint64_t* ends = tracer.ends + (depth - 1) * tracer.width
    cdef bint traced = False
    cdef int i, earlier
    flip_spot(tracer.traced, spot)
    for i in range(tracer.spots[spot].befores):
        earlier = tracer.spots[spot].before[i]
        if has_spot(ends, earlier) & ~has_spot(tracer.traced, earlier):
            if traced := _trace_from(tracer, depth - 1, earlier, taken, run):
                break
    flip_spot(tracer.traced, spot)
    return traced


cdef bint _last_path_fits(const Tracer* tracer, int length) noexcept nogil:
    """Whether the word lies on the path of the last one of its length, as among blanks it may."""
    cdef int depth
    if not tracer.traced_lengths >> length & 1:
        return False
    for depth in range(length):
        if not has_spot(tracer.ends + depth * tracer.width, tracer.last_paths[length][depth]):
            return False
    return True


cdef bint trace(Tracer* tracer, int length) noexcept nogil:
    """Whether the word has a path, which is left in `path`. Void once the steps are spent."""
    cdef uint64_t ends
    cdef int i
    if tracer.blank_count and _last_path_fits(tracer, length):
        memcpy(tracer.path, tracer.last_paths[length], length * sizeof(uint16_t))
        return True
    while tracer.blank_count and tracer.bounded < length:
        _bound(tracer, tracer.bounded)
        tracer.bounded += 1
    tracer.runs += 1
    cdef uint32_t run = tracer.runs
    for i in range(tracer.width):
        ends = tracer.ends[(length - 1) * tracer.width + i] & tracer.lasts[i]
        while ends:
            if _trace_from(tracer, length - 1, 64 * i + lowest_bit(ends), 0, run):
                memcpy(tracer.last_paths[length], tracer.path, length * sizeof(uint16_t))
                tracer.traced_lengths |= <uint64_t>1 << length
                return True
            ends &= ends - 1
    return False
