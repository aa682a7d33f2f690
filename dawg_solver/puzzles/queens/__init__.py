"""Queens in a cube: place as many as possible so that none attacks another.

>>> find_best(Cube(4)).cube.count
7
"""

from dawg_solver.puzzles.queens.cube import MAX_SIZE, Cell, Cube
from dawg_solver.puzzles.queens.search import Best, Verdict, find_best

__all__ = ["MAX_SIZE", "Best", "Cell", "Cube", "Verdict", "find_best"]
