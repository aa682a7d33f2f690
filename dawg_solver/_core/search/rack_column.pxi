# A column of racks, each read once into five bytes: its shape and its number.
#
# The shape is how many blanks and real tiles it has. The number is the place of those tiles among
# all multisets of the alphabet, smaller ones first and then by their last tile, so it both names
# them exactly and indexes a RackTable. Here tiles count from 0.

cdef enum:
    MOST_REAL = 8  # tiles in a rack that has a shape
    MOST_BLANKS = 8  # likewise
    SHAPED_LENGTH = MOST_REAL + MOST_BLANKS
    ODD = (MOST_BLANKS + 1) << 4  # the shape of any other rack. The rest are blanks << 4 | real
    NO_TILE = 255  # sorts last
    LANES = 64  # racks that are sorted side by side
    IS_BLANK = 1 << 16  # these two are beside the tile in `Numbering.meanings`
    IS_UNKNOWN = 1 << 24

ctypedef struct Numbering:
    int tiles  # in the alphabet
    int most_real  # that 32 bits can number
    uint32_t multisets[MOST_REAL + 1][256]  # by size, of the first so many tiles
    uint32_t terms[SHAPED_LENGTH][256]  # by place and tile. A sorted multiset's number is their sum
    uint32_t meanings[256]  # of the ASCII characters met so far

ctypedef struct Lanes:
    uint8_t tiles[MOST_REAL][LANES]
    int count


cdef void start_numbering(Numbering* numbering, int tiles) noexcept:
    cdef uint64_t total = 1  # multisets of up to `size` tiles
    cdef int size, tile
    memset(numbering, 0, sizeof(Numbering))
    numbering.tiles = tiles
    for tile in range(256):
        numbering.multisets[0][tile], numbering.meanings[tile] = 1, IS_UNKNOWN
    for tile in b"?._":
        numbering.meanings[tile] = IS_BLANK | NO_TILE
    for size in range(1, MOST_REAL + 1):
        total = total * (tiles + size) // size
        if total > UINT32_MAX:
            break
        numbering.most_real = size
        for tile in range(tiles):
            numbering.terms[size - 1][tile] = (
                numbering.multisets[size][tile] + numbering.multisets[size - 1][tiles]
            )
            numbering.multisets[size][tile + 1] = (
                numbering.multisets[size][tile] + numbering.multisets[size - 1][tile + 1]
            )


cdef inline size_t first_number(const Numbering* numbering, int size) noexcept nogil:
    """How many multisets have fewer tiles than this."""
    cdef size_t count = 0
    cdef int smaller
    for smaller in range(size):
        count += numbering.multisets[smaller][numbering.tiles]
    return count


cdef inline void _order(Lanes* lanes, int low, int high) noexcept:
    cdef uint8_t first, second
    cdef int lane
    for lane in range(LANES):
        first, second = lanes.tiles[low][lane], lanes.tiles[high][lane]
        lanes.tiles[low][lane], lanes.tiles[high][lane] = min(first, second), max(first, second)


cdef inline void _order_four(Lanes* lanes, int first) noexcept:
    _order(lanes, first, first + 1)
    _order(lanes, first + 2, first + 3)
    _order(lanes, first, first + 2)
    _order(lanes, first + 1, first + 3)
    _order(lanes, first + 1, first + 2)


cdef inline void _sort(Lanes* lanes) noexcept:
    """Batcher's network for eight, which compilers turn into vector instructions."""
    cdef int i
    _order_four(lanes, 0)
    _order_four(lanes, 4)
    for i in range(4):
        _order(lanes, i, i + 4)
    for i in range(2):
        _order(lanes, i + 2, i + 4)
    for i in range(3):
        _order(lanes, 2 * i + 1, 2 * i + 2)


