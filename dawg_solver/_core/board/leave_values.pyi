from typing import Never, final

UNITS_IN_A_POINT: int
LARGEST_VALUE: int  # in points, of a term or of a table's value
LONGEST_LEAVE: int
ROOM: int  # the length of a row of `copies`, and of each side of `shapes`

def thousandths(floats: bytes) -> bytes | None:
    """Native 32-bit floats as 32-bit integers, or None if one is out of range."""

@final
class LeaveValues:
    """Leave values in thousandths of a point. Tiles are numbers, with 0 for a blank."""

    def __init__(self, *args: Never, **kwargs: Never) -> None: ...
    @staticmethod
    def of_model(
        tile_count: int, vowels: bytes, copies: bytes, pairs: bytes, shapes: bytes
    ) -> LeaveValues:
        """From arrays of native 32-bit integers, laid out as leave_values.pxd says."""

    @staticmethod
    def of_table(tile_count: int, arcs: bytes, values: bytes) -> LeaveValues:
        """From an automaton of the leaves, and their values by rank."""

    @property
    def tile_count(self) -> int: ...
    def value(self, leave: bytes) -> int: ...
    def lists(self, leave: bytes) -> bool:
        """Whether the leave has a value of its own, as every leave has in a model."""

    def value_all(self, rack: bytes) -> list[int]:
        """The value of each leave of a rack, indexed by a mask over its tiles in sorted order."""
