# A rack as it is played: its real tiles first, then its classes, and last its blanks.

cdef enum:
    MAX_CLASSES = 63

MOST_CLASSES = MAX_CLASSES


@cython.final
cdef class Hand:
    """`real` and each of `classes` are tile numbers. A class gives one of its tiles, as a real one.

    Without `real` nothing is lacking, and every word has its face value. One thread may use it.
    """

    cdef Codec _codec
    cdef bint _has_all
    cdef int _blanks
    cdef uint64_t _classes  # a bit for each
    cdef int _values[MAX_TILES + 1]  # this and the next two go by tile number
    cdef int _held[MAX_TILES + 1]
    cdef uint64_t _classes_of[MAX_TILES + 1]

    def __cinit__(self, Codec codec not None, values, bytes real=None, classes=(), int blanks=0):
        cdef uint8_t tile
        cdef int number
        if len(classes) > MAX_CLASSES:
            raise ValueError("too many classes")
        self._codec, self._has_all, self._blanks = codec, real is None, blanks
        for number in range(len(codec.alphabet)):
            self._values[number + 1] = values[number]
        for tile in real or b"":
            self._held[tile] += 1
        for number, members in enumerate(classes):
            self._classes |= <uint64_t>1 << number
            for tile in members:
                self._classes_of[tile] |= <uint64_t>1 << number

    cdef inline bint can_make(self, const uint8_t* word, int length) noexcept nogil:
        return count_bits(self._blank_places(word, length)) <= self._blanks

    cdef inline int score(self, const uint8_t* word, int length) noexcept nogil:
        return face_value(self._values, word, length, self._blank_places(word, length))

    cdef inline uint64_t _blank_places(self, const uint8_t* word, int length) noexcept nogil:
        if self._has_all:
            return 0
        cdef uint64_t lacking = lacking_places(self._held, word, length)
        return self._after_classes(word, lacking) if self._classes else lacking

    cdef uint64_t _after_classes(self, const uint8_t* word, uint64_t lacking) noexcept nogil:
        """The places still lacking when the classes have filled the most, and the dearest."""
        cdef uint8_t[MAX_CLASSES] given  # by class, the tile that it gives, or 0
        cdef uint64_t untried = lacking, unvisited
        cdef int place
        memset(given, 0, sizeof(given))
        while untried:
            place = self._dearest(word, untried)
            untried ^= <uint64_t>1 << place
            unvisited = self._classes
            if self._find_class(word[place], given, &unvisited):
                lacking ^= <uint64_t>1 << place
        return lacking

    cdef inline int _dearest(self, const uint8_t* word, uint64_t places) noexcept nogil:
        cdef int dearest = lowest_bit(places)
        while places := places & (places - 1):
            if self._values[word[lowest_bit(places)]] > self._values[word[dearest]]:
                dearest = lowest_bit(places)
        return dearest

    cdef bint _find_class(self, int tile, uint8_t* given, uint64_t* unvisited) noexcept nogil:
        """Find a class for a tile, moving others if need be: an augmenting path of a matching."""
        cdef int chosen
        while self._classes_of[tile] & unvisited[0]:
            chosen = lowest_bit(self._classes_of[tile] & unvisited[0])
            unvisited[0] ^= <uint64_t>1 << chosen
            if not given[chosen] or self._find_class(given[chosen], given, unvisited):
                given[chosen] = tile
                return True
        return False

    cdef uint64_t _blanks_beside(self, const uint8_t* word, int length, board) except? 0:
        """Like `_blank_places`, when the tiles at the places in `board` are not the rack's."""
        cdef uint8_t[MAX_WORD] played, places
        cdef uint64_t among_played, blanks = 0
        cdef int place, count = 0
        if not board:
            return self._blank_places(word, length)
        for place in range(length):
            if place not in board:
                played[count], places[count] = word[place], place
                count += 1
        among_played = self._blank_places(played, count)
        for place in range(count):
            blanks |= (among_played >> place & 1) << places[place]
        return blanks

    cpdef scored(self, word, board=()):
        """A word with its score and its blanks. `board` holds the places of tiles on the board."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length = _read_word(self._codec, word, tiles)
        cdef uint64_t blanks = self._blanks_beside(tiles, length, board)
        cdef int score = face_value(self._values, tiles, length, blanks)
        return ScoredWord(word, score, tiles_at(self._codec, tiles, blanks) if blanks else ())

    def blank_places(self, word, board=()):
        """The places in a word that blanks fill."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int place, length = _read_word(self._codec, word, tiles)
        cdef uint64_t blanks = self._blanks_beside(tiles, length, board)
        return tuple([place for place in range(length) if blanks >> place & 1]) if blanks else ()


cdef int _read_word(Codec codec, word, uint8_t* tiles) except -1:
    """Write a word's tile numbers, and return how many."""
    cdef int length = codec.encode(as_text(word), tiles, MAX_WORD)
    if length < 0:
        codec.word_numbers(word)  # raises, naming the cause
    return length
