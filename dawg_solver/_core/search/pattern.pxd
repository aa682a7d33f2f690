# A search, with its pattern as sets of tile numbers.

from libc.stdint cimport uint8_t, uint64_t

from ..base.codec cimport Rack
from ..base.limits cimport MAX_WORD
from ..graph.selection cimport TileBits

ctypedef struct Pattern:
    int size  # places, each for exactly one tile. Past MAX_WORD the other fields mean nothing.
    uint64_t stars  # bit n: any run of tiles may stand after the first n places
    TileBits places[MAX_WORD + 1]  # the tiles that fit each place
    uint8_t literals[MAX_WORD + 1]  # the tile that is spelled out at each place, or 0

ctypedef struct Query:
    Pattern pattern  # of at most MAX_WORD places
    TileBits allowed  # the tiles that a word may hold
    Rack contains  # tiles that it must hold, with no blank
    Rack rack  # supplies all but the pattern's literals; a size of -1 means that there is none
    int least, most  # tiles in a word
    bint restricted  # by clues or a count of vowels. If not, the fields below mean nothing
    TileBits fits[MAX_WORD]  # by place in the word, the tiles that may stand there
    uint8_t most_copies[256]  # of each tile
    TileBits vowels
    int least_vowels, most_vowels
