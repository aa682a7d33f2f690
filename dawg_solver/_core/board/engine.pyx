"""The move generator. engine.pxd is its contract.

A search has three stages. A *finder* proposes placements: words, and where they lie. Scoring turns
each into plays, by choosing its blanks. A collector ranks those, and its floor tells the finder
what is no longer worth proposing. There are two finders: a walk of the DAWG, which serves every
question, and a search of the word map, which is quicker when only the best plays are wanted.
"""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject
from cpython.unicode cimport PyUnicode_2BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport (
    INT64_MAX, INT64_MIN, SIZE_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
)
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset

from ..base.codec cimport Codec, Rack
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick
from ..base.platform cimport allocate_table, count_bits, highest_bit, lowest_bit, read_flag
from ..graph.graph cimport WIDE, Arc, Graph, child, child_at_bit, ends_word, follow, tile_bit
from ..index.index cimport Account, Aid, Index, consider, is_due, open_account
from .leave_values cimport POINT, LeaveValues, value_leaves

from ...errors import BoardError, LimitError, RackError

cdef enum:
    MAX_VALUE = 1000000  # with premiums of at most MAX_PREMIUM, any score then fits 63 bits
    MAX_PREMIUM = 4
    MAX_LEFT_PARTS = 2000000
    MAX_MOVES = 4000000

LONGEST_SIDE = MAX_SIDE
LARGEST_RACK = MAX_HAND
LARGEST_PREMIUM = MAX_PREMIUM
LARGEST_BONUS = MAX_VALUE
globals()["BLANK_FLAG"] = BLANK_FLAG  # the plain name is the C constant

include "map_tables.pxi"
include "word_map.pxi"
include "position.pxi"
include "search.pxi"
include "collector.pxi"
include "equity.pxi"
include "scoring.pxi"
include "listing.pxi"
include "spans.pxi"
include "transpose.pxi"
include "left_parts.pxi"
include "walk.pxi"
include "map_builder.pxi"
include "subsets.pxi"
include "map_spans.pxi"
include "map_search.pxi"
include "map_aid.pxi"
include "generate.pxi"
include "moves.pxi"
include "rules.pxi"
include "state.pxi"
include "advice.pxi"
include "rows.pxi"
include "audit.pxi"
