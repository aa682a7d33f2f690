# The limits on input that size the core's buffers. docs/limits.md lists them for users.

cdef enum:
    MAX_TILES = 255  # in an alphabet
    MAX_WORD = 63  # tiles in a word
    MAX_RACK = 255  # tiles in a rack
    MAX_WORDS = 50000000  # in a lexicon
    MAX_ARCS = 250000000  # in a lexicon
