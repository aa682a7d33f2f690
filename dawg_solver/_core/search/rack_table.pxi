# A tally for every rack of one number of blanks and up to so many real tiles, by its number.
#
# A rack makes a word if it holds enough of the word's tiles. So each word marks its own multisets
# that the blanks would complete, and then every multiset gathers the marks of those within it.
#
# - For BEST a mark is the multiset's score and the word's rank, and gathering keeps the greatest.
# - For WORDS gathering adds, so the marks on a word's multisets within any rack must come to 1 or
#   to 0. By Möbius inversion, one of d different tiles that has e more than enough gets
#   (-1)**e * C(d - 1, e).
# - For ANAGRAMS only the multisets that need every blank are marked, and nothing is gathered.

cdef enum:  # costs, in the policy's steps
    LOOKUP_STEPS = 2
    WORD_STEPS = 24
    MARK_STEPS = 3

ctypedef struct Marks:  # of one word
    uint8_t tiles[SHAPED_LENGTH + 1]  # sorted, from 0
    uint32_t tails[MOST_BLANKS + 1][SHAPED_LENGTH + 1]  # what tiles[i:] number, after d are dropped
    int length
    uint32_t rank


@cython.final
@cython.internal
cdef class RackTable(Aid):
    cdef Tally tally
    cdef int blanks, real
    cdef int32_t* entries
    cdef int _rank_bits
    cdef Question _question  # only until it is built
    cdef const Numbering* _numbering
    cdef const int* _values
    cdef int32_t _coefficients[SHAPED_LENGTH + 1][MOST_BLANKS + 1]  # by d and e

    def __cinit__(self, Question question not None, int shape):
        cdef int d, e
        self._question, self.tally = question, question.tally
        self.blanks, self.real = shape >> 4, max(shape & 15, 2)
        self._numbering, self._values = &question.tallier.numbering, question.tallier.values
        self._rank_bits = question.tallier.rank_bits
        for d in range(SHAPED_LENGTH + 1):
            self._coefficients[d][0] = 1
            for e in range(1, min(d, MOST_BLANKS + 1)):
                self._coefficients[d][e] = -self._coefficients[d][e - 1] * (d - e) // e

    def __dealloc__(self):
        free(self.entries)

    cdef int plan(self, Index index) except -1:
        cdef long long marks, ways, size = first_number(self._numbering, self.real + 1)
        cdef int length, dropped
        self.memory, self.query_steps = size * sizeof(int32_t), LOOKUP_STEPS
        self.build_steps = size // 4 if self.tally == ANAGRAMS else size
        for length in range(self._question.least, self._longest() + 1):
            marks = ways = 1
            for dropped in range(1, min(self.blanks, length) + 1):
                ways = ways * (length - dropped + 1) // dropped
                marks += ways
            self.build_steps += index.count(length) * (WORD_STEPS + marks * MARK_STEPS)
        return 0

    cdef inline int _longest(self) noexcept:
        return min(self._question.most, self.real + self.blanks)

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef int32_t* sizes[MOST_REAL + 1]  # where the multisets of each size start
        cdef int size, top_score = self.real * self._question.tallier.top_value
        cdef uint8_t no_prefix = 0
        cdef Counter c
        if self.tally == BEST and bit_width(top_score) + self._rank_bits > 31:
            return False
        self.entries = <int32_t*>allocate_table(self.memory)
        if self.entries == NULL:
            return False
        with nogil:
            memset(self.entries, 0, self.memory)
        for size in range(self.real + 1):
            sizes[size] = self.entries + first_number(self._numbering, size)
        self._question.start_counter(&c)
        try:
            c.table, c.rack.size, c.rack.blanks = <PyObject*>self, 0, 0
            start_rack(&c)
            index.walk_prefix(&no_prefix, 0, self._question.least, self._longest(), &c.found)
            if not _sift(&c.found) and self.tally != ANAGRAMS:
                self._gather(sizes, self._numbering.tiles, self.real, &c.found.pace)
            end_pace(&c.found.pace)
        finally:
            free_found(&c.found)
        self._question = None
        return True

    cdef void add_word(self, const uint8_t* word, uint32_t rank) noexcept nogil:
        """Make the marks of a word, which lies as in `Words`."""
        cdef int i, j, dropped, length = word[0], different = 0, score = 0
        cdef Marks marks
        word += 1
        for i in range(length):
            j = i
            while j and marks.tiles[j - 1] >= word[i]:
                marks.tiles[j] = marks.tiles[j - 1]
                j -= 1
            marks.tiles[j] = word[i] - 1
            different += j == 0 or marks.tiles[j - 1] != word[i] - 1
            score += self._values[word[i]]
        marks.tiles[length], marks.length, marks.rank = NO_TILE, length, rank
        for dropped in range(min(self.blanks, length) + 1):
            marks.tails[dropped][length] = 0
            for i in range(length - 1, dropped - 1, -1):
                marks.tails[dropped][i] = (
                    marks.tails[dropped][i + 1] + self._numbering.terms[i - dropped][marks.tiles[i]]
                )
        self._mark(&marks, 0, 0, 0, different, score)

    cdef void _mark(
        self, Marks* marks, int start, int dropped, uint32_t head, int different, int score
    ) noexcept nogil:
        """Mark what is left once tiles before `start` were dropped, and go on to drop more."""
        cdef uint32_t number = head + marks.tails[dropped][start]
        cdef int i, tile, spare = min(self.blanks, marks.length) - dropped
        cdef int32_t mark
        if marks.length - dropped > self.real:
            pass
        elif self.tally == WORDS:
            self.entries[number] += self._coefficients[different][spare]
        elif self.tally == BEST:
            mark = <int32_t>merit(score, marks.rank, self._rank_bits)
            self.entries[number] = max(self.entries[number], mark)
        elif dropped == self.blanks:
            self.entries[number] += 1
        for i in range(start, marks.length if spare else 0):
            tile = marks.tiles[i]
            if i == start or tile != marks.tiles[i - 1]:  # of equal tiles, the first go first
                self._mark(
                    marks, i + 1, dropped + 1, number - marks.tails[dropped][i],
                    different - (tile != marks.tiles[i + 1]), score - self._values[tile + 1],
                )

    cdef bint _gather(self, int32_t** sizes, int tiles, int most, Pace* pace) noexcept nogil:
        """Gather among the multisets of the first `tiles`, of up to `most`. Says whether to stop.

        Those whose last tile is t lie together in each size, in the order of what they are without
        it. They take the marks of the ones that lack t, and then are the same problem, one smaller.
        """
        cdef int32_t* with_tile[MOST_REAL]
        cdef int tile, size
        cdef size_t count
        if most == 2:
            if self.tally == WORDS:
                _gather_pairs(sizes, tiles, True)
            else:
                _gather_pairs(sizes, tiles, False)
            return tick(pace, 4 * tiles)
        for tile in range(tiles - 1, -1, -1):
            for size in range(most):
                with_tile[size] = sizes[size + 1] + self._numbering.multisets[size + 1][tile]
                count = self._numbering.multisets[size][tile]
                _join_all(with_tile[size], sizes[size], count, self.tally == WORDS)
            if self._gather(with_tile, tile + 1, most - 1, pace):
                return True
        return False


cdef inline int32_t _join(int32_t first, int32_t second, bint adding) noexcept nogil:
    return <int32_t>(<uint32_t>first + <uint32_t>second) if adding else max(first, second)


cdef inline void _join_all(
    int32_t* target, const int32_t* source, size_t count, bint adding
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        target[i] = _join(target[i], source[i], adding)


cdef inline void _gather_pairs(int32_t** sizes, int tiles, bint adding) noexcept nogil:
    cdef int32_t* singles = sizes[1]
    cdef int32_t* pairs = sizes[2] + tiles * (tiles + 1) // 2
    cdef int32_t single, empty = sizes[0][0]
    cdef Py_ssize_t i, tile
    for tile in range(tiles - 1, -1, -1):
        single = singles[tile] = _join(singles[tile], empty, adding)
        pairs -= tile + 1
        pairs[tile] = _join(pairs[tile], single, adding)
        for i in range(tile):
            pairs[i] = _join(pairs[i], _join(singles[i], single, adding), adding)
