"""The one check of an option that counts something, and of a limit on time."""

from dawg_solver.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex


def count_option(
    name: str,
    value: "SupportsIndex | None",
    default: int,
    most: int,
    *,
    least: int = 0,
    clip: bool = True,
) -> int:
    """A whole number of `least` or more, or for None the default.

    One over `most` counts as `most`, or without `clip` is refused.
    """
    if value is None:
        return default
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    count = value.__index__()
    if not (clip or least <= count <= most):
        raise LimitError(f"{name} must be from {least} to {most:,}")
    if count < least:
        rule = f"be at least {least}" if least else "not be negative"
        raise LimitError(f"{name} must {rule}, but is {max(count, -(10**18))}")
    return min(count, most)


def seconds_option(seconds: float | None) -> float:
    """A length of time. None, like infinity, sets no limit."""
    if seconds is None:
        return float("inf")
    if not hasattr(seconds, "__float__"):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not (0 <= seconds < 1e308 or seconds == float("inf")):
        raise LimitError("seconds must be a length of time, 0 or more")
    return float(seconds)
