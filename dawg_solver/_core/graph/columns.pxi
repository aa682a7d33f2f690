# What stands beside the words, by rank: weights, notes and spellings. A column is checked and
# expanded on first use. docs/format.md describes the packing.

cimport cython
from libc.math cimport INFINITY, isfinite
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..base.pace cimport breathe
from ..base.platform cimport count_bits, lowest_bit, read_64

from ...errors import LexiconFileError

NOTES, WEIGHTS, SPELLINGS = b"note", b"wght", b"spel"  # the tags of their sections
SPELLING_WEIGHTS = b"spwt"
COLUMNS = {NOTES: "notes", WEIGHTS: "weights", SPELLINGS: "spellings"}

cdef enum:
    WEIGHTS_HEADER = 4  # bytes: the count of distinct weights


def damaged(source, fault):
    """The error for a file with this fault."""
    return LexiconFileError(f"{source} is damaged: {fault}; copy or build it again")


@cython.final
cdef class Columns:
    """`sections` are a file's optional ones by tag, unknown ones too. `source` is for messages."""

    def __cinit__(self, dict sections not None, Py_ssize_t words, str source not None):
        self.sections, self.words, self.source, self._texts = sections, words, source, {}

    @property
    def names(self):
        """Those of the columns that are present. Expands none of them."""
        return tuple([name for tag, name in COLUMNS.items() if self.sections.get(tag)])

    @property
    def weights(self):
        return self.weights_or_none()

    @property
    def notes(self):
        """Each word's note, or an empty string."""
        return self.texts(NOTES)

    @property
    def spellings(self):
        """Each word's spellings, heaviest first and joined by tabs, or an empty string."""
        return self.texts(SPELLINGS)

    @property
    def spelling_weights(self):
        """By rank, the weights of a word's spellings after its first, with -inf for none.

        None if there are no spellings, or if release 1.1 stored them.
        """
        packed = self.sections.get(SPELLING_WEIGHTS)
        if packed and SPELLING_WEIGHTS not in self._texts and self.spellings:
            if (weights := _spelling_weights(packed, self.spellings)) is None:
                raise damaged(self.source, "the weights of its spellings do not match them")
            self._texts[SPELLING_WEIGHTS] = weights
        return self._texts.get(SPELLING_WEIGHTS)

    cpdef str spelling(self, Py_ssize_t rank):
        """A word's heaviest spelling, or an empty string."""
        cdef list spellings = self.texts(SPELLINGS)
        if spellings is None or not 0 <= rank < self.words:
            return ""
        cdef str joined = spellings[rank]
        return joined.partition("\t")[0] if "\t" in joined else joined

    def weight(self, Py_ssize_t rank, typed, words):
        """That of the spelling `typed`, in any case. Else, or for `words[rank]`, the word's."""
        cdef Weights weights = self.weights_or_none()
        if weights is None or not 0 <= rank < self.words:
            return None
        if SPELLING_WEIGHTS in self.sections and rank in (self.spelling_weights or ()):
            for spelling, weight in self.spelled(rank) if typed != words[rank] else ():
                if _caseless(spelling) == _caseless(typed):
                    return weight
        return weights.values[weights.levels[rank]] if weights.levels[rank] else None

    def spelled(self, Py_ssize_t rank):
        """A word's spellings, heaviest first, each with its weight or None."""
        if not self.spelling(rank):
            return []
        spellings = self.spellings[rank].split("\t")
        weights = [self.weights and self.weights[rank]] * len(spellings)
        if weights[0] is not None and self.spelling_weights:
            for place, weight in enumerate(self.spelling_weights.get(rank, ()), 1):
                weights[place] = min(weight, weights[0]) if weight > -INFINITY else None
        return list(zip(spellings, weights))

    cdef Weights weights_or_none(self):
        if self._weights is None and self.sections.get(WEIGHTS):
            try:
                weights = Weights(self.sections[WEIGHTS], self.words)
            except LexiconFileError as error:
                raise damaged(self.source, error) from None
            if self._weights is None:  # or another thread was quicker, and is using its own
                self._weights = weights
        return self._weights

    cdef list texts(self, bytes tag):
        if tag not in self._texts and self.sections.get(tag):
            self._texts[tag] = self._checked_text(tag).split("\0")[:self.words]
        return self._texts.get(tag)

    def checked(self, bytes tag not None):
        """A column as a file holds it, which is empty if there is none."""
        if tag == WEIGHTS:
            self.weights_or_none()
        elif self.sections.get(tag):
            self._checked_text(tag)
        return self.sections.get(tag, b"")

    cdef str _checked_text(self, bytes tag):
        """A column of text in one piece, with a zero after each word's part."""
        try:
            text = self.sections[tag].decode()
            whole = text.count("\0") == self.words and text.endswith("\0")
            if whole and not (tag == SPELLINGS and _has_empty_spelling(text)):
                return text
        except UnicodeDecodeError:
            pass
        raise damaged(self.source, f"its {COLUMNS[tag]} do not match its words")


