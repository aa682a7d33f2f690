# Reads a stretch of text as units that a graph can be walked by, each with its place in the text.
#
# For keys a unit is a byte. For a lexicon it is a character of the text's normal form, so that ß
# gives two, and a letter with its combining accent one. A word starts and ends only where a
# character as given does, marks included.

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from ..base.codec import joins_leftward

cdef enum:
    # What a character is to a lexicon. Below these are symbols: the tiles, by their numbers, and
    # then the characters that are only parts of tiles.
    SYMBOLS = 256 + 255 * MAX_TILE_CHARACTERS
    FOREIGN = SYMBOLS  # no word holds it
    DROPPED = SYMBOLS + 1  # punctuation or a space, to a lexicon with spellings
    MARK = SYMBOLS + 2
    SEVERAL = SYMBOLS + 3
    TABLED = 0x10000  # characters
    LONGEST_CLUSTER = 16  # characters of a letter with its marks, and symbols of its normal form
    LONGEST_GAP = 3  # dropped characters within a word
    CLUSTERS_KEPT = 65536
    NO_KEY_TILE = 255
    OPENS = 1  # in `Unit.flags`: a word may start here
    AFTER_GAP = 2

ctypedef struct Unit:
    uint16_t symbol  # 0 for none
    uint8_t flags
    uint8_t width  # a word that ends here ends at `at + width`. 0 if none may
    uint32_t at  # from the start of the stretch


