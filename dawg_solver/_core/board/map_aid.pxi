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
        self.tables.neighbour_shift = shift_for(2 * index._graph.words)
        self.offsets[0] = places_for(self.tables.neighbour_shift) * sizeof(Neighbours)
        for length in range(MAX_SIDE + 1):
            table = self.tables.lengths + length
            table.count = index.count(length)
            self.offsets[length + 1] = self.offsets[length] + plan_tables(table, length)
            self.spare_bytes = max(self.spare_bytes, table.count * length)
        self.memory = self.offsets[MAX_SIDE + 1] + self.spare_bytes
        self.build_steps, self.query_steps = index._graph.words * BUILD_STEPS, MAP_STEPS
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef size_t size = self.offsets[MAX_SIDE + 1]
        cdef Graph graph = index._graph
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
