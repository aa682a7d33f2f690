from dawg_solver.files.inputs import *  # noqa: F403
