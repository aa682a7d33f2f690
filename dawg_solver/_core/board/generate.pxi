# One search, from the question to the ranked plays.

cdef Search* begin_search(
    const Position* position, const SortedRack* rack, const Equity* equity, Workspace* workspace,
    Collector* collector
) noexcept nogil:
    """Ask for every play of a rack. The caller may then narrow the question. NULL if no memory."""
    if workspace.search == NULL:
        workspace.search = calloc(1, sizeof(Search))
    cdef Search* search = <Search*>workspace.search
    collector.count, collector.floor = 0, NO_FLOOR
    if search == NULL:
        return NULL
    search.position, search.rules, search.equity = position, position.rules, equity
    search.scale = 1 if equity == NULL else POINT
    search.least_tiles = 1
    search.through[0] = search.through[1] = -1
    search.directions[0] = search.directions[1] = True
    search.collector, search.listing = collector, NULL
    search.stop, search.pace, search.outcome = workspace.stop, NULL, FINISHED
    take_rack(search, rack)
    return search


cdef Outcome run_search(Search* search) noexcept nogil:
    if search.equity == NULL:
        memset(search.best_leaves, 0, sizeof(search.best_leaves))
    else:
        value_all_leaves(search)
        if search.equity.most_exchanged > 0 and not search.equity.bag_is_empty:
            collect_exchanges(search)
    if search.rack.size >= search.least_tiles and not halted(search, 1):
        if search.position.word_map != NULL and suits_word_map(search):
            search_word_map(search)
        else:
            walk_board(search)
    if search.listing != NULL:
        finish_listing(search)
    elif search.collector.limit != KEEP_ALL:
        put_best_first(search)
    if search.equity != NULL and search.outcome == FINISHED:
        collect_pass(search)
    return search.outcome


cdef Outcome generate(
    const Position* position, const SortedRack* rack, const Equity* equity, Workspace* workspace,
    Collector* collector
) noexcept nogil:
    cdef Search* search = begin_search(position, rack, equity, workspace, collector)
    return run_search(search) if search != NULL else OUT_OF_MEMORY


cdef int check_outcome(Outcome outcome) except -1:
    if outcome == OUT_OF_MEMORY:
        raise MemoryError()
    if outcome == TOO_MANY_LEFT_PARTS:
        raise LimitError(f"this rack begins more than {MAX_LEFT_PARTS:,} words; use fewer blanks")
    if outcome == TOO_MANY_MOVES:
        raise LimitError(
            f"this rack has more than {MAX_MOVES:,} moves; use fewer blanks, "
            "or ask only for the best move"
        )
    return 0


cdef enum:
    FEW_LEFT_PARTS = 50000  # a workspace with more gives its memory back
    FEW_PLAYS = 4096


@cython.final
@cython.internal
cdef class Generator:
    """A workspace and a collector, for a search by a caller that holds the GIL."""

    cdef Workspace workspace
    cdef Collector collector
    cdef Pace pace

    def __dealloc__(self):
        free_workspace(&self.workspace)
        free_collector(&self.collector)

    cdef Search* begin(
        self, const Position* position, const SortedRack* rack, const Equity* equity, size_t limit
    ) except NULL:
        cdef Search* search = begin_search(
            position, rack, equity, &self.workspace, &self.collector
        )
        if search == NULL:
            raise MemoryError()
        self.collector.limit = limit
        return search

    cdef int run(self) except -1:
        cdef Search* search = <Search*>self.workspace.search
        search.pace = &self.pace
        start_pace(&self.pace)
        run_search(search)
        end_pace(&self.pace)
        return check_outcome(search.outcome)

    cdef int put_away(self) except -1:
        """Let the next search have it. After an error it is simply dropped."""
        global spare_generator
        cdef Search* search = <Search*>self.workspace.search
        if search.left_part_total > FEW_LEFT_PARTS:
            free_left_parts(search)
        if self.collector.room > FEW_PLAYS:
            free_collector(&self.collector)
        spare_generator = self
        return 0


cdef Generator spare_generator = None


cdef Generator take_generator():
    global spare_generator
    cdef Generator generator = spare_generator
    spare_generator = None
    return Generator.__new__(Generator) if generator is None else generator
