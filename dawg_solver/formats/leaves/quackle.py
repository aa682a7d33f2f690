"""Quackle's `superleaves`: for each leave its size, its tiles and its value, all in bytes.

The blank is 1, and the alphabet counts from 5. A value is in 256ths of a point above -128, in two
bytes, the lower first.
"""

from dawg_solver._core.board.leave_values import LONGEST_LEAVE, UNITS_IN_A_POINT
from dawg_solver.errors import LeavesError
from dawg_solver.formats.leaves.listed import MAX_LEAVES, ListedLeaves

_NO_TILE = 255
_NUMBERS = bytes([_NO_TILE, 0, *[_NO_TILE] * 3, *range(1, 252)])


def unpack(data: bytes) -> ListedLeaves:
    values: dict[bytes, int] = {}
    at = 0
    while at < len(data) and len(values) <= MAX_LEAVES:
        end = at + 1 + data[at]
        leave = bytes(sorted(data[at + 1 : end].translate(_NUMBERS)))
        if not 0 < len(leave) <= LONGEST_LEAVE or end + 2 > len(data) or _NO_TILE in leave:
            raise LeavesError(f"it is not Quackle's superleaves, or is damaged at byte {at:,}")
        values[leave] = round((data[end] / 256 + data[end + 1] - 128) * UNITS_IN_A_POINT)
        at = end + 2
    if not 0 < len(values) <= MAX_LEAVES:
        raise LeavesError(f"a table holds from 1 to {MAX_LEAVES:,} leaves")
    return ListedLeaves.of(values)
