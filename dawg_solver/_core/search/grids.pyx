"""The words that can be traced through neighbouring cells of a grid, as in Boggle."""

cimport cython
from libc.stdint cimport SIZE_MAX, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..base.codec cimport MAX_TILE_CHARACTERS, Codec, Rack
from ..base.limits cimport MAX_WORD
from ..base.pace cimport breathe, end_pace
from ..graph.found cimport Found, texts_at
from ..graph.graph cimport Arc, Graph
from ..graph.selection cimport BY_LENGTH, word_at
from ..index.index cimport Search

from ...errors import LimitError

include "grid_cells.pxi"
include "grid_trace.pxi"
include "grid_walk.pxi"
include "grid_sweep.pxi"


cdef tuple POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)  # by letters; the last holds from there on


cdef int _letters(str text) except -1:
    """How many letters the text has. An accent, or the dot of L·L, is none."""
    if text.isalpha():
        return len(text)
    return sum([c not in "'·" and not "\u0300" <= c <= "\u036f" for c in text])


@cython.final
cdef class GridSearch(Search):
    cdef Graph _graph
    cdef Codec _codec
    cdef uint8_t _letters[256]  # in each tile
    cdef Sweep* _sweep  # shared, since a sweep holds the GIL and calls nothing

    def __cinit__(self, Graph graph not None, Codec codec not None):
        if graph.tile_count != len(codec.alphabet):
            raise ValueError("the graph is not over this alphabet")
        self._graph, self._codec = graph, codec
        for number in range(graph.tile_count):
            self._letters[number + 1] = _letters(codec.alphabet[number])
        self._sweep = <Sweep*>calloc(1, sizeof(Sweep))
        if self._sweep == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self._sweep)

    def rows(self, grid):
        cdef Cells cells
        read_cells(grid, self._codec, &cells)
        cdef list texts = []
        for cell in range(cells.count):
            texts.append(self._text(&cells, cell))
        return tuple([
            tuple(texts[at:at + cells.columns]) for at in range(0, cells.count, cells.columns)
        ])

    cdef str _text(self, const Cells* cells, int cell):
        cdef const uint8_t* tiles = cells.tiles + cells.starts[cell]
        cdef int size = cells.starts[cell + 1] - cells.starts[cell]
        return HOLE if not size else self._codec.decode(tiles, size) if tiles[0] else _BLANKS[0]

    cdef ask(self, tuple question, const Rack* rack, Found* found):
        """Feed the words of a grid. If the question asks for paths too, return them by word."""
        cdef Cells cells
        cdef GridWalk walk
        cdef list paths = []
        read_cells(question[0], self._codec, &cells)
        walk.found, walk.least_letters, walk.wants_paths = found, found.selection.least, question[1]
        found.due = SIZE_MAX  # the collector waits, so that paths and words stay side by side
        found.checks &= ~BY_LENGTH
        cdef void* memory = self._lay_out(&cells, &walk)
        try:
            self._search(&cells, &walk)
            end_pace(&found.pace)
            _check_tracing(&walk)
            if walk.wants_paths:
                _add_paths(&cells, &walk, paths)
        finally:
            free(walk.paths)
            free(memory)
        words = texts_at(&found.words, found.places, len(paths), self._codec)
        self._drop_long_words(found)
        return dict(zip(words, paths)) if paths else None

    cdef void _drop_long_words(self, Found* found) noexcept:
        cdef const uint8_t* word
        cdef size_t i, kept = 0
        cdef int at, letters
        if found.selection.most >= MAX_WORD * MAX_TILE_CHARACTERS:
            return
        for i in range(found.count):
            word, letters = word_at(&found.words, found.places[i]), 0
            for at in range(word[0]):
                letters += self._letters[word[1 + at]]
            found.places[kept] = found.places[i]
            kept += letters <= found.selection.most
        found.count = kept

    def records(self, words, shown, paths):
        """A GridWord for each word, under the text to show for it."""
        from .grid_word import GridWord
        return [
            GridWord(text, POINTS[min(_letters(word), len(POINTS) - 1)], paths[word])
            for word, text in zip(words, shown)
        ]

    cdef void _search(self, const Cells* cells, GridWalk* walk) noexcept:
        cdef const Arc* root = &self._graph.root
        if walk.width > 1:
            walk_grid(walk, root, root.mask, 0, 0, not walk.wants_paths, <Large*>NULL)
        elif walk.wants_paths or not sweep_grid(self._sweep, cells, walk, root):
            walk_grid(walk, root, root.mask, 0, 0, not walk.wants_paths, <Small*>NULL)

    cdef void* _lay_out(self, const Cells* cells, GridWalk* walk) except NULL:
        """Make a walk ready, and return the one block of memory that it uses."""
        cdef int spot_count = cells.starts[cells.count], width = max((spot_count + 63) // 64, 1)
        cdef int tiles = self._graph.tile_count + 1, depths = self._graph.longest + 1
        cdef size_t numbers = (3 + tiles + 3 * depths) * width
        cdef size_t size = numbers * 8 + spot_count * sizeof(Spot) + tracer_size(cells, depths)
        cdef uint64_t* sets = <uint64_t*>calloc(size, 1)
        if sets == NULL:
            raise MemoryError()
        walk.arcs, walk.width, walk.tracer.width = self._graph.arcs, width, width
        walk.paths, walk.path_spots, walk.path_room = NULL, 0, 0
        walk.lasts, walk.taken, walk.tracer.traced = sets, sets + width, sets + 2 * width
        walk.blanks = walk.holding = sets + 3 * width
        walk.ends = walk.holding + tiles * width
        walk.reach = walk.ends + depths * width
        walk.passed = walk.reach + depths * width
        walk.spots = <Spot*>(sets + numbers)
        walk.tracer.spots, walk.tracer.ends, walk.tracer.lasts = walk.spots, walk.ends, walk.lasts
        start_tracer(&walk.tracer, cells, <void*>(walk.spots + spot_count))
        link_spots(cells, <Spot*>walk.spots)
        memcpy(walk.letters, self._letters, sizeof(walk.letters))
        _place_tiles(cells, walk, tiles)
        return sets


cdef int _add_paths(const Cells* cells, const GridWalk* walk, list paths) except -1:
    """Add each word's path to `paths`, as its cells' rows and columns."""
    cdef list places = [divmod(at, cells.columns) for at in range(cells.count)]
    cdef list path = []
    cdef size_t i
    cdef int spot
    for i in range(walk.path_spots):
        breathe(i)
        spot = walk.paths[i] & ~PATH_END
        if spot == cells.starts[walk.spots[spot].cell]:
            path.append(places[walk.spots[spot].cell])
        if walk.paths[i] & PATH_END:
            paths.append(tuple(path))
            path = []
    return 0


cdef void _place_tiles(const Cells* cells, GridWalk* walk, int tiles) noexcept:
    cdef int cell, spot, i
    memset(walk.spare, 0, tiles * sizeof(int))
    for cell in range(cells.count):
        if cells.starts[cell] < cells.starts[cell + 1]:
            flip_spot(walk.reach, cells.starts[cell])  # a word may begin on any cell
            flip_spot(walk.lasts, cells.starts[cell + 1] - 1)
    for spot in range(cells.starts[cells.count]):
        flip_spot(walk.holding + cells.tiles[spot] * walk.width, spot)
        walk.spare[cells.tiles[spot]] += 1
    if cells.blanks:
        for i in range(walk.width, tiles * walk.width):
            walk.holding[i] |= walk.holding[i % walk.width]


cdef int _check_tracing(const GridWalk* walk) except -1:
    if walk.tracer.steps_left < 0:
        raise LimitError(
            f"the grid needs more than the limit of {MAX_TRACING:,} steps to trace its words; "
            "use fewer blanks, or fewer cells that are alike"
        )
    return 0
