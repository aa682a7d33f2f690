from .move_list import MoveList
from .survey import Survey

def find_moves(
    survey: Survey,
    best_only: bool,
    least_tiles: int = 1,
    row: int = -1,
    column: int = -1,
    across: bool = True,
    down: bool = True,
) -> MoveList: ...
