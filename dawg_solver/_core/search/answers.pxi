# What a collector has kept, as a caller gets it: words, scored words, lines, sets or a count.
# Needs collector.pxi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_DECREF, Py_INCREF
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack
from ..base.limits cimport MAX_WORD
from ..base.pace cimport breathe
from ..base.platform cimport lowest_bit
from ..graph.found cimport items_of, listed, texts_at
from ..graph.graph cimport Ranks
from ..graph.selection cimport rank_at, word_at


cdef extern from "Python.h":
    ctypedef struct Allocators "PyTypeObject":
        PyObject* (*tp_alloc)(PyTypeObject*, Py_ssize_t) except NULL
        void (*tp_free)(void*) noexcept
    PyObject* PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items) except NULL
    PyObject* PyObject_Init(PyObject* memory, PyTypeObject* kind)
    void PyObject_Free(void* memory)

cdef enum:
    SPARE_RECORDS = 8192
    SCORE_BYTES = 7  # a tab, the digits of any score, and a line feed


@cython.final
@cython.no_gc
cdef class ScoredWord(Record):
    """A word, its score, and the tiles that blanks stood for, in the word's order."""

    cdef readonly str word
    cdef readonly int score
    cdef tuple _blanks
    # Most records are never asked for their blanks. So if the word is here as a packed number,
    # `_blanks` is the alphabet, and they are worked out on demand.
    cdef uint64_t _packed, _packed_real

    _fields = __match_args__ = ("word", "score", "blanks")

    def __init__(self, str word not None, int score, blanks=()):
        if self.word is None:  # made once, and never changed
            self.word, self.score, self._blanks = word, score, tuple(blanks)

    @property
    def blanks(self):
        if not self._packed:
            return self._blanks
        cdef uint64_t numbers = blank_tiles(self._packed, self._packed_real)
        cdef tuple alphabet = self._blanks
        cdef list tiles = []
        while numbers:
            if numbers & 255:
                tiles.append(alphabet[(numbers & 255) - 1])
            numbers >>= 8
        return tuple(tiles)

    cdef tuple values(self):
        return self.word, self.score, self.blanks

    def to_dict(self):
        """The fields as a plain dict, ready for JSON."""
        return {"word": self.word, "score": self.score, "blanks": list(self.blanks)}


publish(ScoredWord, "dawg_solver.ScoredWord")

# Cython gives a subclass no free list, and allocating would be a third of what `scored` costs.
cdef PyObject* _spare_records[SPARE_RECORDS]
cdef int _spare_count = 0


cdef PyObject* _allocate_record(PyTypeObject* kind, Py_ssize_t items) except NULL:
    global _spare_count
    if _spare_count == 0:
        return PyType_GenericAlloc(kind, items)
    _spare_count -= 1
    memset(_spare_records[_spare_count], 0, sizeof(ScoredWord))
    return PyObject_Init(_spare_records[_spare_count], kind)


cdef void _free_record(void* record) noexcept:
    global _spare_count
    if _spare_count == SPARE_RECORDS:
        PyObject_Free(record)
    else:
        _spare_records[_spare_count] = <PyObject*>record
        _spare_count += 1


(<Allocators*>ScoredWord).tp_alloc = _allocate_record
(<Allocators*>ScoredWord).tp_free = _free_record


cdef ScoredWord scored_word(Codec codec, str text, const uint8_t* tiles, Play how):
    cdef ScoredWord made = ScoredWord.__new__(ScoredWord)
    cdef list blanks = []
    while how.blanks:
        blanks.append(codec.alphabet[tiles[lowest_bit(how.blanks)] - 1])
        how.blanks &= how.blanks - 1
    made.word, made.score, made._blanks = text, how.score, tuple(blanks)
    return made


cdef object _count(Collector* c, size_t first):
    """How many words or sets are chosen."""
    cdef size_t i, count = c.found.count - first, skip = c.found.selection.skip
    if c.in_sets:
        return sum([c.entries[i] >> 63 for i in range(first, c.found.count)])
    return count + max(min(c.found.counted, c.wanted), skip) - skip


cdef inline object texts_from(Lexicon lexicon, Collector* c, size_t first):
    return texts_at(&c.found.words, c.found.places + first, c.found.count - first, lexicon.codec)


cdef list spelled(Lexicon lexicon, Collector* c, size_t first, list texts):
    """Each word's heaviest spelling, or else its text."""
    cdef Ranks ranks = lexicon.graph.ranks()
    cdef list spellings = []
    cdef Py_ssize_t i
    for i in range(len(texts)):
        breathe(i)
        rank = rank_at(&c.found.words, c.found.places[first + i], &ranks)
        spellings.append(lexicon.stored.spelling(rank) or texts[i])
    return spellings


