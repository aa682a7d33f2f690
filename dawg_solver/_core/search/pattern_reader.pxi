# Reads a search pattern. It is in Cython because a simple search is over in microseconds.

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from ..base.codec cimport MAX_TILE_CHARACTERS, TOO_LONG, Codec
from ..base.limits cimport MAX_RACK, MAX_WORD
from ..graph.selection cimport TileBits, add_tile, fill_tiles
from .pattern cimport Pattern

from ...errors import PatternError
from ..base.codec import quoted

cdef enum:
    MAX_CHARACTERS = 100000
    TILE_WINDOW = 4 * MAX_TILE_CHARACTERS  # enough characters for any tile, however it is typed

cdef str SYNTAX = "a pattern holds tiles, ? . _ * @ # and classes such as [aei], [^aei] and [l-p]"
cdef str RANGE = "a range needs a tile on each side of the '-', as in [l-p]"


cdef inline bint _is_sign(Py_UCS4 character) noexcept:
    return character in "?._*@#[]^-," or character.isspace()


@cython.final
@cython.internal
cdef class Vowels:
    cdef TileBits tiles
    cdef str doubt  # why they are not known, or None


@cython.final
@cython.internal
cdef class _Reader:
    cdef str text
    cdef Codec codec
    cdef Vowels vowels
    cdef Pattern* out
    cdef Py_ssize_t at  # the next character
    cdef int items  # places and stars so far

    cdef fault(self, Py_ssize_t at, str cause):
        message = f"at character {at + 1} of the pattern {quoted(self.text)}: {cause}"
        return PatternError(message, self.text, at)

    cdef int read(self) except -1:
        cdef Py_UCS4 character
        while self.at < len(self.text):
            character = self.text[self.at]
            if not _is_sign(character):
                self.read_literals()
                continue
            if character in "?._":
                fill_tiles(self.new_place(0), True)
            elif character == "*":
                self.count_item()
                self.out.stars |= (<uint64_t>1) << min(self.out.size, <int>MAX_WORD)
            elif character in "@#":
                self.add_kind(self.new_place(0))
            elif character == "[":
                self.read_class()
            elif not character.isspace():
                raise self.fault(self.at, f"{character!r} is out of place; {SYNTAX}")
            self.at += 1
        return 0

    cdef int count_item(self) except -1:
        self.items += 1
        if self.items > MAX_RACK:
            raise self.fault(self.at, f"a pattern may hold at most {MAX_RACK} tiles and signs")
        return 0

    cdef TileBits* new_place(self, int literal) except NULL:
        """Add a place, and return its set of tiles: just the literal, or empty."""
        cdef int place = min(self.out.size, <int>MAX_WORD)
        self.count_item()
        self.out.size += 1
        self.out.literals[place] = literal
        fill_tiles(&self.out.places[place], False)
        add_tile(&self.out.places[place], literal)
        return &self.out.places[place]

    cdef int read_literals(self) except -1:
        cdef uint8_t[MAX_RACK] tiles
        cdef Py_ssize_t start = self.at
        cdef int i, length = self.read_tiles(tiles)
        start, self.at = self.at, start  # so that a fault points at the run
        for i in range(length):
            self.new_place(tiles[i])
        self.at = start
        return 0

    cdef int read_tiles(self, uint8_t* tiles) except -1:
        """Read up to the next sign, and return how many tiles that was."""
        cdef Py_ssize_t start = self.at
        while self.at < len(self.text) and not _is_sign(self.text[self.at]):
            self.at += 1
        cdef int length = self.codec.encode(self.text[start:self.at], tiles, MAX_RACK)
        if length == TOO_LONG:
            raise self.fault(start, f"a pattern may hold at most {MAX_RACK} tiles in a row")
        if length < 0:
            start = self.first_stranger(start, self.at)
            cause = f"{self.text[start]!r} is not one of the {self.codec.name} tiles; {SYNTAX}"
            raise self.fault(start, cause)
        return length

    cdef Py_ssize_t first_stranger(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """Where the spelling of some unspellable text breaks down."""
        cdef uint8_t[MAX_RACK] tiles
        cdef Py_ssize_t stop = min(start + TILE_WINDOW, end - 1)
        while stop > start:
            if self.codec.encode(self.text[start:stop], tiles, MAX_RACK) < 0:
                stop -= 1
            else:
                start, stop = stop, min(stop + TILE_WINDOW, end - 1)
        return start

    cdef int add_kind(self, TileBits* tiles) except -1:
        """Add the vowels for the "@" at hand, or the consonants for a "#"."""
        cdef TileBits vowels = self.vowels.tiles
        cdef int i
        if self.vowels.doubt is not None:
            raise self.fault(self.at, f"{self.vowels.doubt}; write a class such as [aeiou]")
        for i in range(4):
            tiles.bits[i] |= vowels.bits[i] if self.text[self.at] == "@" else ~vowels.bits[i]
        return 0

    cdef int read_class(self) except -1:
        """Read from a "[" up to its "]"."""
        cdef bint negated = self.text[self.at + 1:self.at + 2] == "^"
        cdef int i, place = min(self.out.size, <int>MAX_WORD)
        cdef TileBits* tiles = self.new_place(0)
        cdef int only = self.read_members(tiles, negated)
        self.out.literals[place] = 0 if negated else only
        for i in range(4 * negated):
            tiles.bits[i] = ~tiles.bits[i]
        return 0

    cdef int read_members(self, TileBits* members, bint negated) except -1:
        """Fill a class. Returns its tile if it names just one, or else 0."""
        cdef uint8_t[MAX_RACK] tiles
        cdef Py_ssize_t opening = self.at, dash = 0
        cdef int i, length, named = 0, last = 0  # `last` is the tile that may start a range
        cdef Py_UCS4 character
        self.at += 1 + negated
        while self.at < len(self.text) and self.text[self.at] != "]":
            character = self.text[self.at]
            if character == "[" or not _is_sign(character):
                length = self.read_bracket(tiles) if character == "[" else self.read_tiles(tiles)
                for i in range(length):
                    if dash:
                        self.add_range(members, last, tiles[i], dash)
                    add_tile(members, tiles[i])
                    last, dash, named = 0 if dash else tiles[i], 0, named + 1
                continue
            if character in "-@#" and (dash or (character == "-" and not last)):
                raise self.fault(dash or self.at, RANGE)
            if character == "-":
                dash = self.at
            elif character in "@#":
                self.add_kind(members)
                last, named = 0, named + 1
            elif character != "," and not character.isspace():
                raise self.fault(self.at, f"{character!r} cannot stand in a class; list tiles")
            self.at += 1
        if self.at == len(self.text):
            raise self.fault(opening, "this '[' is never closed; add a ']'")
        if dash:
            raise self.fault(dash, RANGE)
        if not named:
            raise self.fault(opening, "this class is empty; list tiles in it, as in [aei]")
        return last if named == 1 else 0

    cdef int read_bracket(self, uint8_t* tiles) except -1:
        """Read one tile in brackets of its own, as a rack may hold it."""
        cdef Py_ssize_t opening = self.at
        self.at += 1
        if self.read_tiles(tiles) != 1 or self.text[self.at:self.at + 1] != "]":
            raise self.fault(opening, "brackets inside a class must hold one tile; remove the '['")
        self.at += 1
        return 1

    cdef int add_range(self, TileBits* members, int first, int last, Py_ssize_t dash) except -1:
        cdef int tile
        if first > last:
            low, high = self.codec.alphabet[last - 1], self.codec.alphabet[first - 1]
            raise self.fault(dash, f"this range runs backwards; write {low}-{high}")
        for tile in range(first, last):
            add_tile(members, tile)
        return 0


cdef int parse_pattern(str text, Codec codec, Vowels vowels, Pattern* out) except -1:
    cdef _Reader reader = _Reader.__new__(_Reader)
    reader.text, reader.codec, reader.vowels, reader.out = text, codec, vowels, out
    out.size = out.stars = 0
    if len(text) > MAX_CHARACTERS:
        raise reader.fault(MAX_CHARACTERS, f"the limit is {MAX_CHARACTERS:,} characters")
    return reader.read()