@cython.final
@cython.internal
cdef class Reader:
    """A lexicon's spelling rules, learned a character at a time."""

    cdef Codec codec
    cdef dict _symbols, _clusters
    cdef int tile_count, wide_count
    cdef uint32_t characters[SYMBOLS]
    cdef uint8_t wide_tiles[255]  # those of several characters
    cdef uint16_t parts[255][MAX_TILE_CHARACTERS + 1]  # the symbols of each, then a 0
    cdef uint16_t table[TABLED]  # 0 for a character not yet met

    def __cinit__(self, Codec codec not None):
        cdef int number, place
        self.codec, self.tile_count, self._clusters = codec, len(codec.alphabet), {}
        self._symbols = {tile: number for tile, number in codec.numbers.items() if len(tile) == 1}
        for tile, number in codec.numbers.items():
            if len(tile) > 1:
                for place, character in enumerate(tile):
                    unused = 256 + MAX_TILE_CHARACTERS * self.wide_count + place
                    self.parts[self.wide_count][place] = self._symbols.setdefault(character, unused)
                self.wide_tiles[self.wide_count] = number
                self.wide_count += 1
        for character, symbol in self._symbols.items():
            self.characters[<int>symbol] = ord(character)

    cdef inline int meaning(self, uint32_t character) except -1:
        cdef int meaning = self.table[character] if character < TABLED else 0
        return meaning or self._learn(character)

    cdef int _learn(self, uint32_t character) except -1:
        cdef int meaning = MARK
        text = chr(character)
        if not joins_leftward(text) or "\u1100" <= text < "\u1160":  # those start a syllable
            symbols = self._spell(text)
            if symbols is None:
                meaning = FOREIGN
            else:
                meaning = symbols[0] if len(symbols) == 1 else SEVERAL if symbols else DROPPED
        if character < TABLED:
            self.table[character] = meaning
        return meaning

    cdef tuple _spell(self, str cluster):
        """The symbols of a character and its marks, or None if it has none."""
        if cluster not in self._clusters:
            if len(self._clusters) >= CLUSTERS_KEPT:
                self._clusters.clear()
            normal = self.codec.normalize(cluster) or cluster * (cluster in self._symbols)
            symbols = tuple(map(self._symbols.get, normal))
            symbols = None if None in symbols or len(symbols) > LONGEST_CLUSTER else symbols
            self._clusters[cluster] = symbols
            return symbols
        return self._clusters[cluster]

    cdef Py_ssize_t read(self, str text, Py_ssize_t* place, Unit* units, Py_ssize_t room) except -1:
        """Read on from `place`, until the text ends or there are `room` units. Return how many."""
        cdef const void* data = PyUnicode_DATA(text)
        cdef Py_ssize_t start = place[0], at = start, end, size = len(text), count = 0
        cdef int meaning, following, gap = 0, kind = PyUnicode_KIND(text)
        cdef tuple symbols
        following = self.meaning(read_character(kind, data, at)) if at < size else FOREIGN
        while at < size and count < room:
            if kind == 1 and not gap:  # Latin-1 has no marks, so nothing need be read ahead
                end = self._read_latin(
                    <const uint8_t*>data + at, min(size - at, room - count), units + count,
                    at - start,
                )
                count, at = count + end, at + end
                if at == size or count == room:
                    break
                following = self.meaning((<const uint8_t*>data)[at])
            meaning, end = following, at + 1
            following = self.meaning(read_character(kind, data, end)) if end < size else FOREIGN
            if meaning <= FOREIGN and following != MARK:
                meaning *= meaning < FOREIGN
                units[count] = Unit(meaning, OPENS | (gap != 0) * AFTER_GAP, 1, at - start)
                count, at, gap = count + 1, end, 0
                continue
            while following == MARK and end - at < LONGEST_CLUSTER:
                end += 1
                following = self.meaning(read_character(kind, data, end)) if end < size else FOREIGN
            if meaning == DROPPED and end == at + 1:
                symbols = ()
            else:
                symbols = None if MARK in (meaning, following) else self._spell(text[at:end])
            if symbols == () and gap + end - at <= LONGEST_GAP:
                gap += end - at
            else:
                count += _add_cluster(units + count, symbols or (0,), at - start, end - at, gap)
                gap = 0
            at = end
        place[0] = at
        return count

    cdef inline Py_ssize_t _read_latin(
        self, const uint8_t* text, Py_ssize_t size, Unit* units, uint32_t at
    ) noexcept:
        """Read on while each character is known to be one symbol or foreign. Return how many."""
        cdef const uint16_t* table = self.table
        cdef uint32_t meaning
        cdef Py_ssize_t i
        for i in range(size):
            meaning = table[text[i]]
            if meaning - 1u >= <uint32_t>FOREIGN:
                return i
            units[i] = Unit(0 if meaning == FOREIGN else meaning, OPENS, 1, at + i)
        return size

    cdef inline str word(self, const Unit* units, int length):
        cdef uint32_t highest = 0
        cdef int i
        for i in range(length):
            highest = max(highest, self.characters[units[i].symbol])
        cdef str word = PyUnicode_New(length, highest)
        cdef void* data = PyUnicode_DATA(word)
        cdef int kind = PyUnicode_KIND(word)
        for i in range(length):
            PyUnicode_WRITE(kind, data, i, self.characters[units[i].symbol])
        return word

    cdef set gaps_in(self, str spelling):
        """The places in a word at which this spelling of it has something that is dropped."""
        normalize = self.codec.normalize
        return {
            len(normalize(spelling[:at])) for at in range(len(spelling))
            if self.meaning(<Py_UCS4>spelling[at]) == DROPPED
        }


cdef int _add_cluster(Unit* units, tuple symbols, uint32_t at, int width, int gap) except -1:
    cdef int i
    for i in range(len(symbols)):
        units[i] = Unit(symbols[i], 0, 0, at)
    units[0].flags, units[len(symbols) - 1].width = OPENS | (gap != 0) * AFTER_GAP, width
    return len(symbols)


cdef Py_ssize_t read_exactly(str text, Py_ssize_t* place, Unit* units, Py_ssize_t room) noexcept:
    """As `Reader.read`, for keys."""
    cdef const void* data = PyUnicode_DATA(text)
    cdef Py_ssize_t start = place[0], at = start, size = PyUnicode_GET_LENGTH(text), count = 0
    cdef int i, length, kind = PyUnicode_KIND(text)
    cdef uint8_t[4] tiles
    while at < size and count < room:
        length = encode_character(read_character(kind, data, at), tiles)
        units[count] = Unit(tiles[0], OPENS, 1, at - start)
        for i in range(1, length):
            units[count + i] = Unit(tiles[i], 0, 1, at - start)
        count, at = count + length, at + 1
    place[0] = at
    return count
