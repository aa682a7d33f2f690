# The transposition table. It keeps what is proven apart from what rests on an estimate, so a
# proof serves every later depth. It starts small, and grows to its full size as it fills.

cdef enum:
    FIRST_TABLE_SIZE = 1 << 10
    FULL_TABLE_SIZE = 1 << 21  # entries, of 32 bytes
    BUCKET = 2  # entries that a key may take

cdef enum Bound:
    NO_BOUND
    AT_LEAST
    AT_MOST


cdef inline Entry* bucket_of(const Table* table, uint64_t key) noexcept nogil:
    return table.entries + (key & (table.size - BUCKET))


cdef inline const Entry* look_up(const Table* table, uint64_t key) noexcept nogil:
    cdef const Entry* entry = bucket_of(table, key)
    return entry if entry.key == key else entry + 1 if entry[1].key == key else NULL


cdef inline Entry* place_for(Table* table, uint64_t key) noexcept nogil:
    """The entry of a key. A new one ousts the one of its bucket that took less work."""
    cdef Entry* entry = <Entry*>look_up(table, key)
    if entry == NULL:
        entry = bucket_of(table, key)
        entry += entry[1].effort < entry.effort
        table.filled += entry.effort == 0
        entry[0] = Entry(key, -UNBOUNDED, UNBOUNDED, 0, 0, 0, 0, NO_BOUND, 1)
    return entry


cdef bint resize_table(Table* table, size_t size) noexcept nogil:
    cdef Table old = table[0]
    cdef Entry* entries = <Entry*>allocate_table(size * sizeof(Entry))
    cdef size_t i
    if entries == NULL:
        return False
    memset(entries, 0, size * sizeof(Entry))
    table[0] = Table(entries, size, 0)
    for i in range(old.size):
        if old.entries[i].effort:
            place_for(table, old.entries[i].key)[0] = old.entries[i]
    free(old.entries)
    return True


cdef inline bint recall(
    Search* search, const Entry* entry, int depth, int32_t goal, int32_t* value
) noexcept nogil:
    """Give the bound that says whether a position reaches the goal, if the entry has one."""
    if entry.lower >= goal or entry.upper < goal:
        value[0] = entry.lower if entry.lower >= goal else entry.upper
        search.guessed = False
        return True
    if entry.depth >= depth and entry.guess_is == (AT_LEAST if entry.guess >= goal else AT_MOST):
        value[0] = min(max(entry.guess, entry.lower), entry.upper)
        search.guessed = True
        return True
    return False


cdef inline void remember(
    Search* search, uint64_t key, int depth, int32_t goal, int32_t value, uint32_t tag, int64_t work
) noexcept nogil:
    """Store what a search returned, and the move that reached the goal if one did."""
    cdef Table* table = &search.table
    cdef Entry* entry
    if table.filled > table.size // 4 and table.size < FULL_TABLE_SIZE:
        if not resize_table(table, min(table.size * 8, <size_t>FULL_TABLE_SIZE)):
            search.stop = NO_MEMORY
    entry = place_for(table, key)
    entry.effort = max(<int>entry.effort, highest_bit(work) + 1)
    if value >= goal:
        entry.favourite = tag
    if search.guessed:
        entry.guess, entry.depth = value, depth
        entry.guess_is = AT_LEAST if value >= goal else AT_MOST
    elif value < goal:
        entry.upper = min(value, entry.upper)
    elif value > entry.lower:
        entry.lower, entry.proof = value, tag
