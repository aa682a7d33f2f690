from libc.stdint cimport uint8_t

from ..base.pace cimport Pace
from .stock cimport Counts, Words
from .word_list cimport WordList

ctypedef struct Scales:
    const uint8_t* weights  # by word number
    int heaviest  # of the choices
    int needed  # a phrase of them weighs at least this much


# Weighs the choices for a phrase of `left` of them that uses up `rest`, and drops those that are
# too light. `room` has a byte for each word. Changes nothing if it finds no weights of use.
cdef void weigh_choices(
    const Words* words, const Counts* rest, int left, WordList* choices, uint8_t* room,
    Scales* scales, Pace* pace,
) noexcept nogil
