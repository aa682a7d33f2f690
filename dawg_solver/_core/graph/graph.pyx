"""Checks a packed DAWG, expands it to the layout of graph.pxd, and ranks its words.

docs/format.md describes the packing. Every walk trusts what is checked here: arcs stay in bounds
and lead only to earlier states, no path is a dead end, and the words are few and short enough.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick
from ..base.platform cimport allocate_table, read_64

from ...errors import LexiconFileError

include "cursor.pxi"
include "columns.pxi"

cdef enum:
    HEADER = 12  # bytes: the counts of words, states and arcs
    REACHED = 0x40000000  # marks a state's word count once an arc leads there

ctypedef struct Expansion:
    const uint8_t* stream  # followed by at least 16 readable bytes
    uint64_t stream_bits
    uint32_t state_count, arc_count, tile_count, tallest
    Arc* arcs
    Arc* states  # as an arc to each would describe it, but with its height modulo 256 in `tile`
    uint32_t* counts  # words from each state
    Pace pace


cdef const char* _read_states(Expansion* job) noexcept nogil:
    """Fill `job.arcs`, and return NULL or what is wrong."""
    cdef const uint8_t* stream = job.stream
    cdef Arc* states = job.states
    cdef uint32_t* counts = job.counts
    cdef Arc* arc = job.arcs
    cdef Arc* first
    cdef Arc* arcs_end = job.arcs + job.arc_count
    cdef uint64_t at = 0, bits, mask, words, far, end = job.stream_bits
    cdef uint32_t number, target, tile, previous, height, lengths, final
    cdef uint32_t tile_count = job.tile_count, tile_width = bit_width(tile_count), target_width = 0
    for number in range(1, job.state_count):
        target_width += (number - 1) >> target_width
        final = (stream[at >> 3] >> (at & 7)) & 1
        at += 1
        first, words = arc, final
        mask = previous = height = lengths = 0
        while True:
            bits = read_64(stream + (at >> 3)) >> (at & 7)  # last, far, tile, perhaps a target
            far = -((bits >> 1) & 1)
            at += 2 + tile_width + (target_width & far)
            tile = (bits >> 2) & ((1u << tile_width) - 1)
            target = (bits >> (2 + tile_width)) & ((1u << target_width) - 1)
            target = (target & far) | ((number - 1) & ~far)
            if at > end or arc == arcs_end:
                return "its graph ends too soon"
            if tile <= previous or tile > tile_count:
                return "a tile is out of order or outside the alphabet"
            if target >= number:
                return "an arc does not lead to an earlier state"
            arc[0] = states[target]
            arc.tile = previous = tile
            arc += 1
            mask |= tile_bit(tile)
            lengths |= states[target].lengths
            height = max(height, <uint32_t>states[target].tile)
            words += counts[target] & (REACHED - 1)
            counts[target] |= REACHED
            if bits & 1:
                break
        if height >= job.tallest:
            return "a word is longer than the limit of 63 tiles"
        if words > MAX_WORDS:
            return "it holds more than the limit of 50 million words"
        counts[number] = words
        lengths = (lengths << 1) | (lengths & (1 << LONG)) | final
        states[number] = Arc(mask, first - job.arcs, <uint16_t>lengths, height + 1, arc - first)
        if number & 1023 == 0 and tick(&job.pace, 2048):
            return NULL
    if arc != arcs_end or end - at >= 8 or stream[at >> 3] >> (at & 7):
        return "its graph is followed by stray data"
    for number in range(job.state_count - 1):
        if not counts[number] & REACHED:
            return "a state cannot be reached"
    return NULL


cdef long long _height(const Expansion* job) except -1:
    """The tiles in the longest word, however many."""
    cdef uint32_t* heights = <uint32_t*>calloc(job.arc_count + 1, sizeof(uint32_t))  # by `first`
    cdef const Arc* state
    cdef uint32_t number, i, height = 0
    if heights == NULL:
        raise MemoryError()
    with nogil:
        for number in range(1, job.state_count):
            state, height = job.states + number, 1
            for i in range(state.first, state.first + state.degree):
                if job.arcs[i].degree:
                    height = max(height, heights[job.arcs[i].first] + 1)
            heights[state.first] = height
    free(heights)
    return height


@cython.final
cdef class Graph:
    """An immutable DAWG over the tiles 1 to `tile_count`, with words of at most `longest` tiles."""

    def __cinit__(self, bytes packed not None, int tile_count, int longest=MAX_WORD):
        cdef long long words, states, arcs
        if not 1 <= tile_count <= MAX_TILES or len(packed) < HEADER:
            raise LexiconFileError("its graph has no header or no alphabet")
        words, states, arcs = [int.from_bytes(packed[i:i + 4], "little") for i in (0, 4, 8)]
        # An arc takes at least three bits, so a small file cannot ask for much memory.
        if not 1 <= states <= arcs + 1 or arcs > min(<long long>MAX_ARCS, len(packed) * 8 // 3):
            raise LexiconFileError("its counts of states and arcs do not fit its size")
        self.packed, self.tile_count, self.longest = packed, tile_count, longest
        self.states, self.transitions = states, arcs
        self._expand()
        if ends_word(&self.root) or self.words != words:
            raise LexiconFileError("its graph does not hold the words that it counts")

    def __dealloc__(self):
        free(self.arcs)
        free(self._before)

    def __len__(self):
        return self.words

    cdef int _expand(self) except -1:
        cdef bytes padded = self.packed + bytes(16)
        cdef const char* fault
        cdef Expansion job
        job.stream = <const uint8_t*>padded + HEADER
        job.stream_bits = <uint64_t>(len(self.packed) - HEADER) * 8
        job.state_count, job.arc_count = self.states, self.transitions
        job.tile_count, job.tallest = self.tile_count, self.longest
        job.arcs = self.arcs = <Arc*>allocate_table((self.transitions + 1) * sizeof(Arc))
        job.states = <Arc*>allocate_table(self.states * (sizeof(Arc) + sizeof(uint32_t)))
        try:
            if job.arcs == NULL or job.states == NULL:
                raise MemoryError()
            job.counts = <uint32_t*>(job.states + self.states)
            job.counts[0] = self.states > 1  # the lone state of an empty lexicon ends no word
            job.states[0] = Arc(0, 0, job.counts[0], 0, 0)
            start_pace(&job.pace)
            fault = _read_states(&job)
            end_pace(&job.pace)
            if fault != NULL:
                raise LexiconFileError(fault.decode("ascii"))
            self.root = job.states[self.states - 1]
            self.longest, self.root.tile = self.root.tile, 0
            self.words = job.counts[self.states - 1]
            if job.tallest > 255:
                self.longest = _height(&job)
                if self.longest > <int>job.tallest:
                    raise LexiconFileError(f"a key is over the limit of {job.tallest:,} bytes")
        finally:
            free(job.states)
        return 0

    cdef const uint32_t* words_before(self) except NULL:
        """A running total of the words below each arc, modulo 2**32, made on first use.

        Only differences between arcs of one state mean anything, and those never wrap.
        """
        cdef uint32_t* before = self._before
        cdef Py_ssize_t i
        if before == NULL:
            before = <uint32_t*>malloc((self.transitions + 1) * sizeof(uint32_t))
            if before == NULL:
                raise MemoryError()
            before[0] = 0
            for i in range(self.transitions):
                before[i + 1] = before[i] + _words_below(before, self.arcs + i)
            self._before = before
        return before

    cdef Py_ssize_t words_below(self, const Arc* arc) except -1:
        """How many words run through `arc`, the one that ends there included."""
        return _words_below(self.words_before(), arc)

    cdef Ranks ranks(self) except *:
        return Ranks(self.arcs, &self.root, self.words_before())

    cdef Py_ssize_t rank(self, const uint8_t* prefix, int length) except -1:
        """How many words come before `prefix`, which must be a path."""
        cdef Ranks ranks = self.ranks()
        return rank_in(&ranks, prefix, length)

    cdef int word_at(self, Py_ssize_t rank, uint8_t* word) except -1:
        """Write the word of this rank, which must exist, and return its length."""
        cdef const uint32_t* before = self.words_before()
        cdef const Arc* arc = &self.root
        cdef uint32_t i, left = rank
        cdef int length = 0
        while left or not ends_word(arc):
            left -= ends_word(arc)
            i = arc.first
            while left >= before[i + 1] - before[i]:
                left -= before[i + 1] - before[i]
                i += 1
            arc = self.arcs + i
            word[length] = arc.tile
            length += 1
        return length

    def find_run(self, runs):
        """The first of these runs of tile numbers to be found inside some word, or None."""
        cdef list by_first_tile = [[] for _ in range(MAX_TILES + 1)]
        cdef bytes run
        cdef Py_ssize_t i
        for run in runs:
            by_first_tile[run[0]].append(run)
        for i in range(self.transitions):
            breathe(i)
            for run in <list>by_first_tile[self.arcs[i].tile]:
                if follow(self.arcs, self.arcs + i, <const uint8_t*>run + 1, len(run) - 1) != NULL:
                    return run
        return None


cdef inline uint32_t _words_below(const uint32_t* before, const Arc* arc) noexcept nogil:
    return ends_word(arc) + before[arc.first + arc.degree] - before[arc.first]
