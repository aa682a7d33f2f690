cdef inline uint32_t span_bits(int start, int end) noexcept nogil:
    """The bits of the squares from `start` up to, but not including, `end`."""
    return (1u << end) - (1u << start)


cdef inline uint32_t without_lowest(uint32_t bits) noexcept nogil:
    return bits & (bits - 1)


cdef inline uint32_t only_lowest(uint32_t bits) noexcept nogil:
    return bits & (~bits + 1)


cdef inline int tile_of(int cell) noexcept nogil:
    return cell & (BLANK_FLAG - 1)


cdef inline bint is_down(const Rules* rules, int line) noexcept nogil:
    return line >= rules.rows


cdef inline int line_count(const Rules* rules) noexcept nogil:
    return rules.rows + rules.columns


cdef inline int line_size(const Rules* rules, int line) noexcept nogil:
    return rules.rows if is_down(rules, line) else rules.columns


cdef inline int crossing_line(const Rules* rules, int line, int at) noexcept nogil:
    """The other line through square `at` of a line."""
    return at if is_down(rules, line) else rules.rows + at


cdef inline int crossing_place(const Rules* rules, int line) noexcept nogil:
    """Where a line meets each of the lines that cross it."""
    return line - rules.rows if is_down(rules, line) else line


cdef inline int cell_index(const Rules* rules, int line, int at) noexcept nogil:
    """The number of a square, counted row by row."""
    if is_down(rules, line):
        return at * rules.columns + line - rules.rows
    return line * rules.columns + at


cdef inline int run_start(uint32_t filled, int at) noexcept nogil:
    """Where the tiles begin that lie just before square `at`; `at` itself if there are none."""
    cdef uint32_t empty_before = ~filled & span_bits(0, at)
    return highest_bit(empty_before << 1 | 1)


cdef inline int run_end(uint32_t filled, int at) noexcept nogil:
    """The first empty square from `at` on, which may be the one past the edge."""
    return at + lowest_bit(~filled >> at)


cdef inline const Arc* through_tiles(
    const Arc* arcs, const Arc* arc, const Square* square, const Square* end
) noexcept nogil:
    """The arc that the tiles on these squares lead to, or NULL."""
    while square < end and arc != NULL:
        arc = child(arcs, arc, tile_of(square.cell))
        square += 1
    return arc


cdef inline bint completes(
    const Arc* arcs, const Arc* arc, const Square* square, const Square* end
) noexcept nogil:
    arc = through_tiles(arcs, arc, square, end)
    return arc != NULL and ends_word(arc)


cdef inline uint32_t lengths_below(const Arc* arc) noexcept nogil:
    """`Arc.lengths`, with the bit of the long words repeated for all greater lengths."""
    return arc.lengths | (0u - (arc.lengths & 0x8000u))


cdef bint fills_gap(const Position* position, int line, int at, int tile) noexcept nogil:
    """Whether this very tile makes a valid cross-word on a crossed square."""
    cdef int other = crossing_line(position.rules, line, at)
    cdef int gap = crossing_place(position.rules, line)
    cdef const Square* squares = squares_of(position, other)
    cdef uint32_t filled = position.lines[other].filled
    cdef const Arc* arc = through_tiles(
        position.arcs, position.root, squares + run_start(filled, gap), squares + gap
    )
    if arc != NULL:
        arc = child(position.arcs, arc, tile)
    return completes(position.arcs, arc, squares + gap + 1, squares + run_end(filled, gap + 1))


