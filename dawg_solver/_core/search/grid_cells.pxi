# Reads a grid of letters, and lays out which of its tiles may follow which.
#
# A cell may hold several tiles, as QU does, so the unit is the *spot*: one tile of one cell.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ..base.codec cimport TOO_LONG, Codec, as_text
from ..graph.graph cimport tile_bit

from ...errors import BoardError, LimitError
from ..base.codec import BLANKS as _BLANKS
from ..base.codec import quoted

cdef enum:
    MAX_SPOTS = 4096  # and cells
    MAX_BLANKS = 16
    MAX_GRID_TEXT = 16 * MAX_SPOTS  # characters

cdef str HOLE = "#"

ctypedef struct Cells:
    int rows, columns, count, blanks
    uint16_t starts[MAX_SPOTS + 1]  # each cell's first spot, and then the number of spots
    uint8_t tiles[MAX_SPOTS]  # by spot, with 0 for a blank

ctypedef struct Spot:
    uint64_t next_tiles  # a mask of the tiles that may follow
    uint64_t next_spots  # a mask of `after`, if the grid has no more than 64 spots
    uint16_t after[8]
    uint16_t before[8]
    uint16_t cell
    uint16_t blank  # its bit among the grid's blanks, or 0 for a tile
    uint8_t afters, befores  # how many there are


cdef int read_cells(grid, Codec codec, Cells* cells) except -1:
    """Read text, or a sequence of rows. A square number of cells in a line make a square.

    They stay a line if slashes or sequences say so, as in "abcd/", ["abcd"] and [["a"], ["b"]].
    """
    cdef bint is_text = isinstance(grid, str)
    cdef bint may_fold = not is_text or "/" not in grid
    cdef int side = 1
    cells.rows = cells.columns = cells.count = cells.blanks = cells.starts[0] = 0
    if isinstance(grid, (bytes, bytearray)) or not hasattr(grid, "__iter__"):
        raise TypeError(f"a grid is text or a sequence of rows, not {type(grid).__name__}")
    for row in _rows_of(as_text(grid)) if is_text else grid:
        if isinstance(row, str):
            _read_row(as_text(row), codec, cells)
        else:
            may_fold = False
            for cell in row:
                _read_cell(as_text(cell), codec, cells)
        _end_row(cells)
    if not cells.count:
        raise BoardError("the grid is empty; write its rows with / between, as in cat/ore/wsd")
    if cells.blanks > MAX_BLANKS:
        raise LimitError(f"a grid may hold at most {MAX_BLANKS} blanks, not {cells.blanks}")
    if may_fold and (cells.columns == 1 or (is_text and cells.rows == 1)):
        while side * side < cells.count:
            side += 1
        if side * side == cells.count:
            cells.rows = cells.columns = side
    return 0


cdef list _rows_of(str text):
    """Rows are divided by slashes and lines, or else by spaces, or else by commas."""
    if len(text) > MAX_GRID_TEXT:
        raise _too_large()
    text = text.strip()
    if " " in text or "," in text or "\t" in text:
        text = _pairs_bracketed(text)
    if "\n" in text:
        return [row for line in text.splitlines() for row in line.split("/") if row.strip()]
    if "/" in text:
        return text.strip("/").split("/")
    rows = [row for row in text.split() if row.strip(",")]
    if len(rows) == 1 and max(map(len, text.split(","))) > 1:
        return [row for row in text.split(",") if row]
    return rows


cdef str _pairs_bracketed(str text):
    """Where most letters stand alone, two that stand together are one cell, as in "qu e r s"."""
    cdef list sizes = list(map(len, text.replace(",", " ").replace("/", " ").split()))
    if 2 not in sizes or 2 * sizes.count(1) <= len(sizes):
        return text
    import re

    return re.sub(r"(?<![^\s,/])[^\W\d_]{2}(?![^\s,/])", r"[\g<0>]", text)


cdef int _end_row(Cells* cells) except -1:
    cdef int size = cells.count - cells.rows * cells.columns
    cells.rows += 1
    if cells.rows == 1:
        cells.columns = size
    if not size:
        raise BoardError(f"row {cells.rows} of the grid is empty")
    if size != cells.columns:
        raise BoardError(
            f"the grid's rows differ in length: row 1 has {cells.columns} and row {cells.rows} "
            f"has {size}; write several letters in one cell as [QU]"
        )
    return 0


