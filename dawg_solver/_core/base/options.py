"""The one check of an option that counts something."""

from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex


def count_option(
    name: str, value: "SupportsIndex | None", default: int, most: int, *, least: int = 0
) -> int:
    """A whole number of `least` or more, clipped to `most`. None gives the default."""
    if value is None:
        return default
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if (count := value.__index__()) < least:
        rule = f"be at least {least}" if least else "not be negative"
        raise DawgSolverError(f"{name} must {rule}, but is {max(count, -(10**18))}")
    return min(count, most)


def length_range(length: int | None, least: int | None, most: int | None) -> tuple[int, int]:
    """The fewest and the most tiles that `length`, `min_length` and `max_length` allow."""
    if length is None:
        return count_option("min_length", least, 1, 255), count_option("max_length", most, 255, 255)
    if not (least is most is None):
        raise DawgSolverError("give either `length=`, or `min_length=` and `max_length=`")
    length = count_option("length", length, 0, 255)
    return length, length
