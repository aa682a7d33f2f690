"""`python -m dawg_solver` is the `dawg-solver` program."""

import sys

from dawg_solver.cli import run_program

if __name__ == "__main__":
    sys.exit(run_program())
