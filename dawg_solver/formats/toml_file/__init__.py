from dawg_solver.files.toml_file import *  # noqa: F403
