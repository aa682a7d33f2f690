"""Reads and writes the node array of a KWG file.

A node is 32 bits, little-endian: a tile (24-31), ends-a-word (23), last-sibling (22) and the first
child (0-21). Node 0 points to the DAWG, and node 1 to the GADDAG.
"""

cdef enum:
    ENDS_WORD = 1 << 23
    LAST = 1 << 22
    CHILD = LAST - 1
    NODE_LIMIT = CHILD + 1

MAX_NODES = NODE_LIMIT

include "kwg_reader.pxi"
include "kwg_lists.pxi"
include "kwg_writer.pxi"