cdef int _read_row(str row, Codec codec, Cells* cells) except -1:
    cdef Py_ssize_t at = 0, start = 0, close
    cdef Py_UCS4 character
    while at < len(row):
        character = row[at]
        if character in "?._#[," or character.isspace():
            _read_tiles(row[start:at], codec, cells)
            if character == "[":
                if (close := row.find("]", at)) < 0:
                    raise BoardError(f"the '[' in the row {quoted(row)} is never closed")
                _read_cell(row[at + 1:close], codec, cells)
                at = close
            elif character in "?._#":
                _read_cell(character, codec, cells)
            start = at + 1
        at += 1
    return _read_tiles(row[start:], codec, cells)


cdef int _read_tiles(str text, Codec codec, Cells* cells) except -1:
    """Make a cell of each tile."""
    for _ in range(_encode(text, codec, cells)):
        _add_cell(cells, 1)
    return 0


cdef int _read_cell(str text, Codec codec, Cells* cells) except -1:
    """Make one cell of all the text."""
    cdef int size
    if text == HOLE:
        return _add_cell(cells, 0)
    if len(text) == 1 and text in _BLANKS:
        _add_cell(cells, 1)
        cells.tiles[cells.starts[cells.count - 1]] = 0
        cells.blanks += 1
        return 0
    if not (size := _encode(text, codec, cells)):
        raise BoardError(f"a cell is empty; write a blank as ? and a hole as {HOLE}")
    return _add_cell(cells, size)


cdef int _encode(str text, Codec codec, Cells* cells) except -1:
    """Write tiles to the next spots, and return how many."""
    cdef int spot = cells.starts[cells.count]
    cdef int size = codec.encode(text, cells.tiles + spot, MAX_SPOTS - spot)
    if size == TOO_LONG:
        raise _too_large()
    if size < 0:
        stray = codec.unspellable_rest(text)[:1]
        raise BoardError(f"{stray!r} is not one of the {codec.name} tiles; write a blank as ?")
    return size


cdef inline int _add_cell(Cells* cells, int size) except -1:
    if cells.count == MAX_SPOTS or cells.starts[cells.count] + size > MAX_SPOTS:
        raise _too_large()
    cells.starts[cells.count + 1] = cells.starts[cells.count] + size
    cells.count += 1
    return 0


cdef _too_large():
    return LimitError(f"a grid may hold at most {MAX_SPOTS:,} cells, and as many tiles")


cdef inline void _link(const Cells* cells, Spot* spots, int spot, int following) noexcept:
    cdef int tile = cells.tiles[following]
    spots[spot].next_tiles |= tile_bit(tile) if tile else ~(<uint64_t>0)
    spots[spot].next_spots |= <uint64_t>1 << (following & 63)
    spots[spot].after[spots[spot].afters] = following
    spots[spot].afters += 1
    spots[following].before[spots[following].befores] = spot
    spots[following].befores += 1


cdef void link_spots(const Cells* cells, Spot* spots) noexcept:
    """Fill in spots that are all zero. A cell's last spot leads to the first of each neighbour."""
    cdef const uint16_t* starts = cells.starts
    cdef int cell, other, spot, row, column, other_row, other_column, blanks = 0
    for cell in range(cells.count):
        if starts[cell] == starts[cell + 1]:
            continue
        for spot in range(starts[cell], starts[cell + 1]):
            spots[spot].cell = cell
            if not cells.tiles[spot]:
                spots[spot].blank, blanks = 1 << blanks, blanks + 1
            if spot > starts[cell]:
                _link(cells, spots, spot - 1, spot)
        row, column = cell // cells.columns, cell % cells.columns
        for other_row in range(max(row - 1, 0), min(row + 2, cells.rows)):
            for other_column in range(max(column - 1, 0), min(column + 2, cells.columns)):
                other = other_row * cells.columns + other_column
                if other != cell and starts[other] < starts[other + 1]:
                    _link(cells, spots, starts[cell + 1] - 1, starts[other])


cdef inline bint has_spot(const uint64_t* spots, int spot) noexcept nogil:
    return spots[spot >> 6] >> (spot & 63) & 1


cdef inline void flip_spot(uint64_t* spots, int spot) noexcept nogil:
    spots[spot >> 6] ^= <uint64_t>1 << (spot & 63)
