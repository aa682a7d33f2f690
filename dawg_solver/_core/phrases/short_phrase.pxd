from ..base.pace cimport Pace
from .stock cimport Counts, Words
from .word_bound cimport Scales
from .word_list cimport WordList

cdef enum:
    SHORT = 5  # the most words in a short phrase

ctypedef struct Shelf:  # the words that fit some tiles
    Counts rest
    int lightest  # no word that weighs less is listed
    WordList holders[256]  # by a kind of tile that they hold, heaviest first
    bint listed[256]  # whether `holders` is up to date; each is made when first needed

ctypedef struct Shelves:  # starts zeroed
    const Words* words
    Pace* pace
    const WordList* choices
    const Scales* scales
    WordList spare
    Shelf shelves[SHORT - 2]  # for all the tiles, for those left after one word, and so on


# Whether 3 to SHORT words make the `size` tiles of `rest`. All are among the choices, except that
# the last need only come no earlier than they do. False if the pace says stop.
cdef bint has_short_phrase(
    Shelves* s, const WordList* choices, const Scales* scales, const Counts* rest,
    int size, int left,
) noexcept nogil

cdef void free_shelves(Shelves* s) noexcept nogil
