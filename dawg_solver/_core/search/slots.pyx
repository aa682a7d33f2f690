"""The words that still fit each slot of a crossword, kept arc consistent as words are tried.

A slot's words are a bit set, of which only the blocks that are not empty are stored. Each of its
places holds the tiles that those words have there. When a place loses a tile, so does the place
that crosses it, and the crossing slot loses words in turn. The search itself is in Python.
"""

from bisect import bisect_left

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from ..base.platform cimport count_bits, lowest_bit

cdef enum:
    MAX_LENGTH = 32
    SEVERAL = 8  # heavy words, without which a slot keeps its light ones
    FEW_WORDS = 24  # up to which it is quicker to read each word than to look for each tile

ctypedef struct Table:  # the words of one length
    size_t words, blocks
    const uint8_t* tiles
    const uint8_t* grades  # how heavy each word is. The heaviest come first
    uint64_t* rows  # by place, tile and block: the words that have that tile there

ctypedef struct Slot:
    int length
    int narrowed  # whether it waits in the queue
    int last  # the word that it was last left with, or -1
    int[MAX_LENGTH] crosser  # the slot that crosses each place, or -1
    int[MAX_LENGTH] crossed  # the place in that slot
    double[MAX_LENGTH] blame  # how often each crossing has emptied a slot
    size_t held  # where a frame has the tiles of its places

ctypedef struct Block:
    size_t number
    uint64_t bits

ctypedef struct Domain:  # a frame starts with one for each slot
    uint64_t start, blocks, words