@cython.final
cdef class RackColumn:
    """Racks as a Tallier has read them. Once read, any number of threads may ask about them."""

    cdef Tallier _tallier
    cdef Numbering* _numbering
    cdef uint8_t* _shapes
    cdef uint32_t* _numbers
    cdef Py_ssize_t _size, _capacity
    cdef Py_ssize_t _census[ODD + 1]  # how many racks have each shape
    cdef bytearray _odd  # for each ODD rack in turn its size, its blanks and its real tiles

    def __cinit__(self, Tallier tallier not None):
        self._tallier, self._numbering, self._odd = tallier, &tallier.numbering, bytearray()

    def __dealloc__(self):
        free(self._shapes)
        free(self._numbers)

    def __len__(self):
        return self._size

    cdef int _reserve(self, Py_ssize_t more) except -1:
        cdef Py_ssize_t capacity = max(self._size + more, 2 * self._capacity)
        cdef void* larger
        if self._size + more <= self._capacity:
            return 0
        if (larger := realloc(self._shapes, capacity)) == NULL:
            raise MemoryError()
        self._shapes = <uint8_t*>larger
        if (larger := realloc(self._numbers, capacity * sizeof(uint32_t))) == NULL:
            raise MemoryError()
        self._numbers, self._capacity = <uint32_t*>larger, capacity
        return 0

    def read(self, list racks not None, Py_ssize_t start=0):
        """Add `racks[start:]`. If one of them raises, those before it have been added."""
        cdef Py_ssize_t at = max(start, 0), end = len(racks)
        cdef Lanes lanes
        self._reserve(end - at)
        while at < min(end, len(racks)):  # reading may run code that changes the list
            memset(lanes.tiles, NO_TILE, sizeof(lanes.tiles))
            lanes.count = 0
            try:
                while lanes.count < LANES and at < min(end, len(racks)):
                    at += self._read_known(items_of(racks) + at, min(end, len(racks)) - at, &lanes)
                    if lanes.count < LANES and at < min(end, len(racks)):
                        self._read_any(racks[at], &lanes)
                        at += 1
            finally:
                self._number(&lanes)
            breathe((at - start) * 4 - 1)

    cdef inline int _read_known(self, PyObject** racks, Py_ssize_t count, Lanes* lanes) noexcept:
        """Read racks for as long as they are short, and of known ASCII. Returns how many."""
        cdef const uint32_t* meanings = self._numbering.meanings
        cdef uint8_t* shapes = self._shapes + self._size
        cdef int i, first = lanes.count, lane = first, end = first + min(count, LANES - first)
        cdef Py_ssize_t size, most = self._numbering.most_real
        cdef const uint8_t* text
        cdef uint32_t meaning, total
        while lane < end and is_exact_text(racks[0]) and is_compact_ascii(racks[0]):
            size, text, total = ascii_size(racks[0]), ascii_characters(racks[0]), 0
            if size > most:
                break
            for i in range(MOST_REAL):
                if i == size:
                    break
                meaning = meanings[text[i]]
                lanes.tiles[i][lane] = <uint8_t>meaning
                total += meaning
            if total >= IS_UNKNOWN:
                break
            shapes[lane] = size + 15 * (total >> 16)
            lane += 1
            racks += 1
        lanes.count = lane
        return lane - first

    cdef int _read_any(self, rack, Lanes* lanes) except -1:
        cdef Codec codec = self._tallier.codec
        cdef int i, real, tile, shape = ODD
        cdef Py_UCS4 character
        cdef Rack tiles
        for i in range(MOST_REAL):
            lanes.tiles[i][lanes.count] = NO_TILE
        codec.encode_rack(rack, &tiles)
        real = tiles.size - tiles.blanks
        if real <= self._numbering.most_real and tiles.blanks <= MOST_BLANKS:
            shape = tiles.blanks << 4 | real
            for i in range(real):
                lanes.tiles[i][lanes.count] = tiles.tiles[i] - 1
        else:
            self._odd.append(tiles.size)
            self._odd.append(tiles.blanks)
            self._odd += (<char*>tiles.tiles)[:real]
        self._shapes[self._size + lanes.count] = shape
        lanes.count += 1
        if is_exact_text(<PyObject*>rack) and is_compact_ascii(<PyObject*>rack):
            for character in <str>rack:
                tile = known_tile(codec, character)
                if tile and self._numbering.meanings[<int>character] == IS_UNKNOWN:
                    self._numbering.meanings[<int>character] = tile - 1
        return 0

    cdef inline void _number(self, Lanes* lanes) noexcept:
        cdef const Numbering* numbering = self._numbering
        cdef const uint8_t* shapes = self._shapes + self._size
        cdef uint32_t* numbers = self._numbers + self._size
        cdef int i, lane, count = lanes.count
        cdef uint32_t number
        _sort(lanes)
        for lane in range(count):
            number = 0
            for i in range(MOST_REAL):
                number += numbering.terms[i][lanes.tiles[i][lane]]
            numbers[lane] = number
            self._census[shapes[lane]] += 1
        self._size += count

    cdef void unpack(self, Py_ssize_t place, const uint8_t** odd, Rack* rack) noexcept nogil:
        """The rack at this place. If it is ODD, `odd` points to its record, and moves on."""
        cdef const Numbering* numbering = self._numbering
        cdef int tile = numbering.tiles - 1, shape = self._shapes[place], real = shape & 15
        cdef size_t rest = self._numbers[place] - first_number(numbering, real)
        if shape == ODD:
            rack.size, rack.blanks = odd[0][0], odd[0][1]
            memcpy(rack.tiles, odd[0] + 2, rack.size - rack.blanks)
            odd[0] += 2 + rack.size - rack.blanks
            return
        rack.size, rack.blanks = real + (shape >> 4), shape >> 4
        while real:
            while numbering.multisets[real][tile] > rest:
                tile -= 1
            rest -= numbering.multisets[real][tile]
            real -= 1
            rack.tiles[real] = tile + 1
