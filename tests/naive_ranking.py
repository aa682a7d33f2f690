"""Slow and plain versions of completion, near misses and grid words."""


def edit_distance(one, other):
    """Optimal string alignment, by the whole table."""
    table = [list(range(len(other) + 1))]
    for i, tile in enumerate(one, 1):
        row = [i]
        for j, other_tile in enumerate(other, 1):
            best = min(table[-1][j] + 1, row[-1] + 1, table[-1][j - 1] + (tile != other_tile))
            if i > 1 and j > 1 and (one[i - 2], tile) == (other_tile, other[j - 2]):
                best = min(best, table[-2][j - 2] + 1)
            row.append(best)
        table.append(row)
    return table[-1][-1]


def prefix_distance(text, word):
    return min(edit_distance(text, word[:end]) for end in range(len(word) + 1))


def heaviest_first(words, weights):
    """Words in alphabet order, sorted by weight. Those without one come last."""
    return sorted(words, key=lambda word: (word not in weights, -weights.get(word, 0)))


def spells(rows, path, word):
    """Whether the cells on a path, each a tuple of tiles, spell a word. A blank is ("?",)."""
    tiles = [tile for row, column in path for tile in rows[row][column]]
    return len(tiles) == len(word) and all(a in ("?", b) for a, b in zip(tiles, word, strict=True))


def touch(cell, other):
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) == 1


def in_grid(rows, word):
    """Whether some path spells the word. A hole is a cell without tiles."""
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell}

    def goes_on(path, rest):
        near = cells
        if path:
            near = [(path[-1][0] + r, path[-1][1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
        return not rest or any(
            goes_on([*path, place], rest[len(cell) :])
            for place in near
            if (cell := cells.get(place)) in (("?",), rest[: len(cell or "x")])
            and place not in path
        )

    return goes_on([], word)
