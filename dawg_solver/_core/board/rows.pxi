# Reads the rows of a position in CGP.

def read_rows(str text not None, cell_of):
    """Give (rows, columns, cells). `cell_of` maps a tile's symbol to its number and blank flag."""
    cdef uint16_t cells[MAX_SIDE * MAX_SIDE]
    cdef int rows = 0, columns = 0, width
    for row in text.split("/", MAX_SIDE):
        if rows == MAX_SIDE:
            raise BoardError(f"a board has at most {MAX_SIDE} rows")
        width = read_row(row, cell_of, cells + rows * columns, rows + 1)
        if rows and width != columns:
            raise BoardError(f"row {rows + 1} has {width} squares, but row 1 has {columns}")
        rows, columns = rows + 1, width
    return rows, columns, PyUnicode_FromKindAndData(PyUnicode_2BYTE_KIND, cells, rows * columns)


cdef int read_row(str row, cell_of, uint16_t* cells, int number) except -1:
    cdef Py_ssize_t at = 0, end, size = len(row)
    cdef int width = 0, run, cell, i
    while at < size:
        run = cell = 0
        if "1" <= row[at] <= "9":
            while at < size and "0" <= row[at] <= "9" and run <= MAX_SIDE:
                run = 10 * run + <int><Py_UCS4>row[at] - 48
                at += 1
        else:
            end = row.find("]", at) + 1 if row[at] == "[" else at + 1
            if not end:
                raise BoardError(f"row {number} has a [ with no ] after it")
            try:
                run, cell = 1, cell_of[row[at:end]]
            except KeyError as error:
                raise BoardError(f"row {number}: {error.args[0]}") from None
            at = end
        if width + run > MAX_SIDE:
            raise BoardError(f"row {number} has more than {MAX_SIDE} squares")
        for i in range(width, width + run):
            cells[i] = cell
        width += run
    return width
