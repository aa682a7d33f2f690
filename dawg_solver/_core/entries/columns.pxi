# Gathers notes, weights and spellings by entry, and packs them by rank as docs/format.md says.
#
# What an entry says of its word is a claim, whose number is the word's tag in a WordBuffer. Sorting
# brings a word's claims together, in the order in which they came. Nothing here knows of tiles.

cimport cython
from libc.math cimport INFINITY, nextafter
from libc.stdint cimport UINT32_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset, strlen

from ..base.pace cimport breathe
from ..graph.builder cimport WordBuffer, compare_words, word_length
from ..graph.graph cimport bit_width

from ...errors import LimitError
from ..graph.graph import NOTES, SPELLING_WEIGHTS, SPELLINGS, WEIGHTS

cdef enum Standing:  # of a claim. A note counts only if no claim of better standing has one
    ENTRY
    YIELDING
    DEFAULT  # which adds no word, and whose weight also yields to any other

cdef enum:
    DIGIT = 11  # bits of a weight that one pass sorts by

ctypedef struct Claim:
    double weight  # or -INFINITY
    double excess  # what rounding took from a whole number past 2**53
    uint32_t note, spellings  # where each lies in `Claims._texts`, or 0
    int source  # the number of its list
    Standing standing

ctypedef struct Keyed:
    uint64_t key
    uint32_t rank, claim


@cython.final
cdef class Bytes:
    """Memory that grows at its end."""

    cdef char* data
    cdef size_t size, _capacity

    def __dealloc__(self):
        free(self.data)

    cdef inline char* extend(self, size_t more) except NULL:
        """Room for more bytes, which holds until the next call."""
        cdef void* grown
        if self.size + more >= self._capacity:
            if (grown := realloc(self.data, 2 * self.size + more + 256)) == NULL:
                raise MemoryError()
            self.data, self._capacity = <char*>grown, 2 * self.size + more + 256
        self.size += more
        return self.data + self.size - more

    cdef inline int append(self, const char* text) except -1:
        """Add a text and its zero."""
        cdef size_t size = strlen(text) + 1
        memcpy(self.extend(size), text, size)
        return 0


