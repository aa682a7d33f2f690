"""Filling a crossword: `grid` reads and numbers it, and `filling` finds its words."""

from dawg_solver.puzzles.crossword.filling import Fill, Filler, candidates, fill
from dawg_solver.puzzles.crossword.grid import MAX_SIDE, Grid, Slot

__all__ = ["MAX_SIDE", "Fill", "Filler", "Grid", "Slot", "candidates", "fill"]
