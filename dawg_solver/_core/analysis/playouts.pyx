"""Games played by equity without the GIL: to train leaves, to fit chances, and to simulate."""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport exp
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

from ..base.platform cimport count_bits, read_flag
from ..board.engine cimport (
    EXCHANGE, FINISHED, PASS, PLACEMENT, STOPPED, BoardState, Collector, Equity, Outcome, Play,
    Position, SortedRack, Workspace, add_tile, check_outcome, copy_position, free_collector,
    free_workspace, generate, keep_leave, make,
)
from ..board.leave_values cimport POINT, LeaveValues, value_leave, value_leaves
from .probes cimport PROBE_LEAVES, Probe


cdef extern from "Python.h" nogil:
    char* PyBytes_AS_STRING(PyObject* data)

include "chance.pxi"
include "game.pxi"
include "probing.pxi"
include "swings.pxi"
include "rollouts.pxi"
