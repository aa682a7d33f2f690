# A key as tile numbers: each byte of its UTF-8, plus one, since no tile is 0. So keys sort by code
# point. A lone surrogate takes three bytes, like its neighbours.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint32_t

from .codec cimport TOO_LONG, read_character

cdef enum:
    MAX_KEY = 4096  # bytes
    KEY_ROOM = MAX_KEY + 4  # what `encode_key` may write
    KEY_TILES = 0xF4 + 1


cdef inline int encode_character(uint32_t character, uint8_t* tiles) noexcept nogil:
    """Write one to four tiles, and return how many."""
    cdef int i, size
    if character < 0x80:
        tiles[0] = character + 1
        return 1
    size = 2 + (character >= 0x800) + (character >= 0x10000)
    for i in range(size - 1, 0, -1):
        tiles[i] = (0x80 | character & 0x3F) + 1
        character >>= 6
    tiles[0] = <uint8_t>(0xF00 >> size | character) + 1
    return size


cdef inline int encode_key(text, uint8_t* tiles) noexcept:
    """Write the tiles of a str, and return how many, or TOO_LONG."""
    cdef const void* data = PyUnicode_DATA(text)
    cdef int length = 0, kind = PyUnicode_KIND(text)
    cdef Py_ssize_t i
    for i in range(PyUnicode_GET_LENGTH(text)):
        length += encode_character(read_character(kind, data, i), tiles + length)
        if length > MAX_KEY:
            return TOO_LONG
    return length