@cython.final
cdef class Claims:
    """In a list a word or spelling weighs as its heaviest entry. Across lists the later wins."""

    cdef WordBuffer _words
    cdef Bytes _kept, _texts
    cdef bint _has_notes, _has_spellings

    def __cinit__(self, WordBuffer words not None):
        self._words, self._kept, self._texts = words, Bytes(), Bytes()
        self._texts.append(b"")

    cdef inline bint has_any(self) noexcept:
        return self._kept.size != 0

    cdef uint32_t keep(self, const char* text, size_t size) except? 0:
        """Store a note or a spelling for a claim to point to."""
        cdef size_t i, at = self._texts.size
        cdef char* kept
        if not size:
            return 0
        if at + size >= UINT32_MAX:
            raise LimitError("the notes and spellings take more than the limit of 4 GiB")
        kept = self._texts.extend(size + 1)
        for i in range(size):
            kept[i] = text[i] if text[i] else c" "
        kept[size] = 0
        return at

    cdef inline int commit(self, int length, const Claim* claim) except -1:
        """Add the word that has been written to the buffer, with what its entry says."""
        cdef uint32_t tag = 0
        if claim.note or claim.spellings or claim.weight > -INFINITY:
            (<Claim*>self._kept.extend(sizeof(Claim)))[0] = claim[0]
            tag = self._kept.size // sizeof(Claim)
            self._has_notes |= claim.note != 0
            self._has_spellings |= claim.spellings != 0
        elif claim.standing == DEFAULT:
            return 0
        if self.has_any():
            self._words.commit_tagged(length, tag)
        else:
            self._words.commit(length)
        return 0

    cdef inline const Claim* _claim(self, size_t place) noexcept:
        """That of the word at this place in the buffer, or NULL."""
        cdef const uint8_t* word = self._words.text + self._words.starts[place]
        cdef uint32_t tag = 0
        if self._words.starts[place] >= self._words.tagged_from:
            memcpy(&tag, word + word_length(word) + 1, sizeof(tag))
        return <Claim*>self._kept.data + tag - 1 if tag else NULL

    cdef dict pack(self):
        """The sections that hold something, by tag. Leaves each word in the buffer once."""
        cdef Bytes notes = Bytes(), spellings = Bytes(), weighted = Bytes(), lighter = Bytes()
        cdef const Claim* claims = <Claim*>self._kept.data
        cdef const Claim* claim
        cdef const Claim* heaviest
        cdef const uint8_t* text = self._words.text
        cdef uint32_t* starts = self._words.starts
        cdef size_t start, end = 0, rank = 0, count = self._words.count
        cdef uint32_t note, spelled
        cdef bint is_word, several
        if not self.has_any():
            return {}
        self._words.sort()
        while end < count:
            start, heaviest, note, spelled, is_word, several = end, NULL, 0, 0, False, False
            while True:
                breathe(end)
                claim = self._claim(end)
                is_word |= claim == NULL or claim.standing != DEFAULT
                if claim != NULL:
                    if claim.weight > -INFINITY and (heaviest == NULL or _beats(claim, heaviest)):
                        heaviest = claim
                    several |= (note and claim.note) or (spelled and claim.spellings)
                    note, spelled = note or claim.note, spelled or claim.spellings
                end += 1
                if end == count or compare_words(text + starts[start], text + starts[end]):
                    break
            if not is_word:
                continue
            if self._has_notes:
                merged = self._notes(start, end) if several else None
                notes.append(<const char*>merged if several else self._texts.data + note)
            if self._has_spellings:
                merged = self._spellings(start, end, &heaviest, lighter) if several else None
                spellings.append(<const char*>merged if several else self._texts.data + spelled)
            if heaviest != NULL:
                (<Keyed*>weighted.extend(sizeof(Keyed)))[0] = Keyed(0, rank, heaviest - claims)
            starts[rank] = starts[start]
            rank += 1
        self._words.count = rank
        packed = _pack_weights(claims, <Keyed*>weighted.data, weighted.size // sizeof(Keyed), rank)
        sections = {NOTES: _text_section(notes, rank), WEIGHTS: packed}
        if spellings.size > rank:
            sections[SPELLINGS] = _text_section(spellings, rank)
            packed = lighter.data[:lighter.size] if lighter.size else b""
            sections[SPELLING_WEIGHTS] = (len(packed) // 8).to_bytes(4, "little") + packed
        return {tag: section for tag, section in sections.items() if section}

    cdef bytes _notes(self, size_t start, size_t end):
        """The different notes of one word's claims, joined."""
        cdef dict notes = {}
        cdef Standing best = DEFAULT
        cdef const Claim* claim
        cdef size_t place
        for place in range(start, end):
            breathe(place)
            claim = self._claim(place)
            if claim != NULL and claim.note:
                if notes and (claim.standing != best or best == DEFAULT):
                    break
                best, notes[<bytes>(self._texts.data + claim.note)] = claim.standing, None
        return b" / ".join(notes)

    cdef bytes _spellings(self, size_t start, size_t end, const Claim** heaviest, Bytes lighter):
        """One word's spellings, heaviest first, and otherwise in the order in which they came.

        The first weighs as the word does, and `lighter` gets the weights of the others. A later
        list also holds down a spelling in any other case, and all if it gives no spelling.
        """
        cdef const Claim* claims = <Claim*>self._kept.data
        cdef const Claim* claim
        cdef const Claim* later
        cdef dict own = {}, shared = {}  # the number of a claim, by spelling and by its lower case
        cdef list order = []
        cdef size_t place
        for place in range(start, end):
            breathe(place)
            if (claim := self._claim(place)) != NULL:
                spelling = (self._texts.data + claim.spellings).decode("utf-8")
                _keep_best(shared, spelling.lower(), claims, claim)
                if spelling:
                    _keep_best(own, spelling, claims, claim)
        for spelling, place in own.items():
            claim = claims + place
            for key in (spelling.lower(), ""):
                later = claims + <size_t>shared.get(key, place)
                if later.source > claim.source and claim.weight > later.weight > -INFINITY:
                    claim = later
            held = claim != claims + place
            order.append((-claim.weight, -claim.excess, held, len(order), spelling, claim - claims))
        order.sort()
        if heaviest[0] != NULL and heaviest[0].spellings:
            heaviest[0] = claims + <size_t>order[0][5]
        for each in order[1:]:
            place = each[5]
            _put(<uint8_t*>memset(lighter.extend(8), 0, 8), _bits_of(claims[place].weight), 8)
        return "\t".join([each[4] for each in order]).encode()


cdef int _keep_best(dict best, str key, const Claim* claims, const Claim* claim) except -1:
    cdef size_t place = best.setdefault(key, claim - claims)
    if claim.weight > -INFINITY and _beats(claim, claims + place):
        best[key] = claim - claims
    return 0


cdef inline bint _beats(const Claim* claim, const Claim* other) noexcept:
    """Whether a claim with a weight overrules another."""
    if claim.source != other.source and other.weight > -INFINITY:
        return claim.source > other.source
    if claim.weight != other.weight:
        return claim.weight > other.weight
    return claim.excess > other.excess


cdef bytes _text_section(Bytes texts, size_t words):
    return texts.data[:texts.size] if texts.size > words else b""


cdef inline uint64_t _bits_of(double number) noexcept:
    cdef uint64_t bits
    memcpy(&bits, &number, sizeof(bits))
    return bits


cdef inline uint64_t _sort_key(double number) noexcept:
    cdef uint64_t bits = _bits_of(number)
    return ~bits if bits >> 63 else bits | <uint64_t>1 << 63


cdef int _sort_by_key(Keyed* items, size_t count) except -1:
    """A stable radix sort, which passes over the digits that are alike in all the keys."""
    cdef Bytes spare = Bytes()
    cdef Keyed* source = items
    cdef Keyed* target = <Keyed*>spare.extend(count * sizeof(Keyed))
    cdef uint32_t[1 << DIGIT] places
    cdef uint64_t differing = 0, mask = (1 << DIGIT) - 1
    cdef size_t i, total
    cdef int shift = 0
    for i in range(count):
        differing |= items[i].key ^ items[0].key
    while shift < 64 and differing >> shift:
        while not differing >> shift & 1:
            shift += 1
        memset(places, 0, sizeof(places))
        for i in range(count):
            places[source[i].key >> shift & mask] += 1
        total = 0
        for i in range(mask + 1):
            places[i], total = total, total + places[i]
        for i in range(count):
            breathe(i)
            target[places[source[i].key >> shift & mask]] = source[i]
            places[source[i].key >> shift & mask] += 1
        source, target, shift = target, source, shift + DIGIT
    if source != items:
        memcpy(items, source, count * sizeof(Keyed))
    return 0


cdef bytes _pack_weights(const Claim* claims, Keyed* weighted, size_t count, size_t words):
    """The section for `count` words that have a weight, among `words` in all."""
    cdef Bytes by_rank = Bytes(), by_level = Bytes()
    cdef const Claim* claim = NULL
    cdef const Claim* lighter
    cdef uint32_t* levels
    cdef double* values
    cdef size_t i, distinct = 0
    if not count:
        return b""
    for i in range(count):
        weighted[i].key = _sort_key(claims[weighted[i].claim].excess)
    _sort_by_key(weighted, count)
    for i in range(count):
        weighted[i].key = _sort_key(claims[weighted[i].claim].weight)
    _sort_by_key(weighted, count)
    levels = <uint32_t*>memset(by_rank.extend(4 * words), 0, 4 * words)
    values = <double*>by_level.extend(count * sizeof(double))
    for i in range(count):
        lighter, claim = claim, claims + weighted[i].claim
        if not i or claim.weight != lighter.weight or claim.excess != lighter.excess:
            values[distinct] = claim.weight
            distinct += 1
        levels[weighted[i].rank] = distinct
    _part_ties(values, distinct)
    return _weights_section(values, distinct, levels, words)


cdef void _part_ties(double* values, size_t count) noexcept:
    """Whole numbers past 2**53 may round to one float. Such ties are parted, towards zero."""
    cdef size_t i
    for i in range(1, count):
        if values[i] <= values[i - 1] < 0:
            values[i] = nextafter(values[i - 1], 0)
    for i in range(count - 1, 0, -1):
        if values[i] <= values[i - 1]:
            values[i - 1] = nextafter(values[i], 0)


cdef inline void _put(uint8_t* place, uint64_t bits, int size) noexcept:
    """Lay bits over little-endian bytes."""
    cdef int byte
    for byte in range(size):
        place[byte] |= <uint8_t>(bits >> 8 * byte)


cdef bytes _weights_section(
    const double* values, size_t distinct, const uint32_t* levels, size_t words
):
    cdef int width = bit_width(distinct - 1)
    cdef size_t i, at = 0, head = 4 + 8 * distinct + (words + 7) // 8
    cdef bytearray section = bytearray(head + words * width // 8 + 8)
    cdef uint8_t* data = section
    _put(data, distinct, 4)
    for i in range(distinct):
        _put(data + 4 + 8 * i, _bits_of(values[i]), 8)
    for i in range(words):
        if levels[i]:
            data[4 + 8 * distinct + (i >> 3)] |= 1 << (i & 7)
            _put(data + head + (at >> 3), <uint64_t>(levels[i] - 1) << (at & 7), 5)
            at += width
    return (<char*>data)[:head + (at + 7) // 8]
