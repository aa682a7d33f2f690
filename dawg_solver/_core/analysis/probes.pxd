# What self-play hands to the fit of leave values.

from libc.stdint cimport int64_t

from ..board.engine cimport SortedRack

cdef enum:
    PROBE_LEAVES = 4

# Leaves that one turn could have kept. Each is filled from the same bag and tried on the board of
# the player's next turn, so that their equities differ by what was kept and little else.
ctypedef struct Probe:
    int64_t count
    int64_t equities[PROBE_LEAVES]  # of the best play of that next turn, in POINTs
    SortedRack leaves[PROBE_LEAVES]