cdef bint _has_empty_spelling(str text) except -1:
    return text.startswith("\t") or "\t\t" in text or "\t\0" in text or "\0\t" in text


cdef str _caseless(text):
    from unicodedata import normalize

    return normalize("NFC", text).lower().replace("’", "'")


cdef dict _spelling_weights(bytes packed, list spellings):
    """The section as a dict, or None if it is not sound."""
    cdef Py_ssize_t rank, more, at = 0, count = int.from_bytes(packed[:WEIGHTS_HEADER], "little")
    cdef dict by_rank = {}
    cdef uint64_t bits
    cdef double weight, previous
    if len(packed) != WEIGHTS_HEADER + 8 * count:
        return None
    for rank in range(len(spellings)):
        breathe(rank)
        if not (more := (<str>spellings[rank]).count("\t")):
            continue
        if at + more > count:
            return None
        weights, previous = [], INFINITY
        for _ in range(more):
            bits = read_64(<const uint8_t*>packed + WEIGHTS_HEADER + 8 * at)
            memcpy(&weight, &bits, sizeof(bits))
            if not weight <= previous or weight == INFINITY:
                return None
            weights.append(weight)
            at, previous = at + 1, weight
        by_rank[rank] = tuple(weights)
    return by_rank if at == count else None


cdef _mismatch():
    return LexiconFileError("its weights do not match its words")


@cython.final
cdef class Weights:
    def __cinit__(self, bytes packed not None, Py_ssize_t words):
        cdef long long distinct = int.from_bytes(packed[:WEIGHTS_HEADER], "little")
        cdef long long table_end = WEIGHTS_HEADER + 8 * distinct
        if not 1 <= distinct <= words or len(packed) < table_end + (words + 7) // 8:
            raise _mismatch()
        self.words, self.heaviest = words, distinct
        self.values = <double*>calloc(distinct + 1, sizeof(double))
        self.levels = <uint32_t*>calloc(words, sizeof(uint32_t))
        if self.values == NULL or self.levels == NULL:
            raise MemoryError()
        self._read_values(packed)
        self._read_levels(packed[table_end:])

    def __dealloc__(self):
        free(self.levels)
        free(self.values)

    cdef int _read_values(self, bytes packed) except -1:
        cdef const uint8_t* table = <const uint8_t*>packed + WEIGHTS_HEADER
        cdef double* values = self.values + 1
        cdef uint64_t bits
        cdef size_t i
        for i in range(self.heaviest):
            bits = read_64(table + 8 * i)
            memcpy(values + i, &bits, sizeof(bits))
            if not isfinite(values[i]) or i and values[i] <= values[i - 1]:
                raise LexiconFileError("its weights are not finite numbers in ascending order")
        return 0

    cdef int _read_levels(self, bytes packed) except -1:
        cdef bytes padded = packed + bytes(8)
        cdef const uint8_t* present = padded
        cdef Py_ssize_t byte, rank, present_size = (self.words + 7) // 8
        cdef const uint8_t* stream = present + present_size
        cdef int width = bit_width(self.heaviest - 1)
        cdef uint64_t ranks, level, at = 0, level_mask = (<uint64_t>1 << width) - 1
        for byte in range(present_size):
            self.weighted += count_bits(present[byte])
        if len(packed) != present_size + (<long long>self.weighted * width + 7) // 8:
            raise _mismatch()
        for byte in range(present_size):
            breathe(byte)
            ranks = present[byte]
            while ranks:
                rank = 8 * byte + lowest_bit(ranks)
                level = (read_64(stream + (at >> 3)) >> (at & 7) & level_mask) + 1
                if rank >= self.words or level > self.heaviest:
                    raise _mismatch()
                self.levels[rank] = level
                ranks &= ranks - 1
                at += width
        if self.weighted < self.heaviest or stream[at >> 3] >> (at & 7):
            raise _mismatch()
        return 0

    def __getitem__(self, Py_ssize_t rank):
        if not 0 <= rank < self.words:
            raise IndexError(f"no word has rank {rank}")
        return self.values[self.levels[rank]] if self.levels[rank] else None

    cdef uint32_t levels_below(self, double weight, bint or_equal) noexcept:
        """How many distinct weights are less than this one, or no greater."""
        cdef uint32_t middle, low = 1, high = self.heaviest + 1
        while low < high:
            middle = (low + high) // 2
            if self.values[middle] < weight or or_equal and self.values[middle] == weight:
                low = middle + 1
            else:
                high = middle
        return low - 1
