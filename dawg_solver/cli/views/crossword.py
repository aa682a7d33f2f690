"""A crossword on a terminal: the numbered grid, and its words."""

from collections.abc import Collection, Iterator

from dawg_solver.cli.streams import print_lines
from dawg_solver.cli.terminal import (
    BOLD,
    DIM,
    GOOD,
    HEADING,
    flowed,
    in_columns,
    painter,
    screen_width,
    widths_of,
)
from dawg_solver.errors import counted
from dawg_solver.puzzles.crossword import Fill, Grid, Slot
from dawg_solver.puzzles.crossword.grid import BLOCK, OPEN

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def show_fill(fill: Fill, given: Grid) -> None:
    """The tiles that were given stand out."""
    squares = {(y, x) for y, row in enumerate(given.cells) for x, t in enumerate(row) if t != OPEN}
    lines = list(_drawn(fill, squares))
    digits = len(str(len(fill.numbers)))
    for direction in ("across", "down"):
        entries = [f"{s.number:{digits}} {s.word}" for s in fill.slots if s.direction == direction]
        if entries:
            lines += ["", painter(HEADING)(direction.title())]
            lines += in_columns(entries, widths_of(entries))
    print_lines([*lines, "", *flowed(f"--seed {fill.seed} gives this fill again.", DIM)])


def show_candidates(grid: Grid, slot: Slot, words: list[str], top: int | None) -> None:
    heading = f"{slot.name}, {slot.word}: {counted(len(words), 'word')}"
    lines = [*_drawn(grid, slot.squares), "", *flowed(heading, BOLD)]
    if shown := words[:top]:
        lines += in_columns(shown, widths_of(shown))
    print_lines(lines)


def _drawn(grid: Grid, marked: Collection[tuple[int, int]]) -> Iterator[str]:
    """Each number stands before its square, on a narrow screen above it, and else nowhere."""
    numbers = grid.numbers
    tiles = list({tile for row in grid.cells for tile in row})
    widths = dict(zip(tiles, widths_of(tiles), strict=True))
    widest, digits = max(widths.values()), len(str(len(numbers)))
    size = max(widest, min(digits + widest + 1, screen_width() // len(grid.cells[0])))
    is_roomy = size > digits + widest
    for y, row in enumerate(grid.cells):
        above = line = number = ""
        for x, tile in enumerate(row):
            touches = len(number) == size and number.isascii()  # so this one must look different
            number = str(numbers.get((y, x), "")).translate(_RAISED if is_roomy or touches else {})
            if tile == BLOCK:
                above, line = above + "█" * size, line + "█" * size
                continue
            above += painter(DIM)(number.ljust(size))
            line += painter(DIM)(number.rjust(digits)) * is_roomy
            line += painter(GOOD if (y, x) in marked else BOLD)(tile)
            line += " " * (size - digits * is_roomy - widths[tile])
        yield from [line] if is_roomy or size < digits else [above, line]
