# What the tests need to see of the contract, which has no other way in from Python.

def position_image(BoardState state not None):
    return image_of(state.position)


cdef bytes image_of(const Position* position):
    cdef size_t size = line_count(position.rules) * position.stride * sizeof(Square)
    lines = (<const char*>position.lines)[:sizeof(position.lines)]
    return b"%d " % position.placed + lines + (<const char*>position.squares)[:size]


def images_of_line(BoardState state not None, list moves not None):
    cdef Undo* undos = <Undo*>malloc((len(moves) + 1) * sizeof(Undo))
    cdef BoardState copy = new_state(state.index, state.codec, state.scoring)
    cdef Play play
    if undos == NULL:
        raise MemoryError()
    copy_position(copy.position, state.position)
    made, unmade = [], []
    try:
        for move in moves:
            if not copy.read_move(move, &play):
                raise ValueError(f"{move} does not fit")
            make(copy.position, &play, undos + <size_t>len(made))
            made.append(image_of(copy.position))
        for i in reversed(range(len(made))):
            unmake(copy.position, undos + <size_t>i)
            unmade.append(image_of(copy.position))
    finally:
        free(undos)
    return made, unmade


def generated(BoardState state not None, rack, size_t limit, int stop=0):
    cdef Generator generator = Generator.__new__(Generator)
    cdef SortedRack tiles
    cdef Outcome outcome
    cdef const Play* plays
    state.read_rack(rack, &tiles)
    generator.workspace.stop, generator.collector.limit = &stop, limit
    with nogil:
        outcome = generate(state.position, &tiles, NULL, &generator.workspace, &generator.collector)
    check_outcome(outcome)
    if outcome == STOPPED:
        return None
    plays = generator.collector.plays
    return [
        (move_of(state, plays + i), tiles_of(state, &tiles, plays[i].leave))
        for i in range(generator.collector.count)
    ]
