# For the other extensions that offer suggestions.

from libc.stdint cimport uint32_t

from ..graph.graph cimport Columns


# A Suggestion, with NaN for no weight. It reads its note from `stored`, or None, when asked.
cdef make_suggestion(
    str word, str spelling, double weight, int distance, Columns stored, uint32_t rank
)