cdef inline object _shown(Lexicon lexicon, Collector* c, size_t first):
    if c.found.selection.spelled:
        return spelled(lexicon, c, first, texts_from(lexicon, c, first))
    return texts_from(lexicon, c, first)


cdef inline object as_words(Lexicon lexicon, Collector* c):
    if c.found.ready != NULL or c.found.lane_count or c.found.listing and not c.found.count:
        c.found.count = min(c.found.count, c.wanted)
        return listed(&c.found)
    return _words_in_places(lexicon, c)


cdef object _words_in_places(Lexicon lexicon, Collector* c):
    cdef size_t first = finish(c)
    return _count(c, first) if c.counting else _shown(lexicon, c, first)


cdef object as_scored(Lexicon lexicon, Collector* c):
    cdef size_t first = finish(c)
    if c.counting:
        return _count(c, first)
    cdef list words = _shown(lexicon, c, first)
    cdef tuple blanks = lexicon.codec.alphabet if c.hand.may_lack else ()
    cdef uint64_t with_blanks = -<uint64_t>c.hand.may_lack
    cdef const uint8_t* word
    cdef ScoredWord made
    cdef Py_ssize_t i
    for i in range(len(words)):
        breathe(i)
        word = word_at(&c.found.words, c.found.places[first + i])
        if word[0] > c.hand.packed_length:
            made = scored_word(lexicon.codec, words[i], word + 1, play(&c.hand, word + 1, word[0]))
        else:
            made = ScoredWord.__new__(ScoredWord)
            made.word, made.score = <str>items_of(words)[i], _score_at(c, first + i)
            made._blanks = blanks
            made._packed, made._packed_real = packed(word) & with_blanks, c.hand.packed_real
        Py_INCREF(made)
        Py_DECREF(<object>items_of(words)[i])
        items_of(words)[i] = <PyObject*>made
    return words


cdef str as_lines(Lexicon lexicon, Collector* c, str label):
    """A line of `label`, word, tab and score for each word. It spares a stream its records."""
    cdef size_t first = finish(c)
    cdef list words = texts_from(lexicon, c, first)
    cdef Py_ssize_t i, word_size, label_size, size = 0
    cdef const char* label_text = PyUnicode_AsUTF8AndSize(label, &label_size)
    cdef const char* text
    for i in range(len(words)):
        size += label_size + 4 * len(<str>words[i]) + SCORE_BYTES
    cdef bytes lines = PyBytes_FromStringAndSize(NULL, size)
    cdef char* at = PyBytes_AS_STRING(lines)
    for i in range(len(words)):
        breathe(i)
        text = PyUnicode_AsUTF8AndSize(words[i], &word_size)
        memcpy(at, label_text, label_size)
        memcpy(at + label_size, text, word_size)
        at += label_size + word_size
        at[0] = ord("\t")
        at = _write_number(at + 1, _score_at(c, first + i))
        at[0] = ord("\n")
        at += 1
    return PyUnicode_DecodeUTF8(lines, at - PyBytes_AS_STRING(lines), NULL)


cdef inline int _score_at(Collector* c, size_t i) noexcept:
    if c.order == SCORE:
        return (c.entries[i] & ~STARTS_SET) >> 32
    cdef const uint8_t* word = word_at(&c.found.words, c.found.places[i])
    return play(&c.hand, word + 1, word[0]).score


cdef inline char* _write_number(char* at, unsigned number) noexcept:
    """Write a number's digits, and return where they end."""
    if number >= 10:
        at = _write_number(at, number // 10)
    at[0] = ord("0") + number % 10
    return at + 1


cdef object as_sets(Lexicon lexicon, Collector* c, const Rack* stem):
    """The sets of anagrams, each under its tiles less those of a stem that they all hold."""
    cdef size_t first = finish(c), i
    if c.counting:
        return _count(c, first)
    cdef list words = _shown(lexicon, c, first)
    cdef size_t start = first
    cdef dict sets = {}
    for i in range(first + 1, c.found.count + 1):
        breathe(i)
        if i == c.found.count or c.entries[i] & STARTS_SET:
            heading = _heading(lexicon.codec, word_at(&c.found.words, c.found.places[start]), stem)
            sets[heading], start = words[start - first:i - first], i
    return sets


cdef str _heading(Codec codec, const uint8_t* word, const Rack* stem):
    cdef uint8_t[MAX_WORD + 1] tiles
    cdef int[256] spare
    cdef int i, count = 0
    write_alphagram(word, tiles)
    for i in range(word[0]):
        spare[tiles[i + 1]] = 0
    for i in range(stem.size - stem.blanks):
        spare[stem.tiles[i]] += 1
    for i in range(word[0]):
        spare[tiles[i + 1]] -= 1
        tiles[count] = tiles[i + 1]
        count += spare[tiles[i + 1]] < 0
    return codec.alphabet[tiles[0] - 1] if count == 1 else codec.join((<char*>tiles)[:count])