cdef void* _zeros(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError
    return memory


cdef inline uint64_t _before(Block block, size_t end) noexcept:
    """The bits of the words whose numbers are less than `end`."""
    if block.number != end // 64:
        return block.bits if block.number < end // 64 else 0
    return block.bits & ((1ULL << end % 64) - 1)


@cython.final
@cython.auto_pickle(False)
cdef class Slots:
    """`tables` gives for each length the words' tile numbers, end to end, and a grade for each.

    A pattern has a slot's given tiles, with 0 for an open square. A crossing is a slot and a place
    in it, and another. Call `settle` first.
    """

    cdef Table[MAX_LENGTH + 1] tables
    cdef double[256] worth  # by grade
    cdef Slot* slots
    cdef int* queue
    cdef uint64_t* frames  # the first, and one for each `place` or `confine` in force
    cdef uint64_t* frame  # the last of them
    cdef size_t* marks  # for each frame, its first block. Earlier ones must not change
    cdef Block* blocks
    cdef size_t used, room, frame_size
    cdef int count, tiles, limbs, depth, waiting
    cdef tuple sources
    cdef readonly int emptied  # the slot that last ran out of words

    def __cinit__(self, dict tables not None, list patterns not None, crossings):
        cdef int number, place, other, spot
        cdef bytes tiles, grades, pattern
        self.sources = tuple([(bytes(pair[0]), bytes(pair[1])) for pair in tables.values()])
        self.count = len(patterns)
        for tiles, _ in self.sources:
            self.tiles = max(self.tiles, _greatest(tiles) + 1)
        self.limbs = self.tiles // 64 + (self.tiles < 256)
        for number, (tiles, grades) in zip(tables, self.sources):
            if not (0 < number <= MAX_LENGTH and len(tiles) == number * len(grades)):
                raise ValueError("a table does not fit its length")
            self._tabulate(number, tiles, grades)
        self.slots = <Slot*>_zeros(self.count, sizeof(Slot))
        self.queue = <int*>_zeros(self.count, sizeof(int))
        self.marks = <size_t*>_zeros(self.count + 2, sizeof(size_t))
        self.frame_size = 3 * self.count
        for number, pattern in enumerate(patterns):
            if len(pattern) not in tables:
                raise ValueError("a slot has no table")
            self.slots[number].length, self.slots[number].held = len(pattern), self.frame_size
            self.slots[number].last = -1
            self.frame_size += len(pattern) * self.limbs
            memset(self.slots[number].crosser, 255, sizeof(int) * MAX_LENGTH)
        self.frame = self.frames = <uint64_t*>_zeros((self.count + 2) * self.frame_size, 8)
        for number, place, other, spot in crossings:
            self._cross(number, place, other, spot)
            self._cross(other, spot, number, place)
        for number, pattern in enumerate(patterns):
            self._start(number, pattern)

    def __dealloc__(self):
        for length in range(MAX_LENGTH + 1):
            free(self.tables[length].rows)
        free(self.slots)
        free(self.queue)
        free(self.marks)
        free(self.frames)
        free(self.blocks)

    cdef int _tabulate(self, int length, bytes tiles, bytes grades) except -1:
        cdef Table* table = &self.tables[length]
        cdef size_t word, row
        cdef int place
        table.tiles, table.grades, table.words = tiles, grades, len(grades)
        table.blocks = (table.words + 63) // 64
        table.rows = <uint64_t*>_zeros(length * self.tiles * table.blocks, 8)
        for word in range(table.words):
            for place in range(length):
                row = place * self.tiles + table.tiles[word * length + place]
                table.rows[row * table.blocks + word // 64] |= 1ULL << word % 64
        return 0

    cdef int _cross(self, int number, int place, int other, int spot) except -1:
        self._domain(number)
        if not 0 <= place < self.slots[number].length:
            raise IndexError("there is no such place")
        self.slots[number].crosser[place], self.slots[number].crossed[place] = other, spot
        self.slots[number].blame[place] = 1
        return 0

    cdef int _start(self, int number, const uint8_t* pattern) except -1:
        """Give a slot the words that match its pattern."""
        cdef Slot* slot = &self.slots[number]
        cdef Table* table = &self.tables[slot.length]
        cdef Domain* domain = self._domain(number)
        cdef size_t block
        cdef uint64_t bits
        cdef int place, tile
        domain.start = self._reserve(table.blocks)
        for block in range(table.blocks):
            bits = _before(Block(block, ~0ULL), table.words)
            for place in range(slot.length):
                tile = pattern[place]
                if tile:
                    bits &= self._row(table, place, tile)[block] if tile < self.tiles else 0
            self.blocks[domain.start + block] = Block(block, bits)
        domain.blocks = table.blocks
        self._compact(domain)
        for place in range(slot.length):
            for tile in range(self.tiles):
                self._held(number, place)[tile // 64] |= 1ULL << tile % 64
        return 0

    cdef inline Domain* _domain(self, int number) except NULL:
        if not 0 <= number < self.count:
            raise IndexError("there is no such slot")
        return <Domain*>self.frame + number

    cdef inline uint64_t* _held(self, int number, int place) noexcept:
        return self.frame + self.slots[number].held + place * self.limbs

    cdef inline const uint64_t* _row(self, Table* table, int place, int tile) noexcept:
        return table.rows + (place * self.tiles + tile) * table.blocks

    cdef Py_ssize_t _reserve(self, size_t count) except -1:
        cdef void* grown
        if self.used + count > self.room:
            grown = realloc(self.blocks, 2 * (self.used + count) * sizeof(Block))
            if grown == NULL:
                raise MemoryError
            self.blocks, self.room = <Block*>grown, 2 * (self.used + count)
        self.used += count
        return self.used - count

    cdef int _own(self, Domain* domain) except -1:
        """Copy blocks that an earlier frame needs as they are."""
        cdef size_t start
        if domain.start < self.marks[self.depth]:
            start = self._reserve(domain.blocks)
            memcpy(self.blocks + start, self.blocks + domain.start, domain.blocks * sizeof(Block))
            domain.start = start
        return 0

    cdef void _compact(self, Domain* domain) noexcept:
        cdef Block* blocks = self.blocks + domain.start
        cdef size_t i, kept = 0, words = 0
        for i in range(domain.blocks):
            words += count_bits(blocks[i].bits)
            blocks[kept] = blocks[i]
            kept += blocks[kept].bits != 0
        domain.blocks, domain.words = kept, words

    cdef inline void _enqueue(self, int number) noexcept:
        if not self.slots[number].narrowed:
            self.slots[number].narrowed = True
            self.queue[self.waiting] = number
            self.waiting += 1

    cdef int _strike(self, int number, size_t word, bint others) except -1:
        """Take a word from a slot, or else all its other words."""
        cdef Domain* domain = self._domain(number)
        cdef uint64_t bits, words = domain.words
        cdef size_t i
        self._own(domain)
        for i in range(domain.start, domain.start + domain.blocks):
            bits = <uint64_t>(self.blocks[i].number == word // 64) << word % 64
            self.blocks[i].bits &= bits if others else ~bits
        self._compact(domain)
        if domain.words != words:
            self._enqueue(number)
        return 0

    cdef bint _has(self, Domain* domain, size_t word) noexcept:
        cdef Block* blocks = self.blocks + domain.start
        cdef size_t low = 0, high = domain.blocks, middle
        while low < high:
            middle = (low + high) // 2
            if blocks[middle].number == word // 64:
                return blocks[middle].bits >> word % 64 & 1
            low, high = (middle + 1, high) if blocks[middle].number < word // 64 else (low, middle)
        return False

    cdef int _filter(self, int number, int place, const uint64_t* allowed) except -1:
        """Keep the words that have an allowed tile at a place. Returns whether it held others."""
        cdef Domain* domain = <Domain*>self.frame + number
        cdef Table* table = &self.tables[self.slots[number].length]
        cdef uint64_t* held = self._held(number, place)
        cdef const uint64_t* rows[256]
        cdef Block* blocks
        cdef int limb, row, count = 0, lost = 0, kept = 0
        cdef uint64_t bits
        cdef size_t i
        for limb in range(self.limbs):
            lost += count_bits(held[limb] & ~allowed[limb])
            kept += count_bits(held[limb] & allowed[limb])
        if not lost:
            return False
        for limb in range(self.limbs):
            bits = held[limb] & (allowed[limb] if kept < lost else ~allowed[limb])
            held[limb] &= allowed[limb]
            while bits:
                rows[count] = self._row(table, place, 64 * limb + lowest_bit(bits))
                count, bits = count + 1, bits & (bits - 1)
        self._own(domain)
        blocks = self.blocks + domain.start
        for i in range(domain.blocks):
            bits = 0
            for row in range(count):
                bits |= rows[row][blocks[i].number]
            blocks[i].bits &= bits if kept < lost else ~bits
        self._compact(domain)
        return True

    cdef void _survey(self, int number, int place) noexcept:
        """Find the tiles that a slot's words still have at a place."""
        cdef Domain* domain = <Domain*>self.frame + number
        cdef int length = self.slots[number].length, limb, tile
        cdef Table* table = &self.tables[length]
        cdef Block* blocks = self.blocks + domain.start
        cdef uint64_t* held = self._held(number, place)
        cdef const uint64_t* row
        cdef uint64_t bits, found = 0
        cdef size_t i
        if domain.words <= FEW_WORDS and self.limbs == 1:
            for i in range(domain.blocks):
                bits = blocks[i].bits
                while bits:
                    tile = table.tiles[(64 * blocks[i].number + lowest_bit(bits)) * length + place]
                    found, bits = found | 1ULL << tile, bits & (bits - 1)
            held[0] = found
            return
        for limb in range(self.limbs):
            bits = held[limb]
            while bits:
                row = self._row(table, place, 64 * limb + lowest_bit(bits))
                for i in range(domain.blocks):
                    if row[blocks[i].number] & blocks[i].bits:
                        break
                else:
                    held[limb] ^= bits & (~bits + 1)
                bits &= bits - 1

    cdef inline bint _is_unsettled(self, int number, int place) noexcept:
        """Whether a place is crossed, and holds more than one tile."""
        cdef int limb, tiles = 0
        for limb in range(self.limbs):
            tiles += count_bits(self._held(number, place)[limb])
        return tiles > 1 and self.slots[number].crosser[place] >= 0

    cdef int _propagate(self) except -1:
        """Pass on what the queued slots have lost, the smallest first. False if one is emptied."""
        cdef Domain* domains = <Domain*>self.frame
        cdef Slot* slot
        cdef Block block
        cdef int i, best, number, place, other, spot
        while self.waiting:
            best = 0
            for i in range(1, self.waiting):
                if domains[self.queue[i]].words < domains[self.queue[best]].words:
                    best = i
            number, self.waiting = self.queue[best], self.waiting - 1
            self.queue[best], slot = self.queue[self.waiting], &self.slots[number]
            slot.narrowed = False
            if not domains[number].words:
                return self._fail(number)
            for place in range(slot.length):
                other, spot = slot.crosser[place], slot.crossed[place]
                if other >= 0:
                    self._survey(number, place)
                    if self._filter(other, spot, self._held(number, place)):
                        self._enqueue(other)
                        if not domains[other].words:
                            slot.blame[place] += 1
                            self.slots[other].blame[spot] += 1
                            return self._fail(other)
            if domains[number].words == 1:  # no other slot may have that word
                block = self.blocks[domains[number].start]
                slot.last = 64 * block.number + lowest_bit(block.bits)
                for other in range(self.count):
                    if other != number and self.slots[other].length == slot.length:
                        if self._has(domains + other, slot.last):
                            self._strike(other, slot.last, False)
        return True

    cdef bint _fail(self, int number) noexcept:
        self.emptied = number
        while self.waiting:
            self.waiting -= 1
            self.slots[self.queue[self.waiting]].narrowed = False
        return False

    def settle(self):
        """Make the slots consistent for the first time. False if one is left with no word."""
        for number in range(self.count):
            self._enqueue(number)
        return self._propagate() == 1

    def place(self, int number, size_t word):
        """Try a word, until `undo`. False if that leaves a slot with none."""
        self._push()
        self._strike(number, word, True)
        return self._propagate() == 1

    def confine(self, int grade):
        """Try only words of this grade or more, in each slot that has several. Else as `place`."""
        cdef Domain* domain
        cdef Block* blocks
        cdef Table* table
        cdef size_t i, end, heavy
        cdef int number
        self._push()
        for number in range(self.count):
            domain, table = self._domain(number), &self.tables[self.slots[number].length]
            end = bisect_left(table.grades[:table.words][::-1], grade)
            end, heavy, blocks = table.words - end, 0, self.blocks + domain.start
            for i in range(domain.blocks):
                heavy += count_bits(_before(blocks[i], end))
            if SEVERAL <= heavy < domain.words:
                self._own(domain)
                for i in range(domain.start, domain.start + domain.blocks):
                    self.blocks[i].bits = _before(self.blocks[i], end)
                self._compact(domain)
                self._enqueue(number)
        return self._propagate() == 1

    cdef int _push(self) except -1:
        if self.depth > self.count:
            raise IndexError("every slot is being tried")
        memcpy(self.frame + self.frame_size, self.frame, 8 * self.frame_size)
        self.frame, self.depth = self.frame + self.frame_size, self.depth + 1
        self.marks[self.depth] = self.used
        return 0

    def strike(self, int number, size_t word):
        """Rule a word out, until the last one placed is undone. False as for `place`."""
        self._strike(number, word, False)
        return self._propagate() == 1

    def undo(self):
        """Take back the last `place` or `confine`, and all that followed from it."""
        if not self.depth:
            raise IndexError("no word is being tried")
        self.used = self.marks[self.depth]
        self.frame, self.depth = self.frame - self.frame_size, self.depth - 1

    def restart(self, worth):
        """Undo everything, and set the worth of each of the 256 grades. The blame stays."""
        while self.depth:
            self.undo()
        self.worth = worth

    def words(self, int number, Py_ssize_t limit=-1):
        """The numbers of the words that a slot still has, in order, or of the first so many."""
        cdef Domain* domain = self._domain(number)
        cdef uint64_t bits
        cdef size_t i
        found = []
        for i in range(domain.start, domain.start + domain.blocks):
            bits = self.blocks[i].bits
            while bits and len(found) != limit:
                found.append(64 * self.blocks[i].number + lowest_bit(bits))
                bits &= bits - 1
        return found

    @property
    def decided(self):
        """How many slots have one word left."""
        cdef int number, count = 0
        for number in range(self.count):
            count += self._domain(number).words == 1
        return count

    def tightest(self):
        """The undecided slot with the fewest words for the blame on its open crossings, or -1."""
        cdef Domain* domains = <Domain*>self.frame
        cdef int number, place, best = -1
        cdef double blame, most = 0
        for number in range(self.count):
            if domains[number].words > 1:
                blame = 0.01
                for place in range(self.slots[number].length):
                    if self._is_unsettled(number, place):
                        blame += self.slots[number].blame[place]
                if blame / domains[number].words > most:
                    best, most = number, blame / domains[number].words
        return best

    def likeliest(self, int number, uint64_t salt, double noise):
        """The word whose worth, times that of the words it leaves each crossing slot, is greatest.

        Each product is scaled at random by up to 1 + `noise`. But the word that the slot last had
        is taken if it still fits, so that a restart does not lose the corners that were filled.
        """
        cdef Domain* domain = self._domain(number)
        cdef Slot* slot = &self.slots[number]
        cdef Table* table = &self.tables[slot.length]
        cdef double[MAX_LENGTH][256] support
        cdef int[MAX_LENGTH] places
        cdef int place, count = 0
        cdef size_t i, word, best = 0
        cdef uint64_t bits
        cdef double value, most = -1
        if slot.last >= 0 and self._has(domain, slot.last):
            return slot.last
        for place in range(slot.length):
            if self._is_unsettled(number, place):
                self._weigh(slot.crosser[place], slot.crossed[place], support[count])
                places[count], count = place, count + 1
        for i in range(domain.start, domain.start + domain.blocks):
            bits = self.blocks[i].bits
            while bits:
                word, bits = 64 * self.blocks[i].number + lowest_bit(bits), bits & (bits - 1)
                salt = salt * 6364136223846793005ULL + 1442695040888963407ULL
                value = self.worth[table.grades[word]] * (1 + noise * (salt >> 40) / (1 << 24))
                for place in range(count):
                    value *= support[place][table.tiles[word * slot.length + places[place]]]
                if value > most:
                    best, most = word, value
        return best

    cdef void _weigh(self, int number, int place, double* support) noexcept:
        """Add up the worth of a slot's words by their tile at a place."""
        cdef Domain* domain = <Domain*>self.frame + number
        cdef int length = self.slots[number].length
        cdef Table* table = &self.tables[length]
        cdef uint64_t bits
        cdef size_t i, word
        memset(support, 0, self.tiles * sizeof(double))
        for i in range(domain.start, domain.start + domain.blocks):
            bits = self.blocks[i].bits
            while bits:
                word, bits = 64 * self.blocks[i].number + lowest_bit(bits), bits & (bits - 1)
                support[table.tiles[word * length + place]] += self.worth[table.grades[word]]


cdef int _greatest(bytes tiles) noexcept:
    cdef const uint8_t* data = tiles
    cdef uint8_t greatest = 0
    for i in range(len(tiles)):
        greatest = max(greatest, data[i])
    return greatest
