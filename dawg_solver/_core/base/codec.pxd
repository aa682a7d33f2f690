# Text to tile numbers and back. Tiles are numbered from 1; 0 is a blank.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t


cdef extern from "Python.h":
    uint32_t read_character "PyUnicode_READ"(int kind, const void* data, Py_ssize_t at)

cdef enum:
    DEPENDS = 256  # in `Codec.quick`, beside the tile numbers and 0 for a character not yet met
    UNSPELLABLE = -2  # from `encode`
    TOO_LONG = -3
    QUICK_CHARACTERS = 0x3100  # the alphabetic scripts and kana lie below this code point
    MAX_TILE_CHARACTERS = 4
    CHAINS = 1024  # a power of two

ctypedef struct Rack:
    int size  # tiles and blanks
    int blanks
    uint8_t tiles[256]  # the size - blanks real tiles, in the order given


@cython.final
cdef class Codec:
    cdef readonly tuple alphabet  # tile number n is alphabet[n - 1]
    cdef readonly dict numbers  # the reverse
    cdef readonly object normalize  # str -> str: case, Unicode form and spelling rules
    cdef object name  # of the tile set, for messages
    cdef uint16_t quick[QUICK_CHARACTERS]  # the tile a character is, whatever stands beside it
    cdef uint16_t normal[QUICK_CHARACTERS]  # likewise its normal form, or 0
    cdef uint8_t _chains[CHAINS]  # by the low bits of a character, the widest tile it may start
    cdef uint8_t _next[256]  # the next such tile, or 0
    cdef uint32_t characters[256][MAX_TILE_CHARACTERS]  # of each tile
    cdef uint8_t widths[256]
    cdef uint8_t _ascii[256]  # a tile's one ASCII character, or 0x80

    cdef int learn(self, uint32_t character) except -1
    cdef int tile_at(self, int kind, const void* data, Py_ssize_t at, Py_ssize_t size) noexcept
    cdef int split(
        self, int kind, const void* data, Py_ssize_t size, uint8_t* tiles, int room
    ) noexcept
    cdef int _encode_in_context(self, str text, uint8_t* tiles, int room) except -1
    cdef str unspellable_rest(self, str text)
    cdef int encode(self, str text, uint8_t* tiles, int room) except -1
    cdef int encode_rack(self, object rack, Rack* out) except -1
    cdef str decode(self, const uint8_t* tiles, int length)
    cdef str _decode_wide(self, const uint8_t* tiles, int length)


cdef inline int known_tile(Codec codec, uint32_t character) noexcept:
    """The tile that a character is known to be, unless a combining mark follows it, or 0."""
    return <uint8_t>codec.quick[character] if character < QUICK_CHARACTERS else 0


cdef inline str as_text(object word):
    """`word`, which may be of a subclass of str. Raises TypeError for anything else."""
    if not isinstance(word, str):
        raise TypeError(f"expected text, not {type(word).__name__}")
    return word if type(word) is str else str.__str__(word)
